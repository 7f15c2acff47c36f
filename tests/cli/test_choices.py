"""Defaults, lists in other languages, the first use of a game, and what a typed board is given."""

import io
import json
from pathlib import Path

import pytest
import typer

import tilewright as tw
from tests.evaluation.positions import MID_GAME
from tests.words.languages import DUTCH, FRENCH, as_file
from tilewright.arrays import about
from tilewright.cli import first_use
from tilewright.cli.main import build_app, main
from tilewright.env import Batch
from tilewright.evaluation.leaves import forget_defaults
from tilewright.players.specs import player
from tilewright.storage import defaults
from tilewright.ucgi.engine import Engine, Settings
from tilewright.words.pairing import Defaults

EMPTY = "/".join(["15"] * 15)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    forget_defaults()

    def run(command, *more):
        return main([*command.split(), *more]), *capsys.readouterr()

    Path("nl.txt").write_bytes(as_file(DUTCH))
    run("lexicon add nl.txt --rules dutch")
    yield run
    forget_defaults()


def top_score(run, options, *more):
    return json.loads(run(f"moves --sort score --json {options}", *more)[1])["moves"][0]["score"]


def test_a_list_brings_its_own_tiles(run):
    Path("mots.txt").write_bytes(as_file(FRENCH))
    run("lexicon add mots.txt --rules french")
    assert top_score(run, "--lexicon mots --rack YEUX") == top_score(run, "--rules french --rack YEUX") == 44
    assert [top_score(run, f"--lexicon nl --rack ZEE {rules}") for rules in ("", "--rules wordfeud")] == [
        12,
        7,
    ]


def test_every_command_leaves_its_list_and_rules_to_be_chosen():
    def options(command):
        yield from command.params
        for each in getattr(command, "commands", {}).values():
            yield from options(each)

    found = [
        each for each in options(typer.main.get_command(build_app([]))) if each.name in ("rules", "lexicon")
    ]
    assert len(found) > 30 and {each.default for each in found} == {None}


def test_defaults_serve_the_commands_and_not_the_library(run):
    assert (
        run("defaults --lexicon nl --rules wordfeud")[1]
        == "Word list: nl\nRules: wordfeud-dutch (set to wordfeud)\n"
    )
    assert top_score(run, "--rack ZEE") == 7
    assert run("words judge zee")[1] == "Valid in nl: ZEE\n"
    assert (tw.Position().rules.name, tw.Position().lexicon.name) == ("classic", "english")
    assert "wordfeud-dutch is taken from your defaults" in run("moves --cgp", f"{EMPTY} ZEE/ 0/0 0")[2]
    assert top_score(run, "--cgp", f"{EMPTY} ZOO/ 0/0 0 lex english;") == 24
    run("lexicon remove nl")
    assert json.loads(run("defaults --json")[1]) == {
        "lexicon": "english",
        "rules": "wordfeud",
        "default_lexicon": None,
        "default_rules": "wordfeud",
    }
    assert run("defaults --reset")[1] == "Word list: english (not set)\nRules: classic (not set)\n"


def test_a_default_list_judges_a_game_that_names_none_in_its_language(run):
    Path("game.gcg").write_text("#player1 a A\n>a: ADEHNRT 8G HAND +16 16\n")
    for default, used in ("nl", "english"), ("english-d1", "english-d1"):
        run(f"defaults --lexicon {default}")
        assert json.loads(run("show game.gcg --json")[1])["lexicon"] == used


def test_a_default_that_is_mistyped_gone_or_damaged_is_named(run):
    assert (run("defaults --lexicon nll")[0], run("defaults --rules wordfued")[0]) == (2, 2)
    run("defaults --lexicon nl.txt")
    Path("nl.txt").unlink()
    status, out, err = run("words judge cat")
    assert (status, out.splitlines()[0], "nl.txt is gone" in err) == (0, "Valid in english: CAT", True)
    defaults.path().write_text("[]")
    assert "defaults.json is damaged" in run("words judge cat")[2]


def test_single_words_are_added_and_removed(run):
    _, out, err = run("lexicon edit nl --add quiz,ei --remove zee")
    assert (out, err) == ("Added: QUIZ\nRemoved: ZEE\nnl has 34 words.\n", "warning: EI was already in nl\n")
    assert "--name" in run("lexicon edit english --remove qi")[2]


def test_a_klv_is_installed_for_a_list(run):
    Path("own.csv").write_text("Q,77\n")
    run("convert own.csv own.klv2 --rules dutch")
    assert run("lexicon leaves nl own.klv2")[1] == "Leave values for nl with dutch: nl-dutch (your own)\n"
    _, out, err = run("moves --lexicon nl --rack ZEEQ --json")
    assert (json.loads(out)["moves"][0]["equity"] > 77, err) == (True, "")
    assert run("lexicon leaves nl --remove")[1].endswith(": guessed\n")


def test_guessed_leave_values_are_warned_of_once(run):
    assert "tilewright train --lexicon nl --rules dutch --racks" in run("moves --lexicon nl --rack ZEE")[2]
    assert run("moves --lexicon nl --rack ZEE")[2] == ""


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("typed", "leaves"), [("\n", "nl-small (your own)"), ("no\n", "guessed")])
def test_training_is_offered_once_at_a_terminal(run, monkeypatch, typed, leaves):
    Path("small.toml").write_text('base = "dutch"\nrack_size = 3')
    monkeypatch.setattr(first_use, "QUICK_RACKS", 1000)
    monkeypatch.setattr("sys.stdin", Terminal(typed + "yes\n"))
    monkeypatch.setattr("sys.stderr", errors := Terminal())
    for _ in range(2):
        assert (
            json.loads(run("moves --lexicon nl --rules small.toml --rack ZEE --json")[1])["leaves"] == leaves
        )
    assert errors.getvalue().count("Learn them now?") == 1


@pytest.mark.parametrize("command", ["analyse --effort quick", "simulate --rollouts 10", "best --seconds 0"])
def test_a_winning_chance_says_when_it_assumes_no_scores(run, command):
    Path("board.txt").write_text(str(tw.Position.from_cgp(MID_GAME)).rpartition("\n")[0])
    assert "assume 0 to 0" in "".join(run(f"{command} --board board.txt")[1:])
    _, out, err = run(f"{command} --board board.txt --scores 50/64")
    assert "Scores: 50/64" in out and "0 to 0" not in out + err


def test_what_a_command_prints_reads_back_in(run):
    cgp = MID_GAME.replace("AAGLNOS/", "AAGLNOS/QU")
    Path("board.txt").write_text(printed := run("moves --rules wordfeud --cgp", cgp)[1])
    _, out, err = run("moves --rules wordfeud --board board.txt")
    assert (out, "Their tiles: QU" in out, "are not understood" in err) == (printed, True, True)
    assert "not those of classic but of wordfeud" in run("moves --board board.txt")[2]


@pytest.mark.parametrize(("encoding", "flags"), [("cp1250", ""), ("cp852", "--encoding cp852")])
def test_a_typed_board_is_read_in_the_code_page_of_its_tiles(run, encoding, flags):
    position = tw.Position("polish", ["mąka"]).play("8G MĄKA").with_rack("ŹŚ")
    Path("board.txt").write_text(str(position), encoding)
    assert run(f"moves --board board.txt --rules polish --lexicon english-d4 {flags}")[1].startswith(
        str(position)
    )


def test_a_board_or_leaves_in_the_other_code_page_of_their_tiles_name_it(run):
    Path("board.txt").write_text(str(tw.Position("polish", ["mąka"]).play("8G MĄKA")), "iso8859-2")
    assert (
        "give --encoding iso8859-2" in run("moves --board board.txt --rules polish --lexicon english-d4")[2]
    )
    Path("own.csv").write_text("Ą,1\n", "iso8859-2")
    assert (
        "ISO8859-2 fits at least as well: save it as UTF-8" in run("convert own.csv o.csv --rules polish")[2]
    )


def test_an_exported_list_keeps_its_spelling_and_ignores_the_defaults(run):
    Path("ord.txt").write_text("quiz\nidé\n", "utf-8")
    for command in (
        "lexicon add ord.txt --rules swedish",
        "defaults --rules wordfeud",
        "convert ord o.lexicon",
    ):
        assert run(command)[0] == 0
    assert list(tw.Lexicon.load("o.lexicon")) == ["IDE", "QUIZ"]
    assert "IDÉ" in list(tw.Lexicon.load("o.lexicon", tw.Rules.from_toml('tiles.change = "É 30/1"')))


@pytest.mark.parametrize(("rules", "wanted"), [({}, "dutch"), ({"rules": "wordfeud"}, "wordfeud-dutch")])
def test_series_and_environments_pair_a_list_with_its_rules(run, rules, wanted):
    names = set()

    def bot(position):
        names.add(position.rules.name)
        return "pass"

    terms = {"lexicon": "nl", "seed": 1, "threads": 1, **rules}
    tw.tournament([bot, "greedy"], pairs=1, luck_searches=0, **terms)
    tw.match(bot, "greedy", pairs=1, luck_searches=0, **terms)
    tw.selfplay("greedy", games=1, positions="rows.npz", **terms)
    batch = Batch(1, lexicon="nl", **rules)
    batch.reset(1)
    assert names == {wanted} == {batch.position(0).rules.name}
    assert about("rows.npz")["rules"] == wanted


@pytest.mark.parametrize(
    ("settings", "start", "wanted"),
    [
        ({"lexicon": "nl"}, "startpos", ("dutch", "nl")),
        ({"rules": "dutch"}, "startpos", ("dutch", "nl")),
        ({"lexicon": "nl", "rules": "wordfeud"}, "startpos", ("wordfeud-dutch", "nl")),
        ({"rules": "wordfeud"}, f"cgp {EMPTY} ZEE/ 0/0 0 lex nl;", ("wordfeud-dutch", "nl")),
        ({"defaults": Defaults("nl", "wordfeud")}, "startpos", ("wordfeud-dutch", "nl")),
        ({"defaults": Defaults("nl", "wordfeud")}, f"cgp {EMPTY} ZEE/ 0/0 0", ("classic", "english")),
    ],
)
def test_the_engine_protocol_pairs_a_list_with_its_rules(run, settings, start, wanted):
    games, said = [], []

    def bot(position):
        games.append((position.rules.name, position.lexicon.name))
        return "pass"

    lines = [f"position {start} moves rack.EEZ", "go"]
    Engine(Settings(player(bot), threads=1, **settings), said.append).serve(lines)
    assert (games, said[-1]) == ([wanted], "bestmove pass")


def test_the_engine_protocol_warns_of_a_list_that_does_not_fit(run):
    said = []
    Engine(Settings(lexicon="nl", rules="wwf", threads=1), said.append).serve(["position startpos"])
    assert said[0].startswith("info string warning: the word list nl is Dutch, but the tiles are English")
