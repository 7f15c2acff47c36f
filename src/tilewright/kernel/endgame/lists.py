"""Both sides' move lists, kept up to date as the search goes deeper.

Racks only shrink, so a list is the one before it, less the moves whose tiles are gone or that come near the
last play, plus the plays through the squares at the ends of that play's words. Even those have mostly been
seen before, and come from a cache.
"""

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.stdlib import realloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.bits import (
    bit,
    highest_bit,
    lowest_bit,
    mix,
    popcount,
    prefetch,
    u8,
    u32,
    u64,
)
from cython.cimports.tilewright.kernel.constants import MAX_RACK, PASS, PLACE
from cython.cimports.tilewright.kernel.endgame.state import (
    FEWEST_CACHED,
    FOUND_COST,
    LANE_COST,
    LANE_ENTRIES,
    MAX_LISTED,
    NO_LANE,
    NO_MEMORY,
    PLAY_COST,
    TOO_MANY_MOVES,
    WALK_COST,
    LaneEntry,
    Level,
    Move,
    MoveList,
    Node,
    RackParts,
    SearchStack,
)
from cython.cimports.tilewright.kernel.moves.board import (
    MAX_LANES,
    Lane,
    Play,
    Rules,
    Square,
    anchors_of,
    copy_lanes,
    place,
    rack_code,
)
from cython.cimports.tilewright.kernel.moves.generator import Generator, generate_through, start_generator

Collector = cython.struct(
    stack=pointer[SearchStack], level=pointer[Level], rack=pointer[RackParts], moves=pointer[MoveList]
)


@cfunc
@inline
@nogil
@exceptval(check=False)
def tile_key(rules: pointer[Rules], lane: cython.int, index: cython.int, tile: cython.int) -> u64:
    """The Zobrist key of a tile on a square: the same from its row as from its column."""
    square: cython.int = lane * 32 + index if lane < rules.height else index * 32 + lane - rules.height
    return mix((square << 8) + tile)


@cfunc
@nogil
@exceptval(check=False)
def load_rack(
    stack: pointer[SearchStack], side: cython.int, tiles: pointer[u8], size: cython.int
) -> cython.void:
    """Number the parts of a sorted rack.

    A part's number is its count of each kind, as digits in a mixed radix. So equal tiles give no part twice.
    """
    rack: pointer[RackParts] = address(stack.racks[side])
    rack.size = size
    rack.masks[0] = rack.points[0] = rack.keys[0] = 0
    parts: cython.int = 1
    at: cython.int
    part: cython.int
    for at in range(size):
        tile: cython.int = tiles[at]
        rack.tiles[at] = tile
        if at == 0 or tile != tiles[at - 1]:
            rack.steps[tile] = parts
        step: cython.int = rack.steps[tile]
        for part in range(parts, parts + step):
            rack.masks[part] = rack.masks[part - step] | bit(at)
            rack.points[part] = rack.points[part - step] + stack.rules.values[tile]
            rack.keys[part] = rack.keys[part - step] + mix(bit(32) + tile)
        parts += step
    rack.whole = parts - 1


@cfunc
@nogil
@exceptval(check=False)
def start_levels(stack: pointer[SearchStack]) -> u64:
    """Start afresh from the board that has been put on the first level. Gives its key."""
    rules: pointer[Rules] = stack.rules
    level: pointer[Level] = stack.levels
    level.near_lanes = level[1].stale = bit(rules.lane_count) - 1
    lane: cython.int
    for lane in range(rules.lane_count):
        level.near[lane] = anchors_of(address(level.board.lanes[lane]))
    level.moves[0].ready = level.moves[1].ready = False
    memset(level.lane_keys, 0, cython.sizeof(level.lane_keys))
    whole: u64 = 0
    row: cython.int
    column: cython.int
    for row in range(rules.height):
        for column in range(rules.width):
            if level.board.lanes[row].squares[column].tile:
                key: u64 = tile_key(rules, row, column, level.board.lanes[row].squares[column].tile)
                level.lane_keys[row] ^= key
                level.lane_keys[rules.height + column] ^= key
                whole ^= key
    return whole


@cfunc
@nogil
@exceptval(check=False)
def as_play(move: pointer[Move], play: pointer[Play]) -> cython.void:
    memset(play, 0, cython.sizeof(Play))
    play.kind = PASS
    if move.part:
        play.kind, play.lane, play.start, play.length = PLACE, move.lane, move.start, move.length
        play.score, play.count = move.score, popcount(move.fresh)
        memcpy(play.tiles, move.tiles, MAX_RACK)


@cfunc
@inline
@nogil
@exceptval(check=False)
def fresh_squares(level: pointer[Level], play: pointer[Play]) -> u32:
    """The squares of its lane that a play fills, one bit each."""
    return ((bit(play.length) - 1) << play.start) & ~level.board.lanes[play.lane].filled


@cfunc
@inline
@nogil
@exceptval(check=False)
def key_on(rules: pointer[Rules], play: pointer[Play], fresh: u32) -> u64:
    """The key of a play's tiles on their `fresh` squares."""
    key: u64 = 0
    number: cython.int
    for number in range(play.count):
        key ^= tile_key(rules, play.lane, lowest_bit(fresh), play.tiles[number])
        fresh &= fresh - 1
    return key


@cfunc
@nogil
@exceptval(check=False)
def key_of_play(stack: pointer[SearchStack], play: pointer[Play]) -> u64:
    """The key of a play or the pass on the first level."""
    return key_on(stack.rules, play, fresh_squares(stack.levels, play))


@cfunc
@inline
@nogil
@exceptval(check=False)
def mark_ends(
    rules: pointer[Rules], level: pointer[Level], lane: cython.int, index: cython.int
) -> cython.void:
    """Count as near the squares at both ends of the run through `index`, in both of their lanes."""
    line: pointer[Lane] = address(level.board.lanes[lane])
    empty: u64 = ~cast(u64, line.filled)
    ends: u64 = bit(index + lowest_bit(empty >> index))
    ends |= bit(highest_bit(((empty & (bit(index) - 1)) << 1) | 1)) >> 1
    ends &= bit(line.length) - 1
    level.near[lane] |= ends | bit(index)
    level.near_lanes |= bit(lane)
    first_crossing: cython.int = rules.height if lane < rules.height else 0
    across: u32 = bit(lane if lane < rules.height else lane - rules.height)
    level.near_lanes |= ends << first_crossing
    while ends:
        level.near[first_crossing + lowest_bit(ends)] |= across
        ends &= ends - 1


@cfunc
@nogil
@exceptval(check=False)
def make_move(stack: pointer[SearchStack], node: pointer[Node]) -> cython.void:
    """Set up the node's level by making its pending play.

    Nothing is ever unmade: the lanes that earlier plays on this level left stale are copied from the level
    before.
    """
    rules: pointer[Rules] = stack.rules
    move: pointer[Move] = node.pending
    level: pointer[Level] = stack.levels + node.level
    before: pointer[Level] = level - 1
    play = cython.declare(Play)
    as_play(move, address(play))
    copy_lanes(address(level.board), address(before.board), level.stale)
    changed: u64 = place(rules, address(level.board), address(play))
    level[1].stale |= level.stale | changed
    level.stale = changed
    level.moves[0].ready = level.moves[1].ready = False
    stack.work += PLAY_COST

    memset(level.near, 0, rules.lane_count * cython.sizeof(u32))
    level.near[move.lane], level.near_lanes = move.fresh, 0
    mark_ends(rules, level, move.lane, lowest_bit(move.fresh))
    across: cython.int = move.lane if move.lane < rules.height else move.lane - rules.height

    memcpy(level.lane_keys, before.lane_keys, cython.sizeof(level.lane_keys))
    level.lane_keys[move.lane] ^= move.key
    first_crossing: cython.int = rules.height if move.lane < rules.height else 0
    fresh: u32 = move.fresh
    number: cython.int
    for number in range(play.count):
        index: cython.int = lowest_bit(fresh)
        fresh &= fresh - 1
        level.lane_keys[first_crossing + index] ^= tile_key(rules, move.lane, index, move.tiles[number])
        mark_ends(rules, level, first_crossing + index, across)
    node.pending = cython.NULL


@cfunc
@nogil
@exceptval(check=False)
def make_room(stack: pointer[SearchStack], moves: pointer[MoveList], more: cython.int) -> cython.bint:
    """Make sure that a list can take `more` moves. If it cannot, set `stack.error` and give False."""
    if moves.count + more <= moves.capacity:
        return True
    if moves.count + more > MAX_LISTED:
        stack.error = TOO_MANY_MOVES
        return False
    capacity: cython.int = min(2 * (moves.count + more) + 256, MAX_LISTED)
    larger: cython.p_void = realloc(moves.items, capacity * cython.sizeof(Move))
    if larger == cython.NULL:
        stack.error = NO_MEMORY
        return False
    moves.items, moves.capacity = cast(pointer[Move], larger), capacity
    return True


@cfunc
@nogil
@exceptval(check=False)
def collect(context: cython.p_void, play: pointer[Play]) -> cython.bint:
    """A `Visitor` that adds each play to the list of the `Collector` in `context`."""
    collector: pointer[Collector] = cast(pointer[Collector], context)
    if not make_room(collector.stack, collector.moves, 1):
        return False
    move: pointer[Move] = collector.moves.items + collector.moves.count
    collector.moves.count += 1
    collector.stack.work += FOUND_COST
    move.score, move.fresh = play.score, fresh_squares(collector.level, play)
    move.key = key_on(collector.stack.rules, play, move.fresh)
    move.lane, move.start, move.length = play.lane, play.start, play.length
    memcpy(move.tiles, play.tiles, MAX_RACK)
    part: cython.int = 0
    number: cython.int
    for number in range(play.count):
        part += collector.rack.steps[rack_code(play.tiles[number])]
    move.part, move.mask = part, collector.rack.masks[part]
    return True


@cfunc
@inline
@nogil
@exceptval(check=False)
def open_anchors(lane: pointer[Lane], near: u32, letters: u64) -> u32:
    """The empty squares among `near` that a play of these letters might cover."""
    anchors: u32 = 0
    near &= ~lane.filled
    while near:
        index: cython.int = lowest_bit(near)
        near &= near - 1
        square: pointer[Square] = lane.squares + index
        fitting: u64 = square.cross & square.before & letters
        if fitting and not fitting & square.after:  # Then the word must begin before the run behind.
            beyond: pointer[Square] = square - square.behind - 1
            if index == square.behind or not beyond.cross & beyond.before & letters:
                continue
        anchors |= cast(u32, fitting != 0) << index
    return anchors


@cfunc
@inline
@nogil
@exceptval(check=False)
def lane_key(level: pointer[Level], number: cython.int, wanted: u32, letters: u64) -> u64:
    """A key for all that decides a lane's plays through the `wanted` anchors, with these letters.

    Small numbers are never added to each other unscrambled, since one could then make up for another.
    """
    lane: pointer[Lane] = address(level.board.lanes[number])
    key: u64 = mix(level.lane_keys[number] + (cast(u64, wanted) << 8) + number)
    touched: u32 = lane.touched
    while touched:
        index: cython.int = lowest_bit(touched)
        touched &= touched - 1
        square: pointer[Square] = lane.squares + index
        allowed: u64 = square.cross & letters
        points: u64 = square.cross_points * 8 + square.cross_multiplier if allowed else 0
        key = mix(key + allowed) + mix((points << 8) + index)
    return key


@cfunc
@nogil
@exceptval(check=False)
def add_new_plays(stack: pointer[SearchStack], node: pointer[Node], side: cython.int) -> cython.void:
    """Add to a side's list its plays that come near the last play."""
    collector = cython.declare(Collector)
    level: pointer[Level] = stack.levels + node.level
    moves: pointer[MoveList] = address(level.moves[side])
    rack: pointer[RackParts] = address(stack.racks[side])
    collector.stack, collector.level, collector.moves, collector.rack = stack, level, moves, rack

    # 1. Get a generator ready with the side's tiles.
    tiles = cython.declare(u8[MAX_RACK])
    size: cython.int = 0
    mask: u32 = rack.masks[node.parts[side]]
    while mask:
        tiles[size] = rack.tiles[lowest_bit(mask)]
        size += 1
        mask &= mask - 1
    generator = cython.declare(Generator)
    start_generator(address(generator), stack.rules, tiles, size, collect, address(collector))
    letters: u64 = stack.rules.letters if generator.rack[0] else generator.held
    is_cached: cython.bint = size >= FEWEST_CACHED or (size > 1 and generator.rack[0])
    # Parts are numbered by the first rack, so that belongs to the key too.
    rack_key: u64 = mix(mix(rack.keys[rack.whole]) + node.parts[side])

    # 2. Work out the key of each lane first, so that the cache entries are fetched side by side.
    keys = cython.declare(u64[MAX_LANES])
    anchors = cython.declare(u32[MAX_LANES])
    usable: u64 = 0
    lanes: u64 = level.near_lanes
    while lanes:
        lane: cython.int = lowest_bit(lanes)
        lanes &= lanes - 1
        anchors[lane] = open_anchors(address(level.board.lanes[lane]), level.near[lane], letters)
        if anchors[lane] and is_cached:
            keys[lane] = (lane_key(level, lane, anchors[lane], letters) ^ rack_key) | 1
            usable |= bit(lane)
            prefetch(stack.lane_cache + (keys[lane] >> 32) % LANE_ENTRIES)
        elif anchors[lane]:
            generate_through(address(generator), address(level.board), lane, anchors[lane])
            stack.work += WALK_COST * size * popcount(anchors[lane])

    # 3. Copy each lane's moves from the ring, or generate them if they were never there or are overwritten.
    wrap: u64 = stack.ring_size - 1
    number: cython.int
    while usable and not stack.error:
        lane = lowest_bit(usable)
        usable &= usable - 1
        entry: pointer[LaneEntry] = stack.lane_cache + (keys[lane] >> 32) % LANE_ENTRIES
        first: cython.int = moves.count
        if entry.key != keys[lane] or stack.ring_head - entry.start > stack.ring_size:
            generate_through(address(generator), address(level.board), lane, anchors[lane])
            stack.work += WALK_COST * size * popcount(anchors[lane])
            entry.key = 0 if stack.error else keys[lane]
            entry.start, entry.count = stack.ring_head, moves.count - first
            for number in range(entry.count):
                stack.ring[(entry.start + number) & wrap] = moves.items[first + number]
            stack.ring_head += entry.count
        elif make_room(stack, moves, entry.count):
            for number in range(entry.count):
                moves.items[first + number] = stack.ring[(entry.start + number) & wrap]
            moves.count += entry.count
        stack.work += LANE_COST + entry.count


@cfunc
@nogil
@exceptval(check=False)
def moves_of(stack: pointer[SearchStack], node: pointer[Node], side: cython.int) -> pointer[MoveList]:
    """A side's moves. Its list on the level before must be ready. Incomplete if `stack.error` is set."""
    level: pointer[Level] = stack.levels + node.level
    moves: pointer[MoveList] = address(level.moves[side])
    if moves.ready:
        return moves
    moves.count = 0
    earlier: pointer[MoveList] = address((level - 1).moves[side]) if node.level else cython.NULL
    if not make_room(stack, moves, earlier.count if node.level else 1):
        return moves

    # 1. Keep the earlier moves whose tiles are still held and whose words are as they were. The first level
    #    starts with just the pass.
    items: pointer[Move] = moves.items
    count: cython.int = 0
    if node.level:
        gone: u32 = ~cast(u32, stack.racks[side].masks[node.parts[side]])
        near: pointer[u32] = level.near
        source: pointer[Move] = earlier.items
        number: cython.int
        for number in range(earlier.count):
            items[count] = source[number]
            count += not ((source[number].mask & gone) | (source[number].fresh & near[source[number].lane]))
        stack.work += earlier.count // 2
    else:
        memset(items, 0, cython.sizeof(Move))
        items.lane = NO_LANE
        count = 1
    moves.count = count

    # 2. Add the rest.
    add_new_plays(stack, node, side)
    moves.ready = not stack.error
    return moves
