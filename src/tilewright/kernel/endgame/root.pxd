from tilewright.kernel.endgame.search cimport EndgameSearch
from tilewright.kernel.endgame.state cimport Move


cdef struct Estimate:  # what is known of the root
    int value
    int lower  # proven
    int upper
    bint has_move
    Move move


cdef Estimate mtdf(EndgameSearch *search, int guess, int budget, int low, int high) noexcept nogil
cdef Estimate prove(EndgameSearch *search, int value) noexcept nogil
