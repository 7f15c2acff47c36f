"""A random look for an app. Lengths are shares of a square's side."""

import math
from collections.abc import Iterable
from pathlib import Path
from random import Random

from tilewright.scan.classes import PREMIUMS
from tilewright.scan.drawn import fonts
from tilewright.scan.drawn.paint import Colour, any_colour, brightness, ink_for, mixed, shifted

# In the order of PREMIUMS. A slash starts another line.
_LABELS = {
    "DL TL QL DW TW QW": 6,
    "2L 3L 4L 2W 3W 4W": 7,
    "LD LT LQ MD MT MQ": 0.6,
    "DB TB QB DO TO QO": 0.6,
    "2B 3B 4B 2W 3W 4W": 0.5,
    "DL TL CL DP TP CP": 0.5,
    "L2 L3 L4 W2 W3 W4": 0.4,
    "2×L 3×L 4×L 2×W 3×W 4×W": 0.5,
    "DLS TLS QLS DWS TWS QWS": 0.5,
    "2×/LS 3×/LS 4×/LS 2×/WS 3×/WS 4×/WS": 0.4,
    "2x/letter 3x/letter 4x/letter 2x/word 3x/word 4x/word": 0.5,
    "DOUBLE/LETTER TRIPLE/LETTER QUAD/LETTER DOUBLE/WORD TRIPLE/WORD QUAD/WORD": 0.6,
    "": 6,
}


def _sometimes(random: Random, chance: float, low: float, high: float) -> float:
    return random.uniform(low, high) if random.random() < chance else 0


def _apart(colour: Colour, others: Iterable[Colour], distance: float) -> bool:
    return all(math.dist(colour, other) >= distance for other in others)


class SquareStyle:
    """The empty board."""

    def __init__(self, random: Random, is_dark: bool) -> None:
        shades = (0.08, 0.3) if is_dark else (0.72, 1) if random.random() < 0.85 else (0.3, 0.7)
        plain = any_colour(random, shades[0], shades[1], random.choice([0.1, 0.3, 0.6]))
        step = random.choice([random.uniform(9, 25), random.uniform(15, 70)])
        self.lines = shifted(plain, random.choice([-step, step]))
        self.gap = random.choice([random.uniform(0.025, 0.055), random.uniform(0.03, 0.14)])
        self.radius = _sometimes(random, 0.65, 0.03, 0.26)
        self.fade = _sometimes(random, 0.2, -22, 22)
        self.rim = _sometimes(random, 0.2, -45, 30)
        self.lip = _sometimes(random, 0.15, -70, -15)
        self.colours = {".": plain}
        for symbol in PREMIUMS:
            while True:
                colour = mixed(plain, any_colour(random, 0.25, 0.85), random.choice([1, 1, 0.5]))
                if _apart(colour, self.colours.values(), 32):
                    break
            self.colours[symbol] = colour
        labels = random.choices(list(_LABELS), list(_LABELS.values()))[0]
        self.labels = dict(zip(PREMIUMS, labels.split(), strict=False))
        self.label_height = random.uniform(0.2, 0.46)
        self.inks = {symbol: ink_for(random, colour, 55) for symbol, colour in self.colours.items()}
        self.premium_radius = random.uniform(0.2, 0.5) if random.random() < 0.1 else self.radius
        self.start = random.choice(["star", "star", "plus", "diamond", "dot", "blocks", "blocks", ""])
        self.start_size = random.uniform(0.4, 0.75)


class TileStyle:
    """Tiles on the board and on the rack. Of the two `faces` and `inks`, the second marks the last move."""

    def __init__(self, random: Random, plain: Colour, is_unseen: bool) -> None:
        self.faces: list[Colour] = []
        while len(self.faces) < 2:
            face = any_colour(random, *random.choice([(0.55, 0.98), (0.2, 0.9)]))
            if _apart(face, [plain], 45):
                self.faces.append(face)
        if random.random() < 0.35:
            self.faces[1] = self.faces[0]
        self.inks = [ink_for(random, self.faces[0]), ink_for(random, self.faces[1], 60)]
        self.value_inks = [self.inks[0], self.inks[self.faces[0] != self.faces[1] or random.random() < 0.5]]
        self.inset = random.choice([0, random.uniform(0, 0.06)])
        self.radius = _sometimes(random, 0.85, 0.03, 0.26)
        self.merges = random.random() < 0.3
        self.fade = _sometimes(random, 0.35, -30, 30)
        self.rim = _sometimes(random, 0.35, -80, 40)
        self.foot = _sometimes(random, 0.25, 0.03, 0.09)
        self.shows_through = _sometimes(random, 0.3, 0.05, 0.2)
        self.emboss = _sometimes(random, 0.15, 0.01, 0.03)
        self.gloss = _sometimes(random, 0.12, 6, 22)
        self.is_cut = is_unseen and random.random() < 0.25
        self.grain = _sometimes(random, 0.25 * is_unseen, 6, 14)

        self.shows_values = random.random() < 0.93
        self.corner = random.choices([(1, 1), (1, -1), (-1, -1), (-1, 1)], [9, 9, 1.5, 1])[0]
        self.value_height = random.uniform(0.13, 0.26)
        self.value_margins = random.uniform(0.03, 0.14), random.uniform(0.03, 0.14)
        self.height = random.uniform(0.38, min(0.68, 0.87 - self.value_height))
        self.stretch = random.uniform(0.85, 1.1)
        away = self.shows_values * (self.height + self.value_height - 0.45) / 0.39
        self.shift = (
            -self.corner[0] * random.uniform(0.04 * away, 0.03 + 0.12 * away),
            -self.corner[1] * random.uniform(-0.03, 0.03 + 0.08 * away),
        )

        marks = ["ring", "disc", "frame", "lower"]
        self.blank_mark = random.choice(marks + [""] * 6 * self.shows_values)
        self.blank_is_zero = self.shows_values and random.random() < (0.15 if self.blank_mark else 0.5)
        self.blank_ink = ink_for(random, self.faces[0], 70) if random.random() < 0.3 else None
        self.blank_tilt = _sometimes(random, 0.5 * (self.blank_mark == "disc"), -18, 18)
        self.rack_blank = random.choice(["", "", "", "?"])
        self.badge = _sometimes(random, 0.4, 0.3, 0.48)
        self.badge_hides_value = random.random() < 0.2
        self.outline = any_colour(random) if random.random() < 0.15 else None


class Style:
    """With `is_unseen`, tiles may have cut corners or a grain, which no training picture has."""

    def __init__(
        self, random: Random, families: fonts.Families, letters: Iterable[str], is_unseen: bool = False
    ) -> None:
        def any_font() -> Path:
            return random.choice(random.choice(families))

        is_dark, letters = random.random() < 0.35, [*letters, "×"]
        self.font = any_font()
        while not fonts.can_write(self.font, letters):
            self.font = any_font()
        self.value_font, self.page_font = (random.choice([self.font, any_font()]) for _ in range(2))
        self.squares = SquareStyle(random, is_dark)
        self.tiles = TileStyle(random, self.squares.colours["."], is_unseen)
        shades = (0.02, 0.25) if is_dark else (0.6, 1)
        pages = [self.squares.lines, self.squares.colours["."], *(any_colour(random, *shades) for _ in "ab")]
        self.page = random.choice(pages)
        self.page_ink = ink_for(random, self.page)
        self.tray = random.choice([self.page, any_colour(random)])
        while abs(brightness(self.tray) - brightness(self.tiles.faces[0])) < 22:
            self.tray = any_colour(random)
