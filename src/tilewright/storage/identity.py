"""When two names are one player, and two records one game. These keys are stored, so they never change."""

import hashlib
import json

from tilewright.game.position import state_of
from tilewright.records.record import Record
from tilewright.records.turn import Turn

_TELLING_PLAYS = 6
"""Two games that share this many plays are one, whatever the players are called."""


def player_key(name: str) -> str:
    """Names match whatever their case, and a nick matches the name with spaces for its underscores."""
    return " ".join(name.replace("_", " ").casefold().split())


def standing_plays(record: Record) -> list[Turn]:
    return [turn for turn in record.turns if turn.move.kind == "play" and not turn.withdrawn]


def fingerprint(record: Record) -> str:
    """The same for two records of one game, whichever racks, notes, scores and lost turns each has.

    A score sheet may not show which tile was the blank, nor whether the first play ran across.
    """
    plays = standing_plays(record)
    tiles = [
        (number, row, column, tile.upper())
        for number, turn in enumerate(plays)
        for row, column, tile in turn.move.placements
    ]
    turned = [(number, column, row, tile) for number, row, column, tile in tiles]
    parts: list[object] = [
        state_of(record.position(1)).squares.hex(),
        record.rules.layout.rows,
        min(tiles, turned),
    ]
    if len(plays) < _TELLING_PLAYS:
        others = [(turn.move.kind, turn.withdrawn) for turn in record.turns if not turn.forfeited]
        parts += [sorted(map(player_key, record.players)), others]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
