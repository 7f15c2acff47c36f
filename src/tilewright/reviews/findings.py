"""The parts of a review: what it found at each turn, and what that adds up to for a player."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from tilewright.game.move import Move, codes_of
from tilewright.records.record import Record
from tilewright.records.turn import Turn
from tilewright.reviews.racks import main_word
from tilewright.reviews.verdict import Choice, Verdict

MISTAKE = 5.0
"""The least loss of equity that counts as a mistake."""
_WIN_MISTAKE = 0.05
_POINTS_A_GAME = 200
_SHOWN_MISTAKES = 5
_STUDIED_BINGOS = 3
_SHORTEST_STUDIED = 4
"""A shorter word was passed over for its place, not because the player lacked it."""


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
    challenge: Choice | None = None
    """The best move after challenging them off. It is made on another board than this turn's."""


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
    def equity_loss(self) -> float | None:
        return max(0.0, *(each.equity - self.played.equity for each in self._better)) if self.played else None

    @property
    def win_loss(self) -> float | None:
        """The winning chance given up, from 0 to 1."""
        if not self.played or self.played.win is None or any(each.win is None for each in self._better):
            return None
        return max(0.0, *((each.win or 0) - self.played.win for each in self._better))

    @property
    def _better(self) -> list[Choice]:
        """What the move made is measured against."""
        return [each for each in (self.best, self._findings.challenge) if each]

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
        }


def findings_of(turn: TurnReview) -> Findings:
    return turn._findings  # noqa: SLF001


def is_best(turn: TurnReview) -> bool:
    verdict = findings_of(turn).verdict
    return bool(verdict and verdict.is_best and not findings_of(turn).challenge)


def is_mistake(turn: TurnReview) -> bool:
    return (turn.equity_loss or 0) >= MISTAKE or (turn.win_loss or 0) >= _WIN_MISTAKE


def _cost(turn: TurnReview) -> float:
    """Orders mistakes: winning chances first, but points still count in a game that is decided."""
    return (turn.win_loss or 0) * _POINTS_A_GAME + (turn.equity_loss or 0)


def _words_missed(turn: TurnReview) -> set[str]:
    moves = list(turn.missed_bingos[:_STUDIED_BINGOS])
    if is_mistake(turn) and turn.best and turn.best.move.kind == "play":
        moves.append(turn.best.move)
    made = [turn.turn.move] if turn.turn.move.kind == "play" else []
    unknown = (move for move in moves if move.is_bingo or len(codes_of(move).strip) >= _SHORTEST_STUDIED)
    return set(map(main_word, unknown)).difference(map(main_word, made))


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

    @property
    def mean_loss(self) -> float | None:
        """Equity lost for each judged turn."""
        return self.equity_loss / self.judged if self.judged else None

    def as_dict(self) -> dict[str, object]:
        brief = ("turn", "rack", "move", "equity_loss", "win_loss")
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
    def turns(self) -> Sequence[TurnReview]: ...
    @property
    def warnings(self) -> Sequence[str]: ...
    @property
    def players(self) -> Sequence[PlayerReview]: ...


def totals_of(name: str, games: Sequence[tuple[GameReview, int]]) -> PlayerReview:
    """The totals of whoever sat in these seats of these games."""
    turns = [turn for review, seat in games for turn in review.turns if turn.turn.seat == seat]
    missed = Counter(word for turn in turns for word in _words_missed(turn))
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
