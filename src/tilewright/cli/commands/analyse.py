"""`tilewright analyse`: the best moves, ranked by the method that suits the position."""

import textwrap
from enum import StrEnum
from typing import Annotated

import typer

from tilewright.cli import output
from tilewright.cli.engine_options import (
    InferenceOption,
    LastMove,
    LeavesOption,
    NetworkOption,
    load_leaves,
    with_last_move,
)
from tilewright.cli.options import Include, Seconds, Seed, Threads
from tilewright.cli.source import Source, takes_position
from tilewright.game.position import Position
from tilewright.intervals import margin95
from tilewright.search import analysis
from tilewright.search.results import AnalysedMove, Analysis, Method

app = typer.Typer()


class Effort(StrEnum):
    quick = "quick"
    normal = "normal"
    deep = "deep"


@app.command()
@takes_position
def analyse(
    source: Source,
    effort: Annotated[
        Effort | None,
        typer.Option(
            "--effort",
            case_sensitive=False,
            help="How much work to do, the same on any machine: normal, or as much as --seconds allow.",
        ),
    ] = None,
    seconds: Seconds = None,
    top: Annotated[
        int, typer.Option("--top", metavar="N", min=1, help="List the best N moves.")
    ] = analysis.DEFAULT_TOP,
    include: Include = None,
    inference: InferenceOption = False,
    last_move: LastMove = None,
    leaves: LeavesOption = None,
    network: NetworkOption = None,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Rank the best moves by the search that suits the position."""

    def answer(position: Position) -> Analysis:
        with output.progress("Analysing") as update:
            return analysis.analyse(
                with_last_move(position, last_move),
                effort=effort.value if effort else None,
                seconds=seconds,
                top=top,
                include=include or (),
                inference=inference,
                leaves=load_leaves(leaves, position),
                network=network,
                seed=seed or 0,
                threads=threads,
                progress=lambda so_far: update(text=f"{so_far.best.move} leads"),
                stop=source.stop,
            )

    source.answer(answer, _show, by_scores=False)


def _show(position: Position, result: Analysis) -> None:
    output.print_board(position, result.best.move)
    rows = [_cells(rank, each, result.method) for rank, each in enumerate(result.moves, 1)]
    align = "".join("<" if heading in ("Move", "Leave", "Status", "Then") else ">" for heading in rows[0])
    output.print_table(list(rows[0]), [list(row.values()) for row in rows], align)
    print()
    for paragraph in _verdict(result), *result.notes:
        output.say(textwrap.fill(output.in_words(paragraph), 100))


def _cells(rank: int, each: AnalysedMove, method: Method) -> dict[str, object]:
    """By heading."""
    cells = {"#": rank, "Move": each.move, "Score": each.move.score, "Leave": each.leave}
    cells["Equity"] = f"{each.equity:.1f}"
    if each.win is None:
        return cells
    win, spread = f"{100 * each.win:.1f}", f"{each.spread:+.{0 if method == 'endgame' else 1}f}"
    if method == "simulation":
        win, spread = win + _margin(each.win_error, 100), spread + _margin(each.spread_error)
    elif not each.proven:
        win, spread = f"~{win}", f"~{spread}"
    cells |= {"Win %": win, "Spread": spread, "Status": "proven" if each.proven else "estimated"}
    return cells | {"Then": ", ".join(map(str, each.line[1:]))} if method == "endgame" else cells


def _margin(error: float | None, scale: int = 1) -> str:
    return "" if error is None else f" ± {scale * margin95(error):4.1f}"


def _verdict(result: Analysis) -> str:
    best = result.best.move
    if result.method == "static":
        return "Ranked by static equity, with no looking ahead."
    if result.method == "simulation":
        standing = "No other candidate does better than" if result.decided else "More work may displace"
        return (
            f"Estimated from {result.rollouts:,} rollouts of {result.plies} plies, with 95% intervals. "
            f"{standing} {best}."
        )
    solver, claim = (
        ("endgame", "be best") if result.method == "endgame" else ("pre-endgame", "win most often")
    )
    estimates = "" if all(each.proven for each in result.moves) else " Figures with ~ are estimates."
    standing = "proven" if result.proven else "estimated"
    return f"By the {solver} solver, {best} is {standing} to {claim}.{estimates}"
