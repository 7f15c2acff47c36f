"""The built-in players that do not look ahead. Each is immutable, so one can play many games at once."""

import random
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

from tilewright.control import Control
from tilewright.errors import PositionError
from tilewright.evaluation.equity import LeavesLike, Ranking, best_by
from tilewright.evaluation.leaves import Leaves, leaves_from, valuation_of
from tilewright.evaluation.network import NetworkLike, compiled_network, network_from
from tilewright.evaluation.prospects import Judge
from tilewright.evaluation.searchers import score_only
from tilewright.game import referee
from tilewright.game.move import Move, codes_of
from tilewright.game.move_list import legal_moves
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.kernel.evaluation.equity import Valuation
from tilewright.kernel.network.evaluator import CompiledNetwork
from tilewright.players.protocol import Contestant
from tilewright.players.vocabulary import vocabulary
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon


@dataclass(frozen=True)
class Engine(Contestant):
    """What the built-in players share. `name` is the spec that made the player."""

    name: str
    leaves: LeavesLike = field(default=None, kw_only=True, repr=False)
    _read: dict[Rules, Leaves] = field(default_factory=dict, init=False, repr=False, compare=False)

    def ready_for(self, rules: Rules, lexicon: Lexicon) -> Self:
        return replace(self, leaves=self.leaves_in(rules, lexicon))

    def leaves_in(self, rules: Rules, lexicon: Lexicon) -> Leaves:
        """A file is read once, so that the player stays the same whatever becomes of it."""
        if self.leaves is None:
            return Leaves.default(rules, lexicon)
        if rules not in self._read:
            self._read[rules] = leaves_from(self.leaves, rules, lexicon)
        return self._read[rules]


@dataclass(frozen=True)
class Static(Engine):
    """Takes the move with the most equity. Whole games between such players run in the kernel."""

    def in_kernel(self, rules: Rules, lexicon: Lexicon) -> Valuation:
        return valuation_of(self.leaves_in(rules, lexicon), rules, lexicon)

    def choose(self, position: Position, control: Control | None = None) -> Move:
        return best_by(_going_on(position), self.in_kernel(position.rules, position.lexicon))


@dataclass(frozen=True)
class Greedy(Static):
    """Takes the highest score."""

    def ready_for(self, rules: Rules, lexicon: Lexicon) -> Self:
        return self

    def in_kernel(self, rules: Rules, lexicon: Lexicon) -> Valuation:
        return score_only(rules, lexicon)


@dataclass(frozen=True)
class Learned(Engine):
    """Takes the move that the network likes best, with no search. Its whole games run in the kernel too.

    It is static in a game that has no network, or more than two players.
    """

    network: NetworkLike = field(default=None, kw_only=True, repr=False)

    def ready_for(self, rules: Rules, lexicon: Lexicon) -> Self:
        return replace(super().ready_for(rules, lexicon), network=network_from(self.network, rules, lexicon))

    def in_kernel(self, rules: Rules, lexicon: Lexicon) -> Valuation | CompiledNetwork:
        network, leaves = network_from(self.network, rules, lexicon), self.leaves_in(rules, lexicon)
        compiled = compiled_network(network, leaves, rules, lexicon)
        return compiled if network.games else compiled.valuation

    def choose(self, position: Position, control: Control | None = None) -> Move:
        state = _going_on(position)
        judge = Judge(state, self.network, self.leaves_in(state.rules, state.lexicon))
        if judge.network.games and state.players == 2:
            return judge.choice()
        return best_by(state, judge.compiled.valuation)


def _going_on(position: Position) -> State:
    state = state_of(position)
    referee.check_not_over(state, PositionError)
    return state


@dataclass(frozen=True)
class Amateur(Engine):
    """Takes the best move that it notices, among those that make only words it knows.

    What it notices depends on `seed` and the position alone, so an undone or resumed game goes the same way.
    """

    everyday: str
    """The bundled list of the words that it knows."""
    recall: float
    """Stands in for `everyday` in other languages: see `vocabulary`."""
    attention: float
    """The chance that it looks at a given row or column."""
    insight: float
    """The chance of finding a word is this to the power of the word's difficulty."""
    minds_leave: bool
    seed: int = 0

    def choose(self, position: Position, control: Control | None = None) -> Move:
        known = replace(_going_on(position), lexicon=vocabulary(position.lexicon, self.everyday, self.recall))
        leaves = self.leaves_in(position.rules, position.lexicon)
        situation = (
            self.seed,
            state_of(position).squares,
            position.rack,
            position.scores,
            position.scoreless_turns,
        )
        chance = random.Random(repr(situation))
        luck = cache(lambda _: chance.random())
        for ranked in Ranking(known, leaves, by_equity=self.minds_leave):
            move = ranked.move
            if move.kind == "exchange" and self.minds_leave:
                return move
            if move.kind != "play":
                break
            lane = (move.across, move.row if move.across else move.column)
            if luck(lane) >= self.attention and any(state_of(position).squares):
                continue
            if luck(move.words[0].upper()) < self.insight ** _difficulty(move):
                return move
        return _last_resort(known, leaves)


def _difficulty(move: Move) -> int:
    """Long words, blanks and several words at once are what people miss."""
    return max(0, len(codes_of(move).tiles) - 2) + codes_of(move).tiles.count(0) + len(move.words) - 1


def _last_resort(state: State, leaves: Leaves) -> Move:
    """A player who has seen nothing looks again, and finds the easiest play. With none, it exchanges."""
    plays = [move for move in legal_moves(state) if move.kind == "play"]
    return min(plays, key=_difficulty) if plays else Ranking(state, leaves)[0].move
