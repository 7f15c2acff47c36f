"""`tilewright show`: a recorded game, or one turn of it."""

from typing import Annotated

import typer

from tilewright.cli import output
from tilewright.cli.options import Encoding, Json, OptionalLexicon, OptionalRules
from tilewright.cli.records import Brackets, Portable, load_record, write_record
from tilewright.errors import TilewrightError
from tilewright.game.game import score_line
from tilewright.records.record import Record, replay_of
from tilewright.records.turn import Turn, move_label, rack_label

app = typer.Typer()


@app.command()
def show(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A GCG file or a saved game; - reads input.")],
    turn: Annotated[
        int | None, typer.Option("--turn", metavar="N", help="Show this turn only, counting from 1.")
    ] = None,
    gcg: Annotated[bool, typer.Option("--gcg", help="Write the record itself, as GCG.")] = False,
    portable: Portable = False,
    brackets: Brackets = True,
    encoding: Encoding = None,
    lexicon: OptionalLexicon = None,
    rules: OptionalRules = None,
    json: Json = False,
) -> None:
    """Print a recorded game, or any turn of it."""
    if (gcg or portable) and (json or turn is not None):
        raise TilewrightError("--gcg and --portable write the whole record: leave out --json and --turn")
    record = load_record(game, rules, lexicon, encoding)
    if gcg or portable:
        write_record(record, "-", portable, brackets)
    elif json:
        output.print_json(record if turn is None else _turn_as_dict(record, turn))
    elif turn is None or record.position(turn) is record.position():
        _show_game(record)
    else:
        _show_turn(record, record.turns[turn - 1])


def _turn_as_dict(record: Record, number: int) -> dict[str, object]:
    """`cgp` and `scores` are those before the turn."""
    position, turns = record.position(number), record.turns[number - 1 : number]
    seat = turns[0].seat if turns else replay_of(record).final_seat
    first = len(record.players) - seat
    return record.as_dict() | {
        "cgp": position.to_cgp(),
        "scores": [*position.scores[first:], *position.scores[:first]],
        "turns": [turn.as_dict() for turn in turns],
    }


def _show_game(record: Record) -> None:
    if record.title:
        output.say(record.title + "\n")
    output.print_board(record.position())
    rows = _adjustments(record, 0)
    notes = []
    for turn in record.turns:
        rows.append(
            (
                turn.number,
                record.players[turn.seat],
                rack_label(turn),
                move_label(turn, scored=False),
                turn.score,
                turn.total,
            )
        )
        rows += _adjustments(record, turn.number)
        notes += [f"Turn {turn.number}: {note}" for note in turn.notes]
    output.print_table(("Turn", "Player", "Rack", "Move", "Score", "Total"), rows, "><<<>>")
    if notes:
        output.say("\n" + "\n".join(notes))
    result = score_line(record.players, record.scores)
    output.say(f"\n{'Final score' if record.is_over else 'Unfinished'}: {result}")


def _adjustments(record: Record, after: int) -> list[tuple[object, ...]]:
    """The rows for the points that were won or lost between this turn and the next."""
    found = replay_of(record).adjustments.get(after, ())
    return [("", record.players[each.seat], "", each.label, each.score, each.total) for each in found]


def _show_turn(record: Record, turn: Turn) -> None:
    output.print_board(turn.position, turn.move)
    output.say(f"Turn {turn.number}, {record.players[turn.seat]}: {move_label(turn)}, total {turn.total}")
    if not turn.rack_known:
        output.say("The rack is not fully known.")
    for note in turn.notes:
        output.say(f"Note: {note}")
    output.say(f"Before the move: {turn.position.to_cgp()}")
