"""Games in SQLite. A change is on the disk before its call returns, and none overwrites another unseen."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from starlette.exceptions import HTTPException

from tilewright.errors import FormatError
from tilewright.records.saved import dump_game, load_game
from tilewright.web.answers import View
from tilewright.web.duel import Duel

SCHEMA_VERSION = 1
LISTED = 200

_SCHEMA = """
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    updated TEXT NOT NULL,
    level TEXT NOT NULL,
    seat INTEGER NOT NULL,
    resigned INTEGER NOT NULL,
    summary TEXT NOT NULL,
    game TEXT NOT NULL
)
"""


def stale() -> HTTPException:
    return HTTPException(409, "the game has moved on, perhaps in another tab, so that was not done")


class Store:
    """Safe for any number of threads and processes: each call has a connection of its own."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with self._transaction() as database:
                database.execute("BEGIN IMMEDIATE")
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version == 0:
                    database.execute(_SCHEMA)
                    database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        except sqlite3.Error as error:
            raise FormatError(f"cannot open the saved games in {path}: {error}") from None
        if version > SCHEMA_VERSION:
            raise FormatError(f"{path} has schema version {version}, which needs a newer Tilewright")

    def add(self, duel: Duel) -> None:
        duel.id = secrets.token_hex(6)
        with self._transaction() as database:
            database.execute(
                "INSERT INTO games"
                " VALUES (:id, :revision, :updated, :level, :seat, :resigned, :summary, :game)",
                _row(duel),
            )

    def load(self, game_id: str) -> Duel:
        with self._transaction() as database:
            query = "SELECT game, level, seat, resigned, revision FROM games WHERE id = ?"
            row = database.execute(query, (game_id,)).fetchone()
        if row is None:
            raise _missing(game_id)
        game, level, seat, resigned, revision = row
        return Duel(load_game(game), level, seat, bool(resigned), game_id, revision)

    def save(self, duel: Duel) -> None:
        """Write the next revision, unless someone else has since `duel` was loaded."""
        with self._transaction() as database:
            changed = database.execute(
                "UPDATE games SET revision = :revision + 1, updated = :updated, resigned = :resigned,"
                " summary = :summary, game = :game WHERE id = :id AND revision = :revision",
                _row(duel),
            ).rowcount
        if not changed:
            raise stale()
        duel.revision += 1

    def delete(self, game_id: str) -> None:
        with self._transaction() as database:
            if not database.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                raise _missing(game_id)

    def summaries(self) -> list[View]:
        """The newest games first. None is replayed, so one whose word list is gone is still listed."""
        with self._transaction() as database:
            query = "SELECT summary, updated FROM games ORDER BY updated DESC LIMIT ?"
            rows = database.execute(query, (LISTED,)).fetchall()
        return [json.loads(summary) | {"updated": updated} for summary, updated in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=10)) as database, database:
            database.execute("PRAGMA synchronous = EXTRA")
            yield database


def _missing(game_id: str) -> HTTPException:
    return HTTPException(404, f"there is no game {game_id[:40]!r}")


def _row(duel: Duel) -> View:
    return vars(duel) | {
        "updated": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "summary": json.dumps(duel.summary()),
        "game": dump_game(duel.game),
    }
