"""`tilewright best`: the champion's move in one position, and why."""

import textwrap
from dataclasses import dataclass

import typer

from tilewright.cli import output
from tilewright.cli.engine_options import (
    InferenceOption,
    LastMove,
    LeavesOption,
    NetworkOption,
    load_leaves,
    warn_of_short_rack,
    with_last_move,
)
from tilewright.cli.options import Seconds, Seed, Threads
from tilewright.cli.source import Source, takes_position
from tilewright.control import Control
from tilewright.game.position import Position, state_of
from tilewright.reviews.explanation import Explanation, explain_best
from tilewright.search.advice import Advice, advice_from
from tilewright.search.analysis import Request, analyse_until_interrupted

app = typer.Typer()


@dataclass(frozen=True)
class _Best:
    advice: Advice
    reasons: Explanation

    def as_dict(self) -> dict[str, object]:
        return self.advice.as_dict() | {"reasons": self.reasons.as_dict()}


@app.command()
@takes_position
def best(
    source: Source,
    seconds: Seconds = 5,
    inference: InferenceOption = False,
    last_move: LastMove = None,
    leaves: LeavesOption = None,
    network: NetworkOption = None,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Choose the best move by looking ahead, and say why."""

    def analyse(position: Position) -> _Best:
        warn_of_short_rack(position)
        state, values = state_of(with_last_move(position, last_move)), load_leaves(leaves, position)
        request = Request(top=None, inference=inference, leaves=values, seed=seed or 0, network=network)
        control = Control(seconds or 0, source.stop, threads)
        with output.progress("Thinking") as update:
            analysis = analyse_until_interrupted(
                state, control, request, lambda so_far: update(text=str(so_far.best.move))
            )
        return _Best(advice_from(state, analysis), explain_best(state, analysis, values, request.seed))

    source.answer(analyse, _show)


def _show(position: Position, best: _Best) -> None:
    """The reasons for an endgame's move say all that the advice does."""
    output.print_board(position, best.advice.move)
    if best.advice.method != "endgame":
        output.say(textwrap.fill(best.advice.explanation, 100) + "\n")
    output.say("\n".join(textwrap.fill(sentence, 100) for sentence in best.reasons.sentences))
