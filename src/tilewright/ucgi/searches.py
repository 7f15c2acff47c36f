"""The command `go`: its limits, the search, and the lines that report it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tilewright.control import Control
from tilewright.errors import FormatError
from tilewright.game.move import Move
from tilewright.game.state import State
from tilewright.players import ucgi_moves
from tilewright.search.analysis import Request, analyse_under
from tilewright.search.clock import seconds_for_turn
from tilewright.search.results import AnalysedMove, Analysis

_LISTS = ("searchmoves", "alsosearchmoves")
_NUMBERS = ("1time", "2time", "1inc", "2inc", "depth", "movetime", "stopcondition", "threads")
_FLAGS = ("infinite", "firstwin")
_FOR_EVER = 1e9
_OVERHEAD_SECONDS = 0.02


@dataclass
class Go:
    numbers: dict[str, int] = field(default_factory=dict)
    moves: dict[str, list[str]] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)

    @classmethod
    def read(cls, words: Sequence[str]) -> "Go":
        """Unknown words are passed over, as the protocol asks, but for those in a list that may be moves."""
        go, rest, listed = cls(), iter(words), list[str]()
        for word in rest:
            if word in _LISTS:
                listed = go.moves.setdefault(word, [])
            elif word in _FLAGS:
                go.flags.add(word)
            elif word in _NUMBERS:
                text = next(rest, "")
                if not (text.removeprefix("-").isdecimal() and len(text) < 16):
                    raise FormatError(f"go {word} takes a whole number, not {text[:40]!r}")
                go.numbers[word] = int(text)
            elif not word.isalpha() or word == "pass":
                listed.append(word)
        if empty := [name for name, moves in go.moves.items() if not moves]:
            raise FormatError(f"go {empty[0]} names no move")
        return go

    def seconds(self, state: State, turns: int) -> float | None:
        """Player 1 is whoever was on turn at the position's start, `turns` ago."""
        if "infinite" in self.flags:
            return _FOR_EVER
        seat, limits = turns % state.players + 1, []
        if "movetime" in self.numbers:
            limits.append(self.numbers["movetime"] / 1000)
        if f"{seat}time" in self.numbers:
            left, added = self.numbers[f"{seat}time"] / 1000, self.numbers.get(f"{seat}inc", 0) / 1000
            share = seconds_for_turn(state, max(left, 0)) + added
            limits.append(min(share, left / 2) - _OVERHEAD_SECONDS)
        return max(0.0, min(limits)) if limits else None


def search(state: State, go: Go, control: Control, request: Request, say: Callable[[str], object]) -> Move:
    """Analyse, with an `info` line for each of the `top` moves a few times a second."""
    only, also = ([ucgi_moves.move_in(state, token) for token in go.moves.get(name, ())] for name in _LISTS)
    request = replace(request, include=[*only, *also], only_included=bool(only))
    if (depth := go.numbers.get("depth")) is not None:
        request = replace(
            request, method="static" if depth < 2 else None, effort="deep" if depth > 2 else "normal"
        )

    def report(analysis: Analysis) -> list[AnalysedMove]:
        ranked = [each for each in analysis.moves if not only or each.move in request.include]
        for rank, each in enumerate(ranked, 1):
            if rank <= (request.top or 1) or each.move in request.include:
                for line in _lines(analysis, each, rank, control.elapsed):
                    say(line)
        if "firstwin" in go.flags and any(each.proven and each.win == 1 for each in ranked[:1]):
            control.finish()
        return ranked

    analysis = analyse_under(state, control, request, report)
    for note in analysis.notes:
        say(f"info string {note}")
    ranked = report(analysis)
    return ranked[0].move if ranked else only[0]


def _lines(analysis: Analysis, each: AnalysedMove, rank: int, seconds: float) -> Iterator[str]:
    move = ucgi_moves.write(each.move)
    if each.proven and each.draws:
        groups = {"w": 1, "d": 0.5, "l": 0}.items()
        bags = {
            mark: "|".join(draw.tiles + draw.left for draw in each.draws if draw.win == win)
            for mark, win in groups
        }
        yield " ".join(["info peg", move, *(f"{mark}:{text}" for mark, text in bags.items() if text)])
    parts = ["info", f"multipv {rank}"]
    if analysis.plies:
        parts.append(f"depth {analysis.plies}")
    parts += ["score" if each.win is None else f"score wp {100 * each.win:.2f}", f"eq {each.spread:.2f}"]
    parts.append(f"time {round(1000 * seconds)}")
    if analysis.rollouts:
        parts.append(f"nodes {analysis.rollouts} nps {round(analysis.rollouts / max(seconds, 1e-3))}")
    yield " ".join([*parts, "pv", *map(ucgi_moves.write, each.line)])
