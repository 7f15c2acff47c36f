"""Reviewing a recorded game: each turn against the best move, and each player's totals."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from tilewright.control import Control
from tilewright.errors import whole_number
from tilewright.evaluation.equity import LeavesLike, leaves_for
from tilewright.evaluation.leaves import Leaves
from tilewright.files import StrPath
from tilewright.game.ending import win_share
from tilewright.game.position import Position, state_of
from tilewright.notices import Notice
from tilewright.records.record import Record, assumes_english, lacks_word_list, replay_of
from tilewright.records.turn import Turn
from tilewright.reviews.findings import Findings, PlayerReview, TurnReview, findings_of, totals_of
from tilewright.reviews.judging import findings_at, reason_to_skip
from tilewright.reviews.stored import Data, basis_of, findings_in, to_data
from tilewright.search.analysis import Request
from tilewright.search.effort import Effort
from tilewright.words.stored import BUNDLED

_SEEDS_A_GAME = 10_007
"""More than a record has turns, so that two reviews share no seed."""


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

    @property
    def is_complete(self) -> bool:
        """Whether every turn was reached, and in a deep review had all the work of one."""
        found = [findings_of(turn) for turn in self.turns]
        is_done = all(
            each.skipped != "stopped" and (each.skipped or each.deep >= self.deep) for each in found
        )
        return is_done and len(found) == len(self.record.turns)

    def to_data(self) -> list[dict[str, object]]:
        """Each turn that was reached, fit for JSON and with a version. `review` can resume from them."""
        return [to_data(turn) for turn in self.turns if turn.skipped != "stopped"]

    def as_dict(self) -> dict[str, object]:
        return self.record.as_dict() | {
            "deep": self.deep,
            "is_complete": self.is_complete,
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
    resume: Iterable[Data] = (),
) -> Review:
    """Judge each turn of a game whose rack is known, from what its player could see.

    Each gets a fixed budget of work, so with no `seconds`, which limits the analysis of each turn, the review
    depends on `seed` alone. `progress` is called after each turn with the review so far. Once `stop` is set,
    or after Ctrl-C, the turns that remain are marked as skipped.

    `resume` is an earlier review's `to_data()`. Its turns are kept where they still fit the record and are
    deep enough; after a stop, so are those that are not.
    """
    plan, control = Plan(deep, whole_number("the seed", seed), seconds), Control(None, stop, threads)
    record = record if isinstance(record, Record) else Record.load(record)
    return review_under(record, control, plan, leaves_for(record.position(), leaves), progress, resume)


def review_under(
    record: Record,
    control: Control,
    plan: Plan,
    leaves: Leaves,
    progress: Callable[[Review], object] | None = None,
    resume: Iterable[Data] = (),
) -> Review:
    warnings, known = caveats(record, leaves), findings_in(record, resume)
    turns: list[TurnReview] = []
    for turn in record.turns:
        findings = known.get(turn.number)
        if findings is None or findings.deep < plan.deep:
            findings = _findings(record, turn, control, plan, leaves) or findings
        turns.append(_reviewed(record, turn, findings, leaves))
        if progress:
            progress(Review(record, plan.deep, tuple(turns), warnings))
    return Review(record, plan.deep, tuple(turns), warnings)


def restore(record: Record, rows: Iterable[Data], leaves: LeavesLike = None) -> Review:
    """The review that stored turns make, with no search. It is deep if any verdict is."""
    known, leaves = findings_in(record, rows), leaves_for(record.position(), leaves)
    turns = tuple(_reviewed(record, turn, known.get(turn.number), leaves) for turn in record.turns)
    is_deep = any(each.deep and each.verdict for each in known.values())
    return Review(record, is_deep, turns, caveats(record, leaves))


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


def _findings(record: Record, turn: Turn, control: Control, plan: Plan, leaves: Leaves) -> Findings | None:
    """None if it was stopped. A turn that ran out of time does not count as deep."""
    request, own = (
        Request(plan.effort, leaves=leaves, seed=_SEEDS_A_GAME * plan.seed + turn.number),
        control.child(plan.seconds),
    )
    needs_no_search = reason_to_skip(record, turn)
    with control:
        if needs_no_search or not control.stopped:
            findings = findings_at(record, turn, own, request, leaves)
            if needs_no_search or not control.stopped:
                is_deep = findings.deep and bool(needs_no_search or own.remaining)
                return replace(findings, deep=is_deep, basis=basis_of(record, turn))
    return None


def _reviewed(record: Record, turn: Turn, findings: Findings | None, leaves: Leaves) -> TurnReview:
    findings = findings or Findings(skipped=reason_to_skip(record, turn) or "stopped")
    return TurnReview(turn, findings, _first_seats_chance(record, turn, findings, leaves))


def _first_seats_chance(record: Record, turn: Turn, findings: Findings, leaves: Leaves) -> float | None:
    """After the turn. Where the turn was not judged, it comes from the score and the tiles left alone."""
    if len(record.players) > 2:
        return None
    if record.is_over and turn is record.turns[-1]:
        return win_share(record.scores[0] - record.scores[1])
    played = findings.verdict.played if findings.verdict else None
    if played and played.win is not None and (turn.withdrawn or not turn.phonies):
        return 1 - played.win if turn.seat else played.win
    following = record.turns[turn.number : turn.number + 1]
    seat = following[0].seat if following else replay_of(record).final_seat
    chance = _chance_by_score(record.position(turn.number + 1), leaves)
    return 1 - chance if seat else chance


def _chance_by_score(position: Position, leaves: Leaves) -> float:
    off_board = len(state_of(position).unseen) + len(state_of(position).rack)
    unseen = max(off_board - position.rules.rack_size, off_board // 2)
    return leaves.win_chance(position.scores[0] - position.scores[1], unseen)
