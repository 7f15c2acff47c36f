"""What a review says of a rack: the bingos that it held, and the luck of drawing it."""

import random
from collections.abc import Sequence
from dataclasses import replace

from tilewright.evaluation.equity import appraise, best_by, valuation_for
from tilewright.evaluation.leaves import Leaves
from tilewright.game import referee
from tilewright.game.move import Move, codes_of
from tilewright.game.position import Position, state_of
from tilewright.game.state import without
from tilewright.records.turn import Turn
from tilewright.rules.tiles import spell


def main_word(move: Move) -> str:
    """In upper case, without brackets."""
    return spell(codes_of(move).rules.tiles, referee.words_of(move)[0][1])


def bingos(position: Position, best: Move | None = None) -> tuple[Move, ...]:
    """Each word that uses the whole rack, highest first: where it scores most, or where `best` puts it."""
    if len(state_of(position).rack) < position.rules.rack_size:
        return ()
    moves, found = position.moves(), dict[str, Move]()
    for rank, score in enumerate(moves.scores()):
        if score < position.rules.bingo_bonus:
            break
        if (move := moves[rank]).is_bingo:
            found.setdefault(main_word(move), move)
    if best and best.is_bingo:
        found[main_word(best)] = best
    return tuple(sorted(found.values(), key=lambda move: -move.score))


def luck(turn: Turn, earlier: Sequence[Turn], leaves: Leaves, samples: int, seed: int) -> float | None:
    """The equity of this rack's best move, less its mean over the other draws to the same leave.

    None if nothing was drawn for this turn, or if the record does not show what was kept.
    """
    previous = next((other for other in reversed(earlier) if other.seat == turn.seat), None)
    kept = returned = b""
    if previous:
        if not previous.rack_known or codes_of(previous.move).hidden or previous.withdrawn:
            return None
        kept = without(state_of(previous.position).rack, codes_of(previous.move).tiles)
        returned = codes_of(previous.move).tiles if previous.move.kind == "exchange" else b""
    position = turn.position
    rack = state_of(position).rack
    drawn = without(rack, kept)
    if not drawn or without(kept, rack):
        return None
    pool = drawn + without(state_of(position).unseen, returned)
    chance = random.Random(f"{seed}/{turn.number}")
    draws = [kept + bytes(chance.sample(pool, len(drawn))) for _ in range(samples)]
    mean = sum(_worth(position, draw, leaves) for draw in draws) / samples
    return _worth(position, rack, leaves) - mean


def _worth(position: Position, rack: bytes, leaves: Leaves) -> float:
    dealt = replace(state_of(position), racks=(bytes(sorted(rack)), *[b""] * (len(position.scores) - 1)))
    move = best_by(dealt, valuation_for(dealt, leaves))
    return 0.0 if move.kind == "pass" else appraise(dealt, move, leaves).equity
