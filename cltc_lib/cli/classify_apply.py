"""``cltc predict``, ``evaluate`` and ``explain``: a stored model, applied a batch at a time."""

import json
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cltc_lib.cli import classify_options as options
from cltc_lib.errors import InputWarning
from cltc_lib.sheets import Row, check_sheet, write_sheet

if TYPE_CHECKING:
    from cltc_lib.corpus import Corpus
    from cltc_lib.model.trained import Model, Prediction

_BATCH = 2000
_NO_WORDS = "no known words"
_ANSWERED = "answered"
_MANY_UNKNOWN = 0.2


def predict(
    model: options.ModelFile,
    file: options.Documents,
    output: options.Output = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add a column for each class.")
    ] = False,
    with_text: Annotated[bool, typer.Option("--with-text", help="Add the text.")] = False,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Label documents: one row for each, in their order."""
    check_sheet(output, model, file)

    from cltc_lib.model.storage import load

    trained = load(model)
    seen: Counter[bool] = Counter()

    def rows() -> Iterator[Row]:
        for ids, batch in _batches(file, text_column, encoding):
            batch = trained.read(batch)
            found, answered = trained.predict(batch), trained.has_answer(batch).tolist()
            seen.update(bool(each.known_words) for each in found)
            for name, text, each, said in zip(ids, batch.texts, found, answered, strict=True):
                extra = each.probabilities.round(4).tolist() if probabilities else []
                note = _ANSWERED if said else "" if each.known_words else _NO_WORDS
                yield name, *_verdict(each), each.known_words, note, *extra, *[text] * with_text

    header = ["id", "label", "score", "known_words", "note"]
    header += [f"p_{name}" for name in trained.classes] * probabilities + ["text"] * with_text
    write_sheet(header, rows(), output)
    if not trained.head:
        _warn_of_unknown(file, seen[False], seen.total())


def evaluate(
    model: options.ModelFile,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Labelled target documents.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    label_separator: options.LabelSeparator = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score a model on labelled documents, overall and by class."""
    from cltc_lib.model.assessment import assess, mark
    from cltc_lib.model.storage import load
    from cltc_lib.readers.corpora import iter_corpus

    trained = load(model)
    batches = iter_corpus(
        file,
        labelled=True,
        text_column=text_column,
        label_column=label_column,
        label_separator=label_separator,
        encoding=encoding,
        batch=_BATCH,
    )
    overall, classes = assess(mark(trained, map(trained.read, batches), file))
    _warn_of_unknown(file, int(overall["no_known_words"]), int(overall["documents"]))
    if as_json:
        print(json.dumps({**overall, "classes": classes}, ensure_ascii=False), flush=True)
        return
    write_sheet(["metric", "value"], [(name, round(value, 4)) for name, value in overall.items()])
    sys.stdout.write("\n")
    rows: list[Row] = [
        (name, *(round(value, 4) for value in row.values())) for name, row in classes.items()
    ]
    write_sheet(["class", "precision", "recall", "f1", "documents"], rows)


def explain(
    model: options.ModelFile,
    file: options.Documents,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="Words for each label.")] = 5,
    output: options.Output = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Show the deciding words, and their translations."""
    check_sheet(output, model, file)

    from cltc_lib.model.storage import load

    trained = load(model)
    rows = (
        row
        for ids, batch in _batches(file, text_column, encoding)
        for name, text in zip(ids, batch.texts, strict=True)
        for row in _explanation(trained, name, text, n)
    )
    write_sheet(["id", "label", "score", "word", "weight", "translations", "note"], rows, output)


def _batches(
    file: Path, text_column: str | None, encoding: str
) -> Iterator[tuple[list[str], "Corpus"]]:
    """Batches of documents with their ids: the file's own, or else their numbers from 1."""
    from cltc_lib.readers.corpora import iter_corpus

    numbers = map(str, count(1))
    for batch in iter_corpus(
        file,
        labelled=False,
        text_column=text_column,
        encoding=encoding,
        batch=_BATCH,
    ):
        ordinals = [next(numbers) for _ in batch.texts]
        yield list(batch.ids) or ordinals, batch


def _verdict(prediction: "Prediction") -> tuple[str, float]:
    return "|".join(map(str, prediction.labels)), round(prediction.score, 4)


def _explanation(model: "Model", name: str, text: str, words: int) -> Iterator[Row]:
    """A row for each deciding word; for a label that has none, one row that says why."""
    prediction, reasons = model.explain(text, words)
    if model.has_answer(model.read([text]))[0]:
        yield name, *_verdict(prediction), "", "", "", _ANSWERED
        return
    if not prediction.labels or not prediction.known_words:
        note = "no label is likely enough" if prediction.known_words else _NO_WORDS
        yield name, *_verdict(prediction), "", "", "", note
        return
    for label in prediction.labels:
        start = name, str(label), round(prediction.probabilities[model.classes.index(label)], 4)
        own = [reason for reason in reasons if reason.label == label]
        if not own:
            yield *start, "", "", "", "no word favours it; it leads from the start"
        for _, word, weight, translations in own:
            note = "" if translations else "learnt without a translation"
            yield *start, word, float(f"{weight:.3g}"), ", ".join(translations), note


def _warn_of_unknown(file: Path, unknown: int, total: int) -> None:
    if unknown > _MANY_UNKNOWN * total:
        warnings.warn(
            f"{file}: low coverage: {unknown:,} of {total:,} documents have no word that the model "
            "knows, so their labels are guesses; check their language, alphabet and column",
            InputWarning,
            stacklevel=1,
        )
