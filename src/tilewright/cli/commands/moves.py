"""`tilewright moves`: the legal moves in a position, or the verdict on one of them."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from tilewright.cli import output
from tilewright.cli.engine_options import LeavesOption, load_leaves
from tilewright.cli.source import Source, takes_position
from tilewright.errors import TilewrightError
from tilewright.evaluation.equity import RankedMove, Ranking, appraise
from tilewright.evaluation.leaves import Leaves
from tilewright.game.ending import REASONS
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of

app = typer.Typer()

_DEFAULT_TOP = 10


class Order(StrEnum):
    equity = "equity"
    score = "score"


@app.command()
@takes_position
def moves(
    source: Source,
    top: Annotated[
        int | None,
        typer.Option(
            "--top", metavar="N", min=1, help=f"List the best N moves; the default is {_DEFAULT_TOP}."
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every legal move.")] = False,
    sort: Annotated[
        Order, typer.Option("--sort", case_sensitive=False, help="What makes a move better.")
    ] = Order.equity,
    move: Annotated[
        str | None,
        typer.Option(
            "--move", metavar="TEXT", help="Score one move, such as '8G HAND', or say why it is illegal."
        ),
    ] = None,
    leaves: LeavesOption = None,
) -> None:
    """List the best moves in a position."""
    if (top is not None) + everything + (move is not None) > 1:
        raise TilewrightError("use only one of --top, --all and --move")
    if move is not None:
        source.answer(lambda position: _judge(position, move, leaves), _show_move, by_scores=False)
    else:
        count = None if everything else top or _DEFAULT_TOP
        source.answer(
            lambda position: _list_moves(position, load_leaves(leaves, position), count, sort),
            _show_list,
            by_scores=False,
        )


def _judge(position: Position, text: str, leaves: str | None) -> RankedMove | Move:
    """With no rack there is no leave, and so no equity."""
    move = position.parse_move(text)
    return appraise(state_of(position), move, load_leaves(leaves, position)) if position.rack else move


def _list_moves(position: Position, leaves: Leaves, count: int | None, sort: Order) -> dict[str, Any]:
    if not (position.rack or position.is_over):
        output.warn("the rack is empty, so the only move is to pass; give tiles with --rack")
    ranking = Ranking(state_of(position), leaves, by_equity=sort == Order.equity)
    return {
        "count": len(ranking),
        "leaves": leaves.name,
        "moves": ranking.summaries(count),
        "ending": position.ending,
    }


def _show_list(position: Position, answer: dict[str, Any]) -> None:
    output.print_board(position)
    if position.ending:
        print(f"The game is over: {REASONS[position.ending]}.")
        return
    rows = [
        (rank, entry["move"], entry["score"], entry["leave"], f"{entry['equity']:.1f}")
        for rank, entry in enumerate(answer["moves"], 1)
    ]
    output.print_table(("#", "Move", "Score", "Leave", "Equity"), rows, "><><>")
    if len(rows) < answer["count"]:
        print(f"\n{len(rows):,} of {answer['count']:,} moves; --all lists them all.")


def _show_move(position: Position, judged: RankedMove | Move) -> None:
    move = judged if isinstance(judged, Move) else judged.move
    output.print_board(position, move)
    print(f"{move} scores {move.score}.")
    if isinstance(judged, RankedMove):
        print(f"It keeps {judged.leave or 'nothing'}, for an equity of {judged.equity:.1f}.")
    rows = []
    for part in move.breakdown:
        total = " + ".join(map(str, part.points))
        rows.append(
            (part.word, f"({total}) x {part.multiplier}" if part.multiplier > 1 else total, part.score)
        )
    if move.bonus:
        rows.append(("bingo", "", move.bonus))
    if rows:
        print()
        output.print_table(("Word", "Tiles", "Score"), rows, "<<>")
