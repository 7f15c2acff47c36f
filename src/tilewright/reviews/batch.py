"""Reviewing many games at once, a job for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilewright.control import Control
from tilewright.errors import TilewrightError
from tilewright.evaluation.equity import LeavesLike, leaves_for
from tilewright.evaluation.leaves import Leaves
from tilewright.jobs.workers import Workers
from tilewright.records.record import Record, lacks_word_list
from tilewright.reviews.findings import Findings, TurnReview, findings_of
from tilewright.reviews.review import Plan, Review, caveats, review_under
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

_Setting = tuple[Rules, Lexicon, Leaves]
_Found = list[tuple[Findings, float | None]]


def review_all(
    workers: Workers, games: Sequence[tuple[Record, LeavesLike]], plan: Plan
) -> Iterator[Review | TilewrightError]:
    """In order, what `review` gives for each record and its leave values, or the error that it raises.

    A job names its setting by number, so that no word list travels twice.
    """
    own = [(record.rules, record.lexicon, leaves_for(record.position(), leaves)) for record, leaves in games]
    numbers = {setting: number for number, setting in enumerate(dict.fromkeys(own))}
    jobs = (
        (record.to_gcg(), numbers[setting], [turn.phonies for turn in record.turns])
        for (record, _), setting in zip(games, own, strict=True)
        if not lacks_word_list(record)
    )
    results = workers.map(_review_job, jobs, plan, tuple(numbers))
    for (record, _), (_, _, leaves) in zip(games, own, strict=True):
        if lacks_word_list(record):  # No move is judged, so it needs no job.
            yield review_under(record, workers.control, plan, leaves)
        elif (found := next(results, None)) is None:
            return
        elif isinstance(found, TilewrightError):
            yield found
        else:
            turns = tuple(TurnReview(turn, *parts) for turn, parts in zip(record.turns, found, strict=True))
            yield Review(record, plan.deep, turns, caveats(record, leaves))


def _review_job(
    job: tuple[str, int, list[tuple[str, ...]]], control: Control, plan: Plan, settings: Sequence[_Setting]
) -> _Found | TilewrightError:
    text, number, phonies = job
    rules, lexicon, leaves = settings[number]
    try:
        record = Record.from_gcg(text, rules=rules, lexicon=lexicon)
        # Here the lexicon is given, but it may have been only assumed, which calls fewer words phonies.
        record.turns = tuple(
            replace(turn, phonies=own) for turn, own in zip(record.turns, phonies, strict=True)
        )
        done = review_under(record, control, plan, leaves)
    except TilewrightError as error:
        return error
    return [(findings_of(turn), turn.chance) for turn in done.turns]
