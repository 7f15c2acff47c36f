"""`tilewright match`: which of two players is the stronger, or how several rank."""

import contextlib
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright.cli import output, series
from tilewright.cli.options import (
    Cluster,
    Json,
    OptionalLexicon,
    OptionalRules,
    Seconds,
    Seed,
    Threads,
    load_game,
    text_option,
)
from tilewright.errors import FormatError

if TYPE_CHECKING:
    from tilewright.arena.luck import Adjusted
    from tilewright.arena.matches import Match
    from tilewright.arena.sequential import SequentialTest
    from tilewright.arena.tournaments import Tournament

app = typer.Typer()
_FAULTS_SHOWN = 3


@app.command()
def match(
    first: Annotated[str, typer.Argument(metavar="A", help=f"{series.PLAYERS_HELP}.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    others: Annotated[
        list[str] | None,
        typer.Argument(metavar="[C]...", help="More players, for a round robin with ratings."),
    ] = None,
    pairs: Annotated[
        int | None,
        typer.Option("--pairs", metavar="N", min=1, help="The default is 500, or what fits in --seconds."),
    ] = None,
    sprt: Annotated[
        str | None,
        text_option(
            "--sprt", "LOW,HIGH", "Play until A's win rate is told apart between two, such as 50,52."
        ),
    ] = None,
    luck_searches: Annotated[
        int | None,
        typer.Option(
            "--luck-searches",
            metavar="N",
            min=0,
            help="Other racks to try for each draw, to measure its luck.",
        ),
    ] = None,
    move_seconds: Annotated[
        float | None,
        typer.Option("--move-seconds", metavar="S", help="A bot forfeits a game if a move takes longer."),
    ] = None,
    forfeit: Annotated[
        bool, typer.Option("--forfeit", help="A bot's fault loses that game, in place of ending the match.")
    ] = False,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    seed: Seed = None,
    save: series.SaveGames = None,
    threads: Threads = None,
    cluster: Cluster = None,
    seconds: Seconds = None,
    json: Json = False,
) -> None:
    """Compare players over pairs of games with swapped seats."""
    from tilewright.arena import matches

    rates = None if sprt is None else _rates(sprt)
    if rates and others:
        raise FormatError(f"--sprt is for two players, not {2 + len(others)}")
    ruleset, words = load_game(rules, lexicon)
    players = series.load_players([first, second, *(others or ())], ruleset, words, run_bots=False)
    if pairs is None and seconds is None and rates is None:
        pairs = matches.DEFAULT_PAIRS
    games = pairs and pairs * len(players) * (len(players) - 1)
    terms: dict[str, Any] = {
        "pairs": pairs,
        "luck_searches": luck_searches,
        "move_seconds": move_seconds,
        "forfeit": forfeit,
        "rules": ruleset,
        "lexicon": words,
        "seed": seed,
        "save_to": save,
        "threads": threads,
        "cluster": cluster,
        "seconds": seconds,
    }
    if others:
        from tilewright.arena.tournaments import tournament

        series.run_series(
            partial(tournament, players, **terms), games, seconds, _brief_table, _show_table, json
        )
    else:
        series.run_series(
            partial(matches.match, *players, sprt=rates, **terms), games, seconds, _brief, _show, json
        )


def _rates(text: str) -> tuple[float, float]:
    """Both as shares, or both as percentages."""
    with contextlib.suppress(ValueError):
        low, high = (float(part.strip().removesuffix("%")) for part in text.split(","))
        if 0 < low < high < 1 and "%" not in text:
            return low, high
        if 1 < low < high < 100:
            return round(low / 100, 12), round(high / 100, 12)
    raise FormatError(f"--sprt takes two rising win rates, such as 0.5,0.52 or 50,52, not {text[:40]!r}")


def _brief(result: "Match") -> str:
    test = f", LLR {result.sprt.llr:+.2f} of ±{result.sprt.bound:.2f}" if result.sprt else ""
    return f"{result.pairs:,} pairs, {_win_rate(result.adjusted)}{test}{_forfeited(result)}"


def _forfeited(*matches: "Match") -> str:
    count = sum(sum(each.forfeits) for each in matches)
    return f", {count:,} forfeited" if count else ""


def _win_rate(result: "Match | Adjusted") -> str:
    return f"{result.win_rate:.2%} (95% interval {result.ci95[0]:.2%} to {result.ci95[1]:.2%})"


def _show(result: "Match") -> None:
    first, second = result.players
    output.say(f"{first} against {second}: {result.games:,} games, seed {result.seed}")
    print(f"Win rate     {_win_rate(result)}")
    print(f"Less luck    {_win_rate(result.adjusted)}")
    print(f"Games        {result.wins:,} won, {result.ties:,} tied, {result.losses:,} lost")
    if any(result.forfeits):
        output.say(f"Forfeits     {result.forfeits[0]:,} by {first}, {result.forfeits[1]:,} by {second}")
    for fault in result.faults[:_FAULTS_SHOWN]:
        output.warn(f"forfeited {fault}")
    own, other = result.mean_scores
    print(f"Mean scores  {own:.1f} to {other:.1f}, spread {result.spread:+.1f}")
    low, high = result.adjusted.ci95
    if result.sprt:
        output.say(_verdict(result.sprt, first))
    elif low <= 0.5 <= high:
        print("These games do not show which is stronger.")
    else:
        output.say(f"{first if low > 0.5 else second} is stronger.")


def _verdict(test: "SequentialTest", name: str) -> str:
    low, high, llr = (
        f"{100 * test.low:g}%",
        f"{100 * test.high:g}%",
        f"LLR {test.llr:+.2f} of ±{test.bound:.2f}",
    )
    if test.decision is None:
        return f"The test of {low} against {high} is not settled: {llr}."
    claim = f"more than {low}" if test.decision == "high" else f"less than {high}"
    return (
        f"The test of {low} against {high} is settled: {name} wins {claim} ({llr}).\n"
        "The figures above lean toward that answer, since the match stopped as soon as it had one."
    )


def _brief_table(result: "Tournament") -> str:
    return f"{result.games:,} games, {result.standings[0].player} leads{_forfeited(*result.matches)}"


def _show_table(result: "Tournament") -> None:
    print(f"A round robin of {len(result.standings)} players: {result.games:,} games, seed {result.seed}\n")
    entered = [each.player for each in sorted(result.standings, key=lambda each: each.number)]
    names = [f"{name} ({at})" if entered.count(name) > 1 else name for at, name in enumerate(entered, 1)]
    output.print_table(
        ["Player", "Elo", "95% interval", "Games", "Wins", "Forfeits"],
        [
            (
                names[each.number - 1],
                f"{each.rating:+.0f}",
                "{:+.0f} to {:+.0f}".format(*each.ci95),
                f"{each.games:,}",
                f"{each.win_rate:.1%}",
                each.forfeits,
            )
            for each in result.standings
            if each.games
        ],
        "<>>>>>",
    )
    print()
    output.print_table(
        ["Player", "Opponent", "Wins", "Less luck", "95% interval", "Spread"],
        [
            (
                *sides,
                f"{each.win_rate:.1%}",
                f"{each.adjusted.win_rate:.1%}",
                "{:.1%} to {:.1%}".format(*each.adjusted.ci95),
                f"{each.spread:+.1f}",
            )
            for sides, each in zip(combinations(names, 2), result.matches, strict=True)
            if each.games
        ],
        "<<>>>>",
    )
    for each in result.matches:
        for fault in each.faults[:1]:
            output.warn(f"{' against '.join(each.players)}: forfeited {fault}")
