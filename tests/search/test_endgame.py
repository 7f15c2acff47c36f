import threading
from dataclasses import replace
from itertools import product

import pytest

from tests.records.samples import TINY
from tests.search.samples import CASES, ENDLESS, HARD
from tests.search.small_games import ENDINGS, lead, move_values, small_game, small_rules
from tilewright import (
    Game,
    IllegalMoveError,
    Layout,
    LimitError,
    Position,
    PositionError,
    TilewrightError,
    solve_endgame,
)
from tilewright.game.bridge import compiled_rules
from tilewright.game.position import state_of
from tilewright.kernel.endgame.solver import FULL_BUDGET, quick_solver
from tilewright.search.solvers import Solvers


def replayed(game, line):
    """The gain of a line that must end the game, and no sooner than its last move."""
    seat, before = game.on_turn, lead(game, game.on_turn)
    for move in line:
        game.play(str(move))
    assert game.is_over
    gain = lead(game, seat) - before
    for _ in line:
        game.undo()
    return gain


def classic_gain(position, line):
    start, mover = position, len(line) % 2
    for move in line:
        assert not position.is_over
        position = position.play(str(move))
    assert position.is_over
    return position.scores[mover] - position.scores[1 - mover] - start.scores[0] + start.scores[1]


@pytest.mark.parametrize("free_letters", [False, True])
@pytest.mark.parametrize("ending", ENDINGS)
def test_every_move_has_the_value_of_an_exhaustive_search(ending, free_letters):
    for seed in range(4):
        game = small_game(small_rules(ending, free_letters=free_letters, blanks=seed % 3), seed)
        values = move_values(game, {})
        result = solve_endgame(game.position, top=100, threads=1 + seed % 2)
        assert result.proven
        assert {found.move: found.value for found in result.moves} == values
        assert [found.value for found in result.moves] == sorted(values.values(), reverse=True)
        for found in result.moves:
            assert found.proven
            assert replayed(game, found.line) == found.value

        asked = solve_endgame(game.position, include=list(values)[-3:], threads=1)
        assert asked.value == result.value
        assert {found.move for found in asked.moves} >= set(list(values)[-3:])
        assert all(found.proven and found.value == values[found.move] for found in asked.moves)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["cgp"].split()[1])
def test_known_endgames(case):
    position = Position.from_cgp(case["cgp"])
    result = solve_endgame(position, threads=1)
    assert (result.value, result.proven) == (case["value"], True)
    assert classic_gain(position, result.line) == result.value
    assert result.final_spread == position.scores[0] - position.scores[1] + result.value


@pytest.mark.parametrize("options", [{"threads": 1}, {"threads": 4}, {"threads": 200, "memory_mb": 16}])
def test_threads_and_memory_change_no_value(options):
    result = solve_endgame(Position.from_cgp(HARD[0]), top=2, **options)
    assert result.proven
    assert result.value == 50
    assert all(classic_gain(Position.from_cgp(HARD[0]), found.line) == found.value for found in result.moves)


def test_a_quick_gain_depends_on_no_earlier_search_and_is_exact_with_the_whole_budget():
    states = [state_of(Position.from_cgp(case["cgp"])) for case in CASES[:6]]
    compiled = compiled_rules(states[0].rules, states[0].lexicon)

    def gain(solver, state, budget):
        solver.load(state.squares, state.rack, state.unseen, state.countdown)
        return solver.try_quickly(budget)

    used = quick_solver(compiled)
    assert [gain(used, state, FULL_BUDGET) for state in states] == [case["value"] for case in CASES[:6]]
    for budget in 0, 3:
        assert [gain(used, state, budget) for state in states] == [
            gain(quick_solver(compiled), state, budget) for state in states
        ]


def test_lanes_that_hold_no_tile_are_not_taken_for_one_another():
    rules = replace(TINY, rack_size=4)
    start = state_of(Position(rules, "english"))
    compiled, encode = compiled_rules(rules, start.lexicon), rules.tiles.encode_rack
    used = quick_solver(compiled)

    def gain(solver, squares):
        solver.load(squares, encode("CDES"), encode("Z"), start.countdown)
        return solver.try_quickly(FULL_BUDGET)

    for word, square, step in product(["AT", "TA"], range(90, 135), (1, 15)):
        if square % 15 < 14:
            squares = bytearray(225)
            squares[square], squares[square + step] = b"".join(map(encode, word))
            assert gain(used, bytes(squares)) == gain(quick_solver(compiled), bytes(squares))


def test_the_opponents_rack_is_worked_out():
    cgp = CASES[0]["cgp"].replace("ACHIJS/ANO", "ACHIJS/")
    assert solve_endgame(Position.from_cgp(cgp)).value == CASES[0]["value"]


def test_a_search_with_no_time_still_has_whole_lines():
    position = Position.from_cgp(ENDLESS)
    result = solve_endgame(position, seconds=0, top=2, include=["pass"])
    assert not result.proven
    assert len(result.moves) == 3
    assert result.line[0].score > 0
    for found in result.moves:
        assert not found.proven
        assert found.line[0] == found.move
        classic_gain(position, found.line)


def test_progress_is_reported_and_can_stop_the_search():
    stop, reports = threading.Event(), []

    def progress(so_far):
        reports.append(so_far)
        stop.set()

    result = solve_endgame(Position.from_cgp(ENDLESS), progress=progress, stop=stop, threads=1)
    assert not result.proven
    assert 0 < reports[0].nodes <= result.nodes
    assert len(reports[0].line) > 1


def test_positions_that_are_no_endgames_are_refused():
    with pytest.raises(PositionError, match="empty bag, but it holds 86"):
        solve_endgame(Position(rack="AEINRST"))
    with pytest.raises(PositionError, match="two players"):
        solve_endgame(Game(players=3, seed=1).position)
    with pytest.raises(PositionError, match="give a rack"):
        solve_endgame(Position())
    with pytest.raises(PositionError, match="game is over"):
        solve_endgame(Position.from_cgp(CASES[0]["cgp"][:-1] + "6"))


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"top": 0}, TilewrightError),
        ({"top": 101}, LimitError),
        ({"memory_mb": 15}, TilewrightError),
        ({"memory_mb": float("nan")}, TilewrightError),
        ({"memory_mb": 10**9}, LimitError),
        ({"include": ["8A ZZZ"]}, IllegalMoveError),
    ],
)
def test_bad_options_are_refused(options, error):
    with pytest.raises(error):
        solve_endgame(Position.from_cgp(CASES[0]["cgp"]), **options)


def test_rules_whose_scores_would_overflow_are_refused():
    rules, lexicon = small_rules("tournament")
    rules = replace(rules, layout=Layout.from_rows(["Q" * 12] * 12), rack_size=9)
    with pytest.raises(LimitError, match="points"):
        solve_endgame(Position(rules, lexicon, "AAAEEESST"))


@pytest.mark.parametrize("threads", [1, 2, 64])
def test_the_tables_leave_room_for_the_rest_of_the_process(threads):
    solvers = Solvers(Position.from_cgp(CASES[0]["cgp"]), 256, threads)
    assert 64 < solvers.table_mb <= 256 - 48 - 4 * (solvers.count + 1)
