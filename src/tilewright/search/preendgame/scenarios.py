"""One way that the last tiles may lie, what comes of it, and the kernel's searches of it."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright.game import board
from tilewright.game.bridge import KernelMove, from_kernel
from tilewright.game.ending import Countdown, ending_of, final_scores, win_share
from tilewright.game.move import Move, codes_of
from tilewright.game.move_list import all_plays
from tilewright.game.state import State, without
from tilewright.kernel.constants import MAX_RACK, PATIENCE, PLACE
from tilewright.kernel.endgame.solver import FULL_BUDGET, NO_BOUND, Solver
from tilewright.kernel.flag import StopFlag
from tilewright.rules.ruleset import Rules

WIN = 2
"""In halves."""
QUICK_BUDGET = 2  # It misses by a point or two, at under twice the cost of a greedy line.
_CHOOSING_BUDGET = 4
_WORK_A_PLAY = 0.03  # of listing it
_WORK_A_CALL = 3  # of the Python around a search


class Stopped(Exception):
    """The search was stopped before this scenario had an answer."""


class _Spent(Exception):
    """The work that `Finisher.allowing` gave is done."""


class Halves(NamedTuple):
    """Proven bounds on a player's result: 0 for a loss, 1 for a tie and WIN for a win."""

    least: int
    most: int

    @property
    def is_decided(self) -> bool:
        return self.least == self.most

    @property
    def outcome(self) -> "Outcome":
        return Outcome(self.least - 1, (-NO_BOUND, 0, 1)[self.least], (-1, 0, NO_BOUND)[self.most])

    def flipped(self) -> "Halves":
        return Halves(WIN - self.most, WIN - self.least)

    def within(self, other: "Halves") -> "Halves":
        return Halves(max(self.least, other.least), min(self.most, other.most))


UNKNOWN = Halves(0, WIN)


class Outcome(NamedTuple):
    """A player's lead at the end of the game, and proven bounds on it."""

    margin: int
    lower: int
    upper: int

    @classmethod
    def exactly(cls, margin: int) -> "Outcome":
        return cls(margin, margin, margin)

    @classmethod
    def about(cls, margin: int) -> "Outcome":
        return cls(margin, -NO_BOUND, NO_BOUND)

    @property
    def is_exact(self) -> bool:
        return self.lower == self.upper

    @property
    def halves(self) -> Halves:
        return Halves(round(WIN * win_share(self.lower)), round(WIN * win_share(self.upper)))

    def flipped(self) -> "Outcome":
        return Outcome(-self.margin, -self.upper, -self.lower)

    def within(self, other: "Outcome") -> "Outcome":
        """With the bounds of both, and this margin as far as they allow."""
        lower, upper = max(self.lower, other.lower), min(self.upper, other.upper)
        return Outcome(min(max(self.margin, lower), upper), lower, upper)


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

    def seen(self) -> "Scenario":
        """Only what the player on turn can see: the bag's tiles are put with the other rack."""
        return self.with_bag(b"")

    def passed(self, rules: Rules) -> "Scenario":
        countdown = self.countdown.after("pass", rules, 2, not self.bag)
        return Scenario(self.squares, self.other, self.own, self.bag, countdown, -self.lead)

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
    """One thread's solver. Searches raise `Stopped` once the flag is set, and answer for the player on turn.

    Inside `allowing`, a search that runs out of work gives what it has, and the next one leaves the block.
    """

    def __init__(self, state: State, solver: Solver, flag: StopFlag) -> None:
        self._state, self.rules, self.solver, self._flag = state, state.rules, solver, flag
        self._until: int | None = None
        self.can_sift = state.rules.rack_size < MAX_RACK
        """Whether the kernel has room for a rack and the last tile, to search all the plays at once."""

    @contextlib.contextmanager
    def allowing(self, work: int) -> Iterator[None]:
        self._until = self.solver.work + work
        try:
            with contextlib.suppress(_Spent):
                yield
        finally:
            self._until = None

    def check(self) -> None:
        """Go on only if the last search was not cut short."""
        if self._flag.is_set():
            raise Stopped
        if self._until is not None and self.solver.work >= self._until:
            raise _Spent

    def charge(self, work: float) -> None:
        self.check()
        self.solver.charge(self._flag, work)

    def view(self, scenario: Scenario) -> State:
        """What the player on turn can see."""
        racks, scores = (scenario.own, b""), (scenario.lead, 0)
        return State(self.rules, self._state.lexicon, scenario.squares, racks, scores, scenario.countdown)

    def plays(self, scenario: Scenario) -> list[KernelMove]:
        """Those that place tiles, highest score first."""
        plays = [play for play in all_plays(self.view(scenario)) if play[0] == PLACE]
        self.solver.charge(self._flag, _WORK_A_PLAY * len(plays))
        return plays

    def final(self, scenario: Scenario) -> Outcome | None:
        """None unless the game is over."""
        ending = ending_of(self.rules, scenario.countdown, not (scenario.own and scenario.other))
        if (
            not ending
            and scenario.countdown.scoreless_turns <= PATIENCE + self._state.countdown.scoreless_turns
        ):
            return None
        racks = scenario.own, scenario.other
        own, other = final_scores(self.rules, ending or "passes", racks, (scenario.lead, 0))
        return Outcome.exactly(own - other)

    def endgame(self, scenario: Scenario, budget: int, guess: int = 0) -> Outcome:
        """With an empty bag. `guess` is a likely margin."""
        return self.final(scenario) or self._search(scenario, budget, guess, NO_BOUND // 2)[1]

    def winner(self, scenario: Scenario, work: int | None = None) -> Outcome:
        """With an empty bag: bounds that prove who wins, unless the `work` is too little."""
        return self.final(scenario) or self._search(scenario, FULL_BUDGET, 1, 1, work)[1]

    def best_play(self, scenario: Scenario) -> Move | None:
        """With one in the bag: the likely best for a player who could see it."""
        choice = self._search(scenario, _CHOOSING_BUDGET, scenario.lead, NO_BOUND // 2)[0]
        self.check()
        return None if choice is None else from_kernel(self.view(scenario), choice)

    def every_play_loses(self, scenario: Scenario) -> bool:
        """With one in the bag: whether that is proven."""
        if not self.can_sift:
            return False
        self._load(scenario)
        tie = -scenario.lead
        upper = self.solver.estimate(self._flag, tie, FULL_BUDGET, (), tie - 1, tie, self._left(None))[3]
        self.check()
        return bool(upper < tie)

    def sift(self, scenario: Scenario, plays: Sequence[KernelMove], patience: int) -> list[int]:
        """With one in the bag: the kernel's verdicts on whether these plays at least tie."""
        self._load(scenario)
        return self.solver.sift(self._flag, plays, -scenario.lead, patience, self._left(None))

    def _left(self, most: int | None) -> int | None:
        if self._until is None:
            return most
        left = max(0, self._until - self.solver.work)
        return left if most is None else min(left, most)

    def _load(self, scenario: Scenario) -> None:
        self.charge(_WORK_A_CALL)
        self.solver.load(
            scenario.squares, _sorted(scenario.own + scenario.bag), scenario.other, scenario.countdown
        )
        self.solver.put_in_bag(scenario.bag)

    def _search(
        self, scenario: Scenario, budget: int, guess: int, enough: int, work: int | None = None
    ) -> tuple[KernelMove | None, Outcome]:
        """It is `enough` to find that either side wins by so much."""
        self._load(scenario)
        lead = scenario.lead
        choice, value, lower, upper, _ = self.solver.estimate(
            self._flag, guess - lead, budget, (), -enough - lead, enough - lead, self._left(work)
        )
        if self._flag.is_set():
            raise Stopped
        return choice, Outcome(lead + max(value, lower), lead + lower, lead + upper)
