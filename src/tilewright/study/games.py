"""A player's own games, kept with their reviews."""

import contextlib
import datetime
import re
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from tilewright.errors import FormatError, TilewrightError, check_name, check_number, whole_number
from tilewright.files import StrPath
from tilewright.notices import Notice
from tilewright.players.duel import Duel
from tilewright.records import header
from tilewright.records.record import Record, knows_word_list, replay_of
from tilewright.storage import games as played
from tilewright.storage import records, settings, verdicts
from tilewright.storage.database import Database
from tilewright.storage.errors import StaleError
from tilewright.storage.records import LARGEST_ID, KeptGame, Source
from tilewright.study.trends import Trends, trends_of

if TYPE_CHECKING:
    from tilewright.reviews.review import Review

Names = str | Iterable[str] | None
"""One person's name, or all the names that they play under."""

_MOST_NAMES = 50
_TO_TRY_AGAIN = ("stopped", "no word list")
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_.](\d\d)[-_.](\d\d)(?!\d)")


@dataclass(frozen=True)
class Added:
    """What became of a game that was added."""

    game: KeptGame
    outcome: Literal["added", "known", "updated"]
    """A game that was there already is "updated" if the new record tells more of it, and else "known"."""
    warnings: tuple[str, ...] = ()
    """Why a record that tells more was not taken."""

    def as_dict(self) -> dict[str, Any]:
        return {"outcome": self.outcome, "game": self.game.as_dict(), "warnings": list(self.warnings)}


def database_from(database: Database | StrPath | None) -> Database:
    if isinstance(database, Database):
        return database
    return Database(None if database is None else Path(database))


def names_in(names: Names) -> tuple[str, ...]:
    found = () if names is None else (names,) if isinstance(names, str) else tuple(names)
    check_number("the number of names", len(found), 0, _MOST_NAMES)
    for name in found:
        check_name("a player's name", name.strip() if isinstance(name, str) else name)
    return tuple(name.strip() for name in found)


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
    ) -> Added:
        """Keep a game, or the one in a file. Two records with the same moves are one game.

        With no `date`, one such as 2026-03-14 in its title, description or file name is used, or else today.
        """
        if source not in get_args(Source):
            raise FormatError(f"a source is one of {', '.join(get_args(Source))}, not {source!r:.40}")
        name = "" if isinstance(record, Record) else Path(record).name
        record = record if isinstance(record, Record) else Record.load(record)
        day = date_of(record, name) if date is None else day_of(date)
        file_played_games(self._database)  # This may be one of them.
        with self._database.writing() as connection:
            return _add(connection, record, source, day)

    def amend(self, game: int, record: Record) -> KeptGame:
        """Put `record` in place of a game's. The verdicts on the turns that are unchanged stay."""
        game = whole_number("a game's number", game)
        with self._database.writing() as connection:
            records.summary(connection, game)
            if (other := records.find(connection, record)) not in (None, game):
                raise TilewrightError(f"that would make game {game} the same as your game {other}")
            _rewrite(connection, game, record)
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
        limit = None if limit is None else check_number("the limit", limit, 0, LARGEST_ID)
        offset = check_number("the offset", offset, 0, LARGEST_ID)
        with self._reading() as connection:
            return records.summaries(connection, names_in(player), limit, offset)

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
            refit(connection, game, record)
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
        """The user's names. Until they are set, it is whoever has more games than anyone else, if any has."""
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


def whose(database: Database, player: Names) -> tuple[str, ...]:
    """The names of `player`, or else of the user, who must be known unless there are no games."""
    file_played_games(database)
    if player is not None:
        return names_in(player)
    with database.reading() as connection:
        if (names := my_names(connection)) or not (people := records.people(connection)):
            return names
    text = f"it is not known which player you are: {', '.join(islice(people, 5))}{'...' * (len(people) > 5)}"
    raise TilewrightError(Notice("who_are_you", text))


def my_names(connection: sqlite3.Connection) -> tuple[str, ...]:
    if names := settings.load(connection, "me"):
        return tuple(names)
    people = records.people(connection)
    most = max(people.values(), default=0)
    leaders = tuple(name for name, games in people.items() if games == most)
    return leaders if len(leaders) == 1 else ()


def date_of(record: Record, file_name: str = "") -> str:
    """Only a date with the year first is read, since 01/02/2026 may be either of two."""
    description = header.text_of(replay_of(record).lines, "description")
    for year, month, day in _DATE.findall(f"{record.title} {description} {file_name}"):
        with contextlib.suppress(ValueError):
            return datetime.date(int(year), int(month), int(day)).isoformat()
    return datetime.date.today().isoformat()


def file_played_games(database: Database) -> None:
    """Copy in the games against the engine that have ended. One that cannot be opened waits its turn."""
    with database.reading() as connection:
        waiting = connection.execute(
            "SELECT id, updated FROM games WHERE NOT filed AND json_extract(summary, '$.over')"
            " ORDER BY updated"
        ).fetchall()
    for game_id, updated in waiting:
        with contextlib.suppress(TilewrightError):
            stored = played.load(database, game_id)
            record = stored.record()
            day = datetime.datetime.fromisoformat(updated).astimezone().date().isoformat()
            with database.writing() as connection:
                query = "UPDATE games SET filed = 1 WHERE id = ? AND NOT filed"
                if connection.execute(query, (game_id,)).rowcount and record.turns:
                    _add(connection, record, "played", day, [1 - stored.seat], stored.duel.resigned)


def keep_played(duel: Duel) -> KeptGame:
    """File a finished game of the terminal's among the user's."""
    record = Record.from_game(duel.game)
    engines = [seat for seat in range(len(record.players)) if seat not in duel.people]
    with Database().writing() as connection:
        return _add(connection, record, "played", date_of(record), engines, duel.resigned).game


def _add(
    connection: sqlite3.Connection,
    record: Record,
    source: Source,
    day: str,
    engines: Sequence[int] = (),
    resigned: int | None = None,
) -> Added:
    game = records.find(connection, record)
    if game is None:
        game = records.insert(connection, record, source, day, engines, resigned)
        return Added(records.summary(connection, game), "added")
    kept = records.load(connection, game)
    pairs = list(zip(_facts(kept), _facts(record), strict=True))
    if all(now <= was for was, now in pairs):
        if _scores_of_plays(kept) == _scores_of_plays(record):
            return Added(records.summary(connection, game), "known")
        clash = f"has the plays of game {game}, but other scores for them"
    elif any(now < was for was, now in pairs):
        clash = f"tells more than game {game}, but lacks other things"
    elif _breaks_deep_verdicts(connection, game, record):
        clash = f"tells more than game {game}, but would undo some of its deep review"
    else:
        _rewrite(connection, game, record)
        return Added(records.summary(connection, game), "updated")
    text = f"this record {clash}, so that is left as it is"
    return Added(records.summary(connection, game), "known", (Notice("fuller_record", text, game=game),))


def _scores_of_plays(record: Record) -> list[int]:
    return [turn.score for turn in records.standing_plays(record)]


def _facts(record: Record) -> list[int]:
    """How much a record tells. One replaces another only if it tells no less of anything."""
    facts: list[int] = [knows_word_list(record), record.is_over, bool(record.title)]
    facts.append(sum(not turn.forfeited for turn in record.turns))
    facts.append(sum(len(note) for turn in record.turns if not turn.forfeited for note in turn.notes))
    facts += [len(turn.position.rack) for turn in records.standing_plays(record)]
    others = (turn for turn in record.turns if not (turn.move.kind == "play" or turn.forfeited))
    return [*facts, sum(len(turn.position.rack) for turn in others)]


def _breaks_deep_verdicts(connection: sqlite3.Connection, game: int, record: Record) -> bool:
    from tilewright.reviews.stored import findings_in

    deep = [row for row in verdicts.load(connection, game) if row["deep"] and row["grade"]]
    return len(findings_in(record, deep)) < len(deep)


def _rewrite(connection: sqlite3.Connection, game: int, record: Record) -> None:
    records.rewrite(connection, game, record)
    refit(connection, game, record)


def refit(connection: sqlite3.Connection, game: int, record: Record) -> None:
    """Keep just the verdicts that hold for `record`, among them any that were set aside."""
    from tilewright.reviews.stored import findings_in

    rows = verdicts.load(connection, game)
    verdicts.set_aside(connection, game, {row["turn"] for row in rows} - findings_in(record, rows).keys())
    for number, row in verdicts.those_set_aside(connection, game).items():
        if findings_in(record, [row]):
            verdicts.take_back(connection, game, number)
    verdicts.add_up(connection, game)


def day_of(date: datetime.date | str) -> str:
    try:
        return (datetime.date.fromisoformat(date.strip()) if isinstance(date, str) else date).isoformat()[:10]
    except (ValueError, AttributeError):
        raise FormatError(f"a date is written like 2026-03-14, not {date!r:.40}") from None
