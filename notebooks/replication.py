# %% [markdown]
# # Did it replicate?
#
# Mostly, yes. Of the nine main claims of the two papers, five hold on open data, and none is contradicted. One depends on the corpus, two are inconclusive, and one needs data that we do not have.
#
# The central idea of [Xu et al. (2016)](../book/references.md#xu2016) is sound: extending a dictionary through word vectors gives a better classifier. But it needs good vectors, and a classifier that is smoothed more lightly than theirs. [Koster (2003)](../book/references.md#koster2003) is right that the form of the words hardly matters, and that one classifier can serve two languages. We could not confirm that translated terms are as good as labels in the new language.
#
# Neither paper's data is open, so all this is about their *claims*, tested on the stand-ins of [chapter 1](01_data.ipynb). This page gives the argument. It assumes chapters 6 to 9.

# %% [markdown] tags=["slide-only"]
# ## What does it mean to replicate?
#
# - Neither paper's data is open, so we test their *claims* on three open corpora.
# - A claim says that a difference between two methods lies in some range, such as above zero.
# - Each run redraws the test documents, the English training set and the dictionary.
# - The claim *holds* if the interval lies inside the range, and is *contradicted* if it lies outside. Otherwise it is *inconclusive*.

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Whose rows to judge: the stored full run's, or those in the folder of results.
rows = "stored"  # choices: build,stored; paper: build
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %% tags=["remove-input"]
import numpy as np
import pandas as pd

from cltc_book.building.store import no_runs
from cltc_book.chapter import Chapter
from cltc_book.chapters import changes
from cltc_book.chapters.xu_benchmarks import SCARCE, SIMULATED, Study, study_benchmarks, tuned
from cltc_book.claims.verdict import RUNS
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
# The stored rows have the book's seed and vectors, so a run with others is not shown beside them.
runs = stored_runs() if rows == "stored" and chapter.is_books() else chapter.results()
claims = judge(runs)

# %% [markdown]
# <a id="the-rule"></a>
#
# ## How a claim is judged
#
# A claim says that an *effect*, one method's score less another's, lies in some range. That one method beats another means above zero. That it is no worse means above −2 [points](../book/glossary.md#point), and that two are alike means within 2 points of zero.
#
# Each claim has one score, and each corpus gives one estimate of the effect, averaged over its languages. Its [interval](../book/glossary.md#interval) comes from 12 [runs](../book/glossary.md#run) in which both methods meet the same data. Every run redraws the test documents, the English training set and the sample of the dictionary. (A claim about word lists has ten runs, which redraw the pairs.) Nine main claims are nine chances to be wrong, so each interval is a 99.4% one, and together they run a 5% risk.
#
# | Verdict | When it is given |
# |---|---|
# | **holds** | The interval of the corpora's mean lies inside the range. |
# | **contradicted** | It lies wholly outside. |
# | **inconclusive** | It crosses an end of the range, so the data cannot tell. |
# | **depends on the corpus** | Two corpora's intervals do not overlap, and they say different things. |
# | **not testable here** | No corpus of ours has the paper's condition. |
#
# A corpus that lacks the paper's condition is shown, in italics, but not counted. The rule is cautious. We tested it on simulated effects of known size, and where it errs, its intervals are too wide. So *inconclusive* does not mean that there is no effect.
#
# ## The main claims
#
# We chose these nine as the papers' chief claims. In each row the bar is our interval, and the shaded band is the claim's range. Unfold a row to see every corpus and the paper's own effect, or follow its link to the chapter.
#
# ### Xu et al.

# %% tags=["remove-input", "slide"]
forest(main_claims(claims, "Xu"), "folded")

# %% [markdown]
# Extension works. Even with the whole dictionary it gains 8 points of [macro-F1](../book/glossary.md#macro-f1), where the paper gained 9, and it gains on all three corpora. (Both figures are means of three extenders; RidgeReg alone gains 11 on our data.) The best evidence is ESCO, whose full run came only after the rule, the claims and the settings were fixed. In its French, on which no method had ever been scored, the gain is 11 points.
#
# That a tenth of the dictionary beats the whole is true of ESCO, by 7 points. On the news and on Debian the two are too close to tell apart, so the large lead that the paper reports in every language did not come back. Nor does a tenth replace the rest: whoever has the whole dictionary can extend that too, and the tenth is then 9 points behind.
#
# CLNB leads the mixture model by 17.5 points, far more than the paper claims. That says as much about CLMM as about CLNB: as published, it is harmed by having little unlabelled text ([chapter 7](07_clmm_dr.ipynb)).
#
# The claim that matters most to the paper's purpose is the one that we cannot test. Its Uzbek vectors were trained on 52 million words, and our languages with few resources have under a hundredth of that. With such vectors, extending a whole word list gains next to nothing.
#
# ### Koster

# %% tags=["remove-input", "slide"]
forest(main_claims(claims, "Koster"), "folded")

# %% [markdown]
# Koster's two main claims about training hold. Lemmas and phrases change nothing, and Winnow learns two languages at once as well as it learns each alone.
#
# His claims about translation stay open. Only ESCO has something like his terminology, and there translation is 13.5 points behind training in the language, with an interval that just reaches his claim. The other corpora point the same way, so we would not count on it. Translating only the profile terms costs 5 points more, about what it cost him.
#
# ## Further claims
#
# The papers say more in passing. The same rule judges these claims, but they are many, so give a single one less weight.

# %% tags=["remove-input"]
forest(further_claims(claims), "folded")

# %% [markdown]
# Two of them are contradicted: RidgeReg does not get worse with a longer dictionary, and an extended dictionary does not harm CLMM. Two others hold with a reservation. TransLP beats RidgeReg on the paper's test, but not when the wrong answers are dictionary words too, nor when a word must be found among all words. And CLNB beats DR by 4 points, where the paper found 16.
#
# <a id="what-decides"></a>
#
# ## What decides the result?
#
# One thing is the classifier. With the paper's smoothing, Naive Bayes hardly ever gives a rare category, in any language, and extension then gains nothing on Debian ([chapter 6](06_clnb.ipynb)). A replication that kept that setting would blame the wrong part of the method.
#
# To find the other things, we change the data in one way at a time. We cut every document to 25 words. We delete the [shared strings](../book/glossary.md#shared-strings) that the dictionary does not list. Or we add noise of twice its length to every word vector. We chose these changes after seeing the verdicts, so they explain and do not confirm.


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

# %% [markdown] tags=["slide-only"]
# - We change the data in one way at a time: documents cut to 25 words, no spellings shared with English, or noise added to the word vectors.
# - Then we measure two gains again: that of translating at all, and that of extending the dictionary.

# %% tags=["hide-input", "slide"]
steps = {
    "Translating: DictOnly less Untranslated": ({"method": "DictOnly"}, {"method": "Untranslated"}),
    "Extending: RidgeReg less DictOnly": ({"method": "CLNB.RidgeReg"}, {"method": "DictOnly"}),
}
if len(altered):
    variants = altered["variant"].unique()
    gains = {
        step: {change or "as it is": pooled(altered, *sides, variant=change) for change in variants}
        for step, sides in steps.items()
    }
    chapter.figure(
        effects(gains, "Gain in macro-F1, in points"),
        "why-effects",
        caption=f"What translating and extending gain with the whole dictionary, when one thing is changed. Bars: paired 95% intervals. {scope(altered)}",
        alt="Two panels of gains in macro-F1, with a row for each change and a mark for each corpus.",
    )

# %% [markdown] tags=["slide"]
# **The vectors decide whether extension helps.** In the right panel of [the figure](#why-effects), noise turns the gain into a loss on every corpus, and nothing else does. Short documents leave it much as it was.
#
# **Shared strings decide whether translation seems to help.** In the left panel, translating gains 3 points on Debian, and 19 once the shared strings are gone. The untranslated model was reading the names of programs, which CLNB skips. A method should read both, as Adaptive does.

# %% [markdown]
# ### What a mistake looks like
#
# Here are occupations that the classifier labels well in English, and badly when it reads their Spanish descriptions through the dictionary.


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

# %% [markdown]
# The first is a fault of the dictionary. It knows *postal* only from *picture postcard*, so a post office becomes a matter of pictures. The second is an English word with two senses: *juego* is rightly *game*, but in the training text that is what a gamekeeper keeps. The third is rightly translated too, but it speaks alone. In the training text *coffee* is something that merchants sell, and the Spanish words for *roasters*, *blends* and *recipes* are plurals, which the dictionary does not list. In each case a single word decides because so few others are read, and that is what extension cures.
#
# <a id="which-method"></a>
#
# ## Which method, when?
#
# We ran every method of the book that needs no target labels on the same documents and the same dictionary: Xu et al.'s seven, Koster's six, no translation at all, and our own [Adaptive](../book/glossary.md#adaptive). The scores are means over the first 3 of chapter 6's runs, in all its languages. Find the corpus that is most like yours.


# %% tags=["hide-input"]
def every_method() -> pd.DataFrame:
    """The methods that chapter 6 does not run, on its first runs."""
    study = Study([*SIMULATED, *SCARCE], ["es", "fr", "de", "zh"], vectors, advice.RUNS, seed)
    found = [study.compare(["CLMM", "DR.RidgeReg"], advice.SHARES)]
    for benchmarks in study.benchmarks:
        found.append(compare([*advice.KOSTERS, "Adaptive"], benchmarks, advice.SHARES, seed=seed))
    return select(pd.concat(found), metric="macro_f1")


others = chapter.costly("methods", every_method)
scores = advice.scores(runs.get("06_clnb", no_runs()), others)

# %% tags=["hide-input", "slide"]
if len(scores):
    caption = "Macro-F1 by corpus and share of the dictionary, on the runs that all methods have."
    chapter.show(advice.table(scores), caption)

# %% [markdown] tags=["slide"]
# Among the papers' methods, CLNB.RidgeReg is the safe choice if you have good word vectors: it is first or close to it on the news, on Debian and on ESCO, except that on Debian a tenth of the dictionary is worse than no translation. With a few broad classes, DR is as good. Without good vectors, as in the other three corpora, it has no such edge, and with the whole list kNN or Koster's Rocchio does better.
#
# Adaptive is ahead in every row, though not on equal terms. Its constants were tuned with target labels of Debian, the Haitian messages, MasakhaNEWS and SIB-200, and the papers' methods saw none. With so few runs and no interval, a small lead means little. It also has more to go on than the others, since it reads shared strings and unlabelled text as well as any good target vectors, and draws on pretrained English [encoders](../book/glossary.md#encoder). [Chapter 10](10_adaptive.ipynb) derives it.

# %% [markdown]
# <a id="deviations"></a>
#
# ## Where we depart from the papers
#
# | The paper | This book | Why | What it may change |
# |---|---|---|---|
# | Xu et al. classify Reuters, and Koster the ILO's documents. | We use news, Debian and ESCO. | Theirs are not open. | Every number. Ours are smaller, so the intervals are wide. ESCO's labels are derived. |
# | Xu et al.'s target documents are not translations. | Debian's and ESCO's are. | Little else has the same labels in several languages. | Both sides share their subjects, which is kind to every method. |
# | Their vectors saw 52 million words or more. | We use spaCy's, for 20,000 words, or train our own. | Their text is not all public. | The claims on languages with few resources cannot be tested. |
# | They add 1 to every count, and leave other settings open. | A rehearsal in English chooses the smoothing, steps, epochs and cost. | Adding 1 ruins small categories. | It decides the result on Debian. The rehearsal also sees the originals of test documents. |
# | They use five folds and six shares of the dictionary. | We use random halves, and three shares for classifiers. | Halves give an interval that covers both languages' documents. | Every method trains on less. |
# | They report macro- and micro-F1, and name several methods in a claim. | We judge macro-F1, and the mean of the methods. | A claim needs one estimate. | A weak method can hide behind a strong one; the chapters show each. |
# | They do not give TransLP's loss, or CLMM's start. | We use squared loss, and start from CLNB. | These are the plainest readings. | Another reading may score differently. |
# | Koster's linguists translate the domain's terms. | We add names, and words from ESCO's job titles, to a general dictionary. | No open terminology fits. | It works against terminology translation. |
# | His system has its own weights and thresholds. | We use our own, and filter out function words. | He does not describe them. | Small gaps between Winnow and Rocchio. The filter was chosen with Debian's test scores in view. |
# | His profiles train on all the English, and test documents may translate training ones. | They train on a quarter, like the rest, and no original of a test document. | Both sides of a difference should have the same data. | It works against profile translation. |
# | Neither says what was seen before the tests were fixed. | The news was added after Debian's results were known. Both, and the word lists, had been scored before this rule was fixed. So had the Haitian messages, and ESCO's Spanish and German in one rough run. | The study grew in steps. | Only ESCO is a fresh test, and only its French is wholly so. |
#
# A verdict therefore speaks of our data. An interval covers the luck of the documents and of the dictionary, but not our choice of corpora.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Extending a dictionary through word vectors gives a better classifier, if the vectors are good.
# - One classifier can learn two languages at once. Translated terms are probably not as good as labels.
# - Before you reject a claim, check that you have the paper's conditions, and that no setting of yours decides it.
# - Fix the rule first, and then run on data that you have not seen.
