"""Fitting one network with PyTorch, on one thread, with a checkpoint to go on from."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from tilewright.scan.classes import NO_VALUE
from tilewright.scan.crops import Floats, Pixels, levelled
from tilewright.scan.learning.samples import UNUSED, Samples
from tilewright.scan.network import Network, Shape

_BATCH = 128
_RATE = 3e-3
_EASY_LOSS, _EASY_SHARE = 0.03, 0.2
"""A crop whose loss was last below the first is shown again with the second as its chance."""
_REPORT = 500
_GAUGE_CROPS, _WEIGHT_SIZE = 1024, 0.08


class Earlier(NamedTuple):
    """A network to go on from. For each of our outputs, `outputs` names its one to start from."""

    network: Network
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


def take_over(model: Any, earlier: Earlier, inputs: Any) -> None:
    """Undo `exported`. Each normalisation is gauged on the inputs, and gives back what it takes away."""
    *folded, (last_weight, last_bias) = (map(torch.from_numpy, pair) for pair in earlier.network.layers)
    pairs = [(index, layer) for index, layer in enumerate(model) if hasattr(layer, "running_mean")]
    with torch.no_grad():
        for (index, norm), (weight, bias) in zip(pairs, folded, strict=True):
            layer = model[index - 1]
            if isinstance(layer, torch.nn.Conv2d):
                weight, depth = weight.permute(3, 2, 0, 1), layer.out_channels
            else:
                weight = weight.reshape(-1, depth, layer.out_features).permute(2, 1, 0).flatten(1)
            # Under a normalisation the size of the weights only sets how fast they learn.
            size = weight.flatten(1).square().mean(1).sqrt().clamp(1e-6) / _WEIGHT_SIZE
            layer.weight.copy_(weight / size.reshape(-1, *[1] * (weight.dim() - 1)))
            variance, mean = torch.var_mean(model.eval()[:index](inputs).transpose(0, 1).flatten(1), 1)
            norm.running_mean.copy_(mean)
            norm.running_var.copy_(variance)
            norm.weight.copy_(size * (variance + norm.eps).sqrt())
            norm.bias.copy_(size * mean + bias)
        model[-1].weight.copy_(last_weight.T[earlier.outputs])
        model[-1].bias.copy_(last_bias[earlier.outputs])
    model.train()


def _blank_loss(values: Any, wanted: Any) -> Any:
    """Of telling a tile that shows 0 or no value, as a blank does, from one that shows any other."""
    is_bare = torch.zeros(NO_VALUE + 1, dtype=torch.bool).index_fill(0, torch.tensor([0, NO_VALUE]), True)
    odds = values[:, is_bare].logsumexp(1) - values[:, ~is_bare].logsumexp(1)
    signs = torch.where(is_bare[wanted.clamp(0)], -1, 1)
    return torch.nn.functional.softplus(signs * odds) * (wanted != UNUSED)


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
        some = crops[:: max(1, len(crops) // _GAUGE_CROPS)]
        take_over(model, earlier, _recoloured(some, np.random.default_rng(0)))
    if checkpoint.exists():
        done, losses, queue, *states = torch.load(checkpoint)
        model.load_state_dict(states[0])
        optimiser.load_state_dict(states[1])
    # The second head of a square is its value, which is often too small to read: it must not take over.
    weights, has_values, recent = torch.tensor([1, 0.5, 1, 1]), heads[1] == NO_VALUE + 1, []
    for step in range(done, steps):
        random = np.random.default_rng(step)
        while len(queue) < _BATCH:
            is_due = (losses.numpy() > _EASY_LOSS) | (random.random(len(crops)) < _EASY_SHARE)
            queue = torch.cat([queue, torch.from_numpy(random.permutation(np.flatnonzero(is_due)))])
        chosen, queue = queue[:_BATCH], queue[_BATCH:]
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 200, 1, 1.4 * (1 - step / steps))
        wanted = torch.from_numpy(labels[chosen.numpy()]).long()
        outputs = model(_recoloured(crops[chosen.numpy()], random)).split(list(heads), dim=1)
        each = [
            torch.nn.functional.cross_entropy(output, column, ignore_index=UNUSED, reduction="none")
            for output, column in zip(outputs, wanted.T, strict=True)
        ]
        parts = torch.stack([*each, _blank_loss(outputs[1], wanted[:, 1])] if has_values else each)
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
