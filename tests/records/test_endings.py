"""Endings that a record leaves out, or has in the wrong place; nicks that it shares; its code page."""

import re
from dataclasses import replace

import pytest

import tilewright as tw
from tests.records.samples import HEADER, PLAYED_OUT, TINY, random_game

read = tw.Record.from_gcg
BOX = replace(TINY, out_bonus=1, out_penalty=1)
STALL = ">ann: AEIOUTM - +0 0\n>bob: EIMT - +0 0\n" * 3
SPANISH = HEADER + "#tile-distribution spanish\n"
PASSES = ">ann: AEIMOST - +0 0\n>bob: AEINORT - +0 0\n"


@pytest.mark.parametrize(
    ("rules", "ending", "scores", "warnings"),
    [
        (TINY, "", (41, 3), 1),
        (TINY, ">bob: AZ (time) -10 -7\n", (41, -7), 1),
        (TINY, ">bob: AZ (AZ) -11 -8\n", (30, -8), 1),
        (TINY, ">ann: (time) -10 31\n", (31, 3), 1),
        (BOX, "", (30, -8), 2),
        (BOX, ">ann: (AZ) +11 30\n", (30, -8), 1),
        (BOX, ">ann: (AZ) +22 41\n", (41, 3), 0),
        (TINY, ">ann: () +22 41\n", (41, 3), 0),
        (TINY, ">ann: (AD) +6 25\n", (25, 3), 1),
        (replace(TINY, out_bonus=0), "", (19, 3), 0),
    ],
)
def test_whatever_is_missing_from_an_ending_is_counted_once(rules, ending, scores, warnings):
    record = read(PLAYED_OUT + ending, rules=rules)
    assert (record.scores, len(record.warnings)) == (scores, warnings)
    assert read(record.to_gcg()).scores == scores


@pytest.mark.parametrize(
    ("preset", "players"), [("classic", 2), ("wordfeud", 2), ("wwf-11", 2), ("classic", 3)]
)
def test_a_whole_game_without_its_ending_gets_the_same_one(preset, players):
    game = random_game(preset, players=players, seed=5)
    whole = tw.Record.from_game(game).to_gcg()
    record = read(re.sub(r"(?m)^>.*\([A-Z?]+\).*\n", "", whole))
    assert (record.scores, record.to_gcg()) == (game.scores, whole)
    assert record.warnings and all("leftovers" in warning for warning in record.warnings)


def test_leftovers_that_cannot_be_known_are_not_made_up():
    record = read(HEADER + STALL)
    assert record.scores == (-9, 0)
    assert "lacks what bob loses" in record.warnings[1]


@pytest.mark.parametrize(
    ("moves", "is_over", "pass_limit"),
    [
        (PASSES * 2, False, 0),
        (PASSES * 3, True, 0),
        (PASSES * 2 + ">ann: AEIMOST (AEIMOST) -9 -9\n>bob: AEINORT (AEINORT) -7 -7\n", True, 4),
        ("#tilewright-rules spanish\n" + PASSES * 2, True, 4),
    ],
)
def test_spanish_stalls_as_on_woogles_unless_the_record_is_of_the_preset(moves, is_over, pass_limit):
    record = read(SPANISH + moves)
    assert (record.is_over, record.rules.pass_limit) == (is_over, pass_limit)
    assert read(record.to_gcg()).rules == record.rules
    assert tw.Position.from_cgp(record.position().to_cgp(), lexicon=record.lexicon).rules == record.rules


@pytest.mark.parametrize(("challenge", "players"), [("5pt", 2), ("double", 3), ("10pt-penalty", 2)])
def test_a_game_in_which_all_have_one_nick_is_the_same_game(challenge, players):
    game = random_game(replace(tw.Rules.load(), challenge=challenge, out_penalty=1), players=players, seed=2)
    record = tw.Record.from_game(game)
    same = read(re.sub(r"Player_\d", "x", record.to_gcg()))
    assert (same.turns, same.scores, len(same.warnings)) == (record.turns, record.scores, 1)
    assert read(same.to_gcg()).turns == record.turns


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
@pytest.mark.parametrize("named", ["#lexicon OSPS49", "#tile-distribution polish"])
def test_a_records_code_page_is_that_of_its_tiles(encoding, named):
    text = f"#player1 a Łucja\n#player2 b B\n{named}\n>a: ĄEKLMAŹ 8G MĄKA +20 20\n"
    record = read(text.encode(encoding))
    assert (record.players[0], record.turns[0].position.rack) == ("Łucja", "AĄEKLMŹ")


def test_a_record_that_fails_in_one_code_page_names_the_other():
    data = "#player1 a A\n#player2 b B\n#lexicon OSPS49\n>a: ĄEKLMAŚ 8G MĄKA +20 20\n".encode("iso8859-2")
    with pytest.raises(tw.FormatError, match="ISO8859-2 fits at least as well: name its encoding"):
        read(data)
    assert read(data, encoding="iso8859-2").turns[0].position.rack == "AĄEKLMŚ"


def test_an_encoding_that_is_given_overrules_the_files_own():
    data = "#character-encoding ISO-8859-1\n#player1 a Łucja\n".encode("cp852")
    assert read(data, encoding="cp852").players[0] == "Łucja"
