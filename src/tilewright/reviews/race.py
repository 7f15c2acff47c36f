"""Weighing the move made against the best by simulation, with rollouts spent where there is doubt.

All the candidates face the same draws. Those that could still be named best go on, and so does the move made
while its grade is open, until more rollouts could not change what is said, or the budget is spent.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tilewright.control import Control
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.reviews.grading import MISTAKE_INDEX, SERIOUS, Grade, Loss, grade_of, grades_within, unit_of
from tilewright.search.comparison import PRIOR_SAMPLES
from tilewright.search.sampling import Sampler

_POINTS_A_WIN = 250
"""Turns a margin in winning chance into one in points, for a game that is decided."""
_REACH = 2.4
"""How far more rollouts may move a figure, in standard errors, while nearly all of them are still to come."""
_GROWTH, _ROUND = 1.5, 8
"""Counts grow by the first, to a multiple of the second, which keeps the share of judged rollouts true."""


class Budget(NamedTuple):
    """The work for one turn."""

    candidates: int
    screening: int
    """The fewest rollouts for a candidate."""
    most: int
    """The most for one."""
    total: int
    """The most for all, beyond the screening."""
    minor: int
    """The same, for doubts that cannot make or unmake a serious mistake."""
    margins: tuple[float, float]
    """What the network's second choice must win more often to be named in place of its first, so that a near
    tie goes the same way whatever the seed. The second is for rollouts to the end, which scatter more."""
    nodes: tuple[int, ...]
    """For a solver: its first try, one more while the verdict is in doubt, and one for a close endgame."""


class Standing(NamedTuple):
    """The best move with its figures, and what each other candidate loses against it."""

    best: Move
    win: float | None
    spread: float
    losses: dict[Move, Loss]
    everyday: Move | None = None
    """The best of those that need no rare word."""


class Race:
    """One position's candidates, which are known by their places in the network's order."""

    def __init__(self, state: State, control: Control, sampler: Sampler, budget: Budget) -> None:
        self._state, self._control, self._sampler, self._budget = state, control, sampler, budget
        self._places, self._prior = range(len(sampler.moves)), sampler.prior()
        self._results = [np.zeros((0, 2)) for _ in self._places]
        self._gaps: dict[tuple[int, int, int], tuple[list[float], list[float]]] = {}
        self._losses: dict[tuple[int, int, int, int], Loss] = {}
        self._wins: dict[tuple[int, int], float] = {}
        self._shown = cache(sampler.shown)
        margin = budget.margins[bool(sampler.guide and sampler.guide.to_the_end)]
        self._handicaps = [place and margin * (1 + math.log2(place) / 2) for place in self._places]

    def settle(self, played: Move | None, everyday: Iterable[Move] = ()) -> Standing:
        """`everyday` are the candidates that need no rare word."""
        moves, budget = self._sampler.moves, self._budget
        made, plain = None if played is None else moves.index(played), [*map(moves.index, everyday)]
        self._extend(self._places, budget.screening)
        if not self._count(0):
            raise KeyboardInterrupt  # It came before the first rollout.
        while not self._control.stopped:
            best = self._leader(self._places)
            in_doubt, is_serious = self._doubts(best, made, plain)
            total = budget.total if is_serious else budget.minor
            in_doubt = [place for place in in_doubt if self._count(place) < budget.most]
            if not in_doubt or sum(map(self._count, self._places)) >= total + len(moves) * budget.screening:
                break
            count = _ROUND * math.ceil(_GROWTH * min(map(self._count, in_doubt)) / _ROUND)
            self._extend([best, *in_doubt], min(count, budget.most))
        best = self._leader(self._places)
        losses = {moves[place]: self._loss(best, place) for place in self._places if place != best}
        spread = float(self._results[best][:, 1].mean())
        everyday_best = moves[best if best in plain else self._leader(plain)] if plain else None
        return Standing(moves[best], self._win(best), spread, losses, everyday_best)

    def _doubts(self, best: int, made: int | None, plain: Sequence[int]) -> tuple[list[int], bool]:
        """The moves that need more rollouts, and whether a serious mistake may be at stake."""
        rivals = [place for place in self._places if place != best and self._may_lead(place, best)]
        if made is None:
            return rivals, False
        is_serious = any(self._grades(place, made) & {*SERIOUS} for place in (best, *rivals))
        grades = self._grades(best, made)
        is_crucial = len({grade in SERIOUS for grade in grades}) > 1
        # The grade's lesser doubts, and the figure for the best in everyday words, get a few rollouts.
        lesser = [made] * (len(grades) > 1)
        lesser += [self._leader(plain)] if plain and grades <= MISTAKE_INDEX.keys() else []
        few = self._budget.minor // 4
        return rivals + [made] * is_crucial + [each for each in lesser if self._count(each) < few], is_serious

    def _leader(self, among: Sequence[int]) -> int:
        """By winning chance, less the handicap; then by points, among those that only points tell apart."""
        base = max(among, key=self._count)
        first = max(
            among, key=lambda place: -self._loss(base, place).in_unit("win")[0] - self._handicaps[place]
        )
        level = [place for place in among if place == first or not self._is_by_win(first, place)]
        return max(
            level, key=lambda place: -self._loss(first, place).points / _POINTS_A_WIN - self._handicaps[place]
        )

    def _may_lead(self, rival: int, best: int) -> bool:
        by_win = self._is_by_win(best, rival)
        gap, error = self._loss(best, rival).in_unit("win" if by_win else "spread")
        handicap = (self._handicaps[rival] - self._handicaps[best]) * (1 if by_win else _POINTS_A_WIN)
        return gap + handicap < self._reach(best, rival) * error

    def _is_by_win(self, one: int, other: int) -> bool:
        loss, win = self._loss(one, other), self._win(one)
        gap = loss.win or 0
        return unit_of(self._state, max(win, win - gap), replace(loss, win=abs(gap))) == "win"

    def _grades(self, best: int, made: int) -> set[Grade]:
        """Those that more rollouts could still give."""
        if best == made:
            return {"best"}
        wins, win, loss = self._results[best][:, 0], self._win(best), self._loss(best, made)
        error, reach = float(wins.std()) / math.sqrt(len(wins)), self._reach(best, made)
        return grades_within(self._state, win, error, loss, reach) | {grade_of(self._state, win, loss)}

    def _reach(self, one: int, other: int) -> float:
        """It shrinks as the budget is spent: what is left can change less, and only in a near tie."""
        return _REACH * (1 - min(self._count(one), self._count(other)) / self._budget.most) ** 2

    def _count(self, place: int) -> int:
        return len(self._results[place])

    def _mean_win(self, place: int) -> float:
        key = place, self._count(place)
        if key not in self._wins:
            self._wins[key] = _chance(float(self._results[place][:, 0].mean()))
        return self._wins[key]

    def _win(self, place: int) -> float:
        return self._shown(self._mean_win(place))[0]

    def _loss(self, first: int, second: int) -> Loss:
        """What the second loses against the first, on the draws that both have had."""
        key = first, second, self._count(first), self._count(second)
        if key not in self._losses:
            self._losses[key] = self._new_loss(first, second)
        return self._losses[key]

    def _new_loss(self, first: int, second: int) -> Loss:
        key = first, second, min(self._count(first), self._count(second))
        if key not in self._gaps:
            self._gaps[key] = self._gap(*key)
        (gap, points), (error, points_error) = self._gaps[key]
        high = max(self._mean_win(first), gap)
        win, scale = self._shown(_chance(high))
        lower, _ = self._shown(_chance(high - gap))
        return Loss(points, points_error, win - lower, scale * error)

    def _gap(self, first: int, second: int, count: int) -> tuple[list[float], list[float]]:
        """The mean gaps in winning chance and points, and their errors. The prior counts as in `analyse`."""
        gaps = self._results[first][:count] - self._results[second][:count]
        means, pulls, weight = gaps.mean(axis=0), np.zeros(2), max(count - 1, 1)
        if self._prior is not None and not np.isnan(self._prior[[first, second]]).any():
            expected = self._prior[first] - self._prior[second]
            pulls = (expected - means) * PRIOR_SAMPLES / (PRIOR_SAMPLES + count)
            weight += PRIOR_SAMPLES
        return (means + pulls).tolist(), np.maximum(gaps.std(axis=0) / math.sqrt(weight), abs(pulls)).tolist()

    def _extend(self, places: Iterable[int], count: int) -> None:
        """Bring each up to so many rollouts. Those that are level run together, which shares work."""
        short = sorted({(self._count(place), place) for place in places if self._count(place) < count})
        for done, group in groupby(short, key=lambda pair: pair[0]):
            chosen = np.array([place for _, place in group], np.int32)
            found = self._sampler.run(chosen, range(done, count))
            for column, place in enumerate(chosen):
                self._results[place] = np.concatenate([self._results[place], found[:, column]])


def _chance(mean: float) -> float:
    return min(max(mean, 0.0), 1.0)
