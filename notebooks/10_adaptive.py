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
from cltc_lib.transfer.adaptive.screening import screen
from cltc_lib.transfer.adaptive.self_training import self_train
from cltc_lib.transfer.adaptive.smoother import hat_matrix
from cltc_lib.transfer.adaptive.target_vectors import ridge_map
from cltc_lib.transfer.task import Task

chapter = Chapter("10_adaptive", globals())

# %% [markdown] tags=["slide"]
# ## Two translations, four words learnt
#
# Take two English documents: *goal match*, on sport, and *vote law*, on politics. The dictionary has only *goal → but* and *law → loi*. We also have twelve French documents with no labels, such as *équipe ballon but* and *sénat maire loi*, each with a day of the week. All are model-written. How far does each French word lean towards sport, if Adaptive is fitted without the French text, and with it?

# %% tags=["slide"]
english = Corpus(["goal match", "vote law"], [("sport",), ("politics",)])
pairs = Dictionary.from_pairs([("goal", "but"), ("law", "loi")])
texts = ["but équipe", "équipe ballon but", "loi sénat", "sénat maire loi"]
french = Corpus([f"{text} {day}" for text in texts for day in ("lundi", "mardi", "jeudi")])
words = ["but", "équipe", "ballon", "loi", "sénat", "maire"]

leaning = {}
for name, text in ("no French text", Corpus([])), ("with it", french):
    scorer = fit_adaptive(Task(english, pairs, text, english.classes), Settings(english=False))
    politics, sport = scorer.scores([[word] for word in words]).T
    leaning[name] = sport - politics
chapter.show(pd.DataFrame(leaning, index=words).T, "Log-odds of sport against politics.", digits=1)

# %% [markdown] tags=["slide"]
# Alone, the dictionary gives a weight to two words. With the text, *équipe* (team) and *ballon* (ball) lean towards sport because they keep company with *but*, if only faintly after twelve documents. The translated model has labelled the documents, roughly, and a second model has learnt from those labels. This is [self-training](../book/glossary.md#self-training); [Karamanolakis et al. (2020)](../book/references.md#karamanolakis2020) use the same plan.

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
# Here $\pi_c$ is the share of class $c$ in the collection. Adaptive estimates the logarithm of each term without a target label, and adds the three. We call the sum the document's *log-odds*. We first derive them for the documents that training reads, and then for those that come later.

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
# Let $Q$ hold our beliefs about each document's class, with mean $q$, and let $H$ predict each document from all the others, by ridge regression on their words. Then
#
# $$
# \log \frac{p(x \mid c)}{p(x)} \approx \frac{\big(H(Q - q)\big)_c}{\pi_c}.
# $$
#
# The shares $\pi$ are the mean beliefs, pulled towards even shares, and most so in a small text. Beliefs give votes and shares, and these give new beliefs: go round a dozen times.

# %% [markdown]
# Write $q$ for the mean row of $Q$, which is close to the shares $\pi$. The prediction $q + H(Q - q)$ is a *vote* of the similar documents, and estimates $P(c \mid x)$. By Bayes' rule again, $p(x \mid c) / p(x) = P(c \mid x) / \pi_c$. Since $\log(1 + u) \approx u$,
#
# $$
# \log \frac{p(x \mid c)}{p(x)} \approx \frac{\big(H(Q - q)\big)_c}{\pi_c}.
# \tag{10.4}
# $$
#
# Dividing by $\pi_c$ matters: a vote of 10% is strong evidence for a class that has 1% of the text. Ridge regression shrinks its predictions, so this term gets a weight, $b / \sqrt{C}$ for $C$ classes, and its deviation is capped so that it cannot drown the other two. Those two choices come from experiment, not from the derivation. We gather the factors into one matrix of *ballots*, $Y_{ic} = b\,(Q_{ic} - q_c) / (\pi_c \sqrt{C})$. Each document casts its row of $Y$, and the vote that it receives is its row of $HY$.
#
# ### Class shares
#
# The mean beliefs $q$ are the plain estimate of the shares. They can be uneven for two bad reasons, and we correct for each.
#
# The first is chance. Thirty documents from two equally common classes often split 18 to 12, and self-training would feed on that. On average, sampling adds $v = \sum_c \operatorname{var}(Q_{\cdot c}) / (n - 1)$ to the squared distance between $q$ and even shares. So we keep only the part $t$ of that distance which chance does not explain, in the manner of [James and Stein (1961)](../book/references.md#james1961):
#
# $$
# \tilde q = \frac{1}{C} + t\,\Big(q - \frac{1}{C}\Big), \qquad t = \max\Big(0,\; 1 - \frac{v}{\lVert q - 1/C \rVert^2}\Big).
# \tag{10.5}
# $$
#
# This is called [shrinkage](../book/glossary.md#shrinkage), and it needs no constant. With sure beliefs, a split of 18 to 12 has $t = 0.17$, so the share of 60% shrinks to 52%. A split of 180 to 120 has $t = 0.92$, and keeps 59%.
#
# The second reason is an offset that we failed to remove. It looks just like a common class, however many documents there are. So we add a prior of imaginary documents in even shares, which grows with $n$:
#
# $$
# \pi_c \propto n\,\tilde q_c + 1 + \kappa\, n / C.
# \tag{10.6}
# $$
#
# These shares go into the last term of [(10.1)](#equation-10.1). The ballots are divided by the same with $t = 1$, since a vote must be set against the voters that are really there.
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
# ## Documents that come later
#
# So far we have log-odds for the $n$ documents that training read. A model must also label tomorrow's, which have no row in $H$ and hold words that it has never met.
#
# ### The vote of a new document
#
# Row $i$ of $HY$ is what a ridge regression on all the *other* documents predicts for document $i$. For a new document, the others are all $n$. So we fit the same regression once more, to all the ballots. It is linear, so it comes down to a matrix $L$ with a weight for each word and class, and a new document $x$ receives the vote $xL$.
#
# How far should that be trusted? Thirty documents say a good deal about each other, but their words and their shares are a poor guide to the next thousand. We weigh what was learnt as one weighs $n$ observations against a prior that is worth a hundred:
#
# $$
# \begin{aligned}
# \text{log-odds}(x) &= a\,s + \tau\,\big(xL + \log \pi + \text{constant}\big), \\
# \tau &= \frac{n}{n + 100}.
# \end{aligned}
# \tag{10.7}
# $$
#
# The *trust* $\tau$ is zero with no text, which leaves the translated model. It is 0.23 with 30 documents, and 0.91 with 1,000. Each answer of a speaker counts as a hundred documents more, since answers keep self-training from straying. Our twelve French documents earn a trust of 0.11, which is why *équipe* leant so faintly.
#
# A document that training did read needs no such discount. The model knows it by a digest of its words, and gives it the log-odds that self-training found. A text of more than 2,500 documents is dealt into blocks, so that time and memory grow in proportion to it. The blocks' weights are then averaged, and [(10.7)](#equation-10.7) serves every document.
#
# Last, similar documents share their mistakes, so the two opinions are not really independent, and the log-odds come out too sure. We scale them all down until the vote is a fair predictor of the translated score's favourite class. The result is a table of words, and no document's label depends on the rest of its batch.
#
# ### Words that training never saw
#
# In a language with many inflections, a new document is full of new forms of known words. In training such a form would have borrowed from its look-alikes, so it does the same when it is met. Let $W_v$ be the row of weights of a word $v$ that has links of its own. An unseen word $u$ gets
#
# $$
# W_u = \frac{\sum_v A_{uv}\, W_v}{\max\big(\sum_v A_{uv},\; 1/\beta\big)},
# \tag{10.8}
# $$
#
# with the $A$ and $\beta$ of [(10.2)](#equation-10.2). That is the mean of its look-alikes if they are close, and a faint weight if they are all distant. Suppose that a new plural has one look-alike, its singular. With $\beta = 2.5$ and a cosine of 0.8, $A_{uv}$ is 0.51, and the plural gets the singular's whole weight. With a cosine of 0.4 it gets only 16% of it. Since training never saw it, the word also gets the highest idf.

# %% [markdown] tags=["slide-only"]
# ## Documents that come later
#
# Fit the vote's regression to all $n$ documents, which gives word weights $L$. A new document gets
#
# $$
# a\,s + \tau\,\big(xL + \log \pi + \text{constant}\big), \qquad \tau = \frac{n}{n + 100}.
# $$
#
# - The trust $\tau$ is small after a small text, so the translated score then decides.
# - A word that training never saw gets the mean weight of its look-alikes.

# %% [markdown] tags=["slide"]
# ## What is set aside
#
# The vote takes any likeness between documents for a sign of their class. Three kinds of likeness are far stronger than that of a topic, so training first removes them, in this order.
#
# 1. **Copies** count once. Documents are copies if they have the same words, apart from numbers, addresses and handles.
# 2. **[Shared wording](../book/glossary.md#shared-wording)**, such as a footer, is cut out. It is any run of eight words that eight distinct documents hold, or one in 200 of a large text.
# 3. **Other languages** are set aside. They are found by clustering the pairs of letters in each document.

# %% [markdown]
# Give eight of our French documents a footer, and add fifty receipts that differ only in their numbers.

# %%
footer = "Envoyé de mon téléphone, merci de ne pas répondre."
signed = [f"{text}. {footer}" for text in french.texts[:8]]
receipts = [f"Reçu {number} : {20 * number} francs" for number in range(50)]
untidy = Corpus([*signed, *french.texts[8:], *receipts])
kept = screen(Task(english, pairs, untidy, english.classes))
print(f"{kept.copies} copies set aside, and {kept.shortened} documents shortened. Left:")
print(*sorted(" ".join(document) for document in kept.text.tokens), sep="\n")

# %% [markdown]
# The twelve documents are back as they were, beside one receipt. A document with nothing but shared wording would have been dropped. The model remembers the shared runs, and cuts them out of every document that it labels, unless nothing would be left. Otherwise the footer's words would sway the translated score too. It remembers the languages as well. An English document goes to the English model. A document in any other language, or in a second script, gets $\tau = 0$, because nothing was learnt from its like.
#
# Numbers are a weaker likeness of the same kind. The toll of a battle and the score of a match may have the same digits, and so draw war towards sport. Dropping numbers would lose real evidence, since a request that holds one is more likely to be about money or time. So Adaptive reads every number as one and the same word, in both languages.
#
# Some likenesses get through: a footer of fewer than eight words, one that the unlabelled text did not hold, and a template that is filled with plain names. The labelled English is not screened at all.

# %% [markdown] tags=["slide"]
# ## Word vectors of the target language
#
# A word that is not listed, looks like no listed word and is rare in the collection still has no weight. [Xu et al. (2016)](../book/references.md#xu2016) reach such words through [word vectors](../book/glossary.md#word-vector), learnt from a large plain text: words with like vectors should have like translations. Their RidgeReg ([chapter 3](03_ridgereg.ipynb)) fits a linear map to the listed words, and applies it to all the others.
#
# Adaptive takes over that idea. Its listed words already have weights, $W = TB$, so the map can go straight from their vectors $E$ to those:
#
# $$
# M = (E^\top E + \lambda I)^{-1} E^\top W.
# \tag{10.9}
# $$

# %% [markdown]
# Both $E$ and $W$ are centred first. Any word with a vector $e$ then has the mapped weights $eM$. Try it with six listed words and made-up vectors of two dimensions, in which the words of sport lie to the right. We fit the map a second time with the vectors dealt out to the wrong words, as a stand-in for poor ones.

# %%
listed = {"but": 1, "match": 1, "équipe": 1, "loi": -1, "vote": -1, "sénat": -1}
weights = np.array([*listed.values()])[:, None]
good = np.array([[2, 1], [3, 0], [2, -1], [-2, 1], [-3, 0], [-2, -1]])
unlisted = {"arbitre": [2, 0], "député": [-2, 1]}

found = {}
for name, vectors in ("good vectors", good), ("poor vectors", good[[0, 4, 3, 2, 1, 5]]):
    matrix, skill = ridge_map(vectors, weights, penalty=1)
    found[name] = {word: (e @ matrix).item() for word, e in unlisted.items()} | {"skill": skill}
mapped = chapter.table("map", pd.DataFrame.from_dict, found, orient="index")
chapter.show(mapped, "Mapped weights for sport, and the map's skill.", digits=2)

# %% [markdown]
# With good vectors, *arbitre* (referee) leans towards sport and *député* (member of parliament) away from it, though neither is listed. Poor vectors give weights just as readily, and wrong ones. We can tell the two apart without a label. Leave out each listed word in turn, and predict its weights from the others. The map's *skill* is the correlation of those predictions with the true weights. Adaptive uses the vectors only if the skill reaches 0.2, and also $2 / \sqrt{k}$ for $k$ listed words, which luck alone seldom gives. With our six words that is 0.82, which the good vectors pass and the poor ones do not.
#
# Each word that has a vector then gets $2\,(eM - o)$ added to its translated weights, and self-training goes on from there. The row $o$ is an offset again: the words of a list are not like those of running text, so the map favours some class in every document. As before, we must not subtract the text's mean score. Instead we fit a line to the documents' mapped scores against their translated ones, and choose $o$ so that a translated score of zero goes with a mapped score of zero.
#
# This step runs only if you ask for it, with `cltc train --target-vectors`. [Chapter 11](11_adaptive_tested.ipynb#target-vectors) measures how much text the vectors need.
#
# ## Several labels
#
# With several labels a document, classes do not compete and there is no self-training. Each label's log-odds add the translated score of the whole text to the weight of its single best keyword, in proportions that are fitted on held-out English documents. [The relief messages](14_relief.ipynb) put that model to work.
#
# <a id="constants"></a>
#
# ## How the constants were chosen
#
# Twelve constants, those of the translated score and of self-training, come from a search. The script `cltc_book.tuning` varies one at a time until none gains a tenth of a point. It sees development data only: no test document, in any language. Its objective is three parts accuracy on ordinary collections, weak word lists and tweets among them, to one part accuracy on uneven ones.
#
# The search is too slow to repeat here, so the figure and the table below are read from its record, `book/tuning.csv`. That record covers only the core of the method, on documents that training reads. It was made without the steps for new documents, shared wording, numbers and target vectors, and without the shrinkage of [(10.5)](#equation-10.5).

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
#
# Six more constants were chosen less thoroughly, by trying a few values of each in a prototype, on development data. For the target vectors, that was Bashkir alone.
#
# | Constant | What it sets | Default | Also tried |
# |---|---|---|---|
# | `half_trust` | the documents that earn a trust of one half | 100 | 50, 200 |
# | `run` | the words in a run of shared wording | 8 | 4, 5, 6 |
# | `sharers` | the documents that must hold it | 8 | 5 |
# | `map_penalty` | $\lambda$ in [(10.9)](#equation-10.9) | 10 | 1 |
# | `map_share` | the weight of the mapped weights | 2 | 1, 3 |
# | `least_skill` | the skill that the map must reach | 0.2 | set near where the gains began |
#
# The commands `python -m cltc_book.tuning use` and `python -m cltc_book.tuning vectors` repeat such comparisons. Neither has been run to its end, so the book has no record of them, and these values may not be the best. Chapter 11 has [ablations](../book/glossary.md#ablation) of their steps.
#
# Two choices were prompted by test results. Reading all numbers as one word gains nothing on development data, and was adopted to mend a failure on the Lingala news. Dividing the ballots by unshrunk shares is slightly better on development data, but it was a loss on INJONGO's test set that made us look.

# %% [markdown] tags=["slide"]
# ## What to remember
#
# - Unlabelled text teaches the words that the dictionary lacks, because documents of one class resemble each other.
# - Adaptive's log-odds add three terms: the translated score, the vote of similar documents, and the log of the class's share.
# - Shares can be estimated only if the translated score has no offset. Without labels, a class that translation favours looks just like a class that is common.
# - A new document gets the same vote, trusted by how much text was read.
# - Good target vectors carry weights to unlisted words, and the listed words show whether they are good.
# - Anything that makes documents alike can be mistaken for a class. Adaptive guards against copies, shared wording and other languages, but not against an author's style or a publisher's.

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
# Use [(10.6)](#equation-10.6) to find the least share that a class can have in a very large collection. How far can the last term of [(10.1)](#equation-10.1) then favour one class over another, for $\kappa = 0.25$ and seven classes? What would go wrong with $\kappa = 0$?
#
# #### Solution
#
# In a very large collection $t = 1$. A class with no members has $\kappa / C$ parts in $1 + \kappa$, which is 2.9%. One that has every document gets $1 + \kappa / C$ parts. Their ratio is $1 + C / \kappa = 29$, or 3.4 in log-odds, so a document with clear enough evidence can still get a rare class.
#
# With $\kappa = 0$ there is no such bound. A slight offset gives one class extra members, its share rises, and it can end by swallowing a class that is really there.
