"""The winning chance and the spread after a move, by the network, with no looking ahead."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tilewright.errors import PositionError, check_number
from tilewright.evaluation.equity import LeavesLike, RankedMove, appraise, leaves_for
from tilewright.evaluation.network import NetworkLike, compiled_network, network_from, weights_of
from tilewright.evaluation.networks.calibration import calibrated, phase_of
from tilewright.evaluation.searchers import own_searcher
from tilewright.game import notation, referee
from tilewright.game.bridge import KernelMove, from_kernel, kernel_position, to_kernel
from tilewright.game.move import Move, codes_of
from tilewright.game.move_list import all_plays
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.kernel.constants import EXCHANGE, MAX_MOVES, PASS, PLACE
from tilewright.kernel.network.evaluator import WIN_A_POINT

_SHORTLIST = 100
_LONGEST_TOP = 250
"""Past this many, listing every move is quicker than finding a shortlist."""
_KINDS = {"play": PLACE, "exchange": EXCHANGE, "pass": PASS}
_LEAST_CHANCE = 0.0001


@dataclass(frozen=True)
class AssessedMove(RankedMove):
    """A move with its static equity and the network's estimates, which are exact only if it ends the game."""

    win: float
    """The chance of winning after it, with a tie as half."""
    spread: float
    """The expected gain in spread from now to the end of the game, with the move's own score."""

    def as_dict(self) -> dict[str, object]:
        return super().as_dict() | {"win": self.win, "spread": self.spread}


def assess_moves(
    position: Position,
    moves: Iterable[Move | str] | None = None,
    *,
    top: int | None = None,
    network: NetworkLike = None,
    leaves: LeavesLike = None,
) -> list[AssessedMove]:
    """The winning chance and the spread after each of `moves`, in their order, in a game for two.

    Without `moves` it is every legal move, best first; or the best `top`, chosen among the 100 (or four
    times `top`) with the most equity. Tiles that the position lists for the opponent count as unseen.
    """
    state = state_of(position)
    check_for_two(state, "a winning chance")
    judge, top = Judge(state, network, leaves), top if top is None else check_number("top", top, 1, MAX_MOVES)
    if moves is None:
        return judge.best(top)
    named = [moves] if isinstance(moves, str | Move) else moves
    return judge.assess([appraise(state, notation.admit(state, move), leaves) for move in named])[:top]


def check_for_two(state: State, job: str) -> None:
    """Refuse all but a game for two that goes on, with tiles for the player on turn."""
    if state.players != 2:
        raise PositionError(f"{job} is for two players, but this position has {state.players}")
    referee.check_not_over(state, PositionError)
    if not state.rack:
        raise PositionError("the player on turn has no tiles: give a rack")


def worth(win: float, spread: float) -> float:
    """What moves are ranked by. The spread settles decided games."""
    return win + WIN_A_POINT * spread


class Judge:
    """A network, and one position for two that goes on."""

    def __init__(self, state: State, network: NetworkLike, leaves: LeavesLike) -> None:
        self._state, self._leaves = state, leaves_for(state, leaves)
        self.network = network_from(network, state.rules, state.lexicon)
        self.compiled = compiled_network(self.network, self._leaves, state.rules, state.lexicon)

    def prospects(self, moves: Sequence[KernelMove]) -> list[tuple[float, float]]:
        """The winning chance and the spread after each move, as the kernel has them: not calibrated."""
        return self.compiled.prospects(kernel_position(self._state), self.last_move, moves)

    def assess(self, moves: Sequence[RankedMove]) -> list[AssessedMove]:
        prospects = self._calibrated([to_kernel(self._state, each.move) for each in moves])
        return [_assessed(each, *prospect) for each, prospect in zip(moves, prospects, strict=True)]

    def best(self, count: int | None) -> list[AssessedMove]:
        """The best `count` of a shortlist by equity, or else all the moves, best first."""
        if count is None or count > _LONGEST_TOP:
            return self.best_of(list(all_plays(self._state)), count)
        return self.best_of(self.shortlist(max(_SHORTLIST, 4 * count)), count)

    def shortlist(self, count: int) -> list[KernelMove]:
        """The top moves by equity."""
        state = self._state
        searcher = own_searcher(state.rules, state.lexicon)
        top = searcher.top(
            self.compiled.valuation, state.squares, state.rack, state.unseen, state.bag_size, count
        )
        return [move for move, _ in top]

    def best_of(self, moves: Sequence[KernelMove], count: int | None) -> list[AssessedMove]:
        """The best `count` of these, best first."""
        state = self._state
        judged = sorted(zip(moves, self._calibrated(moves), strict=True), key=lambda pair: -worth(*pair[1]))
        return [
            _assessed(appraise(state, from_kernel(state, move), self._leaves), *prospect)
            for move, prospect in judged[:count]
        ]

    def choice(self) -> Move:
        """The move of the player `learned`."""
        state = self._state
        searcher = own_searcher(state.rules, state.lexicon)
        return from_kernel(state, self.compiled.choose(searcher, kernel_position(state), self.last_move))

    @property
    def last_move(self) -> tuple[int, int, int] | None:
        """All that the opponent's last move shows: its kind, how many tiles it took, and its score."""
        move = self._state.last_move
        if move is None:
            return None
        return _KINDS[move.kind], codes_of(move).hidden or len(codes_of(move).tiles), move.score

    def calibrated(self, win: float) -> float:
        """A chance as the kernel has it, made into the one that comes true."""
        terms = weights_of(self.network).arrays["calibration"]
        return calibrated(win, terms, phase_of(self._state.bag_size, self._state.rules.rack_size))

    def _calibrated(self, moves: Sequence[KernelMove]) -> list[tuple[float, float]]:
        return [(self.calibrated(win), spread) for win, spread in self.prospects(moves)]


def _assessed(ranked: RankedMove, win: float, spread: float) -> AssessedMove:
    if 0 < win < 1:  # An estimate is never rounded to a certainty.
        win = min(max(round(win, 4), _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return AssessedMove(ranked.move, ranked.leave, ranked.leave_value, ranked.equity, win, round(spread, 2))
