"""The options of a word search, which `words search` and `study add` share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright.cli.options import gathering, text_option

if TYPE_CHECKING:
    from tilewright.words.finder import FoundWords, Order, WordFinder


def _range(name: str, text: str) -> Any:
    return text_option(name, "RANGE", text)


@dataclass
class Search:
    """The arguments of `WordFinder.search`. A range is written 7, 7-8, 7- or -8."""

    anagram: Annotated[
        str | None, text_option("--anagram", "RACK", "All these tiles; ? is a blank, [AE] a set, * any more.")
    ] = None
    within: Annotated[str | None, text_option("--within", "RACK", "Some or all of these tiles.")] = None
    pattern: Annotated[str | None, text_option("--pattern", "PATTERN", "Such as 'Q[^U]*'.")] = None
    length: Annotated[str | None, _range("--length", "In tiles, such as 7, 7-8, 7- or -8.")] = None
    includes: Annotated[str | None, text_option("--includes", "TILES", "Has all of these.")] = None
    excludes: Annotated[str | None, text_option("--excludes", "TILES", "Has none of these.")] = None
    vowels: Annotated[str | None, _range("--vowels", "The number of vowels.")] = None
    distinct: Annotated[str | None, _range("--distinct", "The number of different tiles.")] = None
    points: Annotated[str | None, _range("--points", "The face value.")] = None
    anagram_count: Annotated[str | None, _range("--anagram-count", "The words of its alphagram.")] = None
    probability: Annotated[
        str | None, _range("--probability", "Its place by probability within its length, such as 1-500.")
    ] = None
    blanks: Annotated[
        int, typer.Option("--blanks", metavar="N", min=0, max=2, help="The blanks that probability allows.")
    ] = 2
    ties: Annotated[bool, typer.Option("--ties", help="Widen --probability to words just as likely.")] = False
    takes_prefix: Annotated[
        str | None, text_option("--takes-prefix", "TILES", "Is a word with these in front too.")
    ] = None
    takes_suffix: Annotated[
        str | None, text_option("--takes-suffix", "TILES", "Is a word with these behind too.")
    ] = None
    in_list: Annotated[str | None, text_option("--in", "NAME|FILE", "Is in this list too.")] = None
    not_in_list: Annotated[str | None, text_option("--not-in", "NAME|FILE", "Is not in this list.")] = None
    meaning: Annotated[str | None, text_option("--meaning", "TEXT", "Has this in its definition.")] = None

    @property
    def has_conditions(self) -> bool:
        return any(isinstance(value, str) for value in vars(self).values())

    def found_by(self, finder: "WordFinder", order: "Order") -> "FoundWords":
        """Whatever is amiss with another list is said."""
        from tilewright.cli.options import report_skipped
        from tilewright.words.lexicon import Lexicon

        arguments: dict[str, Any] = dict(vars(self))
        for name in "in_list", "not_in_list":
            if (source := arguments[name]) is not None:
                arguments[name] = Lexicon.load(source, finder.lexicon.tiles)
                report_skipped(source, arguments[name])
        return finder.search(**arguments, order=order)


def takes_search(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `Search`, as its first parameter. Goes under `@app.command`."""
    return gathering(Search, command)
