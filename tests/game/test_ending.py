import pickle
import random
from dataclasses import replace

import pytest

import tilewright as tw
from tests.game.samples import cgp
from tests.search.samples import CASES
from tests.search.small_games import ENDINGS, small_rules
from tilewright.game.game import steps_of
from tilewright.game.position import position_of


def random_games(ending, players):
    rules, lexicon = small_rules(ending, rack_size=2, free_letters=2)
    for seed in range(12):
        game, chance = tw.Game(rules, lexicon, players=players, seed=seed), random.Random(seed)
        while not game.is_over:
            moves = game.position.moves()
            stalls = chance.random() < seed / 16 or game.position.scoreless_turns > 9
            move = moves[-1] if stalls else chance.choice(moves)
            before, seen, seat = position_of(steps_of(game)[-1].table), game.position, game.on_turn
            game.play(move)
            yield game, seat, move, before, seen


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_position_ends_as_its_game_does(ending, players):
    for game, _, move, before, seen in random_games(ending, players):
        final = game.position
        assert before.play(move).ending == seen.play(move).ending == final.ending == game.ending
        if game.is_over and move.kind != "exchange":
            assert before.play(move).scores == final.scores
        if game.is_over and players == 2 and not seen.bag_size:
            assert seen.play(move).scores == final.scores
        for seat in range(players):
            view = game.view(seat)
            assert view.is_over == game.is_over
            assert tw.Position.from_cgp(view.to_cgp(), rules=view.rules, lexicon=view.lexicon) == view


def test_going_out_gives_the_final_scores_and_no_more_moves():
    position = tw.Position.from_cgp(CASES[0]["cgp"])
    solved = tw.solve_endgame(position)
    for move in solved.line:
        assert not position.is_over
        position = position.play(move)
    assert (position.ending, abs(position.scores[0] - position.scores[1])) == ("out", solved.final_spread)
    assert list(position.moves()) == list(tw.rank_moves(position)) == position.moves().scores() == []
    assert "pass" not in position.moves()
    for attempt in position.play, position.parse_move, lambda _: tw.best_move(position):
        with pytest.raises(tw.TilewrightError, match="the game is over: a player has gone out"):
            attempt("pass")


def test_a_stall_with_an_unknown_rack_counts_nobodys_leftovers():
    after = tw.Position.from_cgp(cgp({8: "6HAND5"}, "AEIQUXZ/ 10/20 5")).play("pass")
    assert (after.ending, after.scores) == ("scoreless_turns", (20, 10))
    after = tw.Position.from_cgp(cgp({8: "6HAND5"}, "AEIQUXZ/EEEIIOO 10/20 5")).play("pass")
    assert after.scores == (20 - 7, 10 - 32)


def test_a_play_for_no_points_resets_the_count():
    position = tw.Position.from_cgp(cgp({}, "??QVVWW/ 0/0 5"))
    after = position.play("8H at")
    assert (after.scores, after.scoreless_turns, after.is_over) == ((0, 0), 0, False)
    game = tw.Game.from_position(position)
    game.play("8H at")
    assert not game.is_over


def test_a_lost_triple_challenge_ends_every_view():
    game = tw.Game(replace(tw.Rules.load(), challenge="triple"), racks=["AEINRST"])
    game.play("8H TEA")
    game.challenge()
    assert (game.ending, game.winner, game.view(0).ending) == ("forfeit", 0, "forfeit")
    assert pickle.loads(pickle.dumps(game.position)).is_over


@pytest.mark.parametrize("seed", range(3))
def test_a_game_replays_to_its_last_move_with_no_racks(seed):
    game, position = tw.Game(lexicon="english-d1", seed=seed), tw.Position(lexicon="english-d1")
    while not game.is_over:
        assert (position.board, position.scores) == (game.position.board, game.position.scores)
        move = game.position.moves()[0]
        position = position.with_rack("").play(move)
        game.play(move)
