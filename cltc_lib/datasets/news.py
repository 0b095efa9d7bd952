"""Real news in the four languages of Xu et al. (2016), with English MasakhaNEWS as the source.

Unlike Reuters, the five sets come from different publishers, countries and years. Each publisher's
sections are mapped to the English classes, and articles of other sections are left out.
"""

import csv
import re
from collections.abc import Iterator
from functools import cache

import openpyxl

from cltc_lib.corpus import Corpus
from cltc_lib.datasets.download import github_file
from cltc_lib.datasets.tasks import study_benchmark
from cltc_lib.datasets.topics import masakhanews
from cltc_lib.errors import check_choice
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.splits import Repeated

NEWS_LANGUAGES = ("es", "fr", "de", "zh")

_TOPICS = ("business", "entertainment", "health", "politics", "sports", "technology")

SECTIONS = {
    "en": {name: name for name in _TOPICS},
    "es": {
        "Economy": "business", "Entertainment": "entertainment", "Health": "health",
        "Politics": "politics", "Sport": "sports",
    },
    "fr": {name: name for name in _TOPICS if name != "entertainment"},
    "de": {
        "Wirtschaft": "business", "Kultur": "entertainment", "Inland": "politics",
        "Sport": "sports", "Web": "technology",
    },
    "zh": {
        "财经": "business", "娱乐": "entertainment", "时政": "politics",
        "体育": "sports", "科技": "technology",
    },
}  # fmt: skip
"""For each language, the publisher's sections and the class that each stands for."""

_PLACEHOLDER = re.compile(r"\*[A-Z]+\*")  # the Spanish set writes *NUMBER* for every number
_DATELINE = re.compile(r"(新浪|雅虎)(体育|娱乐|科技|财经)(讯|消息)?")  # "Sina Sports reports"


def news_benchmark(language: str, vectors: str = "auto", repeats: int = 10) -> Benchmark:
    """News in es, fr, de or zh. Each of ``repeats`` runs is scored on a random quarter of it.

    Every run trains on all the English articles. The other three quarters of the target's are its
    unlabelled text.
    """
    source, target = news_task(language)
    splits = Repeated(repeats, test=0.25)
    return study_benchmark("news", source, target, splits, vectors)


@cache
def news_corpus(language: str) -> Corpus:
    """The articles of en, es, fr, de or zh, each with one English label. None is repeated."""
    check_choice("language", language, SECTIONS)
    classes = SECTIONS[language]
    labels: dict[str, tuple[str]] = {}
    for section, text in _articles(language):
        if section in classes:
            labels.setdefault(text.strip(), (classes[section],))
    ids = [f"{language}-{i}" for i in range(len(labels))]
    return Corpus(list(labels), list(labels.values()), language, ids=ids, groups=ids)


@cache
def news_task(language: str) -> tuple[Corpus, Corpus]:
    """The English articles of the target language's five classes, and the target's articles."""
    check_choice("language", language, NEWS_LANGUAGES)
    english, target = news_corpus("en"), news_corpus(language)
    has_a_target_class = english.indicator(target.classes).sum(axis=1) > 0
    return english.take(has_a_target_class), target


def _articles(language: str) -> Iterator[tuple[str, str]]:
    """The section and the text of every article."""
    if language in ("en", "fr"):
        for split in ("dev", "test"):
            part = masakhanews({"en": "eng", "fr": "fra"}[language], split)
            for labels, text in zip(part.labels, part.texts, strict=True):
                yield labels[0], text
    elif language == "es":
        yield from _true_stories("train.xlsx")
        yield from _true_stories("development.xlsx")
    elif language == "de":
        with github_file("tblock/10kGNAD", "test.csv").open(encoding="utf-8", newline="") as stream:
            for section, text, *_ in csv.reader(stream, delimiter=";", quotechar="'"):
                yield section, text
    else:
        path = github_file("qianshuang/dl-exp", "data/cnews/cnews.test.txt")
        for line in path.read_text("utf-8").split("\n"):
            section, _, text = line.partition("\t")
            yield section, _DATELINE.sub(" ", text)


def _true_stories(name: str) -> Iterator[tuple[str, str]]:
    """The Spanish set pairs real stories with invented ones; only the real ones are read."""
    with github_file("jpposadas/FakeNewsCorpusSpanish", name).open("rb") as stream:
        header, *cells = openpyxl.load_workbook(stream, read_only=True).worksheets[0].values
    for row in (dict(zip(header, values, strict=False)) for values in cells):
        if str(row["Category"]) == "True":
            yield str(row["Topic"]), _PLACEHOLDER.sub(" ", str(row["Text"]))
