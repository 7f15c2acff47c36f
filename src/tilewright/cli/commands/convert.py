"""`tilewright convert`: games, word lists and leave values from one format to another."""

from typing import Annotated

import typer

from tilewright.cli import output
from tilewright.cli.options import Encoding, OptionalLexicon, OptionalRules, load_as_named, user_defaults
from tilewright.cli.records import Brackets, Portable, load_record, write_record
from tilewright.errors import TilewrightError
from tilewright.files import kind_of
from tilewright.words import stored
from tilewright.words.pairing import rules_of

app = typer.Typer()

_GAME, _WORDS, _LEAVES = "a game", "a word list", "leave values"
_WRITTEN = {
    ".gcg": _GAME,
    **dict.fromkeys((".txt", ".kwg", ".lexicon"), _WORDS),
    **dict.fromkeys((".leaves", ".klv2", ".klv", ".csv"), _LEAVES),
}
# A .txt or .csv file could hold anything, so as an input it is taken for what the output needs.
_READ = {
    **dict.fromkeys((".gcg", ".json"), _GAME),
    **dict.fromkeys((".kwg", ".dawg", ".lexicon"), _WORDS),
    **dict.fromkeys((".leaves", ".klv", ".klv2"), _LEAVES),
}


@app.command()
def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help="A file, or an installed word list.")],
    target: Annotated[str, typer.Argument(metavar="OUT", help=f"The file to write: {', '.join(_WRITTEN)}.")],
    portable: Portable = False,
    brackets: Brackets = True,
    encoding: Encoding = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
) -> None:
    """Convert a game, a word list or leave values. The extensions say which, and to what."""
    kind = _WRITTEN.get(kind_of(target))
    if kind is None:
        raise TilewrightError(
            f"cannot tell what to write in {target}: end it in one of {', '.join(_WRITTEN)}"
        )
    given = _WORDS if stored.find(source) else _READ.get(kind_of(source), kind)
    if given != kind:
        raise TilewrightError(f"{source} holds {given}, but {target} would hold {kind}")
    for_games = {
        "--portable": portable,
        "--lexicon": lexicon,
        "--no-brackets": not brackets,
        "--encoding": encoding,
    }
    if kind != _GAME and (flag := next(filter(for_games.get, for_games), None)):
        raise TilewrightError(f"{flag} is for games, not for {kind}")
    if kind == _GAME:
        write_record(load_record(source, rules, lexicon, encoding), target, portable, brackets)
    elif kind == _WORDS:
        from tilewright.words.installed import export_list

        export_list(source, load_as_named(source, rules or None), target)
    else:
        from tilewright.evaluation.leaves import Leaves

        Leaves.load(source, rules_of(rules or None, None, user_defaults())).save(target)
    output.note(f"wrote {target}")
