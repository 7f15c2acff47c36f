"""Saved games: JSON from which a game in progress goes on with the same bag.

A GCG record cannot do that, as it does not hold the seed. Whoever can read a saved game can work out
every rack and every draw.
"""

import contextlib
import json
from dataclasses import replace
from typing import Any

from tilewright import files
from tilewright.errors import FormatError, IllegalMoveError, LimitError, TilewrightError
from tilewright.game.game import Game, deal_of, dealt
from tilewright.game.position import position_of
from tilewright.records.header import rules_as_text, rules_from_text
from tilewright.records.start import read_start, write_start
from tilewright.rules.ruleset import Rules
from tilewright.words import kept, stored
from tilewright.words.lexicon import Lexicon, spelled_for

FORMAT = "tilewright-game"
VERSION = 3
MAX_ACTIONS = 10_000

_FIELDS = {"rules": str, "lexicon": str, "seed": int, "players": list, "actions": list, "scores": list}
_DEFAULTS: dict[str, Any] = {"words": "", "start": "", "bag": "", "zero_plays_count": False}


def dump_game(game: Game) -> str:
    """The text of a saved game. Its words are kept in the data folder, so that it outlives its list."""
    deal = deal_of(game)
    kept.keep(game.lexicon)
    saved: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules_as_text(game.rules),
        "lexicon": kept.plain_name(game.lexicon),
        "words": kept.mark_of(game.lexicon),
        "seed": game.seed,
        "players": game.players,
        "actions": game.actions,
        "scores": game.scores,
    }
    if not deal.is_usual:
        saved |= {"start": write_start(deal.start), "bag": game.rules.tiles.decode(deal.first_drawn)}
    if deal.zero_plays_count and game.is_over:
        saved["zero_plays_count"] = True
    return json.dumps(saved, ensure_ascii=False, indent=1) + "\n"


def is_saved_game(text: str) -> bool:
    """Whether `text` is meant as a saved game rather than as GCG."""
    return text.lstrip().startswith("{") and FORMAT in text


def load_game(
    text: str, *, lexicon: Lexicon | files.StrPath | None = None, lexicon_file: str | None = None
) -> Game:
    """The game that `dump_game` saved. Unknown keys are ignored, so that a caller may add its own.

    It has the words that it began with, unless `lexicon` gives others. If this machine has not kept those,
    it has the words of `lexicon_file`, or else of the installed list that it names.
    """
    saved = _fields_of(text)
    rules = rules_from_text(saved["rules"])
    if lexicon is None:
        lexicon = kept.began_with(saved["lexicon"], saved["words"], rules.tiles, lexicon_file)
    if lexicon is None:
        lexicon = lexicon_file or saved["lexicon"]
        if not (lexicon_file or stored.find(saved["lexicon"])):
            raise FormatError(
                f"the saved game's lexicon {saved['lexicon'][:60]!r} is not installed: "
                "add it, or give its file"
            )
    words = spelled_for(lexicon, rules.tiles)
    deal = replace(deal_of(_unplayed(saved, rules, words)), zero_plays_count=saved["zero_plays_count"])
    game = dealt(deal, saved["players"], saved["seed"], saved["actions"])
    if saved["version"] == 1:
        game = _as_version_1_left_it(game, saved["scores"])
    if list(game.scores) != saved["scores"]:
        raise FormatError(
            f"the saved game replays to the scores {list(game.scores)}, not those that it holds: "
            "it was edited, or its lexicon has changed"
        )
    return game


def _unplayed(saved: dict[str, Any], rules: Rules, words: Lexicon) -> Game:
    shared = {key: saved[key] for key in ("players", "seed", "bag")}
    if not saved["start"]:
        return Game(rules, words, **shared)
    try:
        return Game.from_position(position_of(read_start(saved["start"], rules, words)[0]), **shared)
    except TilewrightError as error:
        raise type(error)(f"the saved game's start: {error}") from None


def _as_version_1_left_it(game: Game, scores: list[int]) -> Game:
    """There a play for 0 points was a scoreless turn. A game that this ended stays over; others go on."""
    if game.is_over or not any(event.kind == "play" and not event.score for event in game.history):
        return game
    with contextlib.suppress(IllegalMoveError):
        ended = dealt(replace(deal_of(game), zero_plays_count=True), game.players, game.seed, game.actions)
        if ended.is_over and list(ended.scores) == scores:
            return ended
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
    if (version := saved.get("version")) not in range(1, VERSION + 1):
        raise FormatError(f"the saved game has version {version!r:.20}; this program reads 1 to {VERSION}")
    saved = saved | _DEFAULTS if version == 1 else _DEFAULTS | saved
    if version == 1 and isinstance(saved.get("seed"), bool):
        saved["seed"] = int(saved["seed"])
    for key, kind in (_FIELDS | {key: type(value) for key, value in _DEFAULTS.items()}).items():
        if type(saved.get(key)) is not kind:
            raise FormatError(f"the saved game's {key!r} is missing or of the wrong type")
    if len(saved["actions"]) > MAX_ACTIONS:
        raise LimitError(f"the saved game has more actions than the limit of {MAX_ACTIONS:,}")
    if not all(isinstance(item, str) for item in saved["actions"] + saved["players"]):
        raise FormatError("the saved game's actions and players must be text")
    return saved
