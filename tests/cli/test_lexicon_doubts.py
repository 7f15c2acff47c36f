import json

import pytest

from tilewright.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(["lexicon", *arguments]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("content", "flags", "words", "other_words"),
    [
        (b"cat,dog,bird\nfish,cow,hen\n", "--definitions", 6, 2),
        (b"cat dog\nemu ant\n", "--no-definitions", 2, 4),
        (b"Word\ncat\ndog\n", "--skip-lines 0", 2, 3),
        (b"cat\nm\xb9p\n", "--encoding cp1250", 1, 2),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(run, tmp_path, content, flags, words, other_words):
    (tmp_path / "list.txt").write_bytes(content)
    assert run("add", "list.txt")[2].endswith(f" {flags}\n")
    guessed, settled = (
        json.loads(run("add", "list.txt", "--json", *more)[1]) for more in ([], flags.split())
    )
    assert (guessed["words"], len(guessed["warnings"])) == (words, 1)
    assert (settled["words"], settled["warnings"]) == (other_words, [])


def test_what_was_respelled_is_shown(run, tmp_path):
    (tmp_path / "list.txt").write_bytes("kot\nźle\nsęk\n".encode("cp1250"))
    assert (
        "Respelled: 2, namely źle as ZLE, sęk as SEK\n" in run("add", "list.txt", "--encoding", "cp1250")[1]
    )
    added = json.loads(run("add", "list.txt", "--rules", "polish", "--json")[1])
    assert (added["encoding"], added["respelled"], added["definitions"]) == ("cp1250", 0, 0)
