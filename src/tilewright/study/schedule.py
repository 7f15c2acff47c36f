"""When a card comes back, by FSRS."""

import time
from datetime import UTC, datetime, timedelta
from typing import Literal, get_args

from tilewright.errors import FormatError
from tilewright.storage.cards import Memory

Rating = Literal["again", "hard", "good", "easy"]
"""Only "again" is a miss."""

RATINGS: tuple[Rating, ...] = get_args(Rating)
RETENTION = 0.9
SECOND_TRY = timedelta(minutes=10)
_MOST_DAYS = 1825


def number_of(rating: Rating) -> int:
    if rating not in RATINGS:
        raise FormatError(f"a rating is one of {', '.join(RATINGS)}, not {rating!r:.40}")
    return RATINGS.index(rating) + 1


def after(
    memory: Memory, rating: Rating, now: float, retention: float, *, same_day: bool = True, fuzz: bool = True
) -> Memory:
    """With `same_day`, a card that is missed comes back in minutes. `fuzz` parts cards that came together."""
    import fsrs

    steps = [SECOND_TRY] * same_day
    scheduler = fsrs.Scheduler(
        desired_retention=retention,
        learning_steps=steps,
        relearning_steps=steps,
        maximum_interval=_MOST_DAYS,
        enable_fuzzing=fuzz,
    )
    seen = memory.seen and min(memory.seen, now)  # The clock may have been put back.
    card = fsrs.Card(
        0, fsrs.State(memory.state), memory.step, memory.stability, memory.difficulty, None, moment(seen)
    )
    card, _ = scheduler.review_card(card, fsrs.Rating(number_of(rating)), moment(now))
    counts = memory.answers + 1, memory.misses + (rating == "again")
    return Memory(
        *counts, card.due.timestamp(), now, int(card.state), card.step, card.stability, card.difficulty
    )


def moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def seconds_of(now: datetime | None) -> float:
    """A time with no zone is local."""
    return time.time() if now is None else now.timestamp()


def in_words(wait: timedelta) -> str:
    """Such as "10 minutes", "3 days" or "1.5 years"."""
    days = wait / timedelta(days=1)
    if days >= 365:
        amount, unit = round(days / 365, 1), "year"
    elif days >= 60:
        amount, unit = round(days / 30.4), "month"
    elif days >= 0.98:
        amount, unit = round(days), "day"
    else:
        amount, unit = (
            (round(days * 24), "hour") if days * 24 >= 1 else (max(1, round(days * 1440)), "minute")
        )
    return f"{amount:g} {unit}{'s' * (amount != 1)}"
