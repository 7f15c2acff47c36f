"""A player's own games, and their trends."""

from typing import Literal

from pydantic import Field

from tilewright.storage.records import Depth, Source
from tilewright.web.models.base import Answer, Line


class KeptGame(Answer):
    id: int
    source: Source
    date: str = Field(description="When it was played if that is known, and else when it was added.")
    title: str
    players: list[str]
    scores: list[int]
    is_over: bool
    winner: int | None
    resigned: int | None = Field(description="The seat that gave up.")
    rules: str
    lexicon: str
    turns: int
    review: Depth = Field(description="How far every turn has been reviewed.")
    mistake_index: list[float | None] = Field(
        description="By seat; null until the review is whole, or if under 3 turns in 4 were judged."
    )
    judged: list[int] = Field(description="How many of each seat's `own_turns` were judged.")
    own_turns: list[int]


class ListedKeptGame(KeptGame):
    seat: int | None = Field(description="That of `player`, or else of the user, if they played.")


class Person(Answer):
    name: str
    games: int
    is_me: bool


class MyNames(Answer):
    me: list[str] = Field(
        description="Until they are set, whoever has the most games, if anyone has. `You` is always the user."
    )


class KeptGames(MyNames):
    count: int
    games: list[ListedKeptGame]
    people: list[Person] = Field(description="The user's names, and the 200 with the most games.")
    to_review: int = Field(description="How many of these games have no whole review.")


class AddedGame(Answer):
    outcome: Literal["added", "known", "updated"] = Field(
        description="One that was there already is `updated` if the new record tells more of it."
    )
    game: KeptGame
    warnings: list[str]


class ReviewsLine(Line):
    games: int = Field(description="How many are to be reviewed.")
    reviewed: int
    share: float = Field(description="Of the work that is done, from 0 to 1.")
    warnings: list[str] = Field(description="Why some could not be.")


class GamePoint(Answer):
    game: int
    date: str
    mistake_index: float
    running_mean: float = Field(description="Over this game and up to nine before it.")
    judged: int
    turns: int


class Losses(Answer):
    mistakes: int
    mistake_index: float
    win_loss: float = Field(description="In games.")
    equity_loss: float


class Trends(Answer):
    names: list[str]
    games: int
    wins: int
    losses: int
    ties: int
    mean_score: float | None
    mean_spread: float | None
    mistake_index: float | None = Field(description="The mean for a game.")
    reviewed: list[GamePoint] = Field(description="The games that have a mistake index, oldest first.")
    too_few_racks: int = Field(description="How many are wholly reviewed, but have none.")
    by_stage: dict[str, Losses]
    by_cause: dict[str, Losses]
    by_grade: dict[str, Losses]
    labels: dict[str, str] = Field(description="What to call each stage and cause.")
    words_missed: dict[str, int] = Field(description="The first `words`, most often missed first.")
    word_count: int
