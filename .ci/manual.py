"""The commands that the README and the book show, found in their text."""

import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]
_BLOCK = re.compile(r"^ *```(?:bash|console|shell|sh|text)\n(.*?)^ *```$", re.M | re.S)
_COMMAND = re.compile(r"(?:\$ )?(?:\.venv/bin/)?((?:cltc|papermill|make) .+?)(?: +#.*)?")
_SYNOPSIS = re.compile(r"(?<![\w/-])[A-Z]{3,}\b(?!=)|\[-|\.\.\.|…")
_MENTION = re.compile(r"cltc (?:data |exercises |inspect )?\w+(?: --?[\w-]+)*")


def shown() -> dict[str, list[str]]:
    """Each page's commands in their order, by the page's path."""
    paths = [ROOT / "README.md", *ROOT.glob("book/*.md"), *ROOT.glob("notebooks/*.py")]
    pages = {}
    for path in sorted(paths):
        text = path.read_text("utf-8")
        if path.suffix == ".py":  # Its prose is in comments.
            text = "\n".join(line[2:] for line in text.splitlines() if line.startswith("#"))
        pages[path.relative_to(ROOT).as_posix()] = list(commands(text))
    return pages


def commands(markdown: str) -> Iterator[str]:
    """The commands in blocks and in sentences, less synopses and mere names such as `cltc ask`."""
    # The split leaves prose and the insides of blocks in turn.
    for number, part in enumerate(_BLOCK.split(markdown.replace("\\\n", " "))):
        is_block = number % 2 == 1
        if is_block:
            pieces = re.split(r"\n|&&", part)
        else:
            pieces = re.findall(r"`([^`]+)`", re.sub(r"`{3,}", "", part))
        for piece in pieces:
            found = _COMMAND.fullmatch(" ".join(piece.split()))
            if not found or _SYNOPSIS.search(found[1]):
                continue
            if is_block or not _MENTION.fullmatch(found[1]):
                yield found[1]
