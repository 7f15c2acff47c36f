"""What the analysis commands share: whose leave values and network, and what the last move was."""

from dataclasses import replace
from functools import cache
from typing import Annotated

import typer

from tilewright.cli import output
from tilewright.cli.first_use import tell_of
from tilewright.evaluation.leaves import Leaves
from tilewright.evaluation.network import Network, network_from
from tilewright.game import cgp
from tilewright.game.position import Position, position_of, state_of
from tilewright.rules.ruleset import Rules

LeavesOption = Annotated[
    str | None, typer.Option("--leaves", metavar="FILE", help="Leave values to use in place of the default.")
]
NetworkOption = Annotated[
    str | None, typer.Option("--network", metavar="FILE", help="A network to use in place of the default.")
]
InferenceOption = Annotated[
    bool, typer.Option("--inference", help="Deal the opponent the tiles that their last move suggests.")
]
LastMove = Annotated[
    str | None,
    typer.Option(
        "--last-move",
        metavar="TEXT",
        help="The opponent's last move, such as '8G (HAND)Y' or 'exchange 3'. The board already shows it.",
    ),
]


def load_leaves(path: str | None, position: Position) -> Leaves:
    """The values in a file, or else the default ones, with a warning if those were made for another game."""
    leaves = (
        Leaves.default(position.rules, position.lexicon) if path is None else _from_file(path, position.rules)
    )
    tell_of(leaves, position.rules, position.lexicon)
    return leaves


@cache
def _from_file(path: str, rules: Rules) -> Leaves:
    return Leaves.load(path, rules)


def load_network(path: str | None, position: Position) -> Network:
    """The network in a file, or else the default one, with a warning if that was not made for this game."""
    network = network_from(path, position.rules, position.lexicon)
    output.warn(network.note)
    return network


def prospect_cells(win: float, spread: float) -> tuple[str, str]:
    """A network's winning chance in per cent, and its spread. Only a move that ends the game is exact."""
    if win in (0, 1):
        return f"{100 * win:.0f}", f"{spread:+.0f}"
    return f"~{min(max(100 * win, 0.1), 99.9):.1f}", f"~{spread:+.1f}"


def warn_of_short_rack(position: Position) -> None:
    if position.bag_size and 0 < len(state_of(position).rack) < position.rules.rack_size:
        output.warn(
            f"the rack {position.rack} is not full, so moves with the missing tiles are left out, "
            "and leaves and winning chances are off"
        )


def with_last_move(position: Position, text: str | None) -> Position:
    state = state_of(position)
    return (
        position if text is None else position_of(replace(state, last_move=cgp.read_last_move(state, text)))
    )
