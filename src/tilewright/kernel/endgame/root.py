"""The root of the endgame search: finding a value, and its move, by null-window searches."""

import cython
from cython import address, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.bits import atomic_load, bit, i64, mix, u8, u64
from cython.cimports.tilewright.kernel.endgame.ordering import NUMBER_BITS, prune_moves
from cython.cimports.tilewright.kernel.endgame.root import (
    FALLS_SHORT,
    GUESS_BUDGET,
    MAY_REACH,
    SWEEP_PATIENCE,
    TOO_HARD,
    UNTRIED,
    Estimate,
)
from cython.cimports.tilewright.kernel.endgame.search import (
    FEWEST_SWEPT,
    UNLIMITED,
    EndgameSearch,
    NodeResult,
    expand,
    key_of,
    may_refute_others,
    move_tag,
    search_move,
)
from cython.cimports.tilewright.kernel.endgame.state import HALTED, INFINITE, MoveList, Node, SearchStack
from cython.cimports.tilewright.kernel.endgame.sweeps import sweep_by_going_out, sweep_by_waiting
from cython.cimports.tilewright.kernel.endgame.transpositions import Entry, probe, store


@cfunc
@nogil
@exceptval(check=False)
def search_root(
    search: pointer[EndgameSearch], beta: cython.int, budget: cython.int, estimate: pointer[Estimate]
) -> cython.int:
    """Like `search_node`, but always finds the move, and enters what it learns in `estimate`."""
    key: u64 = key_of(address(search.stack), address(search.root))
    entry = cython.declare(Entry)
    probe(search.table, key ^ mix(search.excluded_count), address(entry))
    result: NodeResult = expand(search, address(search.root), beta, budget, entry.hash_move)
    if search.stack.error:
        return 0
    if result.value >= beta:
        estimate.move, estimate.has_move = result.move[0], True
        estimate.value = min(result.value, estimate.upper)
        estimate.lower = result.value if result.proven else estimate.lower
        # Only the move is kept: bounds would depend on which moves are excluded.
        entry.hash_move, entry.work = move_tag(result.move), max(entry.work, budget)
        store(search.table, key ^ mix(search.excluded_count), address(entry))
    elif result.proven:
        estimate.upper, estimate.value = result.value, min(estimate.value, result.value)
    return result.value


@cfunc
@nogil
@exceptval(check=False)
def no_estimate(guess: cython.int) -> Estimate:
    estimate = cython.declare(Estimate)
    memset(address(estimate), 0, cython.sizeof(Estimate))
    estimate.value, estimate.lower, estimate.upper = guess, -INFINITE, INFINITE
    return estimate


@cfunc
@nogil
@exceptval(check=False)
def mtdf(
    search: pointer[EndgameSearch], guess: cython.int, budget: cython.int, low: cython.int, high: cython.int
) -> Estimate:
    """Close in on the root's value from a guess: MTD(f), with steps that grow while the guess is far off.

    It is enough to find that the value is `low` or less, or `high` or more. If the search is cut short, it
    gives the best so far.
    """
    estimate: Estimate = no_estimate(guess)
    lower: cython.int = -INFINITE
    upper: cython.int = INFINITE
    beta: cython.int = guess
    step: cython.int = 0
    while max(lower, low) < min(upper, high) and not search.stack.error:
        beta = max(low + 1, min(beta, high))
        value: cython.int = search_root(search, beta, budget, address(estimate))
        if value >= beta:
            lower = value
            beta = lower + 1 + min(step // 2, (upper - lower - 1) // 2)
        else:
            upper = value
            beta = upper - min(step // 2, (upper - lower - 1) // 2)
        step = min(step + 1 + step // 2, INFINITE // 16)
    if not (estimate.has_move or search.stack.error):
        estimate.value = upper
    return estimate


@cfunc
@nogil
@exceptval(check=False)
def prove(search: pointer[EndgameSearch], value: cython.int) -> Estimate:
    """A move that is proven to gain at least `value`, if there is one."""
    estimate: Estimate = no_estimate(value)
    search_root(search, value, UNLIMITED, address(estimate))
    return estimate


@cfunc
@nogil
@exceptval(check=False)
def allow(stack: pointer[SearchStack], work: u64, end: u64) -> cython.bint:
    """Give the next search so much `work`, if the last one ran out of no more than its own, before `end`."""
    if stack.error == HALTED and stack.work < end and not atomic_load(stack.stop):
        stack.error = 0
    stack.pause = min(stack.work + work, end)
    return not stack.error


@cfunc
@nogil
@exceptval(check=False)
def sift(
    search: pointer[EndgameSearch],
    beta: cython.int,
    patience: u64,
    verdicts: pointer[u8],
    candidates: pointer[i64],
) -> cython.void:
    """Prove which of the root's UNTRIED plays fall short of `beta`, with `patience` as the work for each.

    Both move lists must be ready, and the two arrays have a place for each move in the first. The plays that
    are still UNTRIED afterwards were not reached.
    """
    # 1. Prune, and sweep. Whatever is no longer a candidate falls short.
    stack: pointer[SearchStack] = address(search.stack)
    root: pointer[Node] = address(search.root)
    moves: pointer[MoveList] = address(stack.levels[0].moves[0])
    end: u64 = stack.pause
    count: cython.int = 0
    number: cython.int
    for number in range(prune_moves(address(search.picker), stack, root, beta, candidates)):
        candidates[count] = candidates[number] & (bit(NUMBER_BITS) - 1)
        count += verdicts[candidates[count]] == UNTRIED
    for number in range(moves.count):
        if verdicts[number] == UNTRIED:
            verdicts[number] = FALLS_SHORT
    if (
        count >= SWEEP_PATIENCE
        and not search.picker.outs.count
        and allow(stack, SWEEP_PATIENCE * patience, end)
    ):
        count = sweep_by_waiting(search, root, beta, candidates, count)

    # 2. Guess at each of the rest, and try a proof if it looks bad.
    tried: u64 = 0
    while count and allow(stack, patience, end):
        count -= 1
        number = candidates[count]
        before: u64 = search.nodes
        result: NodeResult = search_move(search, root, moves.items + number, beta, GUESS_BUDGET, 0)
        if result.value < beta and not (result.proven or stack.error):
            before = search.nodes
            result = search_move(search, root, moves.items + number, beta, UNLIMITED, 0)
        if stack.error or result.value >= beta:
            verdicts[number] = TOO_HARD if stack.error else MAY_REACH
        elif count >= FEWEST_SWEPT and may_refute_others(search, root, search.nodes - before, address(tried)):
            allow(stack, SWEEP_PATIENCE * patience, end)
            count = sweep_by_going_out(search, root, search.refutation[0], beta, candidates, count)
    for number in range(count):
        verdicts[candidates[number]] = UNTRIED
