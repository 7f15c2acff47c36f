"""An analysis in which a programmer's evaluator, or a network, ranks the moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from numpy.typing import ArrayLike

from tilewright.arrays.evaluators import Evaluator, ranked_by
from tilewright.arrays.layout import Arrays
from tilewright.evaluation.equity import appraise
from tilewright.evaluation.leaves import Leaves
from tilewright.evaluation.network import Network
from tilewright.evaluation.prospects import Judge, check_for_two, worth
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.search.results import AnalysedMove, Analysis, from_equities

EvaluatorLike = Evaluator | Network | Callable[[Arrays], ArrayLike]


@dataclass(frozen=True)
class EvaluatedMove(AnalysedMove):
    value: float = field(kw_only=True)
    """What the evaluator gave it. Only a `Network` also sets `win` and `spread`."""


def by_evaluator(
    state: State, evaluator: EvaluatorLike, top: int, include: Iterable[Move], leaves: Leaves
) -> Analysis:
    """A plain function gets the usual candidates, or `top` if that is more."""
    if isinstance(evaluator, Network):
        return _by_network(state, evaluator, top, include, leaves)
    if not isinstance(evaluator, Evaluator):
        evaluator = Evaluator(evaluator, candidates=max(top, Evaluator.candidates or 0))
    evaluator = replace(evaluator, leaves=evaluator.leaves or leaves)
    ranked = ranked_by(evaluator, state, top, include)
    static = from_equities(appraise(state, move, evaluator.leaves) for move, _ in ranked)
    moves = (
        EvaluatedMove(**vars(each), value=value)
        for each, (_, value) in zip(static.moves, ranked, strict=True)
    )
    return replace(static, moves=tuple(moves))


def _by_network(
    state: State, network: Network, top: int, include: Iterable[Move], leaves: Leaves
) -> Analysis:
    check_for_two(state, "a network")
    judge = Judge(state, network, leaves)
    assessed = judge.best(top)
    listed = {each.move for each in assessed}
    assessed += judge.assess([appraise(state, move, leaves) for move in include if move not in listed])
    static = from_equities(assessed)
    moves = (
        EvaluatedMove(
            **vars(replace(plain, win=each.win, spread=each.spread)), value=worth(each.win, each.spread)
        )
        for plain, each in zip(static.moves, assessed, strict=True)
    )
    return replace(static, moves=tuple(sorted(moves, key=lambda each: -each.value)))
