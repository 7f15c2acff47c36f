"""Carrying rules, positions and moves to the kernel and back. What crosses has been checked already."""

from functools import lru_cache

from tilewright.game.move import Move, codes_of, exchange_on, pass_on, play_on
from tilewright.game.state import State
from tilewright.kernel.constants import EXCHANGE, PASS, PLACE
from tilewright.kernel.moves.board import CompiledRules
from tilewright.rules.layout import Layout
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon, graph_of

# Kind, lane, first square, length of the main word, tiles from the rack, score: see kernel/moves/board.pxd.
KernelMove = tuple[int, int, int, int, bytes, int]
# The squares, the rack, the unseen tiles, the tiles in the bag, the scores, and the counts that end a game.
KernelPosition = tuple[bytes, bytes, bytes, int, tuple[int, ...], tuple[int, int, int | None]]


@lru_cache(maxsize=16)
def compiled_rules(rules: Rules, lexicon: Lexicon) -> CompiledRules:
    return CompiledRules(rules, graph_of(lexicon), is_mirrored(rules.layout))


def is_mirrored(layout: Layout) -> bool:
    """Whether swapping rows with columns changes nothing."""
    columns = tuple("".join(column) for column in zip(*layout.rows, strict=True))
    return layout.start[0] == layout.start[1] and columns == layout.rows


def lane_tiles(state: State, lane: int) -> bytes:
    """What lies in a row or, from the board's height on, in a column."""
    width, height = state.rules.layout.width, state.rules.layout.height
    if lane < height:
        return state.squares[lane * width : (lane + 1) * width]
    return state.squares[lane - height :: width]


def kernel_position(state: State) -> KernelPosition:
    return state.squares, state.rack, state.unseen, state.bag_size, state.scores, state.countdown


def from_kernel(state: State, found: KernelMove) -> Move:
    kind, lane, start, length, tiles, score = found
    if kind == PASS:
        return pass_on(state)
    if kind == EXCHANGE:
        return exchange_on(state, tiles)
    fresh = iter(tiles)
    strip = bytes(0 if old else next(fresh) for old in lane_tiles(state, lane)[start : start + length])
    height = state.rules.layout.height
    row, column = (lane, start) if lane < height else (start, lane - height)
    return play_on(state, row, column, lane < height, strip, score)


def to_kernel(state: State, move: Move) -> KernelMove:
    """`move` must have been made or parsed for this very position."""
    codes = codes_of(move)
    if move.kind != "play":
        kept = max(0, len(state.rack) - len(codes.tiles))  # The rack may be unknown.
        return EXCHANGE if move.kind == "exchange" else PASS, 0, 0, kept, codes.tiles, 0
    height = state.rules.layout.height
    lane, start = (move.row, move.column) if move.across else (height + move.column, move.row)
    return PLACE, lane, start, len(codes.strip), codes.strip.replace(b"\0", b""), move.score
