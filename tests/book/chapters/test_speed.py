import numpy as np
import pandas as pd
import pytest

from cltc_book.chapters.speed import commands, made_up, measuring, rivals
from cltc_book.chapters.speed.workload import Workload
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.evaluation.results import KEY
from cltc_lib.extension import RidgeReg
from cltc_lib.extension.base import DEMO_SEARCH
from cltc_lib.linalg import top_k


@pytest.mark.parametrize("name", ["argpartition", "scikit-learn", "faiss"])
def test_each_rival_finds_the_same_neighbours(name):
    if name == "faiss":
        pytest.importorskip("faiss")
    rng = np.random.default_rng(0)
    queries, keys = made_up.unit_vectors(20, rng), made_up.unit_vectors(700, rng)
    theirs = rivals.searches()[name](queries, keys, 10)
    assert np.array_equal(np.sort(theirs), np.sort(top_k(queries, keys, 10)[0]))


def test_gensim_and_ridgereg_are_given_the_same_job(monkeypatch):
    monkeypatch.setattr(rivals, "GENSIM_BATCH", 500)
    given, source, target = made_up.languages(1000, seed=0)
    theirs = rivals.gensim_extender(given, source, target)(target.words[len(given) :])
    ours = RidgeReg().fit(given, source, target).extend(10, **DEMO_SEARCH)
    assert sum(map(len, theirs.values())) == len(ours) - len(given) == 9000
    assert theirs["t999"][0] == "s999"
    assert {(f"s{i}", f"t{i}") for i in range(1000)} <= set(ours.pairs())


def test_contenders_take_turns_and_a_slow_one_is_not_repeated(monkeypatch):
    elapsed = []
    monkeypatch.setattr(measuring, "perf_counter", lambda: sum(elapsed))
    contenders = {"quick": lambda: elapsed.append(0.25), "slow": lambda: elapsed.append(6)}
    assert list(measuring.race("test", 5, contenders, 3)["value"]) == [0.25, 6, 0.25, 0.25]


def test_the_peak_counts_what_the_work_has_let_go():
    runs = measuring.peaks("test", 1, {"work": lambda: len(bytes(5_000_000))})
    assert round(runs["value"].item()) == 5


def test_the_least_is_the_fastest_repeat_at_the_largest_size():
    times = [("a", 9, 3.3), ("a", 9, 7), ("a", 2, 0.1), ("b", 9, 3)]
    runs = pd.DataFrame(
        row
        for method, size, seconds in times
        for row in measuring.record("test", size, method, {"seconds": seconds, "megabytes": 1})
    )
    assert measuring.least(runs).to_dict() == {"a": 3.3, "b": 3}


def test_a_launcher_is_charged_for_the_child_that_does_its_work():
    work = "import time; x = b'x' * 100_000_000; time.sleep(1.2)"
    launch = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])"
    assert measuring.whole_process(["-c", launch, work])["megabytes"] > 100


def test_a_process_is_charged_for_its_own_memory_only():
    idle = measuring.whole_process(["-c", "import time; time.sleep(0.1)"])["megabytes"]
    busy = measuring.whole_process(["-c", "import time; x = b'x' * 100_000_000; time.sleep(0.1)"])[
        "megabytes"
    ]
    assert busy - idle == pytest.approx(100, abs=15)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        measuring.whole_process(["-c", "1 / 0"])


def test_the_offline_races_give_one_row_for_each_measurement(defined_in):
    speed = defined_in("speed")
    speed.keys = 100
    extension = pd.concat([speed.time_extension(100), speed.time_extension(200)])
    runs = pd.concat([speed.time_search(), extension, speed.time_bayes(200, 300, 10)])
    assert len(extension) == 2 * 3 * 2  # sizes, contenders, metrics
    assert not runs.duplicated([*KEY, "run"]).any()


@pytest.fixture
def workload():
    names = [f"p{i}" for i in range(40)]
    labels = [("games",), ("mail",)] * 20
    english, german = (
        Corpus([f"{word} {name}" for name in names], labels, code, groups=names)
        for word, code in (("the", "en"), ("die", "de"))
    )
    return Workload(english, german, Dictionary.from_pairs([("a", "x"), ("the", "die")]))


def test_the_files_have_their_sizes_and_share_no_original(workload, tmp_path):
    english = pd.read_csv(workload.labelled(tmp_path / "en.tsv", 500), sep="\t")
    german = pd.read_csv(workload.unlabelled(tmp_path / "de.tsv", 700), sep="\t")
    assert (len(english), english["label"].nunique(), len(german)) == (500, 2, 700)
    left, right = (set(x["text"].str.extractall(r"p(\d+)")[0]) for x in (english, german))
    assert len(left | right) > 30 and not left & right
    words = pd.read_csv(workload.words(tmp_path / "words.tsv", 1), sep="\t")
    assert words.to_numpy().tolist() == [["the", "die"]]


def test_both_commands_are_given_each_amount_of_text(workload, monkeypatch):
    def documents_read(arguments, one_thread):
        [text] = [x for x in arguments if str(x).endswith("text.tsv")]
        return {"seconds": len(text.read_bytes().splitlines()) - 1}

    monkeypatch.setattr(commands, "whole_process", documents_read)
    runs = commands.train_and_predict(workload, [30, 200], labelled=50, pairs=2)
    assert list(runs["method"]) == ["cltc train", "cltc predict"] * 2
    assert list(runs["value"]) == list(runs["size"]) == [30, 30, 200, 200]


def test_large_collections_are_long_or_short_and_prediction_gets_new_text(workload, monkeypatch):
    read = []

    def pretend(arguments, one_thread):
        [text] = [x for x in arguments if str(x).endswith("text.tsv")]
        read.append(pd.read_csv(text, sep="\t")["text"])
        text.with_name("model.cltc").write_bytes(bytes(1000 * len(read)))
        return {"seconds": 1}

    monkeypatch.setattr(commands, "whole_process", pretend)
    runs = commands.large_collections(workload, 40, 30, labelled=50, pairs=2)
    shapes = [(len(texts), *texts.str.count("die ").unique()) for texts in read]
    assert shapes == [(40, 24), (40, 1), (30, 1)]
    made_up_words = [set(texts.str.extractall(r"(qz\w+)")[0]) for texts in read]
    assert list(map(len, made_up_words)) == [40 * 8, 40, 30]
    assert not made_up_words[1] & made_up_words[2]
    models = runs[runs["metric"] == "model_megabytes"].set_index("benchmark")["value"]
    assert models.to_dict() == {"articles": 0.001, "sentences": 0.002}
