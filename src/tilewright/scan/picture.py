"""Opening a user's picture: the limits, the formats, and turning it upright."""

import io
import math
import warnings
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from tilewright import files
from tilewright.errors import FormatError, LimitError
from tilewright.locks import ForkSafeLock
from tilewright.scan.limits import MAX_BYTES, MAX_PIXELS

_FORMATS = ("PNG", "JPEG", "WEBP")
_WORKING_PIXELS = 6_000_000
_STRIP = 64
_DECODING = ForkSafeLock()
"""The filters of warnings are the whole process's, and so is the memory that a large picture takes."""


class Picture(NamedTuple):
    """`pixels` is upright and in RGB. A large picture is shrunk: `size` is that of the whole, upright."""

    pixels: Image.Image
    size: tuple[int, int]


def open_picture(source: files.StrPath | bytes, name: str) -> Picture:
    data = source if isinstance(source, bytes) else files.read_raw(source, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise LimitError(f"{name} is larger than the limit of {MAX_BYTES // files.MEGABYTE} MB")
    too_many = LimitError(f"{name} has more pixels than the limit of {MAX_PIXELS // 10**6} million")
    try:
        # Pillow warns of sizes that are refused here, and of faults in EXIF data that it can do without.
        with (
            _DECODING,
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as stored,
        ):
            if stored.width * stored.height > MAX_PIXELS:
                raise too_many
            return _upright(stored)
    except LimitError:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        is_unknown = isinstance(error, UnidentifiedImageError)
        if is_unknown and not (data.startswith((b"\x89PNG", b"\xff\xd8")) or data[8:12] == b"WEBP"):
            raise FormatError(f"{name} is not a PNG, JPEG or WebP picture") from None
        why = "its header cannot be read" if is_unknown else "it is cut short, or part of it cannot be read"
        raise FormatError(f"{name} is damaged: {why}") from None


def _upright(stored: Image.Image) -> Picture:
    size = stored.size
    stored.draft("RGB", tuple(max(1, side // _shrinking(size)) for side in size))  # type: ignore[arg-type]
    factor = _shrinking(stored.size)
    pixels = Image.new("RGB", (math.ceil(stored.width / factor), math.ceil(stored.height / factor)))
    # A strip at a time, so that a large picture is in memory only once.
    for top in range(0, stored.height, _STRIP * factor):
        strip = stored.crop((0, top, stored.width, min(top + _STRIP * factor, stored.height)))
        pixels.paste(_opaque(strip).reduce(factor), (0, top // factor))
    turn = stored.getexif().get(ExifTags.Base.Orientation, 1)
    pixels.getexif()[ExifTags.Base.Orientation] = turn if turn in range(1, 9) else 1
    ImageOps.exif_transpose(pixels, in_place=True)
    return Picture(pixels, size[::-1] if turn in range(5, 9) else size)


def _shrinking(size: tuple[int, int]) -> int:
    return math.ceil(math.sqrt(size[0] * size[1] / _WORKING_PIXELS))


def _opaque(strip: Image.Image) -> Image.Image:
    if strip.mode == "I;16":
        strip = strip.point(lambda level: level / 256)
    if strip.has_transparency_data:
        strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
    return strip.convert("RGB")
