"""Which column is taken for the true labels, and how documents are batched."""

import pytest

from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.corpora import iter_corpus, read_corpus

PREDICTED = "id,label,score,known_words,note,text\n1,sport,0.9,2,,gol\n"
REORDERED = "Text,mine,Known_words,Label\ngol,food,2,sport\n"
EXPLAINED = "id,label,score,word,weight,translations,note,text\n1,sport,0.9,gol,1,goal,,gol\n"
TIDIED = "id,label,score,text\n1,sport,0.9,gol\n"


@pytest.mark.parametrize("name", ["Category", "class", "topic", "tags"])
def test_an_unrelated_column_is_not_the_truth(save, name):
    path = save("a.csv", f'text,{name},{name}\ngol,"[1, 1, 0]",x\npan,news,x\n')
    assert read_corpus(path, guess_labels=False).labels == ()


@pytest.mark.parametrize("name", ["Label", "LABELS", "True label", "gold"])
def test_a_column_that_is_meant_as_the_truth(save, name):
    path = save("a.csv", f"category,text,{name}\nnews,gol,sport\n")
    assert read_corpus(path, guess_labels=False).labels == [("sport",)]
    assert read_corpus(path, guess_labels=False, label_column="category").labels == [("news",)]


def test_flags_and_folders_are_not_guessed_to_be_the_truth(save):
    flags = save("a.csv", "text,urgent,seen\ngol,1,0\npan,0,1\n")
    folder = save("years/2023/a.txt", "gol").parents[1]
    assert read_corpus(flags, guess_labels=False).labels == ()
    assert read_corpus(folder, guess_labels=False).labels == ()
    assert read_corpus(folder, guess_labels=False, labelled=True).labels == [("2023",)]


@pytest.mark.parametrize("table", [PREDICTED, REORDERED, EXPLAINED, TIDIED])
def test_predictions_are_never_labels(save, table):
    path = save("a.csv", table)
    assert read_corpus(path).labels == ()
    for options in ({"labelled": True}, {"label_column": "label"}):
        with pytest.raises(InputError, match="model's predictions.*--label-column"):
            read_corpus(path, **options)


def test_a_score_of_another_kind_does_not_make_predictions(save):
    assert read_corpus(save("a.csv", "id,text,label,score\n1,gol,sport,57")).labels == [("sport",)]


def test_a_column_of_truth_added_to_predictions(save):
    assert read_corpus(save("a.csv", REORDERED), label_column="mine").labels == [("food",)]
    named = save("b.csv", REORDERED.replace("mine", "true label"))
    assert read_corpus(named, labelled=True, guess_labels=False).labels == [("food",)]


def test_long_documents_come_in_smaller_batches(save):
    path = save("a.txt", ("word " * 80_000 + "\n") * 7)
    assert [len(batch) for batch in iter_corpus(path, batch=1000)] == [3, 3, 1]


def test_the_caller_names_the_flag_for_a_missing_column(save):
    with pytest.raises(InputError, match="no column 'text'.*--unlabelled-column$"):
        read_corpus(save("a.csv", "body,id\ngol,1\n"), column_flag="--unlabelled-column")


def test_gold_may_be_a_class_or_an_aside(save):
    assert read_corpus(save("a.csv", "text,gold,category\nx,no,a")).labels == [("a",)]
    with pytest.warns(InputWarning, match="one-hot"):
        corpus = read_corpus(save("a.csv", "text,gold,grain\nx,1,0\ny,0,1"))
    assert corpus.labels == [("gold",), ("grain",)]


def test_the_texts_are_the_same_whether_or_not_labels_are_guessed(save):
    assert read_corpus(save("a.txt", "text,category\nx,a"), guess_labels=False).texts == ["x"]


def test_two_keys_for_the_text_are_refused(save):
    with pytest.raises(InputError, match="two columns"):
        read_corpus(save("a.jsonl", '{"text": "x", "Text": "y"}'))
