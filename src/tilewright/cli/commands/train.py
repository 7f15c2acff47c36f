"""`tilewright train`: learn leave values and winning chances, or a network, for a word list and rules."""

import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
        "--output",
        "-o",
        metavar="FILE",
        help="Write .leaves, .klv2, .klv, .csv or .network; install nothing.",
    ),
]
Checkpoint = Annotated[
    str | None, typer.Option("--checkpoint", metavar="FILE", help="Keep the unfinished run in this file.")
]
Network = Annotated[
    bool, typer.Option("--network", help="Learn the evaluator's network, over the leave values in use.")
]
Games = Annotated[
    int | None,
    typer.Option("--games", metavar="N", help="Games to learn a network from; the default is 20,000."),
]
Start = Annotated[
    str | None,
    typer.Option(
        "--start", metavar="NAME|FILE", help="Begin from a network: a file, or a preset's such as classic."
    ),
]


@app.command()
def train(
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    racks: Racks = None,
    network: Network = False,
    games: Games = None,
    start: Start = None,
    target: Output = None,
    checkpoint: Checkpoint = None,
    seed: Seed = None,
    threads: Threads = None,
    seconds: Seconds = None,
    cluster: Cluster = None,
    json: Json = False,
) -> None:
    """Learn leave values, or a network, by self-play. Run it again to resume a stopped run."""
    if network and racks is not None:
        raise TilewrightError("--racks is for leave values: give a network --games")
    if not network and (games, start) != (None, None):
        raise TilewrightError("--games and --start are for --network")
    game = load_game(rules, lexicon)
    limits = {"seconds": seconds, "threads": threads, "cluster": cluster}
    with _stopped_by_signals() as stop:
        if network:
            _train_network(game, games, start, seed or 0, target, checkpoint, json, stop=stop, **limits)
        else:
            _train_leaves(game, racks, seed or 0, target, checkpoint, json, stop=stop, **limits)
    if stop.is_set():
        raise typer.Exit(output.INTERRUPTED)


def _train_leaves(
    game: tuple["Rules", "Lexicon"],
    racks: int | None,
    seed: int,
    target: str | None,
    checkpoint: str | None,
    json: bool,
    **limits: Any,
) -> None:
    from tilewright.evaluation.values import installed
    from tilewright.training import leaves as training

    if target is not None:
        _check_output(target, game[0])
    racks = training.DEFAULT_RACKS if racks is None else racks
    checkpoint = _checkpoint(checkpoint, installed.own_path(*game), f".{racks}.{seed}")
    began = time.monotonic()
    with output.progress("Training", 1) as update:
        result = training.train(
            *game,
            racks=racks,
            seed=seed,
            checkpoint=checkpoint,
            progress=lambda so_far: update(so_far.done, text=_counts(so_far)),
            **limits,
        )
        saved = _keep(result, game[1], target, checkpoint)
    if json:
        output.print_json(result.as_dict() | {"file": saved})
    else:
        _show(result)
    _sum_up(result.done, began, saved, target)


def _train_network(
    game: tuple["Rules", "Lexicon"],
    games: int | None,
    start: str | None,
    seed: int,
    target: str | None,
    named: str | None,
    json: bool,
    **limits: Any,
) -> None:
    """A checkpoint that the user has `named` outlives the run, so that a longer one can go on from it."""
    from tilewright.evaluation.leaves import Leaves
    from tilewright.evaluation.network import shipped_network
    from tilewright.evaluation.networks import installed, weights
    from tilewright.training import network as training

    if target is not None:
        if Path(target).suffix.lower() != weights.SUFFIX:
            raise TilewrightError(f"cannot write {target}: a network is written as {weights.SUFFIX}")
        check_target(target)
    output.warn(Leaves.default(*game).note)
    checkpoint = _checkpoint(named, installed.own_path(*game), f".{seed}")
    began, saved = time.monotonic(), None
    with output.progress("Training", 1) as update:
        result = training.train_network(
            *game,
            games=training.DEFAULT_GAMES if games is None else games,
            start=start and (shipped_network(start) or start),
            seed=seed,
            checkpoint=checkpoint,
            progress=lambda so_far: update(so_far.done, text=f"{so_far.games:,} games"),
            **limits,
        )
    if result.network and target is not None:
        result.network.save(saved := target)
    elif result.finished:
        saved = str(result.install())
    if result.finished and named is None:
        Path(checkpoint).unlink()
    if json:
        output.print_json(result.as_dict() | {"file": saved})
    else:
        output.say(f"{game[1].name}-{game[0].name}: {result.games:,} games")
    _sum_up(result.done, began, saved, target)


def _checkpoint(named: str | None, own: Path, run: str) -> str:
    """Unless one is named, it lies beside the user's `own` file for this game."""
    if named is None:
        own.parent.mkdir(parents=True, exist_ok=True)
    path = str(own.with_suffix(f"{run}.checkpoint")) if named is None else named
    if Path(path).exists():
        output.note(f"Resuming from {path}")
    return path


def _sum_up(done: float, began: float, saved: str | None, target: str | None) -> None:
    output.note(f"Took {time.monotonic() - began:.1f} s.")
    if done < 1:
        output.note(f"Stopped at {done:.0%}. Run the same command again to go on.")
    if saved:
        output.note(f"Wrote {saved}" if target else f"Installed for this word list and rules: {saved}")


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
