"""The table of positions that were saved under a name. No change overwrites another unseen."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime

from tilewright.errors import FormatError, check_name
from tilewright.storage.database import Database
from tilewright.storage.errors import MissingError, StaleError

VERSION = 1


@dataclass(frozen=True)
class SavedPosition:
    name: str
    revision: int
    """The number of times that it has been saved."""
    updated: str
    cgp: str
    address: str
    """What follows `#/analyse?` in a link to it, which has its rules and its variations too."""


def save(database: Database, name: str, cgp: str, address: str, revision: int = 0) -> SavedPosition:
    """Raises `StaleError` if the name has a position, and `revision` is not that position's."""
    name = name.strip()
    check_name("a position's name", name)
    updated = datetime.now(UTC).isoformat(timespec="milliseconds")
    text = json.dumps({"version": VERSION, "cgp": cgp, "address": address})
    with database.writing() as connection:
        old = connection.execute("SELECT revision FROM positions WHERE name = ?", (name,)).fetchone()
        if old and old["revision"] != revision:
            raise StaleError(
                f"{name} has changed since it was opened"
                if revision
                else f"there is already a position {name}"
            )
        connection.execute(
            "INSERT OR REPLACE INTO positions (name, revision, updated, position) VALUES (?, ?, ?, ?)",
            (name, revision + 1, updated, text),
        )
    return SavedPosition(name, revision + 1, updated, cgp, address)


def listed(database: Database) -> list[SavedPosition]:
    """The newest first."""
    with database.reading() as connection:
        rows = connection.execute("SELECT * FROM positions ORDER BY updated DESC, name").fetchall()
    return [_read(row["name"], row["revision"], row["updated"], row["position"]) for row in rows]


def delete(database: Database, name: str) -> None:
    with database.writing() as connection:
        if not connection.execute("DELETE FROM positions WHERE name = ?", (name,)).rowcount:
            raise MissingError(f"there is no position {name[:100]!r}")


def _read(name: str, revision: int, updated: str, text: str) -> SavedPosition:
    saved = json.loads(text)
    if saved["version"] > VERSION:
        raise FormatError(
            f"the position {name} has version {saved['version']}, which needs a newer Tilewright"
        )
    return SavedPosition(name, revision, updated, saved["cgp"], saved["address"])
