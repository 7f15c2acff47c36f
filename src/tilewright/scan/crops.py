"""Boxes, and the small pictures cut from them that the networks look at, in training as in use."""

import io
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

SQUARE_SIZE = (40, 40)
WORD_SIZE = (48, 16)
_SQUARE_MARGIN = 1 / 18
_WORD_MARGIN = 1 / 6
_SHOWN_SIDE = 96
# Brightness, then two differences of colour, which JPEG keeps less well.
_CHANNELS = np.array([[0.3, 0.5, -0.25], [0.59, -0.5, -0.25], [0.11, 0.0, 0.5]], np.float32)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def scaled(self, factor: float) -> "Box":
        """The same box in a picture that is `factor` times as large."""
        return Box(*(side * factor for side in self))

    def share_in(self, other: "Box") -> float:
        """How much of this box lies in the other, from 0 to 1."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(width, 0) * max(height, 0) / (self.width * self.height)


def cut(picture: Image.Image, box: Box, size: tuple[int, int]) -> Image.Image:
    """A box of a picture at another size. What lies outside the picture is black."""
    left, top = math.floor(box.left), math.floor(box.top)
    part = picture.crop((left, top, math.ceil(box.right), math.ceil(box.bottom)))
    return part.resize(size, Image.Resampling.BICUBIC, box.moved(-left, -top))


def _stacked(picture: Image.Image, boxes: Iterable[Box], size: tuple[int, int]) -> Pixels:
    data = b"".join([cut(picture, box, size).tobytes() for box in boxes])
    return np.frombuffer(data, np.uint8).reshape(-1, size[1], size[0], 3)


def square_crops(picture: Image.Image, boxes: Iterable[Box]) -> Pixels:
    """Squares or rack tiles, each with a little of what is round it."""
    grow = 1 + 2 * _SQUARE_MARGIN
    wider = (Box.around(box.x, box.y, box.width * grow, box.height * grow) for box in boxes)
    return _stacked(picture, wider, SQUARE_SIZE)


def grid_crops(picture: Image.Image, box: Box, rows: int, columns: int) -> Pixels:
    """`square_crops` by row and column for all the squares that fill a box, from one resampling."""
    side = round(SQUARE_SIZE[0] / (1 + 2 * _SQUARE_MARGIN))
    margin = SQUARE_SIZE[0] - side
    size = columns * side + margin, rows * side + margin
    wider = Box.around(box.x, box.y, box.width / columns / side * size[0], box.height / rows / side * size[1])
    windows: Pixels = sliding_window_view(np.asarray(cut(picture, wider, size)), (*SQUARE_SIZE, 3))
    return windows[::side, ::side, 0]


def word_crops(picture: Image.Image, boxes: Iterable[Box]) -> Pixels:
    """Words or numbers, stretched to one size."""
    return _stacked(picture, (box.grown(box.height * _WORD_MARGIN) for box in boxes), WORD_SIZE)


def as_png(picture: Image.Image, box: Box) -> bytes:
    """A square or a rack tile with a little of its neighbours, for a person to look at."""
    side, file = 1.3 * max(box.width, box.height), io.BytesIO()
    cut(picture, Box.around(box.x, box.y, side, side), (_SHOWN_SIDE,) * 2).save(file, "PNG", compress_level=1)
    return file.getvalue()


def levelled(crops: Pixels) -> Floats:
    """What a network takes: each crop without its mean colour, and at much the same contrast."""
    count, height, width, _ = crops.shape
    flat = (crops.reshape(-1, 3).astype(np.float32) @ _CHANNELS).reshape(count, height * width, 3)
    flat -= np.full((1, height * width), 1 / (height * width), np.float32) @ flat
    spread = np.sqrt(np.einsum("ijk,ijk->i", flat, flat) / (height * width))
    flat /= spread[:, None, None] + 6
    return flat.reshape(crops.shape)
