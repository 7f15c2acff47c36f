"""Choosing among a position's moves by their word, their squares and their tiles."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cache

from tilewright.errors import FormatError
from tilewright.game.bridge import KernelMove, from_kernel, lane_tiles
from tilewright.game.move import RACK_CODE
from tilewright.game.referee import words_of
from tilewright.game.state import State, without
from tilewright.kernel.constants import PLACE
from tilewright.rules.layout import parse_coordinate
from tilewright.words.anagram_patterns import AS_LETTERS
from tilewright.words.tile_patterns import matcher, read_pattern

_Test = Callable[[KernelMove], bool]


@dataclass(frozen=True, kw_only=True)
class MoveFilter:
    """What a move must be like. It must meet every condition that is given."""

    word: str | None = None
    """A pattern, as `WordFinder.matching` takes, for the main word; for a single tile, for either word."""
    square: str | None = None
    """One square or several, such as "H8" or "A1 H1", each of which the main word covers."""
    uses: str | None = None
    """Tiles that are among those played or exchanged, with ? for a blank."""
    keeps: str | None = None
    """Tiles that stay on the rack."""
    blank: bool | None = None
    """Whether a blank leaves the rack."""
    bingo: bool | None = None

    def __bool__(self) -> bool:
        """Whether it has any condition."""
        return any(getattr(self, field.name) is not None for field in fields(self))


def passing(wanted: MoveFilter, state: State, moves: Iterable[KernelMove]) -> list[int]:
    """The places of those `moves` that meet the conditions."""
    kept = list(enumerate(moves))
    for test in list(_tests(wanted, state)):
        kept = [pair for pair in kept if test(pair[1])]
    return [place for place, _ in kept]


def _tests(wanted: MoveFilter, state: State) -> Iterator[_Test]:
    tiles, size = state.rules.tiles, state.rules.rack_size
    if wanted.bingo is not None:
        yield lambda move: (move[0] == PLACE and len(move[4]) == size) == wanted.bingo
    if wanted.blank is not None:
        yield lambda move: (0 in move[4].translate(RACK_CODE)) == wanted.blank
    if wanted.square is not None:
        for name in wanted.square.replace(",", " ").split() or [""]:
            yield _covers(state, name)
    if wanted.uses is not None:
        used = tiles.encode_rack(wanted.uses.replace("*", "?").replace("_", "?"))
        yield _of_tiles(lambda played: not without(used, played))
    if wanted.keeps is not None:
        kept = tiles.encode_rack(wanted.keeps.replace("*", "?").replace("_", "?"))
        yield _of_tiles(lambda played: not without(kept, without(state.rack, played)))
    if wanted.word is not None:
        yield _spells(state, re.sub("[()]", "", wanted.word).replace("_", "?"))


def _of_tiles(test: Callable[[bytes], bool]) -> _Test:
    known = cache(test)
    return lambda move: known(move[4].translate(RACK_CODE))


def _covers(state: State, name: str) -> _Test:
    layout, found = state.rules.layout, parse_coordinate(name)
    if found is None or not (0 <= found[0] < layout.height and found[1] < layout.width):
        raise FormatError(f"{name[:20]!r} is not a square of the board, such as H8")
    row, column, _ = found
    places = {row: column, layout.height + column: row}
    return lambda move: move[0] == PLACE and move[2] <= places.get(move[1], -1) < move[2] + move[3]


def _spells(state: State, pattern: str) -> _Test:
    fits = cache(matcher(read_pattern(pattern, state.rules.tiles)))
    lane_of = cache(lambda lane: lane_tiles(state, lane))

    def test(move: KernelMove) -> bool:
        kind, lane, start, length, tiles, _ = move
        if kind != PLACE:
            return False
        if len(tiles) == 1:
            return any(fits(word.translate(AS_LETTERS)) for _, word in words_of(from_kernel(state, move)))
        fresh = iter(tiles)
        word = bytes([old or next(fresh) for old in lane_of(lane)[start : start + length]])
        return fits(word.translate(AS_LETTERS))

    return test
