"""Tables of the words of one length: how many anagrams each has, and its place in order of probability."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import comb
from typing import NamedTuple

from tilewright.kernel.lexicon.word_search import Scales, find_words
from tilewright.rules.tiles import TileSet
from tilewright.words.graph import ANY_TILE
from tilewright.words.lexicon import Lexicon, graph_of

MOST_BLANKS = 2


class Place(NamedTuple):
    """Of an alphagram, from 1. Its own words come in order from `first`; ties run from `low` to `high`."""

    first: int
    low: int
    high: int


@lru_cache(maxsize=32)
def anagram_groups(lexicon: Lexicon, length: int) -> dict[bytes, list[bytes]]:
    """The words of each alphagram, in order."""
    graph, groups = graph_of(lexicon), dict[bytes, list[bytes]]()
    for word in find_words(graph.cells, graph.dawg, [ANY_TILE, None], None, length, length):
        groups.setdefault(bytes(sorted(word)), []).append(word)
    return groups


@lru_cache(maxsize=32)
def places(lexicon: Lexicon, length: int, blanks: int) -> dict[bytes, Place]:
    """Words are ranked by the number of draws that spell them, then by alphagram, then by themselves."""
    groups, draws_of = anagram_groups(lexicon, length), _draws(lexicon.tiles, length, blanks)
    ranked = sorted((-draws_of(alphagram), alphagram) for alphagram in groups)
    tied = Counter[int]()
    for draws, alphagram in ranked:
        tied[draws] += len(groups[alphagram])
    found, first, lows = {}, 1, dict[int, int]()
    for draws, alphagram in ranked:
        low = lows.setdefault(draws, first)
        found[alphagram] = Place(first, low, low + tied[draws] - 1)
        first += len(groups[alphagram])
    return found


def order_of(lexicon: Lexicon, word: bytes, blanks: int) -> int:
    """`word` is in the list, and holds no blank."""
    alphagram = bytes(sorted(word))
    place = places(lexicon, len(word), blanks)[alphagram]
    return place.first + anagram_groups(lexicon, len(word))[alphagram].index(word)


def _draws(tiles: TileSet, length: int, blanks: int) -> Callable[[bytes], int]:
    """Counts the draws from a full bag that spell a word with at most so many of the bag's blanks."""

    def with_bag_of(count: int) -> Callable[[bytes], int]:
        counts = (count, *tiles.counts[1:])
        chance, draws = Scales(counts, tiles.values).chance, comb(sum(counts), length)
        return lambda word: round(chance(word) * draws)

    held = tiles.counts[0]
    if blanks >= held or not blanks:
        return with_bag_of(min(blanks, held))
    # The kernel lets every blank in its bag be used. Bags with 0, 1 and 2 tell the three kinds of draw apart.
    none, one, two = map(with_bag_of, range(3))

    def count(word: bytes) -> int:
        plain = none(word)
        single = one(word) - plain
        double = two(word) - plain - 2 * single if blanks == 2 else 0
        return plain + held * single + comb(held, 2) * double

    return count
