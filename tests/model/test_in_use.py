"""What the tool says of shared wording, target vectors, a large text and another language."""

import warnings

import numpy as np
import pytest

from cltc_lib import CrossLingualClassifier
from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import InputWarning
from cltc_lib.model import checking
from cltc_lib.vectors import Vectors

pytestmark = pytest.mark.filterwarnings("ignore:Adaptive learns from")

FOOTER = "Sent from my phone. Please do not reply to this message, as nobody will read it."


def trained(texts, answers=None, **settings):
    classifier = CrossLingualClassifier(
        FOLDER / "words.tsv", language="es", source_vectors=None, **settings
    )
    return classifier.fit(FOLDER / "english.tsv", unlabelled=texts, answers=answers)


def test_shared_wording_is_named_and_ignored_even_by_answers(spanish, tmp_path):
    texts = [f"{text} {FOOTER}" if i % 5 == 0 else text for i, text in enumerate(spanish.texts)]
    classifier = trained(texts, answers={texts[0]: "money", texts[5]: "money"})
    assert f"was taken out of {len(texts[::5])} documents" in classifier.report_
    classifier.save(tmp_path / "model")
    loaded, plain = CrossLingualClassifier.load(tmp_path / "model"), "El equipo ganó la final"
    bare, signed = loaded.predictions([plain, f"{plain} {FOOTER}"])
    assert signed.probabilities == pytest.approx(bare.probabilities)
    assert signed.known_words == bare.known_words
    assert loaded.explain(f"{plain} {FOOTER}") == loaded.explain(plain)
    assert set(loaded.classify(texts[10::5])["note"]) == {""}
    assert loaded.report(texts)["other_language"]["documents"] == 0


@pytest.mark.parametrize("method", ["Adaptive", "DictOnly"])
def test_a_file_in_another_language_is_named(method, spanish, english):
    classifier = trained(spanish.texts[::2], method=method)
    backwards = [text[::-1] for text in spanish.texts]  # The same letters, but other words.
    with pytest.warns(InputWarning) as caught:
        classifier.classify(backwards)
        assert "another language" in classifier.report(backwards)["cautions"][0]
    assert sum("another language" in str(each.message) for each in caught) == 2
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for texts in spanish.texts[1::2], english.texts, backwards[:2]:
            classifier.classify(texts)
    assert not any("another language" in str(each.message) for each in caught)


def test_training_says_whether_target_vectors_were_used(spanish):
    words = trained(spanish.texts)._model.scorer.target
    noise = np.random.default_rng(0).normal(size=words.weights.shape)
    for matrix, verdict in (words.weights, "were used"), (noise, "were set aside"):
        vectors = Vectors(words.words, matrix.astype(np.float32))
        assert f"vectors {verdict}" in trained(spanish.texts, target_vectors=vectors).report_
    assert "arget vectors" not in trained(spanish.texts).report_


def test_a_large_text_is_sampled_but_keeps_its_answered_documents(spanish, monkeypatch):
    monkeypatch.setattr(checking, "MOST_TEXT", sum(map(len, spanish.tokens)) // 4 + 1)
    assert f"a sample of {len(spanish) // 4} is" in trained(spanish.texts).report_
    answers = {spanish.texts[i]: spanish.labels[i][0] for i in range(10)}
    assert "match no" not in trained(spanish.texts, answers).report_
