"""What a player of another language meets when a list, the rules or a file is not what they took it for."""

from pathlib import Path

import pytest

from tilewright.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def run(command):
        return main(command.split()), *capsys.readouterr()

    Path("sv.txt").write_text("båt\nöl\nwatt\n", "utf-8")
    run("lexicon add sv.txt --rules swedish")
    return run


@pytest.mark.parametrize("command", ["moves --rack ÅRSBOKE", "words anagrams tåb", "convert sv.csv out.csv"])
def test_a_swedish_tile_is_refused_among_english_ones(run, command):
    Path("sv.csv").write_text("Å,5\nS,8\n", "utf-8")
    status, _, said = run(command)
    assert status == 2 and "no tile 'Å'" in said and "Swedish" in said


@pytest.mark.parametrize(
    "command",
    [
        "words judge båt",
        "words hooks båt",
        "words matching bå?",
        "lexicon edit english-d4 --add båt --name mine",
    ],
)
def test_folding_a_swedish_tile_in_a_word_is_said(run, command):
    assert "the english tiles spell Å as A" in run(command)[2]


def test_a_game_of_the_lists_language_that_lacks_a_tile_is_no_cause_to_warn(run):
    assert run("words judge båt --lexicon sv --rules wordfeud") == (0, "Valid in sv: BÅT\n", "")


def test_a_copy_never_takes_the_place_of_another_list(run):
    status, _, said = run("lexicon edit english-d4 --add zib --name SV")
    assert status == 2 and "you have a list SV already" in said
    assert run("lexicon edit sv --add ål --name sv")[1] == "Added: ÅL\nsv has 4 words.\n"


def test_replacing_a_list_or_removing_the_default_one_is_said(run):
    assert "It replaces a list of 3 words for the swedish tiles." in run("lexicon add sv.txt")[1]
    assert "replaces" not in run("lexicon add sv.txt --name other")[1]
    run("defaults --lexicon sv")
    assert run("lexicon remove other")[2] == ""
    assert "your default word list" in run("lexicon remove sv")[2]


@pytest.mark.parametrize(("delimiter", "status"), [("\t", 2), (";", 0), (",", 0), ("|", 0)])
def test_definitions_before_their_words_are_named_as_the_cause(run, delimiter, status):
    rows = 'a small pet,cat\n"a loyal friend",dog\nbird,emu\n'
    Path("pets.txt").write_text(rows.replace(",", delimiter), "utf-8")
    found, _, said = run("lexicon add pets.txt")
    assert found == status and "their words in column 2" in said and "--no-definitions" not in said
    status, _, said = run("lexicon add pets.txt --definitions")
    assert status == 0 and "column" not in said


@pytest.mark.parametrize(
    "text", ["cat a pet\tnoun\ndog a pet\tnoun\n", "cat\ta pet\tfeline\ndog\ta pet\tcanine\n"]
)
def test_single_words_in_a_later_column_are_not_always_the_words(run, text):
    Path("pets.txt").write_text(text, "utf-8")
    status, _, said = run("lexicon add pets.txt")
    assert status == 0 and "column" not in said


@pytest.mark.parametrize(("native", "is_doubted"), [(200, False), (10, True)])
def test_a_rare_loanword_casts_no_doubt_on_the_code_page(run, native, is_doubted):
    Path("old.txt").write_text("båt\n" * native + "moçambique\n", "cp1252")
    assert ("--encoding" in run("lexicon add old.txt --rules swedish")[2]) == is_doubted


def test_a_list_with_no_words_left_names_the_flag(run):
    Path("dos.txt").write_text("båt\nöl\n", "cp850")
    status, _, said = run("lexicon add dos.txt --rules swedish")
    assert status == 2 and "has no words" in said and "--encoding" in said


def test_an_alphabet_given_for_rules_is_explained(run):
    Path("own.quackle_alphabet").write_text("blank 0 2\nA a 1 30 1\n", "utf-8")
    said = run("moves --rack A --rules own.quackle_alphabet")[2]
    Path("own.toml").write_text(said.partition("with the line ")[2], "utf-8")
    Path("aa.txt").write_text("aa\nab\n", "utf-8")
    assert run("words judge aa ab --rules own.toml --lexicon aa.txt")[1] == "Not valid in aa: AB\n"


def test_a_record_that_fits_several_languages_gets_one_that_the_user_plays(run):
    Path("game.gcg").write_text("#player1 a A\n#player2 b B\n>a: BÅTRESK 8H BÅT +18 18\n", "utf-8")
    assert "fit swedish, so those are used, though they fit norwegian" in run("show game.gcg")[2]
