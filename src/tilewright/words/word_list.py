"""What a word list is read with and into: its limits, the user's settings, and batches of entries.

The reader is list_reader.py, which a list that is already compiled never imports.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilewright import files
from tilewright.errors import FormatError, LimitError, check_number
from tilewright.notices import Notice

MOST_WORDS = 5_000_000
MOST_BYTES = 256 * files.MEGABYTE

# Why an entry is skipped.
DUPLICATE = "duplicate"
NO_TILES = "characters outside the tile set"
TITLE = "title line"
NAME = "name, abbreviation or phrase"


@dataclass(frozen=True)
class Settings:
    """What the user has said of a text list, as `Lexicon.load` describes. None leaves it to the reader."""

    encoding: str | None = None
    definitions: bool | None = None
    skip_lines: int | None = None
    skip_names: bool = False

    def __post_init__(self) -> None:
        if self.encoding is not None:
            object.__setattr__(self, "encoding", files.codec_named(self.encoding))
        if not isinstance(self.definitions, bool | None):
            raise FormatError(f"definitions must be True, False or None, not {self.definitions!r}")
        if not isinstance(self.skip_names, bool):
            raise FormatError(f"skip_names must be True or False, not {self.skip_names!r}")
        if self.skip_lines is not None:
            object.__setattr__(
                self, "skip_lines", check_number("the lines to skip", self.skip_lines, 0, 10_000)
            )

    def check_unused(self, name: str) -> None:
        if self != NO_SETTINGS:
            raise FormatError(
                f"{name} is no text file, so it has no encoding, columns, title or names to settle"
            )


NO_SETTINGS = Settings()


class Origin(NamedTuple):
    """How a list's text was decoded. `is_guess` marks a code page that the user did not name."""

    encoding: str | None = None
    is_guess: bool = False
    rival: str | None = None
    """Another code page in which the text has as many tiles."""


class Batch(NamedTuple):
    """Some of a list's words as they are spelled, with their definitions and what else came to light."""

    words: list[str]
    definitions: Sequence[tuple[str, str]] = ()
    titles: Sequence[str] = ()
    notices: Sequence[Notice] = ()
    origin: Origin = Origin()
    names: Sequence[str] = ()
    """Entries that were left out as names."""


def check_word_count(count: int, name: str) -> None:
    if count > MOST_WORDS:
        raise LimitError(f"{name} has more than the limit of {MOST_WORDS:,} words")


def describe_skipped(skipped: Mapping[str, int]) -> str:
    """Such as "skipped 3 entries (duplicate: 2, title line: 1)", or "" if none were."""
    total = sum(skipped.values())
    reasons = ", ".join(f"{reason}: {count:,}" for reason, count in skipped.items())
    return f"skipped {total:,} {'entry' if total == 1 else 'entries'} ({reasons})" if total else ""


def about(notice: Notice, name: str) -> Notice:
    """A doubt about a file, with the file's name before it."""
    fields = {**notice.fields, "doubt": f"{name}: {notice.fields['doubt']}"}
    return Notice(notice.kind, f"{name}: {notice}", **fields)


def warn_of(notices: Iterable[Notice], name: str) -> None:
    """Tell the caller of a public function what was in doubt. Each warning's argument is a `Notice`."""
    for notice in notices:
        warnings.warn(about(notice, name), stacklevel=3)
