"""All that a review finds at one turn: the verdict, any challenge, the cause and the explanation."""

import math
from contextlib import suppress
from dataclasses import replace

from tilewright.control import Control
from tilewright.errors import LimitError
from tilewright.evaluation.leaves import Leaves
from tilewright.game.position import state_of
from tilewright.game.state import State
from tilewright.records.record import Record, lacks_word_list, replay_of
from tilewright.records.replay import FAILED_CHALLENGE
from tilewright.records.turn import Turn
from tilewright.reviews import challenge, racks
from tilewright.reviews.causes import Cause, cause_of, words_to_study
from tilewright.reviews.challenge import Challenge, LastChallenge
from tilewright.reviews.explanation import Explanation, Outcome, explain_under
from tilewright.reviews.findings import Findings
from tilewright.reviews.grading import GRADES, MISTAKE_INDEX, Grade, Loss, grade_of, unit_of
from tilewright.reviews.verdict import Verdict, judge
from tilewright.search.analysis import Request

_LUCK_SAMPLES = {"quick": 48, "deep": 500}
_REPLY_RACKS = {"quick": 120, "deep": 1000}


def reason_to_skip(record: Record, turn: Turn) -> str | None:
    is_price = any(FAILED_CHALLENGE in note for note in turn.notes) and not state_of(turn.position).goes_on
    if turn.forfeited and not (is_price and turn.rack_known):
        return "failed challenge"
    if lacks_word_list(record):
        return "no word list"
    if not turn.rack_known:
        return "unknown rack"
    return None if turn.position.rack else "no move to make"


def findings_at(record: Record, turn: Turn, control: Control, request: Request, leaves: Leaves) -> Findings:
    """Whatever meets a limit is left out, and the rest stands. `control` limits the searches."""
    phony, state = challenge.unchallenged(record, turn), state_of(turn.position)
    findings = Findings(unchallenged=phony.phonies if phony else (), deep=request.effort == "deep")
    if reason := reason_to_skip(record, turn):
        return replace(findings, skipped=reason)
    try:
        verdict = judge(turn, control, request)
    except LimitError:
        return replace(findings, skipped="past a limit")
    found = None
    with suppress(LimitError):
        if phony:
            found = challenge.missed(phony, turn, verdict, control, request)
        elif points := challenge.price_paid(record, turn):
            found = challenge.failed(state, points, verdict, leaves)
    findings = _graded(replace(findings, verdict=verdict), turn, verdict, found)
    with suppress(LimitError):
        findings = replace(findings, luck=_luck(record, turn, request, leaves))
    if not (verdict.is_best or turn.forfeited) and (turn.withdrawn or turn.phonies or not turn.move.is_bingo):
        with suppress(LimitError):
            findings = replace(findings, missed_bingos=racks.bingos(turn.position, verdict.best.move))
    if findings.grade in MISTAKE_INDEX:
        with suppress(LimitError):
            findings = _explained(findings, turn, verdict, Control(stop=control.stop), request)
    words = words_to_study(findings.cause, verdict.best.move, turn.move, findings.missed_bingos)
    findings = replace(findings, missed_words=words)
    with suppress(LimitError):
        play = challenge.last_play_after(record, turn)
        if play and (last := challenge.of_last_play(record, play, control, request)):
            findings = _with_last_challenge(findings, last)
    return findings


def _graded(findings: Findings, turn: Turn, verdict: Verdict, found: Challenge | None) -> Findings:
    """A wrong choice about a challenge adds to what the move lost. If it lost more, it is the cause."""
    state, loss, grade = state_of(turn.position), verdict.loss, verdict.grade
    if loss is None or grade is None:
        return findings
    cause: Cause | None = (
        "phony" if turn.withdrawn or turn.phonies else "challenge" if turn.forfeited else None
    )
    if cause:
        is_fatal = state.rules.challenge == "triple" and verdict.best.win is not None
        loss = replace(loss, win=verdict.best.win) if is_fatal else loss
        grade = _worst(grade, "small", grade_of(state, verdict.best.win, loss))
    is_blown = verdict.is_blown
    if found:
        unit = unit_of(state, found.choice.win, whole := _added(loss, found.gain))
        if found.gain.in_unit(unit)[0] > 0:
            if found.gain.in_unit(unit)[0] >= loss.in_unit(unit)[0]:
                cause = "challenge"
            is_blown |= verdict.method == "endgame" and (found.gain.win or 0) >= 0.5
            loss, grade = (
                whole,
                _worst(grade, "large" if is_blown else grade_of(state, found.choice.win, whole)),
            )
            findings = replace(findings, challenge=found)
    cause = cause if grade in MISTAKE_INDEX else None
    return replace(findings, loss=loss, grade=grade, cause=cause, is_blown=is_blown)


def _with_last_challenge(findings: Findings, last: LastChallenge) -> Findings:
    """That choice is graded as an endgame move. It is the cause if its grade is worse than the turn's own."""
    if findings.loss is None or (own := findings.grade) is None:
        return findings
    is_blown = (last.gain.win or 0) > 0
    grade = "large" if is_blown else grade_of(state_of(last.play.position), 0.0, last.gain)
    if grade not in MISTAKE_INDEX:
        return findings
    # What a turn that is no mistake seems to lose is not shown, so it is not added.
    loss = _added(findings.loss, last.gain) if own in MISTAKE_INDEX else last.gain
    findings = replace(findings, loss=replace(loss, win=loss.win and min(loss.win, 1.0)))
    sentence = _of_last_challenge(last, is_blown)
    if _worst(own, grade) == own:
        return replace(findings, explanation=(*findings.explanation, sentence))
    findings = replace(findings, grade=grade, cause="challenge", is_blown=is_blown, last_challenge=last.kind)
    return replace(findings, explanation=(sentence, *findings.explanation))


def _of_last_challenge(last: LastChallenge, is_blown: bool) -> str:
    about, move = "" if last.proven else "about ", last.play.move
    points = f"{about}{last.gain.points:.0f} point{'s' * (last.gain.points != 1)}"
    result = f", and {'the game' if last.result == 1 else 'a tie'}"
    if last.kind == "failed":
        choice = f"The last play, {move}, was valid, and challenging it"
    else:
        choice = f"The last play, {move}, made the phony {' and '.join(last.play.phonies)}. Letting it stand"
    return f"{choice} gave away {points}{result * is_blown}."


def _worst(*grades: Grade) -> Grade:
    return max(grades, key=GRADES.index)


def _added(one: Loss, other: Loss) -> Loss:
    return Loss(
        round(one.points + other.points, 2),
        round(math.hypot(one.points_error, other.points_error), 2),
        None if one.win is None or other.win is None else round(one.win + other.win, 4),
        round(math.hypot(one.win_error, other.win_error), 4),
    )


def _explained(
    findings: Findings, turn: Turn, verdict: Verdict, control: Control, request: Request
) -> Findings:
    state, best, played = state_of(turn.position), verdict.best.move, turn.move
    moves = [best] if verdict.is_best or findings.cause == "phony" or turn.forfeited else [best, played]
    outcomes = [
        Outcome(line, round(state.lead + choice.equity), verdict.proven)
        for line, choice in zip(verdict.lines, (verdict.best, verdict.played), strict=False)
        if choice
    ]
    racks_tried = _REPLY_RACKS[request.effort or "quick"]
    # A solver values few moves, and the best of those in everyday words may be a poor one.
    valued = verdict.everyday.move if verdict.everyday and verdict.method == "simulation" else None
    found = explain_under(
        state,
        control,
        moves,
        request.leaves,
        request.seed,
        racks=racks_tried,
        outcomes=outcomes,
        everyday=valued,
    )
    cause, reasons = findings.cause, list[str]()
    if cause is None:
        cause, reasons = cause_of(state, verdict, played, request.leaves)
    told = [] if verdict.is_best else [*reasons, *found.sentences, *_of_everyday(verdict, found)]
    sentences = [*_of_challenges(state, turn, findings), *told]
    everyday = found.everyday.move if found.everyday else None
    return replace(findings, cause=cause, explanation=tuple(sentences), everyday=everyday)


def _of_everyday(verdict: Verdict, found: Explanation) -> list[str]:
    """Says so if the best in everyday words, which was just named, is no advice."""
    own, plain = verdict.played, verdict.everyday
    if not (own and plain and found.everyday and found.everyday.move == plain.move):
        return []
    is_worse = plain.equity < own.equity and (plain.win or 0) <= (own.win or 0)
    return [f"That is worse than {own.move}."] * is_worse


def _of_challenges(state: State, turn: Turn, findings: Findings) -> list[str]:
    sentences, words = [], " and ".join(turn.phonies)
    if turn.withdrawn:
        sentences.append(f"{turn.move} was challenged off, which lost the turn.")
    elif words:
        verb = "is" if len(turn.phonies) == 1 else "are"
        sentences.append(f"{words} {verb} not valid. The play stood, but counts as the turn that it risked.")
    elif turn.forfeited:
        sentences.append(f"Challenging {state.last_move or 'a valid play'} lost this turn.")
    if (found := findings.challenge) and found.kind == "failed":
        sentences.append(
            f"{state.last_move} was valid, and challenging it gave away {found.gain.points:.0f} points."
        )
    elif found:
        move, score = found.choice.move, state.last_move.score if state.last_move else 0
        then = f"{move} for {move.score}" if move.kind == "play" else str(move)
        sentences.append(
            f"Challenging {' and '.join(findings.unchallenged)} would have taken off {score} points, "
            f"and then the best is {then}."
        )
    return sentences


def _luck(record: Record, turn: Turn, request: Request, leaves: Leaves) -> float | None:
    """A game from a position does not show what was drawn to its first racks."""
    earlier = record.turns[max(0, turn.number - 1 - len(record.players)) : turn.number - 1]
    if replay_of(record).start and len(earlier) < len(record.players):
        return None
    luck = racks.luck(turn, earlier, leaves, _LUCK_SAMPLES[request.effort or "quick"], request.seed)
    return None if luck is None else round(luck, 2)
