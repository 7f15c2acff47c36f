"""Challenging single words, and what a withdrawn phony shows."""

import pickle
from collections import Counter
from dataclasses import replace

import pytest

import tilewright as tw
from tests.records.samples import random_game
from tilewright.records.saved import dump_game, load_game


def after_two_plays(rule, second):
    game = tw.Game(replace(tw.Rules.load(), challenge=rule), racks=["AT", "OXQ"], seed=1)
    game.play("8G AT")
    game.play(second)
    return game


def test_only_the_words_that_are_challenged_are_judged():
    game = after_two_plays("5pt-word", "9G XO")
    assert game.position.last_move.words == ("XO", "AX", "TO")
    with pytest.raises(tw.IllegalMoveError, match="did not make OX, but XO, AX, TO"):
        game.challenge(["ox"])
    score = game.scores[1]
    for words, bonus in (["ax"], 5), ("TO ax", 10):
        assert game.challenge(words) is False
        assert game.scores[1] == score + bonus
        for again in load_game(dump_game(game)), pickle.loads(pickle.dumps(game)):
            assert again.history == game.history
        assert tw.Record.from_game(game).turns[1].phonies == ("XO",)
        game.undo()
    assert game.challenge() is True


def test_every_word_of_a_play_counts_when_none_is_named():
    game = after_two_plays("10pt-word", "9H OX")
    game.challenge()
    assert (game.actions[-1], game.history[-1].score) == ("challenge", 20)


def test_shown_tiles_are_known_until_they_may_have_gone():
    game = tw.Game(racks=["ADEHNRT", "EEEQUXZ"], seed=1)

    def known_after(*actions):
        for action in actions:
            game.challenge() if action == "challenge" else game.play(action)
        assert game.view(1).racks[1] == ""
        return game.view(0).racks[1]

    assert known_after("8G HAND", "9J QEEEX") == ""
    assert known_after("challenge") == "EEEQX"
    assert known_after("pass", "9J ZE", "challenge") == "EEEQXZ"
    assert known_after("pass", "H8 AX") == "EEEQZ"
    assert known_after("pass", "exchange U") == "EE"
    game.undo()
    assert known_after("exchange Q") == "EE"


@pytest.mark.parametrize("seed", range(4))
def test_a_view_shows_only_tiles_that_are_there_and_a_record_agrees(seed):
    whole = random_game(players=2 + seed % 3, seed=seed)
    game, turns = tw.Game(players=len(whole.players), seed=seed), iter(tw.Record.from_game(whole).turns)
    shown = 0
    for action in whole.actions:
        seen, count = game.position, len(game.players)
        for place, tiles in enumerate(seen.racks[1:], 1):
            assert Counter(tiles) <= Counter(game.rack((game.on_turn + place) % count))
            shown += len(tiles)
        if action == "challenge":
            game.challenge()
        else:
            turn = next(turn for turn in turns if not turn.forfeited)
            assert turn.position.racks == seen.racks or not seen.bag_size
            game.play(action)
    assert bool(shown) == any(event.kind == "withdrawn" for event in whole.history)


def test_the_searches_use_the_tiles_that_were_shown():
    game = tw.Game(racks=["AEINRTU", "DEGILOW"], seed=1)
    game.play("8D TRAINUE")
    game.challenge()
    knowing, blind = game.position, tw.Position(rack="DEGILOW")
    assert knowing.racks == ("DEGILOW", "AEINRTU")
    for search in (
        lambda position: next(
            each.win
            for each in tw.analyse(position, effort="quick", include=["8D WODGE"], threads=1).moves
            if str(each.move) == "8D WODGE"
        ),
        lambda position: tw.simulate(position, rollouts=100, candidates=2, threads=1).candidates[0].win,
    ):
        assert search(knowing) < search(blind) - 0.05
