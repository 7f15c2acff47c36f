"""The one shape of an analysis, and each method's result put into it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tilewright.evaluation.equity import RankedMove, appraise
from tilewright.evaluation.leaves import Leaves
from tilewright.evaluation.margins import margin_wins, short_of_certain
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.notices import Notice
from tilewright.search.endgame import Endgame
from tilewright.search.preendgame.solver import Draw, PreEndgame, PreEndgameMove
from tilewright.search.simulation import Simulation

Method = Literal["static", "simulation", "preendgame", "endgame"]


@dataclass(frozen=True)
class AnalysedMove:
    """One move of an `Analysis`. Unless it is `proven`, its figures are estimates."""

    move: Move
    leave: str
    equity: float
    """Its static equity, with no looking ahead."""
    win: float | None
    """The chance of winning after it, with a tie as half; under "static", None except from a network."""
    win_error: float | None
    """The standard error of `win`; 0 if it is proven."""
    spread: float
    """The expected gain in spread, as far as the method looks."""
    spread_error: float | None
    """The standard error of `spread`; 0 if it is proven, and None where the method does not know it."""
    proven: bool
    line: tuple[Move, ...]
    """It starts with `move`. In an endgame it runs to the end of the game."""
    rollouts: int = 0
    draws: tuple[Draw, ...] = ()
    """In a pre-endgame, the ways that the bag may lie that were tried."""
    win_loss_error: float | None = None
    """In a simulation, the standard error of its gap in `win` to the first move, on the draws they shared."""
    spread_loss_error: float | None = None
    """The same for `spread`."""

    def as_dict(self) -> dict[str, object]:
        own = {name: value for name, value in vars(self).items() if name != "move"}
        parts = {"line": [*map(str, self.line)], "draws": [draw.as_dict() for draw in self.draws]}
        return self.move.as_dict() | own | parts


@dataclass(frozen=True)
class Analysis:
    """What `analyse` found. `proven` says that the first move's figures are exact, and that none is better.

    In a pre-endgame, better means winning more often.
    """

    method: Method
    moves: tuple[AnalysedMove, ...]
    """Best first."""
    proven: bool = False
    decided: bool = False
    """Whether more work is unlikely to change the first move."""
    notes: tuple[str, ...] = ()
    """What was assumed or estimated, and why the usual method was not used if it was not."""
    plies: int = 0
    rollouts: int = 0
    """Those of all the candidates of a simulation, listed or not."""

    @property
    def best(self) -> AnalysedMove:
        return self.moves[0]

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {"moves": [move.as_dict() for move in self.moves], "notes": list(self.notes)}


def from_equities(ranked: Iterable[RankedMove]) -> Analysis:
    moves = (
        AnalysedMove(each.move, each.leave, each.equity, None, None, each.equity, None, False, (each.move,))
        for each in ranked
    )
    return Analysis("static", tuple(moves))


def from_simulation(result: Simulation) -> Analysis:
    moves = tuple(
        AnalysedMove(
            each.move,
            each.leave,
            each.static_equity,
            each.win,
            each.win_error,
            each.equity,
            each.equity_error if each.rollouts > 1 else None,
            False,
            (each.move,),
            each.rollouts,
            (),
            each.win_loss_error if each.rollouts > 1 else None,
            each.spread_loss_error if each.rollouts > 1 else None,
        )
        for each in result.candidates
    )
    return Analysis("simulation", moves, False, result.decided, (), result.plies, result.rollouts)


def from_endgame(state: State, leaves: Leaves, result: Endgame) -> Analysis:
    moves = []
    for each in result.moves:
        win, static = margin_wins(result.lead + each.value, each.proven), appraise(state, each.move, leaves)
        win_error, error = (0.0, 0.0) if each.proven else (math.sqrt(win * (1 - win)), None)
        moves.append(
            AnalysedMove(
                each.move,
                static.leave,
                static.equity,
                win,
                win_error,
                each.value,
                error,
                each.proven,
                each.line,
            )
        )
    return Analysis("endgame", tuple(moves), result.proven, result.proven)


def from_preendgame(state: State, leaves: Leaves, result: PreEndgame) -> Analysis:
    moves = []
    for each in result.candidates:
        static = appraise(state, each.move, leaves)
        win_error, error = (0.0, 0.0) if each.proven else (_win_error(each), None)
        is_known = not each.sampled and all(draw.win in (0, 0.5, 1) for draw in each.draws)
        figures = (
            each.win if is_known else short_of_certain(each.win),
            win_error,
            each.spread,
            error,
            each.proven,
        )
        moves.append(
            AnalysedMove(each.move, static.leave, static.equity, *figures, (each.move,), 0, each.draws)
        )
    notes = (Notice("preendgame_estimates", result.note),) if result.note else ()
    return Analysis("preendgame", tuple(moves), result.proven, result.proven, notes)


def _win_error(move: PreEndgameMove) -> float:
    """From the draws whose winner is in doubt, or if only some were tried, from how few they are."""
    if move.sampled:
        count = len(move.draws)
        share = (move.win * count + 1) / (count + 2)
        return math.sqrt(share * (1 - share) / max(count, 1))
    return math.sqrt(sum(draw.chance**2 * draw.win * (1 - draw.win) for draw in move.draws))
