"""The claims of Koster (2003), checked on the rows of chapters 8 and 9."""

from collections.abc import Mapping
from functools import partial

import pandas as pd

from cltc_book.chapters.profiles.tables import gaps
from cltc_book.claims.verdict import BEATS, MATCHES, NO_WORSE, Claim, Range
from cltc_book.reported import koster
from cltc_lib.evaluation.intervals import Interval

_BASELINES = "08_winnow_rocchio"
_TRANSLATION = "09_profile_translation"
_SOMEWHAT_LOWER = 0.07  # What profile-based translation loses in the paper, rounded up.


def _evidence(
    runs: pd.DataFrame | None, checks: Mapping[str, tuple[str, str]], metric: str = "micro_f1"
) -> dict[str, dict[str, Interval]]:
    """For each benchmark, each pair of labels in each language: the first less the second."""
    found: dict[str, dict[str, Interval]] = {"news": {}, "debian-sections": {}}
    if runs is None or runs.empty:
        return found
    for check, pair in checks.items():
        for name, part in gaps(runs, *pair, metric).items():
            intervals = found.setdefault(name, {})
            for language, interval in part.items():
                intervals[f"{language} {check}".strip()] = interval
    return found


def _mixing(algorithm: str) -> float:
    """The paper's poly-lingual accuracy less its monolingual ones, weighted by corpus size."""
    alone = sum(
        koster.mono(f"{algorithm}.mono", language=language) * documents
        for language, documents in koster.DOCUMENTS.items()
    )
    return koster.mono(f"{algorithm}.polylingual") - alone / sum(koster.DOCUMENTS.values())


def _baseline_claims(runs: pd.DataFrame | None) -> list[Claim]:
    keywords = "Winnow.mono, keywords"
    forms = ("lemmas", "normalised")
    lead = koster.mono("Winnow.mono", language=None) - koster.mono("Rocchio.mono", language=None)
    changed = sum(koster.mono("Winnow.mono", form, language=None) for form in forms) / len(forms)
    alone = partial(
        Claim, chapter=_BASELINES, figure="winnow-representations", experiment="representations"
    )
    together = partial(
        Claim,
        "Koster 5",
        chapter=_BASELINES,
        figure="rocchio-pull",
        experiment="mixtures",
        remark="The paper has no separate classifiers on the same documents. Its effect is taken "
        "against its monolingual scores, which had more training, so it overstates the harm.",
    )
    return [
        alone(
            "Koster 4.1",
            "Winnow beats Rocchio",
            "Mono 1:1 accuracy on keywords, Winnow less Rocchio",
            _evidence(runs, {"": (keywords, "Rocchio.mono, keywords")}),
            BEATS,
            paper=lead,
        ),
        alone(
            "Koster 4.4",
            "Lemmas and phrases change little",
            "Winnow's Mono 1:1 accuracy, lemmas or normalised text less keywords",
            _evidence(runs, {form: (f"Winnow.mono, {form}", keywords) for form in forms}),
            MATCHES,
            paper=changed - koster.mono("Winnow.mono", language=None),
            remark="Chinese words have no inflections, so their lemmas change nothing.",
        ),
        together(
            "Poly-lingual training hurts Rocchio",
            "Mono 1:1 accuracy, a classifier for each language less one for both",
            _evidence(runs, {"": ("Rocchio.polylingual, separate", "Rocchio.polylingual")}),
            BEATS,
            paper=-_mixing("Rocchio"),
        ),
        together(
            "Poly-lingual training does not hurt Winnow",
            "Mono 1:1 accuracy, one classifier for both languages less one for each",
            _evidence(runs, {"": ("Winnow.polylingual", "Winnow.polylingual, separate")}),
            NO_WORSE,
            paper=_mixing("Winnow"),
        ),
    ]


def _translation_claims(runs: pd.DataFrame | None) -> list[Claim]:
    claim = partial(Claim, chapter=_TRANSLATION, experiment="translations")
    rejections = {
        name: (f"{name}.terminology, Multi 0:3", f"{name}.mono, English, Multi 0:3")
        for name in ("Winnow", "Rocchio")
    }
    terminology = koster.mono("Winnow.terminology")
    return [
        claim(
            "Koster 6.1",
            "Terminology translation is as good as training in the new language",
            "Winnow's Mono 1:1 accuracy, translated less trained in the language",
            _evidence(runs, {"": ("Winnow.terminology", "Winnow.mono")}),
            NO_WORSE,
            figure="profile-approaches",
            paper=terminology - koster.mono("Winnow.mono"),
            remark="The paper had a terminology made for its domain; we have general dictionaries.",
        ),
        claim(
            "Koster 6.1",
            "Terminology translation breaks the Multi 0:3 thresholds",
            "Share of documents that no class accepts, translated less English",
            _evidence(runs, rejections, "rejected"),
            BEATS,
            figure="profile-rejected",
            paper=koster.FACTS["rejected_pseudo_english"],
            remark="The paper gives only Winnow's share after translation, so its effect is at "
            "most that.",
        ),
        claim(
            "Koster 6.2",
            "Translating only the profile terms costs little",
            "Winnow's Mono 1:1 accuracy, profile terms less terminology",
            _evidence(runs, {"": ("Winnow.profile, all English", "Winnow.terminology")}),
            Range(-_SOMEWHAT_LOWER),
            figure="profile-budget",
            paper=koster.mono("Winnow.profile", "all English") - terminology,
            remark="As in the paper, the profiles train on all the English documents and the "
            "terminology's classifier on a quarter. A loss no larger than the paper's is little.",
        ),
    ]


def claims(runs: Mapping[str, pd.DataFrame]) -> list[Claim]:
    """Every claim, with its evidence from these chapters' runs."""
    return _baseline_claims(runs.get(_BASELINES)) + _translation_claims(runs.get(_TRANSLATION))
