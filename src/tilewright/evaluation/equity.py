"""Static equity: moves judged by their score and their leave, with no looking ahead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import overload

from tilewright.errors import PositionError, check_number
from tilewright.evaluation.leaves import Leaves, leaves_from, valuation_of
from tilewright.evaluation.searchers import own_searcher
from tilewright.files import StrPath
from tilewright.game import referee
from tilewright.game.bridge import KernelMove, from_kernel, to_kernel
from tilewright.game.move import RACK_CODE, Move, codes_of
from tilewright.game.move_filter import MoveFilter, passing
from tilewright.game.move_list import MoveList, all_plays
from tilewright.game.position import Position, state_of
from tilewright.game.state import State, without
from tilewright.kernel.constants import MAX_CANDIDATES, MAX_MOVES, POINT
from tilewright.kernel.evaluation.equity import Valuation
from tilewright.kernel.moves.plays import Plays

LeavesLike = Leaves | StrPath | None
"""Leave values, their file, or None for the best that are installed for the game."""

_MOST_BY_BOUNDS = MAX_CANDIDATES  # For more moves than this, the full list is quicker.


@dataclass(frozen=True)
class RankedMove:
    """A move with its `equity`: the score plus `leave_value`.

    `leave_value` is what keeping `leave` is worth in this position, so it includes the terms for the
    opening, the unseen tiles and a short or empty bag. A pass is given less than any other move.
    """

    move: Move
    leave: str
    leave_value: float
    equity: float

    def as_dict(self) -> dict[str, object]:
        return self.move.as_dict() | {
            "leave": self.leave,
            "leave_value": self.leave_value,
            "equity": self.equity,
        }


class Ranking(Sequence[RankedMove]):
    """Moves with their equities; none if the game is over. An entry is built only when it is asked for."""

    def __init__(
        self, state: State, leaves: LeavesLike, by_equity: bool = True, where: MoveFilter | None = None
    ) -> None:
        self._state, self._leaves, self._by_equity = state, leaves_for(state, leaves), by_equity
        self._where = where
        self._plays: Plays | Sequence[KernelMove] = ()
        self._equities: Sequence[int] = ()
        if not state.ending:
            self._plays, valuation = all_plays(state), valuation_for(state, self._leaves)
            self._equities = valuation.equities(
                self._plays, *_situation(state), _is_opening(state), by_equity
            )
        if where:
            places = passing(where, state, self._plays)
            self._plays, self._equities = (
                [self._plays[at] for at in places],
                [self._equities[at] for at in places],
            )
        self._moves = MoveList(state, self._plays)

    def __len__(self) -> int:
        return len(self._moves)

    def __reduce__(self) -> tuple[object, ...]:
        return Ranking, (self._state, self._leaves, self._by_equity, self._where)

    @overload
    def __getitem__(self, index: int) -> RankedMove: ...
    @overload
    def __getitem__(self, index: slice) -> list[RankedMove]: ...
    def __getitem__(self, index: int | slice) -> RankedMove | list[RankedMove]:
        if isinstance(index, slice):
            return [self[rank] for rank in range(len(self))[index]]
        return _ranked(self._state, self._moves[index], self._equities[index])

    def __iter__(self) -> Iterator[RankedMove]:
        return map(self.__getitem__, range(len(self)))

    def summaries(self, count: int | None = None) -> list[dict[str, object]]:
        """The `move`, `score`, `leave` and `equity` of the first moves; of all, without making objects."""
        rack, decode = self._state.rack, self._state.rules.tiles.decode
        kept = cache(lambda tiles: decode(without(rack, tiles)))
        texts = self._moves.texts() if count is None else map(str, self._moves[:count])
        return [
            {
                "move": text,
                "score": score,
                "leave": kept(tiles.translate(RACK_CODE)),
                "equity": equity / POINT,
            }
            for text, (*_, tiles, score), equity in zip(texts, self._plays, self._equities, strict=False)
        ]

    def __repr__(self) -> str:
        return f"<{len(self):,} ranked moves, from {self._moves[0]}>" if self else "<no ranked moves>"


def rank_moves(
    position: Position, leaves: LeavesLike = None, *, top: int | None = None, where: MoveFilter | None = None
) -> Sequence[RankedMove]:
    """Every legal move, most equity first. `leaves` defaults to the best values for this game.

    With `top`, only so many of the first, which are found without listing the others. With `where`, only
    those that meet its conditions.
    """
    if where:
        ranking = Ranking(state_of(position), leaves, where=where)
        return ranking if top is None else ranking[: check_number("top", top, 0, MAX_MOVES)]
    if top is None:
        return Ranking(state_of(position), leaves)
    return top_moves(state_of(position), check_number("top", top, 0, MAX_MOVES), leaves)


def top_moves(state: State, count: int, leaves: LeavesLike = None) -> list[RankedMove]:
    """The same as `Ranking(state, leaves)[:count]`, many times faster once the lexicon's tables are built."""
    if state.ending or count > _MOST_BY_BOUNDS:
        return Ranking(state, leaves)[:count]
    searcher = own_searcher(state.rules, state.lexicon)
    found = searcher.top(valuation_for(state, leaves), state.squares, *_situation(state), count)
    return [_ranked(state, from_kernel(state, move), equity) for move, equity in found]


def best_of_kinds(state: State, most_tiles: int, leaves: LeavesLike = None) -> list[RankedMove]:
    """The best play of up to `most_tiles` tiles, the best exchange and the pass; most equity first."""
    searcher, valuation = own_searcher(state.rules, state.lexicon), valuation_for(state, leaves)
    found = searcher.best_of_kinds(valuation, state.squares, *_situation(state), most_tiles)
    found.sort(key=lambda each: -each[1])
    return [_ranked(state, from_kernel(state, move), equity) for move, equity in found]


def best_move(position: Position, leaves: LeavesLike = None) -> Move:
    """The first move of `rank_moves`, found many times faster once the lexicon's tables are built."""
    state = state_of(position)
    referee.check_not_over(state, PositionError)
    return best_by(state, valuation_for(state, leaves))


def best_by(state: State, valuation: Valuation) -> Move:
    searcher = own_searcher(state.rules, state.lexicon)
    return from_kernel(state, searcher.best(valuation, state.squares, *_situation(state))[0])


def appraise(state: State, move: Move, leaves: LeavesLike = None) -> RankedMove:
    """The equity of one move of this position, a phony too."""
    equity = valuation_for(state, leaves).equity(
        to_kernel(state, move), *_situation(state), _is_opening(state)
    )
    return _ranked(state, move, equity)


def worth_of_leave(state: State, move: Move, leaves: LeavesLike = None) -> float:
    """As `leave_value`, but without an opening's term for its squares, which is no worth of the tiles."""
    equity = valuation_for(state, leaves).equity(to_kernel(state, move), *_situation(state), False)
    return _ranked(state, move, equity).leave_value


def leaves_for(game: State | Position, leaves: LeavesLike) -> Leaves:
    return leaves_from(leaves, game.rules, game.lexicon)


def valuation_for(game: State | Position, leaves: LeavesLike) -> Valuation:
    return valuation_of(leaves_for(game, leaves), game.rules, game.lexicon)


def leave_after(state: State, move: Move) -> str:
    return state.rules.tiles.decode(without(state.rack, codes_of(move).tiles))


def _situation(state: State) -> tuple[bytes, bytes, int]:
    return state.rack, state.unseen, state.bag_size


def _is_opening(state: State) -> bool:
    return not any(state.squares)


def _ranked(state: State, move: Move, equity: int) -> RankedMove:
    return RankedMove(move, leave_after(state, move), (equity - POINT * move.score) / POINT, equity / POINT)
