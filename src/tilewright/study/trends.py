"""How one player does across their games."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from tilewright.storage import mistakes
from tilewright.storage.records import has_index

STAGES = {"early": "Early", "middle": "Middle", "preendgame": "Pre-endgame", "endgame": "Endgame"}
CAUSES = {
    "word": "Rare word",
    "vision": "Common word",
    "leave": "Leave",
    "board": "Board",
    "endgame": "Endgame",
    "phony": "Phony",
    "challenge": "Challenge",
}
GRADES = ("small", "medium", "large")
RECENT = 10
"""The number of games in the running mean."""


class GamePoint(NamedTuple):
    """One reviewed game of a player."""

    game: int
    date: str
    mistake_index: float
    running_mean: float
    """Of the mistake index, over this game and up to nine before it."""
    judged: int
    """Of the player's `turns`. A turn with an unknown rack is not judged, and adds nothing to the index."""
    turns: int


@dataclass(frozen=True)
class Losses:
    """What some mistakes cost in all. `win_loss` is in games: 0.25 is a quarter of a win."""

    mistakes: int
    mistake_index: float
    win_loss: float
    equity_loss: float

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True, repr=False)
class Trends:
    """One player's games. Mistakes are those of the games in `reviewed`."""

    names: tuple[str, ...]
    games: int
    wins: int
    losses: int
    ties: int
    mean_score: float | None
    """Of the finished games, as is `mean_spread`."""
    mean_spread: float | None
    reviewed: tuple[GamePoint, ...]
    """The wholly reviewed games in which three quarters of the player's turns were judged, oldest first."""
    by_stage: Mapping[str, Losses]
    by_cause: Mapping[str, Losses]
    by_grade: Mapping[str, Losses]
    words_missed: Mapping[str, int]
    """Each with the number of times, most often missed first."""
    too_few_racks: int
    """How many wholly reviewed games are not in `reviewed`, because too few of the turns could be judged."""

    @property
    def mistake_index(self) -> float | None:
        """The mean for a game."""
        return fmean(point.mistake_index for point in self.reviewed) if self.reviewed else None

    def as_dict(self) -> dict[str, Any]:
        groups = ("by_stage", "by_cause", "by_grade")
        return vars(self) | {
            "names": list(self.names),
            "mistake_index": _rounded(self.mistake_index),
            "reviewed": [point._asdict() for point in self.reviewed],
            **{name: {key: each.as_dict() for key, each in getattr(self, name).items()} for name in groups},
            "words_missed": dict(self.words_missed),
        }

    def to_html(self) -> str:
        """One page that needs no other file, with the plots."""
        from tilewright.study.plots import to_html

        return to_html(self.as_dict(), stages=STAGES, causes=CAUSES, recent=RECENT)

    def __repr__(self) -> str:
        return f"<Trends of {', '.join(self.names)}: {self.games:,} games, {len(self.reviewed):,} reviewed>"


def trends_of(connection: sqlite3.Connection, names: Sequence[str], since: str) -> Trends:
    seats = mistakes.games(connection, names, since)
    finished = [row for row in seats if row["result"] is not None]
    results = [row["result"] for row in finished]
    whole = [row for row in seats if row["is_whole"] and row["turns"]]
    judged = [row for row in whole if has_index(row)]
    indexes = [row["mistake_index"] for row in judged]
    points = tuple(
        GamePoint(row["game"], row["date"], index, _mean_up_to(indexes, place), row["judged"], row["turns"])
        for place, (row, index) in enumerate(zip(judged, indexes, strict=True), 1)
    )
    losses = mistakes.losses(connection, names, [point.game for point in points])
    score, spread = (
        _rounded(fmean(row[name] for row in finished)) if finished else None for name in ("score", "spread")
    )
    return Trends(
        tuple(names),
        len(seats),
        results.count(1),
        results.count(0),
        results.count(0.5),
        score,
        spread,
        points,
        {stage: _total(losses, "stage", stage) for stage in STAGES},
        {cause: _total(losses, "cause", cause) for cause in CAUSES},
        {grade: _total(losses, "grade", grade) for grade in GRADES},
        mistakes.words(connection, names, since),
        len(whole) - len(judged),
    )


def commonest(words: Mapping[str, int], count: int) -> dict[str, int]:
    return dict(islice(words.items(), count))


def _mean_up_to(numbers: Sequence[float], end: int) -> float:
    recent = numbers[max(0, end - RECENT) : end]
    return round(sum(recent) / len(recent), 2)


def _total(rows: Sequence[sqlite3.Row], column: str, value: str) -> Losses:
    own = [row for row in rows if row[column] == value]
    sums = (
        round(float(sum(row[name] for row in own)), 4)
        for name in ("mistake_index", "win_loss", "equity_loss")
    )
    return Losses(sum(row["mistakes"] for row in own), *sums)


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 2)
