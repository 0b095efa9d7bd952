import csv
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import openpyxl
import pytest
from sklearn import metrics

from cltc_lib import CrossLingualClassifier, datasets
from cltc_lib.datasets.example import FILES, FOLDER
from cltc_lib.errors import DataUnavailable, InputError
from cltc_lib.model import word_vectors
from cltc_lib.readers.corpora import read_corpus
from cltc_lib.readers.dictionaries import read_dictionary
from cltc_lib.sheets import write_sheet

TRAIN = "train --labelled english.tsv --dictionary words.tsv --model es.cltc --method dictonly"
STORED = Path(__file__).parents[1] / "model" / "version1"


@pytest.fixture(autouse=True)
def in_a_copy_of_the_example(tmp_path, monkeypatch):
    for name in FILES:
        shutil.copy(FOLDER / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets, "pretrained_available", lambda language="en": False)


def table(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def write(name, text, encoding="utf-8", errors=None):
    Path(name).write_text(text, encoding=encoding, errors=errors)


def test_a_suggested_sheet_filled_in_part_is_a_dictionary(cltc):
    cltc("suggest --labelled english.tsv -n 40 -o todo.xlsx")
    known, book = dict(read_dictionary("words.tsv").pairs()), openpyxl.load_workbook("todo.xlsx")
    header, *rows = book.active.iter_rows()
    assert [cell.value for cell in header] == ["word", "translation", "class", "example"]
    assert len(rows) == 40 and len({row[2].value for row in rows[:4]}) == 4
    for word, translation, *_ in rows[:30]:
        translation.value = known.get(word.value)
    book.save("todo.xlsx")
    cltc(TRAIN.replace("words.tsv", "todo.xlsx"))
    assert json.loads(cltc("evaluate es.cltc spanish_labelled.tsv --json")[0])["accuracy"] > 0.5
    later = table(cltc("suggest --labelled english.tsv -n 9 --skip words.tsv")[0])
    assert len(later) == 9 and not {row["word"] for row in later} & set(known)


def test_a_swapped_list_is_turned_round(cltc):
    write("swapped.tsv", "arroz\trice\nequipo\tteam\nbanco\tbank\n")
    said = cltc(f"{TRAIN} --dictionary swapped.tsv")[1]
    assert "swapped.tsv has the target language first" in said and "81 of 81 pairs" in said


def test_several_word_lists_are_joined(cltc):
    write("more.tsv", "rice\tarroz\nteam\tequipo\n")
    assert "81 of 81 pairs are usable" in cltc(f"{TRAIN} --dictionary more.tsv")[1]


def test_predictions_keep_order_and_ids_and_mark_unknown_text(cltc):
    cltc(TRAIN)
    Path("english.tsv").unlink(), Path("words.tsv").unlink()
    write("new.csv", "Text,ID\nel banco,02\n,=1+1\n=equipo <b>,02\n")
    out, err = cltc("predict es.cltc new.csv --probabilities --with-text")
    first, empty, last = table(out)
    assert [(row["id"], row["label"]) for row in (first, last)] == [
        ("02", "money"),
        ("02", "sport"),
    ]
    assert (empty["id"], empty["known_words"], empty["note"]) == ("'=1+1", "0", "no known words")
    assert last["text"] == "'=equipo <b>" and last["score"] == last["p_sport"]
    assert "1 of 3 documents have no word" in err
    assert CrossLingualClassifier.load("es.cltc").predict("new.csv")[2] == "sport"


def test_documents_without_ids_are_numbered_across_batches(cltc):
    cltc(TRAIN)
    write("lines.txt", "el banco\nel equipo\n" * 250)
    rows = table(cltc("predict es.cltc lines.txt")[0])
    assert [row["id"] for row in rows] == [str(n) for n in range(1, 501)]
    assert [row["label"] for row in rows] == ["money", "sport"] * 250


def test_other_columns_and_encodings_give_the_same_model(cltc):
    cltc(f"{TRAIN} --unlabelled spanish.tsv --method CLMM")
    clean = Path("es.cltc").read_bytes()
    for name in FILES:
        text = Path(name).read_text(encoding="utf-8").replace("label\ttext", "Topic\tBody")
        write(name, text.replace("\n", "\r\n"), "utf-16")
    flags = "--encoding utf-16 --text-column body --label-column topic"
    cltc(f"{TRAIN} --unlabelled spanish.tsv --method CLMM {flags} --unlabelled-column text")
    assert Path("es.cltc").read_bytes() == clean
    assert "accuracy\t0." in cltc(f"evaluate es.cltc spanish_labelled.tsv {flags}")[0]


def test_evaluate_agrees_with_scikit_learn_and_counts_unknown_labels_as_errors(cltc):
    cltc(TRAIN)
    with Path("spanish_labelled.tsv").open("a", encoding="utf-8") as stream:
        stream.write("x\tweather\tllueve sobre el banco\n")
    truth = [label for (label,) in read_corpus("spanish_labelled.tsv").labels]
    said = [row["label"] for row in table(cltc("predict es.cltc spanish_labelled.tsv")[0])]
    out, err = cltc("evaluate es.cltc spanish_labelled.tsv --json")
    scores = json.loads(out)
    assert "count as errors: weather" in err and scores["documents"] == 61
    assert scores["accuracy"] == scores["micro_f1"] == metrics.accuracy_score(truth, said)
    assert scores["macro_f1"] == pytest.approx(metrics.f1_score(truth, said, average="macro"))
    theirs = metrics.classification_report(truth, said, output_dict=True, zero_division=0)
    for name, ours in scores["classes"].items():
        assert list(ours.values())[:4] == pytest.approx(list(theirs[name].values()))


def test_several_labels_go_in_and_come_out(cltc):
    write("english.tsv", "label\ttext\n" + "a\tbank\nb\tteam\na;b\tbank team\nc\tbread\n" * 5)
    assert "multi-label" in cltc(TRAIN)[1]
    write("new.tsv", "label\ttext\nb,a\tequipo banco banco equipo\nc\tpan pan\n")
    both, one = table(cltc("predict es.cltc new.tsv")[0])
    assert (sorted(both["label"].split("|")), one["label"]) == (["a", "b"], "c")
    assert json.loads(cltc("evaluate es.cltc new.tsv --json")[0])["micro_f1"] == 1
    reasons = table(cltc("explain es.cltc new.tsv -n 1")[0])
    assert {row["word"]: row["label"] for row in reasons} == {
        "banco": "a",
        "equipo": "b",
        "pan": "c",
    }


def test_explain_shows_words_and_translations(cltc):
    cltc(TRAIN)
    write("new.txt", "El equipo del banco ganó\nzzz\n")
    *reasons, unknown = table(cltc("explain es.cltc new.txt")[0])
    found = {(row["label"], row["word"], row["translations"]) for row in reasons}
    assert found == {("sport", "equipo", "team"), ("sport", "ganó", "won")}
    assert float(reasons[0]["weight"]) >= float(reasons[1]["weight"]) > 0
    assert (unknown["id"], unknown["note"]) == ("2", "no known words")


def test_extend_writes_a_dictionary_and_notices_a_swap(cltc):
    points = ["1 0 0", "0 1 0", "0 0 1", "-1 -1 0.2", "0.9 0.5 -0.7"]
    for name, words in ("en", "water bread child market ball"), ("es", "agua pan niño plaza balón"):
        write(f"{name}.vec", "".join(map("{} {}\n".format, words.split(), points)))
    write("seed.tsv", "water\tagua\nbread\tpan\nchild\tniño\nmarket\tplaza\ncloud\tnube\n")
    extend = "extend --dictionary seed.tsv --method procrustes -k 1"
    _, err = cltc(f"{extend} --source-vectors en.vec --target-vectors es.vec -o more.csv")
    assert "4 of 5 pairs have both vectors; not cloud = nube" in err
    expected = {*read_dictionary("seed.tsv").pairs(), ("ball", "balón")}
    assert set(read_dictionary("more.csv").pairs()) == expected
    _, err = cltc(f"{extend} --source-vectors es.vec --target-vectors en.vec", fails=True)
    assert "seed.tsv: 0 of 5" in err and "swapped" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{TRAIN} --model words.tsv", "words.tsv: is also an input"),
        (f"{TRAIN} --model missing/es.cltc", "missing/es.cltc: cannot be written"),
        (f"{TRAIN} --model .", "is a folder"),
        (f"{TRAIN} --unlabelled .", "lies in the input folder"),
        (f"{TRAIN} --unlabelled missing.tsv", "missing.tsv: No such file"),
        (f"{TRAIN} --source-vectors missing.vec", "missing.vec: no such file"),
        (f"{TRAIN} --method MonoTrain", "needs labelled text in the target language"),
        (f"{TRAIN} --labelled spanish.tsv", "--label-column"),
        (f"{TRAIN} --unlabelled words.tsv", "choose a column with --unlabelled-column"),
        (f"{TRAIN} --encoder x", "DictOnly does not work with an encoder"),
        ("predict es.cltc spanish.tsv -o ./spanish.tsv", "is also an input"),
        ("predict es.cltc spanish.tsv -o out.json", "cannot write .json"),
        ("predict spanish.tsv es.cltc", "spanish.tsv: not a cltc model"),
        ("predict missing.cltc spanish.tsv", "missing.cltc: No such file"),
        ("predict es.cltc latin1.txt -o old.tsv", "--encoding"),
        ("evaluate es.cltc spanish.tsv --label-column id", "none of its labels"),
        ("suggest --labelled english.tsv --skip words.tsv -o words.tsv", "is also an input"),
        ("extend --dictionary x --source-vectors y --target-vectors z --method x", "TransLP"),
        ("example .", "words.tsv: exists and would be lost"),
    ],
)
def test_a_fault_is_one_line_and_changes_no_file(cltc, line, message):
    shutil.copy(STORED / "translated.cltc", "es.cltc")
    write("words.tsv", "team\tequipo\nbank\tbanco\n")
    write_sheet(["id", "label"], [["1", "sport"]], Path("old.tsv"))
    write("latin1.txt", "el equipo\n" * 500 + "el café\n", "latin-1")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    out, err = cltc(line, fails=True)
    assert out == "" and len(err.splitlines()) == 1 and message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_memory_does_not_grow_with_the_documents(cltc):
    peaks = []
    for size in (1, 1200, 3600):
        write("many.txt", "".join(f"el equipo {n} {'a' * 1000}\n" for n in range(size)))
        tracemalloc.start()
        cltc(f"predict {shlex.quote(str(STORED / 'adaptive.cltc'))} many.txt -o out.tsv")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.3 * peaks[1]


def test_predict_loads_no_training_library():
    script = """if True:
        import sys
        from cltc_lib.cli import app
        for model in sys.argv[2:]:
            app(["predict", model, sys.argv[1]], standalone_mode=False)
        heavy = {"sklearn", "gensim", "pandas", "matplotlib", "openpyxl", "joblib", "spacy"}
        print(sorted(heavy & set(sys.modules)))
    """
    line = [sys.executable, "-c", script, FOLDER / "spanish.tsv", *STORED.glob("*.cltc")]
    line.append(STORED.parent / "version2" / "adaptive_none.cltc")
    lines = subprocess.run(line, capture_output=True, check=True).stdout.splitlines()
    assert len(lines) > 4 * 160 and lines[-1] == b"[]"


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    line = ["-m", "cltc_lib", "predict", STORED / "adaptive.cltc", FOLDER / "spanish.tsv"]
    ended = subprocess.run([sys.executable, *line], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ended.stderr == b""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_suggest_never_writes_over_translations(cltc, encoding):
    line = "suggest --labelled english.tsv -n 4 -o todo.csv"
    cltc(line), cltc(line)
    filled = Path("todo.csv").read_text("utf-8-sig").replace(",,", ",niño,", 1)
    write("todo.csv", filled, encoding)
    assert "todo.csv: was changed" in cltc(line, fails=True)[1]
    assert Path("todo.csv").read_text(encoding) == filled
    assert "standard output" in cltc(line.replace("todo.csv", "-"), fails=True)[1]


def test_evaluate_reads_labels_as_training_did(cltc):
    def accuracy():
        cltc(TRAIN)
        return json.loads(cltc("evaluate es.cltc spanish_labelled.tsv --json")[0])["accuracy"]

    clean = accuracy()
    for name, spell in [("english.tsv", str), ("spanish_labelled.tsv", str.upper)]:
        corpus = read_corpus(name)
        labels = [spell(label.replace("food", "food, drink")) for (label,) in corpus.labels]
        write(name, "\n".join(map("{}\t{}".format, ["label", *labels], ["text", *corpus.texts])))
    assert accuracy() == clean


def facts(cltc, line):
    return json.loads(cltc(f"report es.cltc {line} --json").out)


@pytest.mark.parametrize("name", ["said.tsv", "said.xlsx"])
def test_a_models_own_predictions_are_never_the_truth(cltc, name):
    cltc(TRAIN)
    cltc(f"predict es.cltc spanish.tsv --with-text -o {name}")
    assert facts(cltc, name)["accuracy"] is None
    for line in (
        f"evaluate es.cltc {name}",
        f"report es.cltc spanish.tsv --audit {name}",
        f"{TRAIN} --answers {name}",
    ):
        assert "predictions" in cltc(line, fails=True).err
    assert CrossLingualClassifier.load("es.cltc").report(name)["accuracy"] is None


def test_accuracy_comes_only_from_labels_that_are_meant_as_the_truth(cltc):
    cltc(TRAIN)
    expected = json.loads(cltc("evaluate es.cltc spanish_labelled.tsv --json").out)["accuracy"]
    assert facts(cltc, "spanish_labelled.tsv")["accuracy"]["value"] == expected
    labelled = Path("spanish_labelled.tsv").read_text("utf-8")
    write("other.tsv", labelled.replace("label", "Category", 1))
    assert facts(cltc, "other.tsv")["accuracy"] is None
    assert facts(cltc, "other.tsv --label-column category")["accuracy"]["value"] == expected
    unrelated = facts(cltc, "spanish_labelled.tsv --label-column id")
    assert unrelated["accuracy"] is None and "not one is a class" in unrelated["cautions"][0]


def test_a_rejected_audit_gives_no_figure(cltc):
    cltc(TRAIN)
    assert facts(cltc, "spanish.tsv --audit audit.tsv")["accuracy"]["documents"] == 40
    rows = table(cltc("predict es.cltc spanish.tsv --with-text").out)
    surest = sorted(rows, key=lambda row: -float(row["score"]))[:30]
    write("surest.tsv", "text\tlabel\n" + "".join(f"{x['text']}\t{x['label']}\n" for x in surest))
    assert "accuracy is not known" in cltc("report es.cltc spanish.tsv --audit surest.tsv").out
    rejected = [facts(cltc, "spanish.tsv --audit surest.tsv")]
    cltc(f"{TRAIN} --answers audit.tsv")
    rejected.append(facts(cltc, "spanish.tsv --audit audit.tsv"))
    for found in rejected:
        assert found["accuracy"] is None and found["share_intervals"] is None
        assert "not a random sample" in found["cautions"][0]


@pytest.mark.parametrize("sheet", ["answers.tsv", "words.tsv", "keywords.tsv"])
def test_no_command_writes_over_a_filled_sheet(cltc, sheet):
    shutil.copy(STORED / "translated.cltc", "es.cltc")
    shutil.copy(sheet, "mine.tsv")
    for line in (
        "predict es.cltc spanish.tsv -o",
        "explain es.cltc spanish.tsv -o",
        "ask es.cltc spanish.tsv -o",
        "report es.cltc spanish.tsv -o",
        "suggest --labelled english.tsv -o",
        "extend --dictionary words.tsv --source-vectors x --target-vectors y -o",
        "train --labelled english.tsv --dictionary words.tsv --model",
    ):
        assert "would be lost" in cltc(line, "mine.tsv", fails=True).err
    with pytest.raises(InputError, match="would be lost"):
        CrossLingualClassifier.load("es.cltc").save("mine.tsv")
    assert Path("mine.tsv").read_bytes() == Path(sheet).read_bytes()


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.xlsx"])
def test_the_tools_own_untouched_sheets_may_be_replaced(cltc, name):
    shutil.copy(STORED.parent / "version2" / "adaptive.cltc", "es.cltc")
    write("few.txt", "el equipo; el banco, el pan\n=1+1\n")
    for line in (
        "predict es.cltc few.txt --probabilities --with-text",
        "explain es.cltc few.txt",
        "ask es.cltc few.txt",
        "suggest --model es.cltc --unlabelled spanish_labelled.tsv -n 6",
        "predict es.cltc few.txt",
    ):
        assert "would be lost" not in cltc(line, "-o", name).err


def test_stray_second_labels_change_nothing_unless_the_user_says_so(cltc):
    cltc(TRAIN)
    clean = Path("es.cltc").read_bytes()
    scores = cltc("evaluate es.cltc spanish_labelled.tsv").out
    for name in ("english.tsv", "spanish_labelled.tsv"):
        write(name, Path(name).read_text("utf-8").replace("food\t", "food|sport\t", 1))
    text = Path("english.tsv").read_text("utf-8")
    write("english.tsv", text.replace("money\t", "unsure|money\t", 1))
    assert "--multi-label" in cltc(TRAIN).err
    assert Path("es.cltc").read_bytes() == clean
    assert cltc("evaluate es.cltc spanish_labelled.tsv").out == scores
    assert "5 classes, multi-label" in cltc(f"{TRAIN} --multi-label").err
    write("english.tsv", "label\ttext\n" + "a\tbank\nb\tteam\na;b\tbank team\n" * 5)
    assert "2 classes, one label a document" in cltc(f"{TRAIN} --single-label").err


def test_without_the_english_model_training_stops_unless_told_to_go_on(cltc, monkeypatch):
    def offline(language):
        raise DataUnavailable("no English model")

    monkeypatch.setattr(word_vectors, "english_vectors", offline)
    line = f"{TRAIN} --method adaptive"
    assert "no English model" in cltc(line, fails=True).err and not Path("es.cltc").exists()
    cltc(f"{line} --source-vectors none")
    assert Path("es.cltc").exists()


def test_answers_that_match_no_document_are_reported(cltc):
    line = f"{TRAIN} --unlabelled spanish.tsv --answers answers.tsv"
    told = cltc(line).err
    assert "no unlabelled document: 3." in told and "answers.tsv, line 9 (id w1)" in told
    assert "warning" not in told
    assert "answers.tsv" not in CrossLingualClassifier.load("es.cltc").report_
    write("answers.tsv", Path("answers.tsv").read_text("utf-8"), "ascii", errors="replace")
    assert "warning: 7 of the 10 answers match no unlabelled document" in cltc(line).err


def test_garbled_answers_give_the_same_model(cltc):
    line = f"{TRAIN} --unlabelled spanish.tsv --answers answers.tsv"
    cltc(line)
    clean = Path("es.cltc").read_bytes()
    write("answers.tsv", Path("answers.tsv").read_text("cp1252"), "utf-8-sig")
    cltc(line)
    assert Path("es.cltc").read_bytes() == clean


def test_an_audit_with_merged_label_cells_counts_in_full(cltc):
    cltc(TRAIN)
    audit, book = read_corpus("audit.tsv"), openpyxl.Workbook()
    book.active.append(["label", "text"])
    for label in audit.classes:
        first = book.active.max_row + 1
        for text in audit.take([own == (label,) for own in audit.labels]).texts:
            book.active.append([label, text])
        book.active.merge_cells(f"A{first}:A{book.active.max_row}")
    book.save("audit.xlsx")
    merged = facts(cltc, "spanish.tsv --audit audit.xlsx")
    assert merged["shares"] == facts(cltc, "spanish.tsv --audit audit.tsv")["shares"]
    assert merged["accuracy"]["documents"] == 40
