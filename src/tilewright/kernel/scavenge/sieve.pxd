# The working state of vocabulary.py.

from tilewright.kernel.bits cimport u8, u32, u64

cdef enum:
    KINDS = 64  # the blank and 63 letters
    LONGEST = 64  # tiles in a word
    LENGTHS = LONGEST + 1
    MOST_NODES = 1 << 21
    MOST_TRIES = 2000  # ways to split one word; keeping a word is always safe
    RANKING_SAMPLE = 20000  # bytes of the shortest words, which tell what letters are hard to use


cdef struct Node:
    u64 mask  # the ranks that lead on
    u32 children  # side by side, in rising order
    bint is_word


cdef struct Sieve:
    Node *nodes  # a trie of the kept words, each with its letters sorted by rank
    int size, capacity, tries
    u8 rank[KINDS]  # by tile code; rare letters come first
    u8 held[KINDS]  # by rank
