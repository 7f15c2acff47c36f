"""Adding, editing and removing word lists."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import Field

from tilewright.storage import defaults
from tilewright.web.answers import Json, View
from tilewright.web.models.words import AddedList, EditedList
from tilewright.web.questions import ENCODING_HELP, RAW_BODY, Name, Question, RulesText, rules_in
from tilewright.web.work import Job, searches
from tilewright.words import installed, stored
from tilewright.words.lexicon import definitions_of, report_of
from tilewright.words.word_list import describe_skipped

router = APIRouter(prefix="/lexicons")

_MOST_EDITS = 1000


class NewList(Question):
    filename: str = Field(
        "words.txt", max_length=255, description="Tells the format, and may tell the language."
    )
    rules: RulesText | None = Field(None, description="The rules whose tiles spell the words.")
    language: Name | None = Field(None, description="The default comes from `rules`, or from the names.")
    encoding: Name | None = Field(None, description=ENCODING_HELP)
    definitions: bool | None = Field(None, description="Whether a definition follows a word, or more words.")
    skip_lines: int | None = Field(None, description="The lines of title and headings; 0 for none.")
    skip_names: bool = Field(False, description="Leave out names, abbreviations and phrases.")

    def add(self, name: str, content: bytes) -> View:
        settings = self.model_dump(exclude={"filename", "rules"})
        lexicon = installed.add_list(
            content, self.filename, name=name, tiles=rules_in(self.rules), **settings
        )
        report = report_of(lexicon)
        return {
            "name": lexicon.name,
            "words": len(lexicon),
            "tiles": lexicon.tiles.name,
            "encoding": report.encoding,
            "definitions": len(definitions_of(lexicon)),
            "skipped": describe_skipped(lexicon.skipped),
            "skipped_examples": report.skipped_examples,
            "respelled": report.respelled,
            "respelled_examples": report.respelled_examples,
            "warnings": installed.doubts_of(lexicon, None if self.language else self.rules),
        }


class ListEdit(Question):
    add: list[Name] = Field([], max_length=_MOST_EDITS, description="Words to put in.")
    remove: list[Name] = Field([], max_length=_MOST_EDITS, description="Words to take out.")
    name: Name | None = Field(None, description="Change a copy that has this name, as a bundled list needs.")


@router.put("/{name}", summary="Add a word list", openapi_extra=RAW_BODY, response_model=AddedList)
async def add_lexicon(request: Request, name: str, question: Annotated[NewList, Query()]) -> Json:
    """The body is the file, of up to 256 MB. It replaces any list of yours with that name."""
    content = await request.body()
    return await searches(request).answer(request, lambda _: question.add(name, content))


@router.patch("/{name}", summary="Add or remove single words", response_model=EditedList)
async def edit_lexicon(request: Request, name: str, question: ListEdit) -> Json:
    """Games that have begun keep their words."""
    _check_exists(name)

    def work(_: Job) -> View:
        done = installed.edit_list(name, question.add, question.remove, question.name)
        changes = {"added": done.added, "removed": done.removed, "unchanged": done.unchanged}
        return {"name": done.lexicon.name, "words": len(done.lexicon), **changes}

    return await searches(request).answer(request, work)


@router.delete("/{name}", summary="Remove a word list", status_code=204)
def remove_lexicon(name: str) -> None:
    """Games that have begun keep their words."""
    _check_exists(name)
    installed.remove_list(name)
    defaults.forget_list(name)


def _check_exists(name: str) -> None:
    if not stored.find(name):
        raise HTTPException(404, f"there is no word list {name[:60]!r}")
