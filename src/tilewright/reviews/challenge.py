"""A phony that was let stand: what challenging it off would have been worth to the next player."""

from dataclasses import replace

from tilewright.control import Control
from tilewright.game import shown
from tilewright.game.move import pass_on
from tilewright.game.position import state_of
from tilewright.records.record import Record
from tilewright.records.turn import Turn
from tilewright.reviews.verdict import Choice
from tilewright.search.analysis import Request, analyse_under


def unchallenged(record: Record, turn: Turn) -> Turn | None:
    """The turn before, if it was a phony that this turn's player could have challenged."""
    if turn.number == 1 or turn.forfeited or record.rules.challenge == "void":
        return None
    last = record.turns[turn.number - 2]
    return last if last.phonies and last.seat != turn.seat and not last.withdrawn else None


def after_challenging(phony: Turn, turn: Turn, control: Control, request: Request) -> Choice | None:
    """The best move with the phony off the board. Its equity includes the points that come off.

    None if the lost turn would end the game.
    """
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
    best = analyse_under(state, control, replace(request, top=1)).best
    return Choice(
        best.move, best.spread + phony.score, 1.0 if state.rules.challenge == "triple" else best.win
    )
