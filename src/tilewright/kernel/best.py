"""The move with the most equity, found without listing the others.

1. Survey the rack: which subsets make a word alone or with one board letter, and the worth of each.
2. List the spans, each with an upper bound on equity and the subsets that its cross-checks allow.
3. Take the spans best bound first. Bound each subset there, and only then look up its anagrams.

Racks of more than seven tiles go through the plain generator instead, with the same result.
"""

from typing import Any

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.anagrams import Anagrams, may_be_word, missing_letters
from cython.cimports.tilewright.kernel.best import PILE_SHIFT, PILES, Fitting, Reach, Search, Span
from cython.cimports.tilewright.kernel.bits import (
    bit,
    highest_bit,
    i16,
    i64,
    lowest_bit,
    popcount,
    u8,
    u16,
    u32,
    u64,
)
from cython.cimports.tilewright.kernel.board import (
    BLANK_BIT,
    EXCHANGE,
    LETTER_BITS,
    MAX_KINDS,
    PASS,
    Board,
    Lane,
    Play,
    Square,
    Table,
    anchors_of,
    load_board,
)
from cython.cimports.tilewright.kernel.equity import (
    POINT,
    Appraisal,
    Outlook,
    Rack,
    Valuation,
    Values,
    appraise,
    comes_first,
    equity_of,
    read_outlook,
    read_rack,
)
from cython.cimports.tilewright.kernel.generator import Generator, generate, start_generator
from cython.cimports.tilewright.kernel.plays import describe
from cython.cimports.tilewright.kernel.subracks import ALONE, FAST_RACK, Subracks, slots, survey


@cfunc
@inline
@nogil
@exceptval(check=False)
def consider(search: pointer[Search], play: pointer[Play], equity: i64) -> cython.void:
    if equity > search.equity or (equity == search.equity and comes_first(play, address(search.best))):
        search.best, search.equity = play[0], equity


@cfunc
@nogil
@exceptval(check=False)
def consider_play(context: cython.p_void, play: pointer[Play]) -> cython.bint:
    search: pointer[Search] = cast(pointer[Search], context)
    opening: cython.bint = search.board.tile_count == 0
    consider(search, play, equity_of(search.setup, address(search.appraisal), opening, play))
    return True


@cfunc
@nogil
@exceptval(check=False)
def place_blanks(search: pointer[Search], fitting: pointer[Fitting], subset: u32) -> cython.bint:
    """Turn into blanks the letters of the play that the subset lacks, each where it loses least.

    False if the subset cannot make these letters.
    """
    tiles: pointer[u8] = fitting.play.tiles
    values: pointer[i16] = search.setup.values
    bare: u32 = bit(fitting.play.count) - 1
    letters: u32 = subset & ~search.subracks.blanks
    number: cython.int
    while letters:
        letter: cython.int = search.appraisal.rack.tiles[lowest_bit(letters)]
        letters &= letters - 1
        chosen: cython.int = -1
        most: cython.int = -(1 << 30)
        for number in range(fitting.play.count):
            if tiles[number] == letter and (bare >> number) & 1:
                worth: cython.int = fitting.weights[number] * (values[letter] - values[0])
                if worth > most:
                    chosen, most = number, worth
        if chosen < 0:
            return False
        bare ^= bit(chosen)
    while bare:
        tiles[lowest_bit(bare)] |= BLANK_BIT
        bare &= bare - 1
    return True


@cfunc
@nogil
@exceptval(check=False)
def try_anagrams(
    search: pointer[Search], fitting: pointer[Fitting], slot: cython.int, key: u64
) -> cython.void:
    """Consider each word with this key that agrees with the board."""
    starts: pointer[u32] = fitting.shelf.starts + (key >> fitting.shelf.starts_shift)
    word: pointer[u8] = fitting.shelf.words + starts[0]
    end: pointer[u8] = fitting.shelf.words + starts[1]
    play: pointer[Play] = address(fitting.play)
    number: cython.int
    while word < end:
        agrees: u64 = 1
        for number in range(play.length):
            agrees &= fitting.squares[number].cross >> word[number]
        if agrees:
            for number in range(play.count):
                play.tiles[number] = word[fitting.offsets[number]]
            # With every letter a real tile the score is highest, so this rules most words out cheaply.
            if (
                search.subracks.blanks
                or score_of(search, fitting) * POINT + search.subracks.gain[slot] >= search.equity
            ) and place_blanks(search, fitting, search.slots.subset[slot]):
                score: i64 = score_of(search, fitting)
                if score * POINT + search.subracks.gain[slot] >= search.equity:
                    play.score = score + (
                        search.setup.bingo_bonus if play.count == search.setup.rack_size else 0
                    )
                    consider_play(search, play)
        word += play.length


@cfunc
@inline
@nogil
@exceptval(check=False)
def score_of(search: pointer[Search], fitting: pointer[Fitting]) -> i64:
    """The score of the play, without the bingo bonus."""
    score: i64 = fitting.fixed
    number: cython.int
    for number in range(fitting.play.count):
        score += fitting.weights[number] * search.setup.values[fitting.play.tiles[number]]
    return score


@cfunc
@nogil
@exceptval(check=False)
def try_blanks(
    search: pointer[Search],
    fitting: pointer[Fitting],
    slot: cython.int,
    key: u64,
    blanks: cython.int,
    letters: u64,
) -> cython.void:
    """Try each choice of `letters` for the blanks, in rising order. The tables name the last blank's."""
    if blanks == 1:
        missing: u64 = missing_letters(fitting.shelf, key)
        letters &= missing | missing << 32
    while letters:
        fuller: u64 = key + search.shelves.keys[lowest_bit(letters)]
        if blanks > 1:
            try_blanks(search, fitting, slot, fuller, blanks - 1, letters)
        elif may_be_word(fitting.shelf, fuller):
            try_anagrams(search, fitting, slot, fuller)
        letters &= letters - 1


@cfunc
@nogil
@exceptval(check=False)
def search_span(search: pointer[Search], span: pointer[Span]) -> cython.void:
    lane: pointer[Lane] = address(search.board.lanes[span.lane])
    fitting = cython.declare(Fitting)
    memset(address(fitting.play), 0, cython.sizeof(Play))
    start: cython.int = span.first - lane.squares[span.first].behind
    main: cython.int = lane.squares[span.first].behind_points
    multiplier: cython.int = 1
    index: cython.int = span.first
    number: cython.int
    square: pointer[Square]
    for number in range(span.count):
        square = address(lane.squares[index])
        fitting.offsets[number] = index - start
        multiplier *= square.word_multiplier
        main += square.ahead_points
        index += 1 + square.ahead
    fitting.play.lane, fitting.play.start = span.lane, start
    fitting.play.length, fitting.play.count = index - start, span.count
    fitting.squares = address(lane.squares[start])
    fitting.shelf = address(search.shelves.by_length[index - start])
    fitting.fixed = main * multiplier

    key: u64 = 0
    for number in range(index - start):
        key += search.shelves.keys[fitting.squares[number].tile & LETTER_BITS]

    # On a hot square a tile counts more often than in the rest of the word.
    heat = cython.declare(i64[FAST_RACK])
    hot_fits = cython.declare(u8[FAST_RACK])
    hot: cython.int = 0
    for number in range(span.count):
        square = fitting.squares + fitting.offsets[number]
        fitting.fixed += square.cross_points * square.cross_multiplier
        fitting.weights[number] = square.letter_multiplier * (multiplier + square.cross_multiplier)
        heat[hot] = cast(i64, fitting.weights[number] - multiplier) * POINT
        hot_fits[hot] = search.fits[span.lane][start + fitting.offsets[number]]
        hot += fitting.weights[number] > multiplier

    subracks: pointer[Subracks] = address(search.subracks)
    remaining: u64 = span.subracks
    while remaining:
        slot: cython.int = lowest_bit(remaining) + 64 * (span.count >> 2)
        remaining &= remaining - 1
        subset: u32 = search.slots.subset[slot]
        bound: i64 = (
            cast(i64, fitting.fixed) * POINT
            + cast(i64, multiplier) * subracks.points[slot]
            + subracks.gain[slot]
        )
        for number in range(hot):
            bound += heat[number] * subracks.top[subset & hot_fits[number]]
        if bound < search.equity:
            continue
        if subset & subracks.blanks:
            blanks: cython.int = popcount(subset & subracks.blanks)
            try_blanks(
                search, address(fitting), slot, key + subracks.keys[subset], blanks, search.setup.letters
            )
        elif may_be_word(fitting.shelf, key + subracks.keys[subset]):
            try_anagrams(search, address(fitting), slot, key + subracks.keys[subset])


@cfunc
@inline
@nogil
@exceptval(check=False)
def tiles_allowed(search: pointer[Search], letters: u64) -> u32:
    """The rack tiles that can be one of these letters."""
    letters |= letters != 0
    tiles: pointer[u8] = search.appraisal.rack.tiles
    subset: u32 = 0
    place: cython.int
    for place in range(FAST_RACK):
        subset |= ((letters >> tiles[place]) & 1) << place
    return subset & ((1 << search.appraisal.rack.size) - 1)


@cfunc
@inline
@nogil
@exceptval(check=False)
def reach_right(
    search: pointer[Search],
    lane: pointer[Lane],
    fits: pointer[u8],
    index: cython.int,
    reaches: pointer[Reach],
) -> cython.int:
    """Describe the stretches of 1, 2 ... empty squares from an anchor on. Gives how many there are."""
    subracks: pointer[Subracks] = address(search.subracks)
    square: pointer[Square] = address(lane.squares[index])
    fit: u32 = fits[index] & tiles_allowed(search, square.after) if square.behind else fits[index]
    on_board: cython.int = square.behind
    letter: cython.int = lane.squares[index - 1].tile if on_board else 0
    main: cython.int = square.behind_points
    cross: cython.int = 0
    multiplier: cython.int = 1
    small: u64 = ~cast(u64, 0)
    large: u64 = small
    count: cython.int = 0
    while fit:
        points: cython.int = subracks.top[fit] * square.letter_multiplier
        multiplier *= square.word_multiplier
        main += points - subracks.top[fit] + square.ahead_points
        cross += (points + square.cross_points) * square.cross_multiplier
        small &= search.slots.touching[fit][0]
        large &= search.slots.touching[fit][1]
        on_board += square.ahead
        letter |= square[square.ahead].tile
        row: cython.int = letter & 31 if on_board == 1 else ALONE + (on_board != 0)
        reach: pointer[Reach] = reaches + count
        reach.subracks[0], reach.subracks[1] = small & subracks.words[row][0], large & subracks.words[row][1]
        reach.ceiling = subracks.ceiling[on_board != 0][0]
        reach.multiplier, reach.main, reach.cross = multiplier, main, cross
        count += 1
        index += 1 + square.ahead
        if count == search.appraisal.rack.size or index >= lane.length:
            break
        square = address(lane.squares[index])
        fit = fits[index]
    return count


@cfunc
@nogil
@exceptval(check=False)
def list_spans(search: pointer[Search], number: cython.int) -> cython.void:
    """Add the spans of one lane that could hold the best play, each from its first anchor."""
    lane: pointer[Lane] = address(search.board.lanes[number])
    anchors: u32 = anchors_of(lane)
    if not anchors:
        return
    size: cython.int = search.appraisal.rack.size
    whole: u32 = (1 << size) - 1
    fits: pointer[u8] = search.fits[number]
    memset(fits, whole, cython.sizeof(search.fits[0]))
    barriers: u32 = anchors | lane.blocked
    remaining: u32 = barriers
    while remaining:
        index: cython.int = lowest_bit(remaining)
        remaining &= remaining - 1
        fits[index] = tiles_allowed(search, lane.squares[index].cross & lane.squares[index].before)

    reaches = cython.declare(Reach[FAST_RACK])
    span: pointer[Span] = search.spans + search.span_count
    equity: i64 = search.equity
    while anchors:
        anchor: cython.int = lowest_bit(anchors)
        anchors &= anchors - 1
        reach_count: cython.int = reach_right(search, lane, fits, anchor, reaches)
        if not reach_count:
            continue
        room: cython.int = anchor - highest_bit((((barriers | lane.filled) & (bit(anchor) - 1)) << 1) | 1)
        multiplier: cython.int = 1
        main: cython.int = 0
        left: cython.int
        right: cython.int
        for left in range(min(room, size - 1) + 1):
            if left:
                multiplier *= lane.squares[anchor - left].word_multiplier
                main += (lane.squares[anchor - left].letter_multiplier - 1) * search.subracks.top[whole]
            for right in range(min(reach_count, size - left)):
                reach: pointer[Reach] = address(reaches[right])
                count: cython.int = left + right + 1
                times: i64 = multiplier * reach.multiplier
                ceiling: cython.p_int = reach.ceiling + 4 * count
                bound: i64 = (times * (main + reach.main) + reach.cross) * POINT
                bound += ceiling[times] if times <= 3 else ceiling[3] + (times - 3) * ceiling[0]
                chosen: u64 = reach.subracks[count >> 2] & search.slots.sized[count]
                span.bound, span.subracks = bound, chosen
                span.lane, span.first, span.count = number, anchor - left, count
                span += (chosen != 0) & (bound >= equity)
    search.span_count = span - search.spans


@cfunc
@nogil
@exceptval(check=False)
def search_lanes(search: pointer[Search], board: pointer[Board], lanes: u64) -> cython.void:
    """Replace the best move so far by the best play in these lanes, if that is better."""
    search.board = board
    rack: pointer[Rack] = address(search.appraisal.rack)
    if rack.size > FAST_RACK:
        generator = cython.declare(Generator)
        start_generator(address(generator), search.setup, rack.tiles, rack.size, consider_play, search)
        generate(address(generator), board, lanes)
        return

    search.span_count = 1
    lanes &= bit(search.setup.lane_count) - 1
    while lanes:
        list_spans(search, lowest_bit(lanes))
        lanes &= lanes - 1

    piles = cython.declare(u16[PILES])
    memset(piles, 0, cython.sizeof(piles))
    floor: i64 = max(search.equity, 0)
    used: u64 = 0
    number: cython.int
    pile: cython.int
    for number in range(1, search.span_count):
        pile = min(max(search.spans[number].bound - floor, 0) >> PILE_SHIFT, PILES - 1)
        search.spans[number].next = piles[pile]
        piles[pile] = number
        used |= bit(pile)
    while used:
        pile = highest_bit(used)
        used ^= bit(pile)
        number = piles[pile]
        while number:
            if search.spans[number].bound >= search.equity:
                search_span(search, address(search.spans[number]))
            number = search.spans[number].next
        if floor + (pile << PILE_SHIFT) <= search.equity:
            break


@cfunc
@nogil
@exceptval(check=False)
def take_rack(
    search: pointer[Search], values: pointer[Values], rack: pointer[Rack], outlook: pointer[Outlook]
) -> cython.void:
    appraise(search.setup, values, rack, outlook, address(search.appraisal))
    memset(search.appraisal.rack.tiles + rack.size, 0, cython.sizeof(rack.tiles) - rack.size)
    if rack.size <= FAST_RACK:
        survey(search.setup, search.shelves, address(search.appraisal), address(search.subracks))


@cfunc
@nogil
@exceptval(check=False)
def start_from_exchanges(search: pointer[Search]) -> cython.void:
    """Make the best exchange the best move so far, or the pass if there is none."""
    appraisal: pointer[Appraisal] = address(search.appraisal)
    play = cython.declare(Play)
    memset(address(search.best), 0, cython.sizeof(Play))
    search.best.kind, search.best.length = PASS, appraisal.rack.size
    if not appraisal.most_exchanged or not appraisal.rack.size:
        search.equity = equity_of(search.setup, appraisal, False, address(search.best))
        return
    whole: cython.int = (1 << appraisal.rack.size) - 1
    most: cython.int = -(1 << 30)
    search.equity = most
    kept: cython.int
    if appraisal.most_exchanged >= appraisal.rack.size:
        for kept in range(whole):
            most = max(most, appraisal.kept[kept])
    for kept in range(whole):
        if appraisal.kept[kept] >= most and popcount(whole ^ kept) <= appraisal.most_exchanged:
            memset(address(play), 0, cython.sizeof(Play))
            play.kind, play.length = EXCHANGE, popcount(kept)
            going: u32 = whole ^ kept
            while going:
                play.tiles[play.count] = appraisal.rack.tiles[lowest_bit(going)]
                play.count += 1
                going &= going - 1
            consider(search, address(play), appraisal.kept[kept])


@cfunc
@nogil
@exceptval(check=False)
def find_best(
    search: pointer[Search],
    values: pointer[Values],
    board: pointer[Board],
    rack: pointer[Rack],
    outlook: pointer[Outlook],
) -> cython.void:
    take_rack(search, values, rack, outlook)
    start_from_exchanges(search)
    search_lanes(search, board, ~cast(u64, 0))


@cython.final
@cython.cclass
class Searcher:
    """Working memory for finding best moves. One thread may use it at a time."""

    def __init__(self, table: Table, anagrams: Anagrams) -> None:
        self.table, self.anagrams = table, anagrams
        self.search.setup, self.search.shelves = address(table.setup), address(anagrams.shelves)
        self.search.slots = slots()

    def best(
        self, valuation: Valuation, squares: bytes, rack: bytes, unseen: bytes, bag: cython.int
    ) -> tuple[Any, int]:
        """The best move and its equity."""
        board = cython.declare(Board)
        held = cython.declare(Rack)
        counts = cython.declare(i16[MAX_KINDS])
        outlook = cython.declare(Outlook)
        read_rack(rack, address(held))
        read_outlook(self.search.setup, unseen, bag, counts, address(outlook))
        tiles: pointer[u8] = squares
        with nogil:
            load_board(self.search.setup, address(board), tiles)
            find_best(
                address(self.search),
                address(valuation.values),
                address(board),
                address(held),
                address(outlook),
            )
        return describe(address(self.search.best)), self.search.equity
