"""A word as study lists give it, with its hooks: the commands, the web app and Anki cards all write it so."""

from typing import Any

from tilewright.words.finder import FoundWord, Hooks, WordFinder

INNER_HOOK = "·"


def hook_letters(letters: tuple[str, ...]) -> str:
    """In lower case, and run together unless a tile has several letters."""
    return (" " if any(len(letter) > 1 for letter in letters) else "").join(letters).lower()


def with_inner_hooks(text: str, hooks: Hooks) -> str:
    """A dot marks an end whose tile can be taken off."""
    return INNER_HOOK * hooks.inner_front + text + INNER_HOOK * hooks.inner_back


def in_detail(finder: WordFinder, found: FoundWord, blanks: int = 2) -> dict[str, Any]:
    """`found.as_dict()`, with its hooks and its `probability_order`."""
    hooks = finder.hooks(found.word).as_dict()
    del hooks["valid"]
    return (
        found.as_dict() | hooks | {"probability_order": finder.probability_order(found.word, blanks=blanks)}
    )
