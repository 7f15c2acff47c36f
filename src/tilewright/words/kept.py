"""The words that saved games began with, kept for when a list is replaced, edited or removed.

A kept list is a stored one with a name such as `club@0123456789abcdef`, which ends in its digest. Games that
were saved with no digest find the version 1 list that they named as `club@v1`.
"""

import contextlib
from dataclasses import replace
from pathlib import Path

from tilewright import files
from tilewright.errors import FormatError, TilewrightError
from tilewright.rules.tiles import TileSet
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon, compiled_of, language_in, spelled_for
from tilewright.words.word_list import MOST_BYTES

_DIGITS = 16


def plain_name(lexicon: Lexicon) -> str:
    """The name that the list had before it was kept."""
    return lexicon.name.partition("@")[0] if stored.kept_path(lexicon.name) else lexicon.name


def mark_of(lexicon: Lexicon) -> str:
    return lexicon.digest[:_DIGITS]


def keep(lexicon: Lexicon) -> None:
    """Make sure of a copy, unless the list is bundled. A full disk must not stop a game from being saved."""
    if lexicon.name in stored.BUNDLED and language_in(lexicon).is_sure:
        return
    name = _kept_name(plain_name(lexicon), mark_of(lexicon))
    with contextlib.suppress(OSError):
        if (path := stored.kept_path(name)) and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            Lexicon(name, lexicon.tiles, compiled_of(lexicon), None, language_in(lexicon)).save(path)


def keep_if_version_1(path: Path) -> None:
    """Call this before a stored list is replaced or removed."""
    with contextlib.suppress(FormatError):
        label, name = stored.label_at(path), _kept_name(stored.name_at(path), "v1")
        if label.version == 1 and (target := stored.kept_path(name)):
            entries = files.read_bytes(path, MOST_BYTES).partition(b"\n")[2]
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(target, stored.pack(replace(label, name=name), [entries]))


def began_with(name: str, mark: str, tiles: TileSet, file: str | None = None) -> Lexicon | None:
    """The words that a game began with, if they are at hand. With no `mark`, those of version 1.

    `file` is where the list was, if it was not an installed one.
    """
    if mark and (file or stored.find(name)):
        with contextlib.suppress(TilewrightError):
            if mark_of(lexicon := spelled_for(file or name, tiles)) == mark:
                return lexicon
    kept = _kept_name(name, mark or "v1")
    return spelled_for(kept, tiles) if (mark or not file) and stored.find(kept) else None


def _kept_name(name: str, mark: str) -> str:
    return f"{stored.usable_name(name) or 'words'}@{mark}"
