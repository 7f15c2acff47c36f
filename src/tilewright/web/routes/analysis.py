"""Analysing a position, with the result so far as it goes."""

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from tilewright.intervals import margin95
from tilewright.search.analysis import analyse
from tilewright.search.results import AnalysedMove, Analysis, Method
from tilewright.web.answers import View, in_words
from tilewright.web.models.analysis import AnalysisLine
from tilewright.web.models.base import streamed
from tilewright.web.questions import AboutPosition, Included, Seconds, possible_moves
from tilewright.web.views import phony_words
from tilewright.web.work import Job, search_threads, searches
from tilewright.words.lexicon import Lexicon

router = APIRouter()


class AnalysisQuestion(AboutPosition):
    method: Method | None = Field(None, description="The default is the one that suits the position.")
    candidates: int = Field(10, ge=1, le=50, description="How many moves to give.")
    seconds: Seconds = 10
    include: Included = Field([])

    def answer(self, job: Job) -> View:
        position = self.position()
        analysis = analyse(
            position,
            include=possible_moves(position, self.include),
            method=self.method,
            top=self.candidates,
            seconds=self.seconds,
            threads=search_threads(),
            progress=lambda so_far: job.report(_analysis_view(so_far, position.lexicon)),
            stop=job.stop,
        )
        return _analysis_view(analysis, position.lexicon)


def _analysis_view(analysis: Analysis, lexicon: Lexicon) -> View:
    return {
        "method": analysis.method,
        "proven": analysis.proven,
        "decided": analysis.decided,
        "notes": analysis.notes,
        "note": " ".join(map(in_words, analysis.notes)),
        "plies": analysis.plies,
        "rollouts": analysis.rollouts,
        "candidates": [_candidate_view(each, analysis.method, lexicon) for each in analysis.moves],
    }


def _candidate_view(each: AnalysedMove, method: Method, lexicon: Lexicon) -> View:
    return each.move.as_dict() | {
        "leave": each.leave,
        "invalid": phony_words(lexicon, each.move),
        "static_equity": each.equity,
        "win": each.win,
        "win_error": each.win_error,
        "win_margin": each.win_error and margin95(each.win_error),
        "spread": each.spread,
        "spread_error": each.spread_error,
        "spread_margin": each.spread_error and margin95(each.spread_error),
        "equity": each.spread,
        "equity_error": each.spread_error or 0.0,
        "value": round(each.spread) if method == "endgame" else None,
        "proven": each.proven,
        "line": list(map(str, each.line)),
        "rollouts": each.rollouts,
        "draws": [draw.as_dict() for draw in each.draws],
    }


@router.post(
    "/analysis",
    summary="Simulate or solve a position",
    response_class=StreamingResponse,
    responses=streamed(AnalysisLine),
)
async def stream_analysis(request: Request, question: AnalysisQuestion) -> StreamingResponse:
    """Where a method cannot run, a simpler one answers and `notes` says why. Closing the connection stops
    the search."""
    return await searches(request).stream(request, question.answer)
