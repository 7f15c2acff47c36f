"""A player's own mistakes, which come back as puzzles until they are known."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from tilewright.errors import TilewrightError, whole_number
from tilewright.files import StrPath
from tilewright.game.position import state_of
from tilewright.reviews.grading import SCALES, SERIOUS, unit_of
from tilewright.reviews.stored import findings_in
from tilewright.storage import cards, mistakes, records, verdicts
from tilewright.storage.database import Database, database_from
from tilewright.storage.errors import MissingError
from tilewright.study import schedule
from tilewright.study.cards import retention_in
from tilewright.study.filing import refit
from tilewright.study.people import Names, whose
from tilewright.study.puzzle import Puzzle
from tilewright.study.trends import GRADES


@dataclass(frozen=True)
class MistakeCounts:
    total: int
    due: int
    """Those that were tried before, and whose time has come again."""
    new: int

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))


class Mistakes:
    """Those that reviews found in the games of `MyGames`, for one `player`: by default, the user.

    With `serious`, only the medium and the large. A mistake about a challenge has no move to find, so it is
    left out.
    """

    def __init__(
        self, player: Names = None, database: Database | StrPath | None = None, *, serious: bool = False
    ) -> None:
        self._database, self._player = database_from(database), player
        self._grades = SERIOUS if serious else GRADES

    def next(self, *, now: datetime | None = None) -> Puzzle | None:
        """The one that has been due longest, or else the worst untried one of the latest game with any."""
        names = whose(self._database, self._player)
        while True:
            with self._database.reading() as connection:
                place = mistakes.next_puzzle(connection, names, self._grades, schedule.seconds_of(now))
            if place is None or (puzzle := self._puzzle(*place)):
                return place and puzzle

    def puzzle(self, game: int, turn: int) -> Puzzle:
        """That of any one turn, whoever played it."""
        game, turn = whole_number("a game's number", game), whole_number("a turn", turn)
        if (puzzle := self._puzzle(game, turn)) is None:
            raise MissingError(f"the review of game {game} has no mistake to retry at turn {turn}")
        return puzzle

    def answer(self, puzzle: Puzzle, solved: bool, *, now: datetime | None = None) -> datetime:
        """Keep whether it was solved at the first attempt, and give when it comes back, by FSRS."""
        if puzzle.game is None or puzzle.turn is None:
            raise TilewrightError("only a mistake comes back, and not a fresh puzzle")
        with self._database.writing() as connection:
            if verdicts.load_one(connection, puzzle.game, puzzle.turn) is None:
                raise MissingError(
                    f"game {puzzle.game} was removed or amended, so that is no longer a puzzle"
                )
            before = cards.memory_in(row := mistakes.card_of(connection, puzzle.game, puzzle.turn))
            rating: schedule.Rating = "again" if not solved else "good" if before.answers else "easy"
            after = schedule.after(
                before, rating, schedule.seconds_of(now), retention_in(connection), same_day=False
            )
            cards.answer(connection, row["id"], schedule.number_of(rating), before, after)
        due = schedule.moment(after.due)
        assert due is not None
        return due

    def counts(self, *, now: datetime | None = None) -> MistakeCounts:
        names = whose(self._database, self._player)
        with self._database.reading() as connection:
            return MistakeCounts(
                *mistakes.count_puzzles(connection, names, self._grades, schedule.seconds_of(now))
            )

    def __repr__(self) -> str:
        return f"<Mistakes in {self._database.path}>"

    def _puzzle(self, game: int, turn: int) -> Puzzle | None:
        """None if there is none; a verdict that no longer holds, as with another word list, is then gone."""
        with self._database.reading() as connection:
            record = records.load(connection, game)
            row = verdicts.load_one(connection, game, turn) if 0 < turn <= len(record.turns) else None
        if row is None or row["cause"] in (None, "challenge"):
            return None
        if (findings := findings_in(record, [row]).get(turn)) is None:
            with self._database.writing() as connection:
                refit(connection, game, records.load(connection, game))
            return None
        assert findings.verdict is not None and findings.verdict.loss is not None
        loss = findings.verdict.loss
        made, best = record.turns[turn - 1], findings.verdict.best.move
        solutions = tuple(
            dict.fromkeys([best, *(move for move in findings.verdict.near_best if move != made.move)])
        )
        unit = unit_of(state_of(made.position), findings.verdict.best.win, loss)
        tolerance = min(1, loss.in_unit(unit)[0] / SCALES[unit].near / 2)
        players = record.players[made.seat :] + record.players[: made.seat]
        about = game, turn, made.move, findings.grade, findings.cause, players
        return Puzzle("mistake", made.position, solutions, findings.explanation, turn, *about, tolerance)
