"""From what a move lost to its grade. The scale is Macondo's, which Woogles' players know."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

from tilewright.game.state import State
from tilewright.intervals import margin95

Grade = Literal["best", "good", "small", "medium", "large"]
Stage = Literal["early", "middle", "preendgame", "endgame"]
Unit = Literal["win", "spread", "equity"]

GRADES: tuple[Grade, ...] = ("best", "good", "small", "medium", "large")
MISTAKE_INDEX: dict[Grade | None, float] = {"small": 0.2, "medium": 0.5, "large": 1.0}
SERIOUS = ("medium", "large")
DECIDED = 0.005
"""A game is decided once the winning chance is this near to none or all."""


class Scale(NamedTuple):
    """The most that each grade may lose. `near` is that for a move that is nearly as good as the best."""

    good: float
    near: float
    small: float
    medium: float


SCALES: dict[Unit, Scale] = {
    "win": Scale(0.0025, 0.02, 0.03, 0.07),
    "spread": Scale(0.5, 2, 7, 15),
    "equity": Scale(2, 5, 15, 30),
}


@dataclass(frozen=True)
class Loss:
    """What the best move gains over another, with the standard errors of those very differences.

    Either figure may be below 0, as when a move gives up points to win more often.
    """

    points: float = 0.0
    points_error: float = 0.0
    win: float | None = None
    win_error: float = 0.0

    def in_unit(self, unit: Unit) -> tuple[float, float]:
        return (self.win or 0.0, self.win_error) if unit == "win" else (self.points, self.points_error)


def stage_of(state: State) -> Stage:
    rules, bag = state.rules, state.bag_size
    if bag <= rules.rack_size:
        return "preendgame" if bag else "endgame"
    return "early" if 2 * bag > sum(rules.tiles.counts) - state.players * rules.rack_size else "middle"


def unit_of(state: State, best_win: float | None, loss: Loss) -> Unit:
    """Winning chances count, unless the game is decided or they are tied near its end. Then points do."""
    if best_win is None or loss.win is None:
        return "equity"
    if not state.bag_size:
        return "spread"
    is_decided = best_win < DECIDED or min(best_win, best_win - loss.win) > 1 - DECIDED
    if state.bag_size > state.rules.rack_size:
        return "equity" if is_decided else "win"
    is_tied = abs(loss.win) + loss.win_error < SCALES["win"].good
    return "spread" if is_decided or is_tied else "win"


def grade_of(state: State, best_win: float | None, loss: Loss) -> Grade:
    """Of a move that is not the best. It is a mistake only if the 95% interval of its loss is above 0."""
    unit = unit_of(state, best_win, loss)
    (size, error), scale = loss.in_unit(unit), SCALES[unit]
    if size < scale.good or size <= margin95(error):
        return "good"
    return "small" if size <= scale.small else "medium" if size <= scale.medium else "large"


def grades_within(state: State, best_win: float, error: float, loss: Loss, reach: float) -> set[Grade]:
    """The grades that more work could give: those within `reach` standard errors of each figure."""
    return {
        grade_of(
            state,
            best_win + reach * error * up,
            replace(
                loss,
                win=(loss.win or 0) + reach * loss.win_error * worse,
                points=loss.points + reach * loss.points_error * worse,
                win_error=loss.win_error / 2,
                points_error=loss.points_error / 2,
            ),
        )
        for up, worse in product((-1, 1), repeat=2)
    }
