"""Python gets what a file gets."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_validate

from cltc_lib import CrossLingualClassifier
from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputWarning
from cltc_lib.model import inputs

pytestmark = pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")

TEXTS = ["goal team", "team match", "bank loan", "loan tax", "soup bread", "bread rice"]
LABELS = ["sport", "sport", "money", "money", "food", "food"]
WORDS = {"team": "equipo", "loan": "préstamo", "bread": "pan"}
ASKED = ["pan", "el equipo", "un préstamo", "pan pan pan"]
RIGHT = ["food", "sport", "money", "food"]


def small(dictionary=WORDS, **settings):
    return CrossLingualClassifier(dictionary, language="es", method="DictOnly", **settings)


@pytest.fixture
def model():
    return small().fit(TEXTS, LABELS)


@pytest.mark.parametrize(
    "index",
    [[7, 2, 0, 9], list("dcba"), pd.MultiIndex.from_product([[2, 1], ["x", "y"]])],
)
def test_results_keep_the_index_of_a_frame_or_series(model, index):
    frame = pd.DataFrame({"id": ["k", "k", "m", "n"], "Text": ASKED}, index=index)
    for given in (frame, frame["Text"]):
        assert frame.assign(found=model.classify(given)["label"])["found"].tolist() == RIGHT
        food = model.classify(given, only="food")
        assert food["text"].tolist() == frame.loc[food.index, "Text"].tolist() == ASKED[::-3]
        sheet = model.ask(given, 3, random=True)
        assert sheet["text"].tolist() == frame.loc[sheet.index, "Text"].tolist()
    assert model.classify(frame, only="food")["id"].tolist() == ["n", "k"]
    assert model.predict(frame).tolist() == RIGHT
    assert model.classify(frame.iloc[:0]).empty


def test_a_corpus_takes_a_series_by_position():
    corpus = Corpus(pd.Series(["a", "b"], [1, 0]), ids=pd.Series(["x", "y"], [1, 0])).take([0])
    assert (corpus.texts, corpus.ids) == (["a"], ["x"])


UNTIDY = ["sport", "sport ", "Money", "money", "food", "\xa0food."]


@pytest.mark.parametrize(
    "y",
    [UNTIDY, pd.Series(UNTIDY, dtype="category"), [[x] for x in UNTIDY], pd.get_dummies(UNTIDY)],
)
def test_labels_that_differ_by_a_space_or_a_capital_are_one_class(model, y):
    untidy = small(multilabel=False).fit(TEXTS, y)
    assert untidy.classes_.tolist() == ["food", "money", "sport"]
    assert np.array_equal(untidy.predict_proba(ASKED), model.predict_proba(ASKED))
    assert untidy.score(ASKED, ["Food ", " sport", "MONEY", "food"]) == 1


@pytest.mark.parametrize(
    "columns",
    [
        {"Spanish": ["pan", "agua"], "English": ["bread", "water"]},
        {"English": ["bread", "water"], "French": ["pain", "eau"], "Español": ["pan", "agua"]},
        {"No.": [1, 2], "translation": ["pan", "agua"], "Word": ["bread", "water"]},
        {"word": ["#item+en", "bread", "water", None], "target": ["#item+es", "pan", "agua", None]},
    ],
)
def test_a_word_list_in_a_frame_is_read_as_its_file(columns, tmp_path):
    frame = pd.DataFrame(columns)
    frame.to_csv(tmp_path / "words.csv", index=False)
    for given in (frame, tmp_path / "words.csv", frame.set_index(frame.columns[-1])):
        pairs = inputs.as_dictionary(given, "en", "es").pairs()
        assert pairs == [("bread", "pan"), ("water", "agua")]


def test_a_frame_whose_names_say_nothing_is_read_by_position():
    frame = pd.DataFrame({"left": ["bread"], "right": [["pan", "bollo"]], "third": [0.5]})
    read = inputs.as_dictionary(frame, "en", "es")
    assert set(read.pairs()) == {("bread", "pan"), ("bread", "bollo")}
    assert read.weights.data.tolist() == [0.5, 0.5]
    series = pd.Series(["bread"], pd.Index(["pan"], name="Spanish"), name="English")
    assert inputs.as_dictionary(series, "en", "es").pairs() == [("bread", "pan")]


def test_labelled_frames_are_read_as_their_files(model, tmp_path):
    english = pd.DataFrame({"Text": ["#description", *TEXTS], "Label": ["#sector", *UNTIDY]})
    assert np.array_equal(small().fit(english).predict_proba(ASKED), model.predict_proba(ASKED))
    spanish = pd.DataFrame({"text": ["#description", *ASKED], "label": ["#x", *RIGHT[:3], "Sport"]})
    spanish.to_csv(tmp_path / "a.csv", index=False)
    assert model.score(spanish) == model.score(tmp_path / "a.csv") == 0.75
    assert model.report(spanish) == model.report(tmp_path / "a.csv")
    assert model.classify(spanish)["label"].to_dict() == dict(enumerate(RIGHT, 1))


def test_predictions_put_into_a_frame_are_not_its_truth(model):
    frame = pd.DataFrame({"text": ASKED})
    with pytest.warns(InputWarning, match="this model's own"):
        assert model.report(frame.assign(label=model.predict(frame))) == model.report(frame)


def test_answers_and_keywords_in_frames():
    answers = pd.DataFrame({"Text": ["lluvia", "sol"], "LABEL": ["food|Sport", None]})
    taught = small(multilabel=True).fit(TEXTS, LABELS, answers=answers)
    assert taught.predictions(["lluvia"])[0].labels == ("food", "sport")
    sheet = pd.DataFrame({"Class": ["food", "Food ", "sport"], "Keywords": ["pan", "sopa", "gol"]})
    for keywords in (sheet, sheet.set_index("Class")["Keywords"]):
        found = small(None).fit(keywords=keywords).predict(["sopa", "pan", "gol"])
        assert found.tolist() == ["food", "food", "sport"]


def test_an_audit_in_frames_keeps_its_blank_rows_as_its_files_do(model, tmp_path):
    texts = [f"{text} {i}" for i, text in enumerate(ASKED * 20)]
    sheet = model.ask(texts, 30, random=True)
    sheet["label"] = [RIGHT[row % 4] if i % 3 else None for i, row in enumerate(sheet.index)]
    sheet.to_csv(tmp_path / "a.csv", index=False)
    from_file = model.report(texts, audit=tmp_path / "a.csv")
    for audit in (sheet, [sheet]):
        assert model.report(texts, audit=audit)["accuracy"] == from_file["accuracy"]
    assert model.report(texts, audit=sheet.dropna())["accuracy"] != from_file["accuracy"]


def test_cross_validation_keeps_the_whole_unlabelled_text_or_says_so():
    texts, labels, unlabelled = TEXTS * 2, LABELS * 2, ASKED * 3
    runs = cross_validate(small(unlabelled=unlabelled), texts, labels, cv=2, return_estimator=True)
    assert all("6 labelled, 12 unlabelled" in each.report_ for each in runs["estimator"])
    with pytest.warns(InputWarning, match="scikit-learn splits"):
        cross_validate(small(), texts, labels, cv=2, params={"unlabelled": unlabelled})
    with warnings.catch_warnings(record=True, action="always") as caught:
        small().fit(texts, labels, unlabelled)
    assert not any("scikit-learn" in str(each.message) for each in caught)
