"""The many ways in which people punctuate and shorten a turn, brought to the one that `phrases` reads."""

import re
from collections.abc import Callable

DASHES = str.maketrans(dict.fromkeys("−–—", "-"))
_SEPARATORS = str.maketrans(dict.fromkeys(',;|="→', " "))

_START = r"(?<![^ ])"
_LETTERS = r"[^\W\d_]"
_WORD = rf"{_LETTERS}{{2,}}"
_NUMBER = r"[0-9]{1,4}"
_NO_WORD = r"(?!(?i:(?:over)?time|penalty|challenge)\b|(?:off|out|left\w*)\b)"
"""Words that a negative number follows."""
_DIRECTED = r"(?P<square>[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2}) (?P<way>across|down)"
_LEAST_BINGO_BONUS = 35


def _with_blank(found: re.Match[str]) -> str:
    """If the word has that letter twice, the score has to tell which."""
    word, letter = found["word"], found["letter"].upper()
    return (word.replace(letter, letter.lower()) if word.count(letter) == 1 else word) + found["score"]


def _with_bonus(found: re.Match[str]) -> str:
    """A bingo's bonus is part of its score, and a challenge's is not."""
    score, bonus = int(found[1]), int(found[2])
    return str(score + bonus) if bonus >= _LEAST_BINGO_BONUS else f"{score} +{bonus}"


def _in_direction(found: re.Match[str]) -> str:
    """A square is written row first for a play across, whichever way it was."""
    row, column = re.sub("[^0-9]", "", found["square"]), re.sub("[0-9]", "", found["square"])
    return row + column if found["way"] == "across" else column + row


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r" -?> ", " "),
    (rf"{_START}([0-9]{{1,2}})-({_LETTERS}) (?={_WORD})", r"\1\2 "),
    (rf"{_START}({_LETTERS})-([0-9]{{1,2}}) (?={_WORD})", r"\1\2 "),
    (rf"(?<=[A-Z]{{2}} ){_DIRECTED}(?= [0-9]|$)", _in_direction),
    (rf"{_START}{_DIRECTED}(?= [A-Z]{{2}})", _in_direction),
    (r" / |(?<=[0-9])/(?=[0-9])", " "),
    (rf"{_START}\+ (?=[0-9])", "+"),
    (rf"\b({_NUMBER})\+([0-9]{{1,3}})\b", _with_bonus),
    (r"(?<=[0-9])\+", " +"),
    (rf"(?<={_LETTERS}) - ({_NUMBER}) - (?=[0-9])", r" \1 "),
    (rf"(?<={_LETTERS}) - (?={_WORD})", " "),
    (rf"{_START}{_NO_WORD}({_WORD}\*?)-(?={_NUMBER}(?: |$))", r"\1 "),
    (rf"{_START}(?![A-Z][a-z]+:)({_WORD}\*?): ?(?={_NUMBER}(?: |$))", r"\1 "),  # `Ann: 451` is no play.
    (rf"(?<=[^ ])(?=\({_NUMBER}\))", " "),
    (rf"(?<=[0-9]) \(({_NUMBER})\)", r" \1"),
    (r"(?<=[0-9])(?=pts?\b|points\b)", " "),
    (r"\b([A-Z][a-z]+) play(?:s|ed) (?![0-9]+(?: |$)|at |for )", r"\1 "),
    (r"(?<=[0-9]) (?:\(?[Bb]ingo!*\)?(?=$| [A-Z]{2})|\(?(?:went )?out\)?$)", ""),
    # Racks and blanks
    (rf"{_START}[(\[]([A-Z?]{{4,}})[)\]] (?=[0-9]{{0,2}}[A-Z])", r"\1 "),
    (
        rf"(?P<word>{_WORD})(?P<score>(?: {_NUMBER}){{0,2}}) "
        rf"\(?(?:\?|[Bb]lank(?: as| is)?) (?P<letter>{_LETTERS})(?:\)|$)",
        _with_blank,
    ),
    # Exchanges
    (r"(?i)\(((?:exch|xch|swap)[^()]*)\)", r"\1"),
    (r"(?i)\b(exch\w*) \(([1-9])\)", r"\1 \2"),
    (rf"{_START}(?:(?i:exch|xch|changed?|traded)|ex\.?) ?(?=[1-7](?: |$))", "exchange "),
    (rf"{_START}(?i:trade) (?=[1-3](?: |$))", "exchange "),  # A play of TRADE with a blank is worth 4.
    (r"(?i)\b(exch\S*) -(?=[A-Z?])", r"\1 "),
    (rf"{_START}[Xx] ?(?=[1-7](?:$| 0\b))", "exchange "),
    (rf"{_START}(?:xch|dump(?:ed|s)?|changed?|traded?) (?=[A-Z?]+(?:$| 0\b))", "exchange "),
    (r"(?i)\b(exch\S*) ((?:[A-Z?] )+[A-Z?])(?= |$)", lambda found: f"{found[1]} {found[2].replace(' ', '')}"),
    # Challenges that failed
    (r"(?<=[0-9] )\((?:(?:challenged?|chall?\.?|ch\.?) )?(\+[0-9]{1,2})\)", r"\1"),
    (r"\b[Cc]hallenged? (?:and )?(?=(?:lost|loses) turn|turn lost)", ""),
    # Phonies
    (rf"{_START}\*({_WORD})", r"\1*"),
    (rf"({_WORD})\*?((?: {_NUMBER}){{1,2}}) \(?phone?y(?:\)|(?= [a-z]|$))", r"\1*\2"),
    (r"(?i)\b(?:ch|chall?)\.? off\b", "challenged off"),
    (r"\b(?:challenge[ds] (?:and )?(?:it )?)?(?:comes|came) off\b", "challenged off"),
    (r"(?<=[0-9]) \(?removed\)?(?= [A-Z]|$)", " challenged off"),
    (rf"(\* {_NUMBER}) \(?challenged\)?(?= [A-Z]|$)", r"\1 challenged off"),
]


def spaced(text: str) -> str:
    """With one space for whatever stands between its parts."""
    return " ".join(text.translate(DASHES).translate(_SEPARATORS).split())


def plain(line: str) -> str:
    text = spaced(line)
    for form, replacement in _REWRITES:
        text = re.sub(form, replacement, text)
    return text
