"""The opponent's replies to a move over sampled racks: what they score, and where they go."""

import math
import random
import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

from tilewright.control import Control
from tilewright.errors import PositionError, check_number, whole_number
from tilewright.evaluation.equity import LeavesLike, valuation_for
from tilewright.evaluation.searchers import own_searcher
from tilewright.game import board, notation, referee
from tilewright.game.bridge import KernelMove
from tilewright.game.move import Move, codes_of
from tilewright.game.position import Position, state_of
from tilewright.game.state import State, without
from tilewright.kernel.constants import PLACE
from tilewright.rules.layout import Layout, column_name

DEFAULT_RACKS = 400
MAX_RACKS = 100_000
_FEWEST_RACKS = 2
"""Tried even after a stop, so that there is always a figure."""


@dataclass(frozen=True)
class Lane:
    """The replies whose main word lies in one row or column. Each figure is a mean over all the racks."""

    lane: str
    """Such as "row 15" or "column O"."""
    share: float
    points: float
    """What they add to the mean reply."""
    bingos: float

    def as_dict(self) -> dict[str, object]:
        return dict(vars(self))


@dataclass(frozen=True)
class Replies:
    """What the next player does after `move`, playing the move of most equity with each of `racks` racks.

    `racks` is 0 if the move ends the game. Unless `exact`, which says that only one rack is possible, the
    figures are estimates.
    """

    move: Move
    racks: int
    exact: bool
    score: float
    """The mean, with 0 for an exchange or a pass."""
    score_error: float
    """Its standard error."""
    bingos: float
    """The share of replies that are bingos, from 0 to 1."""
    heat: tuple[tuple[float, ...], ...]
    """`heat[row][column]` is the share of replies that put a tile on that square."""
    lanes: tuple[Lane, ...]
    """Most points first."""

    def as_dict(self) -> dict[str, object]:
        lanes = [lane.as_dict() for lane in self.lanes]
        return vars(self) | {"move": str(self.move), "heat": [*map(list, self.heat)], "lanes": lanes}


def replies(
    position: Position,
    moves: Iterable[Move | str] | Move | str,
    *,
    racks: int = DEFAULT_RACKS,
    leaves: LeavesLike = None,
    seed: int = 0,
    stop: threading.Event | None = None,
) -> list[Replies]:
    """The next player's replies to each of `moves`, in their order. Ask about "pass" for the board as it is.

    Every move faces the same `racks`, drawn from the unseen tiles by `seed`, so that the differences between
    moves are far surer than their own figures. Each rack has the tiles that the position lists for it.
    """
    return replies_under(state_of(position), Control(stop=stop), moves, racks=racks, leaves=leaves, seed=seed)


def replies_under(
    state: State,
    control: Control,
    moves: Iterable[Move | str] | Move | str,
    *,
    racks: int = DEFAULT_RACKS,
    leaves: LeavesLike = None,
    seed: int = 0,
) -> list[Replies]:
    """`replies`. If `control` stops it, all the moves have still faced the same racks."""
    referee.check_not_over(state, PositionError)
    named = [notation.admit(state, move) for move in ([moves] if isinstance(moves, str | Move) else moves)]
    count, seed = check_number("racks", racks, _FEWEST_RACKS, MAX_RACKS), whole_number("the seed", seed)
    searcher, valuation = own_searcher(state.rules, state.lexicon), valuation_for(state, leaves)
    after = [state.played(move) for move in named]
    found: list[list[KernelMove]] = [[] for _ in named]
    open_games = [
        (each, own, max(0, state.bag_size - len(move.placements)))
        for move, each, own in zip(named, after, found, strict=True)
        if not each.ending
    ]
    dealt, is_exact = _racks(state, count, seed)
    for number, rack in enumerate(dealt):
        if number >= _FEWEST_RACKS and control.stopped:
            break
        for each, own, bag in open_games:
            unseen = without(each.unseen, without(rack, each.rack))
            own.append(searcher.best(valuation, each.squares, rack, unseen, bag)[0])
    return [_summed(move, own, is_exact) for move, own in zip(named, found, strict=True)]


def _racks(state: State, count: int, seed: int) -> tuple[Iterable[bytes], bool]:
    """The next player's racks, and whether only one is possible."""
    known, loose = state.racks[1], state.loose
    wanted = min(state.rules.rack_size - len(known), len(loose))
    if wanted in (0, len(loose)) or len(set(loose)) == 1:
        return [bytes(sorted(known + loose[:wanted]))], True
    chance = random.Random(f"replies/{seed}")
    return (bytes(sorted([*known, *chance.sample(loose, wanted)])) for _ in range(count)), False


def _summed(move: Move, found: Sequence[KernelMove], is_exact: bool) -> Replies:
    codes, count = codes_of(move), max(1, len(found))
    layout, size = codes.rules.layout, codes.rules.rack_size
    squares = board.with_strip(codes.before, codes.span, codes.strip)
    covered = [0] * len(squares)
    by_lane: dict[int, list[tuple[int, bool]]] = defaultdict(list)
    for kind, lane, start, length, tiles, score in found:
        if kind == PLACE:
            by_lane[lane].append((score, len(tiles) == size))
            for index in _span(layout, lane, start, length):
                covered[index] += not squares[index]
    lanes = [
        Lane(
            _name(layout, lane),
            round(len(plays) / count, 4),
            round(sum(score for score, _ in plays) / count, 2),
            round(sum(is_bingo for _, is_bingo in plays) / count, 4),
        )
        for lane, plays in sorted(by_lane.items())
    ]
    scores = [score for *_, score in found]
    heat = [round(times / count, 4) for times in covered]
    return Replies(
        move,
        len(found),
        is_exact or not found,
        round(fmean(scores or [0]), 2),
        round(stdev(scores) / math.sqrt(count), 2) if count > 1 else 0.0,
        round(sum(is_bingo for plays in by_lane.values() for _, is_bingo in plays) / count, 4),
        tuple(tuple(heat[first : first + layout.width]) for first in range(0, len(heat), layout.width)),
        tuple(sorted(lanes, key=lambda lane: -lane.points)),
    )


def lanes_changed_by(move: Move) -> list[str]:
    """The lanes that hold one of its tiles, or a square at an end of a word that one of them lies in.

    Replies may shift to other lanes too, but only since these got better or worse.
    """
    codes, lanes = codes_of(move), set()
    layout, squares = codes.rules.layout, board.with_strip(codes.before, codes.span, codes.strip)
    for placed in move.placements:
        lanes |= {placed.row, layout.height + placed.column}
        index = placed.row * layout.width + placed.column
        across, down = (board.run_through(layout, squares, index, way) for way in (True, False))
        rows = down[0] // layout.width - 1, down[-1] // layout.width + 1
        columns = across[0] % layout.width - 1, across[-1] % layout.width + 1
        lanes |= {row for row in rows if 0 <= row < layout.height}
        lanes |= {layout.height + column for column in columns if 0 <= column < layout.width}
    return [_name(layout, lane) for lane in sorted(lanes)]


def _name(layout: Layout, lane: int) -> str:
    return f"row {lane + 1}" if lane < layout.height else f"column {column_name(lane - layout.height)}"


def _span(layout: Layout, lane: int, start: int, length: int) -> range:
    if lane < layout.height:
        return board.span(layout, lane, start, True, length)
    return board.span(layout, start, lane - layout.height, False, length)
