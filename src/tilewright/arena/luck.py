"""A win rate with the luck of the draws taken out. `kernel/arena/luck.py` measures a game's luck."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tilewright.errors import check_number
from tilewright.evaluation.leaves import Leaves, valuation_of, win_table
from tilewright.evaluation.searchers import own_searcher
from tilewright.game.bridge import KernelMove
from tilewright.intervals import interval95
from tilewright.kernel.arena.luck import luck_of_game
from tilewright.players.levels import Greedy, Static
from tilewright.players.protocol import Contestant
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

MAX_SEARCHES = 1000
_SEARCHES_IN_KERNEL = 3
_SEARCHES_IN_PYTHON = 16
_PRIOR = 0.25
"""The squared luck of about five pairs, which the weight of 1 that it starts with counts for."""


@dataclass(frozen=True)
class Adjusted:
    """A match's win rate less its luck. It estimates what `win_rate` does, and as a rule more closely."""

    win_rate: float
    ci95: tuple[float, float]
    searches: int
    """The other racks that were searched for a draw in an even game."""


@dataclass(frozen=True)
class LuckGauge:
    """How luck is measured in one match."""

    rules: Rules
    lexicon: Lexicon
    leaves: Leaves
    searches: int

    @classmethod
    def for_match(
        cls, players: Sequence[Contestant], rules: Rules, lexicon: Lexicon, searches: int | None
    ) -> "LuckGauge":
        """A search costs as much as a static move, so by default faster players get fewer."""
        if searches is not None:
            searches = check_number("luck_searches", searches, 0, MAX_SEARCHES)
        elif all(type(mover) in (Static, Greedy) for mover in players):
            searches = 0
        elif all(mover.in_kernel(rules, lexicon) for mover in players):
            searches = _SEARCHES_IN_KERNEL
        else:
            searches = _SEARCHES_IN_PYTHON
        return cls(rules, lexicon, Leaves.default(rules, lexicon), searches)

    def measurer(self) -> Callable[[int, Sequence[KernelMove]], float]:
        """For this thread, a function from a game's seed and moves to its starter's luck, in wins."""
        searcher = own_searcher(self.rules, self.lexicon)
        valuation = valuation_of(self.leaves, self.rules, self.lexicon)
        return partial(luck_of_game, searcher, valuation, win_table(self.leaves), self.searches)


class AdjustedSums:
    """The sums over pairs of each one's share of wins less its weighted luck.

    Luck is measured as if the players were even, and matters less if they are not. So its weight is fitted,
    but to the earlier pairs alone, which keeps the correction's mean at zero.
    """

    def __init__(self) -> None:
        self.pairs = 0
        self.total = self.squares = 0.0
        self._shares = 0.0
        self._explained = self._squared_luck = _PRIOR

    def add(self, share: float, luck: float) -> None:
        weight = min(max(self._explained / self._squared_luck, 0.0), 1.5)
        adjusted, usual = share - weight * luck, (self._shares + 0.5) / (self.pairs + 1)
        self.pairs += 1
        self.total += adjusted
        self.squares += adjusted * adjusted
        self._shares += share
        self._explained += (share - usual) * luck
        self._squared_luck += luck * luck

    def result(self, searches: int) -> Adjusted:
        win_rate = min(max(self.total / self.pairs, 0.0), 1.0) if self.pairs else math.nan
        return Adjusted(win_rate, interval95(self.pairs, self.total, self.squares), searches)
