"""`tilewright moves`: the legal moves in a position, or the verdict on one of them."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from tilewright.cli import output
from tilewright.cli.options import Source, takes_position
from tilewright.errors import TilewrightError
from tilewright.game.move import Move
from tilewright.game.position import Position

app = typer.Typer()

_DEFAULT_TOP = 10


class Order(StrEnum):
    score = "score"


@app.command()
@takes_position
def moves(
    source: Source,
    top: Annotated[
        int | None,
        typer.Option("--top", metavar="N", min=1, help=f"List the best N moves, not {_DEFAULT_TOP}."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every legal move.")] = False,
    sort: Annotated[Order, typer.Option("--sort", help="What makes a move better.")] = Order.score,
    move: Annotated[
        str | None,
        typer.Option(
            "--move", metavar="TEXT", help="Score one move, such as '8G HAND', or say why it is illegal."
        ),
    ] = None,
) -> None:
    """List the best moves in a position."""
    if (top is not None) + everything + (move is not None) > 1:
        raise TilewrightError("use only one of --top, --all and --move")
    if move is not None:
        source.answer(lambda position: position.parse_move(move), _show_move)
    else:
        count = None if everything else top or _DEFAULT_TOP
        source.answer(lambda position: _list_moves(position, count), _show_list)


def _list_moves(position: Position, count: int | None) -> dict[str, Any]:
    if not position.rack:
        output.warn("the rack is empty, so the only move is to pass; give tiles with --rack")
    legal = position.moves()
    texts = legal.texts() if count is None else map(str, legal[:count])
    listed = [{"move": text, "score": score} for text, score in zip(texts, legal.scores(), strict=False)]
    return {"count": len(legal), "moves": listed}


def _show_list(position: Position, answer: dict[str, Any]) -> None:
    output.print_board(position)
    rows = [(rank, entry["move"], entry["score"]) for rank, entry in enumerate(answer["moves"], 1)]
    output.print_table(("#", "Move", "Score"), rows, "><>")
    if len(rows) < answer["count"]:
        print(f"\n{len(rows):,} of {answer['count']:,} moves; --all lists them all.")


def _show_move(position: Position, move: Move) -> None:
    output.print_board(position, move)
    print(f"{move} scores {move.score}.")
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
