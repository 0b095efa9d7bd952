import zipfile

import pytest

from cltc_lib import CrossLingualClassifier
from cltc_lib.corpus import Corpus
from cltc_lib.datasets.example import FOLDER
from cltc_lib.transfer.methods import METHODS
from cltc_lib.transfer.personal import personal_words

pytestmark = pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")

ENDINGS = {
    "labelled": "07700 900461, jbloggs@mailhost.test, @joeybee",
    "unlabelled": "+509 3712-8456, ES9121000418450200051332, rquispe@correo.test, @rosaq_88x",
    "answered": "tel61234987, @nadiezz",
}
SECRETS = (
    "07700 900461 jbloggs mailhost joeybee 3712 8456 9121000418 rquispe rosaq 61234987 nadiezz"
)


def signed(corpus, ending):
    return [f"{text} {ending}" if i % 9 == 0 else text for i, text in enumerate(corpus.texts)]


def contents(classifier, path):
    classifier.save(path)
    with zipfile.ZipFile(path) as archive:
        return b"".join(archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("method", [each.name for each in METHODS])
def test_no_model_file_holds_a_number_an_address_or_a_handle(method, english, spanish, tmp_path):
    english, spanish = english.take(range(0, len(english), 3)), spanish.take(range(40))
    labels = [label for (label,) in english.labels]
    texts = signed(spanish, ENDINGS["unlabelled"])
    answers = {texts[0]: labels[0], f"el equipo {ENDINGS['answered']}": labels[1]}
    source_vectors = None if method == "Adaptive" else "auto"
    classifier = CrossLingualClassifier(
        FOLDER / "words.tsv", language="es", method=method, source_vectors=source_vectors
    )
    for given in (None, answers) if method in ("Adaptive", "DictOnly") else (answers,):
        classifier.fit(signed(english, ENDINGS["labelled"]), labels, texts, answers=given)
        stored = contents(classifier, tmp_path / "model")
        assert [secret for secret in SECRETS.split() if secret.encode() in stored] == []
        assert b"equipo" in stored
        loaded = CrossLingualClassifier.load(tmp_path / "model")
        expected = classifier.predict_proba(spanish.texts)
        assert loaded.predict_proba(spanish.texts) == pytest.approx(expected)


def test_nor_does_a_search_but_it_keeps_its_own_keywords(spanish, tmp_path):
    search = CrossLingualClassifier(language="es", multilabel=True)
    texts = [*signed(spanish, ENDINGS["unlabelled"]), "llame al 116111"]
    search.fit(keywords={"help": ["116111"], "rosa": ["rosa"]}, unlabelled=texts)
    stored = contents(search, tmp_path / "model")
    assert b"116111" in stored and b"rosaq" not in stored


def test_a_handle_that_is_a_plain_word_of_the_other_text_stays(tmp_path):
    classifier = CrossLingualClassifier([("goal", "gol")], method="Untranslated", language="es")
    classifier.fit(["messi goal", "law"], ["sport", "politics"], ["@messi gol"])
    assert b"messi" in contents(classifier, tmp_path / "model")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(555) 010-9999", "555 010 9999"),
        ("06.12.34.56.78", "06 12 34 56 78"),
        ("FR14 2004 1010 3M02 606", "fr14 2004 1010 3m02 606"),
        ("тел89171234567", "тел89171234567"),
        ("ana.b&#64;x.org", "ana b x org"),
        ("in 2010, 12 wells cost 300 @ most", ""),
        ("@water: water", ""),
    ],
)
def test_what_is_personal(text, expected):
    assert personal_words(Corpus([text])) == set(expected.split())
