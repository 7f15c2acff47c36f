"""The player `learned`: its time for a move, its wins against `static`, and how well it is calibrated."""

from pathlib import Path

import numpy as np

import tilewright as tw
from benchmarks.calibration import plot, tabulate
from benchmarks.harness import ROOT, cpu_seconds, options
from tilewright.evaluation.equity import appraise
from tilewright.evaluation.prospects import Judge
from tilewright.evaluation.searchers import new_searcher
from tilewright.game.bridge import KernelMove, from_kernel
from tilewright.game.position import state_of
from tilewright.kernel.flag import StopFlag
from tilewright.kernel.network.games import play_game
from tilewright.players.levels import Learned, Static
from tilewright.words.pairing import paired

TIMED_GAMES = 300


def self_play(
    player: Learned | Static, rules: tw.Rules, lexicon: tw.Lexicon, seeds: range
) -> tuple[list[list[KernelMove]], float]:
    """The moves of each game, and the CPU seconds for a move."""
    searcher, seats = new_searcher(rules, lexicon), [player.in_kernel(rules, lexicon)] * 2
    games: list[list[KernelMove]] = [[] for _ in seeds]

    def play() -> None:
        for seed, moves in zip(seeds, games, strict=True):
            play_game(searcher, seats, seed, StopFlag(), moves)

    return games, cpu_seconds(play) / sum(map(len, games))


def predictions(player: Learned, rules: tw.Rules, lexicon: tw.Lexicon, seeds: range) -> np.ndarray:
    """For each move that does not end its game: the tiles unseen, the mover's chance, and their result."""
    rows = []
    for seed, moves in zip(seeds, self_play(player, rules, lexicon, seeds)[0], strict=True):
        game, turns = tw.Game(rules, lexicon, seed=seed), []
        for move in moves:
            state = state_of(game.position)
            made = from_kernel(state, move)
            (assessed,) = Judge(state, player.network, None).assess([appraise(state, made)])
            turns.append((len(state.unseen), assessed.win, game.on_turn))
            game.play(made)
        first = (np.sign(game.scores[0] - game.scores[1]) + 1) / 2
        rows += [(unseen, win, 1 - first if seat else first) for unseen, win, seat in turns[:-1]]
    return np.array(rows).T


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--rules", default="classic")
    parser.add_argument("--lexicon", default="english")
    parser.add_argument("--network", metavar="FILE", help="in place of the default")
    parser.add_argument("--pairs", type=int, default=50_000, help="against static; 0 skips the match")
    parser.add_argument("--games", type=int, default=6000, help="for calibration; 0 skips it")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--plot", type=Path, nargs="*", help="files to draw; with none, the one in the docs")
    arguments = parser.parse_args()
    rules, lexicon = paired(arguments.rules, arguments.lexicon)
    learned = Learned("learned", network=arguments.network).ready_for(rules, lexicon)

    for player in Static("static"), learned:
        times = [1000 * self_play(player, rules, lexicon, range(TIMED_GAMES))[1] for _ in range(3)]
        print(f"{player.name}: {min(times):.3f} to {max(times):.3f} ms a move, in three runs", flush=True)
    if pairs := arguments.pairs:
        result = tw.match(
            learned, "static", rules=rules, lexicon=lexicon, pairs=pairs, seed=arguments.seed, luck_searches=0
        )
        low, high = result.ci95
        print(
            f"Against static, {pairs:,} pairs: {result.win_rate:.2%} ({low:.2%} to {high:.2%}),"
            f" {result.spread:+.1f} points a game",
            flush=True,
        )
    if games := arguments.games:
        curves = tabulate(
            *predictions(learned, rules, lexicon, range(arguments.seed, arguments.seed + games))
        )
        if arguments.plot is not None:
            for path in arguments.plot or [ROOT / "docs/images/network-calibration.svg"]:
                plot(curves, f"The network's chances in {games:,} fresh games of its own", path)


if __name__ == "__main__":
    main()
