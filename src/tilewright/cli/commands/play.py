"""`tilewright play`: a game in the terminal."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import output, series
from tilewright.cli.options import OptionalLexicon, OptionalRules, Seed, text_option
from tilewright.errors import TilewrightError
from tilewright.rules.ruleset import CHALLENGE_RULES

if TYPE_CHECKING:
    from tilewright.players.duel import Duel

app = typer.Typer()

_DEFAULT_OPPONENT = "casual"


@app.command()
def play(
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PLAYER]...",
            help=f"Who plays, in order: human[:NAME], {series.PLAYERS_HELP}. "
            f"If none is human, you go first. The default is {_DEFAULT_OPPONENT}.",
        ),
    ] = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    challenge: Annotated[
        str | None,
        text_option("--challenge", "RULE", f"In place of that of the rules: {', '.join(CHALLENGE_RULES)}."),
    ] = None,
    seed: Seed = None,
    save: Annotated[
        str | None,
        typer.Option("--save", metavar="FILE", help="Save here after each move; FILE.gcg is a game record."),
    ] = None,
    resume: Annotated[
        str | None, typer.Option("--resume", metavar="FILE|last", help="Go on with a saved game.")
    ] = None,
) -> None:
    """Play in the terminal, against the machine or other people."""
    from tilewright.cli.table.dialogue import Dialogue
    from tilewright.cli.table.sitting import Sitting

    if resume is None:
        sitting = Sitting.begin(
            players or [_DEFAULT_OPPONENT], rules, lexicon, seed, challenge and challenge.lower()
        )
    elif rules is not None or seed is not None or challenge is not None:
        raise TilewrightError(
            "a resumed game keeps its rules and its seed: leave out --rules, --challenge and --seed"
        )
    else:
        sitting = Sitting.resume(resume, players or [], lexicon)
    if save is not None:
        sitting.save_to(save)
    game = sitting.game
    output.say(f"Rules: {game.rules.name}. Words: {game.lexicon.name}. Challenges: {game.rules.challenge}.")
    print("Type a move such as 8G HANDY (across) or G8 HANDY (down), or hint, help or quit.")
    try:
        Dialogue(sitting).run()
    finally:
        if sitting.duel.is_over:
            _keep(sitting.duel)
        if sitting.is_saved:
            command = "review" if sitting.duel.is_over else "play --resume"
            output.say(f"Saved. Next: tilewright {command} {shlex.quote(str(sitting.path))}")


def _keep(duel: "Duel") -> None:
    from tilewright.study.filing import keep_played

    try:
        output.say(f"It is game {keep_played(duel).id} of `tilewright games`.")
    except (TilewrightError, OSError) as error:
        output.warn(f"cannot keep it among your games: {error}")
