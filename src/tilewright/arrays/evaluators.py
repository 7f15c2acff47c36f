"""A programmer's own evaluator: a function from rows of arrays to a value for each."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from tilewright.arrays.layout import ROW, Arrays
from tilewright.arrays.positions import Listed, describe, list_moves
from tilewright.errors import PositionError, TilewrightError, check_number
from tilewright.evaluation.equity import LeavesLike, appraise
from tilewright.game import referee
from tilewright.game.bridge import from_kernel, to_kernel
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.kernel.constants import MAX_MOVES, POINT


@dataclass(frozen=True)
class Evaluator:
    """Ranks moves by `function`, which gets `tilewright.arrays.rows` and gives a number for each row.

    Higher is better for the player who moves. It is asked about the best `candidates` by equity, or with None
    about every legal move. An `Evaluator` is a player, known by `name` or else by the function's; `analyse`
    takes one too.
    """

    function: Callable[[Arrays], ArrayLike]
    _: KW_ONLY
    candidates: int | None = 20
    leaves: LeavesLike = None
    name: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"an evaluator is a function of arrays, not {type(self.function).__name__}")
        if self.candidates is not None:
            check_number("candidates", self.candidates, 1, MAX_MOVES)

    @property
    def __name__(self) -> str:
        return str(self.name or getattr(self.function, "__name__", type(self.function).__name__))

    def choose(self, position: Position) -> Move:
        """The candidate with the highest value; of equals, the one with the most equity."""
        state = state_of(position)
        referee.check_not_over(state, PositionError)
        return ranked_by(self, state, 1)[0][0]


def ranked_by(
    evaluator: Evaluator, state: State, top: int, include: Iterable[Move] = ()
) -> list[tuple[Move, float]]:
    """The `top` moves and those in `include`, best first, with their values. The function is called once."""
    listed = list_moves(state, evaluator.candidates, evaluator.leaves)
    wanted = set()
    if include := list(include):
        moves, equities = list(listed.moves)[: len(listed.equities)], list(listed.equities)
        made = [from_kernel(state, found) for found in moves]
        for move in include:
            if move not in made:
                made.append(move)
                moves.append(to_kernel(state, move))
                equities.append(round(POINT * appraise(state, move, evaluator.leaves).equity))
            wanted.add(made.index(move))
        listed = Listed(moves, equities)
    values = _values(evaluator.function(describe(ROW, state, listed)), len(listed.equities))
    order = np.argsort(-values, kind="stable").tolist()
    chosen = order[:top] + [rank for rank in order[top:] if rank in wanted]
    return [(from_kernel(state, listed.moves[rank]), float(values[rank])) for rank in chosen]


def _values(answer: ArrayLike, count: int) -> "np.ndarray[tuple[int, ...], np.dtype[np.float64]]":
    try:
        values = np.asarray(answer, np.float64)
    except (TypeError, ValueError, RuntimeError) as error:
        raise TilewrightError(
            f"the evaluator gave {type(answer).__name__}, which is no array of numbers: {error}"
        ) from None
    if values.shape not in ((count,), (count, 1)):
        given = "None" if answer is None else f"an array of shape {values.shape}"
        raise TilewrightError(f"the evaluator gave {given} for {count} rows: it must give a number for each")
    if not (values < np.inf).all():
        raise TilewrightError(f"the evaluator gave {values[~(values < np.inf)][0]} for a move")
    return values.reshape(count)
