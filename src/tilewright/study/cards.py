"""Anagram cards: one for each alphagram of a word list that the user studies."""

import contextlib
import sqlite3
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from tilewright import files
from tilewright.errors import FormatError, LimitError, check_name, whole_number
from tilewright.files import StrPath
from tilewright.kernel.lexicon.word_search import find_words
from tilewright.rules.tiles import TileSet, spell
from tilewright.storage import cards, mistakes, settings
from tilewright.storage.cards import Box, Memory
from tilewright.storage.database import Database, database_from, page_of
from tilewright.storage.errors import MissingError
from tilewright.study import card_sources, cardbox, schedule
from tilewright.study.card import Card, memory_of, time_text
from tilewright.study.people import Names, whose
from tilewright.study.schedule import RATINGS, Rating
from tilewright.words import stored
from tilewright.words.finder import FoundWord, WordFinder
from tilewright.words.graph import ANY_TILE
from tilewright.words.lexicon import Lexicon, graph_of
from tilewright.words.word_list import MOST_BYTES, NO_SETTINGS, Settings

MISSED_DECK = "Missed"
_RETENTIONS = 0.7, 0.97
_EXAMPLES = 10


@dataclass(frozen=True)
class CardCounts:
    total: int
    due: int
    new: int
    next_due: datetime | None
    """Of the first card that is not due yet."""
    answered_today: int
    right_today: int

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"next_due": time_text(self.next_due)}


@dataclass(frozen=True)
class CardsAdded:
    added: int
    known: int
    """Alphagrams that had a card already."""
    skipped: int
    """Entries whose letters make no word of the list."""
    skipped_examples: tuple[str, ...]
    warnings: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"skipped_examples": list(self.skipped_examples), "warnings": list(self.warnings)}


class Cards:
    """The cards of one installed word list, in a database: by default, that of the commands and the web app.

    They are scheduled by FSRS. A card is in one deck, which is "" unless one is named. Wherever `deck`
    chooses cards, None is all of them; wherever `now` is taken, it stands in for the clock.
    """

    def __init__(
        self, lexicon: Lexicon | str = "english", database: Database | StrPath | None = None
    ) -> None:
        name = lexicon.name if isinstance(lexicon, Lexicon) else str(lexicon)
        if not stored.find(name):
            raise FormatError(
                f"cards are kept by the name of their word list, so {name[:60]} must be installed"
            )
        self.lexicon = Lexicon.load(name)
        self._key, self._finder = self.lexicon.name.lower(), WordFinder(self.lexicon)
        self._database = database_from(database)

    def add(self, words: Iterable[str | FoundWord], *, deck: str = "") -> CardsAdded:
        """Cards for words or alphagrams, such as a search's. New cards are asked in the order of adding."""
        return self._add(dict.fromkeys(_entries_in(words)), deck)

    def add_file(self, path: StrPath, *, deck: str = "", encoding: str | None = None) -> CardsAdded:
        """Cards for a text file of words or alphagrams, or a Zyzzyva cardbox, whose due dates are kept."""
        added = add_content(self, files.read_bytes(path, MOST_BYTES), str(path), deck, Settings(encoding))
        for notice in added.warnings:
            warnings.warn(notice, stacklevel=2)
        return added

    def missed_words(self, player: Names = None) -> list[str]:
        """What `add_missed` would add: words that the user missed in games reviewed with this list."""
        names = whose(self._database, player)
        with self._database.reading() as connection:
            return mistakes.words_without_cards(connection, names, self._key)

    def add_missed(
        self, player: Names = None, *, deck: str = MISSED_DECK, now: datetime | None = None
    ) -> CardsAdded:
        """Cards for `missed_words`. They are due at once, as are any that those words had already."""
        names, deck = whose(self._database, player), _deck(deck)
        with self._database.writing() as connection:
            words = mistakes.words_without_cards(connection, names, self._key)
            mistakes.note_cards(connection, names, self._key)
            alphagrams, skipped = self._alphagrams(words)
            added = self._insert(connection, alphagrams.values(), skipped, deck)
            cards.bring_forward(connection, self._key, alphagrams.values(), schedule.seconds_of(now))
            return added

    def next(self, *, deck: str | None = None, now: datetime | None = None) -> Card | None:
        """The card that has been due longest, or else a new one, or else one missed in the last minutes."""
        seconds = schedule.seconds_of(now)
        with self._database.reading() as connection:
            row = self._box(connection, deck).next(seconds, seconds + 2 * schedule.SECOND_TRY.total_seconds())
        return None if row is None else self._card(row)

    def card(self, card: int) -> Card:
        with self._database.reading() as connection:
            return self._card(self._row(connection, whole_number("a card's number", card)))

    def answer(self, card: Card, rating: Rating, *, now: datetime | None = None) -> Card:
        """Rate a card "again", "hard", "good" or "easy", and give it as it then is. That is then on the disk.

        It is refused if the card has had another answer since it was fetched.
        """
        number = schedule.number_of(rating)
        with self._database.writing() as connection:
            cards.check_unanswered(row := self._row(connection, card.id), card.answers)
            before = cards.memory_in(row)
            after = schedule.after(before, rating, schedule.seconds_of(now), retention_in(connection))
            cards.answer(connection, card.id, number, before, after)
            return self._card(cards.load(connection, card.id))

    def undo(self, card: Card) -> Card:
        """Take back the last answer of a card that `answer` gave."""
        with self._database.writing() as connection:
            cards.check_unanswered(self._row(connection, card.id), card.answers)
            cards.take_back(connection, card.id, card.answers)
            return self._card(cards.load(connection, card.id))

    def waits(self, card: Card, *, now: datetime | None = None) -> dict[Rating, timedelta]:
        """About how long each rating would put the card away."""
        seconds, retention, memory = schedule.seconds_of(now), self.retention, memory_of(card)
        return {
            rating: timedelta(
                seconds=(schedule.after(memory, rating, seconds, retention, fuzz=False).due or 0) - seconds
            )
            for rating in RATINGS
        }

    def counts(self, *, deck: str | None = None, now: datetime | None = None) -> CardCounts:
        seconds = schedule.seconds_of(now)
        midnight = datetime.fromtimestamp(seconds).replace(hour=0, minute=0, second=0, microsecond=0)
        with self._database.reading() as connection:
            box = self._box(connection, deck)
            total, due, new, following = box.counts(seconds)
            return CardCounts(
                total, due, new, schedule.moment(following), *box.answers_since(midnight.timestamp())
            )

    def decks(self) -> dict[str, int]:
        """The number of cards in each."""
        with self._database.reading() as connection:
            return self._box(connection, None).decks()

    def cards(self, *, deck: str | None = None, limit: int | None = None, offset: int = 0) -> list[Card]:
        """Soonest due first, and last the new ones."""
        with self._database.reading() as connection:
            rows = self._box(connection, deck).rows(*page_of(limit, offset))
        return list(map(self._card, rows))

    def remove(self, words: Iterable[str]) -> int:
        """Remove the cards of these words or alphagrams, with their answers. Gives how many there were."""
        texts, tiles = _entries_in(words), self.lexicon.tiles
        alphagrams = {tiles.decode(sorted(codes)) for text in texts for codes in _readings(tiles, text)}
        with self._database.writing() as connection:
            return self._box(connection, None).delete(alphagrams)

    def remove_deck(self, deck: str) -> int:
        with self._database.writing() as connection:
            return self._box(connection, _deck(deck)).delete(None)

    def save(self, path: StrPath, *, deck: str | None = None) -> int:
        """Write the cards as FILE.apkg for Anki, or with their schedules as FILE.csv. Gives how many."""
        from tilewright.study.card_files import writer_for

        write, chosen = writer_for(str(path)), self.cards(deck=deck)
        files.write_atomically(path, write(chosen, self.lexicon.name))
        return len(chosen)

    @property
    def retention(self) -> float:
        """The chance of recall at which a card falls due, from 0.7 to 0.97. The database has one."""
        with self._database.reading() as connection:
            return retention_in(connection)

    @retention.setter
    def retention(self, share: float) -> None:
        if not (isinstance(share, int | float) and _RETENTIONS[0] <= share <= _RETENTIONS[1]):
            raise FormatError(
                "the retention is a share from {} to {}, not {!r:.20}".format(*_RETENTIONS, share)
            )
        with self._database.writing() as connection:
            settings.save(connection, "retention", float(share))

    def __repr__(self) -> str:
        return f"<Cards of {self.lexicon.name} in {self._database.path}>"

    def _box(self, connection: sqlite3.Connection, deck: str | None) -> Box:
        return Box(connection, self._key, None if deck is None else _deck(deck))

    def _row(self, connection: sqlite3.Connection, card: int) -> sqlite3.Row:
        if (row := cards.load(connection, card))["lexicon"] != self._key:
            raise MissingError(f"there is no card {card} among those of {self.lexicon.name}")
        return row

    def _card(self, row: sqlite3.Row) -> Card:
        tiles, memory, words = self.lexicon.tiles, cards.memory_in(row), []
        with contextlib.suppress(FormatError):  # The list may have been replaced by one with other tiles.
            words = [
                self._finder.hooks(spell(tiles, word))
                for word in self._anagrams(tiles.encode(row["alphagram"]))
            ]
        about_it = schedule.moment(memory.due), memory.answers, memory.misses
        return Card(row["id"], row["alphagram"], row["deck"], tuple(words), *about_it, memory, tiles)

    def _anagrams(self, codes: bytes) -> list[bytes]:
        graph = graph_of(self.lexicon)
        return find_words(graph.cells, graph.dawg, [ANY_TILE, None], codes, len(codes), len(codes))

    def _alphagrams(self, entries: Iterable[str]) -> tuple[dict[str, str], list[str]]:
        """That of each entry whose letters make a word; and the other entries."""
        found, skipped, tiles, has = {}, [], self.lexicon.tiles, graph_of(self.lexicon).has
        for entry in entries:
            if codes := next(
                (each for each in _readings(tiles, entry) if has(each) or self._anagrams(each)), None
            ):
                found[entry] = tiles.decode(sorted(codes))
            else:
                skipped.append(entry)
        return found, skipped

    def _add(self, entries: Mapping[str, Memory | None], deck: str) -> CardsAdded:
        if len(entries) > cardbox.MOST_CARDS:
            raise LimitError(f"that is more than the limit of {cardbox.MOST_CARDS:,} cards at once")
        deck, (alphagrams, skipped) = _deck(deck), self._alphagrams(entries)
        memories = {
            alphagram: memory for entry, alphagram in alphagrams.items() if (memory := entries[entry])
        }
        with self._database.writing() as connection:
            added = self._insert(connection, alphagrams.values(), skipped, deck)
            cards.adopt(connection, self._key, memories)
        return added

    def _insert(
        self, connection: sqlite3.Connection, alphagrams: Iterable[str], skipped: list[str], deck: str
    ) -> CardsAdded:
        distinct = dict.fromkeys(alphagrams)
        added = cards.add(connection, self._key, deck, distinct)
        return CardsAdded(
            added, len(distinct) - added, len(skipped), tuple(text[:40] for text in skipped[:_EXAMPLES])
        )


def retention_in(connection: sqlite3.Connection) -> float:
    return float(settings.load(connection, "retention", schedule.RETENTION))


def waiting_by_list(database: Database, names: Sequence[str]) -> dict[str, int]:
    """For each installed list with cards or missed words, in lower case, how many words await a card."""
    with database.reading() as connection:
        found = dict.fromkeys(cards.word_lists(connection), 0) | mistakes.lists_without_cards(
            connection, names
        )
    return {name: count for name, count in found.items() if stored.find(name)}


def add_content(
    box: Cards, content: bytes, name: str, deck: str, reading: Settings = NO_SETTINGS
) -> CardsAdded:
    """`Cards.add_file`, for a file's content. `name` is for messages."""
    entries, notices = card_sources.read(content, name, reading, box.lexicon.tiles)
    return replace(box._add(entries, deck), warnings=tuple(notices))  # noqa: SLF001


def _entries_in(words: Iterable[object]) -> list[str]:
    """They may be given one by one, or with spaces or commas between them."""
    return (words if isinstance(words, str) else " ".join(map(str, words))).replace(",", " ").split()


def _readings(tiles: TileSet, text: str) -> list[bytes]:
    """As a word, in which Spanish CH is one tile, and as a rack, in which it is two."""
    found = []
    for encode in tiles.encode_word, tiles.encode_rack:
        with contextlib.suppress(FormatError):
            if (codes := encode(text.strip().rstrip("#$+"))) and 0 not in codes:
                found.append(codes)
        if found and len(found[0]) == len(text):
            break
    return found


def _deck(name: str) -> str:
    if name != "":
        check_name("a deck's name", name)
    return name.strip()
