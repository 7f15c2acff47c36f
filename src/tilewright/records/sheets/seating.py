"""Whose turn each line of a score sheet is, and what its bare points are for."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from tilewright.errors import FormatError
from tilewright.game.steps import CHALLENGE_PENALTIES
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records import header
from tilewright.records.gcg import TURN_KINDS, Entry, Line, Pragma
from tilewright.records.replay import FAILED_CHALLENGE
from tilewright.records.sheets.phrases import LOST_TURN, POINTS


class Seating:
    """Turns go round unless a line names its player. Other points go by the turn before them."""

    def __init__(self, names: Sequence[str], first: str, body: Sequence[Line], warnings: list[str]) -> None:
        body = _with_labels_read(names, body)
        entries = [line for line in body if isinstance(line, Entry)]
        self._names = _in_order_of_play(names, first, entries, warnings)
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
        folded, following = [name_key(name) for name in self._names], (self._mover + 1) % len(self.seats)
        if entry.kind in ("withdrawn", "challenge_bonus"):
            return self._mover
        if entry.nick:
            return folded.index(name_key(entry.nick))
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


def full_name(label: str, names: Sequence[str]) -> str | None:
    """The one player whom a name, a part of a name, or initials can mean."""
    key = name_key(label)
    exact = [name for name in names if name_key(name) == key]
    found = exact or [name for name in names if key in _short_forms(name)]
    return found[0] if len(found) == 1 else None


def _short_forms(name: str) -> list[str]:
    parts = [name_key(part) for part in name.split()]
    return [*parts, parts[0][0], "".join(part[0] for part in parts)]


def _with_labels_read(names: Sequence[str], body: Sequence[Line]) -> list[Line]:
    """What stands before a colon may be short for a player, or be a rack if it can be no player."""
    labels = {line.nick for line in body if isinstance(line, Entry) and line.nick}
    players = {label: full_name(label, names) for label in labels}
    racks = {label for label in labels if not players[label] and re.fullmatch(r"[A-Z?]{2,9}", label)}
    if len(names) < 2 and len(racks) <= MAX_PLAYERS:
        racks = {label for label in racks if "?" in label}

    def read(entry: Entry) -> Entry:
        if entry.nick in racks and not entry.rack:
            return replace(entry, nick="", rack=entry.nick)
        return replace(entry, nick=players.get(entry.nick) or entry.nick)

    return [read(line) if isinstance(line, Entry) else line for line in body]


def _in_order_of_play(
    declared: Sequence[str], starter: str, entries: Sequence[Entry], warnings: list[str]
) -> list[str]:
    names = {name_key(name): name for name in declared}
    for entry in entries:
        if entry.nick and name_key(entry.nick) not in names:
            if len(declared) > 1 or len(names) == MAX_PLAYERS:
                players = ", ".join(name[:40] for name in names.values())
                raise FormatError(
                    f"line {entry.line}: {entry.nick[:40]!r} is not one of the players ({players})"
                )
            names[name_key(entry.nick)] = entry.nick
    order = list(names.values())
    if len(order) > max(2, len(declared)):
        warnings.append(f"the sheet is read as a game for {len(order)}: {', '.join(order)[:200]}")
    order += [f"Player {seat + 1}" for seat in range(len(order), 2)]
    turns = [entry for entry in entries if entry.kind in (*TURN_KINDS, LOST_TURN)]
    named = ((place, turn.nick) for place, turn in enumerate(turns) if turn.nick)
    place, nick = next(named, (0, starter or order[0]))
    first = (order.index(names.get(name_key(nick), nick)) - place) % len(order)
    return order[first:] + order[:first]


def name_key(name: str) -> str:
    """Ann, ANN and "Ann." are one player."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", name).casefold()) or name
