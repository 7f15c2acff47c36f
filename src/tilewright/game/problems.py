"""What makes a position impossible. Invalid words do not, since they stay when nobody challenges."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tilewright.errors import LimitError, PositionError
from tilewright.game import board
from tilewright.game.move import RACK_CODE
from tilewright.game.state import State
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.notices import Notice
from tilewright.rules.layout import square_name
from tilewright.rules.tiles import face_value

MAX_SCORE = 1_000_000
MAX_SCORELESS = 10_000
_NAMED = 5


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a `Draft`: its `kind`, a `message`, and the `squares` to look at.

    The kinds are "players", "turns", "blocked", "start", "unconnected", "rack" and "too_many". A square is
    (row, column), from 0.
    """

    kind: str
    message: str
    squares: tuple[tuple[int, int], ...] = ()

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {"squares": [{"row": row, "column": column} for row, column in self.squares]}

    def __str__(self) -> str:
        return self.message


def checked(state: State) -> State:
    """`state` if it can arise in a game, with the last turns begun if the bag is empty."""
    check_limits(state)
    if found := problems_of(state):
        more = f"; and {len(found) - _NAMED} more" if len(found) > _NAMED else ""
        raise PositionError("; ".join(problem.message for problem in found[:_NAMED]) + more)
    if state.rules.last_turns and state.countdown.last_turns_left is None and not state.bag_size:
        return replace(state, countdown=state.countdown._replace(last_turns_left=state.players))
    return state


def check_limits(state: State) -> None:
    if max(map(abs, state.scores), default=0) > MAX_SCORE:
        raise LimitError(f"a score is past the limit of {MAX_SCORE:,}")
    if state.countdown.scoreless_turns > MAX_SCORELESS:
        raise LimitError(f"the number of scoreless turns is past the limit of {MAX_SCORELESS:,}")


def problems_of(state: State) -> tuple[Problem, ...]:
    return (*_of_counts(state), *_of_shape(state), *_of_tiles(state))


def _of_counts(state: State) -> Iterator[Problem]:
    players, (scoreless, passes, left) = state.players, state.countdown
    if players != len(state.racks):
        yield Problem("players", f"there are {len(state.racks)} racks but {players} scores")
    elif not 2 <= players <= MAX_PLAYERS:
        yield Problem("players", f"a game has 2 to {MAX_PLAYERS} players, not {players}")
    if not 0 <= passes <= scoreless:
        yield Problem("turns", f"{scoreless} scoreless turns cannot include {passes} passes")
    if not 0 <= (left or 0) <= players:
        yield Problem("turns", f"{players} players cannot have {left} last turns left")


def _of_shape(state: State) -> Iterator[Problem]:
    layout, start = state.rules.layout, square_name(*state.rules.layout.start)
    for square in board.on_blocked_squares(layout, state.squares):
        yield Problem("blocked", f"there is a tile on {square_name(*square)}, which is blocked", (square,))
    strays = board.stray_groups(layout, state.squares)
    if strays and not state.squares[layout.start[0] * layout.width + layout.start[1]]:
        yield Problem("start", f"the board has tiles, but none on the start square {start}", (layout.start,))
        return
    for group in strays:
        message = f"the tile on {square_name(*group[0])} is not connected to the start square {start}"
        yield Problem("unconnected", message, group)


def _of_tiles(state: State) -> Iterator[Problem]:
    tiles, size = state.rules.tiles, state.rules.rack_size
    for rack in state.racks:
        if len(rack) > size:
            message = f"the rack {tiles.decode(rack[:30])} has {len(rack)} tiles, but a rack holds {size}"
            yield Problem("rack", message)
    on_board, on_racks = state.squares.translate(RACK_CODE, b"\0"), b"".join(state.racks)
    for code, count in Counter(on_board + on_racks).items():
        if count > tiles.counts[code]:
            name = f"{tiles.letters[code]} tiles" if code else "blanks (lower case on the board is a blank)"
            message = (
                f"too many {name}: {on_board.count(code)} on the board and {on_racks.count(code)} "
                f"on racks, but the {tiles.name} set has {tiles.counts[code]}"
            )
            indexes = (index for index, tile in enumerate(state.squares) if tile and RACK_CODE[tile] == code)
            yield Problem("too_many", message, _squares(state, indexes))


def _squares(state: State, indexes: Iterable[int]) -> tuple[tuple[int, int], ...]:
    return tuple(divmod(index, state.rules.layout.width) for index in indexes)


def doubt_of_scores(state: State) -> str:
    """A `Notice` for whoever shows a winning chance, if no scores seem to have been given; else empty."""
    if any(state.scores) or not face_value(state.rules.tiles, state.squares):
        return ""
    return Notice("no_scores", "The board has tiles but no scores, so winning chances assume 0 to 0.")
