"""How far a quick review can be trusted: across seeds, against a deep review, and for its CPU time.

The games are real ones, if there is a folder of them, and self-play with mistakes in it.
"""

import json
import random
import time
from collections import Counter
from itertools import permutations
from pathlib import Path
from statistics import fmean

import tilewright as tw
from benchmarks import harness

SERIOUS = ("medium", "large")
DEEP_SEED = 99

Rows = list[dict]


def club_game(seed: int) -> tw.Game:
    """A game with mistakes in it: each move is one of the best eight by equity."""
    game, chance = tw.Game(seed=seed), random.Random(seed)
    while not game.is_over:
        game.play(chance.choice(tw.rank_moves(game.position)[:8]).move)
    return game


def human_game(seed: int) -> tw.Game:
    """As `club_game`, but a third of the moves are the best that everyday words allow."""
    game, chance, common = tw.Game(seed=seed), random.Random(seed), tw.Lexicon.load("english-d0")
    while not game.is_over:
        ranked = tw.rank_moves(game.position)
        plain = (each for each in ranked if all(word in common for word in each.move.words))
        game.play((next(plain) if chance.random() < 1 / 3 else chance.choice(ranked[:8])).move)
    return game


def games_from(folder: Path, count: int) -> dict[str, tw.Record]:
    """The finished English games of the folder, each once, and then self-play up to `count`."""
    games, boards = {}, set()
    for path in sorted(folder.glob("*.gcg")):
        try:
            record = tw.Record.load(path)
        except tw.TilewrightError:
            continue
        if record.is_over and record.rules.name == "classic" and record.position().board not in boards:
            games[path.stem] = record
            boards.add(record.position().board)
    seeds = range(count - len(games))
    return games | {f"seed-{seed}": tw.Record.from_game(human_game(seed)) for seed in seeds}


def reviewed(record: tw.Record, cache: Path | None, **options) -> tuple[Rows, float]:
    """A review's turns and its CPU seconds."""
    if cache and cache.exists():
        return json.loads(cache.read_text())
    start = time.process_time()
    rows = tw.review(record, threads=1, **options).to_data()
    result = rows, time.process_time() - start
    if cache:
        cache.write_text(json.dumps(result))
    return result


def share(label: str, results: list[tuple[dict, bool]]) -> None:
    """`results` are turns, each with whether it passed."""
    passed, misses = sum(ok for _, ok in results), Counter(row["stage"] for row, ok in results if not ok)
    print(f"  {label}: {passed} of {len(results)}, {passed / max(1, len(results)):.1%}; not: {dict(misses)}")


def report(quick: dict[int, Rows], deep: Rows) -> None:
    pairs = [pair for one, other in permutations(quick.values(), 2) for pair in zip(one, other, strict=True)]
    serious = [(one, other) for one, other in pairs if one["grade"] in SERIOUS]
    if serious:
        print("Of the medium and large verdicts of one seed, with another seed")
        share("stay so", [(one, other["grade"] in SERIOUS) for one, other in serious])
        kept = [(one, other["grade"] in SERIOUS and one["best"] == other["best"]) for one, other in serious]
        share("stay so, with the same best move", kept)
        turns = [rows for rows in zip(*quick.values(), strict=True) if rows[0]["grade"] in SERIOUS]
        alike = [
            (rows[0], len({(row["grade"] in SERIOUS, row["best"]) for row in rows}) == 1) for rows in turns
        ]
        share("of the first seed's, the same with every other seed", alike)
    if deep:
        pairs = [pair for rows in quick.values() for pair in zip(rows, deep, strict=True)]
        print("Medium and large mistakes, against a deep review")
        share("found", [(slow, fast["grade"] in SERIOUS) for fast, slow in pairs if slow["grade"] in SERIOUS])
        own = [(fast, slow) for fast, slow in pairs if fast["grade"] in SERIOUS]
        share("borne out", [(fast, slow["grade"] in SERIOUS) for fast, slow in own])
        share("a mistake of some size", [(fast, slow["mistake_index"] > 0) for fast, slow in own])


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--records", type=Path, default=harness.ROOT.parent / "shared/peer-files/gcg")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--every", type=int, nargs=2, default=(0, 1), metavar=("FIRST", "STEP"))
    parser.add_argument("--seeds", type=int, nargs="*", default=[7, 8, 9])
    parser.add_argument("--no-deep", action="store_true")
    parser.add_argument("--effort", choices=("quick", "deep"), default="quick", help="for each of the seeds")
    parser.add_argument(
        "--cache", type=Path, help="a folder that keeps each review, to be read and not redone"
    )
    arguments = parser.parse_args()
    first, step = arguments.every
    games = dict(list(games_from(arguments.records, arguments.games).items())[first::step])
    tw.review(tw.Record.from_sheet("AEINRST 8G AT 4"))  # Builds the tables, as a command does once.
    quick: dict[int, Rows] = {seed: [] for seed in arguments.seeds}
    deep, times = Rows(), {"quick": list[float](), "deep": list[float]()}
    for name, record in games.items():
        runs = [(arguments.effort, seed, rows) for seed, rows in quick.items()]
        for effort, seed, rows in runs + [("deep", DEEP_SEED, deep)] * (not arguments.no_deep):
            cache = arguments.cache and arguments.cache / f"{name}.{effort}.{seed}.json"
            found, seconds = reviewed(record, cache, deep=effort == "deep", seed=seed)
            rows += found
            times[effort].append(seconds)
    real = sum(not name.startswith("seed-") for name in games)
    judged = sum(row["grade"] is not None for row in deep or next(iter(quick.values())))
    print(f"{len(games)} games, {real} of them real; {judged} turns graded")
    for effort, seconds in times.items():
        if seconds:
            print(f"  {effort}: {fmean(seconds):.2f} CPU s a game, and at most {max(seconds):.2f}")
    report(quick, deep)


if __name__ == "__main__":
    main()
