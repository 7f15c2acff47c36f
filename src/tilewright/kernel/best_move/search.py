"""The move with the most equity, or the best few, found without listing the others.

1. Survey the rack: which subsets make a word alone or with one board letter, and the worth of each.
2. Give every span an upper bound on its equity.
3. Lower a bar in steps, until it reaches the best equity so far. At each step list the spans whose bound
   clears it, bound each subset there, and look up the anagrams only of those that clear it too.
"""

from typing import Any

import cython
from cython import address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.best_move.anagrams import Anagrams
from cython.cimports.tilewright.kernel.best_move.choosing import search_spans
from cython.cimports.tilewright.kernel.best_move.fitting import consider
from cython.cimports.tilewright.kernel.best_move.spans import bound_spans
from cython.cimports.tilewright.kernel.best_move.state import (
    MoveSearch,
    RankedPlay,
    Workspace,
)
from cython.cimports.tilewright.kernel.best_move.subracks import survey
from cython.cimports.tilewright.kernel.best_move.top import put_best_first
from cython.cimports.tilewright.kernel.bits import (
    bit,
    i16,
    i64,
    lowest_bit,
    popcount,
    start_of,
    u8,
    u32,
    u64,
)
from cython.cimports.tilewright.kernel.constants import EXCHANGE, MAX_KINDS, PASS
from cython.cimports.tilewright.kernel.evaluation.equity import (
    EquityTerms,
    Rack,
    Unseen,
    Valuation,
    Values,
    equity_of,
    read_rack,
    read_unseen,
    set_terms,
)
from cython.cimports.tilewright.kernel.moves.board import Board, CompiledRules, Play, load_board
from cython.cimports.tilewright.kernel.moves.plays import describe

from tilewright.kernel.pages import zeroed_pages


@cfunc
@nogil
@exceptval(check=False)
def search_lanes(search: pointer[MoveSearch], board: pointer[Board], lanes: u64) -> cython.void:
    """Replace the best move so far by the best play in these lanes, if that is better."""
    search.board = board
    bound_spans(search, lanes & (bit(search.rules.lane_count) - 1))
    search_spans(search)


@cfunc
@nogil
@exceptval(check=False)
def take_rack(
    search: pointer[MoveSearch], values: pointer[Values], rack: pointer[Rack], unseen: pointer[Unseen]
) -> cython.void:
    """Get ready to search with this rack. What is worked out here serves for any number of boards."""
    set_terms(search.rules, values, rack, unseen, address(search.terms))
    memset(search.terms.rack.tiles + rack.size, 0, cython.sizeof(rack.tiles) - rack.size)
    survey(search.rules, search.anagrams, address(search.terms), address(search.subracks))


@cfunc
@nogil
@exceptval(check=False)
def start_from_pass(search: pointer[MoveSearch]) -> cython.void:
    """Make the pass, which has less equity than any other move, the best move so far."""
    memset(address(search.best), 0, cython.sizeof(Play))
    search.best.kind, search.best.length = PASS, search.terms.rack.size
    search.equity = equity_of(search.rules, address(search.terms), False, address(search.best))


@cfunc
@nogil
@exceptval(check=False)
def start_from_exchanges(search: pointer[MoveSearch]) -> cython.void:
    """Make the best exchange the best move so far, or the pass if there is none."""
    terms: pointer[EquityTerms] = address(search.terms)
    if not terms.most_exchanged or not terms.rack.size:
        start_from_pass(search)
        return
    memset(address(search.best), 0, cython.sizeof(Play))
    search.best.kind = PASS
    whole: cython.int = (1 << terms.rack.size) - 1
    most: cython.int = -(1 << 30)
    search.equity = most
    kept: cython.int
    if terms.most_exchanged >= terms.rack.size:
        for kept in range(whole):
            most = max(most, terms.kept[kept])
    consider_exchanges(search, most)


@cfunc
@nogil
@exceptval(check=False)
def consider_exchanges(search: pointer[MoveSearch], least: i64) -> cython.void:
    """Consider each exchange that has at least this much equity."""
    terms: pointer[EquityTerms] = address(search.terms)
    play = cython.declare(Play)
    whole: cython.int = (1 << terms.rack.size) - 1
    kept: cython.int
    for kept in range(whole):
        if terms.kept[kept] >= least and popcount(whole ^ kept) <= terms.most_exchanged:
            memset(address(play), 0, cython.sizeof(Play))
            play.kind, play.length = EXCHANGE, popcount(kept)
            going: u32 = whole ^ kept
            while going:
                play.tiles[play.count] = terms.rack.tiles[lowest_bit(going)]
                play.count += 1
                going &= going - 1
            consider(search, address(play), terms.kept[kept])
            least = max(least, search.equity)


@cfunc
@nogil
@exceptval(check=False)
def find_best(
    search: pointer[MoveSearch],
    values: pointer[Values],
    board: pointer[Board],
    rack: pointer[Rack],
    unseen: pointer[Unseen],
) -> cython.void:
    """Leave the move with the most equity in `search.best`, and its equity in `search.equity`."""
    take_rack(search, values, rack, unseen)
    start_from_exchanges(search)
    search_lanes(search, board, ~cast(u64, 0))


@cfunc
@nogil
@exceptval(check=False)
def find_top(
    search: pointer[MoveSearch],
    values: pointer[Values],
    board: pointer[Board],
    rack: pointer[Rack],
    unseen: pointer[Unseen],
    moves: pointer[RankedPlay],
    wanted: cython.int,
) -> cython.int:
    """Write the first `wanted` moves of the full list by equity, if it has so many. Gives their number.

    It is the search for the best move, with the last of those wanted as the one to beat.
    """
    take_rack(search, values, rack, unseen)
    search.top.moves, search.top.count, search.top.wanted = moves, 0, wanted
    start_from_pass(search)
    passing: Play = search.best
    least: i64 = search.equity
    search_lanes(search, board, ~cast(u64, 0))
    consider_exchanges(search, search.equity)
    consider(search, address(passing), least)
    put_best_first(address(search.top))
    search.top.wanted = 0
    search.best, search.equity = moves[0].play, moves[0].equity
    return search.top.count


@cfunc
@nogil
@exceptval(check=False)
def find_kinds(
    search: pointer[MoveSearch], board: pointer[Board], moves: pointer[RankedPlay], most_tiles: cython.int
) -> cython.int:
    """Write the best play of up to `most_tiles` tiles, the best exchange and the pass. Gives their number."""
    start_from_pass(search)
    least: i64 = search.equity
    search.top.moves, search.top.count, search.top.wanted = moves, 0, 1
    search.board = board
    bound_spans(search, bit(search.rules.lane_count) - 1)
    last: cython.int
    for last in range(most_tiles, search.terms.rack.size):
        memset(search.work.bounds + last, 0, cython.sizeof(search.work.bounds[0]))
    search_spans(search)
    count: cython.int = search.top.count

    search.top.moves, search.top.count, search.equity = moves + count, 0, least
    consider_exchanges(search, least)
    count += search.top.count
    search.top.wanted = 0
    moves[count].play, moves[count].equity = search.best, least
    return count + 1


@cython.final
@cython.cclass
class Searcher:
    """Working memory for finding best moves. One thread may use it at a time."""

    if not cython.compiled:  # Declared in the .pxd.
        search: MoveSearch

    def __init__(self, compiled: CompiledRules, anagrams: Anagrams) -> None:
        self.compiled, self.anagrams = compiled, anagrams
        self.search.rules, self.search.anagrams = address(compiled.rules), address(anagrams.index)
        self.memory = zeroed_pages(cython.sizeof(Workspace))
        self.search.work = cast(pointer[Workspace], start_of(self.memory))

    def best(
        self, valuation: Valuation, squares: bytes, rack: bytes, unseen: bytes, bag: cython.int
    ) -> tuple[Any, int]:
        """The best move and its equity, in hundredths."""
        board = cython.declare(Board)
        held = cython.declare(Rack)
        counts = cython.declare(i16[MAX_KINDS])
        counted = cython.declare(Unseen)
        read_rack(rack, address(held))
        read_unseen(self.search.rules, unseen, bag, counts, address(counted))
        tiles: pointer[u8] = squares
        with nogil:
            load_board(self.search.rules, address(board), tiles)
            find_best(
                address(self.search),
                address(valuation.values),
                address(board),
                address(held),
                address(counted),
            )
        return describe(address(self.search.best)), self.search.equity

    def top(
        self,
        valuation: Valuation,
        squares: bytes,
        rack: bytes,
        unseen: bytes,
        bag: cython.int,
        count: cython.int,
    ) -> list[tuple[Any, int]]:
        """The first `count` moves of the full list by equity, each with its equity in hundredths."""
        if count < 1:
            return []
        board = cython.declare(Board)
        held = cython.declare(Rack)
        counts = cython.declare(i16[MAX_KINDS])
        counted = cython.declare(Unseen)
        read_rack(rack, address(held))
        read_unseen(self.search.rules, unseen, bag, counts, address(counted))
        tiles: pointer[u8] = squares
        room = bytearray(count * cython.sizeof(RankedPlay))
        moves: pointer[RankedPlay] = cast(pointer[RankedPlay], start_of(room))
        with nogil:
            load_board(self.search.rules, address(board), tiles)
            count = find_top(
                address(self.search),
                address(valuation.values),
                address(board),
                address(held),
                address(counted),
                moves,
                count,
            )
        return [(describe(address(moves[rank].play)), moves[rank].equity) for rank in range(count)]

    def best_of_kinds(
        self,
        valuation: Valuation,
        squares: bytes,
        rack: bytes,
        unseen: bytes,
        bag: cython.int,
        most_tiles: cython.int,
    ) -> list[tuple[Any, int]]:
        """The best play of up to `most_tiles` tiles, the best exchange and the pass: those that there are."""
        search: pointer[MoveSearch] = address(self.search)
        board = cython.declare(Board)
        held = cython.declare(Rack)
        counts = cython.declare(i16[MAX_KINDS])
        counted = cython.declare(Unseen)
        read_rack(rack, address(held))
        read_unseen(search.rules, unseen, bag, counts, address(counted))
        load_board(search.rules, address(board), squares)
        take_rack(search, address(valuation.values), address(held), address(counted))
        moves = cython.declare(RankedPlay[3])
        count: cython.int = find_kinds(search, address(board), moves, most_tiles)
        return [(describe(address(moves[rank].play)), moves[rank].equity) for rank in range(count)]
