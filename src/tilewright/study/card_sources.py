"""The entries of a file that cards are made from: a list of words or alphagrams, a table, or a cardbox."""

import csv
import io
import re
from itertools import islice

from tilewright import files
from tilewright.errors import FormatError
from tilewright.rules.code_pages import code_pages
from tilewright.rules.tiles import TileSet
from tilewright.storage.cards import Memory
from tilewright.study import card_files, cardbox
from tilewright.words.list_rows import DELIMITERS, cells_of
from tilewright.words.word_list import MOST_BYTES, Settings, about

_WORDS = re.compile(r"words?|alphagrams?|questions?", re.IGNORECASE)
_OTHERS = re.compile(
    r"#|(?:front|back)(?: hooks?)?|hooks|(?:probability|playability)(?: order)?|order|rank|length|score"
    r"|points|definitions?|meanings?|notes?",
    re.IGNORECASE,
)
"""With one of these beside it, WORD is a heading, and not one of the words."""
_LONGEST_HEAD = 5


def read(
    content: bytes, name: str, reading: Settings, tiles: TileSet
) -> tuple[dict[str, Memory | None], list[str]]:
    """Each entry, with its schedule if it has one; and warnings. `name` is for messages."""
    entries: dict[str, Memory | None] = {}
    if cardbox.is_database(content := files.unpack(content, MOST_BYTES, name)):
        memories, outside = cardbox.read(content, name)
        entries.update(memories)
        left_out = f"{name}: left out {outside:,} quizzed but never put in the cardbox"
        notices = [left_out] * bool(outside)
    else:
        words, notices = _words_in(content, name, reading, tiles)
        entries.update(dict.fromkeys(words))
        if all(heading.encode() in content.partition(b"\n")[0] for heading in card_files.COLUMNS):
            notices.append(f"{name}: a table's schedules and decks are not read, so its cards start as new")
    return entries, notices if entries or notices else [f"{name} has no words"]


def _words_in(content: bytes, name: str, reading: Settings, tiles: TileSet) -> tuple[list[str], list[str]]:
    from tilewright.words.list_reader import read_batches

    if reading.definitions is not False:
        text = files.decode_text(content, name, reading.encoding, code_pages=code_pages(tiles))
        if (column := _later_column(text, name)) is not None:
            return column, []
    words, notices = list[str](), list[str]()
    for batch in read_batches(content, name, reading, tiles):
        words += batch.words
        notices += [about(notice, name) for notice in batch.notices]
    return words, notices


def _later_column(text: str, name: str) -> list[str] | None:
    """The words of a table, if its headings put them in another column than the first."""
    lines = io.StringIO(text, newline="")
    for line in islice(filter(str.strip, lines), _LONGEST_HEAD):
        delimiter = max(DELIMITERS, key=line.count)
        headings = cells_of(line, delimiter)
        column = next((at for at, heading in enumerate(headings) if _WORDS.fullmatch(heading.strip())), None)
        if column == 0:
            break
        if column and any(_OTHERS.fullmatch(heading.strip()) for heading in headings):
            try:
                cells = [row[column] for row in csv.reader(lines, delimiter=delimiter) if len(row) > column]
            except csv.Error as error:
                raise FormatError(f"cannot read the table {name}: {error}") from None
            return " ".join(cells).split()
    return None
