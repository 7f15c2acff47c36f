"""The engine: one thread reads commands, and another obeys them in order, so that a search can be stopped."""

import contextlib
import os
import re
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TextIO

from tilewright import files
from tilewright.control import MAX_THREADS, Control, thread_count
from tilewright.errors import FormatError, PositionError, TilewrightError, check_number
from tilewright.evaluation.equity import LeavesLike, appraise, leaves_for
from tilewright.evaluation.leaves import win_table
from tilewright.evaluation.searchers import new_searcher
from tilewright.game import referee
from tilewright.game.move import Move
from tilewright.game.position import Position, position_of
from tilewright.game.state import State
from tilewright.locks import cached_property
from tilewright.notices import Notice
from tilewright.players import ucgi_moves
from tilewright.players.levels import Amateur
from tilewright.players.protocol import Contestant
from tilewright.players.specs import built_in
from tilewright.rules.languages import names_a_game
from tilewright.rules.ruleset import Rules
from tilewright.search.analysis import Request
from tilewright.search.endgame import MAX_TOP
from tilewright.search.solvers import MAX_MEMORY_MB, MIN_MEMORY_MB
from tilewright.ucgi.positions import read_position
from tilewright.ucgi.searches import Go, search
from tilewright.words.lexicon import Lexicon, Words
from tilewright.words.pairing import NO_DEFAULTS, Defaults, RulesLike, pair

_COMMANDS = (
    "ucgi",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucginewgame",
    "position",
    "go",
    "stop",
    "quit",
)
_EMPTY = "<empty>"
_TEXTS = {"Player": "player", "Lexicon": "lexicon", "Rules": "rules", "Leaves": "leaves"}
_SPINS = {
    "EndgameHash": ("memory_mb", MIN_MEMORY_MB, MAX_MEMORY_MB),
    "Threads": ("threads", 1, MAX_THREADS),
    "MultiPV": ("top", 1, MAX_TOP),
    "Seed": ("seed", 0, 2**53),
}


@dataclass(frozen=True)
class Settings:
    player: Contestant | None = None
    """None analyses, for as long as `go` says."""
    lexicon: Words | None = None
    """None leaves it, as also the rules, to each position."""
    rules: Rules | files.StrPath | None = None
    leaves: LeavesLike = None
    threads: int | None = None
    memory_mb: int = 128
    top: int = 1
    seed: int = 0
    defaults: Defaults = NO_DEFAULTS

    @cached_property
    def game(self) -> tuple[RulesLike, Lexicon | None, list[Notice]]:
        """The rules and the lexicon that are named, read once, and what is amiss between them."""
        rules = self.rules if self.rules is None or names_a_game(self.rules) else Rules.load(self.rules)
        if self.lexicon is None:
            return rules, None, []
        return rules, *pair(rules, self.lexicon)[1:]


def _checked(settings: Settings) -> Settings:
    """Read the files that are named. Leave values can be checked only once the rules are known."""
    _ = settings.game
    if isinstance(settings.leaves, str) and not Path(settings.leaves).is_file():
        raise FormatError(f"there is no file of leave values {settings.leaves[:200]}")
    return settings


class Engine:
    def __init__(self, settings: Settings, write: Callable[[str], object]) -> None:
        """`write` gets each line, with no line end, from one thread at a time."""
        self._settings = _checked(replace(settings, threads=thread_count(settings.threads)))
        self._write, self._writing = write, threading.Lock()
        self._worker = ThreadPoolExecutor(1, "tilewright")
        self._searches: list[tuple[threading.Event, bool]] = []
        """Each that is running or waiting: what stops it, and whether nothing else would."""
        self._debugs = False
        self._position: tuple[State, int] | None = None
        self._position_words: Sequence[str] | None = None
        self._seated: Contestant | None = None
        self._game: tuple[Rules, Lexicon] | None = None

    def serve(self, lines: Iterable[str]) -> None:
        """Obey until `quit`. If the lines run out first, a search that has a limit is finished."""
        is_patient = False
        try:
            is_patient = all(map(self.obey, lines))
        finally:
            for stop, is_endless in list(self._searches):
                if is_endless or not is_patient:
                    stop.set()
            try:
                self._worker.submit(self._unseat).result()
            finally:
                self.obey("stop")
                self._worker.shutdown()

    def obey(self, line: str) -> bool:
        """Take one line, without waiting for its work. False after `quit`."""
        words = line.split()
        start = next((at for at, word in enumerate(words) if word in _COMMANDS), None)
        if self._debugs and words:
            self._say(f"info string {'ignored' if start is None else 'received'}: {' '.join(words)}")
        command, *words = [""] if start is None else words[start:]
        if command == "debug":
            self._debugs = "on" in words
        elif command == "stop":
            for stop, _ in list(self._searches):
                stop.set()
        elif command == "isready" and self._searches:
            self._say("readyok")
        elif command == "isready":
            self._later(self._say, "readyok")
        elif command == "go":
            self._searches.append((stop := threading.Event(), "infinite" in words))
            self._later(self._go, words, stop)
        elif command == "ucgi":
            self._later(self._introduce)
        elif command == "ucginewgame":
            self._later(self._unseat)
        elif command == "setoption":
            self._later(self._set_option, line)
        elif command == "position":
            self._later(self._set_position, words)
        return command != "quit"

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(files.printable(" ".join(line.splitlines())))

    def _later(self, work: Callable[..., object], *arguments: object) -> None:
        self._worker.submit(self._attempt, work, *arguments)

    def _attempt(self, work: Callable[..., object], *arguments: object) -> None:
        """Whatever goes wrong, the interface is told, and is not left waiting."""
        try:
            work(*arguments)
        except BaseException as error:  # No signal reaches this thread, so even an interrupt is a bot's.
            self._say(f"info string error: {error if isinstance(error, TilewrightError) else repr(error)}")

    def _introduce(self) -> None:
        self._say(f"id name Tilewright {version('tilewright')}")
        self._say("id author The Tilewright contributors")
        for name, setting in _TEXTS.items():
            value = getattr(self._settings, setting)
            shown = value if isinstance(value, str) else getattr(value, "name", _EMPTY)
            self._say(f"option name {name} type string default {shown}")
        for name, (setting, low, high) in _SPINS.items():
            value = getattr(self._settings, setting)
            self._say(f"option name {name} type spin default {value} min {low} max {high}")
        self._say("ucgiok")

    def _set_option(self, line: str) -> None:
        found = re.search(r"\bname\s+(.+?)(?:\s+value(?:\s+(.*?))?)?\s*$", line)
        if not found:
            raise FormatError("write: setoption name NAME value VALUE")
        names = {name.lower(): name for name in (*_TEXTS, *_SPINS)}
        name, text = names.get(found[1].lower()), found[2] or _EMPTY
        value: Any
        if name is None:
            return self._say(f"info string there is no option {found[1][:40]}")
        if name in _SPINS:
            setting, low, high = _SPINS[name]
            value = check_number(
                name, int(text) if re.fullmatch("-?[0-9]{1,18}", text) else text[:40], low, high
            )
        else:
            setting = _TEXTS[name]
            value = None if text == _EMPTY else built_in(text) if name == "Player" else text
        self._settings = _checked(replace(self._settings, **{setting: value}))
        self._unseat()
        if setting in ("rules", "lexicon"):
            self._position = None  # It is read again, if no other comes before `go`.

    def _set_position(self, words: Sequence[str]) -> None:
        self._position, self._position_words, settings = None, None, self._settings
        rules, lexicon, notices = settings.game
        state, turns, notes = read_position(words, rules, lexicon, settings.defaults)
        for note in (*notices, *notes):
            self._say(f"info string warning: {note}")
        self._seat(state)
        self._position, self._position_words = (state, turns), words

    def _seat(self, state: State) -> Contestant | None:
        """Start the player if need be, and build the tables that would otherwise cost its first move time."""
        game, settings = (state.rules, state.lexicon), self._settings
        if game != self._game:
            self._unseat()
            new_searcher(*game)
            leaves = leaves_for(state, settings.leaves)
            win_table(leaves)
            self._seated, self._game = settings.player and settings.player.start(*game), game
            if isinstance(self._seated, Amateur):
                self._seated.choose(Position(*game))
        return self._seated

    def _unseat(self) -> None:
        if self._seated:
            self._seated.close()
        self._seated = self._game = None

    def _go(self, words: Sequence[str], stop: threading.Event) -> None:
        found: list[Move] = []
        self._attempt(lambda: found.append(self._choose(Go.read(words), stop)))
        if found and "infinite" in words:
            stop.wait()
        del self._searches[0]
        self._say(f"bestmove {ucgi_moves.write(found[0]) if found else '(none)'}")

    def _choose(self, go: Go, stop: threading.Event) -> Move:
        if self._position is None and self._position_words is not None:
            self._set_position(self._position_words)
        if self._position is None:
            raise PositionError("there is no position to search")
        (state, turns), settings = self._position, self._settings
        referee.check_not_over(state, PositionError)
        if referee.lacks_rack(state):
            raise PositionError("the player on turn has no tiles: end the moves with rack.TILES")
        control = Control(go.seconds(state, turns), stop, go.numbers.get("threads", settings.threads))
        mover = self._seat(state)
        if mover is None or go.moves:
            request = Request(
                top=settings.top if settings.top > 1 else None,
                leaves=settings.leaves,
                seed=settings.seed,
                limits={"memory_mb": settings.memory_mb},
            )
            return search(state, go, control, request, self._say)
        move = mover.choose(position_of(state), control)
        equity = appraise(state, move, settings.leaves).equity
        self._say(
            f"info score eq {equity:.2f} time {round(1000 * control.elapsed)} pv {ucgi_moves.write(move)}"
        )
        return move


def own_streams() -> tuple[TextIO, Callable[[str], None]]:
    """Take standard input and output for the protocol. What a bot prints then goes to standard error."""
    lines = os.fdopen(os.dup(0), encoding="utf-8-sig", errors="replace")
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)

    def write(line: str) -> None:
        with contextlib.suppress(BrokenPipeError):
            answers.write(f"{line}\n".encode())

    return lines, write
