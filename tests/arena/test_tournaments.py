"""Forfeits, time limits, round robins and ratings."""

import json
import math
import sys
import threading
import time
from itertools import combinations
from random import Random

import psutil
import pytest

import tilewright as tw
from tests.arena.small import SMALL, WORDS
from tilewright.arena.ratings import ELO, fit_ratings
from tilewright.cli.main import main
from tilewright.intervals import margin95

GAME = {"rules": SMALL, "lexicon": WORDS, "seed": 1}
BOTS = """
import os

class Moody:
    "It plays well, but for a fault in each of its first games."
    def __init__(self, counter):
        self.counter, self.game = counter, None

    def choose(self, position):
        if self.game is None:
            with open(self.counter, "a") as file:
                self.game = file.tell()
                file.write(".")
        print("bestmove pass")
        while self.game == 0:
            pass
        if self.game == 1:
            os._exit(7)
        if self.game == 2:
            return 1 / 0
        return "1A ZZ" if self.game == 3 else position.moves()[0]
"""


def test_a_bot_in_a_file_loses_only_the_games_in_which_it_fails(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    before = set(psutil.Process().children())
    spec = f"{tmp_path}/bots.py:Moody:counter={tmp_path}/counter"
    result = tw.match("greedy", spec, pairs=3, move_seconds=1, threads=1, save_to=tmp_path / "games", **GAME)
    assert (result.games, result.forfeits) == (6, (0, 4)) and result.wins >= 4
    causes = "no move within 1 s", "exited with status 7", "ZeroDivisionError", "chose '1A ZZ'"
    for number, (cause, fault) in enumerate(zip(causes, result.faults, strict=True), 1):
        assert fault.startswith(f"game {number}, turn") and cause in fault
        record = tmp_path / f"games/game-{number:06}.gcg"
        assert cause in record.read_text()
        assert len(tw.Record.load(record, rules=SMALL, lexicon=WORDS).turns) == number % 2
    assert set(psutil.Process().children()) <= before


def test_a_function_that_overruns_is_stopped():
    threads = []

    def stuck(position):
        threads.append(threading.current_thread())
        while True:
            time.sleep(0.001)

    result = tw.match(stuck, "greedy", pairs=1, move_seconds=0.05, **GAME)
    assert result.forfeits == (2, 0) and "no move within 0.05 s" in result.faults[0]
    for thread in threads:
        thread.join(30)
        assert not thread.is_alive()


def test_a_forfeit_loses_whatever_the_score_and_the_first_ten_are_explained():
    def quitter(position):
        return sys.exit() if position.scores[0] else position.moves()[0]

    result = tw.match(quitter, lambda _: "pass", pairs=8, forfeit=True, **GAME)
    assert result.spread > 0 and result.forfeits[0] > 10 and result.losses >= result.forfeits[0]
    assert len(result.faults) == 10
    assert result == tw.match(quitter, lambda _: "pass", pairs=8, forfeit=True, threads=3, **GAME)


def test_a_limit_hurries_a_built_in_player_and_changes_nothing_for_a_quick_bot():
    assert tw.match("champion:seconds=1000", "greedy", pairs=1, move_seconds=0.002, seed=1).forfeits == (0, 0)
    players = tw.player("static").choose, "greedy"
    assert tw.match(*players, pairs=3, move_seconds=60, **GAME) == tw.match(*players, pairs=3, **GAME)


@pytest.mark.parametrize("seconds", [0, -1, math.nan, math.inf])
def test_a_bad_limit_is_refused(seconds):
    with pytest.raises(tw.TilewrightError, match="seconds for a move"):
        tw.match("static", "greedy", move_seconds=seconds)


def test_a_round_robin_is_made_of_ordinary_matches(tmp_path):
    def passer(position):
        return "pass"

    players = ["static", passer, "greedy"]
    result = tw.tournament(players, pairs=7, threads=1, save_to=tmp_path, **GAME)
    assert result == tw.tournament(players, pairs=7, threads=3, **GAME)
    for sides, played in zip(combinations(players, 2), result.matches, strict=True):
        assert played == tw.match(*sides, pairs=7, **GAME | {"seed": played.seed})
    assert {path.name: len(list(path.iterdir())) for path in tmp_path.iterdir()} == {
        "1-2": 14,
        "1-3": 14,
        "2-3": 14,
    }
    *_, second, last = result.standings
    assert (
        (last.player, last.games) == ("passer", 28) and last.ci95[1] < second.rating and last.win_rate < 0.2
    )
    assert sum(each.rating for each in result.standings) == pytest.approx(0, abs=1e-6)


def test_the_command_plays_a_round_robin(capsys):
    arguments = ["match", "static", "greedy", "greedy", "static", "greedy", "--pairs", "2", "--seed", "1"]
    assert main([*arguments, "--json"]) == 0
    expected = tw.tournament(arguments[1:6], pairs=2, seed=1).as_dict()
    assert json.loads(capsys.readouterr().out) == expected and expected["games"] == 40
    assert main(arguments) == 0 and "Elo" in capsys.readouterr().out
    assert main([*arguments, "--sprt", "50,55"]) == 2
    empty = tw.tournament(["static"] * 3, seconds=0).as_dict()
    assert json.loads(json.dumps(empty, allow_nan=False))["standings"][0]["rating"] is None


def test_two_players_differ_by_the_elo_of_their_win_rate():
    (first, _), (second, _) = fit_ratings(2, {(0, 1): (10**6, 640_000, 500_000)})
    assert first - second == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize("shared", [0, 0.6])
def test_the_intervals_of_ratings_cover_the_truth(shared):
    """With the chance `shared`, the second game of a pair has the first one's luck."""
    random, truth, covered = Random(1), [-150, -20, 30, 140], []
    for _ in range(150):
        matches = {}
        for one, other in combinations(range(4), 2):
            chance, shares = 1 / (1 + math.exp((truth[other] - truth[one]) / ELO)), []
            for _ in range(150):
                luck = random.random()
                again = 1 - luck if random.random() < shared else random.random()
                shares.append(((luck < chance) + (again < chance)) / 2)
            matches[one, other] = len(shares), sum(shares), sum(share**2 for share in shares)
        fitted = zip(fit_ratings(4, matches), truth, strict=True)
        covered += [abs(rating - true) <= margin95(error) for (rating, error), true in fitted]
    assert 0.92 < sum(covered) / len(covered) < 0.985


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import os; os._exit(5)", "bots.py:f exited with status 5 while loading"),
        ("g = 1", "nothing called 'f'"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_named_before_any_game(source, said, tmp_path, capfd):
    (tmp_path / "bots.py").write_text(f"print('loading', flush=True); {source}")
    assert main(["match", f"{tmp_path}/bots.py:f", "greedy", "--forfeit", "--json"]) == 2
    printed = capfd.readouterr()
    assert printed.out == "" and said in printed.err


def test_a_bot_that_raises_an_interrupt_forfeits(tmp_path):
    (tmp_path / "bots.py").write_text("def f(position): raise KeyboardInterrupt")
    result = tw.match(f"{tmp_path}/bots.py:f", "greedy", pairs=1, move_seconds=30, threads=1, **GAME)
    assert result.forfeits == (2, 0) and "KeyboardInterrupt" in result.faults[0]


def test_players_of_one_name_are_told_apart(capsys):
    players = [tw.Evaluator(lambda rows: -rows["score"], name="model"), "greedy", "greedy"]
    *others, last = tw.tournament(players, pairs=3, **GAME).standings
    assert (last.player, last.number, {each.number for each in others}) == ("model", 1, {2, 3})
    assert main(["match", "static", "greedy", "greedy", "--pairs", "1"]) == 0
    printed = capsys.readouterr().out
    assert printed.count("greedy (2)") == printed.count("greedy (3)") == 3
