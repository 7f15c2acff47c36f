"""The candidates of a simulation, from the bounded search, against those picked from the full list."""

import pytest

import tilewright as tw
from tests.evaluation.positions import MID_GAME
from tilewright.game.position import state_of
from tilewright.search.candidates import choose_candidates


def from_the_full_list(position, count, could_end):
    ranking = list(tw.rank_moves(position))
    wanted = [lambda move: move.kind == "exchange", lambda move: move.kind == "play" and len(move.tiles) <= 2]
    wanted += [lambda move: move.kind == "pass"] * could_end
    kept = [entry for test in wanted for entry in [each for each in ranking if test(each.move)][:1]]
    others = [entry for entry in ranking[:count] if entry not in kept][: count - len(kept)]
    return sorted(kept + others, key=ranking.index)


@pytest.mark.parametrize("count", [5, 12])
def test_each_turn_of_a_game(count):
    game = tw.Game(lexicon="english-d0", seed=count)
    while not game.is_over:
        position = game.position
        assert choose_candidates(state_of(position), count, (), None) == from_the_full_list(
            position, count, False
        )
        game.play(tw.best_move(position))


@pytest.mark.parametrize("rack", ["AAGLNOS", "UVV", "Q"])
def test_a_pass_that_could_end_the_game_has_a_place(rack):
    position = tw.Position.from_cgp(MID_GAME[:-1] + "5", lexicon="english-d0").with_rack(rack)
    chosen = choose_candidates(state_of(position), 6, (), None)
    assert chosen == from_the_full_list(position, 6, True) and chosen[-1].move.kind == "pass"
