"""The lines of a text word list, each split into a word and what follows it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

DELIMITERS = (",", ";", "\t", "|")
SIGNS = '#+$*,;:|/"\ufeff'
"""Text with none of these, and no spaces, is just a word on each line."""

_MARKS = '#+$*,;:"'  # after a word: lexicon marks, and what is left of a table's syntax
_MOST_LINES_IN_A_CELL = 100
_FIRST_CELL = re.compile(r'("[^"]++"|[^\s",;|]++) *+([,;\t|]) *+')
_RANK = re.compile(r"\d++[.)]?|[-*•]")
_DASHES = ("-", "–", "—", "=", ":")


class Row(NamedTuple):
    """One entry. `cells` are its items as written, and `separator` is empty if there is only the word."""

    line: int
    text: str
    cells: list[str]
    separator: str
    word: str
    definition: str

    def as_words(self) -> list[str]:
        """The row's words, if it is taken to have no definition."""
        items = self.cells if self.separator in DELIMITERS else re.split("[ ,;|]", " ".join(self.cells))
        return [word for item in items if (word := _bare(item))]


class Lines:
    """A place in a list's text, which moves on as rows are read.

    With a `delimiter` the text is known to be a table, so that a first cell may hold spaces.
    """

    def __init__(self, text: str, delimiter: str = "") -> None:
        self.text = text
        self.delimiter = delimiter
        self.place = 0
        self.line = 0

    def end_of_line(self, place: int) -> int:
        """Just past the line end that comes at or after `place`."""
        return self.text.find("\n", place) + 1 or len(self.text)

    def move_to(self, place: int) -> None:
        self.line += self.text.count("\n", self.place, place)
        self.place = place

    def rows(self, end: int) -> Iterator[Row]:
        """The entries that begin before `end`. Empty lines and comments are passed over."""
        while self.place < end:
            start, self.place = self.place, self.end_of_line(self.place)
            self.line += 1
            text = self.text[start : self.place].replace("\ufeff", "").strip()
            if text and not text.startswith(("#", "//")) and (row := self._row(text)).word:
                yield row

    def _row(self, text: str) -> Row:
        line = self.line
        if first := _FIRST_CELL.match(text):
            separator = first[2]
            cells = self._cells(first[1] + separator + text[first.end() :], separator)
        elif self.delimiter and self.delimiter in text:
            separator, cells = self.delimiter, self._cells(text, self.delimiter)
        else:
            separator, cells = " ", text.split()
        word, *rest = cells
        if not word.isalpha():
            if rest and (separator != " " or len(rest) == 1) and _RANK.fullmatch(word):
                word, *rest = rest
            word = _bare(word)
        if separator != " ":
            rest = separator.join(filter(None, map(str.rstrip, rest))).split()
        elif rest and rest[0] in _DASHES:
            del rest[0]
        return Row(line, text, cells, separator if rest else "", word, " ".join(rest))

    def _cells(self, text: str, delimiter: str) -> list[str]:
        """A table's row, whose quoted cells may run on into later lines. Stray quotes are plain text."""
        if text[0] == '"' or delimiter + '"' in text:
            with suppress(csv.Error):
                lines = chain([text + "\n"], islice(self._lines_ahead(), _MOST_LINES_IN_A_CELL))
                reader = csv.reader(lines, delimiter=delimiter, strict=True)
                cells = next(reader)
                for _ in range(reader.line_num - 1):
                    self.move_to(self.end_of_line(self.place))
                return cells
        return text.split(delimiter)

    def _lines_ahead(self) -> Iterator[str]:
        place = self.place
        while place < len(self.text):
            start, place = place, self.end_of_line(place)
            yield self.text[start:place].rstrip() + "\n"


def delimiter_of(rows: list[Row]) -> str:
    """What parts the cells, if these rows are all of one table; otherwise nothing."""
    defined = [row for row in rows if row.definition]
    for delimiter in DELIMITERS:
        plain = sum(row.separator == delimiter for row in defined)
        if 2 * plain > len(defined) and all(delimiter in row.text for row in defined):
            return delimiter
    return ""


def cells_of(text: str, delimiter: str) -> list[str]:
    """One line as a row of a table, whatever its first cell holds."""
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=delimiter))
    return [text]


def _bare(item: str) -> str:
    return item.strip().lstrip('"').rstrip(_MARKS)
