"""The parts of a review: what it found at each turn, and what that adds up to for a player."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from tilewright.game.move import Move
from tilewright.game.position import state_of
from tilewright.records.record import Record
from tilewright.records.turn import Turn
from tilewright.reviews.causes import Cause
from tilewright.reviews.challenge import Challenge, Kind
from tilewright.reviews.grading import GRADES, MISTAKE_INDEX, Grade, Loss, Stage, Unit, stage_of, unit_of
from tilewright.reviews.verdict import Choice, Verdict

_POINTS_A_GAME = 200
_SHOWN_MISTAKES = 5


def _rounded(number: float | None, digits: int) -> float | None:
    return None if number is None else round(number, digits)


@dataclass(frozen=True)
class Findings:
    verdict: Verdict | None = None
    missed_bingos: tuple[Move, ...] = ()
    luck: float | None = None
    skipped: str | None = None
    unchallenged: tuple[str, ...] = ()
    """The phonies of the turn before, which this player let stand."""
    challenge: Challenge | None = None
    """Only if the player's choice about a challenge lost something."""
    loss: Loss | None = None
    """Of the whole turn, with that choice."""
    grade: Grade | None = None
    cause: Cause | None = None
    is_blown: bool = False
    explanation: tuple[str, ...] = ()
    everyday: Move | None = None
    missed_words: tuple[str, ...] = ()
    deep: bool = False
    basis: str = ""
    """See `stored.basis_of`."""
    last_challenge: Kind | None = None
    """If the turn's grade is for the choice about the next play, which went out."""


@dataclass(frozen=True)
class TurnReview:
    """One turn, judged. What could not be worked out is None."""

    turn: Turn
    _findings: Findings
    chance: float | None
    """The first player's chance of winning after this turn; None with more than two players."""

    @property
    def skipped(self) -> str | None:
        """Why the turn was not judged, such as "unknown rack"."""
        return self._findings.skipped

    @property
    def method(self) -> str | None:
        """How moves were ranked: "static", "simulation", "preendgame" or "endgame"."""
        return self._findings.verdict.method if self._findings.verdict else None

    @property
    def proven(self) -> bool:
        return bool(self._findings.verdict and self._findings.verdict.proven)

    @property
    def played(self) -> Choice | None:
        return self._findings.verdict.played if self._findings.verdict else None

    @property
    def best(self) -> Choice | None:
        return self._findings.verdict.choices[0] if self._findings.verdict else None

    @property
    def grade(self) -> Grade | None:
        """One of "best", "good", or for a mistake "small", "medium" or "large"."""
        return self._findings.grade

    @property
    def cause(self) -> Cause | None:
        """Of a mistake: "word", "vision", "leave", "board", "endgame", "phony" or "challenge"."""
        return self._findings.cause

    @property
    def stage(self) -> Stage:
        """By the tiles in the bag: "early", "middle", "preendgame" (a rack's worth or less) or "endgame"."""
        return stage_of(state_of(self.turn.position))

    @property
    def mistake_index(self) -> float:
        """What the turn adds to its player's: 0.2 for a small mistake, 0.5 for a medium, 1 for a large."""
        return MISTAKE_INDEX.get(self.grade, 0.0)

    @property
    def blown_endgame(self) -> bool:
        """Whether the turn made a won endgame a tie or a loss, or a tied one a loss."""
        return self._findings.is_blown

    @property
    def graded_by(self) -> Unit | None:
        """What the grade measures: "win", or points as "spread" (near the end) or "equity"."""
        if self._findings.last_challenge:
            return "spread"
        loss, challenge = self._findings.loss, self._findings.challenge
        best = challenge.choice if challenge else self.best
        return unit_of(state_of(self.turn.position), best.win, loss) if best and loss else None

    @property
    def equity_loss(self) -> float | None:
        return max(0.0, self._findings.loss.points) if self._findings.loss else None

    @property
    def equity_loss_error(self) -> float | None:
        """The standard error of `equity_loss`."""
        return self._findings.loss.points_error if self._findings.loss else None

    @property
    def win_loss(self) -> float | None:
        """The winning chance given up, from 0 to 1."""
        loss = self._findings.loss
        return None if loss is None or loss.win is None else max(0.0, loss.win)

    @property
    def win_loss_error(self) -> float | None:
        """The standard error of `win_loss`."""
        loss = self._findings.loss
        return None if loss is None or loss.win is None else loss.win_error

    @property
    def near_best(self) -> tuple[Move, ...]:
        """The best move, then those of the other candidates that are nearly as good."""
        return self._findings.verdict.near_best if self._findings.verdict else ()

    @property
    def everyday(self) -> Move | None:
        """At a mistake whose best move needs a rare word, the best move that needs none."""
        return self._findings.everyday

    @property
    def explanation(self) -> tuple[str, ...]:
        """At a mistake, sentences that say why it is one."""
        return self._findings.explanation

    @property
    def missed_words(self) -> tuple[str, ...]:
        """The top bingos that were missed; and the best move's words, if they were the mistake's cause."""
        return self._findings.missed_words

    @property
    def missed_bingos(self) -> tuple[Move, ...]:
        """One placement of each bingo that was there, unless the move made was a bingo or the best."""
        return self._findings.missed_bingos

    @property
    def luck(self) -> float | None:
        """The points of equity by which the draw to this rack beat the average draw."""
        return self._findings.luck

    def as_dict(self) -> dict[str, object]:
        verdict = self._findings.verdict
        return self.turn.as_dict() | {
            "cgp": self.turn.position.to_cgp(),
            "placements": [placement._asdict() for placement in self.turn.move.placements],
            "skipped": self.skipped,
            "method": self.method,
            "proven": self.proven,
            "equity": _rounded(self.played.equity if self.played else None, 2),
            "win": _rounded(self.played.win if self.played else None, 4),
            "best": self.best.as_dict() if self.best else None,
            "choices": [choice.as_dict() for choice in verdict.choices] if verdict else [],
            "equity_loss": _rounded(self.equity_loss, 2),
            "win_loss": _rounded(self.win_loss, 4),
            "missed_bingos": [{"move": str(move), "score": move.score} for move in self.missed_bingos],
            "missed_challenge": list(self._findings.unchallenged),
            "luck": _rounded(self.luck, 2),
            "chance": _rounded(self.chance, 4),
            "grade": self.grade,
            "graded_by": self.graded_by,
            "cause": self.cause,
            "stage": self.stage,
            "mistake_index": self.mistake_index,
            "blown_endgame": self.blown_endgame,
            "equity_loss_error": self.equity_loss_error,
            "win_loss_error": self.win_loss_error,
            "near_best": [*map(str, self.near_best)],
            "everyday": self._everyday_as_dict(),
            "explanation": list(self.explanation),
            "missed_words": list(self.missed_words),
            "deep": self._findings.deep,
        }

    def _everyday_as_dict(self) -> dict[str, object] | None:
        """With its `equity` and `win`, which are None unless the search valued it."""
        valued = self._findings.verdict and self._findings.verdict.everyday
        if valued and valued.move == self.everyday:
            return valued.as_dict()
        return self.everyday.as_dict() | {"equity": None, "win": None} if self.everyday else None


def findings_of(turn: TurnReview) -> Findings:
    return turn._findings  # noqa: SLF001


def is_best(turn: TurnReview) -> bool:
    return turn.grade == "best"


def is_mistake(turn: TurnReview) -> bool:
    return turn.grade in MISTAKE_INDEX


def _cost(turn: TurnReview) -> tuple[int, float]:
    """Orders mistakes: by grade, then winning chances, but points still count in a game that is decided."""
    return GRADES.index(turn.grade or "best"), (turn.win_loss or 0) * _POINTS_A_GAME + (turn.equity_loss or 0)


@dataclass(frozen=True)
class PlayerReview:
    """One player's totals, over one game or several. Losses and luck add up the judged turns only."""

    name: str
    games: int
    turns: int
    judged: int
    best_moves: int
    equity_loss: float
    win_loss: float
    luck: float | None
    """None if the record shows none of the player's draws."""
    bingos: int
    missed_bingos: int
    """Turns on which a bingo was missed."""
    phonies: int
    mistakes: tuple[TurnReview, ...]
    """The costliest few, worst first."""
    words_missed: tuple[tuple[str, int], ...]
    """Each word with the number of times, most often missed first, then longest."""
    mistake_index: float
    """The sum over the judged turns."""
    grades: dict[str, int]
    """How many turns got each grade."""
    causes: dict[str, int]
    """How many mistakes had each cause, the commonest first."""

    @property
    def mean_loss(self) -> float | None:
        """Equity lost for each judged turn."""
        return self.equity_loss / self.judged if self.judged else None

    def as_dict(self) -> dict[str, object]:
        brief = ("turn", "rack", "move", "equity_loss", "win_loss", "grade", "cause")
        return vars(self) | {
            "equity_loss": round(self.equity_loss, 2),
            "mean_loss": _rounded(self.mean_loss, 2),
            "win_loss": round(self.win_loss, 4),
            "luck": _rounded(self.luck, 2),
            "mistakes": [
                {key: whole[key] for key in brief} | {"best": str(turn.best.move) if turn.best else None}
                for turn in self.mistakes
                for whole in [turn.as_dict()]
            ],
            "words_missed": dict(self.words_missed),
        }


class GameReview(Protocol):
    """What the totals and the reports need of a `Review`, which itself needs them."""

    @property
    def record(self) -> Record: ...
    @property
    def deep(self) -> bool: ...
    @property
    def is_complete(self) -> bool: ...
    @property
    def turns(self) -> Sequence[TurnReview]: ...
    @property
    def warnings(self) -> Sequence[str]: ...
    @property
    def players(self) -> Sequence[PlayerReview]: ...


def totals_of(name: str, games: Sequence[tuple[GameReview, int]]) -> PlayerReview:
    """The totals of whoever sat in these seats of these games."""
    turns = [turn for review, seat in games for turn in review.turns if turn.turn.seat == seat]
    missed = Counter(word for turn in turns for word in turn.missed_words)
    mistakes = sorted(filter(is_mistake, turns), key=_cost, reverse=True)
    draws = [turn.luck for turn in turns if turn.luck is not None]
    return PlayerReview(
        name,
        games=len(games),
        turns=len(turns),
        judged=sum(turn.played is not None for turn in turns),
        best_moves=sum(map(is_best, turns)),
        equity_loss=sum(turn.equity_loss or 0.0 for turn in turns),
        win_loss=sum(turn.win_loss or 0.0 for turn in turns),
        luck=sum(draws) if draws else None,
        bingos=sum(turn.turn.move.is_bingo and not turn.turn.withdrawn for turn in turns),
        missed_bingos=sum(bool(turn.missed_bingos) for turn in turns),
        phonies=sum(bool(turn.turn.phonies) or turn.turn.withdrawn for turn in turns),
        mistakes=tuple(mistakes[:_SHOWN_MISTAKES]),
        words_missed=tuple(sorted(missed.items(), key=lambda item: (-item[1], -len(item[0]), item[0]))),
        mistake_index=round(sum(turn.mistake_index for turn in turns), 1),
        grades={grade: sum(turn.grade == grade for turn in turns) for grade in GRADES},
        causes=dict(Counter(str(turn.cause) for turn in mistakes if turn.cause).most_common()),
    )


def totals_across(reviews: Iterable[GameReview]) -> list[PlayerReview]:
    """Each player's totals over many games, most games first. Names match whatever their case."""
    games: dict[str, list[tuple[GameReview, int]]] = {}
    names: dict[str, str] = {}
    for review in reviews:
        for seat, name in enumerate(review.record.players):
            games.setdefault(name.casefold(), []).append((review, seat))
            names.setdefault(name.casefold(), name)
    return sorted((totals_of(names[key], games[key]) for key in games), key=lambda player: -player.games)
