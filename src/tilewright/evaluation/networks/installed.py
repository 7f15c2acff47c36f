"""Where networks are kept: those that we ship, and the user's own."""

from functools import cache
from pathlib import Path

from tilewright import files
from tilewright.evaluation.networks.weights import SUFFIX, Weights, unpack
from tilewright.evaluation.values.contents import game_key
from tilewright.evaluation.values.installed import nearest_preset
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

SHIPPED = ("classic", "wwf", "wordfeud", "crossplay")
FILE_LIMIT = 4 * files.MEGABYTE
_FOLDER = Path(__file__).with_name("shipped")


def own_path(rules: Rules, lexicon: Lexicon) -> Path:
    """Where the network that the user trains for this game goes."""
    return files.data_folder() / "networks" / (game_key(rules, lexicon) + SUFFIX)


def read(path: files.StrPath) -> Weights:
    return unpack(files.read_bytes(path, FILE_LIMIT), str(path))


@cache
def shipped(preset: str) -> Weights:
    return read(_FOLDER / f"english-{preset}{SUFFIX}")


def nearest_shipped(rules: Rules) -> str | None:
    """The preset whose network serves these rules, if they have racks of seven from English tiles.

    Matches show that a network still helps with another word list, board or tile set: see docs/benchmarks.md.
    """
    preset = nearest_preset(rules)
    return preset if preset in SHIPPED else None
