"""What the game in the terminal shows. Nothing here tells one seat of another's tiles."""

import re
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence

from tilewright.cli import output
from tilewright.cli.engine_options import prospect_cells
from tilewright.evaluation.equity import RankedMove, rank_moves
from tilewright.evaluation.network import Network
from tilewright.evaluation.prospects import assess_moves
from tilewright.game import drawing
from tilewright.game.game import Game, score_line
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.game.steps import Event
from tilewright.players.duel import Duel

_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_GAP = 4
_PANEL_WIDTH = 36


def show_table(duel: Duel) -> None:
    """The board, with the scores and the latest moves beside it if there is room, and the viewer's rack."""
    game, position = duel.game, duel.view()
    height = position.rules.layout.height + 1
    board = drawing.text(state_of(position), position.last_move, output.use_colour()).split("\n")[:height]
    widths = [len(_COLOUR_CODE.sub("", line)) for line in board]
    panel = _standings(duel)
    if max(widths) + _GAP + _PANEL_WIDTH <= shutil.get_terminal_size().columns:
        room = height - len(panel) - 1
        latest = duel.history()[-room:] if room > 0 else ()
        panel += ["", *(f"{game.players[e.seat][:10]:10} {_entry(e)[:20]:20}{e.score:+5}" for e in latest)]
        for row, side in enumerate(panel[:height]):
            board[row] += " " * (max(widths) + _GAP - widths[row]) + side if side else ""
        panel = panel[height:]
    print("", *board, *panel, "", sep="\n")
    if not duel.is_over:
        show_rack(position, state_of(position).rack)


def show_rack(position: Position, codes: bytes) -> None:
    tiles = position.rules.tiles
    faces = [tiles.letters[code] for code in codes]
    print("Rack  ", " ".join(f"{face:>2}" for face in faces))
    print("Points", " ".join(f"{tiles.values[code]:>{max(2, len(tiles.letters[code]))}}" for code in codes))


def _standings(duel: Duel) -> list[str]:
    game = duel.game
    width = max(map(len, game.players))
    lines = [
        f"{'>' if seat == game.on_turn and not duel.is_over else ' '} {name:{width}} {score:4}"
        for seat, (name, score) in enumerate(zip(game.players, duel.scores, strict=True))
    ]
    last_turns = game.position.last_turns_left
    return [*lines, f"  {game.bag_size} in the bag" + (f"; turns left: {last_turns}" if last_turns else "")]


def _entry(event: Event) -> str:
    match event.kind:
        case "withdrawn":
            return "challenged off"
        case "end_points":
            return f"went out ({event.rack})"
        case "end_penalty":
            return f"left with {event.rack}"
    return str(event.move) if event.move else event.kind.replace("_", " ")


def announce(game: Game, events: Iterable[Event]) -> None:
    for event in events:
        bingo = ", a bingo" if event.kind == "play" and event.move and event.move.is_bingo else ""
        points = f", {event.score:+} points" if event.score else ""
        output.say(f"{game.players[event.seat]}: {_entry(event)}{bingo}{points}")


def show_history(duel: Duel) -> None:
    names = duel.game.players
    rows = [(names[event.seat], _entry(event), event.score, event.total) for event in duel.history()]
    output.print_table(("Player", "Move", "Score", "Total"), rows, "<<>>")


def show_hints(position: Position, count: int) -> list[Move]:
    """The best moves by the network, or by equity in a game that has none. Gives those shown."""

    def cells(each: RankedMove) -> tuple[object, ...]:
        return each.move, each.move.score, each.leave, f"{each.equity:.1f}"

    headings = ["#", "Move", "Score", "Leave", "Equity"]
    ranked: Sequence[RankedMove]
    if (
        len(position.scores) == 2
        and position.rack
        and Network.default(position.rules, position.lexicon).games
    ):
        headings.append("Win %")
        ranked = judged = assess_moves(position, top=count)
        rows = [(*cells(each), prospect_cells(each.win, each.spread)[0]) for each in judged]
    else:
        ranked = rank_moves(position, top=count)
        rows = [cells(each) for each in ranked]
    numbered = [(number, *row) for number, row in enumerate(rows, 1)]
    output.print_table(headings, numbered, "><><>>"[: len(headings)])
    return [each.move for each in ranked]


def show_unseen(position: Position) -> None:
    tiles, codes = position.rules.tiles, state_of(position).unseen
    groups = " ".join(tiles.decode([code] * count) for code, count in Counter(codes).items())
    vowels, blanks = sum(bool(tiles.vowels[code]) for code in codes), codes.count(0)
    print(textwrap.fill(groups, 76))
    print(
        f"{len(codes)} unseen, {position.bag_size} of them in the bag. "
        f"Vowels {vowels}, consonants {len(codes) - vowels - blanks}, blanks {blanks}."
    )


def show_result(duel: Duel) -> None:
    names = duel.game.players
    winner = "It is a tie." if duel.winner is None else f"Winner: {names[duel.winner]}."
    output.say(f"Game over: {score_line(names, duel.scores)}. {winner}")
