"""One anagram card, and marking the words given for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from tilewright.rules.tiles import TileSet, alphabet_of
from tilewright.storage.cards import Memory
from tilewright.study.schedule import Rating
from tilewright.words.finder import Hooks


@dataclass(frozen=True)
class Marking:
    """Words that were given for a card, against its own."""

    found: tuple[str, ...]
    missed: tuple[str, ...]
    wrong: tuple[str, ...]

    @property
    def rating(self) -> Rating:
        """What that earns: "good" for all the words and no other, and else "again"."""
        return "again" if self.missed or self.wrong else "good"

    def as_dict(self) -> dict[str, Any]:
        return {name: list(words) for name, words in vars(self).items()} | {"rating": self.rating}


@dataclass(frozen=True)
class Card:
    """An alphagram, with all the words that the list now has for it."""

    id: int
    alphagram: str
    deck: str
    words: tuple[Hooks, ...]
    """Each with its hooks and its definition."""
    due: datetime | None
    """None for a new card, which waits until none is due."""
    answers: int
    misses: int
    _memory: Memory = field(repr=False)
    _tiles: TileSet = field(repr=False)

    def mark(self, words: str | Iterable[str]) -> Marking:
        """The words may be in any case, and given one by one or with spaces or commas between them."""
        text = alphabet_of(self._tiles).fold(words if isinstance(words, str) else " ".join(words))
        given = dict.fromkeys(text.replace(",", " ").replace("[", "").replace("]", "").split())
        own = [each.word for each in self.words]
        return Marking(
            tuple(word for word in given if word in own),
            tuple(word for word in own if word not in given),
            tuple(word for word in given if word not in own),
        )

    def as_dict(self) -> dict[str, Any]:
        public = {name: value for name, value in vars(self).items() if name[0] != "_"}
        return public | {"words": [each.as_dict() for each in self.words], "due": time_text(self.due)}


def time_text(time: datetime | None) -> str | None:
    return None if time is None else time.isoformat(timespec="seconds")


def memory_of(card: Card) -> Memory:
    return card._memory  # noqa: SLF001
