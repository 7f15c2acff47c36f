"""Reading users' files as people really save them, writing files whole, and where ours live."""

import codecs
import contextlib
import os
import unicodedata
from functools import cache
from pathlib import Path

from tilewright.errors import FormatError, LimitError

StrPath = str | os.PathLike[str]
MEGABYTE = 1 << 20
SMALL_FILE_LIMIT = 5 * MEGABYTE

_DRAFT = ".tilewright-{}.tmp"
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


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


def decode_text(data: bytes, name: str = "the text", encoding: str | None = None) -> str:
    """Text with composed accents and `\\n` line ends.

    A byte-order mark decides the encoding, then `encoding`; otherwise it is UTF-8 if it can be,
    and else Windows' Latin-1.
    """
    encoding = next((codec for mark, codec in _BYTE_ORDER_MARKS if data.startswith(mark)), encoding)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError as error:
        if encoding:
            raise FormatError(f"{name} is not valid {encoding.upper()}: {error}") from None
        try:
            text = data.decode("cp1252")
        except UnicodeError:
            text = data.decode("latin-1")
    if "\0" in text:
        raise FormatError(f"{name} is not text, or is UTF-16 with no byte-order mark: save it as UTF-8")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: StrPath, limit: int = SMALL_FILE_LIMIT) -> str:
    """A user's text file, by `read_bytes` and `decode_text`."""
    return decode_text(read_bytes(path, limit), str(path))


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
        _sweep_drafts(target.parent)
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
def _sweep_drafts(folder: Path) -> None:
    """Remove what killed processes left, once in this one. It needs no lock: a live writer starts again."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFT.format("?" * 12)):
            with contextlib.suppress(OSError):
                draft.unlink()


def printable(text: str) -> str:
    """Users' text made safe for a terminal: control characters but line ends and tabs become U+FFFD."""
    return "".join(
        "\ufffd" if unicodedata.category(char) in ("Cc", "Cs") and char not in "\n\t" else char
        for char in text
    )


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
