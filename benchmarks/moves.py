"""Generating, scoring and sorting every move of the case positions, on one thread."""

from benchmarks.harness import cpu_seconds, magpie_from, options, read_cases
from tilewright import Position

ROUNDS = 5


def main() -> None:
    arguments = options(__doc__).parse_args()
    magpie = magpie_from(arguments)
    lines = [case["cgp"] for case in read_cases(arguments, "moves.jsonl")]
    positions = [Position.from_cgp(line) for line in lines]
    lists = [position.moves() for position in positions]
    count = sum(map(len, lists))

    ours, theirs = [], {"graph": [], "word map": []}
    for _ in range(ROUNDS):
        ours.append(cpu_seconds(lambda: sum(len(position.moves()) for position in positions)))
        for form, times in theirs.items() if magpie else ():
            # Room for every move, but only one is printed. Reading the positions is not counted.
            settings = [
                "-wmp",
                str(form != "graph").lower(),
                "-r1",
                "all",
                "-r2",
                "all",
                "-s1",
                "score",
                "-s2",
                "score",
            ]
            settings += ["-numplays", str(max(map(len, lists)) + 1), "-maxnumdplays", "1"]
            reading = magpie.run([f"cgp {line}" for line in lines], *settings)
            generating = magpie.run([f"cgp {line}\ngenerate" for line in lines], *settings)
            times.append(generating.cpu_seconds - reading.cpu_seconds)

    def each(seconds: float) -> str:
        return f"{1000 * seconds / len(lines):.3f} ms a position"

    print(f"{len(lines):,} positions, {count:,} moves; the best of {ROUNDS} rounds")
    print(f"Tilewright: {each(min(ours))}")
    for form, times in theirs.items() if magpie else ():
        print(f"MAGPIE, {form}: {each(min(times))}; Tilewright is {min(times) / min(ours):.1f}× as fast")
    for what, make in ("Move objects", list), ("Texts", lambda moves: moves.texts()):
        seconds = cpu_seconds(lambda make=make: sum(len(make(moves)) for moves in lists))
        print(f"{what}, if all are asked for: {each(seconds)}, {1e6 * seconds / count:.1f} µs a move")
    firsts = [move for moves in lists for move in moves[:20]]
    seconds = cpu_seconds(lambda: sum(len(move.as_dict()) for move in firsts))
    print(f"Dictionaries of each position's first 20: {1e6 * seconds / len(firsts):.1f} µs a move")


if __name__ == "__main__":
    main()
