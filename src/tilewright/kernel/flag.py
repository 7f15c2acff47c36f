"""The flag that tells a running search to stop."""

import cython
from cython.cimports.tilewright.kernel.bits import atomic_load, atomic_store


@cython.cclass
class StopFlag:
    """Set from any thread; polled by kernel loops that do not hold the GIL."""

    def __cinit__(self) -> None:
        self.raised = 0

    def set(self) -> None:
        atomic_store(cython.address(self.raised), 1)

    def is_set(self) -> bool:
        return atomic_load(cython.address(self.raised)) != 0
