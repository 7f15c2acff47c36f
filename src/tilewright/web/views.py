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
from tilewright.game.game import deal_of
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.game.steps import Event
from tilewright.game.variation import missing_from_rack
from tilewright.kernel.constants import BLANK_BIT
from tilewright.players.duel import Challenge
from tilewright.rules.languages import names_a_game
from tilewright.rules.rule_file import SETTINGS
from tilewright.rules.ruleset import Rules, in_english
from tilewright.rules.tiles import TileSet, spell
from tilewright.search.analysis import method_for
from tilewright.storage.games import StoredGame
from tilewright.web.answers import View
from tilewright.words.lexicon import Lexicon

UNCOUNTED = "the game is over, but it is not known who holds which tiles, so the scores leave them out"


def phony_words(lexicon: Lexicon, move: Move | None) -> list[str]:
    made = referee.words_of(move) if move else []
    return [spell(lexicon.tiles, codes) for _, codes in made if not referee.is_word(lexicon, codes)]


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
        **{setting: getattr(rules, setting) for setting in SETTINGS},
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
        "missing": missing_from_rack(state),
    }


def position_view(state: State) -> View:
    """A position that may be in a game: it does not say which words are invalid."""
    rules = rules_view(state.rules) | {"source": source_of(state.rules, state.lexicon)}
    return snapshot_view(state) | {"rules": rules, "lexicon": state.lexicon.name}


def game_view(stored: StoredGame) -> View:
    """Nothing here depends on the engine's rack or the bag's order until the game is over."""
    duel = stored.duel
    state, challenges = state_of(duel.view()), duel.challenges()
    ending = duel.game.ending if duel.is_over else None
    return stored.summary() | {
        "revision": stored.revision,
        "on_turn": duel.game.on_turn,
        "actions": duel.allowed(),
        "can_exchange": duel.may("move") and state.most_exchanged > 0,
        "position": position_view(state),
        "start_scores": deal_of(duel.game).start.scores,
        "history": [
            _event_view(event, challenges.get(index), state.lexicon)
            for index, event in enumerate(duel.history(stored.seat))
        ],
        "ending": ending,
        "ending_reason": ending and REASONS[ending],
        "ends_game": [kind for kind in ("play", "exchange", "pass") if duel.would_end(kind)],
        "lets_game_end": [kind for kind in ("exchange", "pass") if duel.would_end(kind, "pass")],
        "clock": duel.clock and vars(duel.clock),
    }


def _event_view(event: Event, challenge: Challenge | None, lexicon: Lexicon) -> View:
    move = None if event.kind == "withdrawn" else event.move
    return {
        "seat": event.seat,
        "kind": event.kind,
        "move": str(move) if move else None,
        "placements": [placement._asdict() for placement in move.placements] if move else [],
        "score": event.score,
        "total": event.total,
        "challenger": challenge and challenge.challenger,
        "invalid": phony_words(lexicon, event.move) if event.kind == "withdrawn" else [],
        "tiles": event.rack if event.kind in ("end_points", "end_penalty") else None,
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
