"""Round robins: a match between each two players, and ratings from them all."""

import math
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations

from tilewright.arena.matches import DEFAULT_PAIRS, Match, MatchScorer, in_pairs
from tilewright.arena.ratings import fit_ratings
from tilewright.arena.running import Fixture, Run, for_json, mean
from tilewright.errors import check_number
from tilewright.files import StrPath
from tilewright.intervals import margin95
from tilewright.jobs.workers import job_seed
from tilewright.players.specs import PlayerLike
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

MAX_ENTRANTS = 32


@dataclass(frozen=True)
class Standing:
    """One player's line in a `Tournament`. Its figures are NaN (null in JSON) until it has played."""

    player: str
    number: int
    """Its place among the players as they were given, from 1, which tells apart those of one name."""
    rating: float
    """In Elo, about a mean of 0, from the win rates less luck. A lead of 100 should win 64%."""
    ci95: tuple[float, float]
    """A 95% confidence interval for `rating`."""
    games: int
    win_rate: float
    forfeits: int


@dataclass(frozen=True)
class Tournament:
    """What came of `tournament`."""

    standings: tuple[Standing, ...]
    """Highest rating first."""
    matches: tuple[Match, ...]
    """The first player against each later one, then the second, and so on. Each has a seed of its own."""
    games: int
    seed: int

    def as_dict(self) -> dict[str, object]:
        return dict(for_json(asdict(self)))


def tournament(
    players: Iterable[PlayerLike],
    *,
    pairs: int | None = None,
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
    progress: Callable[[Tournament], object] | None = None,
    stop: threading.Event | None = None,
) -> Tournament:
    """Play a `match` of `pairs` pairs between each two of `players`, and rate them.

    The matches advance together, so one that is cut short is still fair. The options are those of `match`.
    In `save_to` each match has a folder, such as `1-3` for the first player and the third.
    """
    if isinstance(players, str):
        raise TypeError("players is a list of players, not one string")
    run, specs = Run(save_to, threads, cluster, seconds, stop), list(players)
    count = run.deals("pairs", pairs, DEFAULT_PAIRS)
    check_number("the number of players", len(specs), 2, MAX_ENTRANTS)
    field = in_pairs(specs, rules, lexicon, seed, save_to is not None, move_seconds, forfeit)
    scorers = {}
    for first, second in combinations(range(len(specs)), 2):
        sides, own_seed = (field.players[first], field.players[second]), job_seed(field.seed, first, second)
        scorers[first, second] = MatchScorer(replace(field, players=sides, seed=own_seed), luck_searches)
    fixtures = [
        Fixture(each.series, each, f"{one + 1}-{other + 1}") for (one, other), each in scorers.items()
    ]
    names = [mover.name for mover in field.players]
    return run.play(fixtures, count, lambda: _result(names, scorers, field.seed), progress)


def _result(names: Sequence[str], scorers: Mapping[tuple[int, int], MatchScorer], seed: int) -> Tournament:
    matches = {pairing: scorer.result() for pairing, scorer in scorers.items()}
    sums = {
        pairing: (each.sums.pairs, each.sums.total, each.sums.squares) for pairing, each in scorers.items()
    }
    standings = []
    for number, (rating, error) in enumerate(fit_ratings(len(names), sums)):
        own = [(match, pairing.index(number)) for pairing, match in matches.items() if number in pairing]
        games, forfeits = (
            sum(match.games for match, _ in own),
            sum(match.forfeits[side] for match, side in own),
        )
        wins = sum((match.losses if side else match.wins) + match.ties / 2 for match, side in own)
        rating = rating if games else math.nan
        interval = rating - margin95(error), rating + margin95(error)
        figures = rating, interval, games, mean(wins, games), forfeits
        standings.append(Standing(names[number], number + 1, *figures))
    standings.sort(key=lambda each: -each.rating if each.games else math.inf)
    return Tournament(tuple(standings), tuple(matches.values()), sum(m.games for m in matches.values()), seed)
