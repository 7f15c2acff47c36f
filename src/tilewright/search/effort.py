"""How much work each effort is. Work is counted in rollouts and nodes, so it is the same on any machine."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from tilewright.errors import TilewrightError

Effort = Literal["quick", "normal", "deep"]

_SOLVING_SECONDS, _DEEP_SECONDS = 0.25, 2
_FEWEST_INFERRED, _INFERRED_A_SECOND = 400, 10_000


@dataclass(frozen=True)
class Work:
    """`rollouts` and `nodes` are None where only a clock limits them."""

    candidates: int
    plies: int
    late_candidates: int
    """With two racks' worth in the bag or less, where every rollout is played to the end of the game."""
    solved_bag: int
    """Up to this many in the bag, the solver judges those rollouts. That pays only if they are many."""
    rollouts: int | None
    """The most for each candidate."""
    nodes: int | None
    """For an endgame or a pre-endgame."""
    inference_samples: int
    memory_mb: int


WORK: dict[str, Work] = {
    "quick": Work(6, 2, 8, 0, rollouts=160, nodes=6000, inference_samples=1000, memory_mb=32),
    "normal": Work(12, 2, 20, 8, rollouts=2000, nodes=100_000, inference_samples=10_000, memory_mb=128),
    "deep": Work(25, 4, 40, 14, rollouts=5000, nodes=1_000_000, inference_samples=30_000, memory_mb=256),
}


def work_for(effort: str | None, seconds: float) -> Work:
    """With no effort named, a time limit is used to the full, and otherwise the effort is normal."""
    if effort is None and seconds < math.inf:
        work = WORK["normal" if seconds < _DEEP_SECONDS else "deep"]
        samples = min(work.inference_samples, _FEWEST_INFERRED + round(seconds * _INFERRED_A_SECOND))
        solved_bag = work.solved_bag if seconds >= _SOLVING_SECONDS else 0
        return replace(work, rollouts=None, nodes=None, inference_samples=samples, solved_bag=solved_bag)
    if effort is not None and effort not in WORK:
        raise TilewrightError(f"effort must be one of {', '.join(WORK)}, not {effort!r:.40}")
    return WORK[effort or "normal"]
