"""Opening the database, bringing its schema up to date, and transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from tilewright.errors import FormatError, check_number
from tilewright.files import StrPath, data_folder
from tilewright.storage.errors import UnavailableError
from tilewright.storage.migrations import MIGRATIONS, Migration

LARGEST_ID = 2**63 - 1
_WAIT_SECONDS = 10
# On macOS a plain fsync stops at the drive's cache; fullfsync goes on to the disk.
_PRAGMAS = ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON")


class Database:
    """Safe for any number of threads and processes, as each transaction has a connection of its own.

    The default file is `games.sqlite` in the data folder. One from a later release is refused untouched.
    """

    def __init__(self, path: Path | None = None, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = path or default_path()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._migrate(migrations)
        except UnavailableError as error:
            raise FormatError(f"cannot open the database {self.path}: {error}") from None

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction that sees one state of the database."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A transaction that is on the disk when its block ends, or undone if the block raises."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None)) as connection:
                connection.row_factory = sqlite3.Row
                for pragma in _PRAGMAS:
                    connection.execute(f"PRAGMA {pragma}")
                connection.execute(begin)
                yield connection
                connection.execute("COMMIT")
        except sqlite3.Error as error:
            raise UnavailableError(str(error)) from error

    def _migrate(self, migrations: Sequence[Migration]) -> None:
        with self.reading() as connection:
            done = self._version(connection, len(migrations))
        for version, migration in enumerate(migrations[done:], done + 1):
            with self.writing() as connection:
                if self._version(connection, len(migrations)) >= version:  # Another process was quicker.
                    continue
                for step in migration:
                    connection.execute(step) if isinstance(step, str) else step(connection)
                connection.execute(f"PRAGMA user_version = {version}")

    def _version(self, connection: sqlite3.Connection, latest: int) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > latest:
            raise FormatError(f"{self.path} has schema version {version}, which needs a newer Tilewright")
        if version < 0:
            raise FormatError(f"{self.path} has schema version {version}, so it is not Tilewright's")
        return version


def default_path() -> Path:
    return data_folder() / "games.sqlite"


def database_from(database: Database | StrPath | None) -> Database:
    if isinstance(database, Database):
        return database
    return Database(None if database is None else Path(database))


def page_of(limit: int | None, offset: int) -> tuple[int, int]:
    """A caller's numbers, as LIMIT and OFFSET take them."""
    most = -1 if limit is None else check_number("the limit", limit, 0, LARGEST_ID)
    return most, check_number("the offset", offset, 0, LARGEST_ID)


def row_of(connection: sqlite3.Connection, table: str, number: int) -> sqlite3.Row | None:
    """By its rowid, which may be any whole number, however large."""
    query = f"SELECT * FROM {table} WHERE rowid = ?"
    row: sqlite3.Row | None = connection.execute(query, (max(0, min(number, LARGEST_ID)),)).fetchone()
    return row
