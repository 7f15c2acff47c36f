"""The app's database, which may turn out to be read-only or impossible to make."""

import os
import secrets
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tilewright.errors import FormatError
from tilewright.storage.database import Database, default_path
from tilewright.storage.errors import UnavailableError

FIRST_UNKEPT = 10**14
"""Games that are not kept have numbers from here on, so that an old link to one never opens another."""


def _is_writable(path: Path) -> bool:
    return all(os.access(each, os.W_OK) for each in (path, path.parent) if os.access(each, os.F_OK))


class LateDatabase:
    """Where it cannot be made or written, the app still starts, and each use tries again."""

    def __init__(self, path: Path | None) -> None:
        self._path = path or default_path()
        self._opened: Database | None = None
        self._copy: Database | None = None
        self._folder: TemporaryDirectory[str] | None = None
        self._copying = threading.Lock()
        with suppress(OSError, UnavailableError):
            self.open()

    def open(self) -> Database:
        if self._opened is None:
            try:
                self._opened = Database(self._path)
            except FormatError:
                if _is_writable(self._path):
                    raise
                raise UnavailableError("it is read-only") from None
        return self._opened

    def for_review(self, game: int | None = None) -> tuple[Database, bool]:
        """Where to review a game, or add one; and whether that is kept, or is a copy that `close` deletes."""
        if not (self._copy and game is not None and game >= FIRST_UNKEPT):
            with suppress(OSError, UnavailableError):
                if _is_writable(self._path):
                    return self.open(), True
        with self._copying:
            self._copy = self._copy or self._make_copy()
            return self._copy, False

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def _make_copy(self) -> Database:
        self._folder = TemporaryDirectory(prefix="tilewright-", ignore_cleanup_errors=True)
        path = Path(self._folder.name, self._path.name)
        if os.access(self._path, os.R_OK) and self._path.is_file():
            shutil.copyfile(self._path, path)
        copy, last = Database(path), FIRST_UNKEPT + secrets.randbelow(FIRST_UNKEPT)
        with copy.writing() as connection:
            connection.execute("DELETE FROM sqlite_sequence WHERE name = 'records'")
            connection.execute("INSERT INTO sqlite_sequence VALUES ('records', ?)", (last,))
        return copy
