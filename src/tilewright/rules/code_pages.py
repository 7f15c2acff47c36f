"""The code pages that suit a tile set, and whether a file's reading in one of them is in doubt."""

from tilewright import files
from tilewright.notices import Notice
from tilewright.rules.tiles import TileSet, alphabet_of

# For each script of Europe and the Near East: Windows' page, and then that of older Unix systems.
_SCRIPTS = (
    files.WESTERN,
    ("cp1250", "iso8859_2"),
    ("cp1251", "koi8_r"),
    *((page,) for page in ("cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "iso8859_3")),
)


def code_pages(tiles: TileSet) -> tuple[str, ...]:
    letters = "".join(tiles.letters)
    suitable = (pages for pages in _SCRIPTS if letters.encode(pages[0], "ignore").decode(pages[0]) == letters)
    return next(suitable, files.WESTERN)


def rival_of(codec: str, data: bytes, tiles: TileSet) -> str | None:
    """Another page for these tiles, in which `data` has other letters, and no fewer of them are on tiles."""
    if codec.startswith("utf"):
        return None
    used, upper = bytes(set(data.translate(None, bytes(range(128))))), alphabet_of(tiles).upper

    def on_tiles(text: str) -> int:
        return sum(upper(char) in tiles.letters for char in text)

    ours = used.decode(codec)
    for page in code_pages(tiles):
        other = used.decode(page, "replace")
        if other != ours and other.isprintable() and on_tiles(other) >= on_tiles(ours):
            return files.codec_named(page)
    return None


def decode_tiles(data: bytes, name: str, encoding: str | None, tiles: TileSet) -> tuple[str, list[Notice]]:
    """The text of a file about these tiles, and a notice if its letters could as well be others."""
    codec = encoding or files.encoding_of(data, name, code_pages(tiles))
    text = files.decode_text(data, name, codec)
    if encoding or not (rival := rival_of(codec, data, tiles)):
        return text, []
    doubt = (
        f"{name} is not Unicode, and is read as {codec.upper()}, though {rival.upper()} fits at least as well"
    )
    return text, [Notice("file_encoding", doubt, encoding=rival)]
