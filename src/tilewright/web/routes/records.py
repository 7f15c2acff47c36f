"""Recorded games: reading one, and reviewing it."""

import threading
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from tilewright.control import Control
from tilewright.errors import LimitError
from tilewright.game.position import state_of
from tilewright.records.record import Record, read_record
from tilewright.reviews.findings import is_best, is_mistake
from tilewright.reviews.review import Review, review
from tilewright.web.answers import Json, View
from tilewright.web.models import records as models
from tilewright.web.models.base import streamed
from tilewright.web.questions import (
    ENCODING_HELP,
    LEXICON_HELP,
    RAW_BODY,
    RULES_HELP,
    Name,
    Question,
    RulesText,
    Seconds,
    installed_defaults,
    installed_name,
    rules_in,
)
from tilewright.web.views import snapshot_view, study_view
from tilewright.web.work import MOST_SECONDS, Job, lookups, search_threads, searches

router = APIRouter()

MOST_TURNS = 500


class AboutRecord(Question):
    rules: RulesText | None = Field(None, description=f"{RULES_HELP} The default is what the file names.")
    lexicon: Name | None = Field(None, description=f"{LEXICON_HELP} The default is what the file names.")
    encoding: Name | None = Field(None, description=ENCODING_HELP)

    def read(self, content: bytes) -> Record:
        lexicon = None if self.lexicon is None else installed_name(self.lexicon)
        record = read_record(
            content, None, rules_in(self.rules), lexicon, self.encoding, installed_defaults()
        )
        if len(record.turns) > MOST_TURNS:
            raise LimitError(
                f"the game has {len(record.turns):,} turns, past the app's limit of {MOST_TURNS}"
            )
        return record


class ReviewQuestion(AboutRecord):
    deep: bool = Field(False, description="Rank moves by simulation, not by static equity.")
    seconds: Seconds = MOST_SECONDS


def _record_view(record: Record) -> View:
    turns = [
        turn.as_dict() | {"played": turn.move.as_dict(), "position": snapshot_view(state_of(turn.position))}
        for turn in record.turns
    ]
    final = study_view(record.position())
    return record.as_dict() | {"turns": turns, "final": final, "gcg": record.to_gcg()}


def _review_view(result: Review) -> View:
    turns = [
        turn.as_dict() | {"is_best": is_best(turn), "is_mistake": is_mistake(turn)} for turn in result.turns
    ]
    return result.as_dict() | {"turns": turns}


@router.post("/record", summary="Read a game record", openapi_extra=RAW_BODY, response_model=models.Record)
async def read_game_record(request: Request, question: Annotated[AboutRecord, Query()]) -> Json:
    """The body is a GCG file."""
    content = await request.body()
    return await lookups(request).answer(request, lambda _: _record_view(question.read(content)))


@router.post(
    "/review",
    summary="Review a game record",
    openapi_extra=RAW_BODY,
    response_class=StreamingResponse,
    responses=streamed(models.ReviewLine),
)
async def review_record(request: Request, question: Annotated[ReviewQuestion, Query()]) -> StreamingResponse:
    """The body is a GCG file. A line of JSON for the review so far; the last has `done` true. Each is what
    `tilewright review --json` gives, with `is_best` and `is_mistake` for each turn. Turns that the time
    limit leaves no room for are marked as `skipped`."""
    content = await request.body()

    def work(job: Job) -> View:
        record, clock = question.read(content), Control()

        def progress(so_far: Review) -> None:
            if clock.report_is_due():
                job.report(_review_view(so_far))

        limit = threading.Timer(question.seconds, job.stop.set)
        limit.start()
        try:
            threads = search_threads()
            return _review_view(
                review(record, deep=question.deep, threads=threads, progress=progress, stop=job.stop)
            )
        finally:
            limit.cancel()

    return await searches(request).stream(request, work)
