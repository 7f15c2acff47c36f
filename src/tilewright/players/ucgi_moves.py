"""Moves as UCGI writes them. Its rows are letters and its columns numbers: `h4.HADJI` is GCG's `8D HADJI`."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from tilewright.errors import FormatError, TilewrightError
from tilewright.game import notation
from tilewright.game.move import Move, codes_of, coordinate
from tilewright.game.state import State
from tilewright.rules.layout import column_name, parse_coordinate

_PLAY = re.compile(r"(\w+)\.([^.()]+)(?:\.([^.]*)(?:\.([0-9]{1,4})(?:\.([01]))?)?)?")
_EXCHANGE = re.compile(r"ex\.([^.]+)(?:\.([^.]*))?", re.IGNORECASE)


class Written(NamedTuple):
    """A move in our own notation, and what its optional fields add."""

    text: str
    rack: str = ""
    challenge_points: int = 0
    costs_a_turn: bool = False
    """Whether the opponent challenged it in vain, and so lost their turn."""


def read(token: str) -> Written:
    if token.lower() == "pass":
        return Written("pass")
    if found := _EXCHANGE.fullmatch(token):
        return Written(f"exchange {found[1]}", found[2] or "")
    if (found := _PLAY.fullmatch(token)) and (square := parse_coordinate(found[1])):
        number, letter, starts_with_number = square
        if number >= len(ascii_uppercase):
            raise FormatError(f"{token[:40]!r} is off the board")
        place = coordinate(letter, number, not starts_with_number)
        return Written(f"{place} {found[2]}", found[3] or "", int(found[4] or 0), found[5] == "1")
    raise FormatError(f"{token[:40]!r} is not a move: write h4.WORD across, 4h.WORD down, ex.TILES or pass")


def move_in(state: State, token: str, *, allow_phony: bool = False) -> Move:
    """The legal move that `token` names. A refusal names squares as GCG does, and so gives both forms."""
    text = read(token).text
    try:
        return notation.read_move(state, text, allow_phony=allow_phony)
    except TilewrightError as error:
        raise type(error)(f"{token[:40]} (in GCG, {text[:40]}): {error}") from None


def write(move: Move) -> str:
    codes = codes_of(move)
    if move.kind != "play":
        return f"ex.{codes.hidden or move.tiles}" if move.kind == "exchange" else "pass"
    row, column = column_name(move.row).lower(), move.column + 1
    word = codes.rules.tiles.decode(
        code or codes.before[index] for index, code in zip(codes.span, codes.strip, strict=True)
    )
    return f"{row}{column}.{word}" if move.across else f"{column}{row}.{word}"
