"""What the two networks tell apart. The letters are those of the presets, and are stored with the weights."""

PREMIUMS = ("d", "t", "q", "D", "T", "Q")
OTHER, PLAIN, SIGN, BLANK = "other", "plain", "sign", "?"
"""No square at all; a square or tile with nothing on it; one with a star or a logo; a rack's marked blank."""
NOT_LETTERS = (OTHER, PLAIN, SIGN, *(f"premium {symbol}" for symbol in PREMIUMS), BLANK)
"""The first classes of a square. A premium here is one with a label; the letters follow."""

MAX_VALUE = 12
NO_VALUE = MAX_VALUE + 1
"""The class of a tile that shows no value. The others are the values themselves."""

NUMBER, YOU, ANY_WORD = range(3)
DIGITS = 3
NO_DIGIT = 10
WORD_HEADS = (3, *[NO_DIGIT + 1] * DIGITS)
"""The kind of a word; then a number's hundreds, tens and units."""


def square_heads(letters: int) -> tuple[int, ...]:
    """What a square holds; a tile's value; and whether it is marked as a blank, as by a ring."""
    return len(NOT_LETTERS) + letters, NO_VALUE + 1, 2
