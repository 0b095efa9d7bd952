"""Exports of annotation tools and of chats: only what an annotator accepted is a label."""

import json

import pytest

from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary

pytestmark = pytest.mark.filterwarnings("error")


def labels(path, **options):
    return ["+".join(row) for row in read_corpus(path, **options).labels]


def choice(*names, question="topic", **more):
    return {"from_name": question, "type": "choices", "value": {"choices": names, **more}}


def task(*annotations, **data):
    done = [each if isinstance(each, dict) else {"result": each} for each in annotations]
    return {"data": {"text": "x", **data}, "annotations": done}


def test_rejected_and_ignored_labels_are_left_out(inputs, save):
    with pytest.warns(InputWarning, match="rejected or skipped.*line 2, line 4"):
        assert labels(inputs / "exports/prodigy_binary.jsonl") == ["sport", "", "food", ""]
    table = "text,label,Answer,was_cancelled\nx,a,accept,False\ny,a,Reject,\nz,b,accept,True"
    with pytest.warns(InputWarning, match="rejected or skipped"):
        assert labels(save("a.csv", table)) == ["a", "", ""]
    path = save("a.csv", "text,answer\nx,accept\ny,reject")
    assert labels(path, label_column="answer") == ["accept", "reject"]


def test_skipped_annotations_and_taxonomies(inputs):
    assert labels(inputs / "exports/label_studio_skipped.json") == ["sport", "food", ""]
    assert labels(inputs / "exports/label_studio_taxonomy.json") == ["sport", "food"]


def test_two_questions_are_never_pooled(inputs):
    path = inputs / "exports/label_studio_two_questions.json"
    with pytest.warns(InputWarning, match="several questions.*--label-column.*'topic', 'mood'"):
        assert labels(path) == []
    with pytest.raises(InputError, match="'topic', 'mood'.*--label-column"):
        read_corpus(path, labelled=True)
    with pytest.raises(InputError, match="no question 'tone'.*'topic', 'mood'"):
        read_corpus(path, label_column="tone")
    assert labels(path, label_column="Topic") == ["sport", "sport", "food", "food"]
    assert labels(path, label_column="mood") == ["glad", "sad", "glad", "sad"]
    assert len(read_corpus(path, labelled=False)) == 4


@pytest.mark.parametrize("lines", [False, True])
def test_the_annotators_verdict_on_a_task(save, lines):
    relation = {"from_id": "p", "to_id": "q", "type": "relation"}
    tasks = [
        {"data": {"text": "x"}, "predictions": [{"result": [choice("guess")]}]},
        task([relation, choice("a"), choice("person", question="role", start=0)]),
        task([choice("a")], [choice("b", "c")], [choice("c", "b")]),
        task([choice("a")], [choice("b")]),
        task([choice("a")], [choice("a")], {"result": [choice("b")], "ground_truth": True}),
        task([], label="imported", category="news"),
        task({"result": [choice("a")], "last_action": "rejected"}, [choice("b")]),
    ]
    content = "\n".join(map(json.dumps, tasks)) if lines else json.dumps(tasks)
    assert labels(save("a.json", content)) == ["", "a", "b+c", "a", "b", "", "b"]


def test_tasks_with_spans_alone_are_refused_as_such(save):
    span = {"from_name": "label", "value": {"start": 0, "end": 1, "labels": ["PER"]}}
    with pytest.raises(InputError, match="spans"):
        read_corpus(save("a.json", json.dumps([task([span])])), labelled=True)


@pytest.mark.parametrize("unlabelled", [1, 40])
def test_json_min_leaves_the_key_out_of_an_unlabelled_task(save, unlabelled):
    records = [{"text": "x", "id": 1}] * unlabelled + [{"text": "y", "topic": "a", "id": 2}]
    path = save("a.json", json.dumps(records))
    with pytest.warns(InputWarning, match="no label: record 1"):
        assert labels(path, labelled=True, label_column="topic") == [""] * unlabelled + ["a"]


def test_labels_may_begin_late_in_json_lines(save):
    path = save("a.jsonl", '{"text": "x"}\n' * 1100 + '{"text": "y", "label": "a"}')
    assert labels(path)[-2:] == ["", "a"]


def test_a_missing_label_is_not_filled_from_another_key(save):
    records = [{"text": "x", "label": "a", "category": "news"}, {"text": "y", "category": "news"}]
    assert labels(save("a.json", json.dumps(records))) == ["a", ""]


def test_messages_under_a_key(inputs, save):
    texts = read_corpus(inputs / "exports/telegram.json").texts
    assert texts == ["El equipo ganó.", "Hoy vino el médico al pueblo."]
    messages = [{"photos": []}, {"content": "hola"}, {"type": "service", "content": ""}]
    path = save("a.json", json.dumps({"participants": [{"name": "A"}], "messages": messages}))
    with pytest.warns(InputWarning, match="no text.*record 1"):
        assert read_corpus(path, text_column="content").texts == ["", "hola"]
    with pytest.raises(InputError, match="'content'.*--text-column"):
        read_corpus(path)


@pytest.mark.parametrize("read", [read_corpus, read_dictionary])
@pytest.mark.parametrize(
    ("name", "as_named", "renamed"),
    [
        ("whatsapp.txt", "chat", "chat"),
        ("tweets.js", "JS", "script"),
        ("lexicon.lift", "LIFT", "XML"),
    ],
)
def test_other_formats_are_refused_by_name_or_content(inputs, save, read, name, as_named, renamed):
    path = inputs / "exports" / name
    with pytest.raises(InputError, match=f"{name}: .*{as_named}"):
        read(path)
    with pytest.raises(InputError, match=f"a.txt: .*{renamed}"):
        read(save("a.txt", path.read_bytes()))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("\u200e[04.03.24, 19:03:11] Uno: hola\n", "chat"),
        ("04/03/2024, 7:03\u202fp. m. - Uno: hola\n", "chat"),
        ("[19:03] <uno> hola\n", "chat"),
        ("Uno, [04.03.2024 19:03]\nhola\n", "chat"),
        ("<!DOCTYPE html>\n<p>hola</p>", "HTML"),
        ('<tmx version="1.4">\n <body>', "XML"),
        ('var posts = [\n {"text": "hola"}]', "script"),
        ("1\n00:00:01,000 --> 00:00:02,000\nhola", "subtitles"),
        ("{\\rtf1 hola}", "RTF"),
    ],
)
def test_more_text_that_is_not_one_document_a_line(save, content, name):
    with pytest.raises(InputError, match=name):
        read_corpus(save("a.txt", content))


def test_plain_lines_may_begin_like_those_formats(save):
    for first in ["<p>Soup</p>", "let x = 3 be the score", "3/4/24 was a Monday", "From here on"]:
        assert read_corpus(save("a.txt", f"{first}\n<p>Bread</p>")).texts[0] == first
    assert read_corpus(save("a.csv", "3/4/24, 7:02 PM - export\nid,text,url\n1,x,y")).texts == ["x"]
    assert len(read_dictionary(save("a.txt", "let go = soltar\nwater = agua"))) == 2
    assert read_corpus(save("pages/a.html", "<html>\n<p>Soup</p>").parent).tokens == [["soup"]]
