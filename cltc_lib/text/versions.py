"""What each version of the tokeniser does.

A stored model knows words only as they were cut and spelt when it was trained. So a change to
the tokens needs a new ``VERSION``, and every earlier version must go on giving what it gave.
"""

from dataclasses import dataclass
from functools import cache

from cltc_lib.errors import InputError
from cltc_lib.text.languages import family, language_code

VERSION = 3
"""The present tokeniser."""


@dataclass(frozen=True, eq=False)
class Settings:
    """What the tokeniser does for one language, in one version."""

    language: str | None
    """The code whose rules apply."""
    drops_markup: bool
    """Whether HTML and web addresses are left out."""
    joins_all_spellings: bool
    """If not, only the vowel points of Arabic, Hebrew and Persian, and Persian yeh and kaf."""
    cuts_all_scripts: bool
    """If not, Chinese is the only script without spaces that is cut into words."""
    mends_typing: bool = False
    """Whether characters that only look right, and marks out of order, are put right."""


@cache
def settings_for(language: str | None, version: int) -> Settings:
    """The settings of a version of the tokeniser, for a language under any of its codes."""
    if version not in range(1, VERSION + 1):
        raise InputError(f"tokeniser version {version!r} is not known; upgrade cltc")
    code = language_code(language)
    if version == 1:
        return Settings(code, drops_markup=False, joins_all_spellings=False, cuts_all_scripts=False)
    # Since version 2, a variety such as Egyptian Arabic follows its macrolanguage.
    return Settings(
        family(code),
        drops_markup=True,
        joins_all_spellings=True,
        cuts_all_scripts=True,
        mends_typing=version >= 3,
    )
