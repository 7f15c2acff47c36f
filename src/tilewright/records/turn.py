"""One turn of a recorded game."""

from dataclasses import dataclass

from tilewright.game.move import Move
from tilewright.game.position import Position


@dataclass(frozen=True)
class Turn:
    """A play, exchange or pass, with the challenge and the notes that followed it."""

    number: int
    """Counted from 1."""
    seat: int
    position: Position
    """Before the move, as its maker saw it. The rack holds the tiles that are known."""
    move: Move
    score: int
    """As recorded, which may differ from `move.score`."""
    total: int
    """The player's total afterwards, any challenge included."""
    rack_known: bool
    """Whether `position` has the whole rack."""
    phonies: tuple[str, ...] = ()
    """The invalid words made. Empty if the game's own lexicon is not at hand."""
    withdrawn: bool = False
    challenge_bonus: int | None = None
    """What the play gained by surviving a challenge; None if no bonus is recorded."""
    forfeited: bool = False
    """Whether this is a pass that was no choice: the price of a failed challenge, or after the last play."""
    notes: tuple[str, ...] = ()
    unlisted: tuple[str, ...] = ()
    """Where the record names no lexicon, the words made that the assumed one lacks. They may be valid."""
    challenge_penalty: int | None = None
    """What challenging this play cost the challenger, below 0; None if no penalty is recorded."""

    def as_dict(self) -> dict[str, object]:
        return {
            "turn": self.number,
            "seat": self.seat,
            "rack": self.position.rack,
            "rack_known": self.rack_known,
            "move": str(self.move),
            "kind": self.move.kind,
            "score": self.score,
            "total": self.total,
            "phonies": list(self.phonies),
            "unlisted": list(self.unlisted),
            "withdrawn": self.withdrawn,
            "challenge_bonus": self.challenge_bonus,
            "challenge_penalty": self.challenge_penalty,
            "forfeited": self.forfeited,
            "notes": list(self.notes),
        }


def move_label(turn: Turn, *, scored: bool = True) -> str:
    """The move, with * for a phony and what came of a challenge."""
    label = f"{turn.move}{'*' if turn.phonies else ''}"
    if scored and turn.move.kind == "play":
        label += f" {turn.score}"
    if turn.withdrawn:
        return f"{label} (withdrawn)"
    if turn.challenge_bonus is not None:
        return f"{label} (challenged, {turn.challenge_bonus:+})"
    if turn.challenge_penalty is not None:
        return f"{label} (challenged)"
    return f"{label} (failed challenge)" if turn.forfeited else label


def rack_label(turn: Turn) -> str:
    return turn.position.rack + ("" if turn.rack_known else "…")
