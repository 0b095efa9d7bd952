"""The languages of chapters 11 to 13: an experiment runs on a chosen few, or on them all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from cltc_book.names import language_name, listed
from cltc_lib import Benchmark, load_benchmark

TEXTS = {
    "masakhanews": "Articles",
    "sib200": "Sentences",
    "afrisenti": "Tweets",
    "nusax": "Reviews",
    "injongo": "Requests",
    "debian-tags": "Package descriptions",
    "own": "Your documents",
}
"""What the documents of each data set are."""


@dataclass(frozen=True)
class Panel:
    """The languages over which a chapter takes its means.

    ``every`` holds their codes by data set. The ``chosen`` ones are run, or all with
    ``everything``. A reader's own files take the place of them all.
    """

    chapter: Any  # The notebook's `Chapter`, which stands in a higher layer.
    every: Mapping[str, Sequence[str]]
    chosen: Sequence[str]
    everything: bool

    def load(self, dataset: str, language: str, **options: Any) -> Benchmark:
        """One language's benchmark, without the word vectors that Adaptive has no need of."""
        return self.chapter.own_data or load_benchmark(dataset, language, vectors="none", **options)

    def run(
        self, name: str, experiment: Callable[[str, str], pd.DataFrame], when: bool = True
    ) -> pd.DataFrame:
        """The rows of ``experiment(dataset, language)``, and the set in words as ``texts``.

        It is not run if ``when`` is false, or if none of its languages is chosen.
        """
        every = {"own": self.chosen} if self.chapter.own_data else self.every
        cases = [
            (dataset, code)
            for dataset, codes in every.items()
            for code in codes
            if self.everything or code in self.chosen
        ]

        def on_each() -> pd.DataFrame:
            return pd.concat([experiment(*case) for case in cases], ignore_index=True)

        runs = self.chapter.experiment(name, on_each, when=when and bool(cases))
        runs = runs.assign(texts=runs["dataset"].map(TEXTS))
        return runs.sort_values(["texts", "language"], kind="stable", ignore_index=True)


def scope(runs: pd.DataFrame) -> str:
    """Sentences for a caption, which name every language of these rows.

    >>> scope(pd.DataFrame({"texts": "Articles", "language": ["yor", "hau", "yor"]}))
    'Articles in Hausa and Yoruba.'
    """
    sentences = []
    for texts, codes in runs.groupby("texts")["language"]:
        names = sorted(language_name(code) for code in codes.unique())
        alone = " alone" if len(names) == 1 else ""
        sentences.append(f"{texts} in {listed(names)}{alone}.")
    return " ".join(sentences)
