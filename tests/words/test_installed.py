import errno
import gzip
import os
from pathlib import Path

import pytest

from tilewright.errors import FormatError
from tilewright.rules.ruleset import Rules
from tilewright.words import stored
from tilewright.words.installed import ListEntry, add_list, describe_lists, remove_list
from tilewright.words.lexicon import Lexicon

GERMAN = Rules.load("german").tiles
FIXTURE = Path(__file__).parents[1] / "fixtures/v1/club.lexicon"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))


def test_add_load_and_remove_in_any_case():
    added = add_list(b"cat a feline\ndog\ndog\n", "C:\\lists\\My club.v2.txt.gz")
    assert (added.name, len(added), added.skipped) == ("My-club-v2", 2, {"duplicate": 1})
    assert Lexicon.installed() == (*stored.BUNDLED, "My-club-v2")
    loaded = Lexicon.load("MY-CLUB-V2")
    assert (loaded, loaded.definition("cat")) == (added, "a feline")
    entries = describe_lists()
    assert entries[0] == ListEntry("english", True, 274_287, "english")
    assert entries[-1] == ListEntry("My-club-v2", False, 2, "english")
    remove_list("my-club-V2")
    assert Lexicon.installed() == tuple(stored.BUNDLED)
    with pytest.raises(FormatError, match="no word list"):
        Lexicon.load("My-club-v2")


def test_adding_again_takes_effect_in_a_running_process():
    add_list(b"cat\n", "club.txt")
    old = Lexicon.load("club")
    add_list(b"dog\n", "Club.txt")
    assert (list(old), list(Lexicon.load("club"))) == (["CAT"], ["DOG"])


def test_a_stored_list_needs_no_cache_and_loses_no_line_as_a_title(tmp_path):
    added = add_list("Bär ein Tier\nZoo\nWord definition\n".encode(), "de.txt", tiles=GERMAN)
    for file in (tmp_path / "cache/lexicons").iterdir():
        file.unlink()
    assert Lexicon.load("de") == added


def test_a_list_remembers_its_tiles_and_loads_under_any_that_fit():
    add_list("bär\nbus\n".encode(), "de.txt", tiles=GERMAN)
    assert Lexicon.load("de").tiles == GERMAN
    assert list(Lexicon.load("de", Rules.load("norwegian").tiles)) == ["BUS", "BÄR"]
    with pytest.raises(FormatError, match=r"for the german tiles.* no Ä"):
        Lexicon.load("de", Rules.load().tiles)


def test_a_kwg_keeps_its_words_under_tiles_in_another_order(tmp_path):
    Lexicon.from_words(["cat", "dog"]).save(tmp_path / "pets.kwg")
    add_list((tmp_path / "pets.kwg").read_bytes(), "pets.kwg")
    assert list(Lexicon.load("pets", GERMAN)) == ["CAT", "DOG"]


@pytest.mark.parametrize(
    "name", ["", "../up", "a/b", "a\\b", ".hidden", "a.txt", "a b", "a\n", "x" * 41, "English"]
)
def test_unsafe_names_are_refused(tmp_path, name):
    with pytest.raises(FormatError, match="name"):
        add_list(b"cat\n", "words.txt", name=name)
    with pytest.raises(FormatError):
        remove_list(name)
    assert not list(tmp_path.iterdir())


def test_a_failed_add_leaves_the_old_list(monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    add_list(b"cat\n", "club.txt")
    with pytest.raises(FormatError, match="no words"):
        add_list(b"123\n", "club.txt")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        add_list(b"dog\n", "club.txt")
    assert list(Lexicon.load("club")) == ["CAT"]


def test_a_damaged_list_is_named_and_can_be_removed():
    add_list(b"cat\n", "club.txt")
    path = stored.find("club")
    whole = path.read_bytes()
    for place in range(10, len(whole), 7):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        with pytest.raises(FormatError, match="club"):
            Lexicon.load("club")
    path.write_bytes(b"")
    assert "damaged" in describe_lists()[-1].problem
    remove_list(Lexicon.installed()[-1])
    assert not path.exists()


def test_version_1_opens():
    for lexicon in (Lexicon.load(FIXTURE), add_list(FIXTURE.read_bytes(), "copy.lexicon")):
        assert list(lexicon) == ["AÑO", "CHORRO", "SOL"]
        assert (lexicon.tiles.name, lexicon.definition("año")) == ("spanish", "a year")
    assert Lexicon.load(FIXTURE).name == "Club"


def test_a_later_version_is_refused(tmp_path):
    text = gzip.decompress(FIXTURE.read_bytes()).replace(b"lexicon 1", b"lexicon 3")
    (tmp_path / "new.lexicon").write_bytes(gzip.compress(text))
    with pytest.raises(FormatError, match="version 3"):
        Lexicon.load(tmp_path / "new.lexicon")
