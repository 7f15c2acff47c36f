"""From words as text to a graph over one tile set's codes, and back."""

import codecs
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, islice
from operator import ne
from typing import NamedTuple

from tilewright.errors import LimitError
from tilewright.kernel.constants import LONGEST_WORD
from tilewright.rules.tiles import TileSet, alphabet_of
from tilewright.words.graph import Graph
from tilewright.words.report import MOST_EXAMPLES, Report
from tilewright.words.word_list import DUPLICATE, NAME, NO_TILES, TITLE, Batch

_NO_TILE = 255
_LINE_END = 254
_END_WORDS = bytes.maketrans(bytes([0, _LINE_END]), bytes([_NO_TILE, 0]))
_TILES_AS_ONES = b"\0" + b"\1" * 255
_LOANWORDS = 0.02  # Of a list's entries outside ASCII, this share may be on no tile in the right code page.
_WORDS_TO_COMPARE = 200_000  # with the rest, for examples of duplicates


class Compiled(NamedTuple):
    """All that a word list comes to under one way of spelling."""

    graph: Graph
    digest: str
    skipped: dict[str, int]
    definitions: bytes | memoryview  # UTF-8 lines: the word, a tab, its definition
    report: Report


class Speller:
    """`TileSet.encode_word` and its inverse, for many thousands of words in one call.

    Two are equal if they spell alike, whatever the counts and values of their tiles.
    """

    def __init__(self, tiles: TileSet) -> None:
        self.alphabet = alphabet_of(tiles).key
        self.letters = tiles.letters
        self._alphabet = alphabet_of(tiles)
        # A tile of several characters is first replaced by a lone surrogate, which no text holds.
        singles = [text if len(text) == 1 else chr(0xD800 + code) for code, text in enumerate(tiles.letters)]
        self._stand_ins = {text: one for text, one in zip(tiles.letters, singles, strict=True) if text != one}
        self._stand_ins |= {f"[{text}]": one for text, one in self._stand_ins.items()}
        self._long_tile = re.compile("|".join(map(re.escape, sorted(self._stand_ins, key=len, reverse=True))))
        self._table = "".join(["\0", *singles[1:]]).ljust(_LINE_END, "\ufffe") + "\n?"
        self._codes = codecs.charmap_build(self._table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Speller) and self.alphabet == other.alphabet

    def __hash__(self) -> int:
        return hash(self.alphabet)

    def decode(self, codes: bytes) -> str:
        """Words that each end in a 0, as lines in upper case, with no brackets."""
        text = codecs.charmap_decode(codes, "strict", "\n" + self._table[1:])[0]
        for tile in self.letters:
            if len(tile) > 1:
                text = text.replace(self._stand_ins[tile], tile)
        return text

    def respell(self, words: list[str]) -> list[str]:
        """Each word as `decode` would give it, with `?` for a character that is on no tile."""
        return self.decode(self.encode(words)).split("\n")[:-1]

    def changes(self, words: list[str], codes: bytes) -> list[tuple[str, str]]:
        """Those of `words` that their `codes` spell differently, but for case, each with that spelling."""
        text = "\n".join([*words, ""])
        if text.isascii() and _NO_TILE not in codes and not self._alphabet.spellings:
            return []
        spelled = self.decode(codes).split("\n")
        # An entry's own ? must differ from the one that stands for no tile.
        capitals = self._alphabet.upper(text.replace("ß", "ẞ").replace("?", " ")).split("\n")
        return list(compress(zip(words, spelled, strict=False), map(ne, spelled, capitals)))

    def is_foreign(self, word: str) -> bool:
        """Whether it has a character that is neither in ASCII nor on a tile."""
        return not all(char.isascii() or char in "".join(self.letters) for char in self._alphabet.upper(word))

    def encode(self, words: list[str]) -> bytes:
        """The words' codes, each ended by a 0, with `_NO_TILE` for a character that is on no tile."""
        text = self._alphabet.fold("\n".join([*words, ""]))
        if self._stand_ins:
            text = self._long_tile.sub(lambda match: self._stand_ins[match[0]], text)
        return codecs.charmap_encode(text, "replace", self._codes)[0].translate(_END_WORDS)


speller_for = lru_cache(maxsize=32)(Speller)


def compile_words(batches: Iterable[Batch], speller: Speller, name: str) -> Compiled:
    """Compile the words that the tiles can spell, and account for the rest. `name` is for messages."""
    codes = bytearray()
    skipped: Counter[str] = Counter()
    senses: dict[str, dict[str, None]] = {}
    report = Report()
    suspect = rival = None
    accented = foreign = 0
    for batch in batches:
        part = speller.encode(batch.words)
        changes = speller.changes(batch.words, part)
        _note_batch(report, batch, changes)
        if batch.origin.is_guess:  # A wrong code page gives letters that are on no tile.
            odd = [entry for entry, _ in changes if not entry.isascii() and speller.is_foreign(entry)]
            accented += len(batch.words) - sum(map(str.isascii, batch.words))
            foreign += len(odd)
            suspect = suspect or next(iter(odd), None)
            if rival := batch.origin.rival:
                suspect = suspect or next((entry for entry in batch.words if not entry.isascii()), None)
        part = _spellable(part)
        if (start := part.translate(_TILES_AS_ONES).find(b"\1" * (LONGEST_WORD + 1))) >= 0:
            word = speller.decode(part[start : start + 20])
            raise LimitError(f"{name} has a word of more than the limit of {LONGEST_WORD} tiles: {word}...")
        codes += part
        skipped.update(
            {TITLE: len(batch.titles), NAME: len(batch.names), NO_TILES: len(batch.words) - part.count(0)}
        )
        defined = speller.respell([word for word, _ in batch.definitions])
        for word, (_, definition) in zip(defined, batch.definitions, strict=True):
            if word and "?" not in word:
                senses.setdefault(word, {})[definition] = None
    if suspect and (rival or foreign > _LOANWORDS * accented):
        from tilewright.words.list_doubts import doubt_of_encoding

        report.notices.append(doubt_of_encoding(str(report.encoding), suspect, rival))

    graph = Graph.build(codes)
    skipped[DUPLICATE] = codes.count(0) - graph.word_count
    report.note_skipped(DUPLICATE, map(speller.decode, islice(_repeats(codes), skipped[DUPLICATE])))
    del codes
    digest = hashlib.sha256(" ".join(speller.letters).encode() + b"\0")
    digest.update(graph.words())
    definitions = "".join(f"{word}\t{' / '.join(texts)}\n" for word, texts in senses.items())
    return Compiled(graph, digest.hexdigest(), dict(+skipped), definitions.encode(), report)


def _spellable(codes: bytes) -> bytes:
    """Without the words that are empty or need a tile that the set lacks."""
    if _NO_TILE in codes or b"\0\0" in codes or codes.startswith(b"\0"):
        return b"\0".join([*(word for word in codes.split(b"\0") if word and _NO_TILE not in word), b""])
    return codes


def _note_batch(report: Report, batch: Batch, changes: list[tuple[str, str]]) -> None:
    report.encoding = batch.origin.encoding
    report.notices += batch.notices
    report.note_skipped(TITLE, batch.titles)
    report.note_skipped(NAME, batch.names[:: 1 + len(batch.names) // MOST_EXAMPLES])
    report.note_skipped(NO_TILES, (entry for entry, word in changes if "?" in word))
    respelled = [(entry, word) for entry, word in changes if "?" not in word]
    report.respelled += len(respelled)
    report.respelled_examples.update(respelled[: MOST_EXAMPLES - len(report.respelled_examples)])


def _repeats(codes: bytearray) -> Iterator[bytes]:
    """Words that have come before. To save memory it may miss some in a long list."""
    seen: set[bytes] = set()
    last = b""
    for found in re.finditer(b"[^\0]+", codes):
        word = bytes(found[0])
        if word == last or word in seen:
            yield word
        elif len(seen) < _WORDS_TO_COMPARE:
            seen.add(word)
        last = word
