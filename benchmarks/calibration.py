"""Predicted winning chances against what came of fresh self-play games, as a table and a plot."""

from pathlib import Path

import numpy as np

from benchmarks.harness import ROOT, options
from tilewright import Leaves, Lexicon, Rules
from tilewright.evaluation.leaves import LEAD_LIMIT, valuation_of, win_table
from tilewright.evaluation.searchers import new_searcher
from tilewright.kernel.constants import POINT
from tilewright.kernel.flag import StopFlag
from tilewright.kernel.playouts.sampling import COLUMNS, record_games

BANDS = 20
FEWEST_TURNS = 200
STAGES = {"Over 50 unseen": (51, 1000), "15 to 50 unseen": (15, 50), "Up to 14 unseen": (0, 14)}
COLOURS = ("#0072b2", "#009e73", "#d55e00")


def predictions(rules: Rules, games: int, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each turn: the tiles unseen, the mover's predicted chance, and their result with a tie as half."""
    lexicon = Lexicon.load("english", rules.tiles)
    leaves = Leaves.default(rules, lexicon)
    searcher, valuation = new_searcher(rules, lexicon), valuation_of(leaves, rules, lexicon)
    turns = np.frombuffer(record_games(searcher, valuation, seed, games, StopFlag()), np.int64)
    unseen, _, leads, spreads = turns.reshape(-1, COLUMNS).T
    columns = np.rint(leads / POINT).clip(-LEAD_LIMIT, LEAD_LIMIT).astype(int) + LEAD_LIMIT
    table = np.reshape(win_table(leaves), (-1, 2 * LEAD_LIMIT + 1))
    return unseen, table[unseen, columns], (np.sign(spreads) + 1) / 2


def by_band(chances: np.ndarray, results: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The turns, mean prediction and mean result of each band of predictions that has enough turns."""
    bands = (chances * BANDS).astype(int).clip(max=BANDS - 1)
    counts, predicted, won = (np.bincount(bands, weights, BANDS) for weights in (None, chances, results))
    full = counts >= FEWEST_TURNS
    return counts[full], predicted[full] / counts[full], won[full] / counts[full]


def tabulate(
    unseen: np.ndarray, chances: np.ndarray, results: np.ndarray
) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Print each stage's errors, and give its curve."""
    print(f"{'Stage':16} {'Turns':>9} {'Mean error':>11} {'Worst band':>11} {'Brier score':>12}")
    curves = {}
    for stage, (fewest, most) in STAGES.items():
        chosen = (fewest <= unseen) & (unseen <= most)
        counts, predicted, won = by_band(chances[chosen], results[chosen])
        errors, brier = np.abs(won - predicted), np.mean((chances - results)[chosen] ** 2)
        mean = errors @ counts / max(counts.sum(), 1)
        print(f"{stage:16} {chosen.sum():9,} {mean:11.2%} {errors.max(initial=0):11.2%} {brier:12.4f}")
        curves[stage] = predicted, won
    return curves


def plot(curves: dict[str, tuple[np.ndarray, np.ndarray]], title: str, path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4.2), layout="constrained")
    whole, errors = figure.subplots(1, 2)
    whole.plot([0, 100], [0, 100], color="#999999", linewidth=1, label="Perfect")
    errors.axhline(0, color="#999999", linewidth=1)
    for (stage, (predicted, won)), colour, marker in zip(curves.items(), COLOURS, "os^", strict=True):
        whole.plot(100 * predicted, 100 * won, marker, color=colour, markersize=4, label=stage)
        errors.plot(100 * predicted, 100 * (won - predicted), marker + "-", color=colour, markersize=4)
    whole.set(xlabel="Predicted chance of winning (%)", ylabel="Games won (%)")
    errors.set(xlabel="Predicted chance of winning (%)", ylabel="Won less predicted (percentage points)")
    whole.legend(frameon=False)
    for axes in (whole, errors):
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(title)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "calibration"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--rules", default="classic")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", type=Path, nargs="*", help="files to draw; with none, the one in the docs")
    arguments = parser.parse_args()
    unseen, chances, results = predictions(Rules.load(arguments.rules), arguments.games, arguments.seed)
    curves = tabulate(unseen, chances, results)
    if arguments.plot is not None:
        for path in arguments.plot or [ROOT / "docs/images/calibration.svg"]:
            plot(curves, f"Winning chances in {arguments.games:,} fresh games of static self-play", path)


if __name__ == "__main__":
    main()
