"""Settling doubt with what the game knows: the tiles in the set, that they connect, and the word list."""

from collections.abc import Sequence

from tilewright.game import board, referee
from tilewright.game.move import RACK_CODE
from tilewright.rules.ruleset import Rules
from tilewright.scan.tiles import Options, likeliest
from tilewright.words.lexicon import Lexicon

_IMPOSSIBLE = 0.01
"""What a tile too many, or a group of tiles on its own, multiplies the chance of a reading by."""
_PHONY = 0.12
"""The same for words that the list lacks, however many: so the list cannot overrule a clear letter."""
_KNOWN_WORDS = 0.7
_ROUNDS = 3


def knows_the_words(rules: Rules, lexicon: Lexicon, squares: bytes) -> bool:
    words = [squares[run.start : run.stop : run.step] for run in board.words_on(rules.layout, squares)]
    return sum(referee.is_word(lexicon, word) for word in words) >= _KNOWN_WORDS * len(words)


def settle(rules: Rules, lexicon: Lexicon, seen: Sequence[Options]) -> list[Options]:
    """The chances for each square, and then each rack tile, given the best reading of all the others."""
    layout, size = rules.layout, rules.layout.width * rules.layout.height
    codes, settled = bytearray(next(iter(options)) for options in seen), list(seen)
    uses_words = knows_the_words(rules, lexicon, bytes(codes[:size]))

    def plausibility(index: int) -> float:
        squares = bytes(codes[:size])
        used = squares.translate(RACK_CODE, b"\0") + codes[size:]
        kind = RACK_CODE[codes[index]]
        faults = int(bool(codes[index] or index >= size) and used.count(kind) > rules.tiles.counts[kind])
        if index >= size:
            return _IMPOSSIBLE**faults
        faults += len(board.stray_groups(layout, squares)) + (squares.count(0) == size - 1)
        runs = [board.run_through(layout, squares, index, across) for across in (True, False)]
        words = [word for run in runs for word in squares[run.start : run.stop : run.step].split(b"\0")]
        is_phony = uses_words and any(len(word) > 1 and not referee.is_word(lexicon, word) for word in words)
        return _IMPOSSIBLE**faults * (_PHONY if is_phony else 1)

    # The least sure go first, so that they are the ones to give way.
    unsure = sorted((max(options.values()), index) for index, options in enumerate(seen) if len(options) > 1)
    for _ in range(_ROUNDS):
        before = bytes(codes)
        for _, index in unsure:
            weights = {}
            for code, chance in seen[index].items():
                codes[index] = code
                weights[code] = chance * max(plausibility(index), 1e-250)
            settled[index] = likeliest(weights)
            codes[index] = next(iter(settled[index]))
        if codes == before:
            break
    return settled
