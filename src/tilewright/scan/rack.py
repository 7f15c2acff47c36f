"""Finding the rack: a row of boxes of one size, off the board, in which the network sees tiles."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from tilewright.scan.board import Board
from tilewright.scan.centring import Nudge, best_nudge
from tilewright.scan.classes import BLANK, NO_VALUE, PLAIN
from tilewright.scan.crops import Box, Floats, cut
from tilewright.scan.lattice import steps
from tilewright.scan.network import Network
from tilewright.scan.sight import SAME_FACE, Sight, look
from tilewright.scan.words import patches

_PITCH = 20
"""The side of a board's square, in pixels, at the size at which boxes are looked for."""
_WIDTHS = (15, 17, 19, 21, 23, 25, 27, 29, 32, 35, 38, 41, 44, 48, 52)
_SHAPES = (1, 1.12, 1.25, 0.9)
_LOOKS, _SEEDS, _IN_A_ROW = 30, 3, 11


class _Outlines:
    """How well the edges in a part of a picture outline a box of any size, at every place."""

    def __init__(self, picture: Image.Image, part: Box, board: Board) -> None:
        self.part, self.scale = part, board.pitch / _PITCH
        pixels = np.asarray(
            cut(picture, part, (round(part.width / self.scale), round(part.height / self.scale)))
        )
        left, top, right, bottom = (max(0, round(side)) for side in self._inside(board.box))
        self._sums = []
        for turned in pixels, pixels.transpose(1, 0, 2):
            # The square root keeps faint edges in the running, and still prefers clear ones.
            edges = np.pad(np.sqrt(np.minimum(steps(turned), 49), dtype=np.float32) / 7, ((0, 0), (2, 2)))
            edges = np.maximum(edges[:, 1:-1], 0.85 * np.maximum(edges[:, 2:], edges[:, :-2]))
            edges[(slice(top, bottom), slice(left, right))[:: 1 if turned is pixels else -1]] = 0
            self._sums.append(np.pad(edges.cumsum(0), ((1, 0), (0, 0))))
        self._sums[1] = np.ascontiguousarray(self._sums[1].T)

    def _inside(self, box: Box) -> Box:
        return box.moved(-self.part.left, -self.part.top).scaled(1 / self.scale)

    def _box(self, left: int, top: int, width: int, height: int) -> Box:
        return Box(left, top, left + width, top + height).scaled(self.scale).moved(*self.part[:2])

    def _scores(self, width: int, height: int, rows: slice = slice(None)) -> Floats:
        """By the top left corner. A side needs an edge along its middle, and none a little way inside."""
        down, across = (sums[rows] for sums in self._sums)
        tops, lefts = down.shape[0] - height, down.shape[1] - width
        if min(tops, lefts) < 1:
            return np.zeros((0, 0), np.float32)
        trim, inset = width // 6, max(3, width // 8)
        sides = (down[height - trim :][:tops] - down[trim:][:tops]) / (height - 2 * trim)
        ends = (across[:, width - trim :][:, :lefts] - across[:, trim:][:, :lefts]) / (width - 2 * trim)
        scores: Floats = np.minimum(sides[:, :lefts], sides[:, width:]) * np.minimum(
            ends[:tops], ends[height:]
        )
        inside = sides[:, inset:][:, :lefts] + sides[:, width - inset :][:, :lefts]
        inside += ends[inset:][:tops] + ends[height - inset :][:tops]
        scores *= 1 - 0.22 * inside
        return scores

    def boxes(self) -> list[Box]:
        """The best outlines, of which no two are much alike."""
        found = []
        for width in _WIDTHS:
            for height in (round(width * shape) for shape in _SHAPES):
                scores = self._scores(width, height)
                penalty = 1 - abs(height / width - 1) / 2
                for _ in range(8 if scores.size else 0):
                    top, left = divmod(int(scores.argmax()), scores.shape[1])
                    if scores[top, left] < 0.1:
                        break
                    found.append(
                        (float(scores[top, left]) * penalty, (left, top, left + width, top + height))
                    )
                    reach = width // 2
                    scores[max(0, top - reach) : top + reach, max(0, left - reach) : left + reach] = 0
        corners = np.array([corners for _, corners in sorted(found, reverse=True)]).reshape(-1, 4)
        kept: list[Box] = []
        while len(corners) and len(kept) < _LOOKS:
            left, top, right, bottom = corners[0].tolist()
            kept.append(self._box(left, top, right - left, bottom - top))
            corners = corners[np.abs(corners - corners[0]).max(1) > 0.2 * (right - left)]
        return kept

    def row_of(self, box: Box) -> list[Box]:
        """The outlines of the size of a box, in its row."""
        box = self._inside(box)
        top, width, height = round(box.top), round(box.width), round(box.height)
        scores = self._scores(width, height, slice(max(0, top - 1), top + height + 2)).max(0, initial=0)
        lefts = list[int]()
        for left in np.argsort(-scores).tolist():
            if scores[left] < 0.04 or len(lefts) == _IN_A_ROW:
                break
            if all(abs(left - other) >= 0.88 * width for other in lefts):
                lefts.append(left)
        return [self._box(left, top, width, height) for left in lefts]


def find_rack(picture: Image.Image, network: Network, board: Board) -> list[Sight]:
    """The rack's tiles from left to right. It is looked for below the board, then beside it and above."""
    (left, top, right, bottom), pitch = board.box, board.pitch
    on_board = [sight for row in board.rows for sight in row if sight.is_tile]
    for is_below, part in (
        (True, Box(left - 2 * pitch, bottom - pitch / 4, right + 2 * pitch, bottom + 11 * pitch)),
        (False, Box(right - pitch / 4, top, right + 17 * pitch, bottom + 3 * pitch)),
        (False, Box(left - 17 * pitch, top, left + pitch / 4, bottom + 3 * pitch)),
        (False, Box(left - 2 * pitch, top - 5 * pitch, right + 2 * pitch, top + pitch / 4)),
    ):
        whole = Box(0, 0, *picture.size).grown(pitch / 8)
        part = Box(*np.maximum(part[:2], whole[:2]).tolist(), *np.minimum(part[2:], whole[2:]).tolist())
        if min(part.width, part.height) < pitch:
            continue
        outlines = _Outlines(picture, part, board)
        seeds = _seeds(look(picture, network, outlines.boxes()), on_board)
        rows = [_tiles_among(look(picture, network, outlines.row_of(seed.box)), seed) for seed in seeds]
        rows += [_tiles_among(look(picture, network, _faces(picture, seed)), seed) for seed in seeds[:1]]
        row = max(rows, key=lambda row: sum(_worth(sight, on_board) for sight in row), default=[])
        # Away from the usual place, a letter or two may as well be a logo or an avatar.
        if sum(_worth(sight, on_board) for sight in row) > (0.3 if is_below else 2):
            if nudge := best_nudge(picture, network, row, Nudge._fields):
                row = look(picture, network, [nudge.of(sight.box) for sight in row])
            row += _tiles_among(look(picture, network, _gaps([sight.box for sight in row])), row[0])
            return sorted(row, key=lambda sight: sight.box.x)
    return []


def _faces(picture: Image.Image, known: Sight) -> list[Box]:
    """The square patches of a tile's colour in its row, which show where an outline is faint or misleads."""
    side = max(known.box.width, known.box.height)
    strip, scale = Box.around(known.box.x, known.box.y, 2 * _IN_A_ROW * side, 2 * side), side / 40
    pixels = np.asarray(cut(picture, strip, (2 * _IN_A_ROW * 40, 2 * 40)))
    found = patches(np.linalg.norm(pixels - known.colour, axis=2) < SAME_FACE).tolist()
    boxes = [Box(*corners).scaled(scale).moved(*strip[:2]) for corners in found]
    boxes = [box for box in boxes if 0.55 < box.width / side < 1.5 and 0.8 < box.height / box.width < 1.3]
    if not boxes:
        return []
    own = min(boxes, key=lambda box: abs(box.x - known.box.x))
    alike = [box for box in boxes if abs(box.y - own.y) + abs(box.width - own.width) < 0.15 * own.width]
    # A rim may part a face into two patches, one inside the other.
    apart = (box for at, box in enumerate(alike) if not any(box.share_in(other) for other in alike[:at]))
    return [box.grown(0.03 * box.width) for box in apart]


def _worth(sight: Sight, on_board: Sequence[Sight]) -> float:
    """How like the board's tiles it is, in having a letter, a value and their colour."""
    if not sight.is_tile:
        return 0.35 * sight.has_colour_of(on_board) * (sight.chance(PLAIN) + sight.chance(BLANK))
    lacks_value = not sight.shows_value and sum(tile.shows_value for tile in on_board) >= len(on_board) / 2
    return (
        float(sight.letters.max())
        * (1 if sight.has_colour_of(on_board) else 0.6)
        * (0.4 if lacks_value else 1)
    )


def _seeds(sights: Sequence[Sight], on_board: Sequence[Sight]) -> list[Sight]:
    """The likeliest tiles, of which no two are of one size and in one row."""
    seeds = list[Sight]()
    for sight in sorted(sights, key=lambda sight: -round(_worth(sight, on_board), 1)):
        box = sight.box
        apart = (abs(box.y - seed.box.y) + abs(box.width - seed.box.width) for seed in seeds)
        if _worth(sight, on_board) > 0.2 and all(distance > 0.06 * box.width for distance in apart):
            seeds.append(sight)
    return seeds[:_SEEDS]


def _tiles_among(sights: Sequence[Sight], known: Sight) -> list[Sight]:
    """Those that belong with a known tile. A bare face of its colour is a blank, and any other a gap."""

    def belongs(sight: Sight) -> bool:
        if sight.is_tile:
            return sight.has_colour_of([known]) or bool(sight.value[NO_VALUE] < 0.05)
        return sight.has_colour_of([known]) and sight.chance(PLAIN) + sight.chance(BLANK) > 0.5

    return list(filter(belongs, sights))


def _gaps(boxes: Sequence[Box]) -> list[Box]:
    """The places next to these tiles, at their own spacing, where no outline was found."""
    spaces = np.diff(sorted(box.x for box in boxes))
    spaces = spaces[spaces < 1.4 * boxes[0].width]
    found = list(boxes)
    for box in boxes if len(spaces) else ():
        for beside in (box.moved(way * float(np.median(spaces)), 0) for way in (-1, 1)):
            if all(beside.share_in(other) < 0.2 for other in found):
                found.append(beside)
    return found[len(boxes) :]
