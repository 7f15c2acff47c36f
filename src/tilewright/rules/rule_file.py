"""The parts of a TOML rule file: its keys, its [board] and its [tiles]."""

import json
import re
import reprlib
import tomllib
import unicodedata
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tilewright import files
from tilewright.errors import FormatError, LimitError, TilewrightError, check_number
from tilewright.rules.layout import Layout, parse_coordinate, square_name
from tilewright.rules.magpie import Tile, layout_from_magpie, tiles_from_text
from tilewright.rules.tiles import MAX_LETTERS, TileSet, alphabet_of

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

# Each is several times what any rule set needs.
_MOST_CHARACTERS = 50_000
_MOST_PARTS = 10
_LONGEST_BARE_WORD = 100
_SIDE_FILE_LIMIT = files.MEGABYTE // 4
_TOKEN = r"""(?xs)
    (?P<comment>\#[^\n]*)
    | \"{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{0,5}
    | '{3} .*? (?: '{3,5} | \Z )
    | " (?: [^"\\\n]++ | \\. )*+ "?
    | ' [^'\n]* '?
    | (?P<bare>[\w-]+)
    | ."""

_Read = TypeVar("_Read")


def read_text(path: Path, limit: int = files.SMALL_FILE_LIMIT) -> str:
    """A rule file, or one that it names. Its language is not known yet, so a code page is only a guess."""
    data = files.read_bytes(path, limit)
    encoding = files.encoding_of(data, str(path))
    text = files.decode_text(data, str(path), encoding)
    if not encoding.startswith("utf") and (letters := "".join(sorted(filter(_is_accented, set(text))))):
        warnings.warn(
            f"{path} is not Unicode, and as {encoding.upper()} it has the letters {letters}. "
            "If those are wrong, save it as UTF-8",
            stacklevel=3,
        )
    return text


def _is_accented(char: str) -> bool:
    return char.isalpha() and not char.isascii()


def parse(text: str) -> dict[str, Any]:
    """The table in a user's TOML."""
    _check_effort(text)
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise FormatError("not valid TOML: its brackets are nested too deeply") from None
    except ValueError as error:
        raise FormatError(f"not valid TOML: {error!s:.200}") from None


def _check_effort(text: str) -> None:
    """Refuse what would keep `tomllib` long: it reads slowly, and a dotted key costs its length squared."""
    size, parts = 0, 1
    for token in re.finditer(_TOKEN, text):
        size += 0 if token["comment"] else len(token[0])
        if size > _MOST_CHARACTERS:
            raise LimitError(
                f"the rules are past the limit of {_MOST_CHARACTERS:,} characters, comments aside"
            )
        parts = 1 if token[0] in ("=", ",", "\n") else parts + (token[0] == ".")
        if parts > _MOST_PARTS or len(token["bare"] or "") > _LONGEST_BARE_WORD:
            line = text.count("\n", 0, token.start()) + 1
            raise FormatError(
                f"line {line} has a key or a number that is far too long, or text with no quotes"
            )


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
            raise FormatError(f"unknown key {prefix}{key:.60}; the keys there are {', '.join(kinds)}")
        if type(value) is not kinds[key]:
            raise FormatError(f"{prefix}{key} must be {_KINDS[kinds[key]]}, not {reprlib.repr(value)}")


def _read_beside(folder: Path | None, name: str, read: Callable[[str], _Read]) -> _Read:
    if folder is None:
        raise FormatError(
            f"rules given as text cannot name a file ({name!r}): write its content in the rules"
        )
    text = read_text(folder / name, _SIDE_FILE_LIMIT)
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
        listed = _read_beside(folder, table["file"], partial(tiles_from_text, filename=table["file"]))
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
        alphabet = alphabet_of(tile_set)
        vowels = tile_set.encode_rack(alphabet.fold_accents(alphabet.upper(table["vowels"])))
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
