"""Games against the engine."""

from pydantic import Field

from tilewright.game.ending import Ending
from tilewright.game.move import Kind
from tilewright.game.steps import EventKind
from tilewright.players.duel import Action
from tilewright.web.models.base import Answer
from tilewright.web.models.positions import PlacedTile, Position


class Summary(Answer):
    id: str
    players: list[str]
    seat: int = Field(description="Yours, from 0.")
    level: str
    scores: list[int] = Field(description="By seat.")
    over: bool
    resigned: bool
    winner: int | None = Field(description="A seat; null for a tie, and until the game is over.")


class ListedGame(Summary):
    updated: str = Field(description="The time of the last action, in ISO 8601.")


class Games(Answer):
    games: list[ListedGame] = Field(description="Newest first.")
    count: int = Field(description="Of all the games.")


class Event(Answer):
    """One line of the score sheet."""

    seat: int
    kind: EventKind
    move: str | None
    placements: list[PlacedTile]
    score: int
    total: int
    challenger: int | None = Field(description="The seat whose challenge led to this, or left this play be.")
    invalid: list[str] = Field(description="The words for which a play was withdrawn.")
    tiles: str | None = Field(description="The leftovers that were counted.")


class GameClock(Answer):
    """Yours, in seconds. Each minute over, or part of one, costs 10 points at the end."""

    allowed: int
    used: float


class Game(Summary):
    revision: int = Field(description="Send this with your next action.")
    on_turn: int
    actions: list[Action] = Field(description="Those that are allowed.")
    can_exchange: bool
    position: Position = Field(description="As you see it.")
    start_scores: list[int] = Field(description="By seat; 0 unless it began from a position.")
    history: list[Event]
    ending: Ending | None = Field(description="Null while it goes on, and after a resignation.")
    ending_reason: str | None = Field(description="The same in words.")
    ends_game: list[Kind] = Field(description="The kinds of move of which any would now end the game.")
    lets_game_end: list[Kind] = Field(description="Those after which a pass would.")
    clock: GameClock | None
