"""Playing a record's lines out on a board. What was recorded stands wherever it can, with a warning."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tilewright.errors import FormatError, IllegalMoveError, PositionError, TilewrightError
from tilewright.game import referee, shown
from tilewright.game.board import with_strip
from tilewright.game.dealing import Deal, deal_racks
from tilewright.game.ending import Countdown, Ending, ending_of
from tilewright.game.move import Move, as_others_see, codes_of, dotted, exchange_on, pass_on
from tilewright.game.position import position_of, state_of
from tilewright.game.problems import checked
from tilewright.game.state import State, without
from tilewright.game.steps import BONUSES_A_WORD
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records.gcg import TURN_KINDS, Entry, Line, Pragma
from tilewright.records.header import Seat, pragma_named, seat_of
from tilewright.records.leftovers import LastRacks, last_racks, uncounted
from tilewright.records.start import read_start
from tilewright.records.tiles import read_play, read_rack, readings
from tilewright.records.turn import Turn
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import alphabet_of, face_value, spell
from tilewright.words.lexicon import Lexicon

FAILED_CHALLENGE = "#unsuccessful-challenge"
FORFEIT = "tilewright-forfeit"
OVERTIME = "overtime"
STALLED = "tilewright-stalled"
START = "tilewright-start"
RACK_PRAGMA = re.compile(r"rack([1-4])|incomplete")

_LABELS = {
    "challenge_penalty": "failed challenge",
    "end_points": "leftovers {}",
    "end_penalty": "left with {}",
    "time_penalty": OVERTIME,
}


@dataclass(frozen=True)
class _GameState:
    """All that a withdrawal takes back. Tuples are by seat."""

    board: State
    """Its racks are empty, and its scores are not used."""
    bag: int
    sizes: tuple[int, ...]
    """How many tiles each player holds."""
    held: tuple[bytes, ...]
    """Those of them that are known."""
    shown: tuple[bytes, ...] = (b"",) * MAX_PLAYERS
    """Those that the other players know too."""


class Adjustment(NamedTuple):
    """Points that are no part of a turn."""

    seat: int
    label: str
    score: int
    total: int


def _with(values: tuple[Any, ...], seat: int, value: object) -> tuple[Any, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


class Replay:
    """The game in `lines`. Raises a `TilewrightError` that names the line, if one cannot be played.

    With `judge`, words that are not in the lexicon are phonies.
    """

    def __init__(
        self, lines: Sequence[Line], seats: Sequence[Seat], rules: Rules, lexicon: Lexicon, judge: bool
    ) -> None:
        self.rules = rules
        self.turns: list[Turn] = []
        self.totals = [0] * len(seats)
        self.warnings: list[str] = []
        self.wrong_scores = 0
        self.ends_otherwise = False
        """Whether the game ends sooner or later than these rules would have it."""
        self.adjustments: dict[int, list[Adjustment]] = {}
        """By the number of the turn that they follow."""
        self._counted: dict[tuple[int, str], int] = {}
        self._surplus = [0] * len(seats)
        """By how much each player's last total exceeds the sum of the scores."""
        self._seats, self._judge, self._line, self._on_turn = seats, judge, 0, 0
        self._notes: dict[int, list[str]] = {}
        self._now = _dealt(rules, lexicon, len(seats))
        self.start = pragma_named(lines, START)
        """The pragma that gives a position to start from, if there is one."""
        if self.start:
            with self._at(self.start):
                self._start_from(self.start.text, lexicon)
        self._before_turn = self._now
        self._stated_ending: Ending | None = None
        self._caseless = _has_lost_case(lines)
        self.lines = [self._take(line) for line in lines]
        """The same lines, with plays in dots and every score and total filled in, and any missing ending."""
        self.lines += self._missing_ending()
        for index, notes in self._notes.items():
            turn = self.turns[index]
            is_price = turn.move.kind == "pass" and any(FAILED_CHALLENGE in note for note in notes)
            self.turns[index] = replace(turn, notes=tuple(notes), forfeited=turn.forfeited or is_price)
        final = self._view(self._on_turn, self._known_rack(self._on_turn, b"", final=True))
        self.final_position = position_of(replace(final, known_ending=self.ending))
        self.final_seat = self._on_turn
        self.final_racks = [
            rules.tiles.decode(rack) if known else "" for rack, known in zip(*self._last_racks, strict=True)
        ]
        """By seat; empty unless the whole rack is known."""
        self.final_rack_known = len(final.rack) >= self._now.sizes[self._on_turn]

    @property
    def ending(self) -> Ending | None:
        """Why the game is over. A record that counts leftovers has ended, even where these rules go on."""
        return "forfeit" if self._stated_ending == "forfeit" else self._ending_by_rule or self._stated_ending

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def is_played_out(self) -> bool:
        return self._ending_by_rule in ("out", "last_turns")

    @property
    def _ending_by_rule(self) -> Ending | None:
        return ending_of(self.rules, self._now.board.countdown, 0 in self._now.sizes)

    def _warn(self, text: str) -> None:
        self.warnings.append(f"line {self._line}: {text}" if self._line else text)

    @contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        """Warnings and errors within name the line, if it was read from a file."""
        self._line = line.line
        try:
            yield
        except TilewrightError as error:
            raise type(error)(f"line {line.line}: {error}" if line.line else str(error)) from None

    def _start_from(self, text: str, lexicon: Lexicon) -> None:
        start, notes = read_start(text, self.rules, lexicon)
        if start.players != len(self._seats):
            raise PositionError(f"the position has {start.players} players, but the game {len(self._seats)}")
        for note in notes:
            self._warn(note)
        filled, bag = deal_racks(Deal(start), seed=0)  # Only the sizes are used, and no seed changes those.
        last = start.last_move and as_others_see(start.last_move)
        board = replace(filled, racks=(b"",) * start.players, last_move=last)
        self._now = _GameState(board, len(bag), tuple(map(len, filled.racks)), start.racks)
        self.totals = list(start.scores)

    def _take(self, line: Line) -> Line:
        with self._at(line):
            if isinstance(line, Entry):
                return self._take_entry(line)
            self._take_pragma(line)
            return line

    def _take_pragma(self, pragma: Pragma) -> None:
        if pragma.key == "note" and self.turns:
            self._notes.setdefault(len(self.turns) - 1, []).append(pragma.text)
        elif found := RACK_PRAGMA.fullmatch(pragma.key):
            seat = int(found[1]) - 1 if found[1] else self._on_turn
            if seat < len(self._seats):
                self._learn_rack(seat, pragma.text)
        elif pragma.key == FORFEIT:
            self._stated_ending = "forfeit"
        elif pragma.key == STALLED:
            self._stated_ending = self._stated_ending or "scoreless_turns"
        elif pragma.key == START and pragma is not self.start:
            raise FormatError(f"a game has one #{START}, with a position")
        elif pragma.name is None and (self.turns or re.search(r"#[a-z]|>\S+:", pragma.text)):
            self._warn(f"{pragma.text[:40]!r} is neither a pragma nor an event, and is skipped")

    def _take_entry(self, entry: Entry) -> Entry:
        seat = seat_of(entry.nick, self._seats) or 0
        entry = replace(entry, nick=self._seats[seat].nick)
        if entry.kind in TURN_KINDS:
            return self._take_turn(seat, entry)
        if entry.kind == "withdrawn":
            return self._withdraw(seat, entry)
        entry = self._add(seat, entry, entry.score or 0)
        if entry.kind in ("challenge_bonus", "challenge_penalty"):
            self._uphold(seat, entry)
        elif entry.kind != "time_penalty":
            entry = self._count_leftovers(seat, entry)
        if entry.kind in _LABELS:
            row = Adjustment(
                seat, _LABELS[entry.kind].format(entry.tiles), entry.score or 0, self.totals[seat]
            )
            self.adjustments.setdefault(len(self.turns), []).append(row)
        return entry

    def _add(self, seat: int, entry: Entry, score: int) -> Entry:
        """Add to a player's total. A recorded total stands."""
        total = self.totals[seat] + score
        if entry.total not in (None, total):
            self._warn(f"the total is recorded as {entry.total}, but the scores add up to {total}; it stands")
        self.totals[seat] = total if entry.total is None else entry.total
        self._surplus[seat] = self.totals[seat] - total
        checked(self._view(seat, b""))
        return replace(entry, score=score, total=self.totals[seat])

    def _take_turn(self, seat: int, entry: Entry) -> Entry:
        if self.turns and seat != self._on_turn:
            self._warn(f"{entry.nick} moves, but it is {self._seats[self._on_turn].nick}'s turn")
        move, recorded = self._read_move(seat, entry)
        position = self._view(seat, self._known_rack(seat, self._usable(recorded, move, entry.rack)))
        if entry.score is None and move.kind == "play":
            self._warn(f"{move} has no score; it is given {move.score}")
        elif entry.score not in (None, move.score):
            self._warn(f"{move} is recorded as {entry.score}, but scores {move.score}; the record stands")
            self.wrong_scores += 1
        forfeited = move.kind == "pass" and self.is_played_out
        if not forfeited:
            self._go_on()
        rack_known = len(position.rack) >= self._now.sizes[seat]
        self._advance(seat, position, move)
        entry = self._add(seat, entry, move.score if entry.score is None else entry.score)
        number, score, total = len(self.turns) + 1, entry.score or 0, self.totals[seat]
        phonies = self._phonies(position.lexicon, move)
        seen = position_of(_going_on(position))
        self.turns.append(
            Turn(number, seat, seen, move, score, total, rack_known, phonies, forfeited=forfeited)
        )
        tiles = dotted(move) if move.kind == "play" else str(codes_of(move).hidden or move.tiles)
        return replace(entry, rack=alphabet_of(self.rules.tiles).upper(entry.rack), tiles=tiles)

    def _go_on(self) -> None:
        self.ends_otherwise |= self.is_over
        if self._counted:
            self._warn("the game goes on, though leftovers were counted as at its end")
            self._counted, self._stated_ending = {}, None

    def _read_move(self, seat: int, entry: Entry) -> tuple[Move, bytes]:
        """The move, and the rack as recorded."""
        board, tiles = self._now.board, self.rules.tiles
        if entry.kind == "play":
            move = read_play(board, entry.tiles)
        elif entry.kind == "pass":
            move = pass_on(board)
        elif re.fullmatch("[0-9]{1,3}|_+", entry.tiles):
            count = int(entry.tiles) if entry.tiles.isdigit() else len(entry.tiles)
            move = exchange_on(board, b"", count) if count else pass_on(board)
        else:
            move = exchange_on(board, read_rack(tiles, entry.tiles, self.rules.rack_size))
        count = codes_of(move).hidden or len(codes_of(move).tiles)
        if count > self.rules.rack_size:
            raise IllegalMoveError(f"the move uses {count} tiles, but a rack holds {self.rules.rack_size}")
        rack = read_rack(tiles, entry.rack, self._now.sizes[seat], codes_of(move).tiles)
        if move.kind == "play":
            written = move
            move, *others = readings(board, written, rack, entry.score, self._caseless)
            if others or codes_of(move).tiles.count(0) > codes_of(written).tiles.count(0):
                self._warn(f"the blank in {written} is not marked; it is read as {move}")
        return move, rack

    def _usable(self, rack: bytes, move: Move, text: str) -> bytes:
        """The recorded rack if it can be right, and otherwise the tiles that the move shows."""
        tiles, free = self.rules.tiles, self._now.board.unseen
        used = codes_of(move).tiles
        if spent := without(used, free):
            name = tiles.decode(spent[:1]) if spent[0] else "blank"
            raise PositionError(
                f"{move} needs one {name} more than the {tiles.name} set has"
                + (" (a blank is written in lower case)" if move.kind == "play" else "")
            )
        rack_with_used = bytes(sorted(rack + without(used, rack)))
        if len(rack) > self.rules.rack_size:
            problem = f"has {len(rack)} tiles"
        elif len(rack_with_used) > self.rules.rack_size:
            problem = f"lacks {tiles.decode(without(used, rack))} for {move}"
        elif spent := without(rack_with_used, free):
            problem = f"has {tiles.decode(spent)}, of which there are no more"
        elif move.kind == "exchange" and len(rack) > 5 and len(set(rack)) == 1:
            problem = "looks like a placeholder"
        else:
            return rack_with_used
        self._warn(f"the rack {text[:40]} {problem}, so it is taken as unknown")
        return used

    def _known_rack(self, seat: int, recorded: bytes, final: bool = False) -> bytes:
        """A partial rack is completed where earlier lines leave no doubt."""
        now = self._now
        size, held, free = now.sizes[seat], now.held[seat], now.board.unseen
        rack = recorded + without(held, recorded)
        if len(rack) > size or without(rack, free):
            if recorded and len(recorded) <= size and (kept := without(held, recorded)):
                shown, missing = map(self.rules.tiles.decode, (recorded, kept))
                self._warn(f"the rack {shown} lacks {missing}, which earlier lines leave on it; it stands")
            return recorded
        others = b"".join(tiles for other, tiles in enumerate(now.held) if other != seat)
        rest = without(free, others)
        if len(rest) == size and not without(rack, rest):
            return rest
        return bytes(sorted(rack)) if final or len(rack) == size else recorded

    def _view(self, seat: int, rack: bytes) -> State:
        """The game as the player in `seat` sees it."""
        known = self._now.shown[: len(self._seats)]
        others = [*known[seat + 1 :], *known[:seat]]
        if any(others) and without(rack + b"".join(others), self._now.board.unseen):
            others = [b""] * len(others)  # The record contradicts itself.
        scores = (*self.totals[seat:], *self.totals[:seat])
        state = replace(self._now.board, racks=(rack, *others), scores=scores)
        is_endgame = not self._now.bag and len(self._seats) == 2 and len(rack) == self._now.sizes[seat]
        return replace(state, racks=(rack, state.unseen)) if is_endgame else state

    def _advance(self, seat: int, position: State, move: Move) -> None:
        now, rack = self._now, position.rack
        self._before_turn = replace(now, held=_with(now.held, seat, rack))
        played = len(codes_of(move).tiles) if move.kind == "play" else 0
        drawn = min(played, now.bag)
        size = max(0, now.sizes[seat] - played + drawn)
        leave = b"" if codes_of(move).hidden else without(rack, codes_of(move).tiles)
        board = _after(now.board, move, now.bag == drawn)
        seen = _with(now.shown, seat, shown.after_turn(_within(now.shown[seat], rack, now.sizes[seat]), move))
        self._now = _GameState(
            board, now.bag - drawn, _with(now.sizes, seat, size), _with(now.held, seat, leave), seen
        )
        self._on_turn = (seat + 1) % len(self._seats)

    def _phonies(self, lexicon: Lexicon, move: Move) -> tuple[str, ...]:
        words = [codes for _, codes in referee.words_of(move)] if self._judge else []
        return tuple(spell(self.rules.tiles, word) for word in words if not referee.is_word(lexicon, word))

    def _last_play_of(self, seat: int) -> Turn | None:
        last = self.turns[-1] if self.turns else None
        return (
            last if last and last.seat == seat and last.move.kind == "play" and not last.withdrawn else None
        )

    def _withdraw(self, seat: int, entry: Entry) -> Entry:
        turn = self._last_play_of(seat)
        if turn is None:
            raise FormatError(f"a withdrawal (--) must follow a play by {entry.nick}")
        score = -abs(entry.score or turn.score)
        if score != -turn.score:
            self._warn(f"the withdrawal takes off {-score}, but the play scored {turn.score}; it stands")
        now = self._before_turn
        lost_turn = _after(now.board, pass_on(now.board), not now.bag)
        self._check_withdrawn_rack(entry.rack, turn)
        earlier = _within(now.shown[seat], now.held[seat], now.sizes[seat])
        seen = shown.after_withdrawal(earlier, turn.move)[: now.sizes[seat]]
        if self._counted:
            self._go_on()
        self._now = replace(now, board=lost_turn, shown=_with(now.shown, seat, seen))
        entry = self._add(seat, entry, score)
        self.turns[-1] = replace(turn, withdrawn=True, total=self.totals[seat])
        return entry

    def _check_withdrawn_rack(self, text: str, turn: Turn) -> None:
        """It repeats the rack of the play, or some of it."""
        size, held = self.rules.rack_size, state_of(turn.position).rack
        try:
            rack = read_rack(self.rules.tiles, text[:100].replace("UNKNOWN", ""), size, held)
            fits = len(rack + without(held, rack)) <= (len(held) if turn.rack_known else size)
        except FormatError:
            fits = False
        if not fits:
            self._warn(
                f"the rack {text[:40]} is not that of the play withdrawn, {turn.move}, so it is ignored"
            )

    def _uphold(self, seat: int, entry: Entry) -> None:
        is_bonus, points = entry.kind == "challenge_bonus", entry.score or 0
        if turn := self._last_play_of(seat if is_bonus or not self.turns else self.turns[-1].seat):
            if is_bonus:
                turn = replace(turn, challenge_bonus=(turn.challenge_bonus or 0) + points)
            else:
                turn = replace(turn, challenge_penalty=(turn.challenge_penalty or 0) + points)
            # Where words are challenged one by one, a phony may have been passed over.
            phonies = turn.phonies if self.rules.challenge in BONUSES_A_WORD else ()
            self.turns[-1] = replace(turn, total=self.totals[turn.seat], phonies=phonies)
        elif not is_bonus:
            self._warn("a penalty for a challenge follows no play; it stands")
        if entry.rack != "UNKNOWN":
            self._learn_rack(seat, entry.rack)

    def _learn_rack(self, seat: int, text: str) -> None:
        now = self._now
        try:
            rack = read_rack(self.rules.tiles, text[:100], now.sizes[seat])
        except FormatError as error:
            self._warn(f"{error}, so the rack is ignored")
            return
        if len(rack) > now.sizes[seat] or without(rack, now.board.unseen):
            self._warn(f"the rack {text[:40]} cannot be held at this point, so it is ignored")
        elif rack:
            self._now = replace(now, held=_with(now.held, seat, rack))

    @property
    def _last_racks(self) -> LastRacks:
        return last_racks(self._now.board.unseen, self._now.sizes, self._now.held)

    def _count_leftovers(self, seat: int, entry: Entry) -> Entry:
        """The same entry, with its tiles filled in if it has none and they are known."""
        tiles, score, now, racks = self.rules.tiles, abs(entry.score or 0), self._now, self._last_racks
        if not (self._ending_by_rule or self._counted):
            self.ends_otherwise = True
            if self._line:
                self._warn(f"leftovers are counted, but by the {self.rules.name} rules the game is not over")
        if self._stated_ending in (None, "scoreless_turns"):
            self._stated_ending = "out" if entry.kind == "end_points" else "scoreless_turns"
        self._counted[seat, entry.kind] = self._counted.get((seat, entry.kind), 0) + score
        left = racks.tiles[seat] if racks.known[seat] else None
        if entry.kind == "end_points":
            left = None if now.sizes[seat] else now.board.unseen
        if not entry.tiles and left:
            entry = replace(entry, tiles=tiles.decode(left))
        size = len(left) if left else min(len(now.board.unseen), sum(now.sizes))
        written = read_rack(tiles, entry.tiles, size, left or b"")
        value = face_value(tiles, written)
        is_ambiguous = any(len(letter) > 1 and letter in entry.tiles for letter in tiles.letters)
        if score not in (value, 2 * value) and not is_ambiguous:
            self._warn(f"the leftovers {entry.tiles} are worth {value}, but count {score}; the record stands")
        elif left and written != left and len(self._seats) == 2 and self.is_played_out:
            self._warn(
                f"the leftovers are recorded as {entry.tiles}, but {tiles.decode(left)} remain; they stand"
            )
        return entry

    def _missing_ending(self) -> list[Line]:
        """Count the leftovers that the record leaves out, wherever they are known."""
        ending, added = self._ending_by_rule, list[Line]()
        if ending is None or self._stated_ending == "forfeit":
            return added
        racks, self._line = self._last_racks, 0
        for seat, kind, left, points in uncounted(self.rules, ending, racks, self._counted):
            nick, tiles = self._seats[seat].nick, self.rules.tiles.decode(left)
            if kind == "end_penalty" and not racks.known[seat]:
                self._warn(
                    f"the final score lacks what {nick} loses for leftovers, as that rack is not known"
                )
            elif self._surplus[seat] != points or not points:
                added.append(
                    self._take_entry(Entry(nick, kind, "" if kind == "end_points" else tiles, tiles, points))
                )
                self._warn(
                    f"the record does not count the leftovers {tiles}, so {nick} is given {points:+} for them"
                )
        return added


def _within(tiles: bytes, rack: bytes, size: int) -> bytes:
    """`tiles`, less any that a recorded rack leaves no room for."""
    return tiles if len(rack + without(tiles, rack)) <= size else without(tiles, without(tiles, rack))


def _has_lost_case(lines: Sequence[Line]) -> bool:
    """Whether the whole file was put in lower or in upper case, so that nothing marks a blank."""
    tiles = "".join(line.rack + line.tiles for line in lines if isinstance(line, Entry))
    if tiles.islower():
        return any(isinstance(line, Entry) and line.rack.islower() for line in lines)
    return tiles.isupper() and any(isinstance(line, Pragma) and line.name == "PLAYER1" for line in lines)


def _dealt(rules: Rules, lexicon: Lexicon, players: int) -> _GameState:
    count = sum(rules.tiles.counts)
    sizes = tuple(max(0, min(rules.rack_size, count - seat * rules.rack_size)) for seat in range(players))
    return _GameState(
        checked(State.empty(rules, lexicon, players)), count - sum(sizes), sizes, (b"",) * players
    )


def _going_on(state: State) -> State:
    """`state`, one turn short of any ending that it has reached, for a record that goes on from there."""
    rules, (scoreless, passes, left) = state.rules, state.countdown
    scoreless = min(scoreless, rules.scoreless_limit - 1) if rules.scoreless_limit else scoreless
    passes = min(passes, scoreless, rules.pass_limit - 1 if rules.pass_limit else passes)
    state = replace(state, countdown=Countdown(scoreless, passes, 1 if left == 0 else left))
    return replace(state, goes_on=True) if state.ending else state


def _after(board: State, move: Move, bag_is_empty: bool) -> State:
    """The board after a move, which tells no more of an exchange than the other players saw."""
    return replace(
        board,
        squares=with_strip(board.squares, codes_of(move).span, codes_of(move).strip),
        countdown=board.countdown.after(move.kind, board.rules, board.players, bag_is_empty),
        last_move=as_others_see(move),
    )
