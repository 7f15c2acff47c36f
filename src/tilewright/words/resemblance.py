"""Which language some words look like, by their pairs of letters and their accents.

`letter_pairs.json` has, for each language, what each letter costs after each other one, and what each
accent costs on its letter. A cost is -4 ln(chance). `python -m benchmarks.languages --fit` writes it.
"""

import json
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from tilewright import files
from tilewright.rules.languages import ENGLISH, LANGUAGES
from tilewright.rules.ruleset import Rules
from tilewright.words.stored import BUNDLED, DEFAULT

TABLE = Path(__file__).with_name("letter_pairs.json")
LETTERS = " abcdefghijklmnopqrstuvwxyz"
MOST_COST = 36

_PLAIN = str.maketrans("øłæœßıðþ", "olaosidt")
_CLEAR = 100
"""By so much in all, which is odds of e^25, another language must win; and by `_CLEAR_A_LETTER`."""
_CLEAR_A_LETTER = 0.16
_REAL_WORDS = 13
"""A letter of real words costs less than this, and one of scrambled words more."""
_LOOKED_UP = 200
_WORDS_WITHOUT_ACCENTS = 20
"""Fewer than these, with no accents to go by, could be anybody's invented words."""


def plain(text: str) -> str:
    """Lower-case text without its accents."""
    return re.sub("[\u0300-\u036f·]", "", unicodedata.normalize("NFD", text)).translate(_PLAIN)


@cache
def _table() -> dict[str, Any]:
    table: dict[str, Any] = json.loads(TABLE.read_text("utf-8"))
    return table


def costs(words: Sequence[str]) -> dict[str, int]:
    """For each language, how badly it fits the words."""
    text = f" {' '.join(words)} ".replace("İ", "i").lower()
    pairs = Counter(pairwise(LETTERS.index(char) for char in plain(text) if char in LETTERS))
    accents = Counter(char for char in text if not char.isascii() and plain(char) in LETTERS)
    return {
        language: sum(count * (ord(own["pairs"][one][two]) - ord("0")) for (one, two), count in pairs.items())
        + sum(count * own["accents"].get(char, MOST_COST) for char, count in accents.items())
        for language, own in _table().items()
    }


@cache
def _english() -> bytes:
    return files.read_bytes(BUNDLED[DEFAULT])


def _is_english(word: str) -> bool:
    text, wanted = _english(), plain(word.lower()).encode(errors="replace")

    def line_at(place: int) -> bytes:
        return text[text.rfind(b"\n", 0, place) + 1 : text.find(b"\n", place)]

    return line_at(bisect_left(range(len(text) - 1), wanted, key=line_at)) == wanted


def resemblance(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """The language that the words look most like, and those that they plainly are not in."""
    words = [word for word in words if plain(word.lower()).isascii() and word.replace("·", "").isalpha()]
    accented = [word for word in words if not word.isascii()]
    if not accented and len(words) < _WORDS_WITHOUT_ACCENTS:
        return (ENGLISH if words and all(map(_is_english, words)) else None), []
    found = costs(words)
    best = min(found, key=found.__getitem__)
    own = {letter for letter in Rules.load(best).tiles.letters if not letter.isascii()}
    needs_own_tiles = 4 * sum(not own.isdisjoint(word.upper()) for word in accented) >= len(words)
    # A list for study, such as one of words with a Q, has odd letters, but its words give it away.
    some = words[:: 1 + len(words) // _LOOKED_UP]
    share = 0.5 if 10 * len(accented) <= len(words) else 0.9
    if not needs_own_tiles and sum(map(_is_english, some)) >= share * len(some):
        best = ENGLISH
    elif best == ENGLISH or found[best] > _REAL_WORDS * (sum(map(len, words)) + len(words)):
        return None, []
    clear = max(_CLEAR, _CLEAR_A_LETTER * sum(map(len, words)))
    unlike = [language for language, cost in found.items() if cost - found[best] >= clear]
    if needs_own_tiles and ENGLISH not in unlike and found[ENGLISH] - found[best] >= _CLEAR / 5:
        unlike.append(ENGLISH)
    return best, unlike


def numbered_for(words: Sequence[bytes], letters: Sequence[str]) -> str | None:
    """The language whose tiles make sense of these tile numbers, if `letters` plainly do not."""

    def spelled(letters: Sequence[str]) -> list[str]:
        return ["".join(letters[code] for code in word) for word in words]

    highest, size = max(b"".join(words), default=0), sum(map(len, words)) + len(words)
    alphabets = {language: Rules.load(language).tiles.letters for language in LANGUAGES}
    readings = {language: spelled(own) for language, own in alphabets.items() if highest < len(own)}
    found = {language: costs(reading)[language] for language, reading in readings.items()}
    best = min(found, key=found.__getitem__, default=None)
    if best is None or found[best] > _REAL_WORDS * size:
        return None
    if highest >= len(letters):
        return best
    return best if min(costs(spelled(letters)).values()) - found[best] >= max(_CLEAR / 2, size) else None
