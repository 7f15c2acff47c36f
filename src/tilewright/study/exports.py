"""A player's games as files again: GCG records, and tables of games and of turns."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from tilewright import files
from tilewright.errors import FormatError
from tilewright.reviews.review import Review
from tilewright.reviews.spreadsheet import as_table, to_csv
from tilewright.storage.records import KeptGame

_COLUMNS = (
    "game date title source player opponents score spread result mistake_index review rules lexicon"
    " judged turns"
)
_MOST_LETTERS = 24


class Collection(Protocol):
    """What is needed of `MyGames`, which itself needs this module."""

    def to_gcg(self, game: int) -> str: ...
    def saved_review(self, game: int) -> Review: ...


def save(mine: Collection, games: Sequence[KeptGame], path: Path, turns: bool) -> None:
    kind = "" if path.is_dir() else path.suffix.lower()
    if turns and kind != ".csv":
        raise FormatError(f"the turns are written as a table, so {path} must end in .csv")
    if kind == ".csv":
        files.write_atomically(path, table_of_turns(mine, games) if turns else table_of_games(games))
    elif kind == ".zip":
        files.write_atomically(path, archive_of(mine, games))
    elif kind == ".gcg":
        if len(games) != 1:
            raise FormatError(f"{path} holds one game, not {len(games):,}: name a folder, or a .zip")
        files.write_atomically(path, mine.to_gcg(games[0].id))
    elif (path.exists() and not path.is_dir()) or re.fullmatch(r"\.[a-z]+", kind):
        raise FormatError(f"cannot write {path}: games are written as .gcg, .zip, .csv, or to a folder")
    else:
        path.mkdir(exist_ok=True)
        for game in games:
            files.write_atomically(path / file_name(game), mine.to_gcg(game.id))


def file_name(game: KeptGame) -> str:
    """Such as 2026-03-14-Ann-v-Bob-12.gcg. Adding that file again reads the date from its name."""
    names = ("-".join(re.findall(r"[^\W_]+", name))[:_MOST_LETTERS] or "player" for name in game.players[:2])
    return f"{game.date}-{'-v-'.join(names)}-{game.id}.gcg"


def archive_of(mine: Collection, games: Sequence[KeptGame]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for game in games:
            archive.writestr(file_name(game), mine.to_gcg(game.id))
    return content.getvalue()


def table_of_games(games: Sequence[KeptGame]) -> bytes:
    """The byte-order mark tells spreadsheets that the names are in UTF-8."""
    return as_table(_COLUMNS.split(), (row for game in games for row in _rows(game))).encode("utf-8-sig")


def table_of_turns(mine: Collection, games: Sequence[KeptGame]) -> bytes:
    return to_csv((str(game.id), mine.saved_review(game.id)) for game in games).encode("utf-8-sig")


def _rows(game: KeptGame) -> Iterator[tuple[object, ...]]:
    for seat, (name, score) in enumerate(zip(game.players, game.scores, strict=True)):
        others = [other for other in range(len(game.players)) if other != seat]
        spread = score - max(game.scores[other] for other in others)
        is_tie = game.winner is None and spread == 0
        result = None if not game.is_over else "win" if game.winner == seat else "tie" if is_tie else "loss"
        about = game.id, game.date, game.title, game.source
        opponents = ", ".join(game.players[other] for other in others)
        outcome = name, opponents, score, spread, result, game.mistake_index[seat], game.review
        yield *about, *outcome, game.rules, game.lexicon, game.judged[seat], game.own_turns[seat]
