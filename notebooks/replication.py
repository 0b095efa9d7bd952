# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Did it replicate?

# %% tags=["parameters"]
# Whose rows to judge: the stored full run's, or this build's.
rows = "stored"  # choices: build,stored; paper: build
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0

# %% tags=["remove-input"]
import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.chapters import changes
from cltc_book.chapters.xu_benchmarks import SCARCE, SIMULATED, Study, study_benchmarks, tuned
from cltc_book.claims.verdict import LEVEL, MARGIN, RUNS
from cltc_book.findings import advice
from cltc_book.findings.evidence import scope
from cltc_book.findings.forest import forest
from cltc_book.findings.verdicts import further_claims, judge, main_claims, stored_runs
from cltc_book.plotting.effects import effects
from cltc_lib import compare
from cltc_lib.datasets.esco import esco_terminology
from cltc_lib.evaluation.intervals import pooled
from cltc_lib.evaluation.results import select
from cltc_lib.transfer.task import Task

chapter = Chapter("replication", globals())
runs = chapter.results() if rows == "build" else stored_runs()
claims = judge(runs)
run = "the stored full run" if rows == "stored" else f"this build, at the {chapter.scale} scale"
chapter.glue(run=run, margin=100 * MARGIN, level=LEVEL, runs=RUNS)


# %% tags=["hide-input"]
def one_change() -> pd.DataFrame:
    found = []
    for corpus in SIMULATED:
        (plain,) = study_benchmarks(corpus, ["es"], vectors, RUNS)
        methods = tuned(plain, ["Untranslated", "DictOnly", "CLNB.RidgeReg"], seed)
        changed = [
            changes.shortened(plain, 25),
            changes.without_shared(plain),
            changes.blurred(plain),
        ]
        found.append(compare(methods, [plain, *changed], seed=seed))
    return select(pd.concat(found), metric="macro_f1")


altered = chapter.costly("changes", one_change)

# %% tags=["hide-input", "slide"]
steps = {
    "Translating: DictOnly less Untranslated": ("DictOnly", "Untranslated"),
    "Extending: RidgeReg less DictOnly": ("CLNB.RidgeReg", "DictOnly"),
}
gains = {
    step: {
        change or "as it is": pooled(altered, {"method": first}, {"method": second}, variant=change)
        for change in altered["variant"].unique()
    }
    for step, (first, second) in steps.items()
}
chapter.figure(
    effects(gains, "Gain in macro-F1"),
    "why-effects",
    caption=f"What translating and extending gain with the whole dictionary, when one thing is changed. Bars: paired 95% intervals. {scope(chapter, altered)}",
    alt="Two panels of gains in macro-F1, with a row for each change and a mark for each corpus.",
)


# %% tags=["hide-input", "slide"]
def mistakes() -> pd.DataFrame:
    """The surest wrong labels of DictOnly, among documents that are labelled well in English."""
    (esco,) = study_benchmarks("esco", ["es"], vectors, runs=1)
    (split,) = esco.divided(seed)
    task = Task(split.source, esco.dictionary, split.unlabelled, esco.classes)
    english, spanish = (
        each.fit(task) for each in tuned(esco, ["Untranslated", "DictOnly"], seed).values()
    )
    originals = esco.source.take(np.isin(esco.source.ids, split.test.ids))
    at_home, abroad = english.scores(originals.tokens), spanish.scores(split.test.tokens)
    truth = split.test.indicator(esco.classes)
    found = []
    for i in np.argsort(-abroad.max(axis=1)):
        right, wrong = at_home[i].argmax(), abroad[i].argmax()
        if truth[i, right] and not truth[i, wrong] and at_home[i, wrong] < 0:
            words, weights = spanish.contributions(split.test.tokens[i])
            word = words[weights[:, wrong].argmax()]
            read_as = ", ".join(source for source, _ in spanish.translations(word))
            occupation = esco_terminology("es", split.test.take([i])).source[0]
            found.append(
                (occupation, esco.classes[right], esco.classes[wrong], f"{word} ({read_as})")
            )
    return pd.DataFrame(
        found[:3], columns=["Occupation", "Label in English", "Label in Spanish", "Because of"]
    )


wrong = chapter.table("mistakes", mistakes)
chapter.show(
    wrong,
    "DictOnly's three surest mistakes on ESCO in Spanish, with the word that weighed most and how it was read.",
)


# %% tags=["hide-input"]
def every_method() -> pd.DataFrame:
    """The methods that chapter 6 does not run, on its first runs."""
    study = Study([*SIMULATED, *SCARCE], ["es", "fr", "de", "zh"], vectors, advice.RUNS, seed)
    found = [study.compare(["CLMM", "DR.RidgeReg"], advice.SHARES)]
    for benchmarks in study.benchmarks:
        found.append(compare([*advice.KOSTERS, "Adaptive"], benchmarks, advice.SHARES, seed=seed))
    return select(pd.concat(found), metric="macro_f1")


others = chapter.costly("methods", every_method)
scores = advice.scores(runs["06_clnb"], others)
