"""The tables of cards and their answers. Times are seconds since 1970, and a new card has no `due`."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tilewright.storage.database import row_of
from tilewright.storage.errors import MissingError, StaleError

REVIEW = 2
"""The state, in FSRS's numbering, of a card that is not being learned in steps of minutes."""

_ANSWERED = "that card has been answered since, perhaps in another tab, so this was not done"


class Memory(NamedTuple):
    """All that the scheduler knows of a card."""

    answers: int = 0
    misses: int = 0
    due: float | None = None
    seen: float | None = None
    state: int = 1
    step: int | None = None
    stability: float | None = None
    difficulty: float | None = None


_FIELDS = ", ".join(Memory._fields)
_VALUES = ", ".join("?" * len(Memory._fields))


def memory_in(row: sqlite3.Row) -> Memory:
    return Memory(*(row[name] for name in Memory._fields))


def load(connection: sqlite3.Connection, card: int) -> sqlite3.Row:
    if (row := row_of(connection, "cards", card)) is None:
        raise MissingError(f"there is no card {card}")
    return row


def add(connection: sqlite3.Connection, lexicon: str, deck: str, alphagrams: Iterable[str]) -> int:
    """The number that had no card."""
    return connection.executemany(
        "INSERT INTO cards (lexicon, deck, alphagram) SELECT ?1, ?2, ?3"
        " WHERE NOT EXISTS (SELECT 1 FROM cards WHERE lexicon = ?1 AND alphagram = ?3)",
        ((lexicon, deck, alphagram) for alphagram in alphagrams),
    ).rowcount


def adopt(connection: sqlite3.Connection, lexicon: str, memories: Mapping[str, Memory]) -> None:
    """Give cards their schedules from another program, unless they have been answered here."""
    connection.executemany(
        f"UPDATE cards SET ({_FIELDS}) = ({_VALUES}) WHERE lexicon = ? AND alphagram = ?"
        " AND NOT EXISTS (SELECT 1 FROM answers WHERE card = id)",
        ((*memory, lexicon, alphagram) for alphagram, memory in memories.items()),
    )


def bring_forward(
    connection: sqlite3.Connection, lexicon: str, alphagrams: Iterable[str], now: float
) -> None:
    connection.executemany(
        "UPDATE cards SET due = min(coalesce(due, ?1), ?1) WHERE lexicon = ?2 AND alphagram = ?3",
        ((now, lexicon, alphagram) for alphagram in alphagrams),
    )


def answer(connection: sqlite3.Connection, card: int, rating: int, before: Memory, after: Memory) -> None:
    connection.execute(
        "INSERT INTO answers VALUES (?, ?, ?, ?, ?)",
        (card, after.answers, after.seen, rating, json.dumps(before._asdict())),
    )
    _remember(connection, card, after)


def check_unanswered(row: sqlite3.Row, answers: int) -> None:
    if row["answers"] != answers:
        raise StaleError(_ANSWERED)


def take_back(connection: sqlite3.Connection, card: int, number: int) -> None:
    key = card, number
    row = connection.execute("SELECT before FROM answers WHERE card = ? AND number = ?", key).fetchone()
    if row is None:
        raise StaleError("that card has no answer to take back")
    connection.execute("DELETE FROM answers WHERE card = ? AND number = ?", key)
    _remember(connection, card, Memory(**json.loads(row[0])))


def _remember(connection: sqlite3.Connection, card: int, memory: Memory) -> None:
    connection.execute(f"UPDATE cards SET ({_FIELDS}) = ({_VALUES}) WHERE id = ?", (*memory, card))


class Box:
    """The anagram cards of one word list, or of one of its decks."""

    def __init__(self, connection: sqlite3.Connection, lexicon: str, deck: str | None) -> None:
        self._connection = connection
        self._where = "lexicon = :lexicon" + " AND deck = :deck" * (deck is not None)
        self._values = {"lexicon": lexicon, "deck": deck}

    def next(self, now: float, ahead: float) -> sqlite3.Row | None:
        """The longest due, or else the first new one, or else one in learning that is due by `ahead`."""
        for condition in (
            "due <= :now ORDER BY due",
            "due IS NULL ORDER BY id",
            f"due <= :ahead AND state != {REVIEW} ORDER BY due",
        ):
            if row := self._select("*", f"AND {condition} LIMIT 1", now=now, ahead=ahead).fetchone():
                return row  # type: ignore[no-any-return]
        return None

    def counts(self, now: float) -> tuple[int, int, int, float | None]:
        """All, the due and the new; and when the next that is not due will be."""
        conditions = "", "AND due <= :now", "AND due IS NULL"
        total, due, new = (self._select("count(*)", each, now=now).fetchone()[0] for each in conditions)
        (following,) = self._select("min(due)", "AND due > :now", now=now).fetchone()
        return total, due, new, following

    def answers_since(self, time: float) -> tuple[int, int]:
        """All, and those that were right."""
        query = (
            "SELECT count(*), total(rating > 1) FROM answers CROSS JOIN cards ON id = card"
            f" WHERE time >= :time AND {self._where}"
        )
        count, right = self._connection.execute(query, self._values | {"time": time}).fetchone()
        return count, int(right)

    def decks(self) -> dict[str, int]:
        return dict(self._select("deck, count(*)", "GROUP BY deck").fetchall())

    def rows(self, limit: int, offset: int) -> list[sqlite3.Row]:
        """Those with a schedule, soonest first, and then the new ones."""
        order = "ORDER BY due NULLS LAST, id LIMIT :limit OFFSET :offset"
        return self._select("*", order, limit=limit, offset=offset).fetchall()

    def delete(self, alphagrams: Iterable[str] | None) -> int:
        query = f"DELETE FROM cards WHERE {self._where}"
        if alphagrams is None:
            return self._connection.execute(query, self._values).rowcount
        each = (self._values | {"alphagram": alphagram} for alphagram in alphagrams)
        return self._connection.executemany(f"{query} AND alphagram = :alphagram", each).rowcount

    def _select(self, columns: str, rest: str = "", **values: float) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM cards WHERE {self._where} {rest}"
        return self._connection.execute(query, self._values | values)


def word_lists(connection: sqlite3.Connection) -> list[str]:
    """Those that have cards."""
    query = "SELECT DISTINCT lexicon FROM cards WHERE lexicon IS NOT NULL"
    return [name for (name,) in connection.execute(query)]
