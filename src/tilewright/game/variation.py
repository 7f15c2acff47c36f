"""A line of moves from a position, with what was learned on the way, and the score sheet that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tilewright.errors import FormatError, IllegalMoveError, TilewrightError
from tilewright.game import cgp, notation, referee
from tilewright.game.ending import Countdown
from tilewright.game.move import Move, codes_of
from tilewright.game.problems import check_limits, checked
from tilewright.game.state import State, without

RowKind = Literal["play", "exchange", "pass", "end_points", "end_penalty", "correction"]


class Step(NamedTuple):
    """A move, and what replaces parts of the position after it, as the next player has them."""

    move: str
    racks: Sequence[str] | None = None
    scores: Sequence[int] | None = None
    board: str | None = None


class Row(NamedTuple):
    """One line of the sheet. `step` counts from 1, and seat 0 is on turn at the start."""

    step: int
    seat: int
    kind: RowKind
    move: Move | None
    tiles: str
    """The leftovers that were counted."""
    score: int
    total: int


class Stop(NamedTuple):
    """A position on the line, which may be impossible."""

    state: State
    held: tuple[int, ...]
    """How many tiles each rack has, known or not, from the player on turn."""
    is_left_uncounted: bool = False

    @property
    def missing(self) -> int:
        """The tiles that the player on turn has drawn, but that were not given."""
        return max(0, self.held[0] - len(self.state.rack))

    @property
    def bag(self) -> int:
        return max(0, len(self.state.unseen) + len(self.state.rack) - sum(self.held))


@dataclass(frozen=True)
class Variation:
    stops: list[Stop]
    """The start, and the position after each step up to the first that cannot be taken."""
    rows: list[Row]
    """Each seat's add up from its score at the start to its score at the last stop."""
    problem: TilewrightError | None
    """Why that step cannot."""


def missing_from_rack(state: State) -> int:
    """While the bag has tiles a rack is full, so those that it lacks were not given."""
    return min(state.bag_size, max(0, state.rules.rack_size - len(state.rack)))


def follow(start: State, steps: Sequence[Step]) -> Variation:
    """Phonies are played like any other move, and an exchange may give only its count, as in a record."""
    stops, rows = [_stop_at(start)], list[Row]()
    for number, step in enumerate(steps, 1):
        try:
            move, played = _played(stops[-1], step.move)
        except TilewrightError as error:
            return Variation(stops, rows, error)
        amended = _amended(played, step)
        rows += _rows(number, stops[-1].state, move, played.state, amended.state)
        stops.append(amended)
    return Variation(stops, rows, None)


def _stop_at(state: State) -> Stop:
    missing = missing_from_rack(state)
    held, left = [len(state.rack) + missing], len(state.unseen) - missing
    for _ in state.racks[1:]:
        held.append(min(state.rules.rack_size, left))
        left -= held[-1]
    return Stop(state, tuple(held))


def _played(stop: Stop, text: str) -> tuple[Move, Stop]:
    """Where part of the rack is not known, the move may use any tile that could be there."""
    state = checked(stop.state)
    referee.check_not_over(state)
    seen = state.with_rack(b"") if stop.missing else state
    move = referee.check(seen, notation.parse(seen, text), allow_phony=True)
    tiles = codes_of(move).tiles
    if stop.missing and len(tiles) > stop.held[0]:
        raise IllegalMoveError(f"the move uses {len(tiles)} tiles, but the rack is down to {stop.held[0]}")
    if stop.missing and len(tiles) == stop.held[0] and not stop.bag:
        seen = state.with_rack(tiles)
    after = seen.played(move)
    if stop.missing and state.rack:
        if len(without(tiles, state.rack)) > stop.missing:
            referee.check(state, move, allow_phony=True)
        if not (after.ending or codes_of(move).hidden):
            after = replace(after, racks=(*after.racks[:-1], without(state.rack, tiles)))
    short = max(0, len(tiles) - stop.bag) if move.kind == "play" else 0
    return move, Stop(after, (*stop.held[1:], max(0, stop.held[0] - short)), seen.is_left_uncounted(move))


def _amended(stop: Stop, step: Step) -> Stop:
    state, rules = stop.state, stop.state.rules
    if any(given is not None and len(given) != state.players for given in (step.racks, step.scores)):
        raise FormatError(
            f"after {step.move[:40]}, give a rack or a score for each of {state.players} players"
        )
    if step.racks is not None:
        state = replace(state, racks=tuple(map(rules.tiles.encode_rack, step.racks)))
    if step.scores is not None:
        state = replace(state, scores=tuple(step.scores))
    if step.board is not None:
        squares = cgp.read_board(step.board.split("/"), rules)
        state = replace(state, squares=squares, countdown=Countdown(), last_move=None, known_ending=None)
    check_limits(state)
    return stop._replace(state=state) if step.board is None else _stop_at(state)


def _rows(number: int, before: State, move: Move, played: State, amended: State) -> list[Row]:
    players, decode = before.players, before.rules.tiles.decode
    moved = before.after(move).scores
    rows = [Row(number, (number - 1) % players, move.kind, move, "", move.score, moved[-1])]
    for place in (players - 1, *range(players - 1)):
        seat, counted, total = (number + place) % players, played.scores[place], amended.scores[place]
        if gain := counted - moved[place]:
            tiles = decode(bytes(sorted(played.rack + played.unseen)) if gain > 0 else played.racks[place])
            rows.append(
                Row(number, seat, "end_points" if gain > 0 else "end_penalty", None, tiles, gain, counted)
            )
        if total != counted:
            rows.append(Row(number, seat, "correction", None, "", total - counted, total))
    return rows
