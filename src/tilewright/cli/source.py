"""The options that give a command its position or positions, and answering each."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from tilewright import files
from tilewright.cli import output
from tilewright.cli.batch import run_batch
from tilewright.cli.options import (
    Batch,
    Encoding,
    Json,
    OptionalLexicon,
    OptionalRules,
    Scores,
    gathering,
    load_game,
    report_skipped,
    text_option,
    user_defaults,
)
from tilewright.cli.records import load_record, read_input
from tilewright.errors import FormatError, PositionError, TilewrightError
from tilewright.locks import cached_property

if TYPE_CHECKING:
    from tilewright.game.draft import Draft
    from tilewright.game.position import Position
    from tilewright.records.record import Record
    from tilewright.words.pairing import Defaults, RulesLike

_Result = TypeVar("_Result")


@dataclass
class Source:
    """The options that say which position or positions to answer, and how. See `takes_position`."""

    cgp: Annotated[str | None, text_option("--cgp", "TEXT", "The position, as a CGP line.")] = None
    board: Annotated[str | None, text_option("--board", "FILE", "The position, as a typed grid.")] = None
    picture: Annotated[str | None, text_option("--picture", "FILE", "The position, as a screenshot.")] = None
    game: Annotated[str | None, text_option("--game", "FILE", "A game record to take the position from.")] = (
        None
    )
    turn: Annotated[
        int | None,
        typer.Option("--turn", metavar="N", help="With --game: before this turn, from 1; else the end."),
    ] = None
    rack: Annotated[str | None, text_option("--rack", "TILES", "The tiles to play, with ? for a blank.")] = (
        None
    )
    scores: Scores = None
    encoding: Encoding = None
    lexicon: OptionalLexicon = None
    rules: OptionalRules = None
    batch: Batch = None
    json: Json = False

    def __post_init__(self) -> None:
        self.stop = threading.Event()
        """Pass this to a search: Ctrl-C sets it, and `answer` ends after the answer so far."""
        self.uses_default_leaves = False
        self._has_warned_of_scores = False
        names = "cgp", "board", "picture", "game", "batch"
        given = [f"--{name}" for name in names if getattr(self, name) is not None]
        if len(given) > 1:
            raise TilewrightError(f"{' and '.join(given)} each give the position: use one of them")
        if self.turn is not None and self.game is None:
            raise TilewrightError("--turn needs --game FILE")
        self.json = self.json or self.batch is not None
        if self.encoding is not None:
            if self.board is None and self.game is None and self.batch is None:
                raise TilewrightError("--encoding is for the file of --board, --game or --batch")
            files.codec_named(self.encoding)

    def answer(
        self,
        analyse: Callable[["Position"], _Result],
        show: Callable[["Position", _Result], object],
        *,
        by_scores: bool = True,
    ) -> None:
        """Analyse each position. The result is written as JSON (a dict, or by `as_dict`), or else shown.

        `by_scores` warns of a game under way that has no scores. Leave it off if the answer does not depend
        on them, or says so itself.
        """

        def answer(position: "Position") -> _Result:
            if by_scores and self.scores is None and not self._has_warned_of_scores:
                from tilewright.game.position import state_of
                from tilewright.game.problems import doubt_of_scores

                output.warn(doubt_of_scores(state_of(position)))
            return analyse(position)

        if self.batch is not None:
            self._check_named()
            run_batch(
                self.batch, lambda line: answer(self._finish(self._from_cgp(line))), self.stop, self.encoding
            )
            return
        position = self.position()
        if self.uses_default_leaves:
            from tilewright.cli.first_use import offer_training

            offer_training(position.rules, position.lexicon)
        result = answer(position)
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
            from tilewright.records.record import rack_notice

            if self.rack is None:
                output.warn(rack_notice(self.record, self.turn))
            return self._finish(self.record.position(self.turn))
        if self.cgp is not None:
            return self._finish(self._from_cgp(self.cgp))
        path = self.board if self.picture is None else self.picture
        if path is None:
            return self._finish(Position(*load_game(self.rules, self.lexicon)))
        self._check_named()
        if self.picture is None and files.kind_of(path) in (".png", ".jpg", ".jpeg", ".webp"):
            raise FormatError(f"{path} is a picture, and --board takes a typed grid: use --picture")
        given = read_input(path) if self.picture is None else self._scanned(path)
        path = "standard input" if path == "-" else path
        try:
            draft = self._draft(given) if isinstance(given, bytes) else given
            position = self._finish(_possible(draft if self.rack is None else draft.with_rack(self.rack)))
        except TilewrightError as error:
            raise type(error)(f"{path}: {output.in_words(error)}") from None
        if words := position.invalid_words:
            output.warn(f"not in the word list {position.lexicon.name}: {', '.join(words)}", about=path)
        return position

    @cached_property
    def record(self) -> "Record":
        """The record of `--game`, whose warnings are said."""
        if self.game is None:
            raise FormatError("give a game record with --game FILE")
        return load_record(self.game, self.rules, self.lexicon, self.encoding)

    @cached_property
    def _rules(self) -> "RulesLike":
        """`--rules`, with a rule file read only once."""
        from tilewright.rules.languages import names_a_game
        from tilewright.rules.ruleset import Rules

        return self.rules if self.rules is None or names_a_game(self.rules) else Rules.load(self.rules)

    @cached_property
    def _defaults(self) -> "Defaults":
        return user_defaults()

    @cached_property
    def _scores(self) -> tuple[int, ...] | None:
        if self.scores is None:
            return None
        from tilewright.game.grid import read_scores

        return read_scores(self.scores, "--scores")

    def _check_named(self) -> None:
        """So that a fault in an option is not blamed on a position."""
        from tilewright.words.lexicon import own_tiles
        from tilewright.words.pairing import pair

        rules, _ = self._rules, self._scores
        if self.lexicon is not None:
            pair(rules, self.lexicon) if rules else own_tiles(self.lexicon)

    def _draft(self, data: bytes) -> "Draft":
        """A typed grid, or a CGP line."""
        from tilewright.game import cgp, grid
        from tilewright.game.draft import draft_of
        from tilewright.rules.code_pages import decode_tiles
        from tilewright.words.pairing import rules_of

        tiles = rules_of(self._rules, self.lexicon, self._defaults).tiles
        text, doubts = decode_tiles(data, "it", self.encoding, tiles)
        for doubt in doubts:
            output.warn(doubt, about=self.board)
        if len(text.strip().split("\n")) > 1 or text.count("/") <= 3:
            state, notes = grid.read_state(text, self.rack, *load_game(self._rules, self.lexicon))
        else:
            state, notes = cgp.read(text, self._rules, self.lexicon, self._defaults)
        for note in notes:
            output.warn(note, about=self.board)
        return draft_of(state) if self._scores is None else draft_of(state).with_scores(self._scores)

    def _scanned(self, path: str) -> "Draft":
        from tilewright.cli.pictures import load_picture, warn_of

        reading = load_picture(path, self._rules, self.lexicon, self._scores)
        # `answer` says that there are no scores, where they matter.
        unwanted = [] if reading.shown_scores else ["picture_scores"]
        self._has_warned_of_scores = not unwanted and reading.scores is None
        warn_of(reading, path, unwanted if self.rack is None else [*unwanted, "picture_rack", "rack"])
        report_skipped(self.lexicon, reading.draft.lexicon)
        return reading.draft

    def _from_cgp(self, text: str) -> "Position":
        from tilewright.game.position import read_cgp

        position, notes = read_cgp(text, self._rules, self.lexicon, self._defaults)
        for note in notes:
            output.warn(note)
        report_skipped(self.lexicon, position.lexicon)
        return position

    def _finish(self, position: "Position") -> "Position":
        if self._scores is not None and self._scores != position.scores:
            from tilewright.game.position import position_of, state_of
            from tilewright.game.problems import checked

            state = state_of(position)
            racks = state.racks if self.cgp or self.game or self.batch else (b"",) * len(self._scores)
            position = position_of(checked(replace(state, racks=racks, scores=self._scores)))
        return position if self.rack is None else position.with_rack(self.rack)


def takes_position(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `Source`, as its first parameter. Goes under `@app.command`."""

    def prepare(source: Source, others: dict[str, Any]) -> None:
        source.uses_default_leaves = "leaves" in others and others["leaves"] is None

    return gathering(Source, command, prepare)


def _possible(draft: "Draft") -> "Position":
    """The position, or an error that names every problem with the squares to look at."""
    from tilewright.rules.layout import square_name

    lines = []
    for problem in draft.problems:
        squares = ", ".join(square_name(*square) for square in problem.squares)
        is_named = len(problem.squares) == 1 and problem.kind != "too_many"
        lines.append(problem.message if is_named or not squares else f"{problem.message} (see {squares})")
    if len(lines) > 1:
        raise PositionError("\n  ".join([f"the board has {len(lines)} problems:", *lines]))
    if lines:
        raise PositionError(lines[0])
    return draft.to_position()
