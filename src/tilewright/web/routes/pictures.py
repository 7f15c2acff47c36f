"""Reading a screenshot."""

import base64
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from tilewright.scan import read_with
from tilewright.web.answers import Json, View, in_words
from tilewright.web.models.pictures import Reading
from tilewright.web.questions import RAW_BODY, Name, Question, RulesText, installed_name, rules_in
from tilewright.web.views import draft_view
from tilewright.web.work import Job, searches
from tilewright.words.pairing import Defaults

router = APIRouter()


class AboutPicture(Question):
    rules: RulesText | None = Field(None, description="The default is the preset that the picture shows.")
    lexicon: Name | None = Field(None, description="The default is an installed list that suits the tiles.")
    usual_rules: RulesText | None = Field(None, description="For where the picture leaves the rules open.")
    usual_lexicon: Name | None = Field(None, description="The list to use if it suits the tiles.")

    def read(self, content: bytes) -> View:
        lexicon, usual = (
            installed_name(name) if name else None for name in (self.lexicon, self.usual_lexicon)
        )
        reading = read_with(
            content, rules_in(self.rules), lexicon, Defaults(usual, rules_in(self.usual_rules))
        )
        position = draft_view(reading.draft, [])
        return {
            "position": position | {"problem": position["problem"] and in_words(position["problem"])},
            "rack": reading.rack,
            "scores": reading.scores,
            "shown_scores": reading.shown_scores,
            "doubts": [
                doubt.as_dict() | {"crop": base64.b64encode(doubt.crop).decode()} for doubt in reading.doubts
            ],
            "warnings": [notice for notice in reading.notices if notice.kind != "picture_scores"],
        }


@router.post("/picture", summary="Read a screenshot", openapi_extra=RAW_BODY, response_model=Reading)
async def read_screenshot(request: Request, question: Annotated[AboutPicture, Query()]) -> Json:
    """The body is a PNG, JPEG or WebP file of up to 25 MB. It is not kept."""
    content = await request.body()

    def work(_: Job) -> View:
        return question.read(content)

    return await searches(request).answer(request, work)
