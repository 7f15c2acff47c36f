"""Finished games, written as score sheets with no squares, and read back.

A question is answered from the real game. Exits with status 1 if a sheet gives another game with no question,
or if a question does not offer the real play. Then each sheet has two letters of one word swapped, and the
refusal or a warning should name that line.
"""

import random
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import tilewright as tw
from benchmarks import harness
from benchmarks.review import club_game

STYLES = {
    "racks where known, blanks marked": {"racks": True, "blanks": True},
    "no racks, blanks marked": {"racks": False, "blanks": True},
    "no racks, blanks not marked": {"racks": False, "blanks": False},
    "no racks, blanks marked, one score wrong": {"racks": False, "blanks": True, "slip": True},
}


def sheet_of(record: tw.Record, *, racks: bool, blanks: bool, slip: bool = False) -> str:
    """Words and scores, and what came of challenges. It has no totals, and no line for the leftovers."""
    plays = [turn for turn in record.turns if turn.move.kind == "play"]
    chance = random.Random(len(plays) + record.scores[0])
    slipped = chance.choice(plays) if slip else None
    lines = []
    for turn in record.turns:
        move, rack = turn.move, turn.position.rack if racks and turn.rack_known else ""
        if move.kind == "play":
            word = str(move).split()[1].replace("(", "").replace(")", "")
            score = turn.score + (chance.choice((-2, -1, 1, 2)) if turn is slipped else 0)
            bonus = "" if turn.challenge_bonus is None else f" +{turn.challenge_bonus}"
            text = f"{word if blanks else word.upper()} {score}{' challenged off' * turn.withdrawn}{bonus}"
        else:
            text = str(move)
        lines.append(f"{rack} {text}".strip())
    return "\n".join(lines)


def tiles_of(move: tw.Move, mirrored: bool) -> set[tuple[int, int, str]]:
    return {(column, row, tile) if mirrored else (row, column, tile) for row, column, tile in move.placements}


@dataclass
class Outcome:
    result: str
    choices: list[int] = field(default_factory=list)
    """Of each question."""
    seconds: float = 0


def read_back(record: tw.Record, sheet: str) -> Outcome:
    first = next(turn.move for turn in record.turns if turn.move.kind == "play" and not turn.withdrawn)
    mirrored, answers, outcome = not first.across, {}, Outcome("recovered")
    lexicon = None if record.lexicon.name == "english" else record.lexicon
    while True:
        start = time.process_time()
        try:
            found = tw.Record.from_sheet(sheet, rules=record.rules, lexicon=lexicon, answers=answers)
        except tw.AmbiguousSheetError as question:
            real = record.turns[question.turn - 1].move
            is_opening = not any(map(any, question.position.board))
            wanted = tiles_of(real, not real.across if is_opening else mirrored)
            outcome.choices.append(len(question.choices))
            answers[question.turn] = next((m for m in question.choices if tiles_of(m, False) == wanted), None)
            if answers[question.turn] is None:
                return Outcome(f"asked without the real play ({question})")
        except tw.TilewrightError as error:
            return Outcome(f"refused ({error})")
        else:
            break
        finally:
            outcome.seconds = max(outcome.seconds, time.process_time() - start)
    for ours, real in zip(found.turns, record.turns, strict=True):
        is_opening = not any(map(any, real.position.board))
        if tiles_of(ours.move, False) != tiles_of(
            real.move, not real.move.across if is_opening else mirrored
        ):
            return Outcome(f"misread (turn {real.number}: {ours.move} for {real.move})")
    return outcome


def report(label: str, games: dict[str, tw.Record]) -> bool:
    print(f"{len(games)} {label}, {sum(len(game.turns) for game in games.values())} turns")
    passed = True
    for style, options in STYLES.items():
        outcomes = {name: read_back(game, sheet_of(game, **options)) for name, game in games.items()}
        counts = Counter(
            "after questions" if each.choices else each.result.split(" (")[0] for each in outcomes.values()
        )
        choices = sorted(count for each in outcomes.values() for count in each.choices) or [0]
        slowest = max(each.seconds for each in outcomes.values())
        print(
            f"  {style}: {', '.join(f'{count} {result}' for result, count in counts.most_common())}; "
            f"{sum(map(bool, choices))} questions, with a median of {choices[len(choices) // 2]} choices and "
            f"at most {choices[-1]}; slowest reading {slowest:.2f} CPU s"
        )
        for name, each in outcomes.items():
            if each.result != "recovered":
                print(f"    {name}: {each.result}")
                passed &= "slip" in options
    return passed


def mistyped(sheet: str, seed: int) -> tuple[str, int]:
    """The sheet with two letters swapped in a word of four or more, and the number of that line."""
    chance, lines = random.Random(seed), sheet.split("\n")
    places = [
        (number, at)
        for number, line in enumerate(lines)
        if (found := re.match(r"([A-Za-z]{4,}) [0-9]+$", line)) and not line.startswith("exchange")
        for at in range(found.end(1) - 1)
        if line[at] != line[at + 1]
    ]
    number, at = chance.choice(places)
    line = lines[number]
    lines[number] = line[:at] + line[at + 1] + line[at] + line[at + 2 :]
    return "\n".join(lines), number + 1


def proofread(record: tw.Record, sheet: str, line: int) -> str:
    """What comes of a sheet with a typo on this line. Any question gets its first choice."""
    answers: dict[int, tw.Move] = {}
    while True:
        try:
            warnings = tw.Record.from_sheet(sheet, rules=record.rules, answers=answers).warnings
        except tw.AmbiguousSheetError as question:
            answers[question.turn] = question.choices[0]
        except tw.TilewrightError as error:
            return f"refused at {'that' if str(error).startswith(f'line {line}:') else 'another'} line"
        else:
            is_named = any(each.startswith(f"line {line}:") and "slip" in each for each in warnings)
            return "read with a warning of it" if is_named else "read with none"


def report_typos(games: dict[str, tw.Record], each: int) -> None:
    counts, slowest = Counter[str](), 0.0
    for game in games.values():
        for seed in range(each if game.rules.name == "classic" else 0):
            start = time.process_time()
            counts[proofread(game, *mistyped(sheet_of(game, racks=False, blanks=True), seed))] += 1
            slowest = max(slowest, time.process_time() - start)
    listed = ", ".join(f"{count} {result}" for result, count in counts.most_common())
    print(f"  two letters swapped: {listed}; slowest, with its questions, {slowest:.2f} CPU s")


def finished_games(folder: Path) -> dict[str, tw.Record]:
    games = {}
    for path in sorted(folder.glob("*.gcg")):
        try:
            games[path.name] = tw.Record.load(path)
        except tw.TilewrightError as error:
            print(f"left out: {error}")
    return {name: game for name, game in games.items() if game.is_over}


def main() -> int:
    parser = harness.options(__doc__)
    parser.add_argument("--records", type=Path, default=harness.ROOT.parent / "shared/peer-files/gcg")
    parser.add_argument("--games", type=int, default=30, help="how many games of self-play to add")
    parser.add_argument("--typos", type=int, default=3, help="how many times each real game is mistyped")
    arguments = parser.parse_args()
    sets = {
        "real games": finished_games(arguments.records),
        "games of self-play": {
            f"seed {seed}": tw.Record.from_game(club_game(seed)) for seed in range(arguments.games)
        },
    }
    if not any(sets.values()):
        parser.error(f"there are no finished games in {arguments.records}, and none of self-play")
    passed = [report(label, games) for label, games in sets.items() if games]
    if sets["real games"]:
        report_typos(sets["real games"], arguments.typos)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
