"""A game from one action to the next: moves and their draws, challenges, and the count at the end."""

from dataclasses import dataclass, replace
from typing import Literal

from tilewright.game import shown
from tilewright.game.dealing import GameBag
from tilewright.game.ending import Ending, leftovers
from tilewright.game.move import Move, codes_of, pass_on
from tilewright.game.state import State
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.rules.ruleset import Rules

EventKind = Literal[
    "play",
    "exchange",
    "pass",
    "withdrawn",
    "challenge_bonus",
    "challenge_penalty",
    "end_points",
    "end_penalty",
    "time_penalty",
]
CHALLENGE_PENALTIES = {"10pt-penalty": 10}
BONUSES_A_WORD = {"5pt-word": 5, "10pt-word": 10}
_CHALLENGE_BONUSES = {"single": 0, "5pt": 5, "10pt": 10}


@dataclass(frozen=True)
class Event:
    """One line of a score sheet. `total` is the seat's score after it.

    `rack` is the rack before a move (again for `withdrawn`), the rack after drawing for
    `challenge_bonus`, the challenger's for `challenge_penalty`, and the leftover tiles that were counted
    for `end_points` and `end_penalty`.
    """

    seat: int
    kind: EventKind
    rack: str
    move: Move | None
    score: int
    total: int

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {"move": str(self.move) if self.move else None}


@dataclass(frozen=True)
class Step:
    """A game between two actions. It is never changed, and neither is its bag, so undoing is going back."""

    table: State
    """With every rack shown, and the scores before any points for leftover tiles."""
    seat: int
    bag: GameBag
    events: tuple[Event, ...] = ()
    """Those of the action that led here. A challenge tells its play again."""
    can_challenge: bool = False
    forfeit: int | None = None
    """The seat that lost a triple challenge."""
    zero_plays_count: bool = False
    """See `Deal`."""
    shown: tuple[bytes, ...] = (b"",) * MAX_PLAYERS
    """By seat, the tiles that everyone knows to be on its rack."""

    @property
    def ending(self) -> Ending | None:
        return self.table.ending if self.forfeit is None else "forfeit"

    @property
    def racks(self) -> list[bytes]:
        """By seat."""
        return [self.table.racks[seat - self.seat] for seat in range(self.table.players)]

    @property
    def scores(self) -> list[int]:
        """By seat."""
        return [self.table.scores[seat - self.seat] for seat in range(self.table.players)]


def after_move(step: Step, move: Move) -> Step:
    can_challenge = move.kind == "play" and step.table.rules.challenge != "void"
    return replace(_counted(_moved(replace(step, events=()), move)), can_challenge=can_challenge)


def after_challenge(before: Step, play: Move, is_phony: bool, words: int) -> Step:
    """`before` is the step at which the play was made, and `words` how many of its words were challenged."""
    before = replace(before, events=(), can_challenge=False)
    played = _moved(before, play)
    step = _withdrawn(before, play, played.events[-1]) if is_phony else _upheld(played, before.seat, words)
    if before.table.rules.challenge == "triple":
        step = replace(step, forfeit=before.seat if is_phony else played.seat)
    return _counted(step)


def _moved(step: Step, move: Move) -> Step:
    """After a move and its draw. An exchange draws before it puts back."""
    table, bag, tiles = step.table, step.bag.copy(), codes_of(move).tiles
    drawn = bag.draw(step.seat, len(tiles))
    if move.kind == "exchange":
        bag.put_back(tiles)
    after = table.after(move)
    countdown = after.countdown
    if step.zero_plays_count and not move.score:
        countdown = countdown._replace(scoreless_turns=table.countdown.scoreless_turns + 1)
    racks = (*table.racks[1:], bytes(sorted(after.racks[-1] + drawn)))
    event = Event(
        step.seat, move.kind, table.rules.tiles.decode(table.rack), move, move.score, after.scores[-1]
    )
    return replace(
        step,
        table=replace(after, racks=racks, countdown=countdown),
        seat=(step.seat + 1) % table.players,
        bag=bag,
        events=(*step.events, event),
        shown=_showing(step, shown.after_turn(step.shown[step.seat], move)),
    )


def _showing(step: Step, tiles: bytes) -> tuple[bytes, ...]:
    """`step.shown`, with these for the seat on turn."""
    return (*step.shown[: step.seat], tiles, *step.shown[step.seat + 1 :])


def _withdrawn(before: Step, move: Move, play: Event) -> Step:
    """A phony comes off and its turn is lost. The tiles drawn for it go back, to new places in the bag."""
    lost = _moved(before, pass_on(before.table))
    lost.bag.put_back(lost.bag.draw(before.seat, len(codes_of(move).tiles)))
    event = replace(play, kind="withdrawn", score=-play.score, total=play.total - play.score)
    seen = shown.after_withdrawal(before.shown[before.seat], move)
    return replace(lost, events=(play, event), shown=_showing(before, seen))


def challenge_points(rules: Rules, words: int) -> int | None:
    """What a valid play gains by a challenge, or below 0 what the challenger loses; None if not points."""
    if rules.challenge in CHALLENGE_PENALTIES:
        return -CHALLENGE_PENALTIES[rules.challenge]
    if rules.challenge in BONUSES_A_WORD:
        return words * BONUSES_A_WORD[rules.challenge]
    return _CHALLENGE_BONUSES.get(rules.challenge)


def _upheld(played: Step, maker: int, words: int) -> Step:
    """After a challenge of a valid play."""
    table, rule = played.table, played.table.rules.challenge
    if rule == "double":
        return played if played.ending else _moved(played, pass_on(table))
    if rule == "triple":
        return played
    bonus = challenge_points(table.rules, words) or 0
    if (penalty := -bonus) > 0:
        total = table.scores[0] - penalty
        event = Event(
            played.seat, "challenge_penalty", table.rules.tiles.decode(table.rack), None, -penalty, total
        )
        return replace(
            played, table=replace(table, scores=(total, *table.scores[1:])), events=(*played.events, event)
        )
    total = table.scores[-1] + bonus
    event = Event(maker, "challenge_bonus", table.rules.tiles.decode(table.racks[-1]), None, bonus, total)
    return replace(
        played, table=replace(table, scores=(*table.scores[:-1], total)), events=(*played.events, event)
    )


def _counted(step: Step) -> Step:
    """`step`, with events for the leftover tiles if the game is over."""
    if step.ending is None:
        return step
    rules = step.table.rules
    events = [
        Event(seat, kind, rules.tiles.decode(tiles), None, points, step.scores[seat] + points)
        for seat, kind, tiles, points in leftovers(rules, step.ending, step.racks)
    ]
    return replace(step, events=(*step.events, *events))
