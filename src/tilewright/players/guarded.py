"""Players in a match where a fault, or too long over a move, loses the game and ends nothing else."""

import base64
import ctypes
import pickle
import sys
import threading
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace

from tilewright.control import Control
from tilewright.errors import TilewrightError
from tilewright.game.move import Move
from tilewright.game.position import Position
from tilewright.players.bots import Bot, Code
from tilewright.players.outside import Outside, warm_up
from tilewright.players.programs import Program
from tilewright.players.protocol import Contestant
from tilewright.rules.ruleset import Rules
from tilewright.words.lexicon import Lexicon

_HOST = "import sys; sys.path[:] = sys.argv[1:]; from tilewright.ucgi.host import main; main()"
_STARTUP_SECONDS = 120
_NO_LIMIT = 1e6


def guarded(mover: Contestant, rules: Rules, lexicon: Lexicon, seconds: float | None) -> Contestant:
    """A bot that has a source is moved to a process of its own. A built-in player stays as it is.

    A bot is loaded where it will run, so that one that cannot be is reported before any game begins.
    """
    if isinstance(mover, Outside):
        return replace(mover, limit=seconds)
    if not isinstance(mover, Bot):
        return mover
    if not isinstance(mover.code, Code):
        mover.check()
        return _Watched(mover.name, mover, seconds)
    parcel = base64.b64encode(pickle.dumps((mover, rules, lexicon))).decode()
    hosted = _Hosted(mover.name, (), limit=seconds or _NO_LIMIT, startup=_STARTUP_SECONDS, parcel=parcel)
    warm_up(hosted)
    return hosted


@dataclass(frozen=True)
class _Hosted(Outside):
    """A bot behind our own engine, under the Python of whichever machine plays the game."""

    parcel: str = field(default="", repr=False)

    def launch(self) -> Program:
        program = self.programs.launch((sys.executable, "-c", _HOST, *map(str, sys.path)), "quit")
        program.send(self.parcel)
        return program

    def blame(self, fault: str, complaint: str, warning: str, when: str) -> str:
        return complaint or f"the bot {self.name} {fault}{when}"


@dataclass(frozen=True)
class _Watched(Contestant):
    """A function, class or object, which cannot leave this process. On a clock it moves on another thread."""

    name: str
    bot: Contestant
    seconds: float | None
    forfeits = True

    def start(self, rules: Rules, lexicon: Lexicon) -> "_Watched":
        return replace(self, bot=self.bot.start(rules, lexicon))

    def choose(self, position: Position, control: Control | None = None) -> Move:
        if self.seconds is None:
            return self.bot.choose(position, control)
        answer: Future[Move] = Future()

        def think() -> None:
            try:
                answer.set_result(self.bot.choose(position, control))
            except BaseException as error:
                answer.set_exception(error)

        thread = threading.Thread(target=think, name="tilewright", daemon=True)
        thread.start()
        if wait([answer], self.seconds).done:
            return answer.result()
        if thread.is_alive():  # Left in a loop, it would slow every later move of every bot.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
            )
        fault = f"gave no move within {self.seconds:g} s"
        raise TilewrightError(f"the bot {self.name} {fault}; the position was {position.to_cgp()}")
