"""The table of games between a person and the engine. No change overwrites another unseen."""

import json
import secrets
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from tilewright.game.game import Game
from tilewright.players.duel import Clock, Duel
from tilewright.players.specs import built_in
from tilewright.records.gcg import Entry, Pragma
from tilewright.records.header import seats_for
from tilewright.records.history import lines_of
from tilewright.records.record import Record
from tilewright.records.saved import dump_game, load_game
from tilewright.storage.database import Database
from tilewright.storage.errors import MissingError, StaleError

LISTED = 200

_SPECS = {"champion": "champion:seconds=2"}
"""The player for each level that is not simply the built-in one of its name."""
_CHOSEN = "FROM games WHERE NOT ? OR json_extract(summary, '$.over')"
_MOVED_ON = "the game has moved on, perhaps in another tab, so that was not done"


@dataclass
class StoredGame:
    """`revision` counts the times that it has been saved."""

    duel: Duel
    level: str
    id: str
    revision: int

    @property
    def seat(self) -> int:
        """The person's."""
        return self.duel.people[0]

    def record(self) -> Record:
        """It shows every rack, and has any time penalty and a note of a resignation."""
        game, lines = self.duel.game, lines_of(self.duel.game)
        nick = seats_for(game.players)[self.seat].nick
        lines += [
            Entry(nick, each.kind, each.rack, "", each.score, each.total) for each in self.duel.overtime
        ]
        if self.duel.resigned is not None:
            lines.append(Pragma("note", resignation_note(game.players[self.seat])))
        return Record(lines, game.rules, game.lexicon, [])

    def summary(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "players": self.duel.game.players,
            "seat": self.seat,
            "level": self.level,
            "scores": self.duel.scores,
            "over": self.duel.is_over,
            "resigned": self.duel.resigned is not None,
            "winner": self.duel.winner,
        }


def add(database: Database, game: Game, level: str, seat: int, clock: Clock | None = None) -> StoredGame:
    """Keep a game for two, with the person in `seat` and a built-in `level` in the other."""
    stored = StoredGame(_duel(game, level, seat, False, clock), level, secrets.token_hex(6), 0)
    with database.writing() as connection:
        connection.execute(
            "INSERT INTO games (id, revision, updated, level, seat, resigned, summary, game, clock)"
            " VALUES (:id, :revision, :updated, :level, :seat, :resigned, :summary, :game, :clock)",
            _row(stored),
        )
    return stored


def load(database: Database, game_id: str, revision: int | None = None) -> StoredGame:
    """Raises `StaleError` if `revision` is given and is not the current one."""
    with database.reading() as connection:
        row = connection.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise _missing(game_id)
    if revision not in (None, row["revision"]):
        raise StaleError(_MOVED_ON)
    clock = None if row["clock"] is None else Clock(row["clock"], row["time_used"])
    duel = _duel(load_game(row["game"]), row["level"], row["seat"], row["resigned"], clock)
    return StoredGame(duel, row["level"], game_id, row["revision"])


def save(database: Database, stored: StoredGame) -> None:
    """Write the next revision. Raises `StaleError` if someone else has since `stored` was loaded."""
    row = _row(stored)
    with database.writing() as connection:
        changed = connection.execute(
            "UPDATE games SET revision = :revision + 1, updated = :updated, resigned = :resigned,"
            " summary = :summary, game = :game, time_used = :time_used"
            " WHERE id = :id AND revision = :revision",
            row,
        ).rowcount
    if not changed:
        raise StaleError(_MOVED_ON)
    stored.revision += 1


def delete(database: Database, game_id: str) -> None:
    with database.writing() as connection:
        if not connection.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
            raise _missing(game_id)


def count(database: Database, finished: bool = False) -> int:
    with database.reading() as connection:
        return int(connection.execute(f"SELECT count(*) {_CHOSEN}", (finished,)).fetchone()[0])


def summaries(
    database: Database, offset: int = 0, limit: int = LISTED, finished: bool = False
) -> list[dict[str, Any]]:
    """The newest games first. None is replayed, so one whose word list is gone is still listed."""
    with database.reading() as connection:
        query = f"SELECT summary, updated {_CHOSEN} ORDER BY updated DESC, id LIMIT ? OFFSET ?"
        rows = connection.execute(query, (finished, limit, offset)).fetchall()
    return [json.loads(summary) | {"updated": updated} for summary, updated in rows]


def to_file(database: Database) -> list[sqlite3.Row]:
    """The id and the time of each game that is over, and not yet among the player's own."""
    query = (
        "SELECT id, updated FROM games WHERE NOT filed AND json_extract(summary, '$.over') ORDER BY updated"
    )
    with database.reading() as connection:
        return connection.execute(query).fetchall()


def mark_filed(connection: sqlite3.Connection, game_id: str) -> bool:
    """False if someone else has filed it meanwhile."""
    query = "UPDATE games SET filed = 1 WHERE id = ? AND NOT filed"
    return bool(connection.execute(query, (game_id,)).rowcount)


def resignation_note(name: str) -> str:
    """GCG has no line for it, so the record of a game against the engine ends with this note."""
    return f"{name} resigned."


def _duel(game: Game, level: str, seat: int, resigned: bool, clock: Clock | None) -> Duel:
    engine = {1 - seat: built_in(_SPECS.get(level, level))}
    return Duel(game, engine, resigned=seat if resigned else None, clock=clock)


def _missing(game_id: str) -> MissingError:
    return MissingError(f"there is no game {game_id[:40]!r}")


def _row(stored: StoredGame) -> dict[str, Any]:
    summary, clock = stored.summary(), stored.duel.clock
    return summary | {
        "clock": clock and clock.allowed,
        "time_used": clock.used if clock else 0,
        "revision": stored.revision,
        "updated": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "summary": json.dumps(summary),
        "game": dump_game(stored.duel.game),
    }
