"""Learning a network by self-play, in generations that each double the games so far.

A generation's network plays the games of the next, and judges the ends of their rollouts, so each sees a
little further ahead. Every fit starts afresh, and is to all the lessons so far.
"""

import hashlib
import threading
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from tilewright import files
from tilewright.control import Control
from tilewright.errors import TilewrightError, check_number, whole_number
from tilewright.evaluation.leaves import LEAD_LIMIT, Leaves, contents_of, win_table
from tilewright.evaluation.network import (
    Network,
    NetworkLike,
    compiled_network,
    forget_default_networks,
    network_from,
    weights_of,
)
from tilewright.evaluation.networks import installed, weights
from tilewright.evaluation.networks.weights import Weights
from tilewright.evaluation.searchers import own_searcher
from tilewright.evaluation.values.contents import game_key
from tilewright.jobs.workers import Workers, job_seed
from tilewright.kernel.constants import LESSON_MOVES
from tilewright.kernel.network.evaluator import input_width
from tilewright.kernel.network.lessons import FIGURES, count_turns, make_lessons, read_lessons
from tilewright.rules.ruleset import Rules
from tilewright.training.fitting import Examples, Fitter, calibration
from tilewright.training.journal import Journal
from tilewright.training.word_odds import word_odds
from tilewright.words.lexicon import Lexicon
from tilewright.words.pairing import RulesLike, paired

DEFAULT_GAMES = 20_000
_MOST_GAMES = 400_000
"""A fit holds about 45 kB in memory for each."""
_GAMES_A_JOB = 50
_FIRST_GENERATION = 200
"""In jobs."""
_JUDGED = 2
"""The network judges the end of one rollout in so many."""
_FIT_SHARE = 0.1
"""Of the whole work, for reports of progress."""


@dataclass(frozen=True)
class NetworkTraining:
    """A run so far: its `network`, or None before the first fit; the `games` played; the share `done`."""

    network: Network | None
    games: int
    done: float
    _game: tuple[Rules, Lexicon] = field(repr=False)

    @property
    def finished(self) -> bool:
        return self.done == 1

    def install(self) -> Path:
        """Make this the network that `Network.default` finds for this game. Gives its file."""
        if self.network is None:
            raise TilewrightError("the run stopped before it had fitted a network")
        path = installed.own_path(*self._game)
        path.parent.mkdir(parents=True, exist_ok=True)
        self.network.save(path)
        forget_default_networks()
        return path

    def as_dict(self) -> dict[str, object]:
        return {"finished": self.finished, "done": self.done, "games": self.games}


def train_network(
    rules: RulesLike = None,
    lexicon: Lexicon | files.StrPath = "english",
    *,
    games: int = DEFAULT_GAMES,
    start: NetworkLike = None,
    seed: int = 0,
    checkpoint: files.StrPath | None = None,
    seconds: float | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Callable[[NetworkTraining], object] | None = None,
    stop: threading.Event | None = None,
) -> NetworkTraining:
    """Learn a network from `games` games, rounded up to 50, from nothing or from the network `start`.

    It corrects the game's default leave values, so train those first. `seconds`, `stop` and Ctrl-C end the
    run early. With `checkpoint`, a file that keeps every game, the same call goes on from there, and so does
    one for more games. Neither that nor the number of threads changes the games.
    """
    rules, lexicon = paired(rules, lexicon)
    jobs = -(-check_number("the number of games", games, 1, _MOST_GAMES) // _GAMES_A_JOB)
    if sum(rules.tiles.counts) < 2 * rules.rack_size:
        raise TilewrightError(f"the rules {rules.name} have too few tiles to fill two racks")
    first = None if start is None else network_from(start, rules, lexicon)
    run = _Run(rules, lexicon, jobs, first, whole_number("the seed", seed), checkpoint)
    with Workers(threads=threads, cluster=cluster, seconds=seconds, stop=stop) as workers:
        run.resume()
        for _ in run.work(workers):
            if workers.control.stopped:
                break
            if progress and workers.control.report_is_due():
                progress(run.so_far())
    return run.so_far()


class _Run:
    """`_lessons` has those of each job that is done, and `_network` was fitted to the first `_fitted`."""

    def __init__(
        self,
        rules: Rules,
        lexicon: Lexicon,
        jobs: int,
        start: Network | None,
        seed: int,
        path: files.StrPath | None,
    ) -> None:
        self._game, self._jobs, self._seed = (rules, lexicon), jobs, seed
        self._leaves = Leaves.default(rules, lexicon)
        self._start = self._network = start or Network("none", Weights.blank(rules))
        self._lessons: list[bytes] = []
        self._fitted, self._fitting = 0, 0.0
        plan = {
            "game": game_key(rules, lexicon),
            "leaves from racks": contents_of(self._leaves).origin.racks,
            "start": start and hashlib.sha256(weights.pack(weights_of(start))).hexdigest()[:16],
            "seed": seed,
        }
        self._journal = Journal(path, plan)

    def resume(self) -> None:
        """A checkpoint with more games than are wanted is read only so far."""
        for record in self._journal.records():
            if record.startswith(weights.MAGIC):
                try:
                    self._network = network_from(
                        self._named(weights.unpack(record, "a network")), *self._game
                    )
                except TilewrightError as error:
                    raise self._journal.damaged(error) from None
                self._fitted = len(self._lessons)
            elif len(self._lessons) == self._jobs:
                return
            else:
                self._lessons.append(record)

    def work(self, workers: Workers) -> Iterator[None]:
        """Pauses after each small step, at which the run may be given up."""
        while self._fitted < self._jobs:
            generation = max(_FIRST_GENERATION, 2 * self._fitted)
            end = min(generation, self._jobs)
            seeds = [job_seed(self._seed, job) for job in range(len(self._lessons), end)]
            for lessons in workers.map(_teach, seeds, *self._game, self._leaves, self._network):
                self._journal.add(lessons)
                self._lessons.append(lessons)
                yield
            if len(self._lessons) < end:
                return
            yield from self._fit()
            if end == generation:  # Any other network would send a longer run on another course.
                self._journal.add(weights.pack(weights_of(self._network)))

    def so_far(self) -> NetworkTraining:
        jobs = len(self._lessons)
        fitted = self._fitted + self._fitting * (jobs - self._fitted)
        done = (
            1.0
            if self._fitted >= self._jobs
            else min(0.999, (jobs - _FIT_SHARE * (jobs - fitted)) / self._jobs)
        )
        return NetworkTraining(self._network if self._fitted else None, jobs * _GAMES_A_JOB, done, self._game)

    def _fit(self) -> Iterator[None]:
        (rules, lexicon), before = self._game, weights_of(self._start)
        odds = {name: array("f", numbers.tobytes()) for name, numbers in word_odds(rules, lexicon).items()}
        reader = compiled_network(
            self._named(replace(before, arrays=before.arrays | odds)), self._leaves, *self._game
        )
        room = sum(map(count_turns, self._lessons))
        inputs = np.empty((room, LESSON_MOVES, input_width(len(rules.tiles.letters))), np.uint8)
        figures = np.empty((room, LESSON_MOVES, len(FIGURES)), np.float32)
        turns = 0
        for job, lessons in enumerate(self._lessons):
            try:
                turns += read_lessons(
                    reader, job_seed(self._seed, job), lessons, inputs[turns:], figures[turns:]
                )
            except ValueError as error:
                raise self._journal.damaged(error) from None
            yield
        if not turns:
            raise TilewrightError(
                f"no game of {rules.name} with {lexicon.name} had a choice of moves to learn from"
            )
        if not (np.abs(figures[:turns]) < 1e9).all():
            raise self._journal.damaged("labels that are not numbers")
        fitter = Fitter(
            Examples(inputs[:turns], figures[:turns]),
            before.arrays if before.origin.games else None,
            self._seed,
        )
        for self._fitting in fitter.steps():
            yield
        games = self._start.games + len(self._lessons) * _GAMES_A_JOB
        origin = replace(
            before.origin, rules=rules.name, lexicon=lexicon.name, key=game_key(rules, lexicon), games=games
        )
        arrays = before.arrays | odds | fitter.arrays()
        since = 0 if before.origin.games else turns // 2  # The earlier games were played with no network.
        latest = Examples(inputs[since:turns], figures[since:turns])
        arrays["calibration"] = calibration(latest, arrays, rules.rack_size)
        self._network = self._named(Weights(origin, arrays))
        self._fitted, self._fitting = len(self._lessons), 0.0

    def _named(self, fitted: Weights) -> Network:
        return Network(f"{self._game[1].name}-{self._game[0].name}", fitted)


def _teach(
    seed: int, control: Control, rules: Rules, lexicon: Lexicon, leaves: Leaves, network: Network
) -> bytes:
    evaluator, judged = compiled_network(network, leaves, rules, lexicon), _JUDGED if network.games else 0
    seeds = range(seed, seed + _GAMES_A_JOB)
    searcher = own_searcher(rules, lexicon)
    return make_lessons(searcher, evaluator, win_table(leaves), LEAD_LIMIT, judged, seeds, control.flag)
