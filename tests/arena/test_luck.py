"""The luck of the draws, and the sequential test."""

import math
from dataclasses import replace
from random import Random
from statistics import correlation, fmean, stdev

import pytest

import tilewright as tw
from benchmarks.match_statistics import run_test
from tests.arena.small import SMALL, WORDS
from tilewright.arena.luck import AdjustedSums, LuckGauge
from tilewright.evaluation.searchers import new_searcher, score_only
from tilewright.game.bridge import compiled_rules
from tilewright.kernel.evaluation.equity import Valuation
from tilewright.kernel.flag import StopFlag
from tilewright.kernel.playouts.game import play_game


def hoarder():
    """It gives up anything to keep an S, so it often exchanges, and what it keeps is far from usual."""
    single = memoryview(bytearray(2 * 64 * 9)).cast("h")
    single[4 * 9] = single[4 * 9 + 1] = 3000
    single[1 * 9] = single[2 * 9] = -900
    return Valuation(compiled_rules(SMALL, WORDS), single=single)


@pytest.mark.parametrize(("searches", "turns"), [(0, None), (2, None), (2, 0), (2, 1), (2, 4)])
def test_luck_has_a_mean_of_zero_in_either_seat_and_when_a_game_is_cut_short(searches, turns):
    luck_of = LuckGauge.for_match([], SMALL, WORDS, searches).measurer()
    searcher, seats = new_searcher(SMALL, WORDS), [hoarder(), score_only(SMALL, WORDS)]
    for order in 1, -1:
        luck, margins = [], []
        for seed in range(3000):
            scores = play_game(searcher, seats[::order], seed, StopFlag(), moves := [])
            luck.append(luck_of(seed, moves[:turns]))
            margins.append(scores[0] - scores[1])
        assert abs(fmean(luck)) < 3.5 * stdev(luck) / math.sqrt(len(luck))
        assert correlation(luck, margins) > (0.05 if turns is None else 0)


def test_the_interval_narrows_and_more_so_with_searches():
    def width(result):
        return result.ci95[1] - result.ci95[0]

    weighed, searched = (tw.match("static", "greedy", pairs=120, seed=1, luck_searches=n) for n in (None, 2))
    assert replace(weighed, adjusted=None) == replace(searched, adjusted=None)
    assert width(searched.adjusted) < 0.9 * width(weighed.adjusted) < 0.9 * width(weighed)
    assert searched.adjusted.ci95[0] < 0.669 < searched.adjusted.ci95[1]


@pytest.mark.parametrize("rules", ["classic", "crossplay", SMALL])
def test_games_in_python_have_the_kernels_luck(rules):
    options = {"pairs": 3, "seed": 3, "rules": rules, "lexicon": WORDS if rules is SMALL else "english"}
    in_python = tw.match(tw.player("static").choose, "greedy", **options, luck_searches=2)
    assert in_python.adjusted == tw.match("static", "greedy", **options, luck_searches=2).adjusted
    assert in_python.adjusted.win_rate != in_python.win_rate


def test_a_player_against_itself_has_no_luck():
    assert tw.match("static", "static", pairs=3, luck_searches=2).adjusted.win_rate == 0.5


def test_a_test_ends_though_every_pair_lies_midway():
    assert run_test(lambda: (0.5, 0.0), 0.375, 0.625)[1] < 100


def test_luck_that_explains_nothing_is_soon_ignored():
    random, sums = Random(1), AdjustedSums()
    for _ in range(1000):
        sums.add(1.0, random.gauss(0, 0.2))
    low, high = sums.result(0).ci95
    assert low > 0.99 and high == 1


def test_a_test_ends_at_the_same_pair_on_any_threads_and_saves_no_more_games(tmp_path):
    options = {"seed": 5}
    one, three = (tw.match("static", "greedy", sprt=(0.4, 0.6), threads=n, **options) for n in (1, 3))
    assert one == three == tw.match("static", "greedy", sprt=(0.4, 0.6), save_to=tmp_path, **options)
    assert len(list(tmp_path.iterdir())) == one.games
    assert one.sprt.decision == "high" and one.sprt.llr >= one.sprt.bound
    assert replace(one, sprt=None) == tw.match("static", "greedy", pairs=one.pairs, **options)
    assert tw.match("static", "greedy", sprt=(0.4, 0.6), pairs=one.pairs - 1, **options).sprt.decision is None
    assert tw.match("greedy", "static", sprt=(0.4, 0.6), **options).sprt.decision == "low"


@pytest.mark.parametrize(
    ("shares", "gap"),
    [([0, 0.5, 0.5, 1], 0.1), ([0, 1], 0.15), ([0.5] * 18 + [0, 1], 0.05), ([0.5, 1, 1, 1], 0.1)],
)
def test_a_test_errs_at_most_one_time_in_twenty(shares, gap):
    random, truth = Random(1), fmean(shares)
    for right, low in ("low", truth), ("high", truth - gap):
        decisions = [run_test(lambda: (random.choice(shares), 0), low, low + gap)[0] for _ in range(400)]
        assert decisions.count(right) >= 400 * (0.95 - 0.025)


@pytest.mark.parametrize("sprt", [(0.5,), (0.6, 0.5), (0, 5), (50, 52), "ab", 0.5, (0.5, math.nan)])
def test_bad_bounds_are_refused(sprt):
    with pytest.raises(tw.FormatError, match="two rising win rates"):
        tw.match("static", "greedy", sprt=sprt)
