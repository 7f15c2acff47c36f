import json

import pytest

from tilewright.cli.main import main


@pytest.fixture
def words(capsys, tmp_path):
    """Runs `tilewright words` on a small list, and gives the status, output and errors."""
    path = tmp_path / "mine.txt"
    path.write_text("ACT\nAT\nCAT a small \x1b[31mfeline\nCATS\nCHAT\nSCAT\nTA\nZA\n")

    def run(command):
        status = main(["words", *command.split(), "--lexicon", str(path)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("command", "count", "tiles"),
    [
        ("anagrams tac", 2, "ACT CAT"),
        ("anagrams a? --sort score", 3, "At tA zA"),
        ("within CAT? --top 4", 8, "CATs ChAT sCAT ACT"),
        ("within CAT --length 2", 2, "AT TA"),
        ("within CATS --min-length 3 --max-length 3", 2, "ACT CAT"),
        ("matching *A --sort score", 2, "ZA TA"),
        ("matching [^S]*T --sort chance", 4, "AT ACT CAT CHAT"),
        ("matching ??? --rules spanish", 3, "ACT CAT [CH]AT"),
        ("matching Q*", 0, ""),
        ("anagrams [CZ]A* --sort shortest", 6, "zA Act cAt cAts chAt scAt"),
        ("search --length 4 --includes s --alphagrams", 2, "CATS SCAT"),
        ("search --probability 1 --length 3-", 2, "ACT CATS"),
        ("search --within TAZ --not-in english-d2", 2, "TA ZA"),
    ],
)
def test_searches(words, command, count, tiles):
    status, out, _ = words(f"{command} --json")
    answer = json.loads(out)
    assert (status, answer["count"], [found["tiles"] for found in answer["words"]]) == (
        0,
        count,
        tiles.split(),
    )


def test_tables_show_definitions_only_if_there_are_any(words):
    assert words("anagrams az")[1].splitlines() == [
        "Word  Score    Chance",
        "ZA       11  1 in 165",
        "1 word",
    ]
    _, out, _ = words("within CATS --length 3")
    assert "Definition" in out and "a small \ufffd[31mfeline" in out
    assert words("within CATS --top 1")[1].endswith("1 of 6 words\n")
    assert words("anagrams QQ")[1] == "0 words\n"


def test_judge(words):
    assert words("judge at za")[:2] == (0, "Valid in mine: AT, ZA\n")
    assert words("judge cat zat")[1] == "Not valid in mine: ZAT\nCAT: a small \ufffd[31mfeline\n"
    assert json.loads(words("judge at,qi --json")[1]) == {
        "valid": False,
        "words": ["AT", "QI"],
        "invalid": ["QI"],
    }


def test_hooks(words):
    (cat,) = json.loads(words("hooks cat --json")[1])["hooks"]
    assert (cat["word"], cat["valid"], cat["front"], cat["back"]) == ("CAT", True, ["S"], ["S"])
    assert words("hooks a")[1].splitlines() == ["Front  Word  Back", "  T Z  A*    T", "* not a word in mine"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("anagrams A1", "no tile '1'"),
        ("matching [AB", "has no partner"),
        ("within AB --length 2 --min-length 1", "--length cannot go with"),
        ("within AB --min-length 3 --max-length 2", "more than the greatest"),
        ("within AB --sort size", "size"),
        ("hooks AT --rules chess", "no preset"),
    ],
)
def test_bad_input(words, command, message):
    status, out, errors = words(command)
    assert (status, out) == (2, "") and message in errors


def test_hooks_and_alphagrams_beside_the_words(words):
    assert words("search --length 3 --hooks --alphagrams")[1].splitlines()[:3] == [
        "Alphagram  Front  Word  Back  Score  Order  Definition",
        "ACT               ACT             5      1",
        "               s  ·CAT  s         5      2  a small \ufffd[31mfeline",
    ]
    assert words("search --length 4 --plain --alphagrams")[1] == "ACST\nACHT\n"
    assert words("search --vowels many")[::2] == (
        2,
        "error: the number of vowels is a number or a range, such as 7, 7-8, 7- or -8, not 'many'\n",
    )
