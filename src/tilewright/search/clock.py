"""Sharing a whole game's time among its moves."""

from tilewright.evaluation.equity import LeavesLike
from tilewright.evaluation.network import NetworkLike
from tilewright.evaluation.prospects import Judge
from tilewright.game.state import State

_TILES_A_ROUND = 8
_LAST_TURNS = 2
_DECIDED, _CLOSE = 0.4, 2.0
"""Times an even share. The mean is over 1, since a search that is soon clear gives time back."""


def seconds_for_turn(
    state: State, left: float, network: NetworkLike = None, leaves: LeavesLike = None
) -> float:
    """The most to spend on this turn, with `left` on the clock: more while the game is close."""
    share = left / (state.bag_size / _TILES_A_ROUND + _LAST_TURNS)
    if state.players == 2 and state.rack:
        judge = Judge(state, network, leaves)
        win = max(win for win, _ in judge.prospects(judge.shortlist(3)))
        share *= _DECIDED + (_CLOSE - _DECIDED) * 4 * win * (1 - win)
    return min(share, left / 2)
