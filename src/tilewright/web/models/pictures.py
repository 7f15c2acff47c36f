"""What was read in a screenshot."""

from typing import Literal

from pydantic import Field

from tilewright.web.models.base import Answer
from tilewright.web.models.positions import StudiedPosition


class Doubt(Answer):
    kind: Literal["tile", "premium", "rack"]
    row: int | None = Field(description="Null for a rack tile.")
    column: int = Field(description="For a rack tile, its place in `rack`.")
    place: str = Field(description="Such as `H8` or `rack tile 3`.")
    choices: list[str | None] = Field(description="What was read, then the next likeliest. Null is no tile.")
    reason: str
    box: tuple[int, int, int, int] = Field(description="Left, top, right and bottom, in the upright picture.")
    crop: str = Field(description="That part of the picture, as a PNG in Base64.")


class Reading(Answer):
    position: StudiedPosition
    rack: list[str] = Field(description="From left to right, as in the picture.")
    scores: tuple[int, int] | None = Field(description="The rack's owner first; null unless that is clear.")
    shown_scores: tuple[int, int] | None = Field(description="In the picture's order, whoever has which.")
    doubts: list[Doubt] = Field(description="What a person should check.")
    warnings: list[str]
