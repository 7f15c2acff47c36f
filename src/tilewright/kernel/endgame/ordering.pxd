from tilewright.kernel.bits cimport i64, u32, u64
from tilewright.kernel.endgame.state cimport MAX_PARTS, Node, Option, Position

cdef enum:
    MAX_THREATS = 31
    NUMBER_BITS = 24  # a candidate is its promise, shifted by this, plus its number in the move list


cdef struct Threats:  # the opponent's best replies, best first
    int count
    int values[MAX_THREATS + 1]
    Option *options[MAX_THREATS + 1]
    u32 spoiled[1024]  # by square: the replies that a tile there may change, one bit each


cdef struct Plans:  # what a side could do with each part of its rack if nothing got in the way
    int tempo  # the cost of a turn
    int values[MAX_PARTS]
    int slow_values[MAX_PARTS]  # without playing it all at once
    Option *best[MAX_PARTS]
    Option *second[MAX_PARTS]  # elsewhere on the board


cdef struct Sifter:
    Threats outs
    Threats replies
    Plans own
    Plans other
    int bound  # no move that was set aside is worth more
    int P[16]


cdef int sift(Sifter *sifter, Position *position, Node *node, int target, i64 *candidates) noexcept nogil
cdef void weigh(Sifter *sifter, Position *position, Node *node, i64 *candidates, int count) noexcept nogil
