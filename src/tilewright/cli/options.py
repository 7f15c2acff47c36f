"""The options that commands share, and reading the rules and the lexicon that they name."""

import functools
import inspect
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright.cli import output
from tilewright.errors import FormatError

if TYPE_CHECKING:
    from tilewright.rules.ruleset import Rules
    from tilewright.words.lexicon import Lexicon
    from tilewright.words.pairing import Defaults, RulesLike


def text_option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


def _check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds < math.inf:
        raise typer.BadParameter(f"{seconds} is not a number of seconds from 0.")
    return seconds


_LEXICON = text_option("--lexicon", "NAME|FILE", "An installed word list, or a file of words.")
_RULES = text_option("--rules", "NAME|FILE", "A preset, such as classic or wwf, or a rule file.")

# With neither, the input may name them, or else `load_game` chooses.
OptionalLexicon = Annotated[str | None, _LEXICON]
OptionalRules = Annotated[str | None, _RULES]
Encoding = Annotated[
    str | None,
    text_option("--encoding", "NAME", "Such as cp1250; the default is Unicode, or suits the tiles."),
]
Scores = Annotated[
    str | None, text_option("--scores", "A/B", "The scores, such as 120/95; the player on turn first.")
]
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


def gathering(
    kind: type, command: Callable[..., None], prepare: Callable[[Any, dict[str, Any]], None] | None = None
) -> Callable[..., None]:
    """`command`, with the fields of the dataclass `kind` as options. It gets them as its first parameter."""
    shared = inspect.signature(kind).parameters
    own = list(inspect.signature(command, eval_str=True).parameters.values())[1:]

    @functools.wraps(command)
    def gathered(**options: Any) -> None:
        first = kind(**{name: options.pop(name) for name in shared})
        if prepare:
            prepare(first, options)
        command(first, **options)

    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*shared.values(), *own)]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered


def user_defaults() -> "Defaults":
    from tilewright.storage import defaults

    found, warnings = defaults.usable()
    for warning in warnings:
        output.warn(warning)
    return found


def load_game(rules: "RulesLike", lexicon: str | None) -> tuple["Rules", "Lexicon"]:
    """What `--rules` and `--lexicon` come to, with the user's defaults. Whatever is amiss is said."""
    from tilewright.words.pairing import pair

    found = pair(rules, lexicon, user_defaults())
    for notice in found.notices:
        output.warn(notice)
    report_skipped(lexicon, found.lexicon)
    return found.rules, found.lexicon


def load_lexicon(source: str | None, rules: str | None) -> "Lexicon":
    """As `load_game`, for words alone. Unless rules are named or preferred, a list keeps its tiles."""
    if rules is None and source is not None and user_defaults().rules is None:
        return load_as_named(source, None)
    return load_game(rules, source)[1]


def load_as_named(source: str, rules: str | None) -> "Lexicon":
    """`Lexicon.load`, with no regard to the user's defaults, saying what a file of words lost."""
    from tilewright.words.lexicon import Lexicon

    lexicon = Lexicon.load(source, rules)
    report_skipped(source, lexicon)
    return lexicon


def report_skipped(source: str | None, lexicon: "Lexicon") -> None:
    from tilewright.rules.languages import language_of
    from tilewright.words import stored
    from tilewright.words.lexicon import language_in
    from tilewright.words.word_list import NO_TILES, describe_skipped

    if source and lexicon.skipped and not stored.find(source):
        output.warn(f"{source}: {describe_skipped(lexicon.skipped)}")
    elif lost := lexicon.skipped.get(NO_TILES):
        # A game in the list's own language may well lack a tile, as Swedish Wordfeud does W.
        language = language_in(lexicon)
        if not (language.is_sure and language.name == language_of(lexicon.tiles)):
            output.warn(
                f"{lexicon.name} with {lexicon.tiles.name} tiles: {describe_skipped({NO_TILES: lost})}"
            )


def check_target(path: str) -> None:
    """Refuse, before any work, a file that could not be written after it."""
    if Path(path).is_dir() or not Path(path).absolute().parent.is_dir():
        raise FormatError(f"cannot write {path}: it is a folder, or its folder does not exist")
