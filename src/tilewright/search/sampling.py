"""Playing a position's candidates out on the same draws, on any number of threads."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tilewright.control import Control
from tilewright.errors import LimitError
from tilewright.evaluation.equity import LeavesLike, leaves_for, valuation_for
from tilewright.evaluation.leaves import LEAD_LIMIT, win_table
from tilewright.evaluation.searchers import new_searcher
from tilewright.game.bridge import compiled_rules, kernel_position, to_kernel
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.kernel.constants import MAX_CANDIDATES
from tilewright.kernel.endgame.solver import quick_solver
from tilewright.kernel.playouts.rollouts import Rollouts
from tilewright.search.guide import Guide
from tilewright.search.inference import Inference, leave_codes


class Sampler:
    """Sample k has the same draws for each of the `moves`, however the samples are batched."""

    def __init__(
        self,
        state: State,
        control: Control,
        moves: Sequence[Move],
        *,
        plies: int,
        inference: Inference | None = None,
        leaves: LeavesLike = None,
        seed: int = 0,
        guide: Guide | None = None,
    ) -> None:
        if not 0 < len(moves) <= MAX_CANDIDATES:
            raise LimitError(f"a simulation takes 1 to {MAX_CANDIDATES:,} moves, not {len(moves):,}")
        self.moves, self.guide, self._control, self._state = moves, guide, control, state
        self._plays = [to_kernel(state, move) for move in moves]
        self._scene = Rollouts(
            valuation_for(state, leaves),
            kernel_position(state),
            self._plays,
            *_opponent_racks(state, inference),
            win_table(leaves_for(state, leaves)),
            LEAD_LIMIT,
            plies,
            seed,
            network=guide.judge.compiled if guide else None,
            judged=guide.judged if guide else 0,
        )
        game, solves = (state.rules, state.lexicon), guide and guide.to_the_end and guide.judged
        self._searchers = [
            (new_searcher(*game), quick_solver(compiled_rules(*game)) if solves else None)
            for _ in range(control.threads)
        ]

    def prior(self) -> NDArray[np.float64] | None:
        """The network sees no tile of the opponent's, and would mislead rollouts that do."""
        return self.guide.prior(self._plays) if self.guide and not self._state.racks[1] else None

    def shown(self, win: float) -> tuple[float, float]:
        """See `Guide.shown`."""
        return self.guide.shown(win) if self.guide else (win, 1)

    def run(
        self, chosen: NDArray[np.int32], samples: range, report: Callable[[], object] | None = None
    ) -> NDArray[np.float64]:
        """A winning chance and a gain in spread, by sample and `chosen` move. A stop cuts `samples` short."""
        results = np.full((len(samples), len(chosen), 2), np.nan)
        taken, flag = np.zeros(1, np.int64), self._control.flag
        jobs = [
            partial(self._scene.run, searcher, chosen, samples, results, flag, taken, solver)
            for searcher, solver in self._searchers
        ]
        self._control.run(jobs[: len(samples)], report)
        done: NDArray[np.float64] = results[~np.isnan(results[:, 0, 0])]
        return done


def _opponent_racks(state: State, inference: Inference | None) -> tuple[list[bytes], NDArray[np.float64]]:
    """The sets of tiles that the opponent may be known to hold, with running totals of their weights."""
    known, unseen = Counter(state.racks[1]), Counter(state.unseen)
    room = len(state.unseen) - state.bag_size
    racks, weights = [], []
    if inference:
        for codes, (_, chance) in zip(leave_codes(inference), inference.leaves, strict=True):
            rack = bytes((known | Counter(codes)).elements()) if known else codes
            if len(rack) <= room and all(rack.count(code) <= unseen[code] for code in rack):
                racks.append(rack)
                weights.append(chance)
    return racks or [state.racks[1]], np.cumsum(weights or [1.0])
