"""What the reviews of a player's games add up to. `names` are all those that the player goes by."""

import json
import sqlite3
from collections.abc import Collection
from typing import Any

from tilewright.records.replay import START
from tilewright.storage.identity import player_key
from tilewright.storage.records import marks

_IS_PUZZLE = "cause IS NOT NULL AND cause != 'challenge'"


def _mine(names: Collection[str]) -> tuple[str, list[Any]]:
    return f"player IN ({marks(names)})", [player_key(name) for name in names]


def games(connection: sqlite3.Connection, names: Collection[str], since: str) -> list[sqlite3.Row]:
    """The player's seat in each game, oldest first. Positions that were only played out are no games."""
    mine, keys = _mine(names)
    return connection.execute(
        "SELECT game, date, score, spread, result, seats.turns, judged, mistake_index,"
        " reviewed = records.turns AS is_whole FROM seats CROSS JOIN records ON id = game"
        f" WHERE {mine} AND NOT is_engine AND date >= ?"
        " AND NOT (source = 'played' AND (SELECT instr(gcg, ?) FROM texts WHERE texts.game = id))"
        " ORDER BY date, id",
        [*keys, since, f"\n#{START} "],
    ).fetchall()


def losses(connection: sqlite3.Connection, names: Collection[str], games: list[int]) -> list[sqlite3.Row]:
    """The mistakes of each stage, cause and grade in these games."""
    mine, keys = _mine(names)
    return connection.execute(
        "SELECT stage, cause, grade, count(*) AS mistakes, total(mistake_index) AS mistake_index,"
        " total(win_loss) AS win_loss, total(equity_loss) AS equity_loss"
        f" FROM verdicts INDEXED BY mistakes_by_player WHERE {mine} AND cause IS NOT NULL"
        " AND +game IN (SELECT value FROM json_each(?))"  # With the +, the index is read straight through.
        " GROUP BY player, stage, cause, grade",
        [*keys, json.dumps(games)],
    ).fetchall()


def words(connection: sqlite3.Connection, names: Collection[str], since: str) -> dict[str, int]:
    """Each word missed with the number of times, most often first, then longest."""
    mine, keys = _mine(names)
    query = (
        f"SELECT word, count(*) FROM missed_words WHERE {mine}"
        " AND game NOT IN (SELECT id FROM records WHERE date < ?)"
        " GROUP BY word ORDER BY 2 DESC, length(word) DESC, word"
    )
    return dict(connection.execute(query, [*keys, since]).fetchall())


def words_without_cards(connection: sqlite3.Connection, names: Collection[str], lexicon: str) -> list[str]:
    mine, keys = _mine(names)
    query = f"SELECT DISTINCT word FROM missed_words WHERE {mine} AND lexicon = ? AND NOT has_card"
    return [word for (word,) in connection.execute(query, [*keys, lexicon])]


def lists_without_cards(connection: sqlite3.Connection, names: Collection[str]) -> dict[str, int]:
    """For each word list, the number of `words_without_cards`."""
    mine, keys = _mine(names)
    query = f"SELECT lexicon, count(DISTINCT word) FROM missed_words WHERE {mine} AND NOT has_card GROUP BY 1"
    return dict(connection.execute(query, keys).fetchall())


def note_cards(connection: sqlite3.Connection, names: Collection[str], lexicon: str) -> None:
    mine, keys = _mine(names)
    query = f"UPDATE missed_words SET has_card = 1 WHERE {mine} AND lexicon = ? AND NOT has_card"
    connection.execute(query, [*keys, lexicon])


def _puzzles(names: Collection[str], grades: Collection[str]) -> tuple[str, list[Any]]:
    mine, keys = _mine(names)
    return f"{mine} AND {_IS_PUZZLE} AND grade IN ({marks(grades)})", [*keys, *grades]


_TRIED = (
    "cards AS c CROSS JOIN verdicts AS v INDEXED BY mistakes_by_game"
    " ON v.game = c.game AND v.turn = c.turn AND c.lexicon IS NULL"
)


def next_puzzle(
    connection: sqlite3.Connection, names: Collection[str], grades: Collection[str], now: float
) -> tuple[int, int] | None:
    """The game and the turn of the retry that is longest due, or else of the latest game's worst mistake."""
    wanted, values = _puzzles(names, grades)
    due = f"SELECT v.game, v.turn FROM {_TRIED} WHERE {wanted} AND due <= ? ORDER BY due LIMIT 1"
    untried = (
        "SELECT v.game, v.turn FROM records"
        " CROSS JOIN verdicts AS v INDEXED BY mistakes_by_game ON v.game = id"
        f" WHERE {wanted} AND NOT EXISTS (SELECT 1 FROM cards WHERE game = v.game AND turn = v.turn)"
        " ORDER BY date DESC, id DESC, mistake_index DESC, win_loss DESC, v.turn LIMIT 1"
    )
    row = connection.execute(due, [*values, now]).fetchone() or connection.execute(untried, values).fetchone()
    return (row[0], row[1]) if row else None


def count_puzzles(
    connection: sqlite3.Connection, names: Collection[str], grades: Collection[str], now: float
) -> tuple[int, int, int]:
    """All, those due again, and those never tried."""
    wanted, values = _puzzles(names, grades)
    query = f"SELECT count(*) FROM verdicts INDEXED BY mistakes_by_player WHERE {wanted}"
    (total,) = connection.execute(query, values).fetchone()
    query = f"SELECT count(*), total(due <= ?) FROM {_TRIED} WHERE {wanted}"
    tried, due = connection.execute(query, [now, *values]).fetchone()
    return total, int(due), total - tried


def card_of(connection: sqlite3.Connection, game: int, turn: int) -> sqlite3.Row:
    """A retry gets its card when it is first answered."""
    connection.execute("INSERT OR IGNORE INTO cards (game, turn) VALUES (?, ?)", (game, turn))
    query = "SELECT * FROM cards WHERE game = ? AND turn = ?"
    row: sqlite3.Row = connection.execute(query, (game, turn)).fetchone()
    return row
