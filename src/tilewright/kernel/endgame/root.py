"""The root of the endgame search: finding a value, and its move, by null-window searches."""

import cython
from cython import address, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.bits import mix, u64
from cython.cimports.tilewright.kernel.endgame.root import Estimate
from cython.cimports.tilewright.kernel.endgame.search import (
    UNLIMITED,
    EndgameSearch,
    NodeResult,
    expand,
    key_of,
    move_tag,
)
from cython.cimports.tilewright.kernel.endgame.state import INFINITE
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
