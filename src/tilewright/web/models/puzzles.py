"""Puzzles."""

from pydantic import Field

from tilewright.study.puzzle import Kind
from tilewright.web.models.base import Answer
from tilewright.web.models.positions import Move, Position


class PuzzleAddress(Answer):
    """What an attempt sends as `puzzle`."""

    kind: Kind
    game: int | None
    turn: int | None
    seed: int | None
    rules: str | None
    lexicon: str | None


class Puzzle(Answer):
    address: PuzzleAddress
    prompt: str
    position: Position
    can_exchange: bool
    played: Move | None = Field(description="For a mistake, the move that was made.")
    grade: str | None
    players: list[str] = Field(description="For a mistake, the names, from the player on turn; else none.")


class MistakeCounts(Answer):
    total: int
    due: int = Field(description="Those that were tried before, and whose time has come again.")
    new: int


class NextMistake(Answer):
    puzzle: Puzzle | None
    counts: MistakeCounts
    me: list[str] = Field(description="The user's names; none if they are not known.")


class Attempt(Answer):
    move: Move
    passed: bool
    comment: str


class PuzzleSolution(Answer):
    best: Move
    explanation: list[str]


class JudgedAttempt(Answer):
    attempt: Attempt | None = Field(description="Null if it was given up.")
    solution: PuzzleSolution | None = Field(description="Once a move passes, or it is given up.")
    due: str | None = Field(description="After the first attempt at a mistake, when it comes back.")
