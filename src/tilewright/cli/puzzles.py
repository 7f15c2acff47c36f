"""Puzzles as a dialogue in the terminal."""

import contextlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

from tilewright.cli import output
from tilewright.cli.drills import ask
from tilewright.cli.table.dialogue import Dialogue, as_meant
from tilewright.cli.table.sitting import HUMAN, Sitting
from tilewright.errors import TilewrightError
from tilewright.game.game import Game
from tilewright.study.mistakes import Mistakes
from tilewright.study.puzzle import Puzzle
from tilewright.study.schedule import in_words

_HELP = "Type a move such as 8G HANDY (across) or G8 HANDY (down). /show gives the answer; /quit ends."
_OPPONENT = "champion:seconds=2"


def retry_mistakes(mine: Mistakes, chosen: Puzzle | None, limit: int | None) -> None:
    done = 0
    with contextlib.suppress(EOFError):
        while done != (1 if chosen else limit) and (puzzle := chosen or mine.next()):
            due: list[datetime] = []
            _pose(puzzle, not done, lambda solved: due.append(mine.answer(puzzle, solved)))  # noqa: B023
            output.say(f"It comes back in {in_words(due[0] - datetime.now(UTC))}.")
            done += 1
            _after(puzzle)
    if not chosen:
        counts = mine.counts()
        left = f"{counts.due:,} due and {counts.new:,} untried, of {counts.total:,} mistakes."
        output.say(f"\n{left}" if counts.total else "No mistakes yet: `tilewright games review` finds them.")


def solve_puzzles(puzzles: Iterable[Puzzle]) -> None:
    results: list[bool] = []
    with contextlib.suppress(EOFError):
        for puzzle in puzzles:
            _pose(puzzle, not results, results.append)
            _after(puzzle)
    output.say(f"\nSolved at the first attempt: {sum(results)} of {len(results)}.")


def _pose(puzzle: Puzzle, explains: bool, first: Callable[[bool], object]) -> None:
    """`first` is told at once how the first attempt went."""
    output.say()
    output.print_board(puzzle.position)
    if puzzle.played:
        made = f"{puzzle.played} for {puzzle.played.score} was a {puzzle.grade} mistake"
        output.say(f"Game {puzzle.game}, turn {puzzle.turn}: {made}.")
    output.say(f"{puzzle.prompt}{f' {_HELP}' * explains}")
    is_first, is_done = True, False
    while not is_done:
        if not (typed := ask("> ")):
            continue
        if typed.startswith("/") and typed.lower() != "/show":
            output.say(_HELP)
            continue
        try:
            attempt = None if typed.lower() == "/show" else puzzle.attempt(as_meant(puzzle.position, typed))
        except TilewrightError as error:
            output.say(output.in_words(error))
            continue
        if is_first:
            first(bool(attempt))
        is_first, is_done = False, attempt is None or attempt.passed
        if attempt is not None:
            output.say(f"{'Right' if attempt else 'No'}. {attempt.comment}")
    output.say("\n".join([f"The best is {puzzle.best} for {puzzle.best.score}.", *puzzle.explanation]))


def _after(puzzle: Puzzle) -> None:
    if ask("Enter goes on; /play plays this position out against the engine: ").lower() == "/play":
        _play_out(puzzle)


def _play_out(puzzle: Puzzle) -> None:
    others = len(puzzle.position.scores) - 1
    names = ["You", *(f"Engine{f' {number + 1}' * (others > 1)}" for number in range(others))]
    game, path = Game.from_position(puzzle.position, players=names), Sitting.new_path()
    output.say("In the game, `help` lists the commands, and `quit` comes back here.")
    Dialogue(Sitting(game, [HUMAN, *[_OPPONENT] * others], None, path)).run()
