"""Positions: a board, the racks and the scores, under a rule set and a lexicon."""

import warnings
from dataclasses import dataclass

from tilewright.files import StrPath
from tilewright.game import cgp, notation, referee
from tilewright.game.board import Rows, rows_of
from tilewright.game.ending import Ending
from tilewright.game.move import Move
from tilewright.game.move_list import MoveList, legal_moves
from tilewright.game.problems import checked
from tilewright.game.state import State
from tilewright.locks import cached_property
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon, Words
from tilewright.words.pairing import NO_DEFAULTS, Defaults, RulesLike, paired


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Position:
    """An immutable position. `racks` and `scores` start with the player on turn.

    A rack may be partial, or empty when it is unknown. Invalid words may lie on the board, as they do
    when nobody challenges; anything else that cannot arise in a game raises `PositionError`.
    """

    _state: State

    def __init__(self, rules: RulesLike = None, lexicon: Words = "english", rack: str = "") -> None:
        """The empty board of a game for two.

        With no `rules` the list brings its own, which for an English one are `classic`. "classic" and
        "wordfeud" mean that game in the list's language. A list of another language than the tiles warns.
        """
        empty = State.empty(*paired(rules, lexicon))
        vars(self)["_state"] = checked(empty.with_rack(empty.rules.tiles.encode_rack(rack)))

    @classmethod
    def from_cgp(
        cls, text: str, *, rules: Rules | StrPath | None = None, lexicon: Words | None = None
    ) -> "Position":
        """The position in a CGP line. `rules` and `lexicon` replace those that the line names.

        If the line names a lexicon that is not installed, this warns and uses another in its language.
        """
        position, notes = read_cgp(text, rules, lexicon)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return position_of(state_of(position), cls)

    @classmethod
    def from_grid(
        cls,
        text: str,
        *,
        rack: str | None = None,
        rules: RulesLike = None,
        lexicon: Words = "english",
    ) -> "Position":
        """The position in a typed grid, a line for each row. It reads what `str(position)` writes.

        A line that is not understood gives a warning.
        """
        from tilewright.game import grid

        state, notes = grid.read_state(text, rack, *paired(rules, lexicon))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return position_of(checked(state), cls)

    def to_cgp(self, *, last_move: bool = False) -> str:
        """A CGP line, with opcodes for what is not the default. `last_move` adds `lm`, if it is known."""
        return cgp.write(self._state, last_move)

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def lexicon(self) -> Lexicon:
        return self._state.lexicon

    @cached_property
    def board(self) -> Rows:
        """`board[row][column]`, from 0, is None or the tile: "A", "a" for a blank, or "[CH]"."""
        return rows_of(self.rules, self._state.squares)

    @property
    def racks(self) -> tuple[str, ...]:
        return tuple(map(self.rules.tiles.decode, self._state.racks))

    @property
    def rack(self) -> str:
        return self.rules.tiles.decode(self._state.rack)

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.scores

    @property
    def unseen(self) -> str:
        """The tiles in the bag and on the other racks: the full set less the board and `rack`."""
        return self.rules.tiles.decode(self._state.unseen)

    @property
    def bag_size(self) -> int:
        """`unseen` less the other racks, which are full while the tiles last. `rack` is taken as it is."""
        return self._state.bag_size

    @property
    def scoreless_turns(self) -> int:
        """Turns in a row on which no tile was placed."""
        return self._state.countdown.scoreless_turns

    @property
    def passes(self) -> int:
        """Passes in a row."""
        return self._state.countdown.passes

    @property
    def last_turns_left(self) -> int | None:
        """Under `Rules.last_turns` and once the bag is empty, the turns that remain, this one included."""
        return self._state.countdown.last_turns_left

    @property
    def last_move(self) -> Move | None:
        """The move that led here, if it is known. It plays no part in equality."""
        return self._state.last_move

    @property
    def is_over(self) -> bool:
        return self._state.ending is not None

    @property
    def ending(self) -> Ending | None:
        """Why the game is over: "out", "last_turns", "scoreless_turns", "passes" or "forfeit"; else None."""
        return self._state.ending

    @property
    def invalid_words(self) -> tuple[str, ...]:
        """The words on the board that are not in the lexicon."""
        return referee.invalid_words(self._state)

    def with_rack(self, rack: str) -> "Position":
        """This position with other tiles for the player on turn."""
        return position_of(checked(self._state.with_rack(self.rules.tiles.encode_rack(rack))), type(self))

    def moves(self) -> MoveList:
        """Every legal move, best score first; then the exchanges and the pass. None once the game is over."""
        return legal_moves(self._state)

    def parse_move(self, text: str, *, allow_phony: bool = False) -> Move:
        """The scored move that `text` names. With an empty rack, any unseen tiles may be used.

        Raises `FormatError` if it is no move at all, and `IllegalMoveError`, with the reason, if it cannot
        be made here. `allow_phony` lets it make invalid words.
        """
        referee.check_not_over(self._state)
        return notation.read_move(self._state, text, allow_phony=allow_phony)

    def play(self, move: Move | str) -> "Position":
        """The position after `move`, with the next player on turn. Nobody draws: the mover keeps the leave.

        A move that ends the game gives the final scores. The leftovers are left uncounted only where this
        position does not show who holds which. A `Move` made on this board is played even if it is a phony.

        `rack` is taken for the whole rack. To replay moves from racks that are unknown, leave it empty: with
        just the move's tiles, a late play would go out.
        """
        referee.check_not_over(self._state)
        return position_of(self._state.played(notation.admit(self._state, move)), type(self))

    def to_svg(self, move: Move | str | None = None) -> str:
        """A picture of the board and the rack, with `move` laid on it in another colour."""
        from tilewright.game import drawing

        if isinstance(move, str):
            move = notation.read_move(self._state, move, allow_phony=True)
        return drawing.svg(self._state, move)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        from tilewright.game import drawing

        return drawing.text(self._state)

    def __repr__(self) -> str:
        return f"Position.from_cgp({cgp.arguments_for(self._state)})"

    def __eq__(self, other: object) -> bool:
        return (
            self._state.identity == state_of(other).identity
            if isinstance(other, Position)
            else NotImplemented
        )

    def __hash__(self) -> int:
        return hash(self._state.identity)

    def __reduce__(self) -> tuple[object, ...]:
        return position_of, (self._state, type(self))


def state_of(position: Position) -> State:
    if not isinstance(position, Position):
        raise TypeError(f"this needs a Position, not {type(position).__name__}: see Position.from_cgp")
    return position._state  # noqa: SLF001


def position_of(state: State, kind: type[Position] = Position) -> Position:
    """Unchecked: `state` must come from a legal game, or from `problems.checked`."""
    position = object.__new__(kind)
    vars(position)["_state"] = state
    return position


def read_cgp(
    text: str, rules: RulesLike = None, lexicon: Words | None = None, defaults: Defaults = NO_DEFAULTS
) -> tuple[Position, list[str]]:
    """The position in a CGP line, and warnings about what could not be followed. The line opens no file."""
    state, notes = cgp.read(text, rules, lexicon, defaults)
    return position_of(checked(state)), notes
