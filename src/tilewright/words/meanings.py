"""Short meanings of the words of `english`, from WordNet. `wordnet.py` makes their file.

It is a zip, so that one look-up unpacks little. Each member has the words that begin with its name, a line
each: the word and its senses, with tabs between. A sense is a part of speech and a gloss, as in
`n. a feline`; or it is a form of another word, as in `n.=CAT plural`.
"""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.locks import ForkSafeLock

if TYPE_CHECKING:
    from zipfile import ZipFile

PATH = Path(__file__).parent / "lists" / "english.meanings"
FORMAT = b"tilewright meanings 1"
PREFIX = 2

_MOST_SENSES = 2
_reading = ForkSafeLock()


def meaning_of(word: str) -> str | None:
    """Such as "n. a feline / v. to whip", or "plural of CAT: a feline". `word` is in upper case."""
    return " / ".join(map(_worded, _senses(word)[:_MOST_SENSES])) or None


def _worded(sense: str) -> str:
    part, _, form = sense.partition("=")
    if " " in part:
        return sense
    base, _, name = form.partition(" ")
    gloss = next(each.removeprefix(part) for each in _senses(base) if each.startswith(f"{part} "))
    return f"{name} of {base}:{gloss}"


def _senses(word: str) -> list[str]:
    senses = _member(word[:PREFIX]).get(word) if word.isascii() else None
    return senses.split("\t") if senses else []


@cache
def _member(name: str) -> dict[str, str]:
    with _reading:
        try:
            text = _archive().read(name).decode()
        except KeyError:
            return {}
    return dict(line.split("\t", 1) for line in text.splitlines())


@cache
def _archive() -> "ZipFile":
    """In memory, since a forked child would share an open file's position."""
    from io import BytesIO
    from zipfile import ZipFile

    return ZipFile(BytesIO(PATH.read_bytes()))
