"""Telling a tilted picture, whose board would otherwise seem covered, cut off or blurred."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image

from tilewright.errors import PictureError
from tilewright.scan.lattice import steps

_DEGREES = np.arange(-40, 41) / 4
_SIDE, _EDGE = 500, 8
_SHARPER = 1.5
"""How much better the edges must line up at an angle. Half a degree of tilt gives about 2."""


@contextmanager
def blaming_tilt(picture: Image.Image) -> Iterator[None]:
    """If a board is refused within, and the picture is tilted, give that as the cause."""
    try:
        yield
    except PictureError as error:
        if error.kind in ("small", "rules") or not (degrees := _tilt(picture)):
            raise
        text = f"the picture is at an angle of about {degrees:g}°: straighten it, or take a screenshot"
        if error.kind == "no_board":
            raise PictureError("no_board", f"no board was found, and {text}") from None
        raise PictureError("unclear", text) from None


def _tilt(picture: Image.Image) -> float:
    """The angle, to either side, along which its edges fall into the sharpest lines."""
    width, height = (max(1, round(side * _SIDE / max(picture.size))) for side in picture.size)
    pixels, sharpness = np.asarray(picture.resize((width, height))), np.zeros(len(_DEGREES))
    for view in pixels, np.rot90(pixels):
        rows, columns = np.nonzero(steps(view) > _EDGE)
        for index, slope in enumerate(np.tan(np.radians(_DEGREES))):
            lines = np.bincount(np.rint(columns + slope * rows + _SIDE).astype(int))
            sharpness[index] += (np.diff(lines) ** 2).sum()
    is_tilted = sharpness.max() > _SHARPER * sharpness[len(_DEGREES) // 2]
    return abs(float(_DEGREES[sharpness.argmax()])) if is_tilted else 0.0
