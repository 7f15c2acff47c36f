"""The parts of a TOML rule file: its keys, its [board] and its [tiles]."""

import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from tilewright import files
from tilewright.errors import FormatError, TilewrightError, check_number
from tilewright.rules.layout import Layout, parse_coordinate, square_name
from tilewright.rules.magpie import Tile, layout_from_magpie, tiles_from_csv
from tilewright.rules.tiles import MAX_LETTERS, TileSet

FORMAT = 1
SETTINGS = {
    "rack_size": int,
    "bingo_bonus": int,
    "exchange_minimum": int,
    "challenge": str,
    "out_bonus": int,
    "out_penalty": int,
    "scoreless_limit": int,
    "pass_limit": int,
    "stall_penalty": int,
    "last_turns": bool,
}
_TOP_KEYS = {"format": int, "name": str, "base": str, "board": dict, "tiles": dict, **SETTINGS}
_BOARD_KEYS: dict[str, type] = {"rows": str, "start": str, "file": str}
_TILE_KEYS = {
    "name": str,
    "set": str,
    "change": str,
    "file": str,
    "vowels": str,
    "drop_accents": bool,
    "spellings": dict,
}
_KINDS = {int: "a whole number", str: "text in quotes", bool: "true or false", dict: "a table"}
_TILE_ENTRY = re.compile(r"(\S+?) +([0-9]{1,9}) ?/ ?([0-9]{1,9})")

_Read = TypeVar("_Read")


def check(table: dict[str, Any]) -> None:
    """Refuse another version of the format, unknown keys, and values of the wrong type."""
    if not table:
        raise FormatError("the rule file is empty")
    if isinstance(table.get("format"), int) and table["format"] != FORMAT:
        raise FormatError(f"the rule file has format {table['format']!r}; this version reads format {FORMAT}")
    _check_keys(table, _TOP_KEYS, "")
    board = table.get("board", {})
    if isinstance(rows := board.get("rows"), list) and all(isinstance(row, str) for row in rows):
        board["rows"] = "\n".join(rows)
    _check_keys(board, _BOARD_KEYS, "board.")
    _check_keys(table.get("tiles", {}), _TILE_KEYS, "tiles.")


def _check_keys(table: dict[str, Any], kinds: dict[str, type], prefix: str) -> None:
    for key, value in table.items():
        if prefix and key in _TOP_KEYS and key not in kinds:
            raise FormatError(f"{key} belongs at the top of the file, before [{prefix[:-1]}]")
        if key not in kinds:
            raise FormatError(f"unknown key {prefix}{key}; the keys there are {', '.join(kinds)}")
        if type(value) is not kinds[key]:
            raise FormatError(f"{prefix}{key} must be {_KINDS[kinds[key]]}, not {value!r:.60}")


def _read_beside(folder: Path | None, name: str, read: Callable[[str], _Read]) -> _Read:
    if folder is None:
        raise FormatError(
            f"rules given as text cannot name a file ({name!r}): write its content in the rules"
        )
    text = files.read_text(folder / name)
    try:
        return read(text)
    except TilewrightError as error:
        raise type(error)(f"{name}: {error}") from None


def read_layout(table: dict[str, Any], base: Layout, folder: Path | None) -> Layout:
    """The layout of a [board] table. Files are looked for in `folder`, and refused if that is None."""
    start = None
    if "start" in table:
        square = parse_coordinate(table["start"].strip())
        if not square:
            raise FormatError(f"board.start must be a square such as H8, not {table['start']!r}")
        start = square[:2]
    if "rows" in table:
        if "file" in table:
            raise FormatError("give board.rows or board.file, not both")
        return Layout.from_rows(table["rows"], start)
    layout = _read_beside(folder, table["file"], layout_from_magpie) if "file" in table else base
    return replace(layout, start=start) if start else layout


def read_tiles(table: dict[str, Any], base: TileSet | None, name: str, folder: Path | None) -> TileSet:
    """The tile set of a [tiles] table, named `name` unless it says otherwise."""
    if base and not table:
        return base
    if "set" in table and "file" in table:
        raise FormatError("give tiles.set or tiles.file, not both")
    listed: list[Tile] = []
    if "file" in table:
        listed = _read_beside(folder, table["file"], tiles_from_csv)
    elif "set" in table:
        listed = _parse_tiles(table["set"], "tiles.set")
    elif base:
        listed = list(map(Tile, base.letters, base.counts, base.values, base.vowels))
    tiles = {"?": Tile("?", 0, 0, False)}
    for group in listed, _parse_tiles(table.get("change", ""), "tiles.change"):
        check_number("the number of letters", len(group) - 1, -1, MAX_LETTERS)
        letters = [tile.letter for tile in group]
        if twice := next((letter for letter in letters if letters.count(letter) > 1), None):
            raise FormatError(f"the tile {twice} is listed twice")
        tiles.update(zip(letters, group, strict=True))
    columns = tuple(zip(*tiles.values(), strict=True))
    inherited = base if base and not table.keys() & {"set", "file"} else None
    tile_set = TileSet(
        table.get("name", name),
        *columns,
        drop_accents=table.get("drop_accents", inherited.drop_accents if inherited else True),
        spellings=tuple(
            table["spellings"].items() if "spellings" in table else inherited.spellings if inherited else ()
        ),
    )
    if "vowels" in table:
        vowels = tile_set.encode_rack(table["vowels"])
        return replace(tile_set, vowels=tuple(code in vowels for code in range(len(tiles))))
    return tile_set


def _parse_tiles(text: str, key: str) -> list[Tile]:
    """Tiles written as `A 9/1, B 2/3`. A, E, I, O and U, with any accent, are taken for vowels."""
    tiles = []
    for entry in re.split(r"[,;\n]|(?<=[0-9])\s+(?=[^\s/])", unicodedata.normalize("NFC", text)):
        if not entry.strip():
            continue
        found = _TILE_ENTRY.fullmatch(" ".join(entry.split()))
        if not found:
            raise FormatError(f"{key} has {entry.strip()[:40]!r}; write tile count/value, as in A 9/1")
        letter = found[1].strip("[]").upper()
        is_vowel = len(letter) == 1 and unicodedata.normalize("NFD", letter)[0] in "AEIOU"
        tiles.append(Tile(letter, int(found[2]), int(found[3]), is_vowel))
    return tiles


def write(settings: dict[str, object], layout: Layout, tiles: TileSet) -> str:
    """The text of a rule file that leaves nothing to its base."""

    def assign(values: dict[str, object]) -> list[str]:
        return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]

    entries = [
        f"{letter} {tiles.counts[code]}/{tiles.values[code]}" for code, letter in enumerate(tiles.letters)
    ]
    vowels = " ".join(tiles.decode([code]) for code, is_vowel in enumerate(tiles.vowels) if is_vowel)
    lines = [
        *assign({"format": FORMAT, **settings}),
        "\n[board]",
        *assign({"start": square_name(*layout.start)}),
        'rows = """',
        *(" ".join(row) for row in layout.rows),
        '"""\n\n[tiles]',
        *assign({"name": tiles.name, "vowels": vowels, "drop_accents": tiles.drop_accents}),
        'set = """',
        *(", ".join(entries[first : first + 9]) for first in range(0, len(entries), 9)),
        '"""',
    ]
    if tiles.spellings:
        lines += ["\n[tiles.spellings]"]
        lines += assign({json.dumps(old, ensure_ascii=False): new for old, new in tiles.spellings})
    return "\n".join(lines) + "\n"
