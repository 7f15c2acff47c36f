"""The tiles that a withdrawn phony has shown to everyone, for as long as they must still be on the rack."""

from tilewright.game.move import Move, codes_of
from tilewright.game.state import without


def after_withdrawal(shown: bytes, play: Move) -> bytes:
    """An E that is shown twice may be the same E."""
    return bytes(sorted(shown + without(codes_of(play).tiles, shown)))


def after_turn(shown: bytes, move: Move) -> bytes:
    """The others see only how many tiles are exchanged, and that many of any kind may have gone."""
    if move.kind != "exchange":
        return without(shown, codes_of(move).tiles)
    return without(shown, bytes(set(shown)) * codes_of(move).tile_count)
