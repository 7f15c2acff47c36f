import gzip
import pickle
from dataclasses import replace
from functools import cache

import pytest

import tilewright as tw
from tests.game.samples import VARIED_PRESETS
from tests.records.samples import (
    BOARD,
    CHOSEN_TILES,
    GAME,
    HEADER,
    OPENING,
    PLAYED_OUT,
    POSITIONS,
    TINY,
    random_game,
    unusual_game,
)
from tests.states import changed
from tilewright.game.game import deal_of, dealt
from tilewright.game.position import state_of

read = tw.Record.from_gcg
CLASSIC = tw.Rules.load()


@cache
def small_lexicon(tiles):
    return tw.Lexicon.from_words(list(tw.Lexicon.load("english-d2"))[::3], tiles, name="small")


def check_round_trip(game):
    record = tw.Record.from_game(game)
    again = read(record.to_gcg(), lexicon=game.lexicon)
    assert (again.rules, again.players, again.scores) == (game.rules, game.players, game.scores)
    assert (again.is_over, again.warnings, again.turns) == (game.is_over, (), record.turns)
    assert again.to_gcg() == record.to_gcg()
    replayed, turns = dealt(deal_of(game), game.players, game.seed), iter(again.turns)
    for action in game.actions:
        if action == "challenge":
            replayed.challenge()
            continue
        turn, seen = next(turn for turn in turns if not turn.forfeited), replayed.position
        assert turn.rack_known
        assert changed(turn.position, racks=state_of(seen).racks) == seen
        assert (turn.position.rack, turn.move) == (seen.rack, replayed.play(action))
    assert again.position().ending == game.ending


@pytest.mark.parametrize("preset", VARIED_PRESETS)
def test_every_preset_survives_a_round_trip(preset):
    check_round_trip(random_game(preset, small_lexicon(tw.Rules.load(preset).tiles), seed=1))


@pytest.mark.parametrize("challenge", ["single", "double", "5pt", "triple", "10pt-penalty"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_own_rules_challenges_and_more_players_survive(challenge, players):
    rules = replace(
        CLASSIC, name='my "club"', challenge=challenge, out_bonus=1, out_penalty=1, bingo_bonus=30
    )
    check_round_trip(random_game(rules, players=players, seed=players))


def test_an_unfinished_game_keeps_the_rack_on_turn():
    game = random_game(turns=5)
    check_round_trip(game)
    assert read(tw.Record.from_game(game).to_gcg()).position() == game.position


def test_any_names_get_usable_nicks():
    game = random_game(players=["Ann: the 1st", "Ann the 1st", "<b>é</b>"], turns=3)
    check_round_trip(game)
    assert "#player2 Ann_the_1st_2 Ann the 1st\n" in tw.Record.from_game(game).to_gcg()


def test_nothing_is_lost_by_default():
    text = (
        "#character-encoding UTF-8\n"
        + HEADER
        + """\
A title line
#title Final
#id org.example 12
#Strange pragma,  kept as is
#- continued
#note before the game
>ann: THRANDE 8G HAND +17 17 cross-words
#note one
two
#clock 12:00
>bob:  -3 +0 0
>ann: ERT - +0 17
#note #unsuccessful-challenge
>bob: AEILMOO H7 M.OL +6 6
>bob: AEILMOO -- -6 0
>ann: ERT (time) -10 7
#rack1 ERT
#incomplete
"""
    )
    record = read(text)
    assert record.to_gcg() == text
    assert pickle.loads(pickle.dumps(record)).to_gcg() == text
    assert record.turns[2].forfeited
    assert record.to_gcg(portable=True).splitlines()[3:] == [
        "#title Final",
        "#id org.example 12",
        ">ann: ADEHNRT 8G HAND +16 16",
        "#note one two",
        ">bob: AEILMOO - +0 0",
        ">ann: ERT - +0 16",
        "#note #unsuccessful-challenge",
        ">bob: AEILMOO H7 M.OL +6 6",
        ">bob: AEILMOO -- -6 0",
        ">ann: ERT (time) -10 6",
        "#rack1 ERT",
    ]
    said = "\n".join(record.not_portable)
    for loss in [
        "A title",
        "#Strange",
        "#- cont",
        "before the first",
        "cross-words",
        "17",
        "#clock",
        "3 unknown",
        "#incomplete",
    ]:
        assert loss in said


def test_a_plain_game_is_already_portable():
    record = read(GAME)
    assert (record.to_gcg(portable=True), record.not_portable) == (record.to_gcg(), ())


def test_a_portable_ending_is_doubled_with_no_pass_before_it():
    record = read(PLAYED_OUT + ">bob: AZ - +0 3\n>ann: (AZ) +11 30\n>bob: AZ (AZ) -11 -8\n", rules=TINY)
    assert record.to_gcg(portable=True).endswith("+9 19\n>ann:  (AZ) +22 41\n")
    assert "ann's total of 30, which becomes 41" in record.not_portable
    assert "tilewright" not in record.to_gcg(portable=True)


def test_a_portable_game_alternates_from_the_first_player():
    record = read(HEADER + ">bob: ADEHNRT 8G HAND +16 16\n>bob: Y 8G ....Y +12 28\n>ann: EW K8 .EW +9 9\n")
    assert record.warnings == ("line 4: bob moves, but it is ann's turn",)
    portable = read(record.to_gcg(portable=True))
    assert (portable.players[0], portable.scores, portable.warnings) == ("Bob Example", (28, 9), ())
    assert [turn.move.kind for turn in portable.turns] == ["play", "pass", "play", "play"]


def test_rules_and_a_lexicon_that_were_given_are_written():
    record = read("#tile-distribution french\n" + OPENING, rules="wordfeud", lexicon="english-d1")
    again = read(record.to_gcg())
    assert (again.rules.name, again.lexicon.name) == ("wordfeud", "english-d1")


@pytest.mark.parametrize("name", CHOSEN_TILES | POSITIONS)
def test_a_chosen_start_survives_a_round_trip(name):
    game = unusual_game(name)
    first = read(tw.Record.from_game(game).to_gcg(), lexicon=game.lexicon).position()
    assert (first.board, first.rack, first.scores) == (game.position.board, game.rack(0), game.scores)
    assert first.last_move == game.position.last_move
    while not game.is_over:
        game.play(game.position.moves()[0])
    check_round_trip(game)
    assert ("#tilewright-start" in tw.Record.from_game(game).to_gcg()) == (name in POSITIONS)


def test_a_start_is_not_portable(tmp_path):
    record = tw.Record.from_game(unusual_game("a board"))
    assert "starts from" in record.not_portable[0]
    with pytest.raises(tw.FormatError, match=r"no portable GCG.*starts from"):
        record.save(tmp_path / "game.gcg", portable=True)
    assert not list(tmp_path.iterdir())


def test_a_start_may_be_typed_with_racks_unknown():
    record = read(HEADER + f"#tilewright-start {BOARD} / 30/5 0 lex XYZ99;\n>ann: S K8 ...S +12 42\n")
    assert (record.scores, record.turns[0].rack_known, record.position().bag_size) == ((42, 5), False, 85)
    assert record.warnings == ("line 3: `lex XYZ99` is ignored: the rules and the lexicon are the game's",)


def test_a_record_is_gzipped_if_its_name_says_so(tmp_path):
    path, record = tmp_path / "game.gcg.gz", read(GAME)
    record.save(path)
    assert gzip.decompress(path.read_bytes()).decode() == record.to_gcg() == tw.Record.load(path).to_gcg()
