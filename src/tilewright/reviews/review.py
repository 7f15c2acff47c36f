"""Reviewing a recorded game: each turn against the best move, and each player's totals."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from tilewright.control import Control
from tilewright.errors import LimitError, whole_number
from tilewright.evaluation.equity import LeavesLike, leaves_for
from tilewright.evaluation.leaves import Leaves
from tilewright.files import StrPath
from tilewright.game.ending import win_share
from tilewright.game.position import Position, state_of
from tilewright.notices import Notice
from tilewright.records.record import Record, assumes_english, lacks_word_list, replay_of
from tilewright.records.turn import Turn
from tilewright.reviews import racks
from tilewright.reviews.challenge import after_challenging, unchallenged
from tilewright.reviews.findings import Findings, PlayerReview, TurnReview, totals_of
from tilewright.reviews.verdict import Choice, judge
from tilewright.search.analysis import Request
from tilewright.search.effort import Effort
from tilewright.words.stored import BUNDLED

_LUCK_SAMPLES = {"quick": 48, "deep": 500}


@dataclass(frozen=True)
class Plan:
    """How each turn is to be judged."""

    deep: bool = False
    seed: int = 0
    seconds: float | None = None
    """For each turn."""

    def __post_init__(self) -> None:
        Control(self.seconds)  # Refuses a bad limit before any work is done.

    @property
    def effort(self) -> Effort:
        return "deep" if self.deep else "quick"


@dataclass(frozen=True, repr=False)
class Review:
    """The result of `review`. `turns` follow `record.turns`, and `players` its seats."""

    record: Record
    deep: bool
    turns: tuple[TurnReview, ...]
    warnings: tuple[str, ...]

    @property
    def players(self) -> tuple[PlayerReview, ...]:
        return tuple(totals_of(name, [(self, seat)]) for seat, name in enumerate(self.record.players))

    def as_dict(self) -> dict[str, object]:
        return self.record.as_dict() | {
            "deep": self.deep,
            "warnings": list(self.warnings),
            "totals": [player.as_dict() for player in self.players],
            "turns": [turn.as_dict() for turn in self.turns],
        }

    def to_csv(self) -> str:
        """A row for each turn."""
        from tilewright.reviews.spreadsheet import to_csv

        return to_csv([("", self)])

    def to_html(self) -> str:
        """One page that needs no other file, with boards and a graph of winning chances."""
        from tilewright.reviews.page import to_html

        return to_html([("", self)])

    def __repr__(self) -> str:
        losses = ", ".join(f"{player.name} lost {player.equity_loss:.1f}" for player in self.players)
        return f"<Review of {len(self.turns)} turns: {losses}>"


def review(
    record: Record | StrPath,
    *,
    deep: bool = False,
    leaves: LeavesLike = None,
    seed: int = 0,
    seconds: float | None = None,
    threads: int | None = None,
    progress: Callable[[Review], object] | None = None,
    stop: threading.Event | None = None,
) -> Review:
    """Judge each turn of a game whose rack is known, from what its player could see.

    Each is analysed as by `analyse`, with the effort "quick" or "deep". With no `seconds`, which limits the
    analysis of each turn, the review depends on `seed` alone. `progress` is called after each turn with the
    review so far. Once `stop` is set, or after Ctrl-C, the turns that remain are marked as skipped.
    """
    plan, control = Plan(deep, whole_number("the seed", seed), seconds), Control(None, stop, threads)
    record = record if isinstance(record, Record) else Record.load(record)
    return review_under(record, control, plan, leaves_for(record.position(), leaves), progress)


def review_under(
    record: Record,
    control: Control,
    plan: Plan,
    leaves: Leaves,
    progress: Callable[[Review], object] | None = None,
) -> Review:
    warnings = caveats(record, leaves)
    turns: list[TurnReview] = []
    for turn in record.turns:
        findings = _findings(record, turn, control, plan, leaves)
        turns.append(TurnReview(turn, findings, _first_seats_chance(record, turn, findings, leaves)))
        if progress:
            progress(Review(record, plan.deep, tuple(turns), warnings))
    return Review(record, plan.deep, tuple(turns), warnings)


def caveats(record: Record, leaves: Leaves) -> tuple[str, ...]:
    """The record's warnings, then those that bear on its review."""
    if lacks_word_list(record):
        name = record.rules.name
        text = f"no move is judged without a word list for the {name} tiles"
        return (*record.warnings, Notice("no_word_list", text, rules=name))
    found = [*record.warnings, *filter(None, [leaves.note])]
    if assumes_english(record):
        name = record.lexicon.name
        text = f"where a game names no lexicon, the best moves come from {name}"
        found.append(Notice("assumed_lexicon", text + ", which is no tournament list" * (name in BUNDLED)))
    if len(record.players) > 2:
        found.append("with more than two players, moves are ranked by static equity alone")
    return tuple(found)


def _findings(record: Record, turn: Turn, control: Control, plan: Plan, leaves: Leaves) -> Findings:
    if turn.forfeited:
        return Findings(skipped="failed challenge")
    if lacks_word_list(record):
        return Findings(skipped="no word list")
    if not turn.rack_known:
        phony = unchallenged(record, turn)
        return Findings(skipped="unknown rack", unchallenged=phony.phonies if phony else ())
    if not turn.position.rack:
        return Findings(skipped="no move to make")
    with control:
        if not control.stopped:
            findings = _judged(record, turn, control, plan, leaves)
            if not control.stopped:
                return findings
    return Findings(skipped="stopped")


def _judged(record: Record, turn: Turn, control: Control, plan: Plan, leaves: Leaves) -> Findings:
    """Whatever meets a limit is left out, and the rest stands."""
    request = Request(plan.effort, leaves=leaves, seed=plan.seed + turn.number)
    try:
        verdict = judge(turn, control.child(plan.seconds), request)
    except LimitError:
        return Findings(skipped="past a limit")
    findings = Findings(verdict)
    if phony := unchallenged(record, turn):
        findings = replace(findings, unchallenged=phony.phonies)
        with suppress(LimitError):
            choice = after_challenging(phony, turn, control.child(plan.seconds), request)
            if choice and verdict.played and _beats(choice, verdict.played):
                findings = replace(findings, challenge=choice)
    with suppress(LimitError):
        findings = replace(findings, luck=_luck(record, turn, plan, leaves))
    if not verdict.is_best and (turn.withdrawn or not turn.move.is_bingo):
        with suppress(LimitError):
            findings = replace(findings, missed_bingos=racks.bingos(turn.position))
    return findings


def _beats(one: Choice, other: Choice) -> bool:
    return (one.win or 0, one.equity) > (other.win or 0, other.equity)


def _luck(record: Record, turn: Turn, plan: Plan, leaves: Leaves) -> float | None:
    """A game from a position does not show what was drawn to its first racks."""
    earlier = record.turns[max(0, turn.number - 1 - len(record.players)) : turn.number - 1]
    if replay_of(record).start and len(earlier) < len(record.players):
        return None
    return racks.luck(turn, earlier, leaves, _LUCK_SAMPLES[plan.effort], plan.seed)


def _first_seats_chance(record: Record, turn: Turn, findings: Findings, leaves: Leaves) -> float | None:
    """After the turn. Where the turn was not judged, it comes from the score and the tiles left alone."""
    if len(record.players) > 2:
        return None
    if record.is_over and turn is record.turns[-1]:
        return win_share(record.scores[0] - record.scores[1])
    played = findings.verdict.played if findings.verdict else None
    if played and played.win is not None:
        return 1 - played.win if turn.seat else played.win
    following = record.turns[turn.number : turn.number + 1]
    seat = following[0].seat if following else replay_of(record).final_seat
    chance = _chance_by_score(record.position(turn.number + 1), leaves)
    return 1 - chance if seat else chance


def _chance_by_score(position: Position, leaves: Leaves) -> float:
    off_board = len(state_of(position).unseen) + len(state_of(position).rack)
    unseen = max(off_board - position.rules.rack_size, off_board // 2)
    return leaves.win_chance(position.scores[0] - position.scores[1], unseen)
