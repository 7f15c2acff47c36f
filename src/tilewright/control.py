"""Running kernel searches on threads, under a time limit, with progress and a way to stop."""

import math
import os
import threading
import time
from collections.abc import Callable, Sequence

from tilewright.errors import LimitError, TilewrightError
from tilewright.kernel.flag import StopFlag

MAX_THREADS = 256
_POLL_SECONDS = 0.02
_REPORT_SECONDS = 0.25


def thread_count(threads: int | None) -> int:
    """The number of threads to use: all cores unless `threads` says otherwise."""
    if threads is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, MAX_THREADS)
    if threads < 1:
        raise TilewrightError(f"threads must be 1 or more, not {threads}")
    if threads > MAX_THREADS:
        raise LimitError(f"{threads} threads is past the limit of {MAX_THREADS}")
    return threads


class Control:
    """The clock and the stop signal of one search, which may `run` many rounds of work.

    The search stops when `seconds` have passed, when `stop` is set, or on Ctrl-C. Ctrl-C also sets
    `stop`, so that a caller with more to do learns of it.
    """

    def __init__(self, seconds: float | None = None, stop: threading.Event | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise TilewrightError(f"seconds must be 0 or more, not {seconds}")
        self.flag = StopFlag()
        self._stop = stop or threading.Event()
        self._start = self._reported = time.monotonic()
        self._seconds = math.inf if seconds is None else seconds

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        """Seconds left; infinite with no time limit."""
        return max(0.0, self._seconds - self.elapsed)

    @property
    def stopped(self) -> bool:
        if self._stop.is_set() or self.remaining <= 0:
            self.flag.set()
        return self.flag.is_set()

    def report_is_due(self) -> bool:
        """True a few times a second."""
        if time.monotonic() - self._reported < _REPORT_SECONDS:
            return False
        self._reported = time.monotonic()
        return True

    def run(self, jobs: Sequence[Callable[[], object]], report: Callable[[], object] | None = None) -> None:
        """Run each job on a thread of its own until all return. Jobs must poll `flag`.

        `report` is called on this thread a few times a second. A job's exception is raised here.
        """
        failures: list[BaseException] = []

        def work(job: Callable[[], object], done: threading.Event) -> None:
            try:
                job()
            except BaseException as error:
                failures.append(error)
                self.flag.set()
            finally:
                done.set()

        pending = []
        try:
            for job in jobs:
                done = threading.Event()
                threading.Thread(target=work, args=(job, done)).start()
                pending.append(done)
            for done in pending:
                while not self.stopped and not done.wait(min(_POLL_SECONDS, self.remaining)):
                    if report and self.report_is_due():
                        report()
        except KeyboardInterrupt:
            self._stop.set()
            self.flag.set()
        except BaseException:
            self.flag.set()
            raise
        finally:
            for done in pending:
                done.wait()
        if failures:
            raise failures[0]
