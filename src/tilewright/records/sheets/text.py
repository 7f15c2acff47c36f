"""A score sheet's text as the lines of a record, with no regard to the board. Plays may lack squares."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from tilewright.errors import FormatError, LimitError
from tilewright.game.steps import CHALLENGE_PENALTIES
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records import header
from tilewright.records.gcg import TURN_KINDS, Entry, Line, Pragma
from tilewright.records.replay import FAILED_CHALLENGE
from tilewright.records.sheets.columns import DELIMITERS, Columns, are_headings, cells_of
from tilewright.records.sheets.phrases import LOST_TURN, POINTS, entries_in

MOST_ENTRIES = 500
_LONGEST_LINE = 500
_LONGEST_HEAD = 30
"""The lines within which the first turn must come."""
_MOST_LINES = 2000
_SETTINGS = {
    "lexicon": "lexicon|dictionary|word list",
    header.OWN_RULES: "rules",
    "title": "title|event|tournament",
    "description": "date|venue|place|round|game|table|board|division|result|final|final score",
    "players": "players",
}
_VERSUS = re.compile(r"\s+(?:vs?\.?|versus|against)\s+", re.IGNORECASE)
_HEADLINE = re.compile(r"(?:Round|Game|Table|Board|Division|Week|Match)\b.*|.*\b(?:19|20)[0-9]{2}\b.*")
_PLAY = re.compile(r"\b[A-Z]{2,}[\s,;|]+\+?[0-9]{1,3}\b")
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
    seating = _Seating(reader.names, reader.body, warnings)
    return [*header.seat_pragmas(seating.seats), *reader.settings, *seating.lines]


class _Reader:
    """Before the first turn, a line that is no turn names the players, a setting or the game."""

    def __init__(self, warnings: list[str]) -> None:
        self.names: list[str] = []
        self.settings: list[Pragma] = []
        self.body: list[Line] = []
        self.entries = 0
        self.columns: Columns | None = None
        self._names_head_columns = False
        self._warnings = warnings

    def take(self, line: str, number: int) -> None:
        line = line.rstrip().rstrip("\x1a")
        bare = line.strip(DELIMITERS + ' "')
        if not re.search(r"\w|^-$|^--$", bare) or re.fullmatch("sep=.?", bare):
            return
        if len(_REMARK.sub("", line)) > _LONGEST_LINE:
            raise LimitError(f"the line is longer than the limit of {_LONGEST_LINE} characters")
        if self._take_setting(bare, number):
            return
        if columns := Columns.from_headings(line):
            self.columns = columns
        elif not are_headings(line) and (self.entries or not _HEADLINE.fullmatch(bare)):
            try:
                self._take_turns(line, number)
            except FormatError:
                if self.entries and re.match(r"(?:totals?|final|result)\b", bare, re.IGNORECASE):
                    self._warnings.append(f"line {number}: {bare[:40]!r} is no turn, and is skipped")
                elif self.entries or self.columns or _PLAY.search(bare):
                    raise
                else:
                    self._take_heading(line, bare, number)
        elif not are_headings(line):
            self._take_heading(line, bare, number)

    def _take_setting(self, line: str, number: int) -> bool:
        found = re.fullmatch(r"#?([A-Za-z ]{4,11})(?::|(?<=#lexicon) )[\s,;|\"]*(.+)", line)
        key = found and next(
            (key for key, names in _SETTINGS.items() if re.fullmatch(names, found[1].strip().lower())), None
        )
        if not (found and key):
            return False
        if key == "players":
            self._name(re.split(rf"\s*[,;&]\s*|\s+and\s+|{_VERSUS.pattern}", found[2]))
        else:
            self.settings.append(Pragma(key, line if key == "description" else found[2], number))
        return True

    def _take_heading(self, line: str, bare: str, number: int) -> None:
        cells = [cell for cell in cells_of(line, max(DELIMITERS, key=line.count)) if cell]
        has_title = header.pragma_named(self.settings, "title")
        if not self.names and len(sides := _VERSUS.split(bare)) > 1:
            *event, sides[0] = re.split(r"\s*(?:[:,]|\s-)\s+", sides[0])
            sides[-1], *more = re.split(r"\s*(?:[:,]|\s-)\s+", sides[-1])
            self._name(sides)
            if event or more:
                self.settings.append(Pragma("title", bare, number))
        elif not self.names and 1 < len(cells) <= MAX_PLAYERS and not re.search(r"[0-9]", bare):
            self._name(cells)
            self._names_head_columns = True
        else:
            self.settings.append(Pragma("description" if has_title else "title", bare, number))

    def _name(self, names: Sequence[str]) -> None:
        if len(names) > MAX_PLAYERS:
            raise FormatError(f"a game has at most {MAX_PLAYERS} players, not {len(names)}")
        self.names = [name.strip() for name in names if name.strip()]
        if len({_key(name) for name in self.names}) < len(self.names):
            raise FormatError("two players have the same name")

    def _take_turns(self, line: str, number: int) -> None:
        parts = self.columns.lines(line) if self.columns else [line]
        found: list[Line] = []
        for column, part in enumerate(parts):
            remark = _REMARK.search(part)
            entries = entries_in(part[: remark.start()] if remark else part, self.names)
            if len(parts) > 1:
                self.names += [f"Player {seat + 1}" for seat in range(len(self.names), len(parts))]
                entries[:1] = [replace(each, nick=each.nick or self.names[column]) for each in entries[:1]]
            elif entries and not self.entries and self._starts_on_the_right(line):
                entries[0] = replace(entries[0], nick=entries[0].nick or self.names[1])
            found += [replace(entry, line=number) for entry in entries]
            if remark and (note := remark[1].strip(DELIMITERS + ' "')):
                found.append(Pragma("note", note, number))
        self.body += found
        self.entries += sum(isinstance(each, Entry) for each in found)

    def _starts_on_the_right(self, line: str) -> bool:
        cells = cells_of(line, max(DELIMITERS, key=line.count))
        is_empty = not re.search(r"[^\W\d]", "".join(cells[: len(cells) // 2]))
        return self._names_head_columns and len(cells) > 1 and is_empty


class _Seating:
    """Turns go round unless a line names its player. Other points go by the turn before them."""

    def __init__(self, names: Sequence[str], body: Sequence[Line], warnings: list[str]) -> None:
        entries = [line for line in body if isinstance(line, Entry)]
        self._names = _in_order_of_play(names, entries, warnings)
        self.seats = header.seats_for(self._names)
        self._warnings = warnings
        self._mover, self._total_before, self._totals = -1, 0, [0] * len(self.seats)
        self._last: Entry | None = None
        self._turns_left = sum(entry.kind in (*TURN_KINDS, LOST_TURN) for entry in entries)
        self.lines: list[Line] = []
        for line in body:
            self.lines += self._taken(line) if isinstance(line, Entry) else [line]

    def _taken(self, entry: Entry) -> list[Line]:
        self._turns_left -= entry.kind in (*TURN_KINDS, LOST_TURN)
        if entry.kind == POINTS:
            entry = self._meaning(entry)
        elif entry.kind == "leftovers":
            entry = replace(entry, kind="end_penalty" if (entry.score or 0) < 0 else "end_points")
        seat, notes = self._seat_of(entry), list[Line]()
        if entry.kind == LOST_TURN:
            entry, notes = replace(entry, kind="pass"), [Pragma("note", FAILED_CHALLENGE, entry.line)]
        elif (entry.tiles.lower(), entry.score, entry.total) == ("pass", self._totals[seat], None):
            entry = replace(entry, kind="pass", tiles="", score=0)
        elif entry.kind == "exchange" and not entry.tiles:
            self._warnings.append(f"line {entry.line}: the exchange has no number of tiles; it is taken as 1")
            entry = replace(entry, tiles="1")
        elif entry.kind == "withdrawn":
            if self._last is None or self._last.kind not in ("play", "withdrawn"):
                raise FormatError(f"line {entry.line}: only a play can be challenged off")
            if self._last.kind == "withdrawn":  # Said twice, as by a score of 0 and then in words.
                return []
            entry = self._withdrawal(entry, self._last)
        if entry.kind in TURN_KINDS:
            self._mover, self._total_before = seat, self._totals[seat]
        self._totals[seat] = self._totals[seat] + (entry.score or 0) if entry.total is None else entry.total
        self._last = replace(entry, nick=self.seats[seat].nick)
        return [self._last, *notes]

    def _withdrawal(self, entry: Entry, play: Entry) -> Entry:
        """Its play's score may be written as 0, and its total as before or after it came off."""
        self.lines[self.lines.index(play)] = replace(play, score=play.score or None, total=None)
        self._totals[self._mover] = self._total_before + (play.score or 0)
        return replace(entry, score=-play.score if play.score else None, total=None)

    def _meaning(self, entry: Entry) -> Entry:
        """After the last turn, only the board can tell a bonus from leftovers: see `squares`."""
        points, last = entry.score or 0, self._last
        if not self._turns_left and last and not (points < 0 and last.score == -points and not entry.nick):
            return entry
        if last and last.kind == "play" and (points >= 0 or last.score == -points):
            return replace(entry, kind="challenge_bonus" if points >= 0 else "withdrawn")
        if last and last.kind == "play" and -points in CHALLENGE_PENALTIES.values():
            return replace(entry, kind="challenge_penalty")
        if -9 <= points < 0:
            return replace(entry, kind="exchange", tiles=str(-points), score=0)
        raise FormatError(f"line {entry.line}: {points:+} follows no play that a challenge could explain")

    def _seat_of(self, entry: Entry) -> int:
        folded, following = [_key(name) for name in self._names], (self._mover + 1) % len(self.seats)
        if entry.kind in ("withdrawn", "challenge_bonus"):
            return self._mover
        if entry.nick:
            return folded.index(_key(entry.nick))
        if entry.kind == "time_penalty":
            adding_up = [
                at for at, total in enumerate(self._totals) if total + (entry.score or 0) == entry.total
            ]
            if len(adding_up) != 1:
                raise FormatError(f"line {entry.line}: say whose time penalty it is, as in `Ann: time -10`")
            return adding_up[0]
        is_gain = entry.kind == "end_points" or (entry.kind == POINTS and (entry.score or 0) >= 0)
        is_second_loss = self._last and self._last.kind == entry.kind == "end_penalty"
        return self._mover if is_gain or is_second_loss else following


def _in_order_of_play(declared: Sequence[str], entries: Sequence[Entry], warnings: list[str]) -> list[str]:
    names = {_key(name): name for name in declared}
    for entry in entries:
        if entry.nick and _key(entry.nick) not in names:
            if len(declared) > 1 or len(names) == MAX_PLAYERS:
                players = ", ".join(name[:40] for name in names.values())
                raise FormatError(
                    f"line {entry.line}: {entry.nick[:40]!r} is not one of the players ({players})"
                )
            names[_key(entry.nick)] = entry.nick
    order = list(names.values())
    if len(order) > max(2, len(declared)):
        warnings.append(f"the sheet is read as a game for {len(order)}: {', '.join(order)[:200]}")
    order += [f"Player {seat + 1}" for seat in range(len(order), 2)]
    turns = [entry for entry in entries if entry.kind in (*TURN_KINDS, LOST_TURN)]
    place, nick = next(((place, turn.nick) for place, turn in enumerate(turns) if turn.nick), (0, order[0]))
    first = (order.index(names.get(_key(nick), nick)) - place) % len(order)
    return order[first:] + order[:first]


def _key(name: str) -> str:
    """Ann, ANN and "Ann." are one player."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", name).casefold()) or name
