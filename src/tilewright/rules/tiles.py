"""Tile sets, and the conversion between text and tile codes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tilewright.errors import FormatError, LimitError, check_name, check_number
from tilewright.kernel.constants import BLANK_BIT, MAX_KINDS, MAX_TILES
from tilewright.locks import cached_property
from tilewright.rules.alphabet import Alphabet
from tilewright.rules.own_letters import foreign_letters, languages_with

MAX_LETTERS = MAX_KINDS - 1
_MAX_CHARACTERS = 4
_MOST_GROWTH = 8


@dataclass(frozen=True, repr=False)
class TileSet:
    """The tiles of a game. `letters`, `counts`, `values` and `vowels` are indexed by code, blank first.

    In text, upper case is a tile, lower case a played blank, `?` a blank and `[CH]` a tile of several
    characters. Words are folded before they are split into tiles: `spellings` are replaced and, with
    `drop_accents`, a letter that is on no tile loses its accents.
    """

    name: str
    letters: tuple[str, ...]
    counts: tuple[int, ...]
    values: tuple[int, ...]
    vowels: tuple[bool, ...]
    drop_accents: bool = field(default=True, kw_only=True)
    spellings: tuple[tuple[str, str], ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        for column in ("letters", "counts", "values"):
            object.__setattr__(self, column, tuple(getattr(self, column)))
        object.__setattr__(self, "vowels", tuple(map(bool, self.vowels)))
        object.__setattr__(self, "spellings", tuple((old, new) for old, new in self.spellings))
        check_name("the tile set's name", self.name)
        if not len(self.letters) == len(self.counts) == len(self.values) == len(self.vowels):
            raise FormatError("a tile set needs a count, a value and a vowel flag for each tile")
        if self.letters[:1] != ("?",):
            raise FormatError("a tile set starts with the blank, ?")
        check_number("the number of letters", len(self.letters) - 1, 1, MAX_LETTERS)
        for column, what in ("counts", "count"), ("values", "value"):
            pairs = zip(self.letters, getattr(self, column), strict=True)
            numbers = (check_number(f"the {what} of {letter}", number, 0, 100) for letter, number in pairs)
            object.__setattr__(self, column, tuple(numbers))
        check_number("the number of tiles", sum(self.counts), 2, MAX_TILES)
        if self.values[0]:
            raise FormatError(f"the blank must be worth 0, not {self.values[0]}")
        for letter in self.letters[1:]:
            self._check_letter(letter)
        check_number("the number of spellings", len(self.spellings), 0, 200)
        for pair in self.spellings:
            if not all(isinstance(side, str) and re.fullmatch(r"\S{1,4}", side) for side in pair):
                raise FormatError(f"each side of a spelling must be 1 to 4 characters: {pair!r}")
        if self._alphabet.growth > _MOST_GROWTH:
            raise LimitError(
                f"the spellings feed one another, past the limit of {_MOST_GROWTH} letters for one"
            )

    def _check_letter(self, letter: str) -> None:
        if not (isinstance(letter, str) and letter[:1].isalpha() and letter.replace("·", "").isalpha()):
            raise FormatError(f"{letter!r} cannot be a tile: tiles are made of letters")
        check_number(f"the length of the tile {letter[:20]}", len(letter), 1, _MAX_CHARACTERS)
        if self.letters.count(letter) > 1:
            raise FormatError(f"the tile {letter} is listed twice")
        lower = self._alphabet.lower(letter)
        if self._alphabet.upper(lower) != letter or len(lower) != len(letter):
            raise FormatError(f"the tile {letter} must be written in upper case")
        if lower == letter and self.counts[0]:
            raise FormatError(
                f"{letter} has no lower case to write a blank in, so the set can have no blanks"
            )

    def __repr__(self) -> str:
        return f"<TileSet {self.name}: {sum(self.counts)} tiles>"

    def encode(self, text: str) -> bytes:
        """The codes of tiles as they are written on a board or in a move; case matters.

        Brackets may be left out only where the characters are not tiles themselves: in Spanish, `CH` is
        C and then H, while in Catalan `NY` is one tile.
        """
        try:
            return bytes([self._alphabet.codes[token] for token in self._alphabet.tile_pattern.findall(text)])
        except KeyError as error:
            raise self._no_such_tile(error.args[0]) from None

    def encode_rack(self, text: Iterable[str]) -> bytes:
        """The sorted codes of a rack in any case: text, in which spaces and commas are ignored, or a list.

        A mere accent is dropped, but a letter that is another language's tile, such as Å, is refused.
        """
        if not isinstance(text, str):
            text = " ".join(f"[{tile.strip('[]')}]" if len(tile) > 1 else tile for tile in text)
        text = self._alphabet.upper(text)
        if foreign := foreign_letters(text, self.letters, self.name):
            raise self._no_such_tile(foreign[0])
        pieces = self._alphabet.fold_accents(text).replace(",", " ").split()
        return bytes(sorted(b"".join(map(self.encode, pieces))))

    def encode_word(self, word: str) -> bytes:
        """The codes of a word in any case, folded and split by longest match. It holds no blanks."""
        tokens = self._alphabet.word_pattern.findall(self._alphabet.fold(word))
        try:
            return bytes([self._alphabet.letter_codes[token] for token in tokens])
        except KeyError as error:
            raise self._no_such_tile(error.args[0]) from None

    def decode(self, codes: Iterable[int]) -> str:
        """The text that `encode` reads back."""
        texts = self._alphabet.texts
        return "".join([texts[code] for code in codes])

    def to_view(self, word: str) -> str:
        """A word as a lexicon's Trie spells it."""
        return "".join([self._alphabet.view_letters[code] for code in self.encode_word(word)])

    def from_view(self, text: str) -> str:
        """A word of a lexicon's Trie in upper case, without brackets."""
        for char in text:
            if char not in self._alphabet.view_letters:
                raise self._no_such_tile(char)
        return "".join([self.letters[self._alphabet.view_letters.index(char)] for char in text])

    @cached_property
    def _alphabet(self) -> Alphabet:
        return Alphabet(self.letters, self.drop_accents, self.spellings)

    def _no_such_tile(self, token: str) -> FormatError:
        text = f"there is no tile {token[:20]!r} in the {self.name} tile set"
        if token.upper() not in self.letters and (languages := languages_with(token.upper())):
            text += f", as there is in {languages}: are the word list and the rules those of your language?"
        return FormatError(text)


def alphabet_of(tiles: TileSet) -> Alphabet:
    return tiles._alphabet  # noqa: SLF001


def describe_folding(tiles: TileSet, words: Iterable[str]) -> str:
    """A warning if these words are folded out of another language's tiles, as BÅT is to BAT; or else ""."""
    alphabet = alphabet_of(tiles)
    foreign = foreign_letters(alphabet.upper(" ".join(words)), tiles.letters, tiles.name)
    changes = [f"{letter} as {plain}" for letter in foreign if (plain := alphabet.fold(letter)) != letter]
    return f"the {tiles.name} tiles spell {', '.join(changes)}" if changes else ""


def spell(tiles: TileSet, codes: Iterable[int]) -> str:
    """The word that played tiles spell: upper case, without brackets."""
    return alphabet_of(tiles).spell(codes)


def face_value(tiles: TileSet, codes: Iterable[int]) -> int:
    """The points printed on these tiles; a blank, played or not, is worth nothing."""
    return sum(tiles.values[code] for code in codes if code < BLANK_BIT)
