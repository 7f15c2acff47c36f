"""Finding each play's square from its word, its score and the plays after it.

Turn by turn, every board is kept that the sheet could mean so far, with the strain that it puts on the sheet.
A wrong square seldom outlives the next few plays. What several boards still disagree on at the end is asked.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

from tilewright.errors import FormatError, PositionError, TilewrightError
from tilewright.game import board, notation, referee
from tilewright.game.move import Move, codes_of
from tilewright.game.position import position_of
from tilewright.game.state import State, without
from tilewright.records.gcg import Entry
from tilewright.records.sheets.question import AmbiguousSheetError
from tilewright.records.sheets.spots import (
    INVALID_WORD,
    UNMARKED_BLANK,
    WRONG_SCORE,
    WRONG_TILES,
    Finder,
    Spot,
)

_MOST_BOARDS = 300
_FEW_BOARDS = 30
_FREE_WRONG_SCORES = 2
_PLAYS_A_WRONG_SCORE = 4
"""With more wrong scores than this allows, something else is amiss."""


@dataclass(frozen=True)
class Play:
    place: int
    """Among the lines."""
    turn: int
    seat: int
    entry: Entry
    is_withdrawn: bool
    is_starred: bool
    """Whether the sheet calls it a phony."""
    finder: Finder

    def __str__(self) -> str:
        return self.entry.tiles if self.entry.score is None else f"{self.entry.tiles} {self.entry.score}"


class Reading(NamedTuple):
    """One way to lay the plays so far."""

    strain: int
    miss: int
    spots: tuple[Spot, ...]
    squares: bytes
    unplayed: bytes
    sizes: tuple[int, ...]
    """Of the racks, by seat."""


_Step = tuple[int, int, Reading, Spot]
"""The strain and the miss of a reading with one more spot."""

_by_fit = itemgetter(0, 1)


@contextmanager
def at_line(entry: Entry) -> Iterator[None]:
    try:
        yield
    except TilewrightError as error:
        raise type(error)(f"line {entry.line}: {error}") from None


class Search:
    def __init__(self, empty: State, plays: Sequence[Play], leftovers: bytes) -> None:
        self.empty, self.plays, self._leftovers = empty, plays, leftovers
        size, count = empty.rules.rack_size, len(empty.unseen)
        sizes = tuple(max(0, min(size, count - seat * size)) for seat in range(empty.players))
        self.start = Reading(0, 0, (), empty.squares, empty.unseen, sizes)

    def readings(self) -> list[Reading]:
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
                return [each for each in found if self._rivals(each, found[0])]
            slack = needed if slack else UNMARKED_BLANK

    def _rivals(self, reading: Reading, best: Reading) -> bool:
        """Any tile of a play with no score could be a blank, which is no reason to ask about it."""
        if reading.strain == best.strain:
            return True
        return reading.strain <= _tolerated(best) and not any(
            play.entry.score is None and own.assumes_blank > other.assumes_blank
            for play, own, other in zip(self.plays, reading.spots, best.spots, strict=True)
        )

    def follow(self, readings: Sequence[Reading], play: Play) -> list[Reading]:
        """The few likeliest readings after one more play, best first: enough to try out a spelling."""
        steps = self._steps(readings, play)[:_FEW_BOARDS]
        return [self._after(play, *step) for step in steps if step[0] <= steps[0][0] + UNMARKED_BLANK]

    def _pass(self, slack: int) -> list[Reading]:
        """Every reading that is never more than `slack` behind the best, as far as there is room."""
        readings = [self.start]
        for play in self.plays:
            if not (steps := self._steps(readings, play)):
                raise self._misfit(readings[0], play)
            least = steps[0][0]
            kept = [step for step in steps[: _MOST_BOARDS + 1] if step[0] <= least + slack]
            if len(kept) > _MOST_BOARDS and kept[-1][0] == least and (not least or slack == WRONG_SCORE):
                raise self.question([self._after(play, *step) for step in steps if step[0] == least])
            readings = [self._after(play, *step) for step in kept[:_MOST_BOARDS]]
            self._check_scores(readings[0])
        for place, reading in enumerate(readings):
            if not _holds(reading.unplayed, self._leftovers):
                readings[place] = reading._replace(strain=reading.strain + WRONG_TILES)
        return sorted(readings, key=_by_fit)

    def _steps(self, readings: Sequence[Reading], play: Play) -> list[_Step]:
        steps: list[_Step] = []
        for reading in readings:
            size, singles, are_left = reading.sizes[play.seat], set[object](), dict[bytes, bool]()
            for spot in play.finder.spots(reading.squares):
                if len(tiles := spot.tiles) == 1:  # It may make the same word both ways.
                    code = max(spot.strip)
                    if (new := (spot.span[spot.strip.index(code)], code)) in singles:
                        continue
                    singles.add(new)
                if tiles not in are_left:
                    are_left[tiles] = _holds(reading.unplayed, tiles)
                if are_left[tiles]:
                    strain = reading.strain + spot.strain + WRONG_TILES * (len(tiles) > size)
                    steps.append((strain, reading.miss + spot.miss, reading, spot))
        return sorted(steps, key=_by_fit)

    def _after(self, play: Play, strain: int, miss: int, before: Reading, spot: Spot) -> Reading:
        squares, unplayed, sizes = before.squares, before.unplayed, list(before.sizes)
        if not play.is_withdrawn:
            bag = max(0, len(unplayed) - sum(sizes))
            sizes[play.seat] = max(0, sizes[play.seat] - max(0, len(spot.tiles) - bag))
            squares, unplayed = (
                board.with_strip(squares, spot.span, spot.strip),
                without(unplayed, spot.tiles),
            )
        return Reading(strain, miss, (*before.spots, spot), squares, unplayed, tuple(sizes))

    def _unsquared(self, reading: Reading) -> list[tuple[Play, Spot]]:
        laid = zip(self.plays, reading.spots, strict=False)
        return [(play, spot) for play, spot in laid if not play.finder.square]

    def _check_scores(self, reading: Reading) -> None:
        free = self._unsquared(reading)
        wrong = [play for play, spot in free if spot.miss]
        if len(wrong) > _FREE_WRONG_SCORES + len(free) // _PLAYS_A_WRONG_SCORE:
            raise FormatError(
                f"line {wrong[0].entry.line}: {wrong[0]} and {len(wrong) - 1} later plays fit nowhere "
                "for their scores: is a turn missing, are those running totals, "
                f"or are the rules not {self.empty.rules.name}?"
            )

    def _misfit(self, reading: Reading, play: Play) -> TilewrightError:
        if not play.finder.square:
            text = f"line {play.entry.line}: {play} fits nowhere on the board"
            if earlier := next((each for each, spot in self._unsquared(reading) if spot.miss), None):
                text += f", and {earlier} on line {earlier.entry.line} nowhere for its score"
            return FormatError(f"{text}: check the words and scores so far, or give some squares")
        state = replace(self.empty, squares=reading.squares)
        with at_line(play.entry):
            move = notation.parse(state, f"{play.entry.tiles.split()[0]} {play.finder.word}")
            referee.check(state, move, allow_phony=True)
        return PositionError(f"line {play.entry.line}: {play} does not fit the board")

    def moves(self, reading: Reading) -> Iterator[Move]:
        state, width = self.empty, self.empty.rules.layout.width
        for play, spot in zip(self.plays, reading.spots, strict=False):
            yield referee.lay(state, *divmod(spot.span.start, width), spot.span.step == 1, spot.strip)
            if not play.is_withdrawn:
                state = replace(state, squares=board.with_strip(state.squares, spot.span, spot.strip))

    def question(self, readings: Sequence[Reading]) -> AmbiguousSheetError:
        """About the first play that they disagree on."""
        by_play = enumerate(zip(*(reading.spots for reading in readings), strict=True))
        at = next(at for at, spots in by_play if len({spot[:2] for spot in spots}) > 1)
        play, firsts = self.plays[at], {reading.spots[at][:2]: reading for reading in reversed(readings)}
        ordered = sorted(firsts.values(), key=lambda each: (*each[:2], each.spots[at].span.start))
        choices = tuple(list(self.moves(reading))[at] for reading in ordered)
        listed = ", ".join(
            f"{move}" + f" for {move.score}" * (play.entry.score not in (None, move.score))
            for move in choices[:8]
        )
        more = f" or {len(choices) - 8} more" if len(choices) > 8 else ""
        text = f"line {play.entry.line}: {play} could be {listed}{more}: write which on that line"
        position = position_of(replace(self.empty, squares=codes_of(choices[0]).before))
        return AmbiguousSheetError(text, play.turn, play.entry.line, str(play), choices, position)


def _holds(pool: bytes, tiles: bytes) -> bool:
    return all(tiles.count(code) <= pool.count(code) for code in tiles)


def _tolerated(best: Reading) -> int:
    """The most strain of a reading that rivals the best. One that assumes much is less sure of its place.

    In a game that was played out, the count of the tiles bears out its blanks.
    """
    has_slip = any(spot.strain >= INVALID_WORD and not spot.assumes_blank for spot in best.spots)
    return best.strain + (has_slip or (best.strain >= INVALID_WORD and 0 not in best.sizes))
