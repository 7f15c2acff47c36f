"""A position with a move to find, and judging an attempt at it."""

from dataclasses import dataclass
from typing import Any, Literal

from tilewright.control import Control
from tilewright.errors import IllegalMoveError
from tilewright.game import notation, referee
from tilewright.game.move import Move, codes_of
from tilewright.game.position import Position, state_of
from tilewright.intervals import margin95
from tilewright.reviews.grading import MISTAKE_INDEX, SCALES, unit_of
from tilewright.reviews.verdict import judge_move
from tilewright.search.endgame import Endgame, endgame_under

Kind = Literal["mistake", "bingo", "best", "endgame"]

_PROMPTS: dict[Kind, str] = {
    "mistake": "Find a better move.",
    "bingo": "Find the only bingo.",
    "best": "Find the best move.",
    "endgame": "Find a move that wins the endgame.",
}
_NODES = 2_000_000
_MEMORY_MB = 32


@dataclass(frozen=True)
class Attempt:
    """A move that was tried. It is true if it passes."""

    move: Move
    passed: bool
    comment: str
    """Why, in a sentence that does not give the answer away."""

    def __bool__(self) -> bool:
        return self.passed

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"move": self.move.as_dict()}


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Get one from `Mistakes` or `fresh_puzzle`."""

    kind: Kind
    position: Position
    solutions: tuple[Move, ...]
    """The best move, and then others that are known to pass."""
    explanation: tuple[str, ...]
    seed: int = 0
    game: int | None = None
    """For a mistake, its game and turn, the move that was made, and that move's grade and cause."""
    turn: int | None = None
    played: Move | None = None
    grade: str | None = None
    cause: str | None = None
    players: tuple[str, ...] = ()
    """For a mistake, their names, in the order of the position's scores."""
    _tolerance: float = 1.0
    """The share of the usual allowance that a move may lose: it must make up half of a slight mistake."""

    @property
    def prompt(self) -> str:
        return _PROMPTS[self.kind]

    @property
    def best(self) -> Move:
        return self.solutions[0]

    def attempt(self, move: Move | str) -> Attempt:
        """Any bingo passes for the only bingo, and any win for an endgame; otherwise a move nearly as good.

        A move that cannot be made raises an error. One that makes an invalid word fails.
        """
        state = state_of(self.position)
        move = (
            self.position.parse_move(move, allow_phony=True)
            if isinstance(move, str)
            else notation.admit(state, move)
        )
        if codes_of(move).hidden:
            raise IllegalMoveError(f"say which tiles of {self.position.rack} to exchange")
        if phonies := referee.phonies(self.position.lexicon, move):
            return Attempt(move, False, f"Not in {self.position.lexicon.name}: {', '.join(phonies)}.")
        if self.kind == "bingo":
            return self._as_bingo(move)
        if self.kind == "endgame":
            return self._as_endgame(move)
        if move in self.solutions:
            return Attempt(
                move,
                True,
                "That is the best move." if move == self.best else "That is nearly as good as the best.",
            )
        if move == self.played:
            return Attempt(move, False, "That is the move that was made.")
        return self._against_the_best(move)

    def as_dict(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name[0] != "_"} | {
            "position": self.position.to_cgp(),
            "prompt": self.prompt,
            "solutions": [move.as_dict() for move in self.solutions],
            "players": list(self.players),
            "explanation": list(self.explanation),
            "played": self.played and self.played.as_dict(),
        }

    def __repr__(self) -> str:
        return f"<Puzzle with {self.position.rack}: {self.prompt}>"

    def _as_bingo(self, move: Move) -> Attempt:
        if not move.is_bingo:
            return Attempt(move, False, "That is no bingo: it must use every tile.")
        more = self.best.score - move.score
        return Attempt(
            move,
            True,
            f"That is the word, though it scores {more} more elsewhere." if more else "That is the bingo.",
        )

    def _as_endgame(self, move: Move) -> Attempt:
        solved = solve(self.position, [move], _NODES)
        own = next(each for each in solved.moves if each.move == move)
        margin = solved.lead + own.value
        result = "ties" if not margin else f"{'wins' if margin > 0 else 'loses'} by {abs(margin)}"
        if not own.proven:
            return Attempt(move, margin > 0, f"By an estimate, which is not proven, that {result}.")
        reply = f", beginning with {own.line[1]}" if margin <= 0 and len(own.line) > 1 else ""
        return Attempt(move, margin > 0, f"That {result} against the best replies{reply}.")

    def _against_the_best(self, move: Move) -> Attempt:
        verdict = judge_move(self.position, move, rivals=self.solutions[:1], seed=self.seed)
        if verdict.is_best or verdict.loss is None:
            return Attempt(move, True, "That is as good as the best.")
        if verdict.is_blown:
            return Attempt(move, False, "That gives away the result of the endgame.")
        unit = unit_of(state_of(self.position), verdict.best.win, verdict.loss)
        size, error = verdict.loss.in_unit(unit)
        form, what = (".1%", "in winning chances") if unit == "win" else (".0f", "points")
        doubt = f" ± {margin95(error):{form}}" if error else ""
        cost = f"{'' if verdict.proven or error else 'about '}{size:{form}}{doubt} {what}"
        if verdict.grade not in MISTAKE_INDEX or size <= self._tolerance * SCALES[unit].near:
            return Attempt(move, True, f"That is nearly as good: it gives up {cost}.")
        return Attempt(move, False, f"That gives up {cost}.")


def solve(position: Position, moves: list[Move], nodes: int) -> Endgame:
    """With a budget of work, so that the answer is the same each time."""
    return endgame_under(
        state_of(position), Control(threads=1), memory_mb=_MEMORY_MB, include=moves, nodes=nodes
    )
