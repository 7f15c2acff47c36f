"""Which layout a board has. Colours mean nothing in themselves, but squares of one kind share one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.rules.layout import Layout
from tilewright.scan.classes import NOT_LETTERS, PLAIN, PREMIUMS, SIGN
from tilewright.scan.sight import Sight

_SYMBOLS = np.array([".", *PREMIUMS])
_CLASSES = [NOT_LETTERS.index(name) for name in (PLAIN, *(f"premium {symbol}" for symbol in PREMIUMS))]
_SAME_COLOUR = 12
_OTHER_COLOUR = 30
_MOST_ODD = 0.04

Rows = Sequence[Sequence[Sight]]


class Match(NamedTuple):
    """`odd` holds the indexes of the empty squares that do not look as the layout says."""

    layout: Layout
    odd: list[int]


class _Empties(NamedTuple):
    indexes: NDArray[np.intp]
    colours: NDArray[np.float32]
    labels: NDArray[np.float32]

    @classmethod
    def of(cls, rows: Rows, start: tuple[int, int] | None) -> "_Empties":
        """The empty squares, but for the start, which has a look of its own."""
        sights = [sight for row in rows for sight in row]
        skipped = start and start[0] * len(rows[0]) + start[1]
        indexes = [index for index, sight in enumerate(sights) if not sight.is_tile and index != skipped]
        colours = np.array([sights[index].colour for index in indexes]).reshape(-1, 3)
        labels = np.array([sights[index].holds[_CLASSES] for index in indexes]).reshape(-1, len(_CLASSES))
        return cls(np.array(indexes, np.intp), colours, labels)


def best_match(rows: Rows, layouts: Iterable[Layout]) -> Match | None:
    """The layout that the board has, to within a few squares, if any."""
    matches = (_match(rows, layout) for layout in _sized(rows, layouts))
    best = min(matches, key=lambda match: len(match.odd), default=None)
    empty = sum(not sight.is_tile for row in rows for sight in row)
    return best if best and len(best.odd) <= _MOST_ODD * empty else None


def _sized(rows: Rows, layouts: Iterable[Layout]) -> list[Layout]:
    size = len(rows), len(rows[0])
    return [layout for layout in dict.fromkeys(layouts) if (layout.height, layout.width) == size]


def labelled_match(rows: Rows, layouts: Iterable[Layout]) -> Match | None:
    """The layout that the labels give, or one of `layouts` if its premiums are in nearly the same places.

    A poor picture spoils colours and labels long before it moves a premium. Squares that differ are odd.
    """
    own = own_layout(rows)
    if own is None:
        return None
    read, near = np.array(list("".join(own.layout.rows))), []
    for layout in _sized(rows, layouts):
        indexes, wanted = _Empties.of(rows, layout.start).indexes, np.array(list("".join(layout.rows)))
        if ((read == ".") != (wanted == "."))[indexes].sum() <= _MOST_ODD * len(indexes):
            near.append(Match(layout, sorted({*own.odd, *indexes[(read != wanted)[indexes]].tolist()})))
    return min(near, key=lambda match: len(match.odd), default=own)


def is_middle_of(rows: Rows, layouts: Iterable[Layout]) -> bool:
    """Whether these squares are those at the centre of a larger layout."""
    middles = []
    for layout in dict.fromkeys(layouts):
        top, left = (layout.height - len(rows)) // 2, (layout.width - len(rows[0])) // 2
        if min(top, left) > 0:
            lines = [line[left : left + len(rows[0])] for line in layout.rows[top : top + len(rows)]]
            middles.append(Layout.from_rows(lines))
    return best_match(rows, middles) is not None


def _match(rows: Rows, layout: Layout) -> Match:
    indexes, colours, labels = _Empties.of(rows, layout.start)
    if not len(indexes):
        return Match(layout, [])
    wanted = np.array(list("".join(layout.rows)))[indexes]
    kinds, own = np.unique(wanted, return_inverse=True)
    centres = np.array([np.median(colours[wanted == kind], axis=0) for kind in kinds])
    distances = np.linalg.norm(colours[:, None] - centres, axis=2)
    to_own = distances[np.arange(len(own)), own]
    fits = (to_own < _OTHER_COLOUR) & (to_own < distances.min(1) + _SAME_COLOUR / 2)
    if "." in kinds:
        fits &= (wanted == ".") | (np.linalg.norm(centres - centres[kinds == "."], axis=1) > _SAME_COLOUR)[
            own
        ]
    read = np.where(labels.max(1) > 0.9, _SYMBOLS[labels.argmax(1)], "")
    fits |= (read == wanted) & (read != ".")
    fits &= ~((wanted == ".") & np.isin(read, PREMIUMS))
    # Squares with another label and another colour are odd even where they are most of their kind.
    for kind in kinds:
        if (is_right := (wanted == kind) & (read == kind)).any():
            is_apart = np.linalg.norm(colours - np.median(colours[is_right], axis=0), axis=1) > _OTHER_COLOUR
            fits &= ~((wanted == kind) & ~is_right & np.isin(read, PREMIUMS) & is_apart)
    return Match(layout, indexes[~fits].tolist())


def own_layout(rows: Rows) -> Match | None:
    """A layout read from the squares' labels, or None if they have none. Squares under tiles are plain."""
    height, width = len(rows), len(rows[0])
    indexes, colours, labels = _Empties.of(rows, None)
    if (labels[:, 1:].max(1) > 0.8).sum() < 4:
        return None
    # Squares of one colour pool their labels, so that one that is hard to read is outvoted.
    alike = np.linalg.norm(colours[:, None] - colours, axis=2) < _SAME_COLOUR * 1.5
    pooled = alike @ labels / alike.sum(1, keepdims=True)
    votes = pooled + labels * 0.7
    symbols = np.full(height * width, ".")
    symbols[indexes] = _SYMBOLS[votes.argmax(1)]
    is_odd = (votes.max(1) < 0.8 * votes.sum(1)) | (votes.sum(1) < 0.5)
    # A colour that is not the plain one, with no label, is a premium of an unknown kind or a highlight.
    is_plain = symbols[indexes] == "."
    if is_plain.any():
        is_odd |= is_plain & (
            np.linalg.norm(colours - np.median(colours[is_plain], axis=0), axis=1) > _OTHER_COLOUR
        )
    # A star or a logo hides the start's label. It is plain, unless it has the colour of a double word.
    centre = height // 2 * width + width // 2
    if rows[height // 2][width // 2].chance(SIGN) > 0.5 and symbols[centre] != "D":
        symbols[centre] = "."
        is_odd &= indexes != centre
    layout = Layout.from_rows(["".join(row) for row in symbols.reshape(height, width)])
    return Match(layout, indexes[is_odd].tolist())


def is_symmetric(rows: Rows, layout: Layout) -> bool:
    """Whether the premiums that show are the same in both mirrors, as those of part of a board seldom are."""
    symbols = np.array([list(row) for row in layout.rows])
    shows = np.array([[not sight.is_tile for sight in row] for row in rows])
    return not any(
        ((symbols != np.flip(symbols, axis)) & shows & np.flip(shows, axis)).any() for axis in (0, 1)
    )
