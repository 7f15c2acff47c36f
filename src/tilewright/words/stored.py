"""Where word lists are kept by name, and the format of the user's own.

A stored list is gzipped text: one line that says what it is, then its entries as they were spelled, with
their definitions. It holds no graph, so it outlives any change to the kernel.
"""

import json
import os
import re
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tilewright.errors import FormatError, TilewrightError, check_name
from tilewright.files import MEGABYTE, data_folder, unreadable
from tilewright.rules.languages import ENGLISH, LANGUAGES, language_of
from tilewright.rules.tiles import TileSet

SUFFIX = ".lexicon"
VERSION = 2
DEFAULT = "english"
BUNDLED = {
    name: Path(__file__).parent / "lists" / f"{name}.txt.gz"
    for name in ("english", "english-d0", "english-d1", "english-d2", "english-d3", "english-d4")
}

_MAGIC = "#tilewright-lexicon"
_GZIP = 31  # zlib's name for the gzip wrapper
_NAME = re.compile(r"[^\W_][\w+-]{0,39}")
_KEPT_NAME = re.compile(rf"{_NAME.pattern}@(v1|[0-9a-f]{{16}})")
_TILE_FIELDS = ("name", "letters", "counts", "values", "vowels", "drop_accents", "spellings")


@dataclass(frozen=True)
class Label:
    """A stored list's first line. `letters` are the tiles that its words use."""

    name: str
    words: int
    letters: tuple[str, ...]
    tiles: TileSet
    language: str | None = None
    """None if it is not settled."""
    as_spelled: bool = False
    """Whether the entries are those of the user's file. If not, they are as `tiles` spell them."""
    version: int = VERSION


def pack(label: Label, entries: Iterable[bytes]) -> bytes:
    """`entries` are whole lines, in UTF-8."""
    fields = {**vars(label), "tiles": {field: getattr(label.tiles, field) for field in _TILE_FIELDS}}
    del fields["version"]
    first, packer = (
        f"{_MAGIC} {VERSION} {json.dumps(fields, ensure_ascii=False)}\n",
        zlib.compressobj(1, wbits=_GZIP),
    )
    return b"".join([packer.compress(first.encode()), *map(packer.compress, entries), packer.flush()])


def read_label(content: bytes, name: str) -> Label:
    """The label at the start of a stored list. `name` is for messages."""
    try:
        line = zlib.decompressobj(_GZIP).decompress(content, MEGABYTE // 16).partition(b"\n")[0]
        magic, version, text = line.decode().split(" ", 2)
        if magic != _MAGIC:
            raise ValueError(magic)
        if version not in map(str, range(1, VERSION + 1)):
            raise FormatError(f"it has format version {version[:10]}, which needs a newer Tilewright")
        fields = json.loads(text)
        check_name("its name", fields["name"])
        letters = tuple(map(str, fields["letters"]))
        tiles = TileSet(**fields["tiles"])
        if version == "1":  # There a list had English tiles whenever nothing was said of it.
            fields |= {"language": None if language_of(tiles) == ENGLISH else language_of(tiles)}
        language = fields["language"] if fields["language"] in LANGUAGES else None
        as_spelled = fields.get("as_spelled") is True
        return Label(fields["name"], int(fields["words"]), letters, tiles, language, as_spelled, int(version))
    except TilewrightError as error:
        raise FormatError(f"cannot read {name}: {error}") from None
    except (zlib.error, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise FormatError(f"{name} is damaged, or is not a stored word list") from None


def label_at(path: Path) -> Label:
    try:
        with path.open("rb") as file:
            return read_label(file.read(MEGABYTE // 16), str(path))
    except OSError as error:
        raise unreadable(path, error) from None


def path_for(name: str) -> Path | None:
    """Where the user's list of this name would be, in any case; None if it cannot be a name."""
    name = unicodedata.normalize("NFC", name)
    return data_folder() / "lexicons" / (name.lower() + SUFFIX) if _NAME.fullmatch(name) else None


def kept_path(name: str) -> Path | None:
    """Where the words that a game began with would be, under a name such as `club@0123456789abcdef`."""
    name = unicodedata.normalize("NFC", name).lower()
    return data_folder() / "lexicons" / "kept" / (name + SUFFIX) if _KEPT_NAME.fullmatch(name) else None


def usable_name(text: str) -> str:
    """As much of `text` as can name a list. It may be empty."""
    return re.sub(r"[^\w+-]+", "-", unicodedata.normalize("NFC", text))[:40].strip("-_+")


def find(name: str) -> Path | None:
    """The file of a bundled, stored or kept list."""
    path = BUNDLED.get(name.lower()) or path_for(name) or kept_path(name)
    return path if path and os.path.isfile(path) else None  # noqa: PTH113 (Path.is_file can raise)


def own_files() -> list[Path]:
    files = (data_folder() / "lexicons").glob("*" + SUFFIX)
    return sorted(file for file in files if find(file.stem) == file)


def name_at(path: Path) -> str:
    """A stored list's name as it was typed. A damaged list still has one, by which to remove it."""
    try:
        name = label_at(path).name
    except FormatError:
        return path.stem
    return name if name.lower() == path.stem else path.stem
