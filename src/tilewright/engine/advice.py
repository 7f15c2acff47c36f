"""The best move by the method that suits the stage of the game, with the reason for it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from tilewright.control import Control
from tilewright.engine.endgame import Endgame, solve_endgame
from tilewright.engine.equity import rank_moves
from tilewright.engine.inference import infer
from tilewright.engine.leaves import Leaves
from tilewright.engine.preendgame import PreEndgame, solve_preendgame
from tilewright.engine.simulation import Simulation, simulate
from tilewright.errors import LimitError, PositionError
from tilewright.game.move import Move
from tilewright.game.position import Position

_PREENDGAME_BAG = 4
_INFERENCE_SHARE = 0.15


@dataclass(frozen=True)
class Advice:
    """A move and why. `win` is the chance of winning after it, or None where equity alone decided."""

    move: Move
    method: Literal["static", "simulation", "preendgame", "endgame"]
    proven: bool
    win: float | None
    explanation: str

    def as_dict(self) -> dict[str, object]:
        return self.move.as_dict() | {name: value for name, value in vars(self).items() if name != "move"}


def advise(
    position: Position,
    *,
    seconds: float = 5,
    use_inference: bool = False,
    leaves: Leaves | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[Advice], object] | None = None,
    stop: threading.Event | None = None,
) -> Advice:
    """What the player `champion` would do within `seconds`. It answers sooner once the choice is clear.

    An empty bag goes to `solve_endgame`, one of up to four tiles to `solve_preendgame`, and the rest to
    `simulate`. Games for three or four, and positions past a solver's limits, are judged by equity.
    """
    clock = Control(seconds)
    if not position.rack and position.last_turns_left is None:
        raise PositionError("the player on turn has no tiles: give a rack")
    if len(position.scores) != 2 or not position.rack:
        return _by_equity(position, leaves)

    def run(search: Callable[..., Any], explain: Callable[[Any], Advice], **options: object) -> Advice:
        report = progress and (lambda so_far: progress(explain(so_far)))
        return explain(
            search(position, seconds=clock.remaining, threads=threads, progress=report, stop=stop, **options)
        )

    try:
        if not position.bag_size:
            return run(solve_endgame, _explain_endgame)
        if position.bag_size <= _PREENDGAME_BAG:
            return run(solve_preendgame, _explain_preendgame, leaves=leaves)
    except LimitError:
        return _by_equity(position, leaves)
    inference = None
    if use_inference:
        share = _INFERENCE_SHARE * seconds
        samples = round(min(30_000, 100 + 20_000 * share))
        inference = infer(
            position, samples=samples, leaves=leaves, seed=seed, seconds=share, threads=threads, stop=stop
        )
    return run(
        simulate,
        _explain_simulation,
        inference=inference,
        leaves=leaves,
        seed=seed,
        **_effort(position, seconds),
    )


def _effort(position: Position, seconds: float) -> dict[str, int]:
    """Near the end rollouts are cheap and who goes out matters, so they are played to the finish."""
    if position.bag_size <= 2 * position.rules.rack_size:
        return {"candidates": 20 if seconds < 2 else 40, "plies": 12}
    return {"candidates": 12, "plies": 2} if seconds < 2 else {"candidates": 25, "plies": 4}


def _by_equity(position: Position, leaves: Leaves | None) -> Advice:
    best = rank_moves(position, leaves)[0]
    return Advice(
        best.move,
        "static",
        False,
        None,
        f"{best.move} scores {best.move.score} and keeps {best.leave or 'nothing'}, for the most equity "
        f"({best.equity:.1f}). This is an estimate, with no looking ahead.",
    )


def _explain_simulation(result: Simulation) -> Advice:
    best, *others = result.candidates
    text = (
        f"{best.move} scores {best.move.score}, keeps {best.leave or 'nothing'} and wins about "
        f"{best.win:.1%} (± {1.96 * best.win_error:.1%}), estimated from {result.rollouts:,} rollouts of "
        f"up to {result.plies} plies."
    )
    if others:
        favourite = max(result.candidates, key=lambda entry: entry.static_equity)
        rival = others[0] if favourite.static_equity == best.static_equity else favourite
        role = "Next is" if rival is others[0] else "Equity alone would choose"
        gap = best.equity - rival.equity
        text += (
            f" {role} {rival.move}, at {rival.win:.1%} and with {abs(gap):.1f} points "
            f"{'less' if gap >= 0 else 'more'} spread{'' if result.decided else '; the choice is close'}."
        )
    return Advice(best.move, "simulation", False, best.win, text)


def _explain_preendgame(result: PreEndgame) -> Advice:
    best, *others = result.candidates
    verdict = "proven" if best.proven else "estimated"
    text = f"{best.move} scores {best.move.score} and wins {best.win:.1%} of all draws ({verdict})."
    if others:
        text += f" Next is {others[0].move}, at {others[0].win:.1%}."
    if best.proven and not result.proven:
        text += " Other moves are not all proven worse."
    return Advice(best.move, "preendgame", result.proven, best.win, text)


def _explain_endgame(result: Endgame) -> Advice:
    spread = result.final_spread
    outcome = f"{'wins' if spread > 0 else 'loses'} by {abs(spread)}" if spread else "ties"
    verdict = "proven, with best play" if result.proven else "estimated, not proven"
    text = f"{result.line[0]} {outcome} ({verdict}): {', '.join(map(str, result.line))}."
    return Advice(result.line[0], "endgame", result.proven, 0.5 if not spread else float(spread > 0), text)
