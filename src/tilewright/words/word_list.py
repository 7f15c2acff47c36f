"""Read a text word list as people save it: a word on each line, perhaps followed by its definition."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tilewright.errors import LimitError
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
_CSV_ROW = re.compile(r'("?)([^\s",;]+)\1[,;](.*)')
_HEADINGS = {"definition", "definitions", "meaning", "meanings", "description"}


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


def read_batches(data: bytes, name: str) -> Iterator[WordList]:
    """A list's entries as they are spelled, some thousands at a time. `name` is for messages."""
    count = 0
    for text in _decode_in_parts(data, name):
        words = text.split()
        may_have_title = count == 0
        is_bare = len("".join(words)) + text.count("\n") == len(text)
        if is_bare and not any(mark in text for mark in _MARKS + '"\ufeff'):
            batch = WordList(words, [], {})
        else:
            batch = _read_lines(text, may_have_title)
        if any(len(definition) > _LONGEST_DEFINITION for _, definition in batch.definitions):
            raise _long_line(name)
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
    encoding = "utf-8" if data.startswith(codecs.BOM_UTF8) else None
    start = 0
    while start < len(data):
        line_end = _LINE_END.search(data, start + _BATCH_BYTES)
        end = line_end.end() if line_end else len(data)
        if end - start > 2 * _BATCH_BYTES:
            raise _long_line(name)
        yield decode_text(data[start:end], name, encoding)
        start = end


def _read_lines(text: str, may_have_title: bool) -> WordList:
    lines = [line.strip() for line in text.replace("\ufeff", "").split("\n")]
    entries = [_split_entry(line) for line in lines if not line.startswith(("#", "//"))]
    skipped: Counter[str] = Counter()
    while may_have_title and skipped[TITLE] < 3 and (title := _find_title(entries)) is not None:
        del entries[: title + 1]
        skipped[TITLE] += 1
    return WordList(
        [word for word, _ in entries if word],
        [(word, definition) for word, definition in entries if word and definition],
        dict(skipped),
    )


def _split_entry(line: str) -> tuple[str, str]:
    """A line's word and definition; either may be empty."""
    if row := _CSV_ROW.fullmatch(line):
        word, rest = row[2], row[3].strip(",; ")
        if len(rest) > 1 and rest[0] == rest[-1] == '"':
            rest = rest[1:-1].replace('""', '"')
        return word.rstrip(_MARKS), " ".join(rest.split())
    word, *definition = line.split() or [""]
    if len(definition) == 1 and word.rstrip(".)").isdecimal():  # a rank or a playability, then the word
        word = definition.pop()
    return word.strip('"').rstrip(_MARKS + ":" * bool(definition)), " ".join(definition)


def _find_title(entries: list[tuple[str, str]]) -> int | None:
    """The place of the first entry, if it is a sentence and not a word with its definition.

    A title stands apart from what follows: by an empty line, or by the case of its first word.
    """
    places = [place for place, (word, _) in enumerate(entries[:200]) if word]
    if len(places) < 2 or not entries[places[0]][1]:
        return None
    first, *others = places
    word, rest = entries[first]
    if word.lower() in ("word", "words") and rest.lower() in _HEADINGS:
        return first
    styles = _cases(entries[place][0] for place in others if place > first + 3 or not entries[place][1])
    styles = styles or _cases(entries[place][0] for place in others)
    if len(styles) == 1 and _cases([word]) != styles:
        return first
    spaced_out = others[-1] - first >= 2 * len(others)
    all_defined = all(entries[place][1] for place in others)
    return first if others[0] > first + 1 and not (spaced_out and all_defined) else None


def _cases(words: Iterable[str]) -> set[tuple[bool, bool]]:
    return {(word.islower(), word.isupper()) for word in words}
