"""A record cut down to what Quackle, Macondo and MAGPIE all read, with a list of what that cost."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tilewright.game.ending import final_scores
from tilewright.game.move import codes_of
from tilewright.game.state import without
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records import header
from tilewright.records.gcg import TURN_KINDS, Entry, Line, Pragma
from tilewright.records.replay import RACK_PRAGMA, Replay
from tilewright.records.turn import Turn
from tilewright.rules.tiles import TileSet, alphabet_of
from tilewright.words.stored import BUNDLED

NO_START = "the position that this game starts from, which other programs cannot be told"

_KEPT = ("title", "description", "id", "lexicon", "game-type", "board-layout", "tile-distribution")


class Portable:
    """`lines` to write, and `left_out`: a phrase for each thing that they lack or change."""

    def __init__(self, lines: Sequence[Line], seats: Sequence[header.Seat], replay: Replay) -> None:
        self.left_out: list[str] = []
        self._replay, self._seats = replay, seats
        self._events: list[Entry] = []
        self._notes: dict[int, list[str]] = {}
        self._totals = dict.fromkeys((seat.nick for seat in seats), 0)
        self._next_racks = _next_racks(replay)
        self._turn: Turn | None = None
        self._last_play = max((turn.number for turn in replay.turns if turn.move.kind == "play"), default=0)
        first = replay.turns[0].seat if replay.turns else 0
        if first:
            self.left_out.append("the order of the players: the one who starts is listed first")
        self.lines: list[Line] = [*header.seat_pragmas([*seats[first:], *seats[:first]])]
        self.lines += self._header([line for line in lines if isinstance(line, Pragma)])
        self._take_events(lines)
        for index, event in enumerate(self._events):
            self.lines.append(event)
            if notes := self._notes.get(index):
                self.lines.append(Pragma("note", " ".join(" ".join(notes).split())))
        if not replay.is_over and (rack := replay.final_position.rack):
            self.lines.append(Pragma(f"rack{(replay.final_seat - first) % len(seats) + 1}", rack))
        self.left_out = list(dict.fromkeys(self.left_out))

    def _leave_out(self, line: Line, what: str) -> None:
        self.left_out.append(f"line {line.line}: {what}" if line.line else what)

    def _header(self, pragmas: list[Pragma]) -> list[Pragma]:
        kept: dict[str, Pragma] = {}
        final = self._replay.final_position
        for pragma in pragmas:
            key = pragma.key
            if key == "lexicon" and pragma.text.lower() in BUNDLED:
                self._leave_out(pragma, f"{pragma}, a list that other programs do not have")
            elif key == header.OWN_RULES:
                self._leave_out(pragma, f"the {final.rules.name} rules, which other programs cannot be told")
            elif key in _KEPT and key not in kept and len(pragma.text.split()) > (key == "id"):
                kept[key] = Pragma(key, pragma.text)
            elif RACK_PRAGMA.fullmatch(key):
                if self._replay.is_over or sorted(pragma.text.upper()) != sorted(final.rack):
                    self._leave_out(pragma, f"{pragma}"[:60])
            elif key != "note" and not header.PLAYER.fullmatch(key):
                self._leave_out(pragma, f"{pragma}"[:60])
        return list(kept.values())

    def _take_events(self, lines: Sequence[Line]) -> None:
        turns = iter(self._replay.turns)
        penalties = []
        for line in lines:
            if isinstance(line, Pragma):
                self._take_note(line)
                continue
            if line.remark:
                self._leave_out(line, f"the text after the total, {line.remark[:40]!r}")
            if line.kind in TURN_KINDS:
                self._take_turn(line, next(turns))
            elif line.kind == "time_penalty":
                penalties.append(line)
            elif line.kind in ("end_points", "end_penalty"):
                self._take_ending(line)
            elif line.kind == "withdrawn" and self._turn:
                self._add(replace(line, rack=self._turn.position.rack, score=-self._turn.move.score))
            else:
                self._take_challenge(line)
        for penalty in penalties:
            self._add(replace(penalty, rack=self._rack(penalty.rack)))
        for seat, total in zip(self._seats, self._replay.totals, strict=True):
            if self._totals[seat.nick] != total:
                self.left_out.append(
                    f"{seat.nick}'s total of {total}, which becomes {self._totals[seat.nick]}"
                )

    def _take_note(self, pragma: Pragma) -> None:
        if pragma.key != "note" or not pragma.text:
            return
        if not self._events:
            self._leave_out(pragma, "a note before the first move")
            return
        notes = self._notes.setdefault(len(self._events) - 1, [])
        if notes or "\n" in pragma.text:
            self.left_out.append("the line breaks within and between notes")
        notes.append(pragma.text)

    def _rack(self, text: str) -> str:
        return alphabet_of(self._replay.rules.tiles).upper(text).replace("_", "")

    def _add(self, entry: Entry) -> None:
        self._totals[entry.nick] += entry.score or 0
        self._events.append(replace(entry, total=self._totals[entry.nick], remark=""))

    def _take_turn(self, entry: Entry, turn: Turn) -> None:
        move, rack = turn.move, turn.position.rack
        next_racks = self._next_racks[turn.number - 1]
        if turn.forfeited and self._replay.is_played_out and turn.number > self._last_play:
            self._leave_out(entry, "a pass after the last play")
            return
        seat = (self._turn.seat + 1) % len(self._seats) if self._turn else turn.seat
        while seat != turn.seat:
            self._leave_out(entry, "a move out of turn: a pass is put before it")
            self._add_pass(entry, seat, next_racks[seat])
            seat = (seat + 1) % len(self._seats)
        self._turn = turn
        if turn.score != move.score:
            self._leave_out(
                entry, f"the recorded score of {turn.score} for {move}, which scores {move.score}"
            )
        if codes_of(move).hidden:
            self._leave_out(
                entry, f"the exchange of {codes_of(move).hidden} unknown tiles, which becomes a pass"
            )
        elif without(entry.rack.replace("_", "").encode(), rack.encode()):
            self._leave_out(entry, f"the rack {entry.rack[:40]}, which cannot be right")
        if move.kind == "pass" or codes_of(move).hidden:
            self._add_pass(entry, turn.seat, rack or next_racks[turn.seat])
        else:
            self._add(replace(entry, rack=rack, score=move.score))

    def _take_challenge(self, entry: Entry) -> None:
        """GCG has no line for a penalty. A bonus for the play's maker gives the same spread."""
        turn, rack = self._turn, self._rack(entry.rack.replace("UNKNOWN", ""))
        if entry.kind == "challenge_penalty":
            if turn is None or turn.move.kind != "play" or self._seats[turn.seat].nick == entry.nick:
                self._leave_out(entry, "a penalty for a challenge that follows no play of another player")
                return
            maker, points, rack = self._seats[turn.seat].nick, -(entry.score or 0), ""
            self._leave_out(
                entry, f"{entry.nick}'s penalty for a challenge, which becomes +{points} for {maker}"
            )
            entry = replace(entry, nick=maker, kind="challenge_bonus", score=points)
        if not rack and turn and self._seats[turn.seat].nick == entry.nick:
            rack = self._next_racks[turn.number][turn.seat] or self._replay.final_racks[turn.seat]
        self._add(replace(entry, rack=rack))

    def _add_pass(self, entry: Entry, seat: int, rack: str) -> None:
        if rack:
            self._add(Entry(self._seats[seat].nick, "pass", rack))
        else:
            self._leave_out(entry, "a pass with no known rack")

    def _take_ending(self, entry: Entry) -> None:
        """Where the rules count leftovers only for whoever went out, an ending by the box's is rewritten."""
        rules = self._replay.rules
        entry = replace(entry, rack="", tiles=self._rack(entry.tiles))
        is_one_line = rules.out_bonus and not rules.out_penalty and len(self._seats) == 2
        if entry.kind == "end_points":
            score, _ = final_scores(rules, "out", (b"", rules.tiles.encode_rack(entry.tiles)), (0, 0))
            if is_one_line and score != entry.score:
                self._leave_out(entry, f"the {entry.score} for going out, which becomes {score}")
            self._add(replace(entry, score=score) if is_one_line else entry)
        elif is_one_line and self._replay.is_played_out:
            self._leave_out(entry, "the penalty for leftovers, as only the player who went out counts them")
        else:
            self._add(replace(entry, rack=entry.tiles))


def _next_racks(replay: Replay) -> list[tuple[str, ...]]:
    """For each turn and the end, the rack that each seat is next known to hold, for a line that has none."""
    racks = [""] * MAX_PLAYERS
    found = [tuple(racks)]
    for turn in reversed(replay.turns):
        racks[turn.seat] = turn.position.rack or racks[turn.seat]
        found.append(tuple(racks))
    return found[::-1]


def without_brackets(lines: Sequence[Line], tiles: TileSet) -> list[Line]:
    """With each tile of several letters bare, unless its letters are tiles themselves."""

    def bare(found: re.Match[str]) -> str:
        return found[0] if set(found[1]) <= alphabet_of(tiles).codes.keys() else found[1]

    strip = partial(re.compile(r"\[([^\[\]]+)\]").sub, bare)
    return [
        replace(line, rack=strip(line.rack), tiles=strip(line.tiles))
        if isinstance(line, Entry)
        else replace(line, text=strip(line.text) if RACK_PRAGMA.fullmatch(line.key) else line.text)
        for line in lines
    ]
