"""Judging one move: an analysis of its position, and what the move loses against the best."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import fmean

from tilewright.control import Control
from tilewright.errors import IllegalMoveError, LimitError, whole_number
from tilewright.evaluation.equity import LeavesLike, appraise
from tilewright.evaluation.margins import SCALE
from tilewright.game import notation
from tilewright.game.ending import win_share
from tilewright.game.move import Move, codes_of, exchange_on, pass_on
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.records.turn import Turn
from tilewright.reviews.everyday import best_everyday, is_everyday, rare_words
from tilewright.reviews.grading import MISTAKE_INDEX, SCALES, Grade, Loss, grade_of, unit_of
from tilewright.reviews.race import Budget, Race, Standing
from tilewright.search.analysis import Request, analyse_under, method_for, sampler_for
from tilewright.search.results import AnalysedMove, Analysis

SHOWN_CHOICES = 3
_SCREENING = 48
"""Rollouts for each candidate of a pre-endgame, which say what its solver tries first."""
BUDGETS = {
    "quick": Budget(
        11, 16, most=8192, total=16_000, minor=400, margins=(0.0075, 0.015), nodes=(5000, 16_000, 80_000)
    ),
    "deep": Budget(
        16, 96, most=16_384, total=48_000, minor=2400, margins=(0.005, 0.01), nodes=(40_000, 200_000)
    ),
}


@dataclass(frozen=True)
class Choice:
    """A move with its worth in points, and its maker's chance of winning (a tie counts as half)."""

    move: Move
    equity: float
    win: float | None = None

    def as_dict(self) -> dict[str, object]:
        worth = {"equity": round(self.equity, 2), "win": None if self.win is None else round(self.win, 4)}
        return self.move.as_dict() | worth


@dataclass(frozen=True)
class Verdict:
    """How the move made compares with the best.

    Equities are static under the method "static", and otherwise the expected gain in spread.
    """

    method: str
    """As in `Analysis`."""
    choices: tuple[Choice, ...]
    """The best few, best first."""
    played: Choice | None
    """A phony is valued as the lost turn that a challenge makes it. None for an exchange that cannot be."""
    proven: bool = False
    loss: Loss | None = None
    grade: Grade | None = None
    is_blown: bool = False
    """Whether an endgame that was won is tied or lost, or one that was tied is lost."""
    near_best: tuple[Move, ...] = ()
    """The best move and those that are nearly as good, among the moves that were valued."""
    lines: tuple[tuple[Move, ...], ...] = ()
    """In an endgame, how the game goes after the best move, and after the one played."""
    everyday: Choice | None = None
    """Of the moves that were valued, the best that needs no rare word."""

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def is_best(self) -> bool:
        return self.played is not None and self.played.move == self.best.move

    @property
    def is_near_best(self) -> bool:
        return self.played is not None and self.played.move in self.near_best


def judge_move(
    position: Position,
    move: Move | str,
    *,
    rivals: Iterable[Move | str] = (),
    leaves: LeavesLike = None,
    seed: int = 0,
) -> Verdict:
    """The verdict of a quick review on any legal move. `rivals` are weighed beside the usual candidates."""
    state = state_of(position)
    include = [notation.admit(state, each) for each in rivals]
    request = Request("quick", include, leaves=leaves, seed=whole_number("the seed", seed))
    return verdict_on(state, notation.admit(state, move), Control(threads=1), request)


def judge(turn: Turn, control: Control, request: Request) -> Verdict:
    """The verdict on a turn whose rack is known."""
    state = state_of(turn.position)
    return verdict_on(state, _move_made(state, turn), control, request)


def _move_made(state: State, turn: Turn) -> Move | None:
    """None for an exchange of unknown tiles, or one that these rules do not allow."""
    if codes_of(turn.move).hidden:
        return None
    try:
        return pass_on(state) if turn.withdrawn or turn.phonies else notation.admit(state, turn.move)
    except IllegalMoveError:
        return None


def verdict_on(state: State, move: Move | None, control: Control, request: Request) -> Verdict:
    budget = BUDGETS[request.effort or "quick"]
    request = replace(request, include=[*request.include, *filter(None, [move])], top=budget.candidates)
    if method_for(state) == "simulation":
        with suppress(LimitError):
            return _by_race(state, move, control, request, budget)
    limits = {"rollouts": _SCREENING, "nodes": budget.nodes[0]}
    analysis = analyse_under(state, control, replace(request, top=SHOWN_CHOICES, limits=limits))
    if analysis.method == "simulation":
        return _by_race(state, move, control, request, budget)
    verdict = _from_search(state, move, analysis, request.leaves)
    for nodes, is_worth_it in zip(budget.nodes[1:], (_is_in_doubt, _may_be_blown), strict=False):
        if analysis.method == "static" or control.stopped or not is_worth_it(state, verdict):
            break
        longer = replace(request, top=None, limits=limits | {"nodes": nodes})
        analysis = _deeper(analysis, analyse_under(state, control, longer))
        verdict = _from_search(state, move, analysis, request.leaves)
    return verdict


def _by_race(state: State, move: Move | None, control: Control, request: Request, budget: Budget) -> Verdict:
    def one_in_everyday_words(moves: list[Move]) -> list[Move]:
        found = all(map(rare_words, moves)) and best_everyday(state, request.leaves)
        return [found.move] if found else []

    sampler = sampler_for(state, control, replace(request, method="simulation"), one_in_everyday_words)
    standing = Race(state, control, sampler, budget).settle(move, filter(is_everyday, sampler.moves))
    return _from_standing(state, move, "simulation", standing)


def _is_in_doubt(state: State, verdict: Verdict) -> bool:
    """A pre-endgame that is decided and lost few points is not worth a longer search."""
    if verdict.proven or verdict.loss is None:
        return False
    is_decided = state.bag_size and unit_of(state, verdict.best.win, verdict.loss) == "spread"
    return not (is_decided and verdict.loss.points < SCALES["spread"].small / 2)


def _may_be_blown(state: State, verdict: Verdict) -> bool:
    """Whether an endgame that is not proven is near enough to a tie for its winner to be in doubt."""
    margins = (state.lead + each.equity for each in (verdict.best, verdict.played) if each)
    return not (state.bag_size or verdict.proven) and any(abs(margin) <= 2 * SCALE for margin in margins)


def _deeper(first: Analysis, second: Analysis) -> Analysis:
    """The longer search may list fewer moves. Those that the first one proved still stand."""
    listed = {each.move for each in second.moves}
    kept = [each for each in first.moves if each.proven and each.move not in listed]
    return replace(second, moves=tuple(sorted((*second.moves, *kept), key=_by_merit)))


def _by_merit(move: AnalysedMove) -> tuple[float, float]:
    return -(move.win or 0), -move.spread


def _from_search(state: State, move: Move | None, analysis: Analysis, leaves: LeavesLike) -> Verdict:
    ranked = {each.move: each for each in _with_pass_valued(state, analysis, leaves)}
    best, made = analysis.best, ranked.get(move) if move else None
    if analysis.method == "endgame":
        best = max(ranked.values(), key=lambda each: each.spread)
    losses = {each.move: _loss(best, each, analysis.method) for each in ranked.values() if each is not best}
    plain = filter(is_everyday, ranked)
    standing = Standing(best.move, best.win, best.spread, losses, next(plain, None))
    verdict = _from_standing(state, move, analysis.method, standing)
    verdict = replace(verdict, proven=analysis.proven and (made is None or made.proven))
    if analysis.method != "endgame" or made is None:
        return verdict
    near = (each for each in verdict.near_best if not _is_blown(state, best, ranked[each]))
    lines = ranked[verdict.best.move].line, made.line
    verdict = replace(verdict, near_best=tuple(near), lines=lines)
    return replace(verdict, grade="large", is_blown=True) if _is_blown(state, best, made) else verdict


def _loss(best: AnalysedMove, other: AnalysedMove, method: str) -> Loss:
    """A solver's estimate of a margin is taken to be off by the points that `margins.py` finds for it."""
    unsure = 0 if method == "static" else (not best.proven) + (not other.proven)
    win = None if best.win is None or other.win is None else best.win - other.win
    win_error = math.hypot(best.win_error or 0, other.win_error or 0)
    return Loss(best.spread - other.spread, SCALE * math.sqrt(unsure) / 2, win, win_error)


def _is_blown(state: State, best: AnalysedMove, made: AnalysedMove) -> bool:
    """A margin that is only estimated must be clear of a tie."""
    high, low = state.lead + best.spread, state.lead + made.spread
    is_clear = (best.proven or abs(high) > SCALE) and (made.proven or abs(low) > SCALE)
    return is_clear and win_share(high) > win_share(low)


def _with_pass_valued(state: State, analysis: Analysis, leaves: LeavesLike) -> list[AnalysedMove]:
    """Static equity only serves to put a pass last, so here it counts as the mean one-tile exchange."""
    ranked = list(analysis.moves)
    if analysis.method == "static" and len(ranked) > 1 and ranked[-1].move.kind == "pass":
        swaps = (exchange_on(state, bytes([code])) for code in state.rack)
        ranked[-1] = replace(ranked[-1], spread=fmean(appraise(state, swap, leaves).equity for swap in swaps))
    return ranked


def _from_standing(state: State, move: Move | None, method: str, standing: Standing) -> Verdict:
    """A move that is no worse than the one named is the best."""
    nothing = Loss(win=None if standing.win is None else 0.0)
    losses = {standing.best: nothing} | standing.losses

    def size(each: Move) -> float:
        return losses[each].in_unit(unit_of(state, standing.win, losses[each]))[0]

    def share(each: Move) -> float:
        """Of the most that a move may lose and be nearly as good."""
        return size(each) / SCALES[unit_of(state, standing.win, losses[each])].near

    def choice(each: Move) -> Choice:
        """Only the first move is named as best, so no other is shown as better."""
        loss, unit = losses[each], unit_of(state, standing.win, losses[each])
        points = loss.points if unit == "win" else max(0.0, loss.points)
        win = None if standing.win is None else min(max(standing.win - max(0.0, loss.win or 0), 0.0), 1.0)
        return Choice(each, round(standing.spread - points, 2), None if win is None else round(win, 4))

    order = sorted(losses, key=lambda each: (each != standing.best, share(each)))
    if move is None:
        return Verdict(method, tuple(map(choice, order[:SHOWN_CHOICES])), None)
    if size(move) <= 0:
        order.sort(key=lambda each: each != move)
    loss = nothing if order[0] == move else _rounded(losses[move])
    grade = "best" if order[0] == move else grade_of(state, standing.win, loss)
    most = min(1, share(move) / 2) if grade in MISTAKE_INDEX else 1
    near = tuple(each for each in order if share(each) <= most)
    choices = tuple(map(choice, order[:SHOWN_CHOICES]))
    everyday = choice(standing.everyday) if standing.everyday else None
    return Verdict(method, choices, choice(move), False, loss, grade, near_best=near, everyday=everyday)


def _rounded(loss: Loss) -> Loss:
    win = None if loss.win is None else round(loss.win, 4)
    return Loss(round(loss.points, 2), round(loss.points_error, 2), win, round(loss.win_error, 4))
