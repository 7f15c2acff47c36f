"""Running the kernel's rollouts directly."""

from array import array

import numpy as np

import tilewright as tw
from tilewright.evaluation.leaves import LEAD_LIMIT, win_table
from tilewright.evaluation.searchers import new_searcher
from tilewright.game.bridge import kernel_position, to_kernel
from tilewright.game.position import state_of
from tilewright.kernel.flag import StopFlag
from tilewright.kernel.playouts.rollouts import Rollouts


def roll_out(
    position, valuation, moves, plies, known=b"", share_replies=True, samples=6, solver=None, **options
):
    wins = win_table(tw.Leaves.default(position.rules, position.lexicon))
    moves = [to_kernel(state_of(position), move) for move in moves]
    scene = Rollouts(
        valuation,
        kernel_position(state_of(position)),
        moves,
        [known],
        array("d", [1]),
        wins,
        LEAD_LIMIT,
        plies,
        5,
        share_replies,
        **options,
    )
    results = np.zeros((samples, len(moves), 2))
    searcher = new_searcher(position.rules, position.lexicon)
    scene.run(searcher, array("i", range(len(moves))), range(samples), results, StopFlag(), None, solver)
    return results
