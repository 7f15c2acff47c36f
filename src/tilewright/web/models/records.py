"""Game records, and the lines of a review."""

from pydantic import Field

from tilewright.game.move import Kind
from tilewright.reviews.causes import Cause
from tilewright.reviews.grading import Grade, Stage, Unit
from tilewright.web.models.base import Answer, Line
from tilewright.web.models.positions import Move, PlacedTile, Snapshot, StudiedPosition


class Turn(Answer):
    turn: int = Field(description="From 1.")
    seat: int
    rack: str
    rack_known: bool
    move: str
    kind: Kind
    score: int
    total: int
    phonies: list[str]
    unlisted: list[str] = Field(description="Words that the list lacks, where the record names no list.")
    withdrawn: bool
    challenge_bonus: int | None
    challenge_penalty: int | None = Field(description="What challenging this play cost the challenger.")
    forfeited: bool
    notes: list[str]


class RecordedTurn(Turn):
    played: Move
    position: Snapshot = Field(description="Before the move.")


class Heading(Answer):
    title: str
    players: list[str]
    scores: list[int]
    is_over: bool
    rules: str
    lexicon: str
    cgp: str = Field(description="The last position.")
    warnings: list[str]


class Record(Heading):
    turns: list[RecordedTurn]
    final: StudiedPosition
    gcg: str = Field(description="The record, written cleanly.")


class Choice(Move):
    equity: float
    win: float | None


class MissedBingo(Answer):
    move: str
    score: int


class ReviewedTurn(Turn):
    """What could not be worked out is null."""

    cgp: str
    placements: list[PlacedTile]
    skipped: str | None = Field(description="Why the turn was not judged.")
    method: str | None
    proven: bool
    equity: float | None
    win: float | None
    best: Choice | None
    choices: list[Choice]
    equity_loss: float | None
    win_loss: float | None
    missed_bingos: list[MissedBingo]
    missed_challenge: list[str] = Field(description="The phonies of the turn before, which were let stand.")
    luck: float | None
    chance: float | None = Field(description="The first player's chance of winning after this turn.")
    grade: Grade | None
    graded_by: Unit | None = Field(description="What the grade measures: winning chance, or points.")
    cause: Cause | None = Field(description="Of a mistake.")
    stage: Stage
    mistake_index: float
    blown_endgame: bool
    equity_loss_error: float | None = Field(description="The standard error of the paired difference.")
    win_loss_error: float | None
    near_best: list[str] = Field(description="The best move, then those that are nearly as good.")
    everyday: Move | None = Field(description="If a mistake's best move has a rare word, the best with none.")
    explanation: list[str] = Field(description="Why a mistake is one.")
    missed_words: list[str]
    deep: bool = Field(description="Whether this turn had the work of a deep review.")
    is_best: bool
    is_mistake: bool


class Mistake(Answer):
    turn: int
    rack: str
    move: str
    best: str | None
    equity_loss: float | None
    win_loss: float | None
    grade: Grade
    cause: Cause | None


class Totals(Answer):
    """One player's, over the judged turns."""

    name: str
    games: int
    turns: int
    judged: int
    best_moves: int
    equity_loss: float
    mean_loss: float | None
    win_loss: float
    luck: float | None
    bingos: int
    missed_bingos: int
    phonies: int
    mistakes: list[Mistake]
    words_missed: dict[str, int]
    mistake_index: float
    grades: dict[str, int]
    causes: dict[str, int]


class ReviewLine(Heading, Line):
    deep: bool
    is_complete: bool = Field(description="Whether every turn has had the work asked for.")
    totals: list[Totals] = Field(description="By seat.")
    turns: list[ReviewedTurn] = Field(description="Those reviewed so far.")
