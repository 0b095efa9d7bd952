"""``cltc train`` and ``cltc predict`` with their defaults, each timed as a process of its own."""

import pickle
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import precision_score, recall_score
from sklearn.pipeline import make_pipeline

from cltc_book.chapters.speed.measuring import record, whole_process
from cltc_book.chapters.speed.workload import Workload

_TFIDF = """
import csv, pickle, sys
model = pickle.load(open(sys.argv[1], "rb"))
rows = csv.DictReader(open(sys.argv[2], encoding="utf-8-sig"), delimiter="\\t")
csv.writer(sys.stdout).writerows(enumerate(model.predict([row["text"] for row in rows])))
"""
_CLTC = ["-m", "cltc_lib"]
_LONG = 100_000  # Documents. A file this long is labelled once.


def training(workload: Workload, usual: Mapping[str, int], factor: int = 10) -> pd.DataFrame:
    """Train at the ``usual`` sizes, then with each of them in turn multiplied by ``factor``.

    The sizes are ``labelled`` and ``unlabelled`` documents, ``classes``, and ``entries`` of the
    word list. The model of the longest unlabelled file then labels it, to find the rare class.
    """
    with TemporaryDirectory() as name:
        folder = Path(name)
        base, _ = _train(workload, folder, **usual)
        found = record("usual", 0, "cltc train", base)
        for what, size in usual.items():
            cost, rare = _train(workload, folder, **{**usual, what: factor * size})
            cost["growth"] = cost["seconds"] / base["seconds"]
            if what == "unlabelled":
                cost |= _rare_class_found(workload, folder, rare)
            found += record(what, factor * size, "cltc train", cost)
    return pd.DataFrame(found)


def predicting(
    workload: Workload, sizes: Mapping[str, int], documents: int, repeats: int
) -> pd.DataFrame:
    """Label one document, so many, and ten times as many, with a model trained at these sizes.

    The peer is a script that loads a fitted ``TfidfVectorizer`` and a linear model, and labels the
    two shorter files. It is fitted to the same unlabelled text, so that it knows as many words.
    """
    found = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        _train(workload, folder, **sizes)
        text = folder / "text.tsv"
        peer = folder / "peer.pickle"
        texts = pd.read_csv(text, sep="\t")["text"]
        pipeline = make_pipeline(TfidfVectorizer(), SGDClassifier(max_iter=1, tol=None))
        pipeline.fit(texts, texts.index % sizes["classes"])  # Any labels will do for a timing.
        peer.write_bytes(pickle.dumps(pipeline))
        commands: dict[str, list[str | Path]] = {
            "cltc predict": [*_CLTC, "predict", folder / "model.cltc", text],
            "scikit-learn": ["-c", _TFIDF, peer, text],
        }
        for size in (1, documents, 10 * documents):
            workload.unlabelled(text, size)
            methods = list(commands) if size <= documents else ["cltc predict"]
            for run in range(repeats if size < _LONG else 1):
                for method in methods:
                    found += record("predict", size, method, whole_process(commands[method]), run)
    return pd.DataFrame(found)


def _train(
    workload: Workload, folder: Path, labelled: int, unlabelled: int, classes: int, entries: int
) -> tuple[dict[str, float], list[bool]]:
    """Write the files and train on them. Returns the cost, and which documents are rare."""
    rare = workload.unlabelled(folder / "text.tsv", unlabelled)
    options: dict[str, str | Path] = {
        "--labelled": workload.labelled(folder / "english.tsv", labelled, classes),
        "--dictionary": workload.words(folder / "words.tsv", entries),
        "--unlabelled": folder / "text.tsv",
        "--language": str(workload.target.language),
        "--model": folder / "model.cltc",
    }
    arguments = [part for option in options.items() for part in option]
    return whole_process([*_CLTC, "train", *arguments]), rare.tolist()


def _rare_class_found(workload: Workload, folder: Path, rare: list[bool]) -> dict[str, float]:
    """Label the text that :func:`_train` left in the folder, with the model that it left."""
    labels = folder / "out.tsv"
    whole_process([*_CLTC, "predict", folder / "model.cltc", folder / "text.tsv", "-o", labels])
    chosen = pd.read_csv(labels, sep="\t")["label"] == workload.rare
    return {
        "recall": recall_score(rare, chosen, zero_division=0),
        "precision": precision_score(rare, chosen, zero_division=0),
    }
