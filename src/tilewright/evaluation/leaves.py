"""Leave values: what the tiles kept after a move are worth, and what a lead is worth."""

from __future__ import annotations

import os
from array import array
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilewright import files
from tilewright.errors import FormatError, TilewrightError
from tilewright.evaluation.values import installed, stored
from tilewright.evaluation.values.chances import chance_at, chance_table, leads_for, rough_chances
from tilewright.evaluation.values.contents import MODEL, Contents, Origin, game_key, table_size
from tilewright.evaluation.values.guess import guessed_model
from tilewright.game.bridge import compiled_rules
from tilewright.kernel.constants import LATE_TERMS, POINT
from tilewright.kernel.evaluation.equity import Valuation
from tilewright.locks import cached_property
from tilewright.notices import Notice
from tilewright.rules.ruleset import Rules, is_preset
from tilewright.words.lexicon import Lexicon, language_in
from tilewright.words.pairing import RulesLike, paired

if TYPE_CHECKING:
    from tilewright.evaluation.values.lists import LeaveList

LEAD_LIMIT = 400
ENOUGH_RACKS = 400_000
"""Values that were trained on fewer racks are likely to be weaker than the nearest shipped ones."""
QUICK_RACKS = 500_000
"""Enough for decent values in some twenty seconds."""
_OPENING_COST = 35
_FAR_AHEAD = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Leaves:
    """Leave values and winning chances for one alphabet and rack size. Get them from `default` or `load`."""

    name: str
    rules: Rules
    _contents: Contents
    note: str = ""
    """A `Notice` of what a user should know of these values; empty if they were made for this game."""
    _listed: LeaveList | None = field(default=None)
    """An imported file's own leaves and unrounded values, so that converting it loses nothing."""

    @classmethod
    def default(cls, rules: RulesLike = None, lexicon: Lexicon | files.StrPath = "english") -> Leaves:
        """The values trained for this game, by the user or by us; else the nearest, or else a guess."""
        return _default(*paired(rules, lexicon))

    @classmethod
    def load(cls, path: files.StrPath, rules: Rules | files.StrPath = "classic") -> Leaves:
        """Read a `.leaves`, KLV2, KLV or CSV file, which may be gzipped.

        The last three hold only leaves, and take their other terms from the shipped values.
        """
        return read_leaves(Rules.load(rules), files.read_bytes(path, installed.FILE_LIMIT), path)

    @classmethod
    def from_dict(
        cls, values: Mapping[str, float], rules: Rules | files.StrPath = "classic", *, additive: bool = False
    ) -> Leaves:
        """Points by leave, such as {"S": 8, "ERS": 16.2}, with the other terms of the shipped values.

        A leave that is not listed is worth 0, or with `additive` the sum of its single tiles.
        """
        from tilewright.evaluation.values.leave_dict import read_dict

        rules = Rules.load(rules)
        return _imported("the dict", rules, read_dict(values, rules, additive))

    def save(self, path: files.StrPath) -> None:
        """Write the format that the extension names: `.leaves`, `.klv2`, `.klv` or `.csv`, then `.gz` or not.

        Only `.leaves` holds the winning chances and the terms for the unseen tiles and a short bag.
        """
        kind = format_to_write(path)
        if kind == stored.SUFFIX:
            content = stored.pack(self._contents)
        else:
            from tilewright.evaluation.values import klv, leave_csv, lists

            listed = self._listed or lists.to_list(self._contents, self.rules)
            if kind == ".csv":
                content = leave_csv.write_csv(listed, self.rules.tiles).encode()
            else:
                content = klv.write_klv(listed, floats=kind == ".klv2")
        files.write_atomically(path, files.packed_for(path, content))

    def value(self, leave: str) -> float:
        """What keeping these tiles is worth, in points to two places, with a full and ordinary bag."""
        codes = self.rules.tiles.encode_rack(leave)
        if len(codes) >= self.rules.rack_size:
            raise FormatError(f"a leave has at most {self.rules.rack_size - 1} tiles, not {len(codes)}")
        return self._contents.value(codes, self.rules.tiles.vowels) / POINT

    def win_chance(self, lead: float, unseen: int) -> float:
        """The chance that the player on turn wins, `lead` points ahead and with `unseen` tiles unseen.

        The lead may include the difference between the values of the two players' last leaves.
        """
        if lead != lead or not 0 <= unseen <= sum(self.rules.tiles.counts):
            raise TilewrightError(
                f"there is no winning chance for a lead of {lead} with {unseen} tiles unseen"
            )
        leads = leads_for(self._contents.arrays["chances"], unseen)
        return chance_at(leads, max(-_FAR_AHEAD, min(lead, _FAR_AHEAD)))

    def __repr__(self) -> str:
        return f"<Leaves {self.name}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.name, self.rules, self._packed, self.note, self._listed)

    @cached_property
    def _packed(self) -> bytes:
        return stored.pack(self._contents)


def read_leaves(rules: Rules, data: bytes, path: files.StrPath) -> Leaves:
    """The values in a file's unpacked content. `path` is not opened."""
    name = Path(path).name
    if not data.startswith(stored.MAGIC) and files.kind_of(path) != stored.SUFFIX:
        return _imported(name, rules, _read_list(data, rules, path))
    leaves = Leaves(name, rules, stored.unpack(data, str(path)))
    _check_fit(leaves, rules)
    made_for = contents_of(leaves).origin.rules
    if made_for == rules.name:
        return leaves
    return replace(leaves, note=Notice("leaves_for_other_rules", f"{name} was made for {made_for}"))


def leaves_from(source: Leaves | files.StrPath | None, rules: Rules, lexicon: Lexicon) -> Leaves:
    """The values that an argument names: themselves, those in a file, or for None the game's default.

    A file is read again only once it has changed.
    """
    if isinstance(source, Leaves):
        return source
    if source is None:
        return Leaves.default(rules, lexicon)
    if not isinstance(source, str | os.PathLike):
        raise FormatError(f"leave values must be a Leaves or the path of a file, not {source!r}")
    try:
        status = Path(source).stat()
    except (OSError, ValueError) as error:
        raise files.unreadable(source, error) from None
    return _loaded(os.fspath(source), rules, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8)
def _loaded(path: str, rules: Rules, _stamp: tuple[int, ...]) -> Leaves:
    return Leaves.load(path, rules)


def contents_of(leaves: Leaves) -> Contents:
    return leaves._contents  # noqa: SLF001


@lru_cache(maxsize=16)
def win_table(leaves: Leaves) -> array[float]:
    """float32 chances: a row for each number of unseen tiles from 0, of leads from -LEAD_LIMIT up."""
    return chance_table(contents_of(leaves).arrays["chances"], sum(leaves.rules.tiles.counts), LEAD_LIMIT)


def _check_fit(leaves: Leaves, rules: Rules) -> None:
    origin = contents_of(leaves).origin
    if (rules.tiles.letters, rules.rack_size) != (origin.letters, origin.rack_size):
        raise TilewrightError(
            f"the leave values {leaves.name} are for the rules {origin.rules},"
            f" which have other letters or another rack size than {rules.name}"
        )


@lru_cache(maxsize=16)
def valuation_of(leaves: Leaves, rules: Rules, lexicon: Lexicon) -> Valuation:
    """These values as the kernel takes them."""
    _check_fit(leaves, rules)
    contents = contents_of(leaves)
    terms: dict[str, Any] = {part: contents.arrays.get(part) for part in (*MODEL, "adjustment", "late")}
    return Valuation(compiled_rules(rules, lexicon), leaves=contents.table, opening=_OPENING_COST, **terms)


def _unpickled(name: str, rules: Rules, packed: bytes, note: str, listed: LeaveList | None) -> Leaves:
    return Leaves(name, rules, stored.unpack(packed, name), note, listed)


def format_to_write(path: files.StrPath) -> str:
    """The extension that names a file's format, if it is one that `Leaves.save` writes."""
    if (kind := files.kind_of(path)) not in (stored.SUFFIX, ".klv2", ".klv", ".csv"):
        raise FormatError(f"cannot write {path}: leave values are written as .leaves, .klv2, .klv or .csv")
    return kind


def _read_list(data: bytes, rules: Rules, path: files.StrPath) -> LeaveList:
    from tilewright.evaluation.values import klv, leave_csv
    from tilewright.rules.code_pages import decode_tiles

    table_size(len(rules.tiles.letters), rules.rack_size)
    is_binary = b"\0" in data[:8] and not data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff"))
    if files.kind_of(path) in (".klv", ".klv2") or (is_binary and files.kind_of(path) != ".csv"):
        return klv.read_klv(data, rules, str(path))
    text, doubts = decode_tiles(data, str(path), None, rules.tiles)
    if doubts:
        raise FormatError(f"{doubts[0]}: save it as UTF-8")
    return leave_csv.read_csv(text, rules, str(path))


def _imported(name: str, rules: Rules, listed: LeaveList) -> Leaves:
    from tilewright.evaluation.values import lists

    arrays = {"corrections": lists.to_table(listed, rules)} | usual_terms(rules)
    contents = Contents(Origin.of(rules), arrays, ((1.0,),) * (rules.rack_size - 1))
    note = ""
    if len(listed.values) < (possible := lists.count_possible(rules)):
        text = f"{name} has {len(listed.values):,} of the {possible:,} leaves; the rest count as 0"
        note = Notice("leaves_incomplete", text)
    return Leaves(name, rules, contents, note, listed)


def usual_terms(rules: Rules) -> dict[str, array[int]]:
    """Late terms and winning chances for values that have none of their own."""
    preset = installed.nearest_preset(rules)
    if preset is None:
        return {"late": array("h", [0] * LATE_TERMS), "chances": rough_chances(sum(rules.tiles.counts))}
    return {part: installed.shipped(preset).arrays[part] for part in ("late", "chances")}


@lru_cache(maxsize=16)
def _default(rules: Rules, lexicon: Lexicon) -> Leaves:
    path = installed.find_own(rules, lexicon)
    if path is None:
        return _provided(rules, lexicon)
    try:
        own = Leaves(f"{lexicon.name}-{rules.name} (your own)", rules, installed.read(path))
        _check_fit(own, rules)
    except TilewrightError as error:
        provided = _provided(rules, lexicon)
        text = f"{error}; {provided.note or 'using the shipped leave values'}"
        return replace(provided, note=_training_would_help("leaves_unreadable", text, rules, lexicon))
    if (racks := contents_of(own).origin.racks) >= ENOUGH_RACKS or is_imported(own):
        return own
    text = f"using your own leave values in {path}, from only {racks:,} racks"
    return replace(own, note=_training_would_help("leaves_undertrained", text, rules, lexicon))


def _provided(rules: Rules, lexicon: Lexicon) -> Leaves:
    """The shipped values that suit this game best, or else a guess."""
    preset = installed.nearest_preset(rules)
    if preset is None:
        contents = Contents(Origin.of(rules), guessed_model(rules, lexicon) | usual_terms(rules))
        text = "using leave values guessed from the tiles and words"
        return Leaves(
            "guessed", rules, contents, _training_would_help("leaves_guessed", text, rules, lexicon)
        )
    shipped = Leaves(f"english-{preset}", rules, installed.shipped(preset))
    if contents_of(shipped).origin.key == game_key(rules, lexicon):
        return shipped
    text = f"using the leave values trained for english with {preset}"
    return replace(shipped, note=_training_would_help("leaves_nearest", text, rules, lexicon))


def _training_would_help(kind: str, text: str, rules: Rules, lexicon: Lexicon) -> Notice:
    """Its fields `lexicon` and `rules` are the names that find them, or None where only a file would."""
    return Notice(
        kind,
        text,
        lexicon=lexicon.name if lexicon.name in Lexicon.installed() else None,
        rules=rules.name if is_preset(rules) else None,
    )


def is_worth_learning(rules: Rules, lexicon: Lexicon) -> bool:
    """Whether this game has only guessed values, and `QUICK_RACKS` would soon give it better ones."""
    is_quick = 1 < rules.rack_size <= 7 and sum(rules.tiles.counts) > 2 * rules.rack_size
    if not is_quick or language_in(lexicon).differs_from(rules.tiles):
        return False
    return installed.nearest_preset(rules) is None and installed.find_own(rules, lexicon) is None


def is_imported(leaves: Leaves) -> bool:
    """Whether the user installed these values from another program's file."""
    return bool(contents_of(leaves).origin.lexicon) and not contents_of(leaves).origin.key


def install(leaves: Leaves, lexicon: Lexicon) -> Path:
    """Make these the values that `Leaves.default` finds for their rules and this list. Gives their file."""
    path, contents = installed.own_path(leaves.rules, lexicon), contents_of(leaves)
    origin = replace(contents.origin, lexicon=lexicon.name, rules=leaves.rules.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write_atomically(path, stored.pack(replace(contents, origin=origin)))
    forget_defaults()
    return path


def uninstall(rules: Rules, lexicon: Lexicon) -> bool:
    """Delete the user's own values for this game. False if there were none."""
    had_some = False
    while path := installed.find_own(rules, lexicon):
        path.unlink()
        had_some = True
    forget_defaults()
    return had_some


def forget_defaults() -> None:
    """Make `Leaves.default` look again at the user's own values."""
    _default.cache_clear()
