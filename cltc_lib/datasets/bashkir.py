"""Plain Bashkir text to train word vectors on: 21 million words, mostly from newspapers."""

import hashlib
import os
import re
import sys
import tarfile
from pathlib import Path

from cltc_lib.cache import entry
from cltc_lib.corpus import Tokens
from cltc_lib.datasets.download import download
from cltc_lib.errors import DataUnavailable
from cltc_lib.files import sha256
from cltc_lib.text import tokenise

REPOSITORY, COMMIT = "nevmenandr/bashkir-corpus", "1e7d572d1cb578cbde4786c1033cdad3e13f4a4b"

ENTRY = f"github/{REPOSITORY}/{COMMIT}/sentences.txt"
"""What the text is called in the cache."""

# Of the extracted text, since GitHub packs an archive afresh and its bytes may change.
_DIGEST = "9c4b346c7452a089d0e793f165e34da85127915352a268076776bbe51397e048"
_GITHUB = "https://github.com"
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s{2,}|\n")


def sentence_file() -> Path:
    """The text, a sentence to a line. Each of the corpus's files counts once, in a mixed order."""

    def extract(to: Path) -> None:
        base = os.environ.get("CLTC_MIRROR") or _GITHUB
        name = f"{REPOSITORY}/archive/{COMMIT}.tar.gz"
        download(base, name, to, digest=None, variable="CLTC_MIRROR")
        try:
            texts = _texts(to)
        except (tarfile.TarError, EOFError, UnicodeError) as error:
            raise DataUnavailable(f"cannot unpack {name}: {error}; run again") from None
        with to.open("w", encoding="utf-8", newline="\n") as stream:
            for text in texts:
                sentences = (" ".join(part.split()) for part in _SENTENCE_END.split(text))
                stream.writelines(f"{sentence}\n" for sentence in sentences if sentence)
        if sha256(to) != _DIGEST:
            raise DataUnavailable(f"cannot use {name}: the checksum of its texts is wrong")

    return entry(ENTRY, extract)


def sentences(words: int) -> Tokens:
    """The first sentences of the text, until they have so many words or there are no more.

    The corpus has each file's sentences in a shuffled order, so no context may span two of them.
    """
    found, total = [], 0
    with sentence_file().open(encoding="utf-8", newline="\n") as lines:
        for line in lines:
            if total >= words:
                break
            # One string serves all the uses of a word, or the whole text would take 2 GB.
            found.append([sys.intern(word) for word in tokenise(line, "bak")])
            total += len(found[-1])
    return found


def _texts(archive_path: Path) -> list[str]:
    """The distinct texts of the archive, in the order of their digests, which is as if random."""
    by_digest = {}
    with tarfile.open(archive_path) as archive:
        for member in archive:
            is_text = "/shuffled_texts/" in member.name and member.name.endswith(".txt")
            stream = archive.extractfile(member) if is_text else None
            if stream:
                content = stream.read()
                by_digest[hashlib.sha256(content).digest()] = content.decode()
    return [by_digest[digest] for digest in sorted(by_digest)]
