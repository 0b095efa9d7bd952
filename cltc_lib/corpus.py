"""Documents in one language, and their word counts."""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field, replace
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from cltc_lib.text import tokenise, warn_if_unspaced

Tokens = Sequence[Sequence[str]]
"""One sequence of words for each document."""

_MULTILABEL_SHARE = 0.05  # See `Corpus.multilabel`.


class Tally(NamedTuple):
    """The distinct words of some documents, and their words × documents counts."""

    words: list[str]
    counts: sparse.csr_array


class Ranking(NamedTuple):
    """The distinct words, commonest first and ties alphabetical, and the count of each."""

    words: tuple[str, ...]
    totals: np.ndarray


class Counted(list):
    """Tokens that are counted only once, however many methods ask. They must not be altered.

    Looking up every token is the slow step of counting. It is done once, for :attr:`tally`; the
    counts over any vocabulary are then some of its rows, rearranged.
    """

    # Set if these documents are some rows of a larger whole, whose tally then serves them too.
    _whole: "Counted | None" = None
    _rows_of_whole: Sequence[int] = ()

    @classmethod
    def of(cls, tokens: Iterable[Sequence[str]]) -> "Counted":
        """These tokens, with their counts if those have been made."""
        return tokens if isinstance(tokens, cls) else cls(tokens)

    @cached_property
    def findings(self) -> WeakKeyDictionary[object, np.ndarray]:
        """What a model has worked out of these documents and will need again, while it lives."""
        return WeakKeyDictionary()

    def __reduce__(self) -> tuple:
        return Counted, (list(self),)  # A copy may be altered, so it does not get the counts.

    def take(self, rows: list[int]) -> "Counted":
        """These documents. A large part, such as a fold, gets its counts from the whole."""
        part = Counted(self[i] for i in rows)
        if len(rows) > len(self) / 10:  # A smaller part is quicker to count by itself.
            part._whole, part._rows_of_whole = self, rows
        return part

    @cached_property
    def tally(self) -> Tally:
        """The distinct words, and their words × documents counts."""
        if self._whole is None:
            return self._tally_of(self)
        whole = self._whole.tally
        counts = whole.counts[:, self._rows_of_whole]
        used = np.flatnonzero(np.diff(counts.indptr))  # The rows that are not empty.
        return Tally([whole.words[i] for i in used.tolist()], counts[used])

    def cut_into(self, passages: Iterable[Sequence[str]]) -> "Counted":
        """Passages that hold exactly these tokens, in order. Their tally has the same words."""
        cut = Counted(passages)
        cut.tally = self._tally_of(cut)
        if self._whole is not None:  # The words then stand in the whole's order.
            order = places(self.tally.words, cut.tally.words)
            cut.tally = Tally(self.tally.words, cut.tally.counts[order])
        return cut

    @cached_property
    def _numbered(self) -> tuple[list[str], np.ndarray]:
        """The distinct words in the order of their first use, and each token's place among them."""
        # Looking up a word that is not there yet gives it the next number.
        number_of: dict[str, int] = defaultdict(itertools.count().__next__)
        numbers = np.fromiter([number_of[word] for words in self for word in words], np.int32)
        return list(number_of), numbers

    def _tally_of(self, pieces: Tokens) -> Tally:
        """Each token is a 1 in the column of its piece: a document, or a passage of one."""
        words, numbers = self._numbered
        starts = np.cumsum([0] + [len(piece) for piece in pieces], dtype=np.int32)
        ones = np.ones(len(numbers), np.int32)
        counts = sparse.csc_array((ones, numbers, starts), shape=(len(words), len(pieces))).tocsr()
        counts.sum_duplicates()
        return Tally(words, counts)

    @cached_property
    def ranked(self) -> Ranking:
        """The distinct words in the order of a vocabulary, and the count of each."""
        words, counts = self.tally
        totals = counts.sum(axis=1)
        alphabetical = np.array(sorted(range(len(words)), key=lambda i: words[i]), dtype=int)
        order = alphabetical[np.argsort(-totals[alphabetical], kind="stable")]
        return Ranking(tuple([words[i] for i in order.tolist()]), totals[order])

    def in_columns(self, columns: np.ndarray, width: int) -> sparse.csr_array:
        """Documents × ``width`` counts, given the column of each word of :attr:`tally`, or -1.

        Words that have the same column are added up.
        """
        # Taking the words in the order of their columns leaves each document's entries sorted.
        wanted = np.argsort(columns)[np.count_nonzero(columns < 0) :]
        narrow = self.tally.counts[wanted].T.tocsr()  # Documents × wanted words.
        indices = columns[wanted].astype(np.int32)[narrow.indices]
        counts = sparse.csr_array(
            (narrow.data.astype(float), indices, narrow.indptr), shape=(len(self), width)
        )
        counts.sum_duplicates()
        return counts


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents in one language.

    ``labels``, ``ids`` and ``groups`` are each empty or hold one entry for each text. Documents
    of one group, such as a text and its translation, must never be split between training and test.
    ``words`` stands in for the tokeniser's work, for texts that are already split into words.
    ``columns`` holds, by name, whatever else a file says of each document, such as its date.
    """

    texts: Sequence[str]
    labels: Sequence[tuple[str, ...]] = ()
    language: str | None = None
    ids: Sequence[str] = ()
    groups: Sequence[str] = ()
    words: InitVar[Tokens | None] = None
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __post_init__(self, words: Tokens | None) -> None:
        for name in ("texts", "labels", "ids", "groups"):
            if hasattr(getattr(self, name), "iloc"):  # pandas would find a row by its index.
                object.__setattr__(self, name, list(getattr(self, name)))
        if words is not None:
            object.__setattr__(self, "tokens", Counted.of(words))

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"Corpus({len(self)} documents, {len(self.classes)} classes)"

    @cached_property
    def tokens(self) -> Tokens:
        """The words of each document."""
        warn_if_unspaced(self.texts)
        return Counted(tokenise(text, self.language) for text in self.texts)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The labels in use, sorted."""
        return tuple(sorted(set(chain.from_iterable(self.labels))))

    @cached_property
    def multilabel(self) -> bool:
        """Whether a document may have several labels: at least 1 in 20 of the labelled ones has.

        Fewer are taken for strays, which do not change the kind of task.
        """
        sizes = [len(set(labels)) for labels in self.labels if labels]
        return is_multilabel(several=sum(size > 1 for size in sizes), labelled=len(sizes))

    def indicator(self, classes: Sequence[str]) -> np.ndarray:
        """A documents × classes matrix: True where the document has the label."""
        rows = np.repeat(np.arange(len(self.labels)), [len(labels) for labels in self.labels])
        columns = places(chain.from_iterable(self.labels), classes)
        matrix = np.zeros((len(self), len(classes)), dtype=bool)
        known = columns >= 0
        matrix[rows[known], columns[known]] = True
        return matrix

    def take(self, rows: Sequence[int] | np.ndarray) -> "Corpus":
        """The documents at these positions, or under this boolean mask."""
        rows = np.asarray(rows)
        chosen = (np.flatnonzero(rows) if rows.dtype == bool else rows).tolist()

        def pick(column: Sequence) -> list:
            return [column[i] for i in chosen] if len(column) else []

        tokens = self._tokens_so_far
        return Corpus(
            texts=pick(self.texts),
            labels=pick(self.labels),
            language=self.language,
            ids=pick(self.ids),
            groups=pick(self.groups),
            words=None if tokens is None else Counted.of(tokens).take(chosen),
            columns={name: pick(cells) for name, cells in self.columns.items()},
        )

    def distinct(self) -> "Corpus":
        """The documents that have words, each once, in an order that their words alone decide.

        That order is as good as random, so any head of it is a fair sample.
        """
        chosen: dict[bytes, int] = {}
        for i, words in enumerate(self.tokens):
            if words:
                key = hashlib.blake2b(" ".join(words).encode(errors="replace")).digest()[:8]
                # Copies may differ in case or punctuation. Which one stays must not be by place.
                if key not in chosen or self.texts[i] < self.texts[chosen[key]]:
                    chosen[key] = i
        return self.take([chosen[key] for key in sorted(chosen)])

    def with_tokens(self, tokens: Tokens) -> "Corpus":
        """The same documents, read as these words: lemmas, say, or only their first fifty."""
        return replace(self, words=tokens)

    def with_labels(self, labels: Sequence[tuple[str, ...]] = ()) -> "Corpus":
        """The same documents with these labels; by default, with none."""
        return replace(self, labels=labels, words=self._tokens_so_far)

    @property
    def _tokens_so_far(self) -> Tokens | None:
        """The tokens if they have been made, so that a part of the corpus need not remake them."""
        return vars(self).get("tokens")


def joined(parts: Sequence[Corpus]) -> Corpus:
    """The documents of several corpora of one language, in order. All must have the same fields."""

    def column(name: str) -> list:
        return [value for part in parts for value in getattr(part, name)]

    language = parts[0].language
    return Corpus(column("texts"), column("labels"), language, column("ids"), column("groups"))


def is_multilabel(several: int, labelled: int) -> bool:
    """The rule of :attr:`Corpus.multilabel`, if so many of the labelled documents have several."""
    return several > 0 and several / labelled >= _MULTILABEL_SHARE


def vocabulary(tokens: Iterable[Sequence[str]], min_count: int = 1) -> tuple[str, ...]:
    """The words that occur at least ``min_count`` times, commonest first, ties alphabetical."""
    words, totals = Counted.of(tokens).ranked
    return words[: np.count_nonzero(totals >= min_count)]


def positions(words: Iterable[str]) -> dict[str, int]:
    """Where each word stands."""
    return dict(zip(words, itertools.count()))


def places(words: Iterable[str], among: Sequence[str] | Mapping[str, int]) -> np.ndarray:
    """Where each of the words stands among some others, or -1."""
    index = among if isinstance(among, Mapping) else positions(among)
    # `index.get(word, -1)` for each word. This runs for every count, and `map` is a third faster.
    return np.fromiter(map(index.get, words, repeat(-1)), np.intp)


def count(tokens: Tokens, words: Sequence[str] | Mapping[str, int]) -> sparse.csr_array:
    """A documents × words matrix of counts. Other words are ignored."""
    counted = Counted.of(tokens)
    return counted.in_columns(places(counted.tally.words, words), len(words))


def same_words(rows: Sequence[str], columns: Sequence[str] | Mapping[str, int]) -> sparse.csr_array:
    """A matrix with a one wherever the row's word is the column's."""
    found = places(rows, columns)
    matched = found >= 0
    starts = np.cumsum(np.r_[False, matched], dtype=np.int32)  # A row has one entry, or none.
    ones = np.ones(starts[-1])
    return sparse.csr_array((ones, found[matched], starts), shape=(len(rows), len(columns)))


def document_frequency(counts: sparse.csr_array) -> np.ndarray:
    """For each word of a documents × words matrix, the number of documents that hold it."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def inverse_frequency(counts: sparse.csr_array) -> np.ndarray:
    """Smoothed idf of each word, ``1 + log((1 + documents) / (1 + documents with the word))``."""
    return 1 + np.log((1 + counts.shape[0]) / (1 + document_frequency(counts)))
