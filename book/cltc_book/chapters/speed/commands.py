"""``cltc train`` and ``cltc predict`` with their defaults, each timed as a process of its own."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from cltc_book.chapters.speed.measuring import record, whole_process
from cltc_book.chapters.speed.workload import Workload
from cltc_lib.transfer.adaptive.english import english_vectors

_ARTICLE = 24  # sentences


def train_and_predict(
    workload: Workload, unlabelled: Sequence[int], *, labelled: int, pairs: int
) -> pd.DataFrame:
    """The cost of training on so many unlabelled documents, and of then labelling them."""
    found = []
    with TemporaryDirectory() as name:
        text, model = Path(name, "text.tsv"), Path(name, "model.cltc")
        train = _training(workload, text, model, labelled, pairs)
        for size in unlabelled:
            workload.unlabelled(text, size)
            found += record("Adaptive", size, "cltc train", _cost(*train))
            found += record("Adaptive", size, "cltc predict", _cost("predict", model, text))
    return pd.DataFrame(found)


def large_collections(
    workload: Workload, unlabelled: int, new: int, *, labelled: int, pairs: int
) -> pd.DataFrame:
    """The cost of training on articles and on sentences, and of labelling ``new`` sentences."""
    found = []
    with TemporaryDirectory() as name:
        text, model = Path(name, "text.tsv"), Path(name, "model.cltc")
        train = _training(workload, text, model, labelled, pairs)
        for kind, sentences in {"articles": _ARTICLE, "sentences": 1}.items():
            workload.unlabelled(text, unlabelled, sentences)
            cost = _cost(*train) | {"model_megabytes": model.stat().st_size / 1e6}
            found += record(kind, unlabelled, "cltc train", cost)
        workload.unlabelled(text, new, sentences=1, after=unlabelled)
        found += record("new sentences", new, "cltc predict", _cost("predict", model, text))
    return pd.DataFrame(found)


def _training(
    workload: Workload, text: Path, model: Path, labelled: int, pairs: int
) -> list[str | Path]:
    """The command that trains ``model`` on ``text``. Its other files are written beside these."""
    english_vectors()  # The English model is fetched and prepared before the clock starts.
    options: dict[str, str | Path] = {
        "--labelled": workload.labelled(text.with_name("english.tsv"), labelled),
        "--dictionary": workload.words(text.with_name("words.tsv"), pairs),
        "--unlabelled": text,
        "--language": str(workload.target.language),
        "--model": model,
    }
    return ["train", *(part for option in options.items() for part in option)]


def _cost(*arguments: str | Path) -> dict[str, float]:
    return whole_process(["-m", "cltc_lib", *arguments], one_thread=True)
