"""Starting from nothing but documents: a public word list, and classes by name."""

import json
import warnings
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from cltc_lib import CrossLingualClassifier
from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import DataUnavailable, InputError, InputWarning
from cltc_lib.model import storage, word_vectors
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary
from cltc_lib.transfer.adaptive import names
from cltc_lib.vectors import Vectors

CLASSES = ["food", "health", "money", "sport"]
PAIRS = read_dictionary(FOLDER / "words.tsv").pairs()
LIST = "".join(f"{word}\t{translation}\n" for word, translation in PAIRS)
SPANISH = read_corpus(FOLDER / "spanish.tsv").texts
TRAIN = "train --unlabelled messages.xlsx --language spa --model m.cltc"
BY_NAME = f"{TRAIN} --classes food,health,money,sport"


@pytest.fixture(autouse=True)
def workplace(english, publish_lists, tmp_path, monkeypatch):
    """A public list, and an English model in which a word lies near the classes that use it."""
    rng = np.random.default_rng(0)
    words = sorted({word for text in english.tokens for word in text} | {*CLASSES, "and"})
    matrix = 0.1 * rng.normal(size=(len(words), 24))
    for text, (label,) in [*zip(english.tokens, english.labels, strict=True)]:
        matrix[[words.index(word) for word in text], CLASSES.index(label)] += 0.3
    matrix[[words.index(name) for name in CLASSES], range(4)] += 5
    vectors = Vectors(tuple(words), matrix.astype(np.float32)).standardised()
    monkeypatch.setattr(word_vectors, "english_vectors", lambda language: vectors)
    publish_lists({"es": LIST})
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"text": SPANISH}).to_excel("messages.xlsx", index=False)


def fitted(dictionary=None, language="es", text=SPANISH, **given):
    given = given or {"classes": CLASSES}
    return CrossLingualClassifier(dictionary, language=language).fit(unlabelled=text, **given)


def warned(*arguments, **given):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        fitted(*arguments, **given)
    return "\n".join(str(each.message) for each in caught)


def test_names_and_a_code_are_a_whole_job(cltc, spanish):
    said = cltc(BY_NAME).err
    assert "arning" not in said
    (credit,) = [line for line in said.splitlines() if line.startswith("Public word list")]
    assert all(fact in credit for fact in ("GATITOS (es)", "Google", "CC BY 4.0", "80 pairs", "%"))
    assert credit in json.loads(cltc("report m.cltc messages.xlsx --json").out)["training"]
    cltc("predict m.cltc messages.xlsx -o labels.xlsx")
    in_python = fitted()
    assert pd.read_excel("labels.xlsx")["label"].tolist() == in_python.predict(SPANISH).tolist()
    assert in_python.score(spanish) > 0.7
    assert in_python.explain("El equipo ganó")[0].translations[0] == "team"


def test_a_speaker_can_improve_a_model_of_names(cltc):
    Path("few.tsv").write_text("".join(LIST.splitlines(keepends=True)[:20]), encoding="utf-8")
    cltc(f"{BY_NAME} --dictionary few.tsv")
    sheet = cltc("suggest --model m.cltc --unlabelled messages.xlsx -n 30").out
    asked = {line.split("\t")[0] for line in sheet.splitlines()[1:]} - {""}
    assert len(asked) == 15 and asked.isdisjoint(word for word, _ in PAIRS[:20])
    sheet = cltc("suggest --model m.cltc --unlabelled messages.xlsx --dictionary public").out
    assert {line.split("\t")[0] for line in sheet.splitlines()}.isdisjoint(dict(PAIRS))
    cltc("ask m.cltc messages.xlsx -n 8 -o questions.xlsx")
    cltc("example --fill questions.xlsx")
    cltc(f"{BY_NAME} --answers questions.xlsx")
    _, *rows = openpyxl.load_workbook("questions.xlsx").active.values
    predictions = storage.load("m.cltc").predict([row[1] for row in rows])
    assert [each.labels[0] for each in predictions] == [row[2] for row in rows]


def test_the_weights_of_names_by_hand():
    embedding = np.array([[1, 0], [0.8, 0.6], [0, 1], [-1, 0]])
    (topic,) = names.topic_vectors(np.array([[1.0, 0]]), embedding, neighbours=2)
    assert topic == pytest.approx(np.array([3, 1]) / 10**0.5)
    assert names.closeness(topic[None], embedding).ravel() == pytest.approx([0.9, 0.9, 0.1, 0])


def test_a_phrase_goes_by_its_known_words_and_stays_the_label():
    plain = fitted().predict(SPANISH)
    with pytest.warns(InputWarning, match="does not know 'zzz'"):
        phrases = fitted(classes="food and zzz, health, money_, The Sport").predict(SPANISH)
    spelt = dict(zip(CLASSES, ["food and zzz", "health", "money_", "The Sport"], strict=True))
    assert np.mean(phrases == [spelt[label] for label in plain]) > 0.95


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--classes health,sprot", "does not know the class name 'sprot'"),
        ("--classes 'health,the zzz'", "does not know the class name 'the zzz'"),
        ("--classes health,other", "'other' names no topic"),
        ("--classes health,Health", "'health' and 'Health' are the same"),
        ("--classes 'health sport'", "at least two classes"),
        ("--classes health,sport --multi-label", "names give each document one class"),
        ("--classes health,sport --method CLMM", "CLMM cannot learn from names"),
        ("--classes health,sport --source-vectors none", "English model, which is not in use"),
        ("--classes health,sport --dictionary none --dictionary public", "cannot be joined"),
        ("--classes health,sport --language ibo", "no public word list for ibo; .*none"),
        ("--classes health,sport --language bak", "in Latin script, .* only in Cyrillic; .*none"),
        ("--classes health,sport --language ilo", "cannot fetch .*en_ilo.*CLTC_MIRROR"),
        ("--classes health,sport --keywords messages.xlsx", "give one of"),
    ],
)
def test_what_cannot_work_is_refused(cltc, options, message):
    assert pd.Series(cltc(f"{TRAIN} {options}", fails=True).err).str.contains(message).all()
    assert not Path("m.cltc").exists()


@pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")
def test_labelled_text_gets_the_public_list_and_keywords_only_if_asked(english, spanish):
    given = fitted(PAIRS, X=english).predict_proba(spanish)
    assert fitted(X=english).predict_proba(spanish) == pytest.approx(given)
    assert "Word list: none" in fitted("none", X=english).report_
    assert "Public" not in fitted(keywords={"sport": "equipo", "money": "banco"}).report_
    assert "Public" in fitted("public", keywords={"sport": "team", "money": "bank"}).report_
    with pytest.raises(InputError, match="name the --language"):
        fitted(language=None, X=english)


def test_a_users_own_entries_win():
    joined = fitted(["public", {"bank": "equipo"}])._model
    assert joined.translations("equipo")[0] == "bank" and "team" not in joined.translations(
        "equipo"
    )
    assert joined.translations("banco")[0] == "bank"


def test_a_related_list_is_used_only_if_the_text_bears_it_out(publish_lists):
    entries = "".join(
        f"{word}\t<ol><li>team</li></ol>\n" for word in set(" ".join(SPANISH).split())
    )
    other = "hund\t<ol><li>dog</li></ol>\n"
    publish_lists({"Norwegian": other, "Norwegian Bokmål": other, "Norwegian Nynorsk": entries})
    report = fitted(language="nor").report_
    assert "(Norwegian)" in report and "Nynorsk" in report and "Bokmål" not in report
    publish_lists({"Swahili": other})
    with pytest.raises(InputError, match=r"does not bear out the related Wiktionary \(Swahili"):
        fitted(language="swc")


def test_the_text_chooses_the_script_and_a_missing_list_is_named(publish_lists):
    publish_lists({"crh-Latn": LIST, "Norwegian": "banco\t<ol><li>bank</li></ol>\n"})
    assert warned(language="crh") == ""  # The Cyrillic list is not even fetched.
    assert "without the word list Wiktionary (Norwegian Nynorsk)" in warned(language="no")
    with pytest.raises(DataUnavailable, match="en_crh.tsv"):
        fitted(language="crh", text=["сув бар"])


def test_a_reversed_list_is_turned_round_and_spelt_by_each_languages_rules(english):
    pairs = [*PAIRS, ("Ice", "Isı")]
    right = fitted(pairs, "tr", [*SPANISH, "ısı"], X=english)
    turned = fitted(((b, a) for a, b in pairs), "tr", [*SPANISH, "ısı"], X=english)
    assert "turned round" in turned.report_ and "turned round" not in right.report_
    assert turned.report_.count("Not used") == right.report_.count("Not used")
    assert turned.predict_proba(SPANISH) == pytest.approx(right.predict_proba(SPANISH), abs=1e-4)


def test_poor_results_are_foretold_of_short_documents_only(english):
    rng = np.random.default_rng(0)
    words = " ".join(SPANISH).split()
    articles = [" ".join(rng.choice(words, 110)) for _ in range(100)]
    dummy, keywords = {"zebra": "cebra"}, {"sport": "portero", "money": "hipoteca"}
    assert "probably be poor" in warned(dummy, X=english)
    assert "without a word list" in warned("none", X=english)
    assert warned(dummy, text=articles, X=english) == ""
    assert warned("none", text=articles, X=english) == ""
    assert warned(text=articles, keywords=keywords) == ""
