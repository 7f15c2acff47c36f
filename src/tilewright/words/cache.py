"""Compiled word lists on disk: named by content, written whole, checked and mapped into memory.

A file is a header, the graph's cells, the skip counts as JSON, the definitions, and in what is left the
report as JSON. The header's checksum covers all that follows it. The cache is only ever a short cut: a file
that is missing, damaged or cannot be written costs a compilation and nothing else.

Windows neither replaces nor removes a file that any process has mapped. So a sound file is never written
again, an unsound one is unmapped first, and one that cannot be removed is passed over.
"""

import contextlib
import hashlib
import json
import mmap
import struct
import sys
from functools import cache
from pathlib import Path

from tilewright.files import cache_folder, write_atomically
from tilewright.kernel.constants import MAX_KINDS
from tilewright.kernel.lexicon.graph_words import checksum, is_sound
from tilewright.words.compiler import Compiled
from tilewright.words.graph import Graph
from tilewright.words.report import Report

VERSION = 1  # of the layout
MOST_FILES = 40

_MAGIC = b"TWGRAPH\0"
_SEAL = struct.Struct("<8sQQ")  # magic, version, checksum
_HEADER = struct.Struct("<32s32s6Q")  # key, digest, two roots, words, and the three parts' sizes
_READERS = (
    "files.py",
    "rules/alphabet.py",
    "rules/code_pages.py",
    "words/compiler.py",
    "words/graph_files.py",
    "words/letter_pairs.json",
    "words/list_*.py",
    "words/loader.py",
    "words/report.py",
    "words/resemblance.py",
    "words/word_list.py",
)


def key_of(content: bytes, *reading: str) -> bytes:
    """What names a compiled list: its file's content, and all that decides how that is read."""
    key = hashlib.sha256(json.dumps([VERSION, sys.byteorder, _digest_of_readers(), *reading]).encode())
    key.update(content)
    return key.digest()


@cache
def _digest_of_readers() -> str:
    """Of the source that reads a list, so that no compilation outlives a change to it."""
    package = Path(__file__).parent.parent
    sources = [path.read_bytes() for pattern in _READERS for path in sorted(package.glob(pattern))]
    return hashlib.sha256(b"".join(sources)).hexdigest()


def pack(compiled: Compiled, key: bytes = bytes(32)) -> bytearray:
    graph = compiled.graph
    parts = (graph.cells.cast("B"), json.dumps(compiled.skipped).encode(), compiled.definitions)
    header = _HEADER.pack(
        key, bytes.fromhex(compiled.digest), graph.dawg, graph.gaddag, graph.word_count, *map(len, parts)
    )
    image = bytearray().join([bytes(_SEAL.size), header, *parts, compiled.report.pack()])
    _SEAL.pack_into(image, 0, _MAGIC, VERSION, checksum(memoryview(image)[_SEAL.size :]))
    return image


def unpack(image: memoryview, key: bytes = bytes(32), kinds: int = MAX_KINDS) -> Compiled | None:
    """What `pack` was given, without a copy; None unless the image is whole, sound and has this key."""
    start = _SEAL.size + _HEADER.size
    if len(image) < start or _SEAL.unpack_from(image) != (_MAGIC, VERSION, checksum(image[_SEAL.size :])):
        return None
    own_key, digest, dawg, gaddag, word_count, *sizes = _HEADER.unpack_from(image, _SEAL.size)
    if own_key != key:
        return None
    parts = []
    for size in sizes:
        parts.append(image[start : start + size])
        start += size
    cells, skipped, definitions = parts
    if len(cells) % 4 or not is_sound(cells.cast("I"), (dawg, gaddag), kinds):
        return None
    graph = Graph(cells.cast("I"), dawg, gaddag, word_count)
    report = Report.unpack(bytes(image[start:]))
    return Compiled(graph, digest.hex(), json.loads(bytes(skipped)), definitions, report)


def fetch(key: bytes, kinds: int = MAX_KINDS) -> Compiled | None:
    try:
        with _path_of(key).open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):  # an empty file cannot be mapped
        return None
    with contextlib.suppress(ValueError):
        if compiled := unpack(memoryview(mapped), key, kinds):
            return compiled
    mapped.close()
    return None


def keep(key: bytes, compiled: Compiled) -> None:
    """Write a list that `fetch` did not find, if possible, and drop the oldest files beyond `MOST_FILES`."""
    path = _path_of(key)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, pack(compiled, key))
        for old in sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)[MOST_FILES:]:
            with contextlib.suppress(OSError):
                old.unlink()


def _path_of(key: bytes) -> Path:
    return cache_folder() / "lexicons" / f"{key.hex()[:32]}.v{VERSION}.graph"
