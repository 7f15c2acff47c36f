"""What the reviews of a player's games add up to. `names` are all those that the player goes by."""

import sqlite3
from collections.abc import Collection
from typing import Any

from tilewright.storage.records import marks, player_key

_PUZZLES = (
    "seats AS s CROSS JOIN verdicts AS v INDEXED BY mistakes ON v.game = s.game AND v.seat = s.seat"
    " AND v.cause IS NOT NULL AND v.cause != 'challenge'"
)


def _mine(names: Collection[str]) -> tuple[str, list[Any]]:
    """The condition on `seats AS s`. The engine may be called as a person is."""
    return f"s.player IN ({marks(names)}) AND NOT s.is_engine", [player_key(name) for name in names]


def games(connection: sqlite3.Connection, names: Collection[str]) -> list[sqlite3.Row]:
    """The player's seat in each game, oldest first."""
    mine, keys = _mine(names)
    return connection.execute(
        "SELECT s.game, r.date, s.score, s.spread, s.result, s.turns, s.judged, s.mistake_index,"
        " r.reviewed = r.turns AS is_whole FROM seats AS s CROSS JOIN records AS r ON r.id = s.game"
        f" WHERE {mine} ORDER BY r.date, r.id",
        keys,
    ).fetchall()


def losses(connection: sqlite3.Connection, names: Collection[str], since: str) -> list[sqlite3.Row]:
    """The mistakes of each stage, cause and grade, in the games that are wholly reviewed."""
    mine, keys = _mine(names)
    return connection.execute(
        "SELECT stage, cause, grade, count(*) AS mistakes, total(v.mistake_index) AS mistake_index,"
        " total(win_loss) AS win_loss, total(equity_loss) AS equity_loss"
        " FROM seats AS s CROSS JOIN records AS r ON r.id = s.game"
        " CROSS JOIN verdicts AS v INDEXED BY mistakes ON v.game = s.game AND v.seat = s.seat"
        f" WHERE {mine} AND r.reviewed = r.turns AND r.date >= ? AND cause IS NOT NULL GROUP BY 1, 2, 3",
        [*keys, since],
    ).fetchall()


def words(connection: sqlite3.Connection, names: Collection[str], since: str) -> dict[str, int]:
    """Each word missed with the number of times, most often first, then longest."""
    mine, keys = _mine(names)
    query = (
        "SELECT word, count(*) FROM seats AS s CROSS JOIN records AS r ON r.id = s.game"
        " CROSS JOIN missed_words AS m ON m.game = s.game AND m.seat = s.seat"
        f" WHERE {mine} AND r.date >= ? GROUP BY word ORDER BY 2 DESC, length(word) DESC, word"
    )
    return dict(connection.execute(query, [*keys, since]).fetchall())


def words_without_cards(connection: sqlite3.Connection, names: Collection[str], lexicon: str) -> list[str]:
    mine, keys = _mine(names)
    query = (
        "SELECT DISTINCT word FROM seats AS s"
        " CROSS JOIN missed_words AS m ON m.game = s.game AND m.seat = s.seat"
        f" WHERE {mine} AND NOT has_card AND lexicon = ?"
    )
    return [word for (word,) in connection.execute(query, [*keys, lexicon])]


def lists_without_cards(connection: sqlite3.Connection, names: Collection[str]) -> dict[str, int]:
    """For each word list, the number of `words_without_cards`."""
    mine, keys = _mine(names)
    query = (
        "SELECT lexicon, count(DISTINCT word) FROM seats AS s"
        f" CROSS JOIN missed_words AS m ON m.game = s.game AND m.seat = s.seat WHERE {mine} AND NOT has_card"
        " GROUP BY lexicon"
    )
    return dict(connection.execute(query, keys).fetchall())


def note_cards(connection: sqlite3.Connection, names: Collection[str], lexicon: str) -> None:
    mine, keys = _mine(names)
    connection.execute(
        "UPDATE missed_words SET has_card = 1 WHERE NOT has_card AND lexicon = ?"
        f" AND (game, seat) IN (SELECT game, seat FROM seats AS s WHERE {mine})",
        [lexicon, *keys],
    )


def next_puzzle(
    connection: sqlite3.Connection, names: Collection[str], grades: Collection[str], now: float
) -> tuple[int, int] | None:
    """The game and the turn of the retry that is longest due, or else of the latest game's worst mistake."""
    mine, keys = _mine(names)
    wanted = f"{mine} AND grade IN ({marks(grades)})"
    due = connection.execute(
        "SELECT v.game, v.turn FROM cards AS c"
        " CROSS JOIN verdicts AS v ON v.game = c.game AND v.turn = c.turn"
        " CROSS JOIN seats AS s ON s.game = v.game AND s.seat = v.seat"
        f" WHERE c.lexicon IS NULL AND due <= ? AND cause != 'challenge' AND {wanted} ORDER BY due LIMIT 1",
        [now, *keys, *grades],
    ).fetchone()
    row = (
        due
        or connection.execute(
            f"SELECT v.game, v.turn FROM records AS r CROSS JOIN {_PUZZLES} WHERE s.game = r.id AND {wanted}"
            " AND NOT EXISTS (SELECT 1 FROM cards WHERE game = v.game AND turn = v.turn)"
            " ORDER BY r.date DESC, r.id DESC, v.mistake_index DESC, win_loss DESC, v.turn LIMIT 1",
            [*keys, *grades],
        ).fetchone()
    )
    return (row[0], row[1]) if row else None


def count_puzzles(
    connection: sqlite3.Connection, names: Collection[str], grades: Collection[str], now: float
) -> tuple[int, int, int]:
    """All, those due again, and those never tried."""
    mine, keys = _mine(names)
    total, due, tried = connection.execute(
        f"SELECT count(*), total(due <= ?), count(due) FROM {_PUZZLES}"
        " LEFT JOIN cards AS c ON c.game = v.game AND c.turn = v.turn"
        f" WHERE {mine} AND grade IN ({marks(grades)})",
        [now, *keys, *grades],
    ).fetchone()
    return total, int(due), total - tried


def card_of(connection: sqlite3.Connection, game: int, turn: int) -> sqlite3.Row | None:
    row: sqlite3.Row | None = connection.execute(
        "SELECT * FROM cards WHERE game = ? AND turn = ?", (game, turn)
    ).fetchone()
    return row


def add_card(connection: sqlite3.Connection, game: int, turn: int) -> sqlite3.Row:
    """A retry gets its card when it is first answered."""
    connection.execute("INSERT OR IGNORE INTO cards (game, turn) VALUES (?, ?)", (game, turn))
    row = card_of(connection, game, turn)
    assert row is not None
    return row
