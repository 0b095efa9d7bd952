"""The commands that apply a stored model: ``predict``, ``evaluate``, ``explain``, ``ask`` and
``report``. The first three read a batch at a time, and start without scikit-learn."""

import json
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cltc_lib.cli import options
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.filled import EXPLANATION_COLUMNS, PREDICTION_COLUMNS
from cltc_lib.sheets import Row, check_output, check_sheet, write_questions, write_sheet

if TYPE_CHECKING:
    from cltc_lib.corpus import Corpus
    from cltc_lib.model.trained import Model, Prediction

_BATCH = 2000  # documents at most; the reader ends a batch of long ones sooner
_NO_WORDS = "no known words"
_ANSWERED = "answered"
_MANY_UNKNOWN = 0.2  # the share of documents with no known word that draws a warning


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
    header = list(PREDICTION_COLUMNS)
    if probabilities:
        header += [f"p_{name}" for name in trained.classes]
    if with_text:
        header.append("text")
    total = unknown = 0

    def rows() -> Iterator[Row]:
        nonlocal total, unknown
        for batch in _batches(file, text_column, encoding):
            batch = trained.read(batch)
            predictions = trained.predict(batch)
            answered = trained.has_answer(batch).tolist()
            total += len(batch)
            unknown += sum(each.known_words == 0 for each in predictions)
            for i, each in enumerate(predictions):
                label, score = _verdict(each)
                note = _note(each, answered[i])
                row: list[str | float] = [batch.ids[i], label, score, each.known_words, note]
                if probabilities:
                    row += each.probabilities.round(4).tolist()
                if with_text:
                    row.append(batch.texts[i])
                yield row

    write_sheet(header, rows(), output)
    if not trained.head:
        _warn_of_unknown(file, unknown, total)


def evaluate(
    model: options.ModelFile,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Labelled target documents.")],
    as_json: options.Json = False,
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
    marked = mark(trained, (trained.read(batch) for batch in batches), file)
    overall, classes = assess(marked)
    _warn_of_unknown(file, int(overall["no_known_words"]), int(overall["documents"]))
    if as_json:
        print(json.dumps({**overall, "classes": classes}, ensure_ascii=False), flush=True)
        return
    write_sheet(["metric", "value"], [(name, round(value, 4)) for name, value in overall.items()])
    print()
    rows: list[Row] = []
    for name, scores in classes.items():
        rounded = [round(value, 4) for value in scores.values()]
        rows.append([name, *rounded])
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
        for batch in _batches(file, text_column, encoding)
        for name, text in zip(batch.ids, batch.texts, strict=True)
        for row in _explanation(trained, name, text, n)
    )
    write_sheet(EXPLANATION_COLUMNS, rows, output)


def ask(
    model: options.ModelFile,
    file: options.Documents,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many documents.")] = 10,
    random: Annotated[
        bool, typer.Option("--random", help="Draw a random sample, for `cltc report --audit`.")
    ] = False,
    output: options.Output = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
    seed: options.Seed = 0,
) -> None:
    """List the documents most worth a speaker's label, as a sheet to fill in."""
    check_sheet(output, model, file)

    from cltc_lib.model import answers, questions, storage
    from cltc_lib.readers.corpora import read_corpus

    trained = storage.load(model)
    corpus = read_corpus(
        file,
        language=trained.language,
        labelled=False,
        text_column=text_column,
        encoding=encoding,
    )
    rows = questions.ask(trained, corpus, n, random=random, seed=seed)
    choices = answers.offered(trained.classes)
    write_questions(questions.sheet(corpus, rows), choices, output)
    if len(rows) < n:
        options.say(f"Only {len(rows):,} documents are left to ask about.")
    if output:
        options.say(f"Wrote {output}. Fill in its label column with: {', '.join(choices)}.")


def report(
    model: options.ModelFile,
    file: options.Documents,
    audit: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A filled sheet from `ask --random`. May be repeated."),
    ] = None,
    as_json: options.Json = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the HTML page here."),
    ] = None,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    label_separator: options.LabelSeparator = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Say what is in some documents, and how far to trust it, as one HTML page."""
    audit = audit or []
    if output:
        check_output(output, model, file, *audit)
        if output.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{output}: the page is HTML, so name it .html; --json prints JSON")

    from cltc_lib.model import report as reports
    from cltc_lib.model.answers import read_answers
    from cltc_lib.model.storage import load
    from cltc_lib.readers.corpora import read_corpus

    trained = load(model)
    corpus = read_corpus(
        file,
        text_column=text_column,
        label_column=label_column,
        label_separator=label_separator,
        encoding=encoding,
        guess_labels=False,  # A column such as Category need not be the truth.
    )
    checked = read_answers(audit, trained.language, encoding)
    facts = reports.report(trained, corpus, checked, file.name)
    if output:
        reports.write_page(facts, output)
        options.say(f"Wrote {output}.")
    if as_json:
        print(json.dumps(facts, ensure_ascii=False), flush=True)
    elif not output:
        print(reports.page(facts), flush=True)


def _batches(file: Path, text_column: str | None, encoding: str) -> Iterator["Corpus"]:
    """Batches of documents with their ids: the file's own, or else their numbers from 1."""
    from cltc_lib.readers.corpora import iter_corpus

    done = 0
    for batch in iter_corpus(
        file, labelled=False, text_column=text_column, encoding=encoding, batch=_BATCH
    ):
        ids = batch.ids or [str(done + row + 1) for row in range(len(batch))]
        yield replace(batch, ids=ids)
        done += len(batch)


def _verdict(prediction: "Prediction") -> tuple[str, float]:
    """The cells ``label`` and ``score``."""
    return "|".join([str(label) for label in prediction.labels]), round(prediction.score, 4)


def _note(prediction: "Prediction", is_answered: bool) -> str:
    """Why the label does not rest on the document's words; empty if it does."""
    if is_answered:
        return _ANSWERED
    return "" if prediction.known_words else _NO_WORDS


def _explanation(model: "Model", name: str, text: str, words: int) -> Iterator[Row]:
    """A row for each deciding word; for a label that has none, one row that says why."""
    prediction, reasons = model.explain(text, words)
    no_word = ("", "", "")  # the cells word, weight and translations
    note = _note(prediction, is_answered=model.has_answer(model.read([text]))[0])
    if note or not prediction.labels:
        yield name, *_verdict(prediction), *no_word, note or "no label is likely enough"
        return
    for label in prediction.labels:
        score = round(prediction.probabilities[model.classes.index(label)], 4)
        own = [reason for reason in reasons if reason.label == label]
        if not own:
            yield name, str(label), score, *no_word, "no word favours it; it leads from the start"
        for reason in own:
            weight = float(f"{reason.weight:.3g}")
            translations = ", ".join(reason.translations)
            note = "" if translations else "learnt without a translation"
            yield name, str(label), score, reason.word, weight, translations, note


def _warn_of_unknown(file: Path, unknown: int, total: int) -> None:
    if unknown > _MANY_UNKNOWN * total:
        warnings.warn(
            f"{file}: low coverage: {unknown:,} of {total:,} documents have no word that the model "
            "knows, so their labels are guesses; check their language, alphabet and column",
            InputWarning,
            stacklevel=1,
        )
