"""The code page to try for a file that is not Unicode: the one in which its bytes are likeliest as tiles."""

import math
from typing import NamedTuple

from tilewright.files import MEGABYTE, WESTERN, codec_named, decode_text, encoding_of
from tilewright.notices import Notice
from tilewright.rules.tiles import TileSet, alphabet_of

# For the scripts of Europe and the Near East: Windows' first, and then those of older Unix systems.
_PAGES = (
    *("cp1252", "cp1250", "cp1254", "cp1257", "cp1251", "cp1253", "cp1255", "cp1256"),
    *("iso8859_2", "koi8_r", "iso8859_3"),
)
_NO_TILE = 1e-4
"""What a character that is on no tile counts for, in tiles of the bag."""
_CLEAR = 8
"""The natural logarithm of the odds at which one page is plainly the better."""


class CodePages(NamedTuple):
    """`pages` is for `files.decode_text`. A `rival` gives other letters that would do about as well."""

    pages: tuple[str, ...] = WESTERN
    rival: str | None = None


def code_pages(tiles: TileSet, data: bytes) -> CodePages:
    letters = "".join(tiles.letters)
    pages = [page for page in _PAGES if letters.encode(page, "ignore").decode(page) == letters]
    if not pages or pages[0] in WESTERN:
        return CodePages()
    sample = data[:MEGABYTE].translate(None, bytes(range(128)))
    used, in_bag = bytes(set(sample)), dict(zip(tiles.letters, tiles.counts, strict=True))
    readings = {used.decode(page, "replace"): page for page in reversed(pages)}

    def fit(reading: str) -> float:
        counts = (in_bag.get(alphabet_of(tiles).upper(char)) or _NO_TILE for char in reading)
        return sum(sample.count(byte) * math.log(count) for byte, count in zip(used, counts, strict=True))

    best, *others = sorted(readings, key=lambda reading: (-fit(reading), pages.index(readings[reading])))
    is_close = others and fit(best) - fit(others[0]) < _CLEAR
    return CodePages((readings[best],), codec_named(readings[others[0]]) if is_close else None)


def decode_tiles(data: bytes, name: str, encoding: str | None, tiles: TileSet) -> tuple[str, list[Notice]]:
    """The text of a board or a game with these tiles, and a notice if its letters could as well be others."""
    pages, rival = code_pages(tiles, data)
    codec = encoding or encoding_of(data, name, pages)
    text = decode_text(data, name, codec)
    if encoding or not rival or codec.startswith("utf"):
        return text, []
    doubt = f"{name} is not Unicode, and is read as {codec.upper()}, though {rival.upper()} fits as well"
    return text, [Notice("file_encoding", doubt, encoding=rival)]
