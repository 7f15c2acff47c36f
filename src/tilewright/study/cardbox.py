"""Reading the cardbox of Zyzzyva, which is the SQLite file `Anagrams.db` in its folder `quiz/data/LIST`."""

import sqlite3
from contextlib import closing

from tilewright.errors import FormatError, LimitError
from tilewright.storage.cards import REVIEW, Memory

MOST_CARDS = 1_000_000

_MAGIC = b"SQLite format 3\0"
_COLUMNS = "question, correct, incorrect, last_correct, cardbox, next_scheduled"
_DAY = 86_400
_LATEST = 2**32


def is_database(content: bytes) -> bool:
    return content.startswith(_MAGIC)


def read(content: bytes, name: str) -> tuple[dict[str, Memory], int]:
    """The schedule of each question in the cardbox, and the number that were only quizzed, outside it."""
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            # These two bytes may ask for a write-ahead log, which a database in memory cannot have.
            connection.deserialize(content[:18] + b"\1\1" + content[20:])
            connection.text_factory = lambda text: text.decode(errors="replace")
            is_sound = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            if not is_sound or len(content) % connection.execute("PRAGMA page_size").fetchone()[0]:
                raise FormatError(f"cannot read the cardbox {name}: it is damaged, or cut short")
            query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND lower(name) = 'questions'"
            if not connection.execute(query).fetchone():
                raise FormatError(f"{name} is no cardbox, as it has no table of questions: use Anagrams.db")
            if "cardbox" not in [name for _, name, *_ in connection.execute("PRAGMA table_info(questions)")]:
                raise FormatError(f"{name} has no schedules: it is from a Zyzzyva that had no cardbox yet")
            rows = connection.execute(f"SELECT {_COLUMNS} FROM questions LIMIT {MOST_CARDS + 1}").fetchall()
    except (sqlite3.Error, UnicodeError) as error:
        raise FormatError(f"cannot read the cardbox {name}: {error}") from None
    if len(rows) > MOST_CARDS:
        raise LimitError(f"{name} has more than the limit of {MOST_CARDS:,} questions")
    boxed = [(str(question), numbers) for question, *numbers in rows if numbers[3] is not None]
    memories = {question: _memory(question, name, *numbers) for question, numbers in boxed}
    return memories, len(rows) - len(boxed)


def _memory(question: str, name: str, *fields: object) -> Memory:
    """The due date is kept. The rest is estimated, as WordVault does, from the wait that the box had set."""
    numbers = [field or 0 for field in fields]
    whole = [int(each) for each in numbers if isinstance(each, int | float) and abs(each) < _LATEST]
    if len(whole) < len(numbers):
        raise FormatError(f"in {name}, a count or a time of the question {question[:40]!r} is damaged")
    right, wrong, last_right, box, due = (max(0, number) for number in whole)
    if not right + wrong + box:
        return Memory(due=due or None)
    wait = (due - last_right) / _DAY
    stability = 0.2 if not last_right else wait if box and wait > 0 else 1.0
    seen = last_right if box and last_right and wait > 0 else max(0, due - _DAY)
    difficulty = min(max(5 + wrong - right / 2, 1), 10)
    return Memory(right + wrong, wrong, due, seen, REVIEW, None, max(stability, 0.2), difficulty)
