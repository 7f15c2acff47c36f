"""`tilewright words`: judge words, and search a word list."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import output
from tilewright.cli.options import Json, OptionalLexicon, OptionalRules, load_lexicon
from tilewright.errors import TilewrightError

if TYPE_CHECKING:
    from tilewright.words.finder import FoundWords, WordFinder

app = typer.Typer(help="Judge words, and find anagrams, patterns and hooks.", no_args_is_help=True)


class Sort(StrEnum):
    alphabetical = "alphabetical"
    length = "length"
    score = "score"
    chance = "chance"


Rack = Annotated[str, typer.Argument(help="Tiles in any case, with ? for a blank.")]
Words = Annotated[list[str], typer.Argument(help="One word or more, in any case.")]
SortOption = Annotated[Sort, typer.Option("--sort", help="The order; the greatest comes first.")]
Top = Annotated[int | None, typer.Option("--top", metavar="N", min=1, help="Show only the first N words.")]
Length = Annotated[int | None, typer.Option("--length", metavar="N", min=1, help="Exactly N tiles.")]
MinLength = Annotated[int | None, typer.Option("--min-length", metavar="N", min=1, help="N tiles or more.")]
MaxLength = Annotated[int | None, typer.Option("--max-length", metavar="N", min=1, help="N tiles or fewer.")]


@app.command()
def judge(
    words: Words, lexicon: OptionalLexicon = None, rules: OptionalRules = None, json: Json = False
) -> None:
    """Say whether the list has all the words of a play."""
    finder = _finder(lexicon, rules, *words)
    verdict = finder.judge(words)
    if json:
        output.print_json(verdict)
        return
    if verdict.valid:
        output.say(f"Valid in {finder.lexicon.name}: {', '.join(verdict.words)}")
    else:
        output.say(f"Not valid in {finder.lexicon.name}: {', '.join(verdict.invalid)}")
    for word in verdict.words:
        if definition := finder.lexicon.definition(word):
            output.say(f"{word}: {definition}")


@app.command()
def anagrams(
    rack: Rack,
    sort: SortOption = Sort.alphabetical,
    top: Top = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """List the words that use every tile of a rack."""
    _show(_finder(lexicon, rules).anagrams(rack, order=sort.value), top, json)


@app.command()
def within(
    rack: Rack,
    length: Length = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    sort: SortOption = Sort.length,
    top: Top = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """List the words that use some or all of the tiles of a rack."""
    least, most = _lengths(length, min_length, max_length)
    _show(
        _finder(lexicon, rules).within(rack, min_length=least, max_length=most, order=sort.value), top, json
    )


@app.command()
def matching(
    pattern: Annotated[str, typer.Argument(help="Such as 'Q[^U]*'. Quote it, to keep it from the shell.")],
    length: Length = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    sort: SortOption = Sort.alphabetical,
    top: Top = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """List the words that fit a pattern.

    ? or . is any one tile, * any run of tiles or none, [AEI] one of those and [^AEI] any other.
    """
    least, most = _lengths(length, min_length, max_length)
    found = _finder(lexicon, rules, pattern).matching(
        pattern, min_length=least, max_length=most, order=sort.value
    )
    _show(found, top, json)


@app.command()
def hooks(
    words: Words, lexicon: OptionalLexicon = None, rules: OptionalRules = None, json: Json = False
) -> None:
    """List the tiles that can go before and after each word."""
    finder = _finder(lexicon, rules, *words)
    results = [finder.hooks(word) for word in words]
    if json:
        output.print_json({"hooks": results})
        return
    rows = [
        (" ".join(each.front), each.word + ("" if each.valid else "*"), " ".join(each.back), each.definition)
        for each in results
    ]
    _print_defined(("Front", "Word", "Back"), rows, "><<")
    if not all(each.valid for each in results):
        output.say(f"* not a word in {finder.lexicon.name}")


def _finder(lexicon: str | None, rules: str | None, *words: str) -> WordFinder:
    from tilewright.rules.tiles import describe_folding
    from tilewright.words.finder import WordFinder

    finder = WordFinder(load_lexicon(lexicon, rules))
    output.warn(describe_folding(finder.lexicon.tiles, words))
    return finder


def _lengths(exact: int | None, least: int | None, most: int | None) -> tuple[int, int | None]:
    if exact and (least or most):
        raise TilewrightError("--length cannot go with --min-length or --max-length")
    return exact or least or 1, exact or most


def _show(found: FoundWords, top: int | None, json: bool) -> None:
    shown = found[:top]
    if json:
        output.print_json({"count": len(found), "words": [each.as_dict() for each in shown]})
        return
    if shown:
        rows = [(each.tiles, each.score, _odds(each.chance), each.definition) for each in shown]
        _print_defined(("Word", "Score", "Chance"), rows, "<>>")
    count = f"{len(found):,} {'word' if len(found) == 1 else 'words'}"
    output.say(count if len(shown) == len(found) else f"{len(shown):,} of {count}")


def _odds(chance: float) -> str:
    if not chance:
        return "never"
    return f"1 in {1 / chance:,.0f}" if chance > 1e-12 else f"1 in {1 / chance:.1e}"


def _print_defined(headings: Sequence[str], rows: Sequence[Sequence[object]], align: str) -> None:
    """A table whose rows end with a definition or None. That column is left out if it would be empty."""
    if any(row[-1] for row in rows):
        output.print_table([*headings, "Definition"], ([*row[:-1], row[-1] or ""] for row in rows), align)
    else:
        output.print_table(headings, (row[:-1] for row in rows), align)
