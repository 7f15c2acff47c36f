"""What every search asks of a position, and of the moves named in it, before it looks ahead."""

from collections.abc import Iterable

from tilewright.errors import PositionError
from tilewright.evaluation.prospects import check_for_two
from tilewright.game import notation
from tilewright.game.move import Move
from tilewright.game.state import State


def check_playable(state: State, job: str) -> None:
    """Refuse all but a game for two that goes on, with tiles for both."""
    check_for_two(state, job)
    if not (state.unseen or state.rules.last_turns):
        raise PositionError("no tile is left for the opponent")


def admit_moves(state: State, moves: Iterable[Move | str]) -> list[Move]:
    """Moves that the caller names, checked, and each only once."""
    if isinstance(moves, str | Move):
        moves = [moves]
    return list(dict.fromkeys(notation.admit(state, move) for move in moves))
