"""From a text to its words: runs of letters, marks and digits."""

import re
from functools import cache

import regex

from cltc_lib.text import segments, spelling, typed
from cltc_lib.text.characters import normal_form
from cltc_lib.text.versions import Settings

# An apostrophe inside a word is a letter in some languages (ta'lim) and joins two words in others
# (dell'acqua). Elsewhere only English endings (coach's) and French elisions (l'eau) are cut off.
_APOSTROPHE_IS_LETTER = {"ay", "be", "ff", "gn", "ha", "om", "qu", "so", "sw", "ts", "uk", "uz"}
_APOSTROPHE_JOINS = {"az", "bm", "ca", "el", "ig", "it", "lg", "ln", "rn", "rw", "tr", "yo"}
_CLITIC = re.compile(r"'(?:(?<=\b[cdjlmnst]')|(?<=qu')|(?=(?:[sdmt]|re|ve|ll)\b))")

_PUNCTUATION = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_MARK = regex.compile(r"\p{M}")
_LOOSE_MARKS = regex.compile(r" [\p{M}']+")

# A table for bytes.translate that blanks ASCII punctuation. Higher bytes are parts of UTF-8.
_BLANK_PUNCTUATION = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "'" else ord(" ")
    for byte in range(256)
)
_NEEDS_CONTEXT = 0


def cut(text: str, settings: Settings) -> list[str]:
    """The normalised words of any text."""
    language = settings.language
    text, rare = normal_form(text, settings)
    if rare:
        text = segments.spaced(text, rare, settings)

    if language in _APOSTROPHE_JOINS:
        text = text.replace("'", " ")
    elif "'" in text and language not in _APOSTROPHE_IS_LETTER:
        text = _CLITIC.sub(" ", text)

    # Blanking the punctuation and splitting is several times faster than matching each word.
    text = text.encode(errors="replace").translate(_BLANK_PUNCTUATION).decode()
    if rare:
        for character in _PUNCTUATION.findall(rare):
            text = text.replace(character, " ")
        if _MARK.search(rare):  # An accent that stood on punctuation begins no word.
            text = _LOOSE_MARKS.sub(" ", " " + text)
    return text.split()


def cut_latin_1(text: str, settings: Settings) -> list[str] | None:
    """The same as :func:`cut` but faster, for Western European text; None for any other.

    Each such character is one byte, so one pass through a table does all the work.
    """
    if settings.mends_typing and typed.has_rules(settings.language):
        return None
    encoded = text.encode("latin-1", "ignore")
    if len(encoded) < len(text):
        return None
    translated = encoded.translate(_latin_1_table(settings))
    if _NEEDS_CONTEXT in translated:
        return None
    return translated.decode("latin-1").split()


@cache
def _latin_1_table(settings: Settings) -> bytes:
    """What :func:`cut` makes of each Latin-1 character, when it stands between letters."""
    table = bytearray([_NEEDS_CONTEXT] * 256)
    for byte in range(256):
        character = chr(byte)
        if character in "'`´" or spelling.has_rule(character.lower(), settings):
            continue
        becomes = " ".join(cut(f"x{character}x", settings))[1:-1]
        if len(becomes) == 1 and ord(becomes) < 256:
            table[byte] = ord(becomes)
    return bytes(table)
