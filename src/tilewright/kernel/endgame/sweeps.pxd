from tilewright.kernel.bits cimport i64
from tilewright.kernel.endgame.search cimport EndgameSearch
from tilewright.kernel.endgame.state cimport Move, Node

cdef enum:  # points by which a guess at a side's gain against passes is above beta
    HOPELESS = 8  # too many for a sweep to be tried
    AMPLE = -15  # so few that the opponent need not even reply


cdef int sweep_by_going_out(
    EndgameSearch *search, Node *node, Move reply, int beta, i64 *candidates, int count
) noexcept nogil
cdef int sweep_by_waiting(EndgameSearch *search, Node *node, int beta, i64 *candidates, int count) noexcept nogil
