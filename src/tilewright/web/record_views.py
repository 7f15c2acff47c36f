"""Records and reviews as the browser draws them."""

from collections.abc import Iterator
from itertools import takewhile

from tilewright.game.position import state_of
from tilewright.records import header
from tilewright.records.gcg import TURN_KINDS, Entry, Pragma
from tilewright.records.record import Record, knows_word_list, replay_of
from tilewright.records.start import read_start
from tilewright.reviews.findings import is_best, is_mistake
from tilewright.reviews.review import Review
from tilewright.storage.games import resignation_note
from tilewright.web.answers import View, in_words
from tilewright.web.views import snapshot_view, study_view


def record_view(record: Record, resigned: int | None = None) -> View:
    """`resigned` is the seat that gave up, where more than the record is known."""
    turns = [
        turn.as_dict() | {"played": turn.move.as_dict(), "position": snapshot_view(state_of(turn.position))}
        for turn in record.turns
    ]
    start_scores = _start_scores(record)
    return record.as_dict() | {
        "turns": turns,
        "start_scores": start_scores,
        "events": list(_events(record, start_scores)),
        "resigned": _noted_resignation(record) if resigned is None else resigned,
        "knows_list": knows_word_list(record),
        "final": study_view(record.position()),
        "gcg": record.to_gcg(),
        "warnings": [*map(in_words, record.warnings)],
    }


def _start_scores(record: Record) -> list[int]:
    start = replay_of(record).start
    if start is None:
        return [0] * len(record.players)
    return list(read_start(start.text, record.rules, record.lexicon)[0].scores)


def _noted_resignation(record: Record) -> int | None:
    last = takewhile(lambda line: isinstance(line, Pragma), reversed(replay_of(record).lines))
    notes = [line.text for line in last if isinstance(line, Pragma) and line.key == "note"]
    seats = [seat for seat, name in enumerate(record.players) if resignation_note(name) in notes]
    return seats[0] if len(seats) == 1 and not record.is_over else None


def _events(record: Record, start_scores: list[int]) -> Iterator[View]:
    lines, number, totals = replay_of(record).lines, 0, list(start_scores)
    seats = header.read_seats(lines)
    for entry in (line for line in lines if isinstance(line, Entry)):
        number += entry.kind in TURN_KINDS
        turn, seat = record.turns[number - 1] if number else None, header.seat_of(entry.nick, seats) or 0
        challenger = None
        if entry.kind == "challenge_penalty" or (entry.kind == "pass" and turn and turn.forfeited):
            challenger = seat
        elif entry.kind in ("withdrawn", "challenge_bonus") and len(seats) == 2:
            challenger = 1 - seat
        score, total = entry.score or 0, entry.total or 0
        correction, totals[seat] = total - score - totals[seat], total
        yield {
            "turn": number,
            "seat": seat,
            "kind": entry.kind,
            "move": str(turn.move) if turn and entry.kind in TURN_KINDS else None,
            "score": score,
            "total": total,
            "correction": correction,
            "challenger": challenger,
            "invalid": turn.phonies if turn and entry.kind == "withdrawn" else [],
            "tiles": entry.tiles if entry.kind in ("end_points", "end_penalty") else None,
        }


def review_view(result: Review) -> View:
    turns = [
        turn.as_dict() | {"is_best": is_best(turn), "is_mistake": is_mistake(turn)} for turn in result.turns
    ]
    return result.as_dict() | {"turns": turns, "warnings": [*map(in_words, result.warnings)]}
