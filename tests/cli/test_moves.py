import hashlib
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from tests.game.samples import CASES, FIXTURES, cgp
from tilewright import Position, assess_moves
from tilewright.cli import output
from tilewright.cli.main import main, run
from tilewright.cli.source import Source, takes_position

DOG = cgp({8: "5DOG7"}, "AEINST?/ 0/10 0")
COMMAND = Path(sys.executable).with_name("tilewright")


@pytest.fixture
def moves(capsys):
    def invoke(*arguments, status=0):
        assert main(["moves", *map(str, arguments)]) == status
        return capsys.readouterr()

    return invoke


def new_tiles(text):
    """`F8=S G8=O` for a play's text, worked out without the library."""
    across_row, across_column, column, row, word = re.fullmatch(
        r"(?:(\d+)(\D)|(\D)(\d+)) (.+)", text
    ).groups()
    word = re.sub(r"\(.*?\)", lambda old: "." * (len(old[0]) - 2), word)
    for offset, tile in enumerate(word):
        square = (
            f"{chr(ord(across_column) + offset)}{across_row}"
            if across_row
            else f"{column}{int(row) + offset}"
        )
        if tile != ".":
            yield f"{square}={tile}"


def test_known_answers(moves, tmp_path):
    (tmp_path / "batch.txt").write_text("\n".join(case["cgp"] for case in CASES))
    answers = moves("--all", "--json", "--batch", tmp_path / "batch.txt").out.splitlines()
    for case, answer in zip(CASES, answers, strict=True):
        # The known answers list an opening play across only.
        wanted = r"\d" if case["cgp"].startswith(cgp({}, "")) else r"[\dA-Z]"
        plays = [move for move in json.loads(answer)["moves"] if re.match(wanted, move["move"])]
        lines = sorted(f"{' '.join(new_tiles(play['move']))} {play['score']}" for play in plays)
        digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
        assert (len(plays), digest) == (case["placements"], case["digest"])


def test_the_board_and_the_best_plays(moves):
    out, err = moves("--cgp", DOG, "--top", 3, "--sort", "Score")
    assert out.startswith(str(Position.from_cgp(DOG)))
    assert len(re.findall(r"^ *\d +H1 \w+\(G\) +77\b", out, re.MULTILINE)) == 3
    assert "\x1b" not in out + err


def test_all_moves_include_exchanges_and_the_pass(moves):
    listed = json.loads(moves("--rack", "qi", "--all", "--json").out)["moves"]
    plays = {"8G QI": 22, "8H QI": 22}  # On a symmetric board, an opening is listed across only.
    others = {"exchange I": 0, "exchange Q": 0, "exchange IQ": 0, "pass": 0}
    assert {move["move"]: move["score"] for move in listed} == plays | others


def test_one_move_is_broken_down(moves):
    out = moves("--cgp", DOG, "--move", "H1 SAuTEING").out
    assert "H1 SAuTEIN(G) scores 77" in out
    assert re.search(r"SAuTEING +\(1 \+ 1 \+ 0 \+ 2 \+ 1 \+ 1 \+ 1 \+ 2\) x 3 +27\nbingo +50", out)
    assert json.loads(moves("--cgp", DOG, "--move", "8F ...S", "--json").out)["words"] == ["DOGS"]


def test_a_typed_board_with_its_own_rules_and_words(moves, tmp_path):
    (tmp_path / "board.txt").write_bytes(".......\n...#...\n.AT....\n....#..\n.......\n".encode("utf-16"))
    (tmp_path / "words.txt").write_text("at\nbath\nbath\n")
    out, err = moves(
        *("--board", tmp_path / "board.txt", "--rack", "b[th]", "--lexicon", tmp_path / "words.txt"),
        *("--rules", FIXTURES / "v1/rules.toml", "--sort", "score", "--json"),
    )
    best = json.loads(out)["moves"][0]
    assert (best["move"], best["score"]) == ("B2 B(A)[TH]", 19)
    assert "skipped 1 entry (duplicate: 1)" in err


def typed(tmp_path, **rows):
    path = tmp_path / "board.txt"
    path.write_text("\n".join(rows.get(f"row{row}", "").ljust(15, ".") for row in range(1, 16)))
    return path


def test_all_of_a_typed_boards_problems_are_named(moves, tmp_path):
    board = typed(tmp_path, row1="A.E.I.O.U.AT", row8="......JAZZ")
    first, *rest = moves("--board", board, "--rack", "ABCDEFGH", status=2).err.splitlines()
    assert first == f"error: {board}: the board has 8 problems:" and len(rest) == 8
    assert [re.search(r"[A-O]1\b", line)[0] for line in rest[:6]] == ["A1", "C1", "E1", "G1", "I1", "K1"]
    assert "8 tiles" in rest[6] and rest[7].endswith("(see I8, J8)")
    board.write_text(cgp({8: "A6I7"}, "ZZ/ 0/0 0"))
    assert moves("--board", board, "--rack", "A", status=2).err.count("\n") == 1


def test_a_slip_in_a_typed_board_gets_a_warning(moves, tmp_path):
    board = typed(tmp_path, row8="......HOUSX")
    assert (
        moves("--board", board, "--rack", "A").err
        == f"warning: {board}: not in the word list english: HOUSX\n"
    )


def test_a_finished_game_has_no_moves_and_says_why(moves, tmp_path):
    stalled = cgp({8: "5DOG7"}, "AEINST?/ 0/10 6")
    assert "The game is over: there have been too many scoreless turns" in moves("--cgp", stalled).out
    assert "the game is over" in moves("--cgp", stalled, "--move", "pass", status=2).err
    (tmp_path / "batch.txt").write_text(f"{stalled}\n{DOG}\n")
    over, going = map(json.loads, moves("--batch", tmp_path / "batch.txt").out.splitlines())
    assert (over["ending"], over["count"], over["moves"], going["ending"]) == ("scoreless_turns", 0, [], None)
    assert json.loads(moves("--cgp", stalled, "--json", "--all").out) == over


def test_a_position_from_a_game_record(moves, tmp_path):
    record = tmp_path / "game.gcg"
    record.write_text(
        "#player1 ann Ann\n#player2 bob Bob\n>ann: ADEHNRT 8G HAND +16 16\n>bob: Y 8G ....Y +12 12\n"
    )
    out, err = moves("--game", record, "--turn", 2, "--move", "8G HANDY", "--json")
    assert json.loads(out)["score"] == 12
    assert "only part of the rack (Y)" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--cgp", DOG, "--move", "8F DOGT"], "DOGT"),
        (["--cgp", DOG, "--move", "8F DOGT", "--lexicon", "english-d2"], "DOGT"),
        (["--cgp", "nonsense"], "CGP"),
        (["--cgp", DOG, "--rack", "ZZ"], "too many Z"),
        (["--cgp", DOG, "--board", "x"], "--cgp and --board"),
        (["--turn", "3"], "--turn needs --game"),
        (["--board", "no\x1b[2Jwhere"], "cannot read no\ufffd"),
        (["--batch", "-", "--rules", "nowhere"], "no preset"),
        (["--batch", "-", "--lexicon", "nowhere"], "no word list"),
        (["--all", "--top", "3"], "only one of"),
    ],
)
def test_bad_input_gets_one_message(moves, arguments, cause):
    out, err = moves(*arguments, status=2)
    (message,) = err.splitlines()
    assert out == ""
    assert message.startswith("error: ") and cause in message


def test_a_bad_line_does_not_stop_a_batch(moves, monkeypatch):
    lines = f"\ufeff{DOG} lex NWL23;\r\n\r\n15/15\r\n{DOG} lex NWL23;\r\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    out, err = moves("--batch", "-", "--top", 1, status=2)
    first, bad, last = map(json.loads, out.splitlines())
    assert (first, len(first["moves"]), bad["line"]) == (last, 1, 3)
    assert f"standard input, line 3: {bad['error']}" in err
    assert err.count("'NWL23' is not installed") == 1


def test_an_interrupted_search_answers_and_ends_the_batch(tmp_path, capsys):
    app = typer.Typer()

    @app.command()
    @takes_position
    def search(source: Source):
        source.answer(lambda position: source.stop.set() or {"rack": position.rack}, print)

    (tmp_path / "batch.txt").write_text(f"{DOG}\n{DOG}\n")
    assert run(app, "search", ["--batch", str(tmp_path / "batch.txt")]) == 130
    assert capsys.readouterr().out == '{"rack": "?AEINST"}\n'


def test_colour_and_progress_need_a_terminal(moves, monkeypatch, capsys):
    with output.progress("Thinking", 10) as update:
        update(5)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    with output.progress("Thinking", 10) as update:
        update(5, text="[ch]")
    assert re.search(r"Thinking.*50%.*\[ch\]", capsys.readouterr().err)
    assert "\x1b[" in moves("--cgp", DOG).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in moves("--cgp", DOG).out


def test_version(capsys):
    assert main(["--version"]) == 0
    assert re.fullmatch(r"tilewright \d\S+\n", capsys.readouterr().out)


def test_a_closed_pipe_ends_quietly_and_nothing_heavy_is_imported():
    command = [sys.executable, "-X", "importtime", COMMAND, "moves", "--cgp", DOG, "--all"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.close()
        lines = process.stderr.read().splitlines()
    assert process.returncode == 141
    assert all(line.startswith("import time:") for line in lines)
    assert not {line.split()[-1] for line in lines} & {"numpy", "rich", "fastapi", "highspy"}


def test_sorting_by_win_gives_the_networks_figures(moves):
    wanted = assess_moves(Position.from_cgp(DOG), top=3)
    answer = json.loads(moves("--cgp", DOG, "--sort", "win", "--top", 3, "--json").out)
    listed = [(each["move"], each["win"], each["spread"]) for each in answer["moves"]]
    assert listed == [(str(each.move), each.win, each.spread) for each in wanted]
    assert f"~{100 * wanted[0].win:.1f}" in moves("--cgp", DOG, "--sort", "win").out
    assert (
        f"It wins ~{100 * wanted[1].win:.1f}%"
        in moves("--cgp", DOG, "--sort", "win", "--move", wanted[1].move).out
    )
    assert "is for --sort win" in moves("--cgp", DOG, "--network", "a.network", status=2).err
    assert "train --network" in moves("--cgp", DOG, "--sort", "win", "--lexicon", "english-d1").err


@pytest.mark.parametrize("sort", ["equity", "score", "win"])
def test_filters_narrow_the_list_and_its_count(moves, sort):
    options = "--cgp", DOG, "--sort", sort, "--all"
    every = json.loads(moves(*options, "--json").out)["moves"]
    answer = json.loads(moves(*options, "--json", "--word", "*ING", "--no-blank", "--keeps", "S").out)
    expected = [
        each for each in every if re.search(r"IN\(G\)$", each["move"]) and {"S", "?"} <= set(each["leave"])
    ]
    assert expected and (answer["moves"], answer["count"]) == (expected, len(expected))
    assert moves(*options, "--square", "A1").out.endswith("No move fits.\n")
