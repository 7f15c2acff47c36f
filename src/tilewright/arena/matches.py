"""Self-play and matches."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from tilewright.arena.games import Played, Series, positions_of
from tilewright.arena.luck import Adjusted, AdjustedSums, LuckGauge
from tilewright.arena.running import Fixture, Run, for_json, mean
from tilewright.arena.sequential import SequentialTest, begin_test, updated
from tilewright.arena.tally import Tally
from tilewright.errors import TilewrightError
from tilewright.evaluation.leaves import Leaves
from tilewright.files import StrPath
from tilewright.intervals import interval95
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.players.guarded import guarded
from tilewright.players.specs import PlayerLike, unloaded
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

if TYPE_CHECKING:
    from tilewright.arrays.archives import Writer

DEFAULT_GAMES = 1000
DEFAULT_PAIRS = 500
MAX_MOVE_SECONDS = 86_400
_FAULTS_KEPT = 10


@dataclass(frozen=True)
class SelfPlay:
    """What came of `selfplay`. The averages are NaN (null in JSON) until a game has finished."""

    player: str
    games: int
    mean_score: float
    """One player's points in a game."""
    first_player_win_rate: float
    """A tie counts as half."""
    seed: int

    def as_dict(self) -> dict[str, object]:
        return dict(for_json(asdict(self)))


@dataclass(frozen=True)
class Match:
    """What came of `match`, for the first of `players`. Averages are NaN (null in JSON) with no pairs."""

    players: tuple[str, str]
    pairs: int
    games: int
    wins: int
    ties: int
    losses: int
    win_rate: float
    """From 0 to 1, with a tie as half."""
    ci95: tuple[float, float]
    """A 95% confidence interval for `win_rate`, over pairs."""
    spread: float
    """The mean margin in a game."""
    mean_scores: tuple[float, float]
    seed: int
    adjusted: Adjusted
    """`win_rate` and `ci95` with the luck of the draws taken out."""
    sprt: SequentialTest | None
    """Where the sequential test stands, if one was asked for."""
    forfeits: tuple[int, int]
    """The games that each player forfeited. They count as lost, with the scores as they stood."""
    faults: tuple[str, ...]
    """Why, for the first ten."""

    def as_dict(self) -> dict[str, object]:
        return dict(for_json(asdict(self)))


def selfplay(
    player: PlayerLike = "static",
    *,
    games: int | None = None,
    seats: int = 2,
    positions: StrPath | None = None,
    shard_turns: int | None = None,
    rules: Rules | StrPath | None = None,
    lexicon: Lexicon | StrPath = "english",
    seed: int | None = None,
    save_to: StrPath | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    seconds: float | None = None,
    progress: Callable[[SelfPlay], object] | None = None,
    stop: threading.Event | None = None,
) -> SelfPlay:
    """Play `games` games with one player in every seat: by default 1,000, or as many as fit in `seconds`.

    `positions` is an .npz file to write, with a row for each turn: see `tilewright.arrays`. It is cut into
    shards of about `shard_turns` rows, by default 128 MB. The other options are those of `match`.
    """
    run = Run(save_to, threads, cluster, seconds, stop)
    count = run.deals("games", games, DEFAULT_GAMES)
    if not 2 <= seats <= MAX_PLAYERS:
        raise TilewrightError(f"a game has 2 to {MAX_PLAYERS} seats, not {seats}")
    series = Series.arrange(
        [player] * seats, rules, lexicon, seed, paired=False, recorded=save_to is not None
    )
    if positions is None and shard_turns is not None:
        raise TilewrightError("the size of a shard is given, but no file for the positions")
    scorer = _SelfPlayScorer(series)
    if positions is not None:
        series = replace(series, exported=Leaves.default(series.rules, series.lexicon))
        scorer.writer = _writer(series, positions, shard_turns)
    try:
        result = run.play([Fixture(series, scorer)], count, scorer.result, progress)
    except TilewrightError:
        if scorer.writer and scorer.result().games:
            scorer.writer.close()
        raise
    if scorer.writer:
        scorer.writer.close()
    return result


def _writer(series: Series, path: StrPath, shard_turns: int | None) -> "Writer":
    from tilewright.arrays.archives import Writer

    about = {
        "letters": series.rules.tiles.letters,
        "rules": series.rules.name,
        "lexicon": series.lexicon.name,
        "player": series.players[0].name[:1000],
        "seed": series.seed,
    }
    return Writer(path, about, positions_of(series, []) or {}, shard_turns)


def match(
    first: PlayerLike,
    second: PlayerLike,
    *,
    pairs: int | None = None,
    sprt: tuple[float, float] | None = None,
    luck_searches: int | None = None,
    move_seconds: float | None = None,
    forfeit: bool = False,
    rules: Rules | StrPath | None = None,
    lexicon: Lexicon | StrPath = "english",
    seed: int | None = None,
    save_to: StrPath | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    seconds: float | None = None,
    progress: Callable[[Match], object] | None = None,
    stop: threading.Event | None = None,
) -> Match:
    """Play `pairs` pairs of games: by default 500, or as many as fit in `seconds` or as `sprt` needs.

    The games of a pair have the same bag, and the seats swapped. Unless a player runs on a clock, a `seed`
    gives the same result on any `threads` or `cluster` (a Dask scheduler's address). `save_to` is a folder
    for the games as GCG. `progress` gets the result so far, which is also what `stop` and Ctrl-C return.

    `sprt` is two win rates, such as (0.5, 0.52): the match ends once the games tell one from the other.
    More `luck_searches` make the adjusted win rate closer, and cost a static move each at every turn.

    With `forfeit`, a bot that fails or plays illegally loses that game, in place of ending the match.
    `move_seconds` implies it, and a bot that takes longer over a move loses too.
    """
    run, test = Run(save_to, threads, cluster, seconds, stop), None if sprt is None else begin_test(sprt)
    count = run.deals("pairs", pairs, None if test else DEFAULT_PAIRS)
    series = in_pairs([first, second], rules, lexicon, seed, save_to is not None, move_seconds, forfeit)
    scorer = MatchScorer(series, luck_searches, test)
    return run.play([Fixture(scorer.series, scorer)], count, scorer.result, progress)


def in_pairs(
    specs: Sequence[PlayerLike],
    rules: Rules | StrPath | None,
    lexicon: Lexicon | StrPath,
    seed: int | None,
    recorded: bool,
    move_seconds: float | None,
    forfeit: bool,
) -> Series:
    """The players of a match or a tournament, ready to play under its terms."""
    if move_seconds is not None and not 0 < move_seconds <= MAX_MOVE_SECONDS:
        raise TilewrightError(
            f"the seconds for a move must be above 0 and at most {MAX_MOVE_SECONDS:,}, not {move_seconds}"
        )
    if not (forfeit or move_seconds):
        return Series.arrange(specs, rules, lexicon, seed, paired=True, recorded=recorded)
    series = Series.arrange(specs, rules, lexicon, seed, paired=True, recorded=recorded, make=unloaded)
    players = tuple(guarded(mover, series.rules, series.lexicon, move_seconds) for mover in series.players)
    return replace(series, players=players, move_seconds=move_seconds)


class _SelfPlayScorer:
    is_settled = False
    writer: "Writer | None" = None

    def __init__(self, series: Series) -> None:
        self._series, self._tally = series, Tally()

    def add(self, played: Played) -> int:
        if self.writer and played.positions:
            self.writer.add(played.positions)
        self._tally += played.tally
        return played.tally.games

    def result(self) -> SelfPlay:
        players, tally = self._series.players, self._tally
        mean_score = mean(tally.points + tally.other_points, len(players) * tally.games)
        first_wins = mean(tally.halves, 2 * tally.games)
        return SelfPlay(players[0].name, tally.games, mean_score, first_wins, self._series.seed)


class MatchScorer:
    """It takes the pairs one by one in their order, so that a test ends at the same pair however they ran."""

    is_settled = False

    def __init__(self, series: Series, luck_searches: int | None, test: SequentialTest | None = None) -> None:
        self._gauge = LuckGauge.for_match(series.players, series.rules, series.lexicon, luck_searches)
        self.series, self._test = replace(series, gauge=self._gauge), test
        self._tally, self.sums = Tally(), AdjustedSums()
        self._forfeits, self._faults = [0, 0], list[str]()

    def add(self, played: Played) -> int:
        sheet, tally, sums = played.sheet, played.tally, self.sums
        for game in range(0, tally.games, 2):
            halves, luck = (
                sheet.halves[game] + sheet.halves[game + 1],
                sheet.luck[game] + sheet.luck[game + 1],
            )
            sums.add(halves / 4, luck / 2)
            if self._test:
                self._test = updated(self._test, sums.pairs, sums.total, sums.squares)
                if self._test.decision:
                    self.is_settled, sheet = True, sheet.first(game // 2 + 1)
                    tally = sheet.tally()
                    break
        for game, (loser, fault) in sheet.forfeits.items():
            self._forfeits[loser] += 1
            if len(self._faults) < _FAULTS_KEPT:
                self._faults.append(f"game {self._tally.games + game + 1}, {fault}")
        self._tally += tally
        return tally.games

    def result(self) -> Match:
        series, tally = self.series, self._tally
        return Match(
            players=(series.players[0].name, series.players[1].name),
            pairs=tally.deals,
            games=tally.games,
            wins=tally.results[2],
            ties=tally.results[1],
            losses=tally.results[0],
            win_rate=mean(tally.halves, 2 * tally.games),
            ci95=interval95(tally.deals, tally.halves / 4, tally.squared_halves / 16),
            spread=mean(tally.points - tally.other_points, tally.games),
            mean_scores=(mean(tally.points, tally.games), mean(tally.other_points, tally.games)),
            seed=series.seed,
            adjusted=self.sums.result(self._gauge.searches),
            sprt=self._test,
            forfeits=(self._forfeits[0], self._forfeits[1]),
            faults=tuple(self._faults),
        )
