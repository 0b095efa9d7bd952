"""The languages of chapters 11 to 13: a few are run, and the stored run supplies the others."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import pandas as pd

from cltc_book.names import language_name, listed
from cltc_lib import Benchmark, load_benchmark
from cltc_lib.evaluation.results import KEY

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

    chapter: Any
    every: Mapping[str, Sequence[str]]
    chosen: Sequence[str]
    everything: bool

    def load(self, dataset: str, language: str, **options: Any) -> Benchmark:
        """One language's benchmark, without the word vectors that Adaptive has no need of."""
        return self.chapter.own_data or load_benchmark(dataset, language, vectors="none", **options)

    def run(
        self, name: str, experiment: Callable[[str, str], pd.DataFrame], **settings: Any
    ) -> pd.DataFrame:
        """The rows of ``experiment(dataset, language)``, and the set in words as ``texts``.

        ``settings`` are the parameters that it depends on. Stored rows that were made with others
        are left out, so that all the points of a curve are means over the same languages.
        """
        stamp = " ".join(f"{key}={value}" for key, value in settings.items())

        def stamped(dataset: str, language: str) -> pd.DataFrame:
            return experiment(dataset, language).assign(settings=stamp)

        if self.chapter.own_data:
            runs = self.chapter.experiment(name, stamped, "own", self.chosen[0])
        else:
            runs = self._with_settings(self._here_and_stored(name, cache(stamped)), stamp)
        runs = runs.assign(texts=runs["dataset"].map(TEXTS))
        return runs.sort_values(["texts", "language"], kind="stable", ignore_index=True)

    def _here_and_stored(
        self, name: str, experiment: Callable[[str, str], pd.DataFrame]
    ) -> pd.DataFrame:
        """The rows of the chosen languages, followed by those of every other."""
        cases = [(dataset, code) for dataset, codes in self.every.items() for code in codes]
        chosen = [(dataset, code) for dataset, code in cases if code in self.chosen]

        def on(some: list[tuple[str, str]]) -> pd.DataFrame:
            frames = [experiment(dataset, code) for dataset, code in some]
            return pd.concat(frames).drop_duplicates([*KEY, "run"], ignore_index=True)

        frames = [self.chapter.experiment(name, on, chosen)] if chosen else []
        if self.everything:
            frames.append(self.chapter.experiment(f"{name}_all", on, cases))
        else:
            frames.append(self.chapter.stored(f"{name}_all"))
        return pd.concat(frames).drop_duplicates([*KEY, "run"], ignore_index=True)

    def _with_settings(self, runs: pd.DataFrame, stamp: str) -> pd.DataFrame:
        fits = runs.reindex(columns=["settings"])["settings"] == stamp
        if fits.all() or not fits.any():  # With no data in reach, stored rows are all there is.
            return runs
        self.chapter.notice(
            "Only the languages of this run",
            "The stored rows were made with other parameters, so they are left out below.",
        )
        return runs[fits]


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
