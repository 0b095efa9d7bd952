"""Whether a whole file is in the language of the text that a model was trained on.

Training learns to tell only the languages that its text holds. Any other shows in a file's words:
few of them are on the word list, or common in that text. One document has too few to tell by.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from cltc_lib.corpus import Counted, Tokens, document_frequency

_MOST_WORDS = 3000
_LEAST_USES = 200  # Of words, in the training text and in the file.
_LEAST_RATIO = 0.4  # On development data, no file in the right language fell below this.


@dataclass(frozen=True, eq=False)
class Familiar:
    """A text's commonest ``words``, and the ``share`` of a new document's that should be known."""

    words: tuple[str, ...]
    share: float

    def is_foreign(self, tokens: Tokens, listed: Collection[str]) -> bool:
        """Whether these documents have far fewer common or ``listed`` words than they should."""
        words, uses = _uses(tokens)
        known = {*self.words, *listed}
        found = uses @ np.array([word in known for word in words], dtype=float)
        return bool(uses.sum() >= _LEAST_USES and found < _LEAST_RATIO * self.share * uses.sum())


def find_familiar(tokens: Tokens, listed: Collection[str]) -> Familiar | None:
    """What distinct documents in the target language show; None if they are too few."""
    words, uses = _uses(tokens)
    if uses.sum() < _LEAST_USES:
        return None
    commonest = np.argsort(-uses, kind="stable")[:_MOST_WORDS]
    # A word of one document alone would have been unknown, had that document been new.
    is_known = np.array([word in listed for word in words])
    is_known[commonest] |= uses[commonest] > 1
    share = float(uses @ is_known / uses.sum())
    return Familiar(tuple(words[i] for i in commonest.tolist()), share)


def _uses(tokens: Tokens) -> tuple[list[str], np.ndarray]:
    """The words that have no digit, sorted, and how many documents hold each."""
    words, counts = Counted.of(tokens).tally
    uses = zip(words, document_frequency(counts.T.tocsr()).tolist(), strict=True)
    kept = {word: number for word, number in sorted(uses) if not any(map(str.isdigit, word))}
    return list(kept), np.array(list(kept.values()), dtype=int)
