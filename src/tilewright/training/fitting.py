"""Fitting the network to lessons by Adam, with the gradients written out.

Nearly all the work is two matrix products a step, which NumPy does as fast as a framework would.

The loss is the squared error of each move's winning chance and spread, less the mean error over the moves of
its turn. Those were played out on the same draws, so most of the luck cancels.
"""

import math
from array import array
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.evaluation.networks.calibration import PHASES, phase_of
from tilewright.kernel.constants import (
    FIRST_UNITS,
    HEAVIEST_WEIGHT,
    LESSON_MOVES,
    NETWORK_OUTPUTS,
    NETWORK_STAGES,
    SECOND_UNITS,
)

Floats = NDArray[np.float32]

_BATCH = 256
_PASSES = 5
_RATE = 3e-3
_PULL = 1500
"""Over a whole fit, weights decay toward where they began by this times the mean rate."""
_UNITS = np.array([5, 0.1, 0.1], np.float32)
"""Of the outputs, so that each varies by about 1."""
_MEAN_WEIGHT = 0.1
"""What the mean error of a turn counts."""
_WIN_A_POINT = 0.002
"""What an error in spread counts."""
_LATE_WEIGHT = 0.3
"""What a turn counts if it was played out to the end, which is ten times as noisy."""
_CALIBRATION_PULL = 40
"""Toward the terms that a calibration began from: they are taken to be right to about 0.15."""


class Examples(NamedTuple):
    inputs: NDArray[np.uint8]
    """By turn, move and input."""
    figures: Floats
    """By turn and move, the FIGURES of kernel/network/lessons.py."""


class Layers(NamedTuple):
    """The weights while they are fitted: `first` takes scaled inputs, and all stages share part of `last`."""

    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats


class Pass(NamedTuple):
    """What the network makes of some moves, with the steps on the way. Each has a row for each move."""

    inputs: Floats
    lower: Floats
    upper: Floats
    odds: Floats
    growth: Floats
    win: Floats
    spread: Floats


class Fitter:
    """`start` is the arrays of a network to begin from. Without it the first outputs are the baselines."""

    def __init__(self, examples: Examples, start: Mapping[str, Any] | None, seed: int) -> None:
        self._examples, self._random = examples, np.random.default_rng(seed % 2**64)
        inputs = examples.inputs
        sample = inputs[:: max(1, len(inputs) // 5000)].reshape(-1, inputs.shape[2])
        self._mean = sample.mean(axis=0).astype(np.float32)
        self._scale = (1 / np.hypot(sample.std(axis=0), 12)).astype(np.float32)[:, None]
        parts = self._fresh() if start is None else self._unfolded(start)
        self.layers = Layers(*(np.array(part, np.float32, order="C") for part in parts))
        self._anchors = [part * (start is not None) for part in self.layers]

    def steps(self) -> Iterator[float]:
        """Fit, a batch at a time, and give the share done. The rate rises briefly, and then falls to 0."""
        inputs, figures = self._examples
        order = np.concatenate([self._random.permutation(len(inputs)) for _ in range(_PASSES)])
        count = math.ceil(len(order) / _BATCH)
        means, squares = ([np.zeros_like(part) for part in self.layers] for _ in range(2))
        for step in range(count):
            batch = order[step * _BATCH :][:_BATCH]
            rate = _RATE * min((step + 1) / 100, 1 - step / count)
            gradients = self.gradients(Examples(inputs[batch], figures[batch]))
            for part, anchor, gradient, mean, square in zip(
                self.layers, self._anchors, gradients, means, squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += max(0.005, 1 / (step + 1)) * (gradient * gradient - square)
                decay = min(_PULL / count, 1) * (part - anchor) if part.ndim > 1 else 0
                part -= rate * (mean / (np.sqrt(square) + 1e-8) + decay)
            yield (step + 1) / count

    def arrays(self) -> dict[str, "array[Any]"]:
        """The weights as the kernel takes them: the first layer in whole numbers, and on raw inputs."""
        layers = self.layers
        first = (layers.first * self._scale).T
        scale = np.abs(first).max(axis=1).clip(1e-12) / HEAVIEST_WEIGHT
        whole = np.rint(first / scale[:, None])
        last = np.vstack([layers.last, layers.last_bias]).T.reshape(
            NETWORK_STAGES + 1, NETWORK_OUTPUTS, SECOND_UNITS + 1
        )
        floats = {
            "first_scale": scale,
            "first_bias": layers.first_bias - whole @ self._mean * scale,
            "second": layers.second,
            "second_bias": layers.second_bias,
            "last": (last[:-1] + last[-1]) * _UNITS[:, None],
        }
        arrays = {name: array("f", part.astype(np.float32).tobytes()) for name, part in floats.items()}
        return {"first": array("h", whole.astype(np.int16).tobytes()), **arrays}

    def run(self, examples: Examples) -> Pass:
        """As `assess_after` in the kernel."""
        layers = self.layers
        inputs = examples.inputs.reshape(-1, len(self._mean)).astype(np.float32)
        _, _, base_spread, base_odds, slope, stage, *_ = examples.figures.reshape(len(inputs), -1).T
        first = layers.first * self._scale
        lower = np.maximum(inputs @ first + (layers.first_bias - self._mean @ first), 0)
        upper = np.maximum(lower @ layers.second + layers.second_bias, 0)
        heads = (upper @ layers.last + layers.last_bias).reshape(
            len(inputs), NETWORK_STAGES + 1, NETWORK_OUTPUTS
        )
        outputs = heads[np.arange(len(inputs)), stage.astype(np.intp)] + heads[:, -1]
        points, shift, growth = (outputs * _UNITS).T
        odds = base_odds + slope * points
        win = 0.5 + 0.5 * np.tanh(((1 + growth) * odds + shift) / 2)
        return Pass(inputs, lower, upper, odds, growth, win, base_spread + points)

    def gradients(self, examples: Examples) -> Layers:
        """Of half the sum of the squares of `weighed_errors`."""
        found, layers = self.run(examples), self.layers
        slope, stage = examples.figures.reshape(len(found.win), -1).T[4:6]
        by_win, by_spread = _weighed(weighed_errors(found, examples), examples).reshape(2, -1)
        by_odds = by_win * found.win * (1 - found.win)
        by_points = by_odds * (1 + found.growth) * slope + _WIN_A_POINT * by_spread
        by_heads = np.zeros((len(stage), NETWORK_STAGES + 1, NETWORK_OUTPUTS), np.float32)
        by_heads[:, -1] = np.stack([by_points, by_odds, by_odds * found.odds], axis=1) * _UNITS
        by_heads[np.arange(len(stage)), stage.astype(np.intp)] = by_heads[:, -1]
        by_last = by_heads.reshape(len(stage), -1)
        by_upper = (by_last @ layers.last.T) * (found.upper > 0)
        by_lower = (by_upper @ layers.second.T) * (found.lower > 0)
        by_bias = by_lower.sum(axis=0)
        return Layers(
            (found.inputs.T @ by_lower - np.outer(self._mean, by_bias)) * self._scale,
            by_bias,
            found.lower.T @ by_upper,
            by_upper.sum(axis=0),
            found.upper.T @ by_last,
            by_last.sum(axis=0),
        )

    def _fresh(self) -> list[NDArray[Any]]:
        width, heads = len(self._mean), (NETWORK_STAGES + 1) * NETWORK_OUTPUTS
        first = self._random.normal(0, 0.5 / math.sqrt(width), (width, FIRST_UNITS))
        second = self._random.normal(0, 1 / math.sqrt(FIRST_UNITS), (FIRST_UNITS, SECOND_UNITS))
        return [
            first,
            np.zeros(FIRST_UNITS),
            second,
            np.zeros(SECOND_UNITS),
            np.zeros((SECOND_UNITS, heads)),
            np.zeros(heads),
        ]

    def _unfolded(self, arrays: Mapping[str, Any]) -> list[NDArray[Any]]:
        """The reverse of `arrays`."""
        part = {name: np.asarray(numbers) for name, numbers in arrays.items()}
        first = (part["first"].reshape(FIRST_UNITS, -1) * part["first_scale"][:, None]).T
        stages = part["last"].reshape(NETWORK_STAGES, NETWORK_OUTPUTS, SECOND_UNITS + 1) / _UNITS[:, None]
        last = np.concatenate([stages - stages[-1], stages[-1:]]).reshape(-1, SECOND_UNITS + 1).T
        second = part["second"].reshape(FIRST_UNITS, SECOND_UNITS)
        bias = part["first_bias"] + self._mean @ first
        return [first / self._scale, bias, second, part["second_bias"], last[:-1], last[-1]]


def calibration(examples: Examples, arrays: Mapping[str, Any], rack_size: int) -> "array[float]":
    """The terms of `calibrated` for a network, by logistic regression from those that its `arrays` have.

    The first move of a turn is nearly always the one that was made, so its chance is set against the result.
    """
    first, fitter = Examples(examples.inputs[:, :1], examples.figures[:, :1]), Fitter(examples, arrays, 0)
    starts = range(0, len(first.inputs), _BATCH)
    batches = (Examples(first.inputs[at:][:_BATCH], first.figures[at:][:_BATCH]) for at in starts)
    wins = np.concatenate([fitter.run(batch).win for batch in batches]).astype(float).clip(1e-6, 1 - 1e-6)
    all_odds, (bags, results) = np.log(wins / (1 - wins)), first.figures[:, 0, 6:].T
    phases = np.array([phase_of(bag, rack_size) for bag in bags.tolist()])
    terms = np.array(arrays["calibration"], float).reshape(PHASES, 2)
    for phase, begun in enumerate(terms.copy()):
        odds, won = all_odds[phases == phase], results[phases == phase]
        inputs = np.stack([odds, np.ones_like(odds)])
        for _ in range(40):  # Newton's method, with short steps so that it cannot overshoot.
            chances = 0.5 + 0.5 * np.tanh((odds + terms[phase] @ inputs) / 2)
            slope = inputs @ (won - chances) - _CALIBRATION_PULL * (terms[phase] - begun)
            curve = (inputs * chances * (1 - chances)) @ inputs.T + _CALIBRATION_PULL * np.eye(2)
            terms[phase] += np.linalg.solve(curve, slope).clip(-0.1, 0.1)
    return array("f", terms.clip((-0.9, -3), 3).round(3).ravel())


def weighed_errors(found: Pass, examples: Examples) -> Floats:
    """The errors in winning chance, and then those in spread, by turn and move, as the loss counts them."""
    wins = found.win.reshape(-1, LESSON_MOVES) - examples.figures[:, :, 0]
    spreads = found.spread.reshape(-1, LESSON_MOVES) - examples.figures[:, :, 1]
    return _weighed(np.stack([wins, _WIN_A_POINT * spreads]), examples)


def _weighed(errors: Floats, examples: Examples) -> Floats:
    """A symmetric linear map, so that it serves for the gradient too."""
    is_late = examples.figures[:, :, 5].min(axis=1, keepdims=True) < NETWORK_STAGES - 1
    weights = np.where(is_late, np.float32(math.sqrt(_LATE_WEIGHT)), np.float32(1))
    weighed: Floats = (errors - (1 - math.sqrt(_MEAN_WEIGHT)) * errors.mean(axis=2, keepdims=True)) * weights
    return weighed
