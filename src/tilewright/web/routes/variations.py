"""Following a line of moves, the replies to a move, and positions that are saved under a name."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from tilewright.control import Control
from tilewright.game import cgp, referee
from tilewright.game.draft import draft_of, draft_state
from tilewright.game.position import state_of
from tilewright.game.variation import Row, Step, follow
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.search.replies import DEFAULT_RACKS, replies_under
from tilewright.storage import positions
from tilewright.web.answers import Json, View, in_words
from tilewright.web.models import variations as models
from tilewright.web.questions import MOVE_HELP, AboutPosition, MoveGiven, Name, Question, read_move
from tilewright.web.views import UNCOUNTED, draft_view, phony_words
from tilewright.web.work import Job, database_of, lookups
from tilewright.words.lexicon import Lexicon

router = APIRouter()

MOST_STEPS = 500
MOST_RACKS = 2000


class LineStep(Question):
    """Racks and scores start with the player who is on turn after the move."""

    move: str = Field(max_length=200, description="Such as `8G (HAND)Y`. It may be a phony.")
    racks: list[Name] | None = Field(None, max_length=MAX_PLAYERS, description="What is then known of them.")
    scores: list[int] | None = Field(None, max_length=MAX_PLAYERS, description="In place of the sums.")
    board: str | None = Field(None, max_length=20_000, description="In place of the board, as in a CGP.")


class LineQuestion(AboutPosition):
    steps: list[LineStep] = Field([], max_length=MOST_STEPS, description="The moves, each with any changes.")
    at: int | None = Field(None, ge=0, description="Describe the position after so many. The default is all.")

    def answer(self, _: Job) -> View:
        draft, warnings = self.draft()
        start = draft_state(draft)
        line = follow(start, [Step(**step.model_dump()) for step in self.steps])
        at = min(len(line.stops) - 1, MOST_STEPS if self.at is None else self.at)
        stop = line.stops[at]
        position = draft_view(draft_of(stop.state), [UNCOUNTED] if stop.is_left_uncounted else [])
        position["problem"] = position["problem"] and in_words(position["problem"])
        if stop.missing:
            position |= {"missing": stop.missing, "bag": stop.bag + stop.missing}
        return {
            "position": position,
            "whole_cgp": cgp.write_whole(stop.state),
            "at": at,
            "taken": len(line.stops) - 1,
            "problem": line.problem,
            "start_scores": start.scores,
            "rows": [_row_view(row, start.lexicon) for row in line.rows],
            "warnings": warnings,
        }


def _row_view(row: Row, lexicon: Lexicon) -> View:
    move = row.move
    return row._asdict() | {
        "move": move and str(move),
        "placements": [each._asdict() for each in move.placements] if move else [],
        "invalid": phony_words(lexicon, move),
    }


class RepliesQuestion(AboutPosition):
    move: MoveGiven = Field(description=MOVE_HELP)
    racks: int = Field(DEFAULT_RACKS, ge=2, le=MOST_RACKS, description="How many to draw for the opponent.")

    def answer(self, job: Job) -> View:
        position = self.position()
        referee.check_not_over(state_of(position))
        move = read_move(position, self.move)
        (found,) = replies_under(state_of(position), Control(stop=job.stop), [move], racks=self.racks)
        return found.as_dict()


class PositionToSave(Question):
    name: Name
    cgp: str = Field(max_length=20_000, description="The position that is shown.")
    address: str = Field(max_length=200_000, description="What follows `#/analyse?` in a link to it.")
    revision: int = Field(0, ge=0, lt=2**53, description="That of the position that this one replaces.")


@router.post("/line", summary="Follow a line of moves", response_model=models.FollowedLine)
async def follow_line(request: Request, question: LineQuestion) -> Json:
    """Nobody draws, so a step may give the racks. As with `/position`, a board need not be possible, but no
    move can be made from one that is not."""
    return await lookups(request).answer(request, question.answer)


@router.post("/replies", summary="Sample the replies to a move", response_model=models.ReplyMap)
async def sample_replies(request: Request, question: RepliesQuestion) -> Json:
    """With each rack, the opponent makes the move of most equity."""
    return await lookups(request).answer(request, question.answer)


@router.get("/saved", summary="List the saved positions", response_model=models.SavedPositions)
def list_saved(request: Request) -> Json:
    """The newest first."""
    return Json({"positions": [*map(asdict, positions.listed(database_of(request)))]})


@router.post("/saved", summary="Save a position under a name", response_model=models.SavedPosition)
def save_position(request: Request, question: PositionToSave) -> Json:
    """If the name has a position whose revision is not `revision`, the status is 409 and nothing changes."""
    return Json(asdict(positions.save(database_of(request), **question.model_dump())))


@router.delete("/saved", summary="Delete a saved position", status_code=204)
def delete_saved(request: Request, name: Annotated[Name, Query()]) -> None:
    """There is no way back."""
    positions.delete(database_of(request), name)
