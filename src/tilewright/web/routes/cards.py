"""Anagram cards."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from tilewright.errors import FormatError
from tilewright.storage.database import Database
from tilewright.study.card import Card
from tilewright.study.card_files import writer_for
from tilewright.study.cards import MISSED_DECK, Cards, add_content, waiting_by_list
from tilewright.study.games import MyGames
from tilewright.study.schedule import Rating, in_words
from tilewright.web.answers import Json, View
from tilewright.web.models import cards as models
from tilewright.web.models.base import DOWNLOAD
from tilewright.web.questions import ENCODING_HELP, LEXICON_HELP, RAW_BODY, Name, Question, installed_name
from tilewright.web.routes.words import AboutWords
from tilewright.web.work import database_of, lookups, searches
from tilewright.words.word_list import Settings

router = APIRouter(prefix="/cards")

Words = Annotated[list[Name], Field(max_length=10_000)]


class AboutCards(Question):
    lexicon: Name = Field("english", description=f"{LEXICON_HELP} Each has its own cards.")

    def cards(self, database: Database) -> Cards:
        return Cards(installed_name(self.lexicon), database)


class AboutDeck(AboutCards):
    deck: Name | None = Field(None, description="Only the cards of this deck.")


class CardPage(AboutDeck):
    top: int = Field(50, ge=0, le=1000, description="How many cards to give.")
    offset: int = Field(0, ge=0, description="How many to skip first.")


class CardExport(AboutDeck):
    format: Literal["apkg", "csv"] = Field("apkg", description="A package for Anki, or a table.")


class CardSearch(AboutWords):
    search: Literal["anagrams", "within", "pattern", "all"] = Field(description="As for `GET /words`.")


class NewCards(AboutCards):
    deck: Name | None = Field(None, description="For the new cards. Missed words have one of their own.")
    words: Words | None = Field(None, description="Words or alphagrams.")
    search: CardSearch | None = Field(None, description="A search, whose order the cards keep.")
    missed: bool = Field(False, description="The words missed in the user's games.")


class CardFile(AboutCards):
    deck: Name = Field("", description="For the new cards.")
    filename: Name = Field("the file", description="For messages.")
    encoding: Name | None = Field(None, description=ENCODING_HELP)
    definitions: bool | None = Field(None, description="Whether a line is one word and its meaning.")
    skip_lines: int | None = Field(None, description="The number of lines of title.")


class CardRemoval(AboutCards):
    words: Words | None = Field(None, description="Words or alphagrams.")
    deck: Name | None = Field(None, description="All of this deck.")


class Typed(AboutCards):
    words: str = Field("", max_length=2000, description="With spaces or commas between them.")


class SeenCard(AboutCards):
    answers: int = Field(description="The card's `answers`, as you last saw it.")

    def card(self, box: Cards, card: int) -> Card:
        return replace(box.card(card), answers=self.answers)


class RatedCard(SeenCard):
    rating: Rating


class NewSettings(Question):
    retention: float = Field(description="The chance of recall at which a card falls due: 0.7 to 0.97.")


async def _answer(request: Request, question: AboutCards, work: Callable[[Cards], View]) -> Json:
    return await lookups(request).answer(request, lambda _: work(question.cards(database_of(request))))


def _asked(box: Cards, card: Card) -> View:
    waits = [{"rating": rating, "wait": in_words(wait)} for rating, wait in box.waits(card).items()]
    return card.as_dict() | {"waits": waits}


@router.get("", summary="List anagram cards", response_model=models.CardList)
async def list_cards(request: Request, question: Annotated[CardPage, Query()]) -> Json:
    """Soonest due first, and last the new ones."""

    def work(box: Cards) -> View:
        database, decks = database_of(request), box.decks()
        waiting, own = waiting_by_list(database, MyGames(database).me), box.lexicon.name.lower()
        listed = box.cards(deck=question.deck, limit=question.top, offset=question.offset)
        return {
            "lexicon": box.lexicon.name,
            "count": sum(size for name, size in decks.items() if question.deck in (None, name)),
            "cards": [card.as_dict() for card in listed],
            "decks": [{"name": name, "cards": size} for name, size in decks.items()],
            "missed": waiting.get(own, 0),
            "other_lists": [name for name in waiting if name != own],
            "retention": box.retention,
        }

    return await _answer(request, question, work)


@router.get("/next", summary="Get the next card", response_model=models.NextCard)
async def next_card(request: Request, question: Annotated[AboutDeck, Query()]) -> Json:
    """The one that has been due longest, or else a new one, or else one missed in the last minutes."""

    def work(box: Cards) -> View:
        card = box.next(deck=question.deck)
        return {"card": card and _asked(box, card), "counts": box.counts(deck=question.deck).as_dict()}

    return await _answer(request, question, work)


@router.get("/export", summary="Download the cards", response_class=Response, responses=DOWNLOAD)
def export_cards(request: Request, question: Annotated[CardExport, Query()]) -> Response:
    """For Anki, where they are new cards, or as a table with their schedules."""
    box, name = question.cards(database_of(request)), f"cards.{question.format}"
    content = writer_for(name)(box.cards(deck=question.deck), box.lexicon.name)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)


@router.post("", summary="Add cards", response_model=models.CardsAdded)
async def add_cards(request: Request, question: NewCards) -> Json:
    """Give one of `words`, `search` and `missed`."""
    if (question.words is not None) + (question.search is not None) + question.missed != 1:
        raise FormatError("give one of words, search and missed")

    def work(box: Cards) -> View:
        if question.missed:
            return box.add_missed(deck=MISSED_DECK if question.deck is None else question.deck).as_dict()
        search = question.search
        words = search.found_by(search.finder(), search.search) if search else question.words or []
        return box.add(words, deck=question.deck or "").as_dict()

    return await searches(request).answer(request, lambda _: work(question.cards(database_of(request))))


@router.post(
    "/file", summary="Add cards from a file", openapi_extra=RAW_BODY, response_model=models.CardsAdded
)
async def add_card_file(request: Request, question: Annotated[CardFile, Query()]) -> Json:
    """The body is a list of words or alphagrams, or Zyzzyva's `Anagrams.db`, whose due dates are kept."""
    content, reading = (
        await request.body(),
        Settings(question.encoding, question.definitions, question.skip_lines),
    )

    def work(box: Cards) -> View:
        return add_content(box, content, question.filename, question.deck, reading).as_dict()

    return await searches(request).answer(request, lambda _: work(question.cards(database_of(request))))


@router.post("/removals", summary="Remove cards", response_model=models.CardsRemoved)
async def remove_cards(request: Request, question: CardRemoval) -> Json:
    """Those of `words`, or all of a `deck`, with their answers. There is no way back."""
    if (question.words is None) == (question.deck is None):
        raise FormatError("give either words or deck")

    def work(box: Cards) -> View:
        return {
            "removed": box.remove(question.words or ())
            if question.deck is None
            else box.remove_deck(question.deck)
        }

    return await _answer(request, question, work)


@router.put("/settings", summary="Set how often cards come back", response_model=models.StudySettings)
async def set_retention(request: Request, question: NewSettings) -> Json:
    """It holds for all cards and retries, from their next answer on."""

    def work(box: Cards) -> View:
        box.retention = question.retention
        return {"retention": box.retention}

    return await _answer(request, AboutCards.model_validate({}), work)


@router.get("/{card}/marking", summary="Mark words against a card", response_model=models.Marking)
async def mark_words(request: Request, card: int, question: Annotated[Typed, Query()]) -> Json:
    """Nothing is stored."""
    return await _answer(request, question, lambda box: box.card(card).mark(question.words).as_dict())


@router.post("/{card}/answers", summary="Rate a card", response_model=models.Card)
async def rate_card(request: Request, card: int, question: RatedCard) -> Json:
    """Answers with the card once that is on the disk. If it has been answered since, the status is 409."""
    return await _answer(
        request, question, lambda box: box.answer(question.card(box, card), question.rating).as_dict()
    )


@router.post("/{card}/undo", summary="Take back a card's last answer", response_model=models.AskedCard)
async def undo_answer(request: Request, card: int, question: SeenCard) -> Json:
    """Answers with the card as it was before."""
    return await _answer(request, question, lambda box: _asked(box, box.undo(question.card(box, card))))
