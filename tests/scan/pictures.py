"""Pictures drawn with DejaVu, the one family of fonts that the tests may count on."""

import io
from functools import cache
from random import Random

import pytest
from PIL import ImageFilter

from tilewright import Position, Rules
from tilewright.game.position import state_of
from tilewright.scan.drawn import fonts
from tilewright.scan.drawn.board import square_box
from tilewright.scan.drawn.games import any_position, scene_of
from tilewright.scan.drawn.screen import draw_screen
from tilewright.scan.drawn.style import Style

CGP = (
    "2P4D7/1TI4E7/1OX4G7/1I5A7/1L5S7/1F2F2s7/1U2R2E7/BLAZONED3T3/4N6O3/1QUOTH5W3/1W2A6A3/"
    "1E1PLONK3R3/1R9D3/1T3JAEGERS3/DYNAMO9 ?BCEITV/ 276/321 0"
)
POSITION = Position.from_cgp(CGP)
TILES = scene_of(state_of(POSITION), Random(0)).tiles
SIDE = 48


@cache
def families():
    found = [[path] for path in sorted(fonts.FOLDER.rglob("DejaVuS*.ttf")) if path.stem in _CORE]
    return found or pytest.skip("these tests draw with DejaVu: apt-get install fonts-dejavu-core")


_CORE = [f"DejaVu{face}{weight}" for face in ("Sans", "SansMono", "Serif") for weight in ("", "-Bold")]


def saved(picture, kind="PNG", **settings):
    file = io.BytesIO()
    picture.save(file, kind, compress_level=1, **settings)
    return file.getvalue()


def position_for(rules, seed=1):
    return any_position(Rules.load(rules), Random(seed))


def plain_style(seed=0, **tiles):
    """A light board with labels, and tiles that show values; `tiles` changes how those look."""
    style = Style(Random(seed), [[path for (path,) in families() if path.stem == "DejaVuSans-Bold"]], "A")
    colours = [(232, 228, 216), (190, 222, 240), (90, 150, 210), (120, 190, 150)]
    colours += [(245, 195, 190), (225, 110, 95), (185, 140, 205)]
    squares = {
        "lines": (255, 255, 255),
        "gap": 0.06,
        "radius": 0.1,
        "premium_radius": 0.1,
        "fade": 0,
        "rim": 0,
    }
    squares |= {
        "colours": dict(zip(".dtqDTQ", colours, strict=True)),
        "inks": dict.fromkeys(".dtqDTQ", (50,) * 3),
    }
    squares |= {"labels": dict(zip("dtqDTQ", ["2L", "3L", "4L", "2W", "3W", "4W"], strict=True))}
    vars(style.squares).update(squares, label_height=0.28, lip=0, start="star")
    look = {"faces": [(245, 205, 110)] * 2, "inks": [(30, 25, 15)] * 2, "value_inks": [(30, 25, 15)] * 2}
    look |= {
        "shows_values": True,
        "corner": (1, 1),
        "value_height": 0.2,
        "height": 0.48,
        "shift": (-0.06, -0.04),
    }
    look |= {"blank_mark": "ring", "blank_is_zero": False, "blank_ink": None, "badge": 0, "outline": None}
    vars(style.tiles).update(look | tiles)
    style.page, style.page_ink, style.tray = (250, 250, 250), (40, 40, 40), (90, 110, 130)
    return style


def screen_of(position=POSITION, shape="crop", seed=0, style=None, **changes):
    """`changes` replace parts of the scene."""
    scene = scene_of(state_of(position), Random(seed))._replace(**changes)
    return draw_screen(scene, style or plain_style(), Random(seed), SIDE, shape)


def box_of(screen, row, column):
    return square_box(screen.board, scene_of(state_of(POSITION), Random(0)), row, column)


def smudged(row=9, column=1):
    """The usual picture, with one square too blurred to read."""
    screen = screen_of()
    box = tuple(map(round, box_of(screen, row, column)))
    screen.picture.paste(screen.picture.crop(box).filter(ImageFilter.GaussianBlur(SIDE / 7)), box)
    return screen


def kinds(reading):
    return {notice.kind for notice in reading.notices}
