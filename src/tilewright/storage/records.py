"""The tables of a player's own games: `records` to list them, `texts` to open them, and `seats`."""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tilewright.errors import FormatError
from tilewright.game.position import state_of
from tilewright.records import header
from tilewright.records.record import Record, knows_word_list, read_record, replay_of
from tilewright.records.replay import FORFEIT
from tilewright.records.turn import Turn
from tilewright.storage.errors import MissingError
from tilewright.words import kept, stored
from tilewright.words.pairing import Defaults

Source = Literal["imported", "entered", "played"]
Depth = Literal["none", "partial", "quick", "deep"]

LARGEST_ID = 2**63 - 1
_TELLING_PLAYS = 6
"""Two games that share this many plays are one, whatever the players are called."""


@dataclass(frozen=True)
class KeptGame:
    """A game of `MyGames`, as it is listed. The tuples are by seat."""

    id: int
    source: Source
    date: str
    """Such as "2026-03-14": when it was played if that is known, and else when it was added."""
    title: str
    players: tuple[str, ...]
    scores: tuple[int, ...]
    is_over: bool
    winner: int | None
    """None for a tie, and for a game that is not over."""
    resigned: int | None
    rules: str
    lexicon: str
    turns: int
    review: Depth
    """How far every turn has been reviewed; "partial" if some have not been at all."""
    mistake_index: tuple[float | None, ...]
    """None for a player with no judged turn."""

    def as_dict(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()
        }


def player_key(name: str) -> str:
    """Names match whatever their case, and a nick matches the name with spaces for its underscores."""
    return " ".join(name.replace("_", " ").casefold().split())


def marks(values: Collection[object]) -> str:
    """The placeholders for `IN (...)`. SQLite would take an empty list for a reason to use no index."""
    return ", ".join("?" * len(values)) or "NULL"


def standing_plays(record: Record) -> list[Turn]:
    return [turn for turn in record.turns if turn.move.kind == "play" and not turn.withdrawn]


def fingerprint(record: Record) -> str:
    """The same for two records of one game, whichever racks, notes, scores and lost turns each has.

    A score sheet may not show which tile was the blank, nor whether the first play ran across.
    """
    plays = standing_plays(record)
    tiles = [
        (number, row, column, tile.upper())
        for number, turn in enumerate(plays)
        for row, column, tile in turn.move.placements
    ]
    turned = [(number, column, row, tile) for number, row, column, tile in tiles]
    parts: list[object] = [
        state_of(record.position(1)).squares.hex(),
        record.rules.layout.rows,
        min(tiles, turned),
    ]
    if len(plays) < _TELLING_PLAYS:
        others = [(turn.move.kind, turn.withdrawn) for turn in record.turns if not turn.forfeited]
        parts += [sorted(map(player_key, record.players)), others]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def find(connection: sqlite3.Connection, record: Record) -> int | None:
    row = connection.execute(
        "SELECT id FROM records WHERE fingerprint = ?", (fingerprint(record),)
    ).fetchone()
    return row[0] if row else None


def insert(
    connection: sqlite3.Connection,
    record: Record,
    source: Source,
    date: str,
    engines: Sequence[int] = (),
    resigned: int | None = None,
) -> int:
    """`engines` and `resigned` are seats."""
    game_id = connection.execute(
        "INSERT INTO records (fingerprint, source, date, turns, summary) VALUES (?, ?, ?, 0, ?)",
        (fingerprint(record), source, date, json.dumps({"engines": engines, "resigned": resigned})),
    ).lastrowid
    assert game_id is not None
    rewrite(connection, game_id, record)
    return game_id


def rewrite(connection: sqlite3.Connection, game_id: int, record: Record) -> None:
    """Put `record` in place of the game's. The caller then brings the verdicts and totals up to date."""
    old = json.loads(_row(connection, "records", game_id)["summary"])
    resigned = None if record.is_over else old["resigned"]
    results = _results(record, resigned)
    summary = {
        "title": record.title,
        "players": record.players,
        "scores": record.scores,
        "is_over": results[0] is not None,
        "winner": results.index(1) if 1 in results else None,
        "resigned": resigned,
        "engines": old["engines"],
        "rules": record.rules.name,
        "lexicon": kept.plain_name(record.lexicon),
    }
    connection.execute(
        "UPDATE records SET fingerprint = ?, turns = ?, summary = ? WHERE id = ?",
        (fingerprint(record), len(record.turns), json.dumps(summary), game_id),
    )
    words = kept.mark_of(record.lexicon) if knows_word_list(record) else None
    if words:
        kept.keep(record.lexicon)
    connection.execute(
        "INSERT OR REPLACE INTO texts VALUES (?, ?, ?, ?, ?)",
        (game_id, record.to_gcg(), header.rules_as_text(record.rules), summary["lexicon"], words),
    )
    connection.execute("DELETE FROM seats WHERE game = ?", (game_id,))
    for seat, (name, score) in enumerate(zip(record.players, record.scores, strict=True)):
        spread = score - max(record.scores[:seat] + record.scores[seat + 1 :])
        turns = sum(turn.seat == seat for turn in record.turns)
        connection.execute(
            "INSERT INTO seats (game, seat, player, name, is_engine, score, spread, result, turns)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                game_id,
                seat,
                player_key(name),
                name,
                seat in old["engines"],
                score,
                spread,
                results[seat],
                turns,
            ),
        )


def _results(record: Record, resigned: int | None) -> list[float | None]:
    """For each seat 1 for a win, 0.5 for a tie or 0 for a loss; None while the game goes on."""
    lines, loser = replay_of(record).lines, resigned
    if nick := header.text_of(lines, FORFEIT):
        loser = header.seat_of(nick, header.read_seats(lines))
    if loser is None and not record.is_over:
        return [None] * len(record.scores)
    scores = {seat: score for seat, score in enumerate(record.scores) if seat != loser}
    leaders = [seat for seat, score in scores.items() if score == max(scores.values())]
    return [(1 if len(leaders) == 1 else 0.5) * (seat in leaders) for seat in range(len(record.scores))]


def text_of(connection: sqlite3.Connection, game_id: int) -> dict[str, Any]:
    """All that a game is opened from, such as its `gcg`."""
    return dict(_row(connection, "texts", game_id))


def load(connection: sqlite3.Connection, game_id: int) -> Record:
    """With the words that it was played with, even once that list is changed or removed.

    Where those were only guessed, it gets the list that it names as soon as that is installed.
    """
    row = _row(connection, "texts", game_id)
    rules, name = header.rules_from_text(row["rules"]), row["lexicon"]
    lexicon = row["words"] and kept.began_with(name, row["words"], rules.tiles)
    if row["words"] and lexicon is None:
        if not stored.find(name):
            raise FormatError(f"game {game_id} was played with the word list {name}, which is gone: add it")
        lexicon = name
    guess = Defaults(name if stored.find(name) else None)
    return read_record(row["gcg"].encode(), f"game {game_id}", rules, lexicon, "utf-8", guess)


def summary(connection: sqlite3.Connection, game_id: int) -> KeptGame:
    return _listed(connection, [_row(connection, "records", game_id)])[0]


def summaries(
    connection: sqlite3.Connection, players: Collection[str], limit: int | None, offset: int
) -> list[KeptGame]:
    """The newest first; with `players`, only games that one of them was in. None is replayed."""
    condition, values = _of_players(players)
    query = f"SELECT * FROM records WHERE {condition} ORDER BY date DESC, id DESC LIMIT ? OFFSET ?"
    rows = connection.execute(query, (*values, -1 if limit is None else limit, offset)).fetchall()
    return _listed(connection, rows)


def count(connection: sqlite3.Connection, players: Collection[str] = ()) -> int:
    condition, values = _of_players(players)
    query = f"SELECT count(*) FROM records WHERE {condition}"
    return int(connection.execute(query, values).fetchone()[0])


def to_review(connection: sqlite3.Connection, players: Collection[str], deep: bool) -> list[int]:
    """The games whose review is not yet whole at this depth, newest first."""
    condition, values = _of_players(players)
    done = "deeply" if deep else "reviewed"
    query = f"SELECT id FROM records WHERE {condition} AND {done} < turns ORDER BY date DESC, id DESC"
    return [game_id for (game_id,) in connection.execute(query, values)]


def people(connection: sqlite3.Connection) -> dict[str, int]:
    """Everyone but the engine, with their numbers of games, most first."""
    query = (
        "SELECT min(name), count(*) FROM seats WHERE NOT is_engine GROUP BY player ORDER BY 2 DESC, player"
    )
    return dict(connection.execute(query).fetchall())


def set_date(connection: sqlite3.Connection, game_id: int, date: str) -> None:
    _row(connection, "records", game_id)
    connection.execute("UPDATE records SET date = ? WHERE id = ?", (date, game_id))


def delete(connection: sqlite3.Connection, game_id: int) -> None:
    _row(connection, "records", game_id)
    connection.execute("DELETE FROM records WHERE id = ?", (game_id,))


def _of_players(players: Collection[str]) -> tuple[str, list[str]]:
    keys = [player_key(name) for name in players]
    return f"id IN (SELECT game FROM seats WHERE player IN ({marks(keys)}))" if keys else "1", keys


def _row(connection: sqlite3.Connection, table: str, game_id: int) -> sqlite3.Row:
    query = f"SELECT * FROM {table} WHERE rowid = ?"
    row: sqlite3.Row | None = connection.execute(query, (max(0, min(game_id, LARGEST_ID)),)).fetchone()
    if row is None:
        raise MissingError(f"there is no game {game_id} among your games")
    return row


def _listed(connection: sqlite3.Connection, rows: Sequence[sqlite3.Row]) -> list[KeptGame]:
    games = []
    for row in rows:
        fields = json.loads(row["summary"])
        del fields["engines"]
        seats = connection.execute(
            "SELECT mistake_index FROM seats WHERE game = ? ORDER BY seat", (row["id"],)
        )
        fields |= {name: tuple(fields[name]) for name in ("players", "scores")}
        fields |= {name: row[name] for name in ("id", "source", "date", "turns")}
        games.append(KeptGame(**fields, review=_depth(row), mistake_index=tuple(index for (index,) in seats)))
    return games


def _depth(row: sqlite3.Row) -> Depth:
    if not row["reviewed"]:
        return "none"
    return (
        "partial" if row["reviewed"] < row["turns"] else "quick" if row["deeply"] < row["turns"] else "deep"
    )
