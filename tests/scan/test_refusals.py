"""Each kind of picture that cannot be read has its own message."""

import pickle
import struct
import sys
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

import tilewright as tw
from tests.scan.pictures import SIDE, TILES, box_of, plain_style, saved, screen_of
from tilewright.scan.crops import Box
from tilewright.scan.drawn.screen import Screen, paint_panel
from tilewright.scan.limits import MAX_BYTES


def refusal(picture, **options):
    with pytest.raises(tw.PictureError) as raised:
        tw.read_picture(saved(picture), **options)
    return raised.value


def unlabelled():
    style = plain_style()
    style.squares.labels = {}
    return style


def table():
    picture = Image.new("RGB", (700, 700), "white")
    for place in range(20, 700, 40):
        ImageDraw.Draw(picture).line([(place, 0), (place, 700)], "grey", 2)
        ImageDraw.Draw(picture).line([(0, place), (700, place)], "grey", 2)
    return picture


def text():
    screen = Screen(Image.new("RGB", (600, 800)), Box(0, 0, 600, 600))
    paint_panel(screen, Box(0, 0, 600, 800), plain_style(), Random(1))
    return screen.picture


def noise():
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (400, 500, 3), np.uint8))


@pytest.mark.parametrize(
    "draw",
    [
        table,
        text,
        noise,
        lambda: Image.new("L", (1, 1)),
        lambda: Image.new("1", (9000, 70)),
        lambda: Image.new("1", (9000, 1)),
        lambda: Image.new("P", (500, 500)),
    ],
)
def test_no_board(draw):
    error = refusal(draw())
    assert (error.kind, str(error)[:18]) == ("no_board", "no board was found")
    assert pickle.loads(pickle.dumps(error)).kind == "no_board"


@pytest.mark.parametrize(
    "corners", [(2.5, 3.4, 10.2, 12.6), (2, 2, 13, 13), (0, 0, 15, 13.5), (1, 0, 15, 15)]
)
def test_a_zoomed_or_cut_board(corners):
    screen = screen_of()
    part = Box(*corners).scaled(SIDE).moved(*screen.board[:2])
    assert refusal(screen.picture.crop(part)).kind == "zoomed"


@pytest.mark.parametrize("corners", [(3, 5, 12, 9), (-1, 10.5, 16, 16), (-1, 6, 16, 8.5), (8, 8, 11, 10)])
def test_a_covered_board(corners):
    screen = screen_of(shape="phone")
    paint_panel(screen, Box(*corners).scaled(SIDE).moved(*screen.board[:2]), plain_style(), Random(3))
    assert refusal(screen.picture).kind == "covered"


def test_one_covered_square_is_only_in_doubt():
    screen = screen_of()
    screen.picture.paste((20, 20, 20), tuple(map(round, box_of(screen, 14, 0).grown(3))))
    assert (14, 0) in tw.read_picture(saved(screen.picture)).doubtful


def test_a_board_that_is_too_small():
    assert refusal(screen_of().picture.reduce(5)).kind == "small"


def test_a_picture_that_is_upside_down():
    error = refusal(screen_of().picture.rotate(180))
    assert (error.kind, "upside down" in str(error)) == ("unclear", True)


@pytest.mark.parametrize(("angle", "turn"), [(90, "sideways"), (180, "upside down"), (270, "sideways")])
def test_a_turned_picture_of_an_opening(angle, turn):
    word = {at: tile for at, tile in TILES.items() if at[0] == 7 and at[1] < 8}
    screen = screen_of(style=unlabelled(), tiles=word)
    error = refusal(screen.picture.rotate(angle, expand=True))
    assert (error.kind, str(error)) == ("unclear", f"the picture is {turn}: turn it upright")


@pytest.mark.parametrize("degrees", [1, -1.5, 2])
def test_a_picture_at_an_angle_is_not_called_covered_or_zoomed(degrees):
    error = refusal(screen_of(shape="phone").picture.rotate(degrees, Image.Resampling.BICUBIC))
    assert (error.kind, f"at an angle of about {abs(degrees)}°" in str(error)) == ("unclear", True)


def test_a_tilt_that_hides_the_grid_is_named():
    error = refusal(screen_of(shape="phone").picture.rotate(7, Image.Resampling.BICUBIC))
    assert (error.kind, "at an angle of about 7°" in str(error)) == ("no_board", True)


def test_a_whole_board_of_another_game_is_not_called_cut_off():
    error = refusal(screen_of(style=unlabelled()).picture, rules="super")
    assert (error.kind, "but that of super has 21 and 21" in str(error)) == ("rules", True)


def test_rules_that_do_not_suit_the_picture():
    picture = screen_of().picture
    assert "15 rows and 15 columns, but that of wwf-11 has 11" in str(refusal(picture, rules="wwf-11"))
    greek = tw.Rules.from_toml('[tiles]\nvowels = "Α"\nset = "? 2/0, Α 50/1, Ω 50/2"')
    assert "cannot be read: Α Ω" in str(refusal(picture, rules=greek))


def png_header(width, height):
    """A file that claims a size and holds no pixels, so that any attempt to decode it would fail."""
    chunks = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT"
    packed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


@pytest.mark.parametrize("size", [(10_000, 5001), (10_000, 10_000), (60_000, 60_000)])
def test_too_many_pixels_are_refused_before_decoding(size):
    with pytest.raises(tw.LimitError, match="more pixels than the limit of 50 million"):
        tw.read_picture(png_header(*size))


def test_too_many_bytes(tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for source in tmp_path / "big.png", bytes(MAX_BYTES + 1):
        with pytest.raises(tw.LimitError, match="larger than the limit of 25 MB"):
            tw.read_picture(source)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_file(kind):
    data = saved(noise(), kind)
    for length in 20, len(data) // 2:
        with pytest.raises(tw.FormatError, match="the picture is damaged"):
            tw.read_picture(data[:length])


def test_a_file_that_is_no_picture(tmp_path):
    for data in b"", b"15/15/15", saved(noise(), "BMP"):
        with pytest.raises(tw.FormatError, match="not a PNG, JPEG or WebP picture"):
            tw.read_picture(data)
    with pytest.raises(tw.FormatError, match="cannot read"):
        tw.read_picture(tmp_path / "missing.png")


def test_without_pillow_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(tw.TilewrightError, match=r'pip install "\.\[scan\]"'):
        tw.read_picture(b"")
