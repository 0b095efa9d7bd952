from cltc_book.chapters.word_order import ordered
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary


def test_a_form_that_the_list_lacks_does_not_take_a_known_word_with_it():
    texts = ["goal goals", "goal goals team", "vote votes", "vote votes party"]
    labelled = Corpus(texts, [("sport",)] * 2 + [("politics",)] * 2, "en")
    known = Dictionary.from_pairs((word, "x") for word in ("goal", "team", "vote", "party"))
    assert set(ordered(labelled, known, "suggested", 2, 0)) == {"goal", "vote"}
