"""What reading a word list came to, besides its words."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from tilewright.notices import Notice

MOST_EXAMPLES = 5


@dataclass
class Report:
    """`encoding` is None for a list that was no user's text. There are a few examples of each kind."""

    encoding: str | None = None
    skipped_examples: dict[str, list[str]] = field(default_factory=dict)
    """By reason."""
    respelled: int = 0
    """How many entries the tiles spell differently, other than by case."""
    respelled_examples: dict[str, str] = field(default_factory=dict)
    """From the entry to its word."""
    notices: list[Notice] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Some entries that were kept, though they look like names."""
    language: str | None = None
    """The one that the entries look most like."""
    unlike: list[str] = field(default_factory=list)
    """The languages that they plainly are not in."""

    def wants_examples(self, reason: str) -> bool:
        return len(self.skipped_examples.get(reason, ())) < MOST_EXAMPLES

    def note_skipped(self, reason: str, entries: Iterable[str]) -> None:
        for entry in entries:
            if not self.wants_examples(reason):
                return
            if entry[:60] not in (examples := self.skipped_examples.setdefault(reason, [])):
                examples.append(entry[:60])

    def pack(self) -> bytes:
        notices = [(notice.kind, notice, notice.fields) for notice in self.notices]
        return json.dumps({**vars(self), "notices": notices}).encode()

    @classmethod
    def unpack(cls, data: bytes) -> "Report":
        parts = json.loads(data or b"{}")
        notices = [Notice(kind, text, **fields) for kind, text, fields in parts.pop("notices", ())]
        return cls(**parts, notices=notices)
