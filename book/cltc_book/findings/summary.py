"""What replicated and what did not, in five sentences that are computed from the claims."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from cltc_book.claims.verdict import Claim

_SAID = {
    "holds": "holds",
    "partly": "holds partly",
    "contradicted": "is contradicted",
    "inconclusive": "is inconclusive",
    "not run": "was not tested",
}


def tally(claims: Sequence[Claim]) -> str:
    """The book's one count of verdicts, each on its claim's main benchmark."""
    count = Counter(claim.verdict for claim in claims)
    untested = f" ({count['not run']} not tested)" if count["not run"] else ""
    return (
        f"The {len(claims)} claims of the two papers get these verdicts: holds {count['holds']}, "
        f"partly {count['partly']}, contradicted {count['contradicted']}, "
        f"inconclusive {count['inconclusive']}{untested}."
    )


def sentences(claims: Sequence[Claim]) -> list[str]:
    """The tally, and a sentence for each group of claims."""
    said = partial(_said, claims)
    central = _find(claims, "Extension by RidgeReg alone")
    return [
        tally(claims),
        "Xu et al.'s central claim, that extending the word list improves a translated classifier, "
        f"{_with_effect(central, 'news')} on news in their four languages, and "
        f"{_with_effect(central, 'debian-tags')} on short software descriptions; their own gain "
        f"was {100 * (central.paper or 0):.0f} points of F1.",
        "The claim that their two extension methods beat two older ones on average "
        f"{said('RidgeReg and TransLP both beat CCA and kNN, averaged')}, and the claim that "
        f"the costlier one wins with a large word list {said('TransLP beats RidgeReg')}.",
        "The claim that their classifier is as good as a mixture model "
        f"{said('CLNB with RidgeReg or')}; "
        f"that it is hundreds of times faster {said('CLNB predicts')}; and that it beats "
        f"averaging a document's word vectors {said('CLNB beats DR')}.",
        f"Of Koster's claims, that Winnow beats Rocchio {said('Winnow beats Rocchio')}, that "
        "translating the terminology is as good as training in the new language "
        f"{said('Terminology translation is')}, and that translating only each class's best terms "
        f"costs little {said('Translating only')}.",
    ]


def _find(claims: Sequence[Claim], opening: str) -> Claim:
    (claim,) = (claim for claim in claims if claim.statement.startswith(opening))
    return claim


def _said(claims: Sequence[Claim], opening: str) -> str:
    return _SAID[_find(claims, opening).verdict]


def _with_effect(claim: Claim, benchmark: str) -> str:
    said = _SAID[claim.verdict_on(benchmark)]
    if not claim.evidence.get(benchmark):
        return said
    return f"{said} ({100 * claim.effect(benchmark).mean:+.0f} points)".replace("(-", "(−")
