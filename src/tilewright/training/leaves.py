"""Learning leave values, late terms and winning chances from nothing, by self-play.

Each generation judges fresh racks with the values of the one before, and fits new values to their gains.
Whole games with the last values then give the late terms and the winning chances.
"""

import math
import os
import threading
import time
from array import array
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilewright import files
from tilewright.control import Control
from tilewright.errors import TilewrightError, check_number, whole_number
from tilewright.evaluation.leaves import (
    ENOUGH_RACKS,
    Leaves,
    contents_of,
    install,
    is_imported,
    usual_terms,
    valuation_of,
)
from tilewright.evaluation.searchers import own_searcher
from tilewright.evaluation.values.chances import rough_chances
from tilewright.evaluation.values.contents import MODEL, Contents, Origin, game_key
from tilewright.evaluation.values.lists import Numbers
from tilewright.jobs.pool import ClusterError
from tilewright.jobs.workers import Workers, job_seed
from tilewright.kernel.constants import LATE_TERMS
from tilewright.kernel.evaluation.leave_table import count_leaves
from tilewright.kernel.playouts.sampling import COLUMNS, judge_racks, record_games
from tilewright.rules.ruleset import Rules
from tilewright.training import checkpoint as checkpoints
from tilewright.training.model import ModelEvidence
from tilewright.training.outcomes import Outcomes
from tilewright.training.table import TableEvidence
from tilewright.training.unseen import UnseenAdjustment
from tilewright.words.lexicon import Lexicon
from tilewright.words.pairing import RulesLike, paired

DEFAULT_RACKS = 8_000_000
_FEWEST_RACKS, _MOST_RACKS = 1000, 10**11
_LARGEST_TABLE = 4_000_000
_RACKS_A_BOARD = 32
_RACKS_A_GAME = 100
_TURNS_A_GAME = 23
_BOARDS_A_JOB, _GAMES_A_JOB = 250, 250
_GENERATIONS = (0, 0.01, 0.02, 0.03, 0.045, 0.065, 0.1, 0.2, 0.45, 1)
"""Where each begins and ends, as a share of the racks."""
_WARM_UP = 7
"""So many generations begin with no evidence, since the values before them had not settled."""
_ROUNDS = (0, 0.25, 1)
"""The same for whole games. The first round's late terms change how the second's games end."""
_SAVE_SECONDS = 60


@dataclass(frozen=True)
class Training:
    """A run so far: its `leaves`, the `racks` judged and whole `games` played, and the share `done`."""

    leaves: Leaves
    racks: int
    games: int
    done: float
    _lexicon: Lexicon = field(repr=False)

    @property
    def finished(self) -> bool:
        return self.done == 1

    def install(self) -> Path:
        """Make these the values that `Leaves.default` finds for this game. Gives their file."""
        return install(self.leaves, self._lexicon)

    def as_dict(self) -> dict[str, object]:
        counts = {"finished": self.finished, "done": self.done, "racks": self.racks, "games": self.games}
        return {**counts, "values": tile_values(self.leaves)}


def tile_values(leaves: Leaves) -> dict[str, float]:
    """What keeping each tile alone is worth."""
    rules = leaves.rules
    tiles = [rules.tiles.decode([code]) for code, count in enumerate(rules.tiles.counts) if count]
    return {tile: leaves.value(tile) for tile in tiles if rules.rack_size > 1}


def beats_default(leaves: Leaves, lexicon: Lexicon) -> bool:
    """Whether these values rest on enough racks, and on more than any that were trained for this game."""
    ours = contents_of(leaves).origin
    default = Leaves.default(leaves.rules, lexicon)
    theirs = contents_of(default).origin
    if ours.racks < ENOUGH_RACKS or is_imported(default):
        return False
    return bool(default.note and ours.key != theirs.key) or ours.racks > theirs.racks


def train(
    rules: RulesLike = None,
    lexicon: Lexicon | files.StrPath = "english",
    *,
    racks: int = DEFAULT_RACKS,
    seed: int = 0,
    checkpoint: files.StrPath | None = None,
    seconds: float | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Callable[[Training], object] | None = None,
    stop: threading.Event | None = None,
) -> Training:
    """Learn values from about `racks` judged racks, and a whole game for every 100 of them.

    `seconds`, `stop` and Ctrl-C end the run early, with the values so far. With `checkpoint`, a file that is
    written then and once a minute, the same call goes on from there, and deletes it at the end. Neither
    that nor the number of threads changes the final values.
    """
    rules, words = paired(rules, lexicon)
    racks = check_number("the number of racks", racks, _FEWEST_RACKS, _MOST_RACKS)
    seed = whole_number("the seed", seed)
    if sum(rules.tiles.counts) <= 2 * rules.rack_size:
        raise TilewrightError(f"the rules {rules.name} leave no tiles in the bag, so leaves have no value")
    run = _Run(rules, words, racks, seed, checkpoint)
    with Workers(threads=threads, cluster=cluster, seconds=seconds, stop=stop) as workers:
        run.resume()
        try:
            run.work(workers, progress)
        except ClusterError:
            run.save()
            raise
    return run.result()


class _Stage(NamedTuple):
    """A generation of `size` boards, or else a round of `size` whole games."""

    is_generation: bool
    size: int
    is_fresh: bool

    @property
    def jobs(self) -> range:
        return range(0, self.size, _BOARDS_A_JOB if self.is_generation else _GAMES_A_JOB)


def _stages(racks: int) -> list[_Stage]:
    def counts(total: int, marks: tuple[float, ...]) -> list[int]:
        return [max(1, round(total * end) - round(total * start)) for start, end in pairwise(marks)]

    generations = enumerate(counts(racks // _RACKS_A_BOARD, _GENERATIONS))
    stages = [_Stage(True, boards, number < _WARM_UP) for number, boards in generations]
    return stages + [_Stage(False, games, True) for games in counts(racks // _RACKS_A_GAME, _ROUNDS)]


class _Run:
    """Jobs are numbered through all the stages. `_jobs` are done, and `_totals` holds their evidence."""

    def __init__(
        self, rules: Rules, lexicon: Lexicon, racks: int, seed: int, path: files.StrPath | None
    ) -> None:
        self._rules, self._lexicon, self._seed, self._path = rules, lexicon, seed, path
        self._plan = {"game": game_key(rules, lexicon), "racks": racks, "seed": seed}
        self._stages = _stages(racks)
        has_table = count_leaves(len(rules.tiles.letters) + 1, rules.rack_size - 1) <= _LARGEST_TABLE
        self._evidence = TableEvidence(rules) if has_table else ModelEvidence(rules)
        self._outcomes = Outcomes(rules)
        self._totals = [self._evidence.totals, self._outcomes.swings, self._outcomes.draws]
        self._jobs = 0
        self._is_whole = False
        self._saved = time.monotonic()
        self._plain = {
            "late": array("h", [0] * LATE_TERMS),
            "chances": rough_chances(sum(rules.tiles.counts)),
        }
        nothing = {part: array("h", [0] * size) for part, size in MODEL.items()}
        self._leaves = self._named(Contents(self._origin(), nothing | self._plain))

    def resume(self) -> None:
        if self._path is not None and os.path.lexists(self._path):
            self._jobs, contents = checkpoints.read(self._path, self._plan, self._totals)
            self._leaves = self._named(contents)
            self._is_whole = True
        else:
            self._is_whole = True
            self.save()  # A path that cannot be written should fail now, and not after the work.

    def work(self, workers: Workers, progress: Callable[[Training], object] | None) -> None:
        first = 0
        for stage in self._stages:
            starts = enumerate(stage.jobs[self._jobs - first :], self._jobs)
            jobs = ((job_seed(self._seed, job), min(stage.jobs.step, stage.size - at)) for job, at in starts)
            work = _judge if stage.is_generation else _play
            for found in workers.map(work, jobs, self._rules, self._lexicon, self._leaves):
                self._is_whole = False  # Ctrl-C in between would leave totals that no checkpoint may hold.
                self._take(stage, found, self._jobs - first)
                self._is_whole = True
                if time.monotonic() - self._saved > _SAVE_SECONDS:
                    self.save()
                if progress and workers.control.report_is_due():
                    progress(self._so_far(self._leaves))
            first += len(stage.jobs)
            if self._jobs < first:
                return

    def result(self) -> Training:
        training = self._so_far(self._leaves)
        if not self._is_whole:  # The last job's work was cut short.
            return replace(training, done=min(training.done, 0.999))
        if training.finished:
            if self._path is not None:
                Path(self._path).unlink(missing_ok=True)
            return training
        self.save()
        contents = contents_of(self._leaves)
        if self._is_settled and "adjustment" not in contents.arrays:
            contents = self._with_adjustment(contents)
        if contents.arrays["chances"] == self._plain["chances"]:
            contents = contents.with_arrays(**usual_terms(self._rules))
        return replace(training, leaves=self._named(contents))

    def _take(self, stage: _Stage, found: tuple[Numbers, ...], job: int) -> None:
        """Count one job's findings, and after a stage's last job fit new values."""
        if job == 0 and stage.is_fresh:
            for totals in self._totals:
                totals.fill(0)
        (self._evidence if stage.is_generation else self._outcomes).add(*found)
        self._jobs += 1
        if job + 1 < len(stage.jobs):
            return
        if stage.is_generation:
            contents = self._evidence.fit(self._origin()).with_arrays(**self._plain)
            if stage is self._stages[len(_GENERATIONS) - 2]:  # the last generation
                contents = self._with_adjustment(contents)
        else:
            contents = contents_of(self._leaves).with_arrays(
                late=self._outcomes.late(), chances=self._outcomes.chances()
            )
        self._leaves = self._named(contents)

    def _with_adjustment(self, contents: Contents) -> Contents:
        """The values fitted again, with the adjustment for unseen tiles that `contents` gives."""
        adjustment = UnseenAdjustment(contents, self._rules)
        fitted = self._evidence.fit(self._origin(), adjustment.counted_twice)
        return fitted.with_arrays(adjustment=adjustment.rows(), **self._plain)

    @property
    def _is_settled(self) -> bool:
        return self._jobs >= sum(len(stage.jobs) for stage in self._stages[:_WARM_UP])

    def _counts(self, jobs: float) -> tuple[int, int]:
        """The racks and games of the first `jobs` jobs."""
        counts = {True: 0, False: 0}
        for stage in self._stages:
            counts[stage.is_generation] += int(min(stage.size, max(jobs, 0) * stage.jobs.step))
            jobs -= len(stage.jobs)
        return counts[True] * _RACKS_A_BOARD, counts[False]

    def _so_far(self, leaves: Leaves) -> Training:
        counts = self._counts(self._jobs), self._counts(math.inf)
        work, whole = (racks + _TURNS_A_GAME * games for racks, games in counts)
        return Training(leaves, *counts[0], work / whole, self._lexicon)

    def _origin(self) -> Origin:
        key, racks = game_key(self._rules, self._lexicon), self._counts(self._jobs)[0]
        return replace(Origin.of(self._rules), lexicon=self._lexicon.name, key=key, racks=racks)

    def _named(self, contents: Contents) -> Leaves:
        return Leaves(f"{self._lexicon.name}-{self._rules.name}", self._rules, contents)

    def save(self) -> None:
        if self._path is not None and self._is_whole:
            checkpoints.write(self._path, self._plan, self._jobs, self._totals, contents_of(self._leaves))
        self._saved = time.monotonic()


def _judge(
    job: tuple[int, int], control: Control, rules: Rules, lexicon: Lexicon, leaves: Leaves
) -> tuple[Numbers, ...]:
    """Racks, and how many hundredths more each made than the others did on the same board."""
    searcher, valuation = own_searcher(rules, lexicon), valuation_of(leaves, rules, lexicon)
    racks, found = judge_racks(searcher, valuation, *job, _RACKS_A_BOARD, control.flag)
    equities = np.frombuffer(found, np.int64).reshape(-1, _RACKS_A_BOARD)
    others = (equities.sum(axis=1, keepdims=True) - equities) / (_RACKS_A_BOARD - 1)
    return np.frombuffer(racks, np.uint8).reshape(-1, rules.rack_size), np.rint(equities - others).ravel()


def _play(
    job: tuple[int, int], control: Control, rules: Rules, lexicon: Lexicon, leaves: Leaves
) -> tuple[Numbers, ...]:
    turns = record_games(
        own_searcher(rules, lexicon), valuation_of(leaves, rules, lexicon), *job, control.flag
    )
    return (np.frombuffer(turns, np.int64).reshape(-1, COLUMNS),)
