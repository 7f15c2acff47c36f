"""The evaluator against its plain twin, its file, and which network a game gets."""

import json
import pickle
import zlib
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import tilewright as tw
from tests.evaluation import plain_network as plain
from tests.evaluation.answers import network_answers
from tests.evaluation.positions import MID_GAME
from tests.game.inventions import invented_lexicon, random_rules
from tests.game.samples import FIXTURES
from tests.states import changed
from tilewright.evaluation.network import forget_default_networks, weights_of
from tilewright.evaluation.networks import installed, weights
from tilewright.evaluation.prospects import Judge, worth
from tilewright.evaluation.searchers import new_searcher
from tilewright.game.bridge import from_kernel, kernel_position, to_kernel
from tilewright.game.ending import Countdown
from tilewright.game.position import state_of
from tilewright.kernel.flag import StopFlag
from tilewright.kernel.network.games import play_game
from tilewright.training.word_odds import word_odds


def random_network(rules, lexicon, seed):
    blank = weights.Weights.blank(rules)
    arrays = plain.random_arrays(blank.arrays, word_odds(rules, lexicon), np.random.default_rng(seed))
    return tw.Network("random", weights.Weights(replace(blank.origin, games=1), arrays))


def random_game(seed):
    random = Random(seed)
    rules = replace(random_rules(random, random.randint(2, 9)), last_turns=seed % 3 == 0)
    return rules, invented_lexicon(rules.tiles, random, 150)


def check_against_the_twin(position, network, moves):
    state, arrays = state_of(position), weights_of(network).arrays
    leaves, seen = tw.Leaves.default(state.rules, state.lexicon), []
    judge = Judge(state, network, leaves)
    found = judge.compiled.prospects(
        kernel_position(state), judge.last_move, [to_kernel(state, move) for move in moves], seen
    )
    for move, prospect, inputs in zip(moves, found, seen, strict=True):
        if move.kind == "pass" or state.played(move).ending:
            continue
        kept = plain.leave_value(state, move, leaves)
        baseline = plain.baseline(state, move, leaves, kept)
        misses = np.subtract(list(inputs), plain.inputs_of(state, move, arrays, kept, baseline[1]))
        assert abs(misses).max() <= 1 and np.count_nonzero(misses) <= 4, np.flatnonzero(misses)  # rounding
        assert prospect == pytest.approx(plain.prospect(arrays, list(inputs), *baseline), abs=2e-4)


@pytest.mark.parametrize("seed", range(12))
def test_the_kernel_agrees_with_the_twin_under_random_rules(seed):
    (rules, lexicon), random = random_game(seed), Random(seed)
    network, game = random_network(rules, lexicon, seed), tw.Game(rules, lexicon, seed=seed)
    while not game.is_over and len(game.history) < 14:
        moves = game.position.moves()
        if random.random() < 0.3:
            check_against_the_twin(game.position, network, [moves[0], random.choice(moves)])
        game.play(moves[0])


def test_the_shipped_network_agrees_with_the_twin_from_the_first_move_to_the_endgame():
    game = tw.Game(lexicon="english-d2", seed=3)
    while not game.is_over:
        moves = game.position.moves()
        if len(game.history) in (0, 9) or len(game.history) % 3 == game.bag_size // 4 == 0:
            check_against_the_twin(
                game.position, tw.Network.default(), [moves[0], moves[max(0, len(moves) - 2)]]
            )
        game.play(tw.best_move(game.position))


def test_lanes_that_are_kept_from_other_moves_change_no_bit():
    state = state_of(tw.Position.from_cgp(MID_GAME))
    judge = Judge(state, None, None)
    moves = judge.shortlist(400)[::5]
    assert judge.prospects(moves) == [judge.prospects([move])[0] for move in moves]


@pytest.mark.parametrize("seed", range(16))
def test_games_in_the_kernel_are_those_of_the_player(seed):
    rules, lexicon = random_game(seed) if seed else (tw.Rules.load(), tw.Lexicon.load("english-d0"))
    players = [
        replace(tw.player("learned"), network=random_network(rules, lexicon, seed)),
        tw.player("static"),
    ]
    players = [players[0], players[seed % 2], players[0]][: 3 if seed == 5 else 2]
    seats, moves = [each.in_kernel(rules, lexicon) for each in players], []
    scores = play_game(new_searcher(rules, lexicon), seats, seed, StopFlag(), moves)
    game = tw.Game(rules, lexicon, players=len(players), seed=seed)
    for found in moves:
        move = from_kernel(state_of(game.position), found)
        assert game.position.scoreless_turns >= 100 or move == players[game.on_turn].choose(game.position)
        game.play(move)
    assert game.is_over and game.scores == scores


@pytest.mark.parametrize("preset", installed.SHIPPED)
def test_each_shipped_network_is_for_its_game_and_mostly_agrees_with_equity(preset):
    game, agreed = tw.Game(preset, seed=1), []
    while not game.is_over:
        move = tw.player("learned").choose(game.position)
        agreed.append(move == tw.best_move(game.position))
        game.play(move)
    assert tw.Network.default(preset).note == "" and 0.4 < np.mean(agreed) < 1


def test_moves_come_best_first_or_as_they_were_named():
    position = tw.Position.from_cgp(MID_GAME)
    every = tw.assess_moves(position)
    assert {each.move for each in every} == set(position.moves())
    worths = np.array([worth(each.win, each.spread) for each in every])
    assert np.diff(worths).max() < 2e-4 and 0 < every[-1].win < every[0].win < 1
    assert tw.assess_moves(position, top=3) == every[:3]
    named = [every[9], every[0], every[9]]
    assert tw.assess_moves(position, [str(each.move) for each in named]) == named
    assert tw.player("learned").choose(position) == every[0].move
    assert json.loads(json.dumps(every[0].as_dict()))["equity"] == tw.rank_moves(position)[0].equity


def test_the_lead_and_the_board_count():
    def wins(cgp, *moves):
        return [each.win for each in tw.assess_moves(tw.Position.from_cgp(cgp), moves)]

    chances = [
        wins(MID_GAME.replace("50/64", f"{score}/300"), "I2 ANALOGS")[0] for score in range(0, 600, 50)
    ]
    assert chances == sorted(chances) and chances[0] < 0.02 and 0.98 < chances[-1] < 1
    # The same tiles and score, but the first puts a vowel between two double letter squares.
    risky, safe = wins("/".join(["15"] * 15) + " ABDEIRW/ 0/0 0", "8H WAB", "8G WAB")
    assert risky < safe


@pytest.mark.parametrize("preset", ["classic", "wwf", "crossplay"])
def test_a_move_that_ends_the_game_is_exact(preset):
    checked = 0
    for seed in range(3):
        game = tw.Game(preset, seed=seed)
        while not game.is_over:
            position, move = game.position, tw.best_move(game.position)
            game.play(move)
        if not position.bag_size:
            (last,), scores = tw.assess_moves(position, move), game.scores
            mover = (len(game.actions) - 1) % 2
            margin = scores[mover] - scores[1 - mover]
            assert (last.win, last.spread) == ((np.sign(margin) + 1) / 2, margin - state_of(position).lead)
            checked += 1
    assert checked


def test_a_pass_that_ends_the_game_with_tiles_unseen_is_only_likely_to_win():
    position = changed(tw.Position.from_cgp(MID_GAME.replace("50/64", "90/64")), countdown=Countdown(5))
    assert 0.9 < tw.assess_moves(position, "pass")[0].win < 1


def test_positions_with_no_winning_chance_are_refused():
    position = tw.Position.from_cgp(MID_GAME)
    for bad, words in [
        (position.with_rack(""), "no tiles"),
        (changed(position, countdown=Countdown(6)), "over"),
        (tw.Game(players=3, seed=1).position, "for two"),
    ]:
        with pytest.raises(tw.PositionError, match=words):
            tw.assess_moves(bad)
    for options, words in [
        ({"top": 0}, "top"),
        ({"moves": "8A QQ"}, "."),
        ({"network": 3}, "a network must"),
    ]:
        with pytest.raises(tw.TilewrightError, match=words):
            tw.assess_moves(position, **options)


def test_a_game_with_no_network_is_judged_by_equity_and_the_table():
    rules, lexicon = random_game(1)
    network, position = tw.Network.default(rules, lexicon), tw.Game(rules, lexicon, seed=1).position
    assert (network.games, network.note.kind) == (0, "network_untrained")
    assert tw.player("learned").choose(position) == tw.best_move(position)
    assert tw.match("learned", "static", rules=rules, lexicon=lexicon, pairs=5, seed=1).spread == 0
    assert 0 < tw.assess_moves(position, top=1)[0].win < 1


def test_another_list_or_board_gets_the_nearest_network_and_other_racks_none():
    classic = tw.Rules.load()
    plain_board = replace(classic, name="plain", layout=tw.Layout.from_rows(["." * 13] * 13))
    for rules, lexicon in (classic, "english-d0"), (plain_board, "english"):
        network = tw.Network.default(rules, lexicon)
        assert network.name == "english-classic" and "trained for english with classic" in network.note
    assert [tw.Network.default(name).name for name in ("super", "wwf-11")] == [
        "english-classic",
        "english-wwf",
    ]
    assert tw.Network.default(replace(classic, name="short", rack_size=6)).games == 0


def test_a_network_is_saved_loaded_and_pickled_whole(tmp_path):
    position, network = (
        tw.Position.from_cgp(MID_GAME),
        random_network(tw.Rules.load(), tw.Lexicon.load("english-d2"), 1),
    )
    network.save(tmp_path / "a.network")
    wanted = tw.assess_moves(position, top=3, network=network)
    assert wanted != tw.assess_moves(position, top=3)
    for same in tmp_path / "a.network", pickle.loads(pickle.dumps(network)):
        assert tw.assess_moves(position, top=3, network=same) == wanted
    with pytest.raises(tw.TilewrightError, match="is for the rules classic"):
        tw.assess_moves(tw.Game(*random_game(1)).position, network=network)


def test_a_file_of_version_1_goes_on_meaning_the_same():
    best = tw.assess_moves(tw.Position.from_cgp(MID_GAME), top=1, network=FIXTURES / "v2/first.network")[0]
    assert (str(best.move), best.win, best.spread) == ("I2 ANALOGS", 0.6644, 49.34)


def test_a_network_gives_the_same_bits_and_games_on_every_processor():
    assert network_answers() == "1c749ac5e83f"


def repacked(change):
    first, _, stream = weights.pack(installed.shipped("classic")).partition(b"\n")
    return first + b"\n" + zlib.compress(change(zlib.decompress(stream)), 1)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"tilewright leaves 1\n", "not one of Tilewright's networks"),
        (lambda: b"tilewright network 2\n", "upgrade"),
        (lambda: repacked(bytes)[:-9], "cut short"),
        (lambda: repacked(lambda body: body + b"0"), "too long"),
        (lambda: repacked(lambda body: body[:-4] + b"\0\0\xc0\x7f"), "out of range"),
        (lambda: repacked(lambda body: body.replace(b'"rack_size": 7', b'"rack_size": 70')), "what game"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, words):
    (tmp_path / "bad.network").write_bytes(content())
    with pytest.raises(tw.FormatError, match=rf"bad\.network .*{words}"):
        tw.Network.load(tmp_path / "bad.network")


def test_a_damaged_network_of_the_users_own_costs_only_a_warning():
    rules, lexicon = tw.Rules.load(), tw.Lexicon.load("english-d3")
    path = installed.own_path(rules, lexicon)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"tilewright network 1\nx")
    forget_default_networks()
    try:
        network = tw.Network.default(rules, lexicon)
    finally:
        path.unlink()
        forget_default_networks()
    assert "is damaged" in network.note and network.name == "english-classic"
