"""The Scavenge baseline: a tuned integer program on HiGHS, for English hands with no blanks."""

from functools import cache
from string import ascii_uppercase

import highspy
import numpy as np

from tilewright.words.lexicon import Lexicon

POINTS = np.array([1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10])
EPSILON = 1e-6


def counts(text: str) -> list[int]:
    return [text.count(letter) for letter in ascii_uppercase]


@cache
def anagram_classes(name: str) -> np.ndarray:
    words = Lexicon.load(name)
    return np.array([counts(key) for key in dict.fromkeys("".join(sorted(word)) for word in words)])


def pack(words: np.ndarray, hand: np.ndarray, integer: bool, seconds: float = 60.0) -> highspy.Highs:
    """Choose how often to play each word, using no more letters than the hand holds."""
    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = words.shape
    model.col_cost_ = -(words @ POINTS).astype(float)
    model.col_lower_, model.col_upper_ = np.zeros(len(words)), np.full(len(words), highspy.kHighsInf)
    model.row_lower_, model.row_upper_ = np.full(26, -highspy.kHighsInf), hand.astype(float)
    columns, rows = np.nonzero(words)
    model.a_matrix_.start_ = np.searchsorted(columns, np.arange(len(words) + 1))
    model.a_matrix_.index_, model.a_matrix_.value_ = rows, words[columns, rows].astype(float)
    if integer:
        model.integrality_ = [highspy.HighsVarType.kInteger] * len(words)
    solver = highspy.Highs()
    options = {"output_flag": False, "threads": 1, "presolve": "off", "mip_rel_gap": 0.0, "mip_abs_gap": 0.9}
    for name, value in {**options, "time_limit": seconds}.items():
        solver.setOptionValue(name, value)
    solver.passModel(model)
    solver.run()
    return solver


def packed_score(words: np.ndarray, hand: np.ndarray, seconds: float) -> int:
    if not len(words):
        return 0
    return int(np.rint(pack(words, hand, True, seconds).getSolution().col_value) @ words @ POINTS)


def best_score(words: np.ndarray, hand: np.ndarray) -> int:
    """Bound by the linear relaxation, try short words, then every word that could still improve."""
    words = words[(words <= hand).all(axis=1)]
    if not len(words):
        return 0
    relaxed = pack(words, hand, False)
    bound, loss = EPSILON - relaxed.getObjectiveValue(), np.array(relaxed.getSolution().col_dual)
    best = 0
    for length in (3, 4, 5):
        best = max(
            best, packed_score(words[(words.sum(axis=1) <= length) & (loss <= 1 + EPSILON)], hand, 5.0)
        )
        if best >= int(bound):
            return best
    return max(best, packed_score(words[loss <= bound - best - 1], hand, 60.0))
