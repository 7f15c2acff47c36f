import contextlib
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.game.samples import ALL_RULES, invented_words
from tilewright import Game, IllegalMoveError, Lexicon, Rules, TilewrightError
from tilewright.game.game import steps_of
from tilewright.game.move import RACK_CODE, codes_of
from tilewright.game.position import state_of
from tilewright.rules.ruleset import CHALLENGE_RULES


def small_game(base="classic", tiles=6, players=2, **settings):
    """Racks of two, and every tile an A worth 3. AA and AAAA are words; AAA is not."""
    rules = Rules.from_toml(f'base = "{base}"\nrack_size = 2\nbingo_bonus = 0\n[tiles]\nset = "A {tiles}/3"')
    rules = replace(rules, **settings)
    return Game(rules, Lexicon.from_words(["aa", "aaaa"], rules.tiles), players=players, seed=0)


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def sheet(game, first=0):
    return [(event.seat, event.kind, event.score) for event in game.history[first:]]


def snapshot(game):
    racks = [game.rack(seat) for seat in range(len(game.players))]
    return game.history, game.position, racks, steps_of(game)[-1].bag.tiles, game.is_over, game.can_challenge


def assert_tiles_are_conserved(game):
    racks = "".join(game.rack(seat) for seat in range(len(game.players)))
    tiles = state_of(game.position).squares.translate(RACK_CODE, b"\0") + game.rules.tiles.encode(racks)
    assert Counter(tiles + steps_of(game)[-1].bag.tiles) == +Counter(dict(enumerate(game.rules.tiles.counts)))
    assert game.position.bag_size == game.bag_size


def random_action(game, chance):
    if game.can_challenge and chance.random() < 0.3:
        return game.challenge()
    if game.position.scoreless_turns > 12:  # Where only passes end a game, exchanges could go on for ever.
        return game.play("pass")
    moves = game.position.moves()
    move = moves[0] if chance.random() < 0.7 else chance.choice(moves)
    if game.rules.challenge != "void" and len(move.placements) > 1 and chance.random() < 0.2:
        tiles = iter([placement.tile for placement in reversed(move.placements)])
        scrambled = "".join(next(tiles) if code else "." for code in codes_of(move).strip)
        with contextlib.suppress(IllegalMoveError):
            move = game.position.parse_move(f"{str(move).split()[0]} {scrambled}", allow_phony=True)
    return game.play(move)


@pytest.mark.parametrize("number", range(len(ALL_RULES)))
def test_random_games_conserve_tiles_replay_and_undo(number):
    rules, players, chance = ALL_RULES[number], 2 + number % 3, random.Random(number)
    if rules.challenge != "void":
        rules = replace(rules, challenge=CHALLENGE_RULES[1 + number % 8])
    game = Game(rules, invented_words(rules.tiles), players=players, seed=number)
    snapshots = []
    while not game.is_over:
        snapshots.append(snapshot(game))
        random_action(game, chance)
        assert_tiles_are_conserved(game)
    for seat in range(players):
        assert sum(event.score for event in game.history if event.seat == seat) == game.scores[seat]
    assert snapshot(pickle.loads(pickle.dumps(game))) == snapshot(game)
    while snapshots:
        game.undo()
        assert snapshot(game) == snapshots.pop()
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        game.undo()


def test_a_seed_always_deals_the_same_tiles():
    game = Game(seed=1)
    assert (game.rack(0), game.rack(1), game.bag_size) == ("?EEEIKO", "AADSSUV", 86)
    unseeded = Game()
    assert unseeded.rack(0) == Game(seed=unseeded.seed).rack(0)


def test_a_seat_sees_neither_other_racks_nor_exchanged_tiles():
    game = Game(players=["Ann", "Bob", "Cy"], seed=1)
    game.play(f"exchange {game.rack(0)[:3]}")
    assert game.position.racks == (game.rack(1), "", "")
    assert (str(game.position.last_move), game.position.last_move.tiles) == ("exchange 3", "")
    assert game.view(2).racks == (game.rack(2), "", "")
    assert (game.unseen, len(game.unseen)) == (game.position.unseen, 93)


def test_an_illegal_move_changes_nothing():
    game = play(small_game(challenge="void", tiles=20), "8H AA")
    before = snapshot(game)
    for move in "8H AAA", game.position.parse_move("8H AAA", allow_phony=True), "exchange 1", "1A AA":
        with pytest.raises(IllegalMoveError):
            game.play(move)
    with pytest.raises(IllegalMoveError, match="no challenges"):
        game.challenge()
    assert snapshot(game) == before


@pytest.mark.parametrize(
    ("base", "ending", "scores"),
    [
        ("classic", [(1, "end_points", 12)], (12, 24)),
        ("wwf", [(1, "end_points", 6), (0, "end_penalty", -6)], (0, 18)),
        ("wordfeud", [(1, "end_points", 6), (0, "end_penalty", -6)], (0, 18)),
    ],
)
def test_going_out(base, ending, scores):
    game = play(small_game(base), "8H AA", "8H AAAA")
    assert (game.is_over, game.winner, sheet(game, 2), game.scores) == (True, 1, ending, scores)
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("pass")


def test_going_out_counts_every_other_rack():
    game = play(small_game("wwf", players=3), "8H AA")
    assert sheet(game, 1) == [(0, "end_points", 12), (1, "end_penalty", -6), (2, "end_penalty", -6)]


def test_last_turns_go_on_after_a_player_is_out_and_ignore_leftovers():
    game = play(small_game("crossplay"), "8H AA")
    assert game.position.last_turns_left == 2
    game.play("8H AAAA")
    assert (game.is_over, game.rack(1), game.position.last_turns_left) == (False, "", 1)
    game.play("pass")
    assert (game.is_over, game.scores, len(game.history)) == (True, (6, 15), 3)


@pytest.mark.parametrize(
    ("base", "moves", "score"),
    [
        ("classic", ["pass", "exchange A"] * 3, -6),
        ("wwf", ["pass", "pass", "exchange A", "pass", "pass", "pass"], -6),
        ("wordfeud", ["exchange A"] * 7 + ["pass"] * 3, -6),
        ("crossplay", ["pass"] * 4, 0),
        ("spanish", ["pass"] * 4, -6),
        ("spanish", ["exchange A"] * 12, -6),
    ],
)
def test_a_stalled_game_ends_on_the_last_of_these_moves(base, moves, score):
    game = play(small_game(base, tiles=20), *moves)
    assert (game.is_over, game.scores, game.winner) == (True, (score, score), None)


@pytest.mark.parametrize(
    ("rule", "events", "on_turn", "winner"),
    [
        ("single", [(0, "challenge_bonus", 0)], 1, None),
        ("5pt", [(0, "challenge_bonus", 5)], 1, None),
        ("10pt", [(0, "challenge_bonus", 10)], 1, None),
        ("10pt-word", [(0, "challenge_bonus", 10)], 1, None),
        ("10pt-penalty", [(1, "challenge_penalty", -10)], 1, None),
        ("double", [(1, "pass", 0)], 0, None),
        ("triple", [], 1, 0),
    ],
)
def test_challenging_a_valid_play(rule, events, on_turn, winner):
    game = play(small_game(tiles=20, challenge=rule), "8H AA")
    assert game.challenge() is False
    assert (sheet(game, 1), game.on_turn, game.winner) == (events, on_turn, winner)
    with pytest.raises(IllegalMoveError, match="no play to challenge"):
        game.challenge()


@pytest.mark.parametrize("rule", CHALLENGE_RULES[1:])
def test_challenging_a_phony(rule):
    game = play(small_game(tiles=20, challenge=rule), "8H AA", "8H AAA")
    assert game.position.invalid_words == ("AAA",)
    assert game.challenge() is True
    assert sheet(game, 1) == [(1, "play", 9), (1, "withdrawn", -9)]
    assert (game.on_turn, game.bag_size, game.position.scoreless_turns) == (0, 14, 1)
    assert (game.position.invalid_words, game.winner) == ((), 0 if rule == "triple" else None)


def test_a_triple_challenge_is_lost_whatever_the_score():
    game = play(small_game(tiles=20, challenge="triple"), "8H AA", "pass", "8H AAA")
    game.challenge()
    assert (game.scores, game.winner) == ((12, 0), 1)


def test_a_phony_that_goes_out_can_be_withdrawn():
    game = play(small_game(tiles=7), "8H AA", "8H AAAA", "pass", "8H AAAAA")
    assert game.is_over and game.can_challenge
    assert game.challenge() is True
    assert (game.is_over, game.on_turn, game.rack(1), game.scores) == (False, 0, "A", (12, 12))


@pytest.mark.parametrize(("rule", "bonus"), [("5pt", [(1, "challenge_bonus", 5)]), ("double", [])])
def test_a_valid_play_that_goes_out_still_ends_the_game(rule, bonus):
    game = play(small_game(challenge=rule), "8H AA", "8H AAAA")
    game.challenge()
    assert (game.is_over, sheet(game, 2)) == (True, [*bonus, (1, "end_points", 12)])


def test_a_bad_action_in_a_replay_is_named():
    with pytest.raises(IllegalMoveError, match=r"action 2 \(challenge\)"):
        Game.replay(["pass", "challenge"], seed=1)


@pytest.mark.parametrize(("tiles", "players"), [(20, 1), (20, 5), (5, 3), (20, ["Ann", ""])])
def test_impossible_tables_are_refused(tiles, players):
    with pytest.raises(TilewrightError):
        small_game(tiles=tiles, players=players)
