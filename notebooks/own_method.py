# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Try a method of your own
#
# Every experiment in this book is a call of one function, {func}`~cltc_lib.compare`, and that function takes your methods as readily as ours. This page writes a new method in fifteen lines and draws its curve beside the paper's. Download the notebook from the box below, change those lines, and run it again.

# %% tags=["parameters"]
# Target languages. With your own files, the code of their language.
languages = ["es"]  # choices: es,fr,de,zh
# Shares of the dictionary.
fractions = [0.01, 0.1, 1.0]  # above: 0; max: 1
# Random samples of each share.
samples = 3  # min: 1; paper: 5
# Your own labelled English documents, in place of the news. Give all three files.
labelled_file = ""  # or: path
# Your own labelled documents in the target language.
target_file = ""  # or: path
# Your own word list.
dictionary_file = ""  # or: path
# Word vectors: pretrained, trained, auto (pretrained if installed), or a path to your own.
vectors = "auto"  # choices: auto,pretrained,trained; or: path
# Seed of every random choice.
seed = 0  # min: 0

# %%
import numpy as np
import pandas as pd

from cltc_book.chapter import Chapter
from cltc_book.plotting import charts
from cltc_lib import compare, load_benchmark
from cltc_lib.corpus import count, vocabulary
from cltc_lib.evaluation.intervals import paired
from cltc_lib.evaluation.results import select
from cltc_lib.transfer.task import Task

chapter = Chapter("own_method", globals())

# %% [markdown]
# ## The method
#
# A method is anything that can be called with a {class}`~cltc_lib.transfer.task.Task` and gives an object with `scores(tokens)`. The task holds the labelled English documents, a sample of the dictionary and some unlabelled text, and never a test label. `tokens` is a list of words for each document, and the scores have a row for each document and a column for each of `task.classes`.
#
# This one translates each document word by word, weighs each English word by its rarity, and picks the class whose average document points most nearly the same way.


# %%
class NearestCentre:
    def __init__(self, task: Task) -> None:
        english = vocabulary(task.labelled.tokens)
        counts = count(task.labelled.tokens, english)
        rarity = np.log(len(task.labelled) / (counts > 0).sum(axis=0))
        centres = rarity[:, None] * (counts.sqrt().T @ task.truth)  # English words × classes
        centres /= np.linalg.norm(centres, axis=0)

        self.words = task.dictionary.target
        links = task.dictionary.matrix(english, self.words)  # English words × target words
        meanings = np.maximum(links.sum(axis=0), 1)
        self.weights = links.T @ (rarity[:, None] * centres) / meanings[:, None]

    def scores(self, tokens: list[list[str]]) -> np.ndarray:
        return count(tokens, self.words).sqrt() @ self.weights


# %% [markdown]
# ## The experiment
#
# The rivals are DictOnly, which like ours has only the word list, and Xu et al.'s CLNB.RidgeReg, which also has word vectors ({doc}`chapter 6 <06_clnb>`). All three get the same dictionary samples and the same test documents.


# %%
def experiment() -> pd.DataFrame:
    benchmark = chapter.own_data or load_benchmark("news", languages[0], vectors=vectors)
    methods = {"Mine": NearestCentre, "DictOnly": "DictOnly", "CLNB.RidgeReg": "CLNB.RidgeReg"}
    return compare(methods, benchmark, fractions, samples=samples, seed=seed)


runs = select(chapter.experiment("mine", experiment), metric="macro_f1")
chapter.show(
    runs.head(3).iloc[:, :8], "The first rows of the result. Each is one score of one run."
)

# %%
chapter.figure(
    charts.curves(runs, xlabel="Share of the dictionary", ylabel="Macro-F1", logx=True),
    "own-curve",
    caption="The new method beside two of the paper's. Lines are means over runs, in bands of one standard deviation.",
    alt="Macro-F1 against the share of the dictionary, for three methods.",
)

# %% [markdown]
# ## Is the difference real?
#
# The bands overlap partly because some test sets are harder for every method. {func}`~cltc_lib.evaluation.intervals.paired` removes that by subtracting one method's score from the other's within each run. It gives the mean difference and its 95% interval; an interval that includes zero leaves the question open.

# %%
for rival in ("DictOnly", "CLNB.RidgeReg"):
    for share in sorted(runs["fraction"].unique()):
        (gap,) = paired(runs, {"method": "Mine"}, {"method": rival}, fraction=share).values()
        print(f"Mine less {rival}, with {share:.0%} of the dictionary: {gap}")

# %% [markdown]
# ## Where to go from here
#
# - **Change a setting of ours.** `functools.partial(fit_clnb, floor=0.1)` is a method. Label it `"DictOnly, with a floor"`, and what follows the comma goes into the column `variant`.
# - **Use more data.** Give `compare` a list of benchmarks. {func}`~cltc_lib.load_benchmark` names them, and {class}`~cltc_lib.Benchmark` makes one from any two labelled corpora and a word list.
# - **Extend dictionaries.** Subclass {class}`~cltc_lib.extension.Extender`, and score it with {func}`~cltc_lib.compare_extenders`, as {doc}`chapter 3 <03_ridgereg>` does.
# - **Choose settings fairly.** Every look at a test score spends a little of it. Settle your method on one language, and only then run the others.
#
# If a method raises an error, or returns NaN or scores of the wrong shape, the other methods still finish. The error names the method and the run, and its `results` attribute holds the others' rows. Your own code is run afresh every time, so you never see the scores of an earlier edit.
