"""Editing a list, and games that outlive their lists."""

import json
import shutil

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES
from tilewright.evaluation.leaves import install, uninstall
from tilewright.records.saved import dump_game, load_game
from tilewright.words import stored
from tilewright.words.installed import add_list, edit_list, remove_list

CHANGES = {
    "replaced": lambda name: add_list(b"dog\n", f"{name}.txt"),
    "removed": remove_list,
    "edited": lambda name: edit_list(name, ["los"], ["sol"]),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))


def begun(lexicon):
    game = tw.Game("wordfeud", lexicon, racks=["SOL", "AÑ"], seed=1)
    game.play("8G SOL")
    return game


@pytest.mark.parametrize("change", CHANGES)
def test_a_game_keeps_the_words_that_it_began_with(change):
    add_list("sol\tthe sun\naño\n".encode(), "Club.txt", tiles="spanish")
    text = dump_game(game := begun("club"))
    assert load_game(text).lexicon.name == "Club"
    CHANGES[change]("club")
    resumed = load_game(text)
    assert (resumed.position, resumed.lexicon.definition("sol")) == (game.position, "the sun")
    assert dump_game(resumed) == text
    assert tw.Position.from_cgp(resumed.position.to_cgp()) == game.position
    assert tw.Record.from_gcg(tw.Record.from_game(resumed).to_gcg()).lexicon.digest == game.lexicon.digest
    assert resumed.lexicon.name not in tw.Lexicon.installed()


@pytest.mark.parametrize("change", CHANGES)
def test_so_does_a_game_of_version_1_with_a_list_of_version_1(change):
    stored.path_for("club").parent.mkdir(parents=True)
    shutil.copy(FIXTURES / "v1/club.lexicon", stored.path_for("club"))
    old = {"format": "tilewright-game", "version": 1, "rules": "spanish", "lexicon": "Club", "seed": 1}
    text = json.dumps(old | {"players": ["a", "b"], "actions": ["pass"], "scores": [0, 0]})
    CHANGES[change]("club")
    add_list(b"cat\n", "club.txt")
    assert list(load_game(text).lexicon) == ["AÑO", "CHORRO", "SOL"]


def test_and_a_game_with_a_file_of_words(tmp_path):
    (path := tmp_path / "my spanish words.txt").write_text("sol\naño\n", "utf-8")
    text = dump_game(game := begun(path))
    assert load_game(text, lexicon_file=str(path)).lexicon.name == "my spanish words"
    path.unlink()
    assert load_game(text, lexicon_file=str(path)).position == game.position


def test_an_edit_takes_a_word_out_in_every_spelling_and_keeps_the_rest_as_spelled():
    add_list("côte\tcoast\ncôté\nété\tsummer\nœuf\n".encode(), "fr.txt", tiles="french")
    done = edit_list("fr", ["Noël", "été"], ["COTE", "zut"])
    assert done[1:] == (["NOEL"], ["COTE"], ["ETE", "ZUT"])
    assert (list(tw.Lexicon.load("fr")), done.lexicon.definition("ete")) == (
        ["ETE", "NOEL", "OEUF"],
        "summer",
    )
    assert tw.Position("wordfeud", "fr").rules.name == "wordfeud-french"
    own_accents = tw.Rules.from_toml('tiles.change = "É 9/1, Ë 9/1"')
    assert list(tw.Lexicon.load("fr", own_accents)) == ["NOËL", "OEUF", "ÉTÉ"]


def test_only_a_copy_of_a_bundled_list_is_edited():
    with pytest.raises(tw.FormatError, match="only a copy"):
        edit_list("english-d4", ["zib"], [])
    assert list(edit_list("english-d4", ["zib"], [], "mine").lexicon) == [
        *tw.Lexicon.load("english-d4"),
        "ZIB",
    ]
    assert "zib" in tw.Lexicon.load("mine")


@pytest.mark.parametrize(
    ("add", "remove", "said"),
    [
        (["x-ray"], [], "cannot spell 'x-ray'"),
        (["at"], ["AT"], "both"),
        ([], ["cat"], "no words"),
        ([""], [], "empty"),
    ],
)
def test_a_bad_edit_changes_nothing(add, remove, said):
    add_list(b"cat\n", "pets.txt")
    with pytest.raises(tw.FormatError, match=said):
        edit_list("pets", add, remove)
    assert list(tw.Lexicon.load("pets")) == ["CAT"]


def test_installed_leave_values_outlive_an_edit_but_serve_no_other_game(tmp_path):
    add_list(b"cat\n", "pets.txt")
    add_list(b"dog\n", "others.txt")
    (tmp_path / "own.csv").write_text("Q,77\n")
    install(tw.Leaves.load(tmp_path / "own.csv"), tw.Lexicon.load("pets"))
    lexicon = edit_list("pets", ["act"], []).lexicon
    assert (tw.Leaves.default(lexicon="pets").value("Q"), tw.Leaves.default(lexicon="pets").note) == (77, "")
    assert max(tw.Leaves.default(*game).value("Q") for game in [("wwf", "pets"), (None, "others")]) < 0
    assert uninstall(tw.Rules.load(), lexicon)
    assert tw.Leaves.default(lexicon="pets").value("Q") < 0
