"""Where a race spends its rollouts, with candidates whose true worth is known."""

import numpy as np
import pytest

import tilewright as tw
from tilewright.control import Control
from tilewright.game.position import state_of
from tilewright.reviews.race import Race
from tilewright.reviews.verdict import BUDGETS

POSITION = tw.Position(rack="AEINRST")
MOVES = [each.move for each in tw.rank_moves(POSITION)[:4]]
QUICK = BUDGETS["quick"]


class Scripted:
    """Each candidate wins as often as is given, with luck that all share and luck of its own."""

    guide = None

    def __init__(self, wins, seed):
        random = np.random.default_rng(seed)
        luck = random.normal(0, 0.1, (QUICK.most, 1)) + random.normal(0, 0.08, (QUICK.most, len(wins)))
        self.moves, self.wins, self.spent = MOVES[: len(wins)], wins + luck, np.zeros(len(wins), int)

    def prior(self):
        return None

    def shown(self, win):
        return win, 1

    def run(self, chosen, samples):
        assert (self.spent[chosen] == samples.start).all()
        self.spent[chosen] += len(samples)
        wins = self.wins[samples.start : samples.stop, chosen]
        return np.stack([wins, 400 * (wins - 0.5)], axis=-1)


def raced(wins, seed=0, control=None):
    """The last candidate is the move made."""
    sampler = Scripted(wins, seed)
    return Race(state_of(POSITION), control or Control(), sampler, QUICK).settle(sampler.moves[-1]), sampler


def test_rollouts_go_to_the_move_whose_grade_is_in_doubt():
    clear, on_the_line = (raced([0.6, 0.4, 0.6 - gap])[1].spent for gap in (0.2, 0.03))
    assert clear.tolist() == [QUICK.screening] * 3
    assert on_the_line[1] == QUICK.screening and min(on_the_line[[0, 2]]) > 20 * QUICK.screening
    assert on_the_line.sum() < 1.5 * QUICK.total


def test_a_near_tie_goes_to_the_first_whatever_the_seed_and_a_clear_gap_does_not():
    assert {raced([0.6, 0.601, 0.5], seed)[0].best for seed in range(20)} == {MOVES[0]}
    assert {raced([0.6, 0.6, 0.63, 0.5], seed)[0].best for seed in range(20)} == {MOVES[2]}


def test_the_error_is_that_of_the_paired_difference():
    standing, sampler = raced([0.6, 0.55])
    count, loss = min(sampler.spent), standing.losses[MOVES[1]]
    gaps = sampler.wins[:count, 0] - sampler.wins[:count, 1]
    assert (loss.win, loss.win_error) == pytest.approx((gaps.mean(), gaps.std(ddof=1) / count**0.5))


def test_a_race_with_no_time_stands_on_its_screening():
    standing, sampler = raced([0.6, 0.57], control=Control(0))
    assert sampler.spent.tolist() == [QUICK.screening] * 2 and len(standing.losses) == 1
