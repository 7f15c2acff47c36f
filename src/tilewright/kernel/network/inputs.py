"""Describing the game after a move to the network. Only the lanes that it changed are summed up anew."""

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.bits import bit, i32, i64, lowest_bit, popcount, u8, u32, u64
from cython.cimports.tilewright.kernel.constants import CROSSINGS, EXCHANGE, PASS, PLACE, POINT
from cython.cimports.tilewright.kernel.evaluation.equity import equity_of, subset_played
from cython.cimports.tilewright.kernel.moves.board import Board, Play, Rules
from cython.cimports.tilewright.kernel.network.inputs import (
    AT_BAG,
    AT_BINGOS,
    AT_KINDS,
    AT_LANES,
    AT_LAST,
    AT_LEAD,
    AT_LEAVE,
    AT_OWN,
    AT_PLAYS,
    AT_STEPS,
    AT_THREATS,
    AT_UNSEEN,
    KNOTS,
    LEAVE_KNOWN,
    Baseline,
    LastMove,
    Viewpoint,
)
from cython.cimports.tilewright.kernel.network.quads import add_quad, least, quad_at, raise_quad
from cython.cimports.tilewright.kernel.network.spots import (
    BESTS,
    BINGO_LANES,
    BINGOS,
    HOOKS,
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
    LaneSpots,
    Supply,
    WordOdds,
    find_spots,
    take_supply,
)


@cfunc
@inline
@nogil
@exceptval(check=False)
def byte(number: i64) -> u8:
    return max(0, min(number, 255))


@cfunc
@inline
@nogil
@exceptval(check=False)
def level(amount: cython.float) -> u8:
    """About 32 × log2(1 + amount), read off the bits of that sum. `amount` is not negative."""
    one: cython.float = 1
    amount += one
    bits = cython.declare(i32)
    memcpy(address(bits), address(amount), 4)
    return min((bits - 0x3F7E0000) >> 18, 255)


@cfunc
@nogil
@exceptval(check=False)
def take_view(view: pointer[Viewpoint], rules: pointer[Rules], odds: pointer[WordOdds]) -> cython.void:
    """Get ready to describe the moves of the position in the first fields of `view`."""
    take_supply(address(view.supply), rules, odds, address(view.terms.rack), view.unseen)
    view.summed = 0
    inputs: pointer[u8] = view.shared
    memset(inputs, 0, cython.sizeof(view.shared))
    view.unseen_count = view.unseen_points = 0
    vowels: cython.int = 0
    tile: cython.int
    for tile in range(rules.kinds):
        view.unseen_count += view.unseen[tile]
        view.unseen_points += view.unseen[tile] * rules.values[tile]
        vowels += view.unseen[tile] * ((rules.vowels >> tile) & 1)
    count: cython.int = max(view.unseen_count, 1)
    for tile in range(rules.kinds):
        held: cython.int = rules.rack_size * view.unseen[tile]
        inputs[AT_KINDS + 3 * tile + 1] = 255 * held // (held + count)
    inputs[AT_UNSEEN] = 255 * vowels // count
    inputs[AT_UNSEEN + 1] = byte(40 * view.unseen_points // count)
    inputs[AT_UNSEEN + 2] = 0 if view.bag else byte(4 * view.unseen_points)

    last: pointer[LastMove] = address(view.last)
    if last.known and view.bag:
        inputs[AT_LAST] = 255
        inputs[AT_LAST + 1] = 255 * (last.kind == EXCHANGE)
        inputs[AT_LAST + 2] = byte(28 * (rules.rack_size - last.count))
        inputs[AT_LAST + 3] = byte(4 * last.score) if last.count < rules.rack_size else 0
    if last.known == LEAVE_KNOWN and view.bag:
        inputs[AT_LAST + 4] = 255
    inputs[AT_LAST + 5] = byte((their_leave(view) + 32 * POINT) // 40)


@cfunc
@inline
@nogil
@exceptval(check=False)
def their_leave(view: pointer[Viewpoint]) -> cython.int:
    """Its value in hundredths if that is known and still counts, and else 0."""
    return view.last.leave if view.last.known == LEAVE_KNOWN and view.bag else 0


@cfunc
@inline
@nogil
@exceptval(check=False)
def subset_kept(view: pointer[Viewpoint], play: pointer[Play]) -> u32:
    return ((1 << view.terms.rack.size) - 1) ^ subset_played(address(view.terms.rack), play)


@cfunc
@inline
@nogil
@exceptval(check=False)
def bag_after(view: pointer[Viewpoint], play: pointer[Play]) -> cython.int:
    """The tiles in the bag less those to be drawn: below 0 if the draw falls short."""
    return view.bag - (play.count if play.kind == PLACE else 0)


@cfunc
@nogil
@exceptval(check=False)
def set_baseline(view: pointer[Viewpoint], play: pointer[Play], baseline: pointer[Baseline]) -> cython.void:
    """Look up the lead after a move, with the leaves, in the table of winning chances."""
    rules: pointer[Rules] = view.supply.rules
    gain: i64 = cast(i64, play.score) * POINT + view.terms.kept[subset_kept(view, play)]
    if play.kind == PASS:
        gain = equity_of(rules, view.terms, False, play)
    gain += -their_leave(view) if view.bag else view.unseen_points * POINT
    left: cython.int = bag_after(view, play)
    baseline.stage = (view.bag > 0) + (left > 0) + (left >= rules.rack_size)

    # The table is for the player on turn, who will be the opponent.
    odds: cython.p_float = view.leads
    leads: cython.p_float = view.leads + KNOTS * (1 + view.terms.rack.size + left)
    lead: cython.float = -cast(cython.float, view.lead * POINT + gain) / POINT
    above: cython.int = 1
    while above < KNOTS - 1 and leads[above] <= lead:
        above += 1
    baseline.slope = (odds[above] - odds[above - 1]) / (leads[above] - leads[above - 1])
    baseline.odds = -(odds[above] + baseline.slope * (lead - leads[above]))
    baseline.spread = cast(cython.float, gain) / POINT + leads[KNOTS // 2]


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_lanes(
    view: pointer[Viewpoint],
    after: pointer[Board],
    changed: u64,
    total: pointer[LaneSpots],
    seconds: cython.p_float,
    threats: cython.p_float,
) -> cython.void:
    """Add up all lanes in `total`, whose `bests` are the best of any lane.

    `seconds` gets the second best of each, and `threats` the three highest sums of a lane's threats.
    """
    rules: pointer[Rules] = view.supply.rules
    fresh = cython.declare(LaneSpots)
    memset(total, 0, cython.sizeof(LaneSpots))
    memset(seconds, 0, cython.sizeof(total.bests))
    threats[0] = threats[1] = threats[2] = 0
    lane: cython.int
    number: cython.int
    for lane in range(rules.lane_count):
        spots: pointer[LaneSpots] = address(fresh) if (changed >> lane) & 1 else address(view.before[lane])
        if ((changed | ~view.summed) >> lane) & 1:
            find_spots(address(view.supply), after, lane, spots)
        if not spots.is_open:
            continue
        for number in range((THROUGH + rules.kinds + 3) >> 2):
            add_quad(total.sums + 4 * number, quad_at(spots.sums + 4 * number))
        for number in range(0, BESTS, 4):
            raise_quad(seconds + number, least(quad_at(total.bests + number), quad_at(spots.bests + number)))
            raise_quad(total.bests + number, quad_at(spots.bests + number))
        threat: cython.float = 0
        for number in range(TIERS):
            threat += spots.bests[THREATS + number]
        threats[2] = max(threats[2], min(threats[1], threat))
        threats[1] = max(threats[1], min(threats[0], threat))
        threats[0] = max(threats[0], threat)
    view.summed |= ~changed


@cfunc
@inline
@nogil
@exceptval(check=False)
def describe_board(sums: cython.p_float, kinds: cython.int, inputs: pointer[u8]) -> cython.void:
    """The plays and bingos that reach each step of score, and where the bingos lie. `sums` is used up."""
    number: cython.int
    shape: cython.int
    step: cython.int
    for shape in range(SHAPES + 1):  # The bingos are laid out as one more shape.
        part: cython.p_float = sums + PLAYS + shape * STEPS * TIERS
        for number in range((STEPS - 1) * TIERS - 1, -1, -1):
            part[number] += part[number + TIERS]
    for step in range(STEPS):
        plays: cython.float = 0
        for shape in range(SHAPES):
            for number in range(TIERS):
                plays += sums[PLAYS + (shape * STEPS + step) * TIERS + number]
        inputs[AT_STEPS + step] = level(2 * plays)
        part = sums + BINGOS + step * CROSSINGS
        part[CROSSINGS - 1] += part[0] + part[1] + part[2]
    for number in range(SHAPES * STEPS * TIERS):
        inputs[AT_PLAYS + number] = level(8 * sums[PLAYS + number])
    for number in range(STEPS * CROSSINGS):
        inputs[AT_BINGOS + number] = level(50 * sums[BINGOS + number])
    letters: cython.float = 0
    for number in range(kinds):
        through: cython.float = 8 * sums[THROUGH + number]
        inputs[AT_KINDS + 3 * number + 2] = level(8 * through)
        letters += through / (through + 1)
    sums[BINGO_LANES + CROSSINGS - 1] = letters
    for number in range(CROSSINGS):
        inputs[AT_LANES + number] = level(4 * sums[BINGO_LANES + number])


@cfunc
@inline
@nogil
@exceptval(check=False)
def describe_own(
    supply: pointer[Supply], kept: u64, bests: cython.p_float, seconds: cython.p_float, inputs: pointer[u8]
) -> cython.void:
    """What the board offers to the letters that are `kept`: the best for each tier, the hooks, the worst."""
    inputs[3 * TIERS + 3] = 255
    number: cython.int
    for number in range(OWN):
        if (kept >> supply.own[number]) & 1:
            at: pointer[u8] = inputs + 3 * supply.tier[supply.own[number]]
            best: u8 = byte(cast(cython.int, 2 * bests[SCORES + number]))
            at[0] = max(at[0], best)
            at[1] = max(at[1], byte(cast(cython.int, 2 * seconds[SCORES + number])))
            at[2] = max(at[2], byte(cast(cython.int, 2 * bests[SAFE_SCORES + number])))
            at = inputs + 3 * TIERS
            at[0] = max(at[0], level(50 * bests[HOOKS + number]))
            at[1] = max(at[1], level(50 * seconds[HOOKS + number]))
            at[2] = max(at[2], level(50 * bests[SAFE_HOOKS + number]))
            at[3] = min(at[3], best)


@cfunc
@nogil
@exceptval(check=False)
def read_inputs(
    view: pointer[Viewpoint],
    after: pointer[Board],
    changed: u64,
    play: pointer[Play],
    baseline: pointer[Baseline],
    inputs: pointer[u8],
) -> cython.void:
    """Fill in MAX_INPUTS bytes. `after` is the board after the move, which `changed` these lanes."""
    rules: pointer[Rules] = view.supply.rules
    memcpy(inputs, view.shared, cython.sizeof(view.shared))

    # 1. The board.
    total = cython.declare(LaneSpots)
    seconds = cython.declare(cython.float[BESTS])  # type: ignore[misc]
    threats = cython.declare(cython.float[3])  # type: ignore[misc, valid-type]
    add_lanes(view, after, changed, address(total), seconds, threats)
    describe_board(total.sums, rules.kinds, inputs)
    number: cython.int
    for number in range(TIERS):
        inputs[AT_THREATS + number] = level(total.bests[THREATS + number] / 4)
        inputs[AT_THREATS + TIERS + number] = level(seconds[THREATS + number] / 4)
    for number in range(3):
        inputs[AT_THREATS + 2 * TIERS + number] = byte(cast(cython.int, 3 * threats[number]))

    # 2. The leave.
    subset: u32 = subset_kept(view, play)
    value: cython.int = view.terms.kept[subset] if view.bag else 0
    size: cython.int = popcount(subset)
    kept: u64 = 0
    vowels: cython.int = 0
    points: cython.int = 0
    while subset:
        tile: cython.int = view.terms.rack.tiles[lowest_bit(subset)]
        subset &= subset - 1
        inputs[AT_KINDS + 3 * tile] += 28
        kept |= bit(tile)
        vowels += (rules.vowels >> tile) & 1
        points += rules.values[tile]
    describe_own(address(view.supply), kept & rules.letters, total.bests, seconds, inputs + AT_OWN)
    for number in range(8):
        inputs[AT_LEAVE + number] = 255 * (size > number)
    inputs[AT_LEAVE + 8] = byte((value + 40 * POINT) // 40)
    inputs[AT_LEAVE + 9] = byte((value - 10 * POINT) // 20)
    inputs[AT_LEAVE + 10] = 28 * vowels
    inputs[AT_LEAVE + 11] = 28 * (size - vowels - inputs[AT_KINDS] // 28)
    inputs[AT_LEAVE + 12] = byte(8 * points)
    inputs[AT_LEAVE + 13] = 0 if view.bag else byte(8 * points)
    inputs[AT_LEAVE + 14] = 28 * (size - popcount(kept))
    inputs[AT_LEAVE + 15] = 255 * (play.kind == EXCHANGE)

    # 3. The bag, and the lead.
    left: cython.int = bag_after(view, play)
    for number in range(14):
        inputs[AT_BAG + number] = 255 * (left > number)
    inputs[AT_BAG + 14] = byte(8 * left)
    inputs[AT_BAG + 15] = byte(2 * left)
    inputs[AT_BAG + 16] = byte(-28 * left) if view.bag else 0
    inputs[AT_BAG + 17] = 255 * (view.bag == 0)
    inputs[AT_BAG + 18] = 0 if view.bag else 28 * view.unseen_count
    inputs[AT_BAG + 19] = 255 * (view.countdown.last_turns > 0)
    odds: cython.float = max(-16, min(baseline.odds, 16))
    inputs[AT_LEAD] = byte(cast(cython.int, 128 + 16 * odds))
    inputs[AT_LEAD + 1] = byte(cast(cython.int, 128 + 80 * odds))
    inputs[AT_LEAD + 2] = byte(cast(cython.int, 40 * abs(odds)))
    inputs[AT_LEAD + 3] = byte(128 + view.lead + play.score)
