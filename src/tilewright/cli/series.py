"""What the commands that run batches of jobs share: their options, and showing a series of games."""

import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tilewright.cli import output
from tilewright.players.protocol import Contestant
from tilewright.rules.ruleset import Rules

if TYPE_CHECKING:
    from tilewright.arena.matches import Match, SelfPlay
    from tilewright.arena.tournaments import Tournament
    from tilewright.words.lexicon import Lexicon

PLAYERS_HELP = (
    "beginner, casual, club, greedy, static[:leaves=FILE], learned, champion[:seconds=S or :clock=S],"
    " FILE.py:NAME or ucgi:command=PROGRAM"
)

SaveGames = Annotated[
    str | None, typer.Option("--save", metavar="FOLDER", help="Write each game there as GCG.")
]

_Result = TypeVar("_Result", "Match", "SelfPlay", "Tournament")


def load_players(
    specs: Iterable[str], rules: Rules, lexicon: "Lexicon", *, run_bots: bool = True
) -> list["Contestant"]:
    """The players, with a warning if their leave values were not made for this game."""
    from tilewright.cli.first_use import tell_of
    from tilewright.evaluation.leaves import Leaves
    from tilewright.evaluation.network import network_from
    from tilewright.players.levels import Amateur, Engine, Learned
    from tilewright.players.specs import player, unloaded

    players = list(map(player if run_bots else unloaded, specs))
    players = [mover.ready_for(rules, lexicon) if isinstance(mover, Engine) else mover for mover in players]
    for mover in players:
        if isinstance(mover, Engine) and not isinstance(mover, Amateur) and isinstance(mover.leaves, Leaves):
            tell_of(mover.leaves, rules, lexicon)
        if isinstance(mover, Learned):
            output.warn(network_from(mover.network, rules, lexicon).note)
    return players


def run_series(
    run: Callable[..., _Result],
    games: int | None,
    seconds: float | None,
    brief: Callable[[_Result], str],
    show: Callable[[_Result], None],
    json: bool,
) -> None:
    """Call `run(progress=, stop=)` under a progress bar and write its result, or as much as there is."""
    from tilewright.jobs.pool import ClusterError

    stop, start = threading.Event(), time.monotonic()
    latest: list[_Result] = []

    def report(update: output.Update, result: _Result) -> None:
        latest[:] = [result]
        by_clock = (time.monotonic() - start) / seconds if seconds else 0
        update(max(result.games / games if games else 0, by_clock), text=brief(result))

    def write(result: _Result) -> None:
        if json:
            output.print_json(result)
        elif result.games:
            show(result)
            elapsed = time.monotonic() - start
            output.note(f"Took {elapsed:.1f} s: {result.games / elapsed:,.1f} games a second.")
        else:
            print("No game was finished.")

    try:
        with _ending_gently(), output.progress("Playing", 1) as update:
            result = run(progress=partial(report, update), stop=stop)
    except ClusterError:
        if latest and latest[0].games:
            write(latest[0])
        raise
    write(result)
    if stop.is_set():
        raise typer.Exit(output.INTERRUPTED)


@contextmanager
def _ending_gently() -> Iterator[None]:
    """Take SIGTERM or a closed terminal as Ctrl-C, so that the games are kept and no engine is left."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    before = {
        each: signal.signal(each, signal.default_int_handler)
        for each in endings
        if signal.getsignal(each) != signal.SIG_IGN  # As under nohup.
    }
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
