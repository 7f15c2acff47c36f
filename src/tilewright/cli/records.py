"""Reading and writing game records, for the commands that do."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright import files
from tilewright.cli import output
from tilewright.cli.options import report_skipped, user_defaults
from tilewright.errors import TilewrightError

if TYPE_CHECKING:
    from tilewright.records.record import Record
    from tilewright.records.sheets.question import AmbiguousSheetError

GAME_FILES = (".gcg", ".gcg.gz")
_WITH_BRACKETS = (
    "tiles of several letters are in brackets, which MAGPIE needs and Macondo and Woogles cannot read: "
    "for those, use --no-brackets"
)
_WITHOUT_BRACKETS = (
    "tiles of several letters have no brackets, as Macondo and Woogles need; MAGPIE needs them"
)

Portable = Annotated[
    bool, typer.Option("--portable", help="Write only the GCG that other programs read; say what is lost.")
]
Brackets = Annotated[
    bool,
    typer.Option(
        "--brackets/--no-brackets",
        help="With --portable: write Catalan's [NY] for MAGPIE, or NY for Macondo and Woogles.",
    ),
]


def read_input(path: str) -> bytes:
    """The content of a small file, or of standard input for `-`."""
    if path != "-":
        return files.read_bytes(path)
    data = sys.stdin.buffer.read(files.SMALL_FILE_LIMIT + 1)
    return files.unpack(data, files.SMALL_FILE_LIMIT, "standard input")


def check_reading(rules: str | None, lexicon: str | None, encoding: str | None) -> None:
    """A mistyped name is refused once, and not blamed on each game."""
    from tilewright.rules.ruleset import Rules
    from tilewright.words import stored
    from tilewright.words.lexicon import Lexicon

    if encoding is not None:
        files.codec_named(encoding)
    if rules is not None:
        Rules.load(rules)
    if lexicon is not None and not (stored.find(lexicon) or os.path.exists(lexicon)):  # noqa: PTH110
        Lexicon.load(lexicon)


def game_files(paths: Sequence[str], fail: Callable[[str], object]) -> Iterator[str]:
    """Each path, but for a folder the records within it. `fail` is told of a folder that has none."""
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
            yield path
            continue
        found = [
            str(file)
            for file in sorted(Path(path).rglob("*"))
            if file.name.lower().endswith(GAME_FILES) and not file.name.startswith(".") and file.is_file()
        ]
        if not found:
            fail(f"the folder {path} has no .gcg files")
        yield from found


def load_record(path: str, rules: str | None, lexicon: str | None, encoding: str | None = None) -> "Record":
    """The record in a file, or on standard input for `-`. Its warnings are said.

    Someone at a terminal is asked what a score sheet leaves open.
    """
    from tilewright.records.record import lacks_word_list, read_record
    from tilewright.records.sheets.question import AmbiguousSheetError

    name, content, answers = None if path == "-" else path, read_input(path), dict[int, str]()
    while True:
        try:
            record = read_record(content, name, rules, lexicon, encoding, user_defaults(), answers=answers)
            break
        except AmbiguousSheetError as question:
            if path == "-" or not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
                raise
            answers[question.turn] = _ask(question)
    if not lacks_word_list(record):
        report_skipped(lexicon, record.lexicon)
    for warning in record.warnings:
        output.warn(warning, name)
    return record


def _ask(question: "AmbiguousSheetError") -> str:
    from tilewright.game import drawing
    from tilewright.game.position import state_of
    from tilewright.rules.layout import parse_coordinate

    choices = {str(number): move for number, move in enumerate(question.choices, 1)}
    output.note(drawing.text(state_of(question.position), None, False))
    output.note(f"\nLine {question.line}, turn {question.turn}: where was {question.written}?")
    for number, move in choices.items():
        output.note(f"{number:>3}. {move} {move.score}")
    while True:
        print("Its number, or another square: ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise question
        if (answer := line.strip()) in choices or parse_coordinate(answer):
            return str(choices.get(answer, answer))


def write_record(record: "Record", path: str, portable: bool, brackets: bool = True) -> None:
    """Write GCG to a file, or to standard output for `-`."""
    from tilewright.records.record import has_optional_brackets

    if not (brackets or portable):
        raise TilewrightError("--no-brackets goes with --portable")
    if path != "-":
        record.save(path, portable=portable, brackets=brackets)
    elif sys.stdout.isatty():
        output.say(record.to_gcg(portable=portable, brackets=brackets).rstrip("\n"))
    else:
        sys.stdout.buffer.write(record.to_gcg(portable=portable, brackets=brackets).encode())
    for loss in record.not_portable if portable else ():
        output.note(f"left out: {loss}")
    if portable and has_optional_brackets(record):
        output.warn(_WITH_BRACKETS if brackets else _WITHOUT_BRACKETS)
