"""Word tools: judging, anagrams, patterns and hooks."""

from codecs import charmap_decode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Integral
from typing import Any, Literal, overload

from tilewright.errors import FormatError, check_number
from tilewright.files import StrPath
from tilewright.kernel.constants import LONGEST_WORD, MAX_SIDE
from tilewright.kernel.lexicon.word_search import Scales, find_words
from tilewright.rules.tiles import alphabet_of, spell
from tilewright.words import probability as tables
from tilewright.words.anagram_patterns import AS_LETTERS, RackPattern, alphagram_of, read_rack
from tilewright.words.conditions import Conditions, Range, read_range
from tilewright.words.graph import ANY_TILE
from tilewright.words.lexicon import Lexicon, Words, graph_of, meaning_in
from tilewright.words.tile_patterns import read_pattern

Order = Literal["alphabetical", "length", "score", "chance", "shortest", "alphagram", "probability"]

_NOTATION = str.maketrans("", "", "()*#$")
"""What surrounds a word in a move or in prose: (HAND)Y, MAOL*, ZO#."""


@dataclass(frozen=True, slots=True)
class FoundWord:
    """A word of the list, in upper case; `tiles` spells it as on a board, with a blank in lower case."""

    word: str
    tiles: str
    length: int
    """In tiles, so that CH counts once where it is one."""
    score: int
    """The face value of `tiles`, with no premiums and no bonus."""
    chance: float
    """The chance that `length` tiles drawn from a full bag can spell the word, blanks included."""
    definition: str | None
    alphagram: str = ""
    """Its tiles in order, with the letters that the blanks stand for."""

    def __str__(self) -> str:
        return self.word

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True)
class Judgement:
    """The verdict on a play's words, which is true if the list has them all."""

    words: tuple[str, ...]
    invalid: tuple[str, ...]

    @property
    def valid(self) -> bool:
        return not self.invalid

    def __bool__(self) -> bool:
        return self.valid

    def as_dict(self) -> dict[str, Any]:
        return {"valid": self.valid, "words": list(self.words), "invalid": list(self.invalid)}


@dataclass(frozen=True)
class Hooks:
    """The tiles that make a word when put before `word`, and after it. `valid` says if it is one itself."""

    word: str
    valid: bool
    front: tuple[str, ...]
    back: tuple[str, ...]
    definition: str | None
    inner_front: bool = False
    """Whether a word is left without its first tile."""
    inner_back: bool = False

    def as_dict(self) -> dict[str, Any]:
        return {**vars(self), "front": list(self.front), "back": list(self.back)}


class FoundWords(Sequence[FoundWord]):
    """The answer to a search. Each `FoundWord` is made when it is asked for."""

    def __init__(self, codes: list[bytes], describe: Callable[[bytes], FoundWord]) -> None:
        self._codes = codes
        self._describe = describe

    def __len__(self) -> int:
        return len(self._codes)

    @overload
    def __getitem__(self, index: int) -> FoundWord: ...
    @overload
    def __getitem__(self, index: slice) -> "FoundWords": ...
    def __getitem__(self, index: int | slice) -> "FoundWord | FoundWords":
        if isinstance(index, slice):
            return FoundWords(self._codes[index], self._describe)
        return self._describe(self._codes[index])

    def __iter__(self) -> Iterator[FoundWord]:
        return map(self._describe, self._codes)

    def by_alphagram(self) -> dict[str, "FoundWords"]:
        """The words of each alphagram, in the order in which the alphagrams first come."""
        groups = (FoundWords(codes, self._describe) for codes in self._groups())
        return {group[0].alphagram: group for group in groups}

    def grouped(self) -> "FoundWords":
        """The same words, with each moved up beside its first anagram."""
        return FoundWords([word for group in self._groups() for word in group], self._describe)

    def _groups(self) -> Iterable[list[bytes]]:
        groups: dict[bytes, list[bytes]] = {}
        for word in self._codes:
            groups.setdefault(alphagram_of(word), []).append(word)
        return groups.values()

    def __repr__(self) -> str:
        shown = " ".join(found.tiles for found in self[:20]) + " ..." * (len(self) > 20)
        return f"<{len(self):,} {'word' if len(self) == 1 else 'words'}{': ' * bool(shown)}{shown}>"


class WordFinder:
    """Looks words up in a lexicon, whose tile set gives the letters, values and chances.

    Input may be in any case. A search's `order` is "alphabetical", as the tile set orders its letters,
    or else "length", "score" or "chance", greatest first and alphabetical among equals. "shortest",
    "alphagram" and "probability" put the shorter words first, and the last two then order each length so.
    """

    def __init__(self, lexicon: Lexicon | StrPath = "english") -> None:
        self.lexicon = Lexicon.load(lexicon)
        self._tiles = self.lexicon.tiles
        self._scales = Scales(self._tiles.counts, self._tiles.values)
        self._as_tiles = alphabet_of(self._tiles).texts
        self._as_word = {code: spell(self._tiles, [code]) for code in self._as_tiles}

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.lexicon,)

    def judge(self, words: str | Iterable[str]) -> Judgement:
        """Judge the words of a play, given one by one or with spaces or commas between them."""
        text = words if isinstance(words, str) else " ".join(words)
        folded = tuple(alphabet_of(self._tiles).fold(text.translate(_NOTATION)).replace(",", " ").split())
        if not folded:
            raise FormatError("there are no words to judge")
        return Judgement(folded, tuple(word for word in folded if word not in self.lexicon))

    def anagrams(self, rack: str, *, order: Order = "alphabetical") -> FoundWords:
        """The words that use every tile of `rack`.

        `?` is a blank, `[AEI]` one of those tiles, `[^AEI]` any other, and `*` any number of further tiles.
        """
        return self.search(anagram=rack, order=order)

    def within(
        self, rack: str, *, min_length: int = 1, max_length: int | None = None, order: Order = "alphabetical"
    ) -> FoundWords:
        """The words that use some or all of the tiles of `rack`, which may hold sets. `*` is a blank here."""
        return self.search(within=rack, length=_lengths(min_length, max_length), order=order)

    def matching(
        self,
        pattern: str,
        *,
        min_length: int = 1,
        max_length: int | None = None,
        order: Order = "alphabetical",
    ) -> FoundWords:
        """The words that fit `pattern`.

        `?` or `.` is any one tile, `*` any run of tiles or none, `[AEI]` one of those and `[^AEI]` any
        other. Where CH is a tile, `[CH]` is that tile, `[A[CH]]` it or A, and `[C,H]` C or H.
        """
        return self.search(pattern=pattern, length=_lengths(min_length, max_length), order=order)

    def search(
        self,
        *,
        anagram: str | None = None,
        within: str | None = None,
        pattern: str | None = None,
        length: Range | None = None,
        includes: str | None = None,
        excludes: str | None = None,
        vowels: Range | None = None,
        distinct: Range | None = None,
        points: Range | None = None,
        anagram_count: Range | None = None,
        probability: Range | None = None,
        blanks: int = 2,
        ties: bool = False,
        takes_prefix: str | None = None,
        takes_suffix: str | None = None,
        in_list: Words | None = None,
        not_in_list: Words | None = None,
        meaning: str | None = None,
        order: Order = "alphabetical",
    ) -> FoundWords:
        """The words that meet every condition given. A range is 7, (7, 8), (7, None) or text such as "7-8".

        `anagram`, `within` and `pattern` are as for `anagrams`, `within` and `matching`. `distinct` counts
        different tiles, `points` is the face value of the letters, and `anagram_count` counts the word too.
        `probability` is a range of `probability_order` with `blanks`, which `ties` widens to every word as
        likely as one in it. `meaning` is text in the definition.
        """
        if anagram is not None and within is not None:
            raise FormatError("a search has one rack: ask for its anagrams, or for the words within it")
        key = self._key(order, _blanks(blanks))
        steps = [ANY_TILE, None] if pattern is None else read_pattern(pattern.replace("_", "?"), self._tiles)
        text = within if anagram is None else anagram
        rack = None if text is None else read_rack(text, self._tiles, star_is_blank=anagram is None)
        lengths = read_range("the length", (None, None) if length is None else length)
        conditions = Conditions(
            *(includes, excludes, vowels, distinct, points, anagram_count, probability, blanks, ties),
            *(takes_prefix, takes_suffix, in_list, not_in_list, meaning),
        )
        tests = list(conditions.tests(self.lexicon))
        words = self._candidates(steps, rack, anagram is not None, lengths)
        for test in tests:
            words = [word for word in words if test(word.translate(AS_LETTERS))]
        if key:
            words.sort(key=key)
        return FoundWords(words, self._describe)

    def probability_order(self, word: str, *, blanks: int = 2) -> int | None:
        """A word's place among those of its length, from 1 for the likeliest; None if it is not in the list.

        They are ranked by the number of draws from a full bag that spell them with at most 0, 1 or 2
        `blanks`, then by alphagram.
        """
        codes = self._tiles.encode_word(word.translate(_NOTATION).strip())
        is_word = graph_of(self.lexicon).has(codes)
        return tables.order_of(self.lexicon, codes, _blanks(blanks)) if is_word else None

    def hooks(self, word: str) -> Hooks:
        """The front and back hooks of `word`, which need not be a word itself."""
        codes = self._tiles.encode_word(word.translate(_NOTATION).strip())
        if not codes:
            raise FormatError("there is no word to find hooks for")
        graph, text, letters = graph_of(self.lexicon), spell(self._tiles, codes), self._tiles.letters
        if len(codes) < MAX_SIDE:
            front = graph.endings(graph.gaddag, codes[::-1])
        else:  # Too long for a board, so the GADDAG lacks it.
            front = [code for code in range(1, len(letters)) if graph.has(bytes([code]) + codes)]
        return Hooks(
            text,
            graph.has(codes),
            tuple(letters[code] for code in front),
            tuple(letters[code] for code in graph.endings(graph.dawg, codes)),
            meaning_in(self.lexicon, text) if graph.has(codes) else None,
            graph.has(codes[1:]),
            graph.has(codes[:-1]),
        )

    def _candidates(
        self, pattern: list[int | None], rack: RackPattern | None, uses_all: bool, lengths: range
    ) -> list[bytes]:
        graph, shortest = graph_of(self.lexicon), max(lengths.start, len(rack) if rack and uses_all else 1)
        shortest, longest = min(shortest, LONGEST_WORD + 1), min(lengths.stop - 1, LONGEST_WORD)
        tiles, fits = (None, None) if rack is None else (rack.as_rack, rack.test(uses_all))
        words = find_words(graph.cells, graph.dawg, pattern, tiles, shortest, longest)
        return list(filter(fits, words)) if fits else words

    def _key(self, order: Order, blanks: int) -> Callable[[bytes], Any] | None:
        keys: dict[str, Callable[[bytes], Any] | None] = {
            "alphabetical": None,
            "length": lambda word: -len(word),
            "score": lambda word: -self._scales.score(word),
            "chance": lambda word: -self._scales.chance(word),
            "shortest": len,
            "alphagram": lambda word: (len(word), alphagram_of(word)),
            "probability": lambda word: (len(word), places(len(word))[alphagram_of(word)].first),
        }
        places = cache(lambda length: tables.places(self.lexicon, length, blanks))
        if order not in keys:
            raise FormatError(f"the order must be one of {', '.join(keys)}, not {order!r}")
        return keys[order]

    def _describe(self, codes: bytes) -> FoundWord:
        word = charmap_decode(codes, "strict", self._as_word)[0]
        return FoundWord(
            word,
            charmap_decode(codes, "strict", self._as_tiles)[0],
            len(codes),
            self._scales.score(codes),
            self._scales.chance(codes),
            meaning_in(self.lexicon, word),
            charmap_decode(alphagram_of(codes), "strict", self._as_tiles)[0],
        )


def _blanks(blanks: int) -> int:
    return check_number("the number of blanks", blanks, 0, tables.MOST_BLANKS)


def _lengths(shortest: int, longest: int | None) -> tuple[int, int]:
    for length in (shortest, 1 if longest is None else longest):
        if not isinstance(length, Integral) or isinstance(length, bool) or length < 1:
            raise FormatError(f"a word's length is a whole number from 1 up, not {length!r}")
    if longest is not None and shortest > longest:
        raise FormatError(f"the least length, {shortest}, is more than the greatest, {longest}")
    return int(shortest), int(longest or max(shortest, LONGEST_WORD))
