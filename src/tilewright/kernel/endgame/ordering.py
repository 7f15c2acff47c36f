"""Which moves need searching, and in what order.

A move that leaves one of the opponent's out-plays untouched is worth no more than what that reply makes of
it. This prunes most moves unplayed, and is exact. The order of the rest is only a guess.
"""

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.bits import bit, i64, lowest_bit, u16, u32, u64
from cython.cimports.tilewright.kernel.endgame.ordering import (
    LIKELY_REPLIES,
    LONE_OUT,
    MAX_THREATS,
    NUMBER_BITS,
    PLANNED,
    STUCK_TEMPO,
    TEMPO,
    UNLISTED_REPLY,
    MovePicker,
    Plans,
    Threats,
    spoiled_by,
)
from cython.cimports.tilewright.kernel.endgame.state import (
    INFINITE,
    MAX_PARTS,
    Endings,
    Level,
    Move,
    MoveList,
    Node,
    RackParts,
    SearchStack,
    ending_by,
    endings_at,
    final_value,
)
from cython.cimports.tilewright.kernel.moves.board import Board, Rules, Square
from cython.cimports.tilewright.kernel.moves.ending import NOT_OVER, WENT_OUT, Ending, spread_multiplier


@cfunc
@inline
@nogil
@exceptval(check=False)
def add_threat(
    threats: pointer[Threats], most: cython.int, move: pointer[Move], value: cython.int
) -> cython.void:
    """Enter a reply among the `most` best, in order. Of replies on the same squares only the best is kept."""
    if threats.count == most and value <= threats.values[most - 1]:
        return
    at: cython.int = 0
    while at < threats.count and (
        threats.moves[at].fresh != move.fresh or threats.moves[at].lane != move.lane
    ):
        at += 1
    if at == threats.count:
        threats.count = min(threats.count + 1, most)
    elif value <= threats.values[at]:
        return
    while at and threats.values[at - 1] < value:
        threats.values[at], threats.moves[at] = threats.values[at - 1], threats.moves[at - 1]
        at -= 1
    threats.values[at], threats.moves[at] = value, move


@cfunc
@inline
@nogil
@exceptval(check=False)
def mark_square(
    threats: pointer[Threats], rules: pointer[Rules], lane: cython.int, index: cython.int, mark: u32
) -> cython.void:
    """Note in both of its lanes that a square, which may be off the board, spoils a threat."""
    if not 0 <= index < (rules.width if lane < rules.height else rules.height):
        return
    other: cython.int = rules.height + index if lane < rules.height else index
    across: cython.int = lane if lane < rules.height else lane - rules.height
    if (threats.marked[lane] >> index) & 1:
        mark |= threats.spoiled[lane][index]
    threats.spoiled[lane][index] = threats.spoiled[other][across] = mark
    threats.marked[lane] |= bit(index)
    threats.marked[other] |= bit(across)


@cfunc
@nogil
@exceptval(check=False)
def mark_threats(threats: pointer[Threats], rules: pointer[Rules], board: pointer[Board]) -> cython.void:
    """Fill in `threats.marked` and `threats.spoiled`.

    A play changes only if a tile lands on one of its squares, or at an end of one of its words.
    """
    memset(threats.marked, 0, rules.lane_count * cython.sizeof(u32))
    number: cython.int
    for number in range(threats.count):
        move: pointer[Move] = threats.moves[number]
        mark: u32 = bit(number)
        is_row: cython.bint = move.lane < rules.height
        across: cython.int = move.lane if is_row else move.lane - rules.height
        mark_square(threats, rules, move.lane, move.start - 1, mark)
        mark_square(threats, rules, move.lane, move.start + move.length, mark)
        fresh: u32 = move.fresh
        while fresh:
            lane: cython.int = lowest_bit(fresh) + (rules.height if is_row else 0)
            fresh &= fresh - 1
            square: pointer[Square] = address(board.lanes[lane].squares[across])
            mark_square(threats, rules, lane, across, mark)
            mark_square(threats, rules, lane, across - square.behind - 1, mark)
            mark_square(threats, rules, lane, across + square.ahead + 1, mark)


@cfunc
@nogil
@exceptval(check=False)
def find_outs(outs: pointer[Threats], stack: pointer[SearchStack], node: pointer[Node]) -> cython.void:
    """Collect the out-plays of the side that is not on turn. With last turns, they end nothing."""
    level: pointer[Level] = stack.levels + node.level
    replies: pointer[MoveList] = address(level.moves[1 - node.side])
    whole: cython.int = node.parts[1 - node.side]
    outs.count = 0
    number: cython.int
    for number in range(1, 0 if stack.rules.last_turns else replies.count):
        if replies.items[number].part == whole:
            add_threat(outs, MAX_THREATS, replies.items + number, replies.items[number].score)
    mark_threats(outs, stack.rules, address(level.board))
    stack.work += replies.count // 2 + 8 * outs.count


@cfunc
@nogil
@exceptval(check=False)
def prune_moves(
    picker: pointer[MovePicker],
    stack: pointer[SearchStack],
    node: pointer[Node],
    beta: cython.int,
    candidates: pointer[i64],
) -> cython.int:
    """Put in `candidates` the moves that may reach `beta`, and give their number. Needs both move lists.

    A candidate's priority is the upper bound on its value, or INFINITE if it has none. `picker.bound` gets
    the highest bound among the moves that were pruned.
    """
    rules: pointer[Rules] = stack.rules
    level: pointer[Level] = stack.levels + node.level
    outs: pointer[Threats] = address(picker.outs)
    find_outs(outs, stack, node)

    # Bound each move: exactly if it ends the game, and else by the best out-play that it leaves alone.
    moves: pointer[MoveList] = address(level.moves[node.side])
    points: cython.p_int = stack.racks[node.side].points
    held: cython.int = node.parts[node.side]
    forfeit: cython.int = spread_multiplier(rules, WENT_OUT, True)
    endings: Endings = endings_at(rules, node)
    bound: cython.int = -INFINITE
    count: cython.int = 0
    number: cython.int
    stack.work += moves.count
    for number in range(moves.count):
        move: pointer[Move] = moves.items + number
        most: cython.int = INFINITE
        ending: Ending = ending_by(endings, move)
        if ending != NOT_OVER:
            most = final_value(stack, node, move, ending)
        else:
            out: cython.int = lowest_bit(~spoiled_by(outs, move))
            if out < outs.count:
                most = move.score - outs.values[out] - forfeit * points[held - move.part]
        if most < beta:
            bound = max(bound, most)
        else:
            candidates[count] = (cast(i64, most) * (1 << NUMBER_BITS)) + number
            count += 1
    picker.bound = bound
    return count


@cfunc
@inline
@nogil
@exceptval(check=False)
def clash(rules: pointer[Rules], first: pointer[Move], second: pointer[Move]) -> cython.bint:
    """Whether two plays meet or lie side by side. Quick, and blind to longer cross-words."""
    near: u64 = (bit(first.length + 2) - 1) << first.start >> 1
    if (first.lane < rules.height) == (second.lane < rules.height):
        if first.lane == second.lane:
            return (near & second.fresh) != 0
        return -1 <= first.lane - second.lane <= 1 and (first.fresh & second.fresh) != 0
    on_first: cython.int = second.lane - (rules.height if second.lane >= rules.height else 0)
    on_second: cython.int = first.lane - (rules.height if first.lane >= rules.height else 0)
    other: u64 = (bit(second.length + 2) - 1) << second.start >> 1
    return (
        (near >> on_first) & (second.fresh >> on_second) | (other >> on_second) & (first.fresh >> on_first)
    ) & 1


@cfunc
@nogil
@exceptval(check=False)
def find_best_plays(
    plans: pointer[Plans], rules: pointer[Rules], moves: pointer[MoveList], held: cython.int
) -> u32:
    """Find the two best places for each part. Gives the mask of the tiles that some play uses."""
    memset(plans.best, 0, (held + 1) * cython.sizeof(cython.p_void))
    memset(plans.second, 0, (held + 1) * cython.sizeof(cython.p_void))
    playable: u32 = 0
    number: cython.int
    for number in range(1, moves.count):
        move: pointer[Move] = moves.items + number
        best: pointer[Move] = plans.best[move.part]
        second: pointer[Move] = plans.second[move.part]
        if best == cython.NULL:
            plans.best[move.part] = move
            playable |= move.mask
        elif move.score > best.score:
            plans.best[move.part] = move
            if not clash(rules, move, best):
                plans.second[move.part] = best
        elif (second == cython.NULL or move.score > second.score) and not clash(rules, move, best):
            plans.second[move.part] = move
    return playable


@cfunc
@nogil
@exceptval(check=False)
def make_plans(
    plans: pointer[Plans], rack: pointer[RackParts], held: cython.int, forfeit: cython.int
) -> cython.void:
    """Value each part by its best split into plays, less a tempo a play and a forfeit for what is left."""
    playable = cython.declare(u16[MAX_PARTS])
    count: cython.int = 0
    plans.values[0] = 0
    part: cython.int
    number: cython.int
    for part in range(1, held + 1):
        if rack.masks[part] & ~rack.masks[held]:
            continue
        missing: u32 = ~cast(u32, rack.masks[part])
        value: cython.int = -forfeit * rack.points[part] - plans.tempo
        for number in range(count):
            first: cython.int = playable[number]
            if not rack.masks[first] & missing:
                value = max(value, plans.best[first].score + plans.values[part - first])
        plans.slow_values[part] = plans.values[part] = value - plans.tempo
        if plans.best[part] != cython.NULL:
            plans.values[part] = max(value, plans.best[part].score) - plans.tempo
            playable[count] = part
            count += 1


@cfunc
@inline
@nogil
@exceptval(check=False)
def planned_value(
    plans: pointer[Plans],
    rules: pointer[Rules],
    move: pointer[Move],
    leave: cython.int,
) -> cython.int:
    """What the plan for a leave is worth after `move`, which may take its best places.

    A leave that goes out in two places is best, since the opponent can seldom block both.
    """
    best: pointer[Move] = plans.best[leave]
    if best == cython.NULL or not move.part:
        return plans.values[leave]
    second: pointer[Move] = plans.second[leave]
    if second != cython.NULL and clash(rules, move, second):
        second = cython.NULL
    if clash(rules, move, best):
        best, second = second, cython.NULL
    if best == cython.NULL:
        return plans.slow_values[leave]
    if second == cython.NULL:
        return max(plans.slow_values[leave], best.score - plans.tempo - plans.tempo * LONE_OUT // TEMPO)
    return max(plans.slow_values[leave], (best.score + second.score) // 2 - plans.tempo)


@cfunc
@nogil
@exceptval(check=False)
def score_moves(
    picker: pointer[MovePicker],
    stack: pointer[SearchStack],
    node: pointer[Node],
    candidates: pointer[i64],
    count: cython.int,
) -> cython.void:
    """Guess a priority for each candidate that `prune_moves` found no bound for.

    It is the move's score, plus the plan for its leave, less the best reply that it leaves alone.
    """
    rules: pointer[Rules] = stack.rules
    level: pointer[Level] = stack.levels + node.level
    moves: pointer[MoveList] = address(level.moves[node.side])
    replies: pointer[MoveList] = address(level.moves[1 - node.side])
    held: cython.int = node.parts[node.side]
    against: cython.int = node.parts[1 - node.side]
    other_rack: pointer[RackParts] = address(stack.racks[1 - node.side])
    forfeit: cython.int = spread_multiplier(rules, WENT_OUT, True)
    own: pointer[Plans] = address(picker.own)
    other: pointer[Plans] = address(picker.other)

    # 1. Plan how each side would play out each part of its rack.
    find_best_plays(own, rules, moves, held)
    playable: u32 = find_best_plays(other, rules, replies, against)
    # There is no hurry against a stuck tile.
    own.tempo = TEMPO if playable == other_rack.masks[against] else STUCK_TEMPO if playable else 0
    other.tempo = TEMPO
    make_plans(own, address(stack.racks[node.side]), held, forfeit)
    make_plans(other, other_rack, against, forfeit)

    # 2. Find the opponent's likeliest replies, by score and plan.
    threats: pointer[Threats] = address(picker.replies)
    threats.count = 0
    number: cython.int
    for number in range(1, replies.count):
        reply: pointer[Move] = replies.items + number
        add_threat(
            threats,
            LIKELY_REPLIES,
            reply,
            reply.score + (0 if rules.last_turns else other.values[against - reply.part]),
        )
    mark_threats(threats, rules, address(level.board))
    threats.values[threats.count] = threats.values[threats.count - 1] - UNLISTED_REPLY if threats.count else 0

    # 3. Add up the priorities.
    stack.work += moves.count + 2 * replies.count + 4 * count + 3 * (held + against)
    for number in range(count):
        at: cython.int = candidates[number] & (bit(NUMBER_BITS) - 1)
        priority: i64 = candidates[number] >> NUMBER_BITS
        move: pointer[Move] = moves.items + at
        if priority == INFINITE:
            priority = move.score - threats.values[lowest_bit(~spoiled_by(threats, move))]
            if not rules.last_turns:
                priority += planned_value(own, rules, move, held - move.part) + PLANNED
            candidates[number] = priority * (1 << NUMBER_BITS) + at


@cfunc
@nogil
@exceptval(check=False)
def likely_alone(picker: pointer[MovePicker], stack: pointer[SearchStack], node: pointer[Node]) -> cython.int:
    """A guess at what the side on turn gains if the other only passes."""
    moves: pointer[MoveList] = address(stack.levels[node.level].moves[node.side])
    find_best_plays(address(picker.own), stack.rules, moves, node.parts[node.side])
    stack.work += moves.count + 3 * node.parts[node.side]
    forfeit: cython.int = spread_multiplier(stack.rules, WENT_OUT, True)
    picker.own.tempo = 0
    make_plans(address(picker.own), address(stack.racks[node.side]), node.parts[node.side], forfeit)
    stuck: cython.int = stack.racks[1 - node.side].points[node.parts[1 - node.side]]
    return picker.own.values[node.parts[node.side]] + forfeit * stuck
