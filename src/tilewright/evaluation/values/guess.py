"""A model of leave values for a game that nothing was trained for, from its tiles and its words.

The constants are points, rounded from a regression on the trained values for English.
"""

import math
from array import array
from itertools import product

from tilewright.evaluation.values.contents import MODEL
from tilewright.kernel.constants import COPIES, POINT
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon, graph_of

_MOST_FOR_A_LETTER = 9
_FEW_BLANKS = 0.05
"""As a share of the set."""
_REPEAT = -5
_UNLIKE_PAIR, _LIKE_PAIR = 2.5, -1.2
"""For a vowel with a consonant, and for two of either."""


def guessed_model(rules: Rules, lexicon: Lexicon) -> dict[str, "array[int]"]:
    model = {part: array("h", [0] * size) for part, size in MODEL.items()}
    tiles = rules.tiles
    # Where blanks are plentiful, one that is played is soon replaced.
    scarcity = min(1, math.sqrt(_FEW_BLANKS * sum(tiles.counts) / max(tiles.counts[0], 1)))
    blank = scarcity * min(8 + 0.4 * rules.bingo_bonus, 100)
    worths = _letter_worths(rules, lexicon)
    # Keeping a tile gives up a draw, so over the whole set the values come to nothing.
    level = (
        blank * tiles.counts[0] + sum(tiles.counts[code] * worth for code, worth in worths.items())
    ) / max(sum(tiles.counts[1:]), 1)
    for copy in range(COPIES):
        model["single"][copy] = round(POINT * blank / 2**copy)
        for code, worth in worths.items():
            value = max(-_MOST_FOR_A_LETTER, min(worth - level, _MOST_FOR_A_LETTER))
            model["single"][code * COPIES + copy] = round(POINT * (value + _REPEAT * copy))
    for vowels, consonants in product(range(COPIES + 1), repeat=2):
        alike = math.comb(vowels, 2) + math.comb(consonants, 2)
        points = _UNLIKE_PAIR * vowels * consonants + _LIKE_PAIR * alike
        model["balance"][vowels * (COPIES + 1) + consonants] = round(POINT * points)
    return model


def _letter_worths(rules: Rules, lexicon: Lexicon) -> dict[int, float]:
    """A letter is good if it scores well for how common it is, is scarce in the bag, or ends many words."""
    tiles, words = rules.tiles, graph_of(lexicon).words(rules.rack_size + 1)
    word_count, worths = words.count(0), {}
    for code in range(1, len(tiles.letters)):
        in_words = max(words.count(code) / max(len(words) - word_count, 1), 0.001)
        in_bag = max(tiles.counts[code], 1) / sum(tiles.counts)
        at_ends = words.count(bytes([code, 0])) / max(word_count, 1)
        worths[code] = (
            2 * min(tiles.values[code], 12)
            + 4.2 * math.log(in_words)
            + 1.8 * math.log(in_words / in_bag)
            + 28 * max(at_ends - in_words, 0)
        )
    return worths
