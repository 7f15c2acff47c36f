"""Racks as the word tools take them: tiles, blanks, sets such as `[AEIOU]`, and `*` for any more tiles."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from tilewright.errors import FormatError
from tilewright.kernel.constants import BLANK_BIT, LETTER_BITS, LONGEST_WORD
from tilewright.rules.tiles import TileSet
from tilewright.words.graph import ANY_TILE
from tilewright.words.tile_patterns import read_set

AS_LETTERS = bytes(code & LETTER_BITS for code in range(256))
"""Translates a word's blanks to the letters that they stand for."""

_REAL_TILES = bytes(range(BLANK_BIT))
_BRACKETS = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]")


def alphagram_of(word: bytes) -> bytes:
    return bytes(sorted(word.translate(AS_LETTERS)))


@dataclass(frozen=True)
class RackPattern:
    tiles: bytes
    wild: tuple[int, ...]
    """For each blank or set, a mask of the letters that it may be."""
    is_open: bool
    """Whether any number of other tiles may be added."""

    def __len__(self) -> int:
        return len(self.tiles) + len(self.wild)

    @property
    def as_rack(self) -> bytes:
        """A rack that makes at least the words wanted, with a blank for whatever is not one tile."""
        return self.tiles + bytes(LONGEST_WORD if self.is_open else len(self.wild))

    def test(self, uses_all: bool) -> Callable[[bytes], bool] | None:
        """Which words of `as_rack` fit, given that they are long enough; None if all do."""
        sets = [mask for mask in self.wild if mask != ANY_TILE]
        if not (sets or self.is_open):
            return None

        @cache
        def fit(blanks: bytes) -> bool:
            needed = len(sets) if uses_all else len(blanks) - (len(self.wild) - len(sets))
            return _most_paired(sets, blanks) >= needed

        def fits(word: bytes) -> bool:
            blanks = word.translate(AS_LETTERS, _REAL_TILES)
            if uses_all and len(word) - len(blanks) < len(self.tiles):
                return False
            return not sets or fit(bytes(sorted(blanks)))

        return fits


def read_rack(text: str, tiles: TileSet, *, star_is_blank: bool = False) -> RackPattern:
    text = text.replace("_", "?").replace(".", "?").replace("*", "?" if star_is_blank else "*")
    masks = [read_set(members, tiles) for members in _BRACKETS.findall(text)]
    rest = _BRACKETS.sub(" ", text)
    if stray := re.search(r"[\[\]]", rest):
        raise FormatError(f"in the rack, a {stray[0]} has no partner")
    codes = tiles.encode_rack(rest.replace("*", " "))
    codes += bytes(mask.bit_length() - 1 for mask in masks if mask.bit_count() == 1)
    wild = [ANY_TILE] * codes.count(0) + [mask for mask in masks if mask.bit_count() != 1]
    if not (codes or wild or "*" in rest):
        raise FormatError("the rack is empty")
    return RackPattern(codes.replace(b"\0", b""), tuple(wild), "*" in rest)


def _most_paired(sets: Sequence[int], letters: bytes) -> int:
    """How many of the sets can each take a letter of their own: a matching, by augmenting paths."""
    holders: dict[int, int] = {}

    def take(mask: int, tried: set[int]) -> bool:
        for place, letter in enumerate(letters):
            if mask >> letter & 1 and place not in tried:
                tried.add(place)
                if place not in holders or take(holders[place], tried):
                    holders[place] = mask
                    return True
        return False

    return sum(take(mask, set()) for mask in sets)
