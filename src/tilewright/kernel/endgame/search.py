"""The endgame search: null-window alpha-beta that knows which of its answers are proven.

Every line runs to the end of the game. A budget limits the breadth instead of the depth: the most promising
move costs nothing, and the nth about log2(n). So a budget of 0 is one greedy line, each further unit about
doubles the work, and an answer is proven when no move that it rests on was left out.

root.py closes in on the root's value by asking "is it at least beta?" for one beta after another. Each such
search recurses through `search_node` (the transposition table), `expand` (the move lists), `search_moves`
(the order and the budget) and `search_move` (negamax). sweeps.py refutes many moves at a time.
"""

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.stdlib import realloc
from cython.cimports.tilewright.kernel.bits import (
    atomic_load,
    atomic_store,
    bit,
    highest_bit,
    i64,
    mix,
    popcount,
    u32,
    u64,
)
from cython.cimports.tilewright.kernel.constants import PASS, PLACE
from cython.cimports.tilewright.kernel.endgame.lists import make_move, moves_of
from cython.cimports.tilewright.kernel.endgame.ordering import (
    NUMBER_BITS,
    MovePicker,
    prune_moves,
    score_moves,
)
from cython.cimports.tilewright.kernel.endgame.search import (
    FEWEST_SWEPT,
    HISTORY_POINTS,
    HISTORY_SLOTS,
    KILLER_POINTS,
    QUICK_REFUTATION,
    SHARED_LEVELS,
    UNLIMITED,
    EndgameSearch,
    NodeResult,
)
from cython.cimports.tilewright.kernel.endgame.state import (
    INFINITE,
    NO_MEMORY,
    NODE_COST,
    Endings,
    Move,
    MoveList,
    Node,
    SearchStack,
    ending_by,
    endings_at,
    final_value,
    gives_up,
    next_countdown,
)
from cython.cimports.tilewright.kernel.endgame.sweeps import sweep_by_going_out, sweep_by_waiting
from cython.cimports.tilewright.kernel.endgame.transpositions import BUSY_SLOTS, Entry, grow, probe, store
from cython.cimports.tilewright.kernel.moves.board import Rules
from cython.cimports.tilewright.kernel.moves.ending import NOT_OVER, Ending


@cfunc
@inline
@nogil
@exceptval(check=False)
def result_of(value: cython.int, proven: cython.bint, move: pointer[Move]) -> NodeResult:
    result = cython.declare(NodeResult)
    result.value, result.proven, result.move = value, proven, move
    return result


@cfunc
@nogil
@exceptval(check=False)
def key_of(stack: pointer[SearchStack], node: pointer[Node]) -> u64:
    """A node's key in the transposition table.

    It is the same for the same position, whichever racks the search began with. Counts that no rule looks at
    are left out.
    """
    counts: u64 = bit(40) + (max(node.countdown.last_turns, 0) << 16)
    counts += node.countdown.passes << 8 if stack.rules.pass_limit else 0
    counts += node.countdown.scoreless if stack.rules.scoreless_limit else 0
    own: u64 = stack.racks[node.side].keys[node.parts[node.side]]
    other: u64 = stack.racks[1 - node.side].keys[node.parts[1 - node.side]]
    return node.key ^ mix(own + mix(other + mix(counts)))


@cfunc
@nogil
@exceptval(check=False)
def move_tag(move: pointer[Move]) -> u32:
    """A short name for a move, by which it is known again in another list. 0 stands for no move."""
    return cast(u32, move.key) + 1


@cfunc
@nogil
@exceptval(check=False)
def child_of(rules: pointer[Rules], node: pointer[Node], move: pointer[Move]) -> Node:
    """The node that a move leads to. The board is left alone until `expand` needs it."""
    child: Node = node[0]
    child.side = 1 - node.side
    child.countdown = next_countdown(rules, node, PLACE if move.part else PASS)
    if move.part:
        child.key ^= move.key
        child.level += 1
        child.parts[node.side] -= move.part
        child.pending = move
    return child


@cfunc
@nogil
@exceptval(check=False)
def hasten_stall(rules: pointer[Rules], node: pointer[Node]) -> cython.void:
    """After a pass, let one more pass end the game.

    Whoever passed could have had all that a second turn offers, so the value before the pass stays the same.
    """
    node.countdown.scoreless = max(0, rules.scoreless_limit - 1)
    node.countdown.passes = max(0, rules.pass_limit - 1)


@cfunc
@nogil
@exceptval(check=False)
def best_final_move(stack: pointer[SearchStack], node: pointer[Node], moves: pointer[MoveList]) -> NodeResult:
    """The best move that ends the game at once; the value is -INFINITE if there is none."""
    best: NodeResult = result_of(-INFINITE, True, cython.NULL)
    endings: Endings = endings_at(stack.rules, node)
    number: cython.int
    for number in range(moves.count):
        move: pointer[Move] = moves.items + number
        ending: Ending = ending_by(endings, move)
        if ending != NOT_OVER:
            value: cython.int = final_value(stack, node, move, ending)
            if value >= best.value:
                best.value, best.move = value, move
    return best


@cfunc
@inline
@nogil
@exceptval(check=False)
def sift_down(heap: pointer[i64], at: cython.int, count: cython.int) -> cython.void:
    """Move the item at `at` down a max-heap until no child of it is larger."""
    item: i64 = heap[at]
    while 2 * at + 1 < count:
        child: cython.int = 2 * at + 1
        child += child + 1 < count and heap[child + 1] > heap[child]
        if heap[child] <= item:
            break
        heap[at] = heap[child]
        at = child
    heap[at] = item


@cfunc
@nogil
@exceptval(check=False)
def make_heap(heap: pointer[i64], count: cython.int) -> cython.void:
    """A heap is cheaper than a sort, since most nodes try few of their moves."""
    number: cython.int
    for number in range(count // 2 - 1, -1, -1):
        sift_down(heap, number, count)


@cfunc
@nogil
@exceptval(check=False)
def is_allowed(search: pointer[EndgameSearch], move: pointer[Move]) -> cython.bint:
    """Whether a move may be made at the root."""
    if move.mask & search.undrawn or popcount(move.mask) < popcount(search.undrawn):
        return False
    number: cython.int
    for number in range(search.excluded_count):
        if search.excluded[number] == move.key:
            return False
    return True


@cfunc
@nogil
@exceptval(check=False)
def order_moves(
    search: pointer[EndgameSearch], node: pointer[Node], beta: cython.int, hash_move: u32
) -> cython.int:
    """List the moves that may reach `beta`, with priorities, after the heaps in use. Gives their number.

    The hash move comes first; killers and history add a little to the others' priorities.
    """
    stack: pointer[SearchStack] = address(search.stack)
    moves: pointer[MoveList] = address(stack.levels[node.level].moves[node.side])
    if search.heaps_used + moves.count > search.heaps_size:
        size: i64 = 2 * (search.heaps_used + moves.count)
        larger: cython.p_void = realloc(search.heaps, size * cython.sizeof(i64))
        if larger == cython.NULL:
            stack.error = NO_MEMORY
            return 0
        search.heaps, search.heaps_size = cast(pointer[i64], larger), size
    heap: pointer[i64] = search.heaps + search.heaps_used
    listed: cython.int = prune_moves(address(search.picker), stack, node, beta, heap)
    if listed > 1:
        score_moves(address(search.picker), stack, node, heap, listed)

    count: cython.int = 0
    number: cython.int
    for number in range(listed):
        move: pointer[Move] = moves.items + (heap[number] & (bit(NUMBER_BITS) - 1))
        if node == address(search.root) and not is_allowed(search, move):
            continue
        bonus: i64 = search.history[node.side][move.key % HISTORY_SLOTS] * HISTORY_POINTS // 256
        if move_tag(move) == hash_move:
            bonus = INFINITE
        elif move_tag(move) == search.killers[node.level][node.side] and move.part:
            bonus += KILLER_POINTS
        heap[count] = heap[number] + bonus * (1 << NUMBER_BITS)
        count += 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def search_move(
    search: pointer[EndgameSearch],
    node: pointer[Node],
    move: pointer[Move],
    beta: cython.int,
    budget: cython.int,
    cost: cython.int,
) -> NodeResult:
    """The null-window search of one move, from the side of the player who makes it.

    As in late move reductions, the reply is first searched with `cost` less budget. An unproven fail high is
    then checked with all of it.
    """
    stack: pointer[SearchStack] = address(search.stack)
    search.refutation = cython.NULL
    ending: Ending = ending_by(endings_at(stack.rules, node), move)
    if ending != NOT_OVER:
        return result_of(final_value(stack, node, move, ending), True, move)
    child: Node = child_of(stack.rules, node, move)
    if not move.part and node != address(search.root) and not stack.rules.last_turns:
        hasten_stall(stack.rules, address(child))
    child_beta: cython.int = move.score - beta + 1
    reply: NodeResult = search_node(search, address(child), child_beta, budget - cost)
    if reply.value < child_beta and not reply.proven and cost:
        reply = search_node(search, address(child), child_beta, budget)
    search.refutation = reply.move
    return result_of(move.score - reply.value, reply.proven, move)


@cfunc
@inline
@nogil
@exceptval(check=False)
def is_worth_a_sweep(count: cython.int, budget: cython.int) -> cython.bint:
    """Whether there are enough moves, of which the budget would have a good share searched."""
    return count >= FEWEST_SWEPT and budget + 2 >= highest_bit(count)


@cfunc
@nogil
@exceptval(check=False)
def may_refute_others(
    search: pointer[EndgameSearch], node: pointer[Node], nodes: u64, tried: pointer[u64]
) -> cython.bint:
    """Whether the reply that has just refuted a play took few `nodes`, is independent of it, and untried."""
    reply: pointer[Move] = search.refutation
    if reply == cython.NULL or nodes > QUICK_REFUTATION or tried[0] & bit(reply.key % 64):
        return False
    if reply.fresh & search.stack.levels[node.level + 1].near[reply.lane]:
        return False
    tried[0] |= bit(reply.key % 64)
    return True


@cfunc
@nogil
@exceptval(check=False)
def search_moves(
    search: pointer[EndgameSearch], node: pointer[Node], beta: cython.int, budget: cython.int, hash_move: u32
) -> NodeResult:
    """Search a node's moves, best first, until one fails high. Both move lists must be ready.

    Near the root, a move that another thread is busy with waits until the rest are done, as in ABDADA.
    """
    # 1. Prune and order. What was pruned has a proven bound below beta, from which the best starts.
    stack: pointer[SearchStack] = address(search.stack)
    picker: pointer[MovePicker] = address(search.picker)
    count: cython.int = order_moves(search, node, beta, hash_move)
    base: i64 = search.heaps_used
    if is_worth_a_sweep(count, budget) and not picker.outs.count:
        count = sweep_by_waiting(search, node, beta, search.heaps + base, count)
    make_heap(search.heaps + base, count)
    best: NodeResult = result_of(picker.bound, True, cython.NULL)
    search.heaps_used += count
    is_shared: cython.bint = search.threads > 1 and node.level < SHARED_LEVELS
    end: cython.int = count
    waiting: cython.int = 0
    rank: cython.int = 0
    swept: u64 = 0
    while count or waiting:
        # 2. Stop where the budget does. A fail low is then only a guess.
        cost: cython.int = highest_bit(2 * rank + 1) if budget < UNLIMITED else 0
        if count and cost > budget:
            best.proven, count = False, 0
            continue

        # 3. Take the next move from the heap, or else one that waits behind it with its cost.
        heap: pointer[i64] = search.heaps + base
        number: cython.int = heap[0 if count else end - waiting] & (bit(NUMBER_BITS) - 1)
        move: pointer[Move] = stack.levels[node.level].moves[node.side].items + number
        move_key: u64 = node.key ^ move.key
        busy: pointer[u64] = search.table.busy + move_key % BUSY_SLOTS
        if count:
            count -= 1
            rank += 1
            heap[0] = heap[count]
            sift_down(heap, 0, count)
            if is_shared and rank > 1 and atomic_load(busy) == move_key:
                waiting += 1
                heap[end - waiting] = (cost << NUMBER_BITS) + number
                continue
        else:
            cost = heap[end - waiting] >> NUMBER_BITS
            waiting -= 1

        # 4. Search it. A fail high needs this move alone to be proven; a fail low needs them all.
        if is_shared:
            atomic_store(busy, move_key)
        before: u64 = search.nodes
        result: NodeResult = search_move(search, node, move, beta, budget, cost)
        if is_shared:
            atomic_store(busy, 0)
        if result.value >= beta or stack.error:
            best = result
            break
        best.value = max(best.value, result.value)
        best.proven &= result.proven

        # 5. Try what refuted it on all the rest.
        if not (move.part and result.proven and is_worth_a_sweep(count, budget)):
            continue
        if may_refute_others(search, node, search.nodes - before, address(swept)):
            count = sweep_by_going_out(search, node, search.refutation[0], beta, search.heaps + base, count)
            make_heap(search.heaps + base, count)
            best.value = max(best.value, picker.bound)
    search.heaps_used = base
    return best


@cfunc
@nogil
@exceptval(check=False)
def update_entry(
    entry: pointer[Entry], result: NodeResult, beta: cython.int, budget: cython.int
) -> cython.void:
    """Enter a result as a proven or a guessed bound. Guesses are kept only for the largest budget tried."""
    reached: cython.bint = result.value >= beta
    if reached:
        entry.hash_move = move_tag(result.move)
    if result.proven:
        if reached:
            entry.lower = result.value
        else:
            entry.upper = result.value
        return
    if budget < entry.budget:
        return
    if budget > entry.budget:
        entry.budget, entry.guessed_lower, entry.guessed_upper = budget, -INFINITE, INFINITE
    if reached:
        entry.guessed_lower = result.value
    else:
        entry.guessed_upper = result.value


@cfunc
@nogil
@exceptval(check=False)
def expand(
    search: pointer[EndgameSearch], node: pointer[Node], beta: cython.int, budget: cython.int, hash_move: u32
) -> NodeResult:
    """`search_node` without the transposition table."""
    stack: pointer[SearchStack] = address(search.stack)

    # 1. Count the node, and heed the stop flag.
    atomic_store(address(search.nodes), search.nodes + 1)  # Progress reports read it from another thread.
    stack.work += NODE_COST
    gives_up(stack)

    # 2. Make the play that leads here, and list the moves. One that ends the game may be enough.
    if node.pending != cython.NULL:
        make_move(stack, node)
    final: NodeResult = best_final_move(stack, node, moves_of(stack, node, node.side))
    if final.value >= beta and (node != address(search.root) or is_allowed(search, final.move)):
        return final

    # 3. List the opponent's moves too, for pruning and ordering, and search.
    moves_of(stack, node, 1 - node.side)
    if stack.error:
        return final
    result: NodeResult = search_moves(search, node, beta, budget, hash_move)

    # 4. Credit a move that failed high, as the killer and in the history.
    if result.value >= beta and not stack.error:
        search.killers[node.level][node.side] = move_tag(result.move)
        seen: pointer[cython.short] = address(search.history[node.side][result.move.key % HISTORY_SLOTS])
        seen[0] += (256 - seen[0]) // 8
    return result


@cfunc
@nogil
@exceptval(check=False)
def search_node(
    search: pointer[EndgameSearch], node: pointer[Node], beta: cython.int, budget: cython.int
) -> NodeResult:
    """Whether the side on turn can gain `beta`: a fail-soft, null-window search.

    The result means nothing if `stack.error` is set.
    """
    # 1. Probe the table. A proven bound may settle the question; so may a guess from this budget or more.
    key: u64 = key_of(address(search.stack), node)
    entry = cython.declare(Entry)
    is_known: cython.bint = probe(search.table, key, address(entry))
    if entry.lower >= beta:
        return result_of(entry.lower, True, cython.NULL)
    if entry.upper < beta:
        return result_of(entry.upper, True, cython.NULL)
    if entry.budget >= budget:
        if entry.guessed_lower >= beta:
            return result_of(min(entry.guessed_lower, entry.upper), False, cython.NULL)
        if entry.guessed_upper < beta:
            return result_of(max(entry.guessed_upper, entry.lower), False, cython.NULL)

    # 2. Search the moves.
    before: u64 = search.nodes
    result: NodeResult = expand(search, node, beta, budget, entry.hash_move)

    # 3. Store the result, with the work that it took, and let the table grow as it fills.
    if not search.stack.error:
        update_entry(address(entry), result, beta, budget)
        entry.work = max(entry.work, 1 + highest_bit(search.nodes - before))
        store(search.table, key, address(entry))
        search.stored += not is_known
        if search.leads and search.stored % 256 == 0:
            grow(search.table, 2 * search.stored * search.threads)
    return result
