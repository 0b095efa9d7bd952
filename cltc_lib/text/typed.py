"""Words as people type them: with a character that only looks right, or marks out of order.

The screen shows the same word either way, so the typist cannot tell. Each rule turns what was
typed into the standard encoding of the word.
"""

import unicodedata
from collections.abc import Callable
from functools import cache

import regex

from cltc_lib.text.spelling import nfc

_MOST_ROUNDS = 5  # Mending one slip may bare another, but no word has many.

_Rules = list[tuple[str, str | Callable[[regex.Match[str]], str]]]


def _in_order(*kinds: str) -> tuple[str, Callable[[regex.Match[str]], str]]:
    """The rule that sorts the marks on a letter by their ``kinds``, and keeps each only once."""
    mark = regex.compile("|".join(f"({kind})" for kind in kinds))

    def ordered(run: regex.Match[str]) -> str:
        kind_of = {found[0]: found.lastindex or 0 for found in mark.finditer(run[0])}
        return "".join(sorted(kind_of, key=lambda each: kind_of[each]))

    return f"(?:{'|'.join(kinds)}){{2,}}", ordered


# Khmer

_SUBSCRIPTS = "(?:\u17d2[ក-ឳ]){0,3}"
_U_UNDER_A_HIGH_VOWEL = "(?|\u17bb([\u17b7-\u17ba]|\u17b6\u17c6)|(\u17be)\u17bb)"
_KHMER: _Rules = [
    ("[\u17b4\u17b5]", ""),  # They are invisible.
    ("ឣ", "អ"),
    ("ឤ", "អា"),
    ("ឲ", "ឱ"),
    _in_order(
        "\u17cc",  # robat
        "\u17d2[ក-យល-ឳ]",  # subscripts
        "\u17d2រ",  # the subscript ro, which is drawn first
        "[\u17c9\u17ca]",  # the signs that shift a consonant's series
        "[\u17be-\u17c5]",  # vowels before the consonant
        "[\u17bb-\u17bd]",  # below it
        "[\u17b7-\u17ba]",  # above it
        "\u17b6",  # after it
        "[\u17c6\u17cb\u17cd-\u17d1\u17dd]",  # signs above
        "[\u17c7\u17c8]",  # signs after
    ),
    # Two subscripts have one shape. The first is the usual one but after ណ.
    ("\u17d2ដ", "\u17d2ត"),
    ("ណ\u17d2ត", "ណ\u17d2ដ"),
    # Vowels typed as their two halves.
    ("\u17c1([\u17bb-\u17bd]?)\u17b8", "\u17be\\1"),
    ("\u17c1([\u17bb-\u17bd]?)\u17b6", "\u17c4\\1"),
    # Under a high vowel a shifting sign is drawn like the vowel u, and so is typed as one.
    (f"([សហអ]{_SUBSCRIPTS}){_U_UNDER_A_HIGH_VOWEL}", "\\1\u17ca\\2"),
    (f"([ងញនបមយរលវ]{_SUBSCRIPTS}){_U_UNDER_A_HIGH_VOWEL}", "\\1\u17c9\\2"),
]

# Lao and Thai

_LAO: _Rules = [
    ("ຫນ", "ໜ"),
    ("ຫມ", "ໝ"),
    ("ຫລ", "ຫຼ"),
    ("\u0ecd([\u0ec8-\u0ecb]?)\u0eb2", "\\1\u0eb3"),  # The vowel am, typed as its two halves.
    ("\u0eb3([\u0ec8-\u0ecb]+)", "\\1\u0eb3"),  # The tone comes before it.
    _in_order("\u0ebc", "[\u0eb1\u0eb4-\u0eb9\u0ebb\u0ecd]", "[\u0ec8-\u0ecc]"),
]
_THAI: _Rules = [
    ("\u0e4d([\u0e48-\u0e4b]?)\u0e32", "\\1\u0e33"),
    ("\u0e33([\u0e48-\u0e4b]+)", "\\1\u0e33"),
    _in_order("[\u0e31\u0e34-\u0e39\u0e47\u0e4d]", "[\u0e48-\u0e4c]"),
]

# The Myanmar script

_LETTER_FOR_DIGIT = {"၀": "ဝ", "၇": "ရ", "၈": "ဂ"}
_IN_A_WORD = r"[\p{Myanmar}&&[\p{L}\p{M}]]"
# A mark, unless it is typed for the colon of a time; or a consonant that ends a syllable.
_REST_OF_SYLLABLE = r"(?:(?!\u1038\d)\p{M}|\p{L}\u1037?[\u1039\u103a])"
_NUMBER_BEFORE = r"\d[.,:/\u1038]?"
_NUMBER_AFTER = r"[.,:/\u1038]?\d"
_MYANMAR_DIGITS: _Rules = [
    (f"[၀၇၈](?={_REST_OF_SYLLABLE})", lambda digit: _LETTER_FOR_DIGIT[digit[0]]),
    # Wa for the zeros of a number, and zeros for the wa of a word.
    (f"(?<=[၀-၉][.,]?)ဝ+(?!{_REST_OF_SYLLABLE})", lambda run: "၀" * len(run[0])),
    (
        f"(?<!{_NUMBER_BEFORE})(?:(?<={_IN_A_WORD})၀++|၀++(?={_IN_A_WORD}))(?!{_NUMBER_AFTER})",
        lambda run: "ဝ" * len(run[0]),
    ),
]
_BURMESE: _Rules = [
    *_MYANMAR_DIGITS,
    ("၄(?=င်း)", "၎"),
    _in_order(*"\u1037\u103a\u1038"),
    # The asat is left out here, as it rightly stands before these marks in a few words.
    _in_order(
        *"\u103b\u103c\u103d\u103e\u1031\u102d\u102e\u1032\u102f\u1030\u102b\u102c\u1036\u1037\u1038"
    ),
    ("စ\u103b", "ဈ"),
    ("ဥ(?=\u1037?[\u1039\u103a]|\u102c)", "ဉ"),
    ("ဉ\u102e", "ဦ"),
    ("သ\u103c", "ဩ"),
    ("ဩ\u1031\u102c\u103a", "ဪ"),
    ("(?<=(?<!\u1039)[ခဂငဒပဝ]\u1031?)\u102c", "\u102b"),  # These letters take the tall aa.
]

# Ghana's languages on a keyboard that lacks their two vowels

_KEYS_FOR_VOWELS: _Rules = [
    # A bracket that closes another is a bracket, and a 3 beside another digit is a number.
    (
        r"\([^()]*\)(*SKIP)(*FAIL)|(?<=[\p{L}\p{M}]'*)\)+|(?<![:;\d])\)+(?='*\p{L})",
        lambda run: "ɔ" * len(run[0]),
    ),
    (
        r"(?<=[\p{L}\p{M}])3++(?!\d)|(?<!\d[.,:]?)3++(?=\p{L})(?!rd\b|[ap]m\b)",
        lambda run: "ɛ" * len(run[0]),
    ),
]
_D_WITH_TAIL = ("[ðđ]", "ɖ")  # The capitals of the three have one shape.

_RULES: dict[str, _Rules] = {
    "km": _KHMER,
    "lo": _LAO,
    "th": _THAI,
    "my": _BURMESE,
    **dict.fromkeys(["kar", "ksw", "mnw", "rki", "shn"], _MYANMAR_DIGITS),
    "ak": _KEYS_FOR_VOWELS,
    "gaa": _KEYS_FOR_VOWELS,
    "ee": [_D_WITH_TAIL, *_KEYS_FOR_VOWELS],
    "fon": [_D_WITH_TAIL],
}

# Latin alphabets with letters that few keyboards have

_NO_ALPHABETS = str.maketrans("ԑͻↄᴐƞǝ", "ɛɔɔɔŋə")  # Nobody means these as they stand.
_OTHER_ALPHABETS = "εϵєכγηυטә"
_AS_LATIN = str.maketrans(_OTHER_ALPHABETS, "ɛɛɛɔɣŋʋʋə")
_LOOKALIKE = regex.compile(r"[\p{Greek}ԑↄᴐƞǝєכטә]")
_LATIN_WORD = regex.compile(
    rf"(?<![\p{{L}}\p{{M}}])(?=[\p{{M}}{_OTHER_ALPHABETS}]*+\p{{Latin}})"
    rf"[\p{{Latin}}\p{{M}}{_OTHER_ALPHABETS}]++(?!\p{{L}})"
)
# Of the languages that have a two-letter code, these have such letters. Any other may have.
_HAS_RARE_LETTERS = {"ak", "az", "bm", "ee", "ff", "ha", "kr", "lg", "ln", "wo", "yo"}


def has_rules(language: str | None) -> bool:
    """Whether :func:`as_meant` may change a text that has no letter of another alphabet."""
    return language in _RULES


def as_meant(text: str, rare: str, language: str | None) -> str:
    """Lower-case text in its standard encoding. ``rare`` includes its characters beyond ASCII.

    >>> as_meant("εkכm", "εכ", "ak"), as_meant("3k)m (3)", "", "ak"), as_meant("ຫມູ", "ຫມູ", "lo")
    ('ɛkɔm', 'ɛkɔm (3)', 'ໝູ')
    """
    if language is None:
        return text
    may_have_rare_letters = len(language) > 2 or language in _HAS_RARE_LETTERS
    has_lookalikes = may_have_rare_letters and _LOOKALIKE.search(rare)
    for _ in range(_MOST_ROUNDS):
        before = text
        if has_lookalikes:
            # An epsilon and the tone on it are one character, until they are taken apart.
            apart = unicodedata.normalize("NFD", text).translate(_NO_ALPHABETS)
            text = nfc(_LATIN_WORD.sub(lambda word: word[0].translate(_AS_LATIN), apart))
        for pattern, replacement in _compiled(language):
            text = pattern.sub(replacement, text)
        if text == before:
            break
    return text


@cache
def _compiled(language: str) -> list[tuple[regex.Pattern[str], str | Callable[..., str]]]:
    return [(regex.compile(old, regex.V1), new) for old, new in _RULES.get(language, [])]
