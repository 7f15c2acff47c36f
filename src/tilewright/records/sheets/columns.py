"""A sheet kept in a spreadsheet: its headings say which column holds what."""

import csv
import re
from dataclasses import dataclass

from tilewright.errors import FormatError

DELIMITERS = "\t;,|"
_ROLES = {
    "player": "player|name|who",
    "rack": "racks?|tiles|letters",
    "square": "squares?|pos|position|coord|coords|coordinates?|location|where",
    "word": "words?|plays?|moves?|words? played",
    "score": "scores?|points|pts",
    "total": "totals?|cumulative|cum|running|running total|sum",
    "note": "notes?|comments?|remarks?",
}
"""In the order in which a plain line has them."""
_NO_NUMBER = re.compile(
    r"(?!(?:off|challenged?|withdrawn|phone?y|removed|came|lost)\b)(?:[^\W\d]|#).*", re.IGNORECASE
)
_OWNERS = {"my": "Me", "opp": "Opponent", "opponent": "Opponent", "their": "Opponent"}


def cells_of(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise FormatError(f"the row cannot be split into cells: {error}") from None


@dataclass(frozen=True)
class Columns:
    """Headings that come again start another player's columns."""

    delimiter: str
    groups: tuple[dict[str, int], ...]
    owners: tuple[str, ...] = ()
    """The players, if the headings name them, as `Ann's word` does, or `Ann` before `Score`."""

    @classmethod
    def from_headings(cls, line: str) -> "Columns | None":
        """None unless the line has headings for a word and for a score or a square."""
        delimiter = max(DELIMITERS, key=line.count)
        cells = cells_of(line, delimiter)
        roles = [_role(cell) for cell in cells]
        if roles[:1] == ["word"] and roles[1:2] != ["score"] and roles.count("word") > roles.count("score"):
            roles[0] = None  # "Move" over the turns' numbers.
        owned = [_owned(cell, after) for cell, after in zip(cells, [*roles[1:], None], strict=True)]
        groups = _grouped([role for _, role in owned])
        owners = tuple(owned[group["word"]][0] for group in groups)
        if sorted(owners) == ["", "Opponent"]:  # One's own columns need no name.
            owners = tuple(owner or "Me" for owner in owners)
        elif unowned := _grouped(roles):
            return cls(delimiter, unowned)
        return cls(delimiter, groups, owners) if len(set(owners) - {""}) == len(owners) > 1 else None

    def is_cut(self, row: str) -> bool:
        """Whether a quoted cell goes on in the next line."""
        return row.count('"') % 2 == 1 and bool(re.search(rf'(?:^|[{self.delimiter}] ?)"', row))

    def has_role(self, role: str) -> bool:
        return any(role in group for group in self.groups)

    def has_word(self, row: str) -> bool:
        cells = cells_of(row, self.delimiter)
        return any(any(cells[group["word"] :][:1]) for group in self.groups)

    def lines(self, row: str) -> list[str]:
        """For each group of columns, its cells as a plain line, which is empty if they are."""
        cells = cells_of(row, self.delimiter)
        lines = []
        for group in self.groups:
            own = {role: cells[place] if place < len(cells) else "" for role, place in group.items()}
            for role in own.keys() & {"score", "total"}:
                own[role] = re.sub(r"[.,]0+$", "", own[role])
            if own["word"] and _NO_NUMBER.fullmatch(score := own.get("score", "")):
                raise FormatError(f"the score of {own['word'][:40]} is {score[:40]!r}, which is no number")
            if not (own["word"] or own.get("score")):
                own = {"note": own.get("note", "")}
            forms = {"player": "{}:", "note": "# {}"}
            lines.append(
                " ".join(forms.get(role, "{}").format(own[role]) for role in _ROLES if own.get(role))
            )
        return lines


def are_headings(line: str) -> bool:
    """Whether a line is nothing but headings, as over columns that are lined up with spaces."""
    words = re.findall(r"\w+", line)
    known = sum(bool(_role(word)) for word in words)
    return known >= 2 and known + sum(word.lower() in ("turn", "no") for word in words) == len(words)


def _role(heading: str) -> str | None:
    text = " ".join(re.findall(r"[^\W_]+", heading.lower()))
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, text)), None)


def _owned(heading: str, next_role: str | None) -> tuple[str, str | None]:
    """Whose column it is, and its role."""
    if role := _role(heading):
        return "", role
    owner, _, last = heading.rpartition(" ")
    if not (role := _role(last)):
        owner, role = heading, "word" if next_role == "score" else None
    owner = re.sub(r"['’]s$", "", owner)
    return _OWNERS.get(owner.lower().rstrip("."), owner), role


def _grouped(roles: list[str | None]) -> tuple[dict[str, int], ...]:
    groups: list[dict[str, int]] = [{}]
    for place, role in enumerate(roles):
        if role in groups[-1]:
            groups.append({})
        if role:
            groups[-1][role] = place
    return tuple(group for group in groups if "word" in group and group.keys() & {"score", "square"})
