"""What refutes many endgame moves at a time, against plain searches."""

import random
from dataclasses import replace

from tests.search.samples import HARD
from tests.search.small_games import ENDINGS, random_rules, small_game
from tilewright import Position
from tilewright.game.board import with_strip
from tilewright.game.bridge import compiled_rules, from_kernel
from tilewright.game.ending import final_gain
from tilewright.game.move import codes_of
from tilewright.game.move_list import legal_moves
from tilewright.game.position import state_of
from tilewright.game.state import without
from tilewright.kernel.endgame.solver import FULL_BUDGET, quick_solver
from tilewright.kernel.flag import StopFlag


def reaches(state, moves, value, known):
    """Whether one of the moves gains `value`: a null-window search with no pruning but its cut-offs."""
    for move in sorted(moves, key=lambda move: (-len(codes_of(move).tiles), -move.score)):
        racks = state.racks[1], without(state.rack, codes_of(move).tiles)
        countdown = state.countdown.after(move.kind, state.rules, 2, True)
        if (last := final_gain(state.rules, countdown, *racks)) is not None:
            if move.score - last >= value:
                return True
            continue
        squares, enough = (
            with_strip(state.squares, codes_of(move).span, codes_of(move).strip),
            move.score - value + 1,
        )
        if (key := (squares, racks, countdown, enough)) not in known:
            after = replace(state, squares=squares, racks=racks, countdown=countdown)
            known[key] = reaches(
                after, [each for each in legal_moves(after) if each.kind != "exchange"], enough, known
            )
        if not known[key]:
            return True
    return False


def best_alone(state, known):
    """The most that the whole rack scores in any number of plays; None if it cannot all be played."""
    if state.squares not in known:
        totals = [] if state.rack else [0]
        for move in legal_moves(state) if state.rack else ():
            if move.kind == "play":
                rack = without(state.rack, codes_of(move).tiles)
                later = best_alone(
                    replace(state, squares=state.after(move).squares, racks=(rack, b"")), known
                )
                totals += [] if later is None else [move.score + later]
        known[state.squares] = max(totals, default=None)
    return known[state.squares]


def test_no_way_to_play_a_rack_beats_the_bound_and_the_bound_is_close():
    states = [
        state_of(small_game(random_rules(seed, "box", 3 + seed % 2), seed).position) for seed in range(20)
    ]
    for number, cgp in enumerate(HARD):
        state = state_of(Position.from_cgp(cgp))
        states.append(state.with_rack(bytes(sorted(random.Random(number).sample(state.rack, 2)))))
    gaps = []
    for state in states:
        solver = quick_solver(compiled_rules(state.rules, state.lexicon))
        solver.load(state.squares, state.rack, b"", state.countdown)
        if any(state.squares) and (best := best_alone(state, {})) is not None:
            gaps.append(solver.most_alone(StopFlag()) - best)
    assert min(gaps) == 0 and len(gaps) > 10
    assert sorted(gaps)[len(gaps) // 2] <= 2


def short_endgame(seed):
    """A real board with three tiles against three, under one of the endings that sweeps apply to."""
    chooser = random.Random(seed)
    state = state_of(Position.from_cgp(chooser.choice(HARD)))
    tiles = chooser.sample((state.rack + state.unseen).replace(b"\0", b""), 6)
    ending = chooser.choice([changes for name, changes in ENDINGS.items() if "last" not in name])
    racks = bytes(sorted(tiles[:3])), bytes(sorted(tiles[3:]))
    return replace(state, rules=replace(state.rules, **ending), racks=racks)


def test_swept_endgames_have_the_values_of_a_plain_search():
    """Few endgames this small are swept by going out, so the seeds are those of some that are."""
    swept = []
    for state in map(short_endgame, (0, 5, 6, 11, 13, 14, 18, 22, 49, 52, 60, 61, 110, 168, 286)):
        solver, known = quick_solver(compiled_rules(state.rules, state.lexicon)), {}
        solver.load(state.squares, *state.racks, state.countdown)
        choice, value, lower, upper, _ = solver.estimate(StopFlag(), 0, FULL_BUDGET)
        assert lower == value == upper
        assert reaches(state, [from_kernel(state, choice)], value, known)
        assert not reaches(state, legal_moves(state), value + 1, known)
        swept.append(solver.swept)
    assert all(sum(moves) > 200 for moves in zip(*swept, strict=True))
