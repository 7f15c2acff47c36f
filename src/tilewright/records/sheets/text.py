"""A score sheet's text as the lines of a record, with no regard to the board. Plays may lack squares."""

import re
from dataclasses import replace

from tilewright.errors import FormatError, LimitError
from tilewright.records import header
from tilewright.records.gcg import Entry, Line, Pragma
from tilewright.records.sheets.columns import DELIMITERS, Columns, are_headings, cells_of
from tilewright.records.sheets.heading import Heading, is_headline
from tilewright.records.sheets.phrases import entries_in
from tilewright.records.sheets.seating import Seating
from tilewright.records.sheets.shorthand import DASHES, plain

MOST_ENTRIES = 500
_LONGEST_LINE = 500
_LONGEST_HEAD = 30
"""The lines within which the first turn must come."""
_MOST_LINES = 2000
_BULLET = re.compile(r"\s*[-*•·–] (?=[\w(?])")
_LIKE_A_TURN = re.compile(r"(?:[0-9]{1,3}\W* )?[A-Z]{2,}(?:\W*[0-9]\w{0,2})?")
_RESULT = re.compile(
    r"(?i:totals?|final|result|winner)\b.*|(?:Spread|[Ss]pread:) [+-].*"
    r"|(?:[\w .]+ (?:wins|won|beats?|loses|lost) [\w .]*?)?[0-9]{3}\W+(?:to )?[0-9]{2,3}"
)
_PLAY = re.compile(r"\b[A-Z]{2,}[\s,;|]+\+?[0-9]{1,3}\b")
_SURE_RESULT = re.compile(r"(?![A-Z]{2})\w+:|Spread ")
"""A result that could be read as a play of TOTAL or SPREAD."""
_REMARK = re.compile(r"(?:^|(?<=[\s,;|\"]))(?:#|//)(.*)")


def has_plays(text: str) -> bool:
    """Whether it begins as a score sheet does."""
    reader = _Reader([])
    for number, line in enumerate([*filter(str.strip, text.split("\n", _MOST_LINES))][:_LONGEST_HEAD], 1):
        try:
            reader.take(line, number)
        except (FormatError, LimitError):
            if reader.columns or _PLAY.search(line[:_LONGEST_LINE]):
                return True
            break
    return any(isinstance(line, Entry) and line.kind == "play" for line in reader.body)


def read(text: str, warnings: list[str]) -> list[Line]:
    """The pragmas of the players and the settings, then the turns, each with its player's nick."""
    if text.count("\n") > _MOST_LINES:
        raise LimitError(f"the score sheet has more lines than the limit of {_MOST_LINES:,}")
    reader, lines = _Reader(warnings), enumerate(text.split("\n"), 1)
    for number, line in lines:
        while reader.columns and reader.columns.is_cut(line) and (rest := next(lines, None)):
            line += f" {rest[1]}"
        try:
            reader.take(line, number)
        except (FormatError, LimitError) as error:
            raise type(error)(f"line {number}: {error}") from None
    if not reader.entries:
        raise FormatError(
            "the score sheet has no turn: write one a line, such as `WINDY 32` or `8D WINDY 32`"
        )
    if reader.entries > MOST_ENTRIES:
        raise LimitError(f"the score sheet has more turns than the limit of {MOST_ENTRIES}")
    heading = reader.heading
    seating = Seating(heading.names, heading.starter, reader.body, warnings)
    return [*header.seat_pragmas(seating.seats), *heading.settings, *seating.lines]


class _Reader:
    """Before the first turn, a line that is no turn names the players, a setting or the game."""

    def __init__(self, warnings: list[str]) -> None:
        self.heading = Heading()
        self.body: list[Line] = []
        self.entries = 0
        self.columns: Columns | None = None
        self._has_bullets = self._has_doubtful_title = False
        self._warnings = warnings

    def take(self, line: str, number: int) -> None:
        line = line.rstrip().rstrip("\x1a")
        if (bullet := _BULLET.match(line)) and (self._has_bullets or not self.entries):
            line, self._has_bullets = line[bullet.end() :], True
        bare = line.strip(DELIMITERS + ' "')
        if not re.search(r"\w|^--?$", bare.translate(DASHES)) or re.fullmatch("sep=.?", bare):
            return
        if len(_REMARK.sub("", line)) > _LONGEST_LINE:
            raise LimitError(f"the line is longer than the limit of {_LONGEST_LINE} characters")
        if self.heading.take_setting(bare, number, bool(self.entries)):
            return
        if columns := Columns.from_headings(line):
            self.columns = columns
            if columns.has_role("player") and self.heading.names_head_columns and not self.entries:
                self.heading.name([])  # That row was over groups of columns, as each turn names its player.
            self.heading.name(self.heading.names or columns.owners)
        elif are_headings(line):
            return
        elif self.entries:
            self._take_later(line, bare, number)
        elif is_headline(_REMARK.sub("", bare)):
            self.heading.take(line, bare, number)
        else:
            self._take_early(line, bare, number)

    def _take_early(self, line: str, bare: str, number: int) -> None:
        """The first turn, or a part of the heading. A slip must not make it the one for the other unseen."""
        try:
            self._take_turns(line, number)
        except FormatError:
            is_doubtful = bool(_LIKE_A_TURN.fullmatch(bare))
            if (
                self.columns
                or _PLAY.search(plain(bare[:_LONGEST_LINE]))
                or (is_doubtful and self._has_doubtful_title)
            ):
                raise
            if not self.heading.take(line, bare, number) and is_doubtful:
                self._has_doubtful_title = True
                self._warnings.append(f"line {number}: {bare[:40]!r} is taken as a title, and not as a turn")

    def _take_later(self, line: str, bare: str, number: int) -> None:
        is_result = bool(_RESULT.fullmatch(bare[:_LONGEST_LINE]))
        lacks_word = self.columns is not None and not self.columns.has_word(line)
        try:
            if not (is_result and (lacks_word or _SURE_RESULT.match(bare))):
                self._take_turns(line, number)
                return
        except FormatError:
            if not is_result:
                raise
        self._warnings.append(f"line {number}: {bare[:40]!r} is no turn, and is skipped")

    def _take_turns(self, line: str, number: int) -> None:
        parts = self.columns.lines(line) if self.columns else [line]
        found, names = list[Line](), self.heading.names
        for column, part in enumerate(parts):
            remark = _REMARK.search(part)
            entries = entries_in(part[: remark.start()] if remark else part, names)
            if len(parts) > 1:
                names += [f"Player {seat + 1}" for seat in range(len(names), len(parts))]
                entries[:1] = [replace(each, nick=each.nick or names[column]) for each in entries[:1]]
            elif entries and not self.entries and self._starts_on_the_right(line):
                entries[0] = replace(entries[0], nick=entries[0].nick or names[1])
            found += [replace(entry, line=number) for entry in entries]
            if remark and (note := remark[1].strip(DELIMITERS + ' "')):
                found.append(Pragma("note", note, number))
        self.body += found
        self.entries += sum(isinstance(each, Entry) for each in found)

    def _starts_on_the_right(self, line: str) -> bool:
        cells = cells_of(line, max(DELIMITERS, key=line.count))
        if len(cells) == 1 and re.match(r"[0-9.) ]{0,4} {8}", line):  # Lined up with spaces.
            cells.insert(0, "")
        is_empty = not re.search(r"[^\W\d]", "".join(cells[: len(cells) // 2]))
        return self.heading.names_head_columns and len(cells) > 1 and is_empty
