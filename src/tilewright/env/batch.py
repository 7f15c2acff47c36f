"""Many games that are stepped together in the kernel. This form needs only NumPy."""

import secrets
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewright.arrays.layout import MOVE, POSITION, ROW, Arrays, Layout, features, outcomes, zeros
from tilewright.env.terms import DEFAULT_CANDIDATES, Terms, legal_move
from tilewright.errors import IllegalMoveError, LimitError, TilewrightError, check_number, whole_number
from tilewright.evaluation.equity import LeavesLike
from tilewright.evaluation.leaves import valuation_of
from tilewright.evaluation.searchers import new_searcher
from tilewright.files import StrPath
from tilewright.game.bridge import to_kernel
from tilewright.game.ending import Countdown
from tilewright.game.move import Move
from tilewright.game.position import Position, position_of, state_of
from tilewright.game.state import State
from tilewright.jobs.workers import job_seed
from tilewright.kernel.arena.batch import Games
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Words

MAX_GAMES = 10_000
MAX_ROWS = 1_000_000


class Batch:
    """Games in which every seat is yours. A `step` makes a move in each, and one that ends is replaced.

    The other arguments are those of `env`. Arrays have a row for each game. A step releases the GIL, so
    batches on different threads run side by side.
    """

    def __init__(
        self,
        games: int = 256,
        *,
        rules: Rules | StrPath | None = None,
        lexicon: Words = "english",
        players: int = 2,
        candidates: int = DEFAULT_CANDIDATES,
        leaves: LeavesLike = None,
    ) -> None:
        self._size = size = check_number("games", games, 1, MAX_GAMES)
        self._terms = terms = Terms.check(rules, lexicon, players, candidates, leaves)
        if size * terms.candidates > MAX_ROWS:
            raise LimitError(f"games times candidates is past the limit of {MAX_ROWS:,}")
        game = terms.rules, terms.lexicon
        self._games = Games(
            new_searcher(*game), valuation_of(terms.leaves, *game), size, terms.players, terms.candidates
        )
        self._seed: int | None = None
        self._numbers = np.arange(size)
        """Those of the games to come: each place takes every `size`th."""
        self._seeds = np.zeros(size, np.uint64)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return self._size

    def reset(self, seed: int | None = None) -> tuple[Arrays, Arrays]:
        """Deal every game. Gives the observations, and the `seat` on turn in each.

        The games have the bags of `selfplay` with that seed. With none, they follow from the last one.
        """
        with self._lock:
            if seed is not None or self._seed is None:
                self._seed = secrets.randbits(53) if seed is None else whole_number("the seed", seed)
                self._numbers = np.arange(self._size)
                self._seeds[:] = [job_seed(self._seed, number) for number in range(self._size)]
            self._advance(None)
            return self._observe()

    def step(
        self, actions: ArrayLike | Sequence[int | Move | str]
    ) -> tuple[Arrays, NDArray[np.float32], NDArray[np.bool_], Arrays]:
        """Gives the observations, the rewards by seat, which games ended, and `seat` and `final_scores`.

        Where a game ended, the observation is the first of the next. If any action is bad, no game changes.
        """
        with self._lock:
            self._check_dealt()
            ended, scores = self._advance(self._read(actions))
            observations, info = self._observe()
        rewards = np.where(ended[:, None], 2 * outcomes(scores) - 1, np.float32(0))
        return observations, rewards, ended, info | {"final_scores": scores}

    def rows(self) -> Arrays:
        """What an evaluator takes: `candidates` rows for each game in turn, of zeros if masked."""
        with self._lock:
            self._check_dealt()
            return self._moves(ROW)

    def position(self, game: int) -> Position:
        """What the player on turn in one game can see. Print it to draw it."""
        with self._lock:
            return self._position(check_number("game", game, 0, self._size - 1))

    def _position(self, game: int) -> Position:
        self._check_dealt()
        terms, (squares, rack, scores, (scoreless, passes, left)) = self._terms, self._games.view(game)
        racks, countdown = (
            (rack, *[b""] * (terms.players - 1)),
            Countdown(scoreless, passes, None if left < 0 else left),
        )
        return position_of(State(terms.rules, terms.lexicon, squares, racks, scores, countdown))

    def _check_dealt(self) -> None:
        if self._seed is None:
            raise TilewrightError("there are no games yet: call reset first")

    def _read(self, actions: Any) -> NDArray[np.int64]:
        """As the kernel takes them, with each move that is given in full put in its place there."""
        wanted = self._terms.candidates
        given = np.array(actions, object) if isinstance(actions, Sequence) else np.asarray(actions)
        if given.shape != (self._size,):
            raise IllegalMoveError(
                f"give an action for each of the {self._size} games, not the shape {given.shape}"
            )
        if given.dtype.kind in "iu" and given.min() >= 0 and given.max() < wanted:
            return given.astype(np.int64)
        numbers = np.full(self._size, wanted, np.int64)
        for game, action in enumerate(given.tolist()):
            try:
                if isinstance(action, Move | str):
                    state = state_of(self._position(game))
                    self._games.give(game, to_kernel(state, legal_move(state, action)))
                else:
                    numbers[game] = self._terms.number_of(action)
            except TilewrightError as error:
                raise type(error)(f"game {game}: {error}") from None
        return numbers

    def _advance(self, actions: NDArray[np.int64] | None) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
        ended, scores = np.zeros(self._size, bool), np.zeros((self._size, self._terms.players), np.int64)
        self._games.step(actions, self._seeds, ended, scores)
        self._numbers[ended] += self._size
        self._seeds[ended] = [job_seed(self._seed or 0, number) for number in self._numbers[ended].tolist()]
        return ended, scores

    def _moves(self, layout: Layout) -> Arrays:
        arrays = zeros(layout, self._size * self._terms.candidates, self._terms.rules, self._terms.players)
        self._games.fill_moves(arrays)
        return arrays

    def _observe(self) -> tuple[Arrays, Arrays]:
        terms, (seats, counts) = self._terms, np.zeros((2, self._size), np.int32)
        arrays = zeros(POSITION, self._size, terms.rules, terms.players)
        self._games.fill_positions(arrays, seats, counts)
        arrays["moves"] = features(self._moves(MOVE)).reshape(self._size, terms.candidates, -1)
        arrays["action_mask"] = (np.arange(terms.candidates) < counts[:, None]).astype(np.int8)
        return arrays, {"seat": seats}
