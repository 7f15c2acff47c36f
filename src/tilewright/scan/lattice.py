"""Finding a lattice of squares from its regularity alone: evenly spaced edges, across and down alike."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tilewright.scan.crops import Box, Floats

MIN_PITCH = 12
_PIXELS = 1_500_000
_STRIP = 6
_NOISE, _CLEAR = 2, 12
"""Steps of colour: the first is no edge, and the second is as good as any stronger one."""
_TRIES = 3


class Span(NamedTuple):
    """A rectangle of a lattice's squares."""

    top: int
    left: int
    height: int
    width: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def holds(self, row: int, column: int) -> bool:
        return 0 <= row - self.top < self.height and 0 <= column - self.left < self.width


class Lattice(NamedTuple):
    """The lines of a lattice over a whole picture, and the squares that have edges round them."""

    xs: NDArray[np.float64]
    ys: NDArray[np.float64]
    ruled: Span

    def moved(self, across: float, down: float) -> "Lattice":
        """By shares of a square's width."""
        width = self.xs[1] - self.xs[0]
        return Lattice(self.xs + across * width, self.ys + down * width, self.ruled)

    def box(self, row: int, column: int) -> Box:
        return Box(*map(float, (self.xs[column], self.ys[row], self.xs[column + 1], self.ys[row + 1])))


def steps(pixels: NDArray[np.uint8]) -> NDArray[np.int16]:
    """How much the colour changes from each pixel to the next on its right."""
    change = np.abs(pixels[:, 1:].astype(np.int16) - pixels[:, :-1])
    largest: NDArray[np.int16] = np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2])
    return largest


def richest(worth: NDArray[Any]) -> Span:
    """The rectangle with the greatest sum."""
    sums = np.pad(worth.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    best, found = 0.0, Span(0, 0, 0, 0)
    for top in range(len(worth)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        band, right = map(int, np.unravel_index(gains.argmax(), gains.shape))
        if gains[band, right] > best:
            left = int(bands[band, : right + 1].argmin())
            best, found = gains[band, right], Span(top, left, band + 1, right - left)
    return found


def lattices(picture: Image.Image) -> Iterator[Lattice]:
    """The lattices that a picture may hold, the likeliest first."""
    factor = math.ceil(math.sqrt(picture.width * picture.height / _PIXELS / 2))
    if min(picture.size) < 5 * MIN_PITCH * factor:
        return
    # Averaging along an edge weakens letters and noise, and leaves straight lines as they are.
    upright = np.asarray(picture.reduce((factor, factor * _STRIP)))
    level = np.asarray(picture.reduce((factor * _STRIP, factor)).transpose(Image.Transpose.TRANSPOSE))
    edges = [
        np.clip((steps(strips) - np.float32(_NOISE)) / (_CLEAR - _NOISE), 0, 1) for strips in (upright, level)
    ]
    for pitches in _pitches(edges):
        if found := _fitted(edges, pitches):
            yield Lattice(found.xs * factor, found.ys * factor, found.ruled)


def _pitches(edges: list[Floats]) -> Iterator[tuple[float, float]]:
    """Distances at which the edges repeat, across and down. A square may be a little out of true."""
    longest = min(strips.shape[1] for strips in edges) / 4
    pitches = np.exp(np.arange(math.log(MIN_PITCH * 0.7), math.log(longest), 0.003))
    multiples, scores = np.arange(1, 6)[:, None] * pitches, []
    for strips in edges:
        length = 1 << (2 * strips.shape[1]).bit_length()
        some = strips[:: 1 + len(strips) // 120]
        power = (np.abs(np.fft.rfft(some - some.mean(1, keepdims=True), length)) ** 2).sum(0)
        likeness = np.fft.irfft(power)[: strips.shape[1]]
        on, between = (
            np.interp(multiples - back, np.arange(len(likeness)), likeness) for back in (0, pitches / 2)
        )
        scores.append(np.maximum((on - between).sum(0), 0))
    offsets = np.arange(-50, 51)
    near = np.clip(np.arange(len(pitches))[:, None] + offsets, 0, len(pitches) - 1)
    paired = scores[0][:, None] * scores[1][near] * (1 - np.abs(offsets) / 120)
    for _ in range(_TRIES):
        across, offset = np.unravel_index(paired.argmax(), paired.shape)
        if paired[across, offset] <= 0:
            return
        yield pitches[across], pitches[near[across, offset]]
        paired[max(0, across - 25) : across + 25] = 0


def _fitted(edges: list[Floats], pitches: tuple[float, float]) -> Lattice | None:
    """Fit lines to the whole picture, see where they have edges, and fit them again to that part."""
    parts = [(0.0, float(strips.shape[1])) for strips in edges]
    for _ in range(2):
        lines = []
        for strips, pitch, along, (first, last) in zip(edges, pitches, parts, parts[::-1], strict=True):
            profile = strips[max(0, int(first / _STRIP)) : math.ceil(last / _STRIP)].mean(0)
            lines.append(_lines(profile, pitch, along))
        xs, ys = lines
        sides, ends = _drawn(edges[0], xs, ys), _drawn(edges[1], ys, xs).T
        framed = np.minimum(sides[:, 1:], sides[:, :-1]) * np.minimum(ends[1:], ends[:-1])
        ruled = richest(np.sqrt(framed) - 0.2)
        if min(ruled.height, ruled.width) < 2:
            return None
        parts = [
            (xs[ruled.left], xs[ruled.left + ruled.width]),
            (ys[ruled.top], ys[ruled.top + ruled.height]),
        ]
    return Lattice(xs, ys, ruled)


def _blurred(profile: NDArray[Any], radius: float) -> NDArray[np.float64]:
    reach = math.ceil(radius * 2.5)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / radius) ** 2)
    return np.convolve(np.pad(profile, reach), bell / bell.sum(), "valid")


def _lines(profile: Floats, pitch: float, part: tuple[float, float]) -> NDArray[np.float64]:
    """Evenly spaced lines that lie on the peaks in a part of the profile, carried on to both its ends."""
    # The blur makes one peak of the two edges of a gap between squares.
    peaks = _blurred(profile, pitch * 0.06) - _blurred(profile, pitch * 0.3)
    places = np.arange(len(peaks)) + 1
    peaks[(places < part[0] + pitch / 2) | (places > part[1] - pitch / 2)] = 0
    pitches = pitch * np.linspace(0.98, 1.02, 61)[:, None, None]
    phases, counts = np.arange(0, 1, 1 / 64)[:, None], np.arange(-1, len(peaks) / pitch * 1.03)
    worth = np.interp(pitches * (phases + counts), places, peaks, 0, 0).sum(2)
    best, phase = np.unravel_index(worth.argmax(), worth.shape)
    pitch = float(pitches[best, 0, 0])
    lines: NDArray[np.float64] = pitch * (phases[phase, 0] + np.arange(-1, len(peaks) / pitch + 2))
    return lines[(lines > -pitch) & (lines < len(peaks) + 1 + pitch)]


def _drawn(strips: Floats, lines: NDArray[np.float64], crossing: NDArray[np.float64]) -> Floats:
    """How clear an edge each line has between each two of the crossing lines. The picture's end is one."""
    reach = max(1, round((lines[1] - lines[0]) * 0.09))
    near = np.round(lines).astype(int)[:, None] - 1 + np.arange(-reach, reach + 1)
    strongest = np.pad(strips, ((0, 0), (1, 1)), constant_values=1)[
        :, np.clip(near + 1, 0, strips.shape[1] + 1)
    ]
    sums = np.pad(strongest.max(2).cumsum(0), ((1, 0), (0, 0)))
    ends = np.clip(np.round(crossing / _STRIP).astype(int), 0, len(strips))
    means: Floats = np.diff(sums[ends], axis=0) / np.maximum(np.diff(ends), 1)[:, None]
    means[:, (lines < -2 * reach) | (lines > strips.shape[1] + 2 * reach)] = 0
    return means
