"""From a word list's file, in any format, to its compiled form, by way of two caches."""

import hashlib
import stat
import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePath

from tilewright.errors import FormatError
from tilewright.files import kind_of, read_raw, unpack, unreadable
from tilewright.words import cache, stored
from tilewright.words.compiler import Compiled, Speller, compile_words
from tilewright.words.word_list import MOST_BYTES, WordList, describe_skipped, read_batches

GRAPH_KINDS = (".kwg", ".dawg")
_CLOCK_TICK = 2.0  # seconds: the coarsest that a file system keeps times


def stem_of(filename: str) -> str:
    """A name for the list in a file."""
    path = PurePath(filename[:-3] if filename.lower().endswith(".gz") else filename)
    return "".join(char if char.isprintable() else "_" for char in path.stem[:100]) or "words"


def stamp_of(path: Path) -> tuple[object, ...]:
    """A value that changes whenever the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    stamp = (status.st_dev, status.st_ino)
    if not stat.S_ISREG(status.st_mode):  # a pipe can be read only once
        return stamp
    # A file that has only just been written could be written again and keep its times.
    is_fresh = abs(time.time() - status.st_mtime) < _CLOCK_TICK
    content = hashlib.sha256(read_raw(path, MOST_BYTES)).digest() if is_fresh else b""
    return (*stamp, status.st_size, status.st_mtime_ns, status.st_ctime_ns, content)


@lru_cache(maxsize=8)
def compile_file(path: Path, stamp: tuple[object, ...], speller: Speller) -> Compiled:
    """A list from the cache on disk, or else compiled now and left there.

    `stamp` only keeps a changed file from being taken for the old one.
    """
    content = read_raw(path, MOST_BYTES)
    key = _key_of(content, path, speller)
    compiled = cache.fetch(key, len(speller.letters))
    if compiled is None:
        entries = read_entries(content, str(path), speller)
        name = f"the word list {stem_of(path.name)}" if path in stored.BUNDLED.values() else str(path)
        del content  # so that it is freed before the graph is built
        compiled = compile_list(entries, name, speller)
        cache.keep(key, compiled)
    return compiled


def read_entries(content: bytes, filename: str, speller: Speller) -> Iterator[WordList]:
    content = unpack(content, MOST_BYTES, filename)
    if kind_of(filename) in GRAPH_KINDS:
        from tilewright.words.graph_files import read_kwg, read_quackle_dawg

        read_graph = read_kwg if kind_of(filename) == ".kwg" else read_quackle_dawg
        content = read_graph(content, speller.letters, filename)
    return read_batches(content, filename, may_have_title=kind_of(filename) != stored.SUFFIX)


def compile_list(entries: Iterator[WordList], filename: str, speller: Speller) -> Compiled:
    """As `compile_words`, but a file with no words at all is a mistake."""
    compiled = compile_words(entries, speller, filename)
    if not compiled.graph.word_count:
        why = f" that the tiles can spell: {describe_skipped(compiled.skipped)}" if compiled.skipped else ""
        raise FormatError(f"{filename} has no words{why}")
    return compiled


def remember(path: Path, compiled: Compiled, speller: Speller) -> None:
    """Spare the first load of a list that has just been written from `compiled`."""
    cache.keep(_key_of(read_raw(path, MOST_BYTES), path, speller), compiled._replace(skipped={}))


def _key_of(content: bytes, path: Path, speller: Speller) -> bytes:
    kind = kind_of(path.name)
    return cache.key_of(content, kind if kind in (*GRAPH_KINDS, stored.SUFFIX) else "text", speller.alphabet)
