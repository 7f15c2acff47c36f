"""Proofs on one thread: known endgames beside MAGPIE, one in the bag, and hard endgames."""

import re
import threading
import time
from collections import Counter

from benchmarks.harness import ROOT, Magpie, magpie_from, options, read_cases
from tilewright import Endgame, Position, PreEndgame, solve_endgame, solve_preendgame

FULL_DEPTH = 25
TABLE = "-ttfraction", "0.01"


def solve(line: str, limit: float) -> tuple[Endgame, float]:
    """The answer and its CPU time. The limit is in CPU time too, so that a busy machine does not count."""
    position, stop, start = Position.from_cgp(line), threading.Event(), time.process_time()

    def watch(_: Endgame) -> None:
        if time.process_time() - start > limit:
            stop.set()

    result = solve_endgame(position, threads=1, progress=watch, stop=stop)
    return result, time.process_time() - start


def prove_best(line: str, limit: float) -> tuple[PreEndgame, float]:
    """As `solve`, for a pre-endgame with the command's ten candidates. It stops once it is proven."""
    position, stop, start = Position.from_cgp(line), threading.Event(), time.process_time()

    def watch(so_far: PreEndgame) -> None:
        if so_far.proven or time.process_time() - start > limit:
            stop.set()

    result = solve_preendgame(position, candidates=10, threads=1, progress=watch, stop=stop)
    return result, time.process_time() - start


def one_in_the_bag(lines: list[str], limit: float) -> None:
    proven = 0
    for line in lines:
        result, seconds = prove_best(line, limit)
        best, status = result.candidates[0], "proven" if result.proven else "estimated"
        print(f"{line.split()[1]:10}{best.move!s:16}{best.win:7.1%} {status:10}{seconds:6.2f} s", flush=True)
        proven += result.proven and seconds <= limit
    print(f"One in the bag, of {len(lines)}: {proven} proven within {limit:g} s")


def run_magpie(magpie: Magpie, cases: list[dict], depths: list[int]) -> tuple[list[int], float]:
    """Its value for each case at the depth given, and its CPU time for them all, less its start-up."""
    commands = [
        f"cgp {case['cgp']}\nendgame -eplies {depth}" for case, depth in zip(cases, depths, strict=True)
    ]
    start_up = magpie.run([f"cgp {case['cgp']}" for case in cases], *TABLE)
    solving = magpie.run(commands, *TABLE)
    tables = re.findall(r"^Endgame .*status: finished.*\n(Play +)V .*\n(.*)", solving.output, re.MULTILINE)
    values = [int(row[len(before) :].split()[0]) for before, row in tables]
    assert len(values) == len(cases), solving.output
    return values, solving.cpu_seconds - start_up.cpu_seconds


def first_right_depths(magpie: Magpie, cases: list[dict]) -> list[int]:
    """The least depth at which MAGPIE gives each true value. It could not know to stop there."""
    depths, wrong = [0] * len(cases), list(range(len(cases)))
    for depth in range(1, FULL_DEPTH + 1):
        values, _ = run_magpie(magpie, [cases[at] for at in wrong], [depth] * len(wrong))
        for at in wrong:
            depths[at] = depth
        wrong = [at for at, value in zip(wrong, values, strict=True) if value != cases[at]["value"]]
        if not wrong:
            break
    return depths


def compare(magpie: Magpie, cases: list[dict], ours: float, full_depth: bool) -> None:
    first = first_right_depths(magpie, cases)
    print(f"Endgames by MAGPIE's first right depth: {dict(sorted(Counter(first).items()))}")
    runs = {"to one ply": [1] * len(cases), "to the first right depth": first}
    if full_depth:
        runs["to its full depth"] = [FULL_DEPTH] * len(cases)
    for name, depths in runs.items():
        values, theirs = run_magpie(magpie, cases, depths)
        right = sum(value == case["value"] for value, case in zip(values, cases, strict=True))
        print(f"MAGPIE {name}: {right} right, {theirs:.2f} CPU s; Tilewright is {theirs / ours:.1f}× as fast")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--first", type=int, metavar="N", help="only the first N of each set")
    parser.add_argument("--seconds", type=float, default=20, help="CPU time for each hard one; 0 skips them")
    parser.add_argument("--bag-seconds", type=float, default=10, help="the same for each with one in the bag")
    parser.add_argument("--skip-full-depth", action="store_true", help="which takes MAGPIE minutes")
    arguments = parser.parse_args()

    cases = read_cases(arguments, "endgames.jsonl")[: arguments.first]
    solved = [solve(case["cgp"], 60) for case in cases]
    right = sum(
        result.proven and result.value == case["value"]
        for case, (result, _) in zip(cases, solved, strict=True)
    )
    ours = sum(seconds for _, seconds in solved)
    print(f"Tilewright: {right} of {len(cases)} right and proven, {ours:.2f} CPU s")
    if magpie := magpie_from(arguments):
        compare(magpie, cases, ours, not arguments.skip_full_depth)
    if arguments.bag_seconds and (path := arguments.cases / "one-in-bag.txt").exists():
        one_in_the_bag(path.read_text().splitlines()[: arguments.first], arguments.bag_seconds)
    if not arguments.seconds:
        return

    path = arguments.cases / "endgames-hard.txt"
    lines = (path if path.exists() else ROOT / "tests/fixtures" / path.name).read_text().splitlines()
    times = []
    for line in lines[: arguments.first]:
        result, seconds = solve(line, arguments.seconds)
        status = "proven" if result.proven else "estimated"
        print(
            f"{line.split()[1]:16}{result.value:+5} {status:10}{seconds:6.2f} s{result.nodes:12,} nodes",
            flush=True,
        )
        times += [seconds] if result.proven else []
    counts = (
        f"{sum(each <= limit for each in times)} within {limit:g} s"
        for limit in sorted({1, arguments.seconds})
    )
    print(f"Hard endgames proven, of {len(lines[: arguments.first])}: {', '.join(counts)}")


if __name__ == "__main__":
    main()
