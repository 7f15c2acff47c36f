"""A real Dask scheduler and worker processes, listening on loopback alone."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
_START_SECONDS = 120


class Loopback:
    """Its processes run in `folder`, with a Tilewright home of their own, as on another machine."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._processes: list[subprocess.Popen] = []

    def __enter__(self) -> "Loopback":
        details = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(details))
        deadline = time.monotonic() + _START_SECONDS
        while not (details.exists() and details.read_text().rstrip().endswith("}")):
            if self.scheduler.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"the scheduler did not start: {(self._folder / 'log').read_text()}")
            time.sleep(0.05)
        self.address = json.loads(details.read_text())["address"]
        return self

    def add_worker(self) -> subprocess.Popen:
        """One process with one thread, which nothing restarts."""
        return self._start("worker", self.address, "--nthreads", "1", "--no-nanny")

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.wait()

    def _start(self, role: str, *arguments: str) -> subprocess.Popen:
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *_LOOPBACK]
        places = {"TILEWRIGHT_HOME": str(self._folder), "DASK_TEMPORARY_DIRECTORY": str(self._folder)}
        with (self._folder / "log").open("a") as log:
            process = subprocess.Popen(
                command, cwd=self._folder, env=os.environ | places, stdout=log, stderr=log
            )
        self._processes.append(process)
        return process
