"""When a game was played, as text such as 2026-03-14."""

import contextlib
import datetime
import re
from pathlib import PurePath

from tilewright.errors import FormatError
from tilewright.notices import Notice
from tilewright.records import header
from tilewright.records.record import Record, replay_of

_MONTHS = "january february march april may june july august september october november december"
_NUMBERS = {
    name: number for number, month in enumerate(_MONTHS.split(), 1) for name in (month, month[:3], month[:4])
}
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)\d\d)"
_NAMED, _NUMBERED = rf"(?<![a-z])(?P<month>{'|'.join(_NUMBERS)})\.?", r"(?P<month>\d\d?)"
_FORMS = (
    [rf"{_YEAR}[-_./]{_NUMBERED}[-_./]{_DAY}"],
    [rf"{_DAY}[-_ ]{_NAMED},?[-_ ]{_YEAR}"],
    [rf"{_NAMED}[-_ ]{_DAY},?[-_ ]{_YEAR}"],
    [rf"{_DAY}[-./]{_NUMBERED}[-./]{_YEAR}", rf"{_NUMBERED}[-./]{_DAY}[-./]{_YEAR}"],
)
"""Each with its readings."""


def date_of(record: Record, path: str = "") -> tuple[str, tuple[str, ...]]:
    """A game's date, and any doubt about it.

    It is one in its title, description or file name; or else in the nearest folder's name; or else today.
    """
    description, file = header.text_of(replay_of(record).lines, "description"), PurePath(path)
    texts = [f"{record.title} | {description} | {file.name}", *reversed(file.parent.parts), path]
    days = next(filter(None, map(_days_in, texts)), [])
    if len(days) == 1:
        return days[0], ()
    doubt = f"its date may be {' or '.join(days)}, so it is dated today"
    return datetime.date.today().isoformat(), (Notice("date_in_doubt", doubt),) if days else ()


def _days_in(text: str) -> list[str]:
    """A date that has one reading, or else all the readings of one that has more."""
    days: list[str] = []
    for readings in _FORMS:
        if len(days := sorted({day for reading in readings if (day := _first(reading, text))})) == 1:
            break
    return days


def _first(reading: str, text: str) -> str | None:
    for found in re.finditer(rf"(?<!\d){reading}(?!\d)", text.lower(), re.ASCII):
        with contextlib.suppress(ValueError):
            month = _NUMBERS.get(found["month"]) or int(found["month"])
            return datetime.date(int(found["year"]), month, int(found["day"])).isoformat()
    return None


def day_of(date: datetime.date | str) -> str:
    try:
        return (datetime.date.fromisoformat(date.strip()) if isinstance(date, str) else date).isoformat()[:10]
    except (ValueError, AttributeError):
        raise FormatError(f"a date is written like 2026-03-14, not {date!r:.40}") from None
