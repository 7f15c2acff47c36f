"""What the three forms of the environment share: the game that they play, and how an action is read."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from tilewright.errors import FormatError, IllegalMoveError, check_number
from tilewright.evaluation.equity import LeavesLike, leaves_for, valuation_for
from tilewright.evaluation.leaves import Leaves
from tilewright.game import notation, referee
from tilewright.game.game import Game
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.kernel.constants import MAX_CANDIDATES
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon, Words
from tilewright.words.pairing import RulesLike

DEFAULT_CANDIDATES = 20


@dataclass(frozen=True)
class Terms:
    rules: Rules
    lexicon: Lexicon
    players: int
    candidates: int
    leaves: Leaves

    @classmethod
    def check(
        cls, rules: RulesLike, lexicon: Words, players: int, candidates: int, leaves: LeavesLike
    ) -> "Terms":
        game = Game(rules, lexicon, players=check_number("players", players, 0), seed=0)
        chosen = leaves_for(game.position, leaves)
        valuation_for(game.position, chosen)
        candidates = check_number("candidates", candidates, 1, MAX_CANDIDATES)
        return cls(game.rules, game.lexicon, len(game.players), candidates, chosen)

    def number_of(self, action: Any) -> int:
        number = action.item() if getattr(action, "shape", None) == () else action
        if isinstance(number, bool) or not (
            isinstance(number, Integral) and 0 <= int(number) < self.candidates
        ):
            wanted = f"a number from 0 to {self.candidates - 1}, a Move or its text"
            raise IllegalMoveError(f"an action is {wanted}, not {number!r:.60}")
        return int(number)


def legal_move(state: State, action: Move | str) -> Move:
    """No agent can challenge, so a phony is refused."""
    try:
        return referee.check(state, notation.admit(state, action), allow_phony=False)
    except FormatError as error:
        raise IllegalMoveError(str(error)) from None
