"""Draft boards: positions that are still being entered, and may be impossible."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewright.errors import FormatError, whole_number
from tilewright.files import StrPath
from tilewright.game import cgp, drawing, grid, referee
from tilewright.game.board import Rows, rows_of
from tilewright.game.position import Position, position_of, state_of
from tilewright.game.problems import Problem, check_limits, checked, problems_of
from tilewright.game.state import State
from tilewright.locks import cached_property
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon, Words
from tilewright.words.pairing import RulesLike, paired


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Draft:
    """A board, racks and scores that need not make sense yet. It is immutable, like a `Position`.

    `problems` lists what stands in the way of `to_position`. Text that cannot be read at all, such as a
    tile that the set lacks, still raises `FormatError`.
    """

    _state: State

    def __init__(self, rules: RulesLike = None, lexicon: Words = "english") -> None:
        """The empty board of a game for two."""
        vars(self)["_state"] = state_of(Position(rules, lexicon))

    @classmethod
    def from_position(cls, position: Position) -> "Draft":
        return draft_of(state_of(position))

    @classmethod
    def from_cgp(
        cls, text: str, *, rules: Rules | StrPath | None = None, lexicon: Words | None = None
    ) -> "Draft":
        """As `Position.from_cgp`."""
        state, notes = cgp.read(text, rules, lexicon)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return draft_of(state)

    @classmethod
    def from_grid(
        cls,
        text: str,
        *,
        rack: str | None = None,
        rules: RulesLike = None,
        lexicon: Words = "english",
    ) -> "Draft":
        """As `Position.from_grid`."""
        state, notes = grid.read_state(text, rack, *paired(rules, lexicon))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return draft_of(state)

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def lexicon(self) -> Lexicon:
        return self._state.lexicon

    @cached_property
    def board(self) -> Rows:
        """As `Position.board`."""
        return rows_of(self.rules, self._state.squares)

    @property
    def racks(self) -> tuple[str, ...]:
        return tuple(map(self.rules.tiles.decode, self._state.racks))

    @property
    def rack(self) -> str:
        return self.racks[0]

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.scores

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """Everything that cannot arise in a game, each with its `kind`, `message` and `squares`."""
        return problems_of(self._state)

    @property
    def invalid_words(self) -> tuple[str, ...]:
        """The words on the board that are not in the lexicon. They are no `problems`, but may be slips."""
        return referee.invalid_words(self._state)

    def with_tile(self, row: int, column: int, tile: str | None) -> "Draft":
        """With a tile on a square, in lower case for a blank; or with None, the square emptied."""
        row, column = whole_number("a row", row), whole_number("a column", column)
        referee.check_on_board(self._state, row, column)
        squares = bytearray(self._state.squares)
        code = 0 if tile is None else referee.read_tile(self.rules, row, column, tile)
        squares[row * self.rules.layout.width + column] = code
        return draft_of(replace(self._state, squares=bytes(squares), last_move=None, known_ending=None))

    def with_rack(self, rack: str) -> "Draft":
        """With other tiles for the player on turn."""
        return draft_of(self._state.with_rack(self.rules.tiles.encode_rack(rack)))

    def with_scores(self, scores: Sequence[int]) -> "Draft":
        """With a score for each player, the one on turn first. Their number is the number of players."""
        scores = tuple(whole_number("a score", score) for score in scores)
        if not scores:
            raise FormatError("give a score for each player")
        racks = (*self._state.racks, *[b""] * len(scores))[: len(scores)]
        return draft_of(replace(self._state, racks=racks, scores=scores))

    def to_position(self) -> Position:
        """Raises `PositionError`, which names the problems, if there are any."""
        return position_of(checked(self._state))

    def to_cgp(self) -> str:
        return cgp.write(self._state, last_move=False)

    def __str__(self) -> str:
        return drawing.text(self._state)

    def __repr__(self) -> str:
        return f"Draft.from_cgp({cgp.arguments_for(self._state)})"

    def __eq__(self, other: object) -> bool:
        return (
            self._state.identity == draft_state(other).identity
            if isinstance(other, Draft)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._state.identity)


def draft_of(state: State) -> Draft:
    check_limits(state)
    draft = object.__new__(Draft)
    vars(draft)["_state"] = state
    return draft


def draft_state(draft: Draft) -> State:
    """Unchecked, so keep it from the kernel."""
    return draft._state  # noqa: SLF001
