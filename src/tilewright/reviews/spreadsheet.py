"""Reviews as CSV, a row for each turn."""

import csv
import io
from collections.abc import Iterable

from tilewright.files import printable
from tilewright.reviews.findings import GameReview, findings_of

_COLUMNS = (
    "game turn player rack rack_known move score total withdrawn phonies unlisted best best_score "
    "equity_loss win win_loss luck missed_bingos method proven skipped notes missed_challenge "
    "grade cause stage mistake_index blown_endgame equity_loss_error win_loss_error missed_words explanation"
)


def _as_text(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula; an apostrophe before it keeps it text."""
    if not isinstance(cell, str):
        return str(cell).lower() if isinstance(cell, bool) else cell
    text = " ".join(printable(cell).split())
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


def as_table(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Any table, with its text kept as text."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in (columns, *rows))
    return text.getvalue()


def to_csv(reviews: Iterable[tuple[str, GameReview]]) -> str:
    """`reviews` are pairs of a file's name and its review."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS.split())
    for name, review in reviews:
        for judged in review.turns:
            turn, best = judged.turn, judged.best
            row = judged.as_dict() | {
                "game": name,
                "player": review.record.players[turn.seat],
                "phonies": " ".join(turn.phonies),
                "unlisted": " ".join(turn.unlisted),
                "best": str(best.move) if best else None,
                "best_score": best.move.score if best else None,
                "missed_bingos": ", ".join(map(str, judged.missed_bingos)),
                "missed_challenge": " ".join(findings_of(judged).unchallenged),
                "missed_words": " ".join(judged.missed_words),
                "explanation": " ".join(judged.explanation),
                "notes": " / ".join(turn.notes),
            }
            writer.writerow([_as_text(row[column]) for column in _COLUMNS.split()])
    return text.getvalue()
