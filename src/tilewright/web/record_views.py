"""Records and reviews as the browser draws them."""

from collections.abc import Iterator

from tilewright.game.position import state_of
from tilewright.records import header
from tilewright.records.gcg import TURN_KINDS, Entry
from tilewright.records.record import Record, knows_word_list, replay_of
from tilewright.reviews.findings import is_best, is_mistake
from tilewright.reviews.review import Review
from tilewright.web.answers import View, in_words
from tilewright.web.views import snapshot_view, study_view


def record_view(record: Record) -> View:
    turns = [
        turn.as_dict() | {"played": turn.move.as_dict(), "position": snapshot_view(state_of(turn.position))}
        for turn in record.turns
    ]
    return record.as_dict() | {
        "turns": turns,
        "events": list(_events(record)),
        "knows_list": knows_word_list(record),
        "final": study_view(record.position()),
        "gcg": record.to_gcg(),
        "warnings": [*map(in_words, record.warnings)],
    }


def _events(record: Record) -> Iterator[View]:
    lines, number = replay_of(record).lines, 0
    seats = header.read_seats(lines)
    for entry in (line for line in lines if isinstance(line, Entry)):
        number += entry.kind in TURN_KINDS
        turn, seat = record.turns[number - 1] if number else None, header.seat_of(entry.nick, seats) or 0
        challenger = None
        if entry.kind == "challenge_penalty" or (entry.kind == "pass" and turn and turn.forfeited):
            challenger = seat
        elif entry.kind in ("withdrawn", "challenge_bonus") and len(seats) == 2:
            challenger = 1 - seat
        yield {
            "turn": number,
            "seat": seat,
            "kind": entry.kind,
            "move": str(turn.move) if turn and entry.kind in TURN_KINDS else None,
            "score": entry.score or 0,
            "total": entry.total or 0,
            "challenger": challenger,
            "invalid": turn.phonies if turn and entry.kind == "withdrawn" else [],
            "tiles": entry.tiles if entry.kind in ("end_points", "end_penalty") else None,
        }


def review_view(result: Review) -> View:
    turns = [
        turn.as_dict() | {"is_best": is_best(turn), "is_mistake": is_mistake(turn)} for turn in result.turns
    ]
    return result.as_dict() | {"turns": turns, "warnings": [*map(in_words, result.warnings)]}
