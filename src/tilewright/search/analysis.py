"""`analyse`: the one place that chooses how to look at a position."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, get_args

from tilewright.control import Control
from tilewright.errors import LimitError, PositionError, TilewrightError, check_number, whole_number
from tilewright.evaluation.equity import LeavesLike, Ranking, appraise, best_by, leaves_for, valuation_for
from tilewright.evaluation.network import NetworkLike
from tilewright.evaluation.prospects import Judge
from tilewright.game import referee
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.game.problems import doubt_of_scores
from tilewright.game.state import State
from tilewright.notices import Notice
from tilewright.search import results
from tilewright.search.candidates import choose_candidates
from tilewright.search.checks import admit_moves
from tilewright.search.effort import Effort, work_for
from tilewright.search.endgame import MAX_TOP, endgame_under
from tilewright.search.evaluated import EvaluatorLike, by_evaluator
from tilewright.search.guide import Guide
from tilewright.search.inference import infer_under
from tilewright.search.preendgame.solver import preendgame_under
from tilewright.search.results import Analysis, Method
from tilewright.search.sampling import Sampler
from tilewright.search.simulation import MAX_ROLLOUTS, simulate_under
from tilewright.search.solvers import MAX_BAG, is_solvable

DEFAULT_TOP = 10
_INFERENCE_SHARE = 0.15
_TO_THE_END = 12
"""Plies that finish a game with two racks' worth in the bag."""
_JUDGED, _SOLVED = 4, 8
"""The network, or the solver, judges one rollout in so many. That gives the least error for the time."""
_SCREENED, _SCREENING_SHARE, _SCREENING_ROLLOUTS = 32, 0.4, 400
_NAMES = {"endgame": "the endgame solver", "preendgame": "the pre-endgame solver", "simulation": "simulation"}

Progress = Callable[[Analysis], object] | None


@dataclass(frozen=True)
class Request:
    """What `analyse` is asked, but for its limits, which are a `Control`."""

    effort: Effort | None = None
    include: Iterable[Move | str] = ()
    top: int | None = DEFAULT_TOP
    """None puts all the work into finding the best move, and lists those that were valued on the way."""
    method: Method | None = None
    inference: bool = False
    leaves: LeavesLike = None
    seed: int = 0
    evaluator: EvaluatorLike | None = None
    only_included: bool = False
    """Whether a simulation has no candidates but those in `include`."""
    limits: Mapping[str, int] = field(default_factory=dict)
    """Fields of `Work`, in place of the effort's."""
    network: NetworkLike = None


def analyse(
    position: Position,
    *,
    effort: Effort | None = None,
    seconds: float | None = None,
    include: Iterable[Move | str] = (),
    top: int = DEFAULT_TOP,
    method: Method | None = None,
    inference: bool = False,
    leaves: LeavesLike = None,
    network: NetworkLike = None,
    evaluator: EvaluatorLike | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = None,
    stop: threading.Event | None = None,
) -> Analysis:
    """Rank the `top` moves and those in `include`, by the method that suits the stage of the game.

    `effort` is "quick", "normal" or "deep": an amount of work, so that with no `seconds` the answer depends
    on `seed` alone, and not on the machine, its load or `threads`. With `seconds` and no `effort`, the time
    is the only limit; with neither, the effort is normal. Tiles that the position lists for the opponent
    are used at every stage, and with `inference` a simulation also reads their last move. The game's own
    network guides a simulation, unless `network` names another.

    With an `evaluator`, a function of arrays, an `Evaluator` or a `Network`, there is no search: the moves
    are ranked by it, and each has its `value`.

    Where the usual method, or the `method` asked for, cannot run, a simpler one answers and `notes` says
    why. Raises `PositionError` only if the game is over or the player on turn has no rack.
    """
    request = Request(effort, include, top, method, inference, leaves, seed, evaluator, network=network)
    return analyse_until_interrupted(state_of(position), Control(seconds, stop, threads), request, progress)


def analyse_until_interrupted(
    state: State, control: Control, request: Request, progress: Progress
) -> Analysis:
    """`analyse_under`, which still answers if Ctrl-C comes before a search has anything: by equity alone."""
    if isinstance(request.include, Iterator):
        request = replace(request, include=list(request.include))
    if request.evaluator is not None:
        return analyse_under(state, control, request, progress)
    with control:
        return analyse_under(state, control, request, progress)
    ranked = analyse_under(state, control, replace(request, method="static"))
    note = Notice("interrupted", "The search was stopped before it had a result.")
    return replace(ranked, notes=(*ranked.notes, note))


def analyse_under(state: State, control: Control, request: Request, progress: Progress = None) -> Analysis:
    referee.check_not_over(state, PositionError)
    if referee.lacks_rack(state):
        raise PositionError("the player on turn has no tiles: give a rack")
    analyst = _Analyst(state, control, request, progress)
    if request.evaluator is not None:
        if request.method not in (None, "static"):
            raise TilewrightError(
                f"an evaluator ranks the moves with no search, so not by {request.method!r:.40}"
            )
        return analyst.by("static")
    *searches, last = _methods(state, request.method, analyst.notes)
    for method in searches:
        try:
            return analyst.by(method)
        except LimitError as error:
            text = f"This is past the limits of {_NAMES[method]}: {error}."
            analyst.notes.append(Notice("fallback", text, method=method))
    return analyst.by(last)


def sampler_for(
    state: State, control: Control, request: Request, more: Callable[[list[Move]], Iterable[Move]]
) -> Sampler:
    """The simulation of `analyse`, for a caller who shares out the rollouts and adds `more` candidates."""
    return _Analyst(state, control, request, None).sampler(more)


def method_for(state: State) -> Method:
    """The method that `analyse` tries first."""
    return next(_methods(state, None, []))


def _methods(state: State, wanted: Method | None, notes: list[str]) -> Iterator[Method]:
    """The method to use, then the simpler ones to fall back on. `notes` gets why a better one is no use."""
    if wanted not in (None, *get_args(Method)):
        raise TilewrightError(f"method must be one of {', '.join(get_args(Method))}, not {wanted!r:.40}")
    bag = state.bag_size
    usual: Method = "simulation" if bag > MAX_BAG else "preendgame" if bag else "endgame"
    is_explained = False
    for method in dict.fromkeys((wanted or usual, usual, "simulation")):
        if method == "static" or (wanted == "simulation" and method != wanted):
            break
        if obstacle := _obstacle(state, method):
            if not is_explained:
                notes.append(Notice("fallback", f"{_NAMES[method].capitalize()} {obstacle}.", method=method))
            is_explained = True
        else:
            yield method
    yield "static"


def _obstacle(state: State, method: Method) -> str:
    if state.players != 2:
        return f"is for two players, and this game has {state.players}"
    if not state.rack or not (state.unseen or state.rules.last_turns):
        return "needs tiles on both racks"
    if method == "endgame" and state.bag_size:
        return f"needs an empty bag, and this one holds {state.bag_size}"
    if method == "preendgame" and not 0 < state.bag_size <= MAX_BAG:
        return f"needs 1 to {MAX_BAG} tiles in the bag, and this one holds {state.bag_size}"
    if method == "preendgame" and len(state.rack) < state.rules.rack_size:
        return f"needs a full rack, and this one has {len(state.rack)} tiles"
    return ""


class _Analyst:
    """One request, checked, and ready to be answered by any method."""

    def __init__(self, state: State, control: Control, request: Request, progress: Progress) -> None:
        self._state, self._control, self._progress = state, control, progress
        self._work = replace(work_for(request.effort, control.seconds), **request.limits)
        self._only_included = request.only_included
        self._top = None if request.top is None else check_number("top", request.top, 1, MAX_TOP)
        self._include = admit_moves(state, request.include)
        self._leaves, self._seed = leaves_for(state, request.leaves), whole_number("the seed", request.seed)
        self._infers, self._evaluator = request.inference, request.evaluator
        self._network = request.network
        # Near the end rollouts are cheap and who goes out matters, so they are played to the finish.
        self._is_late = state.bag_size <= 2 * state.rules.rack_size
        self.notes: list[str] = list(_assumptions(state))

    def by(self, method: Method) -> Analysis:
        if method == "static":
            return self._listed(self._by_equity())
        state, work, control = self._state, self._work, self._control.child()
        options: dict[str, Any] = {"include": self._include}
        search: Callable[..., Any] = simulate_under
        shape: Callable[[Any], Analysis] = results.from_simulation
        if method == "simulation":
            options |= self._sampling(control)
            options |= {"candidates": self._candidates(), "rollouts": work.rollouts or MAX_ROLLOUTS}
        else:
            options |= {"nodes": work.nodes, "memory_mb": work.memory_mb}
            if method == "endgame":
                search = endgame_under
                shape = partial(results.from_endgame, state, self._leaves)
                options |= {"top": self._top or 1}
            else:
                search = preendgame_under
                shape = partial(results.from_preendgame, state, self._leaves)
                options |= {"candidates": self._top or 2, "leaves": self._leaves}
                options |= {"favourites": self._favourites(control)}
        if progress := self._progress:
            options["progress"] = lambda so_far: progress(self._listed(shape(so_far)))
        return self._listed(shape(search(state, control, **options)))

    def sampler(self, more: Callable[[list[Move]], Iterable[Move]]) -> Sampler:
        state, options = self._state, self._sampling(self._control)
        judge = options["guide"].judge if options["guide"] else None
        chosen = choose_candidates(state, self._candidates(), self._include, self._leaves, judge)
        moves = [each.move for each in chosen]
        return Sampler(state, self._control, [*moves, *more(moves)], **options)

    def _candidates(self) -> int:
        usual = self._work.late_candidates if self._is_late else self._work.candidates
        return 0 if self._only_included else max(usual, self._top or 0)

    def _sampling(self, control: Control) -> dict[str, Any]:
        """How a simulation's rollouts are played."""
        state, work, inferred = self._state, self._work, None
        if self._infers:
            share = control.child(_INFERENCE_SHARE * control.remaining)
            inferred = infer_under(
                state, share, samples=work.inference_samples, leaves=self._leaves, seed=self._seed
            )
        solved = _SOLVED if state.bag_size <= work.solved_bag and is_solvable(state.rules) else 0
        return {
            "guide": self._guide(solved if self._is_late else _JUDGED, self._is_late),
            "plies": _TO_THE_END if self._is_late else work.plies,
            "inference": inferred,
            "leaves": self._leaves,
            "seed": self._seed,
        }

    def _guide(self, judged: int, to_the_end: bool) -> Guide | None:
        judge = Judge(self._state, self._network, self._leaves)
        return Guide(judge, judged, to_the_end) if judge.network.games else None

    def _favourites(self, control: Control) -> list[Move]:
        """What the pre-endgame solver should try first. Rollouts are rough, but twenty times as quick.

        The first by equity comes early whatever they say, since they can be far off in an endgame.
        """
        state, guide = self._state, self._guide(0, True)
        if guide is None or self._only_included:
            return []
        most = _SCREENED if state.bag_size == 1 else _SCREENING_ROLLOUTS
        screened = simulate_under(
            state,
            control.child(_SCREENING_SHARE * control.remaining),
            candidates=_SCREENED,
            plies=_TO_THE_END,
            rollouts=min(most, self._work.rollouts or most),
            leaves=self._leaves,
            guide=guide,
        )
        first, *rest = screened.candidates
        by_equity = max(screened.candidates, key=lambda each: each.static_equity)
        return list(dict.fromkeys(each.move for each in (first, by_equity, *rest)))

    def _by_equity(self) -> Analysis:
        state, leaves = self._state, self._leaves
        if self._evaluator is not None:
            return by_evaluator(state, self._evaluator, self._top or DEFAULT_TOP, self._include, leaves)
        try:
            ranked = Ranking(state, leaves)[: self._top or DEFAULT_TOP]
        except LimitError:
            ranked = [appraise(state, best_by(state, valuation_for(state, leaves)), leaves)]
        listed = [each.move for each in ranked]
        ranked += [appraise(state, move, leaves) for move in self._include if move not in listed]
        return results.from_equities(sorted(ranked, key=lambda each: -each.equity))

    def _listed(self, analysis: Analysis) -> Analysis:
        top = self._top or len(analysis.moves)
        moves = (each for rank, each in enumerate(analysis.moves) if rank < top or each.move in self._include)
        return replace(analysis, moves=tuple(moves), notes=(*self.notes, *analysis.notes))


def _assumptions(state: State) -> Iterator[str]:
    decode = state.rules.tiles.decode
    if doubt := doubt_of_scores(state):
        yield doubt
    if state.bag_size and 0 < len(state.rack) < state.rules.rack_size:
        rack = decode(state.rack)
        text = (
            f"The rack {rack} is not full, so moves with the missing tiles are left out, and figures are off."
        )
        yield Notice("short_rack", text, rack=rack)
    if state.bag_size and state.players == 2 and state.racks[1]:
        tiles = decode(state.racks[1])
        yield Notice("known_tiles", f"The opponent is taken to hold {tiles}.", tiles=tiles)
