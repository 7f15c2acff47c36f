import json

import pytest

import tilewright as tw
from tests.records.samples import TINY
from tilewright.cli.main import build_app, run

CGP = "15/15/15/15/15/15/15/3ZERDA7/15/15/15/15/15/15/15 CELNOOT/ 0/50 0"
POSITION = tw.Position.from_cgp(CGP)


def test_the_sentences_give_the_numbers():
    found = tw.explain(POSITION, "F4 CONTROLE", "D8 ZONE")
    first, second = tw.replies(POSITION, ["F4 CONTROLE", "D8 ZONE"])
    leave = next(each for each in tw.rank_moves(POSITION) if each.move == second.move).leave_value
    assert (found.move.replies, found.rival.replies) == (first, second)
    assert found.sentences[:2] == (
        f"F4 CONT(R)OLE scores 64 and uses every tile; "
        f"D8 (Z)ONE scores 13 and keeps CLOT (worth {leave:+z.0f}).",
        f"After F4 CONT(R)OLE the opponent's reply averages about {first.score:.0f}, and is a bingo "
        f"{first.bingos:.0%} of the time; after D8 (Z)ONE, {second.score:.0f} and {second.bingos:.0%}.",
    )


def test_the_best_in_everyday_words_stands_beside_a_rare_one():
    found, common = tw.explain(POSITION, "F4 CONTROLE"), tw.Lexicon.load("english-d0")
    assert found.rare_words == ("CONTROLE",) and f"everyday words is {found.everyday.move}" in str(found)
    plain = [each for each in tw.rank_moves(POSITION) if all(word in common for word in each.move.words)]
    assert found.everyday in plain[:5]
    assert tw.explain(POSITION, "D8 ZONE").everyday is None


def test_a_lane_that_is_opened_or_closed_is_named():
    start = tw.Position(rack="CIKQUST").play("8H QUICK").with_rack("AERZYOS")
    passed, hooked = tw.replies(start, ["pass", "M7 OS"])
    before, after = ({lane.lane: lane.share for lane in each.lanes} for each in (passed, hooked))
    assert before["column M"] > 0.2 > after.get("column M", 0)
    assert f"M7 OS closes column M, where {before['column M']:.0%} of" in str(tw.explain(start, "M7 OS"))
    assert "closes column M" not in str(tw.explain(start, "M7 OS", "M7 AS"))
    assert "opens row 15" in str(tw.explain(start.with_rack("AEGNORS"), "K8 CORNAGES"))


def test_an_endgame_gives_its_line():
    start = tw.Position(TINY, rack="ACT").play("8G CAT").with_rack("DOE")
    slow = tw.solve_endgame(start, include=["I8 TO"], top=1).moves[-1]
    found = tw.explain(start, "I8 TOED", "I8 TO")
    assert (found.rival.line, found.rival.margin, found.rival.proven) == (slow.line, slow.value - 10, True)
    assert found.sentences[1] == f"I8 (T)OED ends the game, and wins by {found.move.margin}."
    assert f"with best play (proven): {slow.line[1]}" in found.sentences[2]


def test_the_command_best_gives_the_same(capsys):
    run(build_app(["best"]), "tilewright", ["best", "--cgp", CGP, "--seconds", "0", "--json"])
    reasons = json.loads(capsys.readouterr().out)["reasons"]
    assert reasons == tw.explain(POSITION, reasons["move"]["move"], reasons["rival"]["move"]).as_dict()


def test_there_is_nothing_to_explain_without_a_rack():
    with pytest.raises(tw.PositionError, match="rack"):
        tw.explain(POSITION.with_rack(""), "D8 ZONE")
