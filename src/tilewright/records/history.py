"""A `Game` as the lines of a record."""

from dataclasses import replace

from tilewright.game.dealing import Deal
from tilewright.game.game import Game, events_by_action, is_challenge, steps_of
from tilewright.game.move import dotted
from tilewright.game.steps import Event
from tilewright.records import header
from tilewright.records.gcg import Entry, Line, Pragma
from tilewright.records.replay import FAILED_CHALLENGE, FORFEIT, STALLED, START
from tilewright.records.start import write_start


def lines_of(game: Game) -> list[Line]:
    seats = header.seats_for(game.players)
    lines: list[Line] = [*header.seat_pragmas(seats)]
    first, last = steps_of(game)[0].table, steps_of(game)[-1]
    if not Deal(replace(first, racks=(b"",) * first.players)).is_usual:
        lines.append(Pragma(START, write_start(first)))
    lost_turns = _lost_turns(game)
    for index, event in enumerate(game.history):
        lines.append(_entry(event, seats[event.seat].nick))
        if index in lost_turns:
            lines.append(Pragma("note", FAILED_CHALLENGE))
    if last.forfeit is not None:
        lines.append(Pragma(FORFEIT, seats[last.forfeit].nick))
    elif last.zero_plays_count and last.ending == "scoreless_turns" and not game.rules.stall_penalty:
        lines.append(Pragma(STALLED, ""))  # Neither the moves nor any leftovers show that it is over.
    elif not game.is_over:
        lines += [Pragma(f"rack{seat + 1}", rack) for seat in range(len(seats)) if (rack := game.rack(seat))]
    return lines


def _lost_turns(game: Game) -> set[int]:
    """The indexes in the history of the passes that paid for a failed challenge."""
    return {
        index
        for index, (action, event) in enumerate(events_by_action(game))
        if is_challenge(action) and event.kind == "pass"
    }


def _entry(event: Event, nick: str) -> Entry:
    tiles = event.rack
    if event.move:
        tiles = dotted(event.move) if event.kind == "play" else event.move.tiles
    rack = "" if event.kind == "end_points" else event.rack
    return Entry(nick, event.kind, rack, tiles, event.score, event.total)
