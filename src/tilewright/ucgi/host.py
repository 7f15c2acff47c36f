"""The process of a bot in a guarded match. Its first line of input is the bot and the game, pickled."""

import base64
import os
import pickle
import sys

from tilewright.errors import TilewrightError
from tilewright.files import printable
from tilewright.ucgi.engine import Engine, Settings, own_streams


def main() -> None:
    lines, write = own_streams()
    bot, rules, lexicon = pickle.loads(base64.b64decode(lines.readline()))
    try:
        bot.check()
    except TilewrightError as error:
        write(f"info string error: {printable(' '.join(str(error).split()))}")
    else:
        engine = Engine(Settings(bot, lexicon, rules, threads=1), write)
        while (line := lines.readline()) and engine.obey(line):
            pass
    sys.stdout.flush()
    os._exit(0)  # The bot may be stuck, and nobody is listening.
