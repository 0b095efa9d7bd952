"""``cltc train`` and ``cltc predict`` with their defaults, each timed as a process of its own."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from cltc_book.chapters.speed.measuring import record, whole_process
from cltc_book.chapters.speed.workload import Workload
from cltc_lib.transfer.adaptive.english import english_vectors


def train_and_predict(
    workload: Workload, unlabelled: Sequence[int], *, labelled: int, pairs: int
) -> pd.DataFrame:
    """The cost of training on so many unlabelled documents, and of then labelling them."""
    english_vectors()  # The English model is fetched and prepared before the clock starts.
    found = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        text, model = folder / "text.tsv", folder / "model.cltc"
        options: dict[str, str | Path] = {
            "--labelled": workload.labelled(folder / "english.tsv", labelled),
            "--dictionary": workload.words(folder / "words.tsv", pairs),
            "--unlabelled": text,
            "--language": str(workload.target.language),
            "--model": model,
        }
        commands: dict[str, list[str | Path]] = {
            "train": [part for option in options.items() for part in option],
            "predict": [model, text],
        }
        for size in unlabelled:
            workload.unlabelled(text, size)
            for command, arguments in commands.items():
                cost = whole_process(["-m", "cltc_lib", command, *arguments], one_thread=True)
                found += record("Adaptive", size, f"cltc {command}", cost)
    return pd.DataFrame(found)
