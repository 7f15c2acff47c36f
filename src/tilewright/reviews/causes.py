"""Why a mistake was made, as far as the verdict's own figures show it, and the words to study for it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tilewright.evaluation.equity import LeavesLike, worth_of_leave
from tilewright.game.move import Move, codes_of
from tilewright.game.state import State
from tilewright.reviews.everyday import rare_words
from tilewright.reviews.grading import Loss, unit_of
from tilewright.reviews.racks import main_word
from tilewright.reviews.verdict import Choice, Verdict

Cause = Literal["word", "vision", "leave", "board", "endgame", "phony", "challenge"]

_STUDIED_BINGOS = 3
_SHORTEST_STUDIED = 4
"""A shorter everyday word was passed over for its place, not because the player lacked it."""
_SOLVED = ("endgame", "preendgame")


class Ledger(NamedTuple):
    """Where one move gains its points over another. The parts add up to the whole loss."""

    score: int
    leave: int
    board: int
    """All the rest: what each side goes on to make of the board."""


def ledger_of(state: State, best: Move, played: Move, points: float, leaves: LeavesLike) -> Ledger:
    """A pass has no value for its leave, so that part is then left with the rest."""
    score, moves = best.score - played.score, (best, played)
    first, second = (round(worth_of_leave(state, move, leaves)) for move in moves)
    leave = 0 if any(move.kind == "pass" for move in moves) else first - second
    return Ledger(score, leave, round(points) - score - leave)


def unknown_words(best: Move, played: Move) -> tuple[str, ...]:
    """The rare words that the player may have lacked: not one that they made, nor a two-letter cross-word."""
    made = {word.upper().replace("[", "").replace("]", "") for word in played.words}
    rare = (word for word in rare_words(best) or () if word not in made)
    return tuple(word for word in rare if len(word) > 2 or word == main_word(best))


def cause_of(state: State, verdict: Verdict, played: Move, leaves: LeavesLike) -> tuple[Cause, list[str]]:
    """For a mistake that is no phony or challenge; and sentences with the figures behind it.

    A rare word is the cause only if no other move would have done. If one would, it shows the cause.
    """
    best, is_solved = verdict.best, verdict.method in _SOLVED
    unknown = unknown_words(best.move, played)
    cure = _known_cure(state, verdict, played) if unknown else None

    def ledger(better: Choice) -> Ledger:
        points = (verdict.loss or Loss()).points - (best.equity - better.equity)
        return ledger_of(state, better.move, played, points, leaves)

    sentences = [f"{_gain(state, verdict)}{'' if is_solved else _where(ledger(best))}."] * bool(
        state.bag_size
    )
    if cure and not is_solved:
        sentences.append(f"Without {unknown[0]}, {cure.move} saves over half of that{_where(ledger(cure))}.")
    seen = (cure or best).move
    missed_bingo = seen.is_bingo and not played.is_bingo and seen.score > played.score
    if is_solved and not missed_bingo:
        return "endgame", sentences
    if unknown and not cure:
        return "word", sentences
    return "vision" if missed_bingo else _largest_part(state, ledger(cure or best)), sentences


def _largest_part(state: State, ledger: Ledger) -> Cause:
    """A move that wins more often without gaining points does it by the kind of game that it leaves."""
    rest: Cause = "endgame" if state.bag_size <= state.rules.rack_size else "board"
    parts: dict[Cause, int] = {"vision": ledger.score, "leave": ledger.leave, rest: ledger.board}
    return max(parts, key=parts.__getitem__) if sum(ledger) > 0 else rest


def _known_cure(state: State, verdict: Verdict, played: Move) -> Choice | None:
    """A move that needs no unknown word, and would have saved half of the loss."""
    best, loss = verdict.best, verdict.loss or Loss()
    unit = unit_of(state, best.win, loss)
    for each in filter(None, (*verdict.choices, verdict.everyday)):
        own = Loss(best.equity - each.equity, win=(best.win or 0) - (each.win or 0))
        if own.in_unit(unit)[0] < loss.in_unit(unit)[0] / 2 and not unknown_words(each.move, played):
            return each
    return None


def _gain(state: State, verdict: Verdict) -> str:
    loss, about = verdict.loss or Loss(), "" if verdict.proven else "about "
    points = round(loss.points)
    size = f"{about}{abs(points)} point{'s' * (abs(points) != 1)}"
    if unit_of(state, verdict.best.win, loss) != "win":
        return f"{verdict.best.move} gains {size}"
    how = f"{'and gains' if points > 0 else 'though it gives up'} {size}" if points else "for as many points"
    return f"{verdict.best.move} wins {about}{loss.win:.1%} more often, {how}"


def _where(ledger: Ledger) -> str:
    places = "in score", "in the leave", "in the play that follows"
    parts = [f"{points:+} {place}" for points, place in zip(ledger, places, strict=True) if points]
    return f": {', '.join(parts)}" if parts else ""


def words_to_study(cause: Cause | None, best: Move, played: Move, bingos: Sequence[Move]) -> tuple[str, ...]:
    """The top bingos that were missed; and at a mistake of word or vision, the best move's words."""
    words = [main_word(move) for move in bingos[:_STUDIED_BINGOS]]
    if cause in ("word", "vision", "phony") and best.kind == "play":
        words += unknown_words(best, played)
        words += [main_word(best)] * (len(codes_of(best).strip) >= _SHORTEST_STUDIED)
    made = main_word(played) if played.kind == "play" else None
    return tuple(word for word in dict.fromkeys(words) if word != made)
