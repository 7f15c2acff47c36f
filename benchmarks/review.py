"""The time of a quick review: one game, and then many, each as a whole `tilewright review` command."""

import json
import random
import sys
import tempfile
from pathlib import Path

import tilewright as tw
from benchmarks import harness


def club_game(seed: int) -> tw.Game:
    """A game with mistakes in it: each move is one of the best eight by equity."""
    game, chance = tw.Game(seed=seed), random.Random(seed)
    while not game.is_over:
        game.play(chance.choice(tw.rank_moves(game.position)[:8]).move)
    return game


def measure(label: str, path: Path, threads: int) -> harness.Finished:
    command = [str(Path(sys.executable).with_name("tilewright")), "review", str(path), "--json"]
    done = harness.run_process([*command, "--threads", str(threads)])
    turns = [turn for line in done.output.splitlines() for turn in json.loads(line)["turns"]]
    endgames = [turn["proven"] for turn in turns if turn["method"] == "endgame"]
    print(
        f"{label}: {done.cpu_seconds:.2f} CPU s, {done.wall_seconds:.2f} s, {done.peak_megabytes:.0f} MB; "
        f"{len(turns)} turns, {sum(endgames)} of {len(endgames)} endgame turns proven"
    )
    return done


def main() -> None:
    parser = harness.options(__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        for seed in range(arguments.games):
            tw.Record.from_game(club_game(seed)).save(Path(name, f"{seed}.gcg"))
        one = measure("1 game", Path(name, "0.gcg"), arguments.threads)
        many = measure(f"{arguments.games} games", Path(name), arguments.threads)
    print(f"{arguments.games} games take {many.cpu_seconds / one.cpu_seconds:.1f} times the CPU time of one")


if __name__ == "__main__":
    main()
