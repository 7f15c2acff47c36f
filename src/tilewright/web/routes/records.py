"""Recorded games: reading one, and reviewing it."""

import threading
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import Field

from tilewright.control import Control
from tilewright.errors import LimitError
from tilewright.records.record import Answers, Record, read_record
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
from tilewright.web.record_views import record_view, review_view
from tilewright.web.work import MOST_SECONDS, Job, lookups, search_threads, searches

router = APIRouter()

MOST_TURNS = 500


class AboutRecord(Question):
    rules: RulesText | None = Field(None, description=f"{RULES_HELP} The default is what the file names.")
    lexicon: Name | None = Field(None, description=f"{LEXICON_HELP} The default is what the file names.")
    encoding: Name | None = Field(None, description=ENCODING_HELP)

    def read(self, content: bytes, answers: Answers | None = None) -> Record:
        lexicon = None if self.lexicon is None else installed_name(self.lexicon)
        record = read_record(
            content, None, rules_in(self.rules), lexicon, self.encoding, installed_defaults(), answers=answers
        )
        if len(record.turns) > MOST_TURNS:
            raise LimitError(
                f"the game has {len(record.turns):,} turns, past the app's limit of {MOST_TURNS}"
            )
        return record


class ReviewQuestion(AboutRecord):
    deep: bool = Field(False, description="Do far more work on each turn.")
    seconds: Seconds = MOST_SECONDS


@router.post("/record", summary="Read a game record", openapi_extra=RAW_BODY, response_model=models.Record)
async def read_game_record(request: Request, question: Annotated[AboutRecord, Query()]) -> Json:
    """The body is a GCG file or a score sheet."""
    content = await request.body()
    return await lookups(request).answer(request, lambda _: record_view(question.read(content)))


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
                job.report(review_view(so_far))

        limit = threading.Timer(question.seconds, job.stop.set)
        limit.start()
        try:
            threads = search_threads()
            return review_view(
                review(record, deep=question.deep, threads=threads, progress=progress, stop=job.stop)
            )
        finally:
            limit.cancel()

    return await searches(request).stream(request, work)
