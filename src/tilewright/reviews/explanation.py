"""Why one move is better than another, from the numbers and in a player's words."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilewright.control import Control
from tilewright.errors import PositionError, whole_number
from tilewright.evaluation.equity import LeavesLike, RankedMove, appraise, leave_after, worth_of_leave
from tilewright.game import notation, referee
from tilewright.game.move import Move, pass_on
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.reviews.everyday import best_everyday, rare_words
from tilewright.search.advice import rival_in
from tilewright.search.analysis import Request, analyse_under, method_for
from tilewright.search.replies import DEFAULT_RACKS, Lane, Replies, lanes_changed_by, replies_under
from tilewright.search.results import AnalysedMove, Analysis
from tilewright.search.solvers import MAX_BAG

_LANE_POINTS = 4
_LANE_SHARE = 0.12
"""A lane is named only if a move changes both its points and its share of the replies by so much."""


@dataclass(frozen=True)
class Outcome:
    """How an endgame goes after a move."""

    line: tuple[Move, ...]
    margin: int
    """The mover's lead at the end."""
    proven: bool


@dataclass(frozen=True)
class MoveFigures:
    """What an explanation says of one move."""

    move: Move
    leave: str
    leave_value: float | None
    """None for a pass, and with so few in the bag that the solvers judge the leave."""
    replies: Replies
    line: tuple[Move, ...] = ()
    """In an endgame, from `move` to the end of the game."""
    margin: int | None = None
    """The mover's lead at the end of `line`."""
    proven: bool = False

    def as_dict(self) -> dict[str, object]:
        own = vars(self) | {"replies": self.replies.as_dict(), "line": [*map(str, self.line)]}
        return own | self.move.as_dict()


@dataclass(frozen=True)
class Explanation:
    """What `explain` gives. `str` joins its `sentences`."""

    move: MoveFigures
    rival: MoveFigures | None
    rare_words: tuple[str, ...]
    """Those of `move` that are not in everyday use. It is empty in a language other than English."""
    everyday: RankedMove | None
    """If it has any, the best move that has none."""
    sentences: tuple[str, ...]

    def as_dict(self) -> dict[str, object]:
        return {
            "move": self.move.as_dict(),
            "rival": self.rival.as_dict() if self.rival else None,
            "rare_words": list(self.rare_words),
            "everyday": self.everyday.as_dict() if self.everyday else None,
            "sentences": list(self.sentences),
        }

    def __str__(self) -> str:
        return " ".join(self.sentences)


def explain(
    position: Position,
    move: Move | str,
    rival: Move | str | None = None,
    *,
    leaves: LeavesLike = None,
    seed: int = 0,
    stop: threading.Event | None = None,
) -> Explanation:
    """What `move` scores, keeps and gives away, beside the same for a `rival`.

    It tells of the points, the leave, the opponent's replies, the lanes that are opened or closed, an
    endgame's line, and the best move in everyday words. It does not rank the moves: `analyse` does.
    """
    state = state_of(position)
    referee.check_not_over(state, PositionError)
    if not state.rack:
        raise PositionError("the player on turn has no tiles: give a rack")
    named = dict.fromkeys(notation.admit(state, each) for each in (move, rival) if each is not None)
    control = Control(stop=stop, threads=1)
    return explain_under(state, control, list(named), leaves, whole_number("the seed", seed))


def explain_under(
    state: State,
    control: Control,
    moves: Sequence[Move],
    leaves: LeavesLike,
    seed: int,
    *,
    racks: int = DEFAULT_RACKS,
    outcomes: Sequence[Outcome] | None = None,
    everyday: Move | None = None,
) -> Explanation:
    """`explain`, for a move and perhaps a rival. Their `outcomes` save solving an endgame again.

    `everyday` is the best move in everyday words, if a search has found it.
    """
    *found, baseline = replies_under(
        state, control, [*moves, pass_on(state)], racks=racks, leaves=leaves, seed=seed
    )
    outcomes = _outcomes(state, control, moves, leaves) if outcomes is None else outcomes
    figures = []
    for place, (move, replies) in enumerate(zip(moves, found, strict=True)):
        is_valued = (
            state.bag_size > MAX_BAG and move.kind != "pass" and len(state.rack) == state.rules.rack_size
        )
        value = worth_of_leave(state, move, leaves) if is_valued else None
        ending = vars(_plainly(state, outcomes[place])) if outcomes else {}
        figures.append(MoveFigures(move, leave_after(state, move), value, replies, **ending))
    rare = rare_words(moves[0]) or ()
    plain = (
        None if not rare else appraise(state, everyday, leaves) if everyday else best_everyday(state, leaves)
    )
    sentences = [_points(figures)]
    if outcomes:
        sentences += map(_line, figures)
    else:
        sentences += [
            *_bag(state, moves),
            *_replies(figures),
            *_lanes(figures, baseline, not any(state.squares)),
        ]
    sentences += _everyday(rare, plain, moves)
    return Explanation(figures[0], figures[1] if len(figures) > 1 else None, rare, plain, tuple(sentences))


def explain_best(state: State, analysis: Analysis, leaves: LeavesLike, seed: int) -> Explanation:
    """An analysis's first move, beside the one that its advice compares it with."""
    pair = [analysis.best, *filter(None, [rival_in(analysis)])]
    outcomes = [_outcome(state, each) for each in pair if analysis.method == "endgame"]
    moves = [each.move for each in pair]
    return explain_under(state, Control(threads=1), moves, leaves, seed, outcomes=outcomes)


def _outcome(state: State, move: AnalysedMove) -> Outcome:
    return Outcome(move.line, round(state.lead + move.spread), move.proven)


def _plainly(state: State, outcome: Outcome) -> Outcome:
    """A move that ends the game needs no proof, and two passes that a play follows change nothing."""
    first, *rest = outcome.line
    line: list[Move] = []
    for move in rest:
        while move.kind == "play" and [each.kind for each in line[-2:]] == ["pass", "pass"]:
            del line[-2:]
        line.append(move)
    return Outcome((first, *line), outcome.margin, outcome.proven or bool(state.after(first).ending))


def _outcomes(state: State, control: Control, moves: Sequence[Move], leaves: LeavesLike) -> list[Outcome]:
    if method_for(state) != "endgame":
        return []
    request = Request("normal", moves, top=1, leaves=leaves, limits={"memory_mb": 32})
    analysis = analyse_under(state, control, request)
    found = {each.move: each for each in analysis.moves}
    return [_outcome(state, found[move]) for move in moves if analysis.method == "endgame"]


def _points(figures: Sequence[MoveFigures]) -> str:
    first, *others = figures
    text = f"{first.move} {_scores_and_keeps(first)}"
    return "; ".join([text, *(f"{each.move} {_scores_and_keeps(each)}" for each in others)]) + "."


def _scores_and_keeps(figures: MoveFigures) -> str:
    move, value = figures.move, figures.leave_value
    scores = f"scores {move.score}" if move.kind == "play" else "scores nothing"
    if not figures.leave:
        return f"{scores} and {'uses' if move.kind == 'play' else 'changes'} every tile"
    return f"{scores} and keeps {figures.leave}" + ("" if value is None else f" (worth {_signed(value)})")


def _signed(points: float) -> str:
    return f"{round(points):+}" if round(points) else "0"


def _bag(state: State, moves: Sequence[Move]) -> Iterator[str]:
    """Near the end it matters who empties the bag, since the other then knows their rack and moves first."""
    left = [max(0, state.bag_size - len(move.placements)) for move in moves]
    if state.bag_size and 0 in left and any(left):
        parts = (
            f"{move} " + (f"leaves {count} in the bag" if count else "empties the bag")
            for move, count in zip(moves, left, strict=True)
        )
        yield "; ".join(parts) + "."


def _replies(figures: Sequence[MoveFigures]) -> Iterator[str]:
    yield from (f"{each.move} ends the game." for each in figures if not each.replies.racks)
    parts: list[str] = []
    for each in (each for each in figures if each.replies.racks):
        score, bingos = f"{each.replies.score:.0f}", f"{each.replies.bingos:.0%}"
        if parts:
            parts.append(f"after {each.move}, {score}" + f" and {bingos}" * (not each.replies.exact))
        elif each.replies.exact:
            parts.append(f"After {each.move} the opponent's reply scores {score}")
        else:
            parts.append(f"After {each.move} the opponent's reply averages about {score}")
            parts[0] += f", and is a bingo {bingos} of the time"
    if parts:
        yield "; ".join(parts) + "."


def _lanes(figures: Sequence[MoveFigures], baseline: Replies, is_opening: bool) -> Iterator[str]:
    """For each move, the lane that it changes most, unless the other move does the same."""
    if not baseline.racks:
        return
    for own in figures:
        others = [baseline, *(each.replies for each in figures if each is not own and each.replies.racks)]
        names = lanes_changed_by(own.move)
        changes = [
            (_change(_lane(own.replies, name), [_lane(each, name) for each in others]), name)
            for name in names
        ]
        size, name = max(changes, key=lambda pair: abs(pair[0]), default=(0, ""))
        now, before = _lane(own.replies, name), _lane(baseline, name)
        if not own.replies.racks or not size or (size < 0 and is_opening):
            continue
        if size > 0:
            share = f"{now.share:.0%} of replies"
            yield f"{own.move} opens {name}: {share} go there, for {_mean(now)} on average."
        else:
            yield (
                f"{own.move} closes {name}, where {before.share:.0%} of replies would have gone, "
                f"for {_mean(before)} on average."
            )


def _lane(replies: Replies, name: str) -> Lane:
    return next((lane for lane in replies.lanes if lane.lane == name), Lane(name, 0, 0, 0))


def _change(lane: Lane, others: Sequence[Lane]) -> float:
    """The least gap in points to any of the `others`; 0 unless all are clear and go the same way."""
    gaps = [lane.points - other.points for other in others]
    is_clear = all(abs(lane.share - other.share) >= _LANE_SHARE for other in others)
    least = min(gaps, key=abs)
    return least if is_clear and abs(least) >= _LANE_POINTS and min(gaps) * max(gaps) > 0 else 0


def _mean(lane: Lane) -> str:
    return f"{lane.points / lane.share:.0f}"


def _line(figures: MoveFigures) -> str:
    margin, (_, *rest) = figures.margin or 0, figures.line
    about = "" if figures.proven else "about "
    result = f"{'wins' if margin > 0 else 'loses'} by {about}{abs(margin)}" if margin else f"{about}ties"
    if not rest:
        how = "ends the game, and {}" if figures.proven else "{} (not proven)"
        return f"{figures.move} {how.format(result)}."
    line = ", ".join(f"{move} {move.score}" if move.kind == "play" else str(move) for move in rest)
    how = "with best play (proven)" if figures.proven else "(not proven), and may go on"
    return f"{figures.move} {result} {how}: {line}."


def _everyday(rare: Sequence[str], everyday: RankedMove | None, moves: Sequence[Move]) -> Iterator[str]:
    if not rare:
        return
    listed = f"{rare[0]} is" if len(rare) == 1 else f"{', '.join(rare[:-1])} and {rare[-1]} are"
    text = f"{listed} not in everyday use"
    if everyday is None:
        yield f"{text}."
    elif everyday.move in moves:
        yield f"{text}; {everyday.move} is the best in everyday words."
    else:
        score = f" for {everyday.move.score}" if everyday.move.kind == "play" else ""
        leave = f", keeping {everyday.leave}" if everyday.leave else ""
        yield f"{text}; the best in everyday words is {everyday.move}{score}{leave}."
