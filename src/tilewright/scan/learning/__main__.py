"""Draw the training pictures, fit both networks, and write their weights."""

import argparse
import sys
import time
import unicodedata
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from tilewright.errors import TilewrightError
from tilewright.scan import network
from tilewright.scan.classes import NOT_LETTERS
from tilewright.scan.drawn import fonts
from tilewright.scan.learning.samples import Samples, square_samples, word_samples


def _say(text: str) -> None:
    print(f"{time.process_time():6.0f} s  {text}", file=sys.stderr, flush=True)


def _drawn(stem: Path, draw: Callable[[int], Samples], styles: int) -> Samples:
    """The crops of the first seeds. They are too many for memory, so they lie in a file."""
    crops_path, labels_path = stem.with_suffix(".crops"), stem.with_suffix(".npy")
    if not labels_path.exists():
        labels = []
        with crops_path.open("wb") as file:
            for seed in range(styles):
                crops, found = draw(seed)
                file.write(crops.tobytes())
                labels.append(found)
                if (seed + 1) % 2000 == 0:
                    _say(f"drew {seed + 1} of {styles} styles")
        np.save(labels_path, np.concatenate(labels))
    return np.memmap(crops_path, np.uint8, "r").reshape(-1, *draw(0)[0].shape[1:]), np.load(labels_path)


def _outputs_from(known: Sequence[str], letters: Sequence[str]) -> dict[str, list[int]]:
    """See `Earlier`. A letter that was not `known` starts as the one under its accent, or as the first."""
    outputs = {name: list(range(sum(heads))) for name, heads in network.heads_of(known).items()}
    alike = (letter if letter in known else unicodedata.normalize("NFD", letter)[0] for letter in letters)
    first = len(NOT_LETTERS)
    starts = [first + (known.index(letter) if letter in known else 0) for letter in alike]
    outputs["squares"][first : first + len(known)] = starts
    return outputs


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m tilewright.scan.learning", description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="for crops, checkpoints and weights.npz; a run goes on from it"
    )
    parser.add_argument("--fonts", type=Path, default=fonts.FOLDER, help="where the fonts are installed")
    parser.add_argument("--styles", type=int, default=5000, help="how many styles to draw")
    parser.add_argument("--steps", type=int, default=4500, help="how many batches to fit the squares on")
    parser.add_argument("--after", type=Path, metavar="FOLDER", help="improve on the weights.npz there")
    parser.add_argument("--keep-words", action="store_true", help="with --after: leave its word network be")
    options = parser.parse_args(arguments)
    if find_spec("torch") is None:
        parser.error("fitting needs PyTorch, whose build for the CPU is enough: pip install torch")
    from tilewright.scan.learning.fit import Earlier, fit

    try:
        families, letters = fonts.find(fonts.TRAINING, options.fonts), fonts.preset_letters()
    except TilewrightError as error:
        parser.error(str(error))
    earlier = {}
    if options.after:
        if not (options.after / "weights.npz").exists():
            parser.error(f"{options.after} holds no weights.npz")
        known = network.load(options.after / "weights.npz")
        for name, outputs in _outputs_from(known.letters, letters).items():
            earlier[name] = Earlier(getattr(known, name), outputs)
    options.folder.mkdir(parents=True, exist_ok=True)
    plans: dict[str, tuple[Callable[[int], Samples], int, int]] = {
        "squares": (lambda seed: square_samples(seed, families, letters), options.styles, options.steps),
        "words": (lambda seed: word_samples(seed, families), options.styles // 2, options.steps // 4),
    }
    layers = {}
    if options.after and options.keep_words:
        del plans["words"]
        layers["words"] = known.words.layers
    for name, (draw, styles, steps) in plans.items():
        samples = _drawn(options.folder / f"{name}-{styles}", draw, styles)
        _say(f"fitting {name} on {len(samples[1]):,} crops")
        checkpoint = options.folder / f"{name}-{styles}-{steps}.pt"
        heads = network.heads_of(letters)[name]
        layers[name] = fit(network.SHAPES[name], heads, samples, steps, checkpoint, _say, earlier.get(name))
    network.save(options.folder / "weights.npz", letters, layers)


if __name__ == "__main__":
    main()
