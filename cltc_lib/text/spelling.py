"""The ordinary ways of spelling one word differently, each reduced to one.

Unicode's normal forms join none of these. A rule belongs to a script, and so serves every language
written in it, except those in which the difference tells words apart.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from cltc_lib.text.versions import Settings

Letters = dict[str, str]
"""What to write in place of each of some characters, wherever it stands."""


class Rule(NamedTuple):
    """A change that depends on context, tried on texts that hold one of the ``signs``."""

    signs: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]


def _pairs(written: str, plain: str) -> Letters:
    return dict(zip(written, plain, strict=True))


def _span(first: int, last: int) -> str:
    """The characters from one code point to another, inclusive."""
    return "".join(map(chr, range(first, last + 1)))


def _dropped(marks: str) -> Letters:
    return dict.fromkeys(marks, "")


def _unmarked(letters: str, marks: str) -> Letters:
    """Each letter without these marks, by Unicode's decomposition."""
    gone = str.maketrans(_dropped(marks))
    return {letter: nfc(unicodedata.normalize("NFD", letter).translate(gone)) for letter in letters}


def nfc(text: str) -> str:
    """The text with each letter and its marks as one character, where Unicode has one."""
    return unicodedata.normalize("NFC", text)


# Before Unicode had these letters they were typed as consonant, virama and zero-width joiner.
_JOINED = _pairs("তണനരറലളക", "ৎൺൻർർൽൾൿ")
_JOINED_LETTER = re.compile("([তണനരറലളക])[\u09cd\u0d4d]\u200d")
_COMBINING = re.compile("[\u0300-\u036f\u0653-\u0655\u0d4c]")

_ARABIC_VOWELS = _dropped(_span(0x064B, 0x0652) + "\u0670")
_PERSIAN = _pairs("\u064a\u0643", "\u06cc\u06a9")  # yeh and kaf from an Arabic keyboard
_HEBREW_POINTS = _dropped(_span(0x05B0, 0x05BD) + "\u05bf\u05c1\u05c2\u05c7")
_FIRST_VERSION = {"ar": _ARABIC_VOWELS, "fa": _ARABIC_VOWELS | _PERSIAN, "he": _HEBREW_POINTS}

_WRITES_ARABIC_VOWELS = {"ff", "ha", "kr", "ks", "wo", "yo"}
_HAS_SEVERAL_YEHS = {"kk", "ky", "ps", "ug"}
_WRITES_NUKTA = {"ks", "sd"}
_STRESS = "\u0300\u0301"
_GREEK_ACCENTS = _STRESS + "\u0304\u0306\u0313\u0314\u0342\u0345"
_GREEK = _span(0x0390, 0x03CE) + _span(0x1F00, 0x1FFC)
_SERBIAN_ACCENTS = _STRESS + "\u0302\u0304\u030f\u0311"
_TONES = _STRESS + "\u0303\u0309\u0323"


def _marked(letters: str, marks: str) -> str:
    """The single characters that these letters make with these marks."""
    composed = [nfc(letter + mark) for letter in letters for mark in marks]
    return "".join(character for character in composed if len(character) == 1)


def _rows(written: str, plain: str) -> Letters:
    """The seven vowel forms of each Ethiopic consonant, as those of another."""
    return {
        chr(ord(old) + vowel): chr(ord(new) + vowel)
        for old, new in _pairs(written, plain).items()
        for vowel in range(7)
    }


def _tone_on_second(pair: re.Match[str]) -> str:
    """Vietnamese hòa as hoà."""
    decomposed = unicodedata.normalize("NFD", pair[0][0])
    first, tone, second = decomposed[0], decomposed[1:], pair[0][1]
    return nfc(first + second + tone)


def _final_i(ending: re.Match[str]) -> str:
    """Vietnamese kỹ as kĩ."""
    tone = unicodedata.normalize("NFD", ending[0])[1:]
    return "i" + tone


_CEDILLA = _pairs("șț", "şţ")
_URDU = _pairs("هةۃۀۂأإ", "ہہہہہاا") | {"\u06d3": "\u0626\u06d2"}
_LETTERS: dict[str, Letters] = {
    "am": _rows("ሐኀሠዐፀ", "ሀሀሰአጸ") | _pairs("ሃሓኃኣዓሧሗ", "ሀሀሀአአሷኋ"),
    "ar": _pairs("أإآة", "اااه") | _pairs("\u0649\u06cc\u06a9", "\u064a\u064a\u0643"),
    "fa": _pairs("أإةۀ", "ااهه") | _dropped("\u0654"),
    "he": _HEBREW_POINTS | _dropped(_span(0x0591, 0x05AF)),
    "ro": _pairs("şţãǎ", "șțăă"),
    "sh": _pairs("абвгдђежзијклмнопрстћуфхцчшѐѝð", "abvgdđežzijklmnoprstćufhcčšeiđ")
    | {"љ": "lj", "њ": "nj", "џ": "dž", "ǉ": "lj", "ǌ": "nj", "ǆ": "dž", "ӣ": "i", "ӯ": "u"}
    | _unmarked(_marked("aeiour", _SERBIAN_ACCENTS), _SERBIAN_ACCENTS)
    | _dropped(_SERBIAN_ACCENTS),
    "ti": _rows("ኀሠፀ", "ሀሰጸ"),
    "vi": {"ð": "đ"},
}
_LETTERS |= dict.fromkeys(["az", "crh", "gag", "ku", "tk", "tr"], _CEDILLA)
_LETTERS |= dict.fromkeys(["lah", "pa", "ur"], _URDU)

_UZBEK_LATIN = str.maketrans(
    _pairs("абвгдежзийклмнопрстуфхцъыэқҳ", "abvgdejziyklmnoprstufxs'ieqh")
    | {"ё": "yo", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "yu", "я": "ya", "ў": "o'", "ғ": "g'"}
    | {"ь": ""}
)

_RULES = [
    # Dictionaries mark the stress of Cyrillic words.
    Rule(_STRESS, f"[{_STRESS}](?<=[аеиоуыэюяёіїєъ].)[{_STRESS}]*", ""),
    # Capitals drop the Greek accent, and show a diaeresis where it kept two vowels apart.
    Rule("άέόύ", "[άέόύ]ι|[άέό]υ", "\\g<0>\u0308"),
    # A nasal before a consonant of its own class may be written as a dot: हिन्दी, हिंदी.
    Rule("\u094d", "ङ्(?=[क-घ])|ञ्(?=[च-झ])|ण्(?=[ट-ढ])|न्(?=[त-ध])|म्(?=[प-भ])", "\u0902"),
    # Letters typed as two that look the same.
    Rule("अ", "अ\u093e", "आ"),
    Rule("অ", "অ\u09be", "আ"),
    Rule("ൻ", "ൻ\u0d4d?റ", "ന\u0d4dറ"),
    Rule("เ", "เเ", "แ"),
    Rule("ເ", "ເເ", "ແ"),
    Rule("\u0e4d", "\u0e4d([\u0e48-\u0e4b]?)\u0e32", "\\1\u0e33"),
    Rule("\u0ecd", "\u0ecd([\u0ec8-\u0ecb]?)\u0eb2", "\\1\u0eb3"),
]
_OWN_RULES = {
    "ru": [Rule("ё", r"ё(?<!\bвсё)(?<!\bнё(?=б))", "е")],  # but всё is not все, nor нёбо небо
    "vi": [
        Rule(
            _marked("ou", _TONES),
            f"[{_marked('o', _TONES)}][aăe]|[{_marked('u', _TONES)}]y",
            _tone_on_second,
        ),
        Rule(
            _marked("uy", _TONES),
            rf"[{_marked('y', _TONES)}](?:(?<=[hklmstv].)|(?<=qu.))\b",
            _final_i,
        ),
    ],
}


def joined_letters(text: str) -> str:
    """Bengali's khanda ta and Malayalam's chillus as one character each."""
    return _JOINED_LETTER.sub(lambda old: _JOINED[old[1]], text) if "\u200d" in text else text


def uzbek_in_latin(text: str) -> str:
    """Lower-case Uzbek, with Cyrillic letters written in the Latin alphabet."""
    text = re.sub("е(?<![бвгджзйклмнпрстфхцчшщқғҳ]е)", "ye", text)  # But e after a consonant.
    text = re.sub("ц(?<=[аеёиоуэюяўe]ц)", "ts", text)  # But s unless it follows a vowel.
    text = re.sub("ъ(?=[yёюя])", "", text)
    return text.translate(_UZBEK_LATIN)


def respelt(text: str, rare: str, settings: Settings) -> str:
    """One spelling of lower-case NFC text. ``rare`` includes its characters beyond ASCII."""
    spelling = _spelling(settings)
    found = spelling.signs.intersection(rare)
    if not found:
        return text
    before = text
    for rule in spelling.rules:
        if not rule.signs.isdisjoint(found):
            text = rule.pattern.sub(rule.replacement, text)
    # Version 1 always composes its result again, and its stored models rely on that.
    needs_composing = text != before or not settings.joins_all_spellings
    # A few replacements are several times faster than str.translate.
    for letter in spelling.letters.keys() & found:
        text = text.replace(letter, spelling.letters[letter])
    if text != before and _COMBINING.search(rare):  # A mark may now stand on another letter.
        text = nfc(text)
        return respelt(text, text, settings)
    return nfc(text) if needs_composing else text


def has_rule(character: str, settings: Settings) -> bool:
    """Whether the character may make :func:`respelt` change a text."""
    return character in _spelling(settings).signs


class _CompiledRule(NamedTuple):
    signs: set[str]
    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str]


class _Spelling(NamedTuple):
    letters: Letters
    rules: list[_CompiledRule]
    signs: set[str]
    """The characters that call for any of the letters' replacements, or any of the rules."""


@cache
def _spelling(settings: Settings) -> _Spelling:
    language = settings.language
    if language is None:
        return _Spelling({}, [], set())
    if not settings.joins_all_spellings:
        letters = _FIRST_VERSION.get(language, {})
        return _Spelling(letters, [], set(letters))
    letters = _letters(language)
    rules = [
        _CompiledRule(set(rule.signs), re.compile(rule.pattern), rule.replacement)
        for rule in _RULES + _OWN_RULES.get(language, [])
    ]
    return _Spelling(letters, rules, set(letters).union(*(rule.signs for rule in rules)))


def _letters(language: str) -> Letters:
    """The replacements that serve every script, and then the language's own."""
    digits = filter(str.isdecimal, _span(0x0660, 0x1819))
    letters = {digit: str(int(digit)) for digit in digits}
    letters |= _unmarked(_GREEK, _GREEK_ACCENTS)
    letters["\u0329"] = "\u0323"  # a stroke below as a dot below
    letters["\u0901"] = "\u0902"  # Devanagari candrabindu as anusvara
    letters["\u0d4c"] = "\u0d57"  # the Malayalam vowel au in its modern form
    letters["\u0671"] = "\u0627"  # alef wasla as alef
    if language not in ("bg", "mk"):  # where a grave accent tells words apart
        letters |= _pairs("ѐѝ", "еи")
    if language not in _WRITES_NUKTA:
        letters |= _dropped("\u093c") | _unmarked("ऩऱऴ", "\u093c")
    if language not in _WRITES_ARABIC_VOWELS:
        letters |= _ARABIC_VOWELS
    if language in _HAS_SEVERAL_YEHS:
        letters["\u0643"] = "\u06a9"  # only the kaf is joined
    elif language != "ar":
        letters |= _PERSIAN | {"\u0649": "\u06cc"}  # and alef maqsura as yeh
    letters |= _LETTERS.get(language, {})
    return {old: new for old, new in letters.items() if old != new}
