"""Refuting many moves with one reply, after which the opponent goes out, or only passes.

Plays that do not come near each other can be made in either order. So the reply is put on the board once, out
of turn, and what is found there serves for every move that keeps away from it. All that is left to do for
such a move is to look at what it makes possible.

Each sweep drops the candidates that it proves to be below beta, raises `picker.bound` to the highest of their
bounds, and gives the number left, rightly even if it is cut short. Neither applies under last turns.
"""

import cython
from cython import address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.bits import bit, i64, lowest_bit, u32, u64
from cython.cimports.tilewright.kernel.constants import PLACE
from cython.cimports.tilewright.kernel.endgame.clusters import Clusters, add_clusters
from cython.cimports.tilewright.kernel.endgame.lists import add_new_plays, make_move, moves_of
from cython.cimports.tilewright.kernel.endgame.ordering import (
    NUMBER_BITS,
    MovePicker,
    Threats,
    find_outs,
    likely_alone,
    spoiled_by,
)
from cython.cimports.tilewright.kernel.endgame.search import EndgameSearch
from cython.cimports.tilewright.kernel.endgame.state import (
    INFINITE,
    MAX_PARTS,
    Endings,
    Move,
    MoveList,
    Node,
    RackParts,
    SearchStack,
    ending_by,
    endings_at,
    final_value,
    gives_up,
    next_countdown,
)
from cython.cimports.tilewright.kernel.endgame.sweeps import AMPLE, HOPELESS
from cython.cimports.tilewright.kernel.moves.ending import NOT_OVER, WENT_OUT, Ending, spread_multiplier


@cfunc
@nogil
@exceptval(check=False)
def after_placing(
    stack: pointer[SearchStack], node: pointer[Node], side: cython.int, play: pointer[Move]
) -> Node:
    """The node with either side's play pending, and the same side on turn. Its key is not kept up."""
    after: Node = node[0]
    after.level += 1
    after.parts[side] -= play.part
    after.countdown = next_countdown(stack.rules, node, PLACE)
    after.pending = play
    return after


@cfunc
@nogil
@exceptval(check=False)
def most_gained(
    stack: pointer[SearchStack],
    node: pointer[Node],
    moves: pointer[MoveList],
    outs: pointer[Threats],
    spoiled: u64,
    beta: cython.int,
) -> cython.int:
    """A bound on those `moves` for which the side on turn has the tiles; it is no bound from `beta` up.

    The opponent answers with one of the `outs` that are not `spoiled` already.
    """
    rack: pointer[RackParts] = address(stack.racks[node.side])
    held: cython.int = node.parts[node.side]
    gone: u32 = ~cast(u32, rack.masks[held])
    forfeit: cython.int = spread_multiplier(stack.rules, WENT_OUT, True)
    endings: Endings = endings_at(stack.rules, node)
    most: cython.int = -INFINITE
    number: cython.int
    stack.work += moves.count // 2
    for number in range(moves.count):
        move: pointer[Move] = moves.items + number
        if move.mask & gone:
            continue
        ending: Ending = ending_by(endings, move)
        if ending != NOT_OVER:
            most = max(most, final_value(stack, node, move, ending))
        else:
            out: cython.int = lowest_bit(~(spoiled | spoiled_by(outs, move)))
            if out >= outs.count:
                return INFINITE
            most = max(most, move.score - outs.values[out] - forfeit * rack.points[held - move.part])
        if most >= beta:
            break
    return most


@cfunc
@nogil
@exceptval(check=False)
def sweep_by_going_out(
    search: pointer[EndgameSearch],
    node: pointer[Node],
    reply: Move,
    beta: cython.int,
    candidates: pointer[i64],
    count: cython.int,
) -> cython.int:
    """The opponent makes `reply`, a move on this node's board, and goes out on the turn after.

    `picker.bound` starts afresh.
    """
    # 1. Make the reply, and find the out-plays that it leaves.
    stack: pointer[SearchStack] = address(search.stack)
    picker: pointer[MovePicker] = address(search.picker)
    side: cython.int = node.side
    picker.bound = -INFINITE
    if stack.rules.last_turns or not 0 < reply.part < node.parts[1 - side]:
        return count
    replied: Node = after_placing(stack, node, 1 - side, address(reply))
    make_move(stack, address(replied))
    moves_of(stack, address(replied), 1 - side)
    outs: pointer[Threats] = address(picker.outs)
    find_outs(outs, stack, address(replied))
    if not outs.count:
        return count

    old: pointer[MoveList] = moves_of(stack, address(replied), side)
    new: pointer[MoveList] = address(stack.levels[replied.level + 1].moves[side])
    moves: pointer[Move] = stack.levels[node.level].moves[side].items
    near: pointer[u32] = stack.levels[replied.level].near
    left: cython.int = 0
    number: cython.int
    for number in range(count):
        candidates[left] = candidates[number]
        left += 1
        move: pointer[Move] = moves + (candidates[number] & (bit(NUMBER_BITS) - 1))
        if not 0 < move.part < node.parts[side] or move.fresh & near[move.lane] or gives_up(stack):
            continue

        # 2. Bound the next moves that are there without this one.
        after: Node = after_placing(stack, address(replied), side, move)
        gain: cython.int = move.score - reply.score
        spoiled: u64 = spoiled_by(outs, move)
        most: cython.int = most_gained(stack, address(after), old, outs, spoiled, beta - gain)
        if most >= beta - gain:
            continue

        # 3. Then those that it makes possible.
        make_move(stack, address(after))
        new.count = 0
        add_new_plays(stack, address(after), side)
        most = max(most, most_gained(stack, address(after), new, outs, spoiled, beta - gain))
        if most < beta - gain and not stack.error:
            picker.bound = max(picker.bound, gain + most)
            left -= 1
    search.swept[1] += count - left
    return left


@cfunc
@nogil
@exceptval(check=False)
def gain_alone(stack: pointer[SearchStack], node: pointer[Node], scores: cython.p_int) -> cython.int:
    """The most that the side on turn gains against passes, if no part of its rack can beat its `scores`."""
    rack: pointer[RackParts] = address(stack.racks[node.side])
    held: cython.int = node.parts[node.side]
    stuck: cython.int = stack.racks[1 - node.side].points[node.parts[1 - node.side]]
    most: cython.int = scores[held] + stuck * spread_multiplier(stack.rules, WENT_OUT, True)
    part: cython.int
    for part in range(held):
        if not rack.masks[part] & ~rack.masks[held]:
            most = max(most, scores[part] + (stuck - rack.points[held - part]) * stack.rules.stall_penalty)
    return most


@cfunc
@nogil
@exceptval(check=False)
def waiting_reply(
    picker: pointer[MovePicker], stack: pointer[SearchStack], node: pointer[Node], beta: cython.int
) -> pointer[Move]:
    """The opponent's best last move short of going out; the pass if that seems enough; NULL if none does."""
    excess: cython.int = likely_alone(picker, stack, node) - beta
    replies: pointer[MoveList] = address(stack.levels[node.level].moves[1 - node.side])
    points: cython.p_int = stack.racks[1 - node.side].points
    forfeit: cython.int = spread_multiplier(stack.rules, WENT_OUT, True)
    best: pointer[Move] = replies.items
    most: cython.int = 0
    number: cython.int
    for number in range(1, replies.count if excess >= AMPLE else 0):
        reply: pointer[Move] = replies.items + number
        if reply.score + forfeit * points[reply.part] > most and reply.part != node.parts[1 - node.side]:
            best, most = reply, reply.score + forfeit * points[reply.part]
    return best if excess - most < HOPELESS else cython.NULL


@cfunc
@nogil
@exceptval(check=False)
def sweep_by_waiting(
    search: pointer[EndgameSearch],
    node: pointer[Node],
    beta: cython.int,
    candidates: pointer[i64],
    count: cython.int,
) -> cython.int:
    """The opponent makes one reply, and passes ever after. clusters.py bounds what is scored meanwhile."""
    # 1. Choose the reply, and make it.
    stack: pointer[SearchStack] = address(search.stack)
    picker: pointer[MovePicker] = address(search.picker)
    clusters: pointer[Clusters] = address(search.clusters)
    side: cython.int = node.side
    if stack.rules.last_turns or not stack.levels[node.level].board.tile_count:
        return count
    reply: pointer[Move] = waiting_reply(picker, stack, node, beta)
    if reply == cython.NULL:
        return count
    replied: Node = node[0]
    if reply.part:
        replied = after_placing(stack, node, 1 - side, reply)
        make_move(stack, address(replied))

    # 2. Bound every way to play on that board. That may be enough.
    scores = cython.declare(cython.int[MAX_PARTS])  # type: ignore[misc]
    later = cython.declare(cython.int[MAX_PARTS])  # type: ignore[misc]
    add_clusters(clusters, stack, address(replied), True, scores)
    most: cython.int = gain_alone(stack, address(replied), scores) - reply.score

    endings: Endings = endings_at(stack.rules, node)
    moves: pointer[Move] = stack.levels[node.level].moves[side].items
    near: pointer[u32] = stack.levels[replied.level].near
    left: cython.int = 0
    number: cython.int
    for number in range(count):
        candidates[left] = candidates[number]
        left += 1
        move: pointer[Move] = moves + (candidates[number] & (bit(NUMBER_BITS) - 1))
        if reply.part and move.fresh & near[move.lane]:
            continue
        if ending_by(endings, move) != NOT_OVER or gives_up(stack):
            continue

        # 3. Or else bound what follows this move: first without the clusters that it makes possible.
        value: cython.int = most
        if value >= beta and move.part:
            after: Node = after_placing(stack, address(replied), side, move)
            gain: cython.int = move.score - reply.score
            if gain + gain_alone(stack, address(after), scores) >= beta:
                continue
            make_move(stack, address(after))
            memcpy(later, scores, (after.parts[side] + 1) * cython.sizeof(cython.int))
            add_clusters(clusters, stack, address(after), False, later)
            value = gain + gain_alone(stack, address(after), later)
        if value < beta and not stack.error:
            picker.bound = max(picker.bound, value)
            left -= 1
    search.swept[0] += count - left
    return left
