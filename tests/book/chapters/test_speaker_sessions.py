"""The simulated speaker of chapters 13 and 14."""

from cltc_book.chapters.speaker import Lexicon, Round, Session
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.task import Task

WORDS = {f"class{c}": [f"{c}{end}" for end in ("xen", "yul", "zir")] for c in "abcd"}


def test_the_advice_is_words_until_the_gaps_have_been_asked_for():
    labels = [(label,) for label in WORDS for _ in range(3)]
    texts = [" ".join(words[:i] + words[i + 1 :]) for words in WORDS.values() for i in range(3)]
    english = Corpus(texts, labels)
    pairs = [
        (word, f"ко{'бвгд'[i // 3]}{'аеи'[i % 3]}")
        for i, word in enumerate(sum(WORDS.values(), []))
    ]
    target = Corpus(
        [" ".join(dict(pairs)[word] for word in text.split()) for text in texts], labels
    )
    known = Dictionary.from_pairs(pairs)
    task = Task(english, known.take([]), target.with_labels(), english.classes)
    session = Session(task, target, Lexicon(known, known))

    advised = Round(labels=2, words=40, advised=True)
    first, second = session.after([advised]), session.after([advised] * 2)
    assert sorted(first.task.dictionary.pairs()) == sorted(pairs) and not first.answered
    assert len(second.answered) == 2 and second.asked_words == first.asked_words
