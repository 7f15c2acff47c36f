"""The cause of a mistake, from verdicts whose figures are given."""

import re

import pytest

import tilewright as tw
from tilewright.game.position import state_of
from tilewright.reviews.causes import cause_of
from tilewright.reviews.grading import Loss
from tilewright.reviews.verdict import Choice, Verdict

ZERDA = "15/15/15/15/15/15/15/3ZERDA7/15/15/15/15/15/15/15"


def judged(rack, moves, win_a_point=0.002):
    """`moves` gives the points that each loses. The first is the best, and the last was played."""
    position = tw.Position.from_cgp(f"{ZERDA} {rack}/ 0/50 0")
    choices = [
        Choice(position.parse_move(move), 40 - lost, 0.6 - lost * win_a_point) for move, lost in moves.items()
    ]
    lost = [*moves.values()][-1]
    verdict = Verdict("simulation", tuple(choices), choices[-1], loss=Loss(lost, 0, lost * win_a_point))
    return cause_of(state_of(position), verdict, choices[-1].move, None)


@pytest.mark.parametrize(
    ("rack", "moves", "cause"),
    [
        ("CELNOOT", {"F4 CONTROLE": 0, "D8 ZONE": 40}, "word"),
        ("CELNOOT", {"F4 CONTROLE": 0, "D8 ZOO": 30, "D8 ZONE": 40}, "word"),
        ("AEINRST", {"F2 TRAINERS": 0, "D8 ZIT": 40}, "vision"),
        ("AEINRST", {"E5 ARSENITE": 0, "F2 TRAINERS": 2, "D8 ZIT": 40}, "vision"),
        ("?EINOST", {"D8 ZONE": 0, "D8 ZoNES": 25}, "leave"),
        ("AEINRST", {"F2 TRAINERS": 0, "F1 STRAINER": 20}, "board"),
    ],
)
def test_causes_and_parts_that_add_up_to_the_loss(rack, moves, cause):
    found, (first, *_) = judged(rack, moves)
    parts = re.findall(r"([-+]\d+) in", first)
    assert (found, sum(map(int, parts))) == (cause, [*moves.values()][-1])


def test_where_a_common_word_would_have_done_that_move_shows_the_cause():
    cause, (best, cure) = judged("?EINOST", {"E4 NOISETtE": 0, "D8 ZONE": 10, "D8 ZoNES": 35})
    assert cause == "leave"
    assert best.startswith("E4 NOIS(E)TtE wins about 7.0% more often, and gains about 35 points")
    assert cure.startswith("Without NOISETTE, D8 (Z)ONE saves over half of that")


def test_a_move_that_gives_up_points_to_win_more_often_plays_the_board():
    cause, (sentence,) = judged("AEINRST", {"D8 ZIT": 0, "D8 ZITS": -6}, win_a_point=-0.01)
    assert cause == "board"
    assert sentence.startswith("D8 (Z)IT wins about 6.0% more often, though it gives up about 6 points")
