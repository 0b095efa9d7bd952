"""Messages sent after the 2010 earthquake in Haiti, and the needs that they speak of (Munro 2012).

These are real people's pleas, and some name streets. The set's makers forbid anything that could
identify a sender, so show words and counts from it, and never a message.
"""

from functools import cache

import numpy as np
import pandas as pd

from cltc_lib.corpus import Corpus
from cltc_lib.datasets.download import github_file
from cltc_lib.datasets.lexicons import lexicon
from cltc_lib.datasets.vectors import text_vectors, word_vectors
from cltc_lib.errors import check_choice
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Split, folds

LABELS = (
    "aid_centers", "buildings", "clothing", "cold", "death", "earthquake", "electricity", "fire",
    "floods", "food", "hospitals", "medical_help", "medical_products", "military",
    "missing_people", "money", "refugees", "search_and_rescue", "security", "shelter", "shops",
    "storm", "tools", "transport", "water",
)  # fmt: skip
"""The specific topics: no parent of others, no "other", no intent, and none that is never given."""

_FIRST_ID_ELSEWHERE = 12_000  # Later rows are from other disasters, and from the news.
_FOLDS = 4


@cache
def messages(file: str) -> pd.DataFrame:
    """The rows of the "validation" or the "test" file, each id once.

    ``message`` is in English, ``labels`` holds tuples, and ``is_haitian`` marks the rows whose
    ``original`` was sent in Haiti, is not in English and repeats no other. ``date_haiti`` gives
    their day.
    """
    check_choice("file", file, ("validation", "test"))
    path = github_file("rmunro/disaster_response_messages", f"disaster_response_{file}.csv")
    rows = pd.read_csv(path, keep_default_na=False).drop_duplicates("id", ignore_index=True)
    marks = rows[list(LABELS)].to_numpy() == 1
    rows["labels"] = [tuple(LABELS[j] for j in np.flatnonzero(row)) for row in marks]
    original = rows["original"].str.strip()
    is_translated = (original != "") & (original != rows["message"].str.strip())
    rows["is_haitian"] = (rows["id"] < _FIRST_ID_ELSEWHERE) & is_translated & ~original.duplicated()
    return rows[["id", "message", "original", "labels", "is_haitian", "date_haiti"]]


def disaster_benchmark(
    language: str = "ht", split: str = "test", vectors: str = "none"
) -> Benchmark:
    """The validation file's English is trained on, and Haitian originals are read and scored.

    With the ``language`` "en" their human translations take their place, as a ceiling. The
    ``split`` "test" scores the test file. "dev" scores the validation file's own originals in four
    folds. Either way, no translation of a scored message is trained on. ``vectors`` is "none", or
    names English ones as for :func:`~cltc_lib.datasets.word_vectors`; the target's are then
    trained on the other file's messages, none of which is scored.
    """
    check_choice("language", language, ("ht", "en"))
    check_choice("split", split, ("dev", "test"))
    english = messages("validation")
    haitian = messages("test" if split == "test" else "validation").query("is_haitian")
    source = _corpus(english, "message", "en")
    column = "original" if language == "ht" else "message"
    target = _corpus(haitian, column, language)
    fold = folds(target.groups, _FOLDS if split == "dev" else 1, seed=0)
    splits = []
    for number in np.unique(fold):
        scored = fold == number
        unseen = ~english["message"].isin(haitian["message"][scored]).to_numpy()
        text = target.with_tokens(target.tokens)
        native = text.take(~scored)
        splits.append(Split(source.take(unseen), native, text.with_labels(), text.take(scored)))
    dictionary = lexicon("disaster", "ht")
    source_vectors = target_vectors = None
    if vectors != "none":
        others = messages("validation" if split == "test" else "test").query("is_haitian")
        source_vectors = word_vectors("en", vectors)
        target_vectors = text_vectors(_corpus(others, column, language).tokens)
    return Benchmark(
        "disaster",
        source,
        target,
        dictionary if language == "ht" else dictionary.take([]),
        source_vectors=source_vectors,
        target_vectors=target_vectors,
        splits=splits,
        variant="dev" if split == "dev" else "",
    )


def _corpus(rows: pd.DataFrame, column: str, language: str) -> Corpus:
    ids = [str(number) for number in rows["id"]]
    return Corpus(list(rows[column]), list(rows["labels"]), language, ids, groups=ids)
