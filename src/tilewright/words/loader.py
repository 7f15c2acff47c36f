"""From a word list's file, in any format, to its compiled form, by way of two caches."""

import hashlib
import stat
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from pathlib import Path, PurePath

from tilewright.errors import FormatError
from tilewright.files import decode_text, kind_of, read_raw, unpack, unreadable
from tilewright.rules.languages import language_of
from tilewright.rules.tiles import TileSet
from tilewright.words import cache, stored
from tilewright.words.compiler import Compiled, Speller, compile_words, speller_for
from tilewright.words.report import Report
from tilewright.words.word_list import (
    MOST_BYTES,
    NO_SETTINGS,
    NO_TILES,
    Batch,
    Settings,
    about,
    describe_skipped,
)

GRAPH_KINDS = (".kwg", ".dawg")
_SAMPLE = 1000  # entries, by which the language is told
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


@dataclass(frozen=True)
class _Reading:
    """How a file is read. Tile sets that spell alike share one."""

    speller: Speller
    settings: Settings
    names_in: str | None
    tiles: TileSet = field(compare=False)

    @classmethod
    def of(cls, tiles: TileSet, settings: Settings = NO_SETTINGS) -> "_Reading":
        return cls(speller_for(tiles), settings, language_of(tiles) if settings.skip_names else None, tiles)


def compile_file(
    path: Path, stamp: tuple[object, ...], tiles: TileSet, settings: Settings = NO_SETTINGS
) -> Compiled:
    """A list from the cache on disk, or else compiled now and left there.

    `stamp` only keeps a changed file from being taken for the old one.
    """
    return _compiled(path, stamp, _Reading.of(tiles, settings))


@lru_cache(maxsize=8)
def _compiled(path: Path, stamp: tuple[object, ...], reading: _Reading) -> Compiled:
    content, tiles = read_raw(path, MOST_BYTES), reading.tiles
    key = _key_of(content, path, reading)
    compiled = cache.fetch(key, len(tiles.letters))
    if compiled is None:
        if path in stored.BUNDLED.values():
            name = f"the word list {stem_of(path.name)}"
            entries = own_entries(unpack(content, MOST_BYTES, name), name)
        else:
            name = str(path)
            entries = read_entries(content, name, tiles, reading.settings)
        del content  # so that it is freed before the graph is built
        compiled = compile_list(entries, name, tiles, is_english=path in stored.BUNDLED.values())
        compiled = _as_stored(compiled) if kind_of(path.name) == stored.SUFFIX else compiled
        cache.keep(key, compiled)
    return compiled


def _as_stored(compiled: Compiled) -> Compiled:
    """Without what was told when the list was added."""
    skipped = {reason: count for reason, count in compiled.skipped.items() if reason == NO_TILES}
    report = Report(language=compiled.report.language, unlike=compiled.report.unlike)
    return compiled._replace(skipped=skipped, report=report)


def read_entries(
    content: bytes, filename: str, tiles: TileSet, settings: Settings = NO_SETTINGS
) -> Iterator[Batch]:
    """The entries of a file in the format that its name gives."""
    from tilewright.words.list_names import without_names
    from tilewright.words.list_reader import read_batches

    kind, content = kind_of(filename), unpack(content, MOST_BYTES, filename)
    if kind not in (*GRAPH_KINDS, stored.SUFFIX):
        batches = read_batches(content, filename, settings, tiles)
        return without_names(batches, language_of(tiles)) if settings.skip_names else batches
    settings.check_unused(filename)
    if kind == stored.SUFFIX:
        return own_entries(content, filename)
    from tilewright.words.graph_files import read_kwg, read_quackle_dawg

    text, notices = (read_kwg if kind == ".kwg" else read_quackle_dawg)(content, tiles.letters, filename)
    return chain([Batch([], notices=notices)], own_entries(text, filename))


def own_entries(content: bytes, name: str) -> Iterator[Batch]:
    from tilewright.words.list_reader import read_own_batches

    return read_own_batches(decode_text(content, name, "utf-8"), name)


def compile_list(
    entries: Iterator[Batch], filename: str, tiles: TileSet, *, is_english: bool = False
) -> Compiled:
    """As `compile_words`, but a file with no words at all is a mistake, and the report has its language."""
    sample: list[str] = []

    def sampled() -> Iterator[Batch]:
        for batch in entries:
            sample.extend(batch.words[:: 1 + len(batch.words) // _SAMPLE])
            yield batch

    compiled = compile_words(sampled(), speller_for(tiles), filename)
    report = compiled.report
    if not compiled.graph.word_count:
        why = f" that the tiles can spell: {describe_skipped(compiled.skipped)}" if compiled.skipped else ""
        text = f"{filename} has no words{why}"
        raise FormatError(about(report.notices[-1], text) if report.notices else text)
    if not is_english:
        from tilewright.words.list_names import some_names
        from tilewright.words.resemblance import resemblance

        sample = sample[:: 1 + len(sample) // _SAMPLE]
        report.names, (report.language, report.unlike) = some_names(sample), resemblance(sample)
    return compiled


def remember(path: Path, compiled: Compiled, tiles: TileSet) -> None:
    """Spare the first load of a list that has just been written from `compiled`."""
    key = _key_of(read_raw(path, MOST_BYTES), path, _Reading.of(tiles))
    if cache.fetch(key) is None:
        cache.keep(key, _as_stored(compiled))


def _key_of(content: bytes, path: Path, reading: _Reading) -> bytes:
    kind = kind_of(path.name)
    if kind not in (*GRAPH_KINDS, stored.SUFFIX):
        kind = "bundled" if path in stored.BUNDLED.values() else "text"
    return cache.key_of(
        content, kind, reading.speller.alphabet, repr(reading.settings), str(reading.names_in)
    )
