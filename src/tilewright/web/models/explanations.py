"""Explanations of moves."""

from pydantic import Field

from tilewright.web.models.base import Answer
from tilewright.web.models.positions import Move, RankedMove


class ExplainedLane(Answer):
    """Each figure is a mean over all the racks."""

    lane: str = Field(description="Such as `row 15` or `column O`.")
    share: float
    points: float
    bingos: float


class SampledReplies(Answer):
    """The opponent's, by equity."""

    move: str
    racks: int = Field(description="0 if the move ends the game.")
    exact: bool = Field(description="Whether only one rack is possible.")
    score: float
    score_error: float
    bingos: float
    heat: list[list[float]] = Field(description="By square, the share of replies that put a tile there.")
    lanes: list[ExplainedLane]


class ExplainedMove(Move):
    leave: str
    leave_value: float | None
    replies: SampledReplies
    line: list[str] = Field(description="In an endgame, from this move to the end.")
    margin: int | None = Field(description="The mover's lead at the end of `line`.")
    proven: bool


class Explanation(Answer):
    move: ExplainedMove
    rival: ExplainedMove | None
    rare_words: list[str] = Field(description="Those of `move` that are not in everyday use.")
    everyday: RankedMove | None = Field(description="If it has any, the best move that has none.")
    sentences: list[str]
