"""``cltc inspect``: how a file was understood."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()
_kinds = typer.Typer(help="Show how a file is understood.", no_args_is_help=True)
commands.add_typer(_kinds, name="inspect")

_SHOWN = 10

_File = Annotated[Path, typer.Argument(metavar="FILE", help="The file to read.")]
_Language = Annotated[str | None, typer.Option(metavar="CODE", help="Its ISO 639 language code.")]
_Encoding = Annotated[str, typer.Option(metavar="NAME", help="Its encoding.")]
_Json = Annotated[bool, typer.Option("--json", help="Print all of it, as JSON.")]
_Column = Annotated[str | None, typer.Option(metavar="NAME", help="The column's header.")]


@_kinds.command()
def corpus(
    file: _File,
    language: _Language = None,
    text_column: _Column = None,
    label_column: _Column = None,
    label_separator: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What divides labels, such as # or space.")
    ] = None,
    encoding: _Encoding = "utf-8",
    as_json: _Json = False,
) -> None:
    """Show the documents and labels in a file or folder."""
    from cltc_lib.readers.corpora import read_corpus
    from cltc_lib.readers.lines import quoted
    from cltc_lib.text import warn_if_unspaced

    read = read_corpus(
        file,
        language=language,
        text_column=text_column,
        label_column=label_column,
        label_separator=label_separator,
        encoding=encoding,
    )
    warn_if_unspaced(read.texts)
    rows = list(zip(read.labels or [()] * len(read), read.texts, strict=True))
    if as_json:
        _print_json(documents=[{"labels": labels, "text": text} for labels, text in rows])
        return
    sizes = Counter(name for labels in read.labels for name in labels)
    classes = ", ".join(f"{name} ({size})" for name, size in sizes.most_common()) or "none"
    summary = _many(len(read), "document")
    if read.ids:
        summary += ", with ids"
    lines = (f"{'|'.join(labels)}\t{quoted(text)}" for labels, text in rows)
    _print_start(f"{summary}; classes: {classes}", lines)


@_kinds.command()
def dictionary(
    file: _File,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Of the targets.")] = None,
    source_language: Annotated[str, typer.Option(metavar="CODE", help="Of the sources.")] = "en",
    encoding: _Encoding = "utf-8",
    as_json: _Json = False,
) -> None:
    """Show the pairs in a word list, normalised."""
    from cltc_lib.readers.dictionaries import read_dictionary

    read = read_dictionary(
        file, source_language=source_language, target_language=language, encoding=encoding
    )
    if as_json:
        _print_json(pairs=read.pairs())
        return
    rows = zip(read.pairs(), read.weights.data, strict=True)
    lines = (f"{source}\t{target}\t{weight:g}" for (source, target), weight in rows)
    _print_start(_many(len(read), "pair"), lines)


@_kinds.command()
def vectors(
    file: _File,
    language: _Language = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Stop after this many words.")] = None,
    encoding: _Encoding = "utf-8",
    as_json: _Json = False,
) -> None:
    """Show the words in a file of vectors, normalised."""
    from cltc_lib.readers.vectors import read_vectors

    read = read_vectors(file, language=language, limit=limit, encoding=encoding)
    if as_json:
        _print_json(words=read.words, dimensions=read.dimensions)
        return
    starts = (" ".join(f"{value:g}" for value in row[:5]) for row in read.matrix)
    rows = (f"{word}\t{start}" for word, start in zip(read.words, starts, strict=True))
    _print_start(f"{_many(len(read), 'word')}, {_many(read.dimensions, 'dimension')}", rows)


@_kinds.command()
def text(
    file: _File, language: _Language = None, encoding: _Encoding = "utf-8", as_json: _Json = False
) -> None:
    """Show the tokens of a plain text."""
    from cltc_lib.readers.lines import Notes, mended_lines, read_lines
    from cltc_lib.text import language_code, tokenise, warn_if_unspaced

    language = language_code(language)
    notes = Notes(file)
    lines = [line.text for line in mended_lines(read_lines(file, encoding), notes)]
    notes.warn()
    warn_if_unspaced(lines)
    words = [tokenise(line, language) for line in lines]
    tokens = [token for line in words for token in line]
    if as_json:
        _print_json(tokens=tokens)
        return
    _print_start(_many(len(tokens), "token"), (" ".join(line) for line in words if line))


def _many(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def _print_json(**fields: object) -> None:
    print(json.dumps(fields, ensure_ascii=False))


def _print_start(summary: str, rows: Iterable[str]) -> None:
    print(summary)
    for i, row in enumerate(rows):
        if i == _SHOWN:
            print("...")
            break
        print(row)
