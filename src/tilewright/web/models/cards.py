"""Anagram cards."""

from pydantic import Field

from tilewright.study.schedule import Rating
from tilewright.web.models.base import Answer


class CardWord(Answer):
    word: str
    valid: bool
    front: list[str]
    back: list[str]
    inner_front: bool = Field(description="Whether a word is left without its first tile.")
    inner_back: bool
    definition: str | None


class Card(Answer):
    id: int
    alphagram: str
    deck: str
    words: list[CardWord]
    due: str | None = Field(description="In UTC; null for a new card.")
    answers: int
    misses: int


class Wait(Answer):
    rating: Rating
    wait: str = Field(description="About how long it would put the card away, such as `3 days`.")


class AskedCard(Card):
    waits: list[Wait]


class CardCounts(Answer):
    total: int
    due: int
    new: int
    next_due: str | None = Field(description="Of the first card that is not due yet.")
    answered_today: int
    right_today: int


class NextCard(Answer):
    card: AskedCard | None
    counts: CardCounts


class Deck(Answer):
    name: str
    cards: int


class CardList(Answer):
    lexicon: str
    count: int
    cards: list[Card]
    decks: list[Deck]
    missed: int = Field(description="How many words were missed in the user's games and await a card.")
    other_lists: list[str] = Field(description="The other word lists that have cards, or such words.")
    retention: float


class Marking(Answer):
    found: list[str]
    missed: list[str]
    wrong: list[str]
    rating: Rating = Field(description="What that earns.")


class CardsAdded(Answer):
    added: int
    known: int = Field(description="Alphagrams that had a card already.")
    skipped: int = Field(description="Entries whose letters make no word of the list.")
    skipped_examples: list[str]
    warnings: list[str]


class CardsRemoved(Answer):
    removed: int


class StudySettings(Answer):
    retention: float
