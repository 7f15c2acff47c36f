"""The champion's move, with the reason for it in words."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from tilewright.control import Control
from tilewright.evaluation.equity import LeavesLike
from tilewright.game.ending import ends_within
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.intervals import margin95
from tilewright.notices import Notice
from tilewright.search.analysis import Progress, Request, analyse_until_interrupted
from tilewright.search.results import AnalysedMove, Analysis, Method


@dataclass(frozen=True)
class Advice:
    """A move and why. `win` is the chance of winning after it, or None where equity alone decided."""

    move: Move
    method: Method
    proven: bool
    win: float | None
    explanation: str

    def as_dict(self) -> dict[str, object]:
        return self.move.as_dict() | {name: value for name, value in vars(self).items() if name != "move"}


def advise(
    position: Position,
    *,
    seconds: float = 5,
    inference: bool = False,
    leaves: LeavesLike = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[Advice], object] | None = None,
    stop: threading.Event | None = None,
) -> Advice:
    """The best move that `analyse` finds within `seconds`, explained. It answers once the choice is clear.

    This is what the player `champion` would do.
    """
    state, request = state_of(position), Request(top=None, inference=inference, leaves=leaves, seed=seed)
    report: Progress = (lambda so_far: progress(advice_from(state, so_far))) if progress else None
    return advice_from(
        state, analyse_until_interrupted(state, Control(seconds, stop, threads), request, report)
    )


def advice_from(state: State, analysis: Analysis) -> Advice:
    best, text = analysis.best, _EXPLAINERS[analysis.method](state, analysis)
    notes = [note for note in analysis.notes if isinstance(note, Notice) and note.kind in _SAID]
    return Advice(best.move, analysis.method, analysis.proven, best.win, " ".join([text, *notes]))


def rival_in(analysis: Analysis) -> AnalysedMove | None:
    """To compare the best move with: the first by equity, if a simulation passed it over; else the next."""
    favourite = max(analysis.moves, key=lambda entry: entry.equity)
    return favourite if _is_by_equity(analysis, favourite) else next(iter(analysis.moves[1:]), None)


def _is_by_equity(analysis: Analysis, rival: AnalysedMove) -> bool:
    return analysis.method == "simulation" and rival.equity > analysis.best.equity


def _described(entry: AnalysedMove) -> str:
    points = f"{entry.move.score} points, " if entry.move.kind == "play" else ""
    return f"{entry.move} ({points}keeping {entry.leave or 'nothing'})"


def _compared(best: AnalysedMove, rival: AnalysedMove) -> str:
    gap = round(best.spread - rival.spread, 1)
    spread = f"{abs(gap)} points {'less' if gap > 0 else 'more'} spread" if gap else "the same spread"
    return f"{rival.move}, at {rival.win:.1%} with {spread}"


def _explain_equity(_: State, analysis: Analysis) -> str:
    best = analysis.best
    text = f"{_described(best)} has the most equity ({best.equity:.1f})."
    return f"{text} This is an estimate, with no looking ahead."


def _explain_simulation(state: State, analysis: Analysis) -> str:
    best = analysis.best
    ends_game = ends_within(state.rules, state.countdown, best.move.kind) and state.bag_size
    text = (
        f"{_described(best)} {'ends the game by scoreless turns, and ' if ends_game else ''}"
        f"wins about {best.win:.1%} (± {margin95(best.win_error or 0):.1%}), estimated from "
        f"{analysis.rollouts:,} rollouts of up to {analysis.plies} plies."
    )
    if rival := rival_in(analysis):
        opening = "Equity alone would choose" if _is_by_equity(analysis, rival) else "Next is"
        text += f" {opening} {_compared(best, rival)}."
        if not analysis.decided:
            text += " More rollouts could change the choice."
    return text


def _explain_preendgame(_: State, analysis: Analysis) -> str:
    best, *others = analysis.moves
    if best.proven:
        figure = f"{best.win:.1%} of all draws (proven)"
    elif best.draws:
        figure = f"about {best.win:.1%} (estimated from {len(best.draws)} draws)"
    else:
        figure = f"about {best.win:.1%} (estimated from its equity, with no time to try the draws)"
    text = f"{best.move} wins {figure}, for {best.spread:+.1f} in spread."
    if others:
        rival = others[0]
        is_ahead = (round(rival.win or 0, 3), rival.spread) > (round(best.win or 0, 3), best.spread)
        text += f" Next is {_compared(best, rival)}"
        text += ", but on a rougher look." if is_ahead and not rival.proven else "."
    if analysis.proven:
        text += " No move wins more often."
    elif best.proven:
        text += " Other moves are not all proven worse."
    return text


def _explain_endgame(state: State, analysis: Analysis) -> str:
    best = analysis.best
    spread, line = state.lead + best.spread, ", ".join(map(str, best.line))
    about = "" if analysis.proven else "about "
    outcome = f"{'wins' if spread > 0 else 'loses'} by {about}{abs(spread)}" if spread else "ties"
    if analysis.proven:
        return f"{best.move} {outcome} (proven, with best play): {line}."
    return f"{best.move} {outcome} (estimated, not proven). It may go: {line}."


_SAID = ("fallback", "interrupted", "known_tiles")
_EXPLAINERS: dict[Method, Callable[[State, Analysis], str]] = {
    "static": _explain_equity,
    "simulation": _explain_simulation,
    "preendgame": _explain_preendgame,
    "endgame": _explain_endgame,
}
