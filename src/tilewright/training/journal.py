"""A network's training on disk. It only grows, so keeping it costs no more than the work that it holds.

A line with the format's name and version, and a line of JSON that says what run it is. Then records: four
bytes of length, little-endian, and a zlib stream of one job's lessons or of a generation's `.network` file.
"""

import json
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tilewright import files
from tilewright.errors import FormatError, TilewrightError

VERSION = 1  # raise it when the layout, the entries, the generations or the seeds of jobs change
_MAGIC = b"tilewright lessons "
_LONGEST_LINE = 4096
_LONGEST_RECORD = 64 * files.MEGABYTE


class Journal:
    """With no `path`, nothing is kept."""

    def __init__(self, path: files.StrPath | None, plan: dict[str, Any]) -> None:
        self._path, self._plan = path, plan | {"byte order": sys.byteorder}

    def records(self) -> Iterator[bytes]:
        """Those of an earlier run; else the file is begun. Read them all before adding any.

        What a crash cut short is removed, to be done again.
        """
        if self._path is None:
            return
        if not os.path.lexists(self._path):
            header = b"%s%d\n%s\n" % (_MAGIC, VERSION, json.dumps(self._plan).encode())
            files.write_atomically(self._path, header)
        try:
            file = Path(self._path).open("r+b")  # noqa: SIM115
        except OSError as error:
            raise files.unreadable(self._path, error) from None
        with file:
            self._check(file.readline(_LONGEST_LINE), file.readline(_LONGEST_LINE))
            while True:
                start, head = file.tell(), file.read(4)
                length = int.from_bytes(head, "little")
                if length > _LONGEST_RECORD:
                    raise self.damaged("a record is too long")
                stream = file.read(length)
                if not length or len(head + stream) < 4 + length:
                    file.truncate(start)
                    return
                yield self._inflated(stream)

    def add(self, record: bytes) -> None:
        if self._path is not None:
            stream = zlib.compress(record, 1)
            with Path(self._path).open("ab") as file:
                file.write(len(stream).to_bytes(4, "little") + stream)

    def damaged(self, reason: object) -> FormatError:
        return FormatError(f"{self._path} is damaged ({reason}): delete it to start again")

    def _check(self, first: bytes, second: bytes) -> None:
        if not first.startswith(_MAGIC):
            raise FormatError(f"{self._path} is not the checkpoint of a network's training")
        if first != b"%s%d\n" % (_MAGIC, VERSION):
            raise FormatError(f"{self._path} is from another version of Tilewright: delete it to start again")
        try:
            plan = json.loads(second)
            others = [f"{key} {plan[key]}" for key in self._plan if plan[key] != self._plan[key]]
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise self.damaged(error) from None
        if others:
            raise TilewrightError(
                f"{self._path} is the checkpoint of another run, with {' and '.join(others)}"
            )

    def _inflated(self, stream: bytes) -> bytes:
        inflater = zlib.decompressobj()
        try:
            record = inflater.decompress(stream, _LONGEST_RECORD)
        except zlib.error as error:
            raise self.damaged(error) from None
        if not inflater.eof:
            raise self.damaged("a record is cut short")
        return record
