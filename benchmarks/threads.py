"""Two threads against one, by the clock, in turns. It needs two cores with nothing else to do."""

import hashlib
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from benchmarks.harness import options
from benchmarks.rollouts import mid_games
from tilewright import Position, selfplay, simulate


def compare(name: str, work: Callable[[int, int], int], rounds: int) -> None:
    """`work` takes the round and the number of threads, and gives how much it did."""

    def rate(turn: int, threads: int) -> float:
        start = time.perf_counter()
        return work(turn, threads) / (time.perf_counter() - start)

    work(0, 2)
    ratios = [rate(turn, 2) / rate(turn, 1) for turn in range(rounds)]
    low, median, high = statistics.quantiles(ratios)
    print(f"{name}: {median:.2f}×, the median of {rounds} (quartiles {low:.2f} and {high:.2f})", flush=True)


def hashed(_: int, threads: int) -> int:
    """Work that shares nothing and holds no lock."""
    end = time.perf_counter() + 0.1

    def work(_: int) -> int:
        done = 0
        while time.perf_counter() < end:
            hashlib.pbkdf2_hmac("sha256", b"", b"", 4000)
            done += 1
        return done

    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(work, range(threads)))


def main() -> None:
    positions = [Position.from_cgp(line) for line in mid_games(options(__doc__).parse_args())]
    compare("Hashing for a tenth of a second, which shows what the machine allows", hashed, 20)
    compare("Self-play", lambda turn, threads: selfplay(games=1000, seed=turn, threads=threads).games, 9)
    for seconds, rounds in (0.1, 40), (0.5, 9):

        def rollouts(turn: int, threads: int, seconds: float = seconds) -> int:
            position = positions[turn % len(positions)]
            return simulate(position, seconds=seconds, early_stop=False, threads=threads).rollouts

        compare(f"Rollouts in a simulation of {seconds} s", rollouts, rounds)


if __name__ == "__main__":
    main()
