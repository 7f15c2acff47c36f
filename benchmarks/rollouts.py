"""Two-ply rollouts per CPU second: 10 candidates, mid-game positions, one thread, no early stop."""

import argparse
import re
from functools import partial

from benchmarks.harness import Magpie, cpu_seconds, options, race, read_cases
from tilewright import Position, simulate

POSITIONS = 20
CANDIDATES = 10
ROLLOUTS = 200
ROUNDS = 5


def mid_games(arguments: argparse.Namespace) -> list[str]:
    """As CGP. The opponent's rack is dropped: each engine is to sample it."""
    lines = [
        re.sub(r" (\S*)/\S* ", r" \1/ ", case["cgp"], count=1)
        for case in read_cases(arguments, "moves.jsonl")
    ]
    lines = [line for line in lines if 35 <= Position.from_cgp(line).bag_size <= 65]
    return lines[:: max(1, len(lines) // POSITIONS)][:POSITIONS]


def rate(lines: list[str]) -> float:
    positions = [Position.from_cgp(line) for line in lines]
    simulate(positions[0], rollouts=1)

    def run() -> None:
        for position in positions:
            result = simulate(position, candidates=CANDIDATES, rollouts=ROLLOUTS, early_stop=False, threads=1)
            assert result.rollouts == CANDIDATES * ROLLOUTS

    return len(lines) * CANDIDATES * ROLLOUTS / cpu_seconds(run)


def magpie_rate(lines: list[str], magpie: Magpie) -> float:
    settings = (
        f"-wmp true -numplays {CANDIDATES} -plies 2 -threshold none -sr rr -sinfer false "
        f"-iterations {CANDIDATES * ROLLOUTS} -minplayiterations {ROLLOUTS}"
    ).split()
    idle = magpie.run([f"cgp {line}\ngenerate" for line in lines], *settings)
    busy = magpie.run([f"cgp {line}\ngenerate\nsimulate -" for line in lines], *settings)
    done = sum(map(int, re.findall(r"Iters: +(\d+)", busy.output)))
    return done / (busy.cpu_seconds - idle.cpu_seconds)


def main() -> None:
    arguments = options(__doc__).parse_args()
    lines = mid_games(arguments)
    print(f"Rollouts in {len(lines)} positions")
    race(arguments, "rollouts", lines, partial(magpie_rate, lines), ROUNDS)


if __name__ == "__main__":
    main()
