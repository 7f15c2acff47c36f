import json
import pickle
from dataclasses import replace
from itertools import product

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES
from tests.records.samples import BOARD, CHOSEN_TILES, POSITIONS, TINY, random_game, unusual_game
from tilewright.game.game import deal_of
from tilewright.records.saved import dump_game, load_game

V1 = FIXTURES / "v1"
CLASSIC = tw.Rules.load()


@pytest.mark.parametrize("rules", ["classic", replace(CLASSIC, challenge="5pt")])
def test_a_saved_game_goes_on_with_the_same_bag(rules):
    game = random_game(rules, players=["Zoé", "Bob", "Cyd"], seed=2**70, turns=12)
    resumed = load_game(dump_game(game))
    assert (resumed.rules, resumed.players) == (game.rules, game.players)
    while not game.is_over:
        resumed.play(str(game.play(game.position.moves()[0])))
    assert resumed.history == game.history


def test_version_1_files_open():
    game = load_game((V1 / "game.json").read_text())
    assert (game.scores, game.rack(0), game.rack(1)) == ((32, 56), "EEIMNOT", "?AEEIRS")
    assert tw.Record.load(V1 / "game.json").scores == game.scores
    record = tw.Record.load(V1 / "own-rules.gcg")
    assert (record.rules, [turn.total for turn in record.turns]) == (TINY, [10, 3, 19])
    assert record.scores == (41, 3)  # The file stops short of the leftovers.


def test_a_saved_game_takes_its_word_file_only_from_the_caller(tmp_path):
    path = tmp_path / "club.txt"
    path.write_text("HAND\n")
    saved = json.loads(dump_game(tw.Game(lexicon=path, seed=1)))
    for name, words in product([saved["lexicon"], str(path)], ["", "0" * 16, "../../club"]):
        with pytest.raises(tw.FormatError, match="not installed"):
            load_game(json.dumps(saved | {"lexicon": name, "words": words}))
    assert len(load_game(json.dumps(saved), lexicon=path).lexicon) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a saved game"),
        ({"version": 4}, "version 4"),
        ({"seed": True}, "'seed'"),
        ({"start": 1}, "'start'"),
        ({"start": "15/15"}, "start: the CGP lacks"),
        ({"start": f"{BOARD} // 0/0/0 0"}, "has 3 players"),
        ({"start": f"{BOARD} / 0/0 6"}, "over"),
        ({"bag": "ZZ"}, "cannot hold Z"),
        ({"seed": "1"}, "'seed'"),
        ({"actions": [1]}, "must be text"),
        ({"actions": ["pass", "1A ZZZ"]}, "action 2"),
        ({"actions": ["pass"] * 10_001}, "limit"),
        ({"players": ["alone"]}, "2 to 4"),
        ({"rules": "rules.toml"}, "not a preset"),
        ({"scores": [1, 2]}, "replays to"),
    ],
)
def test_a_bad_saved_game_is_refused(change, message):
    with pytest.raises(tw.TilewrightError, match=message):
        load_game(json.dumps(json.loads(dump_game(tw.Game(seed=1))) | change))


@pytest.mark.parametrize("name", CHOSEN_TILES | POSITIONS)
def test_a_chosen_start_is_saved(name):
    game = unusual_game(name)
    while True:
        resumed = load_game(dump_game(game))
        assert (resumed.position, resumed.history) == (game.position, game.history)
        assert resumed.position.last_move == game.position.last_move
        assert deal_of(resumed).first_drawn == deal_of(game).first_drawn
        if game.is_over:
            break
        for _ in range(5):
            if not game.is_over:
                resumed.play(str(game.play(game.position.moves()[0])))
        assert resumed.history == game.history


def test_a_version_1_game_that_a_play_for_no_points_ended_stays_over():
    game = load_game((V1 / "zero-play-ended.json").read_text())
    for again in game, load_game(dump_game(game)), pickle.loads(pickle.dumps(game)):
        assert (again.ending, again.scores, again.winner) == ("scoreless_turns", (-10, -16), 0)
    record = tw.Record.load(V1 / "zero-play-ended.json")
    assert (record.is_over, record.scores, record.warnings) == (True, (-10, -16), ())
    game.undo()
    assert load_game(dump_game(game)).position.scoreless_turns == 0


def test_an_unfinished_version_1_game_goes_on_after_a_play_for_no_points():
    game = load_game((V1 / "zero-play-unfinished.json").read_text())
    game.play("pass")
    for again in game, load_game(dump_game(game)):
        assert (again.is_over, again.position.scoreless_turns) == (False, 1)


def test_a_version_1_seed_may_be_true():
    game = load_game((V1 / "seed-true.json").read_text())
    for again in game, load_game(dump_game(game)):
        assert (again.seed, again.scores, again.rack(0), again.rack(1)) == (1, (28, 0), "DEFILOU", "AADSSUV")


def test_the_record_of_such_a_game_is_over_with_no_leftovers_to_count():
    rules = replace(CLASSIC, stall_penalty=0).to_toml()
    saved = json.loads((V1 / "zero-play-ended.json").read_text()) | {"rules": rules, "scores": [0, 0]}
    record = tw.Record.from_gcg(json.dumps(saved))
    assert record.is_over and tw.Record.from_gcg(record.to_gcg()).is_over


def test_a_saved_game_is_read_under_the_rules_and_lexicon_that_are_given(tmp_path):
    game, path = tw.Game(racks=["AEINRST"], seed=1), tmp_path / "game.json"
    game.play("8D RETAINS")
    path.write_text(dump_game(game))
    rules = replace(CLASSIC, bingo_bonus=30)
    record = tw.Record.load(path, rules=rules)
    assert (record.rules, record.scores, record.turns[0].move.score) == (rules, (66, 0), 46)
    assert record.warnings == ("8D RETAINS is recorded as 66, but scores 46; the record stands",)
    assert tw.Record.load(path, lexicon=tw.Lexicon.from_words(["AT"])).turns[0].phonies == ("RETAINS",)
