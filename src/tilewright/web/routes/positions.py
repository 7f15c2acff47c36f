"""Reading a position, listing its moves, and trying one."""

from typing import Literal

from fastapi import APIRouter, Request
from pydantic import Field

from tilewright.errors import IllegalMoveError, PositionError
from tilewright.evaluation.equity import Ranking, appraise, leaves_for
from tilewright.evaluation.network import network_from
from tilewright.evaluation.prospects import assess_moves
from tilewright.game import referee
from tilewright.game.position import state_of
from tilewright.web.answers import Json, View
from tilewright.web.models.positions import CheckedMove, Moves, StudiedPosition
from tilewright.web.questions import MOVE_HELP, AboutPosition, MoveGiven, read_move
from tilewright.web.views import draft_view, study_view
from tilewright.web.work import Job, lookups

router = APIRouter()
_UNCOUNTED = "the game is over, but it is not known who holds which tiles, so the scores leave them out"


class MovesQuestion(AboutPosition):
    top: int = Field(20, ge=1, le=1000, description="How many moves to give.")
    sort: Literal["equity", "score", "win"] = Field(
        "equity", description="Their order; `win` is for two players."
    )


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

    def work(_: Job) -> View:
        position = question.position()
        leaves = leaves_for(position, None)
        ranking = Ranking(state_of(position), leaves, by_equity=question.sort == "equity")
        if question.sort == "win" and not position.is_over:
            network = network_from(None, position.rules, position.lexicon)
            moves = [each.as_dict() for each in assess_moves(position, top=question.top, network=network)]
            note = leaves.note or network.note
        else:
            moves = [each.as_dict() | {"win": None, "spread": None} for each in ranking[: question.top]]
            note = leaves.note
        return {"count": len(ranking), "note": note, "moves": moves, "ending": position.ending}

    return await lookups(request).answer(request, work)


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
            after["warnings"] = [*after["warnings"], _UNCOUNTED]
        return {
            "move": appraise(state_of(position), move).as_dict(),
            "problem": None,
            "phonies": referee.phonies(position.lexicon, move),
            "after": after,
        }

    return await lookups(request).answer(request, work)
