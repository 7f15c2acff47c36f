"""Colours, and the few kinds of shape that every drawn picture is made of."""

import colorsys
import math
from functools import lru_cache
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw

from tilewright.scan.crops import Box
from tilewright.scan.drawn.fonts import glyphs

Colour = tuple[int, ...]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
ICONS = ("star", "plus", "diamond", "dot", "arrow", "chevron", "bars", "turn", "blocks", "cross")
_FINE = 3


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))


def any_colour(random: Random, darkest: float = 0.1, lightest: float = 0.95, vivid: float = 1) -> Colour:
    shade = colorsys.hls_to_rgb(random.random(), random.uniform(darkest, lightest), random.random() * vivid)
    return tuple(round(part * 255) for part in shade)


def shifted(colour: Colour, step: float) -> Colour:
    """Lighter by `step` levels, or darker if it is negative; the other way where there is no room."""
    if not 0 <= brightness(colour) + step <= 255:
        step = -step
    room = 255 - brightness(colour) if step > 0 else brightness(colour)
    return mixed(colour, WHITE if step > 0 else BLACK, min(1, abs(step) / max(room, 1)))


def ink_for(random: Random, ground: Colour, contrast: float = 90) -> Colour:
    while True:
        ink = random.choice([WHITE, any_colour(random, 0, 0.25), any_colour(random, 0, 1)])
        if abs(brightness(ink) - brightness(ground)) >= contrast:
            return ink


@lru_cache(maxsize=256)
def _rounded(width: int, height: int, radius: int, line: int, is_cut: bool) -> Image.Image:
    """`radius` and `line` are in fine pixels. A line of 0 fills the shape."""
    mask = Image.new("L", (width * _FINE, height * _FINE))
    right, bottom, pen = mask.width - 1, mask.height - 1, ImageDraw.Draw(mask)
    if is_cut:
        top = [(0, radius), (radius, 0), (right - radius, 0), (right, radius)]
        pen.polygon(top + [(x, bottom - y) for x, y in top[::-1]], None if line else 255, 255, line or 1)
    else:
        pen.rounded_rectangle((0, 0, right, bottom), radius, None if line else 255, 255, line or 1)
    return mask.reduce(_FINE)


@lru_cache(maxsize=64)
def _ramp(size: tuple[int, int]) -> Image.Image:
    return Image.linear_gradient("L").resize(size)


def block(
    picture: Image.Image,
    box: Box,
    colour: Colour,
    radius: float = 0,
    *,
    line: float = 0,
    foot: Colour | None = None,
    is_cut: bool = False,
) -> None:
    """A rectangle with round or cut corners: filled, fading to `foot` at the bottom, or only its `line`."""
    corner, size = (round(box.left), round(box.top)), (max(1, round(box.width)), max(1, round(box.height)))
    if not (radius or line or foot):
        picture.paste(colour, (*corner, corner[0] + size[0], corner[1] + size[1]))
        return
    radius = min(radius, min(size) / 2 - 0.5)
    mask = _rounded(*size, int(radius * _FINE), math.ceil(line * _FINE), is_cut)
    picture.paste(colour, corner, mask)
    if foot:
        picture.paste(foot, corner, ImageChops.multiply(mask, _ramp(size)))


def write(
    picture: Image.Image,
    text: str,
    font: Path,
    place: tuple[float, float],
    height: float,
    colour: Colour,
    *,
    side: int = 0,
    stretch: float = 1,
    widest: float = math.inf,
    tilt: float = 0,
) -> Box:
    """Text whose capitals are `height` high and level with `place`. Gives the box of its ink.

    With a `side` of -1 the text starts at the place, with 0 it is centred there, and with 1 it ends there.
    """
    mask, rise, unit = glyphs(font, text)
    scale = height / unit
    width = min(mask.width * scale * stretch, widest)
    mask = mask.resize((max(1, round(width)), max(1, round(mask.height * scale))), Image.Resampling.HAMMING)
    if tilt:
        upright = mask
        mask = mask.rotate(tilt, Image.Resampling.BILINEAR, expand=True)
        place = place[0], place[1] - (mask.height - upright.height) / 2
    left, top = round(place[0] - mask.width * (side + 1) / 2), round(place[1] + height / 2 - rise * scale)
    picture.paste(colour, (left, top), mask)
    return Box(left, top, left + mask.width, top + mask.height)


def icon(picture: Image.Image, name: str, box: Box, colour: Colour, random: Random) -> None:
    mask = Image.new("L", (96, 96))
    pen, thick = ImageDraw.Draw(mask), random.randint(7, 18)
    if name in ("star", "diamond"):
        points = 4 if name == "diamond" else random.choice([4, 5, 5, 5, 6, 8])
        reaches = 48, 34 if name == "diamond" else random.uniform(16, 28)
        turns = [(reaches[index % 2], math.pi * index / points) for index in range(2 * points)]
        pen.polygon([(48 + far * math.sin(turn), 48 - far * math.cos(turn)) for far, turn in turns], 255)
    elif name == "dot":
        pen.ellipse((12, 12, 84, 84), 255)
    elif name == "turn":
        for start in 20, 200:
            pen.arc((8, 8, 88, 88), start, start + 130, 255, thick)
        pen.polygon([(0, 56), (34, 56), (10, 86)], 255)
        pen.polygon([(96, 40), (62, 40), (86, 10)], 255)
    elif name == "blocks":
        count = random.randint(2, 4)
        for index in range(count * count):
            x, y = (part * 96 // count for part in divmod(index, count))
            fill = 255 if random.random() < 0.5 else None
            pen.rounded_rectangle((x, y, x + 96 // count - 2, y + 96 // count - 2), thick // 2, fill, 255, 4)
    else:
        strokes = {
            "plus": [(48, 4, 48, 92), (4, 48, 92, 48)],
            "arrow": [(8, 48, 86, 48), (52, 14, 88, 48), (52, 82, 88, 48)],
            "chevron": [(30, 10, 68, 50), (30, 86, 68, 46)],
            "bars": [(6, y, 90, y) for y in (20, 48, 76)],
            "cross": [(4, 24, 30, 24), (28, 24, 66, 72), (64, 72, 92, 72), (4, 72, 30, 72), (28, 72, 92, 14)],
        }
        for stroke in strokes[name]:
            pen.line(stroke, 255, thick)
        mask = mask.rotate(random.choice([0, 180] if name == "chevron" else [0, 90, 180, 270]))
    size = max(1, round(box.width)), max(1, round(box.height))
    picture.paste(colour, (round(box.left), round(box.top)), mask.resize(size, Image.Resampling.HAMMING))
