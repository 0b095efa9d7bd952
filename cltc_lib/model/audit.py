"""From filled audit sheets to one random sample of the documents, and what it says of the classes.

The sample is of documents and not of texts: a message that fills a quarter of the file fills a
quarter of the sample. It stands for the documents that the model has no answer for.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import stats

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.model import origin
from cltc_lib.model.answers import each_sheet, settled, with_blanks_as_none
from cltc_lib.model.assessment import indicator
from cltc_lib.model.classified import Classified
from cltc_lib.model.shares import share_intervals
from cltc_lib.model.trained import Model, fingerprint

_NOT_RANDOM = 0.001  # A sheet is dropped if a random sample's scores stray so far this rarely.
_UNLIKELY = 0.01  # What has a smaller chance than this is not put down to luck.
_UNSURE = 0.75  # A model whose mean score is lower expects to be wrong often.

_DROPPED = "{name} was not used, since it is not a random sample that {reason}."
_TRAINED_ON = "the model has never seen. Draw a new one, and do not train on it"
_UNTYPICAL = "stands for the documents: their scores are unlike its own. Use `cltc ask --random`"
_PREDICTIONS = (
    "a speaker labelled: it seems to hold a model's own predictions. Have a sheet from "
    "`cltc ask --random` filled in, and keep `text` before `label`"
)
_IN_ORDER = (
    "{name} lists the documents in the order of their file, and is not from `cltc ask --random`. "
    "The figures hold only if a person labelled it, and its rows were drawn at random."
)
_TOO_GOOD = (
    "{name} agrees with the model on every answer, though the model is unsure of many. The figures "
    "hold only if the speaker worked without the model's predictions."
)
_BLANK_IS_NONE = (
    "{name} never says none, so its blank rows ({rows:,}) were taken to have no label. If they "
    "were skipped, write none in the rows that have no label."
)
_UNREACHED = "{name} is unanswered in its last rows ({rows:,}), so the sample ends before them."
_SKIPPED = (
    "Rows of the audit that the speaker skipped: {rows:,}. They may be the hard ones, so the "
    "estimates may flatter the model. The intervals allow for any answer to them."
)
_LEARNT = (
    "The model was trained on more rows of the audit than chance explains: {rows:,}. They may be "
    "its mistakes, so the estimates may flatter it. The intervals allow for that."
)


class Draw(NamedTuple):
    """A row of a sheet."""

    key: str
    """The fingerprint of its text."""
    id: str


@dataclass(frozen=True)
class Sample:
    """Random documents, as rows of the classified ones."""

    rows: list[int]
    labels: list[tuple[str, ...]]
    """The speaker's labels for ``rows``."""
    skipped: list[int]
    """The documents that were drawn, but left blank."""
    learnt: int
    """How many more were drawn, but then picked out to train the model."""

    @property
    def unknown(self) -> int:
        """For how many of the drawn documents nobody knows if the model was right."""
        return len(self.skipped) + self.learnt


def sample_of(
    audit: Corpus, model: Model, corpus: Corpus, found: Classified, name: object
) -> tuple[Sample, list[str]]:
    """The sample that the sound sheets make together, and cautions on what was left out of it."""
    cautions = []
    audit = model.read(audit)
    # Predictions go first, so that they can neither contradict a speaker nor fill in a blank.
    for path, sheet in list(each_sheet(audit)):
        if origin.holds_predictions(model, corpus, sheet):
            cautions.append(_DROPPED.format(name=_title(path), reason=_PREDICTIONS))
            dropped = set(sheet.ids)
            audit = audit.take([place not in dropped for place in audit.ids])
    typed = _answers(audit, model, found, name)

    truth: dict[str, tuple[str, ...]] = {}
    sheets = []
    for path, sheet in each_sheet(audit):
        if not any(sheet.labels):  # Reading it gave a warning.
            continue
        title = _title(path)
        draws, labels, remarks = _read(sheet, typed, model, found, title)
        unseen = _unanswered(draws, found)
        if not any(draw.key in labels for draw in unseen):
            cautions.append(_DROPPED.format(name=title, reason=_TRAINED_ON))
        # One true sample in a thousand is untypical by bad luck.
        elif _is_untypical(unseen, found) and not origin.is_sample(model, corpus, sheet):
            cautions.append(_DROPPED.format(name=title, reason=_UNTYPICAL))
        else:
            cautions += remarks + _doubts(sheet, unseen, model, corpus, found, title)
            truth |= labels
            sheets.append(draws if _is_picked_over(draws, found) else unseen)

    drawn = _joined(sheets, found)
    fresh = [row for row in drawn if not found.answered[row]]
    rows = [row for row in fresh if found.fingerprints[row] in truth]
    sample = Sample(
        rows=rows,
        labels=[truth[found.fingerprints[row]] for row in rows],
        skipped=[row for row in fresh if found.fingerprints[row] not in truth],
        learnt=len(drawn) - len(fresh),
    )
    if sample.skipped:
        cautions.append(_SKIPPED.format(rows=len(sample.skipped)))
    if sample.learnt:
        cautions.append(_LEARNT.format(rows=sample.learnt))
    return sample, cautions


def audited_shares(
    found: Classified, sample: Sample, multilabel: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each class's share, and its interval as a row of two bounds."""
    unanswered = found.predicted[~found.answered]
    counted, population = unanswered.mean(axis=0), len(unanswered)
    truth, predicted = indicator(sample.labels, found.classes), found.predicted[sample.rows]

    def supposing(belong: bool) -> np.ndarray:
        """The estimates if every unknown document belongs to the class, or if none does."""
        unknown = np.full((sample.unknown, len(found.classes)), belong)
        # What the model said of a document before it learnt the answer is unknown too.
        said = [predicted, found.predicted[sample.skipped], ~unknown[: sample.learnt]]
        return share_intervals(counted, np.vstack([truth, unknown]), np.vstack(said), population)

    estimate, _, _ = share_intervals(counted, truth, predicted, population)
    (_, least, _), (_, _, most) = supposing(False), supposing(True)
    # The documents that the model has answers for need no estimate.
    certain = found.predicted[found.answered].sum(axis=0)
    sizes = population * np.array([estimate, least, most]) + certain
    shares, low, high = sizes / len(found.corpus)
    if not multilabel:
        shares = shares / shares.sum()  # Each class was estimated by itself.
    bounds = np.column_stack([np.minimum(low, shares), np.maximum(high, shares)])
    return shares, np.clip(bounds, 0, 1)


def _title(path: str) -> str:
    return f"The audit sheet “{Path(path).name}”"  # The page is passed on, so it names no folder.


def _answers(
    audit: Corpus, model: Model, found: Classified, name: object
) -> dict[str, tuple[str, ...]]:
    """The labels that any of the sheets gives, by fingerprint. A faulty row is refused."""
    answers = settled(audit, model.classes, model.multilabel)
    keys = [fingerprint(words) for words in answers.tokens]
    for place, key in zip(answers.ids, keys, strict=True):
        if key not in found.copies:
            raise InputError(f"{place}: its text is not in {name}; draw the sample from that file")
    return dict(zip(keys, answers.labels, strict=True))


def _read(
    sheet: Corpus, typed: dict[str, tuple[str, ...]], model: Model, found: Classified, title: str
) -> tuple[list[Draw], dict[str, tuple[str, ...]], list[str]]:
    """The rows that the speaker reached, the labels of their texts, and remarks on the blanks.

    An answer holds for every copy of its text, so a speaker need not give it twice.
    """
    cells = list(sheet.labels)
    filled = with_blanks_as_none(cells) if model.multilabel else cells
    reached = _reached(filled)
    ids = sheet.columns["id"]
    draws, texts, labels, taken_for_none = [], [], {}, 0
    for row in range(reached):
        key = fingerprint(sheet.tokens[row])
        if key not in found.copies:  # It has no words, or is blank and was garbled.
            continue
        draws.append(Draw(key, ids[row]))
        texts.append(sheet.texts[row])
        if key in typed:
            labels[key] = typed[key]
        elif filled[row]:
            labels[key] = ()
            taken_for_none += 1
    remarks = []
    if taken_for_none:
        remarks.append(_BLANK_IS_NONE.format(name=title, rows=taken_for_none))
    if reached < len(sheet):
        remarks.append(_UNREACHED.format(name=title, rows=len(sheet) - reached))
    return _with_repeats(draws, texts, found), labels, remarks


def _reached(cells: list[tuple[str, ...]]) -> int:
    """How many rows the speaker looked at. Any head of a random sample is one too.

    Blank rows at the end count as skipped only if a sort by label has put them there, or if they
    are no more than the speaker's skipping higher up explains.

    >>> _reached([("a",), ("b",), ("a",), (), ()]), _reached([("a",), ("a",), ("b",), (), ()])
    (3, 5)
    """
    end = max(row for row, cell in enumerate(cells) if cell) + 1
    head = [tuple(label.casefold() for label in cell) for cell in cells[:end]]
    is_sorted = len(list(groupby(head))) == len(set(head))
    chance_of_skips = (head.count(()) / end) ** (len(cells) - end)
    return len(cells) if is_sorted or chance_of_skips >= _UNLIKELY else end


def _with_repeats(draws: list[Draw], texts: list[str], found: Classified) -> list[Draw]:
    """The rows, with their likely repeats put back if someone has clearly removed those.

    A spreadsheet's "remove duplicates" does that, and so does a dict from text to label.
    """
    if not draws or len(set(texts)) < len(texts):
        return draws
    copies = np.array([len(found.copies[draw.key]) for draw in draws])
    if len({draw.key for draw in draws}) < len(draws):  # Only copies to the letter were removed.
        uses = Counter(found.corpus.texts)
        copies = np.array([max(uses[text], 1) for text in texts])
    repeats = np.zeros(len(draws))
    for _ in range(20):  # The repeats depend on the size of the sample, and the size on them.
        part = min((len(draws) + repeats.sum()) / len(found.corpus), 1)
        repeats = copies * part / _chance_of_drawing(copies, part) - 1
    if stats.poisson.pmf(0, max(repeats.sum(), 0)) >= _UNLIKELY:
        return draws
    whole = np.diff(np.round(np.cumsum(repeats)), prepend=0).astype(int)  # Rounding keeps the sum.
    return [Draw(x.key, "") for x, more in zip(draws, whole, strict=True) for _ in range(1 + more)]


def _chance_of_drawing(copies: np.ndarray, part: float) -> np.ndarray:
    """The chance that a text with so many copies is in a sample of this part of the documents."""
    return 1 - (1 - part) ** copies


def _unanswered(draws: list[Draw], found: Classified) -> list[Draw]:
    return [draw for draw in draws if not found.answered[found.copies[draw.key][0]]]


def _scores(draws: list[Draw], found: Classified) -> np.ndarray:
    return found.scores[[found.copies[draw.key][0] for draw in draws]]


def _is_untypical(draws: list[Draw], found: Classified) -> bool:
    """Whether the scores of these rows are unlike those of all the unanswered documents."""
    test = stats.mannwhitneyu(_scores(draws, found), found.scores[~found.answered])
    return bool(test.pvalue < _NOT_RANDOM)  # It is NaN if all the scores are equal.


def _doubts(
    sheet: Corpus, draws: list[Draw], model: Model, corpus: Corpus, found: Classified, title: str
) -> list[str]:
    """What is odd about a sheet that may yet be sound."""
    if len(sheet) < origin.MANY_ROWS:
        return []
    doubts = []
    is_in_order = origin.follows(map(fingerprint, sheet.tokens), found.fingerprints)
    if is_in_order and not origin.is_sample(model, corpus, sheet):
        doubts.append(_IN_ORDER.format(name=title))
    if _scores(draws, found).mean() < _UNSURE and origin.agreement(model, sheet) == 1:
        doubts.append(_TOO_GOOD.format(name=title))
    return doubts


def _is_picked_over(draws: list[Draw], found: Classified) -> bool:
    """Whether the model has answers for more of a sheet's texts than later questions meet by luck.

    Without those that were met by luck, the rest is a random sample of the unanswered documents.
    """
    answered = {found.fingerprints[row] for row in np.flatnonzero(found.answered)}
    copies = np.array([len(found.copies[key]) for key in answered])
    expected = _chance_of_drawing(copies, min(len(draws) / len(found.corpus), 1)).sum()
    met = len(answered.intersection(draw.key for draw in draws))
    return bool(stats.poisson.sf(met - 1, expected) < _UNLIKELY)


def _joined(sheets: list[list[Draw]], found: Classified) -> list[int]:
    """The documents on any of the sheets, each once. Such a union is a random sample too.

    Ids tell the copies of a text apart. Where they do not, as many copies are taken as samples of
    these sizes would most likely hold between them.
    """
    keys = sorted({draw.key for draws in sheets for draw in draws})
    rows_of: dict[Draw, list[int]] = defaultdict(list)
    for key in keys:
        for row in found.copies[key]:
            rows_of[Draw(key, found.corpus.ids[row])].append(row)
    has_lost_ids = {draw.key for draws in sheets for draw in draws if draw not in rows_of}
    for key in has_lost_ids:
        rows_of[Draw(key, "")] = found.copies[key]

    left_out: dict[Draw, float] = defaultdict(lambda: 1.0)  # The part of each draw's documents.
    for draws in {tuple(sorted(draws)) for draws in sheets}:  # A sheet counts once.
        times = Counter(Draw(x.key, "") if x.key in has_lost_ids else x for x in draws)
        for draw, drawn in times.items():
            left_out[draw] *= max(1 - drawn / len(rows_of[draw]), 0)
    rows = []
    for draw, part in sorted(left_out.items()):
        rows += rows_of[draw][: round(len(rows_of[draw]) * (1 - part))]
    return rows
