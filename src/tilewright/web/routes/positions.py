"""Reading a position, listing its moves, and trying one."""

from collections.abc import Sequence
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import Field

from tilewright.errors import IllegalMoveError, PositionError
from tilewright.evaluation.equity import RankedMove, Ranking, appraise, leaves_for
from tilewright.evaluation.prospects import Judge, check_for_two
from tilewright.game import referee
from tilewright.game.move_filter import MoveFilter, passing
from tilewright.game.move_list import all_plays
from tilewright.game.position import state_of
from tilewright.game.problems import doubt_of_scores
from tilewright.web.answers import Json, View
from tilewright.web.models.positions import CheckedMove, Moves, StudiedPosition
from tilewright.web.questions import (
    MOVE_HELP,
    AboutPosition,
    Included,
    MoveGiven,
    Name,
    Question,
    possible_moves,
    read_move,
)
from tilewright.web.views import UNCOUNTED, draft_view, phony_words, study_view
from tilewright.web.work import Job, lookups

router = APIRouter()


class Conditions(Question):
    word: Name | None = Field(None, description="A pattern for the main word, such as `*ING`.")
    square: Name | None = Field(None, description="Squares that the main word covers, such as `H8`.")
    uses: Name | None = Field(None, description="Tiles that are played or exchanged.")
    keeps: Name | None = Field(None, description="Tiles that stay on the rack.")
    blank: bool | None = Field(None, description="Whether a blank leaves the rack.")
    bingo: bool | None = None


class MovesQuestion(AboutPosition):
    top: int = Field(20, ge=1, le=1000, description="How many moves to give.")
    sort: Literal["equity", "score", "win"] = Field(
        "equity", description="Their order; `win` is for two players."
    )
    include: Included = Field([])
    where: Conditions | None = Field(None, description="What the listed moves must be like.")

    def answer(self, _: Job) -> View:
        position = self.position()
        state, leaves = state_of(position), leaves_for(position, None)
        where = MoveFilter(**self.where.model_dump()) if self.where else None
        ranking = Ranking(state, leaves, self.sort == "equity", where)
        own = [appraise(state, move, leaves) for move in possible_moves(position, self.include)]
        note, warnings = leaves.note, []
        listed: Sequence[RankedMove] = [] if self.sort == "win" else ranking[: self.top]
        included: Sequence[RankedMove] = own
        if self.sort == "win" and not position.is_over:
            check_for_two(state, "a winning chance")
            judge = Judge(state, None, leaves)
            if where:
                plays = list(all_plays(state))
                listed = judge.best_of([plays[place] for place in passing(where, state, plays)], self.top)
            else:
                listed = judge.best(self.top)
            included = judge.assess(own)
            note, warnings = note or judge.network.note, [*filter(None, [doubt_of_scores(state)])]
        return {
            "count": len(ranking),
            "note": note,
            "warnings": warnings,
            "moves": [_listed(each, []) for each in listed],
            "included": [_listed(each, phony_words(state.lexicon, each.move)) for each in included],
            "ending": position.ending,
        }


def _listed(move: RankedMove, invalid: list[str]) -> View:
    return {"win": None, "spread": None, "invalid": invalid} | move.as_dict()


class CheckQuestion(AboutPosition):
    move: MoveGiven = Field(description=MOVE_HELP)


@router.post("/position", summary="Describe a position", response_model=StudiedPosition)
async def describe_position(request: Request, question: AboutPosition) -> Json:
    """A board that can be read but cannot arise, such as one half typed in, is described too, with the
    reasons in `problems`. Every other route refuses it."""
    return await lookups(request).answer(request, lambda _: draft_view(*question.draft()))


@router.post("/moves", summary="List the best moves", response_model=Moves)
async def list_moves(request: Request, question: MovesQuestion) -> Json:
    """By static equity, by score, or by the network's winning chance, with no looking ahead."""
    return await lookups(request).answer(request, question.answer)


@router.post("/check", summary="Check and score one move", response_model=CheckedMove)
async def check_move(request: Request, question: CheckQuestion) -> Json:
    """A move that makes invalid words is scored too."""

    def work(_: Job) -> View:
        try:
            position = question.position()
            move = read_move(position, question.move)
        except (IllegalMoveError, PositionError) as error:
            return {"move": None, "problem": error, "phonies": [], "after": None}
        after = study_view(position.play(move))
        if state_of(position).is_left_uncounted(move):
            after["warnings"] = [*after["warnings"], UNCOUNTED]
        return {
            "move": appraise(state_of(position), move).as_dict(),
            "problem": None,
            "phonies": referee.phonies(position.lexicon, move),
            "after": after,
        }

    return await lookups(request).answer(request, work)
