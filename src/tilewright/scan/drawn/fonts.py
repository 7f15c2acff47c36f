"""Open fonts from Debian, in two groups that share no design: one to learn from, and one to test on."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from tilewright.errors import FormatError
from tilewright.rules.ruleset import Rules

FOLDER = Path("/usr/share/fonts")
# Each package, and how the names of its files start.
TRAINING = {
    "fonts-adf-gillius": "GilliusADF-",
    "fonts-b612": "B612",
    "fonts-cantarell": "Cantarell-",
    "fonts-comfortaa": "Comfortaa-",
    "fonts-comic-neue": "ComicNeue-",
    "fonts-courier-prime": "Courier Prime",
    "fonts-crosextra-carlito": "Carlito-",
    "fonts-dejavu-core": "DejaVuSans|DejaVuSerif",
    "fonts-dosis": "Dosis-",
    "fonts-firacode": "FiraCode-",
    "fonts-freefont-ttf": "FreeSans|FreeSerif",
    "fonts-go": "Go-(Bold|Medium|Mono|Regular)",
    "fonts-inter": "Inter-",
    "fonts-karla": "Karla-",
    "fonts-lato": "Lato-",
    "fonts-league-spartan": "LeagueSpartan-",
    "fonts-liberation": "LiberationSans|LiberationMono",
    "fonts-mplus": "Mplus1-|Mplus2-|MplusCodeLatin60",
    "fonts-noto-mono": "NotoMono-|NotoSansMono-",
    "fonts-open-sans": "OpenSans-",
    "fonts-play": "Play-",
    "fonts-quicksand": "Quicksand-",
    "fonts-roboto-slab": "RobotoSlab-",
    "fonts-roboto-unhinted": "Roboto-|RobotoCondensed-",
    "fonts-sil-andika": "Andika-",
    "fonts-urw-base35": "NimbusSans-|URWGothic-|URWBookman-|C059-(Bold|Roman)|P052-",
}
TESTING = {
    "fonts-adf-universalis": r"UniversalisADFStd-(Bold|Regular)\.",
    "fonts-cabin": "Cabin-",
    "fonts-clear-sans": "ClearSans-",
    "fonts-crosextra-caladea": "Caladea-",
    "fonts-jetbrains-mono": "JetBrainsMono-",
    "fonts-manrope": "Manrope-",
    "fonts-oxygen": "Oxygen",
    "fonts-paratype": "PT[SCM][57]5F",
    "fonts-sil-charis": "CharisSIL-",
    "fonts-sora": "Sora-",
}
_UNUSED = re.compile("Ital|Obli|Thin|Hairline|Light")
_SIZE = 72

Families = list[list[Path]]
"""The files of each family, so that one with many weights is drawn no oftener than the rest."""


class Glyphs(NamedTuple):
    """The ink of some text. `rise` is from the baseline to its top, and `unit` the height of a capital."""

    mask: Image.Image
    rise: int
    unit: int


def preset_letters() -> tuple[str, ...]:
    return tuple(
        sorted({letter for name in Rules.presets() for letter in Rules.load(name).tiles.letters[1:]})
    )


def find(packages: Mapping[str, str], folder: Path = FOLDER) -> Families:
    """The upright fonts of these packages. A `FormatError` names the packages that are missing."""
    paths = sorted(path for path in folder.rglob("*.[ot]tf") if not _UNUSED.search(path.name))
    families, missing = [], []
    for package, pattern in packages.items():
        for start in re.split(r"\|(?![^(]*\))", pattern):
            families.append([path for path in paths if re.match(start, path.name)])
            if not families[-1]:
                missing.append(package)
    if missing:
        raise FormatError(f"{folder} lacks some fonts: apt-get install {' '.join(dict.fromkeys(missing))}")
    return families


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=30_000)
def glyphs(path: Path, text: str) -> Glyphs:
    font = _font(path)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(mask).text((2 - left, 2 - top), text, 255, font, anchor="ls")
    ink = mask.getbbox() or (0, 0, 1, 1)
    return Glyphs(mask.crop(ink), 2 - top - ink[1], -int(font.getbbox("H", anchor="ls")[1]))


def can_write(path: Path, letters: Iterable[str]) -> bool:
    missing = glyphs(path, "\U0010fffd").mask
    return all(glyphs(path, char).mask != missing for letter in letters for char in letter)
