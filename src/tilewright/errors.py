"""The errors that bad input raises. Each message names the cause and, where there is one, the place."""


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
