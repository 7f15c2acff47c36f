"""Simulation: candidates played out for some turns over sampled racks, and ranked by winning chance."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tilewright.control import Control
from tilewright.errors import LimitError, check_number, whole_number
from tilewright.evaluation.equity import LeavesLike, RankedMove, leaves_for, valuation_for
from tilewright.evaluation.leaves import LEAD_LIMIT, win_table
from tilewright.evaluation.searchers import new_searcher
from tilewright.game.bridge import compiled_rules, kernel_position, to_kernel
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.game.problems import checked
from tilewright.game.state import State
from tilewright.kernel.best_move.search import Searcher
from tilewright.kernel.constants import MAX_CANDIDATES
from tilewright.kernel.endgame.solver import Solver, quick_solver
from tilewright.kernel.playouts.rollouts import Rollouts
from tilewright.search.candidates import choose_candidates
from tilewright.search.checks import check_playable
from tilewright.search.comparison import PairedComparison
from tilewright.search.guide import Guide
from tilewright.search.inference import Inference, infer_under, leave_codes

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
    if not 0 < len(moves) <= MAX_CANDIDATES:
        raise LimitError(f"a simulation takes 1 to {MAX_CANDIDATES:,} moves, not {len(moves):,}")
    plays = [to_kernel(state, entry.move) for entry in moves]
    scene = Rollouts(
        valuation_for(state, leaves),
        kernel_position(state),
        plays,
        *_opponent_racks(state, inference),
        win_table(leaves_for(state, leaves)),
        LEAD_LIMIT,
        plies,
        seed,
        network=guide.judge.compiled if guide else None,
        judged=guide.judged if guide else 0,
    )
    game, solves = (state.rules, state.lexicon), guide and guide.to_the_end and guide.judged
    searchers = [
        (new_searcher(*game), quick_solver(compiled_rules(*game)) if solves else None)
        for _ in range(control.threads)
    ]
    # The network sees no tile of the opponent's, and would mislead rollouts that do.
    prior = guide.prior(plays) if guide and early_stop and not state.racks[1] else None
    comparison = PairedComparison(len(moves), prior)

    def report() -> None:
        if progress and comparison.samples:
            progress(_standings(moves, comparison, plies, guide))

    def is_finished() -> bool:
        is_clear = early_stop and len(comparison.running) == 1 and comparison.samples >= 256
        return is_clear or comparison.samples == rollouts or (control.stopped and comparison.samples >= 2)

    with control:
        while not is_finished():
            # The size of a batch depends on nothing but the count so far, as the result must.
            size = min(max(32, comparison.samples // 4), 200_000 // len(moves))
            samples = range(comparison.samples, min(comparison.samples + size, rollouts))
            comparison.add(_run_batch(scene, searchers, comparison.running, samples, control, report))
            if early_stop:
                comparison.drop_losers()
            if control.report_is_due():
                report()
    if not comparison.samples:
        raise KeyboardInterrupt
    return _standings(moves, comparison, plies, guide)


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


def _run_batch(
    scene: Rollouts,
    searchers: Sequence[tuple[Searcher, Solver | None]],
    running: NDArray[np.int32],
    samples: range,
    control: Control,
    report: Callable[[], object],
) -> NDArray[np.float64]:
    """The results of the samples in order. If the search is stopped, some are missing."""
    results = np.full((len(samples), len(running), 2), np.nan)
    taken = np.zeros(1, np.int64)
    jobs = [
        partial(scene.run, searcher, running, samples, results, control.flag, taken, solver)
        for searcher, solver in searchers
    ]
    control.run(jobs[: len(samples)], report)
    done: NDArray[np.float64] = results[~np.isnan(results[:, 0, 0])]
    return done


def _standings(
    moves: Sequence[RankedMove], comparison: PairedComparison, plies: int, guide: Guide | None
) -> Simulation:
    estimates = comparison.estimates()
    shown = [guide.shown(win) if guide else (win, 1) for win in (float(each.means[0]) for each in estimates)]
    figures = [
        (round(win, 3), round(float(each.means[1]), 2))
        for (win, _), each in zip(shown, estimates, strict=True)
    ]
    order = sorted(range(len(moves)), key=figures.__getitem__, reverse=True)
    gap_errors = comparison.gap_errors(order[0])
    candidates = []
    for at in order:
        entry, (win, equity), (_, errors, samples) = moves[at], figures[at], estimates[at]
        if guide:  # Its rollouts are never plain wins and losses, but they too can miss a rare loss.
            errors[0] = min(np.hypot(errors[0], 1 / (samples + 4)), _MOST_ERROR)
        win_error, win_loss_error = (
            round(shown[at][1] * float(each[0]), 4) for each in (errors, gap_errors[at])
        )
        error, loss_error = (round(float(each[1]), 2) for each in (errors, gap_errors[at]))
        candidates.append(
            Candidate(
                entry.move,
                entry.leave,
                entry.equity,
                win,
                win_error,
                equity,
                error,
                samples,
                win_loss_error,
                loss_error,
            )
        )
    rollouts = sum(candidate.rollouts for candidate in candidates)
    return Simulation(tuple(candidates), plies, rollouts, len(comparison.running) == 1)
