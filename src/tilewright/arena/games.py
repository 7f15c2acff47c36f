"""Playing numbered games between machines: the job that self-play and matches are made of."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from tilewright.arena.luck import LuckGauge
from tilewright.arena.tally import Sheet, Tally
from tilewright.control import Control
from tilewright.errors import FormatError, TilewrightError
from tilewright.evaluation.leaves import Leaves, valuation_of
from tilewright.evaluation.searchers import own_searcher
from tilewright.files import StrPath, printable
from tilewright.game.bridge import KernelMove, to_kernel
from tilewright.game.game import Game, steps_of
from tilewright.jobs.workers import job_seed
from tilewright.kernel.network.games import play_game
from tilewright.players.protocol import Contestant, seated, take_turn
from tilewright.players.specs import PlayerLike, player, seat_names
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

if TYPE_CHECKING:
    from tilewright.arrays.layout import Arrays
    from tilewright.arrays.positions import Transcript

_LONGEST_FAULT = 2000


@dataclass(frozen=True)
class Series:
    """Who plays what. Each deal is one seeded bag: played once, or if `paired` again with seats swapped."""

    rules: Rules
    lexicon: Lexicon
    players: tuple[Contestant, ...]
    seed: int
    paired: bool
    recorded: bool
    gauge: LuckGauge | None = None
    move_seconds: float | None = None
    exported: Leaves | None = None
    """If positions are wanted, the values that give their moves' equities."""

    @classmethod
    def arrange(
        cls,
        specs: Sequence[PlayerLike],
        rules: Rules | StrPath | None,
        lexicon: Lexicon | StrPath,
        seed: int | None,
        *,
        paired: bool,
        recorded: bool,
        make: Callable[[PlayerLike], Contestant] = player,
    ) -> "Series":
        """Check and load everything, so that no job reads a file."""
        game = Game(rules, lexicon, players=2 if paired else len(specs), seed=seed)
        ready = {id(spec): spec for spec in specs}
        made = {key: make(spec).ready_for(game.rules, game.lexicon) for key, spec in ready.items()}
        players = tuple(made[id(spec)] for spec in specs)
        return cls(game.rules, game.lexicon, players, game.seed, paired, recorded)

    @property
    def runs_in_kernel(self) -> bool:
        return not self.recorded and all(mover.in_kernel(self.rules, self.lexicon) for mover in self.players)

    def close(self) -> None:
        for mover in self.players:
            mover.close()


class Played(NamedTuple):
    sheet: Sheet
    tally: Tally
    """The sheet's."""
    records: list[str]
    """The games as GCG, if the series is recorded."""
    seconds: float
    positions: "Arrays | None" = None


def play_deals(deals: range, control: Control, series: Series) -> Played:
    games = _KernelGames(series, control) if series.runs_in_kernel else _PythonGames(series, control)
    orders = (1, -1) if series.paired else (1,)
    luck_of = series.gauge and series.gauge.measurer()
    start, sheet = time.perf_counter(), Sheet(len(orders))
    transcripts: list[Transcript] = []
    for deal in deals:
        seed = job_seed(series.seed, deal)
        for order in orders:
            moves: list[KernelMove] | None = [] if luck_of or series.exported else None
            scores = games.play(seed, order, moves)
            if scores is None:
                return Played(Sheet(len(orders)), Tally(), [], 0)
            luck = order * luck_of(seed, moves or ()) if luck_of else 0.0
            sheet.add(scores[::order], luck, games.forfeit)
            if series.exported:
                transcripts.append((deal, seed, moves or (), scores))
    positions = positions_of(series, transcripts)
    return Played(sheet, sheet.tally(), games.records, time.perf_counter() - start, positions)


def positions_of(series: Series, games: "Sequence[Transcript]") -> "Arrays | None":
    if not series.exported:
        return None
    from tilewright.arrays.positions import of_games

    valuation = valuation_of(series.exported, series.rules, series.lexicon)
    return of_games(games, series.rules, len(series.players), valuation)


def play_rounds(turns: range, control: Control, *pairings: Series) -> list[Played]:
    """For each series, its share of `turns`. They take turns a deal at a time, so all advance together."""
    count = len(pairings)
    shares = (
        range(*((end + count - 1 - place) // count for end in (turns.start, turns.stop)))
        for place in range(count)
    )
    return [play_deals(deals, control, series) for deals, series in zip(shares, pairings, strict=True)]


class _KernelGames:
    forfeit = None

    def __init__(self, series: Series, control: Control) -> None:
        game = series.rules, series.lexicon
        self._searcher, self._flag = own_searcher(*game), control.flag
        self._seats = [seat for mover in series.players if (seat := mover.in_kernel(*game))]
        self.records: list[str] = []

    def play(self, seed: int, order: int, moves: list[KernelMove] | None) -> tuple[int, ...] | None:
        """The scores by seat, or None if stopped. An `order` of -1 swaps the seats. It fills `moves`."""
        return play_game(self._searcher, self._seats[::order], seed, self._flag, moves)


class _PythonGames:
    """The plain twin of `_KernelGames`, for any players."""

    def __init__(self, series: Series, control: Control) -> None:
        self._series, self._control = series, control
        self._names = seat_names([mover.name for mover in series.players])
        self.records: list[str] = []
        self.forfeit: tuple[int, str] | None = None
        """Which of the series' players forfeited the latest game, and why."""

    def play(self, seed: int, order: int, moves: list[KernelMove] | None) -> tuple[int, ...] | None:
        series, self.forfeit = self._series, None
        game = Game(series.rules, series.lexicon, players=self._names[::order], seed=seed)
        with seated(series.players[::order], game) as seats:
            while not (game.is_over or self.forfeit):
                if self._control.stopped:
                    return None
                self._take_turn(game, seats[game.on_turn], order)
        if moves is not None:
            made = [(step.table, after.table.last_move) for step, after in pairwise(steps_of(game))]
            moves += [to_kernel(table, move) for table, move in made if move]
        if series.recorded:
            from tilewright.records.record import Record

            note = f"#note Forfeited at {self.forfeit[1]}\n" if self.forfeit else ""
            self.records.append(Record.from_game(game).to_gcg() + note)
        return game.scores

    def _take_turn(self, game: Game, mover: Contestant, order: int) -> None:
        """A player that may forfeit keeps its own time. A `FormatError` is a fault of its spec."""
        seconds = None if mover.forfeits else self._series.move_seconds
        try:
            take_turn(game, mover, self._control if seconds is None else self._control.child(seconds))
        except TilewrightError as error:
            fault = f"turn {len(game.actions) + 1} of the game with seed {game.seed}: {error}"
            if isinstance(error, FormatError) or not (mover.forfeits and self._series.paired):
                raise type(error)(fault) from error.__cause__
            self.forfeit = (0, 1)[::order][game.on_turn], printable(" ".join(fault.split()))[:_LONGEST_FAULT]
