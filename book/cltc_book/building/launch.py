"""Ways to run a chapter away from a checkout: on Binder, on Colab, or as a download."""

import re

import yaml

from cltc_book.building import sources

_GITHUB = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def links(name: str) -> str:
    """A sentence of Markdown; empty unless ``_config.yml`` names a repository on GitHub.

    Colab reads the branch ``colab``, which the publishing workflow fills.
    """
    url, branch = _repository()
    found = _GITHUB.fullmatch(url)
    if not found:
        return ""
    repository = found[1]
    notebook = f"lab/tree/notebooks/{name}.ipynb"
    binder = f"https://mybinder.org/v2/gh/{repository}/{branch}?urlpath={notebook}"
    colab = f"https://colab.research.google.com/github/{repository}/blob/colab/{name}.ipynb"
    return f"Run it in a browser, on [Binder]({binder}) or [Colab]({colab})."


def install_note() -> str:
    """The Markdown that tells the reader of a downloaded chapter what to install."""
    url, branch = _repository()
    source = f"git+{url}@{branch}" if url else "path/to/cltc"
    where = "" if url else ", with the path of your copy of the project"
    return (
        "**Before you run this notebook,** it needs Python 3.11 to 3.13 and the book's library, "
        f"`cltc_lib`. If that is missing, run this line in a cell{where}, and restart the kernel. "
        "The data is fetched on first use.\n\n"
        f'```text\n%pip install "{source}"\n```'
    )


def _repository() -> tuple[str, str]:
    config = yaml.safe_load((sources.ROOT / "_config.yml").read_text(encoding="utf-8"))
    repository = config.get("repository") or {}
    url = str(repository.get("url") or "").rstrip("/")
    branch = str(repository.get("branch") or "main")
    return url, branch
