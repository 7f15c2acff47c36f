"""`tilewright games`: your own games, their reviews, and what those add up to."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright import files
from tilewright.cli import output
from tilewright.cli.options import (
    Encoding,
    Json,
    OptionalLexicon,
    OptionalRules,
    Seed,
    Threads,
    check_target,
    text_option,
)
from tilewright.errors import TilewrightError
from tilewright.notices import Notice, worded

if TYPE_CHECKING:
    from tilewright.storage.records import KeptGame
    from tilewright.study.games import MyGames

app = typer.Typer(help="Keep your own games with their reviews, and see how you do across them.")

Player = Annotated[list[str] | None, text_option("--player", "NAME", "Only this player's; may be repeated.")]
Game = Annotated[int, typer.Argument(metavar="GAME", help="Its number in the list.")]
Games = Annotated[list[int] | None, typer.Argument(metavar="[GAME]...", help="Their numbers in the list.")]
Date = Annotated[str | None, text_option("--date", "YYYY-MM-DD", "When it was played.")]
Deep = Annotated[bool, typer.Option("--deep", help="Analyse each turn far more deeply.")]

_AMENDING = dict.fromkeys(
    ("assumed_lexicon", "no_word_list"),
    "{text}: give the game's own with: tilewright games amend GAME --lexicon",
)
"""A kept game's word list is changed by amending it."""
_LISTED = 30


@app.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context, json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_games(json=json)
    elif json:
        raise TilewrightError(f"put --json after {context.invoked_subcommand}")


@app.command()
def add(
    paths: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="GCG files, score sheets, or folders of GCG.")
    ],
    date: Date = None,
    review: Annotated[bool, typer.Option("--review", help="Give each a quick review at once.")] = False,
    encoding: Encoding = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """Add games. One that is there already is kept once, with the fuller record."""
    from tilewright.cli.records import check_reading, game_files, load_record
    from tilewright.storage.errors import UnavailableError
    from tilewright.study.dates import day_of

    check_reading(rules, lexicon, encoding)
    mine, day, failures, added = _mine(), date and day_of(date), list[str](), list[int]()
    for path in dict.fromkeys(game_files(paths, failures.append)):
        try:
            record = load_record(path, rules, lexicon, encoding)
            done = mine.add(record, date=day or None, file_name=path)
        except UnavailableError:
            raise
        except TilewrightError as error:
            failures.append(output.in_words(error))
            continue
        added.append(done.game.id)
        for warning in done.warnings:
            output.warn(warning, path)
        if json:
            output.print_json({"file": path} | done.as_dict())
        else:
            verb = {"added": "added as", "known": "already there as", "updated": "updates"}[done.outcome]
            output.say(f"{path}: {verb} game {done.game.id}, {_result(done.game)}")
    for failure in failures:
        output.error(failure)
    if review:
        _review(mine, list(dict.fromkeys(added)), False, 0, None, json)
    if failures:
        raise typer.Exit(output.BAD_INPUT)


@app.command("list")
def list_games(
    player: Player = None,
    top: Annotated[int, typer.Option("--top", metavar="N", min=1, help="List the newest N.")] = _LISTED,
    everything: Annotated[bool, typer.Option("--all", help="List every game.")] = False,
    json: Json = False,
) -> None:
    """List the games, newest first, with each player's mistake index."""
    mine = _mine()
    games, total = mine.games(player, limit=None if everything else top), mine.count(player)
    if json:
        output.print_json({"count": total, "games": games})
    elif not games:
        output.say(f"No games{' of that player' * bool(player)}. `tilewright games add FILE` keeps one.")
    else:
        rows = [
            (game.id, game.date, _result(game), game.source, game.review, _indexes(game)) for game in games
        ]
        output.print_table(("#", "Date", "Game", "Source", "Review", "Mistake index"), rows, ">")
        if any(None in game.mistake_index and _indexes(game) for game in games):
            output.say("\nA dash is a player with too few racks known to have a mistake index.")
        if len(games) < total:
            output.say(f"\n{len(games):,} of {total:,} games; --all lists them all.")


@app.command()
def review(
    games: Games = None,
    deep: Deep = False,
    player: Player = None,
    seed: Seed = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Review these games, or all that lack it. Each turn is kept, so it can be stopped and resumed."""
    mine = _mine()
    chosen = [mine.game(game).id for game in games] if games else mine.to_review(player, deep=deep)
    if not (chosen or json):
        output.say(
            f"Every game has a {'deep ' * deep}review." if mine.count(player) else "There are no games."
        )
    _review(mine, chosen, deep, seed or 0, threads, json)


@app.command()
def show(
    game: Game,
    html: Annotated[
        str | None, text_option("--html", "FILE", "Also write a page with boards and a graph.")
    ] = None,
    json: Json = False,
) -> None:
    """Show a game with what is kept of its review."""
    from tilewright.cli.commands.review import show_reviews

    if html:
        _check_page(html)
    kept = (mine := _mine()).saved_review(game)
    for warning in kept.warnings:
        output.warn(warning)
    if html:
        files.write_atomically(html, kept.to_html())
    if json:
        output.print_json({"game": mine.game(game)} | kept.as_dict())
        return
    show_reviews([(f"Game {game}", kept)])
    if not kept.is_complete:
        output.note(f"\n`tilewright games review {game}{' --deep' * kept.deep}` completes the review.")


@app.command()
def trends(
    player: Annotated[
        list[str] | None, text_option("--player", "NAME", "Whose, if not yours; may be repeated.")
    ] = None,
    since: Annotated[
        str | None, text_option("--since", "YYYY-MM-DD", "Only games from this date on.")
    ] = None,
    html: Annotated[str | None, text_option("--html", "FILE", "Also write a page with the plots.")] = None,
    json: Json = False,
) -> None:
    """The mistake index over time, losses by stage and by cause, and the words missed."""
    from tilewright.cli.trends import show_trends

    if html:
        _check_page(html)
    found = _mine().trends(player or None, since=since)
    if html:
        files.write_atomically(html, found.to_html())
    if json:
        output.print_json(found)
    else:
        show_trends(found)


@app.command()
def me(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="All that you play under.")
    ] = None,
    json: Json = False,
) -> None:
    """Say which player you are, or see who is taken for you."""
    from tilewright.storage.identity import player_key
    from tilewright.study.people import YOU, is_you

    mine = _mine()
    if names:
        mine.me = names
    known = set(map(player_key, mine.players()))
    for name in mine.me:
        output.warn("" if player_key(name) in known else f"no game has a player called {name}")
    if json:
        output.print_json({"me": mine.me, "players": mine.players()})
    else:
        own = [name for name in mine.me if not is_you(name)]
        output.say(f"You are {', '.join(own)}." if own else "It is not known which player you are.")
        if len(own) < len(mine.me):
            output.say(f'The games of "{YOU}", against the engine, are always yours.')


@app.command()
def amend(
    game: Game,
    file: Annotated[str | None, typer.Argument(help="A record to put in its place.")] = None,
    date: Date = None,
    encoding: Encoding = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
) -> None:
    """Change a game's record, date, word list or rules. The verdicts that still hold are kept."""
    from tilewright.cli.records import load_record
    from tilewright.records.record import Record, knows_word_list
    from tilewright.study.dates import day_of

    if not (file or date or lexicon or rules):
        raise TilewrightError("give a file to put in its place, or --date, --lexicon or --rules")
    mine, day = _mine(), date and day_of(date)
    if file:
        mine.amend(game, load_record(file, rules, lexicon, encoding))
    elif lexicon or rules:
        old = mine.record(game)
        record = Record.from_gcg(
            mine.to_gcg(game),
            rules=rules or old.rules,
            lexicon=lexicon or (old.lexicon if knows_word_list(old) else None),
        )
        for warning in record.warnings:
            output.warn(warning)
        mine.amend(game, record)
    changed = mine.set_date(game, day) if day else mine.game(game)
    output.say(f"Game {game}, {changed.date}: {_result(changed)}; review: {changed.review}")


@app.command()
def export(
    target: Annotated[
        str, typer.Argument(help="FILE.gcg, FILE.zip or a folder for records; FILE.csv for a table.")
    ],
    games: Games = None,
    player: Player = None,
    turns: Annotated[
        bool, typer.Option("--turns", help="In a table, a row for each turn, with its verdict.")
    ] = False,
) -> None:
    """Write these games, or all, as GCG or CSV."""
    mine = _mine()
    count = mine.save(
        target, games or ([game.id for game in mine.games(player)] if player else None), turns=turns
    )
    output.say(f"Wrote {count:,} {'game' if count == 1 else 'games'} to {target}.")


@app.command()
def remove(
    games: Annotated[list[int], typer.Argument(metavar="GAME...", help="Their numbers in the list.")],
) -> None:
    """Remove games, with their reviews and puzzles."""
    mine = _mine()
    for game in [mine.game(number) for number in dict.fromkeys(games)]:
        mine.remove(game.id)
        output.say(f"Removed game {game.id}, {_result(game)}")


def _mine() -> MyGames:
    from tilewright.study.games import MyGames

    return MyGames()


def _check_page(path: str) -> None:
    if files.kind_of(path) in (".gcg", ".sqlite"):
        raise TilewrightError(f"writing {path} would replace games: --html takes the name of a page")
    check_target(path)


def _review(
    mine: MyGames, games: Sequence[int], deep: bool, seed: int, threads: int | None, json: bool
) -> None:
    from tilewright.storage.errors import UnavailableError

    stop, has_failed = threading.Event(), False
    for place, game in enumerate(games, 1):
        try:
            with output.progress(f"Game {game}, {place} of {len(games)}", mine.game(game).turns) as update:
                done = mine.review(
                    game,
                    deep=deep,
                    seed=seed,
                    threads=threads,
                    stop=stop,
                    progress=lambda so_far: update(len(so_far.turns)),
                )
        except UnavailableError:
            raise
        except TilewrightError as error:
            output.error(error)
            has_failed = True
            continue
        for warning in done.warnings[len(done.record.warnings) :]:
            is_about_words = isinstance(warning, Notice) and warning.kind in _AMENDING
            output.warn(worded(warning, _AMENDING) if is_about_words else warning)
        if stop.is_set():
            output.note(
                f"Stopped in game {game}. What was judged is kept: the same command goes on from there."
            )
            raise typer.Exit(output.INTERRUPTED)
        kept = mine.game(game)
        output.print_json(kept) if json else output.say(
            f"Game {game}, {_result(kept)}: mistake index {_indexes(kept) or 'unknown'}"
        )
    if has_failed:
        raise typer.Exit(output.BAD_INPUT)


def _result(game: KeptGame) -> str:
    scores = ", ".join(f"{name} {score}" for name, score in zip(game.players, game.scores, strict=True))
    if game.resigned is not None:
        return f"{scores} ({game.players[game.resigned]} resigned)"
    return scores if game.is_over else f"{scores} (unfinished)"


def _indexes(game: KeptGame) -> str:
    if game.review in ("none", "partial"):
        return ""
    return ", ".join(
        "-" if index is None else f"{index:.1f}" + f" in {judged} of {turns} turns" * (judged < turns)
        for index, judged, turns in zip(game.mistake_index, game.judged, game.own_turns, strict=True)
    )
