"""A set of words as the kernel walks it: a DAWG and a GADDAG over tile codes, in one flat array."""

from collections.abc import Iterator
from typing import NamedTuple

from tilewright.errors import LimitError
from tilewright.kernel.constants import LONGEST_WORD, MAX_KINDS
from tilewright.kernel.lexicon.graph_builder import build_graph
from tilewright.kernel.lexicon.graph_words import list_words

ANY_TILE = (1 << MAX_KINDS) - 2
"""A mask of every letter's code."""


class Graph(NamedTuple):
    """See kernel/lexicon/graph.pxd. The cells are trusted: they come from `build`, or were checked.

    The DAWG has every word; the GADDAG has those of 2 to 25 tiles. With no words, both roots are 0.
    """

    cells: memoryview
    dawg: int
    gaddag: int
    word_count: int

    @classmethod
    def build(cls, words: bytes | bytearray) -> "Graph":
        """The graph of words given as tile codes, each ended by a 0, in any order, repeats allowed.

        The same set of words always gives the same cells.
        """
        try:
            cells, dawg, gaddag, word_count = build_graph(words)
        except OverflowError:
            raise LimitError("the words share too little: their graph passes the limit of 1 GB") from None
        return cls(memoryview(cells).cast("I"), dawg, gaddag, word_count)

    def words(self, max_length: int = LONGEST_WORD) -> bytes:
        """The words of up to `max_length` tiles, in tile order, as `build` takes them."""
        return list_words(self.cells, self.dawg, min(max_length, LONGEST_WORD)) if max_length > 0 else b""

    def has(self, word: bytes) -> bool:
        return bool(self._follow(self.dawg, word) & 1)

    def endings(self, root: int, path: bytes) -> list[int]:
        """The letters that end a word when they follow `path`."""
        return [tile for tile, _, ends in self.arcs(self._follow(root, path) >> 1) if ends and tile]

    def arcs(self, node: int) -> Iterator[tuple[int, int, bool]]:
        """For each tile that leaves `node`, in order: the tile, its child, and whether it ends a word."""
        mask = self._mask(node)
        for arc in self.cells[node + 2 : node + 2 + mask.bit_count()]:
            yield (mask & -mask).bit_length() - 1, arc >> 1, bool(arc & 1)
            mask &= mask - 1

    def _follow(self, root: int, path: bytes) -> int:
        """The last arc of `path`, or 0 if there is no such path."""
        arc = root << 1
        for tile in path:
            mask = self._mask(arc >> 1)
            if not mask >> tile & 1:
                return 0
            arc = self.cells[(arc >> 1) + 2 + (mask & ((1 << tile) - 1)).bit_count()]
        return arc

    def _mask(self, node: int) -> int:
        return self.cells[node] | self.cells[node + 1] << 32
