"""The tables of a player's own games: `records` to list them, `texts` to open them, and `seats`."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tilewright.errors import FormatError
from tilewright.records import header
from tilewright.records.record import Record, knows_word_list, read_record, replay_of
from tilewright.records.replay import FORFEIT
from tilewright.storage.database import row_of
from tilewright.storage.errors import MissingError
from tilewright.storage.identity import fingerprint, player_key
from tilewright.words import kept, stored
from tilewright.words.pairing import Defaults

Source = Literal["imported", "entered", "played"]
Depth = Literal["none", "partial", "quick", "deep"]

_JUDGED_SHARE = 0.75
"""Of a player's turns. With fewer, the sum of the mistakes that were found says little about the game."""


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
    """None until the review is whole, and for a player with under three quarters of their turns judged."""
    judged: tuple[int, ...]
    """Of each player's `own_turns`. A turn with an unknown rack is not judged."""
    own_turns: tuple[int, ...]

    def as_dict(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()
        }


def marks(values: Collection[object]) -> str:
    """The placeholders for `IN (...)`. SQLite would take an empty list for a reason to use no index."""
    return ", ".join("?" * len(values)) or "NULL"


def has_index(seat: sqlite3.Row) -> bool:
    """Whether enough of a player's turns were judged for their mistake index to stand for the game."""
    return bool(seat["judged"] >= _JUDGED_SHARE * seat["turns"] > 0)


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
        is_engine = seat in old["engines"]
        connection.execute(
            "INSERT INTO seats (game, seat, player, name, is_engine, score, spread, result, turns)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (game_id, seat, player_key(name), name, is_engine, score, spread, results[seat], turns),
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


def texts_with(connection: sqlite3.Connection, phrases: Sequence[str], least: int) -> Iterator[sqlite3.Row]:
    """The number and the GCG of each game that has at least so many of the phrases; the latest first."""
    found = " + ".join(["(instr(gcg, ?) > 0)"] * len(phrases)) or "0"
    query = f"SELECT game, gcg FROM texts WHERE {found} >= ? ORDER BY game DESC"
    return connection.execute(query, (*phrases, least))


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
    return _kept(connection, _row(connection, "records", game_id))


def summaries(
    connection: sqlite3.Connection, players: Collection[str], limit: int, offset: int
) -> list[KeptGame]:
    """The newest first; with `players`, only games that one of them was in. None is replayed."""
    condition, values = _of_players(players)
    query = f"SELECT * FROM records WHERE {condition} ORDER BY date DESC, id DESC LIMIT ? OFFSET ?"
    rows = connection.execute(query, (*values, limit, offset)).fetchall()
    return [_kept(connection, row) for row in rows]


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


def has_person(connection: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM seats WHERE player = ? AND NOT is_engine"
    return connection.execute(query, (player_key(name),)).fetchone() is not None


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
    if (row := row_of(connection, table, game_id)) is None:
        raise MissingError(f"there is no game {game_id} among your games")
    return row


def _kept(connection: sqlite3.Connection, row: sqlite3.Row) -> KeptGame:
    fields, is_whole = json.loads(row["summary"]), row["reviewed"] == row["turns"]
    del fields["engines"]
    query = "SELECT mistake_index, judged, turns FROM seats WHERE game = ? ORDER BY seat"
    seats = connection.execute(query, (row["id"],)).fetchall()
    fields |= {name: tuple(fields[name]) for name in ("players", "scores")}
    fields |= {name: row[name] for name in ("id", "source", "date", "turns")}
    return KeptGame(
        **fields,
        review=_depth(row),
        mistake_index=tuple(
            seat["mistake_index"] if is_whole and has_index(seat) else None for seat in seats
        ),
        judged=tuple(seat["judged"] for seat in seats),
        own_turns=tuple(seat["turns"] for seat in seats),
    )


def _depth(row: sqlite3.Row) -> Depth:
    if not row["reviewed"]:
        return "none"
    return (
        "partial" if row["reviewed"] < row["turns"] else "quick" if row["deeply"] < row["turns"] else "deep"
    )
