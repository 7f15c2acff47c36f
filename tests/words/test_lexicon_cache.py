import mmap
import os
import shutil
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tilewright.rules.ruleset import Rules
from tilewright.words import cache, installed
from tilewright.words.lexicon import Lexicon, _from_file, compiled_of, graph_of
from tilewright.words.loader import _compiled

WORDS = ["CAT", "CATS", "DOG"]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))
    (tmp_path / "words.txt").write_text("cat\ta feline\ncats\ndog\ndog\n")
    return tmp_path / "words.txt"


def load_afresh(path, tiles=None, **settings):
    """As a new process would."""
    _from_file.cache_clear()
    _compiled.cache_clear()
    return Lexicon.load(path, tiles, **settings)


def cached_files(path):
    return sorted((path.parent / "home/cache/lexicons").iterdir())


def is_mapped(lexicon):
    return isinstance(graph_of(lexicon).cells.obj, mmap.mmap)


def test_a_list_is_compiled_once_wherever_it_lies(path):
    first = load_afresh(path)
    second = load_afresh(path.rename(path.with_name("moved.lst")))
    assert not is_mapped(first) and is_mapped(second)
    assert (list(second), second.skipped, second.digest) == (WORDS, {"duplicate": 1}, first.digest)
    assert second.definition("cat") == "a feline"


def test_another_alphabet_or_version_has_its_own_file(path, monkeypatch):
    load_afresh(path)
    assert list(load_afresh(path, Rules.load("german").tiles)) == WORDS
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    assert not is_mapped(load_afresh(path))
    assert len(cached_files(path)) == 3


def test_each_way_to_read_a_list_has_its_own_file_and_keeps_its_warnings(path):
    path.write_text("cat,dog\nemu,fox\n")
    for is_cached in False, True:
        with pytest.warns(UserWarning, match="definitions=False"):
            guessed = load_afresh(path)
        assert (list(guessed), is_mapped(guessed)) == (["CAT", "EMU"], is_cached)
        assert list(load_afresh(path, definitions=False)) == ["CAT", "DOG", "EMU", "FOX"]
        assert list(load_afresh(path, definitions=True, skip_lines=1)) == ["EMU"]


def test_a_compilation_does_not_outlive_a_change_to_the_reader(path, tmp_path):
    package = shutil.copytree(
        Path(cache.__file__).parent.parent,
        tmp_path / "copy/tilewright",
        ignore=shutil.ignore_patterns("*.c", "english-d*", "static", "tables"),
    )
    script = "import sys; from tilewright import Lexicon; print(*Lexicon.load(sys.argv[1]))"

    def words():
        return subprocess.check_output(
            [sys.executable, "-c", script, path], cwd=package.parent, text=True
        ).split()

    assert words() == WORDS
    reader = package / "words/list_rows.py"
    reader.write_text(
        reader.read_text("utf-8").replace('cells = " ", text.split()', "cells = ' ', [text[:2]]"), "utf-8"
    )
    assert words() == ["CA", "CAT", "DO"]


@pytest.fixture
def refusals(monkeypatch):
    """Behave as Windows does, which neither replaces nor removes a mapped file. Gives what was refused."""
    mapped, refused, make = weakref.WeakKeyDictionary(), [], mmap.mmap

    def noting(number, *others, **settings):
        mapped[mapping := make(number, *others, **settings)] = os.fstat(number).st_ino
        return mapping

    def guarded(change):
        def changing(*paths, **settings):
            held = {file for mapping, file in mapped.items() if not mapping.closed}
            if paths[-1].exists() and paths[-1].stat().st_ino in held:
                refused.append(paths[-1])
                raise PermissionError(paths[-1])
            return change(*paths, **settings)

        return changing

    monkeypatch.setattr(mmap, "mmap", noting)
    for name in "replace", "unlink":
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    return refused


def test_no_mapped_file_is_written_again(path, refusals):
    installed.add_list(path.read_bytes(), "club.txt")
    in_use = load_afresh("club")
    installed.add_list(path.read_bytes(), "club.txt")
    assert list(in_use) == WORDS
    (file,) = cached_files(path)
    whole = file.read_bytes()
    del in_use
    load_afresh(path)
    file.write_bytes(whole[:-1])
    assert list(load_afresh("club")) == WORDS
    assert (refusals, file.read_bytes()) == ([], whole)


def test_a_mapped_file_does_not_keep_older_ones_from_being_dropped(path, refusals, monkeypatch):
    for age, word in enumerate(["aa", "bb"], 1):
        path.write_text(word)
        load_afresh(path)
        os.utime(newest := max(cached_files(path), key=lambda file: file.stat().st_mtime), (age, age))
    in_use = load_afresh(path)
    monkeypatch.setattr(cache, "MOST_FILES", 1)
    path.write_text("cc")
    load_afresh(path)
    assert (refusals, len(cached_files(path)), list(in_use)) == ([newest], 2, ["BB"])


def test_a_change_takes_effect_even_with_the_same_size_and_time(path):
    assert Lexicon.load(path) is Lexicon.load(path)
    before = path.stat()
    path.write_text(path.read_text().replace("dog", "emu"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(Lexicon.load(path)) == ["CAT", "CATS", "EMU"]


def test_any_changed_byte_and_any_cut_is_noticed(path):
    image = cache.pack(compiled_of(load_afresh(path)))
    assert cache.unpack(memoryview(image)).graph.word_count == 3
    for place in range(len(image)):
        assert cache.unpack(memoryview(image[:place])) is None
        for flip in (0x01, 0x80, 0xFF):
            damaged = image.copy()
            damaged[place] ^= flip
            assert cache.unpack(memoryview(damaged)) is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-5],
        lambda data: data + b"\0",
        lambda data: data.replace(b"f", b"g"),
    ],
)
def test_a_damaged_file_is_replaced(path, damage):
    load_afresh(path)
    (file,) = cached_files(path)
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert list(load_afresh(path)) == WORDS
    assert file.read_bytes() == whole


def test_the_file_of_another_list_is_not_taken(path):
    other = path.with_name("other.txt")
    other.write_text("emu\n")
    load_afresh(path), load_afresh(other)
    first, second = cached_files(path)
    first.write_bytes(second.read_bytes())
    assert (list(load_afresh(path)), list(load_afresh(other))) == (WORDS, ["EMU"])


def test_a_cache_that_cannot_be_written_does_no_harm(path):
    (path.parent / "home").write_text("a file, where a folder should be")
    assert list(load_afresh(path)) == WORDS


def test_processes_that_compile_at_once_agree(path):
    script = "from tilewright.words.lexicon import Lexicon; print(len(Lexicon.load('english-d1')))"
    with ThreadPoolExecutor(3) as pool:
        outputs = pool.map(subprocess.check_output, [[sys.executable, "-c", script]] * 3)
        assert list(map(int, outputs)) == [10_900] * 3
    assert len(cached_files(path)) == 1


def test_the_cache_does_not_grow_without_end(path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    for word in ("aa", "bb", "cc", "dd"):
        path.write_text(word)
        assert word in load_afresh(path)
    assert len(cached_files(path)) == 2


def test_an_unsound_graph_is_refused_even_under_a_right_checksum(path):
    compiled = compiled_of(load_afresh(path))
    graph = compiled.graph

    def opens(changed, kinds=27):
        return cache.unpack(memoryview(cache.pack(compiled._replace(graph=changed))), kinds=kinds) is not None

    def with_cell(place, value):
        cells = memoryview(bytearray(graph.cells)).cast("I")
        cells[place] = value
        return graph._replace(cells=cells)

    assert opens(graph) and not opens(graph, kinds=20)
    for child in graph.dawg, 1, len(graph.cells), 2**31 - 1:
        assert not opens(with_cell(graph.dawg + 2, child << 1))
    assert not opens(with_cell(0, 2))
    assert not opens(graph._replace(cells=graph.cells[:-1]))
    for root in 1, len(graph.cells), 2**40:
        assert not opens(graph._replace(gaddag=root))
