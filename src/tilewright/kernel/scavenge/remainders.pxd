from tilewright.kernel.scavenge.program cimport Program

cdef enum:
    MODULUS = 720720  # a multiple of every number up to 16
    LARGEST_CYCLE = 128

ctypedef double ByRemainder[LARGEST_CYCLE]


cdef double forced_loss(Program *program) noexcept nogil
