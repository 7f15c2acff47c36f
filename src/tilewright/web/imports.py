"""What a text that is given to Import holds: a game, a link, or a CGP among other words."""

import re
from typing import Literal, NamedTuple

from tilewright.errors import FormatError
from tilewright.records import gcg, saved
from tilewright.records.sheets.text import has_plays

_QUOTES = "\"'`“”‘’"
_LINK = re.compile(r"#/analyse\?(?:[^\s\"<>]*&layout=[\w%./]++(?!&)|[^\s\"<>]*[^\W_]/*)")
"""A stop, a bracket or a quote at its end is the sentence's. In a layout, a stop is a plain square."""
_SCORES = re.compile(r"[-+]?[0-9]+(?:/[-+]?[0-9]+)+")
_MAIL_QUOTE = re.compile(r"^[>\s]+")
_SLASHES_OF_A_BOARD = 4
"""More than a date has. A smaller board is known by the racks and the scores that follow it."""


class Contents(NamedTuple):
    kind: Literal["record", "link", "cgp"]
    text: str | None
    warnings: list[str]


class _Word(NamedTuple):
    line: int
    text: str


def contents_of(text: str) -> Contents:
    if not text.strip():
        raise FormatError("there is nothing to import: paste a position or a game, or choose a file of one")
    if saved.is_saved_game(text) or re.search(r"(?mi)^[ \t]*+(?:>[^\s:]++:|#player[0-9])", text):
        return Contents("record", None, [])
    if link := _LINK.search(text):
        return Contents("link", link[0], [])
    words = _words_of(text)
    starts = [at for at in range(len(words) - 2) if _begins_cgp(*words[at : at + 3])]
    if starts:
        several = [f"there are {len(starts):,} positions, and this is the first"] if starts[1:] else []
        return Contents("cgp", _cgp_of(words[starts[0] : starts[1] if starts[1:] else None]), several)
    for at, word in enumerate(words):
        if _is_board(word, _SLASHES_OF_A_BOARD):  # The reader of CGP says what is wrong with it.
            return Contents("cgp", _cgp_of(words[at:]), [])
    if gcg.has_marks(text) or has_plays(text):
        return Contents("record", None, [])
    raise FormatError("this holds no position (CGP), link from Share, game (GCG) or score sheet")


def _words_of(text: str) -> list[_Word]:
    """Without comments, or the marks of a quotation."""
    lines = (_MAIL_QUOTE.sub("", line) for line in text.split("\n"))
    return [
        _Word(number, bare)
        for number, line in enumerate(lines)
        if not line.startswith("#")
        for word in line.split()
        if (bare := word.strip(_QUOTES))
    ]


def _is_board(word: _Word, slashes: int) -> bool:
    return word.text.count("/") >= slashes and "://" not in word.text


def _begins_cgp(board: _Word, racks: _Word, scores: _Word) -> bool:
    return _is_board(board, 2) and "/" in racks.text and bool(_SCORES.fullmatch(scores.text))


def _cgp_of(words: list[_Word]) -> str:
    """Mail may have wrapped it, so it runs to the line of its fourth field, or of its last operation."""
    last = max([words[:4][-1].line, *(word.line for word in words if word.text.endswith(";"))])
    return " ".join(word.text for word in words if word.line <= last)
