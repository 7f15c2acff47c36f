"""The network's and the solver's parts in a simulation."""

from dataclasses import replace

import numpy as np
import pytest

import tilewright as tw
from tests.evaluation.positions import MID_GAME
from tests.records.samples import TINY
from tests.search.rollouts import roll_out
from tests.search.samples import ONE_IN_THE_BAG, THREE_IN_THE_BAG
from tilewright.control import Control
from tilewright.evaluation.margins import margin_wins
from tilewright.evaluation.prospects import Judge
from tilewright.game.bridge import compiled_rules
from tilewright.game.position import state_of
from tilewright.intervals import Z95
from tilewright.kernel.endgame.solver import quick_solver
from tilewright.search.analysis import Request, analyse_under
from tilewright.search.candidates import choose_candidates
from tilewright.search.comparison import PairedComparison
from tilewright.search.preendgame.scenarios import Scenario

MISJUDGED = (
    "1TOADYISH6/7E7/7I7/2AgATIZED5/2BOW2E2T4/5TARROWS3/3UVA4I4/ENCHAINS2B4/4U3PRIGGER/4D5L4/4O5L4/P2KUE9/"
    "I1NOX10/CLON4FLAGMEN/E2DATIVE2OATY EFMNORR/ 500/300 0"
)


@pytest.fixture(scope="module")
def position():
    return tw.Position.from_cgp(MID_GAME)


def test_the_solver_judges_a_rollout_as_it_does_that_endgame():
    position = tw.Position.from_cgp(ONE_IN_THE_BAG)
    state, moves = state_of(position), [each.move for each in tw.rank_moves(position, top=4)]
    network, solver = (
        Judge(state, None, None).compiled,
        quick_solver(compiled_rules(state.rules, state.lexicon)),
    )
    bag, theirs = state.unseen[:1], state.unseen[1:]
    options = {"samples": 1, "network": network, "judged": 1}
    (results,) = roll_out(position, network.valuation, moves, 12, theirs, solver=solver, **options)
    for move, (win, gain) in zip(moves, results, strict=True):
        after = Scenario(state.squares, state.rack, theirs, bag, state.countdown, state.lead).after(
            move, state.rules
        )
        solver.load(after.squares, after.own, after.other, after.countdown)
        assert gain == move.score - solver.try_quickly(2)
        assert win == pytest.approx(margin_wins(state.lead + gain, False), abs=0.0011)
    assert (results != roll_out(position, network.valuation, moves, 12, theirs, **options)[0]).any()


@pytest.mark.parametrize(("cgp", "plies"), [(MID_GAME, 2), (ONE_IN_THE_BAG, 12)], ids=["network", "solver"])
def test_a_judged_rollout_stands_for_those_that_are_not(cgp, plies):
    position = tw.Position.from_cgp(cgp)
    network, moves = Judge(state_of(position), None, None).compiled, [tw.best_move(position)]
    solver = quick_solver(compiled_rules(position.rules, position.lexicon))
    none, every, fourth = (
        roll_out(
            position,
            network.valuation,
            moves,
            plies,
            samples=12,
            solver=solver,
            network=network,
            judged=judged,
        )
        for judged in (0, 1, 4)
    )
    weights = np.array([4, 0, 0, 0] * 3)[:, None, None]
    assert (none[::4] != every[::4]).any()
    assert fourth == pytest.approx(none + weights * (every - none))


def test_a_prior_counts_for_ever_less():
    comparison = PairedComparison(2, np.array([[0.55, 0], [0.45, 0]]))
    gaps = []
    for _ in range(2):
        comparison.add(np.tile([[0.5, 0], [0.5, 0]], (60, 1, 1)))
        first, second = (each.means[0] for each in comparison.estimates())
        assert first + second == pytest.approx(1)
        gaps.append(first - second)
    assert gaps == pytest.approx([0.1 / 2, 0.1 / 3])


def test_a_prior_cannot_drop_a_move_that_wins_every_rollout():
    comparison = PairedComparison(2, np.array([[0.9, 0], [0.1, 0]]))
    while len(comparison.running) > 1:
        comparison.add(np.tile([[0.95, 0], [1.0, 0]], (32, 1, 1)))
        comparison.drop_losers()
    assert list(comparison.running) == [1]


def test_the_error_of_a_gap_is_that_of_the_paired_differences():
    random = np.random.default_rng(1)
    results = random.normal(0.5, 0.2, (200, 1, 2)) + random.normal(0, 0.05, (200, 3, 2))
    results[:, 2, 0] -= 0.1
    comparison = PairedComparison(3)
    comparison.add(results)
    expected = (results - results[:, :1]).std(axis=0, ddof=1) / 200**0.5
    assert comparison.gap_errors(0) == pytest.approx(expected)
    comparison.drop_losers()
    assert 2 not in comparison.running
    assert (comparison.gap_errors(0) >= expected - 1e-12).all()


def test_the_gaps_of_two_seeds_agree_within_their_errors(position):
    moves = ["7F TOLA", "G7 ADO", "D8 ZOA", "exchange AGO"]
    position = position.with_rack("AAGLNOV")
    found = [tw.analyse(position, effort="quick", top=1, include=moves, seed=seed).moves for seed in range(8)]
    misses = []
    for one, other in zip(found[::2], found[1::2], strict=True):
        assert one[0].win_loss_error == 0 < min(each.win_loss_error for each in one[1:])
        if one[0].move == other[0].move:
            for a, b in ((a, b) for a in one[1:] for b in other[1:] if a.move == b.move):
                apart = (one[0].win - a.win) - (other[0].win - b.win)
                misses.append(abs(apart) > Z95 * np.hypot(a.win_loss_error, b.win_loss_error))
    assert len(misses) >= 4 and np.mean(misses) < 0.25


def test_the_networks_choice_is_a_candidate_beside_that_of_equity():
    game, differed = tw.Game(seed=1), 0
    while game.position.bag_size:
        state = state_of(game.position)
        first, favourite = tw.best_move(game.position), tw.assess_moves(game.position, top=1)[0].move
        chosen = choose_candidates(state, 1, (), None, Judge(state, None, None))
        assert {each.move for each in chosen} == {first, favourite}
        differed += first != favourite
        game.play(first)
    assert differed


def test_another_network_guides_otherwise_and_a_game_with_none_is_simulated_plainly(position, tmp_path):
    tw.Network.default("wwf").save(tmp_path / "other.network")
    usual, other = (
        tw.analyse(position, effort="quick", network=each) for each in (None, tmp_path / "other.network")
    )
    assert usual.moves != other.moves

    small = tw.Position(replace(TINY, rack_size=2), "english").with_rack("AT")
    assert not tw.Network.default(small.rules).games
    plain = tw.simulate(small, candidates=10, plies=2, rollouts=160).candidates
    analysed = tw.analyse(small, effort="quick").moves
    assert [(each.move, each.win) for each in analysed] == [(each.move, each.win) for each in plain]
    with pytest.raises(tw.TilewrightError, match="other letters"):
        tw.analyse(small, network=tmp_path / "other.network")


def with_scores(cgp, scores):
    board, racks, _, rest = cgp.split(maxsplit=3)
    return tw.Position.from_cgp(f"{board} {racks} {scores} {rest}")


def test_a_long_lead_does_not_favour_the_pass_in_a_preendgame():
    position = with_scores(THREE_IN_THE_BAG, "500/300")
    best, *rest = tw.analyse(position, effort="quick", top=3, include=["pass"]).moves
    (passed,) = (each for each in rest if each.move.kind == "pass")
    assert best.spread > passed.spread and best.win == passed.win == 0.999


def test_the_first_move_by_equity_is_solved_though_rollouts_misjudge_it():
    best = tw.analyse(tw.Position.from_cgp(MISJUDGED), effort="quick", top=3).best
    assert (str(best.move), best.spread > 0) == ("O4 FORME(R)", True)


def test_a_pass_has_no_prior(position):
    early, whole = (
        next(
            each
            for each in analyse_under(state_of(position), Control(), request).moves
            if each.move.kind == "pass"
        )
        for request in (Request("quick", ["pass"]), Request("quick", ["pass"], only_included=True))
    )
    assert abs(early.spread - whole.spread) < 3 * early.spread_error


@pytest.mark.parametrize("scores", ["50/64", "900/64", "50/900"])
def test_the_briefest_simulation_shows_no_certainty_and_a_possible_error(scores):
    for each in tw.analyse(with_scores(MID_GAME, scores), seconds=0).moves:
        assert 0 < each.win < 1 and 0 < each.win_error < 0.5
