"""Finding the short words and numbers that are written round a board."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tilewright.scan.board import Board
from tilewright.scan.crops import Box, cut
from tilewright.scan.sight import Sight

_PITCH = 40
"""The most pixels to a board's square at which words are looked for."""
_INK = 36
_MOST_MARKS, _MOST_WORDS = 1200, 120

Whole = NDArray[np.intp]


def _joined(boxes: Whole, first: Whole, second: Whole) -> Whole:
    """The box round each group of boxes, where each of `first` is in one group with that of `second`."""
    groups = np.arange(len(boxes))
    while (groups[first] != groups[second]).any():
        ends = groups[first], groups[second]
        np.minimum.at(groups, np.maximum(*ends), np.minimum(*ends))
        for _ in range(4):
            groups = groups[groups]
    joined = boxes.copy()
    np.minimum.at(joined[:, :2], groups, boxes[:, :2])
    np.maximum.at(joined[:, 2:], groups, boxes[:, 2:])
    found: Whole = joined[np.unique(groups)]
    return found


def patches(is_edge: NDArray[np.bool_]) -> Whole:
    """The box of each connected patch, by joining the runs of each row to those that they touch below."""
    stride = is_edge.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(is_edge, ((0, 0), (1, 1))).ravel()))
    starts, ends = changes[::2], changes[1::2]
    low, high = np.searchsorted(ends, starts + stride), np.searchsorted(starts, ends + stride, "right")
    counts = high - low
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts - low, counts)
    rows = starts // stride
    return _joined(np.stack([starts % stride, rows, ends % stride, rows + 1], axis=1), upper, lower)


def find_words(picture: Image.Image, board: Board, rack: Sequence[Sight]) -> list[Box]:
    """The boxes of short words and numbers round the board, the tallest first."""
    near, scale = board.box.grown(board.pitch * 13), max(1, board.pitch / _PITCH)
    part = Box(
        max(0, near.left), max(0, near.top), min(picture.width, near.right), min(picture.height, near.bottom)
    )
    grey = np.asarray(
        cut(picture.convert("L"), part, (round(part.width / scale), round(part.height / scale)))
    )
    grey = grey.astype(np.int16)
    is_edge = np.maximum(abs(grey[1:, 1:] - grey[1:, :-1]), abs(grey[1:, 1:] - grey[:-1, 1:])) > _INK
    for box in board.box, *(sight.box for sight in rack):
        left, top, right, bottom = (
            max(0, round(side)) for side in box.moved(-part.left, -part.top).scaled(1 / scale)
        )
        is_edge[top:bottom, left:right] = False
    pitch, marks = board.pitch / scale, patches(is_edge)
    widths, heights = (marks[:, 2:] - marks[:, :2]).T
    marks = marks[(heights < 1.3 * pitch) & (widths < 4 * pitch) & (widths + heights > 3)][:_MOST_MARKS]
    left, top, right, bottom = (side[:, None] for side in marks.T)
    height, gap = bottom - top, np.maximum(left, left.T) - np.minimum(right, right.T)
    shared = np.minimum(bottom, bottom.T) - np.maximum(top, top.T)
    # A mark joins one at least as tall that stands beside it, but not a frame that stands round it.
    is_level = (height <= height.T) & (shared > 0.6 * height)
    is_letter = (height > 0.55 * height.T) & (gap < 0.5 * height.T) & (gap > -0.3 * height)
    is_dot = (
        (height < 0.45 * height.T) & (right - left < 0.6 * height.T) & (gap < 0.75 * height.T) & (gap > -1)
    )
    # The inside edge of an O is a mark of its own.
    rim = np.maximum(left - left.T, right.T - right)
    is_hole = (left > left.T) & (right < right.T) & (rim < 0.3 * height.T) & ((right - left).T < height.T)
    words = [
        Box(*box) for box in _joined(marks, *np.nonzero(is_level & (is_letter | is_dot | is_hole))).tolist()
    ]
    words = [box for box in words if box.height >= max(6, 0.18 * pitch) and box.width < 4.5 * box.height]
    words = sorted(words, key=lambda box: -box.height)[:_MOST_WORDS]
    return [box.moved(0.5, 0.5).scaled(scale).moved(*part[:2]) for box in words]
