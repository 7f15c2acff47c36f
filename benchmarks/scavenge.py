"""Scavenge: `best` against the HiGHS baseline, on fresh hands, and each solver's time by hand size."""

import random
import statistics
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from string import ascii_uppercase

from benchmarks import harness
from tilewright.errors import LimitError
from tilewright.rules.ruleset import Rules
from tilewright.scavenge import SOLVERS, Solution, deal, solve
from tilewright.words.lexicon import Lexicon

SIZES = (5, 7, 10, 15, 20, 30, 50, 100, 300, 1000, 3000, 10_000)
LISTS = ("english", "english-d0", "english-d1", "english-d2", "english-d3")
DEALS = 5


def timed(hand: str, solver: str, lexicon: str, seconds: float | None = None) -> tuple[float, Solution]:
    start = time.process_time()
    solution = solve(hand, solver, lexicon=lexicon, seconds=seconds)
    return time.process_time() - start, solution


def prepare(name: str) -> float:
    """Load a list, and give the CPU time of sifting it, which the first large hand pays."""
    Lexicon.load(name)
    return timed("A" * 100, "best", name)[0]


def known_hands(cases: list[dict], baseline: bool) -> None:
    names = sorted({case["lexicon"] for case in cases})
    sifting = sum(map(prepare, names))
    results = [timed(case["hand"], "best", case["lexicon"]) for case in cases]
    ours = sum(seconds for seconds, _ in results)
    right = sum(
        got.optimal and got.score == case["best"] for (_, got), case in zip(results, cases, strict=True)
    )
    print(f"best: {right} of {len(cases)} right and proven, {ours:.3f} CPU s with the lists ready")
    print(f"      sifting the {len(names)} lists first: {sifting:.3f} CPU s")
    if baseline:
        import numpy as np

        from benchmarks.scavenge_baseline import anagram_classes, best_score, counts

        problems = [(anagram_classes(case["lexicon"]), np.array(counts(case["hand"]))) for case in cases]
        theirs = harness.cpu_seconds(lambda: [best_score(*problem) for problem in problems])
        print(
            f"HiGHS: {theirs:.2f} CPU s, which is {theirs / ours:.0f} times as long "
            f"({theirs / (ours + sifting):.0f} times, counting the sifting)"
        )


def fresh_hands(count: int) -> None:
    """Hands of every size, with the bag's mix, an even one or a lopsided one, and some with blanks."""
    chance, bag = random.Random(1), Rules.load().tiles.counts[1:]
    for name in LISTS:
        prepare(name)
    results = []
    for _ in range(count):
        size = chance.choice(SIZES)
        weights = chance.choice([bag, None, [chance.random() ** 3 for _ in bag]])
        blanks = chance.choice([0, 0, 1, 2, size // 10])
        hand = "".join(chance.choices(ascii_uppercase, weights, k=size - blanks)) + "?" * blanks
        results.append(timed(hand, "best", chance.choice(LISTS), seconds=10))
    times = [seconds * 1000 for seconds, _ in results]
    print(
        f"fresh hands: {sum(got.optimal for _, got in results)} of {count} proven; CPU ms: "
        f"median {statistics.median(times):.1f}, mean {statistics.mean(times):.1f}, most {max(times):.0f}"
    )


def memory() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hand.txt")
        path.write_text(deal(SIZES[-1], seed=1))
        for solver in ("best", "greedy"):
            command = [str(Path(sys.executable).with_name("scavenge")), "-s", solver, "--lexicon", "english"]
            run = harness.run_process([*command, "--batch", str(path)])
            print(
                f"command, {solver}, 10,000 letters: {run.cpu_seconds:.2f} CPU s, {run.peak_megabytes:.0f} MB"
            )


def curve(solver: str, lexicon: str) -> dict[int, float]:
    """The median CPU milliseconds by hand size, up to the first size with a deal that the solver refuses."""
    medians = {}
    for size in SIZES:
        try:
            times = [timed(deal(size, seed=seed), solver, lexicon)[0] for seed in range(DEALS)]
        except LimitError:
            break
        medians[size] = 1000 * statistics.median(times)
    return medians


def plot(path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    names = ("english-d0", "english-d2", "english-d4")
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    panels = dict(zip(names, figure.subplots(1, len(names), sharex=True, sharey=True), strict=True))
    for name, panel in panels.items():
        prepare(name)
        panel.set(title=f"{name}: {len(Lexicon.load(name)):,} words", xlabel="letters in the hand")
        panel.grid(alpha=0.3)
    for name, (solver, marker) in product(names, zip(SOLVERS, "sv^o", strict=True)):
        medians = curve(solver, name)
        panels[name].loglog(list(medians), list(medians.values()), marker=marker, markersize=4, label=solver)
    panels[names[0]].set_ylabel(f"CPU ms, median of {DEALS} deals")
    panels[names[-1]].legend()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "scavenge"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--no-baseline", action="store_true", help="skip HiGHS, which takes most of the time")
    parser.add_argument("--fresh", type=int, default=1000, metavar="N", help="how many random hands to prove")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw time against hand size")
    arguments = parser.parse_args()
    memory()  # First, since a child's peak starts from the size of its parent.
    known_hands(harness.read_cases(arguments, "scavenge.jsonl"), not arguments.no_baseline)
    if arguments.fresh > 0:
        fresh_hands(arguments.fresh)
    if arguments.plot:
        plot(arguments.plot)


if __name__ == "__main__":
    main()
