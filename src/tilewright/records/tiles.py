"""Racks and plays as records write them: in any case, with blanks unmarked, with CH for [CH]."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, islice

from tilewright.game import notation, referee
from tilewright.game.move import Move, codes_of
from tilewright.game.state import State, without
from tilewright.kernel.constants import BLANK_BIT
from tilewright.rules.alphabet import LETTER_MASK
from tilewright.rules.tiles import TileSet

_MOST_READINGS = 16


def _bracketed(text: str, letters: Iterable[str]) -> str:
    """`text` with brackets round each of `letters` that has none."""
    choices = "|".join([r"\[[^\]]*\]", *map(re.escape, sorted(letters, key=len, reverse=True))])
    return re.sub(choices, lambda found: f"[{found[0].strip('[]')}]", text, flags=re.IGNORECASE)


def _long_letters(tiles: TileSet, text: str) -> list[str]:
    return [letter for letter in tiles.letters if len(letter) > 1 and letter in text.upper()]


def read_rack(tiles: TileSet, text: str, size: int, used: bytes = b"") -> bytes:
    """The known tiles of a rack. Where CH could be one tile or two, `size` and the tiles `used` decide."""
    text = text.replace("_", "")
    long = _long_letters(tiles, text)
    groups = (group for count in range(len(long) + 1) for group in combinations(long, count))
    racks = [tiles.encode_rack(_bracketed(text, group)) for group in islice(groups, _MOST_READINGS)]
    return next((rack for rack in racks if len(rack) <= size and not without(used, rack)), racks[0])


def read_play(state: State, text: str) -> Move:
    """A play that fits the board."""
    square, word = text.split()
    return notation.parse(state, f"{square} {with_brackets(state.rules.tiles, word)}")


def with_brackets(tiles: TileSet, word: str) -> str:
    long = _long_letters(tiles, word)
    return _bracketed(word, long) if long else word


def readings(state: State, move: Move, rack: bytes, score: int | None, caseless: bool) -> list[Move]:
    """The plays that `move` may stand for, the likeliest first.

    That is `move` alone, unless its letter case cannot be meant or the whole file is `caseless`. Then the
    rack says which tiles could be blanks, and the recorded `score` which were.
    """
    used, blanks = codes_of(move).tiles, state.rules.tiles.counts[0]
    caseless = caseless or (not any(used) and len(used) > blanks)
    if not (caseless or (rack and without(used, rack))):
        return [move]
    letters = bytes(code & LETTER_MASK for code in codes_of(move).strip)
    held = rack or letters.replace(b"\0", b"") + bytes(min(blanks, 2))
    options = [_laid(state, move, strip) for strip in _with_blanks(letters, held)]
    if fitting := [option for option in options if option.score == score]:
        return fitting
    if caseless:
        return options[:1] or [_laid(state, move, letters)]
    return options[:1] if options and move.score != score else [move]


def _with_blanks(letters: bytes, rack: bytes) -> Iterator[bytes]:
    """Each way to make `letters` from `rack`, those with the fewest blanks first."""
    new = [index for index, code in enumerate(letters) if code]
    for count in range(min(rack.count(0), len(new)) + 1):
        for blanks in combinations(new, count):
            if not without(bytes(letters[index] for index in new if index not in blanks), rack):
                yield bytes(code | BLANK_BIT * (index in blanks) for index, code in enumerate(letters))


def _laid(state: State, move: Move, strip: bytes) -> Move:
    return referee.lay(state, move.row, move.column, move.across, strip)
