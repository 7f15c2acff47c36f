"""The network's part in a simulation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilewright.evaluation.margins import short_of_certain
from tilewright.evaluation.prospects import Judge
from tilewright.game.bridge import KernelMove
from tilewright.kernel.constants import PASS


@dataclass(frozen=True)
class Guide:
    """The `judge` picks the candidates, gives each a prior, and values the last positions of rollouts."""

    judge: Judge
    judged: int
    """The end of one rollout in so many is judged, and stands for the others; 0 for none."""
    to_the_end: bool
    """Whether rollouts finish the game. It is then the solver that judges them, from the empty bag."""

    def prior(self, moves: Sequence[KernelMove]) -> NDArray[np.float64]:
        """NaN for a pass, which the network does not judge."""
        prior = np.array(self.judge.prospects(moves))
        prior[[move[0] == PASS for move in moves]] = np.nan
        return prior

    def shown(self, win: float) -> tuple[float, float]:
        """A mean of rollouts as a chance in real games, and the factor by which that changes its errors.

        The network learned from such means, so its calibration serves them too.
        """
        if self.to_the_end:
            return short_of_certain(win), 1
        low, high = max(win - 0.005, 0), min(win + 0.005, 1)
        chance = self.judge.calibrated
        return short_of_certain(chance(win)), (chance(high) - chance(low)) / (high - low)
