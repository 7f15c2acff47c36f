"""The strongest built-in player."""

from dataclasses import dataclass, field, replace
from typing import Self

from tilewright.control import Control
from tilewright.evaluation.network import NetworkLike, network_from
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.players.levels import Engine
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

_USUAL_SECONDS = 1.0


@dataclass(frozen=True)
class Champion(Engine):
    """Follows `analyse`: simulation, and the solvers near the end."""

    seconds: float | None = None
    """The most for one move. With no `clock` either, it is one second."""
    clock: float | None = None
    """The seconds for all its moves in a game. Each `start` gives a player with a full clock."""
    threads: int | None = None
    """None is all cores, but one in a match, where the games themselves run side by side."""
    inference: bool = False
    seed: int = 0
    network: NetworkLike = field(default=None, kw_only=True, repr=False)
    _spent: list[float] = field(default_factory=list, init=False, repr=False, compare=False)

    def ready_for(self, rules: Rules, lexicon: Lexicon) -> Self:
        return replace(super().ready_for(rules, lexicon), network=network_from(self.network, rules, lexicon))

    def choose(self, position: Position, control: Control | None = None) -> Move:
        from tilewright.search.analysis import Request, analyse_under
        from tilewright.search.clock import seconds_for_turn

        state, leaves = state_of(position), self.leaves_in(position.rules, position.lexicon)
        seconds = _USUAL_SECONDS if self.seconds is self.clock is None else self.seconds
        turn = search = (control or Control()).child(seconds, threads=self.threads)
        if self.clock is not None and not position.is_over:
            left = max(self.clock - sum(self._spent), 0)
            search = turn.child(seconds_for_turn(state, left, self.network, leaves))
        request = Request(
            top=None, inference=self.inference, leaves=leaves, seed=self.seed, network=self.network
        )
        move = analyse_under(state, search, request).best.move
        if self.clock is not None:
            self._spent.append(turn.elapsed)
        return move
