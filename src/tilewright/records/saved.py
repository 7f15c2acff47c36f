"""Saved games: JSON from which a game in progress goes on with the same bag.

A GCG record cannot do that, as it does not hold the seed. Whoever can read a saved game can work out
every rack and every draw.
"""

import json
from typing import Any

from tilewright import files
from tilewright.errors import FormatError, LimitError
from tilewright.game.game import Game
from tilewright.records.header import rules_as_text, rules_from_text
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon

FORMAT = "tilewright-game"
VERSION = 1
MAX_ACTIONS = 10_000

_FIELDS = {"rules": str, "lexicon": str, "seed": int, "players": list, "actions": list, "scores": list}


def dump_game(game: Game) -> str:
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules_as_text(game.rules),
        "lexicon": game.lexicon.name,
        "seed": game.seed,
        "players": game.players,
        "actions": game.actions,
        "scores": game.scores,
    }
    return json.dumps(saved, ensure_ascii=False, indent=1) + "\n"


def is_saved_game(text: str) -> bool:
    """Whether `text` is meant as a saved game rather than as GCG."""
    return text.lstrip().startswith("{") and FORMAT in text


def load_game(text: str, *, lexicon: Lexicon | files.StrPath | None = None) -> Game:
    """The game that `dump_game` saved. Unknown keys are ignored, so that a caller may add its own.

    The text can name only an installed lexicon; pass `lexicon` for a game played with a file of words.
    """
    saved = _fields_of(text)
    if lexicon is None:
        lexicon = saved["lexicon"]
        if not stored.find(lexicon):
            raise FormatError(
                f"the saved game's lexicon {lexicon[:60]!r} is not installed: add it, or give its file"
            )
    rules = rules_from_text(saved["rules"])
    game = Game.replay(saved["actions"], rules, lexicon, players=saved["players"], seed=saved["seed"])
    if list(game.scores) != saved["scores"]:
        raise FormatError(
            f"the saved game replays to the scores {list(game.scores)}, not those that it holds: "
            "it was edited, or its lexicon has changed"
        )
    return game


def _fields_of(text: str) -> dict[str, Any]:
    if len(text) > files.SMALL_FILE_LIMIT:
        raise LimitError("the saved game is larger than the limit of 5 MB")
    try:
        saved = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise FormatError(f"this is not a saved game: {error}") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise FormatError(f'this is not a saved game: it lacks "format": "{FORMAT}"')
    if saved.get("version") != VERSION:
        raise FormatError(
            f"the saved game has version {saved.get('version')!r:.20}; this program reads version {VERSION}"
        )
    for key, kind in _FIELDS.items():
        if type(saved.get(key)) is not kind:
            raise FormatError(f"the saved game's {key!r} is missing or of the wrong type")
    if len(saved["actions"]) > MAX_ACTIONS:
        raise LimitError(f"the saved game has more actions than the limit of {MAX_ACTIONS:,}")
    if not all(isinstance(item, str) for item in saved["actions"] + saved["players"]):
        raise FormatError("the saved game's actions and players must be text")
    return saved
