import json

import pytest

import tilewright as tw
from tests.records.samples import TINY
from tilewright.cli.main import build_app, run
from tilewright.control import Control
from tilewright.game.position import state_of
from tilewright.reviews.causes import ledger_of
from tilewright.reviews.explanation import Outcome, explain_under
from tilewright.search.replies import lanes_changed_by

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


def test_only_a_lane_that_a_move_touches_is_said_to_change():
    assert lanes_changed_by(POSITION.parse_move("D8 ZOO")) == [
        *(f"row {number}" for number in (7, 9, 10, 11)),
        *(f"column {name}" for name in "CDE"),
    ]


def test_who_empties_the_bag_is_said_and_no_leave_is_valued_so_late():
    game = tw.Game(seed=1)
    while game.position.bag_size > 4:
        game.play(next(each for each in tw.rank_moves(game.position) if len(each.move.placements) < 3).move)
    count, moves = game.position.bag_size, [each.move for each in tw.rank_moves(game.position)]
    long = next(move for move in moves if len(move.placements) >= count)
    short = next(move for move in moves if len(move.placements) == 1)
    found = tw.explain(game.position, long, short)
    assert f"{long} empties the bag; {short} leaves {count - 1} in the bag." in found.sentences
    assert "worth" not in str(found)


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


def test_the_command_best_takes_a_network(capsys, tmp_path):
    tw.Network.default("wwf").save(tmp_path / "other.network")
    wins = []
    for extra in [], ["--network", str(tmp_path / "other.network")]:
        run(build_app(["best"]), "tilewright", ["best", "--cgp", CGP, "--seconds", "0", "--json", *extra])
        wins.append(json.loads(capsys.readouterr().out)["win"])
    assert wins[0] != wins[1]


def test_there_is_nothing_to_explain_without_a_rack():
    with pytest.raises(tw.PositionError, match="rack"):
        tw.explain(POSITION.with_rack(""), "D8 ZONE")


def test_where_an_opening_lies_is_no_part_of_its_leave():
    opening = tw.Position(rack="AACDER?")
    ranked = {str(each.move): each.leave_value for each in tw.rank_moves(opening)}
    assert ranked["8D ChARADE"] != ranked["8D CRAAlED"]
    moves = map(opening.parse_move, ("8D ChARADE", "8D CRAAlED"))
    assert ledger_of(state_of(opening), *moves, 2, None) == (0, 0, 2)
    found = tw.explain(opening, "8D CARED", "8G CARED")
    assert found.move.leave_value == found.rival.leave_value


def test_an_endgames_line_has_no_idle_passes_and_going_out_is_no_estimate():
    position = tw.Position(TINY, rack="ACT").play("8G CAT").with_rack("EOS")
    state, out = state_of(position), position.parse_move("I8 TOES")
    slow, idle = position.parse_move("I8 TO"), position.parse_move("pass")
    line = slow, idle, idle, idle, out, idle, idle
    outcomes = [Outcome((out,), 20, False), Outcome(line, 3, False)]
    found = explain_under(state, Control(), [out, slow], None, 0, outcomes=outcomes)
    assert found.sentences[1] == "I8 (T)OES ends the game, and wins by 20."
    assert (found.rival.line, found.rival.proven) == ((slow, idle, out, idle, idle), False)
