"""`tilewright words`: judge words, and search a word list."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright.cli import output
from tilewright.cli.options import Json, OptionalLexicon, OptionalRules, load_lexicon
from tilewright.cli.word_search import Search, takes_search
from tilewright.errors import TilewrightError

if TYPE_CHECKING:
    from tilewright.words.finder import FoundWord, FoundWords, WordFinder

app = typer.Typer(help="Judge words, and find anagrams, patterns and hooks.", no_args_is_help=True)

_LEAST_ROOM = 20


class Sort(StrEnum):
    alphabetical = "alphabetical"
    length = "length"
    score = "score"
    chance = "chance"
    shortest = "shortest"
    alphagram = "alphagram"
    probability = "probability"


Rack = Annotated[
    str, typer.Argument(help="Tiles in any case, with ? for a blank and [AEI] for one of those.")
]
Words = Annotated[list[str], typer.Argument(help="One word or more, in any case.")]
SortOption = Annotated[
    Sort, typer.Option("--sort", help="The order; by length, score or chance, the greatest comes first.")
]
Top = Annotated[int | None, typer.Option("--top", metavar="N", min=1, help="Show only the first N words.")]
Length = Annotated[int | None, typer.Option("--length", metavar="N", min=1, help="Exactly N tiles.")]
MinLength = Annotated[int | None, typer.Option("--min-length", metavar="N", min=1, help="N tiles or more.")]
MaxLength = Annotated[int | None, typer.Option("--max-length", metavar="N", min=1, help="N tiles or fewer.")]
WithHooks = Annotated[bool, typer.Option("--hooks", help="Show each word's hooks and probability order.")]
Grouped = Annotated[bool, typer.Option("--alphagrams", help="Group the words by alphagram.")]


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
    hooks: WithHooks = False,
    alphagrams: Grouped = False,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """List the words that use every tile of a rack. * stands for any number of further tiles."""
    finder = _finder(lexicon, rules)
    _Listing(finder, top, hooks, alphagrams, json).show(finder.anagrams(rack, order=sort.value))


@app.command()
def within(
    rack: Rack,
    length: Length = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    sort: SortOption = Sort.length,
    top: Top = None,
    hooks: WithHooks = False,
    alphagrams: Grouped = False,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """List the words that use some or all of the tiles of a rack."""
    least, most = _lengths(length, min_length, max_length)
    finder = _finder(lexicon, rules)
    found = finder.within(rack, min_length=least, max_length=most, order=sort.value)
    _Listing(finder, top, hooks, alphagrams, json).show(found)


@app.command()
def matching(
    pattern: Annotated[str, typer.Argument(help="Such as 'Q[^U]*'. Quote it, to keep it from the shell.")],
    length: Length = None,
    min_length: MinLength = None,
    max_length: MaxLength = None,
    sort: SortOption = Sort.alphabetical,
    top: Top = None,
    hooks: WithHooks = False,
    alphagrams: Grouped = False,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """List the words that fit a pattern.

    ? or . is any one tile, * any run of tiles or none, [AEI] one of those and [^AEI] any other.
    """
    least, most = _lengths(length, min_length, max_length)
    finder = _finder(lexicon, rules, pattern)
    found = finder.matching(pattern, min_length=least, max_length=most, order=sort.value)
    _Listing(finder, top, hooks, alphagrams, json).show(found)


@app.command()
@takes_search
def search(
    conditions: Search,
    sort: Annotated[
        Sort | None,
        typer.Option("--sort", help="The default is alphabetical, or probability with --probability."),
    ] = None,
    top: Top = None,
    hooks: WithHooks = False,
    alphagrams: Grouped = False,
    plain: Annotated[bool, typer.Option("--plain", help="Write only the words, one a line.")] = False,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """List the words that meet every condition given."""
    if plain and (json or hooks):
        raise TilewrightError("--plain writes the words alone, so it cannot go with --json or --hooks")
    finder = _finder(lexicon, rules, conditions.pattern or "")
    found = conditions.found_by(
        finder, (sort or (Sort.probability if conditions.probability else Sort.alphabetical)).value
    )
    if plain:
        texts = found.by_alphagram() if alphagrams else (each.word for each in found[:top])
        print("".join(f"{text}\n" for text in islice(texts, top)), end="")
    else:
        _Listing(finder, top, hooks, alphagrams, json, conditions.blanks).show(found)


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


@dataclass
class _Listing:
    """How the words that a search found are to be written."""

    finder: WordFinder
    top: int | None
    hooks: bool
    alphagrams: bool
    json: bool
    blanks: int = 2

    def show(self, found: FoundWords) -> None:
        from tilewright.words.listing import in_detail

        shown = (found.grouped() if self.alphagrams else found)[: self.top]
        if self.json:
            words = [
                in_detail(self.finder, each, self.blanks) if self.hooks else each.as_dict() for each in shown
            ]
            output.print_json({"count": len(found), "words": words})
            return
        if shown:
            self._print_table(list(shown))
        count = f"{len(found):,} {'word' if len(found) == 1 else 'words'}"
        output.say(count if len(shown) == len(found) else f"{len(shown):,} of {count}")

    def _print_table(self, words: Sequence[FoundWord]) -> None:
        headings = ["Front", "Word", "Back", "Score", "Order"] if self.hooks else ["Word", "Score", "Chance"]
        align = "><<>>" if self.hooks else "<>>"
        rows = [[*self._cells(each), each.definition] for each in words]
        if self.alphagrams:
            headings, align = ["Alphagram", *headings], f"<{align}"
            for place, (each, row) in enumerate(zip(words, rows, strict=True)):
                row.insert(
                    0, "" if place and words[place - 1].alphagram == each.alphagram else each.alphagram
                )
        _print_defined(headings, rows, align)

    def _cells(self, found: FoundWord) -> Sequence[object]:
        from tilewright.words.listing import hook_letters, with_inner_hooks

        if not self.hooks:
            return found.tiles, found.score, _odds(found.chance)
        hooks, order = (
            self.finder.hooks(found.word),
            self.finder.probability_order(found.word, blanks=self.blanks),
        )
        word = with_inner_hooks(found.tiles, hooks)
        return hook_letters(hooks.front), word, hook_letters(hooks.back), found.score, order


def _shortened(text: str, room: int | None) -> str:
    return text if room is None or len(text) <= room else f"{text[: room - 3]}..."


def _odds(chance: float) -> str:
    if not chance:
        return "never"
    return f"1 in {1 / chance:,.0f}" if chance > 1e-12 else f"1 in {1 / chance:.1e}"


def _print_defined(headings: Sequence[str], rows: Sequence[Sequence[object]], align: str) -> None:
    """A table whose rows end with a definition or None. That column is left out if it would be empty."""
    if any(row[-1] for row in rows):
        taken = sum(
            max(len(str(cell)) for cell in column) + 2 for column in zip(headings, *rows, strict=False)
        )
        room = max(shutil.get_terminal_size().columns - taken, _LEAST_ROOM) if sys.stdout.isatty() else None
        cut = ([*row[:-1], _shortened(str(row[-1] or ""), room)] for row in rows)
        output.print_table([*headings, "Definition"], cut, align)
    else:
        output.print_table(headings, (row[:-1] for row in rows), align)
