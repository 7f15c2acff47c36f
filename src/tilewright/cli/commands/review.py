"""`tilewright review`: where games were won and lost."""

import os
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

import typer

from tilewright import files
from tilewright.cli import output
from tilewright.cli.engine_options import LeavesOption, load_leaves
from tilewright.cli.first_use import offer_training
from tilewright.cli.options import (
    Cluster,
    Encoding,
    OptionalLexicon,
    OptionalRules,
    Seconds,
    Seed,
    Threads,
    check_target,
)
from tilewright.cli.records import GAME_FILES, check_reading, game_files, load_record
from tilewright.control import Control
from tilewright.errors import TilewrightError
from tilewright.evaluation.leaves import Leaves
from tilewright.jobs.workers import Workers
from tilewright.records.record import Record, lacks_word_list
from tilewright.reviews import wording
from tilewright.reviews.batch import review_all
from tilewright.reviews.findings import PlayerReview, totals_across
from tilewright.reviews.review import Plan, Review, review_under
from tilewright.reviews.spreadsheet import to_csv

app = typer.Typer()

_SHOWN_WORDS = 40


@app.command()
def review(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="GAME...", help="GCG files or score sheets, or folders of GCG files."),
    ],
    deep: Annotated[bool, typer.Option("--deep", help="Analyse each turn far more deeply.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Write a line of JSON for each game.")] = False,
    csv: Annotated[str | None, typer.Option("--csv", metavar="FILE", help="Also write a row a turn.")] = None,
    html: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Also write a page with boards and graphs.")
    ] = None,
    encoding: Encoding = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    leaves: LeavesOption = None,
    seed: Seed = None,
    seconds: Seconds = None,
    threads: Threads = None,
    cluster: Cluster = None,
) -> None:
    """Compare each move of some games with the best one. --seconds limits each turn."""
    for target in filter(None, (csv, html)):
        _check_output(target, paths)
    check_reading(rules, lexicon, encoding)
    plan, control = Plan(deep, seed or 0, seconds), Control(threads=threads)
    batch = _Batch(json)
    batch.load(paths, partial(load_record, rules=rules, lexicon=lexicon, encoding=encoding), leaves)
    try:
        if len(batch.games) == 1 and cluster is None:
            batch.review_one(control, plan)
        elif batch.games:
            with Workers(threads=threads, cluster=cluster, stop=control.stop) as workers:
                batch.review_many(workers, plan)
    finally:
        batch.write(csv, html)
    if control.stop.is_set():
        raise typer.Exit(output.INTERRUPTED)
    if batch.failures:
        raise typer.Exit(output.BAD_INPUT)


def _check_output(target: str, games: Sequence[str]) -> None:
    """Refuse, before any work, a file that would replace a game or that cannot be written."""
    if target.lower().endswith(GAME_FILES) or os.path.realpath(target) in map(os.path.realpath, games):
        raise TilewrightError(
            f"writing {target} would replace a game: --csv and --html each take a file name"
        )
    check_target(target)


def _leaves_for(record: Record, path: str | None) -> Leaves:
    """A game that cannot be judged gets no advice on training."""
    if lacks_word_list(record):
        return Leaves.default(record.rules, record.lexicon)
    if path is None:
        offer_training(record.rules, record.lexicon)
    return load_leaves(path, record.position())


class _Batch:
    """The games of one run, and what became of each."""

    def __init__(self, json: bool) -> None:
        self.json = json
        self.games: dict[str, tuple[Record, Leaves]] = {}
        self.reviews: list[tuple[str, Review]] = []
        self.failures: list[str] = []

    def load(self, paths: Sequence[str], read: Callable[[str], Record], leaves: str | None) -> None:
        for path in dict.fromkeys(game_files(paths, self._fail)):
            try:
                record = read(path)
                self.games[path] = record, _leaves_for(record, leaves)
            except TilewrightError as error:
                self._fail(str(error))

    def review_one(self, control: Control, plan: Plan) -> None:
        ((path, (record, leaves)),) = self.games.items()
        with output.progress("Reviewing", len(record.turns)) as update:
            done = review_under(record, control, plan, leaves, lambda so_far: update(len(so_far.turns)))
        self._take(path, done)

    def review_many(self, workers: Workers, plan: Plan) -> None:
        results = review_all(workers, list(self.games.values()), plan)
        with output.progress("Reviewing", len(self.games)) as update:
            for count, (path, done) in enumerate(zip(self.games, results, strict=False), 1):
                if isinstance(done, Review):
                    self._take(path, done)
                else:
                    self._fail(f"{path}: {done}")
                update(count)

    def write(self, csv: str | None, html: str | None) -> None:
        if csv and self.reviews:
            # The byte-order mark tells spreadsheets that the names are in UTF-8.
            files.write_atomically(csv, "\ufeff" + to_csv(self.reviews))
        if html and self.reviews:
            from tilewright.reviews.page import to_html

            files.write_atomically(html, to_html(self.reviews, self.failures))
        if not self.json:
            show_reviews(self.reviews)
            if self.failures and self.reviews:  # The errors have scrolled away by now.
                output.note(f"\n{len(self.failures)} not reviewed: see the errors at the top")

    def _take(self, path: str, done: Review) -> None:
        self.reviews.append((path, done))
        for warning in done.warnings[len(done.record.warnings) :]:
            if warning != self.games[path][1].note:  # `load_leaves` has dealt with that.
                output.warn(warning, None if getattr(warning, "kind", "") == "assumed_lexicon" else path)
        if self.json:
            output.print_json({"file": path} | done.as_dict())

    def _fail(self, message: str) -> None:
        self.failures.append(message)
        output.error(message)


def show_reviews(reviews: Sequence[tuple[str, Review]]) -> None:
    for number, (path, done) in enumerate(reviews):
        output.say(("\n" if number else "") + f"{path}: {wording.result(done)}")
        output.say(wording.setting(done) + "\n")
        _show_turns(done)
        _show_totals(done.players)
        _show_lessons(done.players, {id(turn): f"turn {turn.turn.number}" for turn in done.turns})
    if len(reviews) > 1:
        output.say(f"\nAll {len(reviews)} games")
        places = {
            id(turn): f"{path}, turn {turn.turn.number}" for path, done in reviews for turn in done.turns
        }
        players = totals_across(done for _, done in reviews)
        _show_totals(players)
        _show_lessons([player for player in players if player.games > 1], places)


def _show_turns(done: Review) -> None:
    rows = [wording.turn_row(turn, done.record.players) for turn in done.turns]
    output.print_table(wording.TURN_HEADINGS, rows, "><<<><<>>>")
    remarks = [f"Turn {turn.turn.number}. {text}" for turn in done.turns for text in wording.remarks(turn)]
    if remarks:
        output.say("\n" + "\n".join(remarks))


def _show_totals(players: Sequence[PlayerReview]) -> None:
    output.say()
    output.print_table(*wording.totals_table(players), "<" + ">" * 11)


def _show_lessons(players: Sequence[PlayerReview], places: dict[int, str]) -> None:
    """Mistakes and words missed. `places` says where each turn is, by its `id`."""
    for player in players:
        if player.mistakes:
            output.say(f"\nCostliest mistakes of {player.name}")
        for turn in player.mistakes:
            output.say(f"  {places[id(turn)]}, {wording.mistake(turn)}")
            output.say(textwrap.indent(textwrap.fill(" ".join(turn.explanation), 100), "    "))
        if words := wording.words_missed(player, _SHOWN_WORDS):
            output.say(f"Words missed by {player.name}: {', '.join(words)}")
