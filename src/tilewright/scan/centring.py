"""Moving boxes to where the network is surest: a shadow or a rim draws the edges off a tile's middle."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from tilewright.scan.crops import Box
from tilewright.scan.network import Network
from tilewright.scan.sight import Sight, look

_STEP, _MOST_STEPS = 0.05, 2
_SAMPLE = 6
_SURE = 0.8
"""Nothing is tried if the least clear few are as clear as this."""
_GAIN = 0.04


class Nudge(NamedTuple):
    """In sides of a box."""

    down: float = 0
    across: float = 0
    outwards: float = 0

    def of(self, box: Box) -> Box:
        return box.moved(self.across * box.width, self.down * box.width).grown(self.outwards * box.width)


def clarity(sights: Sequence[Sight]) -> float:
    return float(np.mean([sight.clarity for sight in sights]))


def best_nudge(
    picture: Image.Image, network: Network, sights: Sequence[Sight], ways: Sequence[str]
) -> Nudge | None:
    """One for all these boxes, if any makes them clearer. `ways` are the fields that it may have."""
    ranked = sorted(sights, key=lambda sight: sight.clarity)
    if clarity(ranked[:_SAMPLE]) > _SURE:
        return None
    # The least clear would gain from any change at all, so some of the other tiles have a say too.
    others = [sight for sight in ranked[_SAMPLE:] if sight.is_tile]
    sample = ranked[:_SAMPLE] + others[:: 1 + len(others) // _SAMPLE]
    nudge, best = Nudge(), clarity(sample)
    for way in ways:
        start = nudge
        for step in _STEP, -_STEP:
            for count in range(1, _MOST_STEPS + 1):
                tried = start._replace(**{way: count * step})
                found = clarity(look(picture, network, [tried.of(sight.box) for sight in sample]))
                if found < best + _GAIN / count:
                    break
                nudge, best = tried, found
            if nudge != start:
                break
    return nudge if any(nudge) else None
