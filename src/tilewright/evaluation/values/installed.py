"""Where trained values are kept: those that we ship, the user's own, and unpacked copies of both."""

import contextlib
import hashlib
import mmap
import os
import struct
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from tilewright import files
from tilewright.evaluation.values import stored
from tilewright.evaluation.values.contents import Contents, game_key
from tilewright.kernel.lexicon.graph_words import checksum
from tilewright.rules.languages import ENGLISH, bag_difference, language_of
from tilewright.rules.ruleset import Rules, is_preset, preset_named
from tilewright.words.kept import plain_name
from tilewright.words.lexicon import Lexicon
from tilewright.words.stored import BUNDLED, find

SHIPPED = ("classic", "wwf", "wordfeud", "crossplay")
FILE_LIMIT = 256 * files.MEGABYTE
_FOLDER = Path(__file__).with_name("tables")
_COPY = struct.Struct("<32sQQ")  # the digest of the original, the checksum of what follows, the table's size


def own_path(rules: Rules, lexicon: Lexicon) -> Path:
    """Where the values that the user trains for this game go."""
    return files.data_folder() / "leaves" / (game_key(rules, lexicon) + stored.SUFFIX)


def find_own(rules: Rules, lexicon: Lexicon) -> Path | None:
    """The user's values for this game, or else their latest for an added list of this name and this preset.

    So a list keeps its values when a few words are added or removed.
    """
    path = own_path(rules, lexicon)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
        return path
    name, preset = plain_name(lexicon).lower(), preset_named(rules.name)
    if name in BUNDLED or not find(lexicon.name) or preset is None:
        return None
    if (Rules.load(preset).tiles, Rules.load(preset).rack_size) != (rules.tiles, rules.rack_size):
        return None
    found = []
    for other in path.parent.glob("*" + stored.SUFFIX):
        with contextlib.suppress(OSError), other.open("rb") as file:
            origin = stored.origin_in(file.read(1 << 14))
            if origin and (origin.lexicon.lower().partition("@")[0], origin.rules) == (name, rules.name):
                found.append((other.stat().st_mtime_ns, other))
    return max(found)[1] if found else None


@cache
def shipped(preset: str) -> Contents:
    return read(_FOLDER / f"english-{preset}{stored.SUFFIX}")


def read(path: Path) -> Contents:
    """A `.leaves` file, by way of a cached copy with its table built. A bad copy only costs time."""
    data = files.read_bytes(path, FILE_LIMIT)
    digest = hashlib.sha256(sys.byteorder.encode() + data).digest()
    copy = files.cache_folder() / "leaves" / f"{path.stem}.v{stored.VERSION}.table"
    if cached := _mapped(copy, digest):
        return cached
    contents = stored.unpack(data, str(path))
    if contents.table is not None:
        body = contents.table.tobytes() + stored.pack(contents, effort=0)
        with contextlib.suppress(OSError):
            copy.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(copy, _COPY.pack(digest, checksum(body), contents.table.nbytes) + body)
    return contents


def _mapped(copy: Path, digest: bytes) -> Contents | None:
    """A stale copy is unmapped on return, since Windows cannot replace a file that is mapped."""
    with contextlib.suppress(OSError, ValueError, struct.error), copy.open("rb") as file:
        image = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        original, seal, size = _COPY.unpack_from(image)
        if (original, seal) == (digest, checksum(rest := image[_COPY.size :])):
            return replace(stored.unpack(bytes(rest[size:]), str(copy)), built=rest[:size].cast("h"))
    return None


def nearest_preset(rules: Rules) -> str | None:
    """The shipped table that suits these rules best, unless their tiles are another language's."""
    if rules.name in SHIPPED and is_preset(rules):
        return rules.name
    distances = [(_distance(rules, Rules.load(name)), name) for name in SHIPPED]
    return min(((far, name) for far, name in distances if far is not None), default=(0, None))[1]


def _distance(rules: Rules, preset: Rules) -> float | None:
    ours, theirs = rules.tiles, preset.tiles
    if (ours.letters, rules.rack_size) != (theirs.letters, preset.rack_size):
        return None
    if language_of(ours) != ENGLISH:
        return None
    shares, mix = [count / sum(ours.counts) for count in ours.counts], bag_difference(ours, theirs)
    points = sum(share * abs(ours.values[code] - theirs.values[code]) for code, share in enumerate(shares))
    return (
        mix + points + abs(rules.bingo_bonus - preset.bingo_bonus) / 50 + (rules.layout != preset.layout) / 10
    )
