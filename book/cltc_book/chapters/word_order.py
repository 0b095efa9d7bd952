"""The order in which chapter 12 asks for translations. A dictionary plays the translator.

It is here because all the budgets of an experiment share one order, which is slow to find. A
function that remembers its results cannot be sent from a notebook to a worker's process.
"""

import numpy as np

from cltc_lib.corpus import Corpus, vocabulary
from cltc_lib.dictionary import Dictionary
from cltc_lib.memo import shared
from cltc_lib.suggest import suggest, without_shared_wording


@shared(8)
def ordered(labelled: Corpus, dictionary: Dictionary, choice: str, n: int, seed: int) -> list[str]:
    """``n`` words of the labelled text: the best "suggested", the most "frequent", or "random".

    Words that the dictionary lacks are passed over, and cost nothing.
    """
    known = set(dictionary.source)
    if choice == "suggested":
        # To skip an unknown word would be to skip its other forms too, which may be known.
        text = without_shared_wording(labelled)
        only_known = [[word for word in words if word in known] for words in text.tokens]
        return [each.word for each in suggest(text.with_tokens(only_known), n)]
    listed = [word for word in vocabulary(labelled.tokens) if word in known]
    if choice == "random":
        listed = [listed[i] for i in np.random.default_rng(seed).permutation(len(listed))]
    return listed[:n]
