"""Our own format for leave values, `.leaves`.

A line with the format's name and version, then one zlib stream: a line of JSON (the origin, the recipes,
and the name and length of each array), and the arrays as little-endian int16. The adjustment for the
unseen tiles is stored under the name "pull", with a row of zeros after it.
"""

import contextlib
import json
import sys
import zlib
from array import array
from dataclasses import asdict
from typing import Any

from tilewright.errors import FormatError, LimitError
from tilewright.evaluation.values.chances import ODDS, are_sound
from tilewright.evaluation.values.contents import MODEL, Contents, Origin, table_size
from tilewright.kernel.constants import ADJUSTMENT_ROWS, LATE_TERMS, MAX_KINDS, MAX_RACK, MAX_TILES

SUFFIX = ".leaves"
MAGIC = b"tilewright leaves "
VERSION = 1
_LONGEST_HEADER = 1 << 14
_PADDING = array("h", [0] * MAX_KINDS)


def pack(contents: Contents, effort: int = 7) -> bytes:
    """`effort` is zlib's level."""
    arrays = dict(contents.arrays)
    if "adjustment" in arrays:
        arrays["pull"] = arrays.pop("adjustment") + _PADDING
    arrays = dict(sorted(arrays.items()))
    lengths = {part: len(numbers) for part, numbers in arrays.items()}
    header = {"origin": asdict(contents.origin), "recipes": contents.recipes, "arrays": lengths}
    body = b"".join(_little_endian(array("h", numbers)).tobytes() for numbers in arrays.values())
    return MAGIC + b"%d\n" % VERSION + zlib.compress(json.dumps(header).encode() + b"\n" + body, effort)


def unpack(data: bytes, name: str) -> Contents:
    """What `pack` was given. All that the kernel relies on is checked."""
    first, _, stream = data.partition(b"\n")
    version = first.removeprefix(MAGIC)
    if not (first.startswith(MAGIC) and version.isdigit() and len(version) < 9):
        raise FormatError(f"{name} is not a file of Tilewright's leave values")
    if int(version) != VERSION:
        raise FormatError(f"{name} has version {int(version)} of the format: upgrade Tilewright to read it")
    try:
        return _read(stream)
    except LimitError as error:
        raise LimitError(f"{name}: {error}") from None
    except (
        zlib.error,
        ValueError,
        TypeError,
        KeyError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise FormatError(f"{name} is damaged: {error}") from None


def origin_in(start: bytes) -> Origin | None:
    """What a file was made for, from its first few kilobytes; None if that cannot be read."""
    first, _, stream = start.partition(b"\n")
    with contextlib.suppress(zlib.error, ValueError, TypeError, KeyError, RecursionError):
        if first == MAGIC + b"%d" % VERSION:
            line = zlib.decompressobj().decompress(stream, _LONGEST_HEADER).partition(b"\n")[0]
            return _origin(json.loads(line)["origin"])
    return None


def _read(stream: bytes) -> Contents:
    line = zlib.decompressobj().decompress(stream, _LONGEST_HEADER).partition(b"\n")[0]
    header = json.loads(line)
    origin = _origin(header["origin"])
    recipes = tuple(tuple(map(float, recipe)) for recipe in header["recipes"])
    lengths = header["arrays"]
    _check_shapes(origin, recipes, lengths)
    start, inflater = len(line) + 1, zlib.decompressobj()
    size = start + 2 * sum(lengths.values())
    body = memoryview(inflater.decompress(stream, size + 1))
    if len(body) != size or not inflater.eof:
        raise ValueError("it is cut short, or too long")
    arrays = {}
    for part, length in lengths.items():
        arrays[part] = array("h")
        arrays[part].frombytes(body[start : start + 2 * length])
        _little_endian(arrays[part])
        start += 2 * length
    if not are_sound(arrays["chances"]):
        raise ValueError("its winning chances do not rise with the lead")
    if (padded := arrays.pop("pull", None)) is not None:
        if padded[-len(_PADDING) :] != _PADDING:
            raise ValueError("its adjustment for the unseen tiles does not end in zeros")
        arrays["adjustment"] = padded[: -len(_PADDING)]
    return Contents(origin, arrays, recipes)


def _origin(fields: dict[str, Any]) -> Origin:
    fields["letters"] = tuple(fields["letters"])
    origin = Origin(**fields)
    texts = (origin.rules, origin.lexicon, origin.key, *origin.letters)
    if not (
        all(isinstance(text, str) for text in texts)
        and type(origin.rack_size) is type(origin.racks) is int
        and 1 <= origin.rack_size <= MAX_RACK
        and 2 <= len(origin.letters) <= MAX_KINDS
    ):
        raise ValueError("it does not say what game it is for")
    return origin


def _check_shapes(origin: Origin, recipes: tuple[tuple[float, ...], ...], lengths: dict[str, int]) -> None:
    wanted = {"late": LATE_TERMS, "chances": max(0, min(lengths["chances"], (MAX_TILES + 1) * len(ODDS)))}
    if "pull" in lengths:
        wanted["pull"] = ADJUSTMENT_ROWS * MAX_KINDS + len(_PADDING)
    if "corrections" in lengths:
        wanted["corrections"] = table_size(len(origin.letters), origin.rack_size)
        sound = all(recipe and all(abs(number) < 1e6 for number in recipe) for recipe in recipes)
        if len(recipes) != origin.rack_size - 1 or not sound:
            raise ValueError("its table cannot be rebuilt")
    else:
        wanted |= MODEL
    if lengths != wanted or not all(type(length) is int for length in lengths.values()):
        raise ValueError("its parts have the wrong sizes")


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
