"""Two-ply rollouts per CPU second: 10 candidates, mid-game positions, one thread, no early stop."""

import re

from benchmarks.harness import cpu_seconds, magpie_from, options, read_cases
from tilewright import Position, simulate

POSITIONS = 20
CANDIDATES = 10
ROLLOUTS = 400
ROUNDS = 3


def main() -> None:
    arguments = options(__doc__).parse_args()
    magpie = magpie_from(arguments)
    # The opponent's rack is dropped: both engines are to sample it.
    lines = [
        re.sub(r" (\S*)/\S* ", r" \1/ ", case["cgp"], count=1)
        for case in read_cases(arguments, "moves.jsonl")
    ]
    lines = [line for line in lines if 35 <= Position.from_cgp(line).bag_size <= 65]
    lines = lines[:: max(1, len(lines) // POSITIONS)][:POSITIONS]
    positions = [Position.from_cgp(line) for line in lines]
    simulate(positions[0], rollouts=1)

    def run() -> None:
        for position in positions:
            result = simulate(position, candidates=CANDIDATES, rollouts=ROLLOUTS, early_stop=False, threads=1)
            assert result.rollouts == CANDIDATES * ROLLOUTS

    settings = [
        "-wmp",
        "true",
        "-numplays",
        str(CANDIDATES),
        "-plies",
        "2",
        "-threshold",
        "none",
        "-sr",
        "rr",
    ]
    settings += [
        "-iterations",
        str(CANDIDATES * ROLLOUTS),
        "-minplayiterations",
        str(ROLLOUTS),
        "-sinfer",
        "false",
    ]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(len(lines) * CANDIDATES * ROLLOUTS / cpu_seconds(run))
        if magpie:
            idle = magpie.run([f"cgp {line}\ngenerate" for line in lines], *settings)
            busy = magpie.run([f"cgp {line}\ngenerate\nsimulate -" for line in lines], *settings)
            done = sum(map(int, re.findall(r"Iters: +(\d+)", busy.output)))
            theirs.append(done / (busy.cpu_seconds - idle.cpu_seconds))
    print(f"{len(lines)} positions; the best of {ROUNDS} rounds")
    print(f"Tilewright: {max(ours):,.0f} rollouts a CPU second")
    if magpie:
        print(f"MAGPIE, word map: {max(theirs):,.0f}; Tilewright is {max(ours) / max(theirs):.2f}× as fast")


if __name__ == "__main__":
    main()
