"""One line of a score sheet, cut into what it says: a turn or two, with challenges and other points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilewright.errors import FormatError
from tilewright.records.gcg import Entry
from tilewright.records.sheets.shorthand import plain, spaced

LOST_TURN = "lost_turn"
POINTS = "points"
"""The kind of a bare `+5` or `-10`, whose meaning depends on where it stands."""
STAR = "*"
"""After a play's word, it says that the word was played as it is written, though it may be no word."""

_SQUARE = r"(?:[0-9]{1,2}[a-z]|[a-z][0-9]{1,2})"
_TILES = r"(?:[^\W\d]|[?\[\]·])+"
_WORD = r"(?=[^ ]*[^\W\d_])(?:[^\W\d_]|[?\[\]·.()])+"
_RACK = rf"(?:(?P<rack>{_TILES}) )??"
_TOTAL = r"(?:(?P<total>[0-9]{1,5}) )?"
_NOTHING = rf"(?:[+-]?0 )?{_TOTAL}"
_NO_SCORE = rf"(?!(?:{_SQUARE} )?\+?[1-9][0-9]* )"
"""Words such as PASS, SWAP and OFF are plays too, and then a score follows."""
_SIGNED = r"(?P<score>[+-][0-9]{1,4}) "
_CHALLENGE = r"\(?(?:challenged?|chall?\.?|ch\.?)(?: bonus| penalty)?\)? "
_LEFT = r"(?:leftovers?|left with|unplayed(?: tiles)?|tiles left|(?-i:[Ll]eft|[Oo]ut))"
_EXCHANGE = r"(?:exchange[ds]?|exch\.?|xchg|swap(?:ped|s)?)"
_PLAYED = rf"(?P<tiles>{_WORD})(?P<mark>[*#!]*)(?:/[^ ]+)? "
_SCORE = r"\(?\+?(?P<score>[0-9]{1,4})\)? (?:(?:points|pts)\.? (?![0-9]))?"

_FORMS = [
    (kind, re.compile(form, re.IGNORECASE))
    for kind, form in (
        ("withdrawn", r"\(?(?:phony )?(?:(?:challenged|taken|came) off|withdrawn|--)\)? (?:-?[0-9]+ ){0,2}"),
        ("withdrawn", rf"\(?off\)? {_NO_SCORE}(?:-?[0-9]+ ){{0,2}}"),
        (LOST_TURN, rf"{_RACK}\(?(?:(?:lost|loses|failed) (?:challenge|turn)|turn lost)\)? {_NOTHING}"),
        ("time_penalty", rf"\(?(?:over)?time(?: penalty)?\)? (?P<score>-[0-9]{{1,4}}) {_TOTAL}"),
        ("time_penalty", r"(?P<score>-[0-9]{1,4}) \(?(?:over)?time(?: penalty)?\)? $"),
        ("leftovers", rf"(?:{_LEFT} )?\((?P<tiles>{_TILES})\) (?P<score>[+-]?[0-9]{{1,4}}) {_TOTAL}"),
        ("leftovers", rf"{_LEFT} (?:(?P<tiles>{_TILES}) )?{_SIGNED}{_TOTAL}"),
        ("leftovers", rf"(?-i:2 ?[x×]) ?(?P<tiles>{_TILES}) \+?(?P<score>[0-9]{{1,4}}) {_TOTAL}$"),
        ("leftovers", rf"{_SIGNED}(?P<tiles>(?-i:[A-Z?]+)) $"),
        ("leftovers", rf"{_SIGNED}\((?!challenge)(?P<tiles>{_TILES})\) {_TOTAL}"),
        ("exchange", rf"{_RACK}(?:{_EXCHANGE} |-(?=[1-9] \+?0 ))(?P<tiles>[1-9]) (?:tiles? )?{_NOTHING}"),
        ("exchange", rf"{_RACK}(?:{_EXCHANGE} (?P<tiles>{_TILES}) {_NO_SCORE}){_NOTHING}"),
        ("exchange", rf"{_RACK}-(?P<tiles>{_TILES}) {_NOTHING}"),
        ("exchange", rf"{_RACK}{_EXCHANGE} {_NO_SCORE}{_NOTHING}"),
        ("pass", rf"{_RACK}(?:\(?pass(?:e[ds])?\)? {_NO_SCORE}|- (?=$|\+?0 )){_NOTHING}"),
        (POINTS, rf"(?:{_CHALLENGE})?{_SIGNED}(?:{_CHALLENGE}(?!off))?{_TOTAL}"),
        ("play", rf"{_RACK}(?P<square>{_SQUARE}) {_PLAYED}(?:{_SCORE}{_TOTAL})?"),
        ("play", rf"{_RACK}{_PLAYED}(?:(?:at )?\(?(?P<square>{_SQUARE})\)? )?(?:- |for )?{_SCORE}{_TOTAL}"),
        ("play", rf"{_RACK}{_PLAYED}(?:at )?\(?(?P<square>{_SQUARE})\)? $"),
    )
]
_KEYWORD = re.compile(
    rf"(?:{_EXCHANGE}|{_LEFT}|pass\w*|los\w+|failed|turn|challenged?|phony|taken|came|(?:over)?time)\b",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:turn |move )?[0-9]{1,3}(?:[.):] ?| )(?![0-9]+ )(?=.)", re.IGNORECASE)
_LABEL = re.compile(r"((?:[^\W\d]|\?)[^:+]{0,60}?) ?: ?")
_BARE_NAME = re.compile(rf"([^\W\d_]{{2,}}) (?=(?:{_SQUARE} |-)?{_WORD})(?!(?:at|for) )", re.IGNORECASE)
_RACK_AFTER = re.compile(r"(?:\((?P<rack>[A-Z?]{2,})\)|(?P<whole>[A-Z?]{7}|[A-Z]*\?[A-Z?]*)) $")


def entries_in(line: str, names: Sequence[str]) -> list[Entry]:
    """What a line says. `nick` is the name that it gives, if any, and a play's `tiles` may lack a square."""
    text = plain(line) + " "
    if (numbered := _NUMBERED.match(text)) and not re.match(r"(?:TURN|MOVE) [0-9]+ ", text):
        text = text[numbered.end() :]
    return list(_entries(text.lstrip(), names))


def _entries(text: str, names: Sequence[str]) -> Iterator[Entry]:
    while text:
        name, text = _named(text, names)
        if name and not text.strip():
            raise FormatError(
                f"{name[:40]!r} has no turn after it: write both players' turns in the order of play, "
                "or side by side"
            )
        matches = ((kind, found) for kind, form in _FORMS if (found := form.match(text)))
        kind, found = next(matches, ("", None))
        if found is None:
            raise FormatError(_complaint(text.strip()))
        parts = {key: value for key, value in found.groupdict().items() if value}
        score, total = (int(parts[key]) if key in parts else None for key in ("score", "total"))
        tiles = " ".join(parts[key] for key in ("square", "tiles") if key in parts)
        is_starred = STAR in parts.get("mark", "")
        entry = Entry(name, kind, parts.get("rack", ""), tiles + STAR * is_starred, score, total)
        text = text[found.end() :]
        if kind == "play" and not entry.rack and (rack := _rack_after(parts["tiles"], text)):
            entry, text = replace(entry, rack=rack), ""
        if is_starred and score == 0:
            yield replace(entry, score=None, total=None)
            entry = Entry(name, "withdrawn", score=None)
        yield entry


def _rack_after(word: str, rest: str) -> str:
    """The rest of a line, if that is a rack from which the word could come."""
    found = _RACK_AFTER.match(rest)
    rack = (found["rack"] or found["whole"]) if found else ""
    return rack if set(rack) & {*word.upper(), "?"} and not word.istitle() else ""


def _named(text: str, names: Sequence[str]) -> tuple[str, str]:
    """The player whom `text` begins with, if any, and the rest. BOB 14 is a play, and Bob +14 is not."""
    for name in sorted(names, key=len, reverse=True):
        own = re.escape(spaced(name))
        points = "" if name.isupper() else rf"|(?-i:{own}) (?=\+[0-9])"
        if found := re.match(rf"(?:{own}(?: ?: ?| (?!\+?[0-9]+ )){points})(?=.)", text, re.IGNORECASE):
            return name, text[found.end() :]
    if (found := _LABEL.match(text)) and not re.search(r" [0-9]+ ", found[1]):
        if re.fullmatch(
            rf"{_LEFT}|{_EXCHANGE}|(?:over)?time(?: penalty)?|challenge", found[1], re.IGNORECASE
        ):
            return "", f"{found[1]} {text[found.end() :]}"
        return found[1], text[found.end() :]
    if (found := _BARE_NAME.match(text)) and found[1].istitle() and not _KEYWORD.match(text):
        rest = text[found.end() :]
        if found[1] != found[1][0] + "".join(sorted(found[1][1:])) or len(found[1]) < 6:  # No sorted rack.
            return found[1], rest
    return "", text


def _complaint(text: str) -> str:
    if re.match(_CHALLENGE, text + " ", re.IGNORECASE):
        return "say how the challenge ended: `challenged off`, the points such as `+5`, or `lost challenge`"
    if re.fullmatch(_WORD, text):
        return f"{text[:40]!r} needs its score or its square; a remark goes after a #"
    return f"{text[:40]!r} is not a turn such as `WINDY 32`, `8D WINDY 32`, `exchange 3` or `pass`"
