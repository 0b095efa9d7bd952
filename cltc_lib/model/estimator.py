"""The workflow as a scikit-learn estimator."""

import traceback
from collections.abc import Sequence, Sized
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError
from cltc_lib.filled import QUESTION_COLUMNS, WORD_COLUMNS
from cltc_lib.model import advice, frames, inputs, questions, report, storage, training, word_lists
from cltc_lib.model.answers import Spellings
from cltc_lib.model.assessment import Marked, assess, mark
from cltc_lib.model.listing import Listing, find_class, headings
from cltc_lib.model.trained import Label, Model, Prediction, Reason
from cltc_lib.sheets import check_output
from cltc_lib.text import language_code
from cltc_lib.transfer.methods import find_method


class CrossLingualClassifier(ClassifierMixin, BaseEstimator):
    """Learns from labelled text in one language, and classifies text in another.

    Texts are given as a list, array or series of strings, as a data frame with a column ``text``,
    or as the path of a corpus file. A frame is read as the same table would be from a file.

    :param dictionary: Source words and their translations: a path, a dict from each word to one
        translation or several, (source, target) pairs with an optional weight, or a data frame.
        Cells and column names are read as in a file. ``"public"``, which is the default except
        with keywords, fetches the public lists for ``language``; ``["public", own]`` joins them
        to one's own, and ``"none"`` goes without.
    :param language: The ISO 639 code of the language to classify.
    :param source_language: That of the labelled text.
    :param method: Any name that ``cltc train --method`` takes.
    :param source_vectors: A path, gensim's ``KeyedVectors``, ``"pretrained"``, ``"trained"`` or
        ``None``. ``"auto"`` takes installed vectors, and otherwise trains some if the method
        cannot do without.
    :param target_vectors: The same for the target language. With ``"auto"`` Adaptive uses none;
        any others it uses if they prove good.
    :param max_words: How many words of each set of vectors to read.
    :param random_state: The seed of every random choice.
    :param encoder: The name or folder of a multilingual sentence encoder, as a second view for
        Adaptive. Training and prediction then need the optional extra ``encoder``.
    :param multilabel: Whether a text may have any number of labels. By default it may if ``y`` is
        a matrix or holds only lists, or if at least one labelled text in twenty has several.
    :param unlabelled: Target-language texts, for when :meth:`fit` is given none. In scikit-learn's
        cross-validation give them here, as it splits any argument of ``fit`` that is as long as
        ``X``.

    After :meth:`fit`, ``classes_`` holds the labels in the order of :meth:`predict_proba`'s
    columns: sorted, unless ``y`` was a matrix. ``report_`` says what training did and found.

    >>> from cltc_lib.datasets.example import FOLDER
    >>> words = FOLDER / "words.tsv"
    >>> classifier = CrossLingualClassifier(words, language="es", source_vectors=None)
    >>> classifier = classifier.fit(FOLDER / "english.tsv", unlabelled=FOLDER / "spanish.tsv")
    >>> classifier.predict(["El portero paró el balón.", "Sube la inflación."]).tolist()
    ['sport', 'money']
    """

    def __init__(
        self,
        dictionary: Any = None,
        *,
        language: str | None = None,
        source_language: str | None = "en",
        method: str = "Adaptive",
        source_vectors: Any = "auto",
        target_vectors: Any = "auto",
        max_words: int = 20_000,
        random_state: int | None = 0,
        encoder: str | Path | None = None,
        multilabel: bool | None = None,
        unlabelled: Any = None,
    ) -> None:
        self.dictionary = dictionary
        self.language = language
        self.source_language = source_language
        self.method = method
        self.source_vectors = source_vectors
        self.target_vectors = target_vectors
        self.max_words = max_words
        self.random_state = random_state
        self.encoder = encoder
        self.multilabel = multilabel
        self.unlabelled = unlabelled

    def fit(
        self,
        X: Any = None,
        y: Any = None,
        unlabelled: Any = None,
        *,
        answers: Any = None,
        keywords: Any = None,
        classes: Any = None,
    ) -> Self:
        """Train on source-language texts ``X``, and on ``unlabelled`` target-language texts.

        ``y`` holds a string or a number for each text; leave it out if ``X`` is a labelled file
        or frame. Labels that differ only in spaces or letter case are one class.
        For a multi-label task it holds a list of labels for each text, or is a matrix of zeros
        and ones. Whatever is learnt from ``unlabelled`` is fixed here, once.

        ``answers`` are a speaker's labels for target-language texts: filled sheets from
        :meth:`ask` (paths or frames), a dict from text to label, or pairs. If one is ``"none"``,
        that becomes a class, so scikit-learn's ``roc_auc_ovr`` then needs it among the true labels
        too. For probabilities, ``cross_val_predict`` renumbers ``y`` from 0 but not the answers:
        with both, let the classes be names, or numbers from 0.

        ``keywords`` stand in for ``X``: a path, a frame, or a dict from each
        class to its words, which are in the target language if there is no ``dictionary``.
        Each text then gets one class or, with ``multilabel=True``, all that it holds a keyword of.

        ``classes`` stand in for ``X`` too: a list of English names or short phrases, one a class.
        """
        method = find_method(self.method)
        source, target = language_code(self.source_language), language_code(self.language)
        if sum(each is not None for each in (X, keywords, classes)) != 1:
            raise InputError("give either labelled texts as X, or keywords, or classes")
        if self.multilabel not in (None, True, False):
            raise InputError(f"multilabel must be True, False or None, not {self.multilabel!r}")
        lists = word_lists.asked_for(inputs.as_lists(self.dictionary), keywords is not None)
        if keywords is not None:
            source = source if any(lists) else target
            X, y = inputs.as_keywords(keywords, source), None
        if classes is not None:
            X, y = inputs.as_names(classes, source), None
        corpus, labels = _labelled(X, y, source, self.multilabel)
        # A reader has done this for a table, and names that differ so little are refused.
        if y is not None or (isinstance(X, Corpus) and classes is None):
            labels = inputs.in_one_spelling(labels)
        corpus = corpus.with_labels(_as_strings(labels))
        multilabel = self.multilabel
        if multilabel is None:
            multilabel = labels.multilabel or corpus.multilabel
        if y is not None:
            _check_labels(labels, multilabel)
        if unlabelled is None:
            unlabelled = () if self.unlabelled is None else self.unlabelled
        elif not isinstance(unlabelled, str) and isinstance(unlabelled, Sized):
            _warn_if_split(len(unlabelled), len(corpus))
        material = training.Material(
            corpus,
            inputs.as_readers(lists.own),
            inputs.as_corpus(frames.without_hashtags(unlabelled), target),
            public=lists.public,
            tag=self.language,
            named=classes is not None,
            keywords=keywords is not None,
            answers=None if answers is None else inputs.as_answers(answers, target),
            classes=labels.classes,
        )
        options = training.Options(
            method,
            multilabel=bool(multilabel),
            source_vectors=self.source_vectors,
            target_vectors=self.target_vectors,
            max_words=_whole("max_words", self.max_words, least=1),
            encoder=self.encoder,
            seed=self._seed(),
        )
        return self._adopt(training.train(material, options))

    def predict(self, X: Any) -> np.ndarray:
        """The label of each text; from a multi-label model, texts × classes of zeros and ones."""
        probabilities = self.predict_proba(X)
        if self._model.multilabel:
            return (probabilities > 0.5).astype(int)
        return self.classes_[probabilities.argmax(axis=1)]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Texts × classes. Use them to rank, until :meth:`report` has checked them on a sample."""
        rows = [prediction.probabilities for prediction in self.predictions(X)]
        return np.array(rows).reshape(-1, len(self.classes_))

    def predictions(self, X: Any) -> list[Prediction]:
        """For each text, its labels, their score, and how many of its words were known."""
        check_is_fitted(self)
        found = self._model.predict(inputs.as_corpus(X, self._model.language))
        return [each._replace(probabilities=each.probabilities[self._columns]) for each in found]

    def classify(self, X: Any, only: Label | None = None) -> pd.DataFrame:
        """The table of ``cltc predict --with-text``; with ``only``, that of ``--class``.

        The result keeps the index of a frame or series, so its columns can be assigned to that.
        The other columns of a frame, like those of a file, are carried through as strings.
        ``only`` names a class: its texts alone are listed, likeliest first.
        """
        check_is_fitted(self)
        X = frames.without_hashtags(X)
        corpus = inputs.as_table(X, self._model.language)
        chosen = None if only is None else find_class(self._model, only)
        listing = Listing(self._model, chosen, with_text=True, carried=headings(corpus.columns))
        # Ids may repeat, so the rows are listed under their numbers, which say where each stood.
        numbered = replace(corpus, ids=[str(row + 1) for row in range(len(corpus))])
        table = pd.DataFrame(listing.rows([numbered], "X"), columns=listing.header)
        rows = [int(number) - 1 for number in table["id"]]
        if corpus.ids:
            table["id"] = [corpus.ids[row] for row in rows]
        return table.set_axis(X.index[rows]) if _has_index(X) else table

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The share of target-language texts whose labels are exactly right.

        As in ``cltc evaluate``, a text with no label counts only if the model or the labels are
        multi-label, and one whose answer the model was trained on does not count.
        """
        marked = self._marked(X, y)
        weights = None if sample_weight is None else np.asarray(sample_weight)[marked.counted]
        return float(np.average(marked.right, weights=weights))

    def evaluate(self, X: Any, y: Any = None) -> dict[str, Any]:
        """What ``cltc evaluate --json`` says: accuracy, F1 and average precision, also by class."""
        overall, classes = assess(self._marked(X, y))
        return {**overall, "classes": classes}

    def explain(self, text: str, words: int = 5) -> list[Reason]:
        """The words of one text that spoke most for its predicted labels, strongest first."""
        check_is_fitted(self)
        if not isinstance(text, str):
            raise InputError("explain takes one text, as a string")
        _, reasons = self._model.explain(text, _whole("words", words, least=1))
        return reasons

    def ask(self, X: Any, n: int = 10, random: bool = False) -> pd.DataFrame:
        """A sheet of the texts most worth a speaker's label, or of a ``random`` sample to audit.

        Its columns are ``id``, ``text`` and an empty ``label``. Its index is that of the frame or
        series ``X``, or else the place in ``X``. Each ``random`` sample is a new one. A number as
        ``random_state`` fixes their sequence; after :meth:`load` it is ``None``.
        """
        check_is_fitted(self)
        X = frames.without_hashtags(X)
        corpus = inputs.as_table(X, self._model.language)
        n = _whole("n", n, least=1)
        seed = self._seed_of_next_sample() if random else self._seed()
        rows = questions.ask(self._model, corpus, n, random=random, seed=seed)
        index = X.index[rows] if _has_index(X) else rows
        return pd.DataFrame(questions.sheet(corpus, rows), index=index, columns=QUESTION_COLUMNS)

    def next_words(self, X: Any, n: int = 20) -> pd.DataFrame:
        """A sheet of the words to translate next for the target-language texts ``X``.

        Each row has a source ``word`` or a target ``translation``; a speaker adds the other.
        """
        check_is_fitted(self)
        corpus = inputs.as_corpus(frames.without_hashtags(X), self._model.language)
        found = questions.next_words(self._model, corpus, _whole("n", n, least=1))
        return pd.DataFrame(found, columns=WORD_COLUMNS)

    def report(
        self,
        X: Any,
        y: Any = None,
        audit: Any = None,
        page: str | Path | None = None,
        *,
        by: str | None = None,
        quote: bool = False,
    ) -> dict[str, Any]:
        """What ``cltc report --json`` says of these texts; ``page`` names an HTML file to write.

        ``audit`` holds the answers to random sheets from :meth:`ask`, in any form that
        :meth:`fit` takes. Without it, accuracy is measured on ``y`` or the labels of ``X``.

        ``by`` names a column to count by, if ``X`` is a file or a frame as in :meth:`classify`.
        No text is quoted, unless you ask for that with ``quote``.
        """
        check_is_fitted(self)
        if page:
            check_output(Path(page))
        language = self._model.language
        if y is None:
            corpus = inputs.as_table(X, language, labelled=None)
            if _has_index(X) and _holds_predictions(corpus, self._model):
                advice.warn("the frame's labels are this model's own, so they measure nothing")
                corpus = corpus.with_labels()
        else:
            corpus = inputs.as_table(X, language)
            labels = inputs.as_labels(y, len(corpus), self.classes_.tolist())
            corpus = self._with_truth(corpus, labels)
        checked = None
        if audit is not None:
            checked = inputs.as_answers(audit, language)
        facts = report.report(self._model, corpus, checked, by=by, quote=quote)
        if page:
            report.write_page(facts, Path(page))
        return facts

    def save(self, path: str | Path) -> None:
        """Write the model to one file, which the ``cltc`` command reads too."""
        check_is_fitted(self)
        check_output(Path(path))
        storage.save(self._model, path)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Open a file from :meth:`save` or ``cltc train``. The file keeps no ``dictionary``."""
        model = storage.load(path)
        classifier = cls(
            method=model.method,
            language=model.language,
            source_language=model.source_language,
            random_state=None,  # So that another day's audit is another sample.
            encoder=model.head.encoder.name if model.head else None,
        )
        return classifier._adopt(model)

    def _adopt(self, model: Model) -> Self:
        self._model = model
        self.classes_ = inputs.as_array(model.classes)
        self.report_ = "\n".join(model.report)
        # A model keeps a learnt `none` last, but scikit-learn's metrics take the columns to be
        # sorted. Beside numbers it cannot be sorted, and the columns of a matrix have an order.
        self._columns = np.arange(len(model.classes))
        if not model.multilabel and self.classes_.dtype != object:
            self._columns = np.argsort(self.classes_)
        self.classes_ = self.classes_[self._columns]
        return self

    def _seed(self) -> int:
        return _whole("random_state", self.random_state or 0, least=0)

    def _seed_of_next_sample(self) -> int | None:
        if self.random_state is None:
            return None
        drawn = getattr(self, "_samples_drawn", 0)  # The count outlasts a new `fit`.
        self._samples_drawn = drawn + 1
        return self._seed() + drawn

    def _marked(self, X: Any, y: Any) -> Marked:
        check_is_fitted(self)
        model = self._model
        multilabel = model.multilabel or None  # Otherwise the labels decide.
        corpus, labels = _labelled(X, y, model.language, multilabel, self.classes_.tolist())
        return mark(model, [self._with_truth(corpus, labels)], "y", needs_a_class=False)

    def _with_truth(self, corpus: Corpus, labels: inputs.Labels) -> Corpus:
        spellings = Spellings(self._model.classes)
        return corpus.with_labels([spellings.respelt(row) for row in labels.rows])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        tags.classifier_tags.multi_label = True
        return tags


def _labelled(
    X: Any, y: Any, language: str | None, multilabel: bool | None, columns: Sequence[Label] = ()
) -> tuple[Corpus, inputs.Labels]:
    """The documents, and their labels from ``y`` or from the documents' own file."""
    corpus = inputs.as_corpus(X, language, labelled=y is None, multilabel=multilabel)
    if y is not None:
        return corpus, inputs.as_labels(y, len(corpus), columns)
    if not corpus.labels:
        raise InputError("give the labels as y, or a labelled file or frame as X")
    return corpus, inputs.Labels(corpus.labels, corpus.classes, multilabel=False)


def _as_strings(labels: inputs.Labels) -> list[tuple[str, ...]]:
    name_of = {label: str(label) for label in labels.classes}  # This gives 1 and 1.0 one name.
    return [tuple(name_of[label] for label in row) for row in labels.rows]


def _check_labels(labels: inputs.Labels, multilabel: bool) -> None:
    """Say of ``y`` what the reader of a file would."""
    if not multilabel and () in labels.rows:
        advice.warn(f"documents with no label were left out ({labels.rows.count(()):,})")
    joined = [label for label in labels.classes if "|" in str(label)]
    if joined:
        advice.warn(f"{joined[0]!r} is taken for one class; give several labels as a list")
    unused = set(labels.classes).difference(*labels.rows)
    if unused:
        raise InputError(f"no document has the label {unused.pop()!r}; drop its column")


def _has_index(X: Any) -> bool:
    return isinstance(X, pd.DataFrame | pd.Series)


def _holds_predictions(corpus: Corpus, model: Model) -> bool:
    """Whether every label is the model's, as after ``frame["label"] = ...predict(frame)``."""
    if not corpus.labels:
        return False
    pairs = zip(corpus.labels, model.predict(corpus), strict=True)
    return all(set(labels) == set(map(str, each.labels)) for labels, each in pairs)


def _warn_if_split(unlabelled: int, labelled: int) -> None:
    """Warn if cross-validation seems to have cut the unlabelled texts to the size of its fold.

    It does so before ``fit`` is called, and leaves no trace but the equal sizes.
    """
    callers = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(None))
    if unlabelled == labelled and any(
        name.startswith("sklearn.model_selection") for name in callers
    ):
        advice.warn(
            "scikit-learn splits an argument of fit that is as long as X, so only part of the "
            "unlabelled text may have arrived; give it as CrossLingualClassifier(unlabelled=...)"
        )


def _whole(name: str, value: Any, least: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) < 2**32:
        raise InputError(f"{name} must be a whole number from {least} upwards, not {value!r}")
    return int(value)
