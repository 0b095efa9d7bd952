import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.metrics import get_scorer, roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from cltc_lib import CrossLingualClassifier
from cltc_lib.corpus import count, vocabulary
from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.model import storage
from cltc_lib.transfer.methods import METHODS

pytestmark = pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")

TEXTS = ["goal team", "team match", "bank loan", "loan tax", "soup bread", "bread rice"]
LABELS = ["sport", "sport", "money", "money", "food", "food"]
WORDS = {"team": "equipo", "loan": "préstamo", "bread": "pan"}
ASKED = ["Pan", "el equipo", "un PRÉSTAMO"]


def small(dictionary=WORDS, **settings):
    return CrossLingualClassifier(dictionary, **{"method": "DictOnly", **settings})


def on_example(**settings):
    classifier = CrossLingualClassifier(FOLDER / "words.tsv", language="es", **settings)
    return classifier.fit(FOLDER / "english.tsv", unlabelled=FOLDER / "spanish.tsv")


def test_the_default_does_well_on_the_example_and_beats_no_translation(spanish):
    untranslated = on_example(method="untranslated").score(spanish)
    assert on_example().score(FOLDER / "spanish_labelled.tsv") >= 0.85 > 0.5 > untranslated


@pytest.mark.parametrize("method", [method.name for method in METHODS])
def test_every_method_trains_ignores_the_batch_and_survives_a_file(method, spanish, tmp_path):
    classifier = on_example(method=method.upper())
    texts = [*spanish.texts[:20], ""]
    together = classifier.predict_proba(texts)
    assert together.sum(axis=1) == pytest.approx(1)
    assert np.allclose(together, [classifier.predict_proba([text])[0] for text in texts])
    classifier.save(tmp_path / "model")
    loaded = CrossLingualClassifier.load(tmp_path / "model")
    assert (loaded.method, loaded.language, loaded.report_) == (method, "es", classifier.report_)
    assert np.array_equal(loaded.predict_proba(texts), together)
    assert loaded.explain(texts[0]) == classifier.explain(texts[0])


def test_probabilities_are_scikit_learns_where_the_model_is(english):
    labels, words = [label for (label,) in english.labels], vocabulary(english.tokens)
    counts = count(english.tokens, words)
    ours = small(method="Untranslated").fit(english.texts, labels)
    theirs = MultinomialNB().fit(counts, labels)
    assert np.array_equal(ours.classes_, theirs.classes_)
    assert np.allclose(ours.predict_proba(english.texts), theirs.predict_proba(counts), atol=1e-5)


def test_scikit_learns_conventions():
    classifier = small(max_words=7)
    assert is_classifier(classifier) and classifier.get_params()["dictionary"] is WORDS
    before = dict(classifier.get_params())
    assert classifier.fit(TEXTS, LABELS) is classifier and classifier.get_params() == before
    fresh = clone(classifier)
    assert fresh.get_params() == before
    for call in (fresh.predict, fresh.predict_proba, fresh.explain, fresh.save, fresh.score):
        with pytest.raises(NotFittedError):
            call("anything")
    assert pickle.loads(pickle.dumps(classifier)).predict(ASKED)[0] == "food"
    assert make_pipeline(fresh).fit(TEXTS, LABELS).predict(ASKED)[0] == "food"
    assert classifier.predict([]).shape == (0,) and classifier.predict_proba([]).shape == (0, 3)


def test_a_grid_search_can_choose_the_method():
    texts, labels = TEXTS + ASKED, [*LABELS, "food", "sport", "money"]
    split = [(np.arange(6), np.arange(6, 9))]
    search = GridSearchCV(small(), {"method": ["Untranslated", "DictOnly"]}, cv=split, refit=False)
    assert search.fit(texts, labels).best_params_ == {"method": "DictOnly"}


@pytest.mark.parametrize(
    "dictionary",
    [
        list(WORDS.items()),
        [(word.upper(), f" {translation} ", 2) for word, translation in WORDS.items()],
        {word: [translation, None] for word, translation in WORDS.items()},
        pd.Series(WORDS),
        pd.DataFrame({"en": list(WORDS), "es": list(WORDS.values()), "class": "x"}),
    ],
)
def test_every_form_of_dictionary_gives_the_same_model(dictionary):
    expected = small().fit(TEXTS, LABELS).predict_proba(ASKED)
    assert np.allclose(small(dictionary).fit(TEXTS, LABELS).predict_proba(ASKED), expected)


def test_series_and_integer_labels_come_back_as_given(tmp_path):
    index = [9, 3, 5, 1, 0, 7]
    numbers = pd.Series([10, 10, 2, 2, -1, -1], index)
    small().fit(pd.Series(TEXTS, index), numbers).save(tmp_path / "model")
    loaded = CrossLingualClassifier.load(tmp_path / "model")
    assert loaded.classes_.tolist() == [-1, 2, 10]
    assert loaded.predict(np.array(ASKED)).tolist() == [-1, 10, 2]
    assert loaded.score(ASKED, [-1, 10, 10], sample_weight=[1, 2, 1]) == 0.75


@pytest.mark.parametrize("form", [list, np.array, sparse.csr_array, pd.DataFrame, "names"])
def test_many_labels(form):
    texts = [*TEXTS, "team loan"]
    matrix = [[0, 0, 1]] * 2 + [[0, 1, 0]] * 2 + [[1, 0, 0]] * 2 + [[0, 1, 1]]
    y = [*({name} for name in LABELS), {"sport", "money"}] if form == "names" else form(matrix)
    classifier = small().fit(texts, y)
    asked = ["pan pan", "equipo préstamo equipo préstamo", "zzz"]
    assert classifier.predict(asked).tolist() == [[1, 0, 0], [0, 1, 1], [0, 0, 0]]
    assert classifier.predictions(asked)[0].labels == (classifier.classes_[0],)


def test_the_columns_of_a_label_frame_keep_their_order():
    frame = pd.get_dummies(LABELS)[["sport", "food", "money"]]
    classifier = small().fit(TEXTS, frame)
    assert classifier.classes_.tolist() == list(frame)
    assert classifier.predict(["pan pan"]).tolist() == [[0, 1, 0]]
    assert classifier.score(["pan pan"] * 2, np.array([[0, 1, 0], [0, 1, 1]])) == 0.5


def test_a_text_with_no_known_word_is_marked_and_gets_the_training_shares():
    classifier = small().fit([*TEXTS, "team", "goal"], [*LABELS, "sport", "sport"])
    found = classifier.predictions(pd.Series(["pan pan equipo", "zzz", None, ""]))
    assert [each.known_words for each in found] == [2, 0, 0, 0]
    assert found[1].labels == ("sport",) and found[1].probabilities.tolist() == [0.25, 0.25, 0.5]


def test_an_explanation_names_the_deciding_word_and_its_translation():
    (reason,) = small().fit(TEXTS, LABELS).explain("El pan, y más pan para el equipo")
    assert (reason.label, reason.word, reason.translations) == ("food", "pan", ("bread",))
    assert reason.weight > 0


def keyed(words):
    vectors = KeyedVectors(6)
    vectors.add_vectors(words, np.eye(6))
    return vectors


def test_gensim_vectors_reach_words_outside_the_dictionary():
    source, target = (
        keyed(["team", "loan", "bread", "goal", "tax", "rice"]),
        keyed(["equipo", "préstamo", "pan", "gol", "impuesto", "arroz"]),
    )
    for vectors in (source, target):
        vectors.vectors[3:] += 3 * vectors.vectors[:3]
    classifier = small(method="RidgeReg", source_vectors=source, target_vectors=target)
    assert classifier.fit(TEXTS, LABELS).predict(["arroz", "gol"]).tolist() == ["food", "sport"]
    assert "Target vectors: as given; 6 words" in classifier.report_


def test_any_source_language():
    classifier = small({"銀行": "bank", "足球": "football"}, source_language="zho_Hant")
    classifier.fit(["银行和市场", "足球和篮球"], ["money", "sport"])
    assert classifier.predict(["football", "bank"]).tolist() == ["sport", "money"]


@pytest.mark.parametrize(
    ("settings", "texts", "labels", "message"),
    [
        ({"dictionary": None}, TEXTS, LABELS, "name the --language.*--dictionary"),
        ({"dictionary": {}}, TEXTS, LABELS, "no pairs"),
        ({"dictionary": ["ab", "cd"]}, TEXTS, LABELS, "not a .source, target. pair"),
        ({"dictionary": [("team", "equipo", -1)]}, TEXTS, LABELS, "positive weight"),
        ({"method": "Winnow.mono"}, TEXTS, LABELS, "needs labelled text .* Winnow.profile"),
        ({"method": "bert"}, TEXTS, LABELS, "choose from Adaptive, CLNB.RidgeReg"),
        ({"method": "CLNB"}, TEXTS, LABELS, "no unlabelled text to train target vectors"),
        ({"method": "DR", "source_vectors": None}, TEXTS, LABELS, "needs source vectors"),
        ({"source_vectors": "pretrained"}, TEXTS, LABELS, "no source vectors are installed"),
        ({"source_vectors": np.eye(2)}, TEXTS, LABELS, "KeyedVectors"),
        ({"language": "Spanish"}, TEXTS, LABELS, "not a language code"),
        ({"max_words": 0}, TEXTS, LABELS, "max_words"),
        ({}, "one text " * 99, LABELS, "put it in a list"),
        ({}, pd.DataFrame({"body": TEXTS}), LABELS, "a column named text"),
        ({}, [1, 2], ["a", "b"], "document 1 is of type int"),
        ({}, ["", "..."], ["a", "b"], "has no words"),
        ({}, TEXTS, None, "give the labels"),
        ({}, TEXTS, LABELS[:5], "6 documents but 5 labels"),
        ({}, TEXTS, ["a"] * 6, "only the label 'a'"),
        ({}, TEXTS, [1, "1", 1, 1, 1, 1], "mix strings and numbers"),
        ({}, TEXTS, [[1, 0, 0], [0, 1, 0]] * 3, "no document has the label 2"),
        ({}, TEXTS * 10, range(60), "60 different labels"),
    ],
)
def test_bad_input_is_refused_in_words(settings, texts, labels, message):
    with pytest.raises(InputError, match=message):
        small(**settings).fit(texts, labels)


def test_score_matches_labels_as_the_command_does():
    classifier = small().fit(TEXTS, LABELS)
    assert classifier.score(ASKED, ["Food", None, "sport"]) == 0.5
    assert classifier.score(ASKED, ["food", "", "sport"], sample_weight=[3, 5, 1]) == 0.75
    with pytest.warns(InputWarning, match="count as errors: 0, 1, 2"):
        assert classifier.score(ASKED, [0, 1, 2]) == 0
    assert small().fit(TEXTS, [1.0, 1.0, 2.0, 2.0, 3.0, None]).score(ASKED, ["3", "1", "2"]) == 1
    twins = small().fit(TEXTS, ["a", "a", "2", "2", "02", "02"])
    assert twins.score(ASKED, ["2", "A", "2"]) == 2 / 3


def test_an_empty_label_is_no_class():
    assert small().fit([*TEXTS, "goal"], [*LABELS, ""]).classes_.tolist() == sorted(set(LABELS))


def test_a_frame_is_read_like_the_sheet_that_it_came_from():
    translations = ["club, equipo", "préstamo (m.)", "pan"]
    frame = pd.DataFrame({"word": list(WORDS), "class": "x", "translation": translations})
    assert small(frame).fit(TEXTS, LABELS).predict(ASKED).tolist() == ["food", "sport", "money"]


def test_a_stray_second_label_does_not_change_the_task():
    clean = small().fit(TEXTS * 4, LABELS * 4).predict_proba(ASKED)
    y = [["sport", "food"], *(LABELS * 4)[1:]]
    with pytest.warns(InputWarning, match=r"cut down to one: sport \+ food"):
        assert np.array_equal(small().fit(TEXTS * 4, y).predict_proba(ASKED), clean)
    assert small(multilabel=True).fit(TEXTS * 4, y).predict(ASKED).shape == (3, 3)
    lists = [[label] for label in LABELS]
    assert small(multilabel=False).fit(TEXTS, lists).predict(ASKED)[0] == "food"
    with pytest.warns(InputWarning, match="one class; give several labels as a list"):
        small().fit(TEXTS, ["sport|food", *LABELS[1:]])


def test_a_learnt_none_is_sorted_among_the_classes(spanish):
    path = Path(__file__).parent / "version2" / "adaptive_none.cltc"
    classifier, model = CrossLingualClassifier.load(path), storage.load(path)
    assert classifier.classes_.tolist() == ["food", "health", "money", "none", "sport"]
    texts = [*spanish.texts, "Mañana habrá tormenta, lluvia y viento con nubes."]
    truth = np.array([label for (label,) in spanish.labels] + ["none"])
    stored = model.predict(texts)
    assert classifier.predict(texts).tolist() == [each.labels[0] for each in stored]
    chances = np.array([each.probabilities for each in stored])
    areas = [roc_auc_score(truth == name, chances[:, j]) for j, name in enumerate(model.classes)]
    assert get_scorer("roc_auc_ovr")(classifier, texts, truth) == pytest.approx(np.mean(areas))


def test_cross_val_predict_takes_answers_that_name_their_classes():
    texts, labels = np.array(TEXTS * 2), np.array(LABELS * 2)
    answers = {"goal pan": "sport", "bank pan": "money", "soup pan": "food", "lluvia": "none"}
    folds = StratifiedKFold(2)
    found = cross_val_predict(small(), texts, labels, cv=folds, params={"answers": answers})
    for train, test in folds.split(texts, labels):
        fitted = small().fit(texts[train], labels[train], answers=answers)
        assert np.array_equal(found[test], fitted.predict(texts[test]))


def test_answers_by_name_are_refused_where_the_classes_are_numbers():
    with pytest.raises(InputError, match="'food' is not one of 0, 1, 2"):
        small().fit(TEXTS, np.array([2, 2, 1, 1, 0, 0]), answers={"Pan": "food"})


@pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")
def test_numbered_classes_are_scored_beside_a_learnt_none():
    texts = ["the team won", "a great goal", "the bank failed", "a cheap loan"]
    words = {"team": "timu", "goal": "bao", "bank": "benki", "loan": "mkopo"}
    swahili = ["timu bao", "benki mkopo", "habari yako", "habari gani", "habari timu"]
    classifier = CrossLingualClassifier(words, language="sw")
    answers = dict.fromkeys(swahili[2:4], "none")
    classifier.fit(texts, [0, 0, 1, 1], unlabelled=swahili, answers=answers)
    tested = ["bao timu", "habari", "mkopo benki"]
    assert classifier.predict(tested).tolist() == [0, "none", 1]
    assert classifier.score(tested, [0, "none", 0]) == pytest.approx(2 / 3)
