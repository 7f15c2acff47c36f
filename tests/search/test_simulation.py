import threading
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import tilewright as tw
from tests.evaluation.positions import MID_GAME, lexicon_for, positions_of_game, random_valuation
from tests.search.rollouts import roll_out
from tests.states import changed
from tilewright.evaluation.equity import appraise, best_by
from tilewright.evaluation.prospects import Judge
from tilewright.evaluation.searchers import score_only
from tilewright.game.ending import Countdown
from tilewright.game.position import state_of
from tilewright.search.comparison import PairedComparison


@pytest.fixture(scope="module")
def position():
    return tw.Position.from_cgp(MID_GAME, lexicon="english-d0")


def test_taking_out_the_luck_of_a_draw_narrows_rollouts_and_moves_no_mean(position):
    network = Judge(state_of(position), None, None).compiled
    moves = [tw.best_move(position), position.parse_move("exchange GLO")]
    plain, less_luck = (
        roll_out(position, network.valuation, moves, 2, samples=1500, network=each)[..., 0]
        for each in (None, network)
    )
    luck = plain - less_luck
    assert (abs(luck.mean(axis=0)) < 3 * luck.std(axis=0) / len(luck) ** 0.5).all()
    assert (less_luck.var(axis=0) < 0.9 * plain.var(axis=0)).all()


@pytest.mark.parametrize("preset", ["classic", "super", "crossplay", "spanish"])
def test_sharing_replies_between_candidates_changes_nothing(preset):
    rules, random = tw.Rules.load(preset), Random(preset)
    lexicon = lexicon_for(rules)
    valuation = random_valuation(rules, lexicon, random)
    for position in positions_of_game(rules, lexicon, valuation, 1):
        moves = random.choices(position.moves(), k=12)
        shared, plain = (
            roll_out(position, valuation, moves, 2, share_replies=share) for share in (True, False)
        )
        assert (shared == plain).all()


def test_one_ply_against_a_known_rack_is_the_plain_reply(position):
    valuation, moves = score_only(position.rules, position.lexicon), position.moves()[:40:4]
    results = roll_out(position, valuation, moves, 1, position.rules.tiles.encode_rack("DEHIRTW"))
    leaves = tw.Leaves.default(position.rules, position.lexicon)
    for move, (win, equity) in zip(moves, results[0], strict=True):
        after = position.play(move).with_rack("DEHIRTW")
        reply = best_by(state_of(after), valuation)
        unseen = len(position.unseen) - len(move.tiles) - len(reply.tiles)
        assert equity == move.score - reply.score
        assert win == pytest.approx(leaves.win_chance(int(50 - 64 + equity), unseen), abs=1e-4)


def test_no_plies_gives_the_score_and_the_leave(position):
    for entry in tw.simulate(position, plies=0, rollouts=2).candidates:
        value = tw.Leaves.default(position.rules, position.lexicon).value(entry.leave)
        assert entry.equity == pytest.approx(entry.move.score + value, abs=0.011)


@pytest.mark.parametrize("early_stop", [True, False])
def test_the_result_depends_on_the_seed_and_not_on_the_threads(position, early_stop):
    one, three, other = (
        tw.simulate(position, rollouts=150, early_stop=early_stop, seed=seed, threads=threads)
        for seed, threads in [(1, 1), (1, 3), (2, 1)]
    )
    assert one == three != other
    assert (one.rollouts < 1500) == early_stop
    order = [(entry.win, entry.equity) for entry in one.candidates]
    assert order == sorted(order, reverse=True)


def test_candidates_include_an_exchange_a_short_play_and_those_asked_for(position):
    moves = [entry.move for entry in tw.simulate(position, rollouts=2, include=["pass", "pass"]).candidates]
    assert len(moves) == 11 and tw.best_move(position) in moves
    assert {"exchange", "pass"} < {move.kind for move in moves}
    assert any(move.kind == "play" and len(move.tiles) <= 2 for move in moves)


def test_a_pass_that_ends_the_game_ahead_wins_for_sure():
    position = tw.Position.from_cgp(MID_GAME.replace("50/64 0", "120/64 5"), lexicon="english-d0")
    best = tw.simulate(position, rollouts=50).candidates[0]
    assert best.move.kind != "play" and best.win == 1


def test_known_tiles_of_the_opponent_matter(position):
    weak, strong = (
        tw.simulate(position, rollouts=60, opponent_tiles=tiles).candidates[0].win
        for tiles in ("QVVWU", "?SERT")
    )
    assert weak > strong + 0.1


def test_a_stopped_simulation_still_answers(position):
    stop, seen = threading.Event(), []
    result = tw.simulate(
        position,
        rollouts=10**8,
        early_stop=False,
        stop=stop,
        progress=lambda so_far: (seen.append(so_far), stop.set()),
    )
    assert 0 < seen[0].rollouts <= result.rollouts < 10**8
    assert tw.simulate(position, seconds=0).candidates[0].rollouts >= 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent_tiles": "ZZ"}, "too many Z"),
        ({"opponent_tiles": "EEEEEEEE"}, "8 tiles"),
        ({"plies": -1}, "plies"),
        ({"rollouts": 0}, "rollouts"),
        ({"candidates": 0}, "1 to 1,000 moves"),
        ({"include": ["8A QQ"]}, "."),
        ({"threads": 0}, "threads"),
        ({"seconds": float("nan")}, "seconds"),
    ],
)
def test_bad_options_are_named(position, options, message):
    with pytest.raises(tw.TilewrightError, match=message):
        tw.simulate(position, **options)


def test_positions_that_cannot_be_simulated(position):
    for bad, message in [
        (position.with_rack(""), "no tiles"),
        (changed(position, countdown=Countdown(6)), "over"),
        (tw.Game(players=3, seed=1).position, "for two"),
    ]:
        with pytest.raises(tw.PositionError, match=message):
            tw.simulate(bad)


def test_paired_differences_separate_what_the_error_bars_cannot():
    random = np.random.default_rng(1)
    luck = random.uniform(0.1, 0.9, (100, 1))
    wins = luck + np.array([0.01, 0, 0.01]) + random.normal(0, 0.005, (100, 3))
    comparison = PairedComparison(3)
    comparison.add(np.dstack([wins, np.zeros_like(wins)]))
    comparison.drop_losers()
    assert comparison.running.tolist() == [0, 2]
    assert comparison.estimates()[1].errors[0] > 0.02


def after_opening(text, rack="CELNOOT"):
    start = tw.Position(lexicon="english-d0")
    return changed(start.play(text), racks=(start.rules.tiles.encode_rack(rack), b""))


def test_inference_weighs_each_leave_by_its_draws_and_its_regret():
    position = after_opening("8D JUNKET")
    inference, unseen = tw.infer(position, threads=2), position.unseen
    weights = {}
    for tile in set(unseen):
        before = tw.Position(lexicon=position.lexicon, rack="JUNKET" + tile)
        best = max(
            entry.move.score + tw.Leaves.default(before.rules, before.lexicon).value(entry.leave)
            for entry in tw.rank_moves(before)[:30]
        )
        weights[tile] = unseen.count(tile) * np.exp(
            (appraise(state_of(before), before.parse_move("8D JUNKET")).equity - best) / 2
        )
    assert inference.exhaustive and inference == tw.infer(position, threads=1)
    for leave, chance in inference.leaves:
        assert chance == pytest.approx(weights[leave] / sum(weights.values()), abs=0.03)


def test_a_player_who_did_not_add_an_s_probably_has_none():
    chances = {tile: (chance, prior) for tile, chance, prior in tw.infer(after_opening("8D JUNKET")).tiles}
    assert chances["S"][0] < chances["S"][1] / 5


def test_an_exchange_of_unknown_tiles_suggests_good_ones_were_kept():
    position = after_opening("exchange 4")
    inference = tw.infer(position, samples=1500)
    chances = {tile: chance / prior for tile, chance, prior in inference.tiles}
    assert {len(leave) for leave, _ in inference.leaves} == {3} and chances["V"] < 0.5
    assert tw.simulate(position, rollouts=40, inference=inference) != tw.simulate(position, rollouts=40)


def test_simulation_deals_the_inferred_leave(position):
    sure = replace(
        tw.infer(position), leaves=(("?ERS", 1.0),), _codes=(position.rules.tiles.encode_rack("?ERS"),)
    )
    assert tw.simulate(position, rollouts=9, inference=sure) == tw.simulate(
        position, rollouts=9, opponent_tiles="?ERS"
    )


@pytest.mark.parametrize(("move", "reason"), [("pass", "was a pass"), ("8D QUICKLY", "kept no tiles")])
def test_nothing_to_infer(position, move, reason):
    for inference, words in (tw.infer(after_opening(move)), reason), (tw.infer(position), "no last move"):
        assert not inference.leaves and "nothing to infer" in inference.reason and words in inference.reason


@pytest.mark.parametrize(
    ("count", "draw"),
    [
        (3, lambda random, size: random.normal(0.5, 0.1, size)),
        (40, lambda random, size: (random.random(size) < 0.97).astype(float)),
    ],
)
def test_intervals_cover_with_few_rollouts_and_with_lopsided_games(count, draw):
    wins = draw(np.random.default_rng(1), (count, 1000))
    comparison = PairedComparison(1000)
    comparison.add(np.dstack([wins, wins]))
    covered = [abs(each.means[0] - wins.mean()) <= 1.96 * each.errors[0] for each in comparison.estimates()]
    assert np.mean(covered) > 0.93


def test_ctrl_c_between_batches_keeps_the_answer(position, monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    monkeypatch.setattr("tilewright.control.Control.report_is_due", interrupt)
    for search in (
        lambda stop: tw.simulate(position, stop=stop).rollouts,
        lambda stop: tw.infer(after_opening("8D JUNKET"), stop=stop, progress=print).racks,
    ):
        stop = threading.Event()
        assert search(stop) > 0 and stop.is_set()
