"""A review's turns as plain data, so that it can be kept, and resumed where it stopped."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from functools import lru_cache
from typing import Any

from tilewright.errors import FormatError
from tilewright.game import notation
from tilewright.game.move import Move
from tilewright.game.position import state_of
from tilewright.records.record import Record, lacks_word_list
from tilewright.records.turn import Turn
from tilewright.reviews.challenge import Challenge, last_play_after
from tilewright.reviews.findings import Findings, TurnReview, findings_of
from tilewright.reviews.grading import Loss
from tilewright.reviews.verdict import Choice, Verdict
from tilewright.rules.ruleset import Rules

VERSION = 1

Data = Mapping[str, Any]


def to_data(judged: TurnReview) -> dict[str, Any]:
    """It is fit for JSON. The keys before `basis` are for any reader; the others are for `findings_in`."""
    turn, findings = judged.turn, findings_of(judged)
    verdict, challenge = findings.verdict, findings.challenge
    read = (
        "grade cause stage mistake_index blown_endgame win_loss win_loss_error equity_loss equity_loss_error"
    )
    return {
        "version": VERSION,
        "turn": turn.number,
        "seat": turn.seat,
        "deep": findings.deep,
        "skipped": findings.skipped,
        **{name: getattr(judged, name) for name in read.split()},
        "chance": None if judged.chance is None else round(judged.chance, 4),
        "cgp": turn.position.to_cgp(last_move=True),
        "move": str(turn.move),
        "best": str(verdict.best.move) if verdict else None,
        "near_best": [*map(str, judged.near_best)],
        "missed_words": list(findings.missed_words),
        "explanation": list(findings.explanation),
        "basis": findings.basis,
        "verdict": verdict and _verdict_data(verdict),
        "loss": findings.loss and list(astuple(findings.loss)),
        "challenge": challenge
        and [challenge.kind, _choice_data(challenge.choice), [*astuple(challenge.gain)]],
        "last_challenge": findings.last_challenge,
        "unchallenged": list(findings.unchallenged),
        "missed_bingos": [*map(str, findings.missed_bingos)],
        "everyday": findings.everyday and str(findings.everyday),
        "luck": findings.luck,
    }


def _choice_data(choice: Choice) -> list[object]:
    return [str(choice.move), choice.equity, choice.win]


def _verdict_data(verdict: Verdict) -> dict[str, object]:
    return {
        "method": verdict.method,
        "choices": [*map(_choice_data, verdict.choices)],
        "played": verdict.played and _choice_data(verdict.played),
        "proven": verdict.proven,
        "loss": verdict.loss and list(astuple(verdict.loss)),
        "grade": verdict.grade,
        "is_blown": verdict.is_blown,
        "everyday": verdict.everyday and _choice_data(verdict.everyday),
        "lines": [[*map(str, line)] for line in verdict.lines],
    }


def basis_of(record: Record, turn: Turn) -> str:
    """A digest of all that the findings at a turn rest on: its position, the round before, and the words.

    A choice about challenging the game's last play adds that play, and the result.
    """
    turns = record.turns[max(0, turn.number - 1 - len(record.players)) : turn.number]
    told = [
        (each.position.to_cgp(), str(each.move), each.score, each.rack_known, each.phonies, each.withdrawn)
        for each in turns
    ]
    challenges = [(each.challenge_bonus, each.challenge_penalty) for each in turns[:-1]], turn.forfeited
    setting = _rules_text(record.rules), record.lexicon.digest, lacks_word_list(record)
    play = last_play_after(record, turn)
    ending = [(str(play.move), play.challenge_bonus, play.challenge_penalty, record.scores)] if play else []
    return hashlib.sha256(repr((told, challenges, setting, *ending)).encode()).hexdigest()[:16]


@lru_cache(maxsize=8)
def _rules_text(rules: Rules) -> str:
    return rules.to_toml()


def findings_in(record: Record, rows: Iterable[Data]) -> dict[int, Findings]:
    """By turn, what the rows found, if it still holds for this record. A deep row beats a quick one."""
    found: dict[int, Findings] = {}
    for row in rows:
        try:
            if row["version"] > VERSION:
                raise FormatError(f"the review is of version {row['version']}, from a later Tilewright")
            number = row["turn"]
            if row["skipped"] == "stopped" or not 0 < number <= len(record.turns):
                continue
            if row["basis"] == basis_of(record, record.turns[number - 1]):
                findings = _findings(record, record.turns[number - 1], row)
                found[number] = max(findings, found.get(number, findings), key=lambda each: each.deep)
        except FormatError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise FormatError(
                f"this is no turn of a stored review ({type(error).__name__}: {error})"
            ) from None
    return found


def _findings(record: Record, turn: Turn, row: Data) -> Findings:
    state = state_of(turn.position)

    def move(text: str) -> Move:
        return notation.parse(state, text)

    def choice(data: list[Any]) -> Choice:
        return Choice(move(data[0]), *data[1:])

    def line(texts: list[str]) -> tuple[Move, ...]:
        moves, now = [], state
        for text in texts:
            moves.append(notation.parse(now, text))
            now = now.after(moves[-1])
        return tuple(moves)

    verdict = challenge = None
    if data := row["verdict"]:
        verdict = Verdict(
            data["method"],
            tuple(map(choice, data["choices"])),
            data["played"] and choice(data["played"]),
            data["proven"],
            data["loss"] and Loss(*data["loss"]),
            data["grade"],
            data["is_blown"],
            tuple(map(move, row["near_best"])),
            tuple(map(line, data["lines"])),
            choice(data["everyday"]) if data.get("everyday") else None,
        )
    if row["challenge"]:
        kind, (text, *worth), gain = row["challenge"]
        board = state_of(record.turns[turn.number - 2].position) if kind == "missed" else state
        challenge = Challenge(kind, Choice(notation.parse(board, text), *worth), Loss(*gain))
    return Findings(
        verdict,
        tuple(map(move, row["missed_bingos"])),
        row["luck"],
        row["skipped"],
        tuple(row["unchallenged"]),
        challenge,
        loss=row["loss"] and Loss(*row["loss"]),
        grade=row["grade"],
        cause=row["cause"],
        is_blown=row["blown_endgame"],
        explanation=tuple(row["explanation"]),
        everyday=row["everyday"] and move(row["everyday"]),
        missed_words=tuple(row["missed_words"]),
        deep=row["deep"],
        basis=row["basis"],
        last_challenge=row.get("last_challenge"),
    )
