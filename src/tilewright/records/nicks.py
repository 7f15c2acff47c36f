"""Telling apart players who have the same nick, as they may in Quackle's files."""

from collections.abc import Sequence
from dataclasses import replace

from tilewright.records.gcg import TURN_KINDS, Entry, Line
from tilewright.records.header import Seat, seat_of


def with_own_nicks(lines: Sequence[Line], seats: Sequence[Seat], warnings: list[str]) -> Sequence[Line]:
    """Turns go round. Other events go to the player whom the last play, the total or the rack suggests."""
    shared = sorted({seat.shared_nick for seat in seats} - {""})
    warnings += [
        f"two players have the nick {nick[:40]!r}, so they are taken to move in turn" for nick in shared
    ]
    if not shared:
        return lines
    mover = maker = len(seats) - 1
    totals, racks, counted = [0] * len(seats), [""] * len(seats), set[tuple[int, str]]()

    def likelihood(seat: int, entry: Entry) -> tuple[object, ...]:
        if entry.kind in TURN_KINDS or entry.kind == "challenge_penalty":
            return (-((seat - mover - 1) % len(seats)),)
        if entry.kind not in ("end_penalty", "time_penalty"):
            return (seat == maker,)
        adds_up, holds = (
            totals[seat] + (entry.score or 0) == entry.total,
            sorted(entry.rack) == sorted(racks[seat]),
        )
        return adds_up, (seat, entry.kind) not in counted, holds, seat == mover

    told = list(lines)
    for place, entry in enumerate(lines):
        if not isinstance(entry, Entry):
            continue
        seat = seat_of(entry.nick, seats) or 0
        sharing = [other for other, each in enumerate(seats) if each.shared_nick == seats[seat].nick]
        _, seat = max((likelihood(other, entry), other) for other in (seat, *sharing))
        told[place] = replace(entry, nick=seats[seat].nick)
        totals[seat] = totals[seat] + (entry.score or 0) if entry.total is None else entry.total
        counted.add((seat, entry.kind))
        if entry.kind in TURN_KINDS:
            mover, maker, racks[seat] = seat, seat if entry.kind == "play" else maker, entry.rack
    return told
