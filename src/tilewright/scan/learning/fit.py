"""Fitting one network with PyTorch, on one thread, with a checkpoint to go on from."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from tilewright.scan.crops import Floats, Pixels, levelled
from tilewright.scan.learning.samples import UNUSED, Samples
from tilewright.scan.network import Shape

_BATCH = 128
_RATE = 3e-3
_EASY_LOSS, _EASY_SHARE = 0.03, 0.35
"""A crop whose loss was last below the first is shown again with the second as its chance."""
_REPORT = 500


class Earlier(NamedTuple):
    """A run to go on from. `outputs` gives, for each of ours, the one of that run to start it from."""

    checkpoint: Path
    outputs: list[int]


def build(shape: Shape, size: tuple[int, int], outputs: int) -> Any:
    layers, depth, (height, width) = [], 3, size
    for channels, kernel, stride in shape.convolutions:
        convolution = torch.nn.Conv2d(depth, channels, kernel, stride, 1, bias=False)
        layers += [convolution, torch.nn.BatchNorm2d(channels), torch.nn.ReLU(inplace=True)]
        depth, height, width = channels, *((side + 2 - kernel) // stride + 1 for side in (height, width))
    layers += [torch.nn.Flatten(), torch.nn.Linear(depth * height * width, shape.hidden, bias=False)]
    layers += [torch.nn.BatchNorm1d(shape.hidden), torch.nn.ReLU(), torch.nn.Linear(shape.hidden, outputs)]
    return torch.nn.Sequential(*layers).to(memory_format=torch.channels_last)


def exported(model: Any) -> list[tuple[Floats, Floats]]:
    """The layers as `network` runs them: channels last, and each normalisation folded into its layer."""
    layers = []
    with torch.no_grad():
        for layer, norm in pairwise(model):
            if not isinstance(norm, torch.nn.BatchNorm1d | torch.nn.BatchNorm2d):
                continue
            if isinstance(layer, torch.nn.Conv2d):
                weight, depth = layer.weight.permute(2, 3, 1, 0), layer.out_channels
            else:
                weight = layer.weight.reshape(layer.out_features, depth, -1).permute(2, 1, 0).flatten(0, 1)
            scale = norm.weight / (norm.running_var + norm.eps).sqrt()
            layers.append(((weight * scale).numpy(), (norm.bias - norm.running_mean * scale).numpy()))
        return [*layers, (model[-1].weight.T.clone().numpy(), model[-1].bias.clone().numpy())]


def _recoloured(crops: Pixels, random: np.random.Generator) -> Any:
    """The same crops in other colours: hues turned, and at times light for dark."""
    turn, vivid = random.uniform(0, 2 * math.pi), random.uniform(0.6, 1.2)
    cosine, sine = vivid * math.cos(turn), vivid * math.sin(turn)
    change = np.array([[random.choice([1, 1, -1]), 0, 0], [0, cosine, sine], [0, -sine, cosine]], np.float32)
    values = (levelled(crops).reshape(-1, 3) @ change).reshape(crops.shape)
    return torch.from_numpy(values).permute(0, 3, 1, 2)


def fit(
    shape: Shape,
    heads: Sequence[int],
    samples: Samples,
    steps: int,
    checkpoint: Path,
    say: Callable[[str], None],
    earlier: Earlier | None = None,
) -> list[tuple[Floats, Floats]]:
    """With an `earlier` run, fitting starts from its weights and at half the rate."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    crops, labels = samples
    model = build(shape, crops.shape[1:3], sum(heads))
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.05, fused=True)
    done, losses, queue = 0, torch.ones(len(crops)), torch.zeros(0, dtype=torch.int64)
    rate = _RATE / 2 if earlier else _RATE
    if earlier:
        state = torch.load(earlier.checkpoint)[-2]
        for name in list(state)[-2:]:
            state[name] = state[name][earlier.outputs]
        model.load_state_dict(state)
    if checkpoint.exists():
        done, losses, queue, *states = torch.load(checkpoint)
        model.load_state_dict(states[0])
        optimiser.load_state_dict(states[1])
    # The second head of a square is its value, which is often too small to read: it must not take over.
    weights, recent = torch.tensor([1, 0.5, 1, 1][: len(heads)]), []
    for step in range(done, steps):
        random = np.random.default_rng(step)
        while len(queue) < _BATCH:
            is_due = (losses.numpy() > _EASY_LOSS) | (random.random(len(crops)) < _EASY_SHARE)
            queue = torch.cat([queue, torch.from_numpy(random.permutation(np.flatnonzero(is_due)))])
        chosen, queue = queue[:_BATCH], queue[_BATCH:]
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 200, 1, 1.4 * (1 - step / steps))
        wanted = torch.from_numpy(labels[chosen.numpy()]).long()
        outputs = model(_recoloured(crops[chosen.numpy()], random)).split(list(heads), dim=1)
        parts = torch.stack(
            [
                torch.nn.functional.cross_entropy(output, column, ignore_index=UNUSED, reduction="none")
                for output, column in zip(outputs, wanted.T, strict=True)
            ]
        )
        optimiser.zero_grad()
        (weights @ parts).mean().backward()
        optimiser.step()
        losses[chosen] = weights**3 @ parts.detach()
        recent.append(parts.detach().mean(1).numpy())
        if (step + 1) % _REPORT == 0 or step + 1 == steps:
            say(f"step {step + 1} of {steps}: losses {np.mean(recent, axis=0).round(4)}")
            recent.clear()
            draft = checkpoint.with_suffix(".part")
            torch.save([step + 1, losses, queue.clone(), model.state_dict(), optimiser.state_dict()], draft)
            draft.replace(checkpoint)
    return exported(model)
