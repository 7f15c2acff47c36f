"""What the benchmarks share: their options, CPU clocks, and MAGPIE as a black box."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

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
    tables: tuple[str, ...] = ()
    """Settings that turn on tables beyond the word map."""

    def call(self, *arguments: str, text: str = "") -> Finished:
        command = [str(self.folder / "bin/magpie"), *arguments, "-savesettings", "false"]
        return run_process(command, text=text, folder=self.folder)

    def run(self, commands: Iterable[str], *settings: str) -> Finished:
        """Feed commands to one MAGPIE on one thread. With no commands, this measures its start-up."""
        start = ["set", "-mode", "sync", "-lex", self.lexicon, "-threads", "1", "-hr", "false"]
        text = "".join(f"{command}\n" for command in commands)
        return self.call(*start, *self.tables, *settings, text=text)


def options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--magpie", type=Path, metavar="FOLDER", help="a ready MAGPIE to compare with")
    parser.add_argument("--magpie-lexicon", default="CSWTW", help="what our list is called there")
    parser.add_argument(
        "--fastest-magpie",
        type=Path,
        metavar="FOLDER",
        help="a second one for self-play and rollouts, with whichever of its .rit and .wit tables it has",
    )
    parser.add_argument(
        "--baseline", type=Path, metavar="SRC", help="likewise the compiled `src` of another Tilewright"
    )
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


def race(
    arguments: argparse.Namespace,
    name: str,
    work: object,
    magpie_rate: Callable[[Magpie], float],
    rounds: int,
) -> None:
    """Print each engine's median rate. They take turns, and a ratio is taken within each round.

    Each Tilewright runs `rate(work)` of the benchmark `name` in a process of its own.
    """

    def ours(**environment: str) -> float:
        code = f"from benchmarks.{name} import rate; print(rate({work!r}))"
        command = [sys.executable, "-c", code]
        return float(subprocess.check_output(command, cwd=ROOT, env=os.environ | environment))

    engines = {"Tilewright": ours, "Its plain kernel": partial(ours, TILEWRIGHT_KERNEL="plain")}
    if arguments.baseline:
        if not (arguments.baseline / "tilewright").is_dir():
            sys.exit(f"{arguments.baseline} has no folder `tilewright`")
        engines["The baseline"] = partial(ours, PYTHONPATH=str(arguments.baseline.resolve()))
    if magpie := magpie_from(arguments):
        engines["MAGPIE, word map"] = partial(magpie_rate, magpie)
    if folder := arguments.fastest_magpie:
        lexicon = arguments.magpie_lexicon
        kinds = [kind for kind in ("rit", "wit") if (folder / f"data/lexica/{lexicon}.{kind}").exists()]
        fastest = Magpie(folder.resolve(), lexicon, tuple(w for kind in kinds for w in (f"-{kind}", "true")))
        engines[", ".join(["Second MAGPIE", "word map", *kinds])] = partial(magpie_rate, fastest)

    turns = [[rate() for rate in engines.values()] for _ in range(rounds)]
    first, *others = zip(*turns, strict=True)
    print(f"Medians of {rounds} rounds. Tilewright: {median(first):,.0f} a CPU second")
    for engine, rates in zip(list(engines)[1:], others, strict=True):
        ratios = [our / their for our, their in zip(first, rates, strict=True)]
        print(
            f"{engine}: {median(rates):,.0f}; Tilewright is {median(ratios):.2f}× as fast "
            f"({min(ratios):.2f} to {max(ratios):.2f}, round by round)"
        )


def read_cases(arguments: argparse.Namespace, name: str) -> list[dict]:
    """The cases in a JSON Lines file such as `moves.jsonl`."""
    path = arguments.cases / name
    if not path.exists():
        path = ROOT / "tests/fixtures" / name
    return [json.loads(line) for line in path.read_text().splitlines()]
