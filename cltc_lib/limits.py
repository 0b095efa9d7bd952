"""Sizes well above real use. Input past one of them is refused before memory is set aside."""

from zipfile import ZipFile

from cltc_lib.errors import InputError

LINE_LENGTH = 20_000_000
"""Characters in one line of a text file, one cell of a workbook, or one text in JSON."""

JSON_BYTES = 200_000_000
"""The unpacked size of a JSON file that must be parsed at once. JSON Lines has no such limit."""

DIMENSIONS = 10_000
"""Numbers in one word vector."""

WORDS = 50_000_000
"""Words that the header of a vectors file may declare."""

WORKBOOK_BYTES = 1_000_000_000
"""The unpacked size of an xlsx workbook."""

MODEL_BYTES = 2_000_000_000
"""The unpacked size of a model file."""

PACKING_RATIO = 100
"""How many times larger a text may grow when it is unpacked. Prose grows about three times."""

ANY_RATIO_BYTES = 30_000_000
"""The unpacked size up to which any ratio is allowed, since so little does no harm."""


def check_unpacked_size(archive: ZipFile, limit: int, name: object, cure: str) -> None:
    """Refuse an archive that declares more than ``limit`` bytes; zipfile never unpacks more."""
    size = sum(member.file_size for member in archive.infolist())
    if size > limit:
        raise InputError(f"{name}: unpacks to {size:,} bytes, past the limit of {limit:,}; {cure}")


def check_packing(packed: int, unpacked: int, name: object, cure: str) -> None:
    """Refuse a small file that would fill the memory when it is unpacked."""
    if unpacked > max(ANY_RATIO_BYTES, PACKING_RATIO * packed):
        problem = f"unpacks to a size past the limit of {PACKING_RATIO} times its own"
        raise InputError(f"{name}: {problem}; {cure}")
