"""One way to normalise and tokenise, for corpora, dictionaries and vectors alike.

A text passes through these modules in turn:

1. ``markup`` removes HTML and web addresses.
2. ``characters`` gives each letter one form, ``typed`` puts right what only looks right, and
   ``spelling`` gives each word one spelling.
3. ``segments`` puts spaces into scripts that are written without them.
4. ``words`` cuts at spaces, punctuation and some apostrophes.

``languages`` and ``versions`` decide which rules apply.
"""

import warnings
from collections.abc import Iterable, Sequence

from cltc_lib.errors import InputWarning
from cltc_lib.text import markup, segments, words
from cltc_lib.text.characters import normal_form
from cltc_lib.text.languages import language_code
from cltc_lib.text.versions import VERSION, settings_for

__all__ = [
    "VERSION",
    "language_code",
    "normalise",
    "tokenise",
    "warn_if_unspaced",
    "warn_if_zawgyi",
]

_SHARE_IN_ZAWGYI = 0.05  # In fewer of the Burmese texts, its signs may be slips of typing.


def normalise(text: str, language: str | None = None, version: int = VERSION) -> str:
    """The one spelling under which a word is looked up. Applying it again changes nothing.

    That is lower case and NFC, with no invisible characters, ligatures or full-width forms, one
    kind of apostrophe and only inside words, and simplified Chinese. If the language is named, its
    ordinary differences of spelling are joined too, and Uzbek and Serbian are put in Latin letters.

    >>> normalise("Ўзбек", "uz"), normalise("O‘zbek", "uz"), normalise("銀行")
    ("o'zbek", "o'zbek", '银行')
    >>> normalise("молоко́", "rus"), normalise("Хлеб", "sr"), normalise("Ţară", "ro")
    ('молоко', 'hleb', 'țară')
    """
    normal, _ = normal_form(text, settings_for(language, version))
    return normal


def tokenise(text: str, language: str | None = None, version: int = VERSION) -> list[str]:
    """The normalised words of a text, without punctuation, HTML or web addresses.

    >>> tokenise("L’eau, c’est <b>la vie</b> !", "fr")
    ['l', 'eau', 'c', 'est', 'la', 'vie']
    >>> tokenise("銀行和市場，經濟。")
    ['银行', '和', '市场', '经济']
    """
    settings = settings_for(language, version)
    if text.isascii() and text.isalpha() and text.islower():  # Most entries of a word list.
        return [text]
    if settings.drops_markup:
        text = markup.without_links(markup.without_tags(text))
    quickly_cut = words.cut_latin_1(text, settings)
    return words.cut(text, settings) if quickly_cut is None else quickly_cut


def warn_if_unspaced(texts: Sequence[str], version: int = VERSION) -> None:
    """Warn of texts that :func:`tokenise` cannot segment, for their script or its encoding."""
    warn_if_zawgyi(texts)
    if settings_for(None, version).cuts_all_scripts:
        uncut = segments.NEVER_CUT
        cure = "put spaces between the words with a segmenter first"
    else:
        uncut = segments.UNSPACED_BUT_CHINESE
        cure = "the model was trained before it could be cut, so train it again"
    sample = " ".join(text[:200] for text in texts[:20])
    if sum(len(run) for run in uncut.findall(sample)) > len(sample) / 4:
        problem = "this script is not supported without spaces, and whole clauses are read as words"
        warnings.warn(f"{problem}; {cure}", InputWarning, stacklevel=1)


def warn_if_zawgyi(texts: Iterable[str]) -> None:
    """Warn of Burmese in Zawgyi, a font that gives Unicode's characters other meanings."""
    burmese = [
        text for text in texts if not text.isascii() and segments.MYANMAR_RUN.search(text, 0, 200)
    ]
    in_zawgyi = sum(1 for text in burmese if segments.ZAWGYI.search(text))
    if in_zawgyi > _SHARE_IN_ZAWGYI * len(burmese):
        problem = (
            "some Burmese seems to be in the Zawgyi encoding, whose words match none in Unicode"
        )
        warnings.warn(f"{problem}; convert it to Unicode first", InputWarning, stacklevel=1)
