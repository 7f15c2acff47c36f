"""From the chances that the kernel gives, to those that come true in its own games.

Its labels come from rollouts by equity, in which a lead is less safe than it is between networks. So for each
phase of the bag the log-odds grow by a share, and shift. The player `learned` does without.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence

_RACKS_IN_BAG = (0, 1, 2, 6)
"""The most in each phase but the first of a game."""
PHASES = len(_RACKS_IN_BAG) + 1


def phase_of(bag: int, rack_size: int) -> int:
    """0 for an empty bag, and higher for fuller ones."""
    return bisect_left(_RACKS_IN_BAG, bag / rack_size)


def calibrated(win: float, terms: Sequence[float], phase: int) -> float:
    """`terms` are the share and the shift for each phase. A sure win, tie or loss stays as it is."""
    if win in (0, 0.5, 1):
        return win
    growth, shift = terms[2 * phase : 2 * phase + 2]
    odds = (1 + growth) * math.log(win / (1 - win)) + shift
    return 1 / (1 + math.exp(-max(-16, min(odds, 16))))
