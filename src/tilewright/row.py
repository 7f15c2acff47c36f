"""Moves across from one fixed square, by trie operations: the readable reference for the kernel.

Characters are taken as they are, so a row and a rack must spell as the trie does. For `Trie.from_file`
and a lexicon's view, that is in lower case.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tilewright.errors import FormatError
from tilewright.words.patterns import BLANK, Constraint, check_character
from tilewright.words.trie import Trie
from tilewright.words.trie_drawing import visible

__all__ = ["Column", "Row", "all_moves", "moves"]

_Words = TypeVar("_Words")


@dataclass(frozen=True, kw_only=True)
class Column:
    """A square of the row, with the letters directly above and below it, both read from top to bottom.

    `on` is the tile on the square, or None (also given as "") if it is empty.
    """

    above: str = ""
    on: str | None = None
    below: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.above, str) or not isinstance(self.below, str):
            raise TypeError("the letters above and below a column must be strings")
        if self.on == "":
            object.__setattr__(self, "on", None)
        if self.on is not None:
            check_character(self.on, "the tile on a column")
        if self.on == BLANK:
            raise FormatError(f"a blank on the row is given as the letter that it stands for, not as {BLANK}")


class Row(list[Column]):
    """A list of columns, from the starting square to the board's edge, that can draw itself."""

    def __str__(self) -> str:
        """The row between bars, with `.` for an empty square and the letters above and below in place."""
        height = max((len(column.above) for column in self), default=0)
        depth = max((len(column.below) for column in self), default=0)
        stacks = [
            [" "] * (height - len(column.above))
            + [visible(char) for char in column.above + (column.on or ".") + column.below]
            + [" "] * (depth - len(column.below))
            for column in self
        ]
        lines = [" ".join(stack[level] for stack in stacks) for level in range(height + 1 + depth)]
        return "\n".join(
            f"|{line}|" if level == height else f" {line}".rstrip() for level, line in enumerate(lines)
        )


def moves(words: Trie, n: int, rack: Iterable[str], row: Sequence[Column]) -> Trie:
    """Every word that can be played across from the first column with exactly `n` tiles of `rack`.

    The word has two letters or more and takes in the tiles that it runs into. Each new tile must make a
    word with any letters above and below it; words that were there before are not checked. The play
    need not touch anything. `?` on the rack is a blank.
    """
    if not isinstance(words, Trie):
        raise TypeError(
            f"words must be a Trie, not {type(words).__name__}: see Lexicon.trie, Trie.from_words"
        )
    gaps = [place for place, column in enumerate(row) if column.on is None]
    if not 1 <= n <= len(gaps):
        return Trie.empty()
    covered = row[: gaps[n]] if n < len(gaps) else row
    if len(covered) < 2:
        return Trie.empty()
    # The pattern pins the row's own tiles to their squares, so lending them to the rack frees none.
    tiles = [*rack, *(column.on for column in covered if column.on)]
    return words.filter_pattern([_allowed(words, column) for column in covered], rack=tiles)


def _allowed(words: Trie, column: Column) -> Constraint:
    if column.on:
        return frozenset(column.on)
    if column.above or column.below:
        return words.sandwichable_letters(column.above, column.below)
    return None


def all_moves(
    generator: Callable[[_Words, int, str, Sequence[Column]], Trie],
    words: _Words,
    rack: Iterable[str],
    row: Sequence[Column],
) -> Trie:
    """The union of `generator(words, n, rack, row)` for every n from 1 to the size of the rack."""
    tiles = "".join(rack)
    return Trie.union_all(generator(words, n, tiles, row) for n in range(1, len(tiles) + 1))
