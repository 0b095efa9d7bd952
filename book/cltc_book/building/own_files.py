"""The parameters that name a reader's own files, and their checks. They read no file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cltc_lib.errors import InputError
from cltc_lib.text.languages import language_code

NAMES = {
    "labelled_file": "labelled English documents",
    "target_file": "labelled target documents",
    "dictionary_file": "word list",
}
"""The three parameters, and what each file holds."""


def are_named(values: Mapping[str, Any]) -> bool:
    """Whether the parameters name any file of the reader's own."""
    return any(values.get(name) for name in NAMES)


def check(values: Mapping[str, Any]) -> None:
    """Stop unless all three files are named, and exist."""
    for name, content in NAMES.items():
        if not values[name]:
            raise InputError(
                f"a run on your own data needs three files; give your {content} as -p {name} FILE"
            )
        if not Path(str(values[name])).expanduser().exists():
            raise InputError(
                f"{name}: there is no file '{values[name]}' in {Path.cwd()}; "
                f"give the path of your {content}"
            )


def language(codes: Sequence[Any]) -> str:
    """The one code that ``languages`` must then hold."""
    if len(codes) != 1:
        raise InputError(
            "with your own files, languages is the one code of their language, "
            "as in: -p languages pt"
        )
    code = "no" if codes[0] is False else str(codes[0])  # YAML reads Norwegian's code as false.
    language_code(code)
    return code
