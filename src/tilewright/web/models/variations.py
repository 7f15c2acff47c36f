"""Lines of moves, the replies to a move, and saved positions."""

from pydantic import Field

from tilewright.game.variation import RowKind
from tilewright.web.models.base import Answer
from tilewright.web.models.positions import PlacedTile, StudiedPosition


class LineRow(Answer):
    step: int = Field(description="From 1.")
    seat: int = Field(description="0 is on turn at the start.")
    kind: RowKind = Field(description="A `correction` is what a step's `scores` added.")
    move: str | None
    placements: list[PlacedTile]
    invalid: list[str] = Field(description="The words of the move that the list lacks.")
    tiles: str = Field(description="The leftovers that were counted.")
    score: int
    total: int


class FollowedLine(Answer):
    position: StudiedPosition
    whole_cgp: str = Field(description="Its CGP, with any premium squares of its own.")
    at: int = Field(description="The number of steps that led to it.")
    taken: int = Field(description="The number of steps that could be taken.")
    problem: str | None = Field(description="Why the next could not.")
    start_scores: list[int] = Field(description="By seat.")
    rows: list[LineRow] = Field(description="The score sheet of all the steps that were taken.")
    warnings: list[str]


class ReplyLane(Answer):
    lane: str = Field(description="Such as `row 15`.")
    share: float
    points: float = Field(description="What its replies add to the mean.")
    bingos: float


class ReplyMap(Answer):
    move: str
    racks: int = Field(description="How many were tried; 0 if the move ends the game.")
    exact: bool = Field(description="Whether only one rack is possible.")
    score: float = Field(description="The mean.")
    score_error: float = Field(description="Its standard error.")
    bingos: float = Field(description="Their share of the replies, from 0 to 1.")
    heat: list[list[float]] = Field(description="For each square, the share of replies that cover it.")
    lanes: list[ReplyLane] = Field(description="Most points first.")


class SavedPosition(Answer):
    name: str
    revision: int = Field(description="Send this to replace it.")
    updated: str = Field(description="In ISO 8601.")
    cgp: str
    address: str = Field(description="What follows `#/analyse?` in a link to it.")


class SavedPositions(Answer):
    positions: list[SavedPosition]
