"""`tilewright preendgame`: winning chances with one to four tiles in the bag."""

import textwrap
from typing import Annotated

import typer

from tilewright.cli import output
from tilewright.cli.engine_options import LeavesOption, load_leaves
from tilewright.cli.options import Include, Memory, Seconds, Threads
from tilewright.cli.source import Source, takes_position
from tilewright.game.position import Position
from tilewright.search.preendgame.solver import PreEndgame, PreEndgameMove, solve_preendgame

app = typer.Typer()


@app.command()
@takes_position
def preendgame(
    source: Source,
    candidates: Annotated[
        int, typer.Option("--candidates", metavar="N", min=1, help="List the best N moves.")
    ] = 10,
    include: Include = None,
    leaves: LeavesOption = None,
    memory: Memory = 256,
    seconds: Seconds = 20,
    threads: Threads = None,
) -> None:
    """Rank moves by winning chance, with 1 to 4 tiles in the bag."""

    def analyse(position: Position) -> PreEndgame:
        with output.progress("Solving") as update:
            return solve_preendgame(
                position,
                candidates=candidates,
                include=include or (),
                leaves=load_leaves(leaves, position),
                memory_mb=memory,
                seconds=seconds,
                threads=threads,
                progress=lambda so_far: update(
                    text=f"{so_far.candidates[0].move} {so_far.candidates[0].win:.1%}"
                ),
                stop=source.stop,
            )

    source.answer(analyse, _show)


def _show(position: Position, result: PreEndgame) -> None:
    best = result.candidates[0]
    output.print_board(position, best.move)
    output.say(f"{position.bag_size} in the bag, of {position.unseen}.\n")
    rows = [
        (each.move, each.move.score, f"{each.win:.1%}", f"{each.spread:+.1f}", _status(each))
        for each in result.candidates
    ]
    output.print_table(("Move", "Score", "Win", "Spread", "Status"), rows, "<>>><")
    output.say(f"\n{best.move}{', proven to win most often' if result.proven else ', estimated to be best'}:")
    verdicts: dict[str, list[str]] = {"wins": [], "ties or may go either way": [], "loses": []}
    for draw in best.draws:
        verdict = "wins" if draw.win > 0.75 else "loses" if draw.win < 0.25 else "ties or may go either way"
        verdicts[verdict].append(draw.tiles + (f"({draw.left})" if draw.left else ""))
    likely = "" if all(draw.proven or draw.win in (0, 1) for draw in best.draws) else "probably "
    for verdict, draws in verdicts.items():
        if draws:
            output.say(
                textwrap.fill(
                    f"{likely}{verdict} with {' '.join(draws)}",
                    100,
                    initial_indent="  ",
                    subsequent_indent="    ",
                )
            )
    if any(draw.left for draw in best.draws):
        print("  Tiles in brackets stay in the bag.")
    if result.note:
        output.say("\n" + textwrap.fill(result.note, 100))


def _status(candidate: PreEndgameMove) -> str:
    return "proven" if candidate.proven else "sampled" if candidate.sampled else "estimated"
