from tilewright.kernel.bits cimport u64
from tilewright.kernel.scavenge.program cimport ROWS, SYMBOLS, Column, Program

cdef enum:
    MOST_WORKING = 1024
    MOST_PIVOTS = 1000  # in one solve
    PIVOTS_PER_REFRESH = 200


cdef struct Variable:  # a column in the relaxation
    Column *column
    double room  # its upper bound
    double amount
    double gain  # reduced cost
    double slope  # its entry in the pivot row


cdef struct Simplex:
    Program *program
    u64 seed  # of the nudges that break ties
    long long work  # a count of steps, which stands in for time so that runs repeat exactly
    int pivots  # since the inverse was last rebuilt
    int working_count, outside_count
    double value  # of the relaxation over the working set, taken columns included
    double prices[SYMBOLS]
    double inverse[ROWS][ROWS]
    Variable basis[ROWS]
    Variable outside[MOST_WORKING + ROWS]  # working columns with room that are not in the basis
    Column *working[MOST_WORKING]


cdef void start(Simplex *simplex, u64 seed) noexcept nogil
cdef void admit(Simplex *simplex, Column *column) noexcept nogil
cdef bint solve(Simplex *simplex, double cutoff) noexcept nogil
