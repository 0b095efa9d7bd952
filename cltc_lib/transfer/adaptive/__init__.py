"""Adaptive: translate a linear model, then let it learn from unlabelled target text.

Start at ``method``, which joins the steps.

1. ``source`` gives each source word a weight for each class; with no labelled text, ``names`` does.
2. ``screening`` sets aside copies, other languages and shared ``wording`` from the target text.
3. ``links`` says which source words stand behind each target word, with the help of ``spelling``.
   ``target_vectors`` reaches further words.
4. ``self_training`` adds the vote of similar documents, from ``smoother``, and the class shares.
   With several labels a document, ``labels`` takes its place; with only keywords to learn
   them from, ``keywords``.

Prediction starts at ``bilingual``, which holds the word tables of ``scorer``. ``settings`` has the
switches and the constants. ``english`` and ``bert`` make the English word vectors.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cltc_lib.transfer.adaptive.method import Settings, fit_adaptive, self_trained

__all__ = ["Settings", "fit_adaptive", "self_trained"]


def __getattr__(name: str) -> Any:
    """Import the training code on first use, so that loading a model stays quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cltc_lib.transfer.adaptive import method

    return getattr(method, name)
