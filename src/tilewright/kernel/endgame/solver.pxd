from tilewright.kernel.endgame.search cimport EndgameSearch
from tilewright.kernel.evaluation.equity cimport Rack
from tilewright.kernel.flag cimport StopFlag
from tilewright.kernel.moves.board cimport Board
from tilewright.kernel.moves.ending cimport Countdown

cdef enum:
    NODE_WORK = 1000  # the work for which a limit counts one node
    QUICK_BUCKETS = 256  # of the table, which each quick search clears


cdef class Solver:
    cdef EndgameSearch *search
    cdef tuple shared
    cdef bytes squares
    cdef Board board  # as `squares` have it

    cdef object heed(self, StopFlag flag, object work)
    cdef object raise_error(self)
    cdef object move_of(self, void *estimate)


# For other kernel loops. `search` is that of a `quick_solver`.
cdef bint quick_gain(
    EndgameSearch *search, Board *board, Rack *own, Rack *other, Countdown countdown, int budget, int *gain
) noexcept nogil
