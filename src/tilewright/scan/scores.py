"""Reading the two scores, and whose they are where the picture says so."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tilewright.scan import classes
from tilewright.scan.board import Board
from tilewright.scan.crops import Box, cut, word_crops
from tilewright.scan.network import Network
from tilewright.scan.sight import Sight
from tilewright.scan.words import find_words

_SURE = 0.98
_SAME_COLOUR = 16


class Scores(NamedTuple):
    """In the picture's order, left or top first. `ours` is the index of the rack's owner, if that shows."""

    numbers: tuple[int, int]
    ours: int | None

    @property
    def ours_first(self) -> tuple[int, int] | None:
        return None if self.ours is None else (self.numbers[self.ours], self.numbers[1 - self.ours])


class _Number(NamedTuple):
    box: Box
    value: int
    chance: float


def find_scores(
    picture: Image.Image, network: Network, board: Board, rack: Sequence[Sight], face_value: int
) -> Scores | None:
    """The tallest two numbers of one size that are in line, if they are clear and could be the scores.

    `face_value` is that of the tiles on the board, each of which has scored at least once.
    """
    boxes = find_words(picture, board, rack)
    kinds, *places = network(word_crops(picture, boxes))
    numbers = []
    for index, box in enumerate(boxes):
        digits = "".join(
            str(place[index].argmax()) for place in places if place[index].argmax() != classes.NO_DIGIT
        )
        chance = kinds[index, classes.NUMBER] * np.prod([place[index].max() for place in places])
        if digits and kinds[index, classes.NUMBER] > 0.5 and not _is_coordinate(box, int(digits), board):
            numbers.append(_Number(box, int(digits), float(chance)))
    pairs = [
        sorted(pair, key=lambda number: number.box.x + number.box.y)
        for pair in combinations(numbers, 2)
        if _in_line(pair[0].box, pair[1].box)
        and face_value <= pair[0].value + pair[1].value <= 12 * face_value
    ]
    pairs.sort(key=lambda pair: -pair[0].box.height - pair[1].box.height)
    if not pairs or min(number.chance for number in pairs[0]) < _SURE:
        return None
    first, second = pairs[0]
    if any(
        pair[0].box.height + pair[1].box.height > 0.88 * (first.box.height + second.box.height)
        for pair in pairs[1:]
    ):
        return None
    us = [box for box, kind in zip(boxes, kinds, strict=True) if kind[classes.YOU] > _SURE]
    ours = _named(first.box, second.box, us)
    if ours is None:
        ours = 0 if first.value == second.value else _coloured(picture, (first.box, second.box), board, rack)
    return Scores((first.value, second.value), ours)


def _is_coordinate(box: Box, value: int, board: Board) -> bool:
    return box.share_in(board.box.grown(board.pitch)) > 0.5 and value in (
        int((box.y - board.box.top) / board.pitch) + 1,
        int((box.x - board.box.left) / board.pitch) + 1,
    )


def _in_line(first: Box, second: Box) -> bool:
    height = max(first.height, second.height)
    if min(first.height, second.height) < 0.85 * height:
        return False
    is_stacked = min(abs(first.left - second.left), abs(first.x - second.x), abs(first.right - second.right))
    return abs(first.y - second.y) < 0.25 * height or (
        is_stacked < 0.4 * height and abs(first.y - second.y) < 8 * height
    )


def _named(first: Box, second: Box, us: Sequence[Box]) -> int | None:
    """The score that a word such as "You" labels: just over or under it, or before it on its line."""
    named = set()
    for word in us:
        for index, (box, other) in enumerate([(first, second), (second, first)]):
            is_over = (
                word.left < box.right and box.left < word.right and abs(word.y - box.y) < 3.2 * box.height
            )
            is_before = abs(word.y - box.y) < 0.5 * box.height and 0 < box.left - word.right < 5 * box.height
            distances = [np.hypot(word.x - score.x, word.y - score.y) for score in (box, other)]
            if (is_over or is_before) and distances[0] < 0.7 * distances[1]:
                named.add(index)
    return named.pop() if len(named) == 1 else None


def _coloured(picture: Image.Image, boxes: Sequence[Box], board: Board, rack: Sequence[Sight]) -> int | None:
    """Where tiles and scores are coloured by player, the score that has the colour of the rack."""
    if not rack:
        return None
    grounds = [
        np.median(np.asarray(cut(picture, box.grown(box.height / 3), (24, 12))), (0, 1)) for box in boxes
    ]
    tiles = [sight for row in board.rows for sight in row if sight.is_tile]

    def has(sights: Sequence[Sight], ground: NDArray[np.float64]) -> bool:
        return any(np.linalg.norm(sight.colour - ground) < _SAME_COLOUR for sight in sights)

    for ours in 0, 1:
        if has(rack, grounds[ours]) and not has(rack, grounds[1 - ours]) and has(tiles, grounds[1 - ours]):
            return ours
    return None
