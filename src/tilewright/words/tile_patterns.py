"""The patterns of the word tools, such as `[^AEIOU]?*ING`, read in terms of a tile set."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from tilewright.errors import FormatError
from tilewright.rules.tiles import TileSet, alphabet_of
from tilewright.words.graph import ANY_TILE

_PART = re.compile(
    r"(?P<star>\*+)|(?P<one>[?.])|\[(?P<set>(?:[^\[\]]|\[[^\[\]]*\])*)\]|(?P<letters>[^*?.\[\]]+)|(?P<stray>.)"
)


def read_pattern(text: str, tiles: TileSet) -> list[int | None]:
    """For each place, a mask of the tile codes allowed there; None stands for any run of tiles."""
    pattern: list[int | None] = []
    for part in _PART.finditer(text):
        try:
            pattern += _read_part(part, tiles)
        except FormatError as error:
            raise FormatError(f"in the pattern, from character {part.start() + 1}: {error}") from None
    if not pattern:
        raise FormatError("the pattern is empty")
    return pattern if any(mask is not None for mask in pattern) else [ANY_TILE, None]


def matcher(pattern: Sequence[int | None]) -> Callable[[bytes], bool]:
    """A test of single words, which hold no blanks. It never backtracks, however many stars there are."""
    steps = [
        (mask, before is None)
        for before, mask in zip([0, *pattern], pattern, strict=False)
        if mask is not None
    ]
    loops = sum(1 << place for place, (_, is_after_star) in enumerate(steps) if is_after_star)
    loops |= (pattern[-1] is None) << len(steps)
    taking = cache(lambda code: sum((mask >> code & 1) << place for place, (mask, _) in enumerate(steps)))

    def fits(word: bytes) -> bool:
        met = 1  # Bit n says that the first n places can be filled by the tiles so far.
        for code in word:
            met = (met & taking(code)) << 1 | met & loops
        return bool(met >> len(steps))

    return fits


def _read_part(part: re.Match[str], tiles: TileSet) -> list[int | None]:
    match part.lastgroup:
        case "star":
            return [None]
        case "one":
            return [ANY_TILE]
        case "set":
            return [read_set(part["set"], tiles)]
        case "letters":
            return [1 << code for piece in part[0].split() for code in tiles.encode_word(piece)]
    raise FormatError(f"this {part[0]} has no partner")


def read_set(text: str, tiles: TileSet) -> int:
    members = text.removeprefix("^")
    name = alphabet_of(tiles).fold(members)
    # Brackets around the name of one tile, such as [CH], mean that tile here as everywhere else.
    codes = {tiles.letters.index(name)} if name in tiles.letters else set(tiles.encode_rack(members))
    if not codes or 0 in codes:
        raise FormatError("a set in brackets holds one letter or more, and no wildcards")
    mask = sum(1 << code for code in codes)
    return mask if members == text else ANY_TILE & ~mask
