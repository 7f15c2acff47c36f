"""`tilewright infer`: the tiles that the opponent probably kept."""

from typing import Annotated, Any

import typer

from tilewright.cli import output
from tilewright.cli.engine_options import LastMove, LeavesOption, load_leaves, with_last_move
from tilewright.cli.options import Seconds, Seed, Threads
from tilewright.cli.source import Source, takes_position
from tilewright.game.position import Position
from tilewright.search import inference

app = typer.Typer()


@app.command()
@takes_position
def infer(
    source: Source,
    last_move: LastMove = None,
    top: Annotated[int, typer.Option("--top", metavar="N", min=1, help="Leaves and tiles to list.")] = 10,
    leaves: LeavesOption = None,
    seed: Seed = None,
    seconds: Seconds = None,
    threads: Threads = None,
) -> None:
    """Estimate from the opponent's last move which tiles they kept."""

    def analyse(position: Position) -> dict[str, Any]:
        with output.progress("Inferring") as update:
            return inference.infer(
                with_last_move(position, last_move),
                leaves=load_leaves(leaves, position),
                seed=seed or 0,
                seconds=seconds,
                threads=threads,
                progress=lambda so_far: update(text=f"{so_far.racks:,} racks"),
                stop=source.stop,
            ).as_dict(top)

    source.answer(analyse, lambda position, answer: _show(position, answer, top), by_scores=False)


def _show(position: Position, answer: dict[str, Any], top: int) -> None:
    if answer["reason"]:
        reason = output.in_words(answer["reason"])
        output.say(f"{reason[0].upper()}{reason[1:]}.")
        if answer["move"] is None:
            print("Give one with --last-move, a CGP's lm, or --game and --turn.")
        return
    output.print_board(position)
    rows = [(entry["leave"], f"{entry['chance']:.1%}") for entry in answer["leaves"]]
    output.print_table(("Kept", "Chance"), rows, "<>")
    print()
    tiles = [
        (entry["tile"], f"{entry['chance']:.0%}", f"{entry['prior']:.0%}") for entry in answer["tiles"][:top]
    ]
    output.print_table(("Tile", "Chance", "By luck alone"), tiles, "<>>")
    tried = "all" if answer["exhaustive"] else "a sample of"
    output.say(
        f"\nEstimated from {tried} {answer['racks']:,} racks, if {answer['move']} was chosen by equity."
    )
    if not answer["exhaustive"]:
        print("In a sample, the chances of single tiles are surer than those of whole leaves.")
