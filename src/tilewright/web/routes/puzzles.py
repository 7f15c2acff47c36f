"""Puzzles: the user's own mistakes, and fresh ones from self-play."""

import secrets
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from tilewright.errors import FormatError
from tilewright.game.position import state_of
from tilewright.study.card import time_text
from tilewright.study.fresh import FreshKind, fresh_puzzle
from tilewright.study.games import MyGames
from tilewright.study.mistakes import Mistakes
from tilewright.study.puzzle import Kind, Puzzle
from tilewright.web.answers import Json, View
from tilewright.web.models import puzzles as models
from tilewright.web.questions import (
    LEXICON_HELP,
    MOVE_HELP,
    OWN_RULES_HELP,
    MoveGiven,
    Name,
    Question,
    RulesText,
    game_named,
    read_move,
)
from tilewright.web.views import position_view
from tilewright.web.work import Job, database_of, lookups, searches

router = APIRouter(prefix="/puzzles")

Seed = Annotated[int, Field(ge=0, lt=2**53)]


@lru_cache(maxsize=32)
def _found(*_address: object) -> list[Puzzle]:
    """A place for a fresh puzzle, so that an attempt need not search for it again."""
    return []


class MistakeQuestion(Question):
    game: int | None = Field(None, description="With `turn`, that mistake. The default is the next one.")
    turn: int | None = None
    serious: bool = Field(False, description="Only medium and large mistakes.")


class FreshQuestion(Question):
    kind: FreshKind = Field("bingo", description="The only bingo, the best move, or a win in an endgame.")
    seed: Seed | None = Field(None, description="The same seed gives the same puzzle.")
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name = Field("english", description=LEXICON_HELP)


class AboutPuzzle(Question):
    kind: Kind
    game: int | None = None
    turn: int | None = None
    seed: Seed | None = None
    rules: RulesText | None = None
    lexicon: Name | None = None

    def puzzle(self, request: Request, job: Job) -> Puzzle:
        if self.kind == "mistake" and self.game is not None and self.turn is not None:
            return Mistakes([], database_of(request)).puzzle(self.game, self.turn)
        if self.kind == "mistake" or self.seed is None:
            raise FormatError("a mistake needs its game and its turn, and a fresh puzzle its seed")
        rules, lexicon, _ = game_named(self.rules, self.lexicon)
        if not (found := _found(self.kind, self.seed, rules, lexicon)):
            found.append(fresh_puzzle(self.kind, seed=self.seed, rules=rules, lexicon=lexicon, stop=job.stop))
        return found[0]


class AttemptQuestion(Question):
    puzzle: AboutPuzzle = Field(description="The puzzle's `address`.")
    move: MoveGiven | None = Field(None, description=f"{MOVE_HELP} With none, it is given up.")
    is_first: bool = Field(False, description="Whether this is the first attempt, which schedules a mistake.")


def _puzzle_view(puzzle: Puzzle, address: AboutPuzzle) -> View:
    state = state_of(puzzle.position)
    return {
        "address": address.model_dump(),
        "prompt": puzzle.prompt,
        "position": position_view(state),
        "can_exchange": state.most_exchanged > 0,
        "played": puzzle.played and puzzle.played.as_dict(),
        "grade": puzzle.grade,
        "players": puzzle.players,
    }


@router.get("/mistake", summary="Get a mistake to retry", response_model=models.NextMistake)
async def next_mistake(request: Request, question: Annotated[MistakeQuestion, Query()]) -> Json:
    """The one that has been due longest, or else the worst untried one of the latest game that has any."""
    if (question.game is None) != (question.turn is None):
        raise FormatError("game and turn go together")

    def work(_: Job) -> View:
        database, game, turn = database_of(request), question.game, question.turn
        mine = Mistakes(me := MyGames(database).me, database, serious=question.serious)
        puzzle = mine.next() if game is None or turn is None else mine.puzzle(game, turn)
        view = puzzle and _puzzle_view(
            puzzle, AboutPuzzle(kind="mistake", game=puzzle.game, turn=puzzle.turn)
        )
        return {"puzzle": view, "counts": mine.counts().as_dict(), "me": me}

    return await lookups(request).answer(request, work)


@router.get("/fresh", summary="Get a puzzle from self-play", response_model=models.Puzzle)
async def fresh(request: Request, question: Annotated[FreshQuestion, Query()]) -> Json:
    """Nothing is stored."""
    seed = secrets.randbits(31) if question.seed is None else question.seed
    address = AboutPuzzle.model_validate(question.model_dump() | {"seed": seed})
    return await searches(request).answer(
        request, lambda job: _puzzle_view(address.puzzle(request, job), address)
    )


@router.post("/attempts", summary="Try a move in a puzzle", response_model=models.JudgedAttempt)
async def attempt_move(request: Request, question: AttemptQuestion) -> Json:
    """Any bingo passes for the only bingo, and any win for an endgame; otherwise a move nearly as good."""

    def work(job: Job) -> View:
        puzzle = question.puzzle.puzzle(request, job)
        attempt = None if question.move is None else puzzle.attempt(read_move(puzzle.position, question.move))
        is_kept = question.is_first and puzzle.kind == "mistake"
        due = Mistakes([], database_of(request)).answer(puzzle, bool(attempt)) if is_kept else None
        solution = {"best": puzzle.best.as_dict(), "explanation": puzzle.explanation}
        return {
            "attempt": None if attempt is None else attempt.as_dict(),
            "solution": solution if attempt is None or attempt.passed else None,
            "due": time_text(due),
        }

    return await searches(request).answer(request, work)
