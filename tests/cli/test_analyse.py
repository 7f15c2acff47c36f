import json
import re
from typing import get_args

import pytest

from tests.evaluation.positions import MID_GAME
from tests.search.samples import CASES, ENDLESS, ONE_IN_THE_BAG
from tilewright.cli.commands.analyse import Effort
from tilewright.cli.main import main
from tilewright.game.position import Position
from tilewright.search import effort
from tilewright.search.analysis import analyse

QUICK = "--effort", "quick"
THREE_PLAYERS = "/".join(["15"] * 15) + " AEHINQU// 0/0/0 0"


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main(["analyse", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def rows(shown):
    """The headings of the ranked table, and its lines."""
    table = shown[re.search(r"^ ?#  Move", shown, re.MULTILINE).start() :].partition("\n\n")[0].splitlines()
    return table[0].split(), table[1:]


def test_every_effort_of_the_library_is_offered():
    assert tuple(Effort) == get_args(effort.Effort)


def test_the_json_is_the_librarys_answer(run):
    flags = "--top", 3, "--include", "pass", "--seed", 5, "--threads", 2, "--json"
    expected = analyse(
        Position.from_cgp(MID_GAME), effort="quick", top=3, include=["pass"], seed=5, threads=1
    )
    assert json.loads(run("--cgp", MID_GAME, *QUICK, *flags).out) == expected.as_dict()


def test_a_simulation_is_estimated_with_intervals(run):
    shown = run("--cgp", MID_GAME, *QUICK, "--top", 3).out
    _, table = rows(shown)
    assert len(table) == 3 and all(row.count("±") == 2 and row.endswith("estimated") for row in table)
    assert "proven" not in shown and "95% intervals" in shown


def test_a_solved_endgame_is_proven_and_an_unsolved_one_is_not(run):
    shown = run("--cgp", CASES[0]["cgp"], "--top", 1, "--effort", "Deep").out
    assert re.search(rf" {re.escape(format(CASES[0]['value'], '+'))}  proven", shown)
    assert "is proven to be best" in shown and "~" not in rows(shown)[1][0]
    shown = run("--cgp", ENDLESS, "--top", 2, *QUICK).out
    assert "is estimated to be best" in shown
    assert all(row.count("~") == 2 and "estimated" in row for row in rows(shown)[1])


def test_a_fallback_says_why(run):
    shown = run("--cgp", THREE_PLAYERS).out
    assert rows(shown)[0] == ["#", "Move", "Score", "Leave", "Equity"]
    assert "Simulation is for two players, and this game has 3." in shown


def test_inference_reads_the_last_move(run):
    junket = "--cgp", "15/15/15/15/15/15/15/3JUNKET6/15/15/15/15/15/15/15 AEILOOR/ 0/50 0", *QUICK, "--json"
    junket += "--last-move", "8D JUNKET"
    assert run(*junket).out == run(*junket).out != run(*junket, "--inference").out


def test_a_batch_gets_a_method_for_each_line(run, tmp_path):
    finished = CASES[0]["cgp"][:-1] + "6"
    (tmp_path / "batch").write_text("\n".join([MID_GAME, ONE_IN_THE_BAG, CASES[0]["cgp"], finished]))
    *answers, refusal = map(json.loads, run("--batch", tmp_path / "batch", *QUICK, status=2).out.splitlines())
    assert [answer["method"] for answer in answers] == ["simulation", "preendgame", "endgame"]
    assert refusal["error"].startswith("the game is over")
