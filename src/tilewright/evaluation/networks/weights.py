"""Everything that a network holds, as plain numbers, and its format, `.network`.

A line with the format's name and version, then one zlib stream: a line of JSON that says what the network
was made for, and the arrays of `shapes` in order, little-endian.
"""

import json
import math
import sys
import zlib
from array import array
from dataclasses import asdict, dataclass, field
from typing import Any

from tilewright.errors import FormatError
from tilewright.evaluation.networks.calibration import PHASES
from tilewright.kernel.constants import (
    CROSSINGS,
    FIRST_UNITS,
    HEAVIEST_WEIGHT,
    MAX_KINDS,
    MAX_RACK,
    NETWORK_OUTPUTS,
    NETWORK_STAGES,
    SECOND_UNITS,
    WORD_PLACES,
)
from tilewright.kernel.network.evaluator import input_width
from tilewright.rules.ruleset import Rules

SUFFIX = ".network"
MAGIC = b"tilewright network "
VERSION = 1
"""Raise it when the shapes change, or the meaning of any input."""
_LONGEST_HEADER = 1 << 14
_LARGEST = 1e5
"""With no number past this, no sum in the network overflows."""


@dataclass(frozen=True)
class Origin:
    """What a network was made for. `key` is the `game_key`, and `games` is 0 if it was not trained."""

    letters: tuple[str, ...]
    rack_size: int
    rules: str
    lexicon: str = ""
    key: str = ""
    games: int = 0


@dataclass(frozen=True)
class Weights:
    """`arrays` are those of Model and WordOdds in kernel/network, and the terms of `calibrated`."""

    origin: Origin
    arrays: dict[str, "array[Any]"] = field(repr=False)

    @classmethod
    def blank(cls, rules: Rules) -> "Weights":
        """A network that corrects nothing, and so judges by equity and the table of winning chances."""
        parts = shapes(len(rules.tiles.letters))
        arrays = {name: array(kind, [0]) * length for name, (kind, length) in parts.items()}
        return cls(Origin(rules.tiles.letters, rules.rack_size, rules.name), arrays)


def shapes(kinds: int) -> dict[str, tuple[str, int]]:
    """The type (int16 or float32) and the length of each array, for so many kinds of tile."""
    return {
        "words": ("f", (MAX_RACK + 1) * CROSSINGS),
        "letters": ("f", MAX_KINDS * WORD_PLACES),
        "first": ("h", FIRST_UNITS * input_width(kinds)),
        "first_scale": ("f", FIRST_UNITS),
        "first_bias": ("f", FIRST_UNITS),
        "second": ("f", FIRST_UNITS * SECOND_UNITS),
        "second_bias": ("f", SECOND_UNITS),
        "last": ("f", NETWORK_STAGES * NETWORK_OUTPUTS * (SECOND_UNITS + 1)),
        "calibration": ("f", 2 * PHASES),
    }


def pack(weights: Weights) -> bytes:
    parts = (_little_endian(weights.arrays[name][:]) for name in shapes(len(weights.origin.letters)))
    body = json.dumps(asdict(weights.origin)).encode() + b"\n" + b"".join(part.tobytes() for part in parts)
    return MAGIC + b"%d\n" % VERSION + zlib.compress(body)


def unpack(data: bytes, name: str) -> Weights:
    """What `pack` was given. All that the kernel relies on is checked."""
    first, _, stream = data.partition(b"\n")
    version = first.removeprefix(MAGIC)
    if not (first.startswith(MAGIC) and version.isdigit() and len(version) < 9):
        raise FormatError(f"{name} is not one of Tilewright's networks")
    if int(version) != VERSION:
        raise FormatError(f"{name} has version {int(version)} of the format: upgrade Tilewright to read it")
    try:
        return _read(stream)
    except (zlib.error, ValueError, TypeError, KeyError, RecursionError) as error:
        raise FormatError(f"{name} is damaged: {error}") from None


def _read(stream: bytes) -> Weights:
    line = zlib.decompressobj().decompress(stream, _LONGEST_HEADER).partition(b"\n")[0]
    origin = _origin(json.loads(line))
    parts = shapes(len(origin.letters))
    start, inflater = len(line) + 1, zlib.decompressobj()
    size = start + sum(array(kind).itemsize * length for kind, length in parts.values())
    body = inflater.decompress(stream, size + 1)
    if len(body) != size or not inflater.eof:
        raise ValueError("it is cut short, or too long")
    arrays = {}
    for name, (kind, length) in parts.items():
        end = start + array(kind).itemsize * length
        numbers = arrays[name] = _little_endian(array(kind, body[start:end]))
        most = HEAVIEST_WEIGHT if kind == "h" else _LARGEST
        least = 0 if name in ("words", "letters") else -most
        if not (math.isfinite(sum(numbers)) and least <= min(numbers) and max(numbers) <= most):
            raise ValueError(f"its part {name!r} has a number that is out of range")
        start = end
    return Weights(origin, arrays)


def _origin(fields: dict[str, Any]) -> Origin:
    origin = Origin(**{**fields, "letters": tuple(fields["letters"])})
    if not (
        all(isinstance(text, str) for text in (origin.rules, origin.lexicon, origin.key, *origin.letters))
        and type(origin.rack_size) is type(origin.games) is int
        and 1 <= origin.rack_size <= MAX_RACK
        and 2 <= len(origin.letters) <= MAX_KINDS
        and origin.games >= 0
    ):
        raise ValueError("it does not say what game it is for")
    return origin


def _little_endian(numbers: "array[Any]") -> "array[Any]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
