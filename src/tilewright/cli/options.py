"""The options that commands share, and reading the rules and the lexicon that they name."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright.cli import output
from tilewright.errors import FormatError

if TYPE_CHECKING:
    from tilewright.rules.tiles import TileSet
    from tilewright.words.lexicon import Lexicon


def text_option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


def _check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds < math.inf:
        raise typer.BadParameter(f"{seconds} is not a number of seconds from 0.")
    return seconds


_LEXICON = text_option("--lexicon", "NAME|FILE", "An installed word list, or a file of words.")
_RULES = text_option("--rules", "NAME|FILE", "A preset, such as classic or wwf, or a rule file.")

LexiconOption = Annotated[str, _LEXICON]
RulesOption = Annotated[str, _RULES]
# For commands whose input may itself name the lexicon and the rules.
OptionalLexicon = Annotated[str | None, _LEXICON]
OptionalRules = Annotated[str | None, _RULES]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same result.")]
Threads = Annotated[
    int | None,
    typer.Option("--threads", metavar="N", min=1, help="Threads to use; the default is all cores."),
]
Seconds = Annotated[
    float | None,
    typer.Option("--seconds", metavar="S", callback=_check_seconds, help="Stop after this long."),
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Run on the workers of this Dask scheduler."),
]
Memory = Annotated[int, typer.Option("--memory", metavar="MB", help="The most memory to use.")]
Include = Annotated[
    list[str] | None, text_option("--include", "MOVE", "Judge this move too; may be repeated.")
]
Json = Annotated[bool, typer.Option("--json", help="Write the result as one line of JSON.")]
Batch = Annotated[
    str | None,
    text_option("--batch", "FILE", "Answer each line of a file, or of - (standard input), in JSON."),
]


def tiles_of(rules: str | None) -> "TileSet | None":
    """The tile set of `--rules`; without that option, None leaves it to the word list."""
    from tilewright.rules.ruleset import Rules

    return None if rules is None else Rules.load(rules).tiles


def load_lexicon(source: str, tiles: "TileSet | None" = None) -> "Lexicon":
    """`Lexicon.load`, saying on standard error what a file of words lost."""
    from tilewright.words.lexicon import Lexicon

    lexicon = Lexicon.load(source, tiles)
    report_skipped(source, lexicon)
    return lexicon


def report_skipped(source: str | None, lexicon: "Lexicon") -> None:
    from tilewright.words import stored
    from tilewright.words.word_list import describe_skipped

    if source and lexicon.skipped and not stored.find(source):
        output.warn(f"{source}: {describe_skipped(lexicon.skipped)}")
    elif lexicon.skipped and lexicon.name in stored.BUNDLED:
        output.warn(f"{lexicon.name} with {lexicon.tiles.name} tiles: {describe_skipped(lexicon.skipped)}")


def check_target(path: str) -> None:
    """Refuse, before any work, a file that could not be written after it."""
    if Path(path).is_dir() or not Path(path).absolute().parent.is_dir():
        raise FormatError(f"cannot write {path}: it is a folder, or its folder does not exist")
