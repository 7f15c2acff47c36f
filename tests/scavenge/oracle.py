"""Answers that owe nothing to the solvers, and odd games to ask them about."""

from collections import Counter

import highspy
import numpy as np

from tilewright.rules.tiles import TileSet
from tilewright.words.lexicon import Lexicon

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZБГДЖЗИЛПФЦЧШЩЪЫЬЭЮЯΓΔΘΛΞΠΣΦΨΩԱԲԳԴԵԶԷԸ"


def tile_set(values):
    kinds = len(values)
    return TileSet("odd", ("?", *LETTERS[:kinds]), (2,) * (kinds + 1), (0, *values), (False,) * (kinds + 1))


def odd_game(chance, *, size, words, kinds):
    """A hand and a list of made-up words, often of few lengths, so that the relaxation falls short."""
    tiles = tile_set(chance.choices(chance.choice([[1], [0, 1, 2, 3, 5, 10], [1, 99, 100]]), k=kinds))
    letters, weights = tiles.letters[1:], [chance.random() ** 2 + 0.05 for _ in range(kinds)]
    lengths = chance.choice([[2], [3], [4], [2, 4], [3, 6], [3, 4, 5], [1, 2, 3, 4, 5, 6]])
    listed = ["".join(chance.choices(letters, weights, k=chance.choice(lengths))) for _ in range(words)]
    blanks = chance.choice([0, 0, 1, 2, size // 4])
    hand = "".join(chance.choices(letters, chance.choice([weights, None]), k=size - blanks)) + "?" * blanks
    return hand, Lexicon.from_words(listed, tiles)


def highs_score(hand, lexicon):
    """The best score: choose copies of each word, and how many of each letter are real tiles."""
    tiles = lexicon.tiles
    held = Counter(tiles.encode_rack(hand))
    solver = highspy.Highs()
    for option, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": 20.0}.items():
        solver.setOptionValue(option, value)
    kinds = len(tiles.letters) - 1
    # Row 0: letters used less real tiles is at most the blanks. Row t: real tiles are at most the uses of t.
    for upper in [held[0]] + [0] * kinds:
        solver.addRow(-highspy.kHighsInf, upper, 0, [], [])
    for code in range(1, kinds + 1):
        solver.addCol(-tiles.values[code], 0, held[code], 2, [0, code], [-1, 1])
    for word in sorted({bytes(sorted(tiles.encode_word(word))) for word in lexicon}):
        needs = Counter(word)
        if (needs - held).total() <= held[0]:
            entries = [len(word), *(-count for count in needs.values())]
            solver.addCol(0, 0, highspy.kHighsInf, len(entries), [0, *needs], entries)
    count = solver.getNumCol()
    solver.changeColsIntegrality(count, np.arange(count), np.ones(count, dtype=np.uint8))
    solver.run()
    assert solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(-solver.getObjectiveValue())


def check_play(solution, hand, lexicon):
    """The words are listed, they and the unused tiles are exactly the hand, and the score is theirs."""
    tiles = lexicon.tiles
    assert all(word in lexicon for word in set(solution.words))
    played = [code if code < 128 else 0 for word in solution.words for code in tiles.encode(word)]
    assert sorted([*played, *tiles.encode_rack(solution.unused)]) == list(tiles.encode_rack(hand))
    assert solution.score == sum(tiles.values[code] for code in played) <= solution.bound
    assert solution.optimal == (solution.score == solution.bound)
