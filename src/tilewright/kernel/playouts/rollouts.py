"""Playing candidates out over sampled racks. Sample k has the same draws for every candidate and thread."""

from collections.abc import Sequence
from typing import Any

import cython
from cython import NULL, address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.best_move.search import (
    Searcher,
    find_best,
    search_lanes,
    start_from_exchanges,
    take_rack,
)
from cython.cimports.tilewright.kernel.best_move.state import MoveSearch
from cython.cimports.tilewright.kernel.bits import atomic_load, bit, i16, i32, i64, mix, start_of, u32, u64
from cython.cimports.tilewright.kernel.constants import (
    LATE_TERMS,
    MARGIN_SCALE,
    MAX_CANDIDATES,
    MAX_KINDS,
    PLACE,
    POINT,
)
from cython.cimports.tilewright.kernel.endgame.solver import Solver, quick_gain
from cython.cimports.tilewright.kernel.evaluation.equity import (
    EquityTerms,
    Rack,
    Unseen,
    Valuation,
    Values,
    add_tile,
    read_rack,
    set_terms,
    subset_played,
)
from cython.cimports.tilewright.kernel.flag import StopFlag
from cython.cimports.tilewright.kernel.moves.board import Board, Play, Rules, copy_lanes, place
from cython.cimports.tilewright.kernel.moves.plays import read_play
from cython.cimports.tilewright.kernel.network.evaluator import (
    CompiledNetwork,
    Prospect,
    assess_for_first,
    logistic,
    read_game,
)
from cython.cimports.tilewright.kernel.network.inputs import KNOTS, LEAVE_KNOWN, LastMove
from cython.cimports.tilewright.kernel.playouts.bag import draw_tile, fill_bag, tiles_left
from cython.cimports.tilewright.kernel.playouts.game import GameState, advance, count_unseen
from cython.cimports.tilewright.kernel.playouts.rollouts import (
    OTHER_DRAWS,
    SHARED_REPLIES,
    SOLVER_BUDGET,
    Candidate,
    Reply,
    Scratch,
    SharedReplies,
    Simulation,
    table_chance,
    take_next,
)


@cfunc
@nogil
@exceptval(check=False)
def deal_sample(
    rules: pointer[Rules], simulation: pointer[Simulation], sample: u64, state: pointer[GameState]
) -> cython.void:
    """Start a sample: pick a known set by weight, shuffle the rest, and fill the opponent's rack."""
    state[0] = simulation.state
    seed: u64 = mix(simulation.seed) + sample
    target: cython.double = (
        (mix(~seed) >> 11) / 9007199254740992.0 * simulation.weights[simulation.known_count - 1]
    )
    low: cython.int = 0
    high: cython.int = simulation.known_count - 1
    while low < high:
        if simulation.weights[(low + high) >> 1] > target:
            high = (low + high) >> 1
        else:
            low = ((low + high) >> 1) + 1
    state.racks[1] = simulation.known[low]
    loose = cython.declare(i16[MAX_KINDS])
    memcpy(loose, state.off_board, cython.sizeof(loose))
    seat: cython.int
    number: cython.int
    for seat in range(2):
        for number in range(state.racks[seat].size):
            loose[state.racks[seat].tiles[number]] -= 1
    fill_bag(address(state.bag), loose, rules.kinds, seed)
    while state.racks[1].size < simulation.hidden_rack_size:
        add_tile(address(state.racks[1]), draw_tile(address(state.bag), 1))


@cfunc
@nogil
@exceptval(check=False)
def kept_value(terms: pointer[EquityTerms], play: pointer[Play]) -> cython.int:
    """The value of the leave of a move."""
    return terms.kept[((1 << terms.rack.size) - 1) ^ subset_played(address(terms.rack), play)]


@cfunc
@nogil
@exceptval(check=False)
def find_reply(
    search: pointer[MoveSearch],
    simulation: pointer[Simulation],
    candidate: pointer[Candidate],
    replies: pointer[SharedReplies],
) -> cython.void:
    """Leave the best reply to a candidate in `search.best`. `take_rack` must have been given the rack.

    The first shared reply whose lane the candidate leaves alone is still the best outside the changed lanes,
    so only those are searched. Shared replies are found as they are needed; if all are spoiled, the whole
    board is searched.
    """
    number: cython.int
    for number in range(replies.most):
        reply: pointer[Play] = address(replies.plays[number])
        if number == replies.count:
            start_from_exchanges(search)
            search_lanes(search, address(simulation.board), replies.lanes)
            reply[0], replies.equities[number] = search.best, search.equity
            replies.lanes &= ~bit(reply.lane)
            replies.count += 1
        if reply.kind != PLACE or not candidate.changed & bit(reply.lane):
            search.best, search.equity = reply[0], replies.equities[number]
            search_lanes(search, address(candidate.board), candidate.changed)
            return
    start_from_exchanges(search)
    search_lanes(search, address(candidate.board), ~cast(u64, 0))


@cfunc
@nogil
@exceptval(check=False)
def promise_of(values: pointer[Values], rack: pointer[Rack]) -> cython.int:
    """How much more equity than usual a full rack will make, in hundredths. There must be a table of leaves.

    The mean value of its leaves of all but one tile explains 64% of the variance on a given board.
    """
    rank: u32 = 0
    place: cython.int
    for place in range(1, rack.size):
        rank += values.steps[place - 1][rack.tiles[place]]
    total: cython.int = values.table[rank]
    for place in range(rack.size - 1):
        rank += values.steps[place][rack.tiles[place]] - values.steps[place][rack.tiles[place + 1]]
        total += values.table[rank]
    return 4 * total // (3 * rack.size)


@cfunc
@nogil
@exceptval(check=False)
def take_out_luck(
    simulation: pointer[Simulation],
    state: pointer[GameState],
    play: pointer[Play],
    their_leave: cython.int,
    result: pointer[Prospect],
) -> cython.void:
    """Take from seat 0's `result` what the draw after a move promises, less the mean over other draws.

    Those are the next stretches of the same shuffled bag, each as likely as the real one, so the mean of
    what is taken is 0 however poor the promise is.
    """
    rules: pointer[Rules] = simulation.model.rules
    rack: pointer[Rack] = address(state.racks[state.turn])
    bag: cython.int = tiles_left(address(state.bag))
    if not 0 < play.count < bag or rack.size < rules.rack_size or simulation.values.table == NULL:
        return
    leave = cython.declare(Rack)
    leave.size = 0
    played: u32 = subset_played(rack, play)
    number: cython.int
    for number in range(rack.size):
        leave.tiles[leave.size] = rack.tiles[number]
        leave.size += not (played >> number) & 1
    lead: i64 = (state.scores[state.turn] + play.score - state.scores[1 - state.turn]) * POINT - their_leave
    unseen: cython.int = bag + rack.size - (play.count if play.kind == PLACE else 0)
    draws: cython.int = min(OTHER_DRAWS, bag // play.count + 1)
    depth: cython.int = 0
    for number in range(draws):
        drawn: Rack = leave
        while drawn.size < rack.size:
            add_tile(
                address(drawn),
                state.bag.tiles[state.bag.back - 1 - depth if state.turn else state.bag.front + depth],
            )
            depth = depth + 1 if depth + 1 < bag else 0
        promise: cython.int = promise_of(simulation.values, address(drawn))
        weight: cython.double = (1 - 2 * state.turn) * (1.0 / draws - (number == 0))
        result.win -= weight * table_chance(simulation, unseen, -lead - promise)
        result.spread += weight * promise / POINT


@cfunc
@nogil
@exceptval(check=False)
def standing(simulation: pointer[Simulation], state: pointer[GameState], leaves: cython.p_int) -> Prospect:
    """Seat 0's chance and spread at the end of a rollout, by the table, with the last leaves counted.

    With a network, the spread is that at the end of the game, and a narrow win by static play is not sure.
    """
    lead: i64 = (state.scores[0] - state.scores[1]) * POINT + (0 if state.over else leaves[0] - leaves[1])
    end = cython.declare(Prospect)
    end.spread = cast(cython.double, lead) / POINT
    if state.over:
        is_sure: cython.bint = simulation.model == NULL or tiles_left(address(state.bag))
        end.win = 0.5 + 0.5 * (lead > 0) - 0.5 * (lead < 0)
        if not is_sure:
            end.win = logistic(end.spread * POINT / MARGIN_SCALE)
        return end
    unseen: cython.int = tiles_left(address(state.bag)) + state.racks[1 - state.turn].size
    end.win = (
        1 - table_chance(simulation, unseen, -lead) if state.turn else table_chance(simulation, unseen, lead)
    )
    if simulation.model != NULL:
        end.spread += (2 * state.turn - 1) * simulation.model.leads[KNOTS * (1 + unseen) + KNOTS // 2]
    return end


@cfunc
@nogil
@exceptval(check=False)
def solve_for_first(
    state: pointer[GameState], scratch: pointer[Scratch], prospect: pointer[Prospect]
) -> cython.bint:
    """Seat 0's chance and final spread in an endgame, by a quick search. False if that cannot say."""
    own: pointer[Rack] = address(state.racks[state.turn])
    other: pointer[Rack] = address(state.racks[1 - state.turn])
    gain: cython.int = 0
    if not (own.size and other.size) or not quick_gain(
        scratch.solver, address(scratch.board), own, other, state.countdown, SOLVER_BUDGET, address(gain)
    ):
        return False
    prospect.spread = state.scores[0] - state.scores[1] + (-gain if state.turn else gain)
    prospect.win = logistic(prospect.spread * POINT / MARGIN_SCALE)
    return True


@cfunc
@nogil
@exceptval(check=False)
def play_on(
    search: pointer[MoveSearch],
    simulation: pointer[Simulation],
    candidate: pointer[Candidate],
    state: pointer[GameState],
    reply: pointer[Reply],
    scratch: pointer[Scratch],
    is_judged: cython.bint,
) -> Prospect:
    """Play from a candidate to the last ply, and give seat 0's chance and spread.

    `reply` is the first ply, if it is known already. If the rollout `is_judged`, the network values its last
    position, or the solver its endgame. What that changes is counted for the samples that are not judged too.
    """
    board: pointer[Board] = address(scratch.board)
    unseen = cython.declare(Unseen)
    last = cython.declare(LastMove)
    leaves = cython.declare(i32[2])
    result = cython.declare(Prospect)
    judged = cython.declare(Prospect)
    leaves[0], leaves[1] = candidate.leave, 0
    result.win = result.spread = judged.win = judged.spread = 0
    copy_lanes(board, address(candidate.board), scratch.changed | candidate.changed)
    scratch.changed = candidate.changed
    play: pointer[Play] = address(candidate.play)
    may_solve: cython.bint = is_judged and scratch.solver != NULL
    is_solved: cython.bint = False
    ply: cython.int
    for ply in range(simulation.plies + 1):
        if ply == 1 and reply != NULL:
            play, leaves[1] = address(reply.play), reply.leave
        elif ply:
            count_unseen(search.rules, state, NULL, address(unseen))
            find_best(search, simulation.values, board, address(state.racks[state.turn]), address(unseen))
            play = address(search.best)
            leaves[state.turn] = kept_value(address(search.terms), play) if unseen.bag else 0
        if play.kind == PLACE and ply and (is_judged or ply < simulation.plies):
            scratch.changed |= place(search.rules, board, play)
        if simulation.model != NULL and ply + 2 <= simulation.plies:
            take_out_luck(simulation, state, play, leaves[1 - state.turn], address(result))
        if is_judged and not is_solved and ply == simulation.plies:
            judged = assess_for_first(
                simulation.model, address(scratch.view), state, board, play, address(last)
            )
        last.known, last.kind, last.count = LEAVE_KNOWN, play.kind, play.count
        last.score, last.leave = play.score, leaves[state.turn]
        advance(search.rules, state, play)
        if state.over:
            break
        if may_solve and not tiles_left(address(state.bag)):
            may_solve, is_solved = False, solve_for_first(state, scratch, address(judged))
    end: Prospect = standing(simulation, state, leaves)
    if is_solved or (is_judged and not state.over):
        result.win += simulation.judged * (judged.win - end.win)
        result.spread += simulation.judged * (judged.spread - end.spread)
    result.win += end.win
    result.spread += end.spread
    return result


@cfunc
@nogil
@exceptval(check=False)
def run_sample(
    search: pointer[MoveSearch],
    simulation: pointer[Simulation],
    sample: u64,
    chosen: cython.p_int,
    count: cython.int,
    results: pointer[Prospect],
    scratch: pointer[Scratch],
) -> cython.void:
    """Play the `chosen` candidates on one deal. `results` gets a winning chance and a gain for each."""
    dealt = cython.declare(GameState)
    deal_sample(search.rules, simulation, sample, address(dealt))
    replies = cython.declare(Reply[MAX_CANDIDATES])
    number: cython.int
    if simulation.share_replies:
        unseen = cython.declare(Unseen)
        count_unseen(search.rules, address(dealt), NULL, address(unseen))
        take_rack(search, simulation.values, address(dealt.racks[1]), address(unseen))
        shared = cython.declare(SharedReplies)
        shared.count, shared.most, shared.lanes = 0, min(count // 3, SHARED_REPLIES), ~cast(u64, 0)
        for number in range(count):
            find_reply(search, simulation, simulation.candidates + chosen[number], address(shared))
            replies[number].play = search.best
            replies[number].leave = kept_value(address(search.terms), address(search.best))
    is_judged: cython.bint = simulation.judged and simulation.plies and sample % simulation.judged == 0
    for number in range(count):
        state: GameState = dealt
        reply: pointer[Reply] = (
            address(replies[number]) if simulation.share_replies else cast(pointer[Reply], NULL)
        )
        candidate: pointer[Candidate] = simulation.candidates + chosen[number]
        results[number] = play_on(search, simulation, candidate, address(state), reply, scratch, is_judged)
        results[number].spread -= dealt.scores[0] - dealt.scores[1]


@cfunc
@nogil
@exceptval(check=False)
def prepare(
    rules: pointer[Rules],
    simulation: pointer[Simulation],
    count: cython.int,
    bag: cython.int,
    share_replies: cython.bint,
) -> cython.void:
    """Fill in the rest of each candidate from its `play`. `share_replies` changes only the speed."""
    unseen = cython.declare(Unseen)
    unseen.bag, unseen.counts, unseen.points = bag, NULL, 0
    terms = cython.declare(EquityTerms)
    set_terms(rules, simulation.values, address(simulation.state.racks[0]), address(unseen), address(terms))
    number: cython.int
    for number in range(count):
        candidate: pointer[Candidate] = simulation.candidates + number
        candidate.leave = kept_value(address(terms), address(candidate.play)) if bag else 0
        copy_lanes(address(candidate.board), address(simulation.board), bit(rules.lane_count) - 1)
        candidate.changed = 0
        if candidate.play.kind == PLACE:
            candidate.changed = place(rules, address(candidate.board), address(candidate.play))
    # A reply's equity must not depend on the candidate, as it does in an opening or with a short bag.
    plenty: cython.int = max(LATE_TERMS, rules.exchange_minimum) + rules.rack_size
    simulation.share_replies = share_replies and simulation.board.tile_count > 0 and bag >= plenty


@cython.final
@cython.cclass
class Rollouts:
    """One simulation of a position for two, with `plies` turns after each candidate.

    `position` is a `KernelPosition` of game/bridge.py.
    `known` holds the sets of tiles that the opponent may have, with running totals of their `weights`
    (float64); each is among the unseen tiles and fits their rack. `wins` is the float32 table of winning
    chances. `share_replies` changes only the speed. With a `network`, the luck of later draws is taken out,
    and it judges the end of one sample in every `judged`.
    """

    simulation: Simulation
    buffers: object

    def __init__(
        self,
        valuation: Valuation,
        position: Any,
        candidates: Sequence[Any],
        known: Sequence[bytes],
        weights: Any,
        wins: Any,
        lead_limit: cython.int,
        plies: cython.int,
        seed: int,
        share_replies: bool = True,
        network: CompiledNetwork | None = None,
        judged: cython.int = 0,
    ) -> None:
        if not 0 < len(candidates) <= MAX_CANDIDATES:
            raise ValueError("too many candidates, or none")
        rules: pointer[Rules] = address(valuation.compiled.rules)
        simulation: pointer[Simulation] = address(self.simulation)
        racks, boards = (
            bytearray(len(known) * cython.sizeof(Rack)),
            bytearray(len(candidates) * cython.sizeof(Candidate)),
        )
        self.buffers = (valuation, network, racks, boards, weights, wins)
        simulation.values, simulation.plies, simulation.seed = address(valuation.values), plies, seed % 2**64
        simulation.known, simulation.known_count = cast(pointer[Rack], start_of(racks)), len(known)
        simulation.weights = cast(cython.p_double, start_of(weights))
        simulation.wins, simulation.lead_limit = cast(cython.p_float, start_of(wins)), lead_limit
        simulation.candidates = cast(pointer[Candidate], start_of(boards))
        number: cython.int
        for number, codes in enumerate(known):
            read_rack(codes, simulation.known + number)
        read_game(rules, position, address(simulation.state), address(simulation.board))
        simulation.hidden_rack_size = simulation.state.racks[1].size
        for number, move in enumerate(candidates):
            read_play(move, address(simulation.candidates[number].play))
        prepare(rules, simulation, len(candidates), position[3], share_replies)
        if network is not None:
            simulation.model, simulation.judged = address(network.model), judged

    def run(
        self,
        searcher: Searcher,
        chosen: Any,
        samples: range,
        results: Any,
        flag: StopFlag,
        taken: Any = None,
        solver: Solver | None = None,
    ) -> None:
        """Play the `chosen` candidates (int32) on each sample, or until `flag` is set and two are begun.

        `results` (float64) gets a winning chance and a gain for each sample and candidate. Threads share out
        the samples by passing the same `taken`, an int64 that starts at 0. A `quick_solver` judges endgames.
        """
        numbers: cython.p_int = cast(cython.p_int, start_of(chosen))
        count: cython.int = len(chosen)
        found: pointer[Prospect] = cast(pointer[Prospect], start_of(results))
        first: u64 = samples.start
        wanted: u64 = len(samples)
        own: u64 = 0
        counter: pointer[u64] = address(own) if taken is None else cast(pointer[u64], start_of(taken))
        memory = bytearray(cython.sizeof(Scratch))
        scratch: pointer[Scratch] = cast(pointer[Scratch], start_of(memory))
        search: pointer[MoveSearch] = address(searcher.search)
        scratch.changed = bit(search.rules.lane_count) - 1
        if solver is not None:
            scratch.solver = solver.search
        with nogil:
            while first + atomic_load(counter) < 2 or not atomic_load(address(flag.raised)):
                at: u64 = take_next(counter)
                if at >= wanted:
                    break
                run_sample(
                    search, address(self.simulation), first + at, numbers, count, found + at * count, scratch
                )
