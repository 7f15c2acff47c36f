"""A player's own games, kept with their reviews."""

import contextlib
import datetime
import sqlite3
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from tilewright.errors import FormatError, TilewrightError, whole_number
from tilewright.files import StrPath
from tilewright.notices import Notice
from tilewright.records.record import Record
from tilewright.storage import records, settings, verdicts
from tilewright.storage.database import Database, database_from, page_of
from tilewright.storage.errors import StaleError
from tilewright.storage.records import KeptGame, Source
from tilewright.study import filing
from tilewright.study.dates import date_of, day_of
from tilewright.study.filing import Added, file_played_games
from tilewright.study.people import Names, my_names, names_in, whose
from tilewright.study.trends import Trends, trends_of

if TYPE_CHECKING:
    from tilewright.reviews.review import Review

_TO_TRY_AGAIN = ("stopped", "no word list")


class MyGames:
    """The games in a database, which by default is the one that the commands and the web app use.

    A game is known by a number, which is never given to another. Finished games against the engine
    are among them.
    """

    def __init__(self, database: Database | StrPath | None = None) -> None:
        self._database = database_from(database)

    def add(
        self,
        record: Record | StrPath,
        *,
        source: Source = "imported",
        date: datetime.date | str | None = None,
        file_name: str = "",
    ) -> Added:
        """Keep a game, or the one in a file. Two records with the same moves are one game.

        With no `date`, one in its title, description or path is used, or else today. `file_name` is the
        path of a `Record`.
        """
        if source not in get_args(Source):
            raise FormatError(f"a source is one of {', '.join(get_args(Source))}, not {source!r:.40}")
        name = file_name if isinstance(record, Record) else str(record)
        record = record if isinstance(record, Record) else Record.load(record)
        day, doubts = date_of(record, name) if date is None else (day_of(date), ())
        file_played_games(self._database)  # This may be one of them.
        with self._database.writing() as connection:
            added = filing.add(connection, record, source, day)
        if added.outcome != "added":
            text = f"game {added.game.id} stays dated {added.game.date}, and not {day}"
            doubts = (Notice("date_in_doubt", text),) if date is not None and day != added.game.date else ()
        return replace(added, warnings=(*added.warnings, *doubts))

    def amend(self, game: int, record: Record) -> KeptGame:
        """Put `record` in place of a game's. The verdicts on the turns that are unchanged stay."""
        game = whole_number("a game's number", game)
        with self._database.writing() as connection:
            records.summary(connection, game)
            if (other := records.find(connection, record)) not in (None, game):
                raise TilewrightError(f"that would make game {game} the same as your game {other}")
            filing.rewrite(connection, game, record)
            return records.summary(connection, game)

    def set_date(self, game: int, date: datetime.date | str) -> KeptGame:
        with self._database.writing() as connection:
            records.set_date(connection, whole_number("a game's number", game), day_of(date))
            return records.summary(connection, game)

    def remove(self, game: int) -> None:
        """With its review and its puzzles. Anagram cards stay."""
        with self._database.writing() as connection:
            records.delete(connection, whole_number("a game's number", game))

    def game(self, game: int) -> KeptGame:
        with self._database.reading() as connection:
            return records.summary(connection, whole_number("a game's number", game))

    def games(self, player: Names = None, *, limit: int | None = None, offset: int = 0) -> list[KeptGame]:
        """The newest first: everyone's, or those of one `player`."""
        with self._reading() as connection:
            return records.summaries(connection, names_in(player), *page_of(limit, offset))

    def count(self, player: Names = None) -> int:
        with self._reading() as connection:
            return records.count(connection, names_in(player))

    def record(self, game: int) -> Record:
        with self._database.reading() as connection:
            return records.load(connection, whole_number("a game's number", game))

    def to_gcg(self, game: int) -> str:
        """The same as `record(game).to_gcg()`, but it needs no word list and replays nothing."""
        with self._database.reading() as connection:
            return str(records.text_of(connection, whole_number("a game's number", game))["gcg"])

    def save(self, path: StrPath, games: Iterable[int] | None = None, *, turns: bool = False) -> int:
        """Write some games, by default all, and give their number.

        FILE.csv gets a row for each player of each game, or with `turns` for each turn. FILE.gcg takes one
        game. FILE.zip, or else a folder, gets a GCG file for each.
        """
        from tilewright.study.exports import save

        chosen = self.games() if games is None else [self.game(game) for game in dict.fromkeys(games)]
        save(self, chosen, Path(path), turns)
        return len(chosen)

    def review(
        self,
        game: int,
        *,
        deep: bool = False,
        seed: int = 0,
        threads: int | None = None,
        progress: "Callable[[Review], object] | None" = None,
        stop: threading.Event | None = None,
    ) -> "Review":
        """`tilewright.review`, with each turn on the disk as soon as it is judged.

        Turns that were judged before, and as deeply, are not judged again: so this resumes after any stop.
        """
        from tilewright.reviews.review import review
        from tilewright.reviews.stored import to_data

        game = whole_number("a game's number", game)
        with self._database.writing() as connection:
            record, text = records.load(connection, game), records.text_of(connection, game)
            filing.refit(connection, game, record)
            rows = verdicts.load(connection, game)
        known = {row["turn"]: row["deep"] for row in rows}

        def keep(so_far: "Review") -> None:
            row = to_data(so_far.turns[-1])
            if row["skipped"] not in _TO_TRY_AGAIN and known.get(row["turn"]) != row["deep"]:
                with self._database.writing() as connection:
                    if records.text_of(connection, game) != text:
                        raise StaleError(f"game {game} was amended during its review: review it again")
                    verdicts.save(connection, game, row)
                    verdicts.add_up(connection, game)
            if progress:
                progress(so_far)

        return review(record, deep=deep, seed=seed, threads=threads, progress=keep, stop=stop, resume=rows)

    def saved_review(self, game: int) -> "Review":
        """What is kept of a game's review, with no search. Turns that it has not reached are "stopped"."""
        from tilewright.reviews.review import restore

        with self._database.reading() as connection:
            record = records.load(connection, game := whole_number("a game's number", game))
            return restore(record, verdicts.load(connection, game))

    def to_review(self, player: Names = None, *, deep: bool = False) -> list[int]:
        """The games whose review is not whole, or not deep throughout; the newest first."""
        with self._reading() as connection:
            return records.to_review(connection, names_in(player), deep)

    def trends(self, player: Names = None, *, since: datetime.date | str | None = None) -> Trends:
        """How a player does across their games, from a date on. The default is the user."""
        names = whose(self._database, player)
        with self._database.reading() as connection:
            return trends_of(connection, names, "" if since is None else day_of(since))

    def players(self) -> dict[str, int]:
        """Each person's number of games, most first. Names match whatever their case."""
        with self._reading() as connection:
            return records.people(connection)

    @property
    def me(self) -> tuple[str, ...]:
        """The user's names. Until they are set, it is whoever has more games than anyone else, if any has.

        "You" is always among them once a game has that player, as games against the engine do by default.
        """
        with self._reading() as connection:
            return my_names(connection)

    @me.setter
    def me(self, names: Names) -> None:
        with self._database.writing() as connection:
            settings.save(connection, "me", names_in(names))

    def __repr__(self) -> str:
        return f"<MyGames in {self._database.path}>"

    def _reading(self) -> contextlib.AbstractContextManager[sqlite3.Connection]:
        file_played_games(self._database)
        return self._database.reading()
