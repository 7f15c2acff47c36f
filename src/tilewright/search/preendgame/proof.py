"""With one tile in the bag: finding the move that wins most often, and proving that it does."""

import contextlib
from collections.abc import Iterable

from tilewright.game.bridge import to_kernel
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.search.preendgame.last_tile import Contest
from tilewright.search.preendgame.replies import Replies
from tilewright.search.preendgame.root_moves import RootMove
from tilewright.search.preendgame.scenarios import WIN, Scenario, Stopped

_MOST_DEPTH = 3  # Each one further takes up to eight times as long.


class Proof:
    """Each thread has its share of the plays. Its jobs go on from where the last ones ran out of work."""

    def __init__(self, state: State, scenario: Scenario, threads: list[Replies]) -> None:
        self._state, self._scenario, self._threads = state, scenario, threads
        self._whole, plays = WIN * len(state.loose), threads[0].finisher.plays(scenario)
        self._contests = [
            Contest(each.finisher, scenario, state.loose, plays[number :: len(threads)])
            for number, each in enumerate(threads)
        ]

    @property
    def ceiling(self) -> float:
        """No play has a higher winning chance."""
        return max(each.ceiling for each in self._contests) / self._whole

    def winner(self, chance: float) -> Move | None:
        """The best play so far, if it is proven to have more than this winning chance."""
        best = max(self._contests, key=lambda each: each.best)
        return best.leader if best.best / self._whole > chance else None

    def tell(self, roots: Iterable[RootMove]) -> None:
        """Add what is proven of some moves to their results."""
        for root in roots:
            play = to_kernel(self._state, root.move)
            for contest in self._contests:
                for tile, known in contest.known_of(play).items():
                    root.narrow(tile, known.outcome)

    def try_plays(self, thread: int, chance: float, work: int) -> None:
        """Look for plays with more than this winning chance, and then for better ones still."""
        floor = round(chance * self._whole)
        with contextlib.suppress(Stopped), self._threads[thread].finisher.allowing(work):
            while self._contests[thread].beats(max(floor, *(each.best for each in self._contests))):
                pass

    def try_others(self, thread: int, roots: list[RootMove], chance: float, work: int) -> None:
        """Prove enough draws lost that the pass and the exchanges have no more than this winning chance."""
        replies = self._threads[thread]
        with contextlib.suppress(Stopped), replies.finisher.allowing(work):
            for depth in range(_MOST_DEPTH + 1):
                for root in roots:
                    tiles = sorted(root.results)[thread :: len(self._threads)]
                    for tile, found in sorted(
                        ((tile, root.results[tile]) for tile in tiles),
                        key=lambda each: each[1].outcome.margin,
                    ):
                        if root.best[0] > chance and not found.is_decided:
                            after = self._scenario.with_bag(tile).after(root.move, self._state.rules)
                            root.narrow(tile, replies.last_tile.result(after, depth).flipped().outcome)
