"""Environments for learning agents. `env` and `gym_env` need the extra `env`. See docs/learning.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from tilewright.env.batch import Batch
from tilewright.env.terms import DEFAULT_CANDIDATES, Terms
from tilewright.evaluation.equity import LeavesLike
from tilewright.files import StrPath
from tilewright.players.specs import PlayerLike
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Words

if TYPE_CHECKING:
    from tilewright.env.single import CrosswordEnv
    from tilewright.env.turns import CrosswordAEC

__all__ = ["Batch", "env", "gym_env"]


def env(
    rules: Rules | StrPath | None = None,
    lexicon: Words = "english",
    *,
    players: int = 2,
    candidates: int = DEFAULT_CANDIDATES,
    leaves: LeavesLike = None,
    render_mode: str | None = None,
) -> "CrosswordAEC":
    """A PettingZoo AEC environment with an agent in each seat.

    An action is the number of one of the best `candidates` by equity under `leaves`, or any legal move or its
    text. `render_mode` is "ansi", "human" or "svg".
    """
    with _extra():
        from tilewright.env.turns import CrosswordAEC
    return CrosswordAEC(Terms.check(rules, lexicon, players, candidates, leaves), render_mode)


def gym_env(
    opponent: PlayerLike = "static",
    *,
    seat: int | None = None,
    rules: Rules | StrPath | None = None,
    lexicon: Words = "english",
    players: int = 2,
    candidates: int = DEFAULT_CANDIDATES,
    leaves: LeavesLike = None,
    render_mode: str | None = None,
) -> "CrosswordEnv":
    """As `env`, for Gymnasium. `opponent` has all but `seat`, which by default is drawn for each game."""
    with _extra():
        from gymnasium.envs.registration import EnvSpec

        from tilewright.env.single import CrosswordEnv
    terms = Terms.check(rules, lexicon, players, candidates, leaves)
    made = CrosswordEnv(terms, opponent, seat, render_mode)
    again = partial(gym_env, opponent, seat=seat, **vars(terms))
    made.spec = EnvSpec("tilewright/Crossword-v0", again, kwargs={"render_mode": render_mode})
    return made


@contextmanager
def _extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium"):
            raise
        advice = 'in a clone of Tilewright, run pip install ".[env]"'
        raise ModuleNotFoundError(f"this needs PettingZoo and Gymnasium: {advice}", name=error.name) from None
