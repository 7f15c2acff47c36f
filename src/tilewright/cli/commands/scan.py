"""`tilewright scan`: the position in a screenshot."""

from typing import Annotated

import typer

from tilewright import files
from tilewright.cli import output
from tilewright.cli.options import Json, OptionalLexicon, OptionalRules, Scores, check_target, text_option
from tilewright.cli.pictures import load_picture, warn_of
from tilewright.game import cgp, drawing
from tilewright.game.draft import draft_state
from tilewright.game.grid import read_scores

app = typer.Typer()


@app.command()
def scan(
    picture: Annotated[str, typer.Argument(help="A PNG, JPEG or WebP file, or - for standard input.")],
    rules: OptionalRules = None,
    lexicon: OptionalLexicon = None,
    save_rules: Annotated[
        str | None, text_option("--save-rules", "FILE", "Write the rules that were found, as a rule file.")
    ] = None,
    scores: Scores = None,
    json: Json = False,
) -> None:
    """Read the board and the rack in a screenshot."""
    if save_rules is not None:
        check_target(save_rules)
    reading = load_picture(
        picture, rules, lexicon, None if scores is None else read_scores(scores, "--scores")
    )
    warn_of(reading, picture)
    draft = reading.draft
    for problem in draft.problems:
        output.warn(problem.message)
    if save_rules is not None:
        files.write_atomically(save_rules, reading.rules.to_toml())
    if json:
        output.print_json(reading)
        return
    *lines, last = drawing.text(draft_state(draft), colour=output.use_colour()).split("\n")
    output.say(
        "\n".join([*lines, last if reading.scores else "Scores: unknown", f"Rules: {reading.rules.name}"])
    )
    output.say(f"CGP: {draft.to_cgp()}")
    if not (cgp.can_name(reading.rules) or save_rules):
        output.note("This CGP needs its rules beside it: write them with --save-rules FILE.")
