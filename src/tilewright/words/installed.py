"""Add, edit, list and remove the user's own word lists."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from tilewright.errors import FormatError, LimitError
from tilewright.files import MEGABYTE, StrPath, kind_of, read_bytes, read_raw, write_atomically
from tilewright.notices import Notice
from tilewright.rules.languages import (
    ENGLISH,
    language_named,
    language_of,
    names_a_game,
    preset_with,
    rules_for,
)
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet, spell
from tilewright.words import fit, kept, loader, stored
from tilewright.words.compiler import Compiled, Speller, speller_for
from tilewright.words.lexicon import (
    Lexicon,
    Tiles,
    compiled_of,
    label_of,
    language_in,
    own_tiles,
    path_of,
    report_of,
    spelled_for,
    tiles_of_file,
)
from tilewright.words.word_list import MOST_BYTES, Batch, Settings


@dataclass(frozen=True)
class ListEntry:
    """One installed list. `tiles` names the set that it was added for; `problem` is why it cannot be read."""

    name: str
    bundled: bool
    words: int = 0
    tiles: str = ""
    problem: str = ""

    def as_dict(self) -> dict[str, object]:
        return asdict(self)


class Edit(NamedTuple):
    """The list afterwards, and the words asked for by what became of them, as its tiles spell them."""

    lexicon: Lexicon
    added: list[str]
    removed: list[str]
    unchanged: list[str]


def add_list(
    content: bytes,
    filename: str,
    *,
    name: str | None = None,
    tiles: Tiles | None = None,
    language: str | None = None,
    encoding: str | None = None,
    definitions: bool | None = None,
    skip_lines: int | None = None,
    skip_names: bool = False,
) -> Lexicon:
    """Keep a file's entries under a name, in place of any list that has it.

    `filename` is never opened: its extension gives the format, and its stem the default name. `language`
    settles what the names and the words only suggest. The other settings are those of `Lexicon.load`. What
    was in doubt is not warned of: `doubts_of` the result has it.
    """
    if name is None:
        name = name_for(filename)
    path = _own_path(name)
    settings = Settings(encoding, definitions, skip_lines, skip_names)
    lexicon, packed = _packed(content, filename, name, tiles, language, settings)
    _install(path, lexicon, packed)
    return lexicon


def name_for(filename: str) -> str:
    return stored.usable_name(loader.stem_of(PureWindowsPath(filename).name))


def doubts_of(added: Lexicon, rules: str | None = None) -> list[Notice]:
    """Of a list that was just added for `rules`."""
    doubts = [*report_of(added).notices, *fit.misfits(added.name, language_in(added), added.tiles)]
    language = language_of(added.tiles)
    if rules and names_a_game(rules) and language not in (None, ENGLISH) and not language_in(added).is_sure:
        text = (
            f"the word list {added.name} does not look English: by its name it is {str(language).title()}, "
            f"so it is kept for the rules {preset_with(added.tiles)}"
        )
        doubts.append(Notice("list_named", text))
    return doubts


def export_list(source: str, lexicon: Lexicon, target: StrPath) -> None:
    """As `lexicon.save`, but the stored format gets the entries of `source` as they are spelled there."""
    path = path_of(source)
    if kind_of(target) != stored.SUFFIX or not path.is_file() or path in stored.BUNDLED.values():
        lexicon.save(target)
        return
    _, packed = _packed(read_raw(path, MOST_BYTES), str(path), lexicon.name, lexicon.tiles, None, Settings())
    write_atomically(target, packed)


def edit_list(source: str, add: Sequence[str], remove: Sequence[str], name: str | None = None) -> Edit:
    """Put words into an installed list, or take them out in every spelling. With `name`, change a copy."""
    path = stored.find(source)
    if path is None:
        raise _no_such_list(source)
    if name is None and source.lower() in stored.BUNDLED:
        text = f"{source} is bundled with Tilewright, so only a copy of it can be changed"
        raise FormatError(Notice("list_bundled", text))
    target = _own_path(name or source)
    if target != path and target.is_file():
        raise FormatError(f"you have a list {name} already: edit that one, or give the copy another name")
    old = spelled_for(source, own_tiles(source))
    adding = {_spelled(word, old.tiles): word for word in add}
    removing = list(dict.fromkeys(_spelled(word, old.tiles) for word in remove))
    if both := adding.keys() & removing:
        raise FormatError(f"{min(both)} cannot be both added and removed")
    added, removed = [word for word in adding if word not in old], [word for word in removing if word in old]
    unchanged = [word for word in (*adding, *removing) if word not in (*added, *removed)]
    if not (added or removed or name):
        return Edit(old, added, removed, unchanged)
    label = (
        replace(label_of(old), as_spelled=True) if path in stored.BUNDLED.values() else stored.label_at(path)
    )

    def entries() -> Iterator[Batch]:
        for batch in loader.own_entries(read_bytes(path, MOST_BYTES), source):
            pairs = zip(batch.words, speller_for(old.tiles).respell(batch.words), strict=True)
            gone = {entry for entry, word in pairs if word in removed}
            definitions = [pair for pair in batch.definitions if pair[0] not in gone]
            yield Batch([entry for entry in batch.words if entry not in gone], definitions)
        yield Batch([adding[word].replace("[", "").replace("]", "") for word in added])

    compiled, lines = _compiled_with_lines(entries(), source, old.tiles)
    lexicon = Lexicon(name or old.name, old.tiles, compiled)
    label = replace(label_of(lexicon), language=label.language, as_spelled=label.as_spelled)
    _install(target, lexicon, stored.pack(label, lines))
    return Edit(lexicon, added, removed, unchanged)


def remove_list(name: str) -> None:
    if name.lower() in stored.BUNDLED:
        raise FormatError(f"{name} is bundled with Tilewright and cannot be removed")
    path = stored.path_for(name) and stored.find(name)
    if not path:
        raise _no_such_list(name)
    kept.keep_if_version_1(path)
    path.unlink(missing_ok=True)


def _no_such_list(name: str) -> FormatError:
    own = ", ".join(map(stored.name_at, stored.own_files())) or "none"
    return FormatError(f"there is no word list {name[:50]!r}; yours are: {own}")


def _own_path(name: str) -> Path:
    if name.lower() in stored.BUNDLED:
        raise FormatError(f"{name} is the name of a bundled list: choose another name for yours")
    path = stored.path_for(name)
    if path is None:
        raise FormatError(
            f"{name[:50]!r} cannot name a word list: use up to 40 letters, digits, '-', '_' and '+', "
            "starting with a letter or digit"
        )
    return path


def _spelled(word: str, tiles: TileSet) -> str:
    try:
        spelled = spell(tiles, tiles.encode_word(word))
    except FormatError as error:
        raise FormatError(f"cannot spell {word[:70]!r}: {error}") from None
    if not spelled:
        raise FormatError("a word cannot be empty")
    return spelled


def _install(path: Path, lexicon: Lexicon, packed: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    kept.keep_if_version_1(path)
    write_atomically(path, packed)
    loader.remember(path, compiled_of(lexicon), lexicon.tiles)


def _packed(
    content: bytes, filename: str, name: str, given: Tiles | None, language: str | None, settings: Settings
) -> tuple[Lexicon, bytes]:
    """A file's list, and the same in the stored format."""
    old = stored.read_label(content, filename) if kind_of(filename) == stored.SUFFIX else None
    readings: dict[Speller, tuple[Compiled, list[bytes]]] = {}

    def read(tiles: TileSet) -> tuple[Compiled, list[bytes]]:
        if (speller := speller_for(tiles)) not in readings:
            entries = loader.read_entries(content, filename, tiles, settings)
            readings[speller] = _compiled_with_lines(entries, filename, tiles)
        return readings[speller]

    language = language and language_named(language)
    if isinstance(given, TileSet):
        tiles = given
    elif not names_a_game(given):
        tiles = Rules.load(given or "classic").tiles
    else:
        if language or old:
            own = old.tiles if old and not language else Rules.load(str(language)).tiles
        else:
            names = [PureWindowsPath(filename).name, name]
            own = tiles_of_file(filename, names, lambda tiles: read(tiles)[0].report)
        tiles = own if given is None else rules_for(given, own).tiles
    if language and language_of(tiles) not in (None, language):
        raise FormatError(f"the {tiles.name} tiles are not {language.title()}: give other rules, or none")
    compiled, lines = read(tiles)
    if language:
        known = fit.Language(language, is_sure=True)
    elif old:
        known = fit.stored_language(old, compiled.report, tiles)
    else:
        known = fit.apparent_language(compiled.report, tiles)
    lexicon = Lexicon(name, tiles, compiled, None, known)
    return lexicon, stored.pack(replace(label_of(lexicon), as_spelled=old.as_spelled if old else True), lines)


def _compiled_with_lines(
    entries: Iterator[Batch], filename: str, tiles: TileSet
) -> tuple[Compiled, list[bytes]]:
    """The lines hold the entries that these tiles cannot spell too, since others may."""
    lines: list[bytes] = []

    def noted() -> Iterator[Batch]:
        for batch in entries:
            defined = {word for word, _ in batch.definitions}
            bare = [word for word in batch.words if word not in defined] if defined else batch.words
            text = "\n".join([*bare, ""])
            if "#" in text or text.split() != bare:
                text = "".join(f"{word}\n" for word in bare if _is_storable(word))
            text += "".join(f"{word}\t{sense}\n" for word, sense in batch.definitions if _is_storable(word))
            lines.append(text.encode())
            yield batch

    compiled = loader.compile_list(noted(), filename, tiles)
    if sum(map(len, lines)) > MOST_BYTES - MEGABYTE // 16:
        raise LimitError(f"as UTF-8, {filename} is larger than the limit of {MOST_BYTES // MEGABYTE} MB")
    return compiled, lines


def _is_storable(entry: str) -> bool:
    return "#" not in entry and entry.split() == [entry]


def describe_lists() -> list[ListEntry]:
    """Every installed list, without compiling any."""
    entries = [
        ListEntry(name, True, read_bytes(path).count(b"\n"), Rules.load().tiles.name)
        for name, path in stored.BUNDLED.items()
    ]
    return [*entries, *map(_entry_at, stored.own_files())]


def entry_named(name: str) -> ListEntry | None:
    """The user's own list of this name, if there is one."""
    path = stored.path_for(name)
    return _entry_at(path) if path and path == stored.find(name) else None


def _entry_at(path: Path) -> ListEntry:
    try:
        label = stored.label_at(path)
    except FormatError as error:
        return ListEntry(path.stem, False, problem=str(error))
    return ListEntry(stored.name_at(path), False, label.words, label.tiles.name)
