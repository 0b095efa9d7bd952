"""The code under which a language's rules are kept, however the user names it."""

import re
from functools import cache

from cltc_lib.errors import InputError

# The longer codes of the languages that have rules of their own, or data in the book.
_LONG_CODES = {
    "ar": ["ara", "arb"],
    "fa": ["fas", "per", "pes"],
    "he": ["heb"],
    "ay": ["aym"],
    "az": ["aze", "azj"],
    "be": ["bel"],
    "bm": ["bam"],
    "ca": ["cat"],
    "de": ["deu", "ger"],
    "el": ["ell", "gre"],
    "en": ["eng"],
    "es": ["spa"],
    "ff": ["ful", "fuv"],
    "fr": ["fra", "fre"],
    "gn": ["grn", "gug"],
    "ha": ["hau"],
    "ig": ["ibo"],
    "it": ["ita"],
    "ja": ["jpn"],
    "lg": ["lug"],
    "ln": ["lin"],
    "om": ["orm", "gaz"],
    "qu": ["que", "quy"],
    "rn": ["run"],
    "rw": ["kin"],
    "so": ["som"],
    "sw": ["swa", "swh"],
    "tr": ["tur"],
    "ts": ["tso"],
    "uk": ["ukr"],
    "uz": ["uzb", "uzn"],
    "yo": ["yor"],
    "zh": ["zho", "chi", "cmn"],
}
_SHORT_CODES = {code: short for short, codes in _LONG_CODES.items() for code in codes}


@cache
def language_code(code: str | None) -> str | None:
    """The code under which a language's rules are kept, from any ISO 639 code or language tag.

    >>> [language_code(code) for code in ("zho_Hans", "zh-CN", "uzn_Latn", "FR", "tum")]
    ['zh', 'zh', 'uz', 'fr', 'tum']
    """
    if code is None:
        return None
    match = re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]{2,8})*", str(code).strip().lower())
    if not match:
        raise InputError(
            f"{code!r} is not a language code; give an ISO 639 code such as fr, uz or hau"
        )
    return _SHORT_CODES.get(match[1], match[1])


@cache
def family(language: str | None) -> str | None:
    """The code whose rules a language follows: that of its macrolanguage, if it has one.

    >>> [family(code) for code in ("arz", "prs", "rum", "srp", "hin", "bho")]
    ['ar', 'fa', 'ro', 'sh', 'hi', 'bho']
    """
    if language in (None, "en"):
        return language
    from langcodes.data_dicts import LANGUAGE_REPLACEMENTS, MACROLANGUAGES

    code = language
    for _ in range(2):  # a long code may stand for a retired short one: mol, mo, ro
        code = LANGUAGE_REPLACEMENTS.get(code, code).split("-")[0]
    return MACROLANGUAGES.get(code, code)
