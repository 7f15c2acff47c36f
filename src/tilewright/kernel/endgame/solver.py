"""One thread's endgame search, as Python sees it. Moves cross as in kernel/moves/plays.py."""

from collections.abc import Sequence
from typing import Any

import cython
from cython import address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.bits import atomic_load, bit, highest_bit, i64, u8, u64
from cython.cimports.tilewright.kernel.endgame.clusters import add_clusters, start_clusters
from cython.cimports.tilewright.kernel.endgame.lists import (
    as_play,
    key_of_play,
    load_rack,
    moves_of,
    start_levels,
)
from cython.cimports.tilewright.kernel.endgame.root import (
    FALLS_SHORT,
    MAY_REACH,
    TOO_HARD,
    UNTRIED,
    Estimate,
    mtdf,
    prove,
    sift,
)
from cython.cimports.tilewright.kernel.endgame.search import UNLIMITED, EndgameSearch
from cython.cimports.tilewright.kernel.endgame.solver import NODE_WORK, QUICK_BUCKETS
from cython.cimports.tilewright.kernel.endgame.state import (
    INFINITE,
    LANE_ENTRIES,
    MAX_LEVELS,
    MAX_LISTED,
    MAX_PARTS,
    NO_MEMORY,
    PLAY_COST,
    TOO_MANY_MOVES,
    LaneEntry,
    Move,
    MoveList,
    Node,
    RackParts,
    SearchStack,
)
from cython.cimports.tilewright.kernel.endgame.transpositions import PackedEntry, TranspositionTable
from cython.cimports.tilewright.kernel.evaluation.equity import Rack, read_rack
from cython.cimports.tilewright.kernel.flag import StopFlag
from cython.cimports.tilewright.kernel.moves.board import (
    Board,
    CompiledRules,
    Play,
    copy_lanes,
    load_board,
    place,
)
from cython.cimports.tilewright.kernel.moves.ending import Countdown, read_countdown
from cython.cimports.tilewright.kernel.moves.plays import describe, read_play

FULL_BUDGET = cast(cython.int, UNLIMITED)
NO_BOUND = cast(cython.int, INFINITE)
MOST_MOVES = cast(cython.int, MAX_LISTED)
REFUTED = cast(cython.int, FALLS_SHORT)
LIKELY = cast(cython.int, MAY_REACH)
HARD = cast(cython.int, TOO_HARD)


@cfunc
@nogil
@exceptval(check=False)
def set_root(
    search: pointer[EndgameSearch], own: pointer[Rack], other: pointer[Rack], countdown: Countdown
) -> cython.void:
    """Start from the board that lies on the first level."""
    root: pointer[Node] = address(search.root)
    memset(root, 0, cython.sizeof(Node))
    root.key, root.countdown = start_levels(address(search.stack)), countdown
    load_rack(address(search.stack), 0, own.tiles, own.size)
    load_rack(address(search.stack), 1, other.tiles, other.size)
    search.undrawn = 0
    root.parts[0], root.parts[1] = search.stack.racks[0].whole, search.stack.racks[1].whole


@cfunc
@nogil
@exceptval(check=False)
def quick_gain(
    search: pointer[EndgameSearch],
    board: pointer[Board],
    own: pointer[Rack],
    other: pointer[Rack],
    countdown: Countdown,
    budget: cython.int,
    gain: cython.p_int,
) -> cython.bint:
    """Estimate the spread that the holder of `own`, who is on turn, gains in an endgame that is not over.

    The answer depends on the arguments alone, and not on earlier calls. False means that there is none, since
    the moves did not fit in memory.
    """
    never: u64 = 0
    search.stack.stop, search.excluded_count, search.stack.error = address(never), 0, 0
    search.stack.pause = ~never
    search.table.buckets = QUICK_BUCKETS
    memset(search.table.entries, 0, 2 * QUICK_BUCKETS * cython.sizeof(PackedEntry))
    memset(search.killers, 0, cython.sizeof(search.killers))
    memset(search.history, 0, cython.sizeof(search.history))
    copy_lanes(address(search.stack.levels[0].board), board, bit(search.stack.rules.lane_count) - 1)
    set_root(search, own, other, countdown)
    gain[0] = mtdf(search, 0, budget, -INFINITE, INFINITE).value
    return not search.stack.error


def quick_solver(compiled: CompiledRules) -> Any:
    """One thread's memory for `quick_gain`. It is worth keeping, as it remembers the moves of many lanes."""
    return Solver(compiled, TranspositionTable(1), 8 << 20, 1, False)


@cython.final
@cython.cclass
class Solver:
    """Searches with a shared table and about `size` bytes of its own, 4 MB or more, besides move lists.

    Of the `threads` that work on one position, exactly one `leads`. Searches raise OverflowError past
    MOST_MOVES in one position.
    """

    if not cython.compiled:  # Declared in the .pxd.
        search: Any
        shared: tuple[Any, ...]
        squares: bytes
        board: Board

    def __init__(
        self,
        compiled: CompiledRules,
        transpositions: TranspositionTable,
        size: u64,
        threads: cython.int,
        leads: cython.bint,
    ) -> None:
        self.shared = compiled, transpositions
        search: pointer[EndgameSearch] = cast(pointer[EndgameSearch], calloc(1, cython.sizeof(EndgameSearch)))
        if search == cython.NULL:
            raise MemoryError
        self.search = search
        spare: u64 = size - cython.sizeof(EndgameSearch) - LANE_ENTRIES * cython.sizeof(LaneEntry)
        search.stack.ring_size = 1 << min(19, highest_bit(spare // cython.sizeof(Move)))
        search.stack.ring = cast(pointer[Move], malloc(search.stack.ring_size * cython.sizeof(Move)))
        search.stack.lane_cache = cast(pointer[LaneEntry], calloc(LANE_ENTRIES, cython.sizeof(LaneEntry)))
        if search.stack.ring == cython.NULL or search.stack.lane_cache == cython.NULL:
            raise MemoryError
        search.stack.rules = address(compiled.rules)
        start_clusters(address(search.clusters), search.stack.rules)
        search.table = address(transpositions.table)
        search.threads, search.leads = threads, leads
        self.limit_work(None)

    def __dealloc__(self) -> None:
        if self.search == cython.NULL:
            return
        level: cython.int
        for level in range(MAX_LEVELS):
            free(self.search.stack.levels[level].moves[0].items)
            free(self.search.stack.levels[level].moves[1].items)
        free(self.search.stack.ring)
        free(self.search.stack.lane_cache)
        free(self.search.heaps)
        free(self.search)

    @property
    def nodes(self) -> int:
        return atomic_load(address(self.search.nodes))

    @property
    def swept(self) -> tuple[int, int]:
        """The moves that sweeps.py has refuted by waiting, and by going out."""
        return self.search.swept[0], self.search.swept[1]

    @property
    def work(self) -> int:
        """All that this thread has done, in units of about the time of a node."""
        return self.search.stack.work // NODE_WORK

    def limit_work(self, work: int | None) -> None:
        """Raise the stop flag of whichever search is running once so much more `work` has been done."""
        self.search.stack.work_limit = 2**64 - 1 if work is None else (self.work + work) * NODE_WORK

    def charge(self, flag: StopFlag, work: cython.double) -> None:
        """Count some `work` that was done elsewhere."""
        self.search.stack.work += cast(u64, work * NODE_WORK)
        if self.search.stack.work >= self.search.stack.work_limit:
            flag.set()

    def load(
        self,
        squares: bytes,
        own: bytes,
        other: bytes,
        countdown: Any,
        last_play: tuple[Any, ...] | None = None,
    ) -> None:
        """Take a game that is not over: sorted racks, and the scoreless turns, passes and last turns left.

        `last_play` is added to the squares, which is quicker than giving other squares each time.
        """
        stack: pointer[SearchStack] = address(self.search.stack)
        racks = cython.declare(Rack[2])
        counts = cython.declare(Countdown)
        play = cython.declare(Play)
        read_rack(own, address(racks[0]))
        read_rack(other, address(racks[1]))
        read_countdown(stack.rules, countdown, address(counts))
        if squares != self.squares:
            self.squares = squares
            load_board(stack.rules, address(self.board), squares)
            stack.work += stack.rules.lane_count * PLAY_COST // 2
        copy_lanes(address(stack.levels[0].board), address(self.board), bit(stack.rules.lane_count) - 1)
        if last_play is not None:
            read_play(last_play, address(play))
            place(stack.rules, address(stack.levels[0].board), address(play))
        set_root(self.search, address(racks[0]), address(racks[1]), counts)
        stack.work += 4 * PLAY_COST

    def put_in_bag(self, tiles: bytes) -> None:
        """Take some tiles of the rack on turn to be the bag, and allow only the plays that draw them all."""
        rack: pointer[RackParts] = self.search.stack.racks
        kept: cython.int = rack.whole
        tile: cython.int
        for tile in tiles:
            kept -= rack.steps[tile]
        self.search.undrawn = rack.masks[rack.whole] & ~rack.masks[kept]

    def try_quickly(self, budget: cython.int) -> int | None:
        """What `quick_gain` makes of the position that was loaded."""
        stack: pointer[SearchStack] = address(self.search.stack)
        racks = cython.declare(Rack[2])
        side: cython.int
        for side in range(2):
            read_rack(stack.racks[side].tiles[: stack.racks[side].size], address(racks[side]))
        board: Board = stack.levels[0].board
        gain: cython.int = 0
        is_done = quick_gain(
            self.search, address(board), racks, racks + 1, self.search.root.countdown, budget, address(gain)
        )
        return gain if is_done else None

    def most_alone(self, flag: StopFlag) -> int:
        """The bound of clusters.py on what the whole rack on turn can score; negative if it cannot all go."""
        scores = cython.declare(cython.int[MAX_PARTS])  # type: ignore[misc]
        self.heed(flag, None)
        root: pointer[Node] = address(self.search.root)
        add_clusters(address(self.search.clusters), address(self.search.stack), root, True, scores)
        return scores[root.parts[0]]

    def estimate(
        self,
        flag: StopFlag,
        guess: cython.int,
        budget: cython.int,
        excluded: Sequence[tuple[Any, ...]] = (),
        low: cython.int = -NO_BOUND,
        high: cython.int = NO_BOUND,
        work: int | None = None,
    ) -> tuple[Any, ...]:
        """The best move that is not excluded, its value, proven bounds on that, and whether it was cut short.

        It is enough to find that the value is `low` or less, and then there is no move, or `high` or more. If
        the flag is set or the `work` is spent too soon, the move is None and the value is the guess.
        """
        keys = bytearray(len(excluded) * cython.sizeof(u64))
        self.search.excluded, self.search.excluded_count = (
            cast(pointer[u64], cast(cython.p_char, keys)),
            len(excluded),
        )
        play = cython.declare(Play)
        for number, left_out in enumerate(excluded):
            read_play(left_out, address(play))
            self.search.excluded[number] = key_of_play(address(self.search.stack), address(play))
        self.heed(flag, work)
        result = cython.declare(Estimate)
        with cython.nogil:
            result = mtdf(self.search, guess, budget, low, high)
        is_cut: cython.bint = self.search.stack.error != 0
        return self.move_of(address(result)), result.value, result.lower, result.upper, is_cut

    def reach(self, flag: StopFlag, value: cython.int) -> tuple[Any, ...] | None:
        """A move that is proven to gain `value`, the position's own; None if the flag is set too soon."""
        self.heed(flag, None)
        self.search.excluded_count = 0
        result = cython.declare(Estimate)
        with cython.nogil:
            result = prove(self.search, value)
        return self.move_of(address(result))

    def sift(
        self,
        flag: StopFlag,
        plays: Sequence[tuple[Any, ...]],
        beta: cython.int,
        patience: u64,
        work: int | None,
    ) -> list[int]:
        """For each play, whether gaining `beta` is REFUTED, LIKELY, or too HARD to tell with `patience`.

        Any other number means that the flag was set or the `work` spent before its turn.
        """
        stack: pointer[SearchStack] = address(self.search.stack)
        self.heed(flag, work)
        moves: pointer[MoveList] = moves_of(stack, address(self.search.root), 0)
        moves_of(stack, address(self.search.root), 1)
        self.raise_error()
        numbers = {moves.items[number].key: number for number in range(moves.count)}
        verdicts, room = bytearray(moves.count), bytearray(moves.count * cython.sizeof(i64))
        play = cython.declare(Play)
        asked = []
        for each in plays:
            read_play(each, address(play))
            place_in_list = numbers[key_of_play(stack, address(play))]
            asked.append(place_in_list)
            verdicts[place_in_list] = UNTRIED
        stack.work += 10 * moves.count + 50 * len(asked)
        marks: pointer[u8] = cast(pointer[u8], cast(cython.p_char, verdicts))
        candidates: pointer[i64] = cast(pointer[i64], cast(cython.p_char, room))
        with cython.nogil:
            sift(self.search, beta, patience * NODE_WORK, marks, candidates)
        self.raise_error()
        return [verdicts[each] for each in asked]

    @cfunc
    def heed(self, flag: StopFlag, work: Any) -> Any:
        """Let the next search end at a flag, or after so much work unless that is None."""
        self.search.stack.stop = address(flag.raised)
        self.search.stack.pause = (
            2**64 - 1 if work is None else min(2**64 - 1, (self.work + work) * NODE_WORK)
        )

    @cfunc
    def raise_error(self) -> Any:
        """Raise the last search's error, if that was more than being stopped."""
        error: cython.int = self.search.stack.error
        self.search.stack.error = 0
        if error == NO_MEMORY:
            raise MemoryError
        if error == TOO_MANY_MOVES:
            raise OverflowError

    @cfunc
    def move_of(self, estimate: cython.p_void) -> Any:
        """A search's move, if it has one."""
        result: pointer[Estimate] = cast(pointer[Estimate], estimate)
        self.raise_error()
        if not result.has_move:
            return None
        play = cython.declare(Play)
        as_play(address(result.move), address(play))
        return describe(address(play))
