"""The lines of an analysis."""

from pydantic import Field

from tilewright.search.results import Method
from tilewright.web.models.base import Answer, Line
from tilewright.web.models.positions import Move


class BagDraw(Answer):
    """One way that the bag may lie."""

    tiles: str = Field(description="Those that the move draws.")
    left: str = Field(description="Those that stay in the bag.")
    chance: float = Field(description="Its share of the ways that were tried.")
    win: float
    spread: float
    proven: bool = Field(description="Whether both are exact.")


class Candidate(Move):
    """Unless it is `proven`, its figures are estimates. An error or a margin that is not known is null."""

    leave: str
    invalid: list[str] = Field(description="Its words that the list lacks, if it was asked for.")
    static_equity: float = Field(description="With no looking ahead.")
    win: float | None = Field(description="From 0 to 1, with a tie as half. Null under the method `static`.")
    win_error: float | None = Field(description="Its standard error.")
    win_margin: float | None = Field(description="How far its 95% interval reaches on either side.")
    spread: float = Field(description="The expected gain in spread, as far as the method looks.")
    spread_error: float | None
    spread_margin: float | None
    equity: float = Field(description="Another name for `spread`.")
    equity_error: float = Field(description="`spread_error`, or 0 for null.")
    value: int | None = Field(description="`spread` in an endgame; else null.")
    proven: bool
    line: list[str] = Field(description="It starts with this move, and in an endgame runs to the end.")
    rollouts: int
    draws: list[BagDraw] = Field(description="In a pre-endgame, those that were tried.")


class AnalysisLine(Line):
    method: Method = Field(description="The one that was used.")
    proven: bool = Field(description="Whether the first move's figures are exact, and none is better.")
    decided: bool = Field(description="Whether more work is unlikely to change the first move.")
    notes: list[str] = Field(description="What was assumed or estimated, and why a simpler method was used.")
    note: str = Field(description="The notes as one text.")
    plies: int
    rollouts: int
    candidates: list[Candidate] = Field(description="Best first.")
