"""All the legal moves in a position. They stay in the kernel's flat list until they are asked for."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import overload

from tilewright.errors import LimitError, TilewrightError
from tilewright.game import notation
from tilewright.game.bridge import KernelMove, compiled_rules, from_kernel, lane_tiles
from tilewright.game.move import Move, coordinate
from tilewright.game.move_filter import MoveFilter, passing
from tilewright.game.state import State
from tilewright.kernel.constants import MAX_MOVES, PLACE
from tilewright.kernel.moves.plays import Plays


class MoveList(Sequence[Move]):
    """The moves of one position, highest score first, then the exchanges and the pass.

    Made by `Position.moves()`. A `Move` is built only when it is indexed or iterated over.
    """

    def __init__(self, state: State, plays: Plays | Sequence[KernelMove]) -> None:
        self._state = state
        self._plays = plays

    def __len__(self) -> int:
        return len(self._plays)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[rank] for rank in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no move {index}: the list has {len(self)}")
        return from_kernel(self._state, self._plays[index % len(self)])

    def __iter__(self) -> Iterator[Move]:
        return (from_kernel(self._state, found) for found in self._plays)

    def __contains__(self, move: object) -> bool:
        """Whether a move, or its text, is legal here. So is an opening that is listed only across."""
        if not isinstance(move, Move | str) or not self:
            return False
        try:
            found = notation.read_move(self._state, str(move))
        except TilewrightError:
            return False
        is_playable = bool(self._state.rack) or found.kind == "pass"
        if isinstance(self._plays, list):  # Only some of the position's moves.
            is_playable = any(each == found for each in self)
        return is_playable and (isinstance(move, str) or found == move)

    def __repr__(self) -> str:
        if not self:
            return f"<MoveList of 0{': the game is over' * bool(self._state.ending)}>"
        return f"<MoveList of {len(self):,}, from {self[0]}>"

    def __reduce__(self) -> tuple[object, ...]:
        if isinstance(self._plays, list):
            return MoveList, (self._state, self._plays)
        return legal_moves, (self._state,)

    def where(self, wanted: MoveFilter) -> "MoveList":
        """Those that meet the conditions, in the same order."""
        return MoveList(self._state, [self._plays[at] for at in passing(wanted, self._state, self._plays)])

    def scores(self) -> list[int]:
        """Each move's score, without making the moves."""
        return self._plays.scores() if isinstance(self._plays, Plays) else [move[5] for move in self._plays]

    def texts(self) -> list[str]:
        """Each move as text, such as `8G (HAND)Y`, without making the moves."""
        state = self._state
        spelling = cache(lambda code: state.rules.tiles.decode([code]))
        form = cache(partial(_form, state))
        return [
            form(*found[1:4]).format(*map(spelling, found[4]))
            if found[0] == PLACE
            else str(from_kernel(state, found))
            for found in self._plays
        ]


def _form(state: State, lane: int, start: int, length: int) -> str:
    """The text of any play on these squares, with `{}` for each new tile."""
    old = lane_tiles(state, lane)[start : start + length]
    word = "".join(
        f"({state.rules.tiles.decode(run)})" if filled else "{}" * len(list(run))
        for filled, run in groupby(old, bool)
    )
    height = state.rules.layout.height
    place = coordinate(lane, start, True) if lane < height else coordinate(start, lane - height, False)
    return f"{place} {word}"


def all_plays(state: State) -> Plays:
    table = compiled_rules(state.rules, state.lexicon)
    try:
        return Plays(table, state.squares, state.rack, state.most_exchanged)
    except OverflowError:
        raise LimitError(f"this rack has more moves than the limit of {MAX_MOVES:,}") from None


def legal_moves(state: State) -> MoveList:
    return MoveList(state, () if state.ending else all_plays(state))
