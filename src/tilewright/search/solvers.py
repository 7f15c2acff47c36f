"""What endgames and pre-endgames share: checks, the rules' endings, and the kernel's solvers."""

import contextlib
import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from tilewright.errors import LimitError, TilewrightError
from tilewright.game.bridge import compiled_rules
from tilewright.game.state import State
from tilewright.kernel.endgame.solver import FULL_BUDGET, MOST_MOVES, Solver
from tilewright.kernel.endgame.transpositions import TranspositionTable
from tilewright.rules.ruleset import Rules
from tilewright.search.checks import check_playable

MAX_BAG = 4
"""The most tiles in the bag of a pre-endgame."""
MIN_MEMORY_MB = 16
MAX_MEMORY_MB = 65_536
_SOLVER_MB = 4
_RESERVE_MB = 48  # For the move lists, the lexicon and Python itself.
_FIRST_TRY = 8000
_MAX_PLAY_SCORE = 10_000_000


def check_solvable(state: State, job: str) -> None:
    """Refuse what neither search can take."""
    check_playable(state, job)
    if not is_solvable(state.rules):
        raise LimitError(f"{job} takes no rules under which a play could pass {_MAX_PLAY_SCORE:,} points")


def is_solvable(rules: Rules) -> bool:
    return _highest_score(rules) <= _MAX_PLAY_SCORE


@lru_cache(maxsize=16)
def _highest_score(rules: Rules) -> int:
    """A rough bound on one play's score. The kernel adds up whole games in 32 bits."""
    width, words = rules.layout.width, rules.layout.word_multipliers
    rows = [words[start : start + width] for start in range(0, len(words), width)]
    lanes = [*rows, *(words[column::width] for column in range(width))]
    most = max(math.prod(filter(None, sorted(lane)[-rules.rack_size :])) for lane in lanes)
    word = max(rules.tiles.values) * (max(width, len(rows)) + 3 * rules.rack_size)
    return word * (most + 4 * rules.rack_size)


def rounds() -> Iterator[tuple[int, int]]:
    """The budget, and the most work, of each search after the greedy one.

    A proof is far cheaper in one go than by ever larger budgets, but may never end. So tries at it take turns
    with budgets that improve the estimate. Each goes on from what the last left in the table.
    """
    yield from ((2, _FIRST_TRY), (5, _FIRST_TRY))
    for number in count():
        yield FULL_BUDGET, _FIRST_TRY << 2 * number
        yield min(7 + 2 * number, FULL_BUDGET), _FIRST_TRY // 4 << 2 * number


class Solvers:
    """Makes up to `count` solvers, one a thread, that share a table within `memory_mb`.

    `count` is fewer than `threads` if the memory is too small for them all. Under a limit of `nodes` it is 1,
    since threads that share a table find different things from one run to the next.
    """

    def __init__(self, state: State, memory_mb: int, threads: int, nodes: int | None = None) -> None:
        if not memory_mb >= MIN_MEMORY_MB:
            raise TilewrightError(f"the memory must be {MIN_MEMORY_MB} MB or more, not {memory_mb}")
        if memory_mb > MAX_MEMORY_MB:
            raise LimitError(f"{memory_mb} MB of memory is past the limit of {MAX_MEMORY_MB:,} MB")
        total = int(memory_mb)
        self.count = min(threads if nodes is None else 1, total // (2 * _SOLVER_MB) - 1)
        self._size = max(_SOLVER_MB, min(20, total // 4 // self.count))
        self.table_mb = total - min(_RESERVE_MB, total // 4) - _SOLVER_MB - self.count * self._size
        self._table = compiled_rules(state.rules, state.lexicon)
        with kernel_limits():
            self._memory = TranspositionTable(self.table_mb)

    def for_threads(self) -> list[Solver]:
        return [
            Solver(self._table, self._memory, self._size << 20, self.count, number == 0)
            for number in range(self.count)
        ]

    def spare(self) -> Solver:
        """One for progress reports. Its table is its own, so that reporting changes no answer."""
        return Solver(self._table, TranspositionTable(1), _SOLVER_MB << 20, 1, False)


@contextlib.contextmanager
def kernel_limits() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise LimitError(f"a rack here has more moves than the limit of {MOST_MOVES:,}") from None
    except MemoryError:
        raise LimitError("this machine cannot spare the memory for the search: ask for less") from None
