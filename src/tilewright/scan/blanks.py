"""Weighing the signs of a blank against the picture's other tiles, nearly all of which are no blanks."""

from collections.abc import Sequence

import numpy as np

from tilewright.scan.classes import NO_VALUE
from tilewright.scan.sight import Sight

_USUAL = -4.0
"""The log odds of a sign, on tiles that lack it, at which the network needs no correction."""
_SHARPER, _SHARPEST, _WEAKER = 0.4, 2.5, 0.5
"""For each unit of log odds from there: how much a sign that is half seen gains, at most, or loses."""
_FEWEST_TILES, _FEWEST_ABOVE, _SHARE_ABOVE = 10, 3, 0.12


def against_the_rest(sights: Sequence[Sight]) -> list[Sight]:
    """The same sights, with each sign stronger where no other tile hints at it, and weaker where many do.

    So a tile that probably has no value is a blank among crisp values, and no blank among faint ones.
    """
    sights, tiles = list(sights), [index for index, sight in enumerate(sights) if sight.is_tile]
    if len(tiles) < _FEWEST_TILES:
        return sights
    signs = np.array([(*sights[at].value[[0, NO_VALUE]], sights[at].marked) for at in tiles], float)
    odds = np.log((signs + 1e-7) / (1 - signs + 1e-6))
    noise = np.sort(odds, axis=0)[-1 - max(_FEWEST_ABOVE, round(_SHARE_ABOVE * len(tiles)))] - _USUAL
    gain = odds.clip(0, 3) * np.clip(-noise * _SHARPER, 0, _SHARPEST) - _WEAKER * noise.clip(0)
    for index, (zero, bare, mark) in zip(tiles, np.exp(gain).tolist(), strict=True):
        sight = sights[index]
        value = sight.value * np.array([zero, *[1] * (NO_VALUE - 1), bare], np.float32)
        marked = sight.marked * mark
        sights[index] = sight._replace(value=value / value.sum(), marked=marked / (marked + 1 - sight.marked))
    return sights
