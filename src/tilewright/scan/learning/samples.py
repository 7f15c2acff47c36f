"""Labelled crops, cut from small drawn screenshots. Each seed gives a style of its own."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tilewright.scan import classes
from tilewright.scan.classes import BLANK, NO_VALUE, OTHER, PLAIN, PREMIUMS, SIGN
from tilewright.scan.crops import Box, Pixels, square_crops, word_crops
from tilewright.scan.drawn import paint
from tilewright.scan.drawn.board import Scene, Tile, shown_value, square_box
from tilewright.scan.drawn.fonts import Families
from tilewright.scan.drawn.screen import Screen, any_word, draw_screen, paint_panel, worn
from tilewright.scan.drawn.style import Style

UNUSED = -100
"""The label of a head that a crop teaches nothing."""
Samples = tuple[Pixels, NDArray[np.int16]]

_ROWS, _COLUMNS = 5, 6
_VALUES = {0: 2, 1: 5, 2: 3, 3: 3, 4: 3, 5: 2, 6: 2, 7: 1.3, 8: 2.2, 9: 1.3, 10: 2.5, 11: 0.1, 12: 0.2}
_US = ("You", "YOU", "you", "Your", "YOUR", "Me", "You:")


def _scene(random: Random, letters: Sequence[str]) -> Scene:
    """Values are dealt apart from letters, so that reading one is a check on reading the other."""
    weights = [
        1 + (letter in "IOQ") / 2 if letter.isascii() and len(letter) == 1 else 0.6 for letter in letters
    ]

    def tile(is_blank: bool, is_last: bool = False) -> Tile:
        value = random.choices(list(_VALUES), list(_VALUES.values()))[0]
        return Tile(random.choices(letters, weights)[0], value, is_blank, is_last)

    squares = [(row, column) for row in range(_ROWS) for column in range(_COLUMNS)]
    taken = random.sample(squares, random.randint(17, 24))
    tiles = {square: tile(random.random() < 0.16, random.random() < 0.25) for square in taken}
    rack = [
        Tile(BLANK, 0, True) if random.random() < 0.12 else tile(False) for _ in range(random.randint(2, 4))
    ]
    symbols = [".", *PREMIUMS], [9, 2, 2, 0.6, 2, 2, 0.6]
    premiums = ["".join(random.choices(*symbols, k=_COLUMNS)) for _ in range(_ROWS)]
    return Scene(premiums, random.choice(squares), tiles, rack, (0, 0))


def _tile_label(tile: Tile, style: Style) -> tuple[str, int, int]:
    value = shown_value(style, tile)
    if tile.letter == BLANK:
        return BLANK if style.tiles.rack_blank or value == 0 else PLAIN, UNUSED, UNUSED
    return tile.letter, NO_VALUE if value is None else value, tile.is_blank and bool(style.tiles.blank_mark)


def _empty_label(scene: Scene, style: Style, row: int, column: int) -> str:
    symbol = scene.premiums[row][column]
    if (row, column) == scene.start and style.squares.start:
        return SIGN
    return f"premium {symbol}" if symbol in style.squares.labels else PLAIN


def _jittered(box: Box, random: Random, amount: float) -> Box:
    size = math.exp(random.gauss(0, amount * 1.2))
    x, y = (middle + random.gauss(0, amount) * box.width for middle in (box.x, box.y))
    return Box.around(x, y, *(side * size * random.uniform(0.97, 1.03) for side in (box.width, box.height)))


def _not_squares(screen: Screen, scene: Scene, random: Random) -> list[Box]:
    """Squares just off the board, buttons, and crops of the board that are out of step with it."""
    row, column = random.randrange(_ROWS), random.randrange(_COLUMNS)
    beyond = random.sample([(-1, column), (_ROWS, column), (row, -1), (row, _COLUMNS)], 2)
    boxes = [square_box(screen.board, scene, *square) for square in beyond]
    boxes = [box for box in boxes if all(box.share_in(tile) < 0.5 for tile in screen.rack)]
    inner = square_box(screen.board, scene, random.randint(1, _ROWS - 2), random.randint(1, _COLUMNS - 2))
    far, near = (inner.width * random.choice([-1, 1]) * random.uniform(low, 0.5) for low in (0.33, 0))
    wrong = [inner.moved(far, near), inner.moved(near, far), inner.moved(far, far).grown(inner.width / 2)]
    if screen.rack:
        tile = random.choice(screen.rack)
        wrong += [tile.grown(-tile.width * random.uniform(0.19, 0.3)), tile.moved(tile.width / 2, 0)]
    return boxes + random.sample(wrong, 2) + screen.buttons


def square_samples(seed: int, families: Families, letters: Sequence[str]) -> Samples:
    random = Random(seed)
    scene = _scene(random, letters)
    style = Style(random, families, {tile.letter for tile in [*scene.tiles.values(), *scene.rack]})
    side = random.randint(44, 64)
    screen = draw_screen(scene, style, random, side, "crop")
    if random.random() < 0.15:
        x, y = (random.uniform(0, length) for length in screen.picture.size)
        screen.cover = Box.around(x, y, side * random.uniform(2, 5), side * random.uniform(1.2, 4))
        paint_panel(screen, screen.cover, style, random)
    found = [
        (_jittered(box, random, 0.04), _tile_label(tile, style))
        for box, tile in zip(screen.rack, scene.rack, strict=True)
    ]
    for row, column in np.ndindex(_ROWS, _COLUMNS):
        tile = scene.tiles.get((row, column))
        label = (
            _tile_label(tile, style) if tile else (_empty_label(scene, style, row, column), UNUSED, UNUSED)
        )
        found.append((_jittered(square_box(screen.board, scene, row, column), random, 0.022), label))
    nothing = OTHER, UNUSED, UNUSED
    found += [(box, nothing) for box in _not_squares(screen, scene, random)]
    if cover := screen.cover:
        hidden = [(box, nothing) for box, _ in found if box.share_in(cover) > 0.4]
        found = [(box, label) for box, label in found if box.share_in(cover) < 0.1] + hidden
    scale = min(1, math.exp(random.uniform(math.log(16), math.log(75))) / side)
    picture = worn(screen.picture, scale, random.choice([None, random.randint(40, 95)]), random)
    across, down = picture.width / screen.picture.width, picture.height / screen.picture.height
    boxes = [
        Box(box.left * across, box.top * down, box.right * across, box.bottom * down) for box, _ in found
    ]
    names = [*classes.NOT_LETTERS, *letters]
    labels = [(names.index(name), value, mark) for _, (name, value, mark) in found]
    return square_crops(picture, boxes), np.array(labels, np.int16)


def _any_text(random: Random) -> tuple[str, int]:
    number = random.choice([random.randint(0, 99), random.randint(0, 599), random.randint(0, 999)])
    if random.random() < 0.55:
        return str(number), classes.NUMBER
    if random.random() < 0.15:
        return random.choice(_US), classes.YOU
    small, word = number % 100, any_word(random)
    like_numbers = [f"{small % 24}:{number % 60:02}", f"+{small}", f"-{small}", f"{small}%", f"({small})"]
    like_numbers += [f"{small}p", f"{small % 10}G", f"{small}.{number % 10}", str(1000 + number * 3)]
    like_numbers += [
        f"{small % 16}{random.choice('ACEFHJKLMN')}",
        f"{random.choice('ACEFHJKLMN')}{small % 16}",
    ]
    like_us = [
        random.choice("YTVJLM") + word[:2].lower(),
        word[0].upper() + "ou",
        random.choice("ACEFHKMNRTWXY?"),
    ]
    text = random.choice(
        [word, word[:4], random.choice(like_numbers), random.choice(like_numbers), random.choice(like_us)]
    )
    return text, classes.YOU if text in _US else classes.ANY_WORD


def word_samples(seed: int, families: Families) -> Samples:
    """Numbers, words that mean the player, and everything else that is written round a board."""
    random, count = Random(seed), 16
    font, ground = random.choice(random.choice(families)), paint.any_colour(random, 0, 1)
    picture, ink = Image.new("RGB", (640, 160), ground), paint.ink_for(random, ground, 60)
    boxes, labels, stretch = [], [], random.uniform(0.85, 1.15)
    for index in range(count):
        place = index % 4 * 160 + 80, index // 4 * 40 + 20
        text, kind = _any_text(random)
        if kind == classes.ANY_WORD and random.random() < 0.12:
            boxes.append(Box.around(*place, 24, 24))
            paint.icon(picture, random.choice(paint.ICONS), boxes[-1], ink, random)
        elif kind == classes.ANY_WORD and random.random() < 0.08:
            boxes.append(Box.around(*place, random.choice([24, random.randint(10, 90)]), 24))
            paint.block(picture, boxes[-1], ink, random.uniform(0, 12), line=random.choice([0, 1.5]))
            if random.random() < 0.6:
                paint.write(
                    picture, str(random.randint(0, 400)), font, place, 10, random.choice([ink, ground])
                )
        else:
            boxes.append(paint.write(picture, text, font, place, 22, ink, stretch=stretch, widest=140))
        digits = [UNUSED] * classes.DIGITS
        if kind == classes.NUMBER:
            digits = [classes.NO_DIGIT] * (classes.DIGITS - len(text)) + [int(digit) for digit in text]
        labels.append([kind, *digits])
    scale = random.randint(14, 40) / 40
    picture = worn(picture, scale, random.choice([None, random.randint(40, 95)]), random)
    loose = []
    for box in boxes:
        left, top, right, bottom = (random.uniform(-0.6, 2.6) for _ in range(4))
        loose.append(
            Box(box.left - left, box.top - top, box.right + right, box.bottom + bottom).scaled(scale)
        )
    return word_crops(picture, loose), np.array(labels, np.int16)
