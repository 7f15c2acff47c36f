"""Taking turns at the keyboard: reading a line, and doing what it says."""

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import combinations, product

from tilewright.cli import output, prompts
from tilewright.cli.table import views
from tilewright.cli.table.sitting import Sitting
from tilewright.errors import FormatError, TilewrightError
from tilewright.game import notation, referee
from tilewright.game.move import Move, codes_of
from tilewright.game.position import Position, state_of
from tilewright.game.steps import Event
from tilewright.kernel.constants import BLANK_BIT

HELP = """\
8G HANDY       Play across from 8G; G8 HANDY plays down. Give the whole word.
               In 8G HANdY the d is a blank; in all lower case, blanks go where needed.
exchange QUV   Swap these tiles (? is a blank).
pass           Give up this turn.
challenge      Challenge the last play; name words after it to challenge only those.
hint [N]       List the best moves. Type a number to play that one.
advice         Think for a few seconds, and explain the best move.
check WORD...  Say whether words are valid.
unseen         Show the tiles in the bag and on the other racks.
shuffle        Show the rack in another order.
board          Show the board again.
history        Show every move so far.
undo           Take back your last move, and the replies to it.
save FILE      Save there from now on; FILE.gcg is a game record for `tilewright review`.
quit           Stop. The game is saved after every move."""

_HINTS = 5
_ADVICE_SECONDS = 3


class Dialogue:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._duel, self._game = sitting, sitting.duel, sitting.game
        self._hints: list[Move] = []
        self._is_live = prompts.is_live()
        self._commands: dict[str, Callable[[str], object]] = {
            "advice": self._advice,
            "board": lambda _: views.show_table(self._duel),
            "challenge": self._challenge,
            "check": self._check,
            "help": lambda _: print(HELP),
            "hint": self._hint,
            "history": lambda _: views.show_history(self._duel),
            "save": self._save,
            "shuffle": self._shuffle,
            "undo": self._undo,
            "unseen": lambda _: views.show_unseen(self._duel.view()),
        }

    def run(self) -> None:
        """Play until the game is over, the player quits or the input ends."""
        if self._is_live:
            with contextlib.suppress(ImportError):
                import_module("readline")  # It gives `input` editing and history.
        with contextlib.suppress(EOFError), contextlib.closing(self._duel):
            while True:
                self._let_machines_move()
                self._hand_over()
                views.show_table(self._duel)
                if self._duel.is_over:
                    views.show_result(self._duel)
                    if not (self._is_live or self._duel.end_is_in_doubt):
                        return
                self._hints, actions = [], self._game.actions
                while self._game.actions == actions:
                    self._obey(self._ask())
                self._sitting.keep()

    def _let_machines_move(self) -> None:
        while self._duel.may("reply"):
            name = self._game.players[self._game.on_turn]
            with output.progress(f"{name} is thinking"):
                events = self._duel.reply()
            self._sitting.keep()
            if phonies := self._withdrawn(events):
                output.say(f"{name} challenges: {phonies} is not valid.")
            views.announce(self._game, events)

    def _withdrawn(self, events: Iterable[Event]) -> str:
        """The invalid words of a play that came off, if one did."""
        plays = (event.move for event in events if event.kind == "withdrawn" and event.move)
        return " and ".join(word for play in plays for word in referee.phonies(self._game.lexicon, play))

    def _hand_over(self) -> None:
        """Between people at one keyboard, hide the last rack before showing the next."""
        if self._is_live and len(self._duel.people) > 1 and not self._duel.is_over:
            input(f"Press Enter when only {self._game.players[self._game.on_turn]} can see the screen. ")
            print("\x1b[2J\x1b[H" if output.use_colour() else "\n" * 50, end="")

    def _ask(self) -> str:
        prompt = self._game.players[self._game.on_turn]
        if self._duel.is_over:
            prompt = ", ".join([*self._duel.allowed(), "save FILE", "or Enter to leave"])
        return prompts.read_line(f"{prompt}> ")

    def _obey(self, line: str) -> None:
        line = line.removeprefix("/")  # As in puzzles, which can lead here.
        word, _, rest = line.partition(" ")
        command = self._commands.get({"?": "help", "hints": "hint"}.get(word.lower(), word.lower()))
        if line.lower() in ("quit", "exit", "q") or (self._duel.is_over and not command):
            raise EOFError
        try:
            if command:
                command(rest.strip())
            elif line:
                self._move(line)
        except TilewrightError as error:
            is_unread = not command and isinstance(error, FormatError)
            output.say(f"{output.in_words(error)}.{' Type help for the commands.' if is_unread else ''}")
        except OSError as error:
            if error.filename is None:
                raise
            output.say(f"{error.filename}: {error.strerror}.")

    def _move(self, text: str) -> None:
        numbered = {str(number): move for number, move in enumerate(self._hints, 1)}
        views.announce(self._game, self._duel.play(numbered.get(text) or as_meant(self._duel.view(), text)))

    def _challenge(self, words: str) -> None:
        if phonies := self._withdrawn(events := self._duel.challenge(words.split())):
            output.say(f"Not valid: {phonies}. The play comes off.")
            return
        costs = {
            "double": ", and the challenger loses a turn",
            "triple": ", and the challenger loses the game",
        }
        verdict = "The play stands" if words else "The play is valid"
        print(f"{verdict}{costs.get(self._game.rules.challenge, '')}.")
        views.announce(
            self._game, [each for each in events if each.kind.startswith("challenge") and each.score]
        )

    def _undo(self, _: str) -> None:
        self._duel.undo()
        print("Taken back.")

    def _hint(self, count: str) -> None:
        if count and not (count.isdecimal() and len(count) < 6 and int(count)):
            raise FormatError("say how many hints, as in: hint 10")
        self._hints = views.show_hints(self._position_to_move(), int(count or _HINTS))

    def _advice(self, _: str) -> None:
        from tilewright.search.advice import advise

        with output.progress("Thinking"):
            advice = advise(self._position_to_move(), seconds=_ADVICE_SECONDS)
        self._hints = [advice.move]
        output.say(f"{advice.explanation}\nType 1 to play {advice.move}.")

    def _position_to_move(self) -> Position:
        self._duel.check("move")
        return self._duel.view()

    def _check(self, words: str) -> None:
        if not words:
            raise FormatError("say which words, as in: check QI ZA")
        for word in words.split():
            output.say(f"{word.upper()} is {'valid' if word in self._game.lexicon else 'not valid'}.")

    def _shuffle(self, _: str) -> None:
        position = self._duel.view()
        rack = state_of(position).rack
        views.show_rack(position, bytes(random.sample(rack, len(rack))))

    def _save(self, name: str) -> None:
        if not name:
            raise FormatError("say where, as in: save game.json, or save game.gcg")
        self._sitting.save_to(name.strip("'\""))
        output.say(f"Saved to {name}.")


def as_meant(position: Position, text: str) -> Move | str:
    """A play in lower case uses the rack's letters, and blanks for the rest where they cost least."""
    if not text.rpartition(" ")[2].islower():
        return text
    move = notation.parse(state_of(position), text.upper())
    rack = state_of(position).rack
    lacking = Counter(codes_of(move).tiles) - Counter(rack)
    if move.kind != "play" or lacking.total() > rack.count(0):
        return text.upper()
    choices = [
        combinations([place for place, tile in enumerate(codes_of(move).strip) if tile == code], count)
        for code, count in lacking.items()
    ]
    plays = []
    for chosen in product(*choices):
        blanks = set().union(*chosen)
        strip = bytes(
            tile | BLANK_BIT if place in blanks else tile for place, tile in enumerate(codes_of(move).strip)
        )
        plays.append(referee.lay(state_of(position), move.row, move.column, move.across, strip))
    return max(plays, key=lambda play: play.score)
