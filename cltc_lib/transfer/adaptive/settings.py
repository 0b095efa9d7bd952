"""Adaptive's switches and main settings."""

from dataclasses import dataclass

from cltc_lib.errors import InputError


@dataclass(frozen=True)
class Settings:
    """The defaults were chosen on development splits, for all languages and tasks together.

    >>> Settings(self_training=False).dictionary
    True
    """

    dictionary: bool = True
    """Link words through the word list."""
    shared: bool = True
    """Link a word to a source word that is spelt the same or nearly so: names, numbers, loans."""
    alike: bool = True
    """Let a word borrow the links of words that look like it."""
    sounds: bool = True
    """Also compare words by their rough sound in Latin letters, so across scripts."""
    english: bool = True
    """Use word vectors for the source: the English model's, or failing that the task's."""
    self_training: bool = True
    """Learn from the unlabelled text which words go together."""
    balance: bool = True
    """Estimate the classes' shares of the unlabelled text, instead of taking them to be even."""
    idf_power: float = 2.0
    """The power of a target word's idf. A mistranslated common word would shift every document."""
    least_cosine: float = 0.25
    """Words whose spellings are less alike than this are no look-alikes."""
    rounds: int = 15
    """Rounds of self-training."""
    penalty: float = 3.5
    """The smoother's ridge penalty, as a multiple of its kernel's mean diagonal."""
    own_vote: float = 0.6
    """The part of a document's vote on itself that the smoother keeps."""
    neighbour_vote: float = 0.15
    """Among many classes, the weight that the smoother adds for the ten nearest documents."""
    levelling: float = 0.75
    """How far the translated scores of many classes are brought to one spread, from 0 to 1."""
    given_share: float = 0.47
    """The translated model's part in each round, among 300 documents; their likes have the rest."""
    sharpness: float = 2.8
    """What standardised scores are multiplied by, to give log-odds."""
    share_bonus: float = 2.3
    """The log-odds that a class would gain by having all the documents."""
    block: int = 2500
    """The most documents that are self-trained together. A longer text is dealt into blocks."""

    def __post_init__(self) -> None:
        for name in ("least_cosine", "own_vote", "neighbour_vote", "levelling", "given_share"):
            if not 0 <= getattr(self, name) <= 1:
                raise InputError(f"{name} must lie between 0 and 1")
        for name in ("rounds", "penalty", "sharpness", "block"):
            if not getattr(self, name) > 0:
                raise InputError(f"{name} must be above 0")


DEFAULTS = Settings()
