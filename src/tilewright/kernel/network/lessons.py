"""What the network learns from: games of self-play, in which the best few moves of a turn are played out."""

from typing import Any

import cython
from cython import address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.string import memcmp, memcpy, memset
from cython.cimports.tilewright.kernel.best_move.search import (
    Searcher,
    find_top,
    search_lanes,
    start_from_exchanges,
)
from cython.cimports.tilewright.kernel.best_move.state import MoveSearch, RankedPlay
from cython.cimports.tilewright.kernel.bits import (
    atomic_load,
    bit,
    i16,
    i32,
    mix,
    popcount,
    random_below,
    start_of,
    u8,
    u32,
    u64,
)
from cython.cimports.tilewright.kernel.constants import (
    BLANK_BIT,
    EXCHANGE,
    LESSON_MOVES,
    MAX_KINDS,
    PASS,
    PLACE,
)
from cython.cimports.tilewright.kernel.evaluation.equity import (
    EquityTerms,
    Rack,
    Unseen,
    add_tile,
    set_terms,
    subset_played,
)
from cython.cimports.tilewright.kernel.flag import StopFlag
from cython.cimports.tilewright.kernel.moves.board import Board, Play, Rules, copy_lanes, place
from cython.cimports.tilewright.kernel.network.evaluator import (
    CompiledNetwork,
    Model,
    Prospect,
    Workspace,
    assess,
    find_choices,
    make_move,
    note_move,
    take_best,
    view_game,
    worth_of,
)
from cython.cimports.tilewright.kernel.network.inputs import (
    LEAVE_KNOWN,
    MAX_INPUTS,
    MOVE_KNOWN,
    NOTHING_KNOWN,
    Baseline,
    LastMove,
    read_inputs,
    set_baseline,
)
from cython.cimports.tilewright.kernel.network.lessons import (
    FIGURE_COUNT,
    SAMPLES,
    SHORTLIST,
    Classroom,
    Entry,
)
from cython.cimports.tilewright.kernel.playouts.bag import tiles_left
from cython.cimports.tilewright.kernel.playouts.game import GameState, count_unseen, deal
from cython.cimports.tilewright.kernel.playouts.rollouts import Simulation, prepare, run_sample

FIGURES = ("win", "spread", "base_spread", "base_odds", "slope", "stage", "bag", "result")
"""What `read_lessons` gives for a move besides its inputs: its labels, its Baseline, the tiles in the bag
before it, and how the game really ended for the mover."""


@cfunc
@nogil
@exceptval(check=False)
def swap(plays: pointer[RankedPlay], one: cython.int, other: cython.int) -> cython.void:
    held: RankedPlay = plays[one]
    plays[one] = plays[other]
    plays[other] = held


@cfunc
@nogil
@exceptval(check=False)
def pick_moves(model: pointer[Model], room: pointer[Classroom], search: pointer[MoveSearch]) -> cython.int:
    """Write the moves of a turn that are worth labelling to `room.entries`, and give their number.

    `take_best` must just have run. They are the network's best four of the SHORTLIST by equity, three
    more of those by chance, and often a poor move, since every move is judged when a list is sorted.
    """
    counts = cython.declare(i16[MAX_KINDS])
    unseen = cython.declare(Unseen)
    moves = cython.declare(RankedPlay[SHORTLIST])
    board: pointer[Board] = address(room.board)
    random: pointer[u64] = address(room.random)
    count_unseen(model.rules, address(room.state), counts, address(unseen))
    rack: pointer[Rack] = address(room.state.racks[room.state.turn])
    found: cython.int = find_top(search, model.values, board, rack, address(unseen), moves, SHORTLIST)

    # 1. Sort them by the network. Where one move is far ahead there is little to learn.
    number: cython.int
    rank: cython.int
    for number in range(found):
        prospect: Prospect = assess(model, address(room.work), board, address(moves[number].play))
        moves[number].equity = cast(i32, 1e6 * worth_of(prospect))
        for rank in range(number, 0, -1):
            if moves[rank].equity > moves[rank - 1].equity:
                swap(moves, rank, rank - 1)
    if found < 2 or (moves[0].equity - moves[1].equity > 45000 and random_below(random, 4)):
        return 0

    # 2. Fill the later places by chance.
    count: cython.int = min(found, LESSON_MOVES)
    for number in range(LESSON_MOVES // 2, count):
        swap(moves, number, number + random_below(random, 1 + random_below(random, found - number)))
    for number in range(count):
        room.entries[number].play, room.entries[number].is_made = moves[number].play, False

    # 3. Now and then, give the last to the best exchange or to the best play in some lane.
    lane: cython.int = random_below(random, 2 * model.rules.lane_count)
    start_from_exchanges(search)
    if lane < model.rules.lane_count:
        search.equity = -(1 << 29)
        search_lanes(search, board, bit(lane))
    is_new: cython.bint = lane < model.rules.lane_count + 4 and search.best.kind != PASS
    for number in range(count):
        is_new &= memcmp(address(room.entries[number].play), address(search.best), cython.sizeof(Play)) != 0
    if is_new and count == LESSON_MOVES:
        room.entries[count - 1].play = search.best
    return count


@cfunc
@nogil
@exceptval(check=False)
def label_moves(room: pointer[Classroom], search: pointer[MoveSearch], count: cython.int) -> cython.void:
    """Play out `room.entries` on shared draws. The opponent holds the leave that they really kept."""
    rules: pointer[Rules] = search.rules
    simulation: pointer[Simulation] = address(room.simulation)
    state: pointer[GameState] = address(room.state)
    mover: cython.int = state.turn
    bag: cython.int = tiles_left(address(state.bag))
    copy_lanes(address(simulation.board), address(room.board), bit(rules.lane_count) - 1)
    simulation.state = state[0]
    simulation.state.turn, simulation.state.racks[0] = 0, state.racks[mover]
    simulation.state.scores[0], simulation.state.scores[1] = state.scores[mover], state.scores[1 - mover]
    simulation.hidden_rack_size = state.racks[1 - mover].size
    simulation.plies = 2 if bag > 2 * rules.rack_size else 30
    simulation.seed = room.random
    chosen = cython.declare(i32[LESSON_MOVES])
    results = cython.declare(Prospect[LESSON_MOVES])
    number: cython.int
    for number in range(count):
        chosen[number], room.candidates[number].play = number, room.entries[number].play
        room.entries[number].win = room.entries[number].spread = 0
    prepare(rules, simulation, count, bag, True)
    room.scratch.changed = bit(rules.lane_count) - 1
    samples: cython.int = SAMPLES if bag else 1
    sample: cython.int
    for sample in range(samples):
        run_sample(search, simulation, sample, chosen, count, results, address(room.scratch))
        for number in range(count):
            room.entries[number].win += results[number].win / samples
            room.entries[number].spread += results[number].spread / samples


@cfunc
@nogil
@exceptval(check=False)
def teach_turn(model: pointer[Model], room: pointer[Classroom], search: pointer[MoveSearch]) -> cython.int:
    """Take one turn, and give the number of its entries. The closer the game, the likelier are labels."""
    state: pointer[GameState] = address(room.state)
    board: pointer[Board] = address(room.board)
    moves = cython.declare(RankedPlay[SHORTLIST])
    is_late: cython.bint = tiles_left(address(state.bag)) <= 2 * model.rules.rack_size
    found: cython.int = find_choices(
        model, search, state, board, moves, 16 if is_late else 8, 40 if is_late else 14
    )
    win: cython.double = take_best(
        model, address(room.work), search, state, board, address(room.last), moves, found
    ).win
    play: Play = search.best
    count: cython.int = 0
    share: cython.double = min(0.1 + 5 * win * (1 - win), 1.0)
    if 3 * tiles_left(address(state.bag)) > 2 * (board.tile_count + tiles_left(address(state.bag))):
        share *= 0.6  # Early positions are all much alike.
    if random_below(address(room.random), 1000) < 1000 * share:
        count = pick_moves(model, room, search)
    note_move(address(search.terms), address(play), MOVE_KNOWN, address(room.last))
    if count:
        label_moves(room, search, count)

    rack: pointer[Rack] = address(state.racks[state.turn])
    played: u32 = subset_played(rack, address(play))
    room.leave.size = 0
    number: cython.int
    for number in range(rack.size):
        if not (played >> number) & 1:
            add_tile(address(room.leave), rack.tiles[number])
    make_move(model.rules, state, board, address(play))
    memset(room.entries + count, 0, cython.sizeof(Entry))
    room.entries[count].play, room.entries[count].is_made = play, True
    return count + 1


def make_lessons(
    searcher: Searcher,
    network: CompiledNetwork,
    wins: Any,
    lead_limit: cython.int,
    judged: cython.int,
    seeds: range,
    flag: StopFlag,
) -> bytes:
    """The entries of the games with these seeds. `wins`, `lead_limit` and `judged` are as in Simulation."""
    model: pointer[Model] = address(network.model)
    memory, lessons = bytearray(cython.sizeof(Classroom)), bytearray()
    room: pointer[Classroom] = cast(pointer[Classroom], start_of(memory))
    simulation: pointer[Simulation] = address(room.simulation)
    simulation.values, simulation.model, simulation.judged = model.values, model, judged
    simulation.wins, simulation.lead_limit = cast(cython.p_float, start_of(wins)), lead_limit
    simulation.known, simulation.weights, simulation.known_count = (
        address(room.leave),
        address(room.weight),
        1,
    )
    simulation.candidates, room.weight = room.candidates, 1
    seed: u64
    for seed in seeds:
        deal(model.rules, address(room.state), address(room.board), 2, seed)
        room.random, room.leave.size, room.last.known = mix(~seed), 0, NOTHING_KNOWN
        while not room.state.over and not atomic_load(address(flag.raised)):
            with nogil:
                count: cython.int = teach_turn(model, room, address(searcher.search))
            lessons += cast(cython.p_char, room.entries)[: count * cython.sizeof(Entry)]
    return bytes(lessons)


@cfunc
@nogil
@exceptval(check=False)
def is_possible(
    rules: pointer[Rules], state: pointer[GameState], board: pointer[Board], play: pointer[Play]
) -> cython.bint:
    """Whether a move from a file fits the rack, the bag and the board. Its words are not checked."""
    rack = address(state.racks[state.turn])
    if play.kind > PASS or play.count > rack.size or not 0 <= play.score < 1 << 24:
        return False
    if popcount(subset_played(rack, play)) != play.count:
        return False
    number: cython.int
    for number in range(play.count):
        letter: cython.int = play.tiles[number] & ~BLANK_BIT
        if letter >= rules.kinds or (not letter if play.kind == PLACE else letter != play.tiles[number]):
            return False
    if play.kind != PLACE:
        most: cython.int = tiles_left(address(state.bag)) if play.kind == EXCHANGE else 0
        return play.count <= most
    if (
        play.lane >= rules.lane_count
        or not play.count
        or play.start + play.length > board.lanes[play.lane].length
    ):
        return False
    fresh: u32 = ((bit(play.length) - 1) << play.start) & ~board.lanes[play.lane].filled
    return popcount(fresh) == play.count and not fresh & board.lanes[play.lane].blocked


@cfunc
@nogil
@exceptval(check=False)
def describe_turn(
    model: pointer[Model],
    room: pointer[Workspace],
    board: pointer[Board],
    entries: pointer[Entry],
    count: cython.int,
    seat: cython.int,
    inputs: pointer[u8],
    figures: cython.p_float,
) -> cython.void:
    """Write LESSON_MOVES rows of inputs and of FIGURES. If the turn has fewer moves, they are repeated."""
    row = cython.declare(u8[MAX_INPUTS])
    baseline = cython.declare(Baseline)
    copy_lanes(address(room.board), board, bit(model.rules.lane_count) - 1)
    number: cython.int
    for number in range(LESSON_MOVES):
        entry: pointer[Entry] = entries + number % count
        play: pointer[Play] = address(entry.play)
        changed: u64 = place(model.rules, address(room.board), play) if play.kind == PLACE else 0
        set_baseline(address(room.view), play, address(baseline))
        read_inputs(address(room.view), address(room.board), changed, play, address(baseline), row)
        copy_lanes(address(room.board), board, changed)
        memcpy(inputs + number * model.width, row, model.width)
        figures[0], figures[1], figures[2] = entry.win, entry.spread, baseline.spread
        figures[3], figures[4], figures[5] = baseline.odds, baseline.slope, baseline.stage
        figures[6], figures[7] = room.view.bag, seat
        figures += FIGURE_COUNT


@cfunc
@nogil
@exceptval(check=False)
def note_result(state: pointer[GameState], figures: cython.p_float, end: cython.p_float) -> cython.void:
    """A game is over: in each of its rows of FIGURES, replace the mover's seat by their result."""
    while figures < end:
        seat: cython.int = figures[7] > 0
        figures[7] = 0.5 + 0.5 * (state.scores[seat] > state.scores[1 - seat])
        figures[7] -= 0.5 * (state.scores[seat] < state.scores[1 - seat])
        figures += FIGURE_COUNT


def count_turns(lessons: bytes) -> int:
    """The turns that have labels."""
    entries: pointer[Entry] = cast(pointer[Entry], start_of(lessons))
    turns: cython.Py_ssize_t = 0
    number: cython.Py_ssize_t
    for number in range(1, cast(cython.Py_ssize_t, len(lessons) // cython.sizeof(Entry))):
        turns += entries[number].is_made and not entries[number - 1].is_made
    return turns


def read_lessons(network: CompiledNetwork, seed: u64, lessons: bytes, inputs: Any, figures: Any) -> int:
    """Replay the games, and fill `inputs` (uint8) and `figures` (float32) for each turn that has labels.

    Gives the number of those turns. Raises ValueError if a move is impossible, or the arrays are too short.
    What the mover knows of the last move varies from turn to turn, as it does in use.
    """
    model: pointer[Model] = address(network.model)
    rules: pointer[Rules] = model.rules
    memory = bytearray(cython.sizeof(Workspace))
    room: pointer[Workspace] = cast(pointer[Workspace], start_of(memory))
    entry: pointer[Entry] = cast(pointer[Entry], start_of(lessons))
    end: pointer[Entry] = entry + cast(cython.Py_ssize_t, len(lessons) // cython.sizeof(Entry))
    rows: pointer[u8] = cast(pointer[u8], start_of(inputs))
    numbers: cython.p_float = cast(cython.p_float, start_of(figures))
    unsettled: cython.p_float = numbers
    most: cython.Py_ssize_t = (
        min(inputs.nbytes // model.width, figures.nbytes // (4 * len(FIGURES))) // LESSON_MOVES
    )
    state = cython.declare(GameState)
    board = cython.declare(Board)
    terms = cython.declare(EquityTerms)
    counts = cython.declare(i16[MAX_KINDS])
    unseen = cython.declare(Unseen)
    last = cython.declare(LastMove)
    random: u64 = mix(seed)
    turns: cython.Py_ssize_t = 0
    count: cython.int = 0
    state.over = True
    with nogil:
        while entry < end:
            if state.over:
                deal(rules, address(state), address(board), 2, seed)
                memset(address(last), 0, cython.sizeof(LastMove))
                seed += 1
            play: pointer[Play] = address(entry.play)
            if not is_possible(rules, address(state), address(board), play) or (count and turns == most):
                break
            if not entry.is_made:
                entry, count = entry + 1, count + 1
                continue
            count_unseen(rules, address(state), counts, address(unseen))
            set_terms(rules, model.values, address(state.racks[state.turn]), address(unseen), address(terms))
            if count:
                luck: cython.int = random_below(address(random), 8)
                if last.known:
                    last.known = NOTHING_KNOWN if luck < 1 else MOVE_KNOWN if luck < 5 else LEAVE_KNOWN
                view_game(model, address(room.view), address(state), address(terms), address(last))
                describe_turn(model, room, address(board), entry - count, count, state.turn, rows, numbers)
                rows, numbers = rows + LESSON_MOVES * model.width, numbers + LESSON_MOVES * FIGURE_COUNT
                turns, count = turns + 1, 0
            note_move(address(terms), play, LEAVE_KNOWN, address(last))
            make_move(rules, address(state), address(board), play)
            if state.over:
                note_result(address(state), unsettled, numbers)
                unsettled = numbers
            entry += 1
    if entry < end:
        raise ValueError("it holds a move that cannot be made")
    return turns
