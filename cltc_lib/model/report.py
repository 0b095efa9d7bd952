"""How far to trust a model on some documents: class shares, accuracy, examples and cautions."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from scipy import stats

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.files import writing
from cltc_lib.linalg import unit_rows
from cltc_lib.model import background
from cltc_lib.model.answers import offered, settled
from cltc_lib.model.assessment import Marked, assess, indicator, mark, names_a_class
from cltc_lib.model.trained import Model, fingerprint

_BATCH = 2000  # documents
_SCORE_BANDS = [0, 0.5, 0.7, 0.9, 1]
_NOT_RANDOM = 0.001  # An audit is rejected if a random sample's scores stray so far this rarely.
_CENTRAL_DOCUMENTS = 100  # A class's words are weighed in so many of its documents.
_SHOWN_DOCUMENTS = 3
_SHOWN_WORDS = 8
_SHOWN_FOREIGN = 20
_EXCERPT_CHARACTERS = 300

_NO_AUDIT = (
    "The shares count the model's predictions, mistakes included, and can be out by ten points or "
    "more. For corrected shares with intervals, have a sheet from `cltc ask --random` labelled, "
    "and give it to `cltc report` as --audit."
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


def share_intervals(
    counted: np.ndarray, truth: np.ndarray, predicted: np.ndarray, population: int
) -> np.ndarray:
    """Each class's share and its 95% interval, as three rows: estimate, low and high.

    The ``counted`` shares of the predictions are corrected by how far they are out in a random
    sample, given as boolean documents × classes matrices (Angelopoulos et al., 2023). One error
    of each kind is added to the interval, or a sample without any would claim certainty (Bonett
    and Price, 2012).
    """
    n = len(truth)
    missed = (truth & ~predicted).sum(axis=0)
    extra = (predicted & ~truth).sum(axis=0)
    estimate = counted + (missed - extra) / n

    up, down = (missed + 1) / (n + 2), (extra + 1) / (n + 2)
    unseen = max(1 - n / population, 0)  # A sample of the whole collection leaves no doubt.
    half = 1.96 * np.sqrt(unseen * (up + down - (up - down) ** 2) / (n + 2))
    return np.clip([estimate, estimate - half, estimate + half], 0, 1)


def report(
    model: Model, corpus: Corpus, audit: Corpus | None = None, name: object = "the documents"
) -> dict[str, Any]:
    """The report as plain data. ``audit`` holds answers for a random sample of ``corpus``.

    Without a sound audit, accuracy is measured on the corpus's own labels, if it has any. The
    caller must be sure that those are the truth.
    """
    found = _classify(model, corpus, name)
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

    part = model.read(background.sample(found.corpus, background.SAMPLE))
    chance = _word_list_chance(model, part)
    return {
        "name": str(name),
        "language": model.language,
        "documents": len(found.corpus),
        "empty": len(corpus) - len(found.corpus),
        "answered": int(found.answered.sum()),
        "no_known_words": found.no_known_words,
        "shares": by_class(shares),
        "share_intervals": None if intervals is None else by_class(intervals),
        "counted_shares": by_class(counted),
        "accuracy": None if marked is None else _accuracy(marked, model.multilabel),
        "word_list_doubted": chance is not None and chance > background.DOUBTED,
        "word_list_chance": chance,
        "other_language": _other_language(model, part),
        "typical": _typical(model, part),
        "cautions": cautions,
        "training": list(model.report),
    }


def page(facts: dict[str, Any]) -> str:
    """A :func:`report` as one HTML page, which loads nothing and runs nothing."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    pages = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    pages.filters["percent"] = "{:.0%}".format
    pages.filters["number"] = "{:,}".format
    return pages.get_template("report.html").render(facts)


def write_page(facts: dict[str, Any], path: Path) -> None:
    """Write the :func:`page`, replacing ``path`` only when it is complete."""
    with writing(path) as stream:
        stream.write(page(facts).encode(errors="replace"))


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
    no_known_words: int


def _classify(model: Model, corpus: Corpus, name: object) -> _Classified:
    ids = corpus.ids or [str(row + 1) for row in range(len(corpus))]
    corpus = replace(corpus, ids=ids)
    has_words, predictions, fingerprints, answered = [], [], [], []
    for start in range(0, len(corpus), _BATCH):  # The words of only one batch are held at a time.
        batch = model.read(corpus.take(range(len(corpus))[start : start + _BATCH]))
        kept = [len(words) > 0 for words in batch.tokens]
        has_words += kept
        batch = batch.take(kept)
        predictions += model.predict(batch)
        fingerprints += [fingerprint(words) for words in batch.tokens]
        answered += model.has_answer(batch).tolist()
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
        shares = shares / shares.sum()  # Cutting an estimate off at zero raises the sum.
    bounds = np.column_stack([np.minimum(low, shares), np.maximum(high, shares)])
    return shares, np.clip(bounds, 0, 1)


def _accuracy(marked: Marked, multilabel: bool) -> dict[str, Any]:
    overall, classes = assess(marked)
    test = stats.binomtest(int(marked.right.sum()), len(marked.right))
    interval = test.proportion_ci(method="wilson")
    confusion = marked.truth.T.astype(int) @ marked.predicted
    return {
        "value": overall["accuracy"],
        "interval": [float(interval.low), float(interval.high)],
        "documents": overall["documents"],
        "classes": classes,
        "confusion": None if multilabel else confusion.tolist(),
        "calibration": [] if multilabel else _calibration(marked),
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


def _word_list_chance(model: Model, corpus: Corpus) -> float | None:
    """The word list's test from training; if that had too little text, from these documents."""
    seen = model.background
    if seen is None:
        return None
    if seen.chance is None and len(corpus) >= background.LEAST_DOCUMENTS:
        return background.chance_of_agreeing(seen.listed, seen.leanings, corpus)
    return seen.chance


def _other_language(model: Model, corpus: Corpus) -> dict[str, Any]:
    if model.background and model.background.trigrams:
        trigrams, familiar = model.background.trigrams, model.background.familiar
    else:
        trigrams, familiar = background.common_trigrams(corpus.tokens)
    rows = np.flatnonzero(background.foreign(corpus.tokens, trigrams, familiar))
    examples = [_excerpt(corpus, row) for row in rows[:_SHOWN_FOREIGN]]
    return {"checked": len(corpus), "documents": len(rows), "examples": examples}


def _typical(model: Model, corpus: Corpus) -> dict[str, Any]:
    """For each class, the documents nearest its centre, and the words that weigh most in it."""
    predictions = model.predict(corpus)
    places = unit_rows(background.find_themes(corpus).of(corpus.tokens))
    typical = {}
    for j, label in enumerate(model.classes):
        rows = np.flatnonzero([label in x.labels and x.known_words > 0 for x in predictions])
        sureness = np.array([predictions[row].probabilities[j] for row in rows])
        nearness = places[rows] @ places[rows].sum(axis=0)
        central = rows[np.argsort(-sureness * nearness)][:_CENTRAL_DOCUMENTS].tolist()
        weights: Counter[str] = Counter()
        for row in central:
            words, contributions = model.contributions(corpus.tokens[row])
            weights.update(dict(zip(words, contributions[:, j].tolist(), strict=True)))
        without_copies = list({corpus.texts[row]: row for row in central}.values())
        typical[str(label)] = {
            "documents": [_excerpt(corpus, row) for row in without_copies[:_SHOWN_DOCUMENTS]],
            "words": [
                {"word": word, "translations": list(model.translations(word))}
                for word, weight in weights.most_common(_SHOWN_WORDS)
                if weight > 0
            ],
        }
    return typical


def _excerpt(corpus: Corpus, row: int) -> dict[str, str]:
    text = " ".join(corpus.texts[row].split())
    if len(text) > _EXCERPT_CHARACTERS:
        text = text[:_EXCERPT_CHARACTERS] + "…"
    return {"id": corpus.ids[row], "text": text}
