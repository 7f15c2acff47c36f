"""Why a mistake was made, as far as the two moves show it, and the words to study for it."""

from collections.abc import Sequence
from typing import Literal

from tilewright.evaluation.equity import LeavesLike, RankedMove, appraise
from tilewright.game.move import Move, codes_of
from tilewright.game.state import State
from tilewright.reviews.everyday import rare_words
from tilewright.reviews.racks import main_word

Cause = Literal["word", "vision", "leave", "board", "endgame", "phony", "challenge"]

_STUDIED_BINGOS = 3
_SHORTEST_STUDIED = 4
"""A shorter everyday word was passed over for its place, not because the player lacked it."""
_FEW_POINTS = 2


def unknown_words(best: Move, played: Move) -> tuple[str, ...]:
    """The rare words that the player may have lacked: not one that they made, nor a two-letter cross-word."""
    made = {word.upper().replace("[", "").replace("]", "") for word in played.words}
    rare = (word for word in rare_words(best) or () if word not in made)
    return tuple(word for word in rare if len(word) > 2 or word == main_word(best))


def cause_of(
    state: State, best: Move, played: Move, everyday: RankedMove | None, leaves: LeavesLike
) -> Cause:
    """For a mistake that is no phony and no matter of a challenge.

    What equity sees of the gap lies in the points or in the leave. If it sees next to none, the gap lies in
    the board, or near the end in the timing.
    """
    missed_bingo = best.is_bingo and not played.is_bingo
    if not state.bag_size and not missed_bingo:
        return "endgame"
    ours, made = appraise(state, best, leaves), appraise(state, played, leaves)
    made_equity = made.equity if played.kind != "pass" else min(0.0, ours.leave_value)
    gap = ours.equity - made_equity
    if gap < _FEW_POINTS and not missed_bingo:
        return "endgame" if state.bag_size <= state.rules.rack_size else "board"
    within_reach = everyday is not None and everyday.equity - made_equity > gap / 2
    if unknown_words(best, played) and not within_reach:
        return "word"
    seen = everyday if everyday and within_reach and unknown_words(best, played) else ours
    points = seen.move.score - played.score
    if points >= (seen.equity - made_equity) / 2 and points > 0:
        return "vision"
    return "endgame" if state.bag_size <= len(codes_of(seen.move).tiles) else "leave"


def words_to_study(cause: Cause | None, best: Move, played: Move, bingos: Sequence[Move]) -> tuple[str, ...]:
    """The top bingos that were missed; and at a mistake of word or vision, the best move's words."""
    words = [main_word(move) for move in bingos[:_STUDIED_BINGOS]]
    if cause in ("word", "vision", "phony") and best.kind == "play":
        words += unknown_words(best, played)
        words += [main_word(best)] * (len(codes_of(best).strip) >= _SHORTEST_STUDIED)
    made = main_word(played) if played.kind == "play" else None
    return tuple(word for word in dict.fromkeys(words) if word != made)
