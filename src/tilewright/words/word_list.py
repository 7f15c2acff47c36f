"""Read a text word list as people save it: a word on each line, perhaps followed by its definition."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from tilewright.errors import FormatError, LimitError
from tilewright.files import MEGABYTE, StrPath, decode_text, read_bytes

MOST_WORDS = 5_000_000
MOST_BYTES = 256 * MEGABYTE

# Why an entry is skipped.
DUPLICATE = "duplicate"
NO_TILES = "characters outside the tile set"
TITLE = "title line"

_BATCH_BYTES = MEGABYTE // 4  # millions of words never exist as Python strings all at once
_LONGEST_DEFINITION = 20_000
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_LINE_END = re.compile(rb"\r\n?|\n")
_MARKS = "#+$*,;"  # lexicon marks, and the separators of a spreadsheet's empty columns
_SPREADSHEET_ROW = re.compile(r'("?)([^\s",;]++)\1 *+([,;])(.*)')
_CSV_ROW = re.compile(
    rb'(?<![^\r\n])(?!#|//)[^\s,;]++(?:[,;](?:"(?:[^"]++|"")*+"|[^",;\r\n]*+)){1,50}+(?![^\r\n])'
)
_WORD_HEADINGS = {"word", "words"}
_OTHER_HEADINGS = {"definition", "definitions", "meaning", "description", "frequency", "count", "score"}
_TITLE_WORDS = re.compile(
    r"\b(words?|(word)?lists?|dictionary|lexicon|vocabulary|edition|version|official|copyright|\d{4})\b|©",
    re.IGNORECASE,
)
_LINE_OF_WORDS = re.compile(r"\w++(?: *+[,;] *+\w++){2,}+[,;]?")


@dataclass(frozen=True)
class WordList:
    """Words in the order of their file, the definitions of some, and the entries skipped, by reason."""

    words: list[str]
    definitions: list[tuple[str, str]]
    skipped: dict[str, int]


def read_word_list(path: StrPath) -> WordList:
    """A text file's distinct words, in lower case. They may hold any characters."""
    words: dict[str, None] = {}
    definitions: list[tuple[str, str]] = []
    skipped: Counter[str] = Counter()
    for batch in read_batches(read_bytes(path, MOST_BYTES), str(path)):
        expected = len(words) + len(batch.words)
        words.update(dict.fromkeys(map(str.lower, batch.words)))
        definitions += [(word.lower(), definition) for word, definition in batch.definitions]
        skipped += Counter({**batch.skipped, DUPLICATE: expected - len(words)})
    return WordList(list(words), definitions, dict(skipped))


def read_batches(data: bytes, name: str, *, may_have_title: bool = True) -> Iterator[WordList]:
    """A list's entries as they are spelled, some thousands at a time. `name` is for messages."""
    count = 0
    for text in _decode_in_parts(data, name):
        words = text.split()
        is_bare = len("".join(words)) + text.count("\n") == len(text)
        if is_bare and not any(mark in text for mark in _MARKS + '"\ufeff'):
            batch = WordList(words, [], {})
        else:
            batch = _read_lines(text, name, may_have_title and count == 0)
        count += len(batch.words)
        check_word_count(count, name)
        yield batch


def check_word_count(count: int, name: str) -> None:
    if count > MOST_WORDS:
        raise LimitError(f"{name} has more than the limit of {MOST_WORDS:,} words")


def describe_skipped(skipped: Mapping[str, int]) -> str:
    """Such as "skipped 3 entries (duplicate: 2, title line: 1)", or "" if none were."""
    total = sum(skipped.values())
    reasons = ", ".join(f"{reason}: {count:,}" for reason, count in skipped.items())
    return f"skipped {total:,} {'entry' if total == 1 else 'entries'} ({reasons})" if total else ""


def _long_line(name: str) -> LimitError:
    return LimitError(
        f"{name} has a line past the limit of {_LONGEST_DEFINITION:,} characters: put one word on each line"
    )


def _decode_in_parts(data: bytes, name: str) -> Iterator[str]:
    if data.startswith(_WIDE_MARKS):
        data = decode_text(data, name).encode()
    if b',"' in data or b';"' in data:  # A quoted cell may hold line breaks.
        data = _CSV_ROW.sub(lambda row: b" ".join(row[0].splitlines()), data)
    encoding = "utf-8" if data.startswith(codecs.BOM_UTF8) else None
    start = 0
    while start < len(data):
        line_end = _LINE_END.search(data, start + _BATCH_BYTES)
        end = line_end.end() if line_end else len(data)
        if end - start > 2 * _BATCH_BYTES:
            raise _long_line(name)
        yield decode_text(data[start:end], name, encoding)
        start = end


class _Entry(NamedTuple):
    """One line. An empty line has no word; the separator is empty if there is no definition."""

    word: str
    separator: str
    definition: str


def _read_lines(text: str, name: str, may_have_title: bool) -> WordList:
    lines = [line.strip() for line in text.replace("\ufeff", "").split("\n")]
    lines = [line for line in lines if not line.startswith(("#", "//"))]
    entries = [_split_entry(line) for line in lines]
    if any(len(entry.definition) > _LONGEST_DEFINITION for entry in entries):
        raise _long_line(name)
    if may_have_title and _LINE_OF_WORDS.fullmatch(whole := "\n".join(filter(None, lines))):
        return WordList(re.findall(r"\w+", whole), [], {})
    start = _end_of_title(entries, name) if may_have_title else 0
    titles = sum(1 for entry in entries[:start] if entry.word)
    return WordList(
        [word for word, _, _ in entries[start:] if word],
        [(word, definition) for word, _, definition in entries[start:] if word and definition],
        {TITLE: titles} if titles else {},
    )


def _split_entry(line: str) -> _Entry:
    if row := _SPREADSHEET_ROW.fullmatch(line):
        word, separator, rest = row[2], row[3], row[4].strip(row[3] + " ")
        if len(rest) > 1 and rest[0] == rest[-1] == '"':
            rest = rest[1:-1].replace('""', '"')
        definition = rest.split()
    else:
        word, *definition = line.split() or [""]
        separator = "\t" if "\t" in line else " "
    if len(definition) == 1 and word.rstrip(".)").isdecimal():  # a rank or a playability, then the word
        word = definition.pop()
    if not definition:
        return _Entry(word.strip('"').rstrip(_MARKS), "", "")
    return _Entry(word.strip('"').rstrip(_MARKS + ":"), separator, " ".join(definition))


def _end_of_title(entries: list[_Entry], name: str) -> int:
    """How many of the first lines are a title, of up to three lines, or end in a table's headings."""
    places = list(islice((place for place, entry in enumerate(entries) if entry.word), 200))
    for place in places[:-1][:5]:
        if entries[place].separator == " " and place != places[0]:
            continue
        first, second = entries[place].word.lower(), re.split("[,;]", entries[place].definition.lower())[0]
        if first in _WORD_HEADINGS and second.strip('" ') in _OTHER_HEADINGS:
            return place + 1
        if first in _OTHER_HEADINGS and second in _WORD_HEADINGS and entries[place].separator != " ":
            raise FormatError(f"{name} has its words in the second column: put them in the first")
    titles = 0
    while titles < 3 and _is_title(entries, places[titles:]):
        titles += 1
    return places[titles] if titles else 0


def _is_title(entries: list[_Entry], places: list[int]) -> bool:
    """Whether the first of these lines is a sentence, and not a word with its definition.

    A title stands apart from what follows: by the case of its first word, or else by an empty line and by
    its wording.
    """
    if len(places) < 2 or not entries[places[0]].definition:
        return False
    first, *others = (entries[place] for place in places)
    if first.separator != " " and any(first.separator == other.separator for other in others):
        return False
    body = [other for index, other in enumerate(others) if index >= 2 or not other.definition] or others
    cases = {_case_of(other.word) for other in body}
    if len(cases) == 1 and _case_of(first.word) not in cases:
        return True
    if places[1] == places[0] + 1 or (_case_of(first.word) in cases and not _reads_as_title(first)):
        return False
    is_like_the_rest = all(other.separator == first.separator for other in others)
    is_double_spaced = places[-1] - places[0] >= 2 * len(others)
    is_in_order = first.word.lower() <= min(other.word.lower() for other in others)
    return not (is_like_the_rest and (is_double_spaced or is_in_order))


def _reads_as_title(entry: _Entry) -> bool:
    """Whether the line speaks of a word list, or has a heading's capitals."""
    rest = entry.definition
    return rest.isupper() or rest.istitle() or bool(_TITLE_WORDS.search(f"{entry.word} {rest}"))


def _case_of(word: str) -> tuple[bool, bool]:
    return word.islower(), word.isupper()
