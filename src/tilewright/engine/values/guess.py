"""A model of leave values for a game that nothing was trained for, from its tiles and its words."""

import math
from array import array

from tilewright.engine.values.contents import COPIES, MODEL, POINT
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon


def guessed_model(rules: Rules, lexicon: Lexicon) -> dict[str, "array[int]"]:
    model = {part: array("h", bytes(2 * size)) for part, size in MODEL.items()}
    single, balance = model["single"], model["balance"]
    for copy in range(COPIES):
        single[copy] = 25 * POINT
        for code in range(1, len(rules.tiles.letters)):
            single[COPIES * code + copy] = -4 * POINT * copy
    for vowels in range(10):
        for consonants in range(10):
            balance[10 * vowels + consonants] = -round(POINT * (1.2 * vowels - 0.8 * consonants) ** 2)
    return model
