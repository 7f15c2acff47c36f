"""What a word list makes likely, as the network's board inputs need it: see WordOdds in spots.pxd."""

import math

import numpy as np
from numpy.typing import NDArray

from tilewright.kernel.constants import CROSSINGS, MAX_KINDS, MAX_RACK, WORD_PLACES
from tilewright.kernel.network.spots import place_in_word
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon, graph_of

_EXTENSION = 0.3
"""What each further tile leaves of the chance of a word that already has three letters on the board."""


def word_odds(rules: Rules, lexicon: Lexicon) -> dict[str, NDArray[np.float32]]:
    """Each word counts by the chance of drawing its letters in order, from a set that is never used up."""
    counts, size = rules.tiles.counts, rules.rack_size
    shares = np.zeros(MAX_KINDS)
    shares[1 : len(counts)] = np.maximum(counts[1:], 0.5) / sum(counts)
    longest = size + CROSSINGS - 2
    by_length: list[list[bytes]] = [[] for _ in range(longest + 1)]
    for word in graph_of(lexicon).words(longest).split(b"\0"):
        by_length[len(word)].append(word)

    totals, found = np.zeros(longest + 1), np.zeros((MAX_KINDS, WORD_PLACES))
    for length, words in enumerate(by_length[2:], 2):
        codes = np.frombuffer(b"".join(words), np.uint8).reshape(-1, length)
        chances = shares[codes].prod(axis=1)
        totals[length] = chances.sum()
        for index in range(length if words else 0):
            found[:, place_in_word(length, index)] += np.bincount(
                codes[:, index], chances / totals[length], MAX_KINDS
            )

    letters = found / found.sum(axis=0).clip(1e-9) / shares.clip(1e-9)[:, None]
    letters[:, -1] = shares > 0  # The place of a lone tile, whose words are known.
    made = np.zeros((MAX_RACK + 1, CROSSINGS))
    for used in range(1, size + 1):
        made[used] = (
            *math.perm(size, used) * totals[used : used + CROSSINGS - 1],
            size * _EXTENSION ** (used - 1),
        )
    return {"words": made.astype(np.float32), "letters": letters.astype(np.float32)}
