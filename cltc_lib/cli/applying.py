"""The commands that apply a stored model: ``predict``, ``evaluate``, ``explain``, ``ask`` and
``report``. The first three read a batch at a time, and start without scikit-learn."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cltc_lib.cli import options
from cltc_lib.errors import InputError
from cltc_lib.filled import COUNT_COLUMNS, EXPLANATION_COLUMNS, SEVERAL_LABELS
from cltc_lib.sheets import Row, check_output, check_sheet, write_questions, write_sheet

if TYPE_CHECKING:
    from cltc_lib.corpus import Corpus
    from cltc_lib.model.trained import Model

_BATCH = 10_000  # documents at most; the reader ends a batch of long ones sooner
_TABLES = (".tsv", ".csv", ".xlsx")
_PAGES = (".html", ".htm")


def predict(
    model: options.ModelFile,
    file: options.Documents,
    output: options.Output = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add a column for each class.")
    ] = False,
    with_text: Annotated[
        bool, typer.Option("--with-text", help="Add the text, and the input's other columns.")
    ] = False,
    only: Annotated[
        str | None,
        typer.Option(
            "--class", metavar="NAME", help="List only this class, likeliest first, with the text."
        ),
    ] = None,
    text_column: options.TextColumn = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Label documents: one row for each, in their order."""
    check_sheet(output, model, file)

    from cltc_lib.model.listing import Listing, find_class, headings
    from cltc_lib.model.storage import load

    trained = load(model)
    chosen = None if only is None else find_class(trained, only)
    with_text = with_text or only is not None
    batches = _batches(file, text_column, encoding, other_columns=with_text)
    first = next(batches)  # It tells which other columns there are.
    carried = headings(first.columns)
    listing = Listing(
        trained,
        only=chosen,
        probabilities=probabilities,
        with_text=with_text,
        carried=carried,
    )
    write_sheet(listing.header, listing.rows(chain([first], batches), file), output)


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
    from cltc_lib.model.listing import warn_of_unknown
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
        multilabel=trained.multilabel or None,
    )
    marked = mark(trained, (trained.read(batch) for batch in batches), file)
    overall, classes = assess(marked)
    warn_of_unknown(trained, file, overall["no_known_words"], overall["documents"])
    if as_json:
        print(json.dumps({**overall, "classes": classes}, ensure_ascii=False), flush=True)
        return
    write_sheet(["metric", "value"], [(name, _rounded(value)) for name, value in overall.items()])
    print()
    columns = ["precision", "recall", "f1", "documents", "average_precision"]
    rows = [[name, *(_rounded(row[key]) for key in columns)] for name, row in classes.items()]
    write_sheet(["class", *columns], rows)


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
    seed: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=2**32 - 1,
            metavar="N",
            help="Seed of every random choice. Without it, --random draws a new sample each time.",
        ),
    ] = None,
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
    write_questions(questions.sheet(corpus, rows), choices, output, several=trained.multilabel)
    if len(rows) < n:
        options.say(f"Only {len(rows):,} documents are left to ask about.")
    if output:
        options.say(f"Wrote {output}. Fill in its label column with: {', '.join(choices)}.")
        if trained.multilabel:
            options.say(f"{SEVERAL_LABELS}.")


def report(
    model: options.ModelFile,
    file: options.Documents,
    audit: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A filled sheet from `ask --random`. May be repeated."),
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Also count by this column, such as a place or a day."),
    ] = None,
    quote: Annotated[
        bool, typer.Option("--quote", help="Quote some documents, which may name people.")
    ] = False,
    as_json: options.Json = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the page to a .html file, or the counts to a .tsv, .csv or .xlsx file.",
        ),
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
        if output.suffix.lower() not in _PAGES + _TABLES:
            raise InputError(
                f"{output}: name it .html for the page, or .tsv, .csv or .xlsx for the counts; "
                "--json prints JSON"
            )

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
        other_columns=by is not None,
    )
    checked = read_answers(audit, trained.language, encoding)
    facts = reports.report(trained, corpus, checked, file.name, by=by, quote=quote)
    if output:
        if output.suffix.lower() in _PAGES:
            reports.write_page(facts, output)
        else:
            write_sheet(COUNT_COLUMNS, reports.count_rows(facts), output)
        options.say(f"Wrote {output}.")
    if as_json:
        print(json.dumps(facts, ensure_ascii=False), flush=True)
    elif not output:
        print(reports.page(facts), flush=True)


def _batches(
    file: Path, text_column: str | None, encoding: str, other_columns: bool = False
) -> Iterator["Corpus"]:
    """Batches of documents with their ids: the file's own, or else their numbers from 1."""
    from cltc_lib.readers.corpora import iter_corpus

    done = 0
    for batch in iter_corpus(
        file,
        labelled=False,
        text_column=text_column,
        encoding=encoding,
        batch=_BATCH,
        other_columns=other_columns,
    ):
        ids = batch.ids or [str(done + row + 1) for row in range(len(batch))]
        yield replace(batch, ids=ids)
        done += len(batch)


def _rounded(value: float | None) -> float | str:
    return "" if value is None else round(value, 4)


def _explanation(model: "Model", name: str, text: str, words: int) -> Iterator[Row]:
    """A row for each deciding word; for a label that has none, one row that says why."""
    from cltc_lib.model.listing import joined, notes

    prediction, reasons = model.explain(text, words)
    no_word = ("", "", "")  # the cells word, weight and translations
    (note,) = notes(model, model.read([text]), [prediction])
    if note == "answered" or not prediction.known_words or not prediction.labels:
        score = round(prediction.score, 4)
        yield name, joined(prediction), score, *no_word, note or "no label is likely enough"
        return
    for label in prediction.labels:
        score = round(prediction.probabilities[model.classes.index(label)], 4)
        own = [reason for reason in reasons if reason.label == label]
        if not own:
            yield name, str(label), score, *no_word, "no word favours it; it leads from the start"
        for reason in own:
            weight = float(f"{reason.weight:.3g}")
            translations = ", ".join(reason.translations)
            remark = note if translations else "learnt without a translation"
            yield name, str(label), score, reason.word, weight, translations, remark
