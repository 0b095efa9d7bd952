"""What a speaker is asked, and what the model makes of the answers."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from openpyxl import load_workbook
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from cltc_lib.corpus import Corpus, count, vocabulary
from cltc_lib.model import advice, storage
from cltc_lib.model.learning import company, fit_shift
from cltc_lib.suggest import gaps

# All the text is model-written. The word list has water and food, but neither shelter nor tent.
NEEDS = {"water": ("water", "dlo"), "food": ("food", "manje"), "shelter": ("tent", "kounouk")}
ENGLISH = ["we", "need", "help", "please", "send", "today", "here", "now"]
CREOLE = ["nou", "bezwen", "sekou", "tanpri", "voye", "jodia", "isit", "kounye"]
TRAIN = (
    "train --labelled english.tsv --dictionary words.tsv --unlabelled sms.txt --language ht "
    "--source-vectors none --model m.cltc"
)


def messages(side, filler, size):
    rng = np.random.default_rng(side)
    for _ in range(size):
        needs = [need for need in NEEDS if rng.random() < 0.25]
        words = [*rng.choice(filler, 5), *(NEEDS[need][side] for need in needs)]
        if side == 0 and "shelter" in needs and rng.random() < 0.3:
            words.append("shelter")
        yield " ".join(rng.permutation(words)), "|".join(needs)


@pytest.fixture
def truth(tmp_path, monkeypatch):
    """Writes the files of a small relief task, and gives the labels of its messages."""
    monkeypatch.chdir(tmp_path)
    rows = ["text\tlabel", *("\t".join(row) for row in messages(0, ENGLISH, 200))]
    Path("english.tsv").write_text("\n".join(rows))
    pairs = [*zip(ENGLISH, CREOLE, strict=True), NEEDS["water"], NEEDS["food"]]
    Path("words.tsv").write_text("\n".join("\t".join(pair) for pair in pairs))
    labels = dict(messages(1, CREOLE, 150))
    Path("sms.txt").write_text("\n".join(labels))
    return labels


def table(text):
    return list(csv.reader(text.splitlines(), delimiter="\t"))


def test_train_names_the_gaps_and_suggest_asks_for_them_first(cltc, truth):
    said = cltc(TRAIN).err
    assert "heaviest words of: shelter (tent, shelter)" in said
    assert "no label" not in said and "arning" not in said
    sheet = table(cltc("suggest --model m.cltc --unlabelled sms.txt -n 4").out)
    assert [row[0] for row in sheet[1:] if row[0]][:2] == ["tent", "shelter"]
    sheet = table(cltc("suggest --labelled english.tsv --skip words.tsv -n 2").out)
    assert [row[0] for row in sheet[1:]] == ["tent", "shelter"]


def test_the_page_says_which_class_lacks_translations(cltc, truth):
    cltc(TRAIN)
    facts = json.loads(cltc("report m.cltc sms.txt --json").out)
    assert facts["untranslated"] == {"shelter": ["tent", "shelter"]}
    entries = cltc("report m.cltc sms.txt").out.split("<section")
    (warned,) = [entry for entry in entries if "may miss this class" in entry]
    assert "<h3><bdi>shelter<" in warned and "<bdi>tent</bdi>" in warned


def test_answers_teach_an_untranslated_word_its_own_label_and_no_other(cltc, truth):
    cltc(TRAIN)
    probe = ["nou bezwen kounouk", "nou bezwen dlo", "nou bezwen sekou"]
    assert "shelter" not in storage.load("m.cltc").predict(probe)[0].labels
    header, *rows = table(cltc("ask m.cltc sms.txt -n 30 --random --seed 0").out)
    assert "Join several labels with |" in header[3]
    filled = [header, *([name, text, truth[text] or "none", ""] for name, text, *_ in rows)]
    Path("answers.tsv").write_text("\n".join("\t".join(row) for row in filled))
    assert "arning" not in cltc(TRAIN, "--answers", "answers.tsv").err
    found = storage.load("m.cltc").predict(probe)
    assert [each.labels for each in found] == [("shelter",), ("water",), ()]
    assert "would be lost" in cltc("ask m.cltc sms.txt -o answers.tsv", fails=True).err


@pytest.mark.parametrize("name", ["ask.csv", "ask.xlsx"])
def test_a_sheet_takes_several_labels_and_may_be_replaced_until_then(cltc, truth, name):
    cltc(TRAIN)
    cltc("ask m.cltc sms.txt -n 1 -o", name)
    cltc("ask m.cltc sms.txt -n 1 -o", name)
    if name == "ask.csv":
        Path(name).write_bytes(Path(name).read_bytes().replace(b",,\n", b",water|food,\n"))
    else:
        book = load_workbook(name)
        (rule,) = book.active.data_validations.dataValidation
        assert not rule.showErrorMessage and "several" in book.active["D1"].value
        book.active["C2"] = "water|food"
        book.save(name)
    cltc(TRAIN, "--answers", name)
    assert storage.load("m.cltc").correction.answers.tolist() == [[True, False, True]]


def test_a_name_that_is_a_code_or_a_plural_of_a_listed_word_is_no_gap():
    corpus = Corpus(["floods rise", "floods", "vote"], [("floods",), ("floods",), ("c2",)])
    words = vocabulary(corpus.tokens)
    found = gaps(corpus, words, count(corpus.tokens, words), corpus.classes, {"flood", "rise"})
    assert [(words[j], corpus.classes[c]) for j, c in found] == [("vote", "c2")]


def test_grammar_is_no_gap_unless_it_is_the_whole_name_of_a_class():
    texts = ["their fire", "their fire blaze", "search and rescue", "and search", "a", "a"]
    corpus = Corpus(texts, [("fire",)] * 2 + [("search_and_rescue",)] * 2 + [()] * 2)
    words = vocabulary(corpus.tokens)
    found = gaps(corpus, words, count(corpus.tokens, words), corpus.classes, set())
    assert {words[j] for j, _ in found} == {"fire", "blaze", "search", "rescue"}


@pytest.mark.parametrize(
    ("missing", "length", "words"), [(30, 20, True), (3, 20, False), (30, 400, False)]
)
def test_words_come_first_for_short_documents_and_many_gaps(missing, length, words):
    assert advice.words_come_first(missing, Corpus(["word " * length])) is words


def test_the_shift_is_a_penalised_logistic_regression():
    rng = np.random.default_rng(0)
    features, truth = rng.normal(size=(40, 3)), rng.random((40, 1)) < 0.4
    freedom = np.array([[2.0], [0.5], [0.0]])
    shift = fit_shift(np.zeros((40, 1)), features, truth, multilabel=True, freedom=freedom)
    oracle = LogisticRegression(fit_intercept=False, tol=1e-8).fit(
        features * freedom.T, truth[:, 0]
    )
    assert shift == pytest.approx(freedom * oracle.coef_.T, abs=1e-3)


def test_company_is_a_cosine_with_the_centred_beliefs():
    counts = sparse.csr_array(np.array([[2, 0, 1], [1, 0, 1], [0, 1, 1], [0, 1, 1]]))
    beliefs = np.array([[1.0], [1.0], [0.0], [0.0]])
    assert company(counts, beliefs).ravel() == pytest.approx([np.sqrt(0.5), 0, 0])
