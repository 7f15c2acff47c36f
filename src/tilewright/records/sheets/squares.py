"""Finding each play's square from its word, its score and the plays after it.

Turn by turn, every board is kept that the sheet could mean so far, with the strain that it puts on the sheet.
A wrong square seldom outlives the next few plays. What several boards still disagree on at the end is asked.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilewright.errors import FormatError, PositionError, TilewrightError
from tilewright.game import board, notation, referee
from tilewright.game.bridge import is_mirrored
from tilewright.game.move import RACK_CODE, Move, codes_of
from tilewright.game.position import position_of
from tilewright.game.state import State, without
from tilewright.records.gcg import TURN_KINDS, Entry, Line
from tilewright.records.sheets.phrases import POINTS
from tilewright.records.sheets.question import AmbiguousSheetError
from tilewright.records.sheets.spots import (
    INVALID_WORD,
    UNMARKED_BLANK,
    WRONG_SCORE,
    WRONG_TILES,
    Finder,
    Spot,
    Written,
)
from tilewright.records.tiles import read_rack
from tilewright.rules.layout import parse_coordinate
from tilewright.rules.tiles import face_value

_MOST_BOARDS = 300
_FREE_WRONG_SCORES = 2
_PLAYS_A_WRONG_SCORE = 4
"""With more wrong scores than this allows, something else is amiss."""


@dataclass(frozen=True)
class _Play:
    place: int
    """Among the lines."""
    turn: int
    seat: int
    entry: Entry
    is_withdrawn: bool
    finder: Finder

    def __str__(self) -> str:
        return self.entry.tiles if self.entry.score is None else f"{self.entry.tiles} {self.entry.score}"


class _Reading(NamedTuple):
    strain: int
    miss: int
    spots: tuple[Spot, ...]
    squares: bytes
    sizes: tuple[int, ...]
    """Of the racks, by seat."""


def with_squares(
    lines: Sequence[Line],
    empty: State,
    nicks: Sequence[str],
    judges_words: bool,
    answers: Mapping[int, Move | str],
    warnings: list[str],
) -> list[Line]:
    """`lines` with a square for every play. Raises `AmbiguousSheetError` where several fit."""
    has_squares = any(_is_play(line) and " " in line.tiles for line in lines if isinstance(line, Entry))
    across_only = is_mirrored(empty.rules.layout) and not has_squares
    plays = list(_plays(lines, empty, nicks, judges_words, across_only, answers))
    search = _Search(empty, plays, _leftovers(lines, empty))
    reading, *rivals = search.readings()
    if rivals:
        raise search.question([reading, *rivals])
    if across_only and plays and not plays[0].finder.square:
        warnings.append("the sheet has no squares, so the first word is taken to go across, and not down")
    placed = list(lines)
    for play, spot, move in zip(plays, reading.spots, search.moves(reading), strict=True):
        score = move.score if play.entry.score is None else play.entry.score
        placed[play.place] = replace(play.entry, tiles=str(move), score=score)
        if spot.assumes_blank:
            warnings.append(
                f"line {play.entry.line}: the blank in {play} is not marked; it is read as {move}"
            )
    return [_last_points(line, empty, reading) if isinstance(line, Entry) else line for line in placed]


def _is_play(line: Line) -> bool:
    return isinstance(line, Entry) and line.kind == "play"


@contextmanager
def _at(entry: Entry) -> Iterator[None]:
    try:
        yield
    except TilewrightError as error:
        raise type(error)(f"line {entry.line}: {error}") from None


def _plays(
    lines: Sequence[Line],
    empty: State,
    nicks: Sequence[str],
    judges_words: bool,
    across_only: bool,
    answers: Mapping[int, Move | str],
) -> Iterator[_Play]:
    entries = [(place, line) for place, line in enumerate(lines) if isinstance(line, Entry)]
    has_case = any(
        sum(map(str.isupper, entry.tiles.split()[-1])) > 1 for _, entry in entries if _is_play(entry)
    )
    turns = [at for at, (_, entry) in enumerate(entries) if entry.kind in TURN_KINDS]
    for turn in answers:
        if not (isinstance(turn, int) and 0 < turn <= len(turns) and _is_play(entries[turns[turn - 1]][1])):
            raise FormatError(f"there is an answer for turn {turn!r:.20}, but that is no play of this sheet")
    for turn, at in enumerate(turns, 1):
        place, entry = entries[at]
        if _is_play(entry):
            is_withdrawn = any(other.kind == "withdrawn" for _, other in entries[at + 1 : at + 2])
            answer = str(answers.get(turn, "")).split()
            with _at(entry):
                if turn in answers and not (0 < len(answer) <= 2 and parse_coordinate(answer[0])):
                    raise FormatError(f"the answer {' '.join(answer)[:40]!r} is not a square such as 8D")
                if answer:
                    entry = replace(entry, tiles=" ".join([*answer, entry.tiles.split()[-1]][:2]))
                written = Written(is_withdrawn, has_case, len(answer) == 2, judges_words, across_only)
                finder = Finder(empty, entry, written)
            yield _Play(place, turn, nicks.index(entry.nick), entry, is_withdrawn, finder)


def _leftovers(lines: Sequence[Line], empty: State) -> bytes:
    """The tiles that the sheet says were never played."""
    for line in lines:
        if isinstance(line, Entry) and line.kind in ("end_points", "end_penalty") and line.tiles:
            with _at(line):
                return read_rack(empty.rules.tiles, line.tiles, empty.rules.rack_size)
    return b""


def _last_points(entry: Entry, empty: State, reading: _Reading) -> Entry:
    """Bare points after the last turn are for the leftovers, if someone is out and they are worth that."""
    if entry.kind != POINTS:
        return entry
    points, value = entry.score or 0, face_value(empty.rules.tiles, _unplayed(empty, reading.squares))
    if 0 in reading.sizes and abs(points) in (value, 2 * value):
        return replace(entry, kind="end_points" if points >= 0 else "end_penalty")
    if points < 0:
        raise FormatError(
            f"line {entry.line}: say what {points} is for, as in `time {points}` or `(QI) {points}`"
        )
    return replace(entry, kind="challenge_bonus")


def _unplayed(empty: State, squares: bytes) -> bytes:
    return without(empty.unseen, squares.translate(RACK_CODE, b"\0"))


class _Search:
    def __init__(self, empty: State, plays: Sequence[_Play], leftovers: bytes) -> None:
        self._empty, self._plays, self._leftovers = empty, plays, leftovers

    def readings(self) -> list[_Reading]:
        """Those that fit best. A sheet with no slip in it needs only the first and narrowest pass."""
        slack = 0
        while True:
            try:
                found = self._pass(slack)
                needed = min(_tolerated(found[0]), WRONG_SCORE)
            except TilewrightError as error:
                if slack == WRONG_SCORE or isinstance(error, AmbiguousSheetError):
                    raise
                needed = WRONG_SCORE
            if needed <= slack:
                return [each for each in found if each.strain <= _tolerated(found[0])]
            slack = needed if slack else UNMARKED_BLANK

    def _pass(self, slack: int) -> list[_Reading]:
        """Every reading that is never more than `slack` behind the best, as far as there is room."""
        size, count = self._empty.rules.rack_size, len(self._empty.unseen)
        sizes = tuple(max(0, min(size, count - seat * size)) for seat in range(self._empty.players))
        readings = [_Reading(0, 0, (), self._empty.squares, sizes)]
        for play in self._plays:
            steps = [step for reading in readings for step in self._steps(reading, play)]
            if not steps:
                raise self._misfit(readings[0], play)
            steps.sort(key=lambda step: step[:2])
            least = steps[0][0]
            kept = [step for step in steps[: _MOST_BOARDS + 1] if step[0] <= least + slack]
            if len(kept) > _MOST_BOARDS and kept[-1][0] == least and (not least or slack == WRONG_SCORE):
                raise self.question([self._after(play, *step) for step in steps if step[0] == least])
            readings = [self._after(play, *step) for step in kept[:_MOST_BOARDS]]
            self._check_scores(readings[0])
        for place, reading in enumerate(readings):
            left = _unplayed(self._empty, reading.squares)
            if self._leftovers and without(self._leftovers, left):
                readings[place] = reading._replace(strain=reading.strain + WRONG_TILES)
        return sorted(readings, key=lambda reading: reading[:2])

    def _steps(self, reading: _Reading, play: _Play) -> Iterator[tuple[int, int, _Reading, Spot]]:
        unplayed, seen = _unplayed(self._empty, reading.squares), set[object]()
        for spot in play.finder.spots(reading.squares):
            if len(spot.tiles) == 1:  # It may make the same word both ways.
                new = spot.span[spot.strip.index(max(spot.strip))], max(spot.strip)
                if new in seen:
                    continue
                seen.add(new)
            if not without(spot.tiles, unplayed):
                strain = spot.strain + WRONG_TILES * (len(spot.tiles) > reading.sizes[play.seat])
                yield reading.strain + strain, reading.miss + spot.miss, reading, spot

    def _after(self, play: _Play, strain: int, miss: int, before: _Reading, spot: Spot) -> _Reading:
        squares, sizes = before.squares, list(before.sizes)
        if not play.is_withdrawn:
            bag = len(self._empty.unseen) - len(squares) + squares.count(0) - sum(sizes)
            sizes[play.seat] = max(0, sizes[play.seat] - max(0, len(spot.tiles) - max(0, bag)))
            squares = board.with_strip(squares, spot.span, spot.strip)
        return _Reading(strain, miss, (*before.spots, spot), squares, tuple(sizes))

    def _check_scores(self, reading: _Reading) -> None:
        free = [
            (play, spot)
            for play, spot in zip(self._plays, reading.spots, strict=False)
            if not play.finder.square
        ]
        wrong = [play for play, spot in free if spot.miss]
        if len(wrong) > _FREE_WRONG_SCORES + len(free) // _PLAYS_A_WRONG_SCORE:
            raise FormatError(
                f"line {wrong[0].entry.line}: {wrong[0]} and {len(wrong) - 1} later plays fit nowhere "
                f"for their scores: is a turn missing, or are the rules not {self._empty.rules.name}?"
            )

    def _misfit(self, reading: _Reading, play: _Play) -> TilewrightError:
        if not play.finder.square:
            text = f"line {play.entry.line}: {play} fits nowhere on the board"
            wrong = (each for each, spot in zip(self._plays, reading.spots, strict=False) if spot.miss)
            if earlier := next((each for each in wrong if not each.finder.square), None):
                text += f", and {earlier} on line {earlier.entry.line} nowhere for its score"
            return FormatError(f"{text}: check the words and scores so far, or give some squares")
        state = replace(self._empty, squares=reading.squares)
        with _at(play.entry):
            move = notation.parse(state, f"{play.entry.tiles.split()[0]} {play.finder.word}")
            referee.check(state, move, allow_phony=True)
        return PositionError(f"line {play.entry.line}: {play} does not fit the board")

    def moves(self, reading: _Reading) -> Iterator[Move]:
        state, width = self._empty, self._empty.rules.layout.width
        for play, spot in zip(self._plays, reading.spots, strict=False):
            yield referee.lay(state, *divmod(spot.span.start, width), spot.span.step == 1, spot.strip)
            if not play.is_withdrawn:
                state = replace(state, squares=board.with_strip(state.squares, spot.span, spot.strip))

    def question(self, readings: Sequence[_Reading]) -> AmbiguousSheetError:
        """About the first play that they disagree on."""
        by_play = enumerate(zip(*(reading.spots for reading in readings), strict=True))
        at = next(at for at, spots in by_play if len({spot[:2] for spot in spots}) > 1)
        play, firsts = self._plays[at], {reading.spots[at][:2]: reading for reading in reversed(readings)}
        ordered = sorted(firsts.values(), key=lambda each: (*each[:2], each.spots[at].span.start))
        choices = tuple(list(self.moves(reading))[at] for reading in ordered)
        listed = ", ".join(
            f"{move}" + f" for {move.score}" * (play.entry.score not in (None, move.score))
            for move in choices[:8]
        )
        more = f" or {len(choices) - 8} more" if len(choices) > 8 else ""
        text = f"line {play.entry.line}: {play} could be {listed}{more}: write which on that line"
        position = position_of(replace(self._empty, squares=codes_of(choices[0]).before))
        return AmbiguousSheetError(text, play.turn, play.entry.line, str(play), choices, position)


def _tolerated(best: _Reading) -> int:
    """The most strain of a reading that rivals the best. One that assumes much is less sure of its place.

    In a game that was played out, the count of the tiles bears out its blanks.
    """
    has_slip = any(spot.strain >= INVALID_WORD and not spot.assumes_blank for spot in best.spots)
    return best.strain + (has_slip or (best.strain >= INVALID_WORD and 0 not in best.sizes))
