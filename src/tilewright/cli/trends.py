"""A player's trends as text, with bars and a sparkline."""

from collections.abc import Mapping, Sequence

from tilewright.cli import output
from tilewright.study.trends import CAUSES, RECENT, STAGES, Losses, Trends, commonest

_SHOWN_WORDS = 40
_BAR = 24
_SPARK = "▁▂▃▄▅▆▇█"
_SPARK_WIDTH = 60


def show_trends(found: Trends) -> None:
    if not found.games:
        output.say(f"There are no games{' of ' * bool(found.names)}{', '.join(found.names)}.")
        return
    result = f"won {found.wins:,}, lost {found.losses:,}" + f", tied {found.ties:,}" * bool(found.ties)
    output.say(
        f"{', '.join(found.names)}: {found.games:,} {'game' if found.games == 1 else 'games'}; {result}"
    )
    if found.mean_score is not None:
        output.say(f"Mean score {found.mean_score:.0f}, spread {found.mean_spread:+z.0f}")
    if found.too_few_racks:
        output.say(f"Games with too few racks known to have a mistake index: {found.too_few_racks:,}")
    if found.reviewed:
        _show_mistakes(found)
    elif not found.too_few_racks:
        output.say("No game of theirs has a whole review: see `tilewright games review`.")
    if words := commonest(found.words_missed, _SHOWN_WORDS):
        listed = ", ".join(word + f" ({times})" * (times > 1) for word, times in words.items())
        more = len(found.words_missed) - len(words)
        output.say(f"\nWords missed: {listed}{f', and {more:,} more' * bool(more)}")


def _show_mistakes(found: Trends) -> None:
    points = found.reviewed
    judged, turns = sum(point.judged for point in points), sum(point.turns for point in points)
    output.say(
        f"Mistake index {found.mistake_index:.2f} a game, in {len(points):,} reviewed;"
        f" {judged:,} of {turns:,} turns were judged"
    )
    if len(points) > 1:
        means = [point.running_mean for point in points]
        output.say(f"\n{points[0].date} {_sparkline(means)} {points[-1].date}")
        output.say(
            f"The mean of the last {RECENT} games runs from {min(means):.1f} to {max(means):.1f},"
            f" and is now {means[-1]:.1f}."
        )
    for heading, groups, labels in ("Stage", found.by_stage, STAGES), ("Cause", found.by_cause, CAUSES):
        output.say()
        output.print_table(
            (heading, "Mistakes", "Win % a game", "Points a game", "Index a game", ""),
            _loss_rows(groups, labels, len(points)),
            "<>>>>",
        )


def _loss_rows(
    groups: Mapping[str, Losses], labels: Mapping[str, str], games: int
) -> list[tuple[object, ...]]:
    most = max(each.mistake_index for each in groups.values()) or 1
    return [
        (
            labels[key],
            each.mistakes,
            f"{100 * each.win_loss / games:.1f}",
            f"{each.equity_loss / games:.1f}",
            f"{each.mistake_index / games:.2f}",
            "█" * round(_BAR * each.mistake_index / most),
        )
        for key, each in groups.items()
    ]


def _sparkline(numbers: Sequence[float]) -> str:
    """From zero up, so that a small change looks small."""
    width, top = min(len(numbers), _SPARK_WIDTH), max(numbers) or 1
    shown = (numbers[(len(numbers) - 1) * place // (width - 1)] for place in range(width))
    return "".join(_SPARK[round((len(_SPARK) - 1) * number / top)] for number in shown)
