"""`tilewright selfplay`: many games of one player against itself."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import output, series
from tilewright.cli.options import (
    Cluster,
    Json,
    OptionalLexicon,
    OptionalRules,
    Seconds,
    Seed,
    Threads,
    load_game,
    text_option,
)

if TYPE_CHECKING:
    from tilewright.arena.matches import SelfPlay

app = typer.Typer()


@app.command()
def selfplay(
    player: Annotated[str, typer.Argument(metavar="[PLAYER]", help=f"{series.PLAYERS_HELP}.")] = "static",
    games: Annotated[
        int | None,
        typer.Option("--games", metavar="N", min=1, help="The default is 1,000, or what fits in --seconds."),
    ] = None,
    seats: Annotated[int, typer.Option("--seats", metavar="N", help="Players in a game, 2 to 4.")] = 2,
    positions: Annotated[
        str | None, text_option("--positions", "FILE.npz", "Write NumPy arrays with a row for each turn.")
    ] = None,
    shard_turns: Annotated[
        int | None,
        typer.Option(
            "--shard-turns",
            metavar="N",
            min=1,
            help="Start another file after the game that reaches N rows; by default, 128 MB.",
        ),
    ] = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    seed: Seed = None,
    save: series.SaveGames = None,
    threads: Threads = None,
    cluster: Cluster = None,
    seconds: Seconds = None,
    json: Json = False,
) -> None:
    """Play many games of one player against itself."""
    from tilewright.arena import matches

    ruleset, words = load_game(rules, lexicon)
    (mover,) = series.load_players([player], ruleset, words)
    if games is None and seconds is None:
        games = matches.DEFAULT_GAMES

    def play(progress: Callable[["SelfPlay"], object], stop: threading.Event) -> "SelfPlay":
        return matches.selfplay(
            mover,
            games=games,
            seats=seats,
            positions=positions,
            shard_turns=shard_turns,
            rules=ruleset,
            lexicon=words,
            seed=seed,
            save_to=save,
            threads=threads,
            cluster=cluster,
            seconds=seconds,
            progress=progress,
            stop=stop,
        )

    try:
        series.run_series(play, games, seconds, _brief, _show, json)
    except typer.Exit:  # Ctrl-C, which keeps the games so far.
        _note_files(positions)
        raise
    _note_files(positions)


def _note_files(positions: str | None) -> None:
    if positions:
        from tilewright.arrays.archives import about, shard_files

        paths = list(shard_files(positions))
        place = f"{len(paths):,} shards, {paths[0]} to {paths[-1]}" if paths[1:] else positions
        output.note(f"Wrote {sum(about(path)['turns'] for path in paths):,} positions to {place}.")


def _brief(result: "SelfPlay") -> str:
    return f"{result.games:,} games, {result.mean_score:.1f} points a player"


def _show(result: "SelfPlay") -> None:
    output.say(f"{result.player} against itself: {result.games:,} games, seed {result.seed}")
    print(f"Mean score         {result.mean_score:.1f}")
    print(f"First player wins  {result.first_player_win_rate:.1%}")
