"""A whole screenshot: the board, the rack, the scores, and the clutter that an app puts round them."""

import io
import string
from dataclasses import dataclass, field
from random import Random

from PIL import Image

from tilewright.scan.crops import Box
from tilewright.scan.drawn.board import Scene, paint_board, paint_face, paint_letter
from tilewright.scan.drawn.paint import ICONS, Colour, any_colour, block, icon, ink_for, shifted, write
from tilewright.scan.drawn.style import Style

SHAPES = ("phone", "desktop", "crop")
_MARGINS: dict[str, list[tuple[float, float]]] = {
    "phone": [(0, 0.4), (0, 0), (3.5, 7), (1.8, 4)],
    "desktop": [(1, 9), (7, 12), (1, 3), (0.5, 3)],
    "crop": [(0, 1.2), (0, 1.2), (0, 1.2), (0.1, 1.2)],
}
"""The least and the most, in squares: left, right, above and below."""
_FILTERS = (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS)


@dataclass
class Screen:
    """A picture, and where its parts are. `names_us` if a word says which score is ours."""

    picture: Image.Image
    board: Box
    rack: list[Box] = field(default_factory=list)
    buttons: list[Box] = field(default_factory=list)
    cover: Box | None = None
    shows_scores: bool = False
    names_us: bool = False


def any_word(random: Random) -> str:
    word = "".join(random.choices(string.ascii_lowercase + "aeioust", k=random.randint(2, 7)))
    return random.choice([word, word, word.title(), word.upper()])


def draw_screen(scene: Scene, style: Style, random: Random, side: int, shape: str) -> Screen:
    """`side` is that of a square, in pixels, and `shape` one of `SHAPES`."""
    width, height = len(scene.premiums[0]) * side, len(scene.premiums) * side
    slots = max(len(scene.rack), min(7, len(scene.premiums[0]) - 2))
    pitch = min(side * random.choice([random.uniform(1, 1.5), random.uniform(1.4, 2.2)]), width / slots)
    to_rack = side * (random.uniform(0.25, 3) if shape == "phone" else random.uniform(0.25, 0.9))
    left, right, above, below = (round(side * random.uniform(*bounds)) for bounds in _MARGINS[shape])
    if shape == "phone":
        left = right = random.choice([0, left])
    size = left + width + right, round(above + height + to_rack + pitch * 1.1 + below)
    screen = Screen(Image.new("RGB", size, style.page), Box(left, above, left + width, above + height))
    if min(left, above) > side * 0.6 and random.random() < 0.6:
        _paint_coordinates(screen, style, side, random)
    if shape == "phone":
        _paint_header(screen, Box(0, 0, size[0], above - side * random.uniform(0.2, 1)), scene, style, random)
        count = random.randint(3, 6)
        for number in range(count):
            box = Box.around(size[0] * (number + 0.5) / count, size[1] - below / 2, side * 1.2, side * 1.2)
            paint_button(screen, box, style, random)
    elif shape == "desktop":
        panel = Box(left + width + side * 0.6, above, size[0] - side * 0.3, above + side * 3)
        _paint_header(screen, panel, scene, style, random)
        paint_panel(screen, panel._replace(top=panel.bottom + side / 2, bottom=size[1] - side), style, random)
    paint_board(screen.picture, screen.board, scene, style, random)
    rack = Box.around(screen.board.x, above + height + to_rack + pitch * 0.55, pitch * slots, pitch)
    _paint_rack(screen, rack, slots, scene, style, random)
    return screen


def _paint_coordinates(screen: Screen, style: Style, side: int, random: Random) -> None:
    board, height = screen.board, side * random.uniform(0.2, 0.36)
    for column in range(round(board.width / side)):
        place = board.left + (column + 0.5) * side, board.top - side * 0.33
        write(screen.picture, chr(65 + column), style.page_font, place, height, style.page_ink)
    for row in range(round(board.height / side)):
        place = board.left - side * 0.35, board.top + (row + 0.5) * side
        write(screen.picture, str(row + 1), style.page_font, place, height, style.page_ink)


def _paint_header(screen: Screen, box: Box, scene: Scene, style: Style, random: Random) -> None:
    picture, font, unit = screen.picture, style.page_font, min(box.height / 3, box.width / 9)
    ground = random.choice([style.page, any_colour(random)])
    ink, plate = ink_for(random, ground), random.choice([ground, any_colour(random)])
    block(picture, box, ground)
    clock = f"{random.randint(1, 23)}:{random.randint(0, 59):02}"
    write(picture, clock, font, (box.left + unit / 2, box.top + unit * 0.35), unit * 0.26, ink, side=-1)
    screen.shows_scores, screen.names_us = True, random.random() < 0.5
    names = ["You" if screen.names_us else any_word(random).title(), any_word(random).title()]
    height, score_ink, way = unit * random.uniform(0.36, 0.6), ink_for(random, plate), random.choice([-1, 1])
    for name, score, across in zip(names, scene.scores, (-way, way), strict=True):
        x, y = box.x + across * box.width * 0.2, box.bottom - unit * 0.75
        block(picture, Box.around(x, y, height * 4.2, height * 2), plate, height / 3)
        write(picture, str(score), font, (x, y), height, score_ink)
        write(picture, name, font, (x, y - unit), unit * 0.3, ink)
        paint_button(
            screen, Box.around(box.x + across * box.width * 0.42, y, unit, unit), style, random, ground
        )


def paint_button(screen: Screen, box: Box, style: Style, random: Random, ground: Colour = ()) -> None:
    colour = random.choice([ground or style.page, any_colour(random)])
    block(screen.picture, box, colour, box.width * random.choice([0.5, 0.5, 0.2, 0.1]))
    ink = ink_for(random, colour)
    if random.random() < 0.75:
        inner = box.grown(-box.width * random.uniform(0.15, 0.3))
        icon(screen.picture, random.choice(ICONS[4:]), inner, ink, random)
    else:
        text = random.choice([any_word(random).title() + "s", str(random.randint(12, 99))])
        height = box.height * min(0.45, 1.1 / len(text))
        write(screen.picture, text, style.page_font, (box.x, box.y), height, ink, widest=box.width * 0.85)
    screen.buttons.append(box)


def paint_panel(screen: Screen, box: Box, style: Style, random: Random) -> None:
    """Lines of text on a plain ground: a chat, or a dialog."""
    colour = random.choice([shifted(style.page, 14), (255, 255, 255), any_colour(random)])
    height, ink = screen.board.height / 15 * random.uniform(0.25, 0.4), ink_for(random, colour)
    height = max(height, box.height / 40, 8)
    block(screen.picture, box, colour)
    y = box.top + height * 2
    while y < box.bottom - height * 2:
        x, end = box.left + height, box.left + box.width * random.random()
        while x < min(end, box.right - height * 7):
            word = any_word(Random(random.randrange(60)))
            x = write(screen.picture, word, style.page_font, (x, y), height, ink, side=-1).right + height / 2
        y += height * random.choice([2, 2, 5])


def _paint_rack(screen: Screen, box: Box, slots: int, scene: Scene, style: Style, random: Random) -> None:
    picture, pitch = screen.picture, box.height
    width = pitch * random.uniform(0.86, 0.96)
    height = width * random.choice([1, 1, random.uniform(0.97, 1.14)])
    block(picture, box.grown(pitch * 0.14), style.tray, pitch * random.choice([0, 0.15]))
    shows_slots, first = random.random() < 0.4, random.choice([0, (slots - len(scene.rack)) / 2])
    for slot in range(slots):
        face = Box.around(
            box.left + (slot + 0.5 + (0 if shows_slots else first)) * pitch, box.y, width, height
        )
        if slot < len(scene.rack):
            paint_face(picture, face, style.tiles.faces[0], style, random)
            paint_letter(picture, face, scene.rack[slot], style)
            screen.rack.append(face)
        elif shows_slots:
            block(picture, face, shifted(style.tray, 25), width * style.tiles.radius, line=width * 0.03)
    if box.left > pitch * 1.4 and random.random() < 0.7:
        for x in box.left - pitch, box.right + pitch:
            paint_button(screen, Box.around(x, box.y, width, width), style, random)


def worn(picture: Image.Image, scale: float, quality: int | None, random: Random) -> Image.Image:
    """A picture as it is after being sent: resized, and with a `quality`, saved as JPEG or WebP."""
    size = round(picture.width * scale), round(picture.height * scale)
    picture = picture.resize(size, random.choice(_FILTERS), (0, 0, *picture.size))
    if quality is None:
        return picture
    saved = io.BytesIO()
    picture.save(saved, "JPEG" if random.random() < 0.9 else "WEBP", quality=quality, method=0)
    return Image.open(saved).convert("RGB")
