"""`tilewright moves`: the legal moves in a position, or the verdict on one of them."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from tilewright.cli import output
from tilewright.cli.engine_options import (
    LeavesOption,
    NetworkOption,
    load_leaves,
    load_network,
    prospect_cells,
    warn_of_short_rack,
)
from tilewright.cli.options import text_option
from tilewright.cli.source import Source, takes_position
from tilewright.errors import TilewrightError
from tilewright.evaluation.equity import RankedMove, Ranking, appraise
from tilewright.evaluation.leaves import Leaves
from tilewright.evaluation.prospects import AssessedMove, Judge, assess_moves, check_for_two
from tilewright.game.ending import REASONS
from tilewright.game.move import Move
from tilewright.game.move_filter import MoveFilter, passing
from tilewright.game.move_list import all_plays
from tilewright.game.position import Position, state_of

app = typer.Typer()

_DEFAULT_TOP = 10


class Order(StrEnum):
    equity = "equity"
    score = "score"
    win = "win"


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
        Order,
        typer.Option(
            "--sort", case_sensitive=False, help="What makes a move better; win is the winning chance."
        ),
    ] = Order.equity,
    move: Annotated[
        str | None,
        typer.Option(
            "--move", metavar="TEXT", help="Score one move, such as '8G HAND', or say why it is illegal."
        ),
    ] = None,
    word: Annotated[
        str | None, text_option("--word", "PATTERN", "Only plays of such a word, as '*ING'.")
    ] = None,
    square: Annotated[
        str | None, text_option("--square", "SQUARE", "Only plays whose word covers it.")
    ] = None,
    uses: Annotated[str | None, text_option("--uses", "TILES", "Only moves that use these tiles.")] = None,
    keeps: Annotated[str | None, text_option("--keeps", "TILES", "Only moves that keep these tiles.")] = None,
    blank: Annotated[
        bool | None, typer.Option("--blank/--no-blank", help="Only moves with a blank, or without.")
    ] = None,
    bingo: Annotated[bool | None, typer.Option("--bingo/--no-bingo", help="Only bingos, or none.")] = None,
    leaves: LeavesOption = None,
    network: NetworkOption = None,
) -> None:
    """List the best moves in a position."""
    if (top is not None) + everything + (move is not None) > 1:
        raise TilewrightError("use only one of --top, --all and --move")
    if network is not None and sort != Order.win:
        raise TilewrightError("--network is for --sort win")
    where = MoveFilter(word=word, square=square, uses=uses, keeps=keeps, blank=blank, bingo=bingo)
    if where and move is not None:
        raise TilewrightError("--move names one move, so there is nothing to filter")
    count = None if everything else top or _DEFAULT_TOP
    if move is not None and sort == Order.win:
        source.answer(lambda position: _evaluate(position, move, leaves, network), _show_move)
    elif move is not None:
        source.answer(lambda position: _judge(position, move, leaves), _show_move, by_scores=False)
    elif sort == Order.win:
        source.answer(lambda position: _list_by_win(position, leaves, network, count, where), _show_list)
    else:
        source.answer(
            lambda position: _list_moves(position, load_leaves(leaves, position), count, sort, where),
            _show_list,
            by_scores=False,
        )


def _judge(position: Position, text: str, leaves: str | None) -> RankedMove | Move:
    """With no rack there is no leave, and so no equity."""
    move = position.parse_move(text)
    return appraise(state_of(position), move, load_leaves(leaves, position)) if position.rack else move


def _evaluate(position: Position, text: str, leaves: str | None, network: str | None) -> AssessedMove:
    warn_of_short_rack(position)
    values, chosen = load_leaves(leaves, position), load_network(network, position)
    return assess_moves(position, text, network=chosen, leaves=values)[0]


def _list_by_win(
    position: Position, leaves: str | None, network: str | None, count: int | None, where: MoveFilter
) -> dict[str, Any]:
    """Every move is judged, which is quicker than building the tables that would find the best few."""
    state, values, chosen = state_of(position), load_leaves(leaves, position), load_network(network, position)
    answer = {
        "count": 0,
        "leaves": values.name,
        "network": chosen.name,
        "moves": [],
        "ending": position.ending,
    }
    if position.ending:
        return answer
    check_for_two(state, "a winning chance")
    warn_of_short_rack(position)
    plays = list(all_plays(state))
    plays = [plays[place] for place in passing(where, state, plays)]
    listed = [
        {"move": str(each.move), "score": each.move.score}
        | {name: getattr(each, name) for name in ("leave", "equity", "win", "spread")}
        for each in Judge(state, chosen, values).best_of(plays, count)
    ]
    return answer | {"count": len(plays), "moves": listed}


def _list_moves(
    position: Position, leaves: Leaves, count: int | None, sort: Order, where: MoveFilter
) -> dict[str, Any]:
    if not (position.rack or position.is_over):
        output.warn("the rack is empty, so the only move is to pass; give tiles with --rack")
    ranking = Ranking(state_of(position), leaves, by_equity=sort == Order.equity, where=where)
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
    if not answer["moves"]:
        print("No move fits.")
        return
    rows = [
        (rank, entry["move"], entry["score"], entry["leave"], f"{entry['equity']:.1f}")
        for rank, entry in enumerate(answer["moves"], 1)
    ]
    if "network" in answer:
        figures = (prospect_cells(entry["win"], entry["spread"]) for entry in answer["moves"])
        wider = [(*row, *cells) for row, cells in zip(rows, figures, strict=True)]
        output.print_table(("#", "Move", "Score", "Leave", "Equity", "Win %", "Spread"), wider, "><><>>>")
        print("\nFigures with ~ are estimates, with no looking ahead.")
    else:
        output.print_table(("#", "Move", "Score", "Leave", "Equity"), rows, "><><>")
    if len(rows) < answer["count"]:
        print(f"\n{len(rows):,} of {answer['count']:,} moves; --all lists them all.")


def _show_move(position: Position, judged: RankedMove | Move) -> None:
    move = judged if isinstance(judged, Move) else judged.move
    output.print_board(position, move)
    print(f"{move} scores {move.score}.")
    if isinstance(judged, RankedMove):
        print(f"It keeps {judged.leave or 'nothing'}, for an equity of {judged.equity:.1f}.")
    if isinstance(judged, AssessedMove):
        print("It wins {}%, and gains {} in spread.".format(*prospect_cells(judged.win, judged.spread)))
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
