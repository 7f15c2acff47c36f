"""What requests share. Rules and lexicons are looked up here alone, and never as the names of files."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tilewright.errors import FormatError, IllegalMoveError
from tilewright.game import cgp, referee
from tilewright.game.draft import Draft, draft_of
from tilewright.game.move import Move
from tilewright.game.position import Position, read_cgp, state_of
from tilewright.kernel.constants import MAX_RACK, MAX_SIDE
from tilewright.records.header import rules_from_text
from tilewright.rules.ruleset import Rules, preset_named
from tilewright.storage import defaults
from tilewright.web.answers import FAULTS_NAMED
from tilewright.web.work import MOST_SECONDS
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon
from tilewright.words.pairing import Defaults, Pairing, pair, rules_of

RULES_HELP = "A preset, or the text of a rule file. `classic` and `wordfeud` follow the list's language."
OWN_RULES_HELP = f"{RULES_HELP} The default is the list's own."
LEXICON_HELP = "The name of an installed word list."
ENCODING_HELP = "Such as cp1250. The default is Unicode, or else the code page that suits the tiles."
RAW_BODY: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}
}
_MANY_KEYS = 10

RulesText = Annotated[str, Field(max_length=20_000)]
Name = Annotated[str, Field(max_length=100)]
Seconds = Annotated[float, Field(gt=0, le=MOST_SECONDS, description=f"The time limit, up to {MOST_SECONDS}.")]


def installed_name(name: str) -> str:
    """`name`, if `Lexicon.load` will take it for an installed list and not for a path."""
    if not stored.find(name):
        raise FormatError(
            f"there is no word list {name[:60]!r}; the lists are {', '.join(Lexicon.installed())}"
        )
    return name


def installed_defaults() -> Defaults:
    """The user's defaults, but for a file of words, which no request could name."""
    found, _ = defaults.usable()
    return found if stored.find(found.lexicon or "") else replace(found, lexicon=None)


def rules_in(text: str | None) -> Rules | str | None:
    """A preset's name stays one, since it may leave the language to the word list."""
    return None if text is None else text.lower() if preset_named(text) else rules_from_text(text)


def game_named(rules: str | None, lexicon: str | None) -> Pairing:
    return pair(rules_in(rules), None if lexicon is None else installed_name(lexicon))


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _with_few_unknown_keys(cls, given: object) -> object:
        """Each unknown key would cost an error of a kilobyte, and a refusal names only the first few."""
        if not isinstance(given, dict) or len(given) <= _MANY_KEYS:
            return given
        known = cls.model_fields
        unknown = islice((key for key in given if key not in known), FAULTS_NAMED)
        return {key: given[key] for key in (*known, *unknown) if key in given}


class Placement(Question):
    row: int = Field(ge=0, lt=MAX_SIDE)
    column: int = Field(ge=0, lt=MAX_SIDE)
    tile: str = Field(min_length=1, max_length=6)


MoveGiven = Annotated[str, Field(max_length=200)] | Annotated[list[Placement], Field(max_length=MAX_RACK)]
Included = Annotated[
    list[MoveGiven],
    Field(max_length=20, description="Moves to value too, phonies or not, if they can be made."),
]
MOVE_HELP = "Text such as `8G (HAND)Y`, `exchange QUV` or `pass`; or the new tiles, counting from 0."


def read_move(position: Position, given: MoveGiven) -> Move:
    """A move that is legal, though it may be a phony."""
    if isinstance(given, str):
        return position.parse_move(given, allow_phony=True)
    move = referee.place(state_of(position), [(each.row, each.column, each.tile) for each in given])
    return referee.check(state_of(position), move, allow_phony=True)


def possible_moves(position: Position, given: list[MoveGiven]) -> list[Move]:
    """Those that can be made, each once. A move that was kept from another rack may no longer be."""
    moves = []
    for each in given:
        with suppress(IllegalMoveError):
            moves.append(read_move(position, each))
    return list(dict.fromkeys(moves))


class AboutPosition(Question):
    cgp: str | None = Field(None, description="The position. The default is the empty board.")
    rules: RulesText | None = Field(None, description=f"{RULES_HELP} The default is what the CGP names.")
    lexicon: Name | None = Field(None, description=f"{LEXICON_HELP} The default is what the CGP names.")
    layout: list[Name] | None = Field(
        None,
        max_length=MAX_SIDE,
        description="Premium squares in place of those of `rules`: a string for each row, of `.dtqDTQ#`.",
    )

    def position(self) -> Position:
        if self.cgp is None:
            return Position(*pair(self._rules(), self._lexicon())[:2])
        return read_cgp(self.cgp, self._rules(), self._lexicon())[0]

    def draft(self) -> tuple[Draft, list[str]]:
        """The board, though it may be impossible, and warnings about its CGP."""
        if self.cgp is None:
            return Draft.from_position(self.position()), []
        state, warnings = cgp.read(self.cgp, self._rules(), self._lexicon())
        return draft_of(state), warnings

    def _lexicon(self) -> str | None:
        return None if self.lexicon is None else installed_name(self.lexicon)

    def _rules(self) -> Rules | str | None:
        rules = rules_in(self.rules)
        return (
            rules if self.layout is None else cgp.with_premiums(rules_of(rules, self._lexicon()), self.layout)
        )
