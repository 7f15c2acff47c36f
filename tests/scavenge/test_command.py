import io
import json

import pytest

from tilewright import scavenge
from tilewright.cli import output
from tilewright.cli.scavenge import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return main(arguments), *capsys.readouterr()

    return run


def test_solving(run):
    assert run("-d2", "-s", "greedy", "CLOSEFLOOR") == (
        0,
        "Hand:   CEFLLOOORS\nWords:  FORCE SO\nUnused: LLO\nScore:  12\n",
        "",
    )
    assert run("--dict=4", "--solve=nBrute", "-q", "closefloor") == (0, "CLOSE FLOOR\n", "")
    assert run("-d2", "-s", "best", "CLOSEFLOOR")[1].endswith("Score:  15 (proven best)\n")


def test_json_writes_a_blank_in_lower_case(run):
    assert json.loads(run("-d4", "-s", "best", "--json", "zf?")[1]) == {
        "hand": "?FZ",
        "solver": "best",
        "words": ["oF"],
        "score": 4,
        "unused": "Z",
        "bound": 4,
        "optimal": True,
    }


@pytest.mark.parametrize(
    ("flags", "lexicon"),
    [
        ([], "english-d0"),
        (["-d"], "english-d1"),
        (["--dict"], "english-d1"),
        (["-qd"], "english-d1"),
        (["-d3"], "english-d3"),
        (["--dict=0"], "english-d0"),
        (["--lexicon", "english-d4"], "english-d4"),
    ],
)
def test_choosing_the_list(run, flags, lexicon):
    assert f"ZZ is not in {lexicon}." in run(*flags, "CLOSEFLOOR", typed="zz\n")[1]


def test_a_hand_is_dealt_by_size_seed_and_rules(run):
    answer = json.loads(run("-d3", "-s", "best", "--json", "--handSize=30", "--seed=4", "--rules=wwf")[1])
    assert answer["hand"] == "".join(sorted(scavenge.deal(30, rules="wwf", seed=4)))
    assert answer["score"] == scavenge.score_play(answer["words"], rules="wwf")
    assert len(json.loads(run("-d3", "-s", "best", "--json")[1])["hand"]) == 10


def test_out_of_time_says_so(run):
    arguments = "-d2", "-s", "best", "--seconds", "0", "CLOSEFLOOR"
    assert "not proven best: no play scores more than 15" in run(*arguments)[1]
    assert "not proven best" in run("-q", *arguments)[2]


def test_a_batch_goes_on_past_a_bad_line(run):
    status, out, err = run("-d4", "--batch", "-", typed="soso\n\nR2D2\nclosefloor\n")
    assert [answer.get("score", answer.get("line")) for answer in map(json.loads, out.splitlines())] == [
        4,
        3,
        15,
    ]
    assert status == 2 and "line 3" in err


def test_compare(run):
    rows = [line.split() for line in run("-d2", "--compare", "CLOSEFLOOR")[1].splitlines()[2:]]
    assert [row[:3] for row in rows] == [
        ["greedy", "12", "no"],
        ["nBrute", "-", "-"],
        ["sBrute", "15", "yes"],
        ["best", "15", "yes"],
    ]
    answer = json.loads(run("-d2", "--compare", "--json", "CLOSEFLOOR")[1])
    assert "use best" in answer["solvers"][1]["refused"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["AB1"], "no tile '1'"),
        ([""], "the hand is empty"),
        (["--compare", "A" * 10_001], "limit of 10,000"),
        (["--handSize=0"], "--handSize must be from 1"),
        (["--handSize=10001"], "limit of 10,000"),
        (["--handSize=ten"], "'--handSize'"),
        (["-s", "quick"], "no solver 'quick'"),
        (["-s", ""], "no solver ''"),
        (["-d5"], "from 0 to 4"),
        (["-d", "2"], "attach the number: -d2"),
        (["-d", "2", "CLOSEFLOOR"], "attach the number: -d2"),
        (["-d", "--lexicon", "english"], "use one of them"),
        (["--json"], "needs a solver"),
        (["--compare", "-s", "best"], "leave out --solve"),
        (["--batch", "-", "AB"], "use one of them"),
        (["-d2", "-s", "nBrute", "AB"], "use best"),
    ],
)
def test_bad_input_gets_a_message(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help(run, flag):
    status, out, _ = run(flag)
    assert status == 0 and "--handSize" in out


def test_the_built_in_checks_pass(run):
    assert run("--test", "-q") == (0, "", "")
    status, out, _ = run("--test")
    assert status == 0 and out.index("mechanics") < out.index("solvers")


def test_broken_mechanics_fail_and_the_solvers_are_not_tried(run, monkeypatch):
    monkeypatch.setattr(scavenge, "score_play", lambda words: 0)
    assert run("--test", "-q") == (1, "FAILED mechanics: a play scores its words: expected 15, got 0\n", "")


def test_a_broken_solver_fails(run, monkeypatch):
    monkeypatch.setattr("tilewright.scavenge.best.Prover.run", lambda self: None)
    status, out, _ = run("--test", "-q")
    assert status == 1 and "FAILED solvers: best gets 15" in out


def test_a_game(run):
    typed = (
        "/undo\nforce\nfloor\ncell\ns0\nquit\n/hint\nso\n/hint\n/nope\n/u\n/undo\nclose floor\nnever read\n"
    )
    status, out, _ = run("-d4", "closefloor", typed=typed)
    said = [line[2:] for line in out.splitlines() if line.startswith("> ")]
    assert said == [
        "No: there is nothing to undo.",
        "FORCE scores 10 points.",
        "No: FLOOR needs 1 more F, 1 more R.",
        "No: CELL is not in english-d4.",
        "No: there is no tile '0' in the english tile set.",
        "No: QUIT is not in english-d4 (for the command, type /quit).",
        "Try SO. These letters can make 2 points.",
        "SO scores 2 points.",
        "Nothing more can be scored: /undo or /quit.",
        "No: there is no command /nope; /help lists them.",
        "Took back SO.",
        "Took back FORCE.",
        "CLOSE scores 7 points.",
    ]
    assert status == 0 and "\x1b" not in out
    assert out.endswith("You scored 15 points: CLOSE FLOOR\nThat is the best possible.\n")


@pytest.mark.parametrize("ending", ["", "/quit\nso\n"])
def test_giving_up_shows_the_best_play(run, ending):
    status, out, _ = run("-d4", "closefloor", typed=f"force\n{ending}")
    assert status == 0
    assert out.endswith("You scored 10 points: FORCE\nThe best play scores 15, 5 more: FLOOR CLOSE\n")


def test_shuffling_changes_only_the_order(run):
    out = run("-d4", "--seed=1", "closefloor?", typed="/shuffle\n")[1]
    before, after = (line.split()[1:] for line in out.splitlines() if line.startswith("Letters:"))
    assert before != after and before == sorted(after)


def test_tiles_are_coloured_and_a_large_hand_is_counted(run, monkeypatch):
    assert "Letters: F×30 O×30\n" in run("-d4", "OF" * 30)[1]
    monkeypatch.setattr(output, "use_colour", lambda: True)
    assert "\x1b[1;30;103m F₄\x1b[0m" in run("-d4", "OF")[1]


def test_a_search_stopped_before_its_first_play_still_gives_one(run):
    answer = json.loads(run("-d2", "-s=best", "--seconds=1e-9", "--handSize=500", "--seed=1", "--json")[1])
    assert scavenge.is_valid_play(answer["hand"], answer["words"], "english-d2")
    assert answer["bound"] / 2 < answer["score"] < answer["bound"]


def test_a_quiet_comparison_is_just_the_words(run):
    lines = run("-d2", "--compare", "-q", "CLOSEFLOOR")[1].splitlines()
    assert lines[:3] == ["greedy: FORCE SO", "nBrute: (refused)", "sBrute: CLOSE FLOOR"]


@pytest.mark.parametrize("command", ["/give up", "/EXIT", "/ q"])
def test_other_ways_to_ask_for_help_and_to_stop(run, command):
    out = run("-d4", "CLOSEFLOOR", typed=f"?\n{command}\nclose\n")[1]
    assert out.count("Commands:") == 2 and "You scored 0 points" in out
