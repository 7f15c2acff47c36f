"""A game as it is entered turn by turn. Any turn may be amended, and those after it are played again."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tilewright.errors import FormatError, TilewrightError, check_name, check_number
from tilewright.game.steps import challenge_points
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records import header
from tilewright.records.gcg import TURN_KINDS, Entry, Line, Pragma
from tilewright.records.record import Record, knows_word_list, replay_of
from tilewright.records.replay import FAILED_CHALLENGE, FORFEIT, RACK_PRAGMA, STALLED
from tilewright.records.turn import Turn
from tilewright.rules.layout import parse_coordinate
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon
from tilewright.words.pairing import Defaults

LOST_TURN = "lost turn"
"""The move of a player whose challenge failed."""

_EXPECTED = re.compile("has no score; it is given|does not count the leftovers")
"""Warnings for what an entered game leaves to be worked out."""

ClosingKind = Literal["end_points", "end_penalty", "time_penalty"]


@dataclass(frozen=True)
class EnteredTurn:
    move: str
    """A play with its square and all its letters, `exchange QUV`, `exchange 3`, `pass`, or `LOST_TURN`."""
    rack: str = ""
    """As much of it as is known."""
    score: int | None = None
    """As recorded, if that is not the board's."""
    challenge: Literal["off", "valid"] | None = None
    points: int | None = None
    """What a valid play gained by its challenge, or below 0 what the challenger lost; None for the rule's."""
    note: str = ""
    seat: int | None = None
    """Only for a move out of turn."""


class Closing(NamedTuple):
    """Points after the last turn. Leftovers need none, unless they were not counted by the rules."""

    seat: int
    kind: ClosingKind
    tiles: str
    score: int


class Played(NamedTuple):
    """How far an entered game goes."""

    record: Record
    """Of the turns before the first that does not fit."""
    misfit: str | None
    """Why that one does not."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class EnteredGame:
    rules: Rules
    lexicon: Lexicon
    knows_list: bool
    """Whether the game was played with `lexicon`, so that a word that it lacks is a phony."""
    players: tuple[str, ...]
    title: str = ""
    turns: tuple[EnteredTurn, ...] = ()
    closing: tuple[Closing, ...] = ()
    base: Record | None = None
    """The record that is being amended, whose other pragmas are kept."""

    @classmethod
    def from_record(cls, record: Record) -> "EnteredGame":
        seats = [-1, *(turn.seat for turn in record.turns)]
        turns = tuple(
            _entered(turn, None if turn.seat == (before + 1) % len(record.players) else turn.seat)
            for turn, before in zip(record.turns, seats, strict=False)
        )
        lines, nicks = replay_of(record).lines, header.read_seats(replay_of(record).lines)
        if turns and record.turns[-1].move.kind == "play" and header.pragma_named(lines, FORFEIT):
            turns = (*turns[:-1], replace(turns[-1], challenge=turns[-1].challenge or "valid"))
        closing = tuple(
            Closing(header.seat_of(line.nick, nicks) or 0, kind, line.tiles, line.score or 0)
            for line in lines
            if isinstance(line, Entry) and (kind := _CLOSING.get(line.kind))
        )
        known = knows_word_list(record)
        game = cls(record.rules, record.lexicon, known, record.players, record.title, turns, closing, record)
        plain = replace(
            game.tidied(is_read=True), closing=tuple(x for x in closing if x.kind == "time_penalty")
        )
        found = plain.played().record
        is_usual = (found.scores, found.is_over) == (record.scores, record.is_over)
        return plain if is_usual else replace(plain, closing=closing)

    def tidied(self, *, is_read: bool = False) -> "EnteredGame":
        """With a lost turn after each failed challenge that costs one, and nowhere else.

        In a game that `is_read` from a record, the lost turns say which plays were challenged.
        """
        turns: list[EnteredTurn] = []
        for turn in self.turns:
            if is_read and turn.move == LOST_TURN and turns and turns[-1].challenge is None:
                turns[-1] = replace(turns[-1], challenge="valid" if _is_play(turns[-1]) else None)
            if turns and self._loses_turn(turns[-1]) and turn.move != LOST_TURN:
                turns.append(EnteredTurn(LOST_TURN))
            if turn.move != LOST_TURN or (turns and turns[-1].challenge == "valid"):
                turns.append(turn)
            elif is_read:
                turns.append(replace(turn, move="pass"))
        last = [EnteredTurn(LOST_TURN)] if turns and self._loses_turn(turns[-1]) and not is_read else []
        return replace(self, turns=(*turns, *last))

    def _loses_turn(self, turn: EnteredTurn) -> bool:
        return turn.challenge == "valid" and turn.points is None and self.rules.challenge == "double"

    def played(self) -> Played:
        check_number("the number of players", len(self.players), 2, MAX_PLAYERS)
        for name in self.players:
            check_name("a player's name", name.strip())
        count, misfit = len(self.turns), None
        if self._refusal(count):
            self._read(0)
            count = bisect_left(range(1, count + 1), True, key=lambda count: bool(self._refusal(count)))
            misfit = self._refusal(count + 1)
        record = self._read(count)
        warnings = (each for each in record.warnings if not _EXPECTED.search(each))
        again = Record(replay_of(record).lines, self.rules, self._given, [], self._guess)
        return Played(again, misfit, tuple(re.sub("^line ", "turn ", each) for each in warnings))

    def _refusal(self, count: int) -> str | None:
        try:
            self._read(count)
        except TilewrightError as error:
            return re.sub("^line [0-9]+: ", "", str(error))
        return None

    @property
    def _given(self) -> Lexicon | None:
        return self.lexicon if self.knows_list else None

    @property
    def _guess(self) -> Defaults:
        return Defaults(self.lexicon.name if self.lexicon.name in Lexicon.installed() else None)

    def _read(self, count: int) -> Record:
        seats, (before, after) = header.seats_for(self.players), self._kept_pragmas()
        title = [Pragma("title", " ".join(self.title.split()))] if self.title.strip() else []
        lines: list[Line] = [*header.seat_pragmas(seats), *title, *before]
        seat = -1
        for number, turn in enumerate(self.turns[:count], 1):
            seat = (seat + 1 if turn.seat is None else turn.seat) % len(seats)
            nicks = seats[seat].nick, seats[(seat + 1) % len(seats)].nick
            lines += [replace(line, line=number) for line in self._lines_of(turn, *nicks)]
        if count == len(self.turns):
            lines += [
                Entry(seats[seat % len(seats)].nick, kind, tiles * (kind == "end_penalty"), tiles, score)
                for seat, kind, tiles, score in self.closing
            ]
            lines += after
        return Record(lines, self.rules, self._given, [], self._guess)

    def _lines_of(self, turn: EnteredTurn, nick: str, challenger: str) -> Iterator[Line]:
        rack, (word, *rest) = "".join(turn.rack.split()), turn.move.split() or [""]
        if turn.move in ("pass", LOST_TURN):
            yield Entry(nick, "pass", rack)
        elif len(rest) == 1 and (word == "exchange" or parse_coordinate(word)):
            kind, tiles = ("exchange", rest[0]) if word == "exchange" else ("play", turn.move)
            yield Entry(nick, kind, rack, tiles, turn.score if kind == "play" else 0)
        else:
            raise FormatError(f"{turn.move[:40]!r} is not a move: write 8D WORD, exchange TILES, or pass")
        if turn.challenge and not _is_play(turn):
            raise FormatError("only a play can be challenged")
        if turn.move == LOST_TURN:
            yield Pragma("note", FAILED_CHALLENGE)
        points = challenge_points(self.rules, 1) if turn.points is None else turn.points
        if turn.challenge == "off":
            yield Entry(nick, "withdrawn", rack, score=None)
        elif turn.challenge and points is not None:
            kind = "challenge_penalty" if points < 0 else "challenge_bonus"
            yield Entry(challenger if points < 0 else nick, kind, score=points)
        if turn.challenge and self.rules.challenge == "triple":
            yield Pragma(FORFEIT, nick if turn.challenge == "off" else challenger)
        if note := turn.note.strip():
            # A line of a note must not pass for a pragma or an event once it is written.
            yield Pragma("note", re.sub(r"\s*\n\s*(?=[#>]|\S+:\s)", " ", note.replace("\r", "\n")))

    def _kept_pragmas(self) -> tuple[list[Pragma], list[Pragma]]:
        """Those of `base` that go before the turns; and those after them, if no turn was added or removed."""
        before, after, turns = list[Pragma](), list[Pragma](), 0
        for line in replay_of(self.base).lines if self.base else ():
            if isinstance(line, Entry):
                turns += line.kind in TURN_KINDS
            elif RACK_PRAGMA.fullmatch(line.key) or line.key == STALLED:
                after += [replace(line, line=0)] * (self.base is not None and turns == len(self.base.turns))
            elif not (header.PLAYER.fullmatch(line.key) or line.key in ("title", FORFEIT)):
                before += [replace(line, line=0)] * (line.key != "note" or not turns)
        return before, after if turns == len(self.turns) else []


_CLOSING: dict[str, ClosingKind] = {kind: kind for kind in ("end_points", "end_penalty", "time_penalty")}


def _is_play(turn: EnteredTurn) -> bool:
    return any(parse_coordinate(word) for word in turn.move.split()[:1])


def _entered(turn: Turn, seat: int | None) -> EnteredTurn:
    points = turn.challenge_penalty if turn.challenge_bonus is None else turn.challenge_bonus
    notes: Sequence[str] = [note for note in turn.notes if note != FAILED_CHALLENGE]
    is_lost = turn.forfeited and len(notes) < len(turn.notes)
    return EnteredTurn(
        LOST_TURN if is_lost else str(turn.move),
        turn.position.rack if turn.position.rack != turn.move.tiles or turn.rack_known else "",
        None if turn.score == turn.move.score else turn.score,
        "off" if turn.withdrawn else None if points is None else "valid",
        points,
        "\n".join(notes),
        seat,
    )
