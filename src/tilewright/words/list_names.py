"""Telling the names, abbreviations and phrases of a spelling dictionary from the words that can be played."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from tilewright.notices import Notice
from tilewright.words.report import MOST_EXAMPLES
from tilewright.words.word_list import Batch

_CONSONANTS = "bcdfghjklmnpqrstvwxzčšž"
_GERMAN = "in German every noun has a capital, so names could not be told from nouns and were kept"


def is_name_in(language: str | None) -> Callable[[str], bool]:
    """An entry with a capital is a name or an abbreviation, and so is one with no vowel, such as `km`."""
    # In Slovene an R makes a syllable, as in VRT.
    consonants = _CONSONANTS.replace("r", "") if language == "slovene" else _CONSONANTS
    has_no_vowel = re.compile(f"[{consonants}]+", re.IGNORECASE).fullmatch
    first = int(language == "german")
    return lambda entry: entry[first:] != entry[first:].lower() or bool(has_no_vowel(entry))


def without_names(batches: Iterable[Batch], language: str | None) -> Iterator[Batch]:
    is_name = is_name_in(language)
    for batch in batches:
        names = list(filter(is_name, batch.words))
        left_out = set(names)
        yield batch._replace(
            words=[word for word in batch.words if word not in left_out],
            definitions=[pair for pair in batch.definitions if pair[0] not in left_out],
            names=[*batch.names, *names],
        )
    if language == "german":
        yield Batch([], notices=[Notice("list_nouns", _GERMAN, doubt=_GERMAN)], origin=batch.origin)


def some_names(entries: Sequence[str]) -> list[str]:
    """A few entries with a capital, where they stand out in a list that is mostly in lower case."""
    names = [entry for entry in entries if entry != entry.lower()]
    if not 2 < len(names) < len(entries) / 2:
        return []
    return names[:: 1 + len(names) // MOST_EXAMPLES]
