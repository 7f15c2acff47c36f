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
    installed_name,
)
from tilewright.web.work import Job, lookups
from tilewright.words.finder import FoundWords as Found
from tilewright.words.finder import Order, WordFinder
from tilewright.words.listing import in_detail

router = APIRouter()


Text = Annotated[str, Field(max_length=200)]
_RANGE = "A range, such as `7`, `7-8`, `7-` or `-8`"


class AboutWords(Question):
    """A search of a word list. Every condition that is given must hold."""

    text: Text = Field("", description="A rack, a pattern, a word, or the words to judge.")
    order: Order = Field("alphabetical", description="The order of the words.")
    rules: RulesText | None = Field(None, description=OWN_RULES_HELP)
    lexicon: Name = Field("english", description=LEXICON_HELP)
    length: Text | None = Field(None, description=f"{_RANGE}, of tiles.")
    includes: Text | None = Field(None, description="Tiles that a word has.")
    excludes: Text | None = Field(None, description="Tiles that it lacks.")
    vowels: Text | None = Field(None, description=f"{_RANGE}, of vowels.")
    distinct: Text | None = Field(None, description=f"{_RANGE}, of different tiles.")
    points: Text | None = Field(None, description=f"{_RANGE}, of face value.")
    anagram_count: Text | None = Field(None, description=f"{_RANGE}, of words with its alphagram.")
    probability: Text | None = Field(None, description=f"{_RANGE}, of probability order within a length.")
    blanks: int = Field(2, ge=0, le=2, description="How many blanks the probability order allows.")
    ties: bool = Field(False, description="Widen `probability` to words that are just as likely.")
    takes_prefix: Text | None = Field(None, description="Tiles that make another word in front of it.")
    takes_suffix: Text | None = Field(None, description="Tiles that make another word behind it.")
    in_list: Name | None = Field(None, description="Another installed list that has it.")
    not_in_list: Name | None = Field(None, description="An installed list that lacks it.")
    meaning: Text | None = Field(None, description="Text in its definition.")

    def finder(self) -> WordFinder:
        return WordFinder(game_named(self.rules, self.lexicon).lexicon)

    def found_by(self, finder: WordFinder, search: str) -> Found:
        given = self.model_dump(include=AboutWords.model_fields.keys() - {"text", "rules", "lexicon"})
        given |= {
            name: installed_name(given[name])
            for name in ("in_list", "not_in_list")
            if given[name] is not None
        }
        if search != "all":
            given["anagram" if search == "anagrams" else search] = self.text
        return finder.search(**given)


class WordsQuestion(AboutWords):
    search: Literal["anagrams", "within", "pattern", "all", "hooks", "judge"] = Field(
        description="What to find. `all` is every word that meets the conditions, and takes no `text`."
    )
    top: int = Field(500, ge=1, le=10_000, description="How many words to give.")
    offset: int = Field(0, ge=0, description="How many to skip first.")
    grouped: bool = Field(False, description="Put the words of each alphagram together.")
    hooks: bool = Field(False, description="Give each word's hooks and probability order.")

    def answer(self, _: Job) -> View:
        finder = self.finder()
        folded = describe_folding(finder.lexicon.tiles, self.text.split())
        return {**self._found(finder), "warnings": [folded] if folded else []}

    def _found(self, finder: WordFinder) -> View:
        if self.search == "judge":
            return finder.judge(self.text).as_dict()
        if self.search == "hooks":
            return finder.hooks(self.text).as_dict()
        found = self.found_by(finder, self.search)
        page = (found.grouped() if self.grouped else found)[self.offset : self.offset + self.top]
        words = [in_detail(finder, word, self.blanks) if self.hooks else word.as_dict() for word in page]
        return {"count": len(found), "words": words}


@router.get("/words", summary="Search a word list", response_model=FoundWords | Hooks | Judgement)
async def find_words(request: Request, question: Annotated[WordsQuestion, Query()]) -> Json:
    """The searches `hooks` and `judge` each have an answer of their own."""
    return await lookups(request).answer(request, question.answer)
