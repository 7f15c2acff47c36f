"""`tilewright train`: learn leave values and winning chances for a word list and rules."""

import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import output
from tilewright.cli.options import (
    Cluster,
    Json,
    OptionalLexicon,
    OptionalRules,
    Seconds,
    Seed,
    Threads,
    check_target,
    load_game,
)
from tilewright.errors import TilewrightError
from tilewright.evaluation.leaves import contents_of

if TYPE_CHECKING:
    from tilewright.rules.ruleset import Rules
    from tilewright.training.leaves import Training
    from tilewright.words.lexicon import Lexicon

app = typer.Typer(add_completion=False)

Racks = Annotated[
    int | None, typer.Option("--racks", metavar="N", help="Racks to judge; the default is 8 million.")
]
Output = Annotated[
    str | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write .leaves, .klv2, .klv or .csv, and install nothing."
    ),
]
Checkpoint = Annotated[
    str | None, typer.Option("--checkpoint", metavar="FILE", help="Keep the unfinished run in this file.")
]


@app.command()
def train(
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    racks: Racks = None,
    target: Output = None,
    checkpoint: Checkpoint = None,
    seed: Seed = None,
    threads: Threads = None,
    seconds: Seconds = None,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Learn leave values and winning chances by self-play. Run it again to resume a stopped run."""
    from tilewright.evaluation.values import installed
    from tilewright.training import leaves as training

    game = load_game(rules, lexicon)
    if target is not None:
        _check_output(target, game[0])
    racks, seed = training.DEFAULT_RACKS if racks is None else racks, seed or 0
    if checkpoint is None:
        own = installed.own_path(*game)
        own.parent.mkdir(parents=True, exist_ok=True)
        checkpoint = str(own.with_suffix(f".{racks}.{seed}.checkpoint"))
    if Path(checkpoint).exists():
        output.note(f"Resuming from {checkpoint}")
    start = time.monotonic()
    with _stopped_by_signals() as stop, output.progress("Training", 1) as update:
        result = training.train(
            *game,
            racks=racks,
            seed=seed,
            checkpoint=checkpoint,
            seconds=seconds,
            threads=threads,
            cluster=cluster,
            progress=lambda so_far: update(so_far.done, text=_counts(so_far)),
            stop=stop,
        )
        saved = _keep(result, game[1], target, checkpoint)
    if json:
        output.print_json(result.as_dict() | {"file": saved})
    else:
        _show(result)
    output.note(f"Took {time.monotonic() - start:.1f} s.")
    if not result.finished:
        output.note(f"Stopped at {result.done:.0%}. Run the same command again to go on.")
    if saved:
        output.note(f"Wrote {saved}" if target else f"Installed for this word list and rules: {saved}")
    if stop.is_set():
        raise typer.Exit(output.INTERRUPTED)


@contextlib.contextmanager
def _stopped_by_signals() -> Iterator[threading.Event]:
    """Ctrl-C and `kill` stop the run between two jobs, where it can be saved whole."""
    stop = threading.Event()
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in numbers}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _check_output(target: str, rules: "Rules") -> None:
    """Refuse before the work what would be refused after it."""
    from tilewright.evaluation.leaves import format_to_write
    from tilewright.evaluation.values import contents, stored

    if format_to_write(target) != stored.SUFFIX:
        contents.table_size(len(rules.tiles.letters), rules.rack_size)
    check_target(target)


def _keep(result: "Training", lexicon: "Lexicon", target: str | None, checkpoint: str) -> str | None:
    """An unfinished run's values are installed only if they rest on more racks than those in use."""
    from tilewright.training.leaves import beats_default

    if not contents_of(result.leaves).origin.racks:
        return None
    try:
        if target is None:
            return str(result.install()) if result.finished or beats_default(result.leaves, lexicon) else None
        result.leaves.save(target)
    except (OSError, TilewrightError):
        result.leaves.save(f"{checkpoint}.leaves")
        output.note(f"The values are kept in {checkpoint}.leaves")
        raise
    return target


def _counts(result: "Training") -> str:
    return f"{result.racks:,} racks, {result.games:,} games"


def _show(result: "Training") -> None:
    from tilewright.training.leaves import tile_values

    output.say(f"{result.leaves.name}: {_counts(result)}")
    values = sorted(tile_values(result.leaves).items(), key=lambda item: -item[1])
    for start in range(0, len(values), 7):
        output.say("  ".join(f"{tile:>2} {value:+5.1f}" for tile, value in values[start : start + 7]))
