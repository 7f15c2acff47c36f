"""Telling what is given to Import."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from tilewright import files
from tilewright.rules.code_pages import decode_tiles
from tilewright.web.answers import Json, View
from tilewright.web.imports import contents_of
from tilewright.web.models.positions import Import
from tilewright.web.questions import RAW_BODY, Question, RulesText, rules_in
from tilewright.web.work import Job, lookups
from tilewright.words.pairing import rules_of

router = APIRouter()


class AboutImport(Question):
    rules: RulesText | None = Field(
        None, description="Their tiles tell the letters of a file not in Unicode."
    )


@router.post("/import", summary="Tell what a text holds", openapi_extra=RAW_BODY, response_model=Import)
async def tell_contents(request: Request, question: Annotated[AboutImport, Query()]) -> Json:
    """The body is a file or pasted text. A CGP may be wrapped or quoted, and stand among other words."""
    content = await request.body()

    def work(_: Job) -> View:
        data = files.unpack(content, files.SMALL_FILE_LIMIT, "the file")
        text, doubts = decode_tiles(data, "the file", None, rules_of(rules_in(question.rules), None).tiles)
        found = contents_of(text)
        return found._asdict() | {"warnings": [*doubts, *found.warnings]}

    return await lookups(request).answer(request, work)
