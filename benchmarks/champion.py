"""The champion, with half a second and one thread for each move, against `static`."""

from benchmarks.harness import options
from benchmarks.strength import report


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--pairs", type=int, default=500, help="each takes 6 CPU seconds")
    report(
        "champion:seconds=0.5 against static", "champion:seconds=0.5", "static", parser.parse_args().pairs, 1
    )


if __name__ == "__main__":
    main()
