"""Boards typed as text, a line for each row, or saved from a spreadsheet."""

import csv
import re
import unicodedata
from typing import NamedTuple

from tilewright.errors import FormatError, LimitError
from tilewright.game.drawing import LOOKS
from tilewright.game.state import State
from tilewright.kernel.constants import BLANK_BIT
from tilewright.notices import Notice
from tilewright.rules.alphabet import LETTER_MASK
from tilewright.rules.layout import Layout, column_name, square_name
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import alphabet_of
from tilewright.words.lexicon import Lexicon

_MAX_LENGTH = 100_000
_MAX_LINE = 1000
# What people and programs put on an empty square, premium or not.
_EMPTY = {"", *".·•-–—_*★+=~^'\"‘’“”`#□"}
_TYPOGRAPHY = str.maketrans({"…": "...", "│": "|", "\ufeff": None})
_LABELLED = re.compile(
    r"(?:(?:my|your|current) )?(?:(?P<rack>rack|tiles|letters)|(?P<scores>scores?|points)"
    r"|(?P<others>(?:their|opponent['’]?s?) (?:rack|tiles)))\b[ :=,;]*(?P<value>.*?)[ ,;]*",
    re.IGNORECASE,
)
_PREMIUM_MARKS = {look.mark: symbol for symbol, look in LOOKS.items() if symbol not in ".#"}
_NAMED_LINES = 3


class Grid(NamedTuple):
    squares: bytes
    racks: list[str]
    scores: tuple[int, ...]
    notes: list[str]


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read(text: str, rules: Rules) -> Grid:
    """The board in `text`, and the racks and scores if it has lines such as `Rack: ...` and `Scores: 0/0`.

    Row numbers, column letters, borders and comments are skipped, and any other line is named in `notes`.
    Lower case is a blank, unless the whole board is in lower case and has more letters than there are blanks.
    """
    if len(text) > _MAX_LENGTH:
        raise LimitError(f"the board is longer than the limit of {_MAX_LENGTH:,} characters")
    lines = dict(enumerate(unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).splitlines(), 1))
    if long := next((number for number, line in lines.items() if len(line) > _MAX_LINE), None):
        raise LimitError(f"line {long} of the board is longer than the limit of {_MAX_LINE:,} characters")
    said = _take_labelled(lines)
    scores = read_scores(said["scores"][1], f"line {said['scores'][0]}") if "scores" in said else (0, 0)
    racks = [said.get(key, (0, ""))[1].replace(";", " ") for key in ("rack", "others")]
    rows, unread = _find_rows(lines, rules)
    squares = bytes(
        _read_cell(cell, rules, row.line, index, column)
        for index, row in enumerate(rows)
        for column, cell in enumerate(row.cells)
    )
    tiles = squares.replace(b"\0", b"")
    if len(tiles) > rules.tiles.counts[0] and min(tiles) & BLANK_BIT:
        squares = bytes(code & LETTER_MASK for code in squares)
    notes = [*_not_understood({number: lines[number] for number in unread}), *_other_premiums(rows, rules)]
    return Grid(squares, [racks[0], *racks[1].split("/")], scores, notes)


def read_state(text: str, rack: str | None, rules: Rules, lexicon: Lexicon) -> tuple[State, list[str]]:
    """What `read` finds, unchecked, and its notes. `rack` replaces the one in the text."""
    typed = read(text, rules)
    texts = [typed.racks[0] if rack is None else rack, *typed.racks[1:]]
    racks = (*map(rules.tiles.encode_rack, texts), *[b""] * (len(typed.scores) - len(texts)))
    return State(rules, lexicon, typed.squares, racks, typed.scores), typed.notes


def read_scores(text: str, place: str) -> tuple[int, ...]:
    """Such as `120/95`, `120 - 95` or `1,127/972`. `place` is for messages."""
    text = " ".join(text.replace("−", "-").split())
    if re.search(r"[0-9] ?[-–/:;]", text):
        text = re.sub(r"\b([0-9])[,.' ](?=[0-9]{3}\b)", r"\1", text)
    elif re.search(r"\b[0-9][, ][0-9]{3}\b", text) and len(re.findall("[0-9]+", text)) > 2:
        raise FormatError(f"{place} may have thousands, or more players: put / between the scores")
    scores = re.split(r"(?<=[0-9])(?: ?[/,;:–] ?| - |-| to | )", text)
    if len(scores) < 2 or not all(re.fullmatch(r"-?[0-9]{1,18}", score) for score in scores):
        raise FormatError(f"{place} must give the scores as 120/95, the player on turn first")
    return tuple(map(int, scores))


def _take_labelled(lines: dict[int, str]) -> dict[str, tuple[int, str]]:
    """Remove the lines that give racks and scores. By kind, the number and the value of each."""
    said: dict[str, tuple[int, str]] = {}
    for number, line in list(lines.items()):
        found = _LABELLED.fullmatch(" ".join(line.replace('"', "").split())[:200])
        if not found:
            continue
        kind, value = next(key for key in ("rack", "scores", "others") if found[key]), found["value"]
        # "Tiles left: 45" and "Points to remember" are something else, but a mistyped rack is refused.
        if found[kind].lower() in ("tiles", "letters", "points") and (
            len(re.findall("[0-9]+", value)) < 2 if kind == "scores" else not _may_be_rack(value)
        ):
            continue
        if kind in said and said[kind][1] != value:
            what = "the scores" if kind == "scores" else "a rack"
            raise FormatError(
                f"lines {said[kind][0]} and {number} each give {what}: delete one"
                + (", or begin the opponent's with `Their tiles:`" if kind == "rack" else "")
            )
        said[kind] = number, value
        del lines[number]
    return said


def _may_be_rack(text: str) -> bool:
    pieces = re.split("[ ,;]+", text)
    return not re.search("[0-9:=]", text) and (
        len(pieces) == 1 or all(len(each.strip("[]")) <= 3 for each in pieces)
    )


def _not_understood(lines: dict[int, str]) -> list[str]:
    named = [f"{number} ({line.strip()[:40]!r})" for number, line in list(lines.items())[:_NAMED_LINES]]
    more = f" and {len(lines) - len(named)} more" if len(lines) > len(named) else ""
    subject = f"line {named[0]} is" if len(lines) == 1 else f"lines {', '.join(named)}{more} are"
    return [f"{subject} not understood, and skipped"] if lines else []


def _other_premiums(rows: list[_Row], rules: Rules) -> list[str]:
    """A notice if the board has the marks that we print, and they are not where these rules have them."""
    cells = ((row, column, cell) for row, each in enumerate(rows) for column, cell in enumerate(each.cells))
    marked = {(row, column): _PREMIUM_MARKS[cell] for row, column, cell in cells if cell in _PREMIUM_MARKS}

    def misplaced(layout: Layout) -> int:
        symbols = layout.rows
        return sum(symbols[row][column] != symbol for (row, column), symbol in marked.items())

    if len(set(marked.values())) < 3 or 4 * misplaced(rules.layout) < len(marked):
        return []
    layouts = {name: Rules.load(name).layout for name in Rules.presets()}
    size = rules.layout.width, rules.layout.height
    fitting = (
        name for name, each in layouts.items() if (each.width, each.height) == size and not misplaced(each)
    )
    whose = next((f" but of {name}" for name in fitting), "")
    text = f"the premium squares drawn are not those of {rules.name}{whose}, and are ignored"
    return [Notice("other_premiums", text)]


def _find_rows(lines: dict[int, str], rules: Rules) -> tuple[list[_Row], list[int]]:
    """The board's rows, and the numbers of the lines around them that mean nothing here."""
    width, height = rules.layout.width, rules.layout.height
    if len(lines) == height and all(
        len(line) <= width and re.fullmatch(r"(?:[^\W\d_]| )*", line) for line in lines.values()
    ):  # Spaces are squares.
        return [_Row(number, list(line.ljust(width))) for number, line in lines.items()], []
    rows = [_Row(number, _cells(line, rules)) for number, line in lines.items() if not _is_frame(line, width)]
    rows = [row for row in rows if not (lines[row.line].lstrip().startswith(("#", "//")) and _is_prose(row))]
    if sum(all(row.cells) and len(row.cells) == width for row in rows) == height:
        rows = [row for row in rows if any(row.cells)]  # Each square has a mark, so these are empty lines.
    numbers = {row.line for row in rows if any(map(str.isalnum, lines[row.line]))}
    for end in (0, -1):
        while rows and _is_prose(rows[end]) and (len(rows) > height or len(rows[end].cells) != width):
            del rows[end]
    if len(rows) > height and _starts_other_text(rows[height - 1], rows[height]):
        del rows[height:]
    for index, row in enumerate(rows[:height]):
        if len(row.cells) != width:
            raise FormatError(
                f"row {index + 1} (line {row.line}) has {len(row.cells)} squares, but the {rules.name} board "
                f"has {width} in a row; type . for each empty square"
            )
    unread = sorted(numbers.difference(row.line for row in rows))
    if len(rows) != height:
        place = f" (on lines {rows[0].line} to {rows[-1].line})" if rows else ""
        skipped = _not_understood({number: lines[number] for number in unread}) if len(rows) < height else []
        count = f"the typed board has {len(rows)} rows, but the {rules.name} board has {height}{place}"
        raise FormatError("; ".join([count, *skipped]))
    return rows, unread


def _starts_other_text(last: _Row, following: _Row) -> bool:
    """As the table does that a command prints under its board."""
    return following.line > last.line + 1 and (
        _is_prose(following) or len(following.cells) != len(last.cells)
    )


def _is_frame(line: str, width: int) -> bool:
    """Whether a line is empty, a border, or the column headings."""
    text = "".join(line.split())
    if not text:
        return "\t" * (width - 1) not in line
    labels = re.sub(r'[|,;"]', "", text)
    if labels.upper() == "".join(map(column_name, range(width))) or (labels.isdigit() and len(labels) > 2):
        return True
    return bool(re.fullmatch(r"[-=_+|:`\u2500-\u257f]+", text)) and len(text.replace("|", "")) not in (
        0,
        width,
    )


def _is_prose(row: _Row) -> bool:
    empty = sum(cell.strip() in _EMPTY for cell in row.cells)
    return (
        any(len(cell) > 6 or (len(cell) > 4 and cell.isalpha()) for cell in row.cells)
        or (empty < len(row.cells) / 3 and empty < 5)
        or not row.cells
    )


def _cells(line: str, rules: Rules) -> list[str]:
    """The squares of a line, however they are separated."""
    width = rules.layout.width
    for delimiter in "\t,;|":
        if line.count(delimiter) >= max(width // 2, 3 if delimiter == "|" else 1):
            return _delimited(line, delimiter, width)
    if boxed := re.match(r"\s*[0-9]*\s*\|(.*?)\|", line):
        line = boxed[1]
        if len(line) == width:
            return list(line)
        for offset in (0, 1):
            if 0 <= len(line) - 2 * width + 1 - offset <= 1 and not line[1 - offset :: 2].strip():
                return list(line[offset::2])
    line = re.sub(r"^\s*[0-9]+(?:[:)]|\.\s)?|[0-9]{1,2}\s*$|\|", " ", line)
    words = line.split()
    if len(words) == width:
        return words
    return [token for word in words for token in alphabet_of(rules.tiles).tile_pattern.findall(word)]


def _delimited(line: str, delimiter: str, width: int) -> list[str]:
    if delimiter == "|":
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        quoted = line.count('"') % 2 == 0 and delimiter != "\t"
        cells = next(csv.reader([line], delimiter=delimiter)) if quoted else line.split(delimiter)
    cells = [cell.strip() for cell in cells]
    if cells[0].isdigit():
        del cells[0]
    while len(cells) > width and (not cells[-1] or cells[-1].isdigit()):
        del cells[-1]
    return cells


def _read_cell(cell: str, rules: Rules, line: int, row: int, column: int) -> int:
    if cell.strip() in _EMPTY or (re.fullmatch("[DTQ234][LW]", cell) and cell not in rules.tiles.letters):
        return 0
    code = alphabet_of(rules.tiles).codes.get(cell)
    if code:
        return code
    cause = (
        "on the board, a blank is a lower-case letter"
        if code == 0
        else f"the {rules.tiles.name} set has no such tile"
    )
    raise FormatError(f"{square_name(row, column)} (line {line}) has {cell[:20]!r}: {cause}")
