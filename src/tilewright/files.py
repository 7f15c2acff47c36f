"""Reading users' files as people really save them, writing files whole, and where ours live."""

import codecs
import contextlib
import math
import os
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tilewright.errors import FormatError, LimitError

StrPath = str | os.PathLike[str]
MEGABYTE = 1 << 20
SMALL_FILE_LIMIT = 5 * MEGABYTE
WESTERN = ("cp1252", "latin_1")
"""The code pages of a file that is not Unicode, when nothing is known of its language."""

_DRAFT = ".tilewright-{}.tmp"
_UNICODE = ("utf_8", "utf_16", "utf_32")
# Python has these among its encodings, but no editor saves them, and they can make lone surrogates.
_ESCAPE_CODECS = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7")
_DIRECTION_MARKS = dict.fromkeys([0x061C, 0x200E, 0x200F])
_DIRECTION_SWITCHES = [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_CONTROLS = [*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0)]
_SURROGATES = range(0xD800, 0xE000)
_PRINTABLE = dict.fromkeys([*_CONTROLS, *_SURROGATES, *_DIRECTION_SWITCHES], "\ufffd") | _DIRECTION_MARKS


def read_bytes(path: StrPath, limit: int = SMALL_FILE_LIMIT) -> bytes:
    """A file's content, unpacked if its first bytes say gzip. Refuses more than `limit` bytes."""
    return unpack(read_raw(path, limit), limit, str(path))


def read_raw(path: StrPath, limit: int) -> bytes:
    """A file as it is, still packed. A pipe may give one byte past `limit`, which `unpack` refuses."""
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe
            data = file.read(size or limit + 1) if size <= limit else b""
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    _check_size(size, limit, str(path))
    return data


def unreadable(path: StrPath, error: Exception) -> FormatError:
    return FormatError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")


def kind_of(path: StrPath) -> str:
    """The extension that decides a file's format, such as ".kwg". Gzip does not count."""
    return Path(str(path).lower().removesuffix(".gz")).suffix


def packed_for(path: StrPath, content: bytes) -> bytes:
    """`content`, gzipped if `path` ends in .gz."""
    if not str(path).lower().endswith(".gz"):
        return content
    import gzip

    return gzip.compress(content, 6, mtime=0)


def unpack(data: bytes, limit: int, name: str) -> bytes:
    """`data`, unpacked if it is gzip, and at most `limit` bytes long. `name` is for messages."""
    _check_size(len(data), limit, name)
    if not data.startswith(b"\x1f\x8b\x08"):
        return data
    import gzip
    import io
    import zlib

    try:
        packed = gzip.GzipFile(fileobj=io.BytesIO(data))
        size = packed.seek(limit + 1)  # Measured first, so that a refusal takes no memory.
        if size <= limit:
            packed.rewind()
            data = packed.read(size)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"{name} is a damaged gzip file: {error}") from None
    _check_size(size, limit, name)
    return data


def _check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise LimitError(f"{name} is larger than the limit of {limit / MEGABYTE:g} MB")


def encoding_of(data: bytes, name: str = "the text", code_pages: Sequence[str] = WESTERN) -> str:
    """Python's name for the encoding of a user's text: Unicode if it can be, and else one of `code_pages`."""
    from charset_normalizer import from_bytes

    # On a few words the library's statistics at times prefer mojibake to sound UTF-8, or reject every
    # candidate. A sample of one byte and no threshold leave the choice to the mark and to what decodes.
    match = from_bytes(
        data,
        cp_isolation=[*_UNICODE, *code_pages],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        other = f"neither Unicode nor {code_pages[0].upper()}" if code_pages else "not Unicode"
        raise FormatError(f"{name} is {other}: save it as UTF-8")
    return codec_named(match.encoding)


def codec_named(encoding: str) -> str:
    """Python's own name for an encoding that a user has named, such as "cp1250" for "Windows-1250"."""
    with contextlib.suppress(LookupError, ValueError):
        if (codec := codecs.lookup(encoding).name) not in _ESCAPE_CODECS:
            "".encode(codec)  # Refuses the codecs that are not for text.
            return codec
    raise FormatError(f"there is no encoding {encoding[:40]!r}; common ones are UTF-8, CP1252 and ISO-8859-2")


def decode_text(
    data: bytes, name: str = "the text", encoding: str | None = None, *, code_pages: Sequence[str] = WESTERN
) -> str:
    """Text with composed accents and `\\n` line ends, in `encoding` or else in what `encoding_of` finds."""
    codec = codec_named(encoding) if encoding else encoding_of(data, name, code_pages)
    try:
        text = data.decode(codec).removeprefix("\ufeff")
    except UnicodeError as error:
        raise FormatError(f"{name} is not valid {codec.upper()}: {error}") from None
    if "\0" in text:
        raise FormatError(f"{name} is not text, or is UTF-16 with no byte-order mark: save it as UTF-8")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(
    path: StrPath,
    limit: int = SMALL_FILE_LIMIT,
    *,
    encoding: str | None = None,
    code_pages: Sequence[str] = WESTERN,
) -> str:
    """A text file, by `read_bytes` and `decode_text`. Give "utf-8" for our own: it spares an import."""
    return decode_text(read_bytes(path, limit), str(path), encoding, code_pages=code_pages)


def write_atomically(path: StrPath, content: str | bytes | bytearray | memoryview) -> None:
    """Write a file so that a crash or a full disk leaves either the old content or the new.

    Text is written as UTF-8. A pipe or a device is written to, never replaced. Raises `OSError`, naming
    `path`.
    """
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        sweep_drafts(target.parent)
        while not _replace_by_draft(target, data):
            pass
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _replace_by_draft(target: Path, data: bytes | bytearray | memoryview) -> bool:
    """False if another process swept the draft away."""
    draft = target.with_name(_DRAFT.format(os.urandom(6).hex()))
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            draft.replace(target)
            return True
        return False
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@cache
def sweep_drafts(folder: Path) -> None:
    """Remove what killed processes left, once in this one. It needs no lock: a live writer starts again."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFT.format("?" * 12)):
            with contextlib.suppress(OSError):
                draft.unlink()


def printable(text: str) -> str:
    """Users' text made safe for a terminal, a page or a cell.

    Control characters but line ends and tabs become U+FFFD. So do the bidirectional embeddings, overrides
    and isolates, which would turn round whatever follows; the invisible marks of direction are dropped.
    """
    return text if text.isprintable() else text.translate(_PRINTABLE)


def cache_folder() -> Path:
    """Where things that can be rebuilt are kept. It may not exist yet."""
    if home := os.environ.get("TILEWRIGHT_HOME"):
        return Path(home, "cache")
    import platformdirs

    return platformdirs.user_cache_path("tilewright", appauthor=False)


def data_folder() -> Path:
    """Where the user's own word lists, values and games are kept. It may not exist yet."""
    if home := os.environ.get("TILEWRIGHT_HOME"):
        return Path(home, "data")
    import platformdirs

    return platformdirs.user_data_path("tilewright", appauthor=False)
