"""Where a text word list can be read in two ways: the likelier way, and a notice of the other.

A notice of the kind "list_encoding", "list_title" or "list_definitions" has the fields `doubt`, a sentence
that lacks only its remedy, and the `setting` and `value` that give the other reading.
"""

import re
from itertools import pairwise

from tilewright.errors import FormatError
from tilewright.notices import Notice
from tilewright.words.list_rows import DELIMITERS, Row, cells_of
from tilewright.words.word_list import about

_LONGEST_TITLE = 3  # lines
_WORD_HEADING = re.compile(
    "words?|wort|wörter|mots?|palabras?|paraul(a|es)|parol[ae]|palavras?|woord(en)?|ord|słow[oa]"
    "|(haku)?sanat?|besed[ae]|kelime|cuv[âi]nte?",
    re.I,
)
_OTHER_HEADING = re.compile(
    r"d[eé]fini\w+|meaning|description|frequency|count|score|length|bedeutung|sens|significa\w+|betekenis"
    "|bety[a-z]+|znaczenie|f[oö]rklaring|erklärung|merkitys|homonymia|pomen|anlam",
    re.I,
)
_ABOUT_A_LIST = re.compile(
    rf"\b({_WORD_HEADING.pattern}|\w*list[aes]?|\w*lijst|dictionary|lexicon|vocabulary|edition|version"
    r"|official|copyright|\d{4})\b|©",
    re.I,
)
_NUMBER = re.compile(r" *[-+]?\d[\d., ]*%?")
_TOTAL = re.compile(r"(totals?|totaal|sum(me)?|count) (words:? )?\d.*", re.I)
_NEXT_LIKELIEST = {"cp1252": "cp1250", "cp1250": "iso8859-2", "cp1251": "koi8-r"}


def doubt_of_encoding(encoding: str, word: str, rival: str | None = None) -> Notice:
    doubt = f"it is not Unicode, and as {encoding.upper()} it has words such as {word[:40]!r}"
    return _notice(
        "list_encoding",
        f"{doubt}. If that is garbled, name the right encoding: for instance, use",
        "encoding",
        rival or _NEXT_LIKELIEST.get(encoding, "cp1252"),
    )


def find_title(rows: list[Row], name: str) -> tuple[int, list[Notice]]:
    """How many of a list's first rows are a title or headings, with notices of what was in doubt."""
    count = next((place + 1 for place in range(min(5, len(rows))) if _is_heading(rows, place, name)), 0)
    kept = None
    if not count:
        for row in rows[:-1]:
            if count and row.separator != " ":
                break
            signs = _signs_of_title(rows[count:])
            is_new_paragraph = count and row.line > rows[count - 1].line + 1
            if len(signs) < 2 or count == _LONGEST_TITLE or (is_new_paragraph and "wording" not in signs):
                kept = row if signs or _alone_is_defined(rows[count:]) else None
                break
            count += 1
    notices = []
    if count:
        last = rows[count - 1]
        skipped = f"{_quoted(last)} was" if count == 1 else f"{_quoted(last)} and the lines above it were"
        doubt = f"{skipped} skipped as a title or heading. If the list starts there, use"
        notices.append(_notice("list_title", doubt, "skip_lines", last.line - 1))
    if kept:
        doubt = f"{_quoted(kept)} was read as an entry. If it is a title or heading, use"
        notices.append(_notice("list_title", doubt, "skip_lines", kept.line))
    return count, notices


def _is_heading(rows: list[Row], place: int, name: str) -> bool:
    """Whether a row names a table's columns: in so many words, or by standing over a column of numbers."""
    above, row, below = rows[:place], rows[place], rows[place + 1 :]
    if not row.separator or (place and (not below or _is_like(rows[0], below[0]))):
        return False
    first, *others = (cell.strip('" ') for cell in row.cells)
    if row.separator == " ":
        return not place and len(others) == 1 and bool(below) and _are_headings(first, others[0])
    if _are_headings(first, others[0]):
        return True
    if not below or any(map(_NUMBER.fullmatch, row.cells)):
        return False
    numbered = [
        column
        for column in range(min(len(other.cells) for other in (row, *below)))
        if all(_NUMBER.fullmatch(other.cells[column]) for other in below)
    ]
    for column, heading in enumerate(others, 2):
        if _are_headings(heading, first) and not (column == 2 and 0 in numbered):
            where = "the second column" if column == 2 else f"column {column}"
            raise FormatError(f"{name} has its words in {where}: put them in the first")
    return bool(numbered) and all(title.separator == " " for title in above)


def _is_like(row: Row, entry: Row) -> bool:
    """Whether a row has the shape of this entry of a table."""
    return row.separator == entry.separator and all(row.cells) and _case_of(row.word) == _case_of(entry.word)


def _are_headings(of_words: str, other: str) -> bool:
    return bool(_WORD_HEADING.fullmatch(of_words) and _OTHER_HEADING.fullmatch(other))


def _signs_of_title(rows: list[Row]) -> set[str]:
    """How the first row stands out from the others. One sign raises a doubt, and it takes two to skip it."""
    row, *others = rows
    body = [other for place, other in enumerate(others, 1) if place >= _LONGEST_TITLE or not other.definition]
    cases = {_case_of(other.word) for other in body or others}
    has_company = any(other.separator == row.separator for other in others)
    is_in_order = row.word.lower() <= min(other.word.lower() for other in others)
    if has_company and is_in_order and _case_of(row.word) in cases and not _ABOUT_A_LIST.fullmatch(row.word):
        return set()
    is_of_a_table = row.separator in ("\t", "|") or (row.separator in DELIMITERS and has_company)
    is_apart = not is_of_a_table and _is_set_apart(rows)
    is_headline = _has_capitals(row) and not any(map(_has_capitals, body or others))
    wording = _ABOUT_A_LIST.search(row.word if is_of_a_table else row.text)
    signs = {
        "case": len(cases) == 1
        and _case_of(row.word) not in cases
        and (row.definition or not row.word.islower()),
        "gap": is_apart and (row.definition or row.word.istitle() or wording),
        "wording": wording or (is_apart and is_headline),
    }
    return {sign for sign, is_there in signs.items() if is_there}


def _is_set_apart(rows: list[Row]) -> bool:
    """Whether the first row is in a short paragraph of its own, in a list that is not double-spaced."""
    gaps = [place for place, (one, two) in enumerate(pairwise(rows), 1) if two.line > one.line + 1]
    if not gaps or gaps[0] > _LONGEST_TITLE:
        return False
    if all(row.separator == rows[0].separator for row in rows) and 1 < len(gaps) == len(rows) - 1:
        return False
    return gaps[0] == 1 or all(row.separator != rows[0].separator for row in rows[gaps[0] :])


def _alone_is_defined(rows: list[Row]) -> bool:
    return rows[0].separator == " " and len(rows) > 2 and all(row.separator != " " for row in rows[1:])


def _has_capitals(row: Row) -> bool:
    return row.definition.isupper() or row.definition.istitle()


def _case_of(word: str) -> tuple[bool, bool]:
    return word.islower(), word.isupper()


def doubt_of_columns(rows: list[Row], name: str) -> list[Notice]:
    """A notice if these rows seem a table with phrases in its first column, and its words in a later one.

    Between tabs that is refused: unlike a comma, a tab is no part of a definition.
    """
    for delimiter in DELIMITERS if len(rows) > 1 else ():
        table = [[cell.strip('" ') for cell in cells_of(row.text, delimiter)] for row in rows]
        width = min(map(len, table))
        if 2 * sum(" " in cells[0] for cells in table) <= len(table):
            continue
        for column in range(1, width):
            words = [cells[column] for cells in table]
            if 10 * sum(map(str.isalpha, words)) >= 9 * len(words) and 2 * len(set(words)) > len(words):
                doubt = (
                    f"{_quoted(rows[0])} and those after it seem to have their words in column {column + 1}: "
                    "put them in the first. If each line does start with its word, use"
                )
                notice = _notice("list_definitions", doubt, "definitions", True)
                if delimiter == "\t":
                    raise FormatError(about(notice, name))
                return [notice]
    return []


def may_be_words(row: Row) -> bool:
    """Whether what follows the row's first word could as well be more words as a definition."""
    if row.word.isupper() != row.definition.isupper():
        return False
    return all(len(word) > 1 and word.isalpha() for word in row.as_words()[1:])


def has_several_words_a_line(rows: list[Row]) -> bool:
    """Whether these rows are plainly all words: in alphabetical order, or three or more between commas."""
    several = [row for row in rows if row.definition]
    words = [word.lower() for row in rows for word in row.as_words()]
    is_listed = all(row.separator in (",", ";") for row in several)
    if len(rows) == len(several) == 1 and is_listed:
        return len(words) > 2 and all(map(str.isalnum, words))
    if 2 * len(several) <= len(rows) or len(set(words)) < len(words) or not all(map(may_be_words, several)):
        return False
    return (is_listed and len(several[0].as_words()) > 2) or (len(words) > 5 and words == sorted(words))


def doubt_of_definitions(row: Row, *, has_definitions: bool) -> Notice:
    """The notice for a list with rows like this one, which was read as having definitions or not."""
    if has_definitions:
        doubt = f"{_quoted(row)} was read as one word and its definition. If they are all words, use"
    else:
        doubt = f"{_quoted(row)} was read as several words. If only the first of a line is one, use"
    return _notice("list_definitions", doubt, "definitions", not has_definitions)


def doubt_of_total(last: Row) -> list[Notice]:
    """A notice if a list's last row looks like a spreadsheet's sum. It is kept, as TOTAL is a word too."""
    if not _TOTAL.fullmatch(f"{last.word} {last.definition}"):
        return []
    doubt = f"{_quoted(last)} was read as an entry. If it is a total, delete it"
    return [Notice("list_total", doubt, doubt=doubt)]


def doubt_of_heading(row: Row) -> Notice:
    """The notice for a line of several words amid lines of one."""
    doubt = (
        f"{_quoted(row)} was read as the word {row.word[:40]} and its definition, though few lines have one. "
        "If it is a heading, start it and any others with #"
    )
    return Notice("list_heading", doubt, doubt=doubt)


def _quoted(row: Row) -> str:
    return f"line {row.line}, {row.text[:40] + '...' * (len(row.text) > 40)!r},"


def _notice(kind: str, doubt: str, setting: str, value: object) -> Notice:
    return Notice(kind, f"{doubt} {setting}={value!r}", doubt=doubt, setting=setting, value=value)
