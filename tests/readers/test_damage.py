"""Garbled text, lost letters, homograph numbers, and files that unpack to too much."""

import gzip
import json
import tracemalloc
import zipfile

import pytest

from cltc_lib import limits
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = ["El niño ganó, voilà", "Ọjà wà ní ìlú", "Хлеб и вода", "Â wandara a tene"]


def garbled(text, encoding="latin-1"):
    return text.encode().decode(encoding)


def pairs(path, language="es"):
    return ",".join(map("=".join, read_dictionary(path, target_language=language).pairs()))


def test_garbled_exports(inputs):
    with pytest.warns(InputWarning, match="garbled"):
        assert read_corpus(inputs / "exports/messenger_garbled.json").texts == [
            "El médico llegó mañana.",
            "El campeón ganó otra vez.",
        ]
        answers = read_corpus(inputs / "exports/answers_garbled.csv").texts
    assert answers[2] == "La nadadora consiguió el título y un récord en el campeonato europeo."


@pytest.mark.parametrize("name", ["a.tsv", "a.jsonl", "a.xlsx"])
def test_garbled_texts_and_labels_come_back_beside_sound_ones(save, name):
    rows = [["fútbol", text] for text in TEXTS]
    rows += [[garbled(label), garbled(text)] for label, text in rows[:3]]
    content = {
        "a.tsv": garbled("\ufeff") + "\n".join(map("\t".join, [["label", "text"], *rows])),
        "a.jsonl": "\n".join(json.dumps({"label": a, "text": b}) for a, b in rows),
        "a.xlsx": {"S": [["label", "text"], *rows]},
    }
    with pytest.warns(InputWarning, match="garbled"):
        corpus = read_corpus(save(name, content[name]))
    assert (corpus.texts, corpus.classes) == (TEXTS + TEXTS[:3], ("fútbol",))


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_a_garbled_word_list_is_repaired_as_a_whole(save, encoding):
    path = save("a.tsv", garbled("child\tniño\nmoney\tkuɗi\nwater\t水\n", encoding))
    with pytest.warns(InputWarning, match="garbled"):
        assert pairs(path) == "child=niño,money=kuɗi,water=水"


def test_words_with_lost_letters_are_left_out(inputs, save):
    with pytest.warns(InputWarning, match=r"letters into \?.*line 3 \('\?ashi'\)"):
        assert pairs(inputs / "exports/words_question_marks.csv", "ha") == "water=ruwa"
    path = save("a.tsv", "child\tni?o, nene\ncoffee\tcaf?\nwhy?\tcómo?\ntea\tt\ufffd")
    with pytest.warns(InputWarning, match=r"letters into \?"):
        assert pairs(path) == "child=nene,why=cómo"
    with pytest.raises(InputError, match=r"no pairs.*letters into \?"):
        pairs(save("a.csv", "word,translation\nwater,????\nbread,????"))
    assert pairs(save("a.tsv", "water\tagua?\nbread\tpan (?sure)")) == "water=agua,bread=pan"
    with pytest.warns(InputWarning, match="lack a word or its translation"):
        assert pairs(save("a.tsv", "water\tagua?\nbread\t???\na\t**b**")) == "water=agua,a=b"


def test_texts_with_lost_letters_draw_a_warning(save):
    for text in ["El ni?o juega", "???? ? ????, ??? ????"]:
        with pytest.warns(InputWarning, match=r"letters into \?.*1 of 2 documents"):
            read_corpus(save("a.txt", f"{text}\nagua"))
    assert len(read_corpus(save("a.txt", "¿Qué? Why??? See example.org/news?id=7"))) == 1


def test_homograph_numbers_in_a_sample(inputs):
    expected = "bank=banco,bench=banco,candle=vela,sail=vela,water=agua"
    assert pairs(inputs / "exports/homographs.tsv") == expected


@pytest.mark.parametrize(
    "form",
    ["banco{}", "banco {}", "banco#{}", "banco ({})", "banco<sup>{}</sup>", "<sup>{}</sup>banco"],
)
def test_other_ways_to_number_homographs(save, form):
    path = save("a.tsv", f"bank\t{form.format(1)}\nbench\t{form.format(2)}")
    assert pairs(path) == "bank=banco,bench=banco"


@pytest.mark.parametrize(
    "expected",
    [
        "area=m²,volume=m³,gas=co₂,song=mp3,virus=covid19",
        "type 1=tipo 1,type 2=tipo 2",
        "mother=ma1,hemp=ma2,hello=ni3hao3,student=xue2sheng1",
        "a=word0,b=word1,c=word2",
    ],
)
def test_numbers_that_belong_to_a_word_stay(save, expected):
    assert pairs(save("a.tsv", expected.replace("=", "\t").replace(",", "\n"))) == expected


def peak_of_refusal(path, message):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            read_corpus(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "piece"), [("a.json.gz", b'{"text": "a"},\n'), ("a.txt.gz", b"\n")]
)
def test_a_small_file_that_unpacks_to_gigabytes_is_refused_unread(save, name, piece):
    packed = gzip.compress(b"[") + gzip.compress(piece * (2_000_000 // len(piece))) * 2000
    assert peak_of_refusal(save(name, packed), "limit of 100 times") < 10_000_000


def test_a_workbook_with_a_huge_cell_is_refused_unread(save, tmp_path):
    path = tmp_path / "huge.xlsx"
    with (
        zipfile.ZipFile(save("a.xlsx", {"S": [["text"], ["CELL"]]})) as small,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as huge,
    ):
        for name in small.namelist():
            huge.writestr(name, small.read(name).replace(b"CELL", b"a" * 31_000_000))
    assert peak_of_refusal(path, "limit of 100 times") < 10_000_000


def test_json_has_a_limit_of_its_own(save, monkeypatch):
    monkeypatch.setattr(limits, "LINE_LENGTH", 100)
    monkeypatch.setattr(limits, "JSON_BYTES", 1000)
    record = {"text": "agua"}
    for name in ["a.json", "a"]:
        assert len(read_corpus(save(name, json.dumps([record] * 40)))) == 40
    for indent in [None, 1]:
        with pytest.raises(InputError, match="limit of 1,000 bytes; save it as JSON Lines"):
            read_corpus(save("a.json", json.dumps([record] * 80, indent=indent)))
    assert len(read_corpus(save("a.jsonl", f"{json.dumps(record)}\n" * 80))) == 80
    for name, content in [("a.json", json.dumps(["a" * 101])), ("a.xlsx", {"S": [["a" * 101]]})]:
        with pytest.raises(InputError, match="longer than the limit of 100"):
            read_corpus(save(name, content))
