"""Patterns for tries: one constraint per letter, each a wildcard or a set of characters."""

import re
from collections.abc import Iterable

from tilewright.errors import FormatError

WILDCARD = "?"
Constraint = frozenset[str] | None
Pattern = str | Iterable[Iterable[str] | None]

_CONSTRAINT = re.compile(r"\[([^\]]*)\]|.", re.DOTALL)


def constraints(pattern: Pattern) -> list[Constraint]:
    """The characters allowed at each place of `pattern`, with None for a wildcard.

    A pattern is text such as `h?[lm]`, or a sequence such as `["h", None, {"l", "m"}]`. A bare `?` is a
    wildcard in both; `[?]` and `{"?"}` are the character itself.
    """
    if isinstance(pattern, str):
        return [_read(match) for match in _CONSTRAINT.finditer(pattern)]
    return [None if allowed is None or allowed == WILDCARD else _characters(allowed) for allowed in pattern]


def _read(match: re.Match[str]) -> Constraint:
    if match[1] is not None:
        return frozenset(match[1])
    if match[0] == "[":
        raise FormatError(f"the [ at character {match.start() + 1} of the pattern is never closed")
    return None if match[0] == WILDCARD else frozenset(match[0])


def _characters(allowed: Iterable[str]) -> frozenset[str]:
    characters = frozenset(allowed)
    for char in characters:
        check_character(char, "a member of a pattern's set")
    return characters


def check_character(char: object, role: str) -> None:
    """Refuse anything but a string of one character. `role` begins the message."""
    if not isinstance(char, str) or len(char) != 1:
        raise FormatError(f"{role} must be one character, not {char!r}")
