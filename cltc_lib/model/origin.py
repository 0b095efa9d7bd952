"""Whether a sheet of answers is a speaker's, or a model's own predictions in disguise.

Predictions can be cut down to a text and a label, so no header shows them for certain. But they
agree with the model on every row. So may a speaker, if the model is good; the difference is that
a speaker's sheet holds the documents that ``ask`` would draw, and that can be checked.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
from scipy import stats

from cltc_lib.corpus import Corpus, positions
from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import InputError
from cltc_lib.model import background
from cltc_lib.model.answers import Spellings, each_sheet, extra_choices
from cltc_lib.model.questions import SAMPLES, ask, doubt
from cltc_lib.model.trained import Model, fingerprint
from cltc_lib.readers.corpora import read_corpus

MANY_ROWS = 20
"""A person who picks fewer documents by hand may well agree with a model about them all."""

_FEW_ROWS = 5  # The order of fewer rows, and whether they were drawn, could be luck.
_BY_LUCK = 1e-6  # One of the samples may match a sheet by luck, with about a thousand times this.
_NOT_CHOSEN = 0.01  # Questions count as chosen if random ones are so rarely as doubtful.
_RELATED = 0.75  # So many of a model's labels and questions survive a small change to it.
_OTHER, _PASSED_OVER = -1, -2


def holds_predictions(model: Model, corpus: Corpus, sheet: Corpus) -> bool:
    """Whether an audit sheet for ``corpus`` is a table of predictions."""
    if not any(sheet.labels) or _is_the_examples(sheet):
        return False
    if agreement(model, sheet) == 1:
        is_long_enough = len(sheet) >= _FEW_ROWS
        return _has_label_first(sheet) or (is_long_enough and not is_sample(model, corpus, sheet))
    # An earlier model's predictions no longer agree, but keep the shape of their table.
    return _has_their_shape(sheet) and not is_sample(model, corpus, sheet)


def refuse_predictions(
    answers: Corpus, unlabelled: Corpus, taught: Callable[[Corpus], Model]
) -> None:
    """Refuse a sheet for training that holds the labels of the model that it would teach.

    ``taught`` trains that model on some rows of ``answers``, which may be none.
    """
    untaught = None
    for name, sheet in each_sheet(answers):
        answered = sum(len(labels) > 0 for labels in sheet.labels)
        if answered < (_FEW_ROWS if _has_label_first(sheet) else MANY_ROWS):
            continue
        model = untaught = untaught or taught(answers.take([]))
        earlier = answers.take(range(answers.ids.index(sheet.ids[0])))
        agrees = agreement(model, sheet)
        if agrees < _RELATED or _is_the_examples(sheet):
            continue
        if earlier:  # Training again takes time, so most sheets are cleared without it.
            model = taught(earlier)
            agrees = max(agrees, agreement(model, sheet))
        if agrees == 1:
            is_table = _has_label_first(sheet) or not _was_asked(model, unlabelled, sheet)
        else:  # It may come from a model much like this one.
            is_table = _has_their_shape(sheet) and _is_from(model, unlabelled, sheet)
        if is_table:
            raise InputError(
                f"{name}: seems to hold a model's predictions, which teach it nothing; leave it "
                "out, or have a sheet from `cltc ask` filled in, and keep text before label"
            )


def agreement(model: Model, sheet: Corpus) -> float:
    """The share of a sheet's answers that are the model's labels, where it has not been told them.

    A blank row counts only as a multi-label model's "no label".
    """
    sheet = model.read(sheet)
    none = set(extra_choices(model.classes)) if model.multilabel else set()
    spellings = Spellings([*model.classes, *none])
    agrees = []
    rows = zip(sheet.labels, model.predict(sheet), _keys(model, sheet), strict=True)
    for typed, prediction, key in rows:
        if key and (typed or not prediction.labels):
            said = {str(label) for label in prediction.labels}
            agrees.append(set(spellings.respelt(typed)) - none == said)
    return float(np.mean(agrees)) if agrees else 0.0


def is_sample(model: Model, corpus: Corpus, sheet: Corpus) -> bool:
    """Whether the sheet is one of the random samples that ``ask`` draws from these documents.

    It may have been sorted, cut short or joined to another. The example's own sheet counts
    too, since the example's documents stand in random order.
    """
    asked = [key for key in _keys(model, sheet) if key]
    if not asked:
        return False
    number_of = positions(dict.fromkeys(asked))
    wanted = np.array([number_of[key] for key in asked])
    # A sample is the head of `background.shuffled`, which starts from the sorted texts.
    keys = _keys(model, Corpus(sorted(corpus.texts)))
    numbers = np.array([number_of.get(key, _OTHER) if key else _PASSED_OVER for key in keys])
    in_place, anywhere = [], []
    for seed in range(SAMPLES):
        drawn = np.random.default_rng(seed).permutation(numbers)
        head = drawn[drawn != _PASSED_OVER][: len(wanted)]
        in_place.append(np.sum(head == wanted[: len(head)]))
        anywhere.append(len(np.unique(head[head != _OTHER])))
    if _one_stands_out(in_place, len(wanted)) or _one_stands_out(anywhere, len(number_of)):
        return True
    return _is_the_examples(sheet)


def follows(sheet: Iterable[str], documents: Iterable[str]) -> bool:
    """Whether the sheet's items come in the order of the documents.

    >>> follows("ace", "abcde"), follows("aec", "abcde")
    (True, False)
    """
    rest = iter(documents)
    return all(item in rest for item in sheet)


def _is_from(model: Model, corpus: Corpus, sheet: Corpus) -> bool:
    """Whether at least half of the sheet's texts are among the documents."""
    texts = set(_keys(model, sheet))
    return 2 * len(texts.intersection(_keys(model, corpus))) >= len(texts)


def _is_the_examples(sheet: Corpus) -> bool:
    """Whether these are the example's own labels, which a model can get entirely right."""
    audit, labelled = _example_sheets()
    return _pairs(sheet) == labelled or (_pairs(sheet) == audit and not _has_their_shape(sheet))


@cache
def _example_sheets() -> list[set[tuple[str, tuple[str, ...]]]]:
    names = "audit.tsv", "spanish_labelled.tsv"
    return [_pairs(read_corpus(FOLDER / name, labelled=True)) for name in names]


def _pairs(sheet: Corpus) -> set[tuple[str, tuple[str, ...]]]:
    return set(zip(sheet.texts, sheet.labels, strict=True))


def _was_asked(model: Model, unlabelled: Corpus, sheet: Corpus) -> bool:
    """Whether a sheet can have come from ``ask``, with or without ``random``."""
    asked = [key for key in _keys(model, sheet) if key]
    if not _is_from(model, unlabelled, sheet):  # There is nothing to go by but its ids.
        return any(sheet.columns["id"]) and not _keeps_its_ids_in_order(sheet)
    if is_sample(model, unlabelled, sheet):
        return True
    chosen = list(_keys(model, unlabelled.take(ask(model, unlabelled, len(asked)))))
    documents = len(set(_keys(model, unlabelled)))
    # Two long lists share most of the documents anyway, so only their heads can tell.
    head = len(asked) if 2 * len(asked) <= documents else max(documents // 4, 1)
    if len(set(chosen[:head]).intersection(asked[:head])) >= _RELATED * head:
        return True
    if head < len(asked):
        return False
    # The word list may have changed since, but chosen questions stay doubtful ones.
    usual = doubt(model, model.read(background.sample(unlabelled, background.SAMPLE)))
    test = stats.mannwhitneyu(doubt(model, model.read(sheet)), usual, alternative="greater")
    has_several_classes = len(set(sheet.labels)) > 1  # Unlike the list of `predict --class`.
    return has_several_classes and bool(test.pvalue < _NOT_CHOSEN)


def _keys(model: Model, corpus: Corpus) -> Iterator[str]:
    """Each document's fingerprint, or nothing if ``ask`` would pass it over."""
    rows = range(len(corpus))
    for start in rows[:: background.SAMPLE]:  # The words of only one batch are held at a time.
        batch = model.read(corpus.take(rows[start : start + background.SAMPLE]))
        for words, has_answer in zip(batch.tokens, model.has_answer(batch), strict=True):
            yield fingerprint(words) if words and not has_answer else ""


def _one_stands_out(matches: list[int], rows: int) -> bool:
    """Whether the best of the samples matches far more of the rows than the samples usually do."""
    return bool(stats.binom.sf(max(matches) - 1, rows, np.mean(matches) / rows) < _BY_LUCK)


def _has_their_shape(sheet: Corpus) -> bool:
    """Whether both the columns and the rows stand as in a table of predictions."""
    return _has_label_first(sheet) and _keeps_its_ids_in_order(sheet)


def _has_label_first(sheet: Corpus) -> bool:
    return any(sheet.columns["label_first"])


def _keeps_its_ids_in_order(sheet: Corpus) -> bool:
    """Whether the ids rise, as numbers or as names. Those of a sheet from ``ask`` do not."""
    ids = list(sheet.columns["id"])
    if len(ids) < _FEW_ROWS or not all(ids):
        return False
    return ids in (sorted(ids), sorted(ids, key=lambda name: (len(name), name)))
