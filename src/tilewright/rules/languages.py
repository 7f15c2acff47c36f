"""The languages that have presets: which one a tile set or a list's name speaks of, and its games."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from tilewright.errors import FormatError
from tilewright.files import StrPath
from tilewright.rules.ruleset import Rules, preset_named
from tilewright.rules.tiles import TileSet

ENGLISH = "english"
LANGUAGES = (
    *(ENGLISH, "french", "german", "spanish", "catalan", "polish", "norwegian", "dutch"),
    *("swedish", "danish", "italian", "portuguese", "finnish", "turkish", "slovene", "romanian"),
)
SAME_LANGUAGE = 0.075
"""The largest share of a set that may differ from a preset's in one language. French and Dutch do by more."""

# The tournament lists, as Woogles, Macondo, MAGPIE and Quackle name them.
_OFFICIAL = {
    ENGLISH: r"CSW|NWL|NSWL|ECWL|CEL|TWL|OTCWL|OWL|OSPD|OSW|SOWPODS|COLLINS|AMERICA",
    "french": r"FRA(?=[ _-]?\d)|ODS",
    "german": r"RD(?=[ _-]?\d)|CGL|DEUTSCH",
    "spanish": r"FI[LS]E(?=[ _-]?(20)?\d\d\b)|FISE",
    "catalan": r"DISC",
    "polish": r"OSPS",
    "norwegian": r"NSF",
    "dutch": r"DSW",
    "swedish": r"SAOL",
    "slovene": r"SLV",
}
_OTHER_NAMES = {
    "french": "francais",
    "german": "ngerman ogerman deutsch",
    "spanish": "espanol castellano",
    "catalan": "catala",
    "polish": "polski sjp",
    "norwegian": "norsk bokmal bokmaal nynorsk",
    "dutch": "nederlands opentaal",
    "swedish": "svenska",
    "danish": "dansk",
    "italian": "italiano",
    "portuguese": "portugues brazilian",
    "finnish": "suomi nykysuomensanalista",
    "turkish": "turkce",
    "slovene": "slovenian slovenscina",
    "romanian": "romana",
}
_GAMES = ("classic", "wordfeud")
"""The presets whose name is that of a game, and leaves the language open."""


def language_named(name: str) -> str:
    if not isinstance(name, str) or name.lower() not in LANGUAGES:
        raise FormatError(f"there is no language {name!r:.40}; the languages are {', '.join(LANGUAGES)}")
    return name.lower()


def language_of_official(name: str) -> str | None:
    """The language of a tournament list such as `OSPS52` or `super-DISC2`."""
    name = name.upper().removeprefix("SUPER-")
    found = (each for each, pattern in _OFFICIAL.items() if re.match(f"({pattern})(?![A-Z])", name))
    return next(found, None)


def language_of_name(name: str) -> str | None:
    """The one language that a file's or a list's name speaks of, as `ODS8` or `svenska-ord` does."""
    words = set(
        re.findall("[a-z]+", unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode().lower())
    )
    found = [each for each in LANGUAGES if words.intersection([each, *_OTHER_NAMES.get(each, "").split()])]
    return language_of_official(name) or (found[0] if len(found) == 1 else None)


@lru_cache(maxsize=64)
def language_of(tiles: TileSet) -> str | None:
    """That of a preset's tiles, or of the preset with the same letters and much the same bag."""
    preset = preset_with(tiles)
    if preset is None:
        sets = {name: Rules.load(name).tiles for name in Rules.presets()}
        near = [
            (bag_difference(tiles, each), name)
            for name, each in sets.items()
            if each.letters == tiles.letters
        ]
        difference, preset = min(near, default=(1.0, ""))
        if difference > SAME_LANGUAGE:
            return None
    own = preset.removeprefix("wordfeud-")
    return own if own in LANGUAGES else ENGLISH


def preset_with(tiles: TileSet) -> str | None:
    """The preset that has just these tiles."""
    name = preset_named("super" if tiles.name == "english_super" else tiles.name)
    return name if name and Rules.load(name).tiles == tiles else None


def bag_difference(one: TileSet, other: TileSet) -> float:
    """The share of a bag that must change to make it like another of the same letters."""
    ours, theirs = sum(one.counts), sum(other.counts)
    return sum(abs(a / ours - b / theirs) for a, b in zip(one.counts, other.counts, strict=True)) / 2


def preset_in(language: str, preset: str = "classic") -> str | None:
    """The preset for the same game in `language`, if the game is played in it."""
    if preset == "classic" or preset in LANGUAGES:
        return "classic" if language == ENGLISH else language
    if preset.startswith("wordfeud"):
        name = "wordfeud" if language == ENGLISH else f"wordfeud-{language}"
        return name if name in Rules.presets() else None
    return preset if language == ENGLISH else None


def names_a_game(rules: Rules | StrPath | None) -> bool:
    """Whether `rules` leaves the language to the word list."""
    return rules is None or (isinstance(rules, str) and rules.lower() in _GAMES)


def rules_for(rules: Rules | StrPath | None, own: TileSet) -> Rules:
    """The rules that a word list is played by, when its `own` tiles are these.

    None gives the preset that has those tiles, but `classic` for any English ones. The name of a game gives
    that game in the list's language, if there is one. Any other rules are taken as they are.
    """
    if rules is not None and not names_a_game(rules):
        return Rules.load(rules)
    language = language_of(own)
    if rules is not None:
        game = str(rules).lower()
        return Rules.load((language and preset_in(language, game)) or game)
    if preset := "classic" if language == ENGLISH else preset_with(own):
        return Rules.load(preset)
    return replace(Rules.load(language or "classic"), name=own.name, tiles=own)


def presets_that_fit(language: str, rules: str) -> list[str]:
    """The game of `rules` in `language`; or if it is not played in that, those that are."""
    if same := preset_in(language, rules if rules in Rules.presets() else "classic"):
        return [same]
    return [name for game in _GAMES if (name := preset_in(language, game))]
