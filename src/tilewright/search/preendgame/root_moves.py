"""The draws of a pre-endgame, the steps of a closer and closer look at a move, and what they find."""

import contextlib
import math
import random
import threading
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, permutations
from typing import NamedTuple

from tilewright.evaluation.margins import margin_wins
from tilewright.game.ending import win_share
from tilewright.game.move import Move, codes_of
from tilewright.search.preendgame.replies import ALL_WORK, QUICK, Look, Replies
from tilewright.search.preendgame.scenarios import Outcome, Scenario, Stopped

_LOOKS = (
    Look(0, 6, 3),
    Look(20_000, 6, 4),
    Look(300_000, 8, 8),
    Look(5_000_000, 10, 16),
    Look(ALL_WORK, 12, 16),
)
# What the best reply gains over the top one by equity, as a median on 15 positions with one in the bag.
# It falls as more replies are tried. It only orders the moves, and is in none of their figures.
_REPLY_SHORTFALL = 6
_WIN_PER_POINT = 1e-4
_SAMPLED_WIN_PER_POINT = 0.03


class Step(NamedTuple):
    """How many of the bags to try, how hard, and for one in how many moves."""

    bags: int
    look: Look
    rarity: int


def possible_bags(unseen: bytes, size: int) -> list[bytes]:
    """Every equally likely bag, in the order of drawing, listed so that the first few are a fair sample.

    Each set of tiles comes once before any comes in a second order. Within that, sets come in groups
    that hold each unseen tile equally often.
    """
    shuffler, count = random.Random(0), len(unseen)
    tiles = shuffler.sample(unseen, count)
    seeds = list(combinations(range(count), size))
    shuffler.shuffle(seeds)
    orders: dict[frozenset[int], list[bytes]] = {}
    for seed in seeds:
        if frozenset(seed) not in orders:
            for shift in range(count):
                places = [(place + shift) % count for place in seed]
                orders[frozenset(places)] = [*map(bytes, permutations([tiles[place] for place in places]))]
    return [bag for same_order in zip(*orders.values(), strict=True) for bag in same_order]


def steps_for(unseen: int, size: int) -> list[Step]:
    """First more and more bags with quick endgames; once every set is in, closer looks and proofs."""
    sets, steps = math.comb(unseen, size), [Step(unseen, QUICK, 1)]
    while steps[-1].bags < sets:
        bags = 2 * steps[-1].bags
        steps.append(Step(sets if 3 * bags > 2 * sets else bags, QUICK, 2 * steps[-1].rarity))
    for look in _LOOKS:
        steps.append(Step(2 * steps[-1].bags, look, 3 * steps[-1].rarity))
    return steps


class DrawResult(NamedTuple):
    outcome: Outcome
    look: Look

    @property
    def is_decided(self) -> bool:
        return self.outcome.halves.is_decided

    @property
    def win(self) -> float:
        return margin_wins(self.outcome.margin, self.is_decided)


@dataclass(eq=False)
class RootMove:
    """One move. Its bags are known by the tiles drawn, sorted, followed by the rest in order."""

    move: Move
    equity: float
    sets: int
    """How many sets of tiles the bag may hold."""
    results: dict[bytes, DrawResult] = field(default_factory=dict)
    merits: list[float] = field(default_factory=list)
    """How good it looked after each step that it has finished."""
    bags: Counter[bytes] = field(default_factory=Counter)
    """Those of the last step finished, each with its weight."""
    is_complete: bool = False
    """Whether `bags` are all that there are."""

    def bags_among(self, bags: list[bytes]) -> Counter[bytes]:
        drawn = len(codes_of(self.move).tiles)
        return Counter(bytes(sorted(bag[:drawn])) + bag[drawn:] for bag in bags)

    def needs(self, bag: bytes, look: Look) -> bool:
        found = self.results.get(bag)
        return found is None or (found.look < look and not found.outcome.is_exact)

    def narrow(self, bag: bytes, bounds: Outcome) -> None:
        """Add proven bounds to a bag's result, if it has one."""
        if found := self.results.get(bag):
            self.results[bag] = found._replace(outcome=found.outcome.within(bounds))

    def finish_step(self, bags: Counter[bytes], is_complete: bool) -> None:
        self.bags, self.is_complete = bags, is_complete
        self.merits.append(self.merit)

    @property
    def merit(self) -> float:
        """Mostly its winning chance. A proven winner counts the same as one that was clear anyway."""
        # In a small sample the margins tell much about the bags that are missing. All the moves at one step
        # must have the same weight, or the lead itself would favour some.
        tried = self.bags.total()
        weight = _WIN_PER_POINT + (_SAMPLED_WIN_PER_POINT / tried if tried < self.sets else 0)
        drawn = len(codes_of(self.move).tiles) if self.move.kind == "play" else 0
        total = 0.0
        for bag, copies in self.bags.items():
            found = self.results[bag]
            is_guessed = drawn < len(bag) and not found.is_decided
            margin = found.outcome.margin - (_REPLY_SHORTFALL / found.look.replies if is_guessed else 0)
            clear = margin and math.copysign(math.inf, margin)
            total += copies * (margin_wins(clear if found.is_decided else margin, False) + weight * margin)
        return total / self.bags.total()

    @property
    def is_exact(self) -> bool:
        return self.is_complete and all(self.results[bag].outcome.is_exact for bag in self.bags)

    @property
    def is_decided(self) -> bool:
        """Whether the winner of every draw is proven."""
        return self.is_complete and all(self.results[bag].is_decided for bag in self.bags)

    @property
    def win(self) -> float:
        return sum(weight * self.results[bag].win for bag, weight in self.bags.items()) / self.bags.total()

    @property
    def margin(self) -> float:
        return self._mean(0)[1]

    @property
    def worst(self) -> tuple[float, float]:
        """Its winning chance and margin are proven to be at least these."""
        return self._mean(1) if self.is_complete else (0.0, -math.inf)

    @property
    def best(self) -> tuple[float, float]:
        return self._mean(2) if self.is_complete else (1.0, math.inf)

    def _mean(self, which: int) -> tuple[float, float]:
        margins = [(weight, self.results[bag].outcome[which]) for bag, weight in self.bags.items()]
        wins = sum(weight * win_share(margin) for weight, margin in margins)
        points = sum(weight * margin for weight, margin in margins)
        return wins / self.bags.total(), points / self.bags.total()


class StepWork:
    """One step for some moves, shared out between threads a bag at a time, so that moves finish in order.

    Each plan is a move, its bags, and whether those are all that there are. An `extra` look is no step.
    """

    def __init__(
        self,
        scenario: Scenario,
        look: Look,
        plans: Iterator[tuple[RootMove, Counter[bytes], bool]],
        extra: bool = False,
    ) -> None:
        self._scenario, self._look, self._plans, self._is_extra = scenario, look, plans, extra
        self._lock = threading.Lock()
        self._tasks: deque[tuple[RootMove, bytes]] = deque()
        self._started: dict[RootMove, tuple[Counter[bytes], bool]] = {}
        self._unfinished: Counter[RootMove] = Counter()

    def do(self, replies: Replies) -> None:
        with contextlib.suppress(Stopped):
            while task := self._next_task():
                root, bag = task
                earlier = root.results[bag].outcome if bag in root.results else None
                outcome = replies.outcome(self._scenario.with_bag(bag), root.move, self._look, earlier)
                with self._lock:
                    root.results[bag] = DrawResult(outcome, self._look)
                    self._count(root, -1)

    def _next_task(self) -> tuple[RootMove, bytes] | None:
        with self._lock:
            while not self._tasks and (plan := next(self._plans, None)):
                root, bags, is_complete = plan
                self._started[root] = bags, is_complete
                self._tasks.extend((root, bag) for bag in bags if root.needs(bag, self._look))
                self._count(root, len(self._tasks))
            return self._tasks.popleft() if self._tasks else None

    def _count(self, root: RootMove, tasks: int) -> None:
        self._unfinished[root] += tasks
        if not (self._unfinished[root] or self._is_extra):
            root.finish_step(*self._started[root])
