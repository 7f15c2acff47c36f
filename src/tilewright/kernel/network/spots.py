"""Summing up one lane: the plays that it invites, by how many tiles they take and what they would score.

No word is looked up. A span is expected to hold `WordOdds.words` words, times a factor for each letter on the
board and each square with a cross-check. Its hottest square is the one where a tile counts most.
"""

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.bits import bit, i16, i32, lowest_bit, u8, u32, u64
from cython.cimports.tilewright.kernel.constants import CROSSINGS, LETTER_BITS, MAX_SIDE, WORD_PLACES
from cython.cimports.tilewright.kernel.evaluation.equity import Rack
from cython.cimports.tilewright.kernel.moves.board import Board, Lane, Rules, Square, anchors_of
from cython.cimports.tilewright.kernel.network.quads import (
    Quad,
    add_quad,
    over,
    plus,
    put_quad,
    quad_at,
    quad_of,
    raise_quad,
    times,
)
from cython.cimports.tilewright.kernel.network.spots import (
    BINGO_LANES,
    BINGOS,
    HOOKS,
    KEPT_FITS,
    LANE_FITS,
    OWN,
    PLAYS,
    SAFE_HOOKS,
    SAFE_SCORES,
    SCORES,
    SHAPES,
    STEPS,
    THREATS,
    THROUGH,
    TIERS,
    WORD_SQUARES,
    Fit,
    LaneSpots,
    Supply,
    WordOdds,
)

STEP_POINTS = (12, 16, 20, 24, 29, 35, 42, 50, 60, 75, 95)
"""Where each step of a rough score but the first begins."""

_places = cython.declare(u8[WORD_SQUARES])
_steps = cython.declare(u8[256])


def place_in_word(length: int, index: int) -> int:
    """Each square of a word of two or three letters is a kind of place. Longer words, in two groups by their
    length, have five: the first two squares, the middle, and the last two.
    """
    if length <= 3:
        return index + 2 * (length == 3)
    from_end = length - 1 - index
    return (5 if length <= 6 else 10) + (index if index < 2 else 4 - from_end if from_end < 2 else 2)


@cfunc
def fill_tables() -> None:
    for length in range(1, MAX_SIDE + 1):
        for index in range(length):
            _places[length * MAX_SIDE + index] = place_in_word(length, index)
    for halves in range(256):
        _steps[halves] = sum([halves >= 2 * points for points in STEP_POINTS])


fill_tables()


@cfunc
@nogil
@exceptval(check=False)
def measure_fit(supply: pointer[Supply], letters: u64, fit: pointer[Fit]) -> cython.void:
    """Fill in `fit`. A blank counts as half a tile of each letter, since players save it."""
    memset(fit, 0, cython.sizeof(Fit))
    fit.letters = letters
    number: cython.int
    for number in range(OWN):
        fit.own[number] = (letters >> supply.own[number]) & 1
    half: cython.float = 0.5
    share: cython.float = 0
    while letters:
        letter: cython.int = lowest_bit(letters)
        letters &= letters - 1
        odds: cython.p_float = supply.odds.letters[letter]
        tier: cython.p_float = fit.tiers[supply.tier[letter]]
        real: cython.float = supply.shares[letter]
        either: cython.float = real + half * supply.shares[0]
        share += real
        for number in range(0, WORD_PLACES, 4):
            add_quad(tier + number, times(quad_at(odds + number), quad_of(real)))
            add_quad(fit.whole + number, times(quad_at(odds + number), quad_of(either)))
    crowd: cython.float = 1 + 4 * (share + half * supply.shares[0])
    fit.safety = 1 / (crowd * crowd)


@cfunc
@nogil
@exceptval(check=False)
def take_supply(
    supply: pointer[Supply],
    rules: pointer[Rules],
    odds: pointer[WordOdds],
    rack: pointer[Rack],
    unseen: pointer[i16],
) -> cython.void:
    """Get ready for a mover with this rack, who cannot see `unseen[kind]` tiles of each kind."""
    supply.rules, supply.odds = rules, odds

    # 1. Share out the unseen tiles by kind and by tier.
    counts = cython.declare(i32[TIERS])
    points = cython.declare(i32[TIERS])
    memset(counts, 0, cython.sizeof(counts))
    memset(points, 0, cython.sizeof(points))
    total: cython.int = 0
    supply.playable = 0
    tile: cython.int
    for tile in range(rules.kinds):
        value: cython.int = rules.values[tile]
        tier: cython.int = (value > 1) + (value > 3) + (value > 6)
        supply.tier[tile] = tier
        counts[tier] += unseen[tile]
        points[tier] += unseen[tile] * value
        total += unseen[tile]
        supply.playable |= cast(u64, unseen[tile] > 0) << tile
    each: cython.float = cast(cython.float, 1) / max(total, 1)
    for tile in range(rules.kinds):
        supply.shares[tile] = unseen[tile] * each
    for tier in range(TIERS):
        supply.tier_points[tier] = 2 * points[tier] // max(counts[tier], 1)
        supply.tier_halves[tier] = supply.tier_points[tier]
        held: cython.float = rules.rack_size * max(counts[tier], 1) * each
        supply.tier_held[tier] = held / (1 + held)

    # 2. Follow the mover's letters.
    own: u64 = 0
    for tile in range(rack.size):
        own |= bit(rack.tiles[tile])
    supply.playable = rules.letters if (supply.playable | own) & 1 else supply.playable | own
    own &= rules.letters
    number: cython.int
    place: cython.int
    for number in range(OWN):
        tile = lowest_bit(own) if own else 0
        own &= own - 1
        supply.own[number], supply.own_points[number] = tile, 2 * rules.values[tile]
        for place in range(WORD_PLACES):
            supply.own_odds[place][number] = odds.letters[tile][place] / rules.rack_size

    measure_fit(supply, rules.letters, address(supply.free))
    memset(supply.slots, 0, cython.sizeof(supply.slots))
    supply.fit_count = 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def look_up_fit(supply: pointer[Supply], letters: u64, spare: pointer[Fit]) -> pointer[Fit]:
    """`measure_fit`, by way of a cache that only fills. If there is no room there, `spare` is used."""
    slot: u64 = (letters * cast(u64, 0x1E3779B97F4A7C15)) >> 56
    while supply.slots[slot]:
        if supply.fits[supply.slots[slot] - 1].letters == letters:
            return address(supply.fits[supply.slots[slot] - 1])
        slot = (slot + 1) & 255
    if supply.fit_count < KEPT_FITS:
        spare = address(supply.fits[supply.fit_count])
        supply.fit_count += 1
        supply.slots[slot] = supply.fit_count
    measure_fit(supply, letters, spare)
    return spare


@cfunc
@inline
@nogil
@exceptval(check=False)
def product(
    rows: pointer[cython.p_float], squares: u32, places: pointer[u8], odds: cython.float
) -> cython.float:
    """`odds` times each square's factor for its place in the word."""
    while squares:
        index: cython.int = lowest_bit(squares)
        squares &= squares - 1
        odds *= rows[index][places[index]]
    return odds


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_play(
    supply: pointer[Supply],
    spots: pointer[LaneSpots],
    shape: cython.int,
    fit: pointer[Fit],
    place: cython.int,
    words: cython.float,
    score: cython.int,
    weight: cython.int,
) -> cython.void:
    """Count a span that is no bingo. `words` and `score`, in half points, leave out the hottest square.

    That has this `fit` and `place` in the word, and a tile's value counts `weight` times there.
    """
    counts = cython.declare(cython.float[TIERS])  # type: ignore[misc]
    number: cython.int
    for number in range(TIERS):
        counts[number] = fit.tiers[number][place]
    count: Quad = times(quad_at(counts), quad_of(words))
    held: Quad = quad_at(supply.tier_held)
    chances: Quad = over(times(count, held), plus(count, held))
    beyond: Quad = plus(quad_of(score - 32), times(quad_of(weight), quad_at(supply.tier_halves)))
    raise_quad(spots.bests + THREATS, times(chances, beyond))
    put_quad(counts, chances)
    for number in range(TIERS):
        step: cython.int = _steps[min(score + weight * supply.tier_points[number], 255)]
        spots.sums[PLAYS + (shape * STEPS + step) * TIERS + number] += counts[number]
    for number in range(0, OWN, 4):
        count = times(
            times(quad_at(supply.own_odds[place] + number), quad_at(fit.own + number)), quad_of(words)
        )
        halves: Quad = plus(quad_of(score), times(quad_of(weight), quad_at(supply.own_points + number)))
        expected: Quad = over(times(count, halves), plus(count, quad_of(1)))
        raise_quad(spots.bests + SCORES + number, expected)
        raise_quad(spots.bests + SAFE_SCORES + number, times(expected, quad_of(fit.safety)))


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_hook(
    supply: pointer[Supply],
    spots: pointer[LaneSpots],
    fit: pointer[Fit],
    place: cython.int,
    words: cython.float,
) -> cython.void:
    """Count the bingos that the mover's letters would hook on one square, which `words` leaves out."""
    number: cython.int
    for number in range(0, OWN, 4):
        count: Quad = times(quad_at(supply.own_odds[place] + number), quad_at(fit.own + number))
        count = times(count, quad_of(words))
        add_quad(spots.bests + HOOKS + number, count)
        add_quad(spots.bests + SAFE_HOOKS + number, times(count, quad_of(fit.safety)))


@cfunc
@nogil
@exceptval(check=False)
def find_spots(
    supply: pointer[Supply], board: pointer[Board], number: cython.int, spots: pointer[LaneSpots]
) -> cython.void:
    """Sum up one lane. The result depends on no tile outside the lane but through its cross-checks."""
    rules: pointer[Rules] = supply.rules
    lane: pointer[Lane] = address(board.lanes[number])
    anchors: u32 = anchors_of(lane)
    spots.is_open = anchors != 0
    if not anchors:
        return
    memset(spots.bests, 0, cython.sizeof(spots.bests))
    memset(spots.sums, 0, ((THROUGH + rules.kinds + 3) & ~3) * cython.sizeof(cython.float))

    # 1. Give a row of factors to each letter on the board, and to each square that refuses some letters.
    rows = cython.declare(cython.p_float[MAX_SIDE])  # type: ignore[misc, type-arg]
    fits = cython.declare(pointer[Fit][MAX_SIDE])
    room = cython.declare(Fit[LANE_FITS])
    narrow: u32 = 0
    dead: u32 = lane.blocked | bit(lane.length)
    index: cython.int
    square: pointer[Square]
    letters: u64
    for index in range(lane.length):
        square = address(lane.squares[index])
        fits[index] = address(supply.free)
        if square.tile:
            rows[index] = supply.odds.letters[square.tile & LETTER_BITS]
        elif square.cross_multiplier or square.ahead > 1:
            letters = square.cross & supply.playable & (square.before if square.ahead > 1 else rules.letters)
            if letters:
                fits[index] = look_up_fit(supply, letters, room + index)
                rows[index] = fits[index].whole
                narrow |= bit(index)
            else:
                dead |= bit(index)

    # 2. Take each first empty square from which a rack could reach an anchor.
    starts: u32 = (bit(lane.length) - 1) & ~lane.filled & ~dead
    while starts:
        first: cython.int = lowest_bit(starts)
        starts &= starts - 1
        if not (anchors >> first) & (bit(rules.rack_size) - 1):
            continue
        square = address(lane.squares[first])
        start: cython.int = first - square.behind
        checked: u32 = narrow
        if square.behind > 1:  # No later span passes over this square with the run at its start.
            letters = fits[first].letters & square.after & supply.playable
            if not letters:
                continue
            fits[first] = look_up_fit(supply, letters, room + MAX_SIDE)
            rows[first] = fits[first].whole
            checked |= bit(first)

        # 3. Grow the span a square at a time. Scores are in half points, and a tile is taken to be worth 3.
        main: cython.int = 2 * square.behind_points
        cross: cython.int = 0
        multiplier: cython.int = 1
        hottest: cython.int = first
        most_heat: cython.int = 0
        index = first
        count: cython.int
        for count in range(1, rules.rack_size + 1):
            if (dead >> index) & 1:
                break
            square = address(lane.squares[index])
            multiplier = min(multiplier * square.word_multiplier, 27)
            main += 3 * square.letter_multiplier + 2 * square.ahead_points
            cross += (3 * square.letter_multiplier + 2 * square.cross_points) * square.cross_multiplier
            heat: cython.int = 2 * square.letter_multiplier * (2 + square.cross_multiplier)
            heat += (checked >> index) & 1
            if heat > most_heat:
                hottest, most_heat = index, heat
            index += 1 + square.ahead
            word: u32 = bit(index) - bit(start)
            length: cython.int = index - start
            if not word & anchors or length == 1:
                continue
            crossed: cython.int = min(length - count, CROSSINGS - 1)
            if crossed == CROSSINGS - 1 and count > 4:
                break
            if multiplier == 1 and 4 < count < rules.rack_size:  # Such plays are rare, and score little.
                continue

            # 4. Weigh it. Three or more board letters are judged only by what may stand next to them.
            places: pointer[u8] = _places + length * MAX_SIDE - start
            factors: u32 = word & (checked if crossed == CROSSINGS - 1 else checked | lane.filled)
            words: cython.float = supply.odds.words[count][crossed]
            score: cython.int = multiplier * main + cross
            if count == rules.rack_size:
                if word & checked:
                    hook: cython.int = lowest_bit(word & checked)
                    words = product(rows, factors ^ bit(hook), places, words)
                    add_hook(supply, spots, fits[hook], places[hook], words)
                    words *= rows[hook][places[hook]]
                else:
                    words = product(rows, factors, places, words)
                spots.sums[BINGOS + _steps[min(score, 255)] * CROSSINGS + crossed] += words
                spots.sums[BINGO_LANES + crossed] += words
                if crossed == 1:
                    letter: cython.int = lane.squares[lowest_bit(word & lane.filled)].tile & LETTER_BITS
                    spots.sums[THROUGH + letter] += words
                continue
            fit: pointer[Fit] = fits[hottest]
            place: cython.int = places[hottest]
            if count == 1:  # The lane that crosses here knows just which letters make a word in this one.
                is_row: cython.bint = number < rules.height
                other: pointer[Lane] = address(board.lanes[rules.height + first if is_row else first])
                letters = other.squares[number if is_row else number - rules.height].cross
                letters &= square.cross & supply.playable
                if not letters:
                    continue
                fit = look_up_fit(supply, letters, room + MAX_SIDE + 1)
                place, words = WORD_PLACES - 1, 4 * rules.rack_size
            else:
                words = product(rows, factors & ~bit(hottest), places, words)
            square = address(lane.squares[hottest])
            weight: cython.int = square.letter_multiplier * (multiplier + square.cross_multiplier)
            shape: cython.int = SHAPES - 1 if crossed == CROSSINGS - 1 else min((count - 1) >> 1, SHAPES - 2)
            add_play(supply, spots, shape, fit, place, words, score - 3 * weight, weight)

    for index in range(CROSSINGS):
        bingos: cython.float = 8 * spots.sums[BINGO_LANES + index]
        spots.sums[BINGO_LANES + index] = bingos / (bingos + 1)
