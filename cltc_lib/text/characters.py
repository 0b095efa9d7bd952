"""The normal form of a text: one case, one encoding of each letter, one kind of apostrophe.

Most rules concern characters that a given text does not hold. So the text is accompanied by
``rare``, a short string that includes each of its characters beyond ASCII, and a rule searches
that first. This changes no result, and saves most of the time.
"""

import re
import unicodedata
from functools import cache
from typing import Any

import regex

from cltc_lib.text import spelling, typed
from cltc_lib.text.segments import HAN, HAN_RUN
from cltc_lib.text.spelling import nfc
from cltc_lib.text.versions import Settings

_APOSTROPHES = "´ʹʻʼʽ‘’‛′\u1fef\u1ffd\u0374\ua78b\ua78c＇｀"
_INVISIBLE = (
    "\xad\u034f\u061c\u0640\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef"
)
_LIGATURES_AND_WIDE = "\ufb00-\ufdff\ufe70-\uffee\U0001d400-\U0001d7ff"
_IRREGULAR = re.compile(f"[{_APOSTROPHES}{_INVISIBLE}{_LIGATURES_AND_WIDE}{HAN}]")

# An apostrophe that lacks a letter on one side is a quotation mark, except in Uzbek tog', bog'.
_QUOTE = r"'(?!\p{M})(?:(?<![\p{L}\p{M}\p{N}]')|(?![\p{L}\p{N}]))"
_QUOTATION_MARK = regex.compile(_QUOTE)
_UZBEK_QUOTATION_MARK = regex.compile(_QUOTE + r"(?<![a-mo-z]g')")

_ASCII = bytes(range(128))


def normal_form(text: str, settings: Settings) -> tuple[str, str]:
    """The normalised text, and its ``rare`` characters."""
    language = settings.language
    rare = ""
    if not text.isascii():
        if settings.joins_all_spellings:
            text = spelling.joined_letters(text)
        text = nfc(text)  # A letter and its accent become one character, where Unicode has one.
        rare = _beyond_ascii(text)
    composed = text

    for character in _IRREGULAR.findall(rare):
        plain = _regular(character, language != "ja")  # Japanese keeps its own forms.
        if plain != character:
            text = text.replace(character, plain)
            rare += _beyond_ascii(plain)

    if language in ("tr", "az"):  # Their capital I is that of the dotless i.
        text = nfc(text).replace("I", "ı")
    text = text.lower().replace("`", "'")

    if settings.mends_typing and (rare or typed.has_rules(language)):
        meant = typed.as_meant(text, rare.lower(), language)
        if meant != text:
            text = nfc(meant)
            rare = _beyond_ascii(text)

    if not text.isascii():
        if language == "uz":
            text = spelling.uzbek_in_latin(nfc(text))
        elif language == "ha":  # Niger writes the letter, and Nigeria the apostrophe.
            text = text.replace("ƴ", "'y")
        if text != composed:
            text, rare = _composed_again(text, rare)
        text = spelling.respelt(text, rare, settings)
        if "i\u0307" in text:  # The lower case of İ has a second dot.
            text = nfc(re.sub("i\u0307+", "i", text))

    if "'" in text:
        quotation_mark = _UZBEK_QUOTATION_MARK if language == "uz" else _QUOTATION_MARK
        text = quotation_mark.sub("", re.sub("''+", "'", text))
    return text, rare


def _beyond_ascii(text: str) -> str:
    """Each character of the text that is not ASCII, once."""
    without_ascii = text.encode(errors="ignore").translate(None, _ASCII).decode()
    return "".join(set(without_ascii))


def _composed_again(text: str, rare: str) -> tuple[str, str]:
    """A changed text in NFC, for an accent may now follow a letter that it can join."""
    composed = nfc(text)
    if composed == text:  # No new character has arisen, so they need not be listed again.
        return text, rare.lower()
    return composed, _beyond_ascii(composed)


@cache
def _regular(character: str, simplify: bool) -> str:
    """What stands for one irregular character. Context plays no part, so all files agree."""
    if character in _APOSTROPHES:
        return "'"
    if re.match(f"[{_INVISIBLE}]", character):
        return ""
    plain = unicodedata.normalize("NFKC", character)
    if simplify and HAN_RUN.match(plain):
        plain = _simplifier().convert(plain)
    if plain == character:
        return plain
    # What it became may be irregular in its turn: a ligature may hold an apostrophe.
    return _IRREGULAR.sub(lambda match: _regular(match[0], simplify), plain)


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")  # Traditional to simplified Chinese.
