"""Why one move is better than another."""

from fastapi import APIRouter, Request
from pydantic import Field

from tilewright.reviews.explanation import explain
from tilewright.web.answers import Json, View
from tilewright.web.models import explanations as models
from tilewright.web.questions import MOVE_HELP, AboutPosition, MoveGiven, read_move
from tilewright.web.work import Job, lookups

router = APIRouter()


class ExplanationQuestion(AboutPosition):
    move: MoveGiven = Field(description=MOVE_HELP)
    rival: MoveGiven | None = Field(None, description="A move to set beside it.")

    def answer(self, job: Job) -> View:
        position = self.position()
        rival = None if self.rival is None else read_move(position, self.rival)
        return explain(position, read_move(position, self.move), rival, stop=job.stop).as_dict()


@router.post("/explain", summary="Explain a move, beside a rival", response_model=models.Explanation)
async def explain_move(request: Request, question: ExplanationQuestion) -> Json:
    """The points, the leave, the opponent's replies, the lanes opened or closed, an endgame's line, and the
    best move in everyday words. It does not rank the moves: `/analysis` does."""
    return await lookups(request).answer(request, question.answer)
