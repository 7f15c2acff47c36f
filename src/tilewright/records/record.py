"""Game records: reading them from GCG or a score sheet, making them from a game, and writing them."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilewright import files
from tilewright.errors import FormatError, TilewrightError, whole_number
from tilewright.files import StrPath
from tilewright.game.game import Game, score_line
from tilewright.game.move import Move
from tilewright.game.position import Position
from tilewright.game.state import State
from tilewright.locks import cached_property
from tilewright.notices import Notice
from tilewright.records import gcg, header, saved
from tilewright.records.gcg import Line, Pragma
from tilewright.records.history import lines_of
from tilewright.records.nicks import with_own_nicks
from tilewright.records.portable import NO_START, Portable, without_brackets
from tilewright.records.replay import Replay
from tilewright.records.rule_choice import are_named, choose_rules, likely_tiles
from tilewright.records.turn import Turn
from tilewright.rules.languages import names_a_game
from tilewright.rules.ruleset import Rules
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon
from tilewright.words.pairing import NO_DEFAULTS, Defaults, RulesLike, pair

Answers = Mapping[int, Move | str]
"""By turn, the square or the whole play that a score sheet leaves open."""


class _WordList(NamedTuple):
    """How a record came by its lexicon."""

    is_given: bool
    is_assumed: bool
    """The file names none, and its tiles are English."""
    is_lacking: bool
    """None is installed for its language."""
    is_trusted: bool


class Record:
    """A game as it was written down, finished or not. Get one from `load` or a `from_` method.

    Recorded scores and phonies stand. `warnings` lists what looked wrong, or had to be assumed.
    """

    def __init__(
        self,
        lines: Sequence[Line],
        rules: RulesLike,
        lexicon: Lexicon | StrPath | None,
        warnings: list[str],
        defaults: Defaults = NO_DEFAULTS,
    ) -> None:
        self._seats = header.read_seats(lines)
        lines = with_own_nicks(lines, self._seats, warnings)
        self.rules = choose_rules(lines, self._seats, rules, lexicon, warnings)
        if lexicon is None:
            self.lexicon, is_trusted = header.choose_lexicon(lines, self.rules, defaults, warnings)
        else:
            _, self.lexicon, notices = pair(self.rules, lexicon)
            warnings, is_trusted = warnings + notices, True
        is_assumed = lexicon is None and not header.text_of(lines, "lexicon")
        is_lacking = not (is_trusted or header.is_english(self.rules)) and self.lexicon.name == stored.DEFAULT
        is_trusted &= header.judges_words(lines, warnings)
        self._word_list = _WordList(lexicon is not None, is_assumed and is_trusted, is_lacking, is_trusted)
        self._replay = Replay(lines, self._seats, self.rules, self.lexicon, is_trusted)
        self.players = tuple(seat.name for seat in self._seats)
        """Full names, in the order of the seats."""
        self.scores = tuple(self._replay.totals)
        """Each player's last recorded total."""
        turns = self._replay.turns
        self.turns: tuple[Turn, ...] = tuple(map(_given_the_benefit, turns) if is_assumed else turns)
        self.is_over = self._replay.is_over
        self.title = header.text_of(lines, "title")
        self.warnings = tuple(warnings + self._replay.warnings)

    @classmethod
    def load(
        cls,
        path: StrPath,
        *,
        rules: Rules | StrPath | None = None,
        lexicon: Lexicon | StrPath | None = None,
        encoding: str | None = None,
        answers: Answers | None = None,
    ) -> "Record":
        """The game in a GCG file, a score sheet or a saved game. The arguments replace what the file names.

        `answers` are for a score sheet: see `from_sheet`.
        """
        content = files.read_bytes(path)
        return read_record(content, str(path), rules, lexicon, encoding, kind=cls, answers=answers)

    @classmethod
    def from_gcg(
        cls,
        text: str | bytes,
        *,
        rules: Rules | StrPath | None = None,
        lexicon: Lexicon | StrPath | None = None,
        encoding: str | None = None,
    ) -> "Record":
        """The game in GCG text or bytes. The text cannot cause a file of its choice to be opened."""
        if isinstance(text, str):
            text, encoding = text.encode(errors="replace"), "utf-8"
        return read_record(text, None, rules, lexicon, encoding, kind=cls)

    @classmethod
    def from_sheet(
        cls,
        text: str,
        *,
        rules: Rules | StrPath | None = None,
        lexicon: Lexicon | StrPath | None = None,
        answers: Answers | None = None,
    ) -> "Record":
        """The game on a score sheet, with lines such as `8D WINDY 32` or just `WINDY 32`.

        A missing square is found from the word, the score and the later plays. Where several fit, this raises
        `AmbiguousSheetError`: call again with `answers`, which give a square or a play for such turns.
        """
        text = files.decode_text(text.encode(errors="replace"), "the score sheet", "utf-8")
        return _from_sheet(text, rules, lexicon, [], NO_DEFAULTS, cls, answers or {})

    @classmethod
    def from_game(cls, game: Game) -> "Record":
        """The record of a game so far. It shows every rack."""
        return cls(lines_of(game), game.rules, game.lexicon, [])

    def position(self, turn: int | None = None) -> Position:
        """The position before a turn, as its player saw it; with no `turn`, the last position.

        Turns count from 1, and the one after the last is allowed. `last_move` is the move before.
        """
        turn = None if turn is None else whole_number("a turn", turn)
        if turn is None or turn == len(self.turns) + 1:
            return self._replay.final_position
        if not 1 <= turn <= len(self.turns):
            raise FormatError(f"there is no turn {turn}: choose one from 1 to {len(self.turns) + 1}")
        return self.turns[turn - 1].position

    def to_gcg(self, *, portable: bool = False, brackets: bool = True) -> str:
        """The record as GCG. It loses nothing, unless `portable` limits it to what other programs read.

        MAGPIE needs the `brackets` of Catalan's `[NY]`, and Macondo cannot read them. Without them, a tile
        keeps its brackets only if it could be taken for two others, as Spanish `[CH]` could.
        """
        if portable and self._replay.start:
            raise FormatError(f"there is no portable GCG of this game: it would lack {NO_START}")
        lines = self._portable.lines if portable else self._lines
        return gcg.write(lines if brackets else without_brackets(lines, self.rules.tiles))

    @property
    def not_portable(self) -> tuple[str, ...]:
        """What `portable=True` leaves out or changes."""
        return (NO_START,) if self._replay.start else tuple(self._portable.left_out)

    def save(self, path: StrPath, *, portable: bool = False, brackets: bool = True) -> None:
        """Write `to_gcg` to a file, gzipped if its name ends in .gz."""
        content = self.to_gcg(portable=portable, brackets=brackets).encode(errors="replace")
        files.write_atomically(path, files.packed_for(path, content))

    def as_dict(self) -> dict[str, object]:
        return {
            "title": self.title,
            "players": list(self.players),
            "scores": list(self.scores),
            "is_over": self.is_over,
            "rules": self.rules.name,
            "lexicon": self.lexicon.name,
            "cgp": self.position().to_cgp(),
            "warnings": list(self.warnings),
            "turns": [turn.as_dict() for turn in self.turns],
        }

    def __repr__(self) -> str:
        result = score_line(self.players, self.scores)
        return f"<Record {result}: {len(self.turns)} turns>"

    @cached_property
    def _portable(self) -> Portable:
        return Portable(self._lines, self._seats, self._replay)

    @cached_property
    def _lines(self) -> list[Line]:
        """The lines as they were read, after pragmas for the players and for what the file did not say."""
        lines = self._replay.lines
        added: list[Line] = [*header.seat_pragmas(self._seats)]
        stale = [pragma.key for pragma in header.seat_pragmas(self._seats)]
        if self._needs_lexicon_pragma:
            added.append(Pragma("lexicon", self.lexicon.name))
        if not are_named(self.rules, [*lines, *added]):
            added += header.rule_pragmas(self.rules) or [Pragma("tile-distribution", "english")]
            stale += header.RULE_KEYS
        return added + [line for line in lines if not (isinstance(line, Pragma) and line.key in stale)]

    @property
    def _needs_lexicon_pragma(self) -> bool:
        """Other programs stop at the default list's name, so it is written only where it says something."""
        if not self._word_list.is_given or header.text_of(self._replay.lines, "lexicon"):
            return False
        is_default = self.lexicon.name == stored.DEFAULT and header.is_english(self.rules)
        return not is_default or any(_given_the_benefit(turn).unlisted for turn in self.turns)


def read_record(
    content: bytes,
    name: str | None,
    rules: RulesLike = None,
    lexicon: Lexicon | StrPath | None = None,
    encoding: str | None = None,
    defaults: Defaults = NO_DEFAULTS,
    kind: type[Record] = Record,
    answers: Answers | None = None,
) -> Record:
    """The game in a file's content. An error in it begins with the file's `name`, if there is one."""
    rules = rules if rules is None or names_a_game(rules) else Rules.load(rules)
    warnings: list[str] = []
    try:
        content = files.unpack(content, files.SMALL_FILE_LIMIT, "the game record")
        if content.startswith(b"PK\x03\x04"):
            raise FormatError("this is a zip archive or a workbook: unpack its games, or save it as CSV")
        if content.isascii() and not encoding:
            encoding = "ascii"
        tiles = Rules.load().tiles if encoding else likely_tiles(gcg.pragmas_in(content), rules, lexicon)
        text, warnings = gcg.decode(content, encoding, tiles)
        if not saved.is_saved_game(text):
            if _is_sheet(text):
                return _from_sheet(text, rules, lexicon, warnings, defaults, kind, answers or {})
            return kind(gcg.read(text), rules, lexicon, warnings, defaults)
        game = _saved_game(text, lexicon)
        return kind(lines_of(game), rules or game.rules, game.lexicon if lexicon is None else lexicon, [])
    except TilewrightError as error:
        doubts = [each for each in warnings if isinstance(each, Notice)]
        if name is None and not doubts:
            raise
        cause = f"{error}; {doubts[0]}: name its encoding, or save it as UTF-8" if doubts else str(error)
        error.args = (cause if name is None else f"{name}: {cause}",)
        raise error from None


def _is_sheet(text: str) -> bool:
    if gcg.has_marks(text):
        return False
    from tilewright.records.sheets.text import has_plays

    return has_plays(text)


def _from_sheet(
    text: str,
    rules: RulesLike,
    lexicon: Lexicon | StrPath | None,
    warnings: list[str],
    defaults: Defaults,
    kind: type[Record],
    answers: Answers,
) -> Record:
    from tilewright.records.sheets.squares import with_squares
    from tilewright.records.sheets.text import read

    lines = read(text, warnings)
    pragmas = [line for line in lines if isinstance(line, Pragma)]
    unplayed = Record(pragmas, rules, lexicon, [], defaults)
    empty = State.empty(unplayed.rules, unplayed.lexicon, len(unplayed.players))
    nicks = [seat.nick for seat in header.read_seats(pragmas)]
    lines = with_squares(lines, empty, nicks, not lacks_word_list(unplayed), answers, warnings)
    return kind(lines, rules, lexicon, warnings, defaults)


def has_optional_brackets(record: Record) -> bool:
    """Whether `brackets` makes a difference to its portable form."""
    return record.to_gcg(portable=True) != record.to_gcg(portable=True, brackets=False)


def replay_of(record: Record) -> Replay:
    return record._replay  # noqa: SLF001


def assumes_english(record: Record) -> bool:
    """Whether the default lexicon is used only because the file names none."""
    return record._word_list.is_assumed  # noqa: SLF001


def knows_word_list(record: Record) -> bool:
    """Whether its lexicon is the one that the game was played with, and neither a guess nor a stand-in."""
    return record._word_list.is_trusted and not assumes_english(record)  # noqa: SLF001


def lacks_word_list(record: Record) -> bool:
    """Whether the default lexicon stands in for that of another language, so that no move can be judged."""
    return record._word_list.is_lacking  # noqa: SLF001


def rack_notice(record: Record, turn: int | None) -> str:
    """A `Notice` for someone who analyses `record.position(turn)` without its whole rack; else empty."""
    position = record.position(turn)
    if turn is not None and position is not record.position():
        is_known = record.turns[turn - 1].rack_known
    elif record.is_over:
        return Notice("record_over", "the game is over")
    else:
        is_known = replay_of(record).final_rack_known
    part = f"only part of the rack ({position.rack})" if position.rack else "no rack"
    return (
        "" if is_known else Notice("partial_rack", f"the record has {part} at this turn", rack=position.rack)
    )


def _saved_game(text: str, lexicon: Lexicon | StrPath | None) -> Game:
    """`lexicon` may be the one that the game was played with, or another to judge it by."""
    try:
        return saved.load_game(text, lexicon=lexicon)
    except TilewrightError:
        if lexicon is not None:
            with contextlib.suppress(TilewrightError):
                return saved.load_game(text)
        raise


def _given_the_benefit(turn: Turn) -> Turn:
    """With the lexicon a guess, a word is a phony only if it alone can explain a withdrawal."""
    if not turn.phonies or (turn.withdrawn and len(turn.phonies) == 1):
        return turn
    return replace(turn, phonies=(), unlisted=turn.phonies)
