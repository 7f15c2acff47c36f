"""The errors that bad input raises, and the checks that every package needs.

Each message names the cause and, where there is one, the place.
"""

from numbers import Integral


class TilewrightError(ValueError):
    """The base of every error for bad input."""


class FormatError(TilewrightError):
    """Text or a file that is malformed, missing or unreadable."""


class IllegalMoveError(TilewrightError):
    """A well-formed move that the rules forbid in this position."""


class PositionError(TilewrightError):
    """A position that cannot arise, or that does not suit the analysis asked for."""


class LimitError(TilewrightError):
    """Input past one of the documented limits."""


class PictureError(TilewrightError):
    """A picture that shows no board that can be read.

    Its `kind` is "no_board", "zoomed", "covered", "small", "unclear" or "rules".
    """

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.kind, *self.args)


def whole_number(what: str, value: object) -> int:
    """A whole number of any kind, such as NumPy's, as a plain int."""
    if not isinstance(value, Integral):
        raise FormatError(f"{what} must be a whole number, not {value!r}")
    return int(value)


def check_number(what: str, value: object, low: int, high: int | None = None) -> int:
    """A count as a plain int. Refuses anything but a whole number from `low` up to `high`, if given."""
    if isinstance(value, bool):
        raise FormatError(f"{what} must be a whole number, not {value!r}")
    number = whole_number(what, value)
    if number < low:
        raise FormatError(f"{what} must be at least {low}, not {number}")
    if high is not None and number > high:
        raise LimitError(f"{what} is past the limit of {high}")
    return number


def check_name(what: str, name: object) -> None:
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= 100):
        raise FormatError(f"{what} must be 1 to 100 printable characters")
