"""Squares and tiles, painted in a style."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from PIL import Image

from tilewright.scan.classes import BLANK
from tilewright.scan.crops import Box
from tilewright.scan.drawn.paint import Colour, any_colour, block, icon, ink_for, mixed, shifted, write
from tilewright.scan.drawn.style import Style

Square = tuple[int, int]


class Tile(NamedTuple):
    """`letter` is in upper case, or ? for a blank on the rack."""

    letter: str
    value: int
    is_blank: bool = False
    is_last: bool = False


class Scene(NamedTuple):
    """What a picture shows. `premiums` are the rows of a layout, and the first of the `scores` is ours."""

    premiums: Sequence[str]
    start: Square
    tiles: Mapping[Square, Tile]
    rack: Sequence[Tile]
    scores: tuple[int, int]


def shown_value(style: Style, tile: Tile) -> int | None:
    if tile.is_blank:
        return 0 if style.tiles.blank_is_zero else None
    return tile.value if style.tiles.shows_values else None


def square_box(board: Box, scene: Scene, row: int, column: int) -> Box:
    side = board.height / len(scene.premiums)
    return Box(0, 0, side, side).moved(board.left + column * side, board.top + row * side)


def paint_board(picture: Image.Image, board: Box, scene: Scene, style: Style, random: Random) -> None:
    side, look = board.height / len(scene.premiums), style.tiles
    block(picture, board.grown(side * style.squares.gap / 2), style.squares.lines)
    for row, symbols in enumerate(scene.premiums):
        for column, symbol in enumerate(symbols):
            box = square_box(board, scene, row, column)
            _paint_square(picture, box, symbol, style, random if (row, column) == scene.start else None)
    boxes = {square: square_box(board, scene, *square) for square in scene.tiles}
    for (row, column), tile in scene.tiles.items():
        face = boxes[row, column].grown(-side * look.inset)
        paint_face(picture, face, look.faces[tile.is_last], style, random)
        for other in (row - 1, column), (row, column - 1):
            if look.merges and other in boxes:
                joint = side * (0.06 + 2 * look.inset + 1.4 * look.radius)
                width, height = (face.width, joint) if other[0] < row else (joint, face.height)
                x, y = (face.x + boxes[other].x) / 2, (face.y + boxes[other].y) / 2
                colour = look.faces[tile.is_last and scene.tiles[other].is_last]
                block(picture, Box.around(x, y, width, height), colour)
    for (row, column), tile in scene.tiles.items():
        box, symbol = boxes[row, column], scene.premiums[row][column]
        if look.shows_through and symbol != ".":
            tint = mixed(look.faces[tile.is_last], style.squares.colours[symbol], look.shows_through)
            block(picture, box.grown(-side * 0.08), tint, side * look.radius)
            _paint_label(picture, box, symbol, style, mixed(tint, style.squares.inks[symbol], 0.14))
        paint_letter(picture, box, tile, style)
    last = [boxes[square] for square, tile in scene.tiles.items() if tile.is_last]
    for box in last if look.outline else ():
        block(picture, box, look.outline or (), side * look.radius, line=side * 0.05)
    if last and look.badge:
        _paint_badge(picture, max(last), style, random)


def _paint_square(picture: Image.Image, box: Box, symbol: str, style: Style, start: Random | None) -> None:
    look, side = style.squares, box.width
    colour, inner = look.colours[symbol], box.grown(-side * look.gap / 2)
    radius = side * (look.radius if symbol == "." else look.premium_radius)
    if look.lip:
        block(picture, inner, shifted(colour, look.lip), radius)
        inner = inner._replace(top=inner.top + side * 0.05)
    block(picture, inner, colour, radius, foot=shifted(colour, look.fade) if look.fade else None)
    if look.rim:
        block(picture, inner, shifted(colour, look.rim), radius, line=side * 0.03)
    if start and look.start:
        ink = look.inks[symbol]
        if start.random() < 0.4:
            colour = start.choice([style.tiles.faces[0], any_colour(start)])
            block(picture, inner, colour, side * style.tiles.radius)
            ink = ink_for(start, colour)
        icon(picture, look.start, box.grown(-side * (1 - look.start_size) / 2), ink, start)
    else:
        _paint_label(picture, box, symbol, style, look.inks[symbol])


def _paint_label(picture: Image.Image, box: Box, symbol: str, style: Style, ink: Colour) -> None:
    if label := style.squares.labels.get(symbol):
        lines = label.split("/")
        height = box.height * min(style.squares.label_height, 0.95 / max(map(len, lines)), 0.5 / len(lines))
        for number, line in enumerate(lines):
            place = box.x, box.y + (number - (len(lines) - 1) / 2) * height * 1.45
            write(picture, line, style.font, place, height, ink, widest=box.width * 0.82)


def paint_face(picture: Image.Image, box: Box, colour: Colour, style: Style, random: Random) -> None:
    look, side = style.tiles, box.width
    radius, foot = side * look.radius, shifted(colour, look.fade) if look.fade else None
    if look.foot:
        block(picture, box, mixed(colour, (0, 0, 0), 0.3), radius, is_cut=look.is_cut)
        box = box._replace(bottom=box.bottom - side * look.foot)
    block(picture, box, colour, radius, foot=foot, is_cut=look.is_cut)
    if look.gloss:
        block(picture, box.grown(-side * 0.05)._replace(bottom=box.y), shifted(colour, look.gloss), radius)
    for _ in range(7 if look.grain else 0):
        streak = Box.around(box.x + side * random.uniform(-0.35, 0.35), box.y, side * 0.03, box.height * 0.8)
        block(picture, streak, shifted(colour, random.uniform(-look.grain, look.grain)))
    if look.rim:
        block(picture, box, shifted(colour, look.rim), radius, line=side * 0.03, is_cut=look.is_cut)


def paint_letter(picture: Image.Image, box: Box, tile: Tile, style: Style) -> None:
    look, side = style.tiles, box.width
    face, ink = look.faces[tile.is_last], look.inks[tile.is_last]
    text, height, widest, tilt = tile.letter, side * look.height, side * 0.72, 0.0
    x, y = box.x + side * look.shift[0], box.y + side * look.shift[1]
    if text == BLANK:
        text = look.rack_blank
    elif tile.is_blank:
        ink = ink if tile.is_last else look.blank_ink or ink
        if look.blank_mark == "lower":
            text = text.lower() if len(text.lower()) == len(text) else text
        elif look.blank_mark:
            x, y, height, widest = box.x, box.y, min(height * 0.9, side * 0.46), side * 0.54
            mark, radius = box.grown(-side * 0.13), side * (0.06 if look.blank_mark == "frame" else 0.5)
            if look.blank_mark == "disc":
                block(picture, mark, mixed(face, ink, 0.8), radius)
                ink, tilt = face, look.blank_tilt
            else:
                block(picture, mark, ink, radius, line=side * 0.035)
    if len(text) > 1:
        height *= 0.72
    elif not text.isascii():
        height = min(height, side * 0.54)
        y = min(max(y, box.top + height * 0.8 + side * 0.05), box.bottom - height * 0.8 - side * 0.03)
    layers = [(side * look.emboss, shifted(face, 45))] * bool(look.emboss) + [(0, ink)]
    for drop, colour in layers if text else ():
        place = x, y + drop
        write(
            picture, text, style.font, place, height, colour, stretch=look.stretch, widest=widest, tilt=tilt
        )
    if (value := shown_value(style, tile)) is not None:
        (across, down), height = look.corner, side * look.value_height
        x = box.x + across * side * (0.5 - look.value_margins[0] * (0.6 if value > 9 else 1))
        y = box.y + down * (box.height / 2 - side * look.value_margins[1] - height / 2)
        ink = look.value_inks[tile.is_last]
        write(picture, str(value), style.value_font, (x, y), height, ink, side=across, widest=side * 0.3)


def _paint_badge(picture: Image.Image, box: Box, style: Style, random: Random) -> None:
    """The score of the last move, on a corner of its last tile."""
    side, height, colour = box.width, box.width * style.tiles.badge, any_colour(random, 0.15, 0.7)
    free = [way for way in ((1, 1), (1, -1), (-1, -1)) if way != style.tiles.corner]
    across, down = style.tiles.corner if style.tiles.badge_hides_value else random.choice(free)
    x, y = (
        middle + way * side * random.uniform(0.3, 0.5) for middle, way in ((box.x, across), (box.y, down))
    )
    badge = Box.around(x, y, height * random.choice([1, 1, 1.35]), height)
    block(picture, badge, colour, height * random.choice([0.5, 0.5, 0.2]))
    if random.random() < 0.4:
        block(picture, badge, (255, 255, 255), height / 2, line=side * 0.03)
    score, ink = str(random.randint(2, 99)), ink_for(random, colour)
    write(picture, score, style.page_font, (x, y), height * 0.5, ink, widest=badge.width * 0.8)
