"""Koster's designs, on a made-up corpus where only a leak can beat chance.

Each package has a random section and one word of its own, which its translation shares. A
classifier that has seen a test document's original or translation gets it right; no other can.
"""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from cltc_book.chapters.profiles import designs, tables, variants
from cltc_book.chapters.profiles.designs import Mixture, mixed
from cltc_book.claims.profiles import claims
from cltc_lib import Benchmark, compare
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.results import naming, rows
from cltc_lib.evaluation.splits import Repeated
from cltc_lib.transfer.methods import fit_labelled
from cltc_lib.transfer.task import Task
from cltc_lib.transfer.terminology import fit_terminology

NAMES = [f"pkg{i}" for i in range(400)]
CHANCE_AND_NOISE = 0.34


def packages(leaky=False):
    labels = [(f"section{c}",) for c in np.random.default_rng(0).integers(4, size=len(NAMES))]
    english, spanish = (
        Corpus([f"{name} {word}" for name in NAMES], labels, code, groups=groups)
        for code, word, groups in [
            ("en", "tool", NAMES),
            ("es", "útil", [f"es-{name}" for name in NAMES] if leaky else NAMES),
        ]
    )
    pairs = Dictionary.from_pairs([*zip(NAMES, NAMES, strict=True), ("tool", "útil")])
    return Benchmark("own", english, spanish, pairs, splits=Repeated(1, train=0.5, source=0.5))


DESIGNS = {
    "mixed": lambda b: mixed(b, Mixture(1, train=0.5)),
    "uneven": lambda b: mixed(b, Mixture(1, train=0.6, uneven=True)),
}


@pytest.mark.parametrize("leaky", [False, True])
@pytest.mark.parametrize("design", [*DESIGNS, "backwards"])
def test_only_splitting_by_document_would_beat_chance(design, leaky, defined_in):
    arrange = DESIGNS.get(design) or defined_in("09_profile_translation").backwards
    methods = variants.both_learners({"polylingual": fit_labelled}, tuned=False, labels=True)
    runs = compare(methods, arrange(packages(leaky)))
    assert (runs.query("metric == 'accuracy'")["value"].max() > CHANCE_AND_NOISE) == leaky


def test_an_uneven_mixture_gives_each_language_half_of_the_classes():
    (split,) = DESIGNS["uneven"](b := packages()).divided()
    english, spanish = (x.indicator(b.classes).sum(axis=0) for x in (split.source, split.native))
    assert sorted(np.round(spanish / (english + spanish))) == [0, 0, 1, 1]
    assert all("tool" in text for text in split.source.texts)
    assert all("útil" in text for text in split.native.texts)


def test_thinning_keeps_the_share_of_each_class():
    corpus = Corpus([f"w{i}" for i in range(4000)], [("a",), ("b",), ("b",), ("b",)] * 1000, "en")
    small = designs.ilo_sized(Benchmark("own", corpus, corpus, packages().dictionary))
    assert (len(small.source), len(small.target)) == (2165, 1590)
    assert small.source.indicator(["a"]).mean() == pytest.approx(0.25, abs=0.001)


@pytest.fixture
def task():
    labels = [("games",), ("mail",)] * 6
    english = Corpus(["the chess game once", "the imap mail"] * 6, labels, "en", groups=NAMES[:12])
    spanish = Corpus(["el juego de naipes", "el correo de once"] * 6, labels, "es")
    pairs = Dictionary.from_pairs([("game", "juego"), ("mail", "correo"), ("the", "el")])
    return Task(english, pairs, Corpus([], language="es"), english.classes, native=spanish)


def test_each_document_goes_to_the_classifier_of_its_language(task):
    scorer = variants.fit_separate(task, "Rocchio")
    documents = [["the", "once"], ["el", "de", "once"]]
    assert scorer.scores(documents).argmax(axis=1).tolist() == [0, 1]


def test_names_and_function_words_are_read_only_when_asked_for(task):
    fits = [
        fit_terminology,
        partial(fit_terminology, function_words=True),
        partial(variants.keeping_names, fit=fit_terminology),
    ]
    known = [[fit(task, "Rocchio").knows(word) for word in ("el", "imap")] for fit in fits]
    assert known == [[False, False], [True, False], [False, True]]


@pytest.mark.parametrize("cure", [variants.validated_on_english, variants.validated_on_target])
def test_validation_sets_new_thresholds_that_accept_the_right_documents(cure, task):
    def accepted(scorer):
        return scorer.similarities(task.native.tokens) > scorer.thresholds

    assert np.all(cure(task, "Winnow").thresholds != fit_terminology(task).thresholds)
    assert np.array_equal(accepted(cure(task, "Winnow")), task.native.indicator(task.classes))


def made_up(values, metric="micro_f1", dataset="news"):
    key = {"dataset": dataset, "language": "es"}
    return pd.DataFrame(
        row
        for label, value in values.items()
        for run, x in enumerate(np.broadcast_to(value, 3))
        for row in rows({metric: x + run / 10}, run=run, series=label, **naming(label), **key)
    )


def test_verdicts_follow_the_rows():
    first = {
        "Winnow.mono, keywords": 0.6,
        "Rocchio.mono, keywords": 0.5,
        "Winnow.mono, lemmas": 0.6,
        "Winnow.mono, normalised": 0.5,
        "Rocchio.polylingual": [0.3, 0.5, 0.6],
        "Rocchio.polylingual, separate": 0.5,
        "Winnow.polylingual": 0.4,
        "Winnow.polylingual, separate": 0.5,
    }
    second = {"Winnow.terminology, Multi 0:3": 0.6, "Winnow.mono, English, Multi 0:3": 0.2}
    runs = {
        "08_winnow_rocchio": made_up(first),
        "09_profile_translation": made_up(second, "rejected"),
    }
    verdicts = ["holds", "partly", "inconclusive", "contradicted", "not run", "holds", "not run"]
    assert [claim.verdict for claim in claims(runs)] == verdicts
    assert {claim.verdict for claim in claims({})} == {"not run"}


def test_the_papers_effects_are_those_of_its_tables():
    effects = [0.0455, 0.002, 0.0268, -0.0222, 0.002, 0.25, -0.068]
    assert [claim.paper for claim in claims({})] == pytest.approx(effects, abs=1e-4)


def test_a_table_sets_the_matching_row_of_the_paper_beside_ours():
    values = {"Winnow.mono, lemmas": 0.5, "Winnow.mono, lemmas, Multi 0:3": 0.3, "Winnow.mono": 0.1}
    assert tables.beside_paper(made_up(values), "4.2").to_numpy().tolist() == [
        ["0.400 ± 0.100", "0.600 ± 0.100", "0.768 ± 0.012", "0.788 ± 0.015"]
    ]


def test_prose_names_each_benchmark(defined_in):
    runs = pd.concat([made_up({"A": 0.5, "B": 0.2}), made_up({"A": 0.1, "B": 0.2}, dataset="own")])
    assert tables.in_words(runs, "A", "B") == "+0.30 on news and -0.10 on your files"
    break_even = defined_in("09_profile_translation").break_even
    native = made_up({"A": [0.1, 0.3, 0.5]}).assign(labels=[10, 20, 40])
    assert break_even(native, made_up({"B": 0.25})) == "20 labels on news"
    assert break_even(native, made_up({"B": 0.75})) == "more than 40 labels on news"
