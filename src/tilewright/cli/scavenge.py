"""The `scavenge` command: play the game, solve hands, compare the solvers, or check the installation."""

import re
import sys
import textwrap
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Annotated, Any

import typer

from tilewright.cli import options, output
from tilewright.cli.batch import run_batch
from tilewright.cli.main import Version, run
from tilewright.errors import FormatError, LimitError, TilewrightError
from tilewright.scavenge import SOLVERS, Solution, solve
from tilewright.scavenge.hand import MAX_HAND
from tilewright.scavenge.mechanics import DEFAULT_HAND_SIZE, DEFAULT_LEXICON, deal_from
from tilewright.scavenge.solving import read_hand, solver_named
from tilewright.words.pairing import everyday_list

app = typer.Typer(add_completion=False)

Hand = Annotated[
    str | None,
    typer.Argument(metavar="HAND", help="Letters in any case, with ? for a blank. Without it, one is dealt."),
]
Solver = Annotated[
    str | None,
    typer.Option("-s", "--solve", metavar="S", help=f"Solve the hand by one of {', '.join(SOLVERS)}."),
]
HandSize = Annotated[
    int | None,
    typer.Option("--handSize", metavar="N", help=f"Letters to deal, up to {MAX_HAND:,}; the default is 10."),
]
Dict = Annotated[
    str | None,
    typer.Option(
        "-d",
        "--dict",
        metavar="[N]",
        help="The list english-dN, from 0 (the largest, and the default) to 4. Attach the number, as in "
        "-d2 or --dict=2: a bare -d is list 1.",
    ),
]
Quiet = Annotated[bool, typer.Option("-q", "--quiet", help="Only the words; with --test, only failures.")]
Compare = Annotated[bool, typer.Option("--compare", help="Show each solver's play, score and time.")]
Test = Annotated[bool, typer.Option("--test", help="Run the built-in checks.")]


@app.command(context_settings={"help_option_names": ["-h", "--help"]})
def scavenge(
    hand: Hand = None,
    solver: Solver = None,
    hand_size: HandSize = None,
    number: Dict = None,
    quiet: Quiet = False,
    compare: Compare = False,
    test: Test = False,
    lexicon: options.OptionalLexicon = None,
    rules: options.OptionalRules = None,
    seed: options.Seed = None,
    seconds: options.Seconds = None,
    json: options.Json = False,
    batch: options.Batch = None,
    version: Version = False,
) -> None:
    """Make words from a hand of letters. Each word uses up its tiles and scores their values.

    With no solver, play the game yourself.
    """
    if test:
        raise typer.Exit(0 if _run_checks(quiet) else 1)
    _check_choices(hand, solver, hand_size, compare, json, batch)
    name = solver_named("best" if solver is None else solver.removeprefix("="))
    source = _lexicon_name(number, lexicon, rules)
    words = options.load_lexicon(source, rules)
    stop = threading.Event()
    solving = partial(solve, lexicon=words, seconds=seconds, stop=stop)
    answer = partial(_compare, solving, stop) if compare else partial(solving, solver=name)
    if batch is not None:
        run_batch(batch, answer, stop)
        return
    if hand is None:
        hand = deal_from(words.tiles, DEFAULT_HAND_SIZE if hand_size is None else hand_size, seed)
    held = read_hand(hand, words)
    if solver is None and not compare:
        from tilewright.cli.scavenge_game import ScavengeGame

        ScavengeGame(held, words, seconds, seed).play()
        return
    result = answer(hand)
    if json:
        output.print_json(result)
    elif isinstance(result, Solution):
        _show_solution(result, quiet)
    else:
        _show_comparison(result, quiet)
    if stop.is_set():
        raise typer.Exit(output.INTERRUPTED)


def _check_choices(
    hand: str | None, solver: str | None, hand_size: int | None, compare: bool, json: bool, batch: str | None
) -> None:
    if hand_size is not None and not 1 <= hand_size <= MAX_HAND:
        raise LimitError(f"--handSize must be from 1 to the limit of {MAX_HAND:,}, not {hand_size}")
    if hand is not None and batch is not None:
        raise TilewrightError("a hand and --batch each give the letters: use one of them")
    if compare and solver is not None:
        raise TilewrightError("--compare runs every solver: leave out --solve")
    if json and solver is None and batch is None and not compare:
        raise TilewrightError("--json needs a solver, such as -s best")
    if hand_size is not None and (hand is not None or batch is not None):
        output.warn("--handSize is ignored, since no hand is dealt")


def _lexicon_name(number: str | None, lexicon: str | None, rules: str | None) -> str:
    if number is None:
        return everyday_list(rules, options.user_defaults(), DEFAULT_LEXICON) if lexicon is None else lexicon
    if lexicon is not None:
        raise TilewrightError("-d and --lexicon each name the word list: use one of them")
    if not re.fullmatch("=?[0-4]", number):
        raise FormatError(f"-d takes a list from 0 to 4, not {number[:40]!r}")
    return f"english-d{number[-1]}"


def _show_solution(solution: Solution, quiet: bool) -> None:
    unproven = f"not proven best: no play scores more than {solution.bound}"
    if quiet:
        output.say(" ".join(solution.words))
        if solution.solver == "best" and not solution.optimal:
            output.warn(unproven)
        return
    verdict = " (proven best)" if solution.optimal else f" ({unproven})" if solution.solver == "best" else ""
    output.say(f"Hand:   {solution.hand}")
    output.say(f"Words:  {' '.join(solution.words) or '(none)'}")
    output.say(f"Unused: {solution.unused or '(none)'}")
    output.say(f"Score:  {solution.score}{verdict}")


def _compare(solving: Callable[[str, str], Solution], stop: threading.Event, hand: str) -> dict[str, Any]:
    rows: list[dict[str, Any]] = []
    for solver in SOLVERS:
        start = time.process_time()
        try:
            row = solving(hand, solver).as_dict()
        except LimitError as refusal:
            if not rows:  # Greedy play has no limit of its own, so the hand is at fault.
                raise
            row = {"solver": solver, "refused": str(refusal)}
        rows.append({**row, "seconds": round(time.process_time() - start, 6)})
        if stop.is_set():
            break
    return {"hand": rows[0]["hand"], "solvers": rows}


def _show_comparison(comparison: dict[str, Any], quiet: bool) -> None:
    if quiet:
        for row in comparison["solvers"]:
            output.say(" ".join([f"{row['solver']}:", *row.get("words", ["(refused)"])]))
        return
    output.say(f"Hand: {comparison['hand']}")
    lines = []
    for row in comparison["solvers"]:
        if "refused" in row:
            lines.append((row["solver"], "-", "-", "-", "(refused: it would run for ages)"))
            continue
        play = textwrap.shorten(" ".join(row["words"]), 70, placeholder=f" ... ({len(row['words']):,} words)")
        proven = "yes" if row["optimal"] else "no"
        lines.append((row["solver"], row["score"], proven, f"{row['seconds'] * 1000:.1f}", play or "(none)"))
    output.print_table(("Solver", "Score", "Proven", "CPU ms", "Play"), lines, "<><><")


def _run_checks(quiet: bool) -> bool:
    from tilewright.scavenge import checks

    for stage, group in (("mechanics", checks.mechanics), ("solvers", checks.solvers)):
        failures = [(check.name, check.failure()) for check in group()]
        for name, failure in failures:
            if failure:
                output.say(f"FAILED {stage}: {name}: {failure}")
            elif not quiet:
                output.say(f"ok     {stage}: {name}")
        if any(failure for _, failure in failures):
            return False
    if not quiet:
        output.say("All checks passed.")
    return True


def _number_bare_dict(arguments: Sequence[str]) -> list[str]:
    """Write a bare `-d` as `-d1`. The parser would otherwise take the next word for its number."""
    numbered = []
    for word, following in zip_longest(arguments, arguments[1:], fillvalue=""):
        if re.fullmatch("-q*d|--dict", word):
            if re.fullmatch("[0-4]", following):
                raise FormatError(
                    f"{word} {following} means list 1, then a hand; attach the number: -d{following}"
                )
            word += "=1" if word == "--dict" else "1"
        numbered.append(word)
    return numbered


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        numbered = _number_bare_dict(sys.argv[1:] if arguments is None else arguments)
    except FormatError as error:
        output.error(str(error))
        return output.BAD_INPUT
    return run(app, "scavenge", numbered)
