import io
import json
from random import Random

import pytest

import tilewright as tw
from tests.scan.pictures import CGP, POSITION, box_of, saved, screen_of
from tilewright.cli.main import main
from tilewright.scan.drawn.games import shuffled


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    screen_of().picture.save("game.png", compress_level=1)

    def run(*arguments, status=0):
        assert main(list(arguments)) == status
        return capsys.readouterr()

    return run


def test_scan_shows_the_board_and_says_what_it_does_not_know(run):
    out, err = run("scan", "game.png")
    assert out.startswith(str(POSITION).replace("276/321", "unknown"))
    assert out.endswith(f"Rules: classic\nCGP: {CGP.replace('276/321', '0/0')}\n")
    assert "game.png: the scores are unknown" in err
    assert "--scores" in err


def test_a_picture_on_standard_input_with_its_scores(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved(screen_of().picture, "WEBP"))))
    out, err = run("scan", "-", "--scores", "276/321", "--json")
    assert (json.loads(out)["cgp"], json.loads(out)["scores"], err) == (CGP, [276, 321], "")


def test_an_analysis_of_a_picture_is_that_of_its_position(run):
    expected = run("moves", "--cgp", CGP, "--rack", "AEIRSTU", "--json").out
    assert run("moves", "--picture", "game.png", "--rack", "AEIRSTU", "--scores", "276/321", "--json") == (
        expected,
        "",
    )


def test_an_analysis_warns_of_each_doubt(run):
    screen = screen_of()
    screen.picture.paste((20, 20, 20), tuple(map(round, box_of(screen, 0, 12).grown(3))))
    screen.picture.save("game.png")
    assert "game.png: M1 is read as" in run("moves", "--picture", "game.png").err


def test_the_rules_of_a_random_board_can_be_kept(run):
    rules = shuffled(tw.Rules.load("wordfeud"), Random(1))
    screen_of(tw.Position(rules, rack="AEINQST")).picture.save("game.png")
    answer = json.loads(run("scan", "game.png", "--json", "--save-rules", "ours.toml").out)
    assert tw.Position.from_cgp(answer["cgp"], rules="ours.toml").rules.layout == rules.layout
    assert "give its rule file" in run("moves", "--cgp", answer["cgp"], status=2).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("moves --picture game.png --board game.txt", "--board and --picture each give the position"),
        ("scan game.png --scores 12", "--scores must give the scores as"),
        ("moves --board game.png", "game.png is a picture, and --board takes a typed grid: use --picture"),
        ("scan missing.png", "cannot read missing.png"),
        ("scan game.png --rules wwf-11", "game.png: the board has 15 rows"),
    ],
)
def test_bad_input(run, arguments, message):
    assert message in run(*arguments.split(), status=2).err
