"""Players: making one from a spec such as `static:leaves=FILE`, and letting it take its turn in a game."""

import ast
import math
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from tilewright.control import thread_count
from tilewright.errors import FormatError, LimitError, TilewrightError
from tilewright.game.move import Move
from tilewright.game.position import Position
from tilewright.players.bots import Bot, Code
from tilewright.players.champion import Champion
from tilewright.players.levels import Amateur, Engine, Greedy, Learned, Static
from tilewright.players.outside import is_outside, outside
from tilewright.players.protocol import Contestant

_MOST_FOR_STRANGERS = {"seconds": 60, "clock": 120}
"""No move takes more than half of a clock."""


class Player(Protocol):
    """Anything that chooses moves. Wherever one is taken, a plain function of the position works too."""

    def choose(self, position: Position) -> Move | str:
        """A legal move, or its text. `position` holds only what a person in this seat could see."""


PlayerLike = str | Player | type[Player] | Callable[[Position], Move | str]


class Level(NamedTuple):
    engine: Engine
    options: tuple[str, ...]
    description: str


LEVELS = {
    level.engine.name: level
    for level in (
        Level(
            Amateur("beginner", "english-d2", recall=0.6, attention=0.5, insight=0.6, minds_leave=False),
            ("seed",),
            "Knows only the commonest words, and misses a lot.",
        ),
        Level(
            Amateur("casual", "english-d1", recall=0.72, attention=0.75, insight=0.82, minds_leave=False),
            ("seed",),
            "Plays everyday words for their score.",
        ),
        Level(
            Amateur("club", "english-d0", recall=0.87, attention=0.9, insight=0.92, minds_leave=True),
            ("seed",),
            "Knows a desk dictionary and minds its leave, but misses some plays.",
        ),
        Level(Greedy("greedy"), (), "Knows every word, and takes the top score."),
        Level(Static("static"), ("leaves",), "Knows every word, and weighs the score against the leave."),
        Level(
            Learned("learned"),
            ("network", "leaves"),
            "Weighs the board and the lead too, with a trained network and no search.",
        ),
        Level(
            Champion("champion"),
            ("seconds", "clock", "threads", "inference", "network", "leaves", "seed"),
            "Looks ahead by simulation, and solves endgames.",
        ),
    )
}
"""The built-in players, weakest first."""


def player(spec: PlayerLike) -> Contestant:
    """The player that `spec` names, or a function, class or object of your own as a checked player.

    A spec is `NAME`, `FILE.py:NAME` or `MODULE:NAME`, and then perhaps `:OPTION=VALUE,OPTION=VALUE`; or it is
    `ucgi:command=PROGRAM`. It can name code to run, so never take one from a stranger.
    The result has `name` and `choose`.
    """
    if isinstance(made := unloaded(spec), Bot):
        made.check()
    return made


def unloaded(spec: PlayerLike) -> Contestant:
    """As `player`, but none of a bot's code is run yet."""
    if isinstance(spec, Contestant):
        return spec
    if not isinstance(spec, str):
        return Bot(getattr(spec, "__name__", type(spec).__name__), spec)
    if is_built_in(spec):
        return _engine(spec)
    if is_outside(spec):
        return outside(spec)
    if found := re.fullmatch(r"(.+?\.py|\w+(?:\.\w+)*):(\w+)(?::(.*))?", spec):
        place, name, options = found.groups("")
        code = Code.in_file(place, name) if place.endswith(".py") else Code.in_module(place, name)
        return Bot(spec, code, {key: _literal(text) for key, text in _options(spec, options).items()})
    raise FormatError(f"{_unknown(spec)}, or your own as FILE.py:NAME, MODULE:NAME or ucgi:command=PROGRAM")


def is_built_in(spec: str) -> bool:
    return spec.partition(":")[0].strip().lower() in LEVELS


def built_in(spec: str) -> Engine:
    """As `player`, for a spec from a stranger: it can name no file and no code, and no long clock."""
    if not is_built_in(spec):
        raise FormatError(_unknown(spec))
    engine = _engine(spec, forbidden=("leaves", "network"))
    for option, most in _MOST_FOR_STRANGERS.items():
        if (getattr(engine, option, None) or 0) > most:
            raise LimitError(f"{spec}: {option} is past the limit of {most}")
    return engine


def seat_names(specs: Sequence[str]) -> list[str]:
    """Short names for a score sheet, numbered where they would be the same."""
    names = [_short_name(spec) for spec in specs]
    return [f"{name} {seat}" if names.count(name) > 1 else name for seat, name in enumerate(names, 1)]


def _short_name(spec: str) -> str:
    name = re.sub(r":\s*\w+\s*=.*", "", spec).rpartition(":")[2]
    return "".join(filter(str.isprintable, name)).strip()[:30] or "bot"


def _unknown(spec: str) -> str:
    return f"there is no player {spec[:80]!r}: the players are {', '.join(LEVELS)}"


def _engine(spec: str, forbidden: tuple[str, ...] = ()) -> Engine:
    name, _, text = spec.partition(":")
    level = LEVELS[name.strip().lower()]
    allowed = [option for option in level.options if option not in forbidden]
    settings: dict[str, Any] = {}
    for key, value in _options(spec, text).items():
        if key not in allowed:
            known = f"its options are {', '.join(allowed)}" if allowed else "it has none"
            raise FormatError(f"{level.engine.name} has no option {key[:40]!r}: {known}")
        read, wanted = _READERS[key]
        try:
            settings[key] = read(value)
        except TilewrightError as error:
            raise type(error)(f"{spec[:200]}: {error}") from None
        except (ValueError, KeyError):
            raise FormatError(f"{spec[:200]}: {key} must be {wanted}, not {value[:40]!r}") from None
    return replace(level.engine, name=spec.strip(), **settings)


def _options(spec: str, text: str) -> dict[str, str]:
    """A comma starts a new option only before `NAME=`, so a file's name may hold one."""
    options: dict[str, str] = {}
    for part in re.split(r",(?=\s*\w+\s*=)", text) if text.strip() else ():
        key, _, value = map(str.strip, part.partition("="))
        if not value:
            raise FormatError(f"{spec[:200]}: write each option as NAME=VALUE, not {part[:40]!r}")
        if key in options:
            raise FormatError(f"{spec[:200]}: the option {key[:40]} is given twice")
        options[key] = value
    return options


def _literal(text: str) -> object:
    """A number or a truth value if the text is one, and otherwise the text."""
    try:
        value = ast.literal_eval(text.capitalize())
    except (ValueError, SyntaxError, TypeError):
        return text
    return value if isinstance(value, int | float) else text


def _seconds(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)


_READERS: dict[str, tuple[Callable[[str], object], str]] = {
    "seed": (int, "a whole number"),
    "seconds": (_seconds, "a number from 0"),
    "clock": (_seconds, "a number from 0"),
    "threads": (lambda text: thread_count(int(text)), "a whole number"),
    "inference": (lambda text: {"true": True, "false": False}[text.lower()], "true or false"),
    "network": (os.path.expanduser, "a file"),
    "leaves": (os.path.expanduser, "a file"),
}
