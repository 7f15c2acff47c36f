"""Static self-play: games per CPU second on one thread, and memory."""

import sys
from pathlib import Path

from benchmarks.harness import Magpie, cpu_seconds, options, race, run_process
from tilewright import selfplay

GAMES = 2000
MAGPIE_GAMES = 1000
ROUNDS = 7


def rate(games: int) -> float:
    selfplay(games=1, threads=1)
    return games / cpu_seconds(lambda: selfplay(games=games, seed=1, threads=1))


def magpie_rate(magpie: Magpie) -> float:
    idle = magpie.run([], "-wmp", "true")
    busy = magpie.run([f"autoplay games {MAGPIE_GAMES} -seed 1"], "-wmp", "true")
    assert f"games {MAGPIE_GAMES} " in busy.output, busy.output
    return MAGPIE_GAMES / (busy.cpu_seconds - idle.cpu_seconds)


def main() -> None:
    race(options(__doc__).parse_args(), "selfplay", GAMES, magpie_rate, ROUNDS)
    whole = run_process([str(Path(sys.executable).with_name("tilewright")), "selfplay", "--games", "1000"])
    print(f"Peak memory of `tilewright selfplay`: {whole.peak_megabytes:.0f} MB")
    print(f"Mean score over 20,000 games: {selfplay(games=20_000, seed=1).mean_score:.1f}")


if __name__ == "__main__":
    main()
