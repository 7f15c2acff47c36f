"""What a final margin wins when a search has only estimated it. `benchmarks/margins.py` fits the curve."""

import math

from tilewright.game.ending import win_share
from tilewright.kernel.constants import MARGIN_SCALE, POINT

SCALE = MARGIN_SCALE / POINT
"""The points by which the log-odds of winning rise by one."""
_LEAST_CHANCE = 0.001


def margin_wins(margin: float, proven: bool) -> float:
    """The chance of winning, with a tie as half. It is 0 or 1 only if the margin is `proven`."""
    if proven:
        return win_share(margin)
    return short_of_certain(0.5 + 0.5 * math.tanh(margin / (2 * SCALE)))


def short_of_certain(chance: float) -> float:
    """A search's estimate as it is shown: never as a sure win or loss."""
    return min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
