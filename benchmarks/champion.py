"""The champion on one thread: against MAGPIE, and with inference against itself."""

import os

from benchmarks.harness import ROOT, options
from tilewright import match

MAGPIE = f"{ROOT / 'benchmarks/magpie_player.py'}:Magpie:seconds=0.1"


def report(label: str, first: str, second: str, pairs: int, seed: int) -> None:
    result = match(first, second, pairs=pairs, seed=seed)
    raw, adjusted = (
        "{:.2%} ({:.2%} to {:.2%})".format(each.win_rate, *each.ci95) for each in (result, result.adjusted)
    )
    print(f"{label}, {pairs:,} pairs: {raw}, or less luck {adjusted}; {result.spread:+.1f} points a game")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument(
        "--pairs", type=int, default=1000, help="each takes 4 CPU seconds; later matches have fewer"
    )
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    pairs, fewer, seed = arguments.pairs, max(arguments.pairs // 4, 2), arguments.seed
    if arguments.magpie:
        os.environ |= {"MAGPIE": str(arguments.magpie.resolve()), "MAGPIE_LEXICON": arguments.magpie_lexicon}
        report("0.1 s against MAGPIE's 0.1 s", "champion:seconds=0.1", MAGPIE, pairs, seed)
        report("0.01 s against MAGPIE's 0.1 s", "champion:seconds=0.01", MAGPIE, fewer, seed)
    plain = "champion:seconds=0.1"
    report("0.1 s, with inference against without", f"{plain},inference=true", plain, fewer, seed)


if __name__ == "__main__":
    main()
