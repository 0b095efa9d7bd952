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
        """One sentence that says whether this is the corpus behind the published scores."""
        opening = f"The corpus is from Debian {self.version} (digest {self.digest})"
        if self.digest == _REFERENCE.digest:
            return f"{opening}, the one on which the published scores were measured."
        return (
            f"{opening} and differs from the one on which the published scores were measured "
            f"(Debian {_REFERENCE.version}, digest {_REFERENCE.digest}), so scores may differ a "
            "little."
        )


_REFERENCE = Release("12.15", "f12858b4bab8a916")


class _Package(NamedTuple):
    name: str
    source: str
    section: str
    tags: list[str]
    md5: str  # of the English description


class _Index(NamedTuple):
    release: str
    packages: list[_Package]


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
    return Release(_index().release, hashlib.sha256(contents.encode()).hexdigest()[:16])


def embedding_text(language: str) -> Corpus:
    """Unlabelled paragraphs: LibreOffice's help, and the descriptions outside both benchmarks.

    A source package with any label is left out whole, and so is each paragraph that it shares
    with another package. No paragraph is repeated.
    """
    texts, packages = _descriptions(language), _index().packages
    labelled = {package.source for package in packages if _topics(package) or _section(package)}
    held_out: set[str] = set()
    paragraphs: list[str] = []
    for package in packages:
        lines = texts.get(package.name, "").splitlines()
        if package.source in labelled:
            held_out.update(lines)
        else:
            paragraphs += lines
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
    stems = "packages", f"descriptions-{language}", f"help-{language}"
    names = [f"debian/{stem}.json" for stem in stems]
    if not all(recorded(name) for name in names):
        embedding_text(language)  # This fetches them.
    data = [recorded(name) for name in names]
    return [*data, sha256(Path(__file__)), tokeniser_digest()]


def _topics(package: _Package) -> tuple[str, ...]:
    tags = {tag for tag in package.tags if not tag.endswith("TODO")}
    facets = {_facet(tag) for tag in package.tags}
    return tuple(sorted(tags | facets))


def _section(package: _Package) -> tuple[str, ...]:
    return (package.section,) if package.section in SECTIONS else ()


def _corpus(language: str, labels: Callable[[_Package], tuple[str, ...]]) -> Corpus:
    """Each source package's namesake, or else its most labelled package, that has a text."""
    texts = _descriptions(language)
    candidates = [package for package in _index().packages if labels(package)]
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
    documents = [texts[name] for name in names]
    return Corpus(documents, truth, language, ids=names, groups=list(chosen))


@cache
def _index() -> _Index:
    def fetch() -> _Index:
        records = stanzas(archive().index(PACKAGES))
        packages = {record["Package"]: _package(record) for record in records}
        return _Index(archive().release(), sorted(packages.values()))

    release, rows = remembered("debian/packages.json", fetch)
    return _Index(release, [_Package(*row) for row in rows])


def _package(record: dict[str, str]) -> _Package:
    tags = re.split(r"[,\s]+", record.get("Tag", ""))
    return _Package(
        name=record["Package"],
        source=record.get("Source", record["Package"]).split()[0],  # A version may follow.
        section=record.get("Section", ""),
        tags=[tag for tag in tags if _facet(tag) in FACETS],
        md5=record.get("Description-md5", ""),
    )


def _facet(tag: str) -> str:
    """The family of a tag: ``game`` for ``game::board``."""
    return tag.partition("::")[0]


@cache
def _descriptions(language: str) -> dict[str, str]:
    """Each package's description, one paragraph a line, where it has one in this language."""
    check_choice("language", language, TRANSLATIONS)

    def fetch() -> dict[str, str]:
        code = TRANSLATIONS[language]
        current = {package.name: package.md5 for package in _index().packages}
        english = {} if language == "en" else _descriptions("en")
        texts = {}
        for record in stanzas(archive().index(f"i18n/Translation-{code}")):
            name, text = record["Package"], record.get(f"Description-{code}", "")
            if text and current.get(name) == record["Description-md5"]:
                text = _unwrap(text, language)
                # Some "translations" are copies of the English, wrapped in another way.
                if _without_spaces(text) != _without_spaces(english.get(name, "")):
                    texts[name] = text
        return texts

    return remembered(f"debian/descriptions-{language}.json", fetch)


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _unwrap(description: str, language: str) -> str:
    """Undo the index's line wrapping. Chinese is wrapped in mid-word, so it gets no spaces."""
    summary, _, body = description.partition("\n")
    paragraphs = [summary, *re.split(r"^ \.$", body, flags=re.MULTILINE)]
    if language == "zh":
        paragraphs = [re.sub(r"(?<=[^\x00-\x7f])\s*\n\s*", "", part) for part in paragraphs]
    return "\n".join(" ".join(part.split()) for part in paragraphs if part.strip())


def _manual(language: str) -> list[str]:
    """The distinct headings and paragraphs of LibreOffice's help pages."""
    paragraphs = []
    for page in package_files(f"libreoffice-help-{_MANUALS[language]}", (".html",)).values():
        body = page.decode().partition('id="DisplayArea"')[2].partition("<footer")[0]
        for _, markup in re.findall(r"<(p|h\d)\b[^>]*>(.*?)</\1>", body, flags=re.DOTALL):
            text = html.unescape(re.sub(r"<[^>]*>", "", markup))
            paragraphs.append(" ".join(text.split()))
    return [paragraph for paragraph in dict.fromkeys(paragraphs) if paragraph]
