"""``cltc suggest`` and ``extend``, which make word lists, and ``cltc example``."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cltc_lib.cli import classify_options as options
from cltc_lib.errors import InputError
from cltc_lib.sheets import Row, check_sheet, write_sheet

if TYPE_CHECKING:
    from cltc_lib.dictionary import Dictionary

_VectorFile = Annotated[
    str, typer.Option(metavar="X", help="A word2vec, fastText or GloVe file, or pretrained.")
]


def example(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Copy a small English-Spanish example to DIR."""
    from cltc_lib.datasets.example import FILES, FOLDER

    for name in FILES:
        copy = folder / name
        if copy.exists() and copy.read_bytes() != (FOLDER / name).read_bytes():
            raise InputError(f"{copy}: exists and would be lost; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        print(shutil.copyfile(FOLDER / name, folder / name))


def suggest(
    labelled: options.Labelled = None,
    model_file: Annotated[
        Path | None,
        typer.Option("--model", metavar="FILE", help="Suggest what this model still lacks."),
    ] = None,
    unlabelled: options.Unlabelled = None,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many words.")] = 100,
    skip: Annotated[
        list[Path] | None,
        typer.Option("--skip", "--dictionary", metavar="FILE", help="Leave out its words."),
    ] = None,
    output: options.Output = None,
    source_language: options.SourceLanguage = "en",
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    label_separator: options.LabelSeparator = None,
    unlabelled_column: options.UnlabelledColumn = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """List the words most worth translating. Filled in, the sheet is a dictionary."""
    labelled, unlabelled, skip = labelled or [], unlabelled or [], skip or []
    if bool(model_file) != bool(unlabelled) or not (model_file or labelled):
        raise typer.BadParameter("give --labelled, or --model and --unlabelled")
    check_sheet(output, model_file, *labelled, *unlabelled, *skip)

    from cltc_lib.corpus import Corpus
    from cltc_lib.model import advice, storage
    from cltc_lib.model.next_words import NextWord, next_words
    from cltc_lib.readers.corpora import read_corpora
    from cltc_lib.readers.dictionaries import read_dictionaries
    from cltc_lib.readers.word_lists import is_filled_sheet
    from cltc_lib.suggest import suggest as best_words

    if output and is_filled_sheet(output):
        raise InputError(f"{output}: holds translations, which would be lost; choose another name")
    trained = storage.load(model_file) if model_file else None
    source, target = (
        (trained.source_language, trained.language) if trained else (source_language, None)
    )
    known = read_dictionaries(
        skip, source_language=source, target_language=target, encoding=encoding
    )
    corpus = Corpus([])
    if labelled:
        corpus = read_corpora(
            labelled,
            language=source,
            labelled=True,
            text_column=text_column,
            label_column=label_column,
            label_separator=label_separator,
            encoding=encoding,
        )
        advice.check_classes(corpus, ", ".join(map(str, labelled)))
    if trained:
        text = options.read_unlabelled(unlabelled, target, unlabelled_column, text_column, encoding)
        found = next_words(trained, text, n, corpus, known.source + known.target)
    else:
        found = [
            NextWord(x.word, "", x.label, x.example) for x in best_words(corpus, n, known.source)
        ]
    # Double quotation marks would be doubled again in TSV, which is hard to read in a terminal.
    rows = [(*each[:3], each.example.replace('"', "'")) for each in found]
    write_sheet(["word", "translation", "class", "example"], rows, output)
    if len(found) < n:
        options.say(f"Only {len(found):,} words point to a class.")
    if output:
        empty = "each row's missing word or translation" if trained else "its translation column"
        options.say(f"Wrote {output}. Fill in {empty}, from the top.")


def extend(
    dictionary: Annotated[
        list[Path], typer.Option(metavar="FILE", help="Words and translations. May be repeated.")
    ],
    source_vectors: _VectorFile,
    target_vectors: _VectorFile,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="RidgeReg, TransLP, CCA, kNN or Procrustes.")
    ] = "RidgeReg",
    k: Annotated[
        int, typer.Option("-k", min=1, metavar="N", help="Source words for each target word.")
    ] = 10,
    output: options.Output = None,
    language: options.Language = None,
    source_language: options.SourceLanguage = "en",
    max_words: options.MaxWords = 20_000,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Extend a dictionary to every word that has a vector. The result is a dictionary too."""
    check_sheet(output, *dictionary, source_vectors, target_vectors)

    from cltc_lib.corpus import Corpus
    from cltc_lib.extension.base import DEMO_SEARCH
    from cltc_lib.model import advice, word_vectors
    from cltc_lib.readers.dictionaries import check_direction, read_dictionaries
    from cltc_lib.text import language_code
    from cltc_lib.transfer.methods import find_extender

    extender = find_extender(method)
    sides = [
        word_vectors.settle(choice, Corpus([], language=language_code(code)), side, needed=True)
        for side, choice, code in (
            ("source", source_vectors, source_language),
            ("target", target_vectors, language),
        )
    ]
    name = ", ".join(map(str, dictionary))
    seed = read_dictionaries(
        dictionary, source_language=source_language, target_language=language, encoding=encoding
    )
    notes: list[str] = []
    source, target = (side.obtain(max_words, notes.append, encoding=encoding) for side in sides)
    assert source is not None and target is not None
    check_direction(seed, source.words, target.words, name)
    try:
        extender.fit(seed, source, target)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    options.say("\n".join([*notes, advice.pairs_with_vectors(seed, source, target)]))
    extended = extender.extend(k, **DEMO_SEARCH)  # So that every target word gets an entry.
    write_sheet(["source", "target", "weight"], _best_first(extended), output)
    options.say(f"Wrote {len(extended):,} pairs for {len(extended.target):,} target words.")


def _best_first(dictionary: "Dictionary") -> Iterator[Row]:
    """The pairs, by target word and then by falling weight."""
    import numpy as np

    cells = dictionary.weights.tocoo()
    for i in np.lexsort((-cells.data, cells.col)):
        pair = dictionary.source[cells.row[i]], dictionary.target[cells.col[i]]
        yield *pair, float(f"{cells.data[i]:.5g}")
