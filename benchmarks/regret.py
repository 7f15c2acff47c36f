"""Regret: the winning chance that the champion's move gives up, by a far longer search than its own.

It is much less noisy than a match. `--baseline SRC` puts another Tilewright's champion beside ours.
"""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import tilewright as tw
from benchmarks.harness import ROOT, options
from tilewright.control import Control
from tilewright.evaluation.prospects import Judge
from tilewright.game.position import state_of
from tilewright.intervals import margin95
from tilewright.search.guide import Guide
from tilewright.search.simulation import simulate_under

LEARNED = tw.player("learned")
FIRST_SEED = 7_000_000
POSITIONS = {0.1: 600, 1.0: 300, 5.0: 150}
"""How many are tried with each time for a move."""
ROLLOUTS = 1200
"""For each move, in each of two halves."""
CHOOSER = """
import sys, tilewright as tw
tw.advise(tw.Game(seed=1).position, seconds=0.1, threads=1)
for cgp in sys.stdin:
    print(tw.advise(tw.Position.from_cgp(cgp), seconds=float(sys.argv[1]), threads=1).move, flush=True)
"""


def positions() -> Iterator[str]:
    """One from each game between `learned` players: a close choice in a close game, before the solvers."""
    for seed in count(FIRST_SEED):
        game, seen = tw.Game(seed=seed), []
        while not game.is_over and game.position.bag_size > 4:
            seen.append(game.position)
            game.play(LEARNED.choose(game.position))
        position = random.Random(seed).choice(seen)
        first, second = tw.rank_moves(position, top=2)
        if first.equity - second.equity < 8 and 0.15 < tw.assess_moves(position, [first.move])[0].win < 0.85:
            yield position.to_cgp()


def choices(source: Path, seconds: float, cgps: list[str], kept: Path) -> list[str]:
    """The moves of the Tilewright in `source`. Those already in the file `kept` are not chosen again."""
    kept.touch()
    if waiting := cgps[len(kept.read_text().splitlines()) :]:
        with kept.open("a") as output:
            command, environment = [sys.executable, "-c", CHOOSER, str(seconds)], {"PYTHONPATH": str(source)}
            text = "\n".join(waiting)
            subprocess.run(
                command, input=text, text=True, stdout=output, env=os.environ | environment, check=True
            )
    return kept.read_text().splitlines()[: len(cgps)]


def deep_values(position: tw.Position, moves: set[str], known: dict[str, list[float]]) -> None:
    """Give `known` each move's winning chance by two independent halves of its rollouts.

    They look further than either champion: six plies, or late in the game to the end, with the solver.
    """
    state = state_of(position)
    is_late = state.bag_size <= 14
    guide = Guide(Judge(state, None, None), 4, is_late)
    new = {position.parse_move(move): move for move in sorted(moves - set(known))}
    for half in (1, 2) if new else ():
        found = simulate_under(
            state,
            Control(threads=1),
            candidates=0,
            include=new,
            plies=30 if is_late else 6,
            rollouts=ROLLOUTS,
            early_stop=False,
            guide=guide,
            seed=FIRST_SEED + half,
        )
        for each in found.candidates:
            known.setdefault(new[each.move], []).append(each.win)


def regrets(cgp: str, chosen: dict[str, str], kept: Path) -> dict[str, float]:
    """By player. One half finds the best move and the other values it, so luck is not taken for skill."""
    position = tw.Position.from_cgp(cgp)
    chosen = chosen | {"static": str(tw.best_move(position)), "learned": str(LEARNED.choose(position))}
    pool = {*chosen.values(), *(str(each.move) for each in tw.assess_moves(position, top=2))}
    known = json.loads(kept.read_text()) if kept.exists() else {}
    deep_values(position, pool, known)
    kept.write_text(json.dumps(known))
    best = [known[max(sorted(pool), key=lambda move: known[move][1 - half])][half] for half in (0, 1)]
    return {name: 50 * (sum(best) - sum(known[move])) for name, move in chosen.items()}


def mean_of(values: list[float]) -> str:
    return f"{np.mean(values):.3f} ± {margin95(np.std(values, ddof=1) / len(values) ** 0.5):.3f}"


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the positions; all take 40 CPU minutes")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the work here, and go on from it")
    arguments = parser.parse_args()
    counts = {seconds: max(2, round(most * arguments.share)) for seconds, most in POSITIONS.items()}
    cgps = list(islice(positions(), max(counts.values())))
    sources = {"champion": ROOT / "src"} | ({"baseline": arguments.baseline} if arguments.baseline else {})
    with TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        chosen: list[dict[str, str]] = [{} for _ in cgps]
        for (seconds, most), (name, source) in product(counts.items(), sources.items()):
            moves = choices(source.resolve(), seconds, cgps[:most], folder / f"{name}-{seconds}.txt")
            for each, move in zip(chosen, moves, strict=False):
                each[f"{name}-{seconds}"] = move
        rows = [regrets(cgp, chosen[at], folder / f"{at}.json") for at, cgp in enumerate(cgps)]

    print("Percentage points of winning chance given up by a move, with 95% intervals")
    for name in "static", "learned":
        print(f"{name}, {len(rows)} positions: {mean_of([row[name] for row in rows])}")
    for seconds, most in counts.items():
        columns = {name: [row[f"{name}-{seconds}"] for row in rows[:most]] for name in sources}
        if arguments.baseline:
            columns["the gain"] = list(np.subtract(columns["baseline"], columns["champion"]))
        print(f"{seconds} s, {most} positions:", "; ".join(f"{n} {mean_of(v)}" for n, v in columns.items()))


if __name__ == "__main__":
    main()
