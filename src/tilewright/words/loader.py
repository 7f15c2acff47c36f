"""From a word list's file, in any format, to its compiled form, by way of two caches."""

import hashlib
import os
import stat
import time
from functools import lru_cache
from pathlib import Path, PurePath

from tilewright.errors import FormatError
from tilewright.files import unpack
from tilewright.words import cache
from tilewright.words.compiler import Compiled, Speller, compile_words
from tilewright.words.word_list import MOST_BYTES, describe_skipped, read_batches

_CLOCK_TICK = 2.0  # seconds: the coarsest that a file system keeps times


def kind_of(filename: str) -> str:
    """The extension that decides a file's format, such as ".kwg". Gzip does not count."""
    return PurePath(filename.lower().removesuffix(".gz")).suffix


def stem_of(filename: str) -> str:
    """A name for the list in a file."""
    path = PurePath(filename[:-3] if filename.lower().endswith(".gz") else filename)
    return "".join(char if char.isprintable() else "_" for char in path.stem[:100]) or "words"


def stamp_of(path: Path) -> tuple[object, ...]:
    """A value that changes whenever the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None
    stamp = (status.st_dev, status.st_ino)
    if not stat.S_ISREG(status.st_mode):  # a pipe can be read only once
        return stamp
    # A file that has only just been written could be written again and keep its times.
    is_fresh = abs(time.time() - status.st_mtime) < _CLOCK_TICK
    content = hashlib.sha256(read_raw(path)).digest() if is_fresh else b""
    return (*stamp, status.st_size, status.st_mtime_ns, status.st_ctime_ns, content)


def read_raw(path: Path) -> bytes:
    """A file as it is, still packed, and cut just past the limit if it is too long."""
    try:
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            return file.read(min(status.st_size or MOST_BYTES, MOST_BYTES) + 1)
    except OSError as error:
        raise _unreadable(path, error) from None


@lru_cache(maxsize=8)
def compile_file(path: Path, stamp: tuple[object, ...], speller: Speller) -> Compiled:
    """`stamp` only keeps a changed file from being taken for the old one."""
    return compile_content(read_raw(path), str(path), speller)


def compile_content(content: bytes, filename: str, speller: Speller) -> Compiled:
    """A list from the cache on disk, or else compiled now and left there."""
    kind = kind_of(filename)
    is_graph = kind in (".kwg", ".dawg")
    key = cache.key_of(content, kind if is_graph else "text", speller.alphabet)
    if compiled := cache.fetch(key):
        return compiled

    content = unpack(content, MOST_BYTES, filename)
    if is_graph:
        from tilewright.words.graph_files import read_kwg, read_quackle_dawg

        content = (read_kwg if kind == ".kwg" else read_quackle_dawg)(content, speller.letters, filename)
    compiled = compile_words(read_batches(content, filename), speller, filename)
    if not compiled.graph.word_count:
        why = f" that the tiles can spell: {describe_skipped(compiled.skipped)}" if compiled.skipped else ""
        raise FormatError(f"{filename} has no words{why}")
    cache.keep(key, compiled)
    return compiled


def remember(path: Path, compiled: Compiled, speller: Speller) -> None:
    """Spare the first load of a list that has just been written from `compiled`."""
    content = read_raw(path)
    cache.keep(cache.key_of(content, "text", speller.alphabet), compiled._replace(skipped={}))


def _unreadable(path: Path, error: Exception) -> FormatError:
    return FormatError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")
