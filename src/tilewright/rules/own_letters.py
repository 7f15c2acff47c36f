"""Letters such as Å, which are tiles in some languages: to read one as A is to answer another question."""

import unicodedata
from collections.abc import Sequence

OWN_LETTERS = {
    "catalan": "Ç",
    "danish": "ÅÆØ",
    "finnish": "ÄÖ",
    "german": "ÄÖÜ",
    "norwegian": "ÅÆØ",
    "polish": "ÓĄĆĘŁŃŚŹŻ",
    "portuguese": "Ç",
    "slovene": "ČŠŽ",
    "spanish": "Ñ",
    "swedish": "ÄÅÖ",
    "turkish": "ÇÖÜĞİŞ",
}
"""The tiles outside A to Z in the bags of each language's presets."""

# Those of them that a language writes as mere accents, and its tiles leave out.
_ACCENTS = {
    "catalan": "ÓÜ",
    "dutch": "ÄÇÓÖÜ",
    "french": "ÆÇÜ",
    "italian": "Ó",
    "portuguese": "ÓÜ",
    "spanish": "ÓÜ",
}


def foreign_letters(text: str, letters: Sequence[str], set_name: str) -> list[str]:
    """The letters of upper-case `text` that are another language's tiles, and that this set lacks."""
    if text.isascii():
        return []
    own = "".join(letters) + _ACCENTS.get(set_name.removeprefix("wordfeud-"), "")
    used = dict.fromkeys(unicodedata.normalize("NFC", text))
    return [char for char in used if char not in own and languages_with(char)]


def languages_with(letter: str) -> str:
    """Such as "Danish, Norwegian and Swedish", or "" if no preset has such a tile outside A to Z."""
    names = [name.title() for name, letters in OWN_LETTERS.items() if letter in set(letters)]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
