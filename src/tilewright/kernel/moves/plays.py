"""A flat list of all the moves in a position, from which Python takes only what it asks for.

A move crosses to Python as (kind, lane, start, length, tiles, score): see Play in board.pxd.
"""

from collections.abc import Iterator
from typing import Any

import cython
from cython import address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.stdlib import free, malloc, realloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.bits import bit, i64, popcount, u8, u32, u64
from cython.cimports.tilewright.kernel.constants import EXCHANGE, PASS
from cython.cimports.tilewright.kernel.moves.board import Board, CompiledRules, Play, load_board
from cython.cimports.tilewright.kernel.moves.generator import Generator, generate, start_generator

from tilewright.kernel.constants import MAX_MOVES

_max_moves = cython.declare(cython.int, MAX_MOVES)


@cfunc
def describe(play: pointer[Play]) -> tuple[Any, ...]:
    """A move as Python sees it."""
    return play.kind, play.lane, play.start, play.length, play.tiles[: play.count], play.score


@cfunc
@exceptval(-1, check=False)
def read_play(description: tuple[Any, ...], play: pointer[Play]) -> cython.int:
    """The reverse of `describe`."""
    memset(play, 0, cython.sizeof(Play))
    play.kind, play.lane, play.start, play.length, tiles, play.score = description
    play.count = len(tiles)
    for number, tile in enumerate(tiles):
        play.tiles[number] = tile
    return 0


@cfunc
@nogil
@exceptval(check=False)
def collect(context: cython.p_void, play: pointer[Play]) -> cython.bint:
    """A `Visitor` that adds each play to the `Plays` in `context`."""
    return cast(Plays, context).add(play)


@cfunc
@nogil
@exceptval(check=False)
def radix_sort(
    values: pointer[i64], count: cython.int, order: pointer[u32], spare: pointer[u32]
) -> cython.void:
    """Fill `order` with the numbers below `count`, highest value first, equal values in rising order."""
    top: i64 = values[0]
    bottom: i64 = values[0]
    number: cython.int
    for number in range(count):
        top, bottom = max(top, values[number]), min(bottom, values[number])
        order[number] = number
    starts = cython.declare(u32[257])
    shift: cython.int = 0
    while (top - bottom) >> shift:
        memset(starts, 0, cython.sizeof(starts))
        for number in range(count):
            starts[(((top - values[number]) >> shift) & 255) + 1] += 1
        for number in range(256):
            starts[number + 1] += starts[number]
        for number in range(count):
            digit: cython.int = ((top - values[order[number]]) >> shift) & 255
            spare[starts[digit]] = order[number]
            starts[digit] += 1
        memcpy(order, spare, count * cython.sizeof(u32))
        shift += 8


@cython.final
@cython.cclass
class Plays:
    """Every play, every exchange and the pass, highest score first. `rack` is sorted.

    Raises OverflowError past MAX_MOVES.
    """

    if not cython.compiled:  # Declared in the .pxd.
        plays: Any
        order: Any
        count: int
        capacity: int
        out_of_memory: bool

    def __init__(
        self, compiled: CompiledRules, squares: bytes, rack: bytes, most_exchanged: cython.int
    ) -> None:
        board = cython.declare(Board)
        generator = cython.declare(Generator)
        tiles: pointer[u8] = squares
        start_generator(
            address(generator), address(compiled.rules), rack, len(rack), collect, cast(cython.p_void, self)
        )
        with nogil:
            load_board(address(compiled.rules), address(board), tiles)
            generate(address(generator), address(board), ~cast(u64, 0))
        add_exchanges_and_pass(self, rack, len(rack), most_exchanged)
        if self.out_of_memory:
            raise MemoryError
        if self.count == _max_moves:
            raise OverflowError
        scores = bytearray(self.count * cython.sizeof(i64))
        values: pointer[i64] = cast(pointer[i64], cast(cython.p_char, scores))
        number: cython.int
        for number in range(self.count):
            values[number] = self.plays[number].score
        self.sort_by(values)

    def __dealloc__(self) -> None:
        free(self.plays)
        free(self.order)

    @cfunc
    @nogil
    @exceptval(check=False)
    def add(self, play: pointer[Play]) -> cython.bint:
        """Append a move. False if there is no room, for want of memory or at MAX_MOVES."""
        if self.count == self.capacity:
            if self.count == _max_moves:
                return False
            capacity: cython.int = min(4 * self.capacity + 2048, _max_moves)
            larger: cython.p_void = realloc(self.plays, capacity * cython.sizeof(Play))
            if larger == cython.NULL:
                self.out_of_memory = True
                return False
            self.plays, self.capacity = cast(pointer[Play], larger), capacity
        self.plays[self.count] = play[0]
        self.count += 1
        return True

    @cfunc
    @exceptval(-1, check=False)
    def sort_by(self, values: pointer[i64]) -> cython.int:
        """Order the moves by `values`, highest first. `values` goes by the order in which they were added."""
        if self.order == cython.NULL:
            self.order = cast(pointer[u32], malloc(2 * self.count * cython.sizeof(u32)))
        if self.order == cython.NULL:
            raise MemoryError
        radix_sort(values, self.count, self.order, self.order + self.count)
        return 0

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, rank: cython.Py_ssize_t) -> tuple[Any, ...]:
        if not 0 <= rank < self.count:
            raise IndexError(rank)
        return describe(address(self.plays[self.order[rank]]))

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return (describe(address(self.plays[self.order[rank]])) for rank in range(self.count))

    def scores(self) -> list[int]:
        return [self.plays[self.order[rank]].score for rank in range(self.count)]


@cfunc
def add_exchanges_and_pass(plays: Plays, rack: pointer[u8], size: cython.int, most: cython.int) -> None:
    """Add each distinct exchange of up to `most` tiles from a sorted rack, and last the pass."""
    play = cython.declare(Play)
    repeats: u32 = 0
    number: cython.int
    for number in range(1, size):
        repeats |= bit(number) if rack[number] == rack[number - 1] else 0
    subset: cython.int
    for subset in range((1 << size) - 1, -1, -1):
        # Of equal tiles the first go first, so that no exchange is listed twice.
        if popcount(subset) > most or subset & repeats & ~(subset << 1):
            continue
        memset(address(play), 0, cython.sizeof(Play))
        for number in range(size):
            if (subset >> number) & 1:
                play.tiles[play.count] = rack[number]
                play.count += 1
        play.kind, play.length = EXCHANGE if subset else PASS, size - play.count
        plays.add(address(play))
