"""`tilewright ucgi`: the engine, for an interface or a game server."""

from typing import Annotated

import typer

from tilewright.cli.engine_options import LeavesOption
from tilewright.cli.options import OptionalLexicon, OptionalRules, Seed, Threads, text_option, user_defaults

app = typer.Typer()


@app.command()
def ucgi(
    player: Annotated[
        str | None,
        text_option(
            "--player", "PLAYER", "Who chooses the moves; by default, a search for as long as go says."
        ),
    ] = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    leaves: LeavesOption = None,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Speak the engine protocol UCGI on standard input and output."""
    from tilewright.players import specs
    from tilewright.ucgi.engine import Engine, Settings, own_streams

    lines, write = own_streams()
    mover = None if player is None else specs.player(player)
    settings = Settings(mover, lexicon, rules, leaves, threads, seed=seed or 0, defaults=user_defaults())
    Engine(settings, write).serve(lines)
