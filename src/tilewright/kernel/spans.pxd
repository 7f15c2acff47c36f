from tilewright.kernel.search cimport Search

cdef void list_spans(Search *search, int number) noexcept nogil
