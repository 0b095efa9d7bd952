"""What is in some documents, and how far to trust a model on them: the facts, and their page."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from scipy import stats

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.files import writing
from cltc_lib.model import background, examples, list_check
from cltc_lib.model.advice import some, warn
from cltc_lib.model.assessment import Marked, assess, baseline, mark, names_a_class
from cltc_lib.model.audit import audited_shares, sample_of
from cltc_lib.model.classified import Classified, classify, numbered
from cltc_lib.model.groups import by_column
from cltc_lib.model.listing import FOREIGN_FILE
from cltc_lib.model.trained import Model
from cltc_lib.readers.request import find
from cltc_lib.sheets import Row
from cltc_lib.transfer.languages import Language

_SCORE_BANDS = [0, 0.5, 0.7, 0.9, 1]
_SHOWN_FOREIGN = 20

_NO_AUDIT = (
    "These counts are the model's labels, mistakes included, so the true numbers may be far higher "
    "or lower. To measure them, have a sheet from `cltc ask --random` labelled, and give it to "
    "`cltc report` as `--audit`."
)
_FEW_LABELS = (
    "Only some documents have labels. Their accuracy stands for the others only if they were "
    "chosen at random."
)
_SAME_LABELS = (
    "Every label in the file equals the model's. If they are its own predictions, the accuracy "
    "means nothing."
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
    """The report as plain data. ``audit`` holds the rows of random samples of ``corpus``.

    Without a sound audit, accuracy is measured on the corpus's own labels, if it has any. The
    caller must be sure that those are the truth. ``by`` names one of the corpus's columns, for
    each of whose values the labels are counted too. No document is quoted without ``quote``.
    """
    column = None if by is None else _column_named(by, corpus, name)
    part = model.read(background.sample(numbered(corpus), background.SAMPLE)).distinct()
    found = classify(model, corpus, part, name)
    counted = found.predicted.mean(axis=0)
    shares, intervals, marked, skipped = counted, None, None, 0
    cautions: list[str] = []
    if audit:
        sample, cautions = sample_of(audit, model, corpus, found, name)
        for caution in cautions:
            warn(caution)
        if sample.rows:
            checked = found.corpus.take(sample.rows).with_labels(sample.labels)
            marked = mark(model, [checked], "the audit sample", needs_a_class=False)
            shares, intervals = audited_shares(found, sample, model.multilabel)
            skipped = sample.unknown
    unanswered = found.corpus.take(~found.answered)
    if marked is None and any(unanswered.labels):
        if names_a_class(model, unanswered.labels):
            marked = mark(model, [found.corpus], name)
            if len(marked.truth) < len(unanswered):
                cautions.append(_FEW_LABELS)
            if marked.right.all():
                cautions.append(_SAME_LABELS)
        else:
            cautions.append(_OTHER_LABELS)
    if intervals is None:
        cautions.append(_NO_AUDIT)
    if model.is_foreign(part.tokens):
        warn(f"{name}: {FOREIGN_FILE}")
        cautions.insert(0, f"{FOREIGN_FILE.capitalize()}.")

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
        groups = {
            "column": column,
            "groups": by_column(column, cells, found.predicted, own_classes),
        }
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
        "accuracy": None if marked is None else _accuracy(marked, skipped),
        "word_list": verdict,
        "word_list_doubted": verdict == list_check.DOUBTED,
        "word_list_chance": chance,
        "untranslated": _untranslated(model),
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


def _accuracy(marked: Marked, skipped: int) -> dict[str, Any]:
    """The scores on the checked documents. The ``skipped`` ones may all be wrong, or all right."""
    overall, classes = assess(marked)
    right, drawn = int(marked.right.sum()), len(marked.right) + skipped
    low = stats.binomtest(right, drawn).proportion_ci(method="wilson").low
    high = stats.binomtest(right + skipped, drawn).proportion_ci(method="wilson").high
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
        "interval": [float(low), float(high)],
        "baseline": {"labels": list(labels), "value": value},
        "documents": overall["documents"],
        "skipped": skipped,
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


def _untranslated(model: Model) -> dict[str, list[str]]:
    """For each class that has any, the words of its name and its best words that the list lacks."""
    lacking: dict[str, list[str]] = {}
    if seen := model.background:
        for word, label in zip(seen.wanted[: seen.gaps], seen.wanted_for, strict=False):
            lacking.setdefault(label, []).append(word)
    return lacking


def _at_home(model: Model, part: Corpus) -> Corpus:
    """The documents in the target language, since only those can be glossed; or else all."""
    is_target = model.language_of(part.tokens) == Language.TARGET
    return part.take(is_target) if is_target.any() else part


def _other_language(model: Model, found: Classified, quote: bool) -> dict[str, Any]:
    others = np.flatnonzero(found.languages == Language.OTHER).tolist()
    in_source = int((found.languages == Language.SOURCE).sum())
    quoted = others[:_SHOWN_FOREIGN] if quote else []
    return {
        "checked": len(found.corpus),
        "documents": len(others) + in_source,
        "source": in_source,
        "examples": [examples.excerpt(model, found.corpus, row) for row in quoted],
    }
