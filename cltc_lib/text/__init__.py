"""One way to normalise and tokenise, for corpora, dictionaries and vectors alike.

A stored model knows words only as they were cut and spelt when it was trained. So a change to
the tokens needs a new ``VERSION``, and every earlier version must go on giving what it gave.
"""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from functools import cache, partial
from itertools import islice
from typing import Any

import regex

from cltc_lib.errors import InputError, InputWarning
from cltc_lib.text import markup, segments, spelling
from cltc_lib.text.segments import HAN, HAN_RUN

VERSION = 2
"""The present tokeniser. Version 1 kept mark-up, joined fewer spellings, and cut only Chinese."""

# The longer codes of the languages that have rules of their own, or data in the book.
_CODES = (
    "ar ara arb, fa fas per pes, he heb, "
    "ay aym, az aze azj, be bel, bm bam, ca cat, de deu ger, el ell gre, en eng, es spa, "
    "ff ful fuv, fr fra fre, gn grn gug, ha hau, ig ibo, it ita, ja jpn, lg lug, ln lin, "
    "om orm gaz, qu que quy, rn run, rw kin, so som, sw swa swh, tr tur, ts tso, uk ukr, "
    "uz uzb uzn, yo yor, zh zho chi cmn"
)
_SHORT_CODES = {code: codes[0] for codes in map(str.split, _CODES.split(",")) for code in codes}

# An apostrophe inside a word is a letter in some languages (ta'lim) and joins two words in others
# (dell'acqua). Elsewhere only English endings (coach's) and French elisions (l'eau) are cut off.
_APOSTROPHE_IS_LETTER = {"ay", "be", "ff", "gn", "ha", "om", "qu", "so", "sw", "ts", "uk", "uz"}
_APOSTROPHE_JOINS = {"az", "bm", "ca", "el", "ig", "it", "lg", "ln", "rn", "rw", "tr", "yo"}
_CLITIC = re.compile(r"'(?:(?<=\b[cdjlmnst]')|(?<=qu')|(?=(?:[sdmt]|re|ve|ll)\b))")

_APOSTROPHES = "´ʹʻʼʽ‘’‛′\u1fef\u1ffd\u0374\ua78b\ua78c＇｀"
_INVISIBLE = (
    "\xad\u034f\u061c\u0640\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef"
)
_LIGATURES_AND_WIDE = "\ufb00-\ufdff\ufe70-\uffee\U0001d400-\U0001d7ff"
_IRREGULAR = re.compile(f"[{_APOSTROPHES}{_INVISIBLE}{_LIGATURES_AND_WIDE}{HAN}]")

_QUOTE = r"'(?!\p{M})(?:(?<![\p{L}\p{M}\p{N}]')|(?![\p{L}\p{N}]))"
_QUOTATION_MARK = regex.compile(_QUOTE)
_UZBEK_QUOTATION_MARK = regex.compile(_QUOTE + r"(?<![a-mo-z]g')")  # as in tog', bog'
_PUNCTUATION = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_MARK = regex.compile(r"\p{M}")
_LOOSE_MARKS = regex.compile(r" [\p{M}']+")
_ASCII = bytes(range(128))
_BLANK_PUNCTUATION = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "'" else 32 for byte in range(256)
)
_UNSPACED = regex.compile(
    r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]{15,}"
    r"|(?=\p{Han}{0,8}[\p{Hiragana}\p{Katakana}])[\p{Han}\p{Hiragana}\p{Katakana}ー]{8,}"
)
_STILL_UNSPACED = regex.compile(
    r"[\p{Tai_Tham}\p{New_Tai_Lue}\p{Tai_Le}\p{Tai_Viet}\p{Javanese}\p{Balinese}\p{Yi}]{15,}"
)

_nfc = partial(unicodedata.normalize, "NFC")

_UZBEK_LATIN = str.maketrans(
    dict(zip("абвгдежзийклмнопрстуфхцъыэқҳ", "abvgdejziyklmnoprstufxs'ieqh", strict=True))
    | {"ё": "yo", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "yu", "я": "ya", "ў": "o'", "ғ": "g'"}
    | {"ь": ""}
)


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
    return _normalised(text, _rules_of(language, version), version)[0]


def tokenise(text: str, language: str | None = None, version: int = VERSION) -> list[str]:
    """The normalised words of a text, without punctuation, HTML or web addresses.

    >>> tokenise("L’eau, c’est <b>la vie</b> !", "fr")
    ['l', 'eau', 'c', 'est', 'la', 'vie']
    >>> tokenise("銀行和市場，經濟。")
    ['银行', '和', '市场', '经济']
    """
    language = _rules_of(language, version)
    if text.isascii() and text.isalpha() and text.islower():  # Most entries of a word list.
        return [text]
    if version > 1:
        text = markup.without_links(markup.without_tags(text))
    # Text that is all Latin-1 takes one pass through a table, unless a rule applies to it.
    plain = text.encode("latin-1", "ignore")
    if len(plain) == len(text) and 0 not in (plain := plain.translate(_table(language, version))):
        return plain.decode("latin-1").split()
    return _words(text, language, version)


@cache
def _table(language: str | None, version: int) -> bytes:
    """What :func:`_words` makes of each Latin-1 character, or zero if that depends on context."""
    table = bytearray(256)
    for character in map(chr, range(256)):
        spelt = " ".join(_words(f"x{character}x", language, version))[1:-1]
        has_rule = character in "'`´" or spelling.has_rule(character.lower(), language, version)
        if len(spelt) == 1 and ord(spelt) < 256 and not has_rule:
            table[ord(character)] = ord(spelt)
    return bytes(table)


def _words(text: str, language: str | None, version: int) -> list[str]:
    text, rare = _normalised(text, language, version)
    if rare and language != "ja" and HAN_RUN.search(rare):
        text = segments.spaced_chinese(text)
    if rare and version > 1:
        text = segments.spaced(text, rare, language)
    if language in _APOSTROPHE_JOINS:
        text = text.replace("'", " ")
    elif "'" in text and language not in _APOSTROPHE_IS_LETTER:
        text = _CLITIC.sub(" ", text)
    # Blanking the punctuation and splitting is several times faster than matching each word.
    for character in _PUNCTUATION.findall(rare) if rare else ():
        text = text.replace(character, " ")
    text = text.encode(errors="replace").translate(_BLANK_PUNCTUATION).decode()
    if rare and _MARK.search(rare):
        text = _LOOSE_MARKS.sub(" ", " " + text)
    return text.split()


def warn_if_unspaced(texts: Iterable[str], version: int = VERSION) -> None:
    """Warn when the first texts are largely in a script that :func:`tokenise` cannot segment."""
    sample = " ".join(text[:200] for text in islice(texts, 20))
    unspaced, cure = _STILL_UNSPACED, "put spaces between the words with a segmenter first"
    if version == 1:
        unspaced, cure = (
            _UNSPACED,
            "the model was trained before it could be cut, so train it again",
        )
    if sum(map(len, unspaced.findall(sample))) > len(sample) / 4:
        problem = "this script is not supported without spaces, and whole clauses are read as words"
        warnings.warn(f"{problem}; {cure}", InputWarning, stacklevel=1)


@cache
def _rules_of(language: str | None, version: int) -> str | None:
    if version not in range(1, VERSION + 1):
        raise InputError(f"tokeniser version {version!r} is not known; upgrade cltc")
    code = language_code(language)
    return code if version == 1 else spelling.family(code)


def _normalised(text: str, language: str | None, version: int) -> tuple[str, str]:
    """The normal form, and characters that include each of its own beyond ASCII."""
    rare = ""
    if not text.isascii():
        text = _nfc(spelling.joined_letters(text) if version > 1 else text)
        rare = _beyond_ascii(text)
    composed = text
    for character in _IRREGULAR.findall(rare):
        if (plain := _regular(character, language != "ja")) != character:
            text, rare = text.replace(character, plain), rare + _beyond_ascii(plain)
    if language in ("tr", "az"):
        text = _nfc(text).replace("I", "ı")
    text = text.lower().replace("`", "'")
    if not text.isascii():
        if language == "uz":
            text = _uzbek_latin(_nfc(text))
        elif language == "ha":
            text = text.replace("ƴ", "'y")
        # Composing and listing the characters are the slow steps: repeat them only if need be.
        if text != composed:
            text, loose = _nfc(text), text
            rare = rare.lower() if text == loose else _beyond_ascii(text)
        text = spelling.respelt(text, rare, language, version)
        if "i\u0307" in text:  # the lower case of İ
            text = _nfc(re.sub("i\u0307+", "i", text))
    if "'" in text:
        quotes = _UZBEK_QUOTATION_MARK if language == "uz" else _QUOTATION_MARK
        text = quotes.sub("", re.sub("''+", "'", text))
    return text, rare


def _beyond_ascii(text: str) -> str:
    """Each character of the text that is not ASCII, once: far less for a pattern to search."""
    return "".join(set(text.encode(errors="ignore").translate(None, _ASCII).decode()))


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
    return _IRREGULAR.sub(lambda match: _regular(match[0], simplify), plain)


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _uzbek_latin(text: str) -> str:
    text = re.sub("е(?<![бвгджзйклмнпрстфхцчшщқғҳ]е)", "ye", text)
    text = re.sub("ц(?<=[аеёиоуэюяўe]ц)", "ts", text)
    return re.sub("ъ(?=[yёюя])", "", text).translate(_UZBEK_LATIN)
