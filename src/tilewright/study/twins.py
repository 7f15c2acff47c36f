"""Two games that are nearly one, as when a record was corrected, or carried on, and then added again."""

import sqlite3
from collections import Counter

from tilewright.notices import Notice
from tilewright.records import gcg
from tilewright.storage import records

_OPENING = 4
"""Twins share at least half of so many first plays, which finds them without reading every game."""
_PLAYS_A_DIFFERENCE = 4
_MOST_REMARKS = 3
_MOST_SHOWN = 3


def remarks_on_twins(connection: sqlite3.Connection, game: int) -> tuple[Notice, ...]:
    own, remarks = _plays(records.text_of(connection, game)["gcg"]), list[Notice]()
    phrases = [f" {play} " for play in own[:_OPENING]]
    for other, text in records.texts_with(connection, phrases, _OPENING // 2):
        if other != game and (difference := _difference(own, _plays(text))):
            words = f"game {game} is nearly the same as game {other}, but {difference}"
            remarks.append(Notice("near_twin", words, game=game, other=other))
            if len(remarks) == _MOST_REMARKS:
                break
    return tuple(remarks)


def _plays(text: str) -> list[str]:
    """The tiles and the score of each, as stored. Squares are left out, as a twin may be mirrored."""
    entries = (line for line in gcg.read(text) if isinstance(line, gcg.Entry) and line.kind == "play")
    return [f"{entry.tiles.split()[-1]} {entry.score:+}" for entry in entries]


def _difference(new: list[str], old: list[str]) -> str:
    """How `new` differs from `old`, in words; empty if they are two games."""
    ours, theirs = (Counter(play.upper() for play in plays) for plays in (new, old))
    shorter = min(len(new), len(old))
    if shorter - (ours & theirs).total() > max(1, shorter // _PLAYS_A_DIFFERENCE):
        return ""
    gained, lost = _listed(ours - theirs), _listed(theirs - ours)
    if gained and lost:
        return f"it has {gained} in place of {lost}"
    if gained or lost:
        return f"it also has {gained}" if gained else f"it lacks {lost}"
    return "some square, turn or name differs"


def _listed(plays: Counter[str]) -> str:
    shown = ", ".join(play.replace("+", "") for play in list(plays)[:_MOST_SHOWN])
    return shown + f" and {len(plays) - _MOST_SHOWN} more" * (len(plays) > _MOST_SHOWN)
