"""Read a text word list as people save it: a word on each line, perhaps followed by its definition."""

from collections.abc import Iterator
from copy import copy
from itertools import islice

from tilewright import files
from tilewright.errors import LimitError
from tilewright.notices import Notice
from tilewright.rules.code_pages import code_pages, rival_of
from tilewright.rules.tiles import TileSet
from tilewright.words import list_doubts
from tilewright.words.list_rows import SIGNS, Lines, Row, delimiter_of
from tilewright.words.word_list import MOST_BYTES, NO_SETTINGS, Batch, Origin, Settings, check_word_count

_BATCH = files.MEGABYTE // 4  # characters: millions of words never exist as Python strings all at once
_LONGEST_DEFINITION = 20_000
_OPENING = 200  # rows, by which a list's shape is judged
_PAST_A_TITLE = 3  # entries
_FEW_DEFINED = 5  # entries for each definition, or more


def read_words(path: files.StrPath, settings: Settings = NO_SETTINGS) -> tuple[list[str], list[Notice]]:
    """A text file's distinct words in lower case, whatever their characters, and what was in doubt."""
    words: dict[str, None] = {}
    notices: list[Notice] = []
    origin = Origin()
    for batch in read_batches(files.read_bytes(path, MOST_BYTES), str(path), settings):
        words.update(dict.fromkeys(map(str.lower, batch.words)))
        notices += batch.notices
        origin = batch.origin
    if origin.is_guess and (accented := next((word for word in words if not word.isascii()), None)):
        notices.append(list_doubts.doubt_of_encoding(str(origin.encoding), accented))
    return list(words), notices


def read_batches(
    data: bytes, name: str, settings: Settings = NO_SETTINGS, tiles: TileSet | None = None
) -> Iterator[Batch]:
    """A user's list, some thousands of entries at a time. `name` is for messages."""
    encoding = settings.encoding or files.encoding_of(
        data, name, code_pages(tiles) if tiles else files.WESTERN
    )
    is_guess = not settings.encoding and not encoding.startswith("utf")
    origin = Origin(encoding, is_guess, rival_of(encoding, data, tiles) if is_guess and tiles else None)
    lines = Lines(files.decode_text(data, name, encoding))
    del data

    titles, notices = _pass_title(lines, name, settings.skip_lines)
    opening = _opening(lines, name)
    lines.delimiter = delimiter_of(opening)
    has_definitions = settings.definitions
    if has_definitions is None and not (has_definitions := not list_doubts.has_several_words_a_line(opening)):
        example = next(row for row in opening if row.definition)
        notices.append(list_doubts.doubt_of_definitions(example, has_definitions=False))
    is_settled = settings.definitions is not None
    if has_definitions and not is_settled and (misplaced := list_doubts.doubt_of_columns(opening, name)):
        notices, is_settled = notices + misplaced, True
    yield Batch([], [], titles, notices, origin)
    # Where most lines have one word, a spelling dictionary's `au pair` is no word AU with a definition.
    has_phrases = settings.skip_names and settings.definitions is None
    has_phrases &= 2 * sum(row.separator == " " for row in opening) < len(opening)

    count = defined = doubtful = 0
    first_doubtful = first_phrase = None
    while lines.place < len(lines.text):
        end = _end_of_batch(lines, name)
        if (words := _bare_words(lines.text[lines.place : end])) is not None:
            lines.move_to(end)
            batch = Batch(words, origin=origin)
        elif not has_definitions:
            batch = Batch([word for row in lines.rows(end) for word in row.as_words()], origin=origin)
        else:
            words, definitions, notices, phrases = [], [], [], []
            for row in lines.rows(end):
                if has_phrases and row.separator == " ":
                    phrases.append(row.text)
                    continue
                words.append(row.word)
                if len(row.definition) > _LONGEST_DEFINITION:
                    raise _long_line(name)
                if row.definition:
                    definitions.append((row.word, row.definition))
                    if not first_phrase and row.separator == " " and count + len(words) > _PAST_A_TITLE:
                        first_phrase = None if list_doubts.doubt_of_total(row) else row
                    if list_doubts.may_be_words(row):
                        doubtful, first_doubtful = doubtful + 1, first_doubtful or row
            defined += len(definitions)
            if len(words) > 1 and lines.place == len(lines.text):
                notices = list_doubts.doubt_of_total(row)
            batch = Batch(words, definitions, (), notices, origin, phrases)
        count += len(batch.words)
        check_word_count(count, name)
        yield batch
    if first_doubtful and not is_settled and 2 * doubtful > defined:
        notice = list_doubts.doubt_of_definitions(first_doubtful, has_definitions=True)
        yield Batch([], notices=[notice], origin=origin)
    elif first_phrase and not is_settled and _FEW_DEFINED * defined <= count:
        yield Batch([], notices=[list_doubts.doubt_of_heading(first_phrase)], origin=origin)


def read_own_batches(text: str, name: str) -> Iterator[Batch]:
    """A list that we wrote, in which nothing is in doubt: a tab parts a word from its definition."""
    lines, count = Lines(text), 0
    while lines.place < len(text):
        start, lines.place = lines.place, _end_of_batch(lines, name)
        part = text[start : lines.place]
        if "\t" in part or "#" in part:
            entries = [line.partition("\t") for line in part.split("\n") if line and line[0] != "#"]
            batch = Batch(
                [entry[0] for entry in entries], [(word, rest) for word, _, rest in entries if rest]
            )
        else:
            batch = Batch(part.split())
        count += len(batch.words)
        check_word_count(count, name)
        yield batch


def _pass_title(lines: Lines, name: str, skip_lines: int | None) -> tuple[list[str], list[Notice]]:
    """Move past the lines that are no entries. Gives their text, and notices if that was a guess."""
    notices: list[Notice] = []
    if skip_lines is None:
        opening = _opening(lines, name)
        count, notices = list_doubts.find_title(opening, name)
        return [row.text for row in islice(lines.rows(len(lines.text)), count)], notices
    titles = []
    for _ in range(skip_lines):
        end = lines.end_of_line(lines.place)
        titles.append(lines.text[lines.place : end].strip())
        lines.move_to(end)
    return [title for title in titles if title], notices


def _opening(lines: Lines, name: str) -> list[Row]:
    """The next rows, without moving on."""
    ahead = copy(lines)
    return list(islice(ahead.rows(_end_of_batch(ahead, name)), _OPENING))


def _end_of_batch(lines: Lines, name: str) -> int:
    end = lines.end_of_line(lines.place + _BATCH)
    if end - lines.place > 2 * _BATCH:
        raise _long_line(name)
    return end


def _bare_words(text: str) -> list[str] | None:
    """The words of text that has just one on each line, as most lists do; None for any other text."""
    if any(sign in text for sign in SIGNS):
        return None
    words = text.split()
    return words if len("".join(words)) + text.count("\n") == len(text) else None


def _long_line(name: str) -> LimitError:
    return LimitError(
        f"{name} has a line past the limit of {_LONGEST_DEFINITION:,} characters: put one word on each line"
    )
