"""The two small networks, run with NumPy, and the file of their weights.

The file is NumPy's .npz. It holds `version`, `letters`, and for each layer of each network `NAME.N.weight`
and `NAME.N.bias` as 16-bit floats. A convolution's weight is (height, width, in, out), and a dense layer's
(in, out).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tilewright.errors import FormatError
from tilewright.scan import classes
from tilewright.scan.crops import Floats, Pixels, levelled

VERSION = 1
SHIPPED = Path(__file__).parent / "weights.npz"
_BATCH = 16  # A batch's windows then stay in the processor's cache.


class Convolution(NamedTuple):
    """Padded by one pixel on every side, and followed by a rectifier."""

    channels: int
    kernel: int = 3
    stride: int = 1


class Shape(NamedTuple):
    """After the convolutions come a dense layer of `hidden` units, and one that gives every head."""

    convolutions: tuple[Convolution, ...]
    hidden: int


_C = Convolution
SHAPES = {
    "squares": Shape((_C(24, 4, 2), _C(48, 3, 2), _C(48), _C(80, 3, 2), _C(64)), 224),
    "words": Shape((_C(16, 4, 2), _C(32, 3, 2), _C(32)), 96),
}


@dataclass(frozen=True)
class Network:
    shape: Shape
    layers: Sequence[tuple[Floats, Floats]]
    heads: Sequence[int]

    def __call__(self, crops: Pixels) -> list[Floats]:
        """For each head, the chance of each of its classes, with a row for each crop."""
        batches = [self._logits(crops[first : first + _BATCH]) for first in range(0, len(crops), _BATCH)]
        logits = np.concatenate(batches) if batches else np.zeros((0, sum(self.heads)), np.float32)
        heads = np.split(logits, np.cumsum(self.heads)[:-1], axis=1)
        powers = [np.exp(head - head.max(axis=1, keepdims=True)) for head in heads]
        return [power / power.sum(axis=1, keepdims=True) for power in powers]

    def _logits(self, crops: Pixels) -> Floats:
        values = levelled(crops)
        for (channels, kernel, stride), (weight, bias) in zip(
            self.shape.convolutions, self.layers, strict=False
        ):
            count, height, width, depth = values.shape
            padded = np.zeros((count, height + 2, width + 2, depth), np.float32)
            padded[:, 1:-1, 1:-1] = values
            windows = sliding_window_view(padded, (kernel, kernel), (1, 2))[:, ::stride, ::stride]
            rows = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, kernel * kernel * depth)
            values = rows @ weight.reshape(-1, channels)
            values += bias
            values = np.maximum(values, 0, out=values).reshape(*windows.shape[:3], channels)
        (weight, bias), (last_weight, last_bias) = self.layers[-2:]
        logits: Floats = (
            np.maximum(values.reshape(len(crops), -1) @ weight + bias, 0) @ last_weight + last_bias
        )
        return logits


class Networks(NamedTuple):
    letters: tuple[str, ...]
    squares: Network
    words: Network


def heads_of(letters: Sequence[str]) -> dict[str, Sequence[int]]:
    return {"squares": classes.square_heads(len(letters)), "words": classes.WORD_HEADS}


@cache
def load(path: Path = SHIPPED) -> Networks:
    with np.load(path) as stored:
        if stored["version"] != VERSION:
            raise FormatError(f"{path} holds weights of version {stored['version']}, not {VERSION}")
        letters, networks = tuple(map(str, stored["letters"])), []
        for name, heads in heads_of(letters).items():
            layers = [
                tuple(stored[f"{name}.{number}.{part}"].astype(np.float32) for part in ("weight", "bias"))
                for number in range(len(SHAPES[name].convolutions) + 2)
            ]
            networks.append(Network(SHAPES[name], layers, heads))
    return Networks(letters, *networks)


def save(path: Path, letters: Sequence[str], layers: Mapping[str, Sequence[tuple[Floats, Floats]]]) -> None:
    arrays: dict[str, NDArray[Any]] = {"version": np.array(VERSION), "letters": np.array(letters)}
    for name, pairs in layers.items():
        for number, (weight, bias) in enumerate(pairs):
            arrays[f"{name}.{number}.weight"] = np.ascontiguousarray(weight, np.float16)
            arrays[f"{name}.{number}.bias"] = bias.astype(np.float16)
    with path.open("wb") as file:
        np.savez(file, **arrays)  # type: ignore[arg-type]
