"""Simulation: candidates played out for some turns over sampled racks, and ranked by winning chance."""

import math
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tilewright.control import Control
from tilewright.errors import check_number, whole_number
from tilewright.evaluation.equity import LeavesLike, RankedMove
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.game.problems import checked
from tilewright.game.state import State
from tilewright.kernel.constants import MAX_CANDIDATES
from tilewright.search.candidates import choose_candidates
from tilewright.search.checks import check_playable
from tilewright.search.comparison import Estimate, PairedComparison
from tilewright.search.guide import Guide
from tilewright.search.inference import Inference, infer_under
from tilewright.search.sampling import Sampler

MAX_PLIES = 100
MAX_ROLLOUTS = 10**9
DEFAULT_ROLLOUTS = 2000
_MOST_ERROR = 0.25


@dataclass(frozen=True)
class Candidate:
    """One simulated move. `win` runs from 0 to 1, and `equity` is the gain in spread, leaves included.

    The errors are standard errors, widened if the rollouts are few: twice one either way makes a 95%
    interval. One rollout says nothing about the error of `equity`, which is then 0.
    """

    move: Move
    leave: str
    static_equity: float
    win: float
    win_error: float
    equity: float
    equity_error: float
    rollouts: int
    win_loss_error: float = 0
    """The standard error of its gap in `win` to the first candidate. Shared draws make that small."""
    spread_loss_error: float = 0
    """The same for `equity`."""

    def as_dict(self) -> dict[str, object]:
        return self.move.as_dict() | {name: value for name, value in vars(self).items() if name != "move"}


@dataclass(frozen=True)
class Simulation:
    """The candidates, best first. These are estimates, never proofs.

    `rollouts` counts those of all candidates. `decided` says that the first has beaten each of the others,
    or is as good, beyond reasonable doubt.
    """

    candidates: tuple[Candidate, ...]
    plies: int
    rollouts: int
    decided: bool

    def as_dict(self) -> dict[str, object]:
        candidates = [candidate.as_dict() for candidate in self.candidates]
        return vars(self) | {"proven": False, "candidates": candidates}


def simulate(
    position: Position,
    *,
    candidates: int = 10,
    plies: int = 2,
    rollouts: int | None = None,
    early_stop: bool = True,
    include: Iterable[Move | str] = (),
    opponent_tiles: str = "",
    inference: Inference | bool | None = None,
    leaves: LeavesLike = None,
    seed: int = 0,
    seconds: float | None = None,
    threads: int | None = None,
    progress: Callable[[Simulation], object] | None = None,
    stop: threading.Event | None = None,
) -> Simulation:
    """Play the best `candidates` by equity, and those in `include`, for `plies` more turns.

    Each gets at most `rollouts` rollouts: by default 2,000, or as many as `seconds` allow. With
    `early_stop`, those that cannot win get fewer. The opponent holds `opponent_tiles`, or else whatever
    the position lists for them, and then a leave drawn from `inference`, which is what `infer` gave, or True
    to call it. With no clock, the result depends on `seed` and not on `threads`.
    """
    state, control = state_of(position), Control(seconds, stop, threads)
    if rollouts is None:
        rollouts = DEFAULT_ROLLOUTS if seconds is None else MAX_ROLLOUTS
    check_playable(state, "a simulation")
    if opponent_tiles:
        state = checked(replace(state, racks=(state.rack, state.rules.tiles.encode_rack(opponent_tiles))))
    seed = whole_number("the seed", seed)
    if inference is True:
        inference = infer_under(state, control.child(control.remaining / 2), leaves=leaves, seed=seed)
    return simulate_under(
        state,
        control,
        candidates=check_number("candidates", candidates, 0, MAX_CANDIDATES),
        plies=check_number("plies", plies, 0, MAX_PLIES),
        rollouts=check_number("rollouts", rollouts, 1, MAX_ROLLOUTS),
        early_stop=early_stop,
        include=include,
        inference=inference or None,
        leaves=leaves,
        seed=seed,
        progress=progress,
    )


def simulate_under(
    state: State,
    control: Control,
    *,
    candidates: int,
    plies: int,
    rollouts: int,
    early_stop: bool = True,
    include: Iterable[Move | str] = (),
    inference: Inference | None = None,
    leaves: LeavesLike = None,
    seed: int = 0,
    guide: Guide | None = None,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """`simulate`, for a position and numbers that have been checked."""
    moves = choose_candidates(state, candidates, include, leaves, guide.judge if guide else None)
    sampler = Sampler(
        state,
        control,
        [entry.move for entry in moves],
        plies=plies,
        inference=inference,
        leaves=leaves,
        seed=seed,
        guide=guide,
    )
    comparison = PairedComparison(len(moves), sampler.prior() if early_stop else None)

    def report() -> None:
        if progress and comparison.samples:
            progress(_standings(moves, sampler, comparison, plies))

    def is_finished() -> bool:
        is_clear = early_stop and len(comparison.running) == 1 and comparison.samples >= 256
        return is_clear or comparison.samples == rollouts or (control.stopped and comparison.samples >= 2)

    with control:
        while not is_finished():
            # The size of a batch depends on nothing but the count so far, as the result must.
            size = min(max(32, comparison.samples // 4), 200_000 // len(moves))
            samples = range(comparison.samples, min(comparison.samples + size, rollouts))
            comparison.add(sampler.run(comparison.running, samples, report))
            if early_stop:
                comparison.drop_losers()
            if control.report_is_due():
                report()
    if not comparison.samples:
        raise KeyboardInterrupt
    return _standings(moves, sampler, comparison, plies)


def _standings(
    moves: Sequence[RankedMove], sampler: Sampler, comparison: PairedComparison, plies: int
) -> Simulation:
    estimates = comparison.estimates()

    def listed(gap_errors: NDArray[np.float64]) -> list[Candidate]:
        return [_candidate(sampler, *row) for row in zip(moves, estimates, gap_errors, strict=True)]

    # The errors of the gaps can be had only once it is known which move is shown first.
    unpaired = listed(np.zeros((len(moves), 2)))
    paired = listed(comparison.gap_errors(unpaired.index(max(unpaired, key=_merit))))
    candidates = tuple(sorted(paired, key=_merit, reverse=True))
    rollouts = sum(candidate.rollouts for candidate in candidates)
    return Simulation(candidates, plies, rollouts, len(comparison.running) == 1)


def _merit(candidate: Candidate) -> tuple[float, float]:
    return candidate.win, candidate.equity


def _candidate(
    sampler: Sampler, entry: RankedMove, estimate: Estimate, gap_errors: NDArray[np.float64]
) -> Candidate:
    (mean_win, equity), (win_error, equity_error) = estimate.means.tolist(), estimate.errors.tolist()
    (win, scale), (win_loss_error, spread_loss_error) = sampler.shown(mean_win), gap_errors.tolist()
    if sampler.guide:  # Its rollouts are never plain wins and losses, but they too can miss a rare loss.
        win_error = min(math.hypot(win_error, 1 / (estimate.samples + 4)), _MOST_ERROR)
    return Candidate(
        entry.move,
        entry.leave,
        entry.equity,
        round(win, 3),
        round(scale * win_error, 4),
        round(equity, 2),
        round(equity_error, 2),
        estimate.samples,
        round(scale * win_loss_error, 4),
        round(spread_loss_error, 2),
    )
