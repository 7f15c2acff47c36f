"""What a score sheet leaves open."""

from tilewright.errors import FormatError
from tilewright.game.move import Move
from tilewright.game.position import Position


class AmbiguousSheetError(FormatError):
    """A play of a score sheet fits in several ways, and the later plays do not settle which.

    `written` is the play at `turn`, on that `line` of the sheet. `choices` are the ways, likeliest first, on
    the board of `position`. Read the sheet again with `answers={turn: choice}`.
    """

    def __init__(
        self, message: str, turn: int, line: int, written: str, choices: tuple[Move, ...], position: Position
    ) -> None:
        super().__init__(message)
        self.turn, self.line, self.written = turn, line, written
        self.choices, self.position = choices, position

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (*self.args, self.turn, self.line, self.written, self.choices, self.position)
