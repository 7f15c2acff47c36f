"""What a score sheet says above its turns: the players, the settings and the title."""

import re
from collections.abc import Sequence

from tilewright.errors import FormatError
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records import header
from tilewright.records.gcg import Pragma
from tilewright.records.sheets.columns import DELIMITERS, cells_of
from tilewright.records.sheets.seating import full_name, name_key

_SETTINGS = {
    "lexicon": "lexicon|dictionary|word list",
    header.OWN_RULES: "rules",
    "title": "title|event|tournament",
    "description": "date|venue|place|round|game|table|board|division|result|final|final score",
    "players": "players",
    "player": "name|opponent|player(?: [1-4])?",
    "first": "first|went first|starts|started",
}
_VERSUS = re.compile(r"\s+(?:vs?\.?|versus|against)\s+", re.IGNORECASE)
_RATING = re.compile(r"\s*\([0-9]{3,4}\)")
_HEADLINE = re.compile(
    r"(?:Round|Game|Table|Board|Division|Week|Match)\b.*|.*\b(?:19|20)[0-9]{2}\b.*|.*\s(?i:vs)\.?\s.*"
)
_IN_A_TURN = re.compile(r"[0-9]|(?:^| )(?:-|(?:pass|exch(?:ange)?|swap)\b)", re.IGNORECASE)
_AFTER_EVENT = re.compile(r"\s*(?:[:,]|\s-)\s+")


def is_headline(line: str) -> bool:
    """Whether it is about the game, even if it could be read as a turn, as `Round 3` can."""
    return bool(_HEADLINE.fullmatch(line))


class Heading:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.settings: list[Pragma] = []
        self.names_head_columns = False
        self._first: Pragma | None = None

    def take_setting(self, line: str, number: int, has_turns: bool) -> bool:
        """Whether the line is one such as `Lexicon: CSW21`."""
        found = re.fullmatch(r"#?([A-Za-z 1-4]{4,11})(?::|(?<=#lexicon) )[\s,;|\"]*(.+)", line)
        key = found and next(
            (key for key, names in _SETTINGS.items() if re.fullmatch(names, found[1].strip().lower())), None
        )
        if not (found and key):
            return False
        value = _RATING.sub("", found[2])
        if key in ("player", "first") and (has_turns or _IN_A_TURN.search(value)):
            return False  # A turn of someone who is called so.
        if key == "players":
            self.name(re.split(rf"\s*[,;&]\s*|\s+and\s+|{_VERSUS.pattern}", value))
        elif key == "player":
            self.name([*self.names, *([] if full_name(value, self.names) else [value])])
        elif key == "first":
            self._first = Pragma(key, value, number)
        else:
            self.settings.append(Pragma(key, line if key == "description" else found[2], number))
        return True

    def take(self, line: str, bare: str, number: int) -> bool:
        """Any other line. Gives whether it names the players."""
        cells = [cell for cell in cells_of(line, max(DELIMITERS, key=line.count)) if cell]
        if not self.names and len(sides := _VERSUS.split(_RATING.sub("", bare))) > 1:
            *event, sides[0] = _AFTER_EVENT.split(sides[0])
            sides[-1], *more = _AFTER_EVENT.split(sides[-1])
            self.name(sides)
            if event or more:
                self.settings.append(Pragma("title", bare, number))
            return True
        if len(cells) == 1:
            cells = re.split(r" {3,}", cells[0])
        if not self.names and 1 < len(cells) <= MAX_PLAYERS and not re.search(r"[0-9]", bare):
            self.name(cells)
            self.names_head_columns = True
            return True
        has_title = header.pragma_named(self.settings, "title")
        self.settings.append(Pragma("description" if has_title else "title", bare, number))
        return False

    def name(self, names: Sequence[str]) -> None:
        if len(names) > MAX_PLAYERS:
            raise FormatError(f"a game has at most {MAX_PLAYERS} players, not {len(names)}")
        self.names = [name.strip() for name in names if name.strip()]
        if len({name_key(name) for name in self.names}) < len(self.names):
            raise FormatError("two players have the same name")

    @property
    def starter(self) -> str:
        """Who is said to have gone first, if anyone is."""
        if self._first is None or not self.names:
            return ""
        if (name := full_name(self._first.text, self.names)) is None:
            players = ", ".join(name[:40] for name in self.names)
            raise FormatError(
                f"line {self._first.line}: {self._first.text[:40]!r} is not one of the players ({players})"
            )
        return name
