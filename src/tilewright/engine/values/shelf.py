"""Where trained values are kept: those that we ship, and the user's own."""

from functools import cache
from pathlib import Path

from tilewright import files
from tilewright.engine.values import stored
from tilewright.engine.values.contents import Contents, game_key
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

SHIPPED = ("classic", "wwf", "wordfeud", "crossplay")
FILE_LIMIT = 256 * files.MEGABYTE
_FOLDER = Path(__file__).with_name("tables")
_SAME_LANGUAGE = 0.12


def own_path(rules: Rules, lexicon: Lexicon) -> Path:
    """Where the values that the user trains for this game go."""
    return files.data_folder() / "leaves" / (game_key(rules, lexicon) + stored.SUFFIX)


def read(path: Path) -> Contents:
    return stored.unpack(files.read_bytes(path, FILE_LIMIT), str(path))


@cache
def shipped(preset: str) -> Contents:
    return read(_FOLDER / f"english-{preset}{stored.SUFFIX}")


def nearest_preset(rules: Rules) -> str | None:
    """The shipped table that suits these rules best, unless their tiles are another language's."""
    presets = [name for name in SHIPPED if (_FOLDER / f"english-{name}{stored.SUFFIX}").exists()]
    if rules.name in presets and rules == Rules.load(rules.name):
        return rules.name
    distances = {name: _distance(rules, Rules.load(name)) for name in presets}
    return min((name for name in presets if distances[name] is not None), key=distances.get, default=None)  # type: ignore[arg-type]


def _distance(rules: Rules, preset: Rules) -> float | None:
    ours, theirs = rules.tiles, preset.tiles
    if (ours.letters, rules.rack_size) != (theirs.letters, preset.rack_size):
        return None
    shares = [[count / sum(tiles.counts) for count in tiles.counts] for tiles in (ours, theirs)]
    mix = sum(abs(one - other) for one, other in zip(*shares, strict=True)) / 2
    if mix > _SAME_LANGUAGE:
        return None
    points = sum(
        share * abs(one - other)
        for share, one, other in zip(shares[0], ours.values, theirs.values, strict=True)
    )
    return (
        mix + points + abs(rules.bingo_bonus - preset.bingo_bonus) / 50 + (rules.layout != preset.layout) / 10
    )
