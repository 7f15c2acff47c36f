"""Whose games are meant: a player's names, and those of the user."""

import sqlite3
from collections.abc import Iterable
from itertools import islice

from tilewright.errors import TilewrightError, check_name, check_number
from tilewright.notices import Notice
from tilewright.storage import records, settings
from tilewright.storage.database import Database
from tilewright.storage.identity import player_key
from tilewright.study.filing import file_played_games

Names = str | Iterable[str] | None
"""One person's name, or all the names that they play under."""

YOU = "You"
"""What the app and the terminal call someone who plays the engine and gives no name."""

_MOST_NAMES = 50


def names_in(names: Names) -> tuple[str, ...]:
    found = () if names is None else (names,) if isinstance(names, str) else tuple(names)
    check_number("the number of names", len(found), 0, _MOST_NAMES)
    for name in found:
        check_name("a player's name", name.strip() if isinstance(name, str) else name)
    return tuple(name.strip() for name in found)


def whose(database: Database, player: Names) -> tuple[str, ...]:
    """The names of `player`, or else of the user, who must be known unless there are no games."""
    file_played_games(database)
    if player is not None:
        return names_in(player)
    with database.reading() as connection:
        if (names := my_names(connection)) or not (people := records.people(connection)):
            return names
    text = f"it is not known which player you are: {', '.join(islice(people, 5))}{'...' * (len(people) > 5)}"
    raise TilewrightError(Notice("who_are_you", text))


def my_names(connection: sqlite3.Connection) -> tuple[str, ...]:
    """Those that were set, or else that of whoever has most games; and `YOU`, if any game has that player."""
    names = tuple(settings.load(connection, "me", ())) or _busiest(connection)
    lacks_you = not any(map(is_you, names)) and records.has_person(connection, YOU)
    return (*names, YOU) if lacks_you else names


def is_you(name: str) -> bool:
    return player_key(name) == player_key(YOU)


def _busiest(connection: sqlite3.Connection) -> tuple[str, ...]:
    people = records.people(connection)
    most = max(people.values(), default=0)
    leaders = tuple(name for name, games in people.items() if games == most)
    return leaders if len(leaders) == 1 else ()
