"""All the legal moves in a position. They stay in the kernel's flat list until they are asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, overload

from tilewright.errors import LimitError
from tilewright.game.bridge import from_kernel, most_exchanged, table_for
from tilewright.game.move import Move
from tilewright.kernel.plays import MAX_MOVES, Plays

if TYPE_CHECKING:
    from tilewright.game.position import Position


class MoveList(Sequence[Move]):
    """The moves of one position, highest score first, then the exchanges and the pass.

    Made by `Position.moves()`. A `Move` is built only when it is indexed or iterated over.
    """

    def __init__(self, position: Position, plays: Plays) -> None:
        self._position = position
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
        return from_kernel(self._position, self._plays[index % len(self)])

    def __iter__(self) -> Iterator[Move]:
        return (from_kernel(self._position, self._plays[rank]) for rank in range(len(self)))

    def __repr__(self) -> str:
        return f"<MoveList of {len(self):,}, from {self[0]}>"

    def scores(self) -> list[int]:
        """Each move's score, without making the moves."""
        return self._plays.scores()

    def texts(self) -> list[str]:
        """Each move as text, such as `8G (HAND)Y`."""
        return [str(move) for move in self]


def all_plays(position: Position) -> Plays:
    table = table_for(position.rules, position.lexicon)
    try:
        return Plays(table, position._squares, position._rack_codes[0], most_exchanged(position))
    except OverflowError:
        raise LimitError(f"this rack has more moves than the limit of {MAX_MOVES:,}") from None


def legal_moves(position: Position) -> MoveList:
    return MoveList(position, all_plays(position))
