"""The weights, and each quick piece of arithmetic beside a plain one."""

import itertools

import numpy as np
import pytest
from PIL import Image

from tests.scan.pictures import families
from tilewright.errors import FormatError
from tilewright.scan import network
from tilewright.scan.classes import NOT_LETTERS
from tilewright.scan.crops import Box, grid_crops, levelled, square_crops
from tilewright.scan.drawn import fonts
from tilewright.scan.lattice import richest
from tilewright.scan.learning.samples import square_samples, word_samples
from tilewright.scan.words import patches


def test_the_weights_are_small_and_know_the_letters_of_every_preset():
    assert network.SHIPPED.stat().st_size <= 2_000_000
    assert set(fonts.preset_letters()) <= set(network.load().letters), "fit them again: see docs/pictures.md"


def test_weights_of_another_version_are_refused(tmp_path):
    np.savez(tmp_path / "later.npz", version=network.VERSION + 1)
    with pytest.raises(FormatError, match="version 2, not 1"):
        network.load(tmp_path / "later.npz")


def plainly(net, crop):
    values = levelled(crop[None])[0].astype(float)
    for (_, kernel, stride), (weight, bias) in zip(net.shape.convolutions, net.layers, strict=False):
        padded = np.pad(values, ((1, 1), (1, 1), (0, 0)))
        tops, lefts = (range(0, side - kernel + 1, stride) for side in padded.shape[:2])
        sums = [
            [np.tensordot(padded[y : y + kernel, x : x + kernel], weight, 3) for x in lefts] for y in tops
        ]
        values = np.maximum(np.array(sums) + bias, 0)
    (weight, bias), (last_weight, last_bias) = net.layers[-2:]
    powers = np.exp((np.maximum(values.ravel() @ weight + bias, 0) @ last_weight + last_bias)[: net.heads[0]])
    return powers / powers.sum()


def test_the_network_agrees_with_plain_loops():
    net, crops = network.load().squares, np.random.default_rng(0).integers(0, 256, (18, 40, 40, 3), np.uint8)
    assert net(crops)[0][17] == pytest.approx(plainly(net, crops[17]), rel=1e-2, abs=1e-7)


def test_the_weights_read_fresh_training_pictures():
    letters, squares, words = network.load()
    for net, draw in (
        (squares, lambda seed: square_samples(seed, families(), letters)),
        (words, lambda seed: word_samples(seed, families())),
    ):
        crops, labels = map(np.concatenate, zip(*map(draw, range(10**6, 10**6 + 8)), strict=True))
        assert len(set(labels[:, 0])) > (len(NOT_LETTERS) if net is squares else 2)
        assert (net(crops)[0].argmax(1) == labels[:, 0]).mean() > 0.95


def test_a_fitted_network_is_saved_as_it_was_fitted(tmp_path):
    torch = pytest.importorskip("torch", reason="fitting needs PyTorch")
    from tilewright.scan.learning import fit

    letters, layers, models = ("A", "B"), {}, {}
    samples = {"squares": square_samples(0, families(), letters), "words": word_samples(0, families())}
    for name, heads in network.heads_of(letters).items():
        layers[name] = fit.fit(network.SHAPES[name], heads, samples[name], 3, tmp_path / name, print)
        models[name] = fit.build(network.SHAPES[name], samples[name][0].shape[1:3], sum(heads)).eval()
        models[name].load_state_dict(torch.load(tmp_path / name)[3])
    network.save(tmp_path / "weights.npz", letters, layers)
    for name, (crops, _) in samples.items():
        ours = getattr(network.load(tmp_path / "weights.npz"), name)(crops)[0]
        theirs = models[name](torch.from_numpy(levelled(crops)).permute(0, 3, 1, 2))[:, : ours.shape[1]]
        assert ours == pytest.approx(theirs.softmax(1).detach().numpy(), abs=1e-3)


def test_fitting_goes_on_from_the_shipped_weights():
    torch = pytest.importorskip("torch", reason="fitting needs PyTorch")
    from tilewright.scan.learning import fit

    letters, squares, _ = network.load()
    crops, _ = square_samples(0, families(), ("A", "B"))
    inputs, outputs = torch.from_numpy(levelled(crops)).permute(0, 3, 1, 2), sum(squares.heads)
    model = fit.build(squares.shape, crops.shape[1:3], outputs)
    fit.take_over(model, fit.Earlier(squares, list(range(outputs))), inputs)
    for mode in model.eval, model.train:
        theirs = mode()(inputs)[:, : len(NOT_LETTERS) + len(letters)].softmax(1)
        assert theirs.detach().numpy() == pytest.approx(squares(crops)[0], abs=0.05)


def test_a_whole_grid_is_cropped_as_its_squares_are():
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)).resize(
        (400, 300)
    )
    together = grid_crops(picture, Box(20.5, 10, 20.5 + 5 * 61.3, 10 + 4 * 60), 4, 5)
    alone = square_crops(picture, [Box(0, 0, 61.3, 60).moved(20.5 + 3 * 61.3, 10 + 2 * 60)])
    assert np.abs(together[2, 3].astype(int) - alone[0]).mean() < 1


@pytest.mark.parametrize("seed", range(10))
def test_the_richest_rectangle(seed):
    worth = np.random.default_rng(seed).normal(size=(5, 6))
    rows, columns = (list(itertools.combinations(range(side + 1), 2)) for side in worth.shape)
    best = max(worth[slice(*down), slice(*across)].sum() for down in rows for across in columns)
    assert worth[richest(worth).slices].sum() == pytest.approx(best)


@pytest.mark.parametrize("seed", range(10))
def test_patches_are_those_of_a_flood(seed):
    is_set = np.random.default_rng(seed).random((20, 25)) < seed / 18
    left, expected = {(x, y) for y, x in np.argwhere(is_set).tolist()}, []
    while left:
        patch = [left.pop()]
        for x, y in patch:
            touched = left & set(itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)))
            left -= touched
            patch += touched
        expected.append([*np.min(patch, axis=0), *np.max(patch, axis=0) + 1])
    assert sorted(patches(is_set).tolist()) == sorted(expected)
