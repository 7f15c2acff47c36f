"""Squares and the words on them. A board is bytes, row by row: 0 for an empty square, else a tile code."""

from collections.abc import Iterator

from tilewright.errors import PositionError
from tilewright.rules.layout import Layout, square_name

_OCCUPIED = b"0" + b"1" * 255


def span(layout: Layout, row: int, column: int, across: bool, length: int) -> range:
    """The indexes of `length` squares in a line."""
    first, step = row * layout.width + column, 1 if across else layout.width
    return range(first, first + length * step, step)


def run_through(layout: Layout, squares: bytes | bytearray, index: int, across: bool) -> range:
    """The indexes of the square `index` and of the tiles that run on from it on either side."""
    row, column = divmod(index, layout.width)
    if across:
        line, first = span(layout, row, 0, True, layout.width), column
    else:
        line, first = span(layout, 0, column, False, layout.height), row
    last = first
    while first > 0 and squares[line[first - 1]]:
        first -= 1
    while last + 1 < len(line) and squares[line[last + 1]]:
        last += 1
    return line[first : last + 1]


def with_strip(squares: bytes, indexes: range, strip: bytes) -> bytes:
    """The board with a play on it. `strip` has a code for each index, 0 where a tile already lies."""
    after = bytearray(squares)
    for index, code in zip(indexes, strip, strict=True):
        if code:
            after[index] = code
    return bytes(after)


def words_on(layout: Layout, squares: bytes) -> Iterator[bytes]:
    """Every run of two or more tiles, across and then down."""
    rows = [squares[first : first + layout.width] for first in range(0, len(squares), layout.width)]
    columns = [squares[first :: layout.width] for first in range(layout.width)]
    return (word for line in rows + columns for word in line.split(b"\0") if len(word) > 1)


def name_of(layout: Layout, index: int) -> str:
    return square_name(*divmod(index, layout.width))


def check_shape(layout: Layout, squares: bytes) -> None:
    """Refuse tiles on blocked squares, and tiles that are not joined to the start square."""
    tiles = _bits(layout, squares)
    if not tiles:
        return
    stride = layout.width + 1

    def first_of(bits: int) -> str:
        return square_name(*divmod((bits & -bits).bit_length() - 1, stride))

    if blocked := tiles & ~_bits(layout, layout.word_multipliers):
        raise PositionError(f"there is a tile on {first_of(blocked)}, which is blocked")
    start = square_name(*layout.start)
    joined, reached = 0, tiles & 1 << layout.start[0] * stride + layout.start[1]
    if not reached:
        raise PositionError(f"the board has tiles, but none on the start square {start}")
    while reached != joined:
        joined = reached
        reached = tiles & (joined | joined << 1 | joined >> 1 | joined << stride | joined >> stride)
    if joined != tiles:
        raise PositionError(
            f"the tile on {first_of(tiles & ~joined)} is not connected to the start square {start}"
        )


def _bits(layout: Layout, squares: bytes) -> int:
    """One bit for each non-zero square, with a clear bit between rows so that shifts do not wrap."""
    digits = squares.translate(_OCCUPIED)
    rows = [digits[first : first + layout.width] for first in range(0, len(digits), layout.width)]
    return int(b"0".join(rows)[::-1], 2)
