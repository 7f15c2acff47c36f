"""The layout and tile-set files of other engines: MAGPIE's, and Macondo's tile sets."""

import re
from typing import NamedTuple

from tilewright.errors import FormatError
from tilewright.rules.layout import Layout

_SQUARES = dict(zip(" '\"^-=~#", ".dtqDTQ#", strict=True))


class Tile(NamedTuple):
    letter: str
    number: int
    value: int
    is_vowel: bool


def layout_from_magpie(text: str) -> Layout:
    """A line `row, column` for the start square, then the rows, in which a space is a plain square."""
    first, *lines = text.strip("\n").split("\n")
    start = re.fullmatch(r"\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*", first)
    if not start:
        raise FormatError(f"line 1 must be the start square, such as 7, 7, not {first[:40]!r}")
    while lines and not lines[-1].strip() and len(lines[-1]) != len(lines[0]):
        del lines[-1]
    rows = []
    for number, line in enumerate(lines, 2):
        if unknown := next((char for char in line if char not in _SQUARES), None):
            raise FormatError(f"line {number} has {unknown!r}, which is not a square of a MAGPIE layout")
        if len(line) != len(lines[0]):
            raise FormatError(
                f"line {number} has {len(line)} squares, but line 2 has {len(lines[0])}; "
                "spaces at the end of a line are squares too"
            )
        rows.append("".join(_SQUARES[char] for char in line))
    return Layout.from_rows(rows, (int(start[1]), int(start[2])))


def tiles_from_csv(text: str) -> list[Tile]:
    """Lines of `tile, blank form, count, value, vowel`; the blank form may be left out."""
    tiles: list[Tile] = []
    for number, line in enumerate(text.split("\n"), 1):
        cells = [cell.strip().strip('"').removesuffix(".0") for cell in re.split(r"[,;\t]", line)]
        if not any(cells) or cells[0].startswith("#"):
            continue
        if not tiles and len(cells[0]) > 3 and not any(cell.isdigit() for cell in cells):
            continue  # A title or a header.
        numbers = cells[1:4] if len(cells) > 1 and cells[1].isdigit() else cells[2:5]
        if not re.fullmatch(r"[0-9]{1,9},[0-9]{1,9},[01]", ",".join(numbers)):
            raise FormatError(
                f"line {number} must be tile, blank form, count, value, vowel (0 or 1), not {line[:40]!r}"
            )
        tiles.append(Tile(cells[0].strip("[]").upper(), int(numbers[0]), int(numbers[1]), numbers[2] == "1"))
    return tiles
