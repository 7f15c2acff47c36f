"""What the network sees in a square or a rack tile, before anything that the game knows is used."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from tilewright.scan.classes import NO_VALUE, NOT_LETTERS, OTHER, PLAIN
from tilewright.scan.crops import Box, Floats, Pixels, square_crops
from tilewright.scan.network import Network

SAME_FACE = 36
"""How far apart two tiles of one colour may be, in RGB."""
_FLAT = 24
_SURE = 0.995
_GLANCES = ((-0.02, -0.02, 0.02), (0.02, 0.02, 0.02), (0, 0, -0.025))
"""Across, down and outwards, in sides."""


class Sight(NamedTuple):
    """The chances of each head's classes, as in `classes`, and the colour behind any letter or label."""

    box: Box
    holds: Floats
    value: Floats
    marked: float
    lettered: float
    """The chance that it holds any letter."""
    colour: Floats
    is_flat: bool

    @property
    def letters(self) -> Floats:
        return self.holds[len(NOT_LETTERS) :]

    @property
    def is_tile(self) -> bool:
        return self.lettered > 0.5

    @property
    def shows_value(self) -> bool:
        return bool(self.value[NO_VALUE] < 0.5)

    @property
    def clarity(self) -> float:
        """The chance that the likeliest reading of a square or a tile is right, value and all."""
        return float(self.holds[1:].max() * (self.value.max() if self.is_tile else 1))

    def chance(self, name: str) -> float:
        return float(self.holds[NOT_LETTERS.index(name)])

    def has_colour_of(self, others: Sequence["Sight"]) -> bool:
        colours = np.array([other.colour for other in others]).reshape(-1, 3)
        return bool((np.linalg.norm(colours - self.colour, axis=1) < SAME_FACE).any())

    def as_plain(self) -> "Sight":
        return self._replace(
            holds=np.eye(len(self.holds), dtype=np.float32)[NOT_LETTERS.index(PLAIN)], lettered=0
        )


def look(picture: Image.Image, network: Network, boxes: Sequence[Box]) -> list[Sight]:
    return look_at(square_crops(picture, boxes), network, boxes)


def look_at(crops: Pixels, network: Network, boxes: Sequence[Box]) -> list[Sight]:
    if not boxes:
        return []
    holds, values, marks = network(crops)
    # Above and below the middle, where there is neither a label nor a rounded corner.
    bands = [np.median(crops[:, rows, 13:27], axis=(1, 2)) for rows in (slice(7, 11), slice(29, 33))]
    colours: Floats = np.array(bands, np.float32).mean(0)
    lettered = holds[:, len(NOT_LETTERS) :].sum(1)
    # A tall letter reaches those bands, but covers less than half of its tile.
    if (are_tiles := lettered > 0.5).any():
        colours[are_tiles] = np.median(crops[are_tiles, 5:36:2, 5:36:2], axis=(1, 2))
    are_flat = (np.ptp(crops[:, 8:32, 8:32, 1], axis=(1, 2)) < _FLAT).tolist()
    columns: tuple[Iterable[Any], ...] = (
        boxes,
        holds,
        values,
        marks[:, 1].tolist(),
        lettered.tolist(),
        colours,
        are_flat,
    )
    return [Sight(*parts) for parts in zip(*columns, strict=True)]


def look_again(picture: Image.Image, network: Network, sights: Sequence[Sight], most: int) -> list[Sight]:
    """The same sights, the `most` that are least sure each averaged with glances from a little aside."""

    def sureness(sight: Sight) -> float:
        if not sight.is_tile:
            return 1 - sight.lettered - sight.chance(OTHER)
        blank = sight.value[0] + sight.value[NO_VALUE]
        return float(min(sight.holds.max(), max(blank, 1 - blank), max(sight.marked, 1 - sight.marked)))

    sights, grades = list(sights), [sureness(sight) for sight in sights]
    unsure = [index for index in np.argsort(grades)[:most] if grades[index] < _SURE]
    boxes = [
        box.moved(across * box.width, down * box.width).grown(out * box.width)
        for box in (sights[index].box for index in unsure)
        for across, down, out in _GLANCES
    ]
    glances = iter(look(picture, network, boxes))
    for index in unsure:
        views = [sights[index], *(next(glances) for _ in _GLANCES)]
        sights[index] = sights[index]._replace(
            holds=np.mean([view.holds for view in views], axis=0),
            value=np.mean([view.value for view in views], axis=0),
            marked=sum(view.marked for view in views) / len(views),
            lettered=sum(view.lettered for view in views) / len(views),
        )
    return sights
