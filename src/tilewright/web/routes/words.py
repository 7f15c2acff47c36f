"""Word searches."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from pydantic import Field

from tilewright.rules.tiles import describe_folding
from tilewright.web.answers import Json, View
from tilewright.web.models.words import FoundWords, Hooks, Judgement
from tilewright.web.questions import (
    LEXICON_HELP,
    OWN_RULES_HELP,
    Name,
    Question,
    RulesText,
    game_named,
)
from tilewright.web.work import Job, lookups
from tilewright.words.finder import Order, WordFinder

router = APIRouter()


class WordsQuestion(Question):
    search: Literal["anagrams", "within", "pattern", "hooks", "judge"] = Field(description="What to find.")
    text: str = Field(max_length=200, description="A rack, a pattern, a word, or the words to judge.")
    order: Order = Field("alphabetical", description="The order of the words.")
    top: int = Field(500, ge=1, le=10_000, description="How many words to give.")
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name = Field("english", description=LEXICON_HELP)

    def answer(self, _: Job) -> View:
        finder = WordFinder(game_named(self.rules, self.lexicon).lexicon)
        folded = describe_folding(finder.lexicon.tiles, self.text.split())
        return {**self._found(finder), "warnings": [folded] if folded else []}

    def _found(self, finder: WordFinder) -> View:
        if self.search == "judge":
            return finder.judge(self.text).as_dict()
        if self.search == "hooks":
            return finder.hooks(self.text).as_dict()
        if self.search == "anagrams":
            found = finder.anagrams(self.text, order=self.order)
        else:
            found = (finder.within if self.search == "within" else finder.matching)(
                self.text, order=self.order
            )
        return {"count": len(found), "words": [word.as_dict() for word in found[: self.top]]}


@router.get("/words", summary="Search a word list", response_model=FoundWords | Hooks | Judgement)
async def find_words(request: Request, question: Annotated[WordsQuestion, Query()]) -> Json:
    """The searches `hooks` and `judge` each have an answer of their own."""
    return await lookups(request).answer(request, question.answer)
