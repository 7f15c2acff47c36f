"""Which squares and rack tiles a person should check, and why."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tilewright.game.move import RACK_CODE
from tilewright.game.problems import problems_of
from tilewright.game.referee import invalid_runs
from tilewright.game.state import State
from tilewright.kernel.constants import BLANK_BIT
from tilewright.scan.classes import OTHER, PREMIUMS
from tilewright.scan.crops import Box
from tilewright.scan.reading import Doubt, PixelBox
from tilewright.scan.sight import Sight
from tilewright.scan.tiles import Options, Reader

_SURE = 0.98
_CLEAR = 0.7
"""A tile needs the first chance when everything is weighed, and the second from the picture alone."""
_CHOICES = 4
_RARE_COLOUR = 40
_MARGIN = 0.03
_FEW_STRAYS = 4
"""More tiles than this that do not join up are not misread: a tile is missing between them and the rest."""


class Place(NamedTuple):
    """A square or a rack tile, with its options from the picture alone and when settled."""

    sight: Sight
    seen: Options
    settled: Options

    @property
    def code(self) -> int:
        return next(iter(self.settled))


def with_other_values(reader: Reader, places: Sequence[Place]) -> list[int]:
    return [index for index, place in enumerate(places) if reader.has_other_value(place.sight, place.code)]


def is_rack_short(state: State) -> bool:
    return len(state.rack) < state.rules.rack_size and state.bag_size > 0


def doubts_of(
    state: State,
    reader: Reader,
    places: Sequence[Place],
    odd: Sequence[int],
    whole: Box,
    locate: Callable[[Box], tuple[PixelBox, bytes]],
) -> Iterator[Doubt]:
    """`places` holds the squares and then the rack, and `odd` the squares whose premium does not fit.

    `whole` is the box of the picture.
    """
    layout, size = state.rules.layout, len(state.squares)
    reasons = dict(reversed(list(_reasons(state, reader, places, whole))))
    for index, reason in sorted(reasons.items()):
        place = places[index]
        codes = [*place.settled, *place.seen]
        if reader.has_other_value(place.sight, place.code):
            codes[1:1] = reader.with_value(place.sight)
        if index < size:
            codes += [place.code ^ BLANK_BIT, 0] if place.code else []
        choices = tuple(
            state.rules.tiles.decode([code]) if code or index >= size else None
            for code in dict.fromkeys(codes)
        )
        kind, (row, column) = (
            ("tile", divmod(index, layout.width)) if index < size else ("rack", (None, index - size))
        )
        yield Doubt(kind, row, column, choices[:_CHOICES], reason, *locate(place.sight.box))
    for index in odd:
        row, column = divmod(index, layout.width)
        if not places[index].code and index not in reasons:
            sight = places[index].sight
            labelled = sorted(PREMIUMS, key=lambda symbol: -sight.chance(f"premium {symbol}"))
            choices = tuple(dict.fromkeys([layout.rows[row][column], labelled[0], ".", *labelled]))
            reason = "it does not look like the others of its kind"
            yield Doubt("premium", row, column, choices[:_CHOICES], reason, *locate(sight.box))


def _reasons(state: State, reader: Reader, places: Sequence[Place], whole: Box) -> Iterator[tuple[int, str]]:
    """Indexes of places, each perhaps more than once, with the most telling reason first."""
    width, size = state.rules.layout.width, len(state.squares)
    for index, place in enumerate(places):
        if place.sight.chance(OTHER) > 0.5:
            yield index, "something may cover it"
        if reader.is_foreign(place.sight):
            yield index, f"it shows a letter that the {reader.tiles.name} set lacks"
    for index in with_other_values(reader, places):
        yield index, "it shows another value"
    for problem in problems_of(state):
        if problem.kind in ("start", "unconnected", "blocked") and len(problem.squares) <= _FEW_STRAYS:
            yield from ((row * width + column, "the tiles do not join up") for row, column in problem.squares)
    for index, place in enumerate(places):
        if place.settled[place.code] < _SURE or place.seen[place.code] < _CLEAR:
            yield index, "it is not clear"
    yield from _unconfirmed_blanks(state, reader, places)
    # Settling makes one of too many give way, and that may be the wrong one: so what each looks like counts.
    looks = [
        {RACK_CODE[code] for code in (place.code, next(iter(place.seen))) if code or index >= size}
        for index, place in enumerate(places)
    ]
    counts = Counter(kind for kinds in looks for kind in kinds)
    for index, kinds in enumerate(looks):
        if any(counts[kind] > reader.tiles.counts[kind] for kind in kinds):
            yield index, "more tiles look like it than the set has"
    # Any bare patch of the tiles' colour passes for a blank.
    for index, place in enumerate(places[size:], size):
        box = place.sight.box
        if not place.code and box.grown(_MARGIN * box.width).share_in(whole) < 0.999:
            yield index, "the picture's edge may cut it"
        if not place.code and is_rack_short(state):
            yield index, "part of the rack is missing"
    if not reader.shows_values:
        tiles = [index for index in range(size) if 0 < places[index].code < BLANK_BIT]
        colours = np.array([places[index].sight.colour for index in tiles])
        for index, colour in zip(tiles, colours, strict=True):
            if (
                (np.linalg.norm(colours - colour, axis=1) < _RARE_COLOUR).sum()
                <= reader.tiles.counts[0]
                < len(tiles) / 2
            ):
                yield index, "its colour may mark a blank"


def _unconfirmed_blanks(state: State, reader: Reader, places: Sequence[Place]) -> Iterator[tuple[int, str]]:
    """A tile whose value is hidden passes for a blank; and a blank has no value to confirm its letter."""
    width, squares = state.rules.layout.width, state.squares
    hidden = [
        divmod(index, width) for index in range(len(squares)) if places[index].sight.chance(OTHER) > 0.5
    ]
    unlisted = {index for run, _ in invalid_runs(state) for index in run}
    for index, code in enumerate(squares):
        if code & BLANK_BIT:
            row, column = divmod(index, width)
            if any(abs(row - other[0]) <= 1 and abs(column - other[1]) <= 1 for other in hidden):
                yield index, "something may cover its value"
            if index in unlisted and reader.tiles.counts[code ^ BLANK_BIT] <= 1:
                yield index, "that is a rare letter for a blank, in a word that the list lacks"
