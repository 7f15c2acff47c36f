"""A word list, compiled for one tile set."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from tilewright.errors import FormatError, check_name
from tilewright.files import StrPath, kind_of, packed_for, write_atomically
from tilewright.locks import cached_property
from tilewright.notices import Notice
from tilewright.rules.languages import ENGLISH, language_of, language_of_name, names_a_game, rules_for
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet, alphabet_of, spell
from tilewright.words import fit, loader, stored
from tilewright.words.cache import pack, unpack
from tilewright.words.compiler import Compiled, compile_words, speller_for
from tilewright.words.fit import UNKNOWN, Language
from tilewright.words.graph import Graph
from tilewright.words.meanings import meaning_of
from tilewright.words.report import Report
from tilewright.words.word_list import (
    NO_SETTINGS,
    Batch,
    Settings,
    about,
    check_word_count,
)

if TYPE_CHECKING:
    from tilewright.words.trie import Trie

Words = StrPath | Iterable[str]
"""Whatever `Lexicon.load` takes. A lexicon is itself a collection of words."""
Tiles = TileSet | Rules | StrPath
_BATCH = 1 << 15


class _File(NamedTuple):
    """Where a list came from, and how it was read."""

    path: Path
    settings: Settings = NO_SETTINGS


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Lexicon:
    """An immutable set of words, spelled in the tiles of one tile set. Get one from `load` or `from_words`.

    `in` takes a word in any case. Iteration gives upper case, in the order of the tiles.
    """

    name: str
    tiles: TileSet
    digest: str
    """Hex text that is the same for the same words in the same alphabet."""
    skipped: Mapping[str, int]
    """How many of the list's entries were left out, by reason."""
    _graph: Graph
    _compiled: Compiled
    _file: _File | None
    _language: Language

    def __init__(
        self,
        name: str,
        tiles: TileSet,
        compiled: Compiled,
        file: _File | None = None,
        language: Language = UNKNOWN,
    ) -> None:
        vars(self).update(
            name=name,
            tiles=tiles,
            digest=compiled.digest,
            skipped=MappingProxyType(compiled.skipped),
            _graph=compiled.graph,
            _compiled=compiled,
            _file=file,
            _language=language,
        )

    @classmethod
    def load(
        cls,
        source: Words = "english",
        tiles: Tiles | None = None,
        *,
        encoding: str | None = None,
        definitions: bool | None = None,
        skip_lines: int | None = None,
        skip_names: bool = False,
    ) -> "Lexicon":
        """An installed list by its name, in any case; a file; a lexicon; or a collection of words.

        `tiles` is a tile set, or rules that have one. It defaults to the list's own: those that it was
        added for, or of the language that its file's name gives, or else the classic set. "classic" and
        "wordfeud" mean that game in the list's language. Only the first load of a name or a file compiles
        it. Text that is no installed name is taken for a path, so check a name from a stranger against
        `installed` first.

        A text file that can be read in two ways gives a warning, until it is settled: by its `encoding`; by
        `definitions`, which is True if they follow the words and False if a line may hold several words; or
        by `skip_lines`, the number of lines of title and headings. `skip_names` leaves out a spelling
        dictionary's names, abbreviations and phrases.
        """
        settings = NO_SETTINGS
        if encoding is not None or definitions is not None or skip_lines is not None or skip_names:
            settings = Settings(encoding, definitions, skip_lines, skip_names)
        if not isinstance(source, str | os.PathLike):
            settings.check_unused("a collection of words")
        if not isinstance(tiles, TileSet):
            if tiles is None or names_a_game(tiles):
                own = own_tiles(source, settings)
                tiles = own if tiles is None else rules_for(tiles, own).tiles
            else:
                tiles = Rules.load(tiles).tiles
        lexicon = spelled_for(source, tiles, settings)
        if lexicon is not source and lexicon.name not in stored.BUNDLED:
            for notice in notices_of(lexicon, source):
                warnings.warn(notice, stacklevel=2)
        return lexicon

    @classmethod
    def from_words(
        cls, words: Iterable[str], tiles: Tiles | None = None, *, name: str = "custom"
    ) -> "Lexicon":
        """A lexicon in memory. Words that the tiles cannot spell are counted in `skipped`."""
        if isinstance(words, str):
            raise TypeError("from_words takes a collection of words, not one string")
        check_name("a word list's name", name)
        tiles = tiles if isinstance(tiles, TileSet) else Rules.load(tiles or "classic").tiles
        return cls(name, tiles, compile_words(_in_batches(iter(words), name), speller_for(tiles), name))

    @staticmethod
    def installed() -> tuple[str, ...]:
        """The names that `load` knows: the bundled lists, then the user's own."""
        return (*stored.BUNDLED, *map(stored.name_at, stored.own_files()))

    def __len__(self) -> int:
        return self._graph.word_count

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._graph.has(self._codes_of(word))

    def __iter__(self) -> Iterator[str]:
        codes, speller = self._graph.words(), speller_for(self.tiles)
        start = 0
        while start < len(codes):
            end = codes.find(0, start + _BATCH) + 1 or len(codes)
            yield from speller.decode(codes[start:end]).split()
            start = end

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self):,} words, {self.tiles.name} tiles>"

    def __reduce__(self) -> tuple[object, ...]:
        """A bundled list travels as its name, and any other with its whole graph."""
        if self._file and self._file.path == stored.BUNDLED.get(self.name):
            return _bundled, (self.name, self.tiles)
        return _unpickled, (self.name, self.tiles, bytes(pack(self._compiled)))

    @cached_property
    def trie(self) -> "Trie":
        """The words as a Trie, spelled as `tiles.to_view` spells. Its nodes are made as they are visited."""
        from tilewright.words.trie import Trie, lazy_trie

        graph, letters = self._graph, alphabet_of(self.tiles).view_letters

        @cache
        def view(node: int, is_word: bool) -> Trie:
            def children() -> list[tuple[str, Trie]]:
                return sorted((letters[tile], view(child, ends)) for tile, child, ends in graph.arcs(node))

            return lazy_trie(is_word, children)

        return view(graph.dawg, False)

    def definition(self, word: str) -> str | None:
        """What the list says of a word; an English list with no definitions has WordNet's meanings.

        Several senses are joined by " / ".
        """
        codes = self._codes_of(word)
        return meaning_in(self, spell(self.tiles, codes)) if self._graph.has(codes) else None

    def save(self, path: StrPath) -> None:
        """Write the words in the format that the extension names.

        `.kwg` is a KWG, which has no definitions. `.lexicon` is the stored format, which remembers the
        tile set. Anything else is text. A further `.gz` packs the file.
        """
        kind = kind_of(path)
        if kind in (".dawg", ".gaddag", ".kbwg", ".kad"):
            raise FormatError(f"cannot write {path}: word lists are written as .txt, .kwg or .lexicon")
        if kind == stored.SUFFIX:
            content = stored.pack(label_of(self), [_as_text(self).encode()])
        else:
            from tilewright.words.graph_files import to_kwg

            content = (
                to_kwg(self._graph, self.name) if kind == ".kwg" else _as_text(self, quote=True).encode()
            )
            content = packed_for(path, content)
        write_atomically(path, content)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.name, self.digest, self.tiles, self._compiled.definitions

    @cached_property
    def _definitions(self) -> dict[str, str]:
        lines = str(self._compiled.definitions, "utf-8").split("\n")[:-1]
        return dict(line.split("\t", 1) for line in lines)

    def _codes_of(self, word: str) -> bytes:
        try:
            return self.tiles.encode_word(word)
        except FormatError:
            return b""


def spelled_for(source: Words, tiles: TileSet, settings: Settings = NO_SETTINGS) -> Lexicon:
    """As `Lexicon.load`, for just these tiles and with no warnings: `notices_of` has them."""
    if isinstance(source, Lexicon):
        return source if tiles == source.tiles else _for_tiles(source, tiles, language_in(source))
    if not isinstance(source, str | os.PathLike):
        return Lexicon.from_words(source, tiles)
    if isinstance(source, str) and source.lower() in stored.BUNDLED:
        settings.check_unused(f"the word list {source}")
        return _bundled(source.lower(), tiles)
    path = path_of(source)
    return _from_file(_File(path, settings), loader.stamp_of(path), tiles)


def own_tiles(source: Words, settings: Settings = NO_SETTINGS) -> TileSet:
    """The tiles that a list brings when it is given no rules."""
    if isinstance(source, Lexicon):
        return source.tiles
    if not isinstance(source, str | os.PathLike) or (path := path_of(source)) in stored.BUNDLED.values():
        return Rules.load().tiles
    if kind_of(path.name) == stored.SUFFIX:
        return stored.label_at(path).tiles
    return tiles_of_file(
        str(source), [path.name], lambda tiles: report_of(spelled_for(path, tiles, settings))
    )


def tiles_of_file(source: str, names: Iterable[str], read: Callable[[TileSet], Report]) -> TileSet:
    """Those of the language in a file's `names`, unless its words are plainly English; else the classic set.

    A graph that comes out scrambled with them is refused.
    """
    language = next(filter(None, map(language_of_name, map(loader.stem_of, names))), ENGLISH)
    tiles, is_graph = Rules.load(language).tiles, kind_of(source) in loader.GRAPH_KINDS
    if language == ENGLISH and not is_graph:
        return tiles
    try:
        report = read(tiles)
    except FormatError:
        if is_graph:
            raise
        return Rules.load().tiles  # If the fault is not in the tiles, reading it with these says so.
    for notice in report.notices:
        if notice.kind == "list_scrambled":
            raise FormatError(about(notice, source))
    return Rules.load().tiles if report.language == ENGLISH else tiles


def path_of(source: StrPath) -> Path:
    """The file of a list's name or path."""
    path = isinstance(source, str) and stored.find(source)
    if not path and not os.path.exists(source):  # noqa: PTH110 (Path.exists can raise)
        raise FormatError(
            f"there is no word list or file {str(source)!r}; the lists are {', '.join(Lexicon.installed())}"
        )
    return path or Path(source).absolute()


def notices_of(lexicon: Lexicon, source: Words) -> list[Notice]:
    """What was in doubt in reading `source`, and what is amiss between its words and its tiles."""
    doubts = report_of(lexicon).notices if isinstance(source, str | os.PathLike) else []
    misfits = fit.misfits(lexicon.name, language_in(lexicon), lexicon.tiles)
    return [*(about(doubt, str(source)) for doubt in doubts), *misfits]


def language_in(lexicon: Lexicon) -> Language:
    return lexicon._language  # noqa: SLF001


def label_of(lexicon: Lexicon) -> stored.Label:
    """For storing it. Tiles of a language other than English settle that, unless the words deny it."""
    known, report, tiles = language_in(lexicon), report_of(lexicon), lexicon.tiles
    language = language_of(tiles)
    if known.name:
        language = known.name if known.is_sure else None
    elif language == ENGLISH and not (report.language == ENGLISH and report.unlike):
        language = None
    used = tuple(tiles.letters[code] for code in sorted(set(graph_of(lexicon).words())) if code)
    return stored.Label(lexicon.name, len(lexicon), used, tiles, language)


def graph_of(lexicon: Lexicon) -> Graph:
    return compiled_of(lexicon).graph


def report_of(lexicon: Lexicon) -> Report:
    return compiled_of(lexicon).report


def compiled_of(lexicon: Lexicon) -> Compiled:
    return lexicon._compiled  # noqa: SLF001


def definitions_of(lexicon: Lexicon) -> Mapping[str, str]:
    """By word, as iteration spells it."""
    return lexicon._definitions  # noqa: SLF001


def meaning_in(lexicon: Lexicon, word: str) -> str | None:
    """`Lexicon.definition`, for one of its words as iteration spells it."""
    if own := definitions_of(lexicon):
        return own.get(word)
    report = report_of(lexicon)
    language = language_in(lexicon).name or (report.language if report.unlike else None)
    return meaning_of(word) if language == ENGLISH else None


def _as_text(lexicon: Lexicon, *, quote: bool = False) -> str:
    """A line for each word. With `quote`, a definition that would pass for a quoted cell is made one."""
    if not (definitions := definitions_of(lexicon)):
        return speller_for(lexicon.tiles).decode(graph_of(lexicon).words())
    if quote:
        definitions = {
            word: '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
            for word, text in definitions.items()
        }
    return "".join(f"{word}\t{definitions.get(word, '')}".rstrip() + "\n" for word in lexicon)


@lru_cache(maxsize=64)
def _bundled(name: str, tiles: TileSet) -> Lexicon:
    path = stored.BUNDLED[name]
    return Lexicon(name, tiles, loader.compile_file(path, (), tiles), _File(path), Language(ENGLISH, True))


@lru_cache(maxsize=8)
def _from_file(file: _File, stamp: tuple[object, ...], tiles: TileSet) -> Lexicon:
    path = file.path
    if kind_of(path.name) != stored.SUFFIX:
        compiled = loader.compile_file(path, stamp, tiles, file.settings)
        language = fit.apparent_language(compiled.report, tiles)
        return Lexicon(loader.stem_of(path.name), tiles, compiled, file, language)
    label = stored.label_at(path)
    fit.check_letters(label, tiles)
    compiled = loader.compile_file(path, stamp, tiles, file.settings)
    if speller_for(tiles) == speller_for(label.tiles):  # What these tiles skip was told when it was added.
        compiled = compiled._replace(skipped={})
    return Lexicon(label.name, tiles, compiled, file, fit.stored_language(label, compiled.report, tiles))


@lru_cache(maxsize=8)
def _for_tiles(lexicon: Lexicon, tiles: TileSet, language: Language) -> Lexicon:
    """The same list for other tiles.

    Where they spell differently, a text file is read again, for the words that the old tiles lost.
    """
    file = lexicon._file  # noqa: SLF001
    if not language.name and (old := language_of(lexicon.tiles)) != ENGLISH:
        language = Language(old, True)
    if speller_for(tiles) == speller_for(lexicon.tiles):
        language = language if language.is_sure else fit.apparent_language(report_of(lexicon), tiles)
        return Lexicon(lexicon.name, tiles, compiled_of(lexicon), file, language)
    if file and file.path == stored.BUNDLED.get(lexicon.name):
        return _bundled(lexicon.name, tiles)
    if file and file.path.is_file() and kind_of(file.path.name) not in loader.GRAPH_KINDS:
        return spelled_for(file.path, tiles, file.settings)
    from tilewright.words.list_reader import read_own_batches

    compiled = compile_words(
        read_own_batches(_as_text(lexicon), lexicon.name), speller_for(tiles), lexicon.name
    )
    return Lexicon(lexicon.name, tiles, compiled, None, language)


@lru_cache(maxsize=2)
def _unpickled(name: str, tiles: TileSet, image: bytes) -> Lexicon:
    compiled = unpack(memoryview(image))
    if compiled is None:
        raise FormatError(f"the word list {name} was pickled by another version of Tilewright")
    return Lexicon(name, tiles, compiled)


def _in_batches(words: Iterator[str], name: str) -> Iterator[Batch]:
    count = 0
    while batch := [str.strip(word).replace("\n", " ") for word in islice(words, _BATCH)]:
        count += len(batch)
        check_word_count(count, name)
        yield Batch(list(filter(None, batch)))
