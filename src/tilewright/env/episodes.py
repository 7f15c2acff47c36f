"""One game after another, as agents see them. It is all of an environment that owes nothing to a library."""

import secrets
import warnings
from typing import Any

import numpy as np

from tilewright.arrays.layout import MOVE, Arrays, features, outcomes
from tilewright.arrays.positions import Listed, describe, list_moves, of_position
from tilewright.env.terms import Terms, legal_move
from tilewright.errors import TilewrightError, whole_number
from tilewright.game.bridge import from_kernel
from tilewright.game.game import Game, steps_of
from tilewright.game.move import Move, pass_on
from tilewright.game.position import state_of
from tilewright.game.state import State
from tilewright.jobs.workers import job_seed
from tilewright.players.protocol import play_or_give_up

RENDER_MODES = ["ansi", "human", "svg"]


class Episodes:
    def __init__(self, terms: Terms, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise TilewrightError(
                f"render_mode must be one of {', '.join(RENDER_MODES)}, not {render_mode!r:.40}"
            )
        self.terms, self._render_mode = terms, render_mode
        self._seed, self._dealt = secrets.randbits(53), 0
        self._game: Game | None = None
        self._listed: tuple[State, Listed] | None = None

    @property
    def game(self) -> Game:
        if self._game is None:
            raise TilewrightError("there is no game yet: call reset first")
        return self._game

    def deal(self, seed: int | None, options: dict[str, Any] | None) -> Game:
        """The game with `seed`, or else the next of those that follow from the last one."""
        if seed is not None:
            self._seed, self._dealt = whole_number("the seed", seed), 0
        terms, own_seed = self.terms, job_seed(self._seed, self._dealt) if self._dealt else self._seed
        if unknown := [name for name in options or () if name != "position"]:
            warnings.warn(
                f"reset has no option {unknown[0]!r:.40}: its one option is 'position'", stacklevel=3
            )
        start = (options or {}).get("position")
        if start is None:
            self._game = Game(terms.rules, terms.lexicon, players=terms.players, seed=own_seed)
        else:
            state = state_of(start)
            if (state.rules, state.lexicon.digest, state.players) != (
                terms.rules,
                terms.lexicon.digest,
                terms.players,
            ):
                raise TilewrightError("the position has other rules, words or players than the environment")
            self._game = Game.from_position(start, seed=own_seed)
        self._dealt += 1
        return self._game

    def observe(self, seat: int) -> Arrays:
        """Only the seat on turn has moves."""
        view, room = self.game.view(seat), self.terms.candidates
        listed = self._candidates() if seat == self.game.on_turn else Listed((), ())
        moves = features(describe(MOVE, state_of(view), listed))
        return {name: np.atleast_1d(array) for name, array in of_position(view).items()} | {
            "moves": np.concatenate([moves, np.zeros((room - len(moves), moves.shape[1]), np.float32)]),
            "action_mask": (np.arange(room) < len(moves)).astype(np.int8),
        }

    def candidates(self) -> list[Move]:
        state = state_of(self.game.position)
        return [from_kernel(state, found) for found in self._candidates().moves]

    def act(self, action: object) -> None:
        """For the seat on turn. An action that is masked is a pass."""
        state = state_of(self.game.position)
        if isinstance(action, Move | str):
            move = legal_move(state, action)
        else:
            number, moves = self.terms.number_of(action), self._candidates().moves
            move = from_kernel(state, moves[number]) if number < len(moves) else pass_on(state)
        play_or_give_up(self.game, move)

    def rewards(self) -> list[float]:
        """By seat: nothing until the end, and then 1 for a win, 0 for a tie at the top, and -1."""
        if not self.game.is_over:
            return [0.0] * self.terms.players
        return list((2 * outcomes(np.array(self.game.scores)) - 1).tolist())

    def render(self, seat: int) -> str | None:
        if self._render_mode == "human":
            print(self.game.view(seat), end="\n\n")
        elif self._render_mode:
            return self.game.view(seat).to_svg() if self._render_mode == "svg" else str(self.game.view(seat))
        return None

    def _candidates(self) -> Listed:
        now = steps_of(self.game)[-1].table
        if self._listed is None or self._listed[0] is not now:
            self._listed = (
                now,
                list_moves(state_of(self.game.position), self.terms.candidates, self.terms.leaves),
            )
        return self._listed[1]
