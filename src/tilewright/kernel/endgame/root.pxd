from tilewright.kernel.bits cimport i64, u8, u64
from tilewright.kernel.endgame.search cimport EndgameSearch
from tilewright.kernel.endgame.state cimport Move

cdef enum:  # what sifting makes of a move
    UNASKED
    UNTRIED
    FALLS_SHORT  # proven
    MAY_REACH
    TOO_HARD

cdef enum:
    GUESS_BUDGET = 2  # if a move reaches beta with this, no time goes on refuting it
    SWEEP_PATIENCE = 16  # a sweep may take the work of so many moves


cdef struct Estimate:  # what is known of the root
    int value
    int lower  # proven
    int upper
    bint has_move
    Move move


cdef Estimate mtdf(EndgameSearch *search, int guess, int budget, int low, int high) noexcept nogil
cdef Estimate prove(EndgameSearch *search, int value) noexcept nogil
cdef void sift(EndgameSearch *search, int beta, u64 patience, u8 *verdicts, i64 *candidates) noexcept nogil
