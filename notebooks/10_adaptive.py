# %% [markdown]
# # Adaptive, derived
#
# Both papers carry a model across the dictionary and then stop. But whoever wants to classify documents in Hausa *has* documents in Hausa, and they say a good deal even without labels: articles on football resemble each other, whether or not the dictionary knows their words. How can a classifier use that, when nobody knows how many of the articles are about football?
#
# This chapter derives Adaptive, the default method of `cltc train`, and [the next](11_adaptive_tested.ipynb) tests it. You need Bayes' rule, ridge regression ([chapter 3](03_ridgereg.ipynb)) and the idea of translating a model ([chapter 6](06_clnb.ipynb)).

# %% tags=["parameters"]
# Parameters: change them here, or with -p NAME VALUE.
# Seed of every random choice.
seed = 0  # min: 0
# The folder for the tables of results.
results_folder = "_build/results"

# %%
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from cltc_book.building.sources import TUNING
from cltc_book.chapter import Chapter
from cltc_lib.corpus import Corpus
from cltc_lib.dictionary import Dictionary
from cltc_lib.transfer.adaptive import Settings, fit_adaptive
from cltc_lib.transfer.adaptive.self_training import self_train
from cltc_lib.transfer.adaptive.smoother import hat_matrix
from cltc_lib.transfer.task import Task

chapter = Chapter("10_adaptive", globals())

# %% [markdown] tags=["slide"]
# ## Two translations, four words learnt
#
# Take two English documents: *goal match*, on sport, and *vote law*, on politics. The dictionary has only *goal → but* and *law → loi*. We also have twelve French documents with no labels, such as *équipe ballon but* and *sénat maire loi*. All are model-written. How far does each French word lean towards sport, if Adaptive is fitted without the French text, and with it?

# %% tags=["slide"]
english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
texts = ["but équipe", "équipe ballon but", "loi sénat", "sénat maire loi"] * 3
french = Corpus([f"{text} {day}" for day, text in enumerate(texts)])  # Copies would count once.
words = ["but", "équipe", "ballon", "loi", "sénat", "maire"]

leaning = {}
for name, text in ("no French text", Corpus([])), ("with it", french):
    scorer = fit_adaptive(Task(english, pairs, text, english.classes), Settings(english=False))
    politics, sport = scorer.scores([[word] for word in words]).T
    leaning[name] = sport - politics
chapter.show(pd.DataFrame(leaning, index=words).T, "Log-odds of sport against politics.", digits=1)

# %% [markdown] tags=["slide"]
# Alone, the dictionary gives a weight to two words. With the text, *équipe* (team) and *ballon* (ball) lean towards sport because they keep company with *but*. The translated model has labelled the documents, roughly, and a second model has learnt from those labels. This is [self-training](../book/glossary.md#self-training); [Karamanolakis et al. (2020)](../book/references.md#karamanolakis2020) use the same plan.

# %% [markdown] tags=["slide"]
# ## The model
#
# We know two things about a target document. A classifier translated from English gives it scores $s$, and its words $x$ make it resemble some other documents. If the two err independently, Bayes' rule gives the probability of class $c$ as a product of three terms:
#
# $$
# P(c \mid s, x) \propto \underbrace{p(s \mid c)}_{\substack{\text{translated} \\ \text{score}}} \; \underbrace{\frac{p(x \mid c)}{p(x)}}_{\substack{\text{similar} \\ \text{documents}}} \; \underbrace{\pi_c}_{\substack{\text{class} \\ \text{share}}}.
# \tag{10.1}
# $$

# %% [markdown]
# Here $\pi_c$ is the share of class $c$ in the collection. Adaptive estimates the logarithm of each term without a target label, and adds the three. We call the sum the document's *log-odds*.

# %% [markdown] tags=["slide-only"]
# ## The translated score
#
# - Train a linear model $B$ on the English documents: a weight for each word and class.
# - Link each target word to English words, by the dictionary and by spelling. It gets the mean weight of its links.
# - If the scores are normal around the true class, $\log p(s \mid c) = a\,s_c + \text{constant}$.
# - That needs scores that favour no class in every document, so shift $B$ until an average *English* document scores zero.

# %% [markdown]
# ### The translated score
#
# A document is a row $x$ of tf-idf features, $(1 + \log \text{count})\,\mathrm{idf}$, scaled to length one. On the English side we give each word $w$ a row of weights $B_w$, one for each class, by adding two linear models. One is Naive Bayes. The other is ridge regression on English word vectors, which reaches words that the labelled text lacks. Those vectors come from the *English model*, two small pretrained sentence [encoders](../book/glossary.md#encoder) that are fetched on first use ([Data and credits](../book/credits.md)). Adaptive thus rests on a great deal of English pretraining, but on none in the target language.
#
# A target word is linked to English words by the dictionary, $D$, and by being spelt the same, $I$, as names and loans are. It also borrows the links of words that look like it, which catches inflections: $A$ holds the cubed cosines between words' character n-grams, of their spelling and of their rough sound. Each target word gets the *mean* weight of its links, and the scores of the target documents $X$ are
#
# $$
# S = X\,T B,
# \tag{10.2}
# $$
#
# where $T$ is the matrix of all links, $(D + I) + \beta\,A\,(D + I)$, with any row that adds up to more than one scaled down to one. Compare it with the translation table of [chapter 6](06_clnb.ipynb): there a source word shares out its probability, and here a target word averages its weights.
#
# Suppose that a document's score is $\delta$ higher for its own class than for the others, plus normal noise of variance $\sigma^2$. Then $\log p(s \mid c) = -\lVert s - \delta e_c \rVert^2 / 2\sigma^2$ up to a constant, where $e_c$ is one for class $c$ and zero elsewhere. The only part of that square which depends on $c$ is
#
# $$
# \log p(s \mid c) = a\, s_c + \text{constant},
# \tag{10.3}
# $$
#
# with $a = \delta / \sigma^2$. This holds only if the scores have no *offset*: no class that translation favours in every document. Offsets come from ordinary words, whose faint leanings add up. So we multiply each row $B_w$ by its own length, which quiets them, and give the model an *intercept*: we shift $B$ until an average English document, with all classes equally common, scores zero. We never subtract the target text's own mean score. That would remove the offset too, and with it the one sign that a class is common or absent.
#
# ### Similar documents
#
# Let $Q$ hold our present *beliefs*: a row of class probabilities for each of the $n$ unlabelled documents. Fit ridge regression from the documents' words and character n-grams to $Q$, and let it predict each document from all the others. With $K$ for the documents' inner products, every such prediction comes from one matrix $H$, which is computed once.

# %%
chapter.source(hat_matrix)

# %% [markdown] tags=["slide-only"]
# ## Similar documents, and class shares
#
# Let $Q$ hold our beliefs about each document's class, and let $H$ predict each document from all the others, by ridge regression on their words. Then
#
# $$
# \log \frac{p(x \mid c)}{p(x)} \approx \frac{\big(H(Q - \pi)\big)_c}{\pi_c}.
# $$
#
# The shares $\pi$ are the mean beliefs, pulled a little towards even shares. Beliefs give votes and shares, and these give new beliefs: go round a dozen times.

# %% [markdown]
# The prediction $V = \pi + H(Q - \pi)$ is a *vote* of the similar documents, and estimates $P(c \mid x)$. By Bayes' rule again, $p(x \mid c) / p(x) = P(c \mid x) / \pi_c$. Since $\log(1 + u) \approx u$,
#
# $$
# \log \frac{p(x \mid c)}{p(x)} \approx \frac{\big(H(Q - \pi)\big)_c}{\pi_c}.
# \tag{10.4}
# $$
#
# Dividing by $\pi_c$ matters: a vote of 10% is strong evidence for a class that has 1% of the text. Ridge regression shrinks its predictions, so this term gets a weight, $b / \sqrt{C}$ for $C$ classes, and its deviation is capped so that it cannot drown the other two. Those two choices come from experiment, not from the derivation.
#
# ### Class shares
#
# The shares are the mean beliefs, under a prior that leans towards even shares. An offset that we failed to remove looks just like a common class, however many documents there are, so the prior grows with $n$:
#
# $$
# \pi_c \propto \sum_i Q_{ic} + 1 + \kappa\, n / C.
# \tag{10.5}
# $$
#
# Beliefs give votes and shares, and those give log-odds by [(10.1)](#equation-10.1), and so new beliefs. We go round a dozen times, as the EM algorithm of [chapter 7](07_clmm_dr.ipynb) does.

# %%
chapter.source(self_train)

# %% [markdown]
# The line `log_odds = given + similar + np.log(shares)` is [(10.1)](#equation-10.1). The lines about `known` serve a speaker's answers, which [chapter 13](13_speaker.ipynb) adds; without any, they do nothing.

# %% [markdown] tags=["slide"]
# ## A collection with a class missing
#
# Watch it on 200 made-up points: 150 of the first class, 50 of the second, and none of the third. Their scores are right on average but noisy, and points of one class lie near each other.

# %%
rng = np.random.default_rng(seed)
truth = np.repeat([0, 1], [150, 50])
points = 4 * np.eye(3, 300)[truth] + rng.normal(size=(200, 300))
scores = 1.3 * np.eye(3)[truth] + rng.normal(0, 0.9, (200, 3))
hat = hat_matrix(points @ points.T, Settings().penalty)
guesses = {
    "The scores alone": scores.argmax(axis=1),
    "Even shares": self_train(scores, hat, Settings(balance=False)).argmax(axis=1),
    "Estimated shares": self_train(scores, hat).argmax(axis=1),
}
guesses = chapter.table("toy", pd.DataFrame, guesses)

# %% tags=["hide-input", "slide"]
figure = Figure(figsize=(6.4, 2.9))
looks = {"first": ("#0072B2", "o"), "second": ("#E69F00", "s"), "third": ("#000000", "x")}
panels = figure.subplots(1, 3, sharex=True, sharey=True)
for axes, (title, guessed) in zip(panels, guesses.items(), strict=True):
    for number, (name, (colour, marker)) in enumerate(looks.items()):
        x, y = points[guessed == number, :2].T
        axes.scatter(x, y, 12, colour, marker=marker, label=f"given the {name} class")
    axes.set(title=f"{title}\n{np.mean(guessed == truth):.0%} right", xticks=[], yticks=[])
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
chapter.figure(
    figure,
    "adaptive-toy",
    caption="Two of the points' 300 dimensions. The first class lies at the lower right and the second at the upper left, so every black cross is a mistake.",
    alt="Three scatter plots of two clusters. Crosses for the absent class are many in the first two, and almost gone in the third.",
)

# %% [markdown] tags=["slide"]
# In [the figure](#adaptive-toy), noise alone gives the absent class 22 points. Self-training with even shares leaves it 11, because it still expects a third of the collection to belong there. With estimated shares it keeps 4: a class with little support loses its doubtful members, which lowers its share, which costs it more members.

# %% [markdown]
# ## From log-odds to a model
#
# Similar documents share their mistakes, so the two opinions are not really independent, and the log-odds come out too sure. We scale them down until the vote is a fair predictor of the translated score's favourite class. One more ridge regression then turns them into a weight for each word. The model is a table of words, and no document's label depends on the rest of its batch.
#
# Before any of this, the text is tidied. Copies count once, and the rows are put in an order that their words decide. Documents in other languages are set aside, since a language is the strongest likeness of all and would be mistaken for a class. They are found by clustering the pairs of letters in each document; English ones are labelled by the English model. A text of more than 2,500 documents is dealt into blocks, so time and memory grow in proportion to it.
#
# With several labels a document, classes do not compete and there is no self-training. Each label's log-odds add the translated score of the whole text to the weight of its single best keyword, in proportions that are fitted on held-out English documents. [The relief messages](14_relief.ipynb) put that model to work.
#
# ## How the constants were chosen
#
# The script `cltc_book.tuning` varies one constant at a time until none gains a tenth of a point. It sees development data only: no test document, in any language. Its objective is three parts accuracy on ordinary collections, weak word lists and tweets among them, to one part accuracy on uneven ones. The search is too slow to repeat here, so the figure and the table below are read from its record, `book/tuning.csv`.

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
    caption="Each constant moved down and up from its default, the middle value, as the search recorded it.",
    alt="For each constant, two markers show a change of less than a point.",
)

# %% [markdown]
# The optimum is flat: no move in [the figure](#adaptive-flat) costs more than 0.7 points, so little hangs on the exact values. In the equations above, $a$ is `translated_weight`, $b$ is `vote_weight`, $\kappa$ is `evenness` and $\beta$ is `borrowing`. The model for several labels adds one constant. A few more were fixed by hand and not searched, such as the lengths of the n-grams and the two thresholds that tell languages apart. The same script switches off one step at a time.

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
    "The change in development accuracy without each step, in points, as the search recorded it.",
    digits=1,
)

# %% [markdown]
# On average, every step helps on both kinds of collection. The English model and [shared strings](../book/glossary.md#shared-strings) matter most on ordinary collections, because they reach the many words that the labelled text and the dictionary lack. The intercept and the estimated shares matter far more when the classes are uneven, since they are what tells a common class from a favoured one. The averages hide some losses. On ordinary collections the estimated shares owe their gain to one set, the intents of INJONGO. They cost 1.5 points on SIB-200, 2.5 on NusaX, and 3.6 where only ten of the intents occur.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Unlabelled text teaches the words that the dictionary lacks, because documents of one class resemble each other.
# - Adaptive's log-odds add three terms: the translated score, the vote of similar documents, and the log of the class's share.
# - Shares can be estimated only if the translated score has no offset. Without labels, a class that translation favours looks just like a class that is common.
# - Anything that makes documents alike can be mistaken for a class. Adaptive guards against copies and other languages, but not against an author's style or a publisher's.

# %% [markdown]
# ## Exercises
#
# ### Exercise: Why not centre the scores?
#
# The easy way to remove an offset is to subtract each class's mean score over the target text. Predict what that does to a collection in which every document has the same class. Then try it on the first 150 points of the toy.
#
# #### Solution
#
# The true class's lead, $\delta$, is the same in every document, so it is part of the mean and is subtracted with it. Only noise is left, and no class is more likely than another.

# %%
one_class = scores[:150]
its_hat = hat_matrix(points[:150] @ points[:150].T, Settings().penalty)
for name, given in ("as they are", one_class), ("centred", one_class - one_class.mean(axis=0)):
    right = self_train(given, its_hat).argmax(axis=1) == 0
    print(f"{name}: {right.mean():.0%} right")

# %% [markdown]
# On a balanced benchmark centring looks harmless, since the true mean is near zero. That is why [chapter 11](11_adaptive_tested.ipynb) also tests uneven collections.
#
# ### Exercise: Leaving one out, for free
#
# Ridge regression predicts $\hat y = S y$, with $S = K (K + \lambda I)^{-1}$. Show that the prediction for document $i$ from all the others is $\sum_{j \ne i} S_{ij}\, y_j / (1 - S_{ii})$. Why must a document not vote on itself?
#
# #### Solution
#
# Call that prediction $u$, and replace $y_i$ by $u$. The model that was fitted without document $i$ makes no error on it, so it is also the best model for all the documents, and its prediction is given by $S$: $u = S_{ii}\, u + \sum_{j \ne i} S_{ij}\, y_j$. Solve for $u$.
#
# A short document shares few words with any other, so $S_{ii}$ is far larger than the rest of its row. Its "vote" would mostly repeat its own translated score, which [(10.1)](#equation-10.1) has already counted.
#
# ### Exercise: How empty can a class get?
#
# Use [(10.5)](#equation-10.5) to find the least share that a class can have in a very large collection. How far can the last term of [(10.1)](#equation-10.1) then favour one class over another, for $\kappa = 0.25$ and seven classes? What would go wrong with $\kappa = 0$?
#
# #### Solution
#
# A class with no members has $\kappa / C$ parts in $1 + \kappa$, which is 2.9%. One that has every document gets $1 + \kappa / C$ parts. Their ratio is $1 + C / \kappa = 29$, or 3.4 in log-odds, so a document with clear enough evidence can still get a rare class.
#
# With $\kappa = 0$ there is no such bound. A slight offset gives one class extra members, its share rises, and it can end by swallowing a class that is really there.
