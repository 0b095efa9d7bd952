"""From label cells to classes: several in a cell, noughts and ones, several spellings of one."""

import ast
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from cltc_lib.readers.lines import Notes
from cltc_lib.text import normalise

Labels = tuple[str, ...]
LabelCell = str | list[str]
"""Labels as a file gives them: text that may hold several, or a list from JSON."""

OTHER_COMMAS = "،、，､﹐﹑፣፥၊།߸᠂᠈꓾꘍꛵"
"""What other scripts write between the items of a list."""
OTHER_SEMICOLONS = "؛；﹔፤꛶"

_SEPARATOR = re.compile(f"[,;|\n{OTHER_COMMAS}{OTHER_SEMICOLONS}]")
# What R, pandas, Excel and databases write in an empty cell.
_MISSING = {"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n"}

_DIGIT_FLAGS = {
    **dict.fromkeys(["1", "1.", "1.0", "true"], True),
    **dict.fromkeys(["0", "0.", "0.0", "false"], False),
}
_FLAGS = {**_DIGIT_FLAGS, "x": True, "yes": True, "no": False, "": False}

_LIST = re.compile(r"""\[.*\]|\{.*\}|\(\s*['"\d].*['",\d]\)""", re.DOTALL)
_ITEM = re.compile(r"""\s*(?:'([^']*)'|"([^"]*)"|([^,]+))""")
_MAPPING = re.compile(r"""\[?\s*\{\s*("[^"]*"|'[^']*')\s*:""")
# What NumPy and R print round a list, and NumPy round each of its items.
_CALL = re.compile(r"(?:array|list)\((\[.*\])(?:,\s*dtype=.*)?\)|c(\(\".*\"\))", re.DOTALL)
_SCALAR = re.compile(r"""np\.\w+\(('[^']*'|"[^"]*"|[^()]*)\)""")
_NUMBERS = re.compile(r"[-\d.\s]+")

# Marks that join labels in some files and belong to a name in others, with the option's value.
_DOUBTFUL_SEPARATORS = {"#": "'#'", " ": "space", "/": "/", "+": "+"}
_USES_OF_A_NAME = 3  # A cell with commas that comes so often may be the name of one class.


def cell_labels(cell: LabelCell, separator: str | None = None) -> Labels:
    """The labels in a list, in a list as a program prints it, or in text with separators.

    >>> cell_labels("arts, music"), cell_labels("['arts, music' 'law']")
    (('arts', 'music'), ('arts, music', 'law'))
    >>> cell_labels("c##java", "#"), cell_labels('{"choices": ["a", "b"]}')
    (('c#', 'java'), ('a', 'b'))
    """
    if isinstance(cell, list):
        names = cell
    elif (items := printed_list(cell)) is not None:
        names = items
    elif separator:
        names = [cell]
    else:
        names = _SEPARATOR.split(cell)
    if separator:
        names = [part for name in names for part in _split(name, separator)]
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in names]
    return tuple(dict.fromkeys(name for name in names if name))


def listed(value: list[Any] | dict[str, Any]) -> list[Any]:
    """The labels in a list, in an answer from Label Studio, or in a mapping from class to flag.

    >>> listed({"taxonomy": [["sport", "golf"], ["food"]]}), listed({"sport": 1, "food": 0})
    (['sport > golf', 'food'], ['sport'])
    """
    if isinstance(value, list):
        labels = []
        for item in value:
            labels += listed(item) if isinstance(item, dict) else [item]
        return labels
    if isinstance(value.get("choices"), list):
        return value["choices"]
    if isinstance(value.get("taxonomy"), list):
        return [" > ".join(path) for path in value["taxonomy"]]
    if any(flag(cell) is None for cell in value.values()):
        raise ValueError("not labels")
    return [name for name, cell in value.items() if flag(cell)]


def flag(cell: object) -> bool | None:
    """What a cell in a class's own column says, or None if it is neither yes nor no."""
    return _FLAGS.get("" if cell is None else str(cell).lower())


def one_hot_vector(cell: LabelCell | None) -> list[bool] | None:
    """The flags in a label cell that holds two or more and nothing else.

    >>> one_hot_vector("[0. 1. 0.]"), one_hot_vector("1"), one_hot_vector("[1, 2]")
    ([False, True, False], None, None)
    """
    items = cell if isinstance(cell, list) else re.findall(r"[^\s,;|\[\]()'\"]+", cell or "")
    if len(items) > 1 and all(item.lower() in _DIGIT_FLAGS for item in items):
        return [_DIGIT_FLAGS[item.lower()] for item in items]
    return None


def label_key(name: str) -> str:
    """What the spellings of one label have in common. This alone decides when two labels are one.

    >>> label_key(" Human  Rights."), label_key("1.0"), label_key("2.10")
    ('human rights', '1', '2.10')
    """
    spaced = " ".join(normalise(name).split())
    # pandas turns the class 1 into 1.0.
    return re.sub(r"^(-?\d+)\.0+$", r"\1", spaced).removesuffix(".")


def one_spelling(rows: Sequence[Labels], notes: Notes) -> list[Labels]:
    """Join the classes that are one name typed in several ways, under the commonest."""
    uses = Counter(chain.from_iterable(rows))
    # Of two spellings that are equally common, the plain one comes first.
    commonest_first = sorted(uses, key=lambda name: (-uses[name], name != label_key(name)))
    spelling_of_key: dict[str, str] = {}
    usual = {}
    for name in commonest_first:
        usual[name] = spelling_of_key.setdefault(label_key(name), name)
        if usual[name] != name:
            notes.add("spellings of one label were joined", f"{name!r} to {usual[name]!r}")
    return [tuple(dict.fromkeys(usual[name] for name in row)) for row in rows]


def with_names_uncut(rows: Sequence[Labels], cells: Sequence[str], notes: Notes) -> list[Labels]:
    """Mend a class such as "Arts, music", which its comma has cut in two.

    If no label appears in two different combinations, the ``cells``, which are as they were
    typed, may name one class each.
    """
    combination_of = {row: tuple(map(label_key, row)) for row in set(rows)}
    uses = Counter(combination_of[row] for row in rows)
    labels = [label for combination in uses for label in set(combination)]
    if len(labels) > len(set(labels)):
        return list(rows)

    typed = {combination_of[row]: cell for row, cell in zip(rows, cells, strict=True)}
    cut = {combination: cell for combination, cell in typed.items() if len(combination) > 1}
    is_repeated = any(uses[combination] >= _USES_OF_A_NAME for combination in cut)
    if not (is_repeated and all(map(_reads_as_a_name, cut.values()))):
        kind = "labels never occur apart; if they name one class, remove the , ; or |"
        for cell in cut.values():
            notes.add(kind, " + ".join(map(repr, cell_labels(cell))))
        return list(rows)

    for cell in cut.values():
        notes.add("read as one class each; for several labels, divide them by |", repr(cell))
    return [
        cell_labels([cell]) if len(row) > 1 else row for row, cell in zip(rows, cells, strict=True)
    ]


def note_joined(classes: Collection[str], notes: Notes) -> None:
    """Notice classes that look like several labels, joined by a mark that names may also hold."""
    for mark, option in _DOUBTFUL_SEPARATORS.items():
        parts_of = {name: _split(label_key(name), mark) for name in classes}
        combinations = {frozenset(parts) for parts in parts_of.values()}
        uses = Counter(chain.from_iterable(combinations))
        joiner = "spaces" if mark == " " else mark
        kind = f"several labels may be joined by {joiner}; if so, give --label-separator {option}"
        for name, parts in parts_of.items():
            parts_recur = all(uses[part] > 1 for part in parts)
            if len(parts) > 1 and (parts_recur or mark == "#"):  # Few names hold a # inside.
                notes.add(kind, repr(name))


def note_missing(classes: Collection[str], notes: Notes) -> None:
    """Notice a class that may stand for no label. It may be a name too, such as a country's."""
    for name in classes:
        if name.lower() in _MISSING:
            kind = "a class looks like a missing label; if it is one, empty those cells"
            notes.add(kind, repr(name))


def _reads_as_a_name(cell: str) -> bool:
    """Whether a cell is prose with commas, and no list with brackets or other separators."""
    has_comma = re.search(f", |[{OTHER_COMMAS}]", cell)
    return bool(has_comma) and not re.search(rf"^[\[({{]|[|;\n{OTHER_SEMICOLONS}]", cell)


def _split(name: str, separator: str) -> list[str]:
    """The parts of a name. A separator at its end, or doubled, belongs to a part: ``c#``."""
    mark = {"space": " ", "tab": "\t"}.get(separator.lower(), separator)
    if not mark.strip():
        return name.split(mark)
    mark = re.escape(mark)
    return re.split(f"(?<=.){mark}(?!{mark}|$)", name)


def printed_list(cell: str) -> list[str] | None:
    """The items of a list as JSON, Python, NumPy, R or SQL prints it; None for any other cell."""
    if call := _CALL.fullmatch(cell):
        cell = call[1] or call[2]
    if not _LIST.fullmatch(cell):
        return None
    if _MAPPING.match(cell):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, AttributeError, RecursionError):
                return [str(label) for label in listed(parse(cell))]
        return [cell]
    items = _SCALAR.sub(r"\1", cell[1:-1])
    if _NUMBERS.fullmatch(items):
        return [number.removesuffix(".") for number in items.split()]
    return [single or _unescaped(double) or bare for single, double, bare in _ITEM.findall(items)]


def _unescaped(item: str) -> str:
    """An item without JSON's backslashes, if it is a valid JSON string of whole characters."""
    with suppress(ValueError):
        return str(json.loads(f'"{item}"')).encode().decode()
    return item
