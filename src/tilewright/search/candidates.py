"""Choosing the moves that are worth simulating."""

from collections.abc import Iterable

from tilewright.evaluation.equity import LeavesLike, RankedMove, appraise, best_of_kinds, top_moves
from tilewright.evaluation.prospects import Judge
from tilewright.game.ending import ends_within
from tilewright.game.move import Move, codes_of
from tilewright.game.state import State
from tilewright.search.checks import admit_moves

_SHORT_PLAY = 2
_FEWEST_FOR_VARIETY = 5
_SHORTLIST = 48


def choose_candidates(
    state: State, count: int, include: Iterable[Move | str], leaves: LeavesLike, judge: Judge | None = None
) -> list[RankedMove]:
    """The top `count` by equity, or by the `judge` and with the first by equity; then those in `include`.

    Equity underrates some kinds of move. So from five candidates up, places are kept for the best
    exchange, the best play of one or two tiles, and a pass that could end the game.
    """
    if judge is None or not count:
        chosen = top_moves(state, count, leaves)
    else:
        chosen = [*judge.best_of(judge.shortlist(max(_SHORTLIST, 3 * count)), count)]
        include = [top_moves(state, 1, leaves)[0].move, *include]
    if count >= _FEWEST_FOR_VARIETY:
        chosen = _with_variety(state, chosen, count, leaves)
    for move in admit_moves(state, include):
        if all(move != entry.move for entry in chosen):
            chosen.append(appraise(state, move, leaves))
    return chosen


def _with_variety(state: State, top: list[RankedMove], count: int, leaves: LeavesLike) -> list[RankedMove]:
    kinds = {"exchange", "short play"}
    rules, countdown = state.rules, state.countdown
    if ends_within(rules, countdown, "exchange", "pass") or ends_within(rules, countdown, "pass"):
        kinds.add("pass")
    ranked = top + best_of_kinds(state, _SHORT_PLAY, leaves)
    firsts = {_kind_of(entry.move): rank for rank, entry in reversed(list(enumerate(ranked)))}
    kept = {rank for kind, rank in firsts.items() if kind in kinds}
    others = [rank for rank in range(len(top)) if rank not in kept][: count - len(kept)]
    return [ranked[rank] for rank in sorted([*kept, *others])]


def _kind_of(move: Move) -> str:
    return "short play" if move.kind == "play" and len(codes_of(move).tiles) <= _SHORT_PLAY else move.kind
