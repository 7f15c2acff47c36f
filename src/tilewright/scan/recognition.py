"""Which game a board belongs to, from its premium squares and the values on its tiles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tilewright.errors import PictureError
from tilewright.notices import Notice
from tilewright.rules.languages import LANGUAGES, language_of, names_a_game, preset_in
from tilewright.rules.ruleset import Rules
from tilewright.scan import premiums
from tilewright.scan.board import Board
from tilewright.scan.sight import Sight
from tilewright.scan.tiles import Reader
from tilewright.words.lexicon import Words
from tilewright.words.pairing import Defaults, RulesLike, rules_of

_RANDOM_BOARDS = "wordfeud"
"""The game whose boards may be shuffled, and so the likeliest for a board that is no preset's."""
_CLOSE = 5.0
"""Two games whose fits are nearer than this, in logs, cannot be told apart."""
_EXPECTED = 2.0
"""What a game gains for being in the user's language, and for being the one with random boards."""


class Games(NamedTuple):
    """The rules that a picture may show. `usual` is what the user plays when no picture says otherwise."""

    possible: list[Rules]
    usual: Rules
    are_given: bool
    has_own_rules: bool
    """Whether the user gave or prefers some rules, which will do for squares that cannot be told."""


class Recognised(NamedTuple):
    """`odd` holds the indexes of squares whose premium is in doubt."""

    rules: Rules
    reader: Reader
    odd: list[int]
    notices: list[Notice]


def games_for(rules: RulesLike, lexicon: Words | None, defaults: Defaults) -> Games:
    usual = rules_of(rules, lexicon, defaults)
    if rules is None:
        names = list(Rules.presets())
    elif names_a_game(rules) and lexicon is None:
        names = [name for language in LANGUAGES if (name := preset_in(language, str(rules).lower()))]
    else:
        names = []
    others = [game for name in names if name in Rules.presets() and (game := Rules.load(name)) != usual]
    return Games([usual, *others], usual, rules is not None, rules is not None or defaults.rules is not None)


def recognise(board: Board, tiles: Sequence[Sight], letters: Sequence[str], games: Games) -> Recognised:
    """The best of `games`, with the board's own squares if it has no layout of theirs."""
    size, usual = (len(board.rows), len(board.rows[0])), games.usual
    sized = [rules for rules in games.possible if (rules.layout.height, rules.layout.width) == size]
    if games.are_given and not sized:
        raise PictureError(
            "rules",
            f"the board has {size[0]} rows and {size[1]} columns, "
            f"but that of {usual.name} has {usual.layout.height} and {usual.layout.width}",
        )
    match = board.match or premiums.labelled_match(board.rows, [rules.layout for rules in sized])
    shows_values, notices = sum(sight.shows_value for sight in tiles) >= len(tiles) / 2, []

    def lookalike() -> str:
        """Words for the preset that the picture shows, if the given rules kept it out."""
        presets = [Rules.load(name) for name in Rules.presets()] if games.are_given else []
        found = premiums.best_match(board.rows, [preset.layout for preset in presets])
        if found is None:
            return ""
        game = max(
            (preset for preset in presets if preset.layout == found.layout),
            key=lambda preset: (
                Reader(preset.tiles, letters, shows_values).fit(tiles)
                + _EXPECTED * (language_of(preset.tiles) == language_of(usual.tiles))
            ),
        )
        return f"; the picture looks like a game of {game.name}"

    if match is None:
        if not (games.has_own_rules and usual in sized):
            text = "the premium squares are those of no preset, and have no labels to tell them by"
            raise PictureError("rules", Notice("picture_needs_rules", text + lookalike()))
        text = f"the premium squares do not look like those of {usual.name}, which are used all the same"
        match = premiums.Match(usual.layout, [])
        notices.append(Notice("picture_other_squares", text + lookalike()))
    fitting = [rules for rules in sized if rules.layout == match.layout] or sized or games.possible
    ranked = []
    for rules in fitting:
        reader = Reader(rules.tiles, letters, shows_values)
        is_shuffled = rules.layout != match.layout and rules.name.startswith(_RANDOM_BOARDS)
        expected = is_shuffled + (language_of(rules.tiles) == language_of(usual.tiles))
        ranked.append((reader.fit(tiles) + _EXPECTED * expected, rules, reader))
    ranked.sort(key=lambda entry: -entry[0])
    best, rules, reader = ranked[0]
    close = (other.name for fit, other, _ in ranked if fit > best - _CLOSE)
    if rivals := [name for name in close if name != rules.name]:
        names = ", ".join(rivals[:4]) + " and others" * (len(rivals) > 4)
        text = f"the rules are taken to be {rules.name}, but the tiles also fit {names}"
        notices.append(Notice("picture_rules", text))
    if rules.layout != match.layout:
        text = f"the premium squares are not those of {rules.name}, so the picture's own are used"
        notices.append(Notice("picture_own_squares", text + lookalike()))
        rules = replace(rules, layout=match.layout)
    if not shows_values:
        text = "the tiles show no values, so a blank that has no mark is read as its letter"
        notices.append(Notice("picture_no_values", text))
    return Recognised(rules, reader, match.odd, notices)
