"""Game records, and the lines of a review."""

from pydantic import Field

from tilewright.game.move import Kind
from tilewright.game.steps import EventKind
from tilewright.reviews.causes import Cause
from tilewright.reviews.grading import Grade, Stage, Unit
from tilewright.web.models.base import Answer, Line
from tilewright.web.models.positions import Move, PlacedTile, Position, Snapshot, StudiedPosition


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


class RecordEvent(Answer):
    """One line of the score sheet. Every point of the game is in one."""

    turn: int = Field(description="The turn that it is, or that it follows; 0 before the first.")
    seat: int
    kind: EventKind
    move: str | None
    score: int
    total: int
    correction: int = Field(description="By how much the recorded `total`, which stands, exceeds the sum.")
    challenger: int | None = Field(description="The seat whose challenge led to it.")
    invalid: list[str] = Field(description="The words for which a play came off, if they are known.")
    tiles: str | None = Field(description="The leftovers that were counted.")


class Record(Heading):
    start_scores: list[int] = Field(description="By seat; 0 unless the game began from a position.")
    events: list[RecordEvent]
    resigned: int | None = Field(description="The seat that gave up.")
    knows_list: bool = Field(description="Whether `lexicon` is the game's own, and no guess or stand-in.")
    turns: list[RecordedTurn]
    final: StudiedPosition
    gcg: str = Field(description="The record, written cleanly.")


class Choice(Move):
    equity: float
    win: float | None


class EverydayMove(Move):
    equity: float | None = Field(description="As a choice's; null if the search did not value the move.")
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
    everyday: EverydayMove | None = Field(
        description="If a mistake's best move has a rare word, the best with none."
    )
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


class GameReview(Heading):
    deep: bool
    is_complete: bool = Field(description="Whether every turn has had the work asked for.")
    totals: list[Totals] = Field(description="By seat.")
    turns: list[ReviewedTurn] = Field(description="Those reviewed so far.")


class ReviewLine(GameReview, Line):
    pass


class SheetQuestion(Answer):
    """A play of a score sheet that fits in several ways."""

    turn: int
    line: int
    written: str
    choices: list[Move]
    position: Position = Field(description="Before that play.")


class OpenedGame(Answer):
    game: int | None = Field(description="Its number among your games; null if there is a `question`.")
    question: SheetQuestion | None
    warnings: list[str]


class ReviewedGame(Answer):
    game: int
    date: str
    is_kept: bool = Field(
        description="If not, as with a read-only data folder, it lasts as long as the server."
    )
    resigned: int | None = Field(description="The seat that gave up.")
    record: Record
    review: GameReview = Field(description="What is stored. A turn not yet reached is skipped as `stopped`.")
