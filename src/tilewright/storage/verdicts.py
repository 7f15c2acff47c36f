"""The reviews of a player's games, a row for each turn, and the totals that are kept beside them.

A verdict is the dict that `reviews.stored` makes. It is kept whole, and a few keys are copied to columns.
"""

import json
import sqlite3
from collections.abc import Collection, Mapping
from typing import Any

Verdict = Mapping[str, Any]

_COPIED = ("seat", "deep", "stage", "grade", "cause", "mistake_index", "win_loss", "equity_loss")


def load(connection: sqlite3.Connection, game_id: int) -> list[dict[str, Any]]:
    rows = connection.execute("SELECT data FROM verdicts WHERE game = ? ORDER BY turn", (game_id,))
    return [json.loads(data) for (data,) in rows]


def load_one(connection: sqlite3.Connection, game_id: int, turn: int) -> dict[str, Any] | None:
    query = "SELECT data FROM verdicts WHERE game = ? AND turn = ?"
    row = connection.execute(query, (game_id, turn)).fetchone()
    return json.loads(row[0]) if row else None


def save(connection: sqlite3.Connection, game_id: int, verdict: Verdict) -> None:
    """Keep a turn's verdict, unless it is quick and the one that is there is deep."""
    key = game_id, verdict["turn"]
    updates = ", ".join(f"{name} = excluded.{name}" for name in ("data", *_COPIED))
    changed = connection.execute(
        f"INSERT INTO verdicts (game, turn, data, {', '.join(_COPIED)})"
        f" VALUES (?, ?, ?{', ?' * len(_COPIED)})"
        f" ON CONFLICT (game, turn) DO UPDATE SET {updates} WHERE excluded.deep >= deep",
        (*key, json.dumps(verdict, separators=(",", ":")), *(verdict[name] for name in _COPIED)),
    ).rowcount
    if changed:
        words = verdict["missed_words"]
        connection.execute(
            "DELETE FROM missed_words WHERE game = ? AND turn = ?"
            " AND word NOT IN (SELECT value FROM json_each(?))",
            (*key, json.dumps(words)),
        )
        (lexicon,) = connection.execute("SELECT lexicon FROM texts WHERE game = ?", (game_id,)).fetchone()
        connection.executemany(
            "INSERT OR IGNORE INTO missed_words (game, turn, word, seat, lexicon) VALUES (?, ?, ?, ?, ?)",
            [(*key, word, verdict["seat"], lexicon.lower()) for word in words],
        )


def set_aside(connection: sqlite3.Connection, game_id: int, turns: Collection[int]) -> None:
    """Remove the verdicts on these turns. The deep ones are kept apart, for `take_back`."""
    for turn in turns:
        connection.execute(
            "INSERT INTO set_aside SELECT game, data FROM verdicts WHERE game = ? AND turn = ? AND deep",
            (game_id, turn),
        )
        connection.execute("DELETE FROM verdicts WHERE game = ? AND turn = ?", (game_id, turn))


def those_set_aside(connection: sqlite3.Connection, game_id: int) -> dict[int, dict[str, Any]]:
    rows = connection.execute("SELECT rowid, data FROM set_aside WHERE game = ?", (game_id,))
    return {number: json.loads(data) for number, data in rows}


def take_back(connection: sqlite3.Connection, game_id: int, number: int) -> None:
    """`number` is a key of `those_set_aside`."""
    (data,) = connection.execute("SELECT data FROM set_aside WHERE rowid = ?", (number,)).fetchone()
    connection.execute("DELETE FROM set_aside WHERE rowid = ?", (number,))
    save(connection, game_id, json.loads(data))


def add_up(connection: sqlite3.Connection, game_id: int) -> None:
    """Call this in the transaction that changed the game's verdicts."""
    connection.execute(
        "UPDATE records SET (reviewed, deeply) ="
        " (SELECT count(*), total(deep) FROM verdicts WHERE game = :game) WHERE id = :game",
        {"game": game_id},
    )
    connection.execute(
        "UPDATE seats SET (judged, mistake_index) = (SELECT count(*), round(sum(mistake_index), 2)"
        " FROM verdicts WHERE game = :game AND seat = seats.seat AND coalesce(grade, cause) IS NOT NULL)"
        " WHERE game = :game",
        {"game": game_id},
    )
    for table in "verdicts", "missed_words":
        player = f"(SELECT player FROM seats WHERE game = :game AND seat = {table}.seat AND NOT is_engine)"
        query = f"UPDATE {table} SET player = {player} WHERE game = :game AND player IS NOT {player}"
        connection.execute(query, {"game": game_id})
