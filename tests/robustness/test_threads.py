"""Every threaded search, on several threads and with progress read as it runs. `make races` runs these."""

import threading
from dataclasses import replace
from functools import reduce

import pytest

import tilewright as tw
from tests.evaluation.positions import MID_GAME
from tests.game.samples import POCKET
from tests.search.samples import CASES, ENDLESS, ONE_IN_THE_BAG, THREE_IN_THE_BAG
from tests.search.small_games import small_game, small_rules
from tilewright import control

WORDS = "english-d0"


@pytest.fixture(autouse=True)
def frequent_reports(monkeypatch):
    monkeypatch.setattr(control, "_REPORT_SECONDS", 0)


def alike_on_any_threads(search, *arguments, **options):
    """The results on four threads, which come first so that they meet empty caches, and on one."""
    return [search(*arguments, threads=threads, progress=repr, **options) for threads in (4, 1)]


def stopped_after(reports):
    stop, seen = threading.Event(), []

    def progress(result):
        seen.append(result)
        if len(seen) >= reports:
            stop.set()

    return {"stop": stop, "progress": progress, "threads": 4}


@pytest.mark.parametrize("player", ["static", "greedy"])
def test_selfplay(player):
    many, one = alike_on_any_threads(tw.selfplay, player, games=120, lexicon=WORDS, seed=1)
    assert many == one and many.games == 120


def test_simulation():
    position = tw.Position.from_cgp(MID_GAME, lexicon=WORDS)
    many, one = alike_on_any_threads(tw.simulate, position, candidates=4, rollouts=200, early_stop=False)
    assert many == one and many.rollouts == 800


def test_inference_and_a_simulation_from_it():
    position = tw.Position(lexicon=WORDS).play("8G JUNK").with_rack("EEIRSTU")
    many, one = alike_on_any_threads(tw.infer, position, samples=2000)
    assert many == one and many.racks
    assert tw.simulate(position, candidates=2, rollouts=50, inference=many, threads=4).rollouts


def test_endgame():
    many, one = alike_on_any_threads(tw.solve_endgame, small_game(small_rules("box"), 1).position, top=5)
    assert [each.value for each in many.moves] == [each.value for each in one.moves]


def test_a_stopped_endgame_has_a_line_that_ends_the_game():
    position = tw.Position.from_cgp(ENDLESS)
    hard = tw.solve_endgame(position, include=["pass"], memory_mb=16, **stopped_after(40))
    assert not hard.proven
    for found in hard.moves:
        assert reduce(tw.Position.play, found.line, position).is_over


@pytest.mark.parametrize("case", CASES[:3], ids=range(3))
def test_a_search_that_is_stopped_keeps_the_value_that_it_has_proven(case):
    stop = threading.Event()
    position = tw.Position.from_cgp(case["cgp"])
    found = tw.solve_endgame(
        position, top=100, memory_mb=16, threads=4, stop=stop, progress=lambda now: now.proven and stop.set()
    )
    assert (found.proven, found.value) == (True, case["value"])


def test_preendgame():
    position = small_game(small_rules("box"), 1, bag_size=1).position
    many, one = alike_on_any_threads(tw.solve_preendgame, position, candidates=3)
    assert [(each.win, each.spread) for each in many.candidates] == [
        (each.win, each.spread) for each in one.candidates
    ]
    for cgp in ONE_IN_THE_BAG, THREE_IN_THE_BAG:
        assert tw.solve_preendgame(tw.Position.from_cgp(cgp), memory_mb=16, **stopped_after(40)).candidates


def test_training():
    many, one = alike_on_any_threads(tw.train, replace(POCKET, rack_size=3), "english-d2", racks=100_000)
    assert many.finished and many.as_dict() == one.as_dict()


def test_a_network_shared_by_threads():
    many, one = alike_on_any_threads(tw.match, "learned", "static", pairs=12, seed=1)
    assert many.as_dict() == one.as_dict()
