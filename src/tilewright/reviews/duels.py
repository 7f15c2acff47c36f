"""Weighing the move made against the best by simulation, with rollouts spent where there is doubt.

A short simulation screens the candidates. Then two moves at a time are played out on the same draws, in
batches, until more rollouts could not change what is said of them, or their share is spent.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilewright.control import Control
from tilewright.evaluation.prospects import Judge, worth
from tilewright.game.bridge import to_kernel
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.reviews.grading import SERIOUS, Grade, Loss, grade_of, grades_within, unit_of
from tilewright.search.analysis import Request, analyse_under
from tilewright.search.results import AnalysedMove, Analysis

_POINTS_A_WIN = 250
"""Turns a margin in winning chance into one in points, for a game that is decided."""
_REACH = 2.0
"""In standard errors."""
_MINOR = 8
"""A doubt that cannot make or unmake a serious mistake gets so many times fewer rollouts."""
_SEEDS_APART = 1_000_003


class Budget(NamedTuple):
    """The work for one turn."""

    candidates: int
    screening: int
    """Rollouts for each candidate."""
    duel: int
    """The most for each move of a duel."""
    duels: int
    """The most for all the moves of all the duels."""
    margins: tuple[float, float]
    """What a move must win more often to be named in place of the network's favourite, so that a near tie
    goes the same way whatever the seed. The second is for rollouts to the end, which scatter more."""
    nodes: tuple[int, ...]
    """For a solver: its first try, one more while the verdict is in doubt, and one for a close endgame."""


@dataclass(frozen=True)
class _Batch:
    """The same rollouts of two moves: the first one's figures, and what it gains over the second."""

    rollouts: int
    win: float
    win_error: float
    spread: float
    gain: Loss

    def reversed(self) -> "_Batch":
        win, points = self.gain.win or 0, self.gain.points
        gain = replace(self.gain, win=-win, points=-points)
        return _Batch(self.rollouts, self.win - win, self.win_error, self.spread - points, gain)


def _batch(first: AnalysedMove, second: AnalysedMove) -> _Batch:
    """The errors of an analysis are paired with its first move, so they are bounds if neither is that."""
    gain = Loss(
        first.spread - second.spread,
        math.hypot(first.spread_loss_error or 0, second.spread_loss_error or 0),
        (first.win or 0) - (second.win or 0),
        math.hypot(first.win_loss_error or 0, second.win_loss_error or 0),
    )
    rollouts = max(1, min(first.rollouts, second.rollouts))
    return _Batch(rollouts, first.win or 0, first.win_error or 0, first.spread, gain)


def _pooled(batches: Sequence[_Batch]) -> _Batch:
    total = sum(batch.rollouts for batch in batches)

    def mean(figure: Callable[[_Batch], float]) -> float:
        return sum(batch.rollouts * figure(batch) for batch in batches) / total

    def error(figure: Callable[[_Batch], float]) -> float:
        return math.hypot(*(batch.rollouts * figure(batch) for batch in batches)) / total

    gain = Loss(
        mean(lambda batch: batch.gain.points),
        error(lambda batch: batch.gain.points_error),
        mean(lambda batch: batch.gain.win or 0),
        error(lambda batch: batch.gain.win_error),
    )
    wins = mean(lambda batch: batch.win), error(lambda batch: batch.win_error)
    return _Batch(total, *wins, mean(lambda batch: batch.spread), gain)


class Standing(NamedTuple):
    """The best move with its figures, and what each other candidate loses against it."""

    best: Move
    win: float | None
    spread: float
    losses: dict[Move, Loss]


class Duels:
    """One position's candidates, from the analysis that screened them."""

    def __init__(
        self, state: State, control: Control, request: Request, budget: Budget, screen: Analysis
    ) -> None:
        self._state, self._control, self._request, self._budget = state, control, request, budget
        self._screened = {each.move: each for each in screen.moves}
        self._batches: dict[tuple[Move, Move], list[_Batch]] = {}
        self._spent = self._runs = 0
        self._margin = budget.margins[screen.plies > 2 * state.players]

    def settle(self, played: Move | None) -> Standing:
        """First a rough best, then the loss against it; then, if that is serious, both again with care."""
        most, total = self._budget.duel, self._budget.duels
        best = self._best(most // _MINOR, total // 5)
        if played is not None and self._grades(best, played, most // _MINOR, total // 3) & {*SERIOUS}:
            if self._grades(best, played, most // 2, total // 2) & {*SERIOUS}:
                best = self._best(most, total * 3 // 4)
            self._grades(best, played, most, total)
        others = [move for move in self._screened if move != best]
        own = _pooled(
            [each for move in others for each in self._between(best, move)[1:]] or [self._alone(best)]
        )
        if played is not None and played != best:
            own = self._duel(best, played)
        return Standing(best, own.win, own.spread, {move: self._duel(best, move).gain for move in others})

    def _best(self, most: int, until: int) -> Move:
        """In the network's order, each move takes the place if it gains more than the margin."""
        moves = sorted(self._screened, key=str)
        judge = Judge(self._state, None, self._request.leaves)
        prospects = judge.prospects([to_kernel(self._state, move) for move in moves])
        best, *others = (move for _, move in sorted(zip(prospects, moves, strict=True), key=_by_worth))
        for move in others:
            while True:
                duel = self._duel(move, best)
                unit = unit_of(self._state, max(duel.win, duel.reversed().win), _apart(duel.gain))
                gain, error = duel.gain.in_unit(unit)
                margin = self._margin if unit == "win" else self._budget.margins[0] * _POINTS_A_WIN
                if abs(gain - margin) >= _REACH * error or not self._extend(move, best, most, until):
                    break
            if gain > margin:
                best = move
        return best

    def _grades(self, best: Move, played: Move, most: int, until: int) -> set[Grade]:
        """Those that are still possible, once the duel has settled the grade or had its `most` rollouts."""
        while best != played:
            duel = self._duel(best, played)
            grades = grades_within(self._state, duel.win, duel.win_error, duel.gain, _REACH)
            grades.add(grade_of(self._state, duel.win, duel.gain))
            is_crucial = len({grade in SERIOUS for grade in grades}) > 1
            limit = most if is_crucial else self._budget.duel // _MINOR
            if len(grades) == 1 or not self._extend(best, played, limit, until):
                return grades
        return {"best"}

    def _alone(self, move: Move) -> _Batch:
        return _batch(self._screened[move], self._screened[move])

    def _between(self, first: Move, second: Move) -> list[_Batch]:
        backward = [batch.reversed() for batch in self._batches.get((second, first), ())]
        screened = _batch(self._screened[first], self._screened[second])
        return [screened, *self._batches.get((first, second), ()), *backward]

    def _duel(self, first: Move, second: Move) -> _Batch:
        return _pooled(self._between(first, second))

    def _extend(self, first: Move, second: Move, most: int, until: int) -> bool:
        """Double the rollouts of a duel, up to its `most`, and `until` so many are spent in all."""
        done = self._duel(first, second).rollouts
        count = min(max(done, 3 * self._budget.screening), most - done, (until - self._spent) // 2)
        if count < self._budget.screening // 2 or self._control.stopped:
            return False
        self._spent, self._runs = self._spent + 2 * count, self._runs + 1
        request = replace(
            self._request,
            method="simulation",
            include=(first, second),
            only_included=True,
            top=None,
            rollouts=count,
            seed=self._request.seed + _SEEDS_APART * self._runs,
        )
        found = {each.move: each for each in analyse_under(self._state, self._control, request).moves}
        self._batches.setdefault((first, second), []).append(_batch(found[first], found[second]))
        return True


def _by_worth(pair: tuple[tuple[float, float], Move]) -> float:
    return -worth(*pair[0])


def _apart(gain: Loss) -> Loss:
    return replace(gain, win=abs(gain.win or 0))
