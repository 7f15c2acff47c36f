"""Putting a record among a player's games, so that each game is there once, and no verdict is stale."""

import contextlib
import datetime
import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from tilewright.errors import TilewrightError
from tilewright.notices import Notice
from tilewright.players.duel import Duel
from tilewright.records.record import Record, knows_word_list
from tilewright.storage import games as played
from tilewright.storage import records, verdicts
from tilewright.storage.database import Database
from tilewright.storage.identity import standing_plays
from tilewright.storage.records import KeptGame, Source
from tilewright.study.twins import remarks_on_twins


@dataclass(frozen=True)
class Added:
    """What became of a game that was added."""

    game: KeptGame
    outcome: Literal["added", "known", "updated"]
    """A game that was there already is "updated" if the new record tells more of it, and else "known"."""
    warnings: tuple[str, ...] = ()
    """Why a record that differs was not taken, or that a new game is nearly the same as an old one."""

    def as_dict(self) -> dict[str, Any]:
        return {"outcome": self.outcome, "game": self.game.as_dict(), "warnings": list(self.warnings)}


def file_played_games(database: Database) -> None:
    """Copy in the games against the engine that have ended. One that cannot be opened waits its turn."""
    for game_id, updated in played.to_file(database):
        with contextlib.suppress(TilewrightError):
            stored = played.load(database, game_id)
            record = stored.record()
            day = datetime.datetime.fromisoformat(updated).astimezone().date().isoformat()
            with database.writing() as connection:
                if played.mark_filed(connection, game_id) and record.turns:
                    add(connection, record, "played", day, [1 - stored.seat], stored.duel.resigned)


def keep_played(duel: Duel) -> KeptGame:
    """File a finished game of the terminal's among the user's."""
    record = Record.from_game(duel.game)
    engines = [seat for seat in range(len(record.players)) if seat not in duel.people]
    today = datetime.date.today().isoformat()
    with Database().writing() as connection:
        return add(connection, record, "played", today, engines, duel.resigned).game


def add(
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
        remarks = () if source == "played" else remarks_on_twins(connection, game)
        return Added(records.summary(connection, game), "added", remarks)
    kept = records.load(connection, game)
    facts = list(zip(_facts(kept), _facts(record), strict=True))
    gained = dict.fromkeys(name for (name, was), (_, now) in facts if now > was)
    lost = dict.fromkeys(name for (name, was), (_, now) in facts if now < was)
    if not gained:
        if not (conflicts := _conflicts(kept, record)):
            return Added(records.summary(connection, game), "known")
        clash = f"has the plays of game {game}, but {' and '.join(conflicts)}"
    elif lost:
        clash = (
            f"tells more than game {game} ({', '.join(gained)}), but lacks other things ({', '.join(lost)})"
        )
    elif _breaks_deep_verdicts(connection, game, record):
        clash = f"tells more than game {game}, but would undo some of its deep review"
    else:
        rewrite(connection, game, record)
        return Added(records.summary(connection, game), "updated")
    text = f"this record {clash}, so that is left as it is"
    return Added(records.summary(connection, game), "known", (Notice("fuller_record", text, game=game),))


def _conflicts(kept: Record, record: Record) -> list[str]:
    """What `record`, which tells no more than `kept`, tells otherwise."""
    old, new = ([turn.score for turn in standing_plays(each)] for each in (kept, record))
    has_other_totals = kept.is_over == record.is_over and sorted(kept.scores) != sorted(record.scores)
    checks = {
        "other scores": old != new or has_other_totals,
        "other racks": not _whole_racks(record) <= _whole_racks(kept),
        "another word list": knows_word_list(record) and record.lexicon.name != kept.lexicon.name,
    }
    return [name for name, differs in checks.items() if differs]


def _whole_racks(record: Record) -> set[str]:
    return {turn.position.rack for turn in record.turns if turn.rack_known and not turn.forfeited}


def _facts(record: Record) -> list[tuple[str, int]]:
    """How much a record tells of each thing. One replaces another only if it tells no less of anything."""
    chosen = [turn for turn in record.turns if not turn.forfeited]
    return [
        ("the word list", knows_word_list(record)),
        ("the ending", record.is_over),
        ("the title", bool(record.title)),
        ("names", sum(not re.fullmatch(r"Player \d", name) for name in record.players)),
        ("turns", len(chosen)),
        ("notes", sum(len(note) for turn in chosen for note in turn.notes)),
        *(("racks", len(turn.position.rack)) for turn in standing_plays(record)),
        ("racks", sum(len(turn.position.rack) for turn in chosen if turn.move.kind != "play")),
    ]


def _breaks_deep_verdicts(connection: sqlite3.Connection, game: int, record: Record) -> bool:
    from tilewright.reviews.stored import findings_in

    deep = [row for row in verdicts.load(connection, game) if row["deep"] and row["grade"]]
    return len(findings_in(record, deep)) < len(deep)


def rewrite(connection: sqlite3.Connection, game: int, record: Record) -> None:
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
