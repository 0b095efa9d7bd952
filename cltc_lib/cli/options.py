"""Options that the workflow's commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

if TYPE_CHECKING:
    from cltc_lib.corpus import Corpus

_ONE_INPUT = ("keywords", "source_vectors", "target_vectors", "encoder", "model_file")
_VECTORS = "A word2vec, fastText or GloVe file; or auto, pretrained, trained or none."

ModelFile = Annotated[Path, typer.Argument(metavar="MODEL", help="A file from `cltc train`.")]
Documents = Annotated[
    Path, typer.Argument(metavar="FILE", help="Target-language documents; - is standard input.")
]
Labelled = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Source-language documents with labels. May be repeated."),
]
WordLists = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE",
        help="Words and translations; or public, or none. May be repeated. By default, the public "
        "lists for --language.",
    ),
]
Unlabelled = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Target-language text to be classified. May be repeated."),
]
UnlabelledColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The unlabelled text's, if it differs.")
]
Seed = Annotated[
    int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Seed of every random choice.")
]
LabelSeparator = Annotated[
    str | None,
    typer.Option(metavar="TEXT", help="What joins a document's labels: a character, or `space`."),
]
Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="The target language's ISO 639 code.")
]
SourceLanguage = Annotated[str, typer.Option(metavar="CODE", help="The source language's code.")]
VectorChoice = Annotated[str, typer.Option(metavar="X", help=_VECTORS)]
MaxWords = Annotated[
    int, typer.Option(min=1, metavar="N", help="Read this many words of each set of vectors.")
]
TextColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of texts, if it is not `text`.")
]
LabelColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of labels, if it is not `label`.")
]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The encoding of the input files.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write a .tsv, .csv or .xlsx file."),
]


class Strict(TyperCommand):
    """A command that refuses a second input where it takes one, rather than drop the first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option in given:
            if option.name in _ONE_INPUT and given.count(option) > 1:
                raise typer.BadParameter("it takes one value, but was given twice", ctx, option)
        return super().parse_args(ctx, args)


def read_unlabelled(
    paths: list[Path],
    language: str | None,
    *,
    unlabelled_column: str | None,
    text_column: str | None,
    encoding: str,
) -> "Corpus":
    """The texts of the ``--unlabelled`` files. Plain text ignores ``text_column``."""
    from cltc_lib.corpus import Corpus
    from cltc_lib.readers.corpora import read_corpus

    texts: list[str] = []
    for path in paths:
        usual = None if ".txt" in path.suffixes else text_column
        corpus = read_corpus(
            path,
            labelled=False,
            text_column=unlabelled_column or usual,
            column_flag="--unlabelled-column",
            encoding=encoding,
        )
        texts += corpus.texts
    return Corpus(texts, language=language)


def named(paths: list[Path]) -> str:
    """Several files, as a message names them."""
    return ", ".join(str(path) for path in paths)


def say(line: str) -> None:
    """Tell the user, on standard error."""
    print(line, file=sys.stderr, flush=True)
