"""Adaptive's switches, and the constants that were chosen by experiment."""

from dataclasses import dataclass, fields, replace

from cltc_lib.errors import InputError


@dataclass(frozen=True)
class Settings:
    """One set of defaults serves all languages and tasks. It was chosen on development data.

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
    strength: bool = True
    """Let a source word count by how much it tells the classes apart."""
    intercept: bool = True
    """Shift the source words' weights, so that an average document favours no class."""
    self_training: bool = True
    """Learn from the unlabelled text which words go together, and how common each class is."""
    balance: bool = True
    """Estimate the classes' shares of the unlabelled text, instead of taking them to be even."""
    languages: bool = True
    """Set aside documents in other languages, and give the source language's to its own model."""
    unseen: bool = True
    """Let a word that training never saw borrow from its look-alikes, and not from its stem."""
    chance: bool = True
    """Discount as much of the unevenness of the classes' shares as chance could explain."""
    templates: bool = True
    """Take documents that differ only in numbers or handles for copies."""
    wording: bool = True
    """Take out the runs of words that many documents share, in training and in prediction."""
    one_number: bool = True
    """Read all numbers as one word, or the toll of a battle looks like the score of a match."""
    unlike: bool = True
    """Label documents in other languages without what self-training learnt."""
    target_vectors: bool = True
    """Carry the weights to further words through the task's target vectors, if those are good."""
    check_vectors: bool = True
    """Judge whether they are, instead of using any."""

    smoothing: float = 0.1
    """What Naive Bayes adds to each word's mass in each class."""
    vector_penalty: float = 4.0
    """The ridge penalty of the model on word vectors."""
    vector_share: float = 2.0
    """The weight of that model, where Naive Bayes has one."""
    least_cosine: float = 0.25
    """Words whose spellings are less alike than this are no look-alikes."""
    borrowing: float = 2.5
    """The weight of links that come through look-alikes."""
    idf_power: float = 2.0
    """The power of a target word's idf. A mistranslated common word would shift every document."""
    penalty: float = 6.0
    """The ridge penalty of the similar documents' vote, relative to a document's squared length."""
    translated_weight: float = 0.9
    """The log-odds that one deviation of the translated score is worth."""
    vote_weight: float = 7.0
    """The weight of the similar documents' evidence."""
    most_evidence: float = 1.5
    """The largest deviation that their evidence may have, so that it never drowns the rest."""
    evenness: float = 0.25
    """The imaginary documents of even classes behind the shares, as a multiple of the real ones."""
    sharpness: float = 1.8
    """What log-odds are multiplied by to give the beliefs that the next round learns from."""
    label_boost: float = 2.0
    """With several labels, the log-odds added to each for the evidence that translation loses."""
    half_trust: int = 100
    """With so many unlabelled documents, a new one gets half of what self-training learnt."""
    run: int = 8
    """The fewest words in a row that can be shared wording."""
    sharers: int = 8
    """The fewest documents that must hold it."""
    map_penalty: float = 10.0
    """The ridge penalty of the map from target vectors to weights."""
    map_share: float = 2.0
    """The weight of that map's prediction, where a word's translations have one."""
    least_skill: float = 0.2
    """The held-out correlation that the map must reach, or the target vectors are not used."""

    rounds: int = 12
    """Rounds of self-training. More change little."""
    block: int = 2500
    """The most documents that are self-trained together, which bounds time and memory."""

    def __post_init__(self) -> None:
        may_be_zero = {"vector_share", "borrowing", "idf_power", "vote_weight", "label_boost"}
        may_be_zero |= {"half_trust"}
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name in may_be_zero and not value >= 0:
                raise InputError(f"{field.name} must not be below 0")
            if field.name not in may_be_zero and field.type is not bool and not value > 0:
                raise InputError(f"{field.name} must be above 0")
        if self.least_cosine > 1:
            raise InputError("least_cosine must be at most 1")


DEFAULTS = Settings()


def for_search(settings: Settings = DEFAULTS) -> Settings:
    """The settings of a search, which finds a keyword wherever it stands, even a number."""
    return replace(settings, wording=False, templates=False, one_number=False, target_vectors=False)
