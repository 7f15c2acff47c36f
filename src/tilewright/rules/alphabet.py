"""How a language writes its tiles: case, accents, other spellings, and tiles of several letters.

Letters have the codes 1..63 in the set's order. Code 0 is the blank on a rack; a played blank is its
letter's code with `BLANK_BIT` set.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from tilewright.kernel.constants import BLANK_BIT, LETTER_BITS
from tilewright.locks import cached_property

LETTER_MASK = LETTER_BITS
_FIRST_STAND_IN = ord("①")
_LIGATURES = {"Œ": "OE", "Æ": "AE", "Ĳ": "IJ", "ẞ": "SS"}


def _longest_first(choices: Iterable[str]) -> list[str]:
    return [re.escape(choice) for choice in sorted(choices, key=len, reverse=True)]


@dataclass(frozen=True)
class Alphabet:
    """The part of a `TileSet` that turns text into codes. Get it with `alphabet_of`."""

    letters: tuple[str, ...]
    drop_accents: bool
    spellings: tuple[tuple[str, str], ...]

    def fold(self, text: str) -> str:
        """`text` in upper case, spelled as this language's tiles spell it."""
        text = self.upper(text)
        for old, new in self.spellings:
            text = text.replace(self.upper(old), self.upper(new))
        return self.fold_accents(text)

    @property
    def growth(self) -> float:
        """A bound on how many times longer the spellings make a word. Each works on the last one's result."""
        growths: dict[str, float] = {}
        for old, new in reversed(self.spellings):
            each = sum(growths.get(char, 1) for char in self.upper(new)) / len(self.upper(old))
            growths |= {char: max(each, growths.get(char, 1)) for char in self.upper(old)}
        return max(growths.values(), default=1)

    @cached_property
    def view_letters(self) -> str:
        """One character for each code, as a lexicon's Trie spells: lower case, or ①, ② ... for CH, LL ..."""
        long = [letter for letter in self.letters if len(letter) > 1]
        return "".join(
            chr(_FIRST_STAND_IN + long.index(letter)) if letter in long else self.lower(letter)
            for letter in self.letters
        )

    @cached_property
    def key(self) -> str:
        """Text that is the same for two sets if they split every word into the same codes."""
        return repr((self.letters, self.drop_accents, self.spellings))

    def spell(self, codes: Iterable[int]) -> str:
        """The word that played tiles spell: upper case, without brackets."""
        return "".join([self.letters[code & LETTER_BITS] for code in codes])

    def upper(self, text: str) -> str:
        # A set with a dotted capital I is Turkish or its kin, where i and I are different letters.
        return (text.replace("i", "İ") if "İ" in self.letters else text).upper()

    def lower(self, text: str) -> str:
        return (text.replace("I", "ı").replace("İ", "i") if "İ" in self.letters else text).lower()

    def fold_accents(self, text: str) -> str:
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
    def texts(self) -> dict[int, str]:
        texts = {0: "?"}
        for code, letter in enumerate(self.letters[1:], 1):
            texts[code] = letter if len(letter) == 1 else f"[{letter}]"
            texts[code | BLANK_BIT] = self.lower(texts[code])
        return texts

    @cached_property
    def codes(self) -> dict[str, int]:
        """Each way to write a tile, with brackets and without. In a script with no case, the tile wins."""
        codes = {}
        for code, text in sorted(self.texts.items(), reverse=True):
            bare = text.strip("[]")
            codes[bare] = codes[f"[{bare}]"] = code
        return codes

    @cached_property
    def letter_codes(self) -> dict[str, int]:
        return {text: code for text, code in self.codes.items() if 0 < code < BLANK_BIT}

    @cached_property
    def tile_pattern(self) -> re.Pattern[str]:
        """Matches one written tile, or else one character."""
        bare = [text for text in self.codes if text[0] != "[" and not set(text) <= self.codes.keys()]
        return re.compile("|".join([r"\[[^\[\]]{1,9}\]", *_longest_first(bare), "."]), re.DOTALL)

    @cached_property
    def word_pattern(self) -> re.Pattern[str]:
        long = [letter for letter in self.letters if len(letter) > 1]
        return re.compile("|".join([r"\[[^\[\]]{1,9}\]", *_longest_first(long), "."]), re.DOTALL)
