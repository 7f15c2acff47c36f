"""Grades, challenges and stored turns."""

import json
import threading
from dataclasses import replace
from functools import cache

import pytest

import tilewright as tw
from tests.records.samples import GAME, HEADER, TINY
from tilewright.game.position import state_of
from tilewright.reviews import judging, wording
from tilewright.reviews.grading import Loss, grade_of
from tilewright.reviews.review import restore
from tilewright.reviews.verdict import BUDGETS, judge_move

JUDGED = HEADER + "#lexicon english\n"
GOES_OUT = JUDGED + ">ann: ACT 8G CAT +10 10\n>bob: DOZ G8 .OZ +15 15\n>ann: AES 11E SAE +21 31\n"
EARLY = state_of(tw.Position(rack="AEINRST"))
LATE = state_of(tw.Position(replace(TINY, rack_size=4), rack="ACTS"))
ENDGAME = state_of(tw.Position(TINY, rack="ACT").play("8G CAT").with_rack("ADZ"))


@cache
def reviewed(text, challenge=None):
    rules = challenge and replace(tw.Rules.load(), challenge=challenge)
    return tw.review(tw.Record.from_gcg(text, rules=rules), threads=1)


@pytest.mark.parametrize(
    ("state", "best_win", "loss", "grade"),
    [
        (EARLY, 0.5, Loss(30, 0, 0.002, 0), "good"),
        (EARLY, 0.5, Loss(1, 0, 0.03, 0.001), "small"),
        (EARLY, 0.5, Loss(1, 0, 0.031, 0.001), "medium"),
        (EARLY, 0.5, Loss(1, 0, 0.071, 0.001), "large"),
        (EARLY, 0.5, Loss(9, 0, 0.05, 0.03), "good"),
        (EARLY, 0.004, Loss(15, 1, 0.002, 0), "small"),
        (EARLY, 0.999, Loss(16, 1, 0.001, 0), "medium"),
        (EARLY, 0.999, Loss(31, 1, 0.001, 0), "large"),
        (EARLY, 0.999, Loss(31, 1, 0.01, 0), "small"),
        (EARLY, None, Loss(16), "medium"),
        (LATE, 0.5, Loss(8, 1, 0, 0), "medium"),
        (LATE, 0.5, Loss(40, 1, 0.02, 0.001), "small"),
        (ENDGAME, 1, Loss(7, 0, 0, 0), "small"),
        (ENDGAME, 1, Loss(16, 0, 0, 0), "large"),
    ],
)
def test_the_scale(state, best_win, loss, grade):
    assert grade_of(state, best_win, loss) == grade


def test_a_phony_that_stood_is_never_best_and_letting_it_stand_is_a_mistake():
    text = JUDGED + ">ann: AEQRTUZ 8D QUARTEZ +120 120\n>bob: EILNORS - +0 0\n"
    position = tw.Record.from_gcg(text).position(2)
    best = judge_move(position, "pass").best.move
    phony, reply = reviewed(text.replace("- +0 0", f"{best} +{best.score} {best.score}")).turns
    assert (phony.cause, phony.played.move.kind, phony.chance > 0.6) == ("phony", "pass", True)
    assert phony.grade in ("medium", "large") and "QUARTEZ is not valid" in phony.explanation[0]
    assert (reply.grade, reply.cause, reply.equity_loss > 60) == ("large", "challenge", True)
    assert reply.explanation[0].startswith("Challenging QUARTEZ would have taken off 120 points")
    assert wording.best(reply).startswith("challenge, then ")


def test_a_valid_play_that_is_challenged_costs_the_turn_or_the_points():
    opening = JUDGED + ">ann: AEQRTUZ 8D QUARTZ +68 68\n"
    lost = reviewed(opening + ">bob: EILNORS - +0 0\n#note #unsuccessful-challenge\n").turns[1]
    assert (lost.grade, lost.cause, lost.missed_words) == ("large", "challenge", ())
    assert lost.explanation[0] == "Challenging 8D QUARTZ lost this turn."
    reply = ">bob: EILNORS J2 NEROLIS +0\n"
    best = judge_move(
        tw.Record.from_gcg(opening + ">ann: (challenge) +5 73\n" + reply).position(2), "pass"
    ).best
    text = opening + f">ann: (challenge) +5 73\n>bob: EILNORS {best.move} +{best.move.score}\n"
    paid = reviewed(text, "5pt").turns[1]
    assert (paid.grade, paid.cause, paid.equity_loss) == ("small", "challenge", 5)
    assert 0.005 < paid.win_loss < 0.03 and "gave away 5 points" in paid.explanation[0]


def ended(text, challenge="5pt"):
    """The review of a tiny game in which Bob's only turn is the best, and Ann then goes out."""
    record = tw.Record.from_gcg(text, rules=replace(TINY, challenge=challenge))
    review = tw.review(record, threads=1)
    assert restore(record, json.loads(json.dumps(review.to_data()))).as_dict() == review.as_dict()
    return review


def test_a_challenge_of_the_last_play_is_charged_to_the_turn_before_it():
    text, plain, bonus = GOES_OUT, ended(GOES_OUT), ">ann: (challenge) +5 36\n"
    turn = ended(text + bonus).turns[1]
    assert (plain.turns[1].grade, plain.record.scores) == ("best", (35, 15))
    assert (turn.grade, turn.cause, turn.equity_loss, turn.graded_by) == ("small", "challenge", 5, "spread")
    assert turn.explanation == ("The last play, 11E SAE, was valid, and challenging it gave away 5 points.",)
    assert wording.best(turn) == "G8 (C)OZ 15, then no challenge"
    assert restore(ended(text + bonus).record, plain.to_data()).turns[1].skipped == "stopped"

    turn = ended(text + bonus + ">ann: (time) -22 14\n").turns[1]
    assert (turn.grade, turn.blown_endgame, turn.win_loss) == ("large", True, 1)
    assert turn.explanation[0].endswith("gave away 5 points, and the game.")
    assert ended(text + ">bob: D - +0 15\n", "double").turns[1].grade == "best"


def test_letting_a_phony_go_out_is_measured_by_the_endgame_without_it():
    text = GOES_OUT.replace("SAE", "ASE")
    review = ended(text)
    off = tw.Record.from_gcg(text + ">ann: AES -- -21 10\n", rules=TINY).position()
    margin = 15 - 10 + tw.solve_endgame(off, threads=1).value
    turn = review.turns[1]
    assert (review.record.scores, margin > 0, review.turns[2].cause) == ((35, 15), True, "phony")
    assert (turn.cause, turn.blown_endgame, turn.equity_loss) == ("challenge", True, margin + 20)
    assert "made the phony ASE. Letting it stand gave away" in turn.explanation[0]


def test_a_blown_endgame_is_named_and_large():
    start = HEADER + ">ann: ACT 8G CAT +10 10\n"
    rules = replace(TINY, pass_limit=2)
    position = tw.Record.from_gcg(start + "#rack2 ADZ\n", rules=rules, lexicon="english").position()
    solved = tw.solve_endgame(position, top=100, threads=1)
    best, worse = solved.moves[0], next(each for each in solved.moves if each.value < solved.value)
    for lead, is_blown in (-best.value + 1, True), (-best.value - 1, False):
        text = start.replace("+10 10", f"+10 {-lead}") + f">bob: ADZ {worse.move} +{worse.move.score}\n"
        turn = tw.review(tw.Record.from_gcg(text, rules=rules, lexicon="english"), threads=1).turns[1]
        assert (turn.blown_endgame, turn.cause, turn.equity_loss_error) == (is_blown, "endgame", 0)
        assert turn.grade == (
            "large" if is_blown else grade_of(ENDGAME, 0, Loss(best.value - worse.value, 0, 0))
        )
        assert ("Blown endgame" in wording.remarks(turn)) == is_blown
        assert f"{'wins' if is_blown else 'loses'} by 1" in " ".join(turn.explanation)


def test_any_move_can_be_judged():
    position = tw.Position(rack="AEINRST")
    poor = judge_move(position, "8G AT")
    assert (poor.grade, poor.is_near_best, len(poor.near_best) > 1) == ("large", False, True)
    assert judge_move(position, poor.near_best[1], rivals=[poor.best.move]).is_near_best


def test_stored_turns_give_the_same_review_with_no_search(monkeypatch):
    review = reviewed("#lexicon english\n" + GAME)
    rows = json.loads(json.dumps(review.to_data()))
    monkeypatch.setattr(judging, "judge", None)
    for again in restore(review.record, rows), tw.review(review.record, resume=rows):
        assert (again.as_dict(), again.to_data(), again.is_complete) == (review.as_dict(), rows, True)
    part = restore(review.record, rows[:2])
    assert [turn.skipped for turn in part.turns] == [None, None, "stopped", "stopped", "stopped"]
    assert not part.is_complete and "stopped after 2 of 5 turns" in wording.setting(part)


def test_an_amended_turn_is_judged_again_with_those_that_rest_on_it():
    rows = reviewed("#lexicon english\n" + GAME).to_data()
    amended = tw.Record.from_gcg("#lexicon english\n" + GAME.replace("?EERSTY", "?EERTTY"))
    assert [turn.skipped for turn in restore(amended, rows).turns] == [None, None, *["stopped"] * 3]
    other_words = tw.Record.from_gcg(GAME, lexicon="english-d0")
    assert {turn.skipped for turn in restore(other_words, rows).turns} == {"stopped"}


def test_a_deep_review_that_stops_keeps_the_quick_findings(monkeypatch):
    quick, stop = reviewed("#lexicon english\n" + GAME), threading.Event()
    monkeypatch.setitem(BUDGETS, "deep", BUDGETS["quick"])
    part = tw.review(
        quick.record, deep=True, resume=quick.to_data(), progress=lambda _: stop.set(), stop=stop
    )
    assert [row["deep"] for row in part.to_data()] == [True, False, False, False, False]
    assert (part.to_data()[1:], part.is_complete) == (quick.to_data()[1:], False)


@pytest.mark.parametrize(("change", "message"), [({"version": 2}, "later"), ({"verdict": [1]}, "no turn of")])
def test_a_bad_stored_turn_is_refused(change, message):
    review = reviewed("#lexicon english\n" + GAME)
    with pytest.raises(tw.FormatError, match=message):
        tw.review(review.record, resume=[review.to_data()[0] | change])
