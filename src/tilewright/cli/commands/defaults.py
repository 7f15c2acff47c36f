"""`tilewright defaults`: the word list and rules to use when none is named."""

from typing import Annotated

import typer

from tilewright.cli import output
from tilewright.cli.options import Json, OptionalLexicon, OptionalRules
from tilewright.storage import defaults as stored
from tilewright.words.pairing import NO_DEFAULTS, Defaults, pair

app = typer.Typer()


@app.command()
def defaults(
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    reset: Annotated[bool, typer.Option("--reset", help="First forget the defaults that were set.")] = False,
    json: Json = False,
) -> None:
    """Show or set the word list and rules to use when none is named."""
    given = stored.checked(lexicon, rules)
    old, warnings = (NO_DEFAULTS, []) if reset else stored.usable()
    new = Defaults(given.lexicon or old.lexicon, given.rules or old.rules)
    used = pair(None, None, new)
    if reset or given != NO_DEFAULTS:
        stored.save(new)
    if json:
        names = {"lexicon": used.lexicon.name, "rules": used.rules.name}
        output.print_json(names | {"default_lexicon": new.lexicon, "default_rules": new.rules})
    else:
        output.say(f"Word list: {used.lexicon.name}{_origin(new.lexicon, used.lexicon.name)}")
        output.say(f"Rules: {used.rules.name}{_origin(new.rules, used.rules.name)}")
    for warning in (*warnings, *used.notices):
        output.warn(warning)


def _origin(chosen: object, used: str) -> str:
    return (
        " (not set)"
        if chosen is None
        else ""
        if str(chosen).lower() == used.lower()
        else f" (set to {chosen})"
    )
