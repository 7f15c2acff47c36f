"""Another engine as a player: a program that speaks UCGI."""

import math
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright.control import Control
from tilewright.errors import FormatError, IllegalMoveError, TilewrightError
from tilewright.game.move import Move
from tilewright.game.position import Position, state_of
from tilewright.players import ucgi_moves
from tilewright.players.programs import Program, Programs
from tilewright.players.protocol import Contestant
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

NAME = "ucgi"
_USUAL_SECONDS = 1.0
_SECONDS_TO_STOP = 3.0
_SHARE_OF_LIMIT = 0.8
_POLL_SECONDS = 0.05
_KILLED = -9
_ANSWERS = ("id", "option", "ucgiok", "readyok", "bestmove", "info")
_BETWEEN_OPTIONS = re.compile(r""",(?=\s*\w[\w ]*=)(?=(?:[^'"]|'[^']*'|"[^"]*")*$)""")


@dataclass(frozen=True)
class Outside(Contestant):
    """An engine's program. Each game has a running copy to itself, and one that behaves is used again."""

    name: str
    command: tuple[str, ...]
    options: tuple[tuple[str, str], ...] = ()
    seconds: float | None = None
    """What it is told to spend on a move."""
    limit: float | None = None
    """What it may spend on one."""
    startup: float = 15.0
    """What it may spend on getting ready."""
    programs: Programs = field(default_factory=Programs, init=False, repr=False, compare=False)
    forfeits = True

    def ready_for(self, rules: Rules, lexicon: Lexicon) -> "Outside":
        return replace(self)

    def start(self, rules: Rules, lexicon: Lexicon) -> Contestant:
        return _Seat(self)

    def choose(self, position: Position, control: Control | None = None) -> Move:
        with closing(_Seat(self)) as seat:
            return seat.choose(position, control)

    def close(self) -> None:
        self.programs.close()

    def launch(self) -> Program:
        return self.programs.launch(self.command, "quit")

    def blame(self, fault: str, complaint: str, warning: str, when: str) -> str:
        """`complaint` and `warning` are the first of each that the engine reported in this turn."""
        said = f' after saying "{(complaint or warning)[:300]}"' if complaint or warning else ""
        return f"{self.name} {fault}{said}{when}"


def warm_up(engine: Outside) -> None:
    """Start a copy for the first game, or raise the reason why none starts."""
    with closing(_Seat(engine)) as seat, seat.watched(" while loading"):
        seat.program()


def is_outside(spec: str) -> bool:
    return spec.partition(":")[0].strip().lower() == NAME


def outside(spec: str) -> Outside:
    """From `ucgi:command=...`. Besides `seconds` and `startup`, the other options are the engine's own."""
    options: dict[str, str] = {}
    for part in _BETWEEN_OPTIONS.split(spec.partition(":")[2]):
        key, _, value = map(str.strip, part.partition("="))
        if not (key and value and value.isprintable()) or key in options:
            raise FormatError(f"{spec[:200]}: write ucgi:command=PROGRAM, and each option once as NAME=VALUE")
        options[key] = value
    if "command" not in options:
        raise FormatError(f"{spec[:200]}: say which program to run, as in ucgi:command=./engine")
    command = _words(spec, options.pop("command"))
    seconds, startup = (_seconds(spec, key, options.pop(key, None)) for key in ("seconds", "startup"))
    settings = tuple((key, re.sub(r"""^(['"])(.*)\1$""", r"\2", value)) for key, value in options.items())
    return Outside(spec.strip(), command, settings, seconds, startup=startup or Outside.startup)


def _words(spec: str, command: str) -> tuple[str, ...]:
    """As a shell would split it, also if the whole of it is in quotes."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
        if len(words) == 1 and not shutil.which(words[0]):
            words = shlex.split(words[0])
    except ValueError as error:
        raise FormatError(f"{spec[:200]}: cannot read the command: {str(error).lower()}") from None
    program = str(Path(words[0]).expanduser()) if words and words[0].startswith("~/") else "".join(words[:1])
    if not shutil.which(program):
        raise FormatError(f"{spec[:200]}: there is no program {program[:80]!r} that can be run")
    return program, *words[1:]


def _seconds(spec: str, key: str, text: str | None) -> float | None:
    try:
        if text is None or 0 < float(text) < math.inf:
            return None if text is None else float(text)
    except ValueError:
        pass
    raise FormatError(f"{spec[:200]}: {key} must be a number above 0, not {str(text)[:40]!r}")


class _Seat(Contestant):
    """The engine in one game. It is started at its first turn, so that a failure to start is that turn's."""

    forfeits = True

    def __init__(self, engine: Outside) -> None:
        self.name, self._engine = engine.name, engine
        self._program: Program | None = None
        self._complaint = self._warning = ""

    def choose(self, position: Position, control: Control | None = None) -> Move:
        """The engine's move, which is legal and no phony."""
        when = f"; the position was {position.to_cgp()}"
        with self.watched(when):
            answer = self._ask(position, control or Control(threads=1))
        try:
            return ucgi_moves.move_in(state_of(position), answer)
        except TilewrightError as error:
            fault = "gave no move" if answer in ("", "(none)") else f"made a bad move: {error}"
            raise IllegalMoveError(self._blame(fault, when)) from None

    @contextmanager
    def watched(self, when: str) -> Iterator[None]:
        """End the program if talking to it fails, and say why."""
        self._complaint = self._warning = ""
        try:
            yield
        except BaseException as error:
            program, self._program = self._program, None
            status = self._engine.programs.discard(program) if program else 0
            if isinstance(error, EOFError):
                fault = (
                    "closed its output or was killed" if status == _KILLED else f"exited with status {status}"
                )
                raise TilewrightError(self._blame(fault, when)) from None
            if isinstance(error, OSError):
                fault = f"could not start: {error.strerror}" if error.strerror else str(error)
                raise TilewrightError(self._blame(fault, when)) from None
            raise

    def program(self) -> Program:
        if not self._program:
            self._program = self._engine.programs.idle() or self._launch()
            self._program.send("ucginewgame")
        return self._program

    def close(self) -> None:
        if self._program:
            self._engine.programs.put_back(self._program)
        self._program = None

    def _ask(self, position: Position, control: Control) -> str:
        engine, program, cgp = self._engine, self.program(), position.to_cgp(last_move=True)
        if " lex " not in cgp:  # Our usual list is not another engine's.
            cgp += f" lex {position.lexicon.name};"
        program.send(f"position cgp {cgp}", "isready")
        self._wait_for("readyok", Control(engine.startup, threads=1))

        if engine.limit is None:
            seconds = engine.seconds or _USUAL_SECONDS
            limit = 2 * seconds + _SECONDS_TO_STOP
        else:
            seconds, limit = min(engine.seconds or math.inf, _SHARE_OF_LIMIT * engine.limit), engine.limit
        program.send(f"go movetime {max(1, round(1000 * min(seconds, control.remaining)))}")
        answer = self._wait_for("bestmove", Control(limit, threads=1), control.child((seconds + limit) / 2))
        return "".join(answer[1:2])

    def _launch(self) -> Program:
        engine = self._engine
        self._program = program = engine.launch()
        program.send("ucgi")
        wanted = {name.lower(): name for name, _ in engine.options}
        for words in self._until("ucgiok", Control(engine.startup, threads=1)):
            if found := re.match(r"option name (.+?) type ", " ".join(words)):
                wanted.pop(found[1].lower(), None)
        if wanted:
            raise FormatError(f"the engine {self.name} has no option {min(wanted.values())!r}")
        if engine.options:
            program.send(
                *(f"setoption name {name} value {value}" for name, value in engine.options), "isready"
            )
            self._wait_for("readyok", Control(engine.startup, threads=1))
            if self._complaint:
                raise FormatError(f"the engine {self.name} refused an option: {self._complaint[:300]}")
        return program

    def _wait_for(self, last: str, clock: Control, patience: Control | None = None) -> list[str]:
        return next(words for words in self._until(last, clock, patience) if words[0] == last)

    def _until(self, last: str, clock: Control, patience: Control | None = None) -> Iterator[list[str]]:
        """Each answer's words, up to the one named `last`. It sends `stop` when `patience` runs out."""
        assert self._program
        while not clock.stopped:
            if patience and patience.stopped:
                self._program.send("stop")
                patience = None
            wait = min(_POLL_SECONDS, clock.remaining, patience.remaining if patience else math.inf)
            words = (self._program.receive(wait) or "").split()
            words = words[next((at for at, word in enumerate(words) if word in _ANSWERS), len(words)) :]
            if words[:3] == ["info", "string", "error:"]:
                self._complaint = self._complaint or " ".join(words[3:])
            elif words[:3] == ["info", "string", "warning:"]:
                self._warning = self._warning or " ".join(words[3:])
            elif words:
                yield words
                if words[0] == last:
                    return
        raise TimeoutError(f"gave no {'move' if last == 'bestmove' else last} within {clock.seconds:g} s")

    def _blame(self, fault: str, when: str) -> str:
        return self._engine.blame(fault, self._complaint, self._warning, when)
