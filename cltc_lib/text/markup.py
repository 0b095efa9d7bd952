"""The words of scraped text, without its tags, entities and links."""

import html
import re

_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_HIDDEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(script|style)\b[^<>]*>(?:(?!<\1).)*?</\1>", re.DOTALL | re.IGNORECASE
)
# A tag is bare or has an attribute with a value, so "a <b and c> d" is left alone.
_TAG = re.compile(
    r"</?([a-z][a-z0-9:-]*+)(?:\s*+/?|\s[^<>=]*+=[^<>]*+)>|<[!?](doctype|xml)[^<>]*+>",
    re.IGNORECASE,
)
_WITHIN_WORDS = {"b", "em", "font", "i", "mark", "span", "strong", "u", "wbr"}
_LINK = re.compile(r"\b(?:(?:https?|ftp)://|www\.)[!-~]+", re.ASCII | re.IGNORECASE)


def without_tags(text: str, gap: str = " ") -> str:
    """What a browser would show of the text, with ``gap`` between one element and the next.

    >>> without_tags("<b>C</b>af&eacute;<br/>rates < 3")
    'Café rates < 3'
    """
    for _ in range(2):  # feeds often escape text that was escaped already
        if "&" in text:
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" not in text:
        return text

    def replacement(tag: re.Match[str]) -> str:
        name = (tag[1] or "").lower()
        return "" if name in _WITHIN_WORDS else gap

    return _TAG.sub(replacement, _HIDDEN.sub(gap, text))


def without_links(text: str) -> str:
    """The text with a space for each web address."""
    # One character is found far faster than three.
    has_link = ("/" in text and "://" in text) or "ww." in text or ("W" in text and "WW." in text)
    return _LINK.sub(" ", text) if has_link else text
