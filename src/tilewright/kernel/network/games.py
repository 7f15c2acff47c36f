"""Whole games in which the network chooses for some seats. `tilewright.Game` is the plain twin."""

from collections.abc import Sequence
from typing import Any

import cython
from cython import NULL, address, cast, cfunc, exceptval, nogil, pointer
from cython.cimports.tilewright.kernel.best_move.search import Searcher
from cython.cimports.tilewright.kernel.best_move.state import MoveSearch
from cython.cimports.tilewright.kernel.bits import atomic_load, start_of
from cython.cimports.tilewright.kernel.evaluation.equity import Valuation, Values
from cython.cimports.tilewright.kernel.flag import StopFlag
from cython.cimports.tilewright.kernel.moves.board import Board, Play
from cython.cimports.tilewright.kernel.moves.plays import describe
from cython.cimports.tilewright.kernel.network.evaluator import (
    CompiledNetwork,
    Model,
    Workspace,
    choose_move,
    make_move,
    note_move,
)
from cython.cimports.tilewright.kernel.network.inputs import MOVE_KNOWN, NOTHING_KNOWN, LastMove
from cython.cimports.tilewright.kernel.playouts.game import GameState, deal, play_best

from tilewright.kernel.playouts import game as static_games


@cfunc
@nogil
@exceptval(check=False)
def take_turn(
    model: pointer[Model],
    values: pointer[Values],
    room: pointer[Workspace],
    search: pointer[MoveSearch],
    state: pointer[GameState],
    board: pointer[Board],
    last: pointer[LastMove],
) -> cython.void:
    """Move by the network, or if `model` is NULL by `values`. The move stays in `search.best`."""
    if model == NULL:
        play_best(search, values, state, board)
    else:
        choose_move(model, room, search, state, board, last)
        make_move(search.rules, state, board, address(search.best))
    note_move(address(search.terms), address(search.best), MOVE_KNOWN, last)


def play_game(
    searcher: Searcher, seats: Sequence[Any], seed: int, flag: StopFlag, moves: list[Any] | None = None
) -> tuple[int, ...] | None:
    """As `play_game` of kernel/playouts, but a seat may be a network. With over two seats that is static."""
    valuations = [mover.valuation if isinstance(mover, CompiledNetwork) else mover for mover in seats]
    if len(seats) != 2 or valuations == list(seats):
        return static_games.play_game(searcher, valuations, seed, flag, moves)
    models = cython.declare(pointer[Model][2])
    values = cython.declare(pointer[Values][2])
    valuation: Valuation
    for number, valuation in enumerate(valuations):
        models[number], values[number] = NULL, address(valuation.values)
        if isinstance(seats[number], CompiledNetwork):
            models[number] = address(cast(CompiledNetwork, seats[number]).model)
    memory = bytearray(cython.sizeof(Workspace))
    room: pointer[Workspace] = cast(pointer[Workspace], start_of(memory))
    search: pointer[MoveSearch] = address(searcher.search)
    state = cython.declare(GameState)
    board = cython.declare(Board)
    made = cython.declare(Play[64])
    last = cython.declare(LastMove)
    last.known = NOTHING_KNOWN
    deal(search.rules, address(state), address(board), 2, seed % 2**64)
    while not state.over:
        count: cython.int = 0
        with nogil:
            while count < 64 and not state.over and not atomic_load(address(flag.raised)):
                seat: cython.int = state.turn
                take_turn(
                    models[seat], values[seat], room, search, address(state), address(board), address(last)
                )
                made[count] = search.best
                count += 1
        if atomic_load(address(flag.raised)):
            return None
        if moves is not None:
            for number in range(count):
                moves.append(describe(address(made[number])))
    return state.scores[0], state.scores[1]
