"""Rules and positions as the browser draws them, so that it needs to work nothing out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from tilewright.errors import PositionError
from tilewright.game import cgp, referee
from tilewright.game.board import rows_of
from tilewright.game.draft import Draft, draft_state
from tilewright.game.ending import REASONS
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.game.steps import Event
from tilewright.kernel.constants import BLANK_BIT
from tilewright.rules.languages import names_a_game
from tilewright.rules.ruleset import Rules, in_english
from tilewright.rules.tiles import TileSet, spell
from tilewright.search.analysis import method_for
from tilewright.storage.games import StoredGame
from tilewright.web.answers import View
from tilewright.words.lexicon import Lexicon


def tile_list(tiles: TileSet, codes: bytes) -> list[str]:
    return [tiles.decode([code]) for code in codes]


@lru_cache(maxsize=32)
def rules_view(rules: Rules) -> View:
    """A request gets `rules` back from `source`, the CGP and, if `custom_layout` says so, `layout`."""
    tiles = rules.tiles
    preset = Rules.load(rules.name) if rules.name in Rules.presets() else None
    if preset and not (cgp.can_name(rules) or replace(preset, layout=rules.layout) == rules):
        preset = None
    return {
        "name": rules.name,
        "source": rules.name if preset else rules.to_toml(),
        "layout": rules.layout.rows,
        "custom_layout": preset is not None and preset.layout != rules.layout,
        "start": rules.layout.start,
        "rack_size": rules.rack_size,
        "challenge": rules.challenge,
        "tiles": [
            {
                "tile": tiles.decode([code]),
                "blank": tiles.decode([code and code | BLANK_BIT]),
                "value": tiles.values[code],
                "count": tiles.counts[code],
                "vowel": tiles.vowels[code],
            }
            for code in range(len(tiles.letters))
        ],
    }


def source_of(rules: Rules, lexicon: Lexicon | None = None) -> str:
    """What a request sends as `rules` to get these, with this list."""
    source: str = rules_view(rules)["source"]
    is_turned = lexicon is not None and names_a_game(source) and cgp.brings_other_tiles(lexicon)
    return in_english(source) if is_turned else source


def snapshot_view(state: State) -> View:
    """The part of a position that changes from turn to turn."""
    tiles = state.rules.tiles
    return {
        "cgp": cgp.write(state, last_move=False),
        "board": [[tile or "" for tile in row] for row in rows_of(state.rules, state.squares)],
        "rack": tile_list(tiles, state.rack),
        "racks": list(map(tiles.decode, state.racks)),
        "scores": state.scores,
        "unseen": Counter(tile_list(tiles, state.unseen)),
        "bag": state.bag_size,
        "missing": min(state.bag_size, max(0, state.rules.rack_size - len(state.rack))),
    }


def position_view(state: State) -> View:
    """A position that may be in a game: it does not say which words are invalid."""
    rules = rules_view(state.rules) | {"source": source_of(state.rules, state.lexicon)}
    return snapshot_view(state) | {"rules": rules, "lexicon": state.lexicon.name}


def game_view(stored: StoredGame) -> View:
    """Nothing here depends on the engine's rack or the bag's order until the game is over."""
    duel = stored.duel
    state = state_of(duel.view())
    return stored.summary() | {
        "revision": stored.revision,
        "on_turn": duel.game.on_turn,
        "actions": duel.allowed(),
        "can_exchange": duel.may("move") and state.most_exchanged > 0,
        "position": position_view(state),
        "history": [_event_view(event) for event in duel.history(stored.seat)],
    }


def _event_view(event: Event) -> View:
    move = None if event.kind == "withdrawn" else event.move
    return {
        "seat": event.seat,
        "kind": event.kind,
        "move": str(move) if move else None,
        "placements": [placement._asdict() for placement in move.placements] if move else [],
        "score": event.score,
        "total": event.total,
    }


def study_view(position: Position) -> View:
    return _studied(state_of(position))


def draft_view(draft: Draft, warnings: Sequence[str]) -> View:
    try:
        view = study_view(draft.to_position())
    except PositionError as error:
        problems = [problem.as_dict() for problem in draft.problems]
        impossible = {"problem": error, "problems": problems, "ending": None, "ending_reason": None}
        view = _studied(draft_state(draft)) | impossible
    return view | {"warnings": warnings}


def _studied(state: State) -> View:
    width = state.rules.layout.width
    invalid_words = [
        {
            "word": spell(state.rules.tiles, word),
            "squares": [{"row": index // width, "column": index % width} for index in run],
        }
        for run, word in referee.invalid_runs(state)
    ]
    return position_view(state) | {
        "invalid_words": invalid_words,
        "method": method_for(state),
        "problem": None,
        "problems": [],
        "last_turns_left": state.countdown.last_turns_left,
        "ending": state.ending,
        "ending_reason": state.ending and REASONS[state.ending],
        "warnings": [],
    }
