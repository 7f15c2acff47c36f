"""The bounded search on one thread: its start-up, the top 20 against the best alone, and long racks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import tilewright as tw
from benchmarks.harness import cpu_seconds, options, read_cases
from tilewright.evaluation.equity import valuation_for
from tilewright.evaluation.searchers import new_searcher
from tilewright.game.position import state_of

TOP = 20
ROUNDS = 5
LONG_RACK_GAMES = 5


def microseconds(jobs: Sequence[Callable[[], object]], count: int) -> list[float]:
    """Each job's least time over some rounds, in which they take turns, for one of `count` positions."""
    turns = [[cpu_seconds(job) for job in jobs] for _ in range(ROUNDS)]
    return [1e6 * min(times) / count for times in zip(*turns, strict=True)]


def compare(positions: list[tw.Position]) -> None:
    first = positions[0]
    searcher, valuation = new_searcher(first.rules, first.lexicon), valuation_for(first, None)
    questions = [(valuation, at.squares, at.rack, at.unseen, at.bag_size) for at in map(state_of, positions)]
    best, top, best_object, top_objects, listed = microseconds(
        [
            lambda: [searcher.best(*question) for question in questions],
            lambda: [len(searcher.top(*question, TOP)) for question in questions],
            lambda: [tw.best_move(position) for position in positions],
            lambda: [len(tw.rank_moves(position, top=TOP)) for position in positions],
            lambda: [tw.rank_moves(position)[0] for position in positions],
        ],
        len(positions),
    )
    print(f"Racks of {first.rules.rack_size}, {len(positions):,} positions; the best of {ROUNDS} rounds")
    print(f"  The search: best {best:.0f} µs, top {TOP} {top:.0f} µs: {top / best:.2f}×")
    print(f"  As objects: {best_object:.0f} µs and {top_objects:.0f} µs: {top_objects / best_object:.2f}×")
    print(f"  The best from the full list: {listed:.0f} µs, or {listed / best_object:.1f}×")


def self_played(rack_size: int) -> list[tw.Position]:
    positions = []
    for seed in range(LONG_RACK_GAMES):
        game = tw.Game(replace(tw.Rules.load(), rack_size=rack_size), seed=seed)
        while not game.is_over:
            positions.append(game.position)
            game.play(tw.best_move(game.position))
    return positions


def main() -> None:
    cases = read_cases(options(__doc__).parse_args(), "moves.jsonl")
    positions = [tw.Position.from_cgp(case["cgp"]) for case in cases]
    print(f"Reading the leave values: {cpu_seconds(lambda: valuation_for(positions[0], None)):.3f} s")
    print(
        f"The first search, which builds the tables: {cpu_seconds(lambda: tw.best_move(positions[0])):.3f} s"
    )
    for each in positions, self_played(8), self_played(9):
        compare(each)


if __name__ == "__main__":
    main()
