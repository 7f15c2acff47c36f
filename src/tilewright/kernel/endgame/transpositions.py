"""The transposition table, which threads share without locks.

It starts small and doubles in place as it fills, so a short search touches little memory.
"""

from typing import Any

import cython
from cython import address, cast, cfunc, exceptval, inline, nogil, pointer
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.bits import atomic_load, atomic_store, mix, u32, u64
from cython.cimports.tilewright.kernel.endgame.state import INFINITE
from cython.cimports.tilewright.kernel.endgame.transpositions import ODD, Entry, HashTable, PackedEntry


@cfunc
@inline
@nogil
@exceptval(check=False)
def read(packed: pointer[PackedEntry], entry: pointer[Entry]) -> u64:
    """Copy an entry out, and give its key: 0 if it is empty, and nonsense if it is torn."""
    words = cython.declare(u64[3])
    number: cython.int
    for number in range(3):
        words[number] = atomic_load(packed.words + number)
    memcpy(entry, words, cython.sizeof(Entry))
    return atomic_load(address(packed.check)) ^ digest(words)


@cfunc
@inline
@nogil
@exceptval(check=False)
def write(packed: pointer[PackedEntry], key: u64, entry: pointer[Entry]) -> cython.void:
    """Store an entry word by word. A mixture of two threads' writes fails the check when it is read."""
    words = cython.declare(u64[3])
    memcpy(words, entry, cython.sizeof(Entry))
    number: cython.int
    for number in range(3):
        atomic_store(packed.words + number, words[number])
    atomic_store(address(packed.check), key ^ digest(words))


@cfunc
@inline
@nogil
@exceptval(check=False)
def digest(words: pointer[u64]) -> u64:
    """The words often hold equal bounds, which a plain XOR would cancel."""
    return mix(words[0] + words[1] * ODD + words[2] * ODD * ODD)


@cfunc
@inline
@nogil
@exceptval(check=False)
def bucket_of(table: pointer[HashTable], key: u64, buckets: u64) -> pointer[PackedEntry]:
    """A key's two entries. When `buckets` doubles, no key moves to a lower bucket."""
    return table.entries + 2 * (((key >> 32) * buckets) >> 32)


@cfunc
@nogil
@exceptval(check=False)
def probe(table: pointer[HashTable], key: u64, entry: pointer[Entry]) -> cython.bint:
    """Copy out a position's entry and give True; or fill in one that says nothing, and give False."""
    bucket: pointer[PackedEntry] = bucket_of(table, key, atomic_load(address(table.buckets)))
    if read(bucket, entry) == key or read(bucket + 1, entry) == key:
        return True
    entry.lower = entry.guessed_lower = -INFINITE
    entry.upper = entry.guessed_upper = INFINITE
    entry.hash_move = entry.work = 0
    entry.budget = -1
    return False


@cfunc
@nogil
@exceptval(check=False)
def put(bucket: pointer[PackedEntry], key: u64, entry: pointer[Entry]) -> cython.void:
    """Replace the position's own entry, or else the one that took less work."""
    first = cython.declare(Entry)
    second = cython.declare(Entry)
    in_first: cython.bint = read(bucket, address(first)) == key
    in_second: cython.bint = read(bucket + 1, address(second)) == key
    write(bucket + (not in_first and (in_second or second.work < first.work)), key, entry)


@cfunc
@nogil
@exceptval(check=False)
def store(table: pointer[HashTable], key: u64, entry: pointer[Entry]) -> cython.void:
    """Enter what is known of a position. It may push out another."""
    put(bucket_of(table, key, atomic_load(address(table.buckets))), key, entry)


@cfunc
@nogil
@exceptval(check=False)
def grow(table: pointer[HashTable], wanted: u64) -> cython.void:
    """Double the table if it has fewer entries than wanted. For one thread only; others may search on."""
    buckets: u64 = table.buckets
    if 2 * buckets >= wanted or 2 * buckets > table.most_buckets:
        return
    atomic_store(address(table.buckets), 2 * buckets)
    entry = cython.declare(Entry)
    nothing = cython.declare(Entry)
    memset(address(nothing), 0, cython.sizeof(Entry))
    number: cython.longlong
    for number in range(2 * buckets - 1, -1, -1):  # Downwards, since entries only move up.
        key: u64 = read(table.entries + number, address(entry))
        if key:
            write(table.entries + number, 0, address(nothing))
            put(bucket_of(table, key, 2 * buckets), key, address(entry))


@cython.final
@cython.cclass
class TranspositionTable:
    """A table of 1 MB to 256 GB at most, for one rule set and lexicon."""

    if not cython.compiled:  # Declared in the .pxd.
        table: Any

    def __init__(self, megabytes: u32) -> None:
        size: u64 = cast(u64, megabytes) << 20
        buckets: u64 = size // (2 * cython.sizeof(PackedEntry)) - 1
        self.block = calloc(size, 1)
        if self.block == cython.NULL:
            raise MemoryError
        aligned: cython.size_t = (cast(cython.size_t, self.block) + 63) // 64 * 64
        self.table.entries = cast(pointer[PackedEntry], aligned)
        self.table.most_buckets = buckets
        while buckets > 4096:
            buckets //= 2
        self.table.buckets = buckets

    def __dealloc__(self) -> None:
        free(self.block)
