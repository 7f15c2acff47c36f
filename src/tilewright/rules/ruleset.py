"""Rule sets: a layout, a tile set, and the numbers that say how a game is played and ends."""

import os
import tomllib
from dataclasses import KW_ONLY, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tilewright import files
from tilewright.errors import FormatError, TilewrightError, check_name, check_number
from tilewright.kernel.constants import MAX_RACK
from tilewright.rules import rule_file
from tilewright.rules.layout import Layout
from tilewright.rules.tiles import TileSet

CHALLENGE_RULES = (
    "void",
    "single",
    "double",
    "5pt",
    "10pt",
    "triple",
    "5pt-word",
    "10pt-word",
    "10pt-penalty",
)
_PRESETS = tuple(
    """classic super wwf wordfeud crossplay french german spanish catalan polish norwegian dutch
    swedish danish italian portuguese finnish turkish slovene romanian wwf-11
    wordfeud-dutch wordfeud-swedish wordfeud-norwegian wordfeud-danish wordfeud-german wordfeud-french
    wordfeud-spanish wordfeud-portuguese wordfeud-finnish""".split()  # noqa: SIM905
)
_IN_ENGLISH = {"english": "classic", "wordfeud-english": "wordfeud"}
_RANGES = {
    "rack_size": (1, MAX_RACK),
    "bingo_bonus": (0, 1000),
    "exchange_minimum": (0, 1000),
    "out_bonus": (0, 2),
    "out_penalty": (0, 1),
    "scoreless_limit": (0, 100),
    "pass_limit": (0, 100),
    "stall_penalty": (0, 2),
}


@dataclass(frozen=True, repr=False)
class Rules:
    """Everything about a game but its words. `Rules.load` gives a preset or reads a rule file."""

    name: str
    layout: Layout
    tiles: TileSet
    _: KW_ONLY
    rack_size: int = 7
    bingo_bonus: int = 50
    """Added for playing `rack_size` tiles at once."""
    exchange_minimum: int = 7
    """The fewest tiles in the bag that allow an exchange, which never takes more than the bag holds."""
    challenge: str = "double"
    out_bonus: int = 2
    """Going out gains this many times the value of the others' leftover tiles."""
    out_penalty: int = 0
    """The others then lose this many times the value of their own."""
    scoreless_limit: int = 6
    """Scoreless turns in a row that end the game; 0 for no limit."""
    pass_limit: int = 0
    """Passes in a row that end the game; 0 for no limit."""
    stall_penalty: int = 1
    """At either limit, each player loses this many times the value of their own tiles."""
    last_turns: bool = False
    """Once the bag is empty each player has one more turn, and going out ends nothing sooner."""

    def __post_init__(self) -> None:
        check_name("the rule set's name", self.name)
        if not (isinstance(self.layout, Layout) and isinstance(self.tiles, TileSet)):
            raise FormatError("rules need a Layout and a TileSet")
        for setting, (low, high) in _RANGES.items():
            object.__setattr__(self, setting, check_number(setting, getattr(self, setting), low, high))
        if self.challenge not in CHALLENGE_RULES:
            raise FormatError(
                f"challenge must be one of {', '.join(CHALLENGE_RULES)}, not {self.challenge!r}"
            )
        if not isinstance(self.last_turns, bool):
            raise FormatError(f"last_turns must be true or false, not {self.last_turns!r}")
        if not (self.scoreless_limit or self.pass_limit):
            raise FormatError("scoreless_limit and pass_limit cannot both be 0: a game might never end")

    @staticmethod
    def presets() -> tuple[str, ...]:
        """The names of the presets."""
        return _PRESETS

    @classmethod
    def load(cls, source: "Rules | files.StrPath" = "classic") -> "Rules":
        """A preset by its name, or the rule file at a path. A `Rules` is returned as it is."""
        if isinstance(source, Rules):
            return source
        if isinstance(source, str) and (preset := preset_named(source)):
            return _preset(preset)
        if not os.path.exists(source):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise FormatError(
                f"there is no preset or rule file {str(source)!r}; the presets are {', '.join(cls.presets())}"
            )
        path = Path(source)
        if path.suffix.lower() in (".quackle_alphabet", ".csv"):
            raise FormatError(
                f"{path} holds only tiles: name it in a rule file, with the line tiles.file = {path.name!r}"
            )
        text = rule_file.read_text(path)
        try:
            return _from_table(rule_file.parse(text), path.stem[:100], path.parent)
        except TilewrightError as error:
            raise type(error)(f"{path}: {error}") from None

    @classmethod
    def from_toml(cls, text: str) -> "Rules":
        """The rules in the text of a rule file. Unlike a file, the text may name no other file."""
        return _from_table(rule_file.parse(text), "custom", None)

    def to_toml(self) -> str:
        """A complete rule file, which `from_toml` reads back as equal rules."""
        settings = {key: getattr(self, key) for key in ("name", *rule_file.SETTINGS)}
        return rule_file.write(settings, self.layout, self.tiles)

    def __repr__(self) -> str:
        return f"Rules.load({self.name!r})" if is_preset(self) else f"Rules.from_toml({self.to_toml()!r})"


def preset_named(name: str) -> str | None:
    """The preset that a name stands for, in any case."""
    name = name.lower()
    return name if name in _PRESETS else _IN_ENGLISH.get(name)


def in_english(preset: str) -> str:
    """A name for the preset that no word list turns into another language's."""
    return next((name for name, same in _IN_ENGLISH.items() if same == preset), preset)


def is_preset(rules: Rules) -> bool:
    """Whether these are a preset's rules under its name, with nothing changed."""
    return rules.name in Rules.presets() and rules == _preset(rules.name)


def _from_table(table: dict[str, Any], name: str, folder: Path | None) -> Rules:
    rule_file.check(table)
    base_name = preset_named(table.get("base", "classic"))
    if base_name is None:
        raise FormatError(f"base must be a preset ({', '.join(Rules.presets())}), not {table['base']!r}")
    base = _preset(base_name)
    name = table.get("name", name)
    table["challenge"] = table.get("challenge", base.challenge).lower()
    return Rules(
        name,
        rule_file.read_layout(table.get("board", {}), base.layout, folder),
        rule_file.read_tiles(table.get("tiles", {}), base.tiles, name, folder),
        **{key: table.get(key, getattr(base, key)) for key in rule_file.SETTINGS},
    )


@cache
def _preset(name: str) -> Rules:
    table = tomllib.loads((Path(__file__).parent / "presets" / f"{name}.toml").read_text("utf-8"))
    if name != "classic":
        return _from_table(table, name, None)
    return Rules(
        name,
        Layout.from_rows(table["board"]["rows"]),
        rule_file.read_tiles(table["tiles"], None, name, None),
        **{key: table[key] for key in rule_file.SETTINGS},
    )
