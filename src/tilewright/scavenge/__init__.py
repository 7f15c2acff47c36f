"""Scavenge, a game for one: make words from a hand of letters, each word using up its tiles."""

from tilewright.scavenge.mechanics import (
    can_make,
    deal,
    is_valid_play,
    is_valid_word,
    powerset,
    score_play,
    score_word,
    take_word,
    valid_words,
)
from tilewright.scavenge.solving import SOLVERS, Solution, solve

__all__ = [
    "SOLVERS",
    "Solution",
    "can_make",
    "deal",
    "is_valid_play",
    "is_valid_word",
    "powerset",
    "score_play",
    "score_word",
    "solve",
    "take_word",
    "valid_words",
]
