"""Debian's package descriptions as labelled corpora, and the text that is left for embeddings."""

import hashlib
import html
import json
import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cltc_lib.cache import derived, recorded, remembered, tokeniser_digest
from cltc_lib.corpus import Corpus
from cltc_lib.datasets.archive import PACKAGES, TRANSLATIONS, archive, package_files, stanzas
from cltc_lib.errors import check_choice
from cltc_lib.files import sha256

FACETS = (
    "admin", "field", "game", "hardware", "mail", "network", "office",
    "science", "security", "sound", "use", "web", "works-with",
)  # fmt: skip
"""The families of tags that say what a package is about."""

SECTIONS = (
    "admin", "editors", "games", "graphics", "mail", "math",
    "net", "science", "sound", "text", "video", "web",
)  # fmt: skip
"""The twelve sections that name a topic."""

_MANUALS = {"en": "en-us", "es": "es", "fr": "fr", "de": "de", "zh": "zh-cn"}


class Release(NamedTuple):
    """A point release of Debian, and a digest of the documents and labels taken from it."""

    version: str
    digest: str

    def describe(self) -> str:
        """One sentence that says whether this is the corpus behind the book's stored results."""
        opening = f"The corpus is from Debian {self.version} (digest {self.digest})"
        if self.digest == _REFERENCE.digest:
            return f"{opening}, the same as in the stored run."
        return (
            f"{opening} and differs from the stored run's (Debian {_REFERENCE.version}, digest "
            f"{_REFERENCE.digest}), so scores may differ a little."
        )


_REFERENCE = Release("12.15", "f12858b4bab8a916")


class _Package(NamedTuple):
    name: str
    source: str
    section: str
    tags: list[str]
    md5: str  # of the English description


@cache
def debian_tags(language: str) -> Corpus:
    """The multi-label corpus: topical tags and their facets, one document a source package."""
    return _corpus(language, _topics)


@cache
def debian_sections(language: str) -> Corpus:
    """The single-label corpus: twelve sections, one document a source package."""
    return _corpus(language, _section)


def debian_release() -> Release:
    """The release in the cache. Its digest covers both tasks in all languages."""
    corpora = [load(code) for load in (debian_tags, debian_sections) for code in TRANSLATIONS]
    contents = json.dumps([(corpus.texts, corpus.labels) for corpus in corpora])
    return Release(_index()[0], hashlib.sha256(contents.encode()).hexdigest()[:16])


def embedding_text(language: str) -> Corpus:
    """Unlabelled paragraphs: LibreOffice's help, and the descriptions outside both benchmarks.

    A source package with any label is left out whole, and so is each paragraph that it shares
    with another package. No paragraph is repeated.
    """
    texts, packages = _descriptions(language), _index()[1]
    labelled = {package.source for package in packages if _topics(package) or _section(package)}
    held_out: set[str] = set()
    paragraphs: list[str] = []
    for package in packages:
        lines = texts.get(package.name, "").splitlines()
        (held_out.update if package.source in labelled else paragraphs.extend)(lines)
    paragraphs += remembered(f"debian/help-{language}.json", lambda: _manual(language))
    return Corpus([p for p in dict.fromkeys(paragraphs) if p not in held_out], language=language)


def embedding_text_size(language: str) -> dict[str, int]:
    """The number of ``tokens`` in :func:`embedding_text`, and the size of its ``vocabulary``."""

    def measure() -> dict[str, int]:
        counts = Counter(chain.from_iterable(embedding_text(language).tokens))
        return {"tokens": counts.total(), "vocabulary": len(counts)}

    return remembered(derived(f"size-{language}.json", embedding_inputs(language)), measure)


def embedding_inputs(language: str) -> list[str | None]:
    """Digests of all that decides the tokens of :func:`embedding_text`: data and code."""
    names = [
        f"debian/{n}.json" for n in ("packages", f"descriptions-{language}", f"help-{language}")
    ]
    if not all(map(recorded, names)):
        embedding_text(language)
    return [*map(recorded, names), sha256(Path(__file__)), tokeniser_digest()]


def _topics(package: _Package) -> tuple[str, ...]:
    tags = {tag for tag in package.tags if not tag.endswith("TODO")}
    return tuple(sorted(tags | {tag.partition("::")[0] for tag in package.tags}))


def _section(package: _Package) -> tuple[str, ...]:
    return (package.section,) if package.section in SECTIONS else ()


def _corpus(language: str, labels: Callable[[_Package], tuple[str, ...]]) -> Corpus:
    """Each source package's namesake, or else its most labelled package, that has a text."""
    texts = _descriptions(language)
    candidates = [package for package in _index()[1] if labels(package)]
    candidates.sort(key=lambda p: (p.source, p.name != p.source, -len(labels(p)), p.name))
    owner: dict[str, str] = {}
    chosen: dict[str, _Package] = {}
    for package in candidates:
        # Source packages can share a description word for word. It then belongs to the first,
        # in every language, or the same text could fall on both sides of a split.
        is_owner = owner.setdefault(package.md5, package.source) == package.source
        if is_owner and package.name in texts:
            chosen.setdefault(package.source, package)
    names = [package.name for package in chosen.values()]
    truth = [labels(package) for package in chosen.values()]
    return Corpus([texts[name] for name in names], truth, language, names, list(chosen))


@cache
def _index() -> tuple[str, list[_Package]]:
    def fetch() -> tuple[str, list[_Package]]:
        packages = {
            record["Package"]: _Package(
                record["Package"],
                record.get("Source", record["Package"]).split()[0],
                record.get("Section", ""),
                [t for t in re.split(r"[,\s]+", record.get("Tag", "")) if _is_topical(t)],
                record.get("Description-md5", ""),
            )
            for record in stanzas(archive().index(PACKAGES))
        }
        return archive().release(), sorted(packages.values())

    release, rows = remembered("debian/packages.json", fetch)
    return release, list(map(_Package._make, rows))


def _is_topical(tag: str) -> bool:
    return tag.partition("::")[0] in FACETS


@cache
def _descriptions(language: str) -> dict[str, str]:
    """Each package's description, one paragraph a line, where it has one in this language."""
    check_choice("language", language, TRANSLATIONS)

    def fetch() -> dict[str, str]:
        code = TRANSLATIONS[language]
        current = {package.name: package.md5 for package in _index()[1]}
        english = {} if language == "en" else _descriptions("en")
        texts = {}
        for record in stanzas(archive().index(f"i18n/Translation-{code}")):
            name, text = record["Package"], record.get(f"Description-{code}", "")
            if text and current.get(name) == record["Description-md5"]:
                original = "".join(english.get(name, "").split())
                if "".join((text := _unwrap(text, language)).split()) != original:
                    texts[name] = text
        return texts

    return remembered(f"debian/descriptions-{language}.json", fetch)


def _unwrap(description: str, language: str) -> str:
    """Undo the index's line wrapping. Chinese is wrapped in mid-word, so it gets no spaces."""
    summary, _, body = description.partition("\n")
    paragraphs = [summary, *re.split(r"^ \.$", body, flags=re.MULTILINE)]
    if language == "zh":
        paragraphs = [re.sub(r"(?<=[^\x00-\x7f])\s*\n\s*", "", part) for part in paragraphs]
    return "\n".join(" ".join(part.split()) for part in paragraphs if part.strip())


def _manual(language: str) -> list[str]:
    """The distinct headings and paragraphs of LibreOffice's help pages."""
    paragraphs: dict[str, None] = {}
    for page in package_files(f"libreoffice-help-{_MANUALS[language]}", (".html",)).values():
        body = page.decode().partition('id="DisplayArea"')[2].partition("<footer")[0]
        for _, markup in re.findall(r"<(p|h\d)\b[^>]*>(.*?)</\1>", body, flags=re.DOTALL):
            paragraphs[" ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())] = None
    return [paragraph for paragraph in paragraphs if paragraph]
