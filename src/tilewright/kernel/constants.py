"""The numbers that the kernel and the Python packages share. Their values are in constants.pxd."""

import cython
from cython.cimports.tilewright.kernel.bits import processor_has_vectors

if not cython.compiled:  # For type checkers.
    MAX_SIDE: int
    MAX_RACK: int
    MAX_KINDS: int
    MAX_TILES: int
    MAX_PLAYERS: int
    MAX_MOVES: int
    MAX_CANDIDATES: int
    LONGEST_WORD: int
    PATIENCE: int
    BLANK_BIT: int
    LETTER_BITS: int
    PLACE: int
    EXCHANGE: int
    PASS: int
    POINT: int
    COPIES: int
    SHORTEST_DRAW: int
    LATE_TERMS: int
    MARGIN_SCALE: int
    DRAW_ROW: int
    ADJUSTMENT_ROWS: int
    WORD_PLACES: int
    CROSSINGS: int
    FIRST_UNITS: int
    SECOND_UNITS: int
    HEAVIEST_WEIGHT: int
    NETWORK_STAGES: int
    NETWORK_OUTPUTS: int
    LESSON_MOVES: int


def has_vectors() -> bool:
    """Whether this processor can run the modules that are compiled for vector instructions."""
    return processor_has_vectors()
