"""A game that is being entered."""

from typing import Literal

from pydantic import Field

from tilewright.records.entered import ClosingKind
from tilewright.web.models.base import Answer
from tilewright.web.models.positions import Snapshot
from tilewright.web.models.records import Record


class EnteredTurn(Answer):
    move: str
    rack: str
    score: int | None
    challenge: Literal["off", "valid"] | None
    points: int | None
    note: str
    seat: int | None


class ClosingPoints(Answer):
    seat: int
    kind: ClosingKind
    tiles: str
    score: int


class EnteredGame(Answer):
    """What to send back, with any changes. The question's fields say what each key means."""

    game: int | None
    rules: str
    lexicon: str
    knows_list: bool
    challenge: str
    players: list[str]
    title: str
    turns: list[EnteredTurn]
    closing: list[ClosingPoints]


class Entry(Answer):
    entered: EnteredGame = Field(description="With a lost turn after each failed challenge that costs one.")
    record: Record = Field(description="Of the turns before the first that does not fit.")
    misfit: str | None = Field(description="Why that one does not; null if all fit.")
    warnings: list[str]
    boards: list[Snapshot] = Field(
        description="Before each turn of `record` and after the last, with no racks."
    )
    on_turn: int = Field(description="The seat that moves after the last turn of `record`.")


class SavedEntry(Answer):
    game: int = Field(description="Its number among your games.")
    warnings: list[str] = Field(description="Such as that it was there already, or nearly so.")
