"""What follows a move in one scenario. Neither player chooses by tiles that they cannot see."""

import random
from collections import Counter
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from tilewright.evaluation.equity import top_moves
from tilewright.evaluation.leaves import Leaves
from tilewright.evaluation.margins import margin_wins
from tilewright.game.ending import ends_within, win_share
from tilewright.game.move import Move, pass_on
from tilewright.game.move_list import legal_moves
from tilewright.game.state import State
from tilewright.kernel.endgame.solver import FULL_BUDGET
from tilewright.search.preendgame.last_tile import LastTile
from tilewright.search.preendgame.scenarios import QUICK_BUDGET, Finisher, Outcome, Scenario

ALL_WORK = 1 << 50
_MOST_SOLVED = 2  # tiles in the bag
_RANKING_WORK = 15


class Look(NamedTuple):
    """How hard to look at a scenario. A later look compares as greater."""

    work: int
    """For a proof. With ALL_WORK, whatever can be solved exactly is."""
    budget: int
    """For an endgame's estimate."""
    replies: int
    """How many moves a player picks from, in an estimate, while the bag has tiles."""


QUICK = Look(0, QUICK_BUDGET, 1)


class Replies:
    """One thread's means of valuing moves. Its methods raise `Stopped` once the finisher's flag is set."""

    def __init__(self, state: State, leaves: Leaves, finisher: Finisher) -> None:
        self.finisher, self._leaves, self._rules = finisher, leaves, state.rules
        # After an exchange the players know more than that each unseen tile is as likely as another.
        # So does a player who knows some of the other rack.
        self._most_solved = 0 if state.racks[1] else min(_MOST_SOLVED, state.rules.exchange_minimum - 1)
        self.last_tile = LastTile(finisher, self._most_solved > 0)
        self._likely = lru_cache(1 << 12)(self._choose_likely)
        self._best = lru_cache(1 << 14)(self._choose_best)

    def outcome(self, scenario: Scenario, move: Move, look: Look, earlier: Outcome | None) -> Outcome:
        """What a move brings its maker. It adds to what an `earlier` look proved."""
        after, finisher = scenario.after(move, self._rules), self.finisher
        if look.work == ALL_WORK and len(after.bag) <= self._most_solved:
            return Outcome.exactly(-self._solve(after, -earlier.margin if earlier else 0))
        found = earlier.flipped() if earlier else None
        if found is None or not look.work or (after.bag and not found.halves.is_decided):
            guess = self._estimate(after, look, found.margin if found else 0)
            found = guess.within(found) if found else guess
        if look.work and len(after.bag) <= 1:
            with finisher.allowing(look.work):
                if after.bag:
                    found = found.within(self.last_tile.result(after, 1).outcome)
                else:
                    found = found if found.halves.is_decided else found.within(finisher.winner(after))
                    found = found.within(finisher.endgame(after, FULL_BUDGET, found.margin))
        return found.flipped()

    def _estimate(self, scenario: Scenario, look: Look, guess: int = 0) -> Outcome:
        if final := self.finisher.final(scenario):
            return final
        if not scenario.bag:
            return self.finisher.endgame(scenario, look.budget, guess)
        move = self._likely(scenario.seen(), len(scenario.bag), look.replies)
        after = scenario.after(move, self._rules)
        return Outcome.about(-self._estimate(after, look._replace(replies=1), -guess).margin)

    def _choose_likely(self, seen: Scenario, size: int, replies: int) -> Move:
        """The best of the top few moves by equity, over bags that hold each unseen tile equally often.

        With one in the bag, the plays that would be best if it were this or that tile join them.
        """
        view, tiles = self.finisher.view(seen), bytes(random.Random(0).sample(seen.other, len(seen.other)))
        guesses = [seen.with_bag((tiles * 2)[start : start + size]) for start in range(len(tiles))]
        self.finisher.charge(_RANKING_WORK)
        count = replies if size == 1 else max(1, replies // 2)
        moves = [each.move for each in top_moves(view, count, self._leaves)]
        if size == 1 and self.finisher.can_sift:
            moves += filter(None, map(self.finisher.best_play, dict.fromkeys(guesses[: replies - 1])))
        if ends_within(self._rules, seen.countdown, "pass"):
            moves.append(pass_on(view))

        def merit(move: Move) -> tuple[float, int]:
            wins, points = 0.0, 0
            for guess, copies in Counter(guesses).items():
                found = self._estimate(guess.after(move, self._rules), QUICK).flipped()
                wins += copies * margin_wins(found.margin, found.halves.is_decided)
                points += copies * found.margin
            return wins, points

        return moves[0] if len(set(moves)) == 1 else max(dict.fromkeys(moves), key=merit)

    def _solve(self, scenario: Scenario, guess: int = 0) -> int:
        """The exact margin of the player on turn."""
        if final := self.finisher.final(scenario):
            return final.margin
        if not scenario.bag:
            return self.finisher.endgame(scenario, FULL_BUDGET, guess).margin
        return self._best(scenario.seen(), len(scenario.bag))[scenario.bag]

    def _choose_best(self, seen: Scenario, size: int) -> dict[bytes, int]:
        """The margins, by bag, of the first move with the most wins and then the most spread."""
        bags = Counter(map(bytes, permutations(seen.other, size)))
        scenarios = {bag: seen.with_bag(bag) for bag in bags}

        def margins_of(move: Move) -> dict[bytes, int]:
            afters = {bag: each.after(move, self._rules) for bag, each in scenarios.items()}
            margins = {after: -self._solve(after) for after in dict.fromkeys(afters.values())}
            return {bag: margins[after] for bag, after in afters.items()}

        def merit(margins: dict[bytes, int]) -> tuple[float, int]:
            each = [margins[bag] for bag in bags.elements()]
            return sum(map(win_share, each)), sum(each)

        return max(map(margins_of, legal_moves(self.finisher.view(seen))), key=merit)
