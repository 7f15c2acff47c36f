"""Judging challenges: a phony that was let stand, and a valid play that was challenged."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from tilewright.control import Control
from tilewright.evaluation.leaves import Leaves
from tilewright.evaluation.margins import SCALE
from tilewright.game import shown
from tilewright.game.ending import win_share
from tilewright.game.move import pass_on
from tilewright.game.position import state_of
from tilewright.game.state import State
from tilewright.records.record import Record, replay_of
from tilewright.records.replay import OVERTIME
from tilewright.records.turn import Turn
from tilewright.reviews.grading import Loss
from tilewright.reviews.verdict import BUDGETS, Choice, Verdict
from tilewright.search.analysis import Request, analyse_under
from tilewright.search.results import AnalysedMove

Kind = Literal["missed", "failed"]

_LEAST_CHANCE = 1e-4
_ROLLOUTS = 6
"""Times those of a screening, since the two boards share no draws."""


@dataclass(frozen=True)
class Challenge:
    """What the right choice about the last play would have gained, beyond the best move of this turn."""

    kind: Kind
    choice: Choice
    """The best move after that choice. After a challenge it is made on another board than this turn's."""
    gain: Loss


@dataclass(frozen=True)
class LastChallenge:
    """What the right choice about the play that went out would have gained."""

    kind: Kind
    play: Turn
    gain: Loss
    result: float
    """The challenger's after that choice: 1 for a win, and a half for a tie."""
    proven: bool = True


def play_before(record: Record, turn: Turn) -> Turn | None:
    """The turn before, if it was a play that this turn's player could have challenged."""
    last = record.turns[turn.number - 2] if turn.number > 1 else None
    return (
        last if last and last.seat != turn.seat and last.move.kind == "play" and not last.withdrawn else None
    )


def unchallenged(record: Record, turn: Turn) -> Turn | None:
    """The turn before, if it was a phony that this turn's player let stand."""
    last = None if turn.forfeited or record.rules.challenge == "void" else play_before(record, turn)
    return last if last and last.phonies else None


def price_paid(record: Record, turn: Turn) -> int:
    """The points of spread that this turn's player gave away by challenging the play before it."""
    last = play_before(record, turn) if len(record.players) == 2 else None
    return _price_of(last) if last else 0


def _price_of(play: Turn) -> int:
    return (play.challenge_bonus or 0) - (play.challenge_penalty or 0)


def last_play_after(record: Record, turn: Turn) -> Turn | None:
    """The next turn, if it went out, and this turn's player let it stand as a phony or paid to challenge it.

    That player has no later turn to be charged for it.
    """
    if len(record.players) != 2 or turn.number == len(record.turns) or replay_of(record).ending != "out":
        return None
    play, *later = record.turns[turn.number :]
    is_last = play.move.kind == "play" and not play.withdrawn and all(each.forfeited for each in later)
    is_missed = play.phonies and not later and record.rules.challenge != "void"
    return play if is_last and play.seat != turn.seat and (is_missed or _price_of(play) > 0) else None


def of_last_play(record: Record, play: Turn, control: Control, request: Request) -> LastChallenge | None:
    """None if there is no endgame to solve. Margins count overtime, which both players knew of by then."""
    margin = record.scores[1 - play.seat] - record.scores[play.seat]
    if not play.phonies:
        points = _price_of(play)
        gain = Loss(points, 0.0, win_share(margin + points) - win_share(margin), 0.0)
        return LastChallenge("failed", play, gain, win_share(margin + points))
    before = state_of(play.position)
    state = before.after(pass_on(before))
    if state.ending or not play.rack_known or before.bag_size:
        return None
    limits = {"nodes": BUDGETS[request.effort or "quick"].nodes[-1]}
    off = analyse_under(state, control, replace(request, top=1, limits=limits)).best
    rows = (row for rows in replay_of(record).adjustments.values() for row in rows if row.label == OVERTIME)
    overtime = sum(-row.score if row.seat == play.seat else row.score for row in rows)
    better = round(state.lead + off.spread) + overtime
    is_clear = off.proven or abs(better) > SCALE
    result = 1.0 if record.rules.challenge == "triple" else win_share(better if is_clear else margin)
    gain = Loss(max(0, better - margin), 0.0 if off.proven else SCALE / 2, result - win_share(margin), 0.0)
    return LastChallenge("missed", play, gain, result, off.proven)


def missed(phony: Turn, turn: Turn, verdict: Verdict, control: Control, request: Request) -> Challenge | None:
    """With the phony off the board, and its points. None if the lost turn would end the game."""
    now, before = state_of(turn.position), state_of(phony.position)
    state = replace(
        before,
        racks=(now.rack, *[b""] * (now.players - 2), shown.after_withdrawal(b"", phony.move)),
        scores=(*now.scores[:-1], now.scores[-1] - phony.score),
        countdown=before.countdown.after("pass", before.rules, before.players, not before.bag_size),
        last_move=pass_on(before),
    )
    if state.ending:
        return None
    budget = BUDGETS[request.effort or "quick"]
    limits = {"rollouts": _ROLLOUTS * budget.screening, "nodes": budget.nodes[-1]}
    off = analyse_under(state, control, replace(request, top=1, limits=limits)).best
    if state.rules.challenge == "triple":
        off = replace(off, win=1.0, win_error=0.0)
    gain = _gain(off, phony.score, verdict)
    win = None if off.win is None else round(off.win, 4)
    return Challenge("missed", Choice(off.move, round(off.spread + phony.score, 2), win), gain)


def _gain(off: AnalysedMove, points: int, verdict: Verdict) -> Loss:
    """The verdict's own figure is taken to be as unsure as this one."""
    best = verdict.best
    win = None if off.win is None or best.win is None else round(off.win - best.win, 4)
    errors = [math.sqrt(2) * (error or 0) for error in (off.spread_error, off.win_error)]
    return Loss(round(off.spread + points - best.equity, 2), round(errors[0], 2), win, round(errors[1], 4))


def failed(state: State, points: int, verdict: Verdict, leaves: Leaves) -> Challenge:
    """The points are exact. What they were worth comes from the endgame's margin, or the table of chances."""
    best, win = verdict.best, verdict.best.win
    if win is not None and verdict.method == "endgame" and verdict.proven:
        win = win_share(state.lead + best.equity + points)
    elif win is not None:
        lead, unseen = state.lead + best.equity, len(state.unseen)
        shift = _odds(leaves.win_chance(lead + points, unseen)) / _odds(leaves.win_chance(lead, unseen))
        win = max(win, round(1 - 1 / (1 + _odds(win) * shift), 4)) if 0 < win < 1 else win
    gain = Loss(points, 0.0, None if win is None else round(win - (best.win or 0), 4), 0.0)
    return Challenge("failed", Choice(best.move, round(best.equity + points, 2), win), gain)


def _odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return chance / (1 - chance)
