"""Adaptive from end to end, on a made-up pair of languages that share no letter."""

from dataclasses import replace

import numpy as np
import pytest

from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError
from cltc_lib.transfer.adaptive import Settings, fit_adaptive, method, self_training
from cltc_lib.transfer.adaptive.screening import screen
from cltc_lib.transfer.languages import Language
from cltc_lib.transfer.task import Task
from cltc_lib.vectors import Vectors

CLASSES = ("a", "b", "c")
_rng = np.random.default_rng(0)
SOURCE, TARGET = (
    np.array(["".join(word) for word in _rng.choice(list(letters), (120, 7))]).reshape(4, 30)
    for letters in ("abcdefghijklm", "nopqrstuvwxyz")
)  # Thirty words for each class, and thirty that all classes use.


def write(words, topics, seed):
    rng = np.random.default_rng(seed)
    texts = [" ".join(rng.choice(words[[*each, 3]].ravel(), 16 * len(each))) for each in topics]
    return Corpus(texts, [tuple(CLASSES[c] for c in each) for each in topics])


def sized(*sizes):
    return [(c,) for c, size in enumerate(sizes) for _ in range(size)]


def make_task(topics, translated=3):
    pairs = zip(SOURCE[:, :translated].flat, TARGET[:, :translated].flat, strict=True)
    dictionary = Dictionary.from_pairs((str(s), str(t)) for s, t in pairs)
    text = Corpus(write(TARGET, topics, 2).texts)
    return Task(write(SOURCE, sized(30, 30, 30), 1), dictionary, text, CLASSES)


def accuracy(scorer, topics):
    fresh = write(TARGET, topics, 3)
    return (scorer.scores(fresh.tokens).argmax(axis=1) == np.ravel(topics)).mean()


@pytest.mark.parametrize("sizes", [(40, 40, 40), (90, 15, 15), (15, 15, 90)])
def test_self_training_learns_the_untranslated_words(sizes):
    topics = sized(*sizes)
    task = make_task(topics)
    assert accuracy(fit_adaptive(task), topics) >= 0.95


def test_with_an_absent_class_self_training_and_class_shares_still_help_on_average():
    shapes = [0, 60, 60], [0, 100, 20]
    texts = [sized(*np.roll(shape, turn)) for shape in shapes for turn in range(3)]
    translated, even, whole = (
        np.mean([accuracy(fit_adaptive(make_task(text), settings), text) for text in texts])
        for settings in (Settings(self_training=False), Settings(balance=False), Settings())
    )
    assert whole > max(translated, even) + 0.03


@pytest.mark.parametrize("each", [0, 1, 7])
def test_little_or_no_text_still_gives_a_classifier(each):
    scorer = fit_adaptive(make_task(sized(each, each, each), translated=15))
    assert accuracy(scorer, sized(30, 30, 30)) >= 0.95


def test_unlabelled_text_is_what_helps():
    topics = sized(40, 40, 40)
    with_text, without = (fit_adaptive(make_task(text, translated=2)) for text in (topics, []))
    assert accuracy(with_text, topics) > accuracy(without, topics) + 0.2


def test_many_labels():
    topics = [(0,), (1,), (2,), (0, 1), (1, 2), (0, 2)] * 25
    task = replace(make_task(topics, 12), labelled=write(SOURCE, topics, 1), multilabel=True)
    fresh = write(TARGET, topics, 3)
    predicted = fit_adaptive(task).scores(fresh.tokens) > 0
    assert (predicted == fresh.indicator(CLASSES)).mean() > 0.93


def test_scores_are_repeatable_and_ignore_the_batch_and_the_hidden_labels():
    topics = sized(10, 10, 10)
    task, documents = make_task(topics), [*write(TARGET, topics, 3).tokens, [], ["unheard"]]
    scorer = fit_adaptive(task)
    together = scorer.scores(documents)
    np.testing.assert_array_equal(together, np.vstack([scorer.scores([d]) for d in documents]))
    told = fit_adaptive(replace(task, unlabelled=write(TARGET, topics, 2)))
    np.testing.assert_array_equal(told.scores(documents), together)
    for document, scores in zip(documents, together, strict=True):
        explained = scorer.contributions(document)[1].sum(axis=0) + scorer.target.bias
        np.testing.assert_allclose(explained, scores, atol=1e-4)


def test_a_large_text_is_dealt_into_blocks_and_all_of_it_is_read():
    task = make_task(sized(50, 50, 50))
    blocks = method.blocks(np.zeros(150, bool), 60)
    assert [len(block) for block in blocks] == [50, 50, 50]
    assert sorted(np.concatenate(blocks)) == list(range(150))
    assert accuracy(fit_adaptive(task, Settings(block=60)), sized(20, 20, 20)) >= 0.95


@pytest.mark.parametrize("sizes", [(90, 0, 0), (0, 0, 90), (60, 0, 60)])
def test_absent_classes_are_not_filled(sizes):
    topics = sized(*sizes)
    assert accuracy(fit_adaptive(make_task(topics, translated=12)), topics) >= 0.95


@pytest.mark.parametrize("multilabel", [False, True])
def test_neither_the_order_of_the_rows_nor_copies_change_a_score(multilabel):
    task = replace(make_task(sized(30, 30, 30)), multilabel=multilabel)
    rng, settings = np.random.default_rng(5), Settings(block=40)
    again = replace(
        task,
        labelled=task.labelled.take(rng.permutation(90)),
        unlabelled=task.unlabelled.take(rng.permutation([*range(90), *[7] * 130])),
    )
    first, second = (
        fit_adaptive(x, settings).scores(task.unlabelled.tokens) for x in (task, again)
    )
    np.testing.assert_array_equal(first, second)


def test_other_languages_are_set_aside_and_the_source_language_gets_its_own_model():
    topics = sized(30, 30, 30)
    clean = make_task(topics)
    english = write(SOURCE, topics, 4)
    to_cyrillic = str.maketrans("abcdefghijklm", "абвгдежзиклмн")
    third = [text.translate(to_cyrillic) for text in english.texts]
    task = replace(clean, unlabelled=Corpus([*clean.unlabelled.texts, *english.texts, *third]))
    scorer = fit_adaptive(task)
    expected = np.repeat([Language.TARGET, Language.SOURCE, Language.OTHER], 90)
    np.testing.assert_array_equal(scorer.languages.of(task.unlabelled.tokens), expected)
    own = clean.unlabelled.tokens
    np.testing.assert_array_equal(scorer.scores(own), fit_adaptive(clean).scores(own))
    scores = scorer.scores(english.tokens)
    np.testing.assert_array_equal(scores.argmax(axis=1), np.ravel(topics))
    np.testing.assert_allclose(scorer.contributions(english.tokens[0])[1].sum(0), scores[0], 1e-4)


def test_a_few_answers_repair_a_word_list_that_favours_the_wrong_class():
    topics = sized(50, 50, 0)
    task = make_task(topics)
    wrong = [(str(s), str(t)) for s, t in zip(SOURCE[2, 3:11], TARGET[3, 3:11], strict=True)]
    task = replace(task, dictionary=Dictionary.from_pairs(task.dictionary.pairs() + wrong))
    answers = write(TARGET, topics, 2).take(range(0, 100, 10))
    assert accuracy(fit_adaptive(task), topics) < 0.8
    assert accuracy(fit_adaptive(task, answers=answers), topics) > 0.9


@pytest.fixture(scope="module")
def needs():
    """Messages in which one word names each need, and two needs mostly come together."""
    rng = np.random.default_rng(6)
    sets = [("a", "b")] * 6 + [("a",), ("b",)] * 2 + [("c",)] * 8 + [()] * 12

    def messages(words, wanted):
        named = dict(zip(CLASSES, words[:3, 0], strict=True))
        texts = [" ".join([*rng.choice(words[3], 8), *map(named.get, each)]) for each in wanted]
        return Corpus(texts, wanted)

    pairs = Dictionary.from_pairs(zip(map(str, SOURCE.flat), map(str, TARGET.flat), strict=True))
    text = messages(TARGET, [("a",)] * 30 + [()] * 70)
    return fit_adaptive(Task(messages(SOURCE, sets * 10), pairs, text, CLASSES)), text


def test_a_need_does_not_bleed_into_its_companion_nor_fade_in_a_long_message(needs):
    scorer, _ = needs
    short, long = [TARGET[0, 0]], [TARGET[0, 0], *TARGET[3].tolist() * 5]
    assert (scorer.scores([short, long]) > 0).tolist() == [[True, False, False]] * 2
    explained = scorer.contributions(long)[1].sum(axis=0) + scorer.target.bias
    np.testing.assert_allclose(explained, scorer.scores([long])[0], atol=1e-4)


def test_the_sources_rates_are_not_forced_on_the_target(needs):
    scorer, text = needs
    np.testing.assert_array_equal(scorer.scores(text.tokens) > 0, text.indicator(CLASSES))


def test_keywords_give_several_labels_or_none_and_a_phrase_needs_all_its_words():
    keywords = Corpus(["water", "rice", "power cut"], [("water",), ("food",), ("power",)])
    pairs = [("water", "dlo"), ("rice", "diri"), ("power", "kouran"), ("cut", "koupe")]
    task = Task(keywords, Dictionary.from_pairs(pairs), Corpus([]), ("water", "food", "power"))
    scorer = method.fit_keywords(task)
    documents = [["dlo", "ak", "diri"], ["koupe"], ["kouran", "an", "koupe"], []]
    given = (scorer.scores(documents) > 0).astype(int).tolist()
    assert given == [[1, 1, 0], [0, 0, 0], [0, 0, 1], [0, 0, 0]]
    words, parts = scorer.contributions(documents[0])
    assert dict(zip(words, parts.argmax(axis=1), strict=True)) == {"dlo": 0, "diri": 1}


def test_a_mistranslated_common_word_does_not_drown_a_rare_one():
    english = Corpus(["goal", "law"], [("a",), ("b",)])
    pairs = Dictionary.from_pairs([("goal", "de"), ("law", "loi")])
    text = Corpus([f"de {'x' * i}" for i in range(1, 200)] + ["de loi"])
    scorer = fit_adaptive(Task(english, pairs, text, ("a", "b")), Settings(self_training=False))
    assert scorer.scores([["de", "de", "de", "loi"]]).argmax() == 1


@pytest.mark.parametrize(
    ("language", "entry", "text"), [("fr", "l'eau", "Dans l’eau"), ("zh", "自来水公司", "自来水")]
)
def test_entries_are_cut_into_words_as_the_text_is(language, entry, text):
    english = Corpus(["law", "water"], [("a",), ("b",)])
    target = Corpus([text], language=language)
    task = Task(english, Dictionary.from_pairs([("water", entry)]), target, ("a", "b"))
    scores = fit_adaptive(task, Settings(alike=False)).scores(target.tokens)[0]
    assert scores[1] > scores[0]


def test_scores_do_not_jump_as_a_text_grows():
    task = make_task(sized(10, 10, 10))
    scorer, inflected = fit_adaptive(task), f"{TARGET[1, 0]}ni"
    short, long = scorer.scores([[inflected] * 100, [inflected] * 101])
    assert short.argmax() == 1
    np.testing.assert_allclose(short, long, atol=1e-5)


def test_a_loan_word_in_another_script_is_found_by_its_sound():
    english = Corpus(["law", "internet"], [("a",), ("b",)])
    task = Task(
        english, Dictionary.from_pairs([("law", "закон")]), Corpus(["интернет"]), ("a", "b")
    )
    assert fit_adaptive(task).scores([["интернет"]]).argmax() == 1
    assert not fit_adaptive(task, Settings(sounds=False)).knows("интернет")


@pytest.mark.parametrize("wrong", [{"least_cosine": 2}, {"rounds": 0}, {"penalty": float("nan")}])
def test_a_setting_out_of_range_is_named(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        Settings(**wrong)


def test_shared_words_look_alikes_and_phrases_are_linked():
    english = Corpus(["hospital nurse", "football match"], [("a",), ("b",)])
    pairs = Dictionary.from_pairs([("nurse", "garde malade")])
    task = Task(english, pairs, Corpus(["hospitals football"]), ("a", "b"))
    scorer = fit_adaptive(task)
    assert scorer.scores([["hospitals"], ["football"], ["malade"]]).argmax(1).tolist() == [0, 1, 0]
    assert scorer.translations("football") == [("football", 1.0)]
    assert not fit_adaptive(task, Settings(shared=False)).knows("football")
    assert not fit_adaptive(task, Settings(alike=False)).knows("hospitals")


def test_vectors_reach_a_translation_that_training_never_saw():
    task = replace(make_task([]), dictionary=Dictionary.from_pairs([("novel", "nuevo")]))
    matrix = np.eye(4, dtype=np.float32)[[*np.repeat(range(4), 30), 2]]
    vectors = Vectors((*map(str, SOURCE.flat), "novel"), matrix).standardised()
    assert not fit_adaptive(task).knows("nuevo")
    assert fit_adaptive(replace(task, source_vectors=vectors)).scores([["nuevo"]]).argmax() == 2


@pytest.mark.parametrize("multilabel", [False, True])
@pytest.mark.parametrize("texts", [[""] * 20, ["same"] * 20, [f"q{i}" for i in range(20)]])
def test_useless_text_gives_modest_scores(texts, multilabel):
    scorer = fit_adaptive(replace(make_task([]), unlabelled=Corpus(texts), multilabel=multilabel))
    assert np.abs(scorer.scores(write(TARGET, sized(2, 2, 2), 3).tokens)).max() < 100


def test_labelled_text_without_words_is_refused():
    with pytest.raises(InputError, match="no words"):
        fit_adaptive(replace(make_task([]), labelled=Corpus(["", "!"], [("a",), ("b",)])))


TOPICS = sized(30, 30, 30)
FOOTER = " ".join(SOURCE[0, :12])  # In the source language, and all on one topic.


def with_texts(task, texts):
    return replace(task, unlabelled=Corpus(texts))


@pytest.mark.parametrize("multilabel", [False, True])
def test_a_word_that_training_never_saw_borrows_from_its_look_alikes(multilabel):
    task = replace(make_task([], translated=30), multilabel=multilabel)
    inflected = [[f"zo{word[:-1]}ni"] for word in TARGET[:3, 0]]  # No stem is left whole.
    scorer = fit_adaptive(task)
    gains = scorer.scores(inflected) - scorer.scores([[]])
    assert gains.argmax(axis=1).tolist() == [0, 1, 2]
    assert scorer.translations(inflected[1][0])[0][0] == SOURCE[1, 0]
    assert scorer.contributions([*inflected[1], "qq"])[0] == inflected[1]
    assert not fit_adaptive(task, Settings(unseen=False)).knows(inflected[1][0])


def test_documents_that_were_read_keep_their_log_odds_and_new_ones_get_a_part():
    task = make_task(sized(10, 10, 10))
    cautious, trusting = fit_adaptive(task), fit_adaptive(task, Settings(half_trust=0))
    read, new = task.unlabelled.tokens, write(TARGET, TOPICS, 3).tokens
    np.testing.assert_allclose(cautious.scores(read), trusting.scores(read), atol=1e-4)
    plain = replace(cautious.target, weights=cautious.learnt.translated, bias=np.zeros(3))
    added = [each.target.scores(new) - plain.scores(new) for each in (cautious, trusting)]
    np.testing.assert_allclose(added[0], 30 / 130 * added[1], atol=1e-4)
    assert self_training.trust_in(30, answers=10, half=100) > 0.9


def test_a_footer_changes_no_score_in_training_or_in_prediction():
    clean = make_task(TOPICS)
    texts = [f"{t} {FOOTER}" if i % 3 == 0 else t for i, t in enumerate(clean.unlabelled.texts)]
    signed = with_texts(clean, texts)
    scorer, expected = fit_adaptive(signed), fit_adaptive(clean)
    found = scorer.scores(signed.unlabelled.tokens)
    np.testing.assert_allclose(found, expected.scores(clean.unlabelled.tokens), atol=1e-4)
    new = write(TARGET, TOPICS, 3)
    found = scorer.scores(Corpus([f"{FOOTER}. {text}" for text in new.texts]).tokens)
    np.testing.assert_allclose(found, expected.scores(new.tokens), atol=1e-4)
    assert screen(signed).shortened == 30
    assert scorer.scores([FOOTER.split()]).argmax() == 0  # With nothing else, it is read.


def test_messages_that_differ_in_numbers_or_handles_count_once():
    task = make_task(TOPICS)
    start, end = TARGET[3, :2]
    receipts = [f"{start} {i},50 @{'x' * i}_{TARGET[0, i % 30]} {end}" for i in range(1, 200)]
    screened = screen(with_texts(task, [*task.unlabelled.texts, *receipts]))
    assert (len(screened.text), screened.copies) == (91, 198)


def test_all_numbers_are_one_word():
    english = Corpus(["won 3 1", "law 1990"], [("a",), ("b",)])
    task = replace(make_task([]), labelled=english, classes=("a", "b"))
    scorer = fit_adaptive(task)
    np.testing.assert_array_equal(*scorer.scores([["3"], ["1990"]]))
    assert "1990" not in scorer.words
    assert fit_adaptive(task, Settings(one_number=False)).scores([["1990"]]).argmax() == 1


def test_a_document_that_was_set_aside_is_labelled_as_without_self_training():
    task = make_task(sized(70, 10, 10), translated=8)
    to_cyrillic = str.maketrans("nopqrstuvwxyz", "нопкрстувшхыз")
    second = Corpus([text.translate(to_cyrillic) for text in write(TARGET, TOPICS, 4).texts])
    task = with_texts(task, [*task.unlabelled.texts, *second.texts])
    scorer, plain = fit_adaptive(task), fit_adaptive(task, Settings(self_training=False))
    assert (scorer.languages.of(second.tokens) == Language.OTHER).all()
    guesses = scorer.scores(second.tokens).argmax(axis=1)
    np.testing.assert_array_equal(guesses, plain.scores(second.tokens).argmax(axis=1))
    misled = fit_adaptive(task, Settings(unlike=False))
    truth = np.ravel(TOPICS)
    assert np.mean(guesses == truth) > np.mean(misled.scores(second.tokens).argmax(1) == truth)


def target_vectors(signal):
    noise = np.random.default_rng(1).normal(size=(120, 8))
    # Vectors come commonest first, so the shared words lead and the classes take turns.
    words = [*TARGET[3], *TARGET[:3].T.flat]
    matrix = signal * np.eye(4, 8)[[3] * 30 + [0, 1, 2] * 30] + noise
    return Vectors(tuple(map(str, words)), matrix.astype(np.float32)).standardised()


@pytest.mark.parametrize("text", [[], sized(4, 4, 4)])
def test_good_target_vectors_reach_words_that_neither_list_nor_text_holds(text):
    task = replace(make_task(text, translated=10), target_vectors=target_vectors(6))
    unlisted = [[str(word)] for word in TARGET[:3, 10:].flat]
    scorer = fit_adaptive(task, Settings(self_training=False))
    assert np.mean(scorer.scores(unlisted).argmax(axis=1) == np.repeat(range(3), 20)) > 0.9
    without = fit_adaptive(task, Settings(self_training=False, target_vectors=False))
    assert accuracy(scorer, TOPICS) > accuracy(without, TOPICS)


@pytest.mark.parametrize("pairs", [40, 1, 0])
def test_poor_target_vectors_change_nothing(pairs):
    task = make_task(TOPICS, translated=10)
    task = replace(task, dictionary=Dictionary.from_pairs(task.dictionary.pairs()[:pairs]))
    given = replace(task, target_vectors=target_vectors(0))
    assert method.Steps.prepare(given).vector_map is None
    documents = task.unlabelled.tokens
    found, expected = (fit_adaptive(each).scores(documents) for each in (given, task))
    np.testing.assert_array_equal(found, expected)
