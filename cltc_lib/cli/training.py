"""The commands that lead up to a model: ``example``, ``suggest``, ``train`` and ``extend``."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cltc_lib.cli import options
from cltc_lib.errors import InputError
from cltc_lib.filled import EXTENSION_COLUMNS, WORD_COLUMNS
from cltc_lib.sheets import Row, check_output, check_sheet, write_sheet

if TYPE_CHECKING:
    from cltc_lib.dictionary import Dictionary

_VectorFile = Annotated[
    str, typer.Option(metavar="X", help="A word2vec, fastText or GloVe file, or pretrained.")
]


def example(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", file_okay=False)] = None,
    fill: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.xlsx", help="Fill in a sheet about the example, as a speaker would."
        ),
    ] = None,
) -> None:
    """Copy a small English-Spanish example to DIR."""
    if folder and not fill:
        _copy_example(folder)
    elif fill and not folder:
        from cltc_lib.cli.stand_in import fill_in

        filled, rows = fill_in(fill)
        options.say(f"Filled in {filled:,} of the {rows:,} rows of {fill}.")
    else:
        raise typer.BadParameter("give either DIR or --fill")


def _copy_example(folder: Path) -> None:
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
    from cltc_lib.model import advice, questions, storage, word_lists
    from cltc_lib.readers.corpora import read_corpora
    from cltc_lib.readers.dictionaries import read_dictionaries
    from cltc_lib.suggest import suggest as best_words

    trained = storage.load(model_file) if model_file else None
    source = trained.source_language if trained else source_language
    target = trained.language if trained else None
    lists = word_lists.asked_for(skip, keywords=True)
    if lists.public and not trained:
        raise InputError(
            "to ask only for what the public word lists lack, train with them first, and then give "
            "--model and --unlabelled"
        )
    known = read_dictionaries(
        lists.own, source_language=source, target_language=target, encoding=encoding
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
        advice.check_classes(corpus, options.named(labelled))
    if trained:
        text = options.read_unlabelled(
            unlabelled,
            target,
            unlabelled_column=unlabelled_column,
            text_column=text_column,
            encoding=encoding,
        )
        if lists.public:
            own = word_lists.WordLists(known, [], [])
            known = word_lists.with_public(own, target, source, text).dictionary
        found = questions.next_words(trained, text, n, corpus, skip=known.source + known.target)
    else:
        found = [
            questions.NextWord(each.word, "", each.label, each.example)
            for each in best_words(corpus, n, skip=known.source, gaps_first=bool(lists.own))
        ]
    # Double quotation marks would be doubled again in TSV, which is hard to read in a terminal.
    rows = [each._replace(example=each.example.replace('"', "'")) for each in found]
    write_sheet(WORD_COLUMNS, rows, output)
    if len(found) < n:
        options.say(f"Only {len(found):,} words point to a class.")
    if output:
        empty = "each row's missing word or translation" if trained else "its translation column"
        options.say(f"Wrote {output}. Fill in {empty}, from the top.")


def train(
    model: Annotated[Path, typer.Option(metavar="FILE", help="The model file to write.")],
    labelled: options.Labelled = None,
    keywords: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keywords of each class, if no --labelled.")
    ] = None,
    classes: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAMES",
            help="The classes' English names, with commas between, if there is no labelled text.",
        ),
    ] = None,
    dictionary: options.WordLists = None,
    unlabelled: options.Unlabelled = None,
    answers: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A filled sheet from `cltc ask`. May be repeated."),
    ] = None,
    language: options.Language = None,
    source_language: options.SourceLanguage = "en",
    method: Annotated[
        str,
        typer.Option(metavar="NAME", help="Or CLNB.RidgeReg, DictOnly, CLMM, Winnow.profile..."),
    ] = "Adaptive",
    multilabel: Annotated[
        bool | None,
        typer.Option(
            "--multi-label/--single-label",
            help="Whether a document may have any number of labels. By default the labels decide.",
            show_default=False,
        ),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A multilingual sentence encoder's name or folder."),
    ] = None,
    source_vectors: options.VectorChoice = "auto",
    target_vectors: options.VectorChoice = "auto",
    max_words: options.MaxWords = 20_000,
    text_column: options.TextColumn = None,
    label_column: options.LabelColumn = None,
    label_separator: options.LabelSeparator = None,
    unlabelled_column: options.UnlabelledColumn = None,
    encoding: options.Encoding = "utf-8",
    seed: options.Seed = 0,
) -> None:
    """Train a classifier for a language in which you have few labels or none."""
    labelled, dictionary = labelled or [], dictionary or []
    unlabelled, answers = unlabelled or [], answers or []
    if sum(bool(each) for each in (labelled, keywords, classes)) != 1:
        raise typer.BadParameter("give one of --classes, --labelled and --keywords")
    inputs = *labelled, keywords, *dictionary, *unlabelled, *answers
    check_output(model, *inputs, source_vectors, target_vectors)

    from cltc_lib.model import storage, training, word_lists
    from cltc_lib.model.answers import read_answers, read_keywords
    from cltc_lib.model.class_names import name_documents, split_names
    from cltc_lib.readers.corpora import read_corpora
    from cltc_lib.readers.dictionaries import read_dictionary
    from cltc_lib.text import language_code
    from cltc_lib.transfer.methods import find_method

    chosen = find_method(method)
    source, target = language_code(source_language), language_code(language)
    lists = word_lists.asked_for(dictionary, keywords=keywords is not None)

    def read_list(path: Path, first: str | None, second: str | None) -> "Dictionary":
        return read_dictionary(
            path, source_language=first, target_language=second, encoding=encoding
        )

    if classes:
        corpus = name_documents(split_names(",".join(classes)), source)
    elif keywords:
        corpus = read_keywords(keywords, source if any(lists) else target, encoding)
    else:
        corpus = read_corpora(
            labelled,
            language=source,
            labelled=True,
            text_column=text_column,
            label_column=label_column,
            label_separator=label_separator,
            encoding=encoding,
            multilabel=multilabel,
        )
    text = options.read_unlabelled(
        unlabelled,
        target,
        unlabelled_column=unlabelled_column,
        text_column=text_column,
        encoding=encoding,
    )
    material = training.Material(
        corpus,
        {str(path): partial(read_list, path) for path in lists.own},
        text,
        public=lists.public,
        tag=language,
        named=bool(classes),
        keywords=keywords is not None,
        answers=read_answers(answers, target, encoding),
        name=options.named([keywords] if keywords else labelled),
    )
    wanted = training.Options(
        chosen,
        multilabel=multilabel,
        source_vectors=source_vectors,
        target_vectors=target_vectors,
        max_words=max_words,
        encoding=encoding,
        encoder=encoder,
        seed=seed,
    )
    trained = training.train(material, wanted, options.say)
    storage.save(trained, model)
    options.say(f"Wrote {model}.")


def extend(
    dictionary: Annotated[
        list[Path], typer.Option(metavar="FILE", help="The pairs to learn from. May be repeated.")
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
    # With no text to train vectors on, each choice must be a file or the installed ones.
    no_source = Corpus([], language=language_code(source_language))
    no_target = Corpus([], language=language_code(language))
    source_choice = word_vectors.settle(source_vectors, no_source, "source", needed=True)
    target_choice = word_vectors.settle(target_vectors, no_target, "target", needed=True)
    name = options.named(dictionary)
    seed = read_dictionaries(
        dictionary, source_language=source_language, target_language=language, encoding=encoding
    )
    notes: list[str] = []
    source = source_choice.obtain(max_words, notes.append, encoding=encoding)
    target = target_choice.obtain(max_words, notes.append, encoding=encoding)
    assert source is not None and target is not None
    check_direction(seed, source.words, target.words, name)
    try:
        extender.fit(seed, source, target)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    options.say("\n".join([*notes, advice.pairs_with_vectors(seed, source, target)]))
    extended = extender.extend(k, **DEMO_SEARCH)  # So that every target word gets an entry.
    write_sheet(EXTENSION_COLUMNS, _best_first(extended), output)
    options.say(f"Wrote {len(extended):,} pairs for {len(extended.target):,} target words.")


def _best_first(dictionary: "Dictionary") -> Iterator[Row]:
    """The pairs, by target word and then by falling weight."""
    import numpy as np

    cells = dictionary.weights.tocoo()
    for i in np.lexsort((-cells.data, cells.col)):
        source, target = dictionary.source[cells.row[i]], dictionary.target[cells.col[i]]
        yield source, target, float(f"{cells.data[i]:.5g}")
