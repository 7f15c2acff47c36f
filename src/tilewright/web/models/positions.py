"""Rules, positions and moves."""

from typing import Literal

from pydantic import Field

from tilewright.game.ending import Ending
from tilewright.game.move import Kind
from tilewright.search.results import Method
from tilewright.web.models.base import Answer


class Square(Answer):
    """Rows and columns count from 0."""

    row: int
    column: int


class PlacedTile(Square):
    tile: str


class WordScore(Answer):
    word: str
    score: int
    points: list[int] = Field(description="Each tile's, after letter premiums.")
    multiplier: int


class Move(Answer):
    move: str = Field(description="Such as `8G (HAND)Y`, `exchange QUV` or `pass`.")
    score: int
    kind: Kind
    tiles: str = Field(description="Those that leave the rack.")
    words: list[str]
    breakdown: list[WordScore]
    bonus: int = Field(description="For a bingo.")
    placements: list[PlacedTile]


class RankedMove(Move):
    leave: str
    leave_value: float
    equity: float = Field(description="The score plus `leave_value`.")


class TileKind(Answer):
    tile: str
    blank: str = Field(description="How a blank that stands for it is written.")
    value: int
    count: int
    vowel: bool


class Rules(Answer):
    name: str
    source: str = Field(description="What to send as `rules` to get these.")
    layout: list[str]
    custom_layout: bool = Field(description="Whether `layout` must be sent too.")
    start: tuple[int, int]
    rack_size: int
    challenge: str
    bingo_bonus: int
    exchange_minimum: int = Field(description="This and the rest are the settings of a rule file.")
    out_bonus: int
    out_penalty: int
    scoreless_limit: int
    pass_limit: int
    stall_penalty: int
    last_turns: bool
    tiles: list[TileKind]


class Snapshot(Answer):
    """The part of a position that changes from turn to turn."""

    cgp: str
    board: list[list[str]] = Field(description="Rows of tiles. An empty square is an empty string.")
    rack: list[str] = Field(description="The tiles of the player on turn.")
    racks: list[str] = Field(description="What is known of each rack, from the player on turn.")
    scores: list[int] = Field(description="From the player on turn.")
    unseen: dict[str, int] = Field(description="How many of each tile are in the bag or on other racks.")
    bag: int = Field(description="With `rack` taken as it is, so it includes those that are `missing`.")
    missing: int = Field(description="How many tiles of a full rack were not given. Equities need them all.")


class Position(Snapshot):
    rules: Rules
    lexicon: str


class InvalidWord(Answer):
    word: str
    squares: list[Square]


class Problem(Answer):
    kind: str
    message: str
    squares: list[Square] = Field(description="Where to look. It may be empty.")


class StudiedPosition(Position):
    invalid_words: list[InvalidWord]
    method: Method = Field(description="What an analysis would try first.")
    problem: str | None = Field(description="Why the position cannot arise, in one message.")
    problems: list[Problem] = Field(description="Each such reason, with its squares.")
    last_turns_left: int | None = Field(description="Under rules with last turns, once the bag is empty.")
    ending: Ending | None = Field(description="Why the game is over; null if it goes on.")
    ending_reason: str | None = Field(description="The same in words.")
    warnings: list[str]


class ListedMove(RankedMove):
    invalid: list[str] = Field(description="Its words that the list lacks, if it was asked for.")
    win: float | None = Field(
        description="The estimated chance of winning after it; null unless sorted by that."
    )
    spread: float | None = Field(description="The estimated gain in spread to the end of the game; likewise.")


class Moves(Answer):
    count: int = Field(description="Of all legal moves, or of those that fit `where`.")
    note: str = Field(
        description="Empty unless the leave values, or the network, were not made for this game."
    )
    moves: list[ListedMove]
    included: list[ListedMove] = Field(description="Those of `include` that can be made.")
    warnings: list[str] = Field(description="What winning chances had to assume.")
    ending: Ending | None = Field(description="Why the game is over, and so has no moves; else null.")


class CheckedMove(Answer):
    move: RankedMove | None = Field(description="Null if it cannot be made.")
    problem: str | None = Field(description="Why it cannot.")
    phonies: list[str] = Field(description="The invalid words that it makes.")
    after: StudiedPosition | None = Field(
        description="With the final scores, if it ends the game; or a warning that the leftovers are unknown."
    )


class Import(Answer):
    kind: Literal["record", "link", "cgp"] = Field(description="A record is for `POST /record`, as it is.")
    text: str | None = Field(description="The CGP on one line, or the link from its `#`.")
    warnings: list[str]
