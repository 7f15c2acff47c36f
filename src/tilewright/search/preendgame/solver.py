"""Pre-endgames: with one to four tiles in the bag, each move's winning chance over the possible draws."""

import heapq
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tilewright.control import Control
from tilewright.errors import PositionError, check_number
from tilewright.evaluation.equity import LeavesLike, Ranking, appraise, leaves_for
from tilewright.game.ending import ends_within
from tilewright.game.move import Move, codes_of, exchange_on, pass_on
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.search import solvers
from tilewright.search.checks import admit_moves
from tilewright.search.preendgame.proof import Proof
from tilewright.search.preendgame.replies import QUICK, Replies
from tilewright.search.preendgame.root_moves import DrawResult, RootMove, StepWork, possible_bags, steps_for
from tilewright.search.preendgame.scenarios import Finisher, Scenario
from tilewright.search.solvers import MAX_BAG

_FIRST_FIELD = 8
_FIELD_WITH_PASS = 128
_FIRST_STEP_SHARE = 3  # times the limit on nodes, so that the first moves nearly always have figures
_PROOF_SHARE = 10  # times the work of the round's estimates
_PASS_EQUITY = -30  # Its static equity only serves to put it last.


@dataclass(frozen=True)
class Draw:
    """One way the bag may lie: the `tiles` that the move draws and those `left`, with its `chance`.

    `win` is 1, 0.5 or 0 once the winner is proven. `proven` says that `spread` is exact too.
    """

    tiles: str
    left: str
    chance: float
    win: float
    spread: float
    proven: bool

    def as_dict(self) -> dict[str, object]:
        return dict(vars(self))


@dataclass(frozen=True)
class PreEndgameMove:
    """A move with its winning chance (a tie is half) and its mean gain in spread to the end of the game.

    `proven` says that both are exact. `draws` are all the possible ones unless `sampled`; with none at all,
    there was no time for the move, and its figures come from its static equity.
    """

    move: Move
    win: float
    spread: float
    proven: bool
    sampled: bool
    draws: tuple[Draw, ...]

    def as_dict(self) -> dict[str, object]:
        draws = [draw.as_dict() for draw in self.draws]
        return vars(self) | {"move": str(self.move), "score": self.move.score, "draws": draws}


@dataclass(frozen=True)
class PreEndgame:
    """The moves, best first. `proven` says that the first is exact, and that no legal move wins more often.

    A move that was dropped early keeps its rougher figures, but its chance is capped at that of the first.
    """

    candidates: tuple[PreEndgameMove, ...]
    proven: bool
    note: str
    """What is estimated, and how; empty if nothing is."""

    def as_dict(self) -> dict[str, object]:
        return vars(self) | {"candidates": [candidate.as_dict() for candidate in self.candidates]}


def solve_preendgame(
    position: Position,
    *,
    candidates: int | None = None,
    include: Iterable[Move | str] = (),
    leaves: LeavesLike = None,
    memory_mb: int = 256,
    seconds: float | None = None,
    threads: int | None = None,
    progress: Callable[[PreEndgame], object] | None = None,
    stop: threading.Event | None = None,
) -> PreEndgame:
    """Rank the moves for two players and one to four tiles in the bag.

    Tiles that the position lists for the opponent are not in the bag.
    Lists the best `candidates` (by default every move reached) and those in `include`. The search takes in
    ever more moves and looks ever harder at the best. On a real board it seldom runs out of work, so give
    it `seconds` or `stop`; Ctrl-C also ends it. Raises `PositionError` if the position is no pre-endgame.
    """
    control = Control(seconds, stop, threads)
    candidates = None if candidates is None else check_number("candidates", candidates, 1)
    return preendgame_under(
        state_of(position),
        control,
        candidates=candidates,
        include=include,
        leaves=leaves,
        memory_mb=memory_mb,
        progress=progress,
    )


def preendgame_under(
    state: State,
    control: Control,
    *,
    candidates: int | None = None,
    include: Iterable[Move | str] = (),
    leaves: LeavesLike = None,
    memory_mb: int = 256,
    nodes: int | None = None,
    favourites: Sequence[Move] = (),
    progress: Callable[[PreEndgame], object] | None = None,
) -> PreEndgame:
    """`solve_preendgame`, which may also stop after so many `nodes`, by finishing `control`.

    It takes in the `favourites` first, in their order.
    """
    _check(state)
    leaves = leaves_for(state, leaves)
    included = admit_moves(state, include)
    pool = solvers.Solvers(state, memory_mb, control.threads, nodes)
    with solvers.kernel_limits():
        threads = [Replies(state, leaves, Finisher(state, each, control.flag)) for each in pool.for_threads()]
        search = _RootSearch(state, leaves, candidates, included, favourites, threads, control, progress)
        with control:
            search.search(nodes)
    return search.result()


def _check(state: State) -> None:
    solvers.check_solvable(state, "the pre-endgame solver")
    bag, size = state.bag_size, state.rules.rack_size
    if not bag:
        raise PositionError("the bag is empty: use the endgame solver")
    if len(state.rack) < size:
        rack = state.rules.tiles.decode(state.rack)
        raise PositionError(f"while the bag has tiles a rack holds {size}, but this one is {rack}")
    if bag > MAX_BAG:
        raise PositionError(f"a pre-endgame has 1 to {MAX_BAG} tiles in the bag, not {bag}: use a simulation")


class _RootSearch:
    """The moves in the running. Each round doubles their number, and takes the best through more steps."""

    def __init__(
        self,
        state: State,
        leaves: LeavesLike,
        listed: int | None,
        included: list[Move],
        favourites: Sequence[Move],
        threads: list[Replies],
        control: Control,
        progress: Callable[[PreEndgame], object] | None,
    ) -> None:
        self._state, self._leaves, self._listed = state, leaves, listed
        self._threads, self._control = threads, control
        self._report = (lambda: progress(self.result())) if progress else None
        self._proof: Proof | None = None
        unseen, loose, size = state.unseen, state.loose, state.bag_size
        self._lead = state.scores[0] - state.scores[1]
        self._scenario = Scenario(state.squares, state.rack, unseen, b"", state.countdown, self._lead)
        self._bags, self._steps = possible_bags(loose, size), steps_for(len(loose), size)
        self._sets = math.comb(len(loose), size)
        self._ranking = Ranking(state, leaves)
        self._entered, self._favourites = 0, favourites
        self._roots: dict[Move, RootMove] = {}
        self._enter(1)
        self._included = [self._enter_move(move) for move in included]
        if ends_within(state.rules, state.countdown, "pass", "pass"):
            self._enter_move(pass_on(state))
        if ends_within(state.rules, state.countdown, "pass"):
            self._settle_last_pass(self._enter_move(pass_on(state)))

    def _settle_last_pass(self, root: RootMove) -> None:
        """A pass that ends the game needs no search, so it is exact whatever the limits."""
        bags = Counter(bytes(sorted(bag)) for bag in self._bags[: self._sets])
        for bag in bags:
            found = self._threads[0].outcome(self._scenario.with_bag(bag), root.move, QUICK, None)
            root.results[bag] = DrawResult(found, QUICK)
        for _ in self._steps:
            root.finish_step(bags, True)

    def _enter(self, count: int) -> None:
        """Take in the favourites, then the top moves by equity. That underrates a pass, which comes early."""
        for move in self._favourites[:count]:
            self._enter_move(move)
        if count <= len(self._favourites) < len(self._ranking):
            return
        for entry in self._ranking[self._entered : count]:
            self._roots.setdefault(entry.move, RootMove(entry.move, entry.equity, self._sets))
        self._entered = min(count, len(self._ranking))
        if count >= _FIELD_WITH_PASS:
            self._enter_move(pass_on(self._state))

    def _enter_move(self, move: Move) -> RootMove:
        equity = appraise(self._state, move, self._leaves).equity if move.kind != "pass" else _PASS_EQUITY
        return self._roots.setdefault(move, RootMove(move, equity, self._sets))

    def search(self, nodes: int | None) -> None:
        """The count of `nodes` begins after the first step, which has a larger limit of its own."""
        size, control, solver = _FIRST_FIELD, self._control, self._threads[0].finisher.solver
        solver.limit_work(None if nodes is None else _FIRST_STEP_SHARE * nodes)
        while not control.stopped:
            self._enter(size)
            running, before = self._running(), self._work()
            if self._entered == len(self._ranking) and all(self._is_finished(each) for each in running):
                return
            for number, step in enumerate(self._steps):
                places = size // step.rarity if number else len(running)
                if control.stopped or (number and places < 2):
                    break
                self._take_step(self._chosen(self._ready_for(number, running), number, places), number)
                if (size, number) == (_FIRST_FIELD, 0):
                    solver.limit_work(nodes)
                if self._report and control.report_is_due():
                    self._report()
            if self._state.bag_size == 1 and not control.stopped:
                self._prove(max(_PROOF_SHARE * (self._work() - before), 100 * size) // len(self._threads))
            size *= 2

    def _work(self) -> int:
        return sum(each.finisher.solver.work for each in self._threads)

    def _run(self, job: Callable[[int], object]) -> None:
        """Give the job to every thread, by its number."""
        if not self._control.stopped:
            self._control.run([partial(job, thread) for thread in range(len(self._threads))], self._report)

    def _prove(self, work: int) -> None:
        """With one in the bag: make the leader exact, and challenge it with the plays, then the rest."""
        self._proof = proof = self._proof or Proof(self._state, self._scenario, self._threads)
        self._solve_leader(work)
        self._run(partial(proof.try_plays, chance=self._floor(), work=work))
        if winner := proof.winner(self._floor()):
            root = self._enter_move(winner)
            self._take_step([] if root.merits else [root], 0)
        proof.tell(self._roots.values())
        self._solve_leader(work)
        if proof.ceiling <= self._floor() < 1:
            swaps = dict.fromkeys(self._state.rack if self._state.most_exchanged else b"")
            moves = pass_on(self._state), *(exchange_on(self._state, bytes([tile])) for tile in swaps)
            others = [*map(self._enter_move, moves)]
            self._take_step([each for each in others if not each.merits], 0)
            self._run(partial(proof.try_others, roots=others, chance=self._floor(), work=work))

    def _floor(self) -> float:
        """The highest winning chance that is proven."""
        return max(each.worst[0] for each in self._roots.values())

    def _solve_leader(self, work: int) -> None:
        plays = [each for each in self._roots.values() if each.merits and each.move.kind == "play"]
        if plays and not (leader := max(plays, key=lambda each: each.merit)).is_exact:
            rough = sum(not found.outcome.is_exact for found in leader.results.values())
            look = self._steps[1].look._replace(work=work // rough)
            extra = StepWork(self._scenario, look, iter([(leader, leader.bags, True)]), extra=True)
            self._run(lambda thread: extra.do(self._threads[thread]))

    def _is_finished(self, root: RootMove) -> bool:
        return root.is_exact or len(root.merits) == len(self._steps)

    def _running(self) -> list[RootMove]:
        """All but those that are proven to have no place in the list."""
        everyone = list(self._roots.values())
        if self._listed is None:
            return everyone
        bar = heapq.nlargest(self._listed, (each.worst for each in everyone))[-1]
        return [each for each in everyone if each.best >= bar or each in self._included]

    def _ready_for(self, number: int, running: list[RootMove]) -> list[RootMove]:
        """Solving what follows a move that leaves tiles can take hours, so it waits for all the others."""
        if number < len(self._steps) - 1:
            return running
        emptying = [each for each in running if self._empties_bag(each.move)]
        is_done = self._entered == len(self._ranking) and all(map(self._is_finished, emptying))
        return running if is_done else emptying

    def _chosen(self, running: list[RootMove], number: int, places: int) -> list[RootMove]:
        """The best after the step before, and right after the first of them, those asked for."""
        ready = [each for each in running if len(each.merits) >= number]
        if number:
            ready = heapq.nlargest(places, ready, key=lambda each: each.merits[number - 1])
        asked = [each for each in self._included if each in running]
        chosen = dict.fromkeys([*ready[:1], *asked, *ready[1:]])
        return [each for each in chosen if len(each.merits) == number]

    def _take_step(self, chosen: list[RootMove], number: int) -> None:
        step = self._steps[number]
        plans = (
            (
                each,
                each.bags_among(self._bags[: min(step.bags, self._bags_of(each))]),
                step.bags >= self._bags_of(each),
            )
            for each in chosen
        )
        work = StepWork(self._scenario, step.look, plans)
        if chosen:
            self._run(lambda thread: work.do(self._threads[thread]))
        if self._proof:
            self._proof.tell(chosen)

    def _bags_of(self, root: RootMove) -> int:
        """The order of the tiles matters only if some stay in the bag."""
        return self._sets if self._empties_bag(root.move) else len(self._bags)

    def _empties_bag(self, move: Move) -> bool:
        return move.kind == "play" and len(codes_of(move).tiles) >= self._state.bag_size

    def result(self) -> PreEndgame:
        everyone = list(self._roots.values())
        reached = [each for each in self._running() if each.merits]
        first = self._leader(reached) if reached else everyone[0]

        def standing(each: RootMove) -> tuple[int, float, float]:
            return (
                len(self._steps) if each.is_exact and first.is_exact else len(each.merits),
                each.win,
                each.margin,
            )

        others = sorted((each for each in reached if each is not first), key=standing, reverse=True)
        others = others[: None if self._listed is None else self._listed - 1]
        if self._listed is not None and len(others) < self._listed - 1:
            waiting = (each for each in everyone if not each.merits and each is not first)
            others += [*waiting][: self._listed - 1 - len(others)]
        others += [each for each in self._included if each is not first and each not in others]
        best = self._described(first)
        rest = [replace(each, win=min(each.win, best.win)) for each in map(self._described, others)]
        rest.sort(key=lambda each: (each.win, bool(each.draws), each.spread), reverse=True)
        proven = first.is_exact and first.worst[0] >= max(self._ceilings())
        note = self._note((best, *rest), proven)
        return PreEndgame((best, *rest), proven, f"{self._proof_note(first, proven)} {note}".strip())

    def _ceilings(self) -> tuple[float, float]:
        """The highest winning chances that a play, and any other move, may yet have."""
        roots, all_in = list(self._roots.values()), self._entered == len(self._ranking)
        plays = [each.best[0] for each in roots if each.move.kind == "play"]
        others = [each.best[0] for each in roots if each.move.kind != "play"]
        swaps = len(set(self._state.rack)) if self._state.most_exchanged else 0
        others_in = all_in or (self._state.bag_size == 1 and len(others) > swaps)
        most = max(plays, default=0.0) if all_in else 1.0
        return min(most, self._proof.ceiling if self._proof else 1.0), max(others) if others_in else 1.0

    def _proof_note(self, first: RootMove, proven: bool) -> str:
        """What is proven of the first move, where that is less than everything."""
        if proven or not first.is_decided:
            return ""
        plays, others = self._ceilings()
        notes = (
            [] if first.is_exact else [f"The winning chance of {first.move} is proven, but not its spread."]
        )
        if plays <= first.worst[0] < others:
            rest = "the pass and exchanges are" if self._state.most_exchanged else "the pass is"
            notes.append(f"No play wins more often than {first.move}; {rest} only estimated.")
        return " ".join(notes)

    def _leader(self, reached: list[RootMove]) -> RootMove:
        """The best at the last step that two moves have finished, since only like compares with like.

        A move that is proven to do better than that one seems to do goes before it.
        """
        if all(map(self._is_finished, reached)):
            return max(reached, key=lambda each: (each.win, each.margin))
        surest = max(reached, key=lambda each: (each.worst[0], each.is_exact, each.margin))
        floor = surest.worst[0]
        if surest.is_exact and floor >= max(self._ceilings()):
            return surest
        left = [each for each in reached if each.best[0] >= floor]
        steps = heapq.nlargest(2, (len(each.merits) for each in left))[-1]
        leader = max(
            (each for each in left if len(each.merits) >= steps), key=lambda each: each.merits[steps - 1]
        )
        return surest if floor > leader.win else leader

    def _described(self, root: RootMove) -> PreEndgameMove:
        move, bags, decode = root.move, root.bags, self._state.rules.tiles.decode
        if not bags:
            unseen = len(self._state.unseen)
            loss = leaves_for(self._state, self._leaves).win_chance(-round(self._lead + root.equity), unseen)
            return PreEndgameMove(move, 1 - loss, root.equity, False, True, ())
        drawn = len(codes_of(move).tiles)
        groups: dict[tuple[bytes, bytes], list[tuple[int, DrawResult]]] = defaultdict(list)
        for bag, weight in bags.items():
            groups[bag[:drawn], bytes(sorted(bag[drawn:]))].append((weight, root.results[bag]))
        draws = []
        for (tiles, left), group in sorted(groups.items()):
            total = sum(weight for weight, _ in group)
            win = sum(weight * found.win for weight, found in group) / total
            margin = sum(weight * found.outcome.margin for weight, found in group) / total
            is_exact = all(found.outcome.is_exact for _, found in group)
            draws.append(
                Draw(decode(tiles), decode(left), total / bags.total(), win, margin - self._lead, is_exact)
            )
        spread = root.margin - self._lead
        return PreEndgameMove(move, root.win, spread, root.is_exact, not root.is_complete, tuple(draws))

    def _note(self, listed: tuple[PreEndgameMove, ...], proven: bool) -> str:
        rough = [each for each in listed if not each.proven]
        reached = sum(bool(each.merits) for each in self._roots.values())
        has_all = reached >= len(self._ranking) or (
            self._proof is not None and self._proof.ceiling <= self._floor()
        )
        notes = {
            f"The search reached {reached:,} of {len(self._ranking):,} moves.": not has_all,
            f"Spreads were compared for {reached:,} of {len(self._ranking):,} moves.": has_all
            and reached < len(self._ranking),
            "Moves with no draws have only their static equity.": any(not each.draws for each in rough),
            "Some draws are sampled.": any(each.sampled and each.draws for each in rough),
            "Endgames that are not proven count by their estimated margin.": any(
                each.draws for each in rough
            ),
            "After a move that leaves tiles in the bag, the next moves are only likely ones.": any(
                each.draws and not self._empties_bag(each.move) for each in rough
            ),
            "Later moves had a rougher look, so their figures may seem better than the first's.": any(
                each.win == listed[0].win and each.spread > listed[0].spread for each in rough
            ),
            "A move that is not listed may still be better.": not (rough or proven),
        }
        return " ".join(note for note, applies in notes.items() if applies)
