"""What was read in a picture, and what is in doubt."""

from dataclasses import dataclass, field

from tilewright.game import cgp
from tilewright.game.draft import Draft
from tilewright.game.drawing import LOOKS
from tilewright.notices import Notice
from tilewright.rules.layout import square_name
from tilewright.rules.ruleset import Rules

PixelBox = tuple[int, int, int, int]


@dataclass(frozen=True)
class Doubt:
    """Something to check against the picture. Its `box` there is (left, top, right, bottom), in pixels.

    The first of the `choices` is what was read, and the others follow from the likeliest. For the `kind`
    "tile" they are as in `Draft.board`, and for "premium" as in `Layout.from_rows`. For "rack", `row` is
    None and `column` is the place in `Reading.rack`.
    """

    kind: str
    row: int | None
    column: int
    choices: tuple[str | None, ...]
    reason: str
    box: PixelBox
    crop: bytes = field(repr=False)
    """That part of the picture, as a PNG file."""

    @property
    def place(self) -> str:
        """Such as "H8" or "rack tile 3"."""
        return f"rack tile {self.column + 1}" if self.row is None else square_name(self.row, self.column)

    def as_dict(self) -> dict[str, object]:
        where = {"kind": self.kind, "row": self.row, "column": self.column, "place": self.place}
        return where | {"choices": list(self.choices), "reason": self.reason, "box": list(self.box)}

    def __str__(self) -> str:
        first, *others = (_in_words(self.kind, choice) for choice in self.choices)
        alternatives = f"; it may be {' or '.join(others)}" if others else ""
        return f"{self.place} is read as {first}, but {self.reason}{alternatives}"


def _in_words(kind: str, choice: str | None) -> str:
    if choice is None:
        return "empty"
    if kind == "premium":
        return LOOKS[choice].label or "plain"
    return "a blank" if choice == "?" else f"a blank {choice}" if choice.islower() else choice


@dataclass(frozen=True)
class Reading:
    """The board in a picture, as a `draft`, with the `doubts` to check and `notices` of what was assumed."""

    draft: Draft
    rack: tuple[str, ...]
    """The tiles from left to right, as they lie in the picture."""
    scores: tuple[int, ...] | None
    """That of the rack's owner first. None unless it is clear whose they are; the draft then has 0 and 0."""
    shown_scores: tuple[int, int] | None
    """In the picture's order, left or top first, whoever they belong to. None unless both are clear."""
    doubts: tuple[Doubt, ...]
    notices: tuple[Notice, ...]
    size: tuple[int, int]
    """The width and height of the upright picture, to which every box refers."""
    box: PixelBox
    """Where the board is."""

    @property
    def rules(self) -> Rules:
        return self.draft.rules

    @property
    def doubtful(self) -> tuple[tuple[int, int], ...]:
        """The (row, column) of each square in doubt."""
        return tuple(sorted({(doubt.row, doubt.column) for doubt in self.doubts if doubt.row is not None}))

    def as_dict(self) -> dict[str, object]:
        draft, layout = self.draft, self.rules.layout
        return {
            "board": ["".join(tile or "." for tile in row) for row in draft.board],
            "rack": "".join(self.rack),
            "premiums": [
                "".join(
                    "?" if tile else LOOKS[symbol].mark for tile, symbol in zip(row, symbols, strict=True)
                )
                for row, symbols in zip(draft.board, layout.rows, strict=True)
            ],
            "doubtful": [list(square) for square in self.doubtful],
            "rules": self.rules.name,
            "cgp": draft.to_cgp(),
            "rule_file": None if cgp.can_name(self.rules) else self.rules.to_toml(),
            "scores": self.scores and list(self.scores),
            "shown_scores": self.shown_scores and list(self.shown_scores),
            "doubts": [doubt.as_dict() for doubt in self.doubts],
            "problems": [problem.as_dict() for problem in draft.problems],
            "notices": list(map(str, self.notices)),
            "size": list(self.size),
            "box": list(self.box),
        }
