"""The winning chance and the spread after a move, by the network, and the choice of a move by those."""

from collections.abc import Sequence
from typing import Any

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.best_move.search import Searcher, find_top
from cython.cimports.tilewright.kernel.best_move.state import MoveSearch, RankedPlay
from cython.cimports.tilewright.kernel.bits import bit, i16, start_of, u8, u64
from cython.cimports.tilewright.kernel.constants import (
    EXCHANGE,
    FIRST_UNITS,
    MAX_KINDS,
    NETWORK_OUTPUTS,
    PASS,
    PATIENCE,
    PLACE,
    POINT,
    SECOND_UNITS,
)
from cython.cimports.tilewright.kernel.evaluation.equity import (
    EquityTerms,
    Unseen,
    Valuation,
    rack_points,
    read_rack,
    set_terms,
    subset_played,
)
from cython.cimports.tilewright.kernel.moves.board import (
    Board,
    Play,
    Rules,
    copy_lanes,
    load_board,
    place,
    rack_code,
)
from cython.cimports.tilewright.kernel.moves.ending import (
    NOT_OVER,
    Countdown,
    Ending,
    countdown_after,
    ending_of,
    read_countdown,
    spread_multiplier,
)
from cython.cimports.tilewright.kernel.moves.plays import describe, read_play
from cython.cimports.tilewright.kernel.network.evaluator import (
    CHOICES,
    LATE_CHOICES,
    LATE_REACH,
    REACH,
    Model,
    Prospect,
    Workspace,
)
from cython.cimports.tilewright.kernel.network.inputs import (
    COMMON_INPUTS,
    KNOTS,
    MAX_INPUTS,
    MOVE_KNOWN,
    NOTHING_KNOWN,
    Baseline,
    LastMove,
    Viewpoint,
    read_inputs,
    set_baseline,
    take_view,
)
from cython.cimports.tilewright.kernel.playouts.bag import tiles_left
from cython.cimports.tilewright.kernel.playouts.game import GameState, advance, count_unseen

WIN_A_POINT = 1e-4
"""Moves are ranked by their winning chance and this much for each point of spread."""
_win_a_point = cython.declare(cython.double, WIN_A_POINT)


@cfunc
@nogil
@exceptval(check=False)
def logistic(odds: cython.double) -> cython.double:
    """The chance with these log-odds, never 0 or 1. The C library's `exp` differs between systems."""
    small: cython.double = -max(-16.0, min(odds, 16.0)) / 64
    power: cython.double = 1
    term: cython.int
    for term in range(6, 0, -1):
        power = 1 + power * small * (1.0 / term)
    for _ in range(6):
        power *= power
    return 1 / (1 + power)


@cfunc
@nogil
@exceptval(check=False)
def worth_of(prospect: Prospect) -> cython.double:
    """What moves are ranked by."""
    return prospect.win + prospect.spread * _win_a_point


@cfunc
@inline
@nogil
@exceptval(check=False)
def run_network(
    model: pointer[Model], inputs: pointer[u8], stage: cython.int, outputs: cython.p_float
) -> cython.void:
    """The first layer's sums are whole numbers, and each float has its own order of additions."""
    wide = cython.declare(i16[MAX_INPUTS])
    hidden = cython.declare(cython.float[SECOND_UNITS])  # type: ignore[misc]
    width: cython.int = model.width & ~15
    number: cython.int
    unit: cython.int
    for number in range(width):
        wide[number] = inputs[number]
    memcpy(hidden, model.second_bias, cython.sizeof(hidden))
    for unit in range(FIRST_UNITS):
        row: pointer[i16] = model.first + unit * width
        total: cython.int = 0
        for number in range(width):
            total += row[number] * wide[number]
        active: cython.float = total * model.first_scale[unit] + model.first_bias[unit]
        if active > 0:
            for number in range(SECOND_UNITS):
                hidden[number] += active * model.second[unit][number]
    for number in range(NETWORK_OUTPUTS):
        outputs[number] = model.last[stage][number][SECOND_UNITS]
    for unit in range(SECOND_UNITS):
        active = max(hidden[unit], 0)
        for number in range(NETWORK_OUTPUTS):
            outputs[number] += active * model.last[stage][number][unit]


@cfunc
@inline
@nogil
@exceptval(check=False)
def ends_game(view: pointer[Viewpoint], play: pointer[Play], prospect: pointer[Prospect]) -> cython.bint:
    """Whether the move ends the game, and if so how. Tiles that the mover cannot see count at their mean."""
    rules: pointer[Rules] = view.supply.rules
    placed: cython.int = play.count if play.kind == PLACE else 0
    countdown: Countdown = countdown_after(rules, view.countdown, play.kind, 2, view.bag <= placed)
    is_out: cython.bint = not view.bag and placed == view.terms.rack.size
    someone_is_out: cython.bint = is_out or not view.unseen_count
    ending: Ending = ending_of(rules, countdown, is_out)
    if ending == NOT_OVER:
        return False
    mean: cython.double = cast(cython.double, view.unseen_points) / max(view.unseen_count, 1)
    own: cython.double = rack_points(rules, address(view.terms.rack))
    number: cython.int
    for number in range(play.count):
        own -= rules.values[rack_code(play.tiles[number])] - (mean if view.bag else 0)
    theirs: cython.double = mean * (view.unseen_count - view.bag) if view.bag else view.unseen_points
    stake: cython.int = spread_multiplier(rules, ending, someone_is_out)
    prospect.spread = play.score + stake * (theirs - own)
    margin: cython.double = view.lead + prospect.spread
    is_known: cython.bint = not view.bag or not stake
    prospect.win = (
        0.5 + 0.5 * (margin > 0) - 0.5 * (margin < 0) if is_known else logistic(margin / (3 * stake))
    )
    return True


@cfunc
@nogil
@exceptval(check=False)
def assess_after(
    model: pointer[Model], view: pointer[Viewpoint], after: pointer[Board], changed: u64, play: pointer[Play]
) -> Prospect:
    """Judge a move, given the board `after` it and the lanes that it `changed`.

    The network has seen too few passes to judge one, so that is left at its baseline.
    """
    prospect = cython.declare(Prospect)
    if ends_game(view, play, address(prospect)):
        return prospect
    baseline = cython.declare(Baseline)
    outputs = cython.declare(cython.float[NETWORK_OUTPUTS])  # type: ignore[misc]
    set_baseline(view, play, address(baseline))
    outputs[0] = outputs[1] = outputs[2] = 0
    if play.kind != PASS:
        read_inputs(view, after, changed, play, address(baseline), view.inputs)
        run_network(model, view.inputs, baseline.stage, outputs)
    prospect.spread = baseline.spread + outputs[0]
    prospect.win = logistic((1 + outputs[2]) * (baseline.odds + baseline.slope * outputs[0]) + outputs[1])
    return prospect


@cfunc
@nogil
@exceptval(check=False)
def assess(
    model: pointer[Model], room: pointer[Workspace], board: pointer[Board], play: pointer[Play]
) -> Prospect:
    """Judge a move on `board`, of which `room.board` must be a copy."""
    changed: u64 = place(model.rules, address(room.board), play) if play.kind == PLACE else 0
    prospect: Prospect = assess_after(model, address(room.view), address(room.board), changed, play)
    copy_lanes(address(room.board), board, changed)
    return prospect


@cfunc
@nogil
@exceptval(check=False)
def note_move(
    terms: pointer[EquityTerms], play: pointer[Play], known: cython.int, last: pointer[LastMove]
) -> cython.void:
    """Remember a move for the player who is next."""
    last.known, last.kind, last.count, last.score = known, play.kind, play.count, play.score
    last.leave = terms.kept[((1 << terms.rack.size) - 1) ^ subset_played(address(terms.rack), play)]


@cfunc
@nogil
@exceptval(check=False)
def view_game(
    model: pointer[Model],
    view: pointer[Viewpoint],
    state: pointer[GameState],
    terms: pointer[EquityTerms],
    last: pointer[LastMove],
) -> cython.void:
    """Take the view of the player on turn in a game for two. `terms` are for their rack, and must last."""
    unseen = cython.declare(Unseen)
    count_unseen(model.rules, state, view.unseen, address(unseen))
    view.terms, view.leads, view.bag = terms, model.leads, unseen.bag
    view.lead = state.scores[state.turn] - state.scores[1 - state.turn]
    view.countdown, view.last = state.countdown, last[0]
    take_view(view, model.rules, address(model.odds))


@cfunc
@nogil
@exceptval(check=False)
def find_choices(
    model: pointer[Model],
    search: pointer[MoveSearch],
    state: pointer[GameState],
    board: pointer[Board],
    moves: pointer[RankedPlay],
    wanted: cython.int,
    reach: cython.int,
) -> cython.int:
    """Write the `wanted` top moves by equity, and give how many are within `reach` points of the first."""
    counts = cython.declare(i16[MAX_KINDS])
    unseen = cython.declare(Unseen)
    count_unseen(model.rules, state, counts, address(unseen))
    count: cython.int = find_top(
        search, model.values, board, address(state.racks[state.turn]), address(unseen), moves, wanted
    )
    while moves[0].equity - moves[count - 1].equity > reach * POINT:
        count -= 1
    return count


@cfunc
@nogil
@exceptval(check=False)
def take_best(
    model: pointer[Model],
    room: pointer[Workspace],
    search: pointer[MoveSearch],
    state: pointer[GameState],
    board: pointer[Board],
    last: pointer[LastMove],
    moves: pointer[RankedPlay],
    count: cython.int,
) -> Prospect:
    """Leave in `search.best` the best by the network of what `find_choices` gave, and give its prospect."""
    view_game(model, address(room.view), state, address(search.terms), last)
    copy_lanes(address(room.board), board, bit(model.rules.lane_count) - 1)
    best: Prospect = assess(model, room, board, address(moves[0].play))
    search.best = moves[0].play
    number: cython.int
    for number in range(1, count):
        prospect: Prospect = assess(model, room, board, address(moves[number].play))
        if worth_of(prospect) > worth_of(best):
            best, search.best = prospect, moves[number].play
    return best


@cfunc
@nogil
@exceptval(check=False)
def choose_move(
    model: pointer[Model],
    room: pointer[Workspace],
    search: pointer[MoveSearch],
    state: pointer[GameState],
    board: pointer[Board],
    last: pointer[LastMove],
) -> cython.void:
    """Leave the move of the player `learned` in `search.best`."""
    moves = cython.declare(RankedPlay[LATE_CHOICES])
    count: cython.int
    if tiles_left(address(state.bag)) > model.rules.rack_size:
        count = find_choices(model, search, state, board, moves, CHOICES, REACH)
    else:
        count = find_choices(model, search, state, board, moves, LATE_CHOICES, LATE_REACH)
    if count > 1:
        take_best(model, room, search, state, board, last, moves, count)


@cfunc
@nogil
@exceptval(check=False)
def make_move(
    rules: pointer[Rules], state: pointer[GameState], board: pointer[Board], play: pointer[Play]
) -> cython.void:
    """Take a turn with this move. Past all patience an exchange becomes a pass, so that every game ends."""
    if state.countdown.scoreless >= PATIENCE and play.kind == EXCHANGE:
        memset(play, 0, cython.sizeof(Play))
        play.kind = PASS
    advance(rules, state, play)
    if play.kind == PLACE:
        place(rules, board, play)


@cfunc
@nogil
@exceptval(check=False)
def assess_for_first(
    model: pointer[Model],
    view: pointer[Viewpoint],
    state: pointer[GameState],
    after: pointer[Board],
    play: pointer[Play],
    last: pointer[LastMove],
) -> Prospect:
    """Seat 0's chance and final spread, after a move of the player on turn, which gives the board `after`."""
    counts = cython.declare(i16[MAX_KINDS])
    unseen = cython.declare(Unseen)
    terms = cython.declare(EquityTerms)
    count_unseen(model.rules, state, counts, address(unseen))
    set_terms(model.rules, model.values, address(state.racks[state.turn]), address(unseen), address(terms))
    view_game(model, view, state, address(terms), last)
    prospect: Prospect = assess_after(model, view, after, 0, play)
    prospect.spread += view.lead
    if state.turn:
        prospect.win, prospect.spread = 1 - prospect.win, -prospect.spread
    return prospect


@cfunc
@exceptval(-1, check=False)
def read_game(
    rules: pointer[Rules], position: Any, state: pointer[GameState], board: pointer[Board]
) -> cython.int:
    """Set up a `KernelPosition` with seat 0 on turn. The opponent's rack is filled with any unseen tiles."""
    squares, rack, unseen, bag, scores, countdown = position
    load_board(rules, board, cast(bytes, squares))
    memset(state, 0, cython.sizeof(GameState))
    state.players, state.bag.back = 2, bag
    read_countdown(rules, countdown, address(state.countdown))
    state.scores[0], state.scores[1] = scores
    read_rack(rack, address(state.racks[0]))
    read_rack(unseen[bag:], address(state.racks[1]))
    tile: cython.uchar
    for tile in rack + unseen:
        state.off_board[tile] += 1
    return 0


@cfunc
def read_last(description: Any, last: pointer[LastMove]) -> None:
    """`description` is the kind, the number of tiles and the score of the opponent's last move, or None."""
    memset(last, 0, cython.sizeof(LastMove))
    last.known = NOTHING_KNOWN if description is None else MOVE_KNOWN
    if description is not None:
        last.kind, last.count, last.score = description


@cfunc
def copy_floats(target: cython.p_void, size: cython.size_t, numbers: Any) -> None:
    if memoryview(numbers).nbytes != size:
        raise ValueError("weights of the wrong shape")
    memcpy(target, start_of(numbers), size)


def input_width(kinds: int) -> int:
    """How many inputs a tile set has, rounded up to a multiple of 16."""
    return (COMMON_INPUTS + 3 * kinds + 15) // 16 * 16


@cython.final
@cython.cclass
class CompiledNetwork:
    """A network with the leave values and winning chances that it corrects. Threads share it.

    `leads` is as in Viewpoint, and `weights` holds the arrays of Model and WordOdds by name, as buffers.
    """

    if not cython.compiled:  # Declared in the .pxd.
        model: Model
        valuation: Valuation

    def __init__(self, valuation: Valuation, leads: Any, weights: Any) -> None:
        model: pointer[Model] = address(self.model)
        rules: pointer[Rules] = address(valuation.compiled.rules)
        self.valuation, self.buffers = valuation, (leads, weights["first"])
        model.rules, model.values, model.width = rules, address(valuation.values), input_width(rules.kinds)
        rows = 2 + sum([rules.counts[tile] for tile in range(rules.kinds)])
        sizes = memoryview(leads).nbytes, memoryview(weights["first"]).nbytes
        if sizes != (4 * KNOTS * rows, 2 * FIRST_UNITS * model.width):
            raise ValueError("weights of the wrong shape")
        model.leads = cast(cython.p_float, start_of(leads))
        model.first = cast(pointer[i16], start_of(weights["first"]))
        copy_floats(model.odds.words, cython.sizeof(model.odds.words), weights["words"])
        copy_floats(model.odds.letters, cython.sizeof(model.odds.letters), weights["letters"])
        copy_floats(model.first_scale, cython.sizeof(model.first_scale), weights["first_scale"])
        copy_floats(model.first_bias, cython.sizeof(model.first_bias), weights["first_bias"])
        copy_floats(model.second, cython.sizeof(model.second), weights["second"])
        copy_floats(model.second_bias, cython.sizeof(model.second_bias), weights["second_bias"])
        copy_floats(model.last, cython.sizeof(model.last), weights["last"])

    def prospects(
        self, position: Any, last: Any, moves: Sequence[Any], inputs: list[bytes] | None = None
    ) -> list[tuple[float, float]]:
        """The winning chance and the spread after each move. See `read_game` and `read_last`.

        If given, `inputs` gets the network's inputs for each; they mean nothing if it was not asked.
        """
        model: pointer[Model] = address(self.model)
        count: cython.int = len(moves)
        memory = bytearray(cython.sizeof(Workspace) + count * (cython.sizeof(Prospect) + cython.sizeof(Play)))
        room: pointer[Workspace] = cast(pointer[Workspace], start_of(memory))
        found: pointer[Prospect] = cast(pointer[Prospect], room + 1)
        plays: pointer[Play] = cast(pointer[Play], found + count)
        state = cython.declare(GameState)
        board = cython.declare(Board)
        terms = cython.declare(EquityTerms)
        counts = cython.declare(i16[MAX_KINDS])
        unseen = cython.declare(Unseen)
        before = cython.declare(LastMove)
        read_game(model.rules, position, address(state), address(board))
        read_last(last, address(before))
        is_watched: cython.bint = inputs is not None
        number: cython.int
        for number in range(count):
            read_play(moves[number], plays + number)
        with nogil:
            count_unseen(model.rules, address(state), counts, address(unseen))
            set_terms(model.rules, model.values, address(state.racks[0]), address(unseen), address(terms))
            view_game(model, address(room.view), address(state), address(terms), address(before))
            copy_lanes(address(room.board), address(board), bit(model.rules.lane_count) - 1)
            for number in range(count):
                found[number] = assess(model, room, address(board), plays + number)
                if is_watched:
                    with cython.gil:  # type: ignore[attr-defined]
                        inputs.append(room.view.inputs[: model.width])  # type: ignore[union-attr]
        return [(found[number].win, found[number].spread) for number in range(count)]

    def choose(self, searcher: Searcher, position: Any, last: Any) -> tuple[Any, ...]:
        """The move of `choose_move`."""
        model: pointer[Model] = address(self.model)
        memory = bytearray(cython.sizeof(Workspace))
        room: pointer[Workspace] = cast(pointer[Workspace], start_of(memory))
        search: pointer[MoveSearch] = address(searcher.search)
        state = cython.declare(GameState)
        board = cython.declare(Board)
        before = cython.declare(LastMove)
        read_game(search.rules, position, address(state), address(board))
        read_last(last, address(before))
        with nogil:
            choose_move(model, room, search, address(state), address(board), address(before))
        return describe(address(search.best))
