"""The claims of Koster (2003), judged on the rows of chapters 8 and 9.

Accuracy is the share of documents whose best class is right: the paper's Mono 1:1.
"""

from collections.abc import Mapping
from functools import partial

import pandas as pd

from cltc_book.building.store import no_runs
from cltc_book.claims.verdict import BEATS, MATCHES, NO_WORSE, Claim, Range
from cltc_book.reported import koster
from cltc_lib.evaluation.intervals import Pooled, pooled
from cltc_lib.evaluation.results import naming, select

_SOMEWHAT_LOWER = Range(low=-0.07)  # What profile-based translation loses in the paper, rounded up.
_NO_TERMINOLOGY = dict.fromkeys(
    ["news", "debian-sections"], "They have a general dictionary, and no terms of their domain."
)


def claims(runs: Mapping[str, pd.DataFrame]) -> list[Claim]:
    """Each claim, with its evidence from these chapters' runs."""
    learners = _on_learners(runs.get("08_winnow_rocchio", no_runs()))
    return learners + _on_translation(runs.get("09_profile_translation", no_runs()))


def _on_learners(rows: pd.DataFrame) -> list[Claim]:
    claim = partial(Claim, chapter="08_winnow_rocchio", source="Koster 5", experiment="mixtures")
    forms = ["lemmas", "normalised"]
    in_paper = partial(koster.mono, "Winnow.mono", language=None)
    learners = "Winnow.mono, keywords", "Rocchio.mono, keywords"
    elsewhere = _lead(rows[rows["language"] != "en"], *learners)
    aside = {f"{corpus}, other languages": found for corpus, found in elsewhere.items()}
    no_control = (
        "The paper has no separate classifiers on the same documents. Its effect is taken against "
        "its monolingual scores, which had more training, so it overstates the harm."
    )
    return [
        claim(
            key="word-forms",
            source="Koster 4.4",
            statement="Lemmas and phrases make no difference to Winnow",
            measure="Accuracy, the mean with lemmas and with phrases less that with plain words",
            evidence=pooled(
                rows,
                {"variant": forms},
                {"variant": "keywords"},
                method="Winnow.mono",
                metric="accuracy",
            ),
            expected=MATCHES,
            paper=sum(map(in_paper, forms)) / len(forms) - in_paper(),
            experiment="representations",
            remark="Chinese words have no inflections, so their lemmas change nothing.",
        ),
        claim(
            key="polylingual",
            statement="One Winnow classifier serves two languages as well as one for each",
            measure="Accuracy, one classifier for both languages less one for each",
            evidence=_lead(rows, "Winnow.polylingual", "Winnow.polylingual, separate"),
            expected=NO_WORSE,
            paper=_mixing("Winnow"),
            remark=no_control,
        ),
        claim(
            key="rocchio-confused",
            statement="Training in two languages at once hurts Rocchio",
            measure="Accuracy, a classifier for each language less one for both",
            evidence=_lead(rows, "Rocchio.polylingual, separate", "Rocchio.polylingual"),
            expected=BEATS,
            paper=-_mixing("Rocchio"),
            remark=no_control,
        ),
        claim(
            key="winnow-beats-rocchio",
            source="Koster 4.1",
            statement="Winnow is more accurate than Rocchio in English",
            measure="Accuracy with plain words, Winnow less Rocchio",
            evidence=_lead(select(rows, language="en"), *learners) | aside,
            expected=BEATS,
            paper=in_paper(language="en") - koster.mono("Rocchio.mono", language="en"),
            experiment="representations",
            outside=dict.fromkeys(aside, "The paper claims a significant lead in English only."),
        ),
    ]


def _on_translation(rows: pd.DataFrame) -> list[Claim]:
    claim = partial(Claim, chapter="09_profile_translation", experiment="translations")
    of_terminology = partial(claim, source="Koster 6.1", outside=_NO_TERMINOLOGY)
    of_profiles = partial(claim, source="Koster 6.2")
    terminology = koster.mono("Winnow.terminology")
    multi = select(koster.accuracy(), section="6.2", mode="Multi 0:3").set_index("method")["mean"]
    return [
        of_terminology(
            key="terminology",
            statement="Translating a domain's terms is as good as training in the new language",
            measure="Winnow's accuracy, translated less trained in the language",
            evidence=_lead(rows, "Winnow.terminology", "Winnow.mono"),
            expected=NO_WORSE,
            paper=terminology - koster.mono("Winnow.mono"),
            remark="The paper's terms were translated by linguists. ESCO's are paired up from job "
            "titles, and added to a general dictionary.",
        ),
        of_profiles(
            key="profile",
            statement="Translating only the terms of the class profiles costs little",
            measure="Winnow's accuracy, with the profile terms less with all terms",
            evidence=_lead(rows, "Winnow.profile", "Winnow.terminology"),
            expected=_SOMEWHAT_LOWER,
            paper=koster.mono("Winnow.profile", "all English") - terminology,
            remark="A loss no larger than the paper's own, seven points, counts as little.",
        ),
        of_terminology(
            key="thresholds",
            statement="Translated documents often pass no class's threshold",
            measure="The share that Winnow rejects in Multi 0:3, translated less English",
            evidence=_lead(rows, "Winnow.terminology", "Winnow.mono, English", "rejected"),
            expected=BEATS,
            paper=koster.REJECTED,
            remark="The paper gives only the share after translation, an upper bound.",
        ),
        of_terminology(
            key="direction",
            statement="Translating into English works better than translating out of it",
            measure="Winnow's accuracy, trained in English less trained in the other language",
            evidence=_lead(rows, "Winnow.terminology", "Winnow.terminology, reversed"),
            expected=BEATS,
            paper=terminology - koster.mono("Winnow.terminology", "reversed"),
        ),
        of_profiles(
            key="rocchio-profiles",
            statement="With translated profiles, Rocchio beats Winnow where thresholds decide",
            measure="Micro-F1 in Multi 0:3, Rocchio less Winnow",
            evidence=_lead(rows, "Rocchio.profile", "Winnow.profile", "multi_f1"),
            expected=BEATS,
            paper=float(multi["Rocchio.profile"] - multi["Winnow.profile"]),
        ),
    ]


def _lead(
    rows: pd.DataFrame, first: str, second: str, metric: str = "accuracy"
) -> dict[str, Pooled]:
    """One label, such as ``"Winnow.mono, lemmas"``, less another."""
    return pooled(rows, naming(first), naming(second), metric=metric)


def _mixing(algorithm: str) -> float:
    """The paper's poly-lingual accuracy less its monolingual ones, weighted by corpus size."""
    alone = sum(
        koster.mono(f"{algorithm}.mono", language=language) * documents
        for language, documents in koster.DOCUMENTS.items()
    )
    return koster.mono(f"{algorithm}.polylingual") - alone / sum(koster.DOCUMENTS.values())
