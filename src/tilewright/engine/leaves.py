"""Leave values: what the tiles kept after a move are worth, and what a lead is worth."""

import math
from array import array
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from tilewright.errors import TilewrightError
from tilewright.game.bridge import table_for
from tilewright.kernel.equity import Valuation
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

POINT = 100
LEAD_LIMIT = 400


@dataclass(frozen=True, eq=False)
class Leaves:
    """Values for one tile set and rack size."""

    name: str
    rules: Rules
    note: str = ""
    _arrays: dict[str, "array[int]"] = field(default_factory=dict, repr=False)
    """The keyword arguments of `Valuation`."""

    @classmethod
    def default(cls, rules: Rules, lexicon: Lexicon) -> "Leaves":
        return _guessed(rules)

    def win_chance(self, lead: int, unseen: int) -> float:
        """The chance that the player on turn wins, `lead` points ahead and with `unseen` tiles unseen."""
        return 0.5 * math.erfc(-(lead + 15) / math.sqrt(2 * (400 + 80 * unseen)))

    @cached_property
    def _win_table(self) -> "array[float]":
        """float32 chances: a row for each number of unseen tiles from 0, of leads from -LEAD_LIMIT up."""
        leads = range(-LEAD_LIMIT, LEAD_LIMIT + 1)
        rows = range(sum(self.rules.tiles.counts) + 1)
        return array("f", (self.win_chance(lead, unseen) for unseen in rows for lead in leads))

    def _valuation(self, rules: Rules, lexicon: Lexicon) -> Valuation:
        """These values as the kernel takes them."""
        if (rules.tiles.letters, rules.rack_size) != (self.rules.tiles.letters, self.rules.rack_size):
            raise TilewrightError(f"the leave values {self.name} are for other tiles or another rack size")
        return _valuation(self, rules, lexicon)


@lru_cache(maxsize=16)
def _valuation(leaves: Leaves, rules: Rules, lexicon: Lexicon) -> Valuation:
    return Valuation(table_for(rules, lexicon), opening=35, **leaves._arrays)


@lru_cache(maxsize=16)
def _guessed(rules: Rules) -> Leaves:
    single = array("h", bytes(2 * 64 * 9))
    balance = array("h", bytes(2 * 10 * 10))
    for copy in range(9):
        single[copy] = 25 * POINT
        for code in range(1, len(rules.tiles.letters)):
            single[9 * code + copy] = -4 * POINT * copy
    for vowels in range(10):
        for consonants in range(10):
            balance[10 * vowels + consonants] = -round(POINT * (1.2 * vowels - 0.8 * consonants) ** 2)
    return Leaves("rough", rules, "", {"single": single, "balance": balance})
