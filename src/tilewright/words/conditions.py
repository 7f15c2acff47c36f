"""The conditions of `WordFinder.search` that are tested word by word, once the graph has given candidates."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from numbers import Integral

from tilewright.errors import FormatError, check_number
from tilewright.rules.tiles import TileSet, spell
from tilewright.words import probability
from tilewright.words.graph import Graph
from tilewright.words.lexicon import Lexicon, Words, graph_of, meaning_in, spelled_for

Range = int | tuple[int | None, int | None] | str
"""One number, or the least and the greatest, of which either may be None; or text: 7, 7-8, 7-, 7+ or -8."""
Test = Callable[[bytes], bool]

_NUMBER = r"\s*([0-9]{1,9})?\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:(-|–|\.\.|\+|to){_NUMBER})?")
_NO_BOUND = 10**9


def read_range(what: str, given: Range) -> range:
    bounds: object = given
    if isinstance(given, str):
        found = _RANGE.fullmatch(re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", given))
        if found and (found[1] or found[3]):
            low, high = (None if text is None else int(text) for text in (found[1], found[3]))
            bounds = (low, high) if found[2] else low
    if isinstance(bounds, Integral):
        bounds = bounds, bounds
    if not (isinstance(bounds, tuple | list) and len(bounds) == 2):
        raise FormatError(f"{what} is a number or a range, such as 7, 7-8, 7- or -8, not {given!r:.40}")
    least = 0 if bounds[0] is None else check_number(what, bounds[0], 0)
    most = max(least, _NO_BOUND) if bounds[1] is None else check_number(what, bounds[1], 0)
    if least > most:
        raise FormatError(f"{what} runs from {least} down to {most}: put the smaller number first")
    return range(least, most + 1)


@dataclass(frozen=True)
class Conditions:
    """As the arguments of `WordFinder.search`."""

    includes: str | None
    excludes: str | None
    vowels: Range | None
    distinct: Range | None
    points: Range | None
    anagram_count: Range | None
    probability: Range | None
    blanks: int
    ties: bool
    takes_prefix: str | None
    takes_suffix: str | None
    in_list: Words | None
    not_in_list: Words | None
    meaning: str | None

    def tests(self, lexicon: Lexicon) -> Iterator[Test]:
        """Of words without blanks, the cheapest first."""
        yield from self._of_tiles(lexicon.tiles)
        yield from self._of_lists(lexicon)
        if self.anagram_count is not None:
            counts = read_range("the number of anagrams", self.anagram_count)
            groups = cache(lambda length: probability.anagram_groups(lexicon, length))
            yield lambda word: len(groups(len(word))[bytes(sorted(word))]) in counts
        if self.probability is not None:
            yield self._of_probability(lexicon, read_range("the probability order", self.probability))
        if self.meaning is not None:
            text, tiles = self.meaning.casefold(), lexicon.tiles
            yield lambda word: _holds(meaning_in(lexicon, spell(tiles, word)), text)

    def _of_tiles(self, tiles: TileSet) -> Iterator[Test]:
        if self.includes is not None:
            needed = Counter(_letters(tiles, self.includes)).items()
            yield lambda word: all(word.count(code) >= count for code, count in needed)
        if self.excludes is not None:
            barred = _letters(tiles, self.excludes)
            yield lambda word: len(word.translate(None, barred)) == len(word)
        if self.vowels is not None:
            vowels = read_range("the number of vowels", self.vowels)
            others = bytes(code for code, is_vowel in enumerate(tiles.vowels) if not is_vowel)
            yield lambda word: len(word.translate(None, others)) in vowels
        if self.distinct is not None:
            distinct = read_range("the number of different tiles", self.distinct)
            yield lambda word: len(set(word)) in distinct
        if self.points is not None:
            points, values = read_range("the points", self.points), bytes(tiles.values).ljust(256, b"\0")
            yield lambda word: sum(word.translate(values)) in points

    def _of_lists(self, lexicon: Lexicon) -> Iterator[Test]:
        has, tiles = graph_of(lexicon).has, lexicon.tiles
        if self.takes_prefix is not None:
            prefix = tiles.encode_word(self.takes_prefix.strip(" -"))
            yield lambda word: has(prefix + word)
        if self.takes_suffix is not None:
            suffix = tiles.encode_word(self.takes_suffix.strip(" -"))
            yield lambda word: has(word + suffix)
        if self.in_list is not None:
            yield _words_of(graph_of(spelled_for(self.in_list, tiles))).__contains__
        if self.not_in_list is not None:
            others = _words_of(graph_of(spelled_for(self.not_in_list, tiles)))
            yield lambda word: word not in others

    def _of_probability(self, lexicon: Lexicon, wanted: range) -> Test:
        places = cache(lambda length: probability.places(lexicon, length, self.blanks))

        def test(word: bytes) -> bool:
            place = places(len(word))[bytes(sorted(word))]
            if place.high < wanted.start or place.low >= wanted.stop:
                return False
            return self.ties or probability.order_of(lexicon, word, self.blanks) in wanted

        return test


def _holds(meaning: str | None, text: str) -> bool:
    return meaning is not None and text in meaning.casefold()


def _words_of(graph: Graph) -> set[bytes]:
    return set(graph.words().split(b"\0"))


def _letters(tiles: TileSet, text: str) -> bytes:
    if 0 in (codes := tiles.encode_rack(text)):
        raise FormatError("the tiles that a word includes or excludes are letters, and no blank")
    return codes
