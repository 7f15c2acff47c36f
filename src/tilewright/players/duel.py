"""A game that people play against machines, or each other: who may act, and what each may see."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from tilewright.control import Control
from tilewright.errors import IllegalMoveError, TilewrightError
from tilewright.game.ending import ends_within
from tilewright.game.game import Game, events_by_action, is_challenge, steps_of
from tilewright.game.move import Move, as_others_see
from tilewright.game.position import Position, position_of, state_of
from tilewright.game.steps import Event
from tilewright.players.protocol import Contestant, take_turn, wants_turn

Action = Literal["move", "challenge", "undo", "resign", "reply"]
"""A reply is a machine's turn. The others are a person's to take."""

_LEFTOVERS = ("end_points", "end_penalty")
OVERTIME_PENALTY = 10
"""Points for each minute, or part of one."""


@dataclass
class Clock:
    """The seconds that the first person has for the whole game, and those that they have used."""

    allowed: int
    used: float = 0.0

    @property
    def penalty(self) -> int:
        return OVERTIME_PENALTY * max(0, math.ceil(math.floor(self.used - self.allowed) / 60))


class Challenge(NamedTuple):
    challenger: int
    play: Move


class Duel:
    """`game`, with `machines` in some of its seats and people in the rest.

    A machine is started at its first turn, and kept until `close`. With `may_reopen`, people can challenge or
    take back after the end. Without it the end is final, and all that was hidden is then shown.
    """

    def __init__(
        self,
        game: Game,
        machines: Mapping[int, Contestant],
        *,
        resigned: int | None = None,
        may_reopen: bool = False,
        clock: Clock | None = None,
    ) -> None:
        self.game, self.clock = game, clock
        self.people = tuple(seat for seat in range(len(game.players)) if seat not in machines)
        if not self.people:
            raise TilewrightError("at least one seat must be a person's")
        self.resigned = resigned
        """The seat that gave up."""
        self._machines, self._may_reopen = machines, may_reopen
        self._started: dict[int, Contestant] = {}
        self._closing = ExitStack()

    @property
    def is_over(self) -> bool:
        """A phony that ends the game does not end it if a machine is next, as that will challenge it."""
        if self.resigned is not None:
            return True
        return self.game.is_over and (self.game.on_turn in self.people or not wants_turn(self.game))

    @property
    def end_is_in_doubt(self) -> bool:
        """Whether the play that ended the game is a person's, and another person may yet challenge it."""
        maker = (self.game.on_turn - 1) % len(self.game.players)
        return self.is_over and maker in self.people and self.may("challenge")

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat. Leftover tiles count only once the game is really over."""
        if not self.is_over:
            return tuple(steps_of(self.game)[-1].scores)
        totals = {event.seat: event.total for event in self.overtime}
        return tuple(totals.get(seat, score) for seat, score in enumerate(self.game.scores))

    @property
    def overtime(self) -> tuple[Event, ...]:
        """The time penalty, if a game that was played to its end has one."""
        if not (self.clock and self.clock.penalty and self.is_over and self.resigned is None):
            return ()
        seat, points = self.people[0], -self.clock.penalty
        return (
            Event(seat, "time_penalty", self.game.rack(seat), None, points, self.game.scores[seat] + points),
        )

    @property
    def winner(self) -> int | None:
        if self.resigned is not None:
            return 1 - self.resigned
        if not self.overtime or self.game.ending == "forfeit":
            return self.game.winner if self.is_over else None
        scores = self.scores
        return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None

    @property
    def viewer(self) -> int:
        """The person whose rack to show: the one on turn, or else the first."""
        return self.game.on_turn if self.game.on_turn in self.people else self.people[0]

    def view(self) -> Position:
        """What `viewer` can see."""
        seat, scores = self.viewer, self.scores
        seen = state_of(self.game.view(seat))
        return position_of(replace(seen, scores=(*scores[seat:], *scores[:seat])))

    def history(self, seat: int | None = None) -> tuple[Event, ...]:
        """The score sheet as `seat` may see it; by default, as everyone may."""
        is_over = self.is_over
        if is_over and not self._may_reopen:
            return self.game.history + self.overtime
        return tuple(
            event
            if event.seat == seat or event.kind in _LEFTOVERS
            else replace(event, rack="", move=event.move and as_others_see(event.move))
            for event in self.game.history + self.overtime
            if is_over or event.kind not in _LEFTOVERS
        )

    def challenges(self) -> dict[int, Challenge]:
        """By the place in `history` of what each led to, or of its play if it led to nothing."""
        found: dict[int, Challenge] = {}
        for index, (action, event) in enumerate(events_by_action(self.game)):
            if not is_challenge(action) or event.kind in _LEFTOVERS:
                continue
            if event.kind == "play" and event.move:
                found[index] = Challenge((event.seat + 1) % len(self.game.players), event.move)
            else:
                found[index] = found.pop(index - 1)
        return found

    def would_end(self, *kinds: str) -> bool:
        """Whether moves of these kinds, one after another, would end the game with nobody going out."""
        return not self.is_over and ends_within(
            self.game.rules, steps_of(self.game)[-1].table.countdown, *kinds
        )

    def allowed(self) -> list[Action]:
        return [action for action in get_args(Action) if self.may(action)]

    def may(self, action: Action) -> bool:
        return self._obstacle(action) is None

    def check(self, action: Action) -> None:
        """Raises `IllegalMoveError`, with the reason, unless `action` is allowed."""
        if obstacle := self._obstacle(action):
            raise IllegalMoveError(f"cannot {action} now: {obstacle}")

    def play(self, move: Move | str) -> tuple[Event, ...]:
        """Move for the person on turn. Like `challenge` and `reply`, this gives what it adds to `history`."""
        return self._news("move", lambda: self.game.play(move))

    def challenge(self, words: Iterable[str] = ()) -> tuple[Event, ...]:
        return self._news("challenge", lambda: self.game.challenge(words))

    def reply(self, control: Control | None = None) -> tuple[Event, ...]:
        """Let the machine on turn challenge a phony, or else move."""
        return self._news("reply", lambda: take_turn(self.game, self._machine(self.game.on_turn), control))

    def undo(self) -> None:
        """Go back to before the last thing that a person did."""
        self.check("undo")
        self.game.undo()
        while self.game.on_turn not in self.people:
            self.game.undo()

    def resign(self) -> None:
        """`viewer` gives up."""
        self.check("resign")
        self.resigned = self.viewer

    def close(self) -> None:
        self._started.clear()
        self._closing.close()

    def _obstacle(self, action: Action) -> str | None:
        game = self.game
        reopens = self._may_reopen and self.resigned is None and action in ("challenge", "undo")
        if self.is_over and not reopens:
            return "the game is over"
        if action == "undo":
            has_acted = any(step.seat in self.people for step in steps_of(game)[:-1])
            return None if has_acted else "there is nothing to undo"
        if action == "resign":
            return None if len(game.players) == 2 else "only a game for two can be resigned"
        if (action == "reply") == (game.on_turn in self.people):
            return f"the turn belongs to {game.players[game.on_turn]}"
        if action == "challenge" and game.rules.challenge == "void":
            return "these rules have no challenges, as an invalid word is refused when it is played"
        return "there is no play to challenge" if action == "challenge" and not game.can_challenge else None

    def _news(self, action: Action, act: Callable[[], object]) -> tuple[Event, ...]:
        """A challenge of the last play rewrites the lines for the leftovers, so these may come again."""
        self.check(action)
        before = self.history()
        act()
        after = self.history()
        kept = len(before)
        while after[:kept] != before[:kept]:
            kept -= 1
        return after[kept:]

    def _machine(self, seat: int) -> Contestant:
        if seat not in self._started:
            started = self._machines[seat].start(self.game.rules, self.game.lexicon)
            self._started[seat] = self._closing.enter_context(closing(started))
        return self._started[seat]
