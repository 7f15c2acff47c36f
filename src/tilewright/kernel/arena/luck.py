"""The luck of a game's draws: the winning chance that each gave, less that of others that could have come.

A draw is judged when its tiles are first used, at the drawer's next turn. Nobody else has seen them by then,
so whatever the players did, the true draw and the sampled ones are alike in all but name, and the difference
between their values has a mean of zero. How they are valued decides only how much noise this explains.
"""

from collections.abc import Sequence
from typing import Any

import cython
from cython import NULL, address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.arena.luck import RACKS_WEIGHED, SWING, Draw, Replay
from cython.cimports.tilewright.kernel.best_move.search import Searcher, find_best
from cython.cimports.tilewright.kernel.bits import bit, i16, mix, random_below, start_of, u8, u32
from cython.cimports.tilewright.kernel.constants import MAX_KINDS, MAX_RACK, PLACE, POINT
from cython.cimports.tilewright.kernel.evaluation.equity import (
    Rack,
    Unseen,
    Valuation,
    add_tile,
    modelled_value,
    subset_played,
)
from cython.cimports.tilewright.kernel.moves.board import Board, Play, Rules, copy_lanes, place
from cython.cimports.tilewright.kernel.moves.plays import read_play
from cython.cimports.tilewright.kernel.playouts.bag import draw_tile, fill_bag, tiles_left
from cython.cimports.tilewright.kernel.playouts.game import GameState, advance, count_unseen, deal, play_best


@cfunc
@nogil
@exceptval(check=False)
def chance_on_turn(replay: pointer[Replay], unseen: cython.int, lead: cython.double) -> cython.double:
    """The table's winning chance for the player on turn."""
    place: cython.double = replay.lead_limit + max(-replay.lead_limit, min(replay.lead_limit - 1, lead))
    whole: cython.int = cast(cython.int, place)
    below: cython.p_float = replay.wins + unseen * (2 * replay.lead_limit + 1) + whole
    return below[0] + (below[1] - below[0]) * (place - whole)


@cfunc
@nogil
@exceptval(check=False)
def leave_points(replay: pointer[Replay], kept: pointer[Rack]) -> cython.double:
    """The value of a leave. A whole rack is none."""
    if kept.size == replay.search.rules.rack_size:
        return 0
    if replay.values.table == NULL:
        return modelled_value(replay.search.rules, replay.values, kept, bit(kept.size) - 1) / cast(
            cython.double, POINT
        )
    rank: u32 = 0
    number: cython.int
    for number in range(kept.size):
        rank += replay.values.steps[number][kept.tiles[number]]
    return replay.values.table[rank] / cast(cython.double, POINT)


@cfunc
@nogil
@exceptval(check=False)
def rack_worth(replay: pointer[Replay], rack: pointer[Rack]) -> cython.double:
    """What a full rack is worth on any board: the leaves that lack one tile, scaled up to its size."""
    total: cython.int = 0
    number: cython.int
    if replay.values.table == NULL:
        for number in range(rack.size):
            total += modelled_value(
                replay.search.rules, replay.values, rack, bit(rack.size) - 1 - bit(number)
            )
    else:
        rank: u32 = 0
        for number in range(1, rack.size):
            rank += replay.values.steps[number - 1][rack.tiles[number]]
        total = replay.values.table[rank]
        for number in range(rack.size - 1):
            steps: pointer[u32] = replay.values.steps[number]
            rank += steps[rack.tiles[number]] - steps[rack.tiles[number + 1]]
            total += replay.values.table[rank]
    return total / cast(cython.double, POINT * max(1, rack.size - 1))


@cfunc
@nogil
@exceptval(check=False)
def chance_played_out(replay: pointer[Replay], state: pointer[GameState]) -> cython.double:
    """With an empty bag the opponent holds all the other tiles, and a static endgame tells the margin."""
    rules: pointer[Rules] = replay.search.rules
    seat: cython.int = state.turn
    others = cython.declare(i16[MAX_KINDS])
    memcpy(others, state.off_board, cython.sizeof(others))
    tile: cython.int
    for tile in range(state.racks[seat].size):
        others[state.racks[seat].tiles[tile]] -= 1
    state.racks[1 - seat].size = 0
    for tile in range(rules.kinds):
        for _ in range(others[tile]):
            add_tile(address(state.racks[1 - seat]), tile)
    board = cython.declare(Board)
    copy_lanes(address(board), address(replay.board), bit(rules.lane_count) - 1)
    while not state.over:
        play_best(replay.search, replay.values, state, address(board))
    margin: cython.double = state.scores[seat] - state.scores[1 - seat]
    return 0.5 + 0.5 * margin / sqrt(margin * margin + 64)  # A square root is the same on every processor.


@cfunc
@nogil
@exceptval(check=False)
def chance_searched(replay: pointer[Replay], rack: pointer[Rack], lead: cython.double) -> cython.double:
    """The winning chance of the player on turn, after the best move that `rack` has on this board."""
    state = cython.declare(GameState)
    state = replay.state
    state.racks[state.turn] = rack[0]
    if not tiles_left(address(state.bag)):
        return chance_played_out(replay, address(state))
    counts = cython.declare(i16[MAX_KINDS])
    unseen = cython.declare(Unseen)
    count_unseen(replay.search.rules, address(state), counts, address(unseen))
    find_best(replay.search, replay.values, address(replay.board), rack, address(unseen))
    placed: cython.int = replay.search.best.count if replay.search.best.kind == PLACE else 0
    lead += replay.search.equity / cast(cython.double, POINT)
    return 1 - chance_on_turn(replay, max(0, unseen.bag - placed) + rack.size, -lead)


@cfunc
@nogil
@exceptval(check=False)
def draw_again(replay: pointer[Replay], draw: pointer[Draw], rack: pointer[Rack]) -> cython.void:
    """Fill `rack` as the draw might have."""
    tiles: pointer[u8] = draw.bag.tiles + draw.bag.front
    rack[0] = draw.kept
    at: cython.int
    number: cython.int
    for number in range(replay.search.rules.rack_size - draw.kept.size):
        left: cython.int = tiles_left(address(draw.bag)) - number
        chosen: cython.int = number + random_below(address(replay.random), left)
        tiles[number], tiles[chosen] = tiles[chosen], tiles[number]
        tile: u8 = tiles[number]
        for at in range(min(rack.size, MAX_RACK)):  # `add_tile`, with no branch that the tiles decide.
            rack.tiles[at], tile = min(rack.tiles[at], tile), max(rack.tiles[at], tile)
        rack.tiles[rack.size] = tile
        rack.size += 1


@cfunc
@nogil
@exceptval(check=False)
def luck_on_turn(replay: pointer[Replay]) -> cython.double:
    """The luck of the draw that filled the rack on turn. Only `held` may depend on that draw."""
    state: pointer[GameState] = address(replay.state)
    draw: pointer[Draw] = address(replay.draws[state.turn])
    held: pointer[Rack] = address(state.racks[state.turn])
    if not 0 < held.size - draw.kept.size < tiles_left(address(draw.bag)):
        return 0

    # 1. Find what a point is worth: about 1/200 of a win at the start. The work goes where it is most.
    lead: cython.double = state.scores[state.turn] - state.scores[1 - state.turn]
    lead -= leave_points(replay, address(replay.draws[1 - state.turn].kept))
    unseen: cython.int = tiles_left(address(state.bag)) + state.racks[1 - state.turn].size
    middle: cython.double = lead + leave_points(replay, address(draw.kept))
    slope: cython.double = chance_on_turn(replay, unseen, middle + SWING)
    slope = (slope - chance_on_turn(replay, unseen, middle - SWING)) / (2 * SWING)
    share: cython.double = min(200 * slope, 4.0)
    searches: cython.int = cast(cython.int, replay.searches * share + 0.5)
    weighed: cython.int = cast(cython.int, RACKS_WEIGHED * share + 0.5) + 2 * searches
    if not weighed:
        return 0

    # 2. Weigh many other racks by their leaves, and search a few to see what that misses.
    other = cython.declare(Rack)
    worth: cython.double
    total: cython.double = 0
    missed: cython.double = 0
    number: cython.int
    for number in range(weighed):
        draw_again(replay, draw, address(other))
        worth = slope * rack_worth(replay, address(other))
        total += worth
        if number < searches:
            missed += chance_searched(replay, address(other), lead) - worth

    # 3. Compare the true rack with them. The fewer the searches, the less they are trusted.
    worth = slope * rack_worth(replay, held)
    luck: cython.double = worth - total / weighed
    if searches:
        luck += (searches * (chance_searched(replay, held, lead) - worth) - missed) / (searches + 1)
    return luck


@cfunc
@nogil
@exceptval(check=False)
def follow(replay: pointer[Replay], play: pointer[Play]) -> cython.void:
    """Make a move, and note what it drew from."""
    rack: pointer[Rack] = address(replay.state.racks[replay.state.turn])
    draw: pointer[Draw] = address(replay.draws[replay.state.turn])
    played: u32 = subset_played(rack, play)
    draw.bag, draw.kept.size = replay.state.bag, 0
    number: cython.int
    for number in range(rack.size):
        if not (played >> number) & 1:
            add_tile(address(draw.kept), rack.tiles[number])
    advance(replay.search.rules, address(replay.state), play)
    if play.kind == PLACE and replay.searches:
        place(replay.search.rules, address(replay.board), play)


def luck_of_game(
    searcher: Searcher,
    valuation: Valuation,
    wins: Any,
    searches: cython.int,
    seed: int,
    moves: Sequence[tuple[Any, ...]],
) -> float:
    """Seat 0's luck less seat 1's, in wins, in the game for two that was dealt by `seed` and had `moves`.

    `wins` is a `win_table`. If the moves do not end the game, the player on turn gave up after seeing a rack.
    """
    replay = cython.declare(Replay)
    replay.search, replay.values = address(searcher.search), address(valuation.values)
    rules: pointer[Rules] = replay.search.rules
    start: cython.ulonglong = seed % 2**64
    deal(rules, address(replay.state), address(replay.board), 2, start)
    fill_bag(address(replay.draws[0].bag), rules.counts, rules.kinds, start)
    replay.draws[0].kept.size = 0
    replay.draws[1] = replay.draws[0]
    for _ in range(rules.rack_size):
        draw_tile(address(replay.draws[1].bag), 0)
    replay.wins, replay.searches, replay.random = cast(cython.p_float, start_of(wins)), searches, mix(~start)
    replay.lead_limit = len(wins) // (tiles_left(address(replay.draws[0].bag)) + 1) // 2

    room = bytearray((len(moves) + 1) * cython.sizeof(Play))
    plays: pointer[Play] = cast(pointer[Play], start_of(room))
    count: cython.int = len(moves)
    turn: cython.int
    for turn in range(count):
        read_play(moves[turn], plays + turn)
    luck: cython.double = 0
    with nogil:
        for turn in range(count + 1):
            if not replay.state.over:
                luck += (1 - 2 * replay.state.turn) * luck_on_turn(address(replay))
            if turn < count:
                follow(address(replay), plays + turn)
    return luck
