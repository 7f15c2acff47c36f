"""Which rules and which word list go together. The library, the commands and the web app all ask here."""

import contextlib
import warnings
from dataclasses import dataclass
from typing import NamedTuple

from tilewright.errors import FormatError
from tilewright.files import StrPath
from tilewright.notices import Notice
from tilewright.rules.languages import ENGLISH, language_of, names_a_game, preset_in, rules_for
from tilewright.rules.ruleset import Rules, preset_named
from tilewright.rules.tiles import TileSet
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon, Words, label_of, notices_of, own_tiles, spelled_for

RulesLike = Rules | StrPath | None


@dataclass(frozen=True)
class Defaults:
    """The list and the rules that a user prefers. Each gives way to a choice that it does not fit."""

    lexicon: str | None = None
    rules: Rules | str | None = None


NO_DEFAULTS = Defaults()


class Pairing(NamedTuple):
    rules: Rules
    lexicon: Lexicon
    notices: list[Notice]


def pair(rules: RulesLike, lexicon: Words | None, defaults: Defaults = NO_DEFAULTS) -> Pairing:
    """The rules, the list as their tiles spell it, and what is amiss. What is None follows from the other."""
    if lexicon is None:
        lexicon = list_of(rules, defaults)
    rules = rules_of(rules, lexicon, defaults)
    words = spelled_for(lexicon, rules.tiles)
    return Pairing(rules, words, [] if words is lexicon else notices_of(words, lexicon))


def rules_of(rules: RulesLike, lexicon: Words | None, defaults: Defaults = NO_DEFAULTS) -> Rules:
    """The rules of `pair`, without its list."""
    if rules is not None and not names_a_game(rules):
        return Rules.load(rules)
    own = own_tiles(list_of(rules, defaults) if lexicon is None else lexicon)
    return rules_for(rules or _preferred(defaults.rules, own), own)


def paired(rules: RulesLike, lexicon: Words) -> tuple[Rules, Lexicon]:
    """`pair`, for a public function: its caller is warned of what is amiss."""
    found = pair(rules, lexicon)
    for notice in found.notices:
        warnings.warn(notice, stacklevel=3)
    return found.rules, found.lexicon


def list_for(tiles: TileSet, defaults: Defaults = NO_DEFAULTS) -> str:
    """The list for when only the tiles are known: the default, or one in their language, or `english`."""
    language = language_of(tiles)
    if defaults.lexicon and _suits(own_tiles(defaults.lexicon), tiles):
        return defaults.lexicon
    found = []
    for path in stored.own_files() if language != ENGLISH else ():
        try:
            label = stored.label_at(path)
        except FormatError:
            continue
        if label.tiles == tiles or (language and language_of(label.tiles) == language):
            found.append((label.tiles != tiles, path.stem))
    return min(found, default=(False, stored.DEFAULT))[1]


def everyday_list(rules: RulesLike, defaults: Defaults, english: str) -> str:
    """The list that `pair` would choose, but the one named `english` in place of the whole bundled one."""
    chosen = list_of(rules, defaults)
    return english if chosen == stored.DEFAULT != defaults.lexicon else chosen


def may_be_in(lexicon: str, rules: RulesLike) -> bool:
    """Whether a list that was added with no language uses letters that only such tiles have, as Ñ."""
    path = stored.find(lexicon)
    if rules is None or path is None or path not in stored.own_files() or stored.label_at(path).language:
        return False
    with contextlib.suppress(FormatError):
        found = pair(rules, lexicon)
        return not found.notices and not "".join(label_of(found.lexicon).letters).isascii()
    return False


def _suits(own: TileSet, tiles: TileSet) -> bool:
    language = language_of(tiles)
    return language_of(own) == language if language else own.letters == tiles.letters


def list_of(rules: RulesLike, defaults: Defaults) -> str:
    """The list that `pair` chooses when it is given none."""
    if not names_a_game(rules):
        return list_for(Rules.load(rules or "classic").tiles, defaults)
    usual = defaults.lexicon or (
        list_for(Rules.load(defaults.rules).tiles) if defaults.rules else stored.DEFAULT
    )
    is_played = (
        rules is None or preset_in(language_of(own_tiles(usual)) or "", str(rules).lower()) in Rules.presets()
    )
    return usual if is_played else stored.DEFAULT


def _preferred(rules: Rules | str | None, own: TileSet) -> RulesLike:
    """The preferred game, in the language of a list with these tiles; None if it is not played in that."""
    if rules is None:
        return None
    if isinstance(rules, str) and (preset := preset_named(rules)):
        language = language_of(own)
        return preset_in(language, preset) if language else None
    loaded = Rules.load(rules)
    return loaded if _suits(own, loaded.tiles) else None
