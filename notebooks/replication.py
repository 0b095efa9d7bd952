# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Did it replicate?
#
# Neither paper's data is open, so we ask whether their *claims* come back on data like theirs. Each row of the picture is one claim, and
# its *effect* is a difference between two scores, in points out of 100. **A claim is borne out where our bar lies inside the shaded
# band.** The dot ● is our effect on the main benchmark, with its 95% interval, ○ is another benchmark, and the orange ◆ is the paper's own
# effect, where it gives numbers. The axis is stretched near zero.

# %% tags=["parameters"]
# Whose rows to judge: the stored full run's, or this build's.
rows = "stored"  # choices: build,stored; paper: build

# %% tags=["remove-input"]
from cltc_book.claims.causes import use_when

from cltc_book.chapter import Chapter
from cltc_book.claims.verdict import MARGIN
from cltc_book.findings import summary
from cltc_book.findings.forest import forest
from cltc_book.findings.verdicts import judge, stored_runs, verdict_table

chapter = Chapter("replication", globals())
runs = chapter.results() if rows == "build" else stored_runs()
claims = judge(runs)
run = "the stored full run" if rows == "stored" else f"this build, at the {chapter.scale} scale"
chapter.glue(margin=MARGIN, run=run, tally=summary.tally(claims))

# %% tags=["remove-input", "slide"]
forest(claims)

# %% [markdown]
# {glue:text}`tally` The count uses each claim's main benchmark. Everything on this page is computed from {glue:text}`run`. The links lead to
# the chapters, which in a quick build show fewer runs; {doc}`rerunning` says how to make the full run yourself.
#
# ## How a verdict is reached
#
# A claim is checked on each benchmark in several settings, usually once for each language and metric. A check compares two methods on the
# *same* splits and dictionary samples, and takes a 95% interval for the mean of the differences. Repeated splits of a small corpus share
# documents, so the interval is widened for that overlap. The picture shows the mean of a benchmark's checks, between the means of their bounds.
#
# | The claim says | It expects an effect |
# |---|---|
# | one method beats another | above zero |
# | one is no worse than another | above −{glue:text}`margin` |
# | two are about the same | within {glue:text}`margin` of zero |
#
# A check *passes* (✓) if its whole interval lies where the claim expects, *fails* (✗) if none of it does, and is otherwise *open* (?).
#
# | Verdict | Its checks |
# |---|---|
# | **holds** | All pass. |
# | **partly** | Some pass, and the others fail or are open. |
# | **contradicted** | None passes, and at least one fails. |
# | **inconclusive** | All are open: the data cannot tell. |
#
# In the tables, scores run from 0 to 1. Click a verdict to see its checks.
#
# ## Xu et al.: extending a dictionary

# %% tags=["remove-input"]
verdict_table([claim for claim in claims if claim.chapter < "06"])

# %% [markdown]
# ## Xu et al.: translating a classifier

# %% tags=["remove-input"]
verdict_table([claim for claim in claims if "06" < claim.chapter < "08"])

# %% [markdown]
# ## Koster: profiles and terminology

# %% tags=["remove-input"]
verdict_table([claim for claim in claims if claim.chapter > "08"])

# %% [markdown]
# ## What a verdict does not show
#
# **"Contradicted" speaks of our data.** Our corpora are smaller than the papers', our dictionaries are general ones, and our vectors differ.
# A claim that fails here may be true of the original data. It is not, then, a general truth.
#
# **The intervals describe one corpus.** They cover the luck of the split and of the dictionary sample, not the choice of corpus, and we make
# no correction for checking many claims. More splits cannot make up for a small corpus, so some checks stay open however long we run.
#
# **The papers leave things open.** Where we had to choose a setting, we chose it on validation data, and the chapter says so. The one
# exception is the function-word filter of {doc}`chapter 9 <09_profile_translation>`, which reports its results with and without it. Because
# splits are drawn again and again, one run's validation documents can be another's test documents; few settings were chosen, and each from a
# short list.
#
# ## Use this method when
#
# Where the benchmarks disagree, {doc}`chapter 15 <15_why>` changes one thing at a time to find what turns the result. This is what its runs
# advise.

# %% tags=["remove-input", "slide"]
chapter.show(
    use_when(runs), "The best of Xu et al.'s methods on each kind of data, with its macro-F1."
)
