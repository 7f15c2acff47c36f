"""The options that commands share, and reading what they name: a lexicon, a position, a batch."""

import codecs
import functools
import inspect
import math
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from tilewright import files
from tilewright.cli import output
from tilewright.errors import FormatError, LimitError, TilewrightError

if TYPE_CHECKING:
    from tilewright.game.position import Position
    from tilewright.records.record import Record
    from tilewright.rules.tiles import TileSet
    from tilewright.words.lexicon import Lexicon

_BATCH_LIMIT = 256 * files.MEGABYTE
_LINE_LIMIT = files.MEGABYTE
_Result = TypeVar("_Result")


def _text_option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


def _check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds < math.inf:
        raise typer.BadParameter(f"{seconds} is not a number of seconds from 0.")
    return seconds


_LEXICON = _text_option("--lexicon", "NAME|FILE", "An installed word list, or a file of words.")
_RULES = _text_option("--rules", "NAME|FILE", "A preset, such as classic or wwf, or a rule file.")

LexiconOption = Annotated[str, _LEXICON]
RulesOption = Annotated[str, _RULES]
# For commands whose input may itself name the lexicon and the rules.
OptionalLexicon = Annotated[str | None, _LEXICON]
OptionalRules = Annotated[str | None, _RULES]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same result.")]
Threads = Annotated[
    int | None,
    typer.Option("--threads", metavar="N", min=1, help="Threads to use; the default is all cores."),
]
Seconds = Annotated[
    float | None,
    typer.Option("--seconds", metavar="S", callback=_check_seconds, help="Stop after this long."),
]
Json = Annotated[bool, typer.Option("--json", help="Write the result as one line of JSON.")]
Batch = Annotated[
    str | None,
    _text_option("--batch", "FILE", "Answer each line of a file, or of - (standard input), in JSON."),
]


def load_lexicon(source: str, tiles: "TileSet | None" = None) -> "Lexicon":
    """`Lexicon.load`, saying on standard error what a file of words lost."""
    from tilewright.words.lexicon import Lexicon

    lexicon = Lexicon.load(source, tiles)
    _report_skipped(source, lexicon)
    return lexicon


def _report_skipped(source: str | None, lexicon: "Lexicon") -> None:
    from tilewright.words import stored
    from tilewright.words.word_list import describe_skipped

    if source and lexicon.skipped and not stored.find(source):
        output.warn(f"{source}: {describe_skipped(lexicon.skipped)}")
    elif lexicon.skipped and lexicon.name in stored.BUNDLED:
        output.warn(f"{lexicon.name} with {lexicon.tiles.name} tiles: {describe_skipped(lexicon.skipped)}")


def read_input(path: str) -> str:
    """The text of a small file, or of standard input for `-`."""
    if path != "-":
        return files.read_text(path)
    data = sys.stdin.buffer.read(files.SMALL_FILE_LIMIT + 1)
    return files.decode_text(files.unpack(data, files.SMALL_FILE_LIMIT, "standard input"), "standard input")


def _batch_lines(path: str) -> Iterator[str | bytes]:
    """Standard input is taken as it comes, so that a program can ask and wait for each answer."""
    if path != "-":
        yield from files.read_text(path, _BATCH_LIMIT).split("\n")
        return
    while line := sys.stdin.buffer.readline(_LINE_LIMIT + 1):
        if len(line) > _LINE_LIMIT:
            raise LimitError(f"standard input has a line past the limit of {_LINE_LIMIT:,} bytes")
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = files.unpack(line + sys.stdin.buffer.read(_BATCH_LIMIT), _BATCH_LIMIT, "standard input")
            yield from files.decode_text(data, "standard input").split("\n")
        else:
            yield line


def run_batch(path: str, answer: Callable[[str], object], stop: threading.Event | None = None) -> None:
    """Write `answer(line)` as JSON for each line that is neither empty nor a `#` comment.

    A bad line is answered with `{"error", "line"}`, and makes the exit status 2 once the others are done.
    The batch ends early if `stop` is set.
    """
    failed = False
    for number, raw in enumerate(_batch_lines(path), 1):
        try:
            line = (raw if isinstance(raw, str) else files.decode_text(raw, "the line")).strip()
            if line and not line.startswith("#"):
                output.print_json(answer(line))
        except TilewrightError as error:
            failed = True
            output.print_json({"error": str(error), "line": number})
            output.error(f"{'standard input' if path == '-' else path}, line {number}: {error}")
        if stop and stop.is_set():
            raise typer.Exit(output.INTERRUPTED)
    if failed:
        raise typer.Exit(output.BAD_INPUT)


@dataclass
class Source:
    """The options that say which position or positions to answer, and how. See `takes_position`."""

    cgp: Annotated[str | None, _text_option("--cgp", "TEXT", "The position, as a CGP line.")] = None
    board: Annotated[str | None, _text_option("--board", "FILE", "The position, as a typed grid.")] = None
    game: Annotated[
        str | None, _text_option("--game", "FILE", "A game record to take the position from.")
    ] = None
    turn: Annotated[
        int | None,
        typer.Option("--turn", metavar="N", help="With --game: before this turn, from 1; else the end."),
    ] = None
    rack: Annotated[str | None, _text_option("--rack", "TILES", "The tiles to play, with ? for a blank.")] = (
        None
    )
    lexicon: OptionalLexicon = None
    rules: OptionalRules = None
    batch: Batch = None
    json: Json = False

    def __post_init__(self) -> None:
        self.stop = threading.Event()
        """Pass this to a search: Ctrl-C sets it, and `answer` ends after the answer so far."""
        given = [f"--{name}" for name in ("cgp", "board", "game", "batch") if getattr(self, name) is not None]
        if len(given) > 1:
            raise TilewrightError(f"{' and '.join(given)} each give the position: use one of them")
        if self.turn is not None and self.game is None:
            raise TilewrightError("--turn needs --game FILE")
        self.json = self.json or self.batch is not None
        self._named: dict[str, Any] = {}

    def answer(
        self, analyse: Callable[["Position"], _Result], show: Callable[["Position", _Result], object]
    ) -> None:
        """Analyse each position. The result is written as JSON (a dict, or by `as_dict`), or else shown."""
        if self.batch is not None:
            self._load_named()
            run_batch(self.batch, lambda line: analyse(self._finish(self._from_cgp(line))), self.stop)
            return
        position = self.position()
        result = analyse(position)
        if self.json:
            output.print_json(result)
        else:
            show(position, result)
        if self.stop.is_set():
            raise typer.Exit(output.INTERRUPTED)

    def position(self) -> "Position":
        """The one position that the options give; by default, the empty board."""
        from tilewright.game.position import Position

        if self.game is not None:
            if self.rack is None:
                output.warn(self.record._rack_warning(self.turn))
            return self._finish(self.record.position(self.turn))
        if self.cgp is not None:
            return self._finish(self._from_cgp(self.cgp))
        self._load_named()
        if self.board is None:
            return self._finish(Position(**self._named))
        text = read_input(self.board)
        try:
            if len(text.strip().split("\n")) == 1 and text.count("/") > 3:
                return self._finish(self._from_cgp(text))
            return self._finish(Position.from_grid(text, rack=self.rack, **self._named))
        except TilewrightError as error:
            raise type(error)(f"{self.board}: {error}") from None

    @functools.cached_property
    def record(self) -> "Record":
        """The record of `--game`, whose warnings are said."""
        from tilewright.records.record import Record

        if self.game is None:
            raise FormatError("give a game record with --game FILE")
        record = Record.load(self.game, rules=self.rules, lexicon=self.lexicon)
        for warning in record.warnings:
            output.warn(f"{self.game}: {warning}")
        return record

    def _load_named(self) -> None:
        """Read --rules and --lexicon once, so that a fault in either is not blamed on a position."""
        from tilewright.rules.ruleset import Rules
        from tilewright.words.lexicon import Lexicon

        if self.rules is not None:
            self._named["rules"] = Rules.load(self.rules)
        if self.lexicon is not None:
            tiles = self._named["rules"].tiles if self.rules else None
            Lexicon.load(self.lexicon, tiles)
            self._named["lexicon"] = self.lexicon

    def _from_cgp(self, text: str) -> "Position":
        from tilewright.game import cgp

        position, notes = cgp.read(text, self._named.get("rules", self.rules), self.lexicon)
        for note in notes:
            output.warn(note)
        return position

    def _finish(self, position: "Position") -> "Position":
        _report_skipped(self.lexicon, position.lexicon)
        return position if self.rack is None else position.with_rack(self.rack)


def takes_position(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `Source`, as its first parameter. Goes under `@app.command`."""
    shared = inspect.signature(Source).parameters
    own = list(inspect.signature(command, eval_str=True).parameters.values())[1:]

    @functools.wraps(command)
    def gathered(**options: Any) -> None:
        command(Source(**{name: options.pop(name) for name in shared}), **options)

    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*shared.values(), *own)]
    gathered.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    gathered.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathered
