# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Adaptive, derived
#
# Both papers carry a model across the dictionary and then stop. But whoever wants to classify documents in Hausa *has* documents in Hausa, and they say a good deal even without labels: articles on football resemble each other, whether or not the dictionary knows their words. How can a classifier use that, when nobody knows how many of the articles are about football?
#
# This chapter derives Adaptive, the default method of `cltc train`, and {doc}`the next <11_adaptive_tested>` tests it. You need Bayes' rule, ridge regression ({doc}`chapter 3 <03_ridgereg>`) and the idea of translating a model ({doc}`chapter 6 <06_clnb>`).

# %% tags=["parameters"]
# Seed of every random choice.
seed = 0  # min: 0

# %%
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from cltc_book.building.sources import TUNING
from cltc_book.chapter import Chapter
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.adaptive import Settings, fit_adaptive, self_training
from cltc_lib.transfer.adaptive.smoother import hat_matrix
from cltc_lib.transfer.task import Task

chapter = Chapter("10_adaptive", globals())

# %% [markdown]
# ## Two translations, four words learnt
#
# Take two English documents, a dictionary of two words, and twelve French documents with no labels, all model-written. We fit Adaptive without the French text and with it, and ask how far each French word leans towards sport.

# %%
english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
texts = ["but équipe", "équipe ballon but", "loi sénat", "sénat maire loi"] * 3
french = Corpus([f"{text} {day}" for day, text in enumerate(texts)])
words = ["but", "équipe", "ballon", "loi", "sénat", "maire"]

leaning = {}
for name, text in ("no French text", Corpus([])), ("with it", french):
    scorer = fit_adaptive(Task(english, pairs, text, english.classes), Settings(english=False))
    politics, sport = scorer.scores([[word] for word in words]).T
    leaning[name] = sport - politics
chapter.show(pd.DataFrame(leaning, index=words).T, "Log-odds of sport against politics.", digits=1)

# %% [markdown]
# Alone, the dictionary gives a weight to two words. With the text, *équipe* and *ballon* lean towards sport because they keep company with *but*. The translated model labels the documents, roughly, and a second model learns from those labels. This is *self-training*; {cite:t}`karamanolakis2020` use the same plan.

# %% [markdown] tags=["slide"]
# ## The model
#
# We know two things about a target document. A classifier translated from English gives it scores $s$, and its words $x$ make it resemble some other documents. If the two err independently, Bayes' rule gives the probability of class $c$:
#
# $$
# \log P(c \mid s, x) = \underbrace{\log p(s \mid c)}_{\text{translated score}} + \underbrace{\log \frac{p(x \mid c)}{p(x)}}_{\text{similar documents}} + \underbrace{\log \pi_c}_{\text{class share}} + \text{constant}.
# $$ (adaptive-bayes)
#
# Here $\pi_c$ is the share of class $c$ in the collection, and the constant is the same for every class. Adaptive estimates each of the three terms without a target label.

# %% [markdown]
# ### The translated score
#
# A document is a row $x$ of tf-idf features, $(1 + \log \text{count})\,\mathrm{idf}$, scaled to length one. On the English side we give each word $w$ a row of weights $B_w$, one for each class, by adding two linear models. One is Naive Bayes. The other is ridge regression on English word vectors, which reaches words that the labelled text lacks. Those vectors come from the *English model*, two small pretrained sentence encoders that are fetched on first use ({doc}`credits`). Adaptive thus rests on a great deal of English pretraining, but on none in the target language.
#
# A target word is linked to English words by the dictionary, $D$, and by being spelt the same, $I$, as names and loans are. It also borrows the links of words that look like it, which catches inflections: $A$ holds the cubed cosines between words' character n-grams, of their spelling and of their rough sound. Each target word gets the *mean* weight of its links, and the scores of the target documents $X$ are
#
# $$
# S = X\,T B, \qquad T = \operatorname{mean}\big((D + I) + \beta\,A\,(D + I)\big).
# $$ (adaptive-translate)
#
# Suppose that a document's score is $\delta$ higher for its own class than for the others, plus normal noise of variance $\sigma^2$. Then $\log p(s \mid c) = -\lVert s - \delta e_c \rVert^2 / 2\sigma^2$ up to a constant, where $e_c$ is one for class $c$ and zero elsewhere. The only part of that square which depends on $c$ is
#
# $$
# \log p(s \mid c) = a\, s_c + \text{constant}, \qquad a = \delta / \sigma^2.
# $$ (adaptive-score)
#
# This holds only if the scores have no *offset*: no class that translation favours in every document. Offsets come from ordinary words, whose faint leanings add up. So we multiply each row $B_w$ by its own length, which quiets them, and give the model an *intercept*: we shift $B$ until an average English document, with all classes equally common, scores zero. We never subtract the target text's own mean score. That would remove the offset too, and with it the one sign that a class is common or absent.
#
# ### Similar documents
#
# Let $Q$ hold our present *beliefs*: a row of class probabilities for each of the $n$ unlabelled documents. Fit ridge regression from the documents' words and character n-grams to $Q$, and let it predict each document from all the others. With $K$ for the documents' inner products, every such prediction comes from one matrix $H$, which is computed once.

# %%
chapter.source(hat_matrix)

# %% [markdown]
# The prediction $V = \pi + H(Q - \pi)$ is a *vote* of the similar documents, and estimates $P(c \mid x)$. By Bayes' rule again, $p(x \mid c) / p(x) = P(c \mid x) / \pi_c$. Since $\log(1 + u) \approx u$,
#
# $$
# \log \frac{p(x \mid c)}{p(x)} = \log \frac{V_c}{\pi_c} \approx \frac{\big(H(Q - \pi)\big)_c}{\pi_c}.
# $$ (adaptive-vote)
#
# Dividing by $\pi_c$ matters: a vote of 10% is strong evidence for a class that has 1% of the text. Ridge regression shrinks its predictions, so this term gets a weight, $b / \sqrt{C}$ for $C$ classes, and its deviation is capped so that it cannot drown the other two. Those two choices come from experiment, not from the derivation.
#
# ### Class shares
#
# The shares are the mean beliefs, under a prior that leans towards even shares. An offset that we failed to remove looks just like a common class, however many documents there are, so the prior grows with $n$:
#
# $$
# \pi_c \propto \sum_i Q_{ic} + 1 + \kappa\, n / C.
# $$ (adaptive-shares)
#
# Beliefs give votes and shares, and those give log-odds by {eq}`adaptive-bayes`, and so new beliefs. We go round a dozen times, as the EM algorithm of {doc}`chapter 7 <07_clmm_dr>` does.

# %%
chapter.source(self_training.self_train)

# %% [markdown]
# Watch it on made-up points in three classes, of which the third is absent. The scores are right on average but noisy, and points of one class lie near each other.

# %%
rng = np.random.default_rng(seed)
truth = np.repeat([0, 1], [150, 50])
points = 4 * np.eye(3, 300)[truth] + rng.normal(size=(200, 300))
scores = 1.3 * np.eye(3)[truth] + rng.normal(0, 0.9, (200, 3))
hat = hat_matrix(points @ points.T, Settings().penalty)
outcomes = {
    "the scores alone": scores,
    "even shares": self_training.self_train(scores, hat, Settings(balance=False)),
    "estimated shares": self_training.self_train(scores, hat),
}
toy = pd.DataFrame(columns=["first", "second", "absent", "right"], dtype=float)
for name, log_odds in outcomes.items():
    guesses = log_odds.argmax(axis=1)
    toy.loc[name] = [*np.bincount(guesses, minlength=3) / 200, (guesses == truth).mean()]
chapter.show(toy, "The share of the points given to each class, and the share that is right.", 2)

# %% [markdown]
# The true shares are 0.75, 0.25 and 0. Noise alone gives the absent class some points, and if the shares are held even, it keeps many of them. Once they are estimated, a class with little support loses its doubtful members, which lowers its share further, until it is nearly empty.
#
# ### From log-odds to a model
#
# Similar documents share their mistakes, so the two opinions are not really independent, and the log-odds come out too sure. We scale them down until the vote is a fair predictor of the translated score's favourite class. One more ridge regression then turns them into a weight for each word. The model is a table of words, and no document's label depends on the rest of its batch.
#
# Before any of this, the text is tidied. Copies count once, and the rows are put in an order that their words decide. Documents in other languages are set aside, since a language is the strongest likeness of all and would be mistaken for a class. They are found by clustering the pairs of letters in each document; English ones are labelled by the English model. A text of more than 2,500 documents is dealt into blocks, so time and memory grow in proportion to it.
#
# With several labels a document, classes do not compete and there is no self-training. Each label's log-odds add the translated score of the whole text to the weight of its single best keyword, in proportions that are fitted on held-out English documents. {doc}`The relief messages <14_relief>` put that model to work.
#
# ## How the constants were chosen
#
# The script `cltc_book.tuning` varies one constant at a time until none gains a tenth of a point. It sees development data only: no test document, in any language. Three quarters of its objective is accuracy on ordinary collections, weak word lists and tweets among them, and a quarter is accuracy on uneven ones.

# %% tags=["hide-input"]
search = pd.read_csv(TUNING)
constants = search[search["value"] > 0]
chosen = constants.iloc[0]
figure = Figure(figsize=(6.4, 4.2))
axes = figure.subplots()
names = []
for row, (name, tried) in enumerate(constants.groupby("setting", sort=False)):
    default, smaller, larger = tried.itertuples()
    names.append(f"{name}: {smaller.value:g} < {default.value:g} < {larger.value:g}")
    for other, marker, colour, label in (
        (smaller, "<", "#0072B2", "the smaller value"),
        (larger, ">", "#D55E00", "the larger value"),
    ):
        change = 100 * (other.objective - default.objective)
        axes.plot(change, row, marker, color=colour, label=label if row == 0 else None)
axes.axvline(0, color="grey", lw=1)
axes.set_yticks(range(len(names)), names)
axes.set(xlabel="Change in development accuracy, points", ylim=(len(names) - 0.5, -0.5))
axes.grid()
figure.legend(loc="outside upper center", ncols=2)
chapter.figure(
    figure,
    "adaptive-flat",
    caption="Each constant of `Settings` moved down and up from its default, the middle value.",
    alt="For each constant, two markers show a change of less than a point.",
)
chapter.glue(steepest=100 * (chosen["objective"] - constants["objective"].min()))

# %% [markdown]
# The optimum is flat: no move in {numref}`adaptive-flat` costs more than {glue:text}`steepest:.1f` points, so little hangs on the exact values. In the equations above, $a$ is `translated_weight`, $b$ is `vote_weight`, $\kappa$ is `evenness` and $\beta$ is `borrowing`. The model for several labels adds one constant. A few more were fixed by hand and not searched, such as the lengths of the n-grams and the two thresholds that tell languages apart. The same script switches off one step at a time.

# %% tags=["hide-input"]
steps = {
    "english": "the English model",
    "strength": "quieting ordinary words",
    "intercept": "the intercept",
    "shared": "shared spellings",
    "alike": "look-alikes",
    "sounds": "look-alikes by sound",
    "balance": "estimated shares",
}
columns = {"ordinary": "Ordinary collections", "uneven": "Uneven collections"}
without = search[search["value"] == 0].set_index("setting")[list(columns)]
losses = 100 * (without - chosen[list(columns)].astype(float))
chapter.show(
    losses.rename(index=steps, columns=columns),
    "The change in development accuracy without each step, in points.",
    digits=1,
)

# %% [markdown]
# Every step earns its place. The English model, shared spellings and the intercept matter most, and the intercept and the estimated shares matter above all when the classes are uneven.
