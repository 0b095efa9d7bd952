"""Named public data: fetched on first use, verified and cached.

A loader whose data is out of reach raises :class:`~cltc_lib.errors.DataUnavailable`.
"""

from cltc_lib.cache import digests
from cltc_lib.datasets.descriptions import (
    debian_release,
    debian_sections,
    debian_tags,
    embedding_text,
    embedding_text_size,
)
from cltc_lib.datasets.dictionaries import full_dictionary
from cltc_lib.datasets.esco import ESCO_LANGUAGES, esco_corpus, esco_terminology
from cltc_lib.datasets.lexicons import lexicon, xling
from cltc_lib.datasets.pretrained import pretrained_available
from cltc_lib.datasets.tasks import tagged_task
from cltc_lib.datasets.topics import (
    AFRISENTI,
    INJONGO,
    MASAKHANEWS,
    NUSAX,
    SIB200,
    SIB200_OTHERS,
    injongo,
    masakhanews,
    nusax,
    sib200,
)
from cltc_lib.datasets.vectors import (
    resolve_vectors,
    study_dictionary,
    text_vectors,
    trained_vectors,
    word_vectors,
)

__all__ = [
    "AFRISENTI",
    "ESCO_LANGUAGES",
    "INJONGO",
    "MASAKHANEWS",
    "NUSAX",
    "SIB200",
    "SIB200_OTHERS",
    "debian_release",
    "debian_sections",
    "debian_tags",
    "digests",
    "embedding_text",
    "embedding_text_size",
    "esco_corpus",
    "esco_terminology",
    "full_dictionary",
    "injongo",
    "lexicon",
    "masakhanews",
    "nusax",
    "pretrained_available",
    "resolve_vectors",
    "sib200",
    "study_dictionary",
    "tagged_task",
    "text_vectors",
    "trained_vectors",
    "word_vectors",
    "xling",
]
