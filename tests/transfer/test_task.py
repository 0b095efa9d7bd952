from pathlib import Path

import pytest

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.readers.dictionaries import read_dictionary
from cltc_lib.text import tokenise
from cltc_lib.transfer.task import Task, in_tokens

LISTS = Path(__file__).parents[1] / "fixtures" / "inputs" / "dictionaries"


@pytest.mark.parametrize(
    ("name", "language", "text", "linked"),
    [
        ("hyphen_and_elision", "fr", "de l'eau", {"water"}),
        ("hyphen_and_elision", "fr", "un avant-centre", {"football"}),
        ("hyphen_and_elision", "fr", "l'hiver", set()),
        ("chinese_phrases", "zh", "我买了新鲜面包", {"bread"}),
        ("multiword", "es", "el fin de la película", set()),
    ],
)
def test_a_text_that_holds_an_entry_is_linked_to_its_word(name, language, text, linked):
    words = read_dictionary(LISTS / f"{name}.tsv", target_language=language)
    pairs = in_tokens(words, "en", language).pairs()
    assert {source for source, target in pairs if target in tokenise(text, language)} == linked


def test_parts_share_the_weight_and_leave_listed_words_their_own_meaning():
    pairs = [("striker", "avant-centre"), ("middle", "centre"), ("weekend", "week-end")]
    words = in_tokens(Dictionary.from_pairs(pairs), "en", "fr")
    assert dict(zip(words.pairs(), words.weights.data, strict=True)) == {
        ("striker", "avant"): 1,
        ("middle", "centre"): 1,
        ("weekend", "week"): 0.5,
        ("weekend", "end"): 0.5,
    }


def test_a_list_of_plain_words_is_not_copied():
    words = Dictionary.from_pairs([("water", "agua"), ("ice cream", "helado")])
    assert in_tokens(words, "en", "es") is words


def test_a_task_follows_its_corpus_unless_told_otherwise():
    pairs = Dictionary.from_pairs([("goal", "but")])
    tagged = Corpus(["goal", "law", "goal law"], [("a",), ("b",), ("a", "b")])
    single = tagged.take([0, 1])
    assert Task(tagged, pairs, Corpus([]), tagged.classes).multilabel is True
    assert Task(single, pairs, Corpus([]), single.classes).multilabel is False
    assert Task(tagged, pairs, Corpus([]), tagged.classes, False).multilabel is False
    assert Task(single, pairs, Corpus([]), single.classes, multilabel=True).multilabel is True
