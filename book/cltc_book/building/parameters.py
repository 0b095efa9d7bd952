"""A chapter's parameters, read from its ``parameters`` cell, and the checking of their values.

A parameter is a line of help, then an assignment whose comment holds its rules::

    # Random samples of each share.
    samples = 3  # min: 1; paper: 10

The default is the quick run's value and fixes the type. The rules are ``choices``, ``min``,
``above``, ``max``, ``or: path`` (an existing path will do too) and ``paper`` (its value
in the full run).

A chapter with the parameters in ``OWN_FILES`` can run on a reader's files. With those given,
``languages`` is any one code, whatever its ``choices``.
"""

import ast
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cltc_lib.errors import InputError
from cltc_lib.text.languages import language_code

OWN_FILES = ("labelled_file", "target_file", "dictionary_file")
_CELL = re.compile(r'^# %%[^\n]*"parameters"[^\n]*\n(.*?)(?=^# %%|\Z)', re.M | re.S)
_BOUNDS = {"min": "at least", "above": "above", "max": "at most"}
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclass(frozen=True)
class Parameter:
    """One line of a parameters cell."""

    name: str
    default: Any
    help: str
    rules: Mapping[str, str]

    @property
    def allowed(self) -> str:
        """The values that it takes, in words."""
        if "choices" in self.rules:
            parts = self._choices
            if "or" in self.rules:
                parts.append("or an existing path")
        else:
            parts = ["an existing path" if "or" in self.rules else _KINDS[self._kind]]
            for rule, words in _BOUNDS.items():
                if rule in self.rules:
                    parts.append(f"{words} {self.rules[rule]}")
        text = ", ".join(parts)
        return f"one or more of: {text}" if isinstance(self.default, list) else text

    def value(self, scale: str) -> Any:
        """Its value at the ``quick`` or the ``paper`` scale."""
        return self.convert(self.rules.get(scale, self.default))

    def convert(self, given: Any) -> Any:
        """Check a value and give it the default's type. A list may be typed as ``fr,de``."""
        try:
            if not isinstance(self.default, list):
                return self._item(given)
            given = _items(given)
            if not given and self.default:
                raise ValueError
            return list(dict.fromkeys(self._item(item) for item in given))
        except (ValueError, KeyError):
            shown = ",".join(map(str, given)) if isinstance(given, list | tuple) else given
            raise InputError(f"{self.name} cannot be '{shown}'; allowed: {self.allowed}") from None

    @property
    def _kind(self) -> type:
        """The type of the value, or of a list's items."""
        if not isinstance(self.default, list):
            return type(self.default)
        return type(self.default[0]) if self.default else str

    @property
    def _choices(self) -> list[str]:
        return [choice.strip() for choice in self.rules.get("choices", "").split(",") if choice]

    def _item(self, given: Any) -> Any:
        text = str(given).strip()
        if self._kind is bool:
            return _TRUTHS[text.lower()]
        for choice in self._choices:
            if choice.lower() == text.lower():
                return self._kind(choice)
        if "or" in self.rules:
            path = Path(text).expanduser()
            if text == self.default:
                return text
            if text and (path.exists() or "{language}" in text):
                return str(path)
        if self._choices or "or" in self.rules:
            raise ValueError
        value = self._kind(text)
        if self._kind is not str and not self._is_within_bounds(value):
            raise ValueError
        return value

    def _is_within_bounds(self, number: float) -> bool:
        least = float(self.rules.get("min", "-inf"))
        above = float(self.rules.get("above", "-inf"))
        most = float(self.rules.get("max", "inf"))
        return math.isfinite(number) and least <= number <= most and number > above


def declared(notebook: Path) -> dict[str, Parameter]:
    """The parameters of a percent-format notebook."""
    cell = _CELL.search(notebook.read_text(encoding="utf-8"))
    source = cell[1] if cell else ""
    lines = source.encode().splitlines()  # ast counts columns in bytes.
    parameters = {}
    start = 0  # the first line after the previous parameter
    for node in ast.parse(source).body:
        assert isinstance(node, ast.Assign) and node.end_lineno
        name = ast.unparse(node.targets[0])
        comment = lines[node.end_lineno - 1][node.end_col_offset :].decode().strip(" #")
        rules = dict(re.findall(r"(\w+): *([^;]*)", comment))
        text = " ".join(line.decode().lstrip("# ") for line in lines[start : node.lineno - 1])
        parameters[name] = Parameter(name, ast.literal_eval(node.value), text.strip(), rules)
        start = node.end_lineno
    return parameters


def resolve(notebook: Path, given: Mapping[str, Any], scale: str = "quick") -> dict[str, Any]:
    """Every parameter's value: the given one, checked, or else the scale's."""
    parameters = declared(notebook)
    if unknown := [name for name in given if name not in parameters]:
        raise InputError(
            f"{notebook.stem} has no parameter {unknown[0]!r}; allowed: {', '.join(parameters)}"
        )
    values = {}
    for name, parameter in parameters.items():
        if name == "languages" and parameters.keys() >= set(OWN_FILES):
            values[name] = _languages(parameter, given, scale)
        elif name in given:
            values[name] = parameter.convert(given[name])
        else:
            values[name] = parameter.value(scale)
    return values


def has_own_files(values: Mapping[str, Any]) -> bool:
    """Whether the parameters name files of the reader's own."""
    return any(values.get(name) for name in OWN_FILES)


def _languages(parameter: Parameter, given: Mapping[str, Any], scale: str) -> list[str]:
    """Languages for which the book has data, or else the one language of the reader's files."""
    if has_own_files(given):
        _check_own_files(given)
        return [_own_language(given.get("languages", []))]
    if "languages" not in given:
        return parameter.value(scale)
    try:
        return parameter.convert(given["languages"])
    except InputError as error:
        raise InputError(
            f"{error}. For any other language, also give files of your own: "
            "-p labelled_file FILE -p target_file FILE -p dictionary_file FILE"
        ) from None


def _check_own_files(given: Mapping[str, Any]) -> None:
    contents = "labelled English documents", "labelled target documents", "word list"
    for name, content in zip(OWN_FILES, contents, strict=True):
        if not given.get(name):
            raise InputError(
                f"a run on your own data needs three files; give your {content} as -p {name} FILE"
            )
        if not Path(str(given[name])).expanduser().exists():
            raise InputError(
                f"{name}: there is no file '{given[name]}' in {Path.cwd()}; "
                f"give the path of your {content}"
            )


def _own_language(given: Any) -> str:
    codes = _items(given)
    if len(codes) != 1:
        raise InputError(
            "with your own files, languages is the one code of their language, "
            "as in: -p languages pt"
        )
    code = "no" if codes[0] is False else str(codes[0])  # YAML reads Norwegian's code as false.
    language_code(code)
    return code


def _items(given: Any) -> list[Any]:
    """The items of a list, which may have been typed as ``fr,de``."""
    if isinstance(given, list | tuple):
        return list(given)
    if isinstance(given, bool):
        return [given]
    return re.findall(r"""[^\s,\[\]'"]+""", str(given))


def typed(value: Any) -> str:
    """A value as it is typed after ``-p``."""
    if isinstance(value, list):
        return ",".join(map(typed, value))
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) or '""'
