from contextlib import suppress
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from tests.scan.pictures import saved
from tilewright.errors import TilewrightError
from tilewright.scan.picture import open_picture

SAMPLE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (150, 20, 3), np.uint8))


def turned(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("orientation", range(10))
def test_a_picture_is_turned_as_a_viewer_would(kind, orientation, tmp_path):
    (path := tmp_path / "picture").write_bytes(saved(SAMPLE, kind, exif=turned(orientation)))
    with Image.open(path) as stored:
        expected = ImageOps.exif_transpose(stored)
    pixels, size = open_picture(path, "it")
    assert (size, pixels.tobytes()) == (expected.size, expected.tobytes())


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("L", 90, "PNG", 90),
        ("I;16", 90 * 256, "PNG", 90),
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (90, 255), "PNG", 90),
        ("P", (90, 90, 90), "PNG", 90),
        ("CMYK", (0, 0, 0, 165), "JPEG", 90),
    ],
)
def test_every_mode_becomes_rgb(mode, colour, kind, expected):
    pixels, _ = open_picture(saved(Image.new(mode, (9, 9), colour), kind), "it")
    assert pixels.getpixel((4, 4)) == (expected,) * 3


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_large_picture_is_shrunk_but_keeps_its_size(kind):
    picture = Image.new("L", (3001, 2400))
    picture.paste(255, (0, 0, 3001, 1200))
    pixels, size = open_picture(saved(picture, kind, exif=turned(6)), "it")
    assert (size, pixels.size) == ((2400, 3001), (1200, 1501))
    assert [pixels.getpixel((x, 700))[0] for x in (590, 610)] == [0, 255]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_mutated_files_open_or_get_our_own_error(kind):
    random, sound, opened = Random(0), saved(SAMPLE.resize((8, 8)), kind, exif=turned(6)), 0
    for _ in range(300):
        data = bytearray(sound)
        data[random.randrange(len(data))] = random.choice([0, 255, random.randrange(256)])
        with suppress(TilewrightError):
            opened += open_picture(bytes(data), "it").pixels.mode == "RGB"
    assert 0 < opened < 300
