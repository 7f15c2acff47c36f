"""Other programs' word graphs: KWG (wolges, Macondo, MAGPIE) and Quackle's DAWG."""

import sys
from array import array
from collections.abc import Callable, Sequence

from tilewright.errors import FormatError, LimitError
from tilewright.files import MEGABYTE
from tilewright.kernel.constants import LONGEST_WORD
from tilewright.kernel.lexicon.node_lists import read_lists, write_kwg
from tilewright.notices import Notice
from tilewright.words.graph import Graph
from tilewright.words.resemblance import numbered_for
from tilewright.words.word_list import MOST_BYTES, MOST_WORDS

_TILE, _LAST, _ENDS_WORD = 0x3F, 0x40, 0x80
_SAMPLE = 300  # words
_QUACKLE_NODE = 7
_QUACKLE_LETTER_COUNT = 20  # where it stands, after the version, a hash and the number of words

_DAMAGE = {
    "range": "node {} leads past the end of the file",
    "tile": "node {} has no letter, or the same one as a sibling",
    "cycle": "node {} leads back to itself",
}
_LIMITS = {
    "depth": f"has a word of more than the limit of {LONGEST_WORD} tiles",
    "words": f"has more than the limit of {MOST_WORDS:,} words",
    "size": f"spells out more than the limit of {MOST_BYTES // MEGABYTE} MB",
}


def read_kwg(data: bytes, letters: Sequence[str], name: str) -> tuple[bytes, list[Notice]]:
    """A KWG's words as a text list. It names no letters, so `letters` gives them by tile code."""
    if not data or len(data) % 4:
        raise FormatError(f"{name} is not a KWG file: its size, {len(data):,}, is not a number of nodes")
    tiles, flags = data[3::4], data[2::4]
    if tiles[0]:
        raise FormatError(f"{name} is not a KWG file: it does not begin with a root node")
    if max(tiles) > _TILE:
        raise _too_high(max(tiles), letters, name)
    marks = _either(tiles, _each(flags, lambda byte: byte & (_LAST | _ENDS_WORD)))
    children = (data[0::4], data[1::4], _each(flags, lambda byte: byte & 0x3F))
    return _by_number(_walk(marks, children, name), max(tiles), letters, name)


def read_quackle_dawg(data: bytes, letters: Sequence[str], name: str) -> tuple[bytes, list[Notice]]:
    """A Quackle DAWG's words as a text list. `letters` serves version 0, which names none."""
    version = data[:1]
    if version == b"\1" and len(data) > _QUACKLE_LETTER_COUNT:
        *alphabet, data = data[_QUACKLE_LETTER_COUNT + 1 :].split(b" ", data[_QUACKLE_LETTER_COUNT])
        letters = ["?", *(letter.decode(errors="replace").strip("|") for letter in alphabet)]
        if len(letters) > _TILE + 1 or not all(0 < len(letter) <= 4 for letter in letters):
            raise FormatError(f"{name} is damaged: its alphabet cannot be read")
    elif version != b"\0":
        raise FormatError(f"{name} is not a Quackle DAWG of version 0 or 1")
    if not data or len(data) % _QUACKLE_NODE:
        raise FormatError(f"{name} is cut short, or is not a Quackle DAWG")

    high, middle, low, flags, *playability = (data[start::_QUACKLE_NODE] for start in range(_QUACKLE_NODE))
    if version == b"\0":
        tiles = _each(flags, lambda byte: (byte & 0x1F) + 1)
        ends = [_each(flags, lambda byte: _ENDS_WORD if byte & 0x20 else 0)]
    else:
        tiles = _each(flags, lambda byte: (byte & _TILE) + 1)
        ends = [_each(column, lambda byte: _ENDS_WORD if byte else 0) for column in playability]
    highest = max(tiles[1:], default=0)  # node 0 is a dummy
    if version == b"\1" and highest >= len(letters):
        raise _too_high(highest, letters, name)
    marks = _either(tiles, _each(flags, lambda byte: byte & _LAST), *ends)
    words = _walk(marks, (low, middle, high), name)
    return (_spelled(words, letters), []) if version == b"\1" else _by_number(words, highest, letters, name)


def to_kwg(graph: Graph, name: str) -> bytes:
    """A KWG with both the DAWG and the GADDAG."""
    try:
        nodes = array("I", write_kwg(graph.cells, graph.dawg, graph.gaddag))
    except OverflowError as error:
        raise LimitError(
            f"{name} needs {error.args[0]:,} nodes, past the KWG format's limit of {1 << 22:,}: "
            "write it as text"
        ) from None
    if sys.byteorder == "big":
        nodes.byteswap()
    return nodes.tobytes()


def _by_number(words: bytes, highest: int, letters: Sequence[str], name: str) -> tuple[bytes, list[Notice]]:
    """The text of a graph that names no letters, with a notice if it was made for other tiles."""
    ends = {words.find(0, place) for place in range(0, len(words), 1 + len(words) // _SAMPLE)}
    language = numbered_for([words[words.rfind(0, 0, end) + 1 : end] for end in sorted(ends)], letters)
    if highest >= len(letters):
        raise _too_high(highest, letters, name, language)
    notices = []
    if language:
        doubt = f"it names no letters, and its words look scrambled with these tiles, but {language.title()}"
        text = f"{doubt} with the rules {language}"
        notices.append(Notice("list_scrambled", text, doubt=doubt, rules=language))
    return _spelled(words, letters), notices


def _too_high(highest: int, letters: Sequence[str], name: str, language: str | None = None) -> FormatError:
    cause = (
        f"it looks made for the rules {language}"
        if language
        else "it is for the tiles of other rules, or is damaged"
    )
    return FormatError(
        f"{name} uses tile number {highest}, but the alphabet has {len(letters) - 1} letters: {cause}"
    )


def _walk(marks: bytes, children: Sequence[bytes], name: str) -> bytes:
    """The words of a graph that is given as four columns, one for each byte of the kernel's nodes."""
    nodes = bytearray(4 * len(marks))
    for start, column in enumerate([marks, *children]):
        nodes[start::4] = column
    words, fault, place = read_lists(nodes, MOST_WORDS, MOST_BYTES)
    if fault in _LIMITS:
        raise LimitError(f"{name} {_LIMITS[fault]}")
    if fault:
        raise FormatError(f"{name} is damaged: {_DAMAGE[fault].format(place)}")
    return bytes(words)


def _spelled(words: bytes, letters: Sequence[str]) -> bytes:
    return words.decode("ascii").translate(["\n", *letters[1:]]).encode()


def _each(column: bytes, change: Callable[[int], int]) -> bytes:
    return column.translate(bytes(map(change, range(256))))


def _either(*columns: bytes) -> bytes:
    """The bitwise or of columns of one length."""
    bits = 0
    for column in columns:
        bits |= int.from_bytes(column)
    return bits.to_bytes(len(columns[0]))
