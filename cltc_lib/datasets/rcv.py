"""Reuters RCV1 and RCV2, for those who hold a licence: NewsML files and their topic codes."""

import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from defusedxml import DefusedXmlException, ElementTree

from cltc_lib.corpus import Corpus
from cltc_lib.errors import InputError, check_choice

_LANGUAGES = {"en": "", "es": "spanish", "fr": "french", "de": "german", "zh": "chinese"}
_AS_SHIPPED = "RCV2_Multilingual_Corpus"
_LARGEST = 10_000_000  # bytes; a story takes a few thousand


@cache
def reuters(folder: str, language: str) -> Corpus:
    """Every story with a topic code under ``folder/rcv1`` or ``folder/rcv2/french`` and so on.

    RCV2 may also be left as it unpacks, in ``RCV2_Multilingual_Corpus``. Stories are ``.xml`` files
    at any depth, loose or in ``.zip`` files. Stories with the same text share a group.
    """
    check_choice("language", language, _LANGUAGES)
    root = _root(Path(folder).expanduser(), language)
    stories = {name: _story(name, content) for name, content in _files(root)}
    kept = {name: (text, topics) for name, (text, topics) in stories.items() if topics}
    if not kept:
        raise InputError(f"{root}: no NewsML story with a topic code; put the .xml files there")
    texts, labels = zip(*kept.values(), strict=True)
    ids = [Path(name).relative_to(root).as_posix() for name in kept]
    group_of: dict[str, str] = {}
    for text, name in zip(texts, ids, strict=True):
        group_of.setdefault(text, f"{language}/{name}")
    return Corpus(texts, labels, language, ids=ids, groups=[group_of[text] for text in texts])


def _root(folder: Path, language: str) -> Path:
    parents = ["rcv1", "RCV1"]
    if language != "en":
        parents = ["rcv2", _AS_SHIPPED, f"rcv2/{_AS_SHIPPED}", "RCV2"]
    places = [folder / parent / _LANGUAGES[language] for parent in parents]
    # If none exists, the error names the usual one.
    return next((place for place in places if place.is_dir()), places[0])


def _files(root: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(root.rglob("*.xml")):
        with path.open("rb") as stream:
            yield str(path), stream.read(_LARGEST + 1)
    for path in sorted(root.rglob("*.zip")):
        try:
            with zipfile.ZipFile(path) as bundle:
                for name in sorted(n for n in bundle.namelist() if n.endswith(".xml")):
                    with bundle.open(name) as member:
                        yield f"{path}/{name}", member.read(_LARGEST + 1)
        except zipfile.BadZipFile as error:
            raise InputError(f"{path}: damaged ({error}); replace or remove it") from None


def _story(name: str, content: bytes) -> tuple[str, tuple[str, ...]]:
    if len(content) > _LARGEST:
        raise InputError(f"{name}: over {_LARGEST:,} bytes, too large for a story; remove it")
    try:
        item = ElementTree.fromstring(content)
    except (ElementTree.ParseError, DefusedXmlException, LookupError, ValueError) as error:
        raise InputError(f"{name}: not NewsML ({error}); repair or remove it") from None
    parts = [*item.iterfind("headline"), *item.iterfind("text/p")]
    codes = item.iterfind("metadata/codes[@class='bip:topics:1.0']/code[@code]")
    text = "\n".join("".join(part.itertext()).strip() for part in parts)
    return text.strip(), tuple(sorted({code.attrib["code"] for code in codes}))
