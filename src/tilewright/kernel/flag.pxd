from tilewright.kernel.bits cimport u64


cdef class StopFlag:
    cdef u64 raised  # searches poll atomic_load(&flag.raised)
