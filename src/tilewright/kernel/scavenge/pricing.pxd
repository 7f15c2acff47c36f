from tilewright.kernel.scavenge.program cimport Program
from tilewright.kernel.scavenge.simplex cimport Simplex


cdef double priced_bound(Program *program, double *suggested) noexcept nogil
cdef bint sort_out(Simplex *simplex, double bound, int target) noexcept nogil
