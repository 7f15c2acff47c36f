"""The files in tests/fixtures/faults each stand for a kind of input that is easy to get wrong."""

import json
from pathlib import Path

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES
from tilewright.cli.main import main

FAULTS = FIXTURES / "faults"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the status, the output and the errors. In a command, @ stands for the folder of the files."""
    monkeypatch.chdir(tmp_path)
    return lambda command: (
        main([word.replace("@", f"{FAULTS}/") for word in command.split()]),
        *capsys.readouterr(),
    )


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))


def shown(run, name):
    return json.loads(run(f"show @games/{name} --json")[1])


@pytest.mark.parametrize(
    ("name", "flags", "words", "said"),
    [
        ("rows.txt", "", "BIRD CAT COW DOG FISH HEN", "--definitions"),
        ("twos.txt", "", "AA AB AD AE AH AI AL AM", "--definitions"),
        ("header.csv", "", "CAT DOG", "--skip-lines 0"),
        ("title-then-definition.txt", "", "ACT CAT", "--skip-lines 0"),
        ("polish1250.txt", "--rules polish", "KOT SĘK ŹLE", "Encoding: CP1250"),
        (
            "swedish-words.txt",
            "--rules wordfeud",
            "BAR BÅR BÅT BÄR BÄT HUS LÅS RÅ SÅL ÅL ÅR ÖRA",
            "not look English",
        ),
    ],
)
def test_a_list_is_added_whole(run, own_home, name, flags, words, said):
    status, out, err = run(f"lexicon add @lists/{name} --name own {flags}")
    assert (status, " ".join(tw.Lexicon.load("own"))) == (0, words)
    assert said in out + err


@pytest.mark.parametrize("heading", ["word,length", "Wort;Bedeutung"])
def test_a_heading_is_no_word(run, own_home, heading):
    mark = heading[4]
    Path("own.csv").write_text(f"{heading}\ncat{mark}3\ndog{mark}3\n")
    assert "--skip-lines 0" in run("lexicon add own.csv")[2]
    assert list(tw.Lexicon.load("own")) == ["CAT", "DOG"]


@pytest.mark.parametrize("name", ["swedish-words.txt", "ord.txt"])
def test_swedish_words_for_english_tiles_name_the_rules_that_fit(run, own_home, name):
    Path(name).write_bytes((FAULTS / "lists/swedish-words.txt").read_bytes())
    err = run(f"lexicon add {name} --rules wordfeud --name own")[2]
    assert "does not look English" in err and "wordfeud-swedish" in err
    assert "8H BÅT" in run("moves --lexicon own --rules wordfeud-swedish --rack BÅT --all")[1]


def test_a_bar_is_no_part_of_a_meaning(run):
    assert run("words judge cat --lexicon @lists/bar-definition.txt")[1].endswith("CAT: a pet\n")


@pytest.mark.parametrize("row", ["AEINST,3O.5", "satine,3O.5", "AEINST,lots", "?STAIN,x"])
def test_a_mistyped_first_row_of_leaves_is_refused(run, row):
    Path("in.csv").write_text((FAULTS / "lists/firstrow.csv").read_text().replace("AEINST,3O.5", row))
    status, _, err = run("convert in.csv o.csv")
    assert (status, Path("o.csv").exists()) == (2, False)
    assert f"line 1: {row[7:]!r} is not a number" in err


@pytest.mark.parametrize(
    ("old", "new"), [("", ""), ("Current score:", "Points:"), ("Rack:", "My rack:"), ("Rack:", "Tiles:")]
)
def test_a_boards_labelled_lines_are_read(run, old, new):
    Path("board.txt").write_text((FAULTS / "boards/board-score.txt").read_text().replace(old, new))
    _, out, err = run("moves --board board.txt")
    assert ("Rack: CERSUUU\nScores: 127/72\n" in out, err) == (True, "")


def test_two_racks_are_refused_and_thousands_are_no_player(run):
    status, _, err = run("moves --board @boards/board-two-racks.txt")
    assert (status, "lines 17 and 19 each give a rack" in err) == (2, True)
    assert "Scores: 1127/972\n" in run("moves --board @boards/board-thousands.txt")[1]


@pytest.mark.parametrize("command", ["moves", "best --seconds 0"])
def test_a_slip_on_a_board_is_warned_of(run, command):
    assert "english: HOUSX" in run(f"{command} --board @boards/typo-board.txt --rack AEINRST")[2]


@pytest.mark.parametrize(
    ("name", "counts"), [("swapped", (2, 40, 20)), ("macondo-catalan-vowel", (2, 40, 30, 1))]
)
def test_other_programs_tile_sets(run, name, counts):
    assert tw.Rules.load(FAULTS / f"rules/{name}.toml").tiles.counts == counts
    Path("words.txt").write_text("ab\n")
    assert "8H AB" in run(f"moves --rules @rules/{name}.toml --lexicon words.txt --rack AB")[1]


def test_many_blanks_are_not_hoarded(run):
    best = json.loads(run("moves --rules @rules/ten-blanks.toml --rack ???AEST --top 1 --json")[1])["moves"][
        0
    ]
    assert (best["leave"], best["score"]) == ("", 60)


def test_a_hostile_rule_file_is_refused_in_a_record_too(run):
    Path("rules.toml").write_text(hostile := "a." * 20_000 + "a=1")
    Path("game.gcg").write_text(f"#player1 a A\n#tilewright-rules {json.dumps(hostile)}\n")
    for command in "moves --rules rules.toml", "show game.gcg":
        status, _, err = run(command)
        assert (status, "far too long" in err) == (2, True)


@pytest.mark.parametrize(
    ("name", "scores", "is_over", "warning"),
    [
        ("zero-play.gcg", [0, 0], False, ""),
        ("stall-one-penalty.gcg", [-32, -7], True, "EIOQUXZ, so a is given -32"),
        ("no-leftover-line.gcg", [528, 388], True, "IO, so a is given +4"),
        ("ending-midgame.gcg", [16, 52], False, "line 4: leftovers are counted"),
        ("withdrawal-rack.gcg", [0, 0], False, "line 4: the rack QQZZ3XX"),
        ("unknown-variant.gcg", [16, 0], False, "line 3: #game-type lonify"),
        ("same-nick.gcg", [16, 12], False, "move in turn"),
        ("challenge-penalty.gcg", [16, 2], False, ""),
        ("spanish-four-passes.gcg", [10, 0], False, "FILE2017 is not installed"),
    ],
)
def test_a_games_result_and_warning(run, name, scores, is_over, warning):
    game = shown(run, name)
    assert (game["scores"], game["is_over"]) == (scores, is_over)
    assert warning in game["warnings"][0] if warning else game["warnings"] == []


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("empty-leftovers.gcg", ">a:  (IO) +4 528"),
        ("no-leftover-line.gcg", ">a:  (IO) +4 528"),
        ("challenge-penalty.gcg", ">a:  (challenge) +10 26"),
        ("challenge-no-rack.gcg", ">a: EILORST (challenge) +5 21"),
    ],
)
def test_a_games_portable_form(run, name, line):
    assert run(f"convert @games/{name} o.gcg --portable")[0] == 0
    assert line in Path("o.gcg").read_text().splitlines()
    before, after = tw.Record.load(FAULTS / "games" / name), tw.Record.load("o.gcg")
    assert (after.scores[0] - after.scores[1], after.warnings) == (before.scores[0] - before.scores[1], ())


def test_a_challengers_penalty_has_a_rule_and_a_row(run):
    assert tw.Record.load(FAULTS / "games/challenge-penalty.gcg").rules.challenge == "10pt-penalty"
    rows = [" ".join(row.split()) for row in run("show @games/challenge-penalty.gcg")[1].splitlines()]
    assert rows[rows.index("B failed challenge -10 -10") + 1].startswith("2 B")


def test_a_withdrawn_phony_shows_its_tiles(run):
    assert " AEIRSTT/IQUXZ " in shown(run, "phony-shows-rack.gcg")["cgp"]


def test_a_missed_challenge_is_a_large_mistake(run):
    review = json.loads(run("review @games/missed-challenge.gcg --json")[1])
    turn = review["turns"][1]
    assert (turn["missed_challenge"], turn["equity_loss"] > 40, turn["win_loss"] > 0.1) == (
        ["TRAINUE"],
        True,
        True,
    )
    assert [mistake["turn"] for mistake in review["totals"][1]["mistakes"]] == [2]
    Path("assumed.gcg").write_text((FAULTS / "games/missed-challenge.gcg").read_text().partition("\n")[2])
    out = run("review @games/missed-challenge.gcg assumed.gcg --threads 1")[1]
    assert (out.count("Turn 2. Missed challenge: TRAINUE"), "challenge, then" in out) == (1, True)


def test_an_exchange_of_unknown_tiles_has_no_loss(run):
    turn = json.loads(run("review @games/exchange-by-count.gcg --json")[1])["turns"][1]
    assert (turn["move"], turn["equity_loss"]) == ("exchange 4", None)


@pytest.mark.filterwarnings("ignore:the .*(CGP's lexicon|word list english)")
def test_woogles_names_and_brackets(run):
    assert shown(run, "slovene.gcg")["rules"] == "slovene"
    german, spanish = (
        tw.Position.from_cgp((FAULTS / "games" / name).read_text())
        for name in ("cgl.cgp", "spanish-woogles.cgp")
    )
    assert (german.rules.name, spanish.rack) == ("german", "A[CH]EIOST")
    assert not tw.Position.from_cgp(spanish.to_cgp().replace(" 0/0 0", " 0/0 5")).is_over


def test_catalan_is_written_with_brackets_or_without(run):
    _, out, err = run("show @games/catalan-woogles.gcg --portable")
    assert "8G A[NY] +22" in out and "MAGPIE needs" in err and "--no-brackets" in err
    bare = run("show @games/catalan-woogles.gcg --portable --no-brackets")[1]
    assert ">ann: AEIL·LNYOS 8G ANY +22 22\n" in bare and "[" not in bare
    assert tw.Record.from_gcg(bare).turns == tw.Record.from_gcg(out).turns


def test_a_missing_argument_gets_a_message(run):
    status, _, err = run("convert only-one.gcg")
    assert (status, "Missing argument" in err, "Traceback" in err) == (2, True, False)
