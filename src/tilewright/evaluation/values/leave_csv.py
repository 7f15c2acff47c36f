"""Leave values as lines of `leave,value`, also as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator

import numpy as np

from tilewright.errors import FormatError, LimitError
from tilewright.evaluation.values.contents import MAX_TABLE
from tilewright.evaluation.values.lists import MOST_POINTS, NONE, LeaveList, alphabetical_keys
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet

_FILLER = bytes([NONE])
_MOST_HEADINGS = 20
_DATA_LINE = re.compile(r"""^[^,;\t|\n]{0,99}?[^\d\s,;|] *([,;\t|])[ "']*[-+−(]?[.,]?\d""", re.MULTILINE)
_NUMBER_SIGNS = str.maketrans({",": ".", "−": "-", "–": "-", "(": "-", ")": None, "'": None})
_TOTALS = {"Total", "TOTAL", "total", "Sum", "Grand Total"}
"""What spreadsheets call a last row. Sorted, as leaves are written, none of these is spelled so."""
_LEAVE_NAMES = {"leave", "leaves", "rack", "tiles"}
_VALUE_NAMES = {"value", "values", "equity", "points", "leave value", "leave_value"}


def read_csv(text: str, rules: Rules, name: str) -> LeaveList:
    """Leaves may be in any case and order. Headings, totals, comments and empty rows are passed over."""
    width, lines, values, codes = rules.rack_size - 1, [], [], bytearray()
    plain = _plain_codes(rules.tiles)
    for line, leave, value in _entries(text, name):
        if leave in _TOTALS:
            continue
        try:
            number = _number(value)
            tiles = leave.encode().translate(plain)
            if NONE in tiles:
                tiles = rules.tiles.encode_rack(leave)
            if len(tiles) > width:
                raise FormatError(f"{leave[:20]!r} is longer than the {width} tiles that a leave can have")
            if not tiles and number:
                raise FormatError("a value with no leave (the empty leave is always worth 0)")
        except FormatError as error:
            raise FormatError(f"{name}, line {line}: {error}") from None
        if tiles:
            lines.append(line)
            values.append(number)
            codes += tiles.ljust(width, _FILLER)
        if len(lines) > MAX_TABLE:
            raise LimitError(f"{name} has more than the limit of {MAX_TABLE:,} leaves")
    if not lines:
        raise FormatError(f"{name} has no lines of a leave and a value, such as ERS,16.2")
    leaves = np.sort(np.frombuffer(codes, np.uint8).reshape(-1, width), axis=1)
    keys = alphabetical_keys(leaves)
    order = keys.argsort(kind="stable")
    for at in np.flatnonzero(np.diff(keys[order]) == 0)[:1]:
        first, second = order[at : at + 2]
        repeated = rules.tiles.decode(leaves[first].tobytes().rstrip(_FILLER))
        raise FormatError(f"{name}, line {lines[second]}: {repeated} is on line {lines[first]} too")
    return LeaveList(leaves[order], np.array(values, np.float32)[order])


def _plain_codes(tiles: TileSet) -> bytes:
    """The code of each byte that is a whole tile wherever it stands; NONE for the others."""
    codes = bytearray(_FILLER * 256)
    for code, letter in enumerate(tiles.letters):
        if len(letter) == 1 and letter.isascii() and "".join(tiles.letters).count(letter) == 1:
            codes[ord(letter)] = code
    return bytes(codes)


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        try:
            number = float(text.translate(_NUMBER_SIGNS))
        except ValueError:
            raise FormatError(f"{text[:20]!r} is not a number") from None
    if not abs(number) <= MOST_POINTS:
        raise FormatError(f"the value {text[:20]} is not within ±{MOST_POINTS}")
    return number


def _entries(text: str, name: str) -> Iterator[tuple[int, str, str]]:
    """The line, leave and value of each row of data."""
    start = text[:10_000]
    found = _DATA_LINE.findall(start)
    delimiter = max(";\t|,", key=lambda mark: (found.count(mark), start.count(mark)))
    if delimiter not in start:
        text, delimiter = text.replace("\t", " "), " "
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    columns: tuple[int, int] | None = None
    headings: list[list[str]] = []
    started = False
    try:
        for row in reader:
            if started and len(row) == 2 and not columns and row[0].isalpha() and row not in headings:
                yield reader.line_num, row[0], row[1]
                continue
            cells = [cell.strip() for cell in row]
            if not any(cells) or cells[0].startswith("#") or row in headings:
                continue
            if not started and len(headings) < _MOST_HEADINGS and _is_heading(cells):
                headings.append(row)
                columns = _named_columns(cells) or columns
                continue
            started = True
            yield reader.line_num, *_leave_and_value(cells, columns)
    except (csv.Error, FormatError) as error:
        raise FormatError(f"{name}, line {reader.line_num}: {error}") from None


def _is_heading(cells: list[str]) -> bool:
    """A title, or names of columns. A leave whose value is missing or mistyped is neither."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1:
        return not re.fullmatch(r"[?A-Z]{1,8}", filled[0]) or filled[0].lower() in _LEAVE_NAMES
    if _named_columns(cells):
        return True
    leave, value = filled[0], filled[1]
    is_sorted = leave.isupper() and leave.isalpha() and list(leave) == sorted(leave)
    is_mostly_digits = 2 * sum(map(str.isdigit, value)) >= max(1, sum(map(str.isalnum, value)))
    if re.fullmatch(r"[?A-Z]{1,4}|\?\S{1,7}", leave) or (len(leave) <= 8 and (is_sorted or is_mostly_digits)):
        return False
    return not any(re.fullmatch(r"[-+−]?(nan|inf)|\W*\d[\d.,]*(e.?\d+)?\W*", cell, re.I) for cell in filled)


def _named_columns(cells: list[str]) -> tuple[int, int] | None:
    names = [cell.lower() for cell in cells]
    leave = next((at for at, name in enumerate(names) if name in _LEAVE_NAMES), None)
    value = next((at for at, name in enumerate(names) if name in _VALUE_NAMES), None)
    return None if leave is None or value is None else (leave, value)


def _leave_and_value(cells: list[str], columns: tuple[int, int] | None) -> tuple[str, str]:
    if columns and max(columns) < len(cells) and (max(columns) > 1 or not "".join(cells[2:3]).isdigit()):
        return cells[columns[0]], cells[columns[1]]
    filled = [cell for cell in cells if cell]
    if len(filled) == 2:
        return filled[0], filled[1]
    if len(cells) == 2:
        return cells[0], cells[1]
    raise FormatError(
        f"expected a leave and a value, but found {len(filled)} fields; write decimals with a point,"
        " or name the columns leave and value on the first line"
    )


def write_csv(listed: LeaveList, tiles: TileSet) -> str:
    """Each value has the fewest digits that give the same float32 back."""
    ends = np.full((len(listed.leaves), 1), NONE - 1, np.uint8)
    codes = np.hstack([listed.leaves, ends]).tobytes().replace(_FILLER, b"").decode("latin-1")
    texts = {code: tiles.decode([code]) for code in range(len(tiles.letters))} | {NONE - 1: "\n"}
    leaves = codes.translate(texts).splitlines()
    bits, which = np.unique(listed.values.view(np.uint32), return_inverse=True)
    numbers = np.array(list(map(str, bits.view(np.float32))), object)[which]
    return "".join(map("{},{}\n".format, leaves, numbers))
