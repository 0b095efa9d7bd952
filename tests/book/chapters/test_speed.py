import numpy as np
import pandas as pd
import pytest

from cltc_book.chapters.speed import commands, measuring
from cltc_book.chapters.speed.workload import Workload
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import DataUnavailable
from cltc_lib.evaluation.results import KEY
from cltc_lib.extension import RidgeReg
from cltc_lib.linalg import top_k


def runs(benchmark, *measurements):
    return pd.DataFrame(
        row
        for run, (method, size, scores) in enumerate(measurements)
        for row in measuring.record(benchmark, size, method, scores, run)
    )


@pytest.fixture
def speed(defined_in):
    return defined_in("speed")


def judged(speed, *experiments):
    table = speed.verdicts(*experiments).dropna()
    return list(zip(table["Measured"].round(6), table["Verdict"], strict=True))


@pytest.mark.parametrize("name", ["partitioned", "brute_force", "faiss"])
def test_each_peer_finds_the_same_neighbours(name, speed):
    if name == "faiss":
        pytest.importorskip("faiss")
    peer = speed.load_faiss() if name == "faiss" else getattr(speed, name)
    rng = np.random.default_rng(0)
    queries, keys = speed.unit_vectors(20, rng), speed.unit_vectors(700, rng)
    assert np.array_equal(np.sort(peer(queries, keys, 10)), np.sort(top_k(queries, keys, 10)[0]))


def test_gensim_and_ridgereg_are_given_the_same_job(speed):
    given, source, target = speed.made_up_languages(1000)
    unknown = list(target.words[len(given) :])
    keyed = speed.for_gensim(source), speed.for_gensim(target)
    theirs = speed.extend_by_gensim(given, *keyed, unknown, batch=500)
    ours = speed.extend(RidgeReg, given, source, target)
    assert sum(map(len, theirs.values())) == len(ours) - len(given) == 9000
    assert theirs["t999"][0] == "s999"
    assert {(f"s{i}", f"t{i}") for i in range(1000)} <= set(ours.pairs())


def test_contenders_take_turns_and_a_slow_one_is_not_repeated(speed):
    elapsed = []
    speed.perf_counter = lambda: sum(elapsed)
    speed.repeats = 3
    contenders = {"quick": lambda: elapsed.append(1), "slow": lambda: elapsed.append(6)}
    assert list(speed.race("test", 5, contenders)["value"]) == [1, 6, 1, 1]


def test_the_peak_counts_what_the_work_has_let_go(speed):
    assert round(speed.peak_megabytes(lambda: len(bytes(5_000_000)))) == 5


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


def test_verdicts_use_the_fastest_repeat_at_the_largest_size(speed):
    times = [("top_k", 9, 3.3), ("top_k", 9, 7), ("top_k", 2, 0.1), ("Bare product", 9, 3)]
    times += [("scikit-learn", 9, 1.65)]
    measured = runs("search", *[(name, size, {"seconds": s}) for name, size, s in times])
    assert judged(speed, measured, pd.DataFrame()) == [(1.1, "met"), (0.5, "missed")]
    assert set(speed.verdicts(measured)["Verdict"][2:]) == {"not run"}
    assert speed.costs(measured).iloc[0].tolist() == ["top_k", "9", 3.3]


def test_start_up_time_does_not_hide_growth(speed):
    measured = [(1, 10, 50), (100, 11, 60), (1000, 30, 63)]
    measured = [("cltc predict", n, {"seconds": s, "megabytes": m}) for n, s, m in measured]
    assert judged(speed, runs("predict", *measured)) == [
        (10, "missed"),
        (2, "missed"),
        (1.05, "met"),
    ]


def test_a_missing_peer_names_its_extra(speed):
    speed.find_spec = lambda name: None
    with pytest.raises(DataUnavailable, match="peers"):
        speed.load_faiss()


def test_the_offline_benchmarks_feed_their_targets(speed):
    speed.queries, speed.keys = 5, 100
    peers = {"Bare product": speed.bare_product, "scikit-learn": speed.brute_force}
    experiments = [
        speed.time_search("search", peers),
        speed.time_extension(100),
        speed.time_extension(200),
        speed.time_fits(800),
        speed.time_bayes(500, words=300),
        speed.time_reading(100),
    ]
    assert not pd.concat(experiments).duplicated([*KEY, "run"]).any()
    assert speed.verdicts(*experiments)["Measured"].notna().sum() == 9


@pytest.fixture
def workload():
    names = [f"p{i}" for i in range(40)]
    labels = [("games",), ("mail",)] * 20
    english, german = (
        Corpus([f"{word} {name}" for name in names], labels, code, groups=names)
        for word, code in (("the", "en"), ("die", "de"))
    )
    return Workload(english, german, Dictionary.from_pairs([("a", "x"), ("the", "die")]), "games")


def test_the_files_have_their_sizes_and_share_no_original(workload, tmp_path):
    english = pd.read_csv(workload.labelled(tmp_path / "en.tsv", 500, 20), sep="\t")
    rare = workload.unlabelled(tmp_path / "de.tsv", 5000)
    german = pd.read_csv(tmp_path / "de.tsv", sep="\t")
    assert (len(english), english["label"].nunique(), len(german)) == (500, 20, 5000)
    assert rare.mean() == pytest.approx(0.01, abs=0.004)
    left, right = (set(x["text"].str.extractall(r"p(\d+)")[0]) for x in (english, german))
    assert len(left | right) > 30 and not left & right
    words = pd.read_csv(workload.words(tmp_path / "words.tsv", 7), sep="\t").drop_duplicates()
    assert len(words) == 7 and words.iloc[0].tolist() == ["the", "die"]


def test_training_grows_one_input_at_a_time(workload, monkeypatch):
    def cost(arguments):
        if "predict" in arguments:
            arguments[-1].write_text("label\n" + "games\n" * 2000)
            return None
        files = [x for x in arguments if str(x).endswith(".tsv")]
        return {"seconds": sum(len(x.read_bytes().splitlines()) - 1 for x in files), "megabytes": 1}

    monkeypatch.setattr(commands, "whole_process", cost)
    usual = {"labelled": 50, "unlabelled": 200, "classes": 2, "entries": 50}
    found = commands.training(workload, usual).set_index(["metric", "benchmark"])["value"]
    growth = {"labelled": 2.5, "unlabelled": 7, "classes": 1, "entries": 2.5}
    assert found["growth"].to_dict() == growth
    assert found["recall"].item() == 1 and found["precision"].item() < 0.02
