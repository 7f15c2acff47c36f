"""What a player is to the code that runs games, and how it takes its turn."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from tilewright.control import Control
from tilewright.game import referee
from tilewright.game.game import Game
from tilewright.game.move import Move
from tilewright.game.position import Position
from tilewright.game.steps import Event
from tilewright.kernel.constants import PATIENCE
from tilewright.kernel.evaluation.equity import Valuation
from tilewright.kernel.network.evaluator import CompiledNetwork
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon


class Contestant(ABC):
    """A built-in level or a programmer's bot. For each game: `start`, `choose` at each turn, and `close`."""

    name: str
    forfeits = False
    """Whether in a match a fault of its own loses the game, in place of ending the run."""

    def ready_for(self, rules: Rules, lexicon: Lexicon) -> "Contestant":
        """This player with its files read, so that it plays the same on any machine that it is sent to."""
        return self

    def start(self, rules: Rules, lexicon: Lexicon) -> "Contestant":
        """The player for one game. One that remembers anything gives a fresh copy."""
        return self.ready_for(rules, lexicon)

    @abstractmethod
    def choose(self, position: Position, control: Control | None = None) -> Move:
        """A legal move that is no phony. A player that looks ahead answers as soon as `control` stops."""

    def close(self) -> None:  # noqa: B027 (most have nothing to release)
        """Release whatever `start` took; or, after all its games, whatever `ready_for` did."""

    def in_kernel(self, rules: Rules, lexicon: Lexicon) -> Valuation | CompiledNetwork | None:
        """What lets the kernel play whole games in this player's place, if anything does."""
        return None


@contextmanager
def seated(players: Sequence[Contestant], game: Game) -> Iterator[list[Contestant]]:
    """The players, started for `game` and closed afterwards."""
    with ExitStack() as stack:
        yield [stack.enter_context(closing(each.start(game.rules, game.lexicon))) for each in players]


def take_turn(game: Game, mover: Contestant, control: Control | None = None) -> tuple[Event, ...]:
    """Act for the seat on turn, and give the events that this added to the game's history.

    The action is a challenge if the last play was a phony, even one that ended the game, and otherwise a
    move. So call this for as long as `wants_turn(game)` and the seat on turn is a machine's.
    """
    if _faces_phony(game):
        start = max(number for number, event in enumerate(game.history) if event.kind == "play") + 1
        game.challenge()
        return game.history[start:]
    if game.is_over:
        return ()
    start = len(game.history)
    play_or_give_up(game, mover.choose(game.position, control))
    return game.history[start:]


def play_or_give_up(game: Game, move: Move) -> None:
    """After `PATIENCE` scoreless turns an exchange becomes a pass, as in the kernel, so that games end."""
    is_hopeless = move.kind == "exchange" and game.position.scoreless_turns >= PATIENCE
    game.play("pass" if is_hopeless else move)


def wants_turn(game: Game) -> bool:
    """Whether a machine in the seat on turn has something to do."""
    return not game.is_over or _faces_phony(game)


def _faces_phony(game: Game) -> bool:
    last = game.position.last_move if game.can_challenge else None
    return bool(last and referee.phonies(game.lexicon, last))
