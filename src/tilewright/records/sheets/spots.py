"""Where one written word can lie on a board, and how much each place strains what the sheet says."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from tilewright.errors import FormatError, IllegalMoveError
from tilewright.game import board, notation, referee, scoring
from tilewright.game.move import RACK_CODE
from tilewright.game.state import State, without
from tilewright.kernel.constants import BLANK_BIT
from tilewright.records.gcg import Entry
from tilewright.records.tiles import read_rack, with_brackets
from tilewright.rules.alphabet import LETTER_MASK
from tilewright.rules.layout import parse_coordinate
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import alphabet_of

# The strain of each thing that has to be assumed. The reading with the least in all is taken.
UNMARKED_BLANK = 1
INVALID_WORD = 2
WRONG_SCORE = 3
WRONG_TILES = 3

_MOST_BLANKS = 2
_RUN = re.compile(b"[^\0]+")

_Beside = dict[int, tuple[bytes, bytes]]
"""For the squares of a lane that have tiles on either side of it, the runs before and after."""


class Spot(NamedTuple):
    span: range
    strip: bytes
    tiles: bytes
    """Those that leave the rack."""
    strain: int
    miss: int
    """By how many points it misses the written score."""
    assumes_blank: bool


class Written(NamedTuple):
    """How a sheet's words are to be taken."""

    is_withdrawn: bool
    has_case: bool
    """Whether the sheet writes in capitals, so that a small letter is a blank."""
    is_exact: bool
    """Whether every blank is marked, as in the answer to a question."""
    judges_words: bool
    across_only: bool
    """On an empty board."""


class Finder:
    """One play, asked about on many boards. They differ in few lanes, so each lane's answer is kept."""

    def __init__(self, empty: State, entry: Entry, written: Written) -> None:
        self._empty, self._entry, self._written = empty, entry, written
        tiles, alphabet = empty.rules.tiles, alphabet_of(empty.rules.tiles)
        *square, word = entry.tiles.split()
        self.square = parse_coordinate(square[0]) if square else None
        small = sum(map(str.islower, re.sub(r"\(.*?\)|(?<=\[.)[^\]]*", "", word)))
        if not written.is_exact and (not written.has_case or small > tiles.counts[0]):
            word = alphabet.fold(word)
        elif word.isupper():
            word = alphabet.fold_accents(word)
        self.word = with_brackets(tiles, word)
        self._letters = notation.read_play(tiles, f"A1 {self.word}")[3]
        if len(self._letters) < 2 and not square:
            raise FormatError(f"{word} is one letter: write the whole word that it made")
        codes = bytes(code for code, _ in self._letters)
        self.letters = b"" if 0 in codes else codes
        """The word's codes; empty if it is written with dots."""
        self._rack = read_rack(tiles, entry.rack, empty.rules.rack_size)
        self._is_word = cache(lambda codes: not written.judges_words or referee.is_word(empty.lexicon, codes))
        layout = empty.rules.layout
        self._rows = [board.span(layout, row, 0, True, layout.width) for row in range(layout.height)]
        self._columns = [board.span(layout, 0, at, False, layout.height) for at in range(layout.width)]
        self._known: dict[object, list[Spot]] = {}

    def respelled(self, letters: bytes) -> "Finder":
        tiles = " ".join([*self._entry.tiles.split()[:-1], self._empty.rules.tiles.decode(letters)])
        return Finder(self._empty, replace(self._entry, tiles=tiles), self._written)

    def spots(self, squares: bytes) -> Iterator[Spot]:
        rows, columns, is_empty = self._rows, self._columns, squares == self._empty.squares
        for across, lanes, others in (True, rows, columns), (False, columns, rows):
            only = self.square[2] if self.square else True if is_empty and self._written.across_only else None
            if only not in (None, across):
                continue
            for number, beside in enumerate(_besides(squares, len(lanes), others)):
                lane = lanes[number]
                content = squares[lane.start : lane.stop : lane.step]
                if beside or is_empty or any(content):
                    key = lane, content, is_empty, *beside.items()
                    if key not in self._known:
                        self._known[key] = list(self._in_lane(squares, lane, across, content, beside))
                    yield from self._known[key]

    def _in_lane(
        self, squares: bytes, lane: range, across: bool, content: bytes, beside: _Beside
    ) -> Iterator[Spot]:
        rules, length, is_empty = self._empty.rules, len(self._letters), squares == self._empty.squares
        for start in range(len(lane) - length + 1):
            end, place = start + length, divmod(lane[start], rules.layout.width)
            if (self.square and self.square[:2] != place) or any(
                content[start - 1 : start] + content[end:][:1]
            ):
                continue
            old = content[start:end]
            touches = any(old) or any(at in beside for at in range(start, end)) or is_empty
            strip = self._strip(old) if touches else None
            if strip is None or not 0 < old.count(0) <= rules.rack_size:
                continue
            crossing = [(beside[at], code) for at, code in enumerate(strip, start) if code and at in beside]
            invalid = sum(not self._is_word(head + bytes([code]) + tail) for (head, tail), code in crossing)
            if self._written.is_withdrawn and self._written.judges_words:
                main = bytes(new or there for new, there in zip(strip, old, strict=True))
                invalid = abs(invalid - self._is_word(main))  # It needs one invalid word, and no more.
            if invalid > 1 and not self.square:
                continue
            try:
                move = referee.lay(State(rules, self._empty.lexicon, squares), *place, across, strip)
            except IllegalMoveError:
                continue
            strain = INVALID_WORD * invalid
            yield from self._with_blanks(squares, lane[start:end], across, strip, move.score, strain)

    def _strip(self, old: bytes) -> bytes | None:
        """A letter in parentheses is on the board already, or else a blank, as some write it."""
        strip = bytearray()
        for (code, is_old), there in zip(self._letters, old, strict=True):
            if there and code and code & LETTER_MASK != there & LETTER_MASK:
                return None
            if not there and (not code or (is_old and self._written.is_exact)):
                return None
            strip.append(0 if there else code | BLANK_BIT * is_old)
        return bytes(strip)

    def _with_blanks(
        self, squares: bytes, span: range, across: bool, strip: bytes, score: int, strain: int
    ) -> Iterator[Spot]:
        """The play as it is written, and with such further blanks as its score or its rack call for."""
        rules, wanted = self._empty.rules, self._entry.score
        strain += UNMARKED_BLANK * sum(
            bool(new) and old for new, (_, old) in zip(strip, self._letters, strict=True)
        )
        is_short = self._lacks(strip)
        most = min(_MOST_BLANKS, rules.tiles.counts[0]) - strip.translate(RACK_CODE, b"\0").count(0)
        may_matter = wanted < score if wanted is not None else not self._written.is_withdrawn
        if self._written.is_exact or not (is_short or may_matter):
            most = 0
        losses = _worths(rules, squares, span, across, strip) if most > 0 else {}
        for count in range(max(most, 0) + 1):
            for blanks in combinations(losses, count):
                miss = 0 if wanted is None else abs(score - sum(map(losses.__getitem__, blanks)) - wanted)
                if blanks and miss and not is_short:
                    continue
                own = _blanked(strip, blanks)
                lacks = self._lacks(own)
                if not (blanks and miss and lacks):
                    more = UNMARKED_BLANK * count * (lacks or not is_short) + WRONG_TILES * lacks
                    tiles = own.translate(RACK_CODE, b"\0")
                    yield Spot(span, own, tiles, strain + more + WRONG_SCORE * bool(miss), miss, bool(blanks))

    def _lacks(self, strip: bytes) -> bool:
        """Whether the rack, or what is written of it, leaves no room for these tiles."""
        missing = without(strip.translate(RACK_CODE, b"\0"), self._rack)
        return len(self._rack) + len(missing) > self._empty.rules.rack_size >= len(self._rack)


def _worths(rules: Rules, squares: bytes, span: range, across: bool, strip: bytes) -> dict[int, int]:
    """By its place in the strip, what each new tile that is no blank adds to the score."""
    worths = {at: 0 for at, code in enumerate(strip) if 0 < code < BLANK_BIT}
    words = scoring.score_words(rules, squares, span, across, strip)
    for places, word in zip(scoring.word_spans(rules, squares, span, across), words, strict=True):
        for at in worths:
            if span[at] in places:
                worths[at] += word.points[places.index(span[at])] * word.multiplier
    return worths


def _blanked(strip: bytes, places: tuple[int, ...]) -> bytes:
    return bytes(code | BLANK_BIT * (at in places) for at, code in enumerate(strip)) if places else strip


def _besides(squares: bytes, count: int, others: list[range]) -> list[_Beside]:
    """For each of `count` lanes, from the runs in the lanes that cross them."""
    found: list[_Beside] = [{} for _ in range(count)]
    for place, other in enumerate(others):
        for number, runs in _ends(squares[other.start : other.stop : other.step]):
            found[number][place] = runs
    return found


@lru_cache(maxsize=4096)
def _ends(lane: bytes) -> tuple[tuple[int, tuple[bytes, bytes]], ...]:
    """Each empty square at the end of a run, with the runs before and after it."""
    ends: _Beside = {}
    for run in _RUN.finditer(lane):
        before, after = run.start() - 1, run.end()
        if before >= 0:
            ends[before] = ends.get(before, (b"", b""))[0], run[0]
        if after < len(lane):
            ends[after] = run[0], b""
    return tuple(ends.items())
