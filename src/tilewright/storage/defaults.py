"""The word list and rules that the commands and the web app use when none is named.

They are kept as JSON in the data folder. The library never reads them, so a program means the same anywhere.
"""

import json
import os
from dataclasses import asdict, replace
from pathlib import Path

from tilewright import files
from tilewright.errors import FormatError
from tilewright.rules.ruleset import Rules, preset_named
from tilewright.words import stored
from tilewright.words.lexicon import own_tiles, path_of
from tilewright.words.pairing import NO_DEFAULTS, Defaults

FORMAT = "tilewright-defaults"
VERSION = 1


def path() -> Path:
    return files.data_folder() / "defaults.json"


def load() -> Defaults:
    """Raises `FormatError` if the file is damaged, or from a later release."""
    if not os.path.exists(path()):  # noqa: PTH110 (Path.exists can raise)
        return NO_DEFAULTS
    try:
        fields = json.loads(files.read_text(path(), encoding="utf-8"))
        kind, version = fields["format"], fields["version"]
        found = Defaults(fields.get("lexicon"), fields.get("rules"))
    except (ValueError, TypeError, KeyError, RecursionError):
        kind = None
    if kind == FORMAT and version != VERSION:
        raise FormatError(f"{path()} has version {version!r:.20}, which needs a newer Tilewright")
    if kind != FORMAT or not all(isinstance(name, str | None) for name in (found.lexicon, found.rules)):
        raise FormatError(f"{path()} is damaged: delete it, and set your defaults again")
    return found


def usable() -> tuple[Defaults, list[str]]:
    """Those that can still be found, and a warning of each that cannot."""
    found, warnings = load(), []
    if found.lexicon and not (stored.find(found.lexicon) or os.path.isfile(found.lexicon)):  # noqa: PTH113
        warnings.append(f"your default word list {found.lexicon} is gone, so it is not used")
        found = replace(found, lexicon=None)
    if isinstance(found.rules, str) and not (preset_named(found.rules) or os.path.isfile(found.rules)):  # noqa: PTH113
        warnings.append(f"your default rules {found.rules} are gone, so they are not used")
        found = replace(found, rules=None)
    return found, warnings


def checked(lexicon: str | None, rules: str | None) -> Defaults:
    """Names as they are installed, and files by their whole paths. Raises if either cannot be loaded."""
    if lexicon is not None:
        own_tiles(lexicon)
        lexicon = lexicon if stored.find(lexicon) else str(path_of(lexicon))
    if rules is not None:
        Rules.load(rules)
        rules = preset_named(rules) or str(Path(rules).absolute())
    return Defaults(lexicon, rules)


def save(defaults: Defaults) -> None:
    load()  # A later release's file is left as it is.
    path().parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(
        {"format": FORMAT, "version": VERSION, **asdict(defaults)}, ensure_ascii=False, indent=1
    )
    files.write_atomically(path(), text + "\n")


def forget_list(name: str) -> bool:
    """Call this when a list is removed. True if it was the default."""
    found = load()
    if not found.lexicon or found.lexicon.lower() != name.lower():
        return False
    save(replace(found, lexicon=None))
    return True
