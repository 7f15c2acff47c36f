"""Endgames: with an empty bag both racks are known, so the best line can be found and proven."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from tilewright.control import Control
from tilewright.errors import PositionError, check_number
from tilewright.game.bridge import from_kernel, to_kernel
from tilewright.game.ending import final_gain
from tilewright.game.move import Move
from tilewright.game.move_list import legal_moves
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.kernel.endgame.solver import FULL_BUDGET, NO_BOUND, Solver
from tilewright.kernel.flag import StopFlag
from tilewright.search import solvers
from tilewright.search.checks import admit_moves

MAX_TOP = 100
_LAG = 3


@dataclass(frozen=True)
class EndgameMove:
    """A first move, its value (the mover's gain in spread), and a line that starts with it.

    If `proven`, the value is exact and the line is best play by both sides. If not, the value is an estimate
    and the line is one plausible way to go on. Either way the line runs to the end of the game.
    """

    move: Move
    value: int
    proven: bool
    line: tuple[Move, ...]

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {"move": str(self.move), "score": self.move.score, "line": [*map(str, self.line)]}


@dataclass(frozen=True)
class Endgame:
    """The answer to an endgame. `proven` says that `value` is exact, and that no move does better."""

    moves: tuple[EndgameMove, ...]
    """The top few and those asked for, best first."""
    proven: bool
    lead: int
    """The mover's lead before the move."""
    nodes: int
    """Positions searched."""

    @property
    def value(self) -> int:
        """The mover's gain in spread from here to the end, leftover tiles included."""
        return self.moves[0].value

    @property
    def line(self) -> tuple[Move, ...]:
        return self.moves[0].line

    @property
    def final_spread(self) -> int:
        """The mover's lead when the game is over."""
        return self.lead + self.value

    def as_dict(self) -> dict[str, object]:
        return {
            "value": self.value,
            "proven": self.proven,
            "line": [*map(str, self.line)],
            "final_spread": self.final_spread,
            "moves": [move.as_dict() for move in self.moves],
            "nodes": self.nodes,
        }


def solve_endgame(
    position: Position,
    *,
    top: int = 1,
    memory_mb: int = 256,
    include: Iterable[Move | str] = (),
    seconds: float | None = None,
    threads: int | None = None,
    progress: Callable[[Endgame], object] | None = None,
    stop: threading.Event | None = None,
) -> Endgame:
    """Find the best line for two players and an empty bag. The opponent holds the unseen tiles.

    Values the `top` best moves and those in `include`. Returns once all are proven, which a few endgames
    never are in practice; or, with the best answer so far, after `seconds`, on Ctrl-C or when `stop` is set.
    Raises `PositionError` if the position is no endgame.
    """
    control, top = Control(seconds, stop, threads), check_number("top", top, 1, MAX_TOP)
    return endgame_under(
        state_of(position), control, top=top, memory_mb=memory_mb, include=include, progress=progress
    )


def endgame_under(
    state: State,
    control: Control,
    *,
    top: int = 1,
    memory_mb: int = 256,
    include: Iterable[Move | str] = (),
    nodes: int | None = None,
    progress: Callable[[Endgame], object] | None = None,
) -> Endgame:
    """`solve_endgame`, which may also stop after the work of so many `nodes`. It finishes `control`."""
    state = _with_both_racks(state)
    pool = solvers.Solvers(state, memory_mb, control.threads, nodes)
    with solvers.kernel_limits():
        search = _Deepening(state, top, admit_moves(state, include), pool.for_threads(), control.flag)
        first, spare = search.solvers[0], cache(pool.spare)
        # A first answer is made whatever the clock says. Only Ctrl-C or `stop` cuts it down to one move.
        start = Control(stop=control.stop)
        start.run([partial(search.begin, start.flag)])
        if not (search.is_done or control.stopped):
            first.limit_work(nodes)
            jobs = [partial(search.deepen, solver) for solver in search.solvers]
            control.run(jobs, (lambda: progress(search.result(spare()))) if progress else None)
            first.limit_work(None)
        return search.result(first)


def _with_both_racks(state: State) -> State:
    solvers.check_solvable(state, "the endgame solver")
    if count := state.bag_size:
        advice = "use the pre-endgame solver" if count <= solvers.MAX_BAG else "use a simulation"
        raise PositionError(
            f"an endgame needs an empty bag, but it holds {count} ({len(state.unseen)} tiles are "
            f"neither on the board nor on the rack): {advice}"
        )
    return replace(state, racks=(state.rack, state.unseen))


def _ending_value(state: State) -> int | None:
    return final_gain(state.rules, state.countdown, state.racks[0], state.racks[1])


def _load(solver: Solver, state: State) -> None:
    solver.load(state.squares, state.racks[0], state.racks[1], state.countdown)


def _after(state: State, move: Move) -> State:
    """With both racks kept even when one is empty."""
    after = state.after(move)
    return replace(after, racks=(state.racks[1], after.racks[1]))


@dataclass(frozen=True)
class _Standing:
    """What one thread has found. The lines of moves that are not proven hold only their first move."""

    ranked: tuple[EndgameMove, ...] = ()
    settled: int = 0
    """So many of `ranked` are proven to be the best, in order."""
    included: tuple[EndgameMove, ...] = ()
    effort: tuple[int, int] = (-1, 0)
    """The round, and the moves valued in it."""


class _Round(NamedTuple):
    number: int
    budget: int
    work: int | None
    """The most for each move."""


class _Deepening:
    """Every thread does the same rounds. They share a table, and the kernel keeps them on different moves."""

    def __init__(
        self, state: State, top: int, included: list[Move], solvers: list[Solver], flag: StopFlag
    ) -> None:
        self.state, self.solvers, self._flag = state, solvers, flag
        self._top = top if top == 1 else min(top, len(legal_moves(state)))
        self._lock = threading.Lock()
        self._never = StopFlag()
        self._standing = _Standing(included=tuple(EndgameMove(move, 0, False, (move,)) for move in included))

    def begin(self, flag: StopFlag) -> None:
        """A greedy line for each move asked for. The best move and the included ones ignore `flag`."""
        self._round(self.solvers[0], self._never, _Round(0, 0, None), flag)

    @property
    def is_done(self) -> bool:
        return self._standing.settled == self._top and all(move.proven for move in self._standing.included)

    def deepen(self, solver: Solver) -> None:
        for number, (budget, work) in enumerate(solvers.rounds(), 1):
            self._round(solver, self._flag, _Round(number, budget, work), self._flag)
            if self.is_done or self._flag.is_set():
                break
        self._flag.set()

    def result(self, solver: Solver) -> Endgame:
        """The answer so far. `solver` must be idle; it plays out the lines that are not proven."""
        standing = self._standing
        known: dict[Move, EndgameMove] = {}
        for found in (*standing.ranked, *standing.included):
            if found.move not in known or (found.proven and not known[found.move].proven):
                known[found.move] = found
        moves = []
        for found in known.values():
            if not found.proven:
                most = standing.ranked[standing.settled - 1].value if standing.settled else NO_BOUND
                line = self._line(solver, self._never, found.move, found.value, exact=False)
                found = replace(found, value=min(found.value, most), line=line)
            moves.append(found)
        moves.sort(key=lambda found: -found.value)
        lead = self.state.scores[0] - self.state.scores[1]
        return Endgame(tuple(moves), standing.settled > 0, lead, sum(each.nodes for each in self.solvers))

    def _round(self, solver: Solver, flag: StopFlag, this: _Round, later_flag: StopFlag) -> None:
        """Value each of the top moves in turn, as the best of those that remain; then the included ones.

        The first that is not settled gets the whole budget, and those after it lag behind and try no proof.
        """
        standing = self._standing
        for rank in range(standing.settled, self._top):
            if rank > standing.settled and this.budget == FULL_BUDGET:
                break
            share = this if rank == standing.settled else this._replace(budget=max(0, this.budget - _LAG))
            standing = self._rank(solver, later_flag if rank else flag, share, standing, rank)
            self._publish(replace(standing, effort=(this.number, rank)))
        for number, earlier in enumerate(standing.included):
            if not earlier.proven:
                included = list(standing.included)
                included[number] = self._value(solver, flag, this, earlier)
                standing = replace(standing, included=tuple(included))
                self._publish(replace(standing, effort=(this.number, self._top + number)))

    def _publish(self, standing: _Standing) -> None:
        def merit(each: _Standing) -> tuple[object, ...]:
            return each.settled, sum(move.proven for move in each.included), each.effort

        with self._lock:
            self._standing = max(standing, self._standing, key=merit)

    def _rank(
        self, solver: Solver, flag: StopFlag, this: _Round, standing: _Standing, rank: int
    ) -> _Standing:
        if flag.is_set():
            return standing
        better, rest = standing.ranked[:rank], standing.ranked[rank:]
        guess = rest[0].value if rest else better[-1].value if better else 0
        _load(solver, self.state)
        excluded = [to_kernel(self.state, found.move) for found in better]
        choice, value, lower, upper, is_cut = solver.estimate(
            flag, guess, this.budget, excluded, work=this.work
        )
        if choice is None or (is_cut and rest and value < guess):
            return standing
        is_exact = lower == value == upper
        if better and not is_exact:
            value = min(value, better[-1].value)
        found = self._valued(solver, flag, from_kernel(self.state, choice), value, is_exact)
        later = (each if each.proven else replace(each, value=min(each.value, value)) for each in rest)
        ranked = (*better, found, *(other for other in later if other.move != found.move))[: self._top]
        is_settled = found.proven and standing.settled == rank
        return replace(standing, ranked=ranked, settled=standing.settled + is_settled)

    def _value(self, solver: Solver, flag: StopFlag, this: _Round, earlier: EndgameMove) -> EndgameMove:
        move, after = earlier.move, _after(self.state, earlier.move)
        if (ending := _ending_value(after)) is not None:
            return EndgameMove(move, move.score - ending, True, (move,))
        _load(solver, after)
        _, value, lower, upper, is_cut = solver.estimate(
            flag, move.score - earlier.value, this.budget, work=this.work
        )
        if is_cut:
            return earlier
        return self._valued(solver, flag, move, move.score - value, lower == value == upper)

    def _valued(self, solver: Solver, flag: StopFlag, move: Move, value: int, exact: bool) -> EndgameMove:
        line = self._line(solver, flag, move, value, exact=True) if exact else ()
        return EndgameMove(move, value, bool(line), line or (move,))

    def _line(
        self, solver: Solver, flag: StopFlag, move: Move, value: int, *, exact: bool
    ) -> tuple[Move, ...]:
        """From a move to the end of the game; empty if the flag is set first."""
        line, state = [move], _after(self.state, move)
        while _ending_value(state) is None:
            value = line[-1].score - value
            _load(solver, state)
            choice = solver.reach(flag, value) if exact else solver.estimate(flag, value, 0)[0]
            if choice is None:
                return ()
            line.append(from_kernel(state, choice))
            state = _after(state, line[-1])
        return tuple(line)
