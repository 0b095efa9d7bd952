"""What is in some documents, and how far to trust a model on them: the facts, and their page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from scipy import stats

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.files import writing
from cltc_lib.model import background, examples, list_check
from cltc_lib.model.advice import some
from cltc_lib.model.answers import offered, settled
from cltc_lib.model.assessment import Marked, assess, baseline, indicator, mark, names_a_class
from cltc_lib.model.shares import by_column, share_intervals
from cltc_lib.model.trained import Model, fingerprint
from cltc_lib.readers.request import find
from cltc_lib.sheets import Row
from cltc_lib.transfer.languages import Language, find_languages

_BATCH = 2000  # documents
_SCORE_BANDS = [0, 0.5, 0.7, 0.9, 1]
_NOT_RANDOM = 0.001  # An audit is rejected if a random sample's scores stray so far this rarely.
_SHOWN_FOREIGN = 20

_NO_AUDIT = (
    "These counts are the model's labels, mistakes included, so the true numbers may be far higher "
    "or lower. To measure them, have a sheet from `cltc ask --random` labelled, and give it to "
    "`cltc report` as `--audit`."
)
_AUDIT_REJECTED = (
    "The audit sheet is not a random sample that the model has never seen, so it says nothing of "
    "the other documents, and was not used. Draw a new one, and do not train on it."
)
_FEW_LABELS = (
    "Only some documents have labels. Their accuracy stands for the others only if they were "
    "chosen at random."
)
_OTHER_LABELS = "The documents have labels, but not one is a class, so they were not used."


def report(
    model: Model,
    corpus: Corpus,
    audit: Corpus | None = None,
    name: object = "the documents",
    *,
    by: str | None = None,
    quote: bool = False,
) -> dict[str, Any]:
    """The report as plain data. ``audit`` holds answers for a random sample of ``corpus``.

    Without a sound audit, accuracy is measured on the corpus's own labels, if it has any. The
    caller must be sure that those are the truth. ``by`` names one of the corpus's columns, for
    each of whose values the labels are counted too. No document is quoted without ``quote``.
    """
    column = None if by is None else _column_named(by, corpus, name)
    part = model.read(background.sample(_numbered(corpus), background.SAMPLE)).distinct()
    found = _classify(model, corpus, part, name)
    counted = found.predicted.mean(axis=0)
    shares, intervals, marked, cautions = counted, None, None, []
    if audit:
        audit = settled(model.read(audit), model.classes, model.multilabel)
        rows = _rows_of(audit, found, name)
        if _looks_random(rows, found):
            marked = mark(model, [audit], "the audit sample", needs_a_class=False)
            shares, intervals = _audited_shares(found, audit, rows, model.multilabel)
        else:
            cautions.append(_AUDIT_REJECTED)
    unanswered = found.corpus.take(~found.answered)
    if marked is None and any(unanswered.labels):
        if names_a_class(model, unanswered.labels):
            marked = mark(model, [found.corpus], name)
            if len(marked.truth) < len(unanswered):
                cautions.append(_FEW_LABELS)
        else:
            cautions.append(_OTHER_LABELS)
    if intervals is None:
        cautions.append(_NO_AUDIT)

    def by_class(values: np.ndarray) -> dict[str, Any]:
        # A model that has not learnt `none` has a share for it only if the audit found some.
        return {
            label: values[j].tolist()
            for j, label in enumerate(found.classes)
            if j < len(model.classes) or shares[j] > 0
        }

    groups = None
    if column is not None:
        own_classes = found.classes[: len(model.classes)]
        cells = found.corpus.columns[column]
        groups = {"column": column, "groups": by_column(cells, found.predicted, own_classes)}
    verdict, chance = _word_list(model, part)
    return {
        "name": str(name),
        "language": model.language,
        "multilabel": model.multilabel,
        "documents": len(found.corpus),
        "empty": len(corpus) - len(found.corpus),
        "answered": int(found.answered.sum()),
        "no_known_words": 0 if model.searches else found.no_known_words,
        "no_label": int((~found.predicted.any(axis=1)).sum()),
        "counts": by_class(found.predicted.sum(axis=0)),
        "shares": by_class(shares),
        "share_intervals": None if intervals is None else by_class(intervals),
        "counted_shares": by_class(counted),
        "by": groups,
        "accuracy": None if marked is None else _accuracy(marked),
        "word_list": verdict,
        "word_list_doubted": verdict == list_check.DOUBTED,
        "word_list_chance": chance,
        "other_language": _other_language(model, found, quote),
        "quoted": quote,
        "typical": examples.typical(model, _at_home(model, part), quote),
        "cautions": cautions,
        "training": list(model.report),
    }


def count_rows(facts: dict[str, Any]) -> Iterator[Row]:
    """The counts of a :func:`report` as a table: those of all the documents, then by group."""
    total = facts["documents"]
    for label, size in facts["counts"].items():
        corrected: list[Any] = ["", "", ""]
        if facts["share_intervals"]:
            shares = facts["shares"][label], *facts["share_intervals"][label]
            corrected = [round(share * total) for share in shares]
        yield "(all)", total, label, size, round(size / total, 4), *corrected
    groups = facts["by"]["groups"] if facts["by"] else {}
    for value, group in groups.items():
        for label, size in group["counts"].items():
            share = round(group["shares"][label], 4)
            yield value or "(blank)", group["documents"], label, size, share, "", "", ""


def page(facts: dict[str, Any]) -> str:
    """A :func:`report` as one HTML page, which loads nothing and runs nothing."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    pages.filters["percent"] = _percent
    pages.filters["number"] = "{:,}".format
    return pages.get_template("report.html").render(facts)


def write_page(facts: dict[str, Any], path: Path) -> None:
    """Write the :func:`page`, replacing ``path`` only when it is complete."""
    with writing(path) as stream:
        stream.write(page(facts).encode(errors="replace"))


def _percent(share: float) -> str:
    """A share in whole per cents. Rounding never turns a few into none, or nearly all into all."""
    if share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _column_named(wanted: str, corpus: Corpus, name: object) -> str:
    names = list(corpus.columns)
    position = find(names, [wanted])
    if position is None:
        choices = f"choose from {some(names, 12)}" if names else "it has none besides text and id"
        raise InputError(f"{name}: no column {wanted!r} to count by; {choices}")
    return names[position]


@dataclass(frozen=True)
class _Classified:
    """The documents that have words, and what the model says of each."""

    corpus: Corpus
    fingerprints: list[str]
    classes: list[str]
    predicted: np.ndarray
    """Boolean, documents × ``classes``."""
    scores: np.ndarray
    answered: np.ndarray
    languages: np.ndarray
    no_known_words: int


def _numbered(corpus: Corpus) -> Corpus:
    return replace(corpus, ids=corpus.ids or [str(row + 1) for row in range(len(corpus))])


def _classify(model: Model, corpus: Corpus, part: Corpus, name: object) -> _Classified:
    """``part`` is a sample, from which the languages are learnt if the model is too old to know."""
    corpus = _numbered(corpus)
    listed = set(model.background.listed) if model.background else set()
    detector = model.languages or find_languages(part.tokens, [], listed)
    has_words, predictions, fingerprints, answered, languages = [], [], [], [], []
    for start in range(0, len(corpus), _BATCH):  # The words of only one batch are held at a time.
        batch = model.read(corpus.take(range(len(corpus))[start : start + _BATCH]))
        kept = [len(words) > 0 for words in batch.tokens]
        has_words += kept
        batch = batch.take(kept)
        predictions += model.predict(batch)
        fingerprints += [fingerprint(words) for words in batch.tokens]
        answered += model.has_answer(batch).tolist()
        languages += detector.of(batch.tokens).tolist()
    if not predictions:
        raise InputError(f"{name}: no document has any words; check which column holds the text")
    classes = model.classes if model.multilabel else offered(model.classes)
    names = [str(label) for label in classes]
    return _Classified(
        corpus=corpus.take(has_words),
        fingerprints=fingerprints,
        classes=names,
        predicted=indicator([each.labels for each in predictions], names),
        scores=np.array([each.score for each in predictions]),
        answered=np.array(answered),
        languages=np.array(languages),
        no_known_words=sum(each.known_words == 0 for each in predictions),
    )


def _rows_of(audit: Corpus, found: _Classified, name: object) -> list[int]:
    """Where each document of the audit stands among the classified ones."""
    row_of = {key: row for row, key in enumerate(found.fingerprints)}
    rows = []
    for place, words in zip(audit.ids, audit.tokens, strict=True):
        key = fingerprint(words)
        if key not in row_of:
            raise InputError(f"{place}: its text is not in {name}; draw the sample from that file")
        rows.append(row_of[key])
    return rows


def _looks_random(rows: list[int], found: _Classified) -> bool:
    """Whether a sample is new to the model, and has scores like those of all the documents."""
    if not rows or found.answered[rows].any():
        return False
    test = stats.mannwhitneyu(found.scores[rows], found.scores[~found.answered])
    return not test.pvalue < _NOT_RANDOM  # It is NaN if all the scores are equal.


def _audited_shares(
    found: _Classified, audit: Corpus, rows: list[int], multilabel: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each class's share, and its interval as a row of two bounds."""
    unanswered = found.predicted[~found.answered]
    estimates = share_intervals(
        counted=unanswered.mean(axis=0),
        truth=audit.indicator(found.classes),
        predicted=found.predicted[rows],
        population=len(unanswered),
    )
    # The documents that the model has answers for need no estimate.
    certain = found.predicted[found.answered].sum(axis=0)
    shares, low, high = (len(unanswered) * estimates + certain) / len(found.corpus)
    if not multilabel:
        shares = shares / shares.sum()  # Each class was estimated by itself.
    bounds = np.column_stack([np.minimum(low, shares), np.maximum(high, shares)])
    return shares, np.clip(bounds, 0, 1)


def _accuracy(marked: Marked) -> dict[str, Any]:
    overall, classes = assess(marked)
    test = stats.binomtest(int(marked.right.sum()), len(marked.right))
    interval = test.proportion_ci(method="wilson")
    confusion = marked.truth.T.astype(int) @ marked.predicted
    for j, scores in enumerate(classes.values()):
        scores["found"] = int(confusion[j, j])
        scores["given"] = int(marked.predicted[:, j].sum())
        # A rate out of no documents is not measured, which is not to say that it is zero.
        if not scores["documents"]:
            scores["recall"] = scores["f1"] = None
        if not scores["given"]:
            scores["precision"] = None
    labels, value = baseline(marked)
    return {
        "value": overall["accuracy"],
        "interval": [float(interval.low), float(interval.high)],
        "baseline": {"labels": list(labels), "value": value},
        "documents": overall["documents"],
        "classes": classes,
        "confusion": None if marked.multilabel else confusion.tolist(),
        "calibration": [] if marked.multilabel else _calibration(marked),
    }


def _calibration(marked: Marked) -> list[dict[str, Any]]:
    """The accuracy in each band of scores that holds a document."""
    bands = np.digitize(marked.scores, _SCORE_BANDS[1:-1])
    rows = []
    for band in np.unique(bands).tolist():
        inside = bands == band
        rows.append(
            {
                "scores": _SCORE_BANDS[band : band + 2],
                "documents": int(inside.sum()),
                "mean_score": float(marked.scores[inside].mean()),
                "accuracy": float(marked.right[inside].mean()),
            }
        )
    return rows


def _word_list(model: Model, part: Corpus) -> list_check.Check:
    """The word list's test from training; if that could not tell, from these documents."""
    seen = model.background
    if seen is None:
        return list_check.Check(list_check.CANNOT_TELL, None)
    if seen.verdict == list_check.CANNOT_TELL:
        seen = background.checked(replace(seen, languages=model.languages), part)
    return list_check.Check(seen.verdict, seen.chance)


def _at_home(model: Model, part: Corpus) -> Corpus:
    """The documents in the target language, since only those can be glossed; or else all."""
    is_target = model.language_of(part.tokens) == Language.TARGET
    return part.take(is_target) if is_target.any() else part


def _other_language(model: Model, found: _Classified, quote: bool) -> dict[str, Any]:
    others = np.flatnonzero(found.languages == Language.OTHER).tolist()
    in_source = int((found.languages == Language.SOURCE).sum())
    quoted = others[:_SHOWN_FOREIGN] if quote else []
    return {
        "checked": len(found.corpus),
        "documents": len(others) + in_source,
        "source": in_source,
        "examples": [examples.excerpt(model, found.corpus, row) for row in quoted],
    }
