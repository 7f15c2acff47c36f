"""Feeding mutated inputs to one parser. The same seed always gives the same inputs."""

import signal
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.fuzz.mutation import BINARY, TEXT, mutate
from tilewright import TilewrightError

HANG_SECONDS = 10
_POOL = 200


@dataclass(frozen=True)
class Target:
    """`read(path)` parses a file, and gives a function that puts the result to use.

    Only the first may raise our own errors. `pack` compresses a mutated seed, so that changes reach inside
    a packed format; now and then the packed bytes are mutated as well.
    """

    filename: str
    seeds: Callable[[], Sequence[bytes]]
    read: Callable[[Path], Callable[[], object]]
    share: int
    changes: Sequence[Callable] = TEXT
    pack: Callable[[bytes], bytes] | None = None


@dataclass
class Outcome:
    accepted: int = 0
    refused: int = 0
    faults: dict[str, tuple[bytes, str]] = field(default_factory=dict)
    """By where they were raised: the shortest input, and its traceback."""


class Hang(BaseException):
    pass


@contextmanager
def cpu_limit(seconds):
    """Python cannot interrupt the kernel, so a hang in there is left to the caller's watchdog."""

    def give_up(*_):
        raise Hang(f"no answer in {seconds} CPU seconds")

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def attempt(target, path, outcome):
    """Whether the file was accepted. Our own errors are faults too once they come from using the result."""
    use = None
    try:
        with cpu_limit(HANG_SECONDS):
            use = target.read(path)
            use()
    except (Exception, Hang) as error:
        if isinstance(error, TilewrightError) and use is None:
            outcome.refused += 1
            return False
        last = traceback.extract_tb(error.__traceback__)[-1]
        place, data = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}", path.read_bytes()
        if place not in outcome.faults or len(data) < len(outcome.faults[place][0]):
            outcome.faults[place] = data, traceback.format_exc()
        return False
    outcome.accepted += 1
    return True


def fuzz(target, inputs, seed, folder, pulse=lambda: None):
    """Each input is written to `folder` first, so after a crash the file there is the cause.

    Inputs that are accepted join the seeds, so that changes add up. `pulse` is for a watchdog.
    """
    chance, outcome, path = Random(f"{seed} {target.filename}"), Outcome(), folder / target.filename
    seeds = list(target.seeds())
    pool = [seeds[place % len(seeds)] for place in range(_POOL)]
    with warnings.catch_warnings(), path.open("wb", buffering=0) as file:
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", UserWarning)
        for number in range(inputs):
            if number % 100 == 0:
                pulse()
            plain = data = mutate(chance.choice(chance.choice((seeds, pool))), chance, target.changes, seeds)
            if target.pack:
                data = target.pack(plain)
                data = mutate(data, chance, BINARY, [data]) if chance.random() < 0.1 else data
            file.seek(0)
            file.write(data)
            file.truncate()
            if attempt(target, path, outcome) and len(plain) < 2 * max(map(len, seeds)):
                pool[chance.randrange(_POOL)] = plain
    return outcome
