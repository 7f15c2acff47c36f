import json
import threading
from dataclasses import replace

import numpy as np
import pytest

import tilewright as tw
from tests.evaluation.positions import MID_GAME
from tests.search.samples import CASES, ENDLESS, ONE_IN_THE_BAG, THREE_IN_THE_BAG
from tests.search.small_games import small_game, small_rules
from tilewright import control
from tilewright.evaluation.margins import margin_wins
from tilewright.search import endgame

STAGES = {"simulation": MID_GAME, "endgame": ENDLESS, "preendgame": THREE_IN_THE_BAG}


def at(cgp, **options):
    return tw.Position.from_cgp(cgp, **options)


def kinds(analysis):
    return [note.kind for note in analysis.notes]


@pytest.mark.parametrize(("method", "cgp"), STAGES.items(), ids=STAGES)
def test_an_effort_gives_one_answer_on_any_threads_and_however_it_is_watched(method, cgp, monkeypatch):
    position = at(cgp)
    last = position.moves()[40]
    alone = tw.analyse(position, effort="quick", top=3, include=[last, "pass"], threads=1)
    monkeypatch.setattr(control, "_REPORT_SECONDS", 0)
    reports = []
    watched = tw.analyse(
        position, effort="quick", top=3, include=[last, "pass"], threads=4, progress=reports.append
    )
    assert alone == watched and reports
    assert (alone.method, alone.proven) == (method, False)
    assert {last, position.parse_move("pass")} < {each.move for each in alone.moves} and len(alone.moves) <= 5
    for each in alone.moves:
        assert each.line[0] == each.move
        assert 0 <= each.win <= 1 and (each.win_error == 0) == each.proven
        assert sorted(each.leave + each.move.tiles) == sorted(position.rack)
    assert json.loads(json.dumps(alone.as_dict()))["moves"][0]["line"][0] == str(alone.best.move)


def test_more_effort_is_more_work_and_the_seed_matters():
    quick, other, normal = (
        tw.analyse(at(MID_GAME), effort=effort, seed=seed)
        for effort, seed in [("quick", 1), ("quick", 2), (None, 1)]
    )
    assert quick != other and normal.rollouts > quick.rollouts


def test_a_proven_endgame_has_exact_figures_and_a_line_that_reaches_them():
    position = at(CASES[0]["cgp"])
    analysis = tw.analyse(position, top=2)
    best = analysis.best
    assert (analysis.proven, best.spread, best.win, best.win_error) == (True, CASES[0]["value"], 1, 0)
    game = tw.Game.from_position(position)
    for move in best.line:
        game.play(move)
    assert game.is_over
    assert game.scores[0] - game.scores[1] == position.scores[0] - position.scores[1] + best.spread


def test_an_unproven_lead_wins_the_same_whoever_asks():
    draft = tw.Draft.from_cgp(ENDLESS)
    gain = tw.solve_endgame(draft.to_position(), seconds=0).value
    position = draft.with_scores([310 - gain, 300]).to_position()
    wins = {tw.advise(position, seconds=0).win, tw.analyse(position, seconds=0, top=1).best.win}
    assert wins == {margin_wins(10, proven=False)} and 0.5 < min(wins) < 1


def test_a_known_rack_leaves_one_draw():
    known = at(ONE_IN_THE_BAG.replace("CDDIIIJ/", "CDDIIIJ/EGKOSUU"))
    analysis = tw.analyse(known, effort="quick", top=2)
    assert [draw.tiles for draw in analysis.best.draws] == ["V"] and "known_tiles" in kinds(analysis)


def test_known_tiles_change_a_simulation():
    blind, told = (
        tw.analyse(at(MID_GAME.replace("S/ ", f"S/{tiles} ")), effort="quick") for tiles in ("", "QVVWW")
    )
    assert told.best.win > blind.best.win + 0.05


def test_a_short_rack_in_a_preendgame_is_simulated():
    position = at(ONE_IN_THE_BAG).with_rack("CDDIJ")
    analysis = tw.analyse(position, effort="quick")
    assert (position.bag_size, analysis.method, kinds(analysis)) == (
        3,
        "simulation",
        ["short_rack", "fallback"],
    )
    assert "needs a full rack" in tw.advise(position, seconds=0).explanation


@pytest.mark.parametrize("method", [None, "simulation", "endgame"])
def test_three_players_are_answered_by_equity(method):
    position = tw.Game(lexicon="english-d0", players=3, seed=1).position
    analysis = tw.analyse(position, top=4, include=["pass"], method=method)
    assert [each.move for each in analysis.moves[:4]] == [each.move for each in tw.rank_moves(position)[:4]]
    assert (analysis.method, analysis.best.win, analysis.moves[4].move.kind) == ("static", None, "pass")
    assert kinds(analysis) == ["fallback"] and "this game has 3" in analysis.notes[0]


@pytest.mark.parametrize(
    ("cgp", "wanted", "used", "notes"),
    [
        (MID_GAME, "endgame", "simulation", ["fallback"]),
        (MID_GAME, "static", "static", []),
        (ENDLESS, "simulation", "simulation", []),
        (ENDLESS, "preendgame", "endgame", ["fallback"]),
    ],
    ids=range(4),
)
def test_a_method_that_is_asked_for_is_used_if_it_can_be(cgp, wanted, used, notes):
    analysis = tw.analyse(at(cgp), method=wanted, seconds=0)
    assert (analysis.method, kinds(analysis)) == (used, notes)


def test_past_the_solvers_limits_it_falls_back():
    classic = tw.Rules.load()
    tiles = replace(classic.tiles, values=(0, *[100] * 26))
    rules = replace(classic, layout=tw.Layout.from_rows(["Q" * 15] * 15), tiles=tiles)
    position = at(CASES[0]["cgp"], rules=rules)
    with pytest.raises(tw.LimitError):
        tw.solve_endgame(position)
    analysis = tw.analyse(position, effort="quick")
    assert analysis.method == "simulation" and "past the limits of the endgame solver" in analysis.notes[0]


def test_a_stop_before_the_first_round_still_gives_the_best_so_far(monkeypatch):
    stop, rank = threading.Event(), vars(endgame)["_Deepening"].__dict__["_rank"]

    def stopping(*arguments):
        stop.set()
        return rank(*arguments)

    monkeypatch.setattr("tilewright.search.endgame._Deepening._rank", stopping)
    assert 1 <= len(tw.solve_endgame(at(ENDLESS), top=100, stop=stop).moves) < 100


@pytest.mark.parametrize(
    ("cgp", "where"),
    [
        (MID_GAME, "sampling.new_searcher"),
        (MID_GAME, "sampling.Sampler.run"),
        (ENDLESS, "endgame._Deepening.result"),
        (THREE_IN_THE_BAG, "analysis.preendgame_under"),
    ],
)
def test_ctrl_c_before_a_search_has_anything_gives_the_ranking_by_equity(cgp, where, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(f"tilewright.search.{where}", interrupt)
    position, stop = at(cgp), threading.Event()
    analysis = tw.analyse(position, effort="quick", top=2, include=iter(["pass"]), stop=stop)
    wanted = [each.move for each in tw.rank_moves(position)[:2]] + [position.parse_move("pass")]
    assert [each.move for each in analysis.moves] == wanted
    assert (analysis.method, kinds(analysis), stop.is_set()) == ("static", ["interrupted"], True)
    assert "was stopped" in tw.advise(position, seconds=0).explanation


def test_a_last_turn_needs_a_rack_unless_the_mover_can_be_out_of_tiles():
    outcomes = set()
    for seed in range(6):
        game = small_game(small_rules("last turns"), seed)
        game.play(game.position.moves()[0])
        if game.is_over:
            continue
        position = game.position.with_rack("")
        outcomes.add(can_be_out := len(position.unseen) <= position.rules.rack_size)
        if can_be_out:
            assert tw.analyse(position, effort="quick").best.move.kind == "pass"
        else:
            with pytest.raises(tw.PositionError, match="give a rack"):
                tw.analyse(position, effort="quick")
    assert outcomes == {False, True}


def test_a_network_ranks_an_analysis_as_it_assesses_the_moves():
    position = at(MID_GAME)
    analysis = tw.analyse(position, evaluator=tw.Network.default(), top=3, include=["pass"])
    wanted = [*tw.assess_moves(position, top=3), *tw.assess_moves(position, "pass")]
    found, wanted = (
        [(each.move, each.win, each.spread) for each in moves] for moves in (analysis.moves, wanted)
    )
    assert found == wanted and analysis.method == "static" and not analysis.best.proven
    assert analysis.moves[0].value >= analysis.moves[1].value > analysis.moves[3].value


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"effort": "hard"}, "quick, normal, deep"),
        ({"method": "x"}, "static"),
        ({"top": 0}, "top"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_bad_options_are_named(options, words):
    with pytest.raises(tw.TilewrightError, match=words):
        tw.analyse(at(MID_GAME), **options)


def test_numpy_numbers_paths_and_inference_are_taken(tmp_path):
    position = tw.Position(lexicon="english-d0").play("8D JUNKET").with_rack("CELNOOT")
    path = tmp_path / "values.csv"
    path.write_text("S,30\nE,10\nQ,-20\n")
    plain = {"candidates": 3, "rollouts": 40, "plies": 2, "seed": 2**63 - 1, "threads": 2}
    wanted = tw.simulate(position, leaves=tw.Leaves.load(path), **plain)
    assert tw.simulate(position, leaves=path, **{key: np.int64(n) for key, n in plain.items()}) == wanted
    assert tw.rank_moves(position, str(path))[0].move == tw.best_move(position, path)
    inferred = tw.infer(position, seed=plain["seed"])
    assert tw.simulate(position, inference=True, **plain) == tw.simulate(
        position, inference=inferred, **plain
    )
    assert tw.analyse(position, effort="quick", inference=True) != tw.analyse(position, effort="quick")
