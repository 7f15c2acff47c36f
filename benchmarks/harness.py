"""What the benchmarks share: their options, CPU clocks, and MAGPIE as a black box."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Finished:
    output: str
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def run_process(command: list[str], *, text: str = "", folder: Path | None = None) -> Finished:
    """Run a command with `text` as its input, and measure that process alone."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        given.write(text)
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=output, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        return Finished(output.read(), usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def cpu_seconds(work: Callable[[], object]) -> float:
    """The CPU time that this process, all threads together, spends on `work`."""
    start = time.process_time()
    work()
    return time.process_time() - start


@dataclass(frozen=True)
class Magpie:
    """A ready MAGPIE folder: bin/magpie, and our `english` list in data/lexica under a CSW name."""

    folder: Path
    lexicon: str

    def call(self, *arguments: str, text: str = "") -> Finished:
        command = [str(self.folder / "bin/magpie"), *arguments, "-savesettings", "false"]
        return run_process(command, text=text, folder=self.folder)

    def run(self, commands: Iterable[str], *settings: str) -> Finished:
        """Feed commands to one MAGPIE on one thread. With no commands, this measures its start-up."""
        start = ["set", "-mode", "sync", "-lex", self.lexicon, "-threads", "1", "-hr", "false"]
        return self.call(*start, *settings, text="".join(f"{command}\n" for command in commands))


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--magpie", type=Path, metavar="FOLDER", help="a ready MAGPIE to compare with")
    parser.add_argument("--magpie-lexicon", default="CSWTW", help="what our list is called there")
    parser.add_argument(
        "--cases",
        type=Path,
        metavar="FOLDER",
        default=ROOT.parent / "shared/cases",
        help="the full case files; the samples in tests/fixtures are used if they are not there",
    )
    return parser


def magpie_from(arguments: argparse.Namespace) -> Magpie | None:
    return Magpie(arguments.magpie.resolve(), arguments.magpie_lexicon) if arguments.magpie else None


def read_cases(arguments: argparse.Namespace, name: str) -> list[dict]:
    """The cases in a JSON Lines file such as `moves.jsonl`."""
    path = arguments.cases / name
    if not path.exists():
        path = ROOT / "tests/fixtures" / name
    return [json.loads(line) for line in path.read_text().splitlines()]
