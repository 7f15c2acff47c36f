"""From what the network sees to tiles of a set: a letter's printed value, and what marks a blank."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tilewright.kernel.constants import BLANK_BIT
from tilewright.rules.tiles import TileSet
from tilewright.scan.classes import MAX_VALUE, NO_VALUE, OTHER
from tilewright.scan.sight import Sight

Chances = NDArray[np.float64]
Options = dict[int, float]
"""The chance of each tile code, the likeliest first. 0 is an empty square, or a blank on the rack."""

_BLANKS = 0.06
"""The odds of a blank, before the tile is looked at."""
_MISREAD, _OVERLOOKED = 0.04, 0.002
"""How often a value that seems clear is another, and how often a blank's sign is wrong."""
_GUESSED = 0.2
"""The share of the doubt about a value that goes to every value, since the network falls back on 1."""
_SMALL_L = 0.15
"""How often a blank that looks like I is an l in lower case: just enough for the word list to decide."""
_FLATTEN = 0.8
"""The network is surer than it should be of looks that it never saw, so its chances are raised to this."""
_FAINTEST = 3e-4
_NO_TILE = 1e-3
_OPTIONS = 5
# What may be printed on a tile in place of its letters.
_PRINTED = {"QU": "Q"}


class Reader:
    """Weighs sights as tiles of one set. `letters` are the network's."""

    def __init__(self, tiles: TileSet, letters: Sequence[str], shows_values: bool) -> None:
        self.tiles, self.shows_values = tiles, shows_values
        faces = [{letter, *({_PRINTED.get(letter)} - {*tiles.letters})} for letter in tiles.letters[1:]]
        self._seen_as = np.array([[letter in face for face in faces] for letter in letters], float)
        counts = np.array(tiles.counts[1:], float)
        self._shares = np.sqrt(np.maximum(counts, 0.01) / counts.mean())
        self._values = np.minimum(tiles.values[1:], MAX_VALUE)
        pairs = [[(seen, meant) == ("I", "L") for meant in tiles.letters[1:]] for seen in tiles.letters[1:]]
        self._as_blank = np.eye(len(counts)) + _SMALL_L * np.array(pairs)

    def _weights(self, sights: Sequence[Sight]) -> tuple[Chances, Chances]:
        """For each sight and letter: how well it looks like that tile, and like a blank played as it."""
        letters = np.array([sight.letters for sight in sights], float) ** _FLATTEN
        letters = (letters / letters.sum(1, keepdims=True).clip(1e-30)) @ self._seen_as + 1e-7
        values = np.array([sight.value for sight in sights], float)
        marked = np.array([[sight.marked] for sight in sights])
        bare = values[:, [0, NO_VALUE]].sum(1, keepdims=True)
        if self.shows_values:
            misread = _MISREAD / 10 + _GUESSED * (1 - values.max(1, keepdims=True))
            real = (1 - _MISREAD) * values[:, self._values] + misread * (1 - bare)
            real, blank = real * (1 - marked) + _OVERLOOKED / 10, np.maximum(bare, marked) + _OVERLOOKED / 100
        else:
            marked = np.maximum(marked, values[:, :1])
            real, blank = 1 - marked + _OVERLOOKED, marked + _OVERLOOKED
        blank *= _BLANKS * (self.tiles.counts[0] > 0)
        return letters * self._shares * real, letters @ self._as_blank * blank

    def fit(self, sights: Sequence[Sight]) -> float:
        """The log of how likely these tiles are to be from this set."""
        if not sights:
            return 0
        real, blank = self._weights(sights)
        is_real = real.sum(1) > blank.sum(1)
        used = Counter(np.where(is_real, real.argmax(1) + 1, 0).tolist())
        too_many = sum(max(0, count - self.tiles.counts[code]) for code, count in used.items())
        return float(np.log(real.sum(1) + blank.sum(1)).sum()) - 3 * too_many

    def on_board(self, sight: Sight) -> Options:
        tile, empty = sight.lettered**_FLATTEN, _letterless(sight)
        if sight.lettered < _NO_TILE:
            return {0: 1}
        real, blank = (weights[0] for weights in self._weights([sight]))
        scale = tile / (real.sum() + blank.sum())
        found = dict(enumerate([empty, *(real * scale).tolist()]))
        found.update(enumerate((blank * scale).tolist(), BLANK_BIT + 1))
        return likeliest(found)

    def on_rack(self, sight: Sight) -> Options:
        real, blank = (weights[0] for weights in self._weights([sight]))
        letters = real + blank * self._shares / 100
        bare = _letterless(sight)
        return likeliest({0: bare} | dict(enumerate(letters * sight.lettered**_FLATTEN / letters.sum(), 1)))

    def with_value(self, sight: Sight) -> list[int]:
        """The two tiles of the value that shows that it looks most like."""
        likeness = np.where(self._values == sight.value.argmax(), sight.letters @ self._seen_as, 0)
        return [int(index) + 1 for index in np.argsort(-likeness)[:2] if likeness[index]]

    def is_foreign(self, sight: Sight) -> bool:
        """Whether it shows a letter that the set lacks."""
        return sight.is_tile and (sight.letters @ self._seen_as).sum() < 0.1 * sight.lettered

    def has_other_value(self, sight: Sight, code: int) -> bool:
        """Whether a tile clearly shows a value that is not its letter's."""
        if not (self.shows_values and 0 < code < BLANK_BIT):
            return False
        return bool(sight.value[self._values[code - 1]] < 0.01 and sight.value.max() > 0.8)


def _letterless(sight: Sight) -> float:
    """The weight of an empty square, or a blank on the rack.

    A tile of a strange shape looks a little like no square at all, which is no sign that it lacks its letter.
    """
    strange = sight.chance(OTHER) if sight.is_tile else 0
    return float(max(0.0, 1 - sight.lettered - strange) ** _FLATTEN)


def likeliest(weights: Options) -> Options:
    total = sum(weights.values())
    ranked = sorted(
        (code for code, weight in weights.items() if weight > _FAINTEST * total),
        key=lambda code: -weights[code],
    )
    return {code: float(weights[code] / total) for code in ranked[:_OPTIONS]}
