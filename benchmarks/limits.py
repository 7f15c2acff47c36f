"""The limits: how quickly input just past each is refused, and how work grows below them. Needs Linux."""

import asyncio
import gzip
import json
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import tilewright as tw
from benchmarks.harness import cpu_seconds, options
from tilewright import scavenge
from tilewright.files import MEGABYTE
from tilewright.records.saved import dump_game, load_game

MEMORY_CAP = 256 * MEGABYTE
CPU_CAP = 30
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯΓΔΘΛΞΠΦΨΩΣ"
PLAYERS = "#player1 ann Ann\n#player2 bob Bob\n"


def board_file(width: int, height: int) -> str:
    return f'[board]\nstart = "B2"\nrows = {json.dumps(["." * width] * height)}'


def tile_file(kinds: int) -> str:
    return (
        '[tiles]\nset = "? 2/0, '
        + ", ".join(f"{letter} {100 // kinds + 1}/1" for letter in LETTERS[:kinds])
        + '"'
    )


def gzipped(size: int) -> bytes:
    """`size` line ends, packed as many members."""
    return gzip.compress(b"\n" * MEGABYTE) * (size // MEGABYTE) + gzip.compress(b"\n" * (size % MEGABYTE))


def crowded_kwg() -> bytes:
    """Every word of five letters: nearly 12 million in 524 bytes."""
    nodes = [1 << 22 | 1]
    for depth in range(1, 6):
        below = 1 + 26 * depth if depth < 5 else 1 << 23
        nodes += [tile << 24 | (tile == 26) << 22 | below for tile in range(1, 27)]
    return b"".join(node.to_bytes(4, "little") for node in nodes)


@dataclass(frozen=True)
class Excess:
    """A `command` on a file that is just past a limit. A number as `content` is the size of an empty file."""

    command: str
    content: Callable[[], str | bytes | int]
    said: str

    def refusal(self, folder: Path) -> tuple[float, float]:
        """The CPU seconds and peak megabytes of the command, which must name the limit within the caps."""
        program, *arguments = self.command.split()
        path, content = folder / arguments[-1], self.content()
        if isinstance(content, int):
            path.touch()
            os.truncate(path, content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        module = "scavenge" if program == "scavenge" else "main"
        done = subprocess.run(
            [sys.executable, "-c", _CAPPED.format(module=module), *arguments],
            cwd=folder,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            text=True,
        )
        *_, seconds, kilobytes = ["", "", *done.stdout.split()]
        if done.returncode != 2 or not re.search(self.said, done.stderr + done.stdout):
            raise AssertionError(f"{self.command} ended with {done.returncode}: {done.stderr}")
        return float(seconds), int(kilobytes) / 1024


_CAPPED = f"""
import resource, sys, time
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY_CAP},) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_CAP},) * 2)
from tilewright.cli.{{module}} import main
status = main()
print(time.process_time(), open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
sys.exit(status)
"""

_RULES, _WORDS = "tilewright moves --rules rules.toml", "tilewright moves --lexicon words"
EXCESSES = {
    "26 columns": Excess(_RULES, partial(board_file, 26, 25), "limit of 25"),
    "26 rows": Excess(_RULES, partial(board_file, 25, 26), "limit of 25"),
    "64 kinds of tile": Excess(_RULES, partial(tile_file, 64), "limit of 63"),
    "a rack of 10": Excess(_RULES, lambda: "rack_size = 10", "limit of 9"),
    "5,000,001 words": Excess(_WORDS, lambda: b"example\n" * 5_000_001, "limit of 5,000,000 words"),
    "a KWG of too many": Excess(f"{_WORDS}.kwg", crowded_kwg, "limit of 5,000,000 words"),
    "a list over 256 MB": Excess(_WORDS, lambda: 256 * MEGABYTE + 1, "limit of 256 MB"),
    "the same, gzipped": Excess(_WORDS, partial(gzipped, 256 * MEGABYTE + 1), "limit of 256 MB"),
    "a word of 65 tiles": Excess(_WORDS, lambda: "at\n" + "a" * 65, "limit of 64 tiles"),
    "a hand of 10,001": Excess("scavenge --batch hands", lambda: "a" * 10_001, "limit of 10,000"),
    "a record over 5 MB": Excess("tilewright show game.gcg", lambda: 5 * MEGABYTE + 1, "limit of 5 MB"),
    "a gzipped record": Excess(
        "tilewright show game.gcg", partial(gzipped, 5 * MEGABYTE + 1), "limit of 5 MB"
    ),
    "leaves over 256 MB": Excess(
        "tilewright moves --leaves a.csv", lambda: 256 * MEGABYTE + 1, "limit of 256 MB"
    ),
}


def compile_words(count: int) -> Callable[[], object]:
    """English words, then each again with other first letters."""
    english = list(tw.Lexicon.load("english" if count > 50_000 else "english-d1"))
    words = [LETTERS[number // len(english)] + english[number % len(english)] for number in range(count)]
    return partial(tw.Lexicon.from_words, words)


def compile_long_words(length: int) -> Callable[[], object]:
    chance = Random(0)
    return partial(
        tw.Lexicon.from_words, ["".join(chance.choices(LETTERS[:26], k=length)) for _ in range(20_000)]
    )


def solve_hand(size: int) -> Callable[[], object]:
    scavenge.solve(scavenge.deal(300, seed=0))
    return partial(scavenge.solve, scavenge.deal(size, seed=1))


def read_record(turns: int) -> Callable[[], object]:
    tw.Record.from_gcg(PLAYERS + ">ann: ADEHNRT 8G HAND +16 16\n")
    return partial(
        tw.Record.from_gcg, PLAYERS + ">ann: AEINRST -A +0 0\n>bob: AEINRST -A +0 0\n" * (turns // 2)
    )


def _annotated(kilobytes: int) -> str:
    return PLAYERS + ">ann: ADEHNRT 8G HAND +16 16\n#note " + ("more " * 9 + "words\n") * 20 * kilobytes


def read_notes(kilobytes: int) -> Callable[[], object]:
    tw.Record.from_gcg(_annotated(1))
    return partial(tw.Record.from_gcg, _annotated(kilobytes))


def post_record(kilobytes: int) -> Callable[[], object]:
    import httpx

    from tilewright.web.app import create_app

    client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app()), base_url="http://localhost")

    def post(text: str) -> None:
        asyncio.run(client.post("/api/v1/record", content=text)).raise_for_status()

    post(_annotated(1))
    return partial(post, _annotated(kilobytes))


def resume_game(actions: int) -> Callable[[], object]:
    game = tw.Game("wwf", "english-d4", seed=1)
    for _ in range(actions):
        game.play(f"exchange {game.rack(game.on_turn)[0]}")
    return partial(load_game, dump_game(game))


def _self_play(rules: tw.Rules, lexicon: tw.Lexicon | str) -> Callable[[], object]:
    play = partial(tw.selfplay, "greedy", rules=rules, lexicon=lexicon, seed=1, threads=1)
    play(games=1)
    return partial(play, games=300)


def play_on_board(squares: int) -> Callable[[], object]:
    side = round(squares**0.5)
    return _self_play(tw.Rules.from_toml(board_file(side, side)), "english-d1")


def play_with_tiles(kinds: int) -> Callable[[], object]:
    rules, chance = tw.Rules.from_toml(tile_file(kinds)), Random(0)
    words = ("".join(chance.choices(LETTERS[:kinds], k=chance.randint(2, 7))) for _ in range(20_000))
    return _self_play(rules, tw.Lexicon.from_words(words, rules.tiles))


# What to prepare, a size, and ten times that or else the limit.
GROWTH = {
    "words in a list": (compile_words, 280_000, 2_800_000),
    "tiles in a word": (compile_long_words, 6, 60),
    "letters in a hand": (solve_hand, 1000, 10_000),
    "turns in a record": (read_record, 1000, 10_000),
    "KB in a record": (read_notes, 500, 5000),
    "KB in a request": (post_record, 500, 5000),
    "saved actions": (resume_game, 1000, 10_000),
    "squares": (play_on_board, 64, 625),
    "kinds of tile": (play_with_tiles, 6, 63),
}


def _kilobytes(name: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{name}:")[1].split()[0])


def cost(name: str, size: int) -> tuple[float, float]:
    """The CPU seconds of one job, and the megabytes that it adds to this process at its peak."""
    work = GROWTH[name][0](size)
    Path("/proc/self/clear_refs").write_text("5")  # The peak starts again from here.
    before = _kilobytes("VmRSS")
    return cpu_seconds(work), (_kilobytes("VmHWM") - before) / 1024


def main() -> None:
    options(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILEWRIGHT_HOME"] = folder
        for name in "english", "english-d0", "english-d1":
            tw.Lexicon.load(name)
        print(f"Refusals under a cap of {MEMORY_CAP // MEGABYTE} MB, start-up included")
        for name, excess in EXCESSES.items():
            print("{:22}{:6.2f} CPU s{:6.0f} MB".format(name, *excess.refusal(Path(folder))), flush=True)
        print(f"\n{'Growth':20}{'size':>22}{'CPU s':>23}{'MB':>22}")
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
            for name, (_, small, large) in GROWTH.items():
                (quick, little), (slow, much) = (fresh.apply(cost, (name, size)) for size in (small, large))
                times = f"{quick:8.3f}{slow:8.3f}{slow / quick:6.1f}×"
                print(f"{name:20}{small:11,}{large:11,}{times}{little:14.1f}{much:8.1f}", flush=True)


if __name__ == "__main__":
    main()
