"""A digest of the answers of whichever kernel this process has loaded. Run as a module, it prints it."""

import struct

from benchmarks.signature import digest
from tests.evaluation.positions import MID_GAME, invented_games, question_of
from tests.game.samples import FIXTURES
from tilewright import Leaves, Lexicon, Network, Position, Rules, selfplay
from tilewright.evaluation.leaves import LEAD_LIMIT, win_table
from tilewright.evaluation.prospects import Judge
from tilewright.evaluation.searchers import own_searcher
from tilewright.game.position import state_of
from tilewright.kernel.best_move import spans
from tilewright.kernel.flag import StopFlag
from tilewright.kernel.network.games import play_game
from tilewright.kernel.network.lessons import make_lessons


def is_vector_kernel():
    return ".vector." in spans.__file__


def answers():
    found = [
        (searcher.best(valuation, *question_of(position)), searcher.top(valuation, *question_of(position), 9))
        for rack_size in (2, 7, 9)
        for position, valuation in invented_games(rack_size, 8)
        for searcher in [own_searcher(position.rules, position.lexicon)]
    ]
    played = [selfplay(games=100, rules=rules, seed=1, threads=1) for rules in ("classic", "super")]
    return digest([found, [each.mean_score for each in played], network_answers()])


def network_answers():
    """Unrounded prospects, whole games and labels, by a network that never changes."""
    network, rules, lexicon = Network.load(FIXTURES / "v2/first.network"), Rules.load(), Lexicon.load()
    leaves, searcher = Leaves.default(rules, lexicon), own_searcher(rules, lexicon)
    judge, moves = Judge(state_of(Position.from_cgp(MID_GAME)), network, leaves), []
    for seed in range(10):
        play_game(searcher, [judge.compiled] * 2, seed, StopFlag(), moves)
    lessons = make_lessons(searcher, judge.compiled, win_table(leaves), LEAD_LIMIT, 2, range(1), StopFlag())
    labels = list(struct.iter_unpack("24x2f", lessons))
    return digest([judge.prospects(judge.shortlist(100)), moves, labels])


if __name__ == "__main__":
    print("vector" if is_vector_kernel() else "plain", answers())
