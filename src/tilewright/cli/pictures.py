"""Reading a screenshot for a command, and saying what is in doubt."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace

from tilewright.cli import output
from tilewright.cli.options import user_defaults
from tilewright.errors import PictureError
from tilewright.scan import read_with
from tilewright.scan.limits import MAX_BYTES
from tilewright.scan.reading import Reading
from tilewright.words.pairing import RulesLike

_MOST_DOUBTS = 12


def load_picture(path: str, rules: RulesLike, lexicon: str | None, scores: Sequence[int] | None) -> Reading:
    """The picture at a path, or on standard input for `-`, with `scores` in place of its own."""
    source = sys.stdin.buffer.read(MAX_BYTES + 1) if path == "-" else path
    try:
        reading = read_with(source, rules, lexicon, user_defaults())
    except PictureError as error:
        raise PictureError(error.kind, f"{_name(path)}: {output.in_words(error)}") from None
    if scores is None:
        return reading
    notices = tuple(notice for notice in reading.notices if notice.kind != "picture_scores")
    return replace(reading, draft=reading.draft.with_scores(scores), scores=tuple(scores), notices=notices)


def warn_of(reading: Reading, path: str, unwanted: Collection[str] = ()) -> None:
    """Say the notices and the doubts, but for those of the `unwanted` kinds."""
    for notice in reading.notices:
        if notice.kind not in unwanted:
            output.warn(notice, about=_name(path))
    doubts = [doubt for doubt in reading.doubts if doubt.kind not in unwanted]
    for doubt in doubts[:_MOST_DOUBTS]:
        output.warn(str(doubt), about=_name(path))
    if rest := doubts[_MOST_DOUBTS:]:
        output.warn(f"also in doubt: {', '.join(doubt.place for doubt in rest)}", about=_name(path))


def _name(path: str) -> str:
    return "standard input" if path == "-" else path
