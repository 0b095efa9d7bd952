import pytest

from cltc_lib import datasets
from cltc_lib.errors import DataUnavailable, InputError
from cltc_lib.evaluation.splits import folds

pytestmark = pytest.mark.usefixtures("debian")
LOADERS = [datasets.debian_tags, datasets.debian_sections]


def by_group(corpus, column):
    pairs = zip(corpus.groups, getattr(corpus, column), strict=True)
    return {group: value for group, value in pairs if not group.startswith("game")}


def test_tags_are_topical_and_bring_their_facet():
    assert by_group(datasets.debian_tags("en"), "labels") == {
        "chess": ("game", "game::board", "game::board:chess", "use"),
        "lazy": ("network", "network::client"),
        "post": ("mail", "mail::smtp"),
        "tune1": ("sound", "sound::player"),
    }


def test_sections_need_no_tags():
    labels = by_group(datasets.debian_sections("fr"), "labels")
    assert labels == {"chess": ("games",), "post": ("mail",), "untagged": ("editors",)}


def test_stale_and_copied_translations_are_dropped():
    assert by_group(datasets.debian_tags("fr"), "texts") == {
        "chess": "moteur d'échecs\nIl joue bien.\nCette suite vise les petits PC.",
        "post": "lecteur de courrier",
    }


def test_chinese_is_joined_in_mid_word_but_latin_words_stay_apart():
    assert datasets.debian_tags("zh").texts == [
        "象棋引擎\n它是一个很强的程序，支持 GNU Chess 协议。"
    ]


@pytest.mark.parametrize("load", LOADERS)
def test_no_test_document_has_its_original_in_training(load):
    from cltc_lib.datasets.descriptions import _descriptions

    english, french, originals = load("en"), load("fr"), _descriptions("en")
    for seed in range(20):
        for fold in range(5):
            training = english.take(folds(english.groups, 5, seed) != fold)
            test = french.take(folds(french.groups, 5, seed) == fold)
            assert not {originals[name] for name in test.ids} & set(training.texts)
            assert not set(test.groups) & set(training.groups)
    assert {originals[name] for name in french.ids} & set(english.texts)


@pytest.mark.parametrize(
    ("language", "free"), [("en", "free library"), ("fr", "bibliothèque libre")]
)
def test_embedding_text_holds_nothing_of_a_labelled_source_package(language, free):
    paragraphs = datasets.embedding_text(language).texts
    labelled = {p for load in LOADERS for text in load(language).texts for p in text.split("\n")}
    assert labelled and not labelled & set(paragraphs)
    assert paragraphs == [free, "Save files", "Open & save files.", "Save open files."]


def test_a_category_needs_25_target_documents():
    source, target, classes = datasets.tagged_task("fr")
    assert classes == source.classes == target.classes == ("game", "game::puzzle")
    assert target.indicator(classes).sum(axis=0).tolist() == [41, 30]
    with pytest.raises(InputError, match="25 documents in zh"):
        datasets.tagged_task("zh")


def test_another_release_is_reported():
    assert "Debian 12.99" in (sentence := datasets.debian_release().describe())
    assert "differs from the one on which the published scores" in sentence


def test_a_new_process_reads_the_cache_and_not_the_server(debian, forget):
    texts = datasets.debian_tags("fr").texts
    forget()
    debian.asked.clear()
    assert datasets.debian_tags("fr").texts == texts
    assert debian.asked == []


@pytest.mark.parametrize(
    "name", ["dists/bookworm/main/i18n/Translation-fr.bz2", "pool/libreoffice-help-fr_1+b1.deb"]
)
def test_a_changed_file_is_refused(name, mirror):
    (mirror / name).write_bytes(b"changed")
    with pytest.raises(DataUnavailable, match="checksum.*CLTC_DEBIAN_MIRROR"):
        datasets.embedding_text("fr")


def test_a_page_that_is_no_release_file_is_refused(mirror):
    (mirror / "dists/bookworm/Release").write_bytes(b"<html>\xff Please log in</html>")
    with pytest.raises(DataUnavailable, match="lists no"):
        datasets.debian_tags("en")


def test_an_unknown_language_lists_the_known():
    with pytest.raises(InputError, match="'french'.*en, es, fr, de, zh"):
        datasets.debian_tags("french")
