"""Small games with known mistakes."""

import tilewright as tw

MISSED_BINGO = """\
#player1 dee Dee
#player2 eli Eli
#lexicon english
>dee: GIJMNPU 8G UP +8 8
>eli: 9G SI +7 7
"""
"""Dee misses JUMPING, and Eli's rack is not known."""

SIX_TILES = tw.Rules.from_toml(
    'name = "six"\nrack_size = 3\nbingo_bonus = 0\ntiles.set = "A 1/1, C 1/3, D 1/2, O 1/1, T 1/1, Z 1/10"'
)
ENDGAME = (
    "#lexicon english\n>ann: ACT 8G AT +4 4\n>bob: DOZ G8 .DO +6 6\n>ann: C 8F C.. +5 9\n>ann: (Z) +20 29\n"
)
"""Under `SIX_TILES`, which leave the bag empty, so that even a deep review takes no time."""
