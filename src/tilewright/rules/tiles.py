"""Tile sets, and the conversion between text and tile codes.

Letters have the codes 1..63 in the set's order. Code 0 is the blank on a rack; a played blank is its
letter's code with `BLANK_BIT` set.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from tilewright.errors import FormatError, check_name, check_number

BLANK_BIT = 0x80
LETTER_MASK = 0x7F
MAX_LETTERS = 63
MAX_TILES = 1000
_MAX_CHARACTERS = 4
_FIRST_STAND_IN = ord("①")
_LIGATURES = {"Œ": "OE", "Æ": "AE", "Ĳ": "IJ", "ẞ": "SS"}


def _longest_first(choices: Iterable[str]) -> list[str]:
    return [re.escape(choice) for choice in sorted(choices, key=len, reverse=True)]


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
        for letter, count, value in zip(self.letters, self.counts, self.values, strict=True):
            check_number(f"the count of {letter}", count, 0, 100)
            check_number(f"the value of {letter}", value, 0, 100)
        check_number("the number of tiles", sum(self.counts), 2, MAX_TILES)
        if self.values[0]:
            raise FormatError(f"the blank must be worth 0, not {self.values[0]}")
        for letter in self.letters[1:]:
            self._check_letter(letter)
        check_number("the number of spellings", len(self.spellings), 0, 200)
        for pair in self.spellings:
            if not all(isinstance(side, str) and re.fullmatch(r"\S{1,4}", side) for side in pair):
                raise FormatError(f"each side of a spelling must be 1 to 4 characters: {pair!r}")

    def _check_letter(self, letter: str) -> None:
        if not (isinstance(letter, str) and letter[:1].isalpha() and letter.replace("·", "").isalpha()):
            raise FormatError(f"{letter!r} cannot be a tile: tiles are made of letters")
        check_number(f"the length of the tile {letter[:20]}", len(letter), 1, _MAX_CHARACTERS)
        if self.letters.count(letter) > 1:
            raise FormatError(f"the tile {letter} is listed twice")
        lower = self._lower(letter)
        if self._upper(lower) != letter or len(lower) != len(letter):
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
            return bytes([self._codes[token] for token in self._tile_pattern.findall(text)])
        except KeyError as error:
            raise self._no_such_tile(error.args[0]) from None

    def encode_rack(self, text: Iterable[str]) -> bytes:
        """The sorted codes of a rack in any case: text, in which spaces and commas are ignored, or a list."""
        if not isinstance(text, str):
            text = " ".join(f"[{tile.strip('[]')}]" if len(tile) > 1 else tile for tile in text)
        pieces = self._fold_accents(self._upper(text)).replace(",", " ").split()
        return bytes(sorted(b"".join(map(self.encode, pieces))))

    def encode_word(self, word: str) -> bytes:
        """The codes of a word in any case, folded and split by longest match. It holds no blanks."""
        tokens = self._word_pattern.findall(self._fold(word))
        try:
            return bytes([self._letter_codes[token] for token in tokens])
        except KeyError as error:
            raise self._no_such_tile(error.args[0]) from None

    def decode(self, codes: Iterable[int]) -> str:
        """The text that `encode` reads back."""
        texts = self._texts
        return "".join([texts[code] for code in codes])

    def to_view(self, word: str) -> str:
        """A word as a lexicon's Trie spells it."""
        return "".join([self._view_letters[code] for code in self.encode_word(word)])

    def from_view(self, text: str) -> str:
        """A word of a lexicon's Trie in upper case, without brackets."""
        for char in text:
            if char not in self._view_letters:
                raise self._no_such_tile(char)
        return "".join([self.letters[self._view_letters.index(char)] for char in text])

    def _fold(self, text: str) -> str:
        """`text` in upper case, spelled as this language's tiles spell it."""
        text = self._upper(text)
        for old, new in self.spellings:
            text = text.replace(self._upper(old), self._upper(new))
        return self._fold_accents(text)

    @cached_property
    def _view_letters(self) -> str:
        """One character for each code, as a lexicon's Trie spells: lower case, or ①, ② ... for CH, LL ..."""
        long = [letter for letter in self.letters if len(letter) > 1]
        return "".join(
            chr(_FIRST_STAND_IN + long.index(letter)) if letter in long else self._lower(letter)
            for letter in self.letters
        )

    @cached_property
    def _alphabet(self) -> str:
        """Text that is the same for two sets if they split every word into the same codes."""
        return repr((self.letters, self.drop_accents, self.spellings))

    def _value_of(self, codes: Iterable[int]) -> int:
        """The face value of tiles; a blank, played or not, is worth nothing."""
        return sum(self.values[code] for code in codes if code < BLANK_BIT)

    def _spell(self, codes: Iterable[int]) -> str:
        """The word that played tiles spell: upper case, without brackets."""
        return "".join([self.letters[code & LETTER_MASK] for code in codes])

    def _no_such_tile(self, token: str) -> FormatError:
        return FormatError(f"there is no tile {token[:20]!r} in the {self.name} tile set")

    def _upper(self, text: str) -> str:
        # A set with a dotted capital I is Turkish or its kin, where i and I are different letters.
        return (text.replace("i", "İ") if "İ" in self.letters else text).upper()

    def _lower(self, text: str) -> str:
        return (text.replace("I", "ı").replace("İ", "i") if "İ" in self.letters else text).lower()

    def _fold_accents(self, text: str) -> str:
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        if not self.drop_accents:
            return text
        plain = {}
        for char in set(re.findall(f"[^\0-\x7f{''.join(self.letters[1:])}]", text)):
            parts = _LIGATURES.get(char) or unicodedata.normalize("NFD", char)
            if char.isalpha() and parts != char:
                plain[char] = "".join(part for part in parts if not unicodedata.combining(part))
        if not plain:
            return text
        return re.sub(f"[{''.join(plain)}]", lambda found: plain[found[0]], text)

    @cached_property
    def _texts(self) -> dict[int, str]:
        texts = {0: "?"}
        for code, letter in enumerate(self.letters[1:], 1):
            texts[code] = letter if len(letter) == 1 else f"[{letter}]"
            texts[code | BLANK_BIT] = self._lower(texts[code])
        return texts

    @cached_property
    def _codes(self) -> dict[str, int]:
        """Each way to write a tile, with brackets and without. In a script with no case, the tile wins."""
        codes = {}
        for code, text in sorted(self._texts.items(), reverse=True):
            bare = text.strip("[]")
            codes[bare] = codes[f"[{bare}]"] = code
        return codes

    @cached_property
    def _letter_codes(self) -> dict[str, int]:
        return {text: code for text, code in self._codes.items() if 0 < code < BLANK_BIT}

    @cached_property
    def _tile_pattern(self) -> re.Pattern[str]:
        """Matches one written tile, or else one character."""
        bare = [text for text in self._codes if text[0] != "[" and not set(text) <= self._codes.keys()]
        return re.compile("|".join([r"\[[^\[\]]{1,9}\]", *_longest_first(bare), "."]), re.DOTALL)

    @cached_property
    def _word_pattern(self) -> re.Pattern[str]:
        long = [letter for letter in self.letters if len(letter) > 1]
        return re.compile("|".join([r"\[[^\[\]]{1,9}\]", *_longest_first(long), "."]), re.DOTALL)
