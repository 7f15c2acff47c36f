"""`--batch`: a question on each line, and a line of JSON for each answer."""

import codecs
import sys
import threading
from collections.abc import Callable, Iterator

import typer

from tilewright import files
from tilewright.cli import output
from tilewright.errors import LimitError, TilewrightError

_BATCH_LIMIT = 256 * files.MEGABYTE
_LINE_LIMIT = files.MEGABYTE


def _batch_lines(path: str, encoding: str | None) -> Iterator[str | bytes]:
    """Standard input is taken as it comes, so that a program can ask and wait for each answer."""
    if path != "-":
        yield from files.read_text(path, _BATCH_LIMIT, encoding=encoding).split("\n")
        return
    while line := sys.stdin.buffer.readline(_LINE_LIMIT + 1):
        if len(line) > _LINE_LIMIT:
            raise LimitError(f"standard input has a line past the limit of {_LINE_LIMIT:,} bytes")
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = files.unpack(line + sys.stdin.buffer.read(_BATCH_LIMIT), _BATCH_LIMIT, "standard input")
            yield from files.decode_text(data, "standard input").split("\n")
        else:
            yield line


def run_batch(
    path: str,
    answer: Callable[[str], object],
    stop: threading.Event | None = None,
    encoding: str | None = None,
) -> None:
    """Write `answer(line)` as JSON for each line that is neither empty nor a `#` comment.

    A bad line is answered with `{"error", "line"}`, and makes the exit status 2 once the others are done.
    The batch ends early if `stop` is set.
    """
    failed = False
    for number, raw in enumerate(_batch_lines(path, encoding), 1):
        try:
            line = (raw if isinstance(raw, str) else files.decode_text(raw, "the line", encoding)).strip()
            if line and not line.startswith("#"):
                output.print_json(answer(line))
        except TilewrightError as error:
            failed, cause = True, output.in_words(error)
            output.print_json({"error": cause, "line": number})
            output.error(f"{'standard input' if path == '-' else path}, line {number}: {cause}")
        if stop and stop.is_set():
            raise typer.Exit(output.INTERRUPTED)
    if failed:
        raise typer.Exit(output.BAD_INPUT)
