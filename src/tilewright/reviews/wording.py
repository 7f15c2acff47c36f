"""The words and figures of a review, as the terminal and the page both show them."""

from collections.abc import Sequence

from tilewright.game.game import score_line
from tilewright.game.move import Move
from tilewright.intervals import margin95
from tilewright.records.turn import move_label, rack_label
from tilewright.reviews.findings import GameReview, PlayerReview, TurnReview, findings_of, is_best
from tilewright.reviews.verdict import Choice, Verdict
from tilewright.search.solvers import MAX_BAG

_TOTALS_HEADINGS = (
    *("Player", "Games", "Turns judged", "Best moves", "Mistake index", "Equity lost", "A turn", "Win lost"),
    *("Luck", "Bingos", "Missed", "Phonies"),
)
TURN_HEADINGS = (
    *("Turn", "Player", "Rack", "Move", "Total", "Best", "Grade", "Loss", "Win lost", "Luck", "Method"),
)
CHOICE_HEADINGS = ("Move", "Score", "Equity", "Win")
_SHOWN_BINGOS = 4


def figure(number: float | None, form: str) -> str:
    return "" if number is None else format(number, form)


def totals_table(
    players: Sequence[PlayerReview], *, games: bool = True
) -> tuple[Sequence[str], list[tuple[object, ...]]]:
    """Headings and rows, with or without the column that counts games."""
    rest = slice(1 if games else 2, None)
    rows = [(row[0], *row[rest]) for row in map(_totals_row, players)]
    return (_TOTALS_HEADINGS[0], *_TOTALS_HEADINGS[rest]), rows


def _totals_row(player: PlayerReview) -> tuple[object, ...]:
    judged = [
        f"{player.mistake_index:.1f}",
        f"{player.equity_loss:.1f}",
        figure(player.mean_loss, ".1f"),
        f"{player.win_loss:.0%}",
    ]
    return (
        *(player.name, player.games, f"{player.judged} of {player.turns}", player.best_moves),
        *(judged if player.judged else [""] * 4),
        *(figure(player.luck, "+z.0f"), player.bingos, player.missed_bingos, player.phonies),
    )


def result(review: GameReview) -> str:
    record = review.record
    scores = score_line(record.players, record.scores)
    return scores if record.is_over else f"{scores} (unfinished)"


def setting(review: GameReview) -> str:
    record = review.record
    depth = "Deep" if review.deep else "Quick"
    part = "" if review.is_complete else f", stopped after {_reached(review)} of {len(record.turns)} turns"
    return f"{depth} review{part}; {record.rules.name} rules, lexicon {record.lexicon.name}"


def _reached(review: GameReview) -> int:
    found = enumerate(map(findings_of, review.turns))
    short = (
        at for at, each in found if each.skipped == "stopped" or (each.verdict and each.deep < review.deep)
    )
    return next(short, len(review.turns))


def grade(judged: TurnReview) -> str:
    """With the cause of a mistake."""
    cause = "blown endgame" if judged.blown_endgame else judged.cause
    return f"{judged.grade}: {cause}" if cause else judged.grade or ""


def best(judged: TurnReview) -> str:
    if not judged.best:
        return ""
    challenge = findings_of(judged).challenge
    if kind := findings_of(judged).last_challenge:
        return f"{_scored(judged.best.move)}, then {'challenge' if kind == 'missed' else 'no challenge'}"
    if challenge and judged.cause == "challenge":
        choice = "challenge" if challenge.kind == "missed" else "no challenge"
        return f"{choice}, then {_scored(challenge.choice.move)}"
    return "(same)" if is_best(judged) else _scored(judged.best.move)


def _scored(move: Move) -> str:
    return f"{move} {move.score}" if move.kind == "play" else str(move)


def losses(judged: TurnReview) -> tuple[str, str]:
    """Equity and winning chance lost, with the interval of the one graded; empty for the best move."""
    if is_best(judged):
        return "", ""
    if judged.graded_by == "win":
        return figure(judged.equity_loss, ".1f"), _with_error(judged.win_loss, judged.win_loss_error, ".1%")
    points = _with_error(judged.equity_loss, judged.equity_loss_error, ".1f")
    return points, figure(judged.win_loss, ".1%") * _shows_a_lost_chance(judged)


def _shows_a_lost_chance(judged: TurnReview) -> bool:
    """Where points are graded, the difference in winning chance is often nothing, or only noise."""
    return judged.graded_by == "win" or (judged.win_loss or 0) > margin95(judged.win_loss_error or 0)


def how(judged: TurnReview) -> str:
    """The method in words, or why there was none."""
    if judged.method in ("endgame", "preendgame"):
        return f"{judged.method}, {'proven' if judged.proven else 'not proven'}"
    return judged.method or judged.skipped or ""


def turn_row(judged: TurnReview, players: Sequence[str]) -> tuple[object, ...]:
    turn = judged.turn
    return (
        *(turn.number, players[turn.seat], rack_label(turn), move_label(turn), turn.total),
        *(best(judged), grade(judged), *losses(judged), figure(judged.luck, "+z.0f"), how(judged)),
    )


def choice_rows(verdict: Verdict) -> list[tuple[object, ...]]:
    return [
        (choice.move, choice.move.score, f"{choice.equity:z.1f}", figure(choice.win, ".1%"))
        for choice in verdict.choices
    ]


def worth(choice: Choice) -> str:
    return f"equity {choice.equity:z.1f}" + ("" if choice.win is None else f", wins {choice.win:.0%}")


def _with_error(number: float | None, error: float | None, form: str) -> str:
    """With its 95% interval."""
    return figure(number, form) + (f" ± {margin95(error):{form}}" if error else "")


def mistake(judged: TurnReview) -> str:
    turn = judged.turn
    cost = f"{grade(judged)}; {_with_error(judged.equity_loss, judged.equity_loss_error, '.1f')} points"
    if _shows_a_lost_chance(judged):
        cost += f", {_with_error(judged.win_loss, judged.win_loss_error, '.1%')}"
    method = None if findings_of(judged).last_challenge else judged.method
    if method in ("endgame", "preendgame") and not judged.proven:
        cost += ", not proven"
    elif method == "simulation" and turn.position.bag_size <= MAX_BAG:
        cost += ", if the opponent does not block"
    return f"{turn.position.rack}: {move_label(turn)}; best {best(judged)} ({cost})"


def remarks(judged: TurnReview) -> list[str]:
    """Phonies, doubtful words, and missed challenges and bingos."""
    turn = judged.turn
    found = [f"Phony: {', '.join(turn.phonies)}"] if turn.phonies else []
    if turn.unlisted:
        name = turn.position.lexicon.name
        found.append(f"Not in {name}, but perhaps in the game's own lexicon: {', '.join(turn.unlisted)}")
    if words := ", ".join(findings_of(judged).unchallenged):
        was_right = judged.played and not findings_of(judged).challenge
        found.append(
            f"Let the phony {words} stand, at no loss" if was_right else f"Missed challenge: {words}"
        )
    if judged.blown_endgame:
        found.append("Blown endgame" + " (not proven)" * bool(judged.equity_loss_error))
    if bingos := judged.missed_bingos:
        listed = ", ".join(f"{move} {move.score}" for move in bingos[:_SHOWN_BINGOS])
        more = f" and {len(bingos) - _SHOWN_BINGOS} more" if len(bingos) > _SHOWN_BINGOS else ""
        found.append(f"Missed {'bingos' if len(bingos) > 1 else 'bingo'}: {listed}{more}")
    return found


def words_missed(player: PlayerReview, most: int | None = None) -> list[str]:
    words = [word if times == 1 else f"{word} ×{times}" for word, times in player.words_missed]
    return words if most is None or len(words) <= most else [*words[:most], f"and {len(words) - most} more"]
