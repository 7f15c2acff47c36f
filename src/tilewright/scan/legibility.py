"""Refusing a picture whose tiles are turned, or look like no letters."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from tilewright.errors import PictureError
from tilewright.scan.crops import square_crops
from tilewright.scan.network import Network
from tilewright.scan.sight import Sight, look_at

_LEGIBLE, _MOST_UNCLEAR, _ENOUGH_TILES = 0.9, 0.25, 12
_BY_CHANCE = 3
"""Unclear tiles that do not count, since a small board may have a few in any picture."""
_SAMPLE, _CLEARER = 24, 2
"""How many tiles are tried in each turn, and how many more of them must be legible in it."""
_TURNS = {1: "sideways", 2: "upside down", 3: "sideways"}


def check_legible(picture: Image.Image, network: Network, tiles: Sequence[Sight]) -> None:
    _check_upright(picture, network, tiles[:: 1 + len(tiles) // _SAMPLE])
    unclear = _count_unclear(tiles)
    if len(tiles) >= _ENOUGH_TILES and unclear - _BY_CHANCE > _MOST_UNCLEAR * len(tiles):
        raise PictureError(
            "unclear",
            f"{unclear} of the {len(tiles)} tiles cannot be made out: "
            "the picture may be upside down, sideways or too blurred",
        )


def _count_unclear(tiles: Sequence[Sight]) -> int:
    return sum(bool(sight.letters.max() < _LEGIBLE) for sight in tiles)


def _check_upright(picture: Image.Image, network: Network, tiles: Sequence[Sight]) -> None:
    """Many a turned letter passes for another, so it takes a turn in which nearly all are legible to tell."""
    unclear = _count_unclear(tiles)
    if unclear < max(_CLEARER, _MOST_UNCLEAR * len(tiles)):
        return
    boxes = [sight.box for sight in tiles]
    crops = square_crops(picture, boxes)
    fewest, quarters = min(
        (_count_unclear(look_at(np.rot90(crops, quarters, (1, 2)), network, boxes)), quarters)
        for quarters in _TURNS
    )
    if fewest <= min(unclear - _CLEARER, unclear / 3):
        raise PictureError("unclear", f"the picture is {_TURNS[quarters]}: turn it upright")
