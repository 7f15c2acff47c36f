"""Playing out one way that the last tiles may lie. Neither player chooses by tiles that they cannot see."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tilewright.evaluation.equity import Ranking, best_by, valuation_for
from tilewright.evaluation.leaves import Leaves
from tilewright.game import board
from tilewright.game.ending import Countdown, ending_of, final_gain, final_scores, win_share
from tilewright.game.move import Move, codes_of, pass_on
from tilewright.game.move_list import legal_moves
from tilewright.game.state import State, without
from tilewright.kernel.constants import PATIENCE
from tilewright.kernel.endgame.solver import FULL_BUDGET, NO_BOUND, Solver
from tilewright.kernel.flag import StopFlag
from tilewright.rules.ruleset import Rules

PROOF_BUDGET = 48
"""With this budget, the reply to a pass is solved exactly, which may prove the pass no better than a play."""
_MOST_REPLIES = 16
# What a better move would gain over the top one by equity, and over the best of the top five: the median and
# the mean on 15 positions with one in the bag. Without this credit, leaving tiles in the bag looks too good.
_STATIC_SHORTFALL = 6
_REPLY_SHORTFALL = 2


class Stopped(Exception):
    """The search was stopped before this scenario had an answer."""


class Outcome(NamedTuple):
    """A player's lead at the end of the game, and proven bounds on it."""

    margin: int
    lower: int
    upper: int

    @property
    def is_exact(self) -> bool:
        return self.lower == self.upper

    def flipped(self) -> "Outcome":
        return Outcome(-self.margin, -self.upper, -self.lower)


def _sorted(codes: bytes) -> bytes:
    return bytes(sorted(codes))


class Scenario(NamedTuple):
    """A position with every tile known, for the player on turn. `bag` is in the order of drawing."""

    squares: bytes
    own: bytes
    other: bytes
    bag: bytes
    countdown: Countdown
    lead: int

    def with_bag(self, bag: bytes) -> "Scenario":
        """A scenario that looks the same to the player on turn."""
        return self._replace(other=_sorted(without(self.other + self.bag, bag)), bag=bag)

    def after(self, move: Move, rules: Rules) -> "Scenario":
        drawn = len(codes_of(move).tiles)
        rack = _sorted(without(self.own, codes_of(move).tiles) + self.bag[:drawn])
        bag = self.bag[drawn:] + (codes_of(move).tiles if move.kind == "exchange" else b"")
        squares = (
            board.with_strip(self.squares, codes_of(move).span, codes_of(move).strip)
            if codes_of(move).strip
            else self.squares
        )
        countdown = self.countdown.after(move.kind, rules, 2, not bag)
        return Scenario(squares, self.other, rack, bag, countdown, -self.lead - move.score)


class Finisher:
    """One thread's means of finishing scenarios. Its methods raise `Stopped` once the flag is set."""

    def __init__(self, state: State, leaves: Leaves, solver: Solver, flag: StopFlag) -> None:
        self._state, self._leaves, self.solver, self._flag = state, leaves, solver, flag
        self._rules, self._valuation = state.rules, valuation_for(state, leaves)
        self._solved: dict[Scenario, dict[bytes, Outcome]] = {}

    def outcome(self, scenario: Scenario, move: Move, budget: int, guess: int | None = None) -> Outcome:
        """What a move brings its maker. `guess` is a likely margin."""
        return self._finish(
            scenario.after(move, self._rules), budget, None if guess is None else -guess
        ).flipped()

    def _finish(self, scenario: Scenario, budget: int, guess: int | None) -> Outcome:
        if self._flag.is_set():
            raise Stopped
        if not scenario.bag:
            return self._endgame(scenario, budget, guess)
        ending = ending_of(self._rules, scenario.countdown)
        if ending or scenario.countdown.scoreless_turns > PATIENCE + self._state.countdown.scoreless_turns:
            own, other = final_scores(
                self._rules, ending or "passes", (scenario.own, scenario.other), (scenario.lead, 0)
            )
            margin = own - other
            return Outcome(margin, margin, margin)
        # After an exchange the players know more than that each unseen tile is as likely as another.
        # So does a player who knows some of the other rack.
        is_last_tile = (
            self._state.bag_size == 1 and self._rules.exchange_minimum > 1 and not self._state.racks[1]
        )
        if is_last_tile and budget == FULL_BUDGET:
            return self._solve_last_tile(scenario)[scenario.bag]
        if len(scenario.bag) == 1 and (budget >= 6 or self._state.bag_size == 1):
            count = min(4 + budget // 4, _MOST_REPLIES)
            move, credit = self._best_reply(scenario, count, max(2, budget // 3)), _REPLY_SHORTFALL
        else:
            move, credit = best_by(self._view(scenario), self._valuation), _STATIC_SHORTFALL
        margin = self.outcome(scenario, move, budget, None if guess is None else guess - credit).margin
        margin += credit if move.kind == "play" else 0
        can_prove = is_last_tile and budget == PROOF_BUDGET and move.kind == "play"
        lower = self._least_margin(scenario, move) if can_prove else -NO_BOUND
        return Outcome(max(margin, lower), lower, NO_BOUND)

    def _least_margin(self, scenario: Scenario, play: Move) -> int:
        """With one tile in the bag: what one play proves about the best move of all, in this scenario.

        The best move may win in other scenarios than the play does, but it wins in at least as many. So
        if the others are too few to make up that number, it wins here too (1), or at least ties (0).
        """
        outcomes, tiles = self._choose(scenario, [play], FULL_BUDGET)[1], scenario.other + scenario.bag
        wins = sum(win_share(outcomes[bytes([tile])].lower) for tile in tiles)
        copies = tiles.count(scenario.bag)
        share = (wins - (len(tiles) - copies)) / copies
        return 1 if share > 0.5 else 0 if share > 0 else -NO_BOUND

    def _endgame(self, scenario: Scenario, budget: int, guess: int | None) -> Outcome:
        ending = final_gain(self._rules, scenario.countdown, scenario.own, scenario.other)
        if ending is not None:
            return Outcome(*[scenario.lead + ending] * 3)
        self.solver.load(scenario.squares, scenario.own, scenario.other, scenario.countdown)
        _, value, lower, upper, _ = self.solver.estimate(
            self._flag, 0 if guess is None else guess - scenario.lead, budget
        )
        if self._flag.is_set():
            raise Stopped
        return Outcome(scenario.lead + max(value, lower), scenario.lead + lower, scenario.lead + upper)

    def _view(self, scenario: Scenario) -> State:
        """What the player on turn can see."""
        rules, lexicon = self._rules, self._state.lexicon
        return State(
            rules, lexicon, scenario.squares, (scenario.own, b""), (scenario.lead, 0), scenario.countdown
        )

    def _best_reply(self, scenario: Scenario, count: int, budget: int) -> Move:
        """With one tile in the bag: the best of the top few plays by equity, or else a pass."""
        view = self._view(scenario)
        ranked = (entry.move for entry in Ranking(view, self._leaves))
        plays = list(islice((move for move in ranked if move.kind == "play"), count))
        return self._choose(scenario, plays, budget)[0] if plays else pass_on(view)

    def _solve_last_tile(self, scenario: Scenario) -> dict[bytes, Outcome]:
        """With one tile in the bag: what the best move of all brings, by that tile."""
        seen = scenario._replace(other=_sorted(scenario.other + scenario.bag), bag=b"")
        if seen not in self._solved:
            self._solved[seen] = self._choose(scenario, legal_moves(self._view(scenario)), FULL_BUDGET)[1]
        return self._solved[seen]

    def _choose(
        self, scenario: Scenario, moves: Iterable[Move], budget: int
    ) -> tuple[Move, dict[bytes, Outcome]]:
        """The first move with the most wins, then spread, over every tile that may be in the bag."""
        copies = Counter(bytes([tile]) for tile in scenario.other + scenario.bag)

        def merit(choice: tuple[Move, dict[bytes, Outcome]]) -> tuple[float, int]:
            margins = [choice[1][tile].margin for tile in copies.elements()]
            return sum(map(win_share, margins)), sum(margins)

        scenarios = {tile: scenario.with_bag(tile) for tile in sorted(copies)}
        choices = (
            (move, {tile: self.outcome(each, move, budget) for tile, each in scenarios.items()})
            for move in moves
        )
        return max(choices, key=merit)
