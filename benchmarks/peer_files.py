"""Game records against other programs: theirs must open here, and MAGPIE must read ours.

Exits with status 1 if a check fails.
"""

import random
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import tilewright as tw
from benchmarks import harness

_TOTAL = re.compile(r"(?m)^>([^:]+):.*\s[+-]+\d+\s+(-?\d+)")


def opens_and_survives(path: Path) -> tw.Record | None:
    """The record, if it has the totals that a plain search of the file finds, and reads back the same."""
    try:
        record = tw.Record.load(path)
    except tw.TilewrightError as error:
        print(f"refused: {error}")
        return None
    recorded = dict(_TOTAL.findall(path.read_text("latin-1")))
    again = tw.Record.from_gcg(record.to_gcg())
    if sorted(map(int, recorded.values())) != sorted(record.scores):
        print(f"{path.name}: the totals are {record.scores}, not {recorded}")
    elif (again.players, again.scores, again.turns) != (record.players, record.scores, record.turns):
        print(f"{path.name}: changed by a round trip")
    else:
        return record
    return None


def finished_game(seed: int) -> tw.Game:
    """Static play. Every fifth game has challenges for points, and every tenth stalls after six turns."""
    rules = replace(tw.Rules.load(), challenge="5pt") if seed % 5 == 1 else "classic"
    game, chance = tw.Game(rules, seed=seed), random.Random(seed)
    while not game.is_over:
        game.play("pass" if seed % 10 == 0 and len(game.actions) > 5 else tw.best_move(game.position))
        if seed % 5 in (1, 2) and game.can_challenge and chance.random() < 0.2:
            game.challenge()
    return game


def magpie_reads(magpie: harness.Magpie, record: tw.Record, *, portable: bool) -> bool:
    """Whether MAGPIE loads the file without an error, and ends on the same board."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.gcg")
        record.save(path, portable=portable)
        command = [magpie.folder / "bin/magpie", "set", "-mode", "sync", "-lex", magpie.lexicon]
        done = subprocess.run(
            [*command, "-threads", "1", "-savesettings", "false"],
            input=f"load {path}\ngoto end\n",
            cwd=magpie.folder,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    if error := re.search(r"\(error.*", done.stdout + done.stderr):
        print(f"MAGPIE refuses {record}: {error[0]}")
        return False
    return _last_board(done.stdout) == record.position().to_cgp().split()[0]


def _last_board(screen: str) -> str:
    """MAGPIE's last drawing as a CGP board. Its rows stand between bars."""
    rows = re.findall(r"┃(.*?)┃", re.sub(r"\x1b\[[0-9;]*m", "", screen))[-15:]
    plain = "/".join("".join(char if char.isalpha() else "." for char in row) for row in rows)
    return re.sub(r"\.+", lambda run: str(len(run[0])), plain)


def report(what: str, results: list[bool]) -> bool:
    print(f"{sum(results)} of {len(results)} {what}")
    return all(results)


def main() -> int:
    parser = harness.options(__doc__)
    parser.add_argument("--records", type=Path, default=harness.ROOT.parent / "shared/peer-files/gcg")
    parser.add_argument("--games", type=int, default=30, help="how many games to write for MAGPIE")
    arguments = parser.parse_args()
    paths = sorted(arguments.records.glob("*.gcg")) or sorted(harness.ROOT.glob("tests/fixtures/v1/*.gcg"))
    records = [opens_and_survives(path) for path in paths]
    passed = report("files open with their totals and survive a round trip", [bool(one) for one in records])
    if magpie := harness.magpie_from(arguments):
        ours = [tw.Record.from_game(finished_game(seed)) for seed in range(arguments.games)]
        # Only portable files go without our pragma for rules that are no preset.
        read = [magpie_reads(magpie, record, portable=record.rules != tw.Rules.load()) for record in ours]
        passed &= report("of our finished games are read by MAGPIE", read)
        theirs = [
            one for one in records if one and one.rules.name == "classic" and "#lexicon" not in one.to_gcg()
        ]
        read = [magpie_reads(magpie, record, portable=True) for record in theirs]
        passed &= report("portable copies of the classic files that name no lexicon are read by MAGPIE", read)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
