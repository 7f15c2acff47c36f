from tilewright.kernel.bits cimport u64

cdef enum:
    BUSY_SLOTS = 4096
    ODD = 0x5BD1E995


cdef struct Entry:  # what is known of a position's value
    int lower  # proven
    int upper
    int guessed_lower  # by a search with `budget`
    int guessed_upper
    unsigned int hash_move  # the tag of the move that last failed high, or 0
    short budget
    short work  # the logarithm of the nodes that it took


cdef struct PackedEntry:
    u64 check  # the position's key, XOR the words: a write torn by another thread fails it
    u64 words[3]


cdef struct HashTable:
    PackedEntry *entries
    u64 buckets  # of two entries, in use
    u64 most_buckets
    u64 busy[BUSY_SLOTS]  # keys of positions that some thread is searching


cdef class TranspositionTable:
    cdef HashTable table
    cdef void *block


cdef bint probe(HashTable *table, u64 key, Entry *entry) noexcept nogil
cdef void store(HashTable *table, u64 key, Entry *entry) noexcept nogil
cdef void grow(HashTable *table, u64 wanted) noexcept nogil
