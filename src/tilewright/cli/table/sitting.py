"""A game with its seats, and the file that keeps it from one sitting to the next."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright import files
from tilewright.cli import output
from tilewright.cli.first_use import offer_training
from tilewright.cli.options import load_game, user_defaults
from tilewright.cli.series import load_players
from tilewright.errors import FormatError, TilewrightError
from tilewright.game.game import Game
from tilewright.players.duel import Duel
from tilewright.players.specs import is_built_in, seat_names
from tilewright.records import saved
from tilewright.records.record import Record
from tilewright.words import stored
from tilewright.words.pairing import list_of

HUMAN = "human"
LAST = "last"


@dataclass
class Sitting:
    """`specs` has a player's spec, `human` or `human:NAME` for each seat."""

    game: Game
    specs: Sequence[str]
    lexicon_file: str | None
    path: Path
    """The saved game, which is rewritten after every action."""
    copies: list[Path] = field(default_factory=list)
    """Other files that were asked for, and are kept up to date too."""
    is_saved: bool = False

    def __post_init__(self) -> None:
        seats = [seat for seat, spec in enumerate(self.specs) if not _is_human(spec)]
        players = load_players([self.specs[seat] for seat in seats], self.game.rules, self.game.lexicon)
        self.duel = Duel(self.game, dict(zip(seats, players, strict=True)), may_reopen=True)

    @classmethod
    def begin(
        cls,
        specs: Sequence[str],
        rules: str | None,
        lexicon: str | None,
        seed: int | None,
        challenge: str | None = None,
    ) -> "Sitting":
        specs = _with_a_person(specs)
        people = sum(map(_is_human, specs))
        unnamed = "You" if people == 1 else "Player"
        names = seat_names([unnamed if spec.lower() == HUMAN else spec for spec in specs])
        lexicon = list_of(rules, user_defaults()) if lexicon is None else lexicon
        chosen, words = load_game(rules, lexicon)
        offer_training(chosen, words)
        game = Game(replace(chosen, challenge=challenge or chosen.challenge), words, players=names, seed=seed)
        return cls(game, specs, _file_of(lexicon), cls.new_path())

    @staticmethod
    def new_path() -> Path:
        return _own_folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{time.time_ns() % 10**9:09}.json"

    @classmethod
    def resume(cls, source: str, specs: Sequence[str], lexicon: str | None) -> "Sitting":
        """The game in a file, or the latest one. `specs` and `lexicon` replace what it names."""
        path = _latest() if source == LAST else Path(source)
        text = files.read_text(path)
        try:
            _check_kind(path, text)
            seats, lexicon_file = _extras(text)
            game = saved.load_game(text, lexicon=lexicon, lexicon_file=lexicon_file)
            specs = _with_a_person(specs) if specs else _trusted(seats)
            if len(specs) != len(game.players):
                raise FormatError(
                    f"the game has {len(game.players)} seats, but {len(specs)} players are named"
                )
        except TilewrightError as error:
            raise type(error)(f"{path}: {output.in_words(error)}") from None
        return cls(game, specs, _file_of(lexicon) if lexicon else lexicon_file, path, is_saved=True)

    def keep(self) -> None:
        """Bring every file up to date. If one cannot be written, say so and let the game go on."""
        for path in (self.path, *self.copies):
            try:
                if path.parent == _own_folder():
                    path.parent.mkdir(parents=True, exist_ok=True)
                self._write(path)
            except OSError as error:
                output.warn(f"cannot save to {path}: {error.strerror}; try `save FILE` with another place")
                self.is_saved &= path != self.path
            else:
                self.is_saved |= path == self.path

    def save_to(self, name: str) -> None:
        """Save here from now on. A name that ends in .gcg gets a game record, which cannot be resumed."""
        path = Path(name).expanduser()
        if path not in (self.path, *self.copies) and path.exists():
            raise TilewrightError(f"{name} exists already: choose another name")
        self._write(path)
        if not _is_record(path):
            self.path, self.is_saved = path, True
        elif path not in self.copies:
            self.copies.append(path)

    def _write(self, path: Path) -> None:
        if _is_record(path):
            Record.from_game(self.game).save(path)
            return
        extras = {"seats": self.specs, "lexicon_file": self.lexicon_file}
        files.write_atomically(
            path, json.dumps(json.loads(saved.dump_game(self.game)) | extras, indent=1) + "\n"
        )


def _is_human(spec: str) -> bool:
    return spec.partition(":")[0].lower() == HUMAN


def _is_record(path: Path) -> bool:
    return path.suffix.lower() == ".gcg"


def _with_a_person(specs: Sequence[str]) -> list[str]:
    return list(specs) if any(map(_is_human, specs)) else [HUMAN, *specs]


def _file_of(lexicon: str) -> str | None:
    return None if stored.find(lexicon) else str(Path(lexicon).absolute())


def _own_folder() -> Path:
    return files.data_folder() / "terminal-games"


def _latest() -> Path:
    games = list(_own_folder().glob("*.json"))
    if not games:
        raise FormatError(f"there is no saved game in {_own_folder()}: give --resume a file")
    return max(games, key=lambda path: path.stat().st_mtime_ns)


def _check_kind(path: Path, text: str) -> None:
    """Leaves to `load_game` only what is meant as JSON, as it says where that is damaged."""
    if saved.is_saved_game(text) or text.lstrip().startswith("{"):
        return
    if _is_record(path) or text.lstrip().startswith(("#", ">")):
        raise FormatError(
            "a game record cannot be resumed, as it does not hold the order of the bag: "
            "resume the saved game (.json) instead, such as the latest with --resume last"
        )
    raise FormatError("this is not a saved game, which is a .json file that `tilewright play` wrote")


def _extras(text: str) -> tuple[object, str | None]:
    """What this module adds to a saved game. `load_game` reports any fault in the rest."""
    try:
        fields = json.loads(text)
        lexicon_file = fields.get("lexicon_file")
    except (ValueError, RecursionError, AttributeError):
        return None, None
    return fields.get("seats"), lexicon_file if isinstance(lexicon_file, str) else None


def _trusted(seats: object) -> list[str]:
    """The seats that a file names, unless that would let the file choose code to run."""
    if not (isinstance(seats, list) and all(isinstance(spec, str) for spec in seats)):
        raise FormatError(
            "it does not say who plays: name the players, as in `play human static --resume FILE`"
        )
    if not all(_is_human(spec) or is_built_in(spec) for spec in seats):
        raise FormatError(
            "a saved game may not start a bot's code: "
            f"name the players again (they were: {' '.join(seats)[:200]})"
        )
    return _with_a_person(seats)
