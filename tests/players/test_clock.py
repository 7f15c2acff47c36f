"""The champion's sharing of a game's time, on a clock that only the searches move."""

import pytest

import tilewright as tw
from tests.evaluation.positions import MID_GAME
from tilewright import control
from tilewright.game.position import state_of
from tilewright.players.specs import built_in
from tilewright.search import analysis
from tilewright.search.clock import seconds_for_turn


@pytest.fixture
def given(monkeypatch):
    """The seconds of each search, which uses them all up."""
    seconds, real = [], analysis.analyse_under

    def search(state, turn, request):
        seconds.append(turn.seconds)
        return real(state, control.Control(), analysis.Request(method="static"))

    monkeypatch.setattr(analysis, "analyse_under", search)
    monkeypatch.setattr(control, "time", type("Time", (), {"monotonic": lambda: sum(seconds)}))
    return seconds


def play(mover, seed):
    game = tw.Game(seed=seed)
    seat = mover.start(game.rules, game.lexicon)
    while not game.is_over:
        game.play(tw.best_move(game.position) if game.on_turn else seat.choose(game.position))


def test_each_game_uses_most_of_its_clock_and_never_more(given):
    champion = tw.player("champion:clock=60")
    for seed in range(4):
        before = len(given)
        play(champion, seed)
        assert 30 < sum(given[before:]) < 60
        assert min(given[before:]) > 0.1


@pytest.mark.parametrize(("spec", "most"), [("champion", 1), ("champion:clock=600,seconds=2", 2)])
def test_no_move_takes_more_than_its_seconds(given, spec, most):
    play(tw.player(spec), 1)
    assert max(given) == most


def test_a_close_game_gets_more_time_than_one_that_is_decided():
    close, won, lost = (
        seconds_for_turn(state_of(tw.Position.from_cgp(MID_GAME.replace("50/64", scores))), 60)
        for scores in ("50/110", "400/64", "50/500")
    )
    assert close > 3 * max(won, lost) > 0


def test_a_stranger_gets_no_long_clock():
    assert built_in("champion:clock=100").clock == 100
    with pytest.raises(tw.LimitError, match="clock is past the limit"):
        built_in("champion:clock=1e6")
