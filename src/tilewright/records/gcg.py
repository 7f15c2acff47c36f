"""The lines of a GCG file, read and written with no regard to the board or the rules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from tilewright import files
from tilewright.errors import FormatError, LimitError
from tilewright.rules.code_pages import decode_tiles
from tilewright.rules.layout import parse_coordinate
from tilewright.rules.tiles import TileSet

ENCODING = "character-encoding"
TURN_KINDS = ("play", "exchange", "pass")
LONGEST_NICK = 200

_LONGEST_EVENT = 2000
_MOST_EVENTS = 10_000
_MOST_ITEMS = 30_000
_MOST_LINES = 200_000
_HEAD = 20_000
_NAME = "the game record"
_PRAGMA = re.compile(r"#(\S*)\s*(.*)")
_EVENT = re.compile(rf">\s*+(?:(\S{{1,{LONGEST_NICK}}}):(?=\s|$)|([^:]{{1,{LONGEST_NICK}}}):)(.*)")
_NUMBER = re.compile(r"[+-]{0,2}[0-9]+")
_DASHES = str.maketrans({"−": "-", "–": "-", "—": "--"})


@dataclass(frozen=True)
class Pragma:
    """A `#name text` line, or with no name a line that is neither pragma nor event.

    The text of a note may hold line breaks. `line` is 0 for what was not read from a file.
    """

    name: str | None
    text: str
    line: int = 0

    @property
    def key(self) -> str:
        return (self.name or "").lower()

    def __str__(self) -> str:
        return self.text if self.name is None else f"#{self.name} {self.text}".rstrip()


@dataclass(frozen=True)
class Entry:
    """A `>nick:` line. `kind` is one of `Event.kind`. Racks and tiles are text, as it was written."""

    nick: str
    kind: str
    rack: str = ""
    tiles: str = ""
    """A play with its coordinate, the tiles or the count of an exchange, or the leftovers at the end."""
    score: int | None = 0
    total: int | None = None
    remark: str = ""
    """Text after the total."""
    line: int = 0

    def __str__(self) -> str:
        action = {
            "play": self.tiles,
            "exchange": f"-{self.tiles}",
            "pass": "-",
            "withdrawn": "--",
            "challenge_bonus": "(challenge)",
            "challenge_penalty": "(challenge)",
            "time_penalty": "(time)",
        }.get(self.kind, f"({self.tiles})")
        is_loss = self.kind in ("withdrawn", "end_penalty", "time_penalty")
        score = "-0" if is_loss and not self.score else f"{self.score:+}"
        return f">{self.nick}: {self.rack} {action} {score} {self.total} {self.remark}".rstrip()


Line = Pragma | Entry


def write(lines: Iterable[Line]) -> str:
    return "".join(f"{line}\n" for line in (Pragma(ENCODING, "UTF-8"), *lines))


def read(text: str) -> list[Line]:
    """Every line but the empty ones and the encoding's."""
    if text.count("\n") > _MOST_LINES:
        raise LimitError(f"the game record has more lines than the limit of {_MOST_LINES:,}")
    if len(re.findall(r"(?m)^[ \t]*+>", text)) > _MOST_EVENTS:
        raise LimitError(f"the game record has more events than the limit of {_MOST_EVENTS:,}")
    lines: list[Line] = []
    note: list[str] = []
    for number, raw in enumerate([*text.split("\n"), f"#{ENCODING}"], 1):
        if len(lines) > _MOST_ITEMS:
            raise LimitError(
                f"the game record has more lines outside notes than the limit of {_MOST_ITEMS:,}"
            )
        written = raw.strip().lstrip("\ufeff").rstrip("\x1a")
        if note and not _is_pragma(written) and not _is_event(written):
            note.append(raw.rstrip())
            continue
        if note:
            lines.append(Pragma("note", "\n".join(note).strip(), number - len(note)))
            note = []
        if pragma := _PRAGMA.fullmatch(written):
            if pragma[1].lower() == "note":
                note = [pragma[2]]
            elif pragma[1].lower() != ENCODING:
                lines.append(Pragma(pragma[1], pragma[2], number))
        elif written:
            try:
                lines.append(_entry_or_text(written, number))
            except (FormatError, LimitError) as error:
                raise type(error)(f"line {number}: {error}") from None
    return lines


def has_marks(text: str) -> bool:
    """Whether any line begins as only one of GCG does."""
    return bool(re.search(r"(?mi)^[ \t]*+(?:>|#player[0-9])", text))


def pragmas_in(data: bytes) -> list[Line]:
    """The first pragmas of a file whose encoding is not known yet. Those that name things are ASCII."""
    found = re.finditer(r"(?m)^[ \t]*#(\S+)[ \t]+([^\r\n]*)", data[:_HEAD].decode("latin_1"))
    return [
        Pragma(each[1], each[2].strip(), data.count(b"\n", 0, each.start()) + 1) for each in islice(found, 50)
    ]


def decode(data: bytes, encoding: str | None, tiles: TileSet) -> tuple[str, list[str]]:
    """The text, and warnings. Editors change an encoding and leave its pragma, so Unicode comes first."""
    declared = next(
        (line for line in pragmas_in(data) if isinstance(line, Pragma) and line.key == ENCODING), None
    )
    if encoding or not declared or re.fullmatch("UTF-?8", declared.text.upper()):
        text, doubts = decode_tiles(data, _NAME, encoding, tiles)
        return text, [*doubts]
    try:
        codec = files.codec_named(declared.text)
        pages = files.WESTERN if codec == "iso8859-1" else [codec]
    except FormatError:
        pages = []
    try:
        codec = files.encoding_of(data, _NAME, pages)
    except FormatError:
        cause = (
            f"the file is not in {declared.text[:40]}"
            if pages
            else f"the encoding {declared.text[:40]} is unknown"
        )
        raise FormatError(f"line {declared.line}: {cause}: save the file as UTF-8") from None
    warning = f"the file declares the encoding {declared.text[:40]}, but it is UTF-8 and is read as that"
    return files.decode_text(data, _NAME, codec), [warning] if codec == "utf-8" else []


def _is_pragma(written: str) -> bool:
    """Whether a line after a note is a pragma. "#2 was safer" is more of the note."""
    return written.startswith("#") and not written[1:2].isdigit()


def _is_event(written: str) -> bool:
    """Whether a line after a note is an event, however faulty, and not more of the note."""
    found = _EVENT.fullmatch(written)
    if found and found[1]:
        return True
    return bool(re.match(r">.*\s[+-][0-9]+(\s+-?[0-9]+)?$", written[:_LONGEST_EVENT])) or _lacks_mark(written)


def _lacks_mark(written: str) -> bool:
    return bool(re.match(r"\S+:(\s+\S+){1,3}\s+[+-][0-9]+\s+-?[0-9]+$", written[:_LONGEST_EVENT]))


def _entry_or_text(written: str, number: int) -> Line:
    if not written.startswith(">"):
        if _lacks_mark(written):
            raise FormatError("this looks like a move, but it does not begin with >")
        return Pragma(None, written, number)
    if len(written) > _LONGEST_EVENT:
        raise LimitError(f"the event is longer than the limit of {_LONGEST_EVENT:,} characters")
    found = _EVENT.fullmatch(written)
    if not found:
        raise FormatError("an event begins with a nick and a colon, as in >ann: ADEHNRT 8G HAND +16 16")
    fields = re.sub(r"(?<=\s\+)\s+(?=[0-9])", "", found[3].translate(_DASHES)).split()
    return replace(_read_fields((found[1] or found[2]).strip(), fields), line=number)


def _is_action(field: str) -> bool:
    return field.startswith(("(", "-")) or parse_coordinate(field) is not None


def _read_fields(nick: str, fields: list[str]) -> Entry:
    rack = fields.pop(0) if fields and not _is_action(fields[0]) else ""
    if not fields:
        raise FormatError("the event has no move")
    action = fields.pop(0)
    if not _is_action(action):
        raise FormatError(
            f"{action[:40]!r} is not a square such as 8G, a pass (-), an exchange (-TILES), "
            "a withdrawal (--) or something in parentheses"
        )
    if parse_coordinate(action):
        if not fields or _NUMBER.fullmatch(fields[0]):
            raise FormatError(f"the play at {action} has no word")
        action += " " + fields.pop(0)
    is_minus = bool(fields) and "-" in fields[0]
    score = _take_number(fields)
    if score is None and (fields or action.startswith("(")):
        raise FormatError(f"a score such as +16 must follow {action[:40]}" + _instead(fields))
    total = _take_number(fields)
    kind, tiles = _classify(rack, action, is_minus)
    if kind == "challenge_bonus" and (score or 0) < 0:
        kind = "challenge_penalty"
    return Entry(nick, kind, rack, tiles, score, total, " ".join(fields))


def _instead(fields: list[str]) -> str:
    return f", not {fields[0][:40]!r}" if fields else ""


def _take_number(fields: list[str]) -> int | None:
    if not fields or not _NUMBER.fullmatch(fields[0]):
        return None
    text = fields.pop(0)
    digits = text.lstrip("+-")
    if len(digits) > 6:
        raise LimitError(f"the number {text[:20]} is past the limit of six digits")
    return -int(digits) if "-" in text else int(digits)


def _classify(rack: str, action: str, is_minus: bool) -> tuple[str, str]:
    """The kind of an event, and its tiles."""
    if action.lower() == "(challenge)":
        return "challenge_bonus", ""
    if action.startswith("("):
        if not action.endswith(")"):
            raise FormatError(f"{action[:40]!r} lacks its closing parenthesis")
        tiles = action[1:-1]
        is_own_rack = bool(rack) and sorted(rack.upper()) == sorted(tiles.upper())
        # T, I, M and E can be somebody's leftovers.
        if tiles == "time" or (tiles.lower() == "time" and is_minus and not is_own_rack):
            return "time_penalty", ""
        return "end_penalty" if is_minus else "end_points", tiles
    if action == "--":
        return "withdrawn", ""
    if action in ("-", "-0"):
        return "pass", ""
    return ("exchange", action[1:]) if action.startswith("-") else ("play", action)
