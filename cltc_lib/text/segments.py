"""Spaces between the words of scripts that are written without them."""

import re
from collections.abc import Iterable

import regex

from cltc_lib.text.versions import Settings

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Each kind of run takes along any apostrophes at its ends, which can only be quotation marks.
HAN_RUN = re.compile(f"'?([{HAN}]+)'?")

_THAI_LAO_KHMER = "\u0e01-\u0edf\u1780-\u17dd"
_MYANMAR = "\u1000-\u109f\ua9e0-\ua9fe\uaa60-\uaa7f"
_KANA = "\u3005\u3041-\u30fa\u30fc-\u30ff"
_RUN = re.compile(f"'?([{_THAI_LAO_KHMER}{_KANA}]+)'?")
MYANMAR_RUN = re.compile(f"'?([{_MYANMAR}]+)'?")
_JAPANESE_RUN = re.compile(f"'?([{HAN}{_KANA}]+)'?")
# A letter starts a syllable unless it is stacked under another, or silenced as a final.
_SYLLABLE = regex.compile(r"(?<!\u1039)(?=\p{L}(?!\u1037?[\u1039\u103a]))")
_TIBETAN_PARTICLE = re.compile("(?<=[\u0f40-\u0fbc])(?=\u0f60[\u0f72\u0f7c](?![\u0f40-\u0fbc]))")

# Runs that are too long to be one word, by which unsupported text is noticed.
UNSPACED_BUT_CHINESE = regex.compile(
    r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]{15,}"
    r"|(?=\p{Han}{0,8}[\p{Hiragana}\p{Katakana}])[\p{Han}\p{Hiragana}\p{Katakana}ー]{8,}"
)
NEVER_CUT = regex.compile(
    r"[\p{Tai_Tham}\p{New_Tai_Lue}\p{Tai_Le}\p{Tai_Viet}\p{Javanese}\p{Balinese}\p{Yi}]{15,}"
)
# Zawgyi stores a syllable in the order in which it is drawn, and ends it with Unicode's sign for
# stacking. So a mark stands where it has no letter, or that sign has nothing to stack.
ZAWGYI = re.compile(
    f"(?<![{_MYANMAR}\u200b-\u200d])[\u1031\u103b][\u1000-\u1021\u103b\u107e-\u1090]"
    "|[\u102b\u102c\u1037-\u1039\u104a\u104b][\u1031\u103b][\u1000-\u1021]"
    f"|\u1039(?:[\u1037\u1038\u104a\u104b]|(?![{_MYANMAR}]))"
)


def spaced(text: str, rare: str, settings: Settings) -> str:
    """The text with its words apart. ``rare`` includes each of its characters beyond ASCII.

    Chinese is cut by jieba's dictionary; Japanese, Thai, Lao and Khmer by ICU's; and the Myanmar
    script by syllable. ICU's Burmese dictionary joins a noun to its verb, which hides both, and
    knows no Shan or Mon. A word list's entry is found as a phrase of syllables instead. Tibetan
    marks its own syllables, but for particles that join the last.

    >>> from cltc_lib.text.versions import VERSION, settings_for
    >>> spaced("ขายข้าว", "ข", settings_for("th", VERSION)).split()
    ['ขาย', 'ข้าว']
    """
    is_japanese = settings.language == "ja"
    if not is_japanese and HAN_RUN.search(rare):
        text = HAN_RUN.sub(_cut_by_jieba, text)
    if not settings.cuts_all_scripts:
        return text
    if "\u0f60" in rare:  # The letter with which those particles begin.
        text = _TIBETAN_PARTICLE.sub(" ", text)
    if MYANMAR_RUN.search(rare):
        text = MYANMAR_RUN.sub(_cut_by_syllable, text)
    runs = _JAPANESE_RUN if is_japanese else _RUN
    if runs.search(rare):
        text = runs.sub(_cut_by_icu, text)
    return text


def _cut_by_jieba(run: re.Match[str]) -> str:
    import rjieba

    # Without its hidden Markov model the segmenter coins no words that a dictionary would lack.
    return _apart(rjieba.cut(run[1], hmm=False))


def _cut_by_icu(run: re.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    return _apart(WordBreaker(run[1], "und"))


def _cut_by_syllable(run: re.Match[str]) -> str:
    return f" {_SYLLABLE.sub(' ', run[1])} "


def _apart(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "
