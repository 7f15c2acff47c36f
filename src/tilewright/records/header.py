"""What a record's pragmas say of its players, rules and lexicon. They name things, and never open a file."""

import contextlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewright.errors import FormatError, LimitError, TilewrightError
from tilewright.game import cgp
from tilewright.game.steps import CHALLENGE_PENALTIES
from tilewright.kernel.constants import MAX_PLAYERS
from tilewright.records.gcg import LONGEST_NICK, Entry, Line, Pragma
from tilewright.rules.languages import ENGLISH, LANGUAGES, language_of
from tilewright.rules.ruleset import Rules, is_preset, preset_named
from tilewright.rules.tiles import TileSet
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon, notices_of, own_tiles, spelled_for
from tilewright.words.pairing import Defaults, list_for

OWN_RULES = "tilewright-rules"
RULE_KEYS = (OWN_RULES, "game-type", "board-layout", "tile-distribution")
PLAYER = re.compile(r"player([0-9]{1,3})")


@dataclass(frozen=True)
class Seat:
    nick: str
    name: str
    shared_nick: str = ""
    """The nick in the file, if another seat has that too."""


def pragma_named(lines: Sequence[Line], key: str) -> Pragma | None:
    return next((line for line in lines if isinstance(line, Pragma) and line.key == key and line.text), None)


def text_of(lines: Sequence[Line], key: str) -> str:
    pragma = pragma_named(lines, key)
    return pragma.text if pragma else ""


def read_seats(lines: Sequence[Line]) -> tuple[Seat, ...]:
    """The players, in order. Seats with no pragma go to the other nicks as they first appear."""
    declared = _declared_seats(lines)
    entries = [line for line in lines if isinstance(line, Entry)]
    if not declared and not entries:
        raise FormatError("this is not a GCG game record or a score sheet: it has no move such as `WINDY 32`")
    room = max(2, *declared, 0) if declared else MAX_PLAYERS
    for entry in entries:
        if seat_of(entry.nick, list(declared.values())) is not None:
            continue
        free = [number for number in range(1, room + 1) if number not in declared]
        if not free:
            nicks = ", ".join(seat.nick[:40] for seat in declared.values())
            raise FormatError(f"line {entry.line}: {entry.nick[:40]!r} is not one of the players ({nicks})")
        declared[free[0]] = Seat("_".join(entry.nick.split()), entry.nick)
    numbers = range(1, max(2, *declared) + 1)
    return tuple(declared.get(number) or Seat(f"player{number}", f"Player {number}") for number in numbers)


def _declared_seats(lines: Sequence[Line]) -> dict[int, Seat]:
    declared: dict[int, Seat] = {}
    for line in lines:
        if not (isinstance(line, Pragma) and (found := PLAYER.fullmatch(line.key))):
            continue
        number, words = int(found[1]), line.text.split()
        if not 1 <= number <= MAX_PLAYERS:
            raise FormatError(f"line {line.line}: a game has players 1 to {MAX_PLAYERS}, not {number}")
        if not words:
            raise FormatError(f"line {line.line}: #player{number} has no nick")
        if len(words[0]) > LONGEST_NICK:
            raise LimitError(f"line {line.line}: the nick is past the limit of {LONGEST_NICK} characters")
        if number in declared:
            raise FormatError(f"line {line.line}: a second #player{number}; a file holds one game")
        nick = words[0]
        while any(seat.nick == nick for seat in declared.values()):
            nick = f"{nick[: LONGEST_NICK - 10]}_{number}"
        declared[number] = Seat(nick, " ".join(words[1:] or words), "" if nick == words[0] else words[0])
    return declared


def seat_of(nick: str, seats: Sequence[Seat]) -> int | None:
    """The seat of a nick; failing that, of the one player whom it names loosely."""
    nicks = [seat.nick for seat in seats]
    if nick in nicks:
        return nicks.index(nick)
    loose = [index for index, seat in enumerate(seats) if _plain(nick) in map(_plain, (seat.nick, seat.name))]
    return loose[0] if len(loose) == 1 else None


def _plain(name: str) -> str:
    return "_".join(name.casefold().split())


def seats_for(names: Sequence[str]) -> tuple[Seat, ...]:
    """Seats for any names, with nicks that are distinct and that every program can read."""
    seats: list[Seat] = []
    for number, name in enumerate(names, 1):
        name = " ".join("".join(char if char.isprintable() else " " for char in name).split())
        nick = re.sub(r"[\s:]+", "_", name)[:100] or f"player{number}"
        while any(seat.nick == nick for seat in seats):
            nick += f"_{number}"
        seats.append(Seat(nick, name or nick))
    return tuple(seats)


def seat_pragmas(seats: Sequence[Seat]) -> list[Pragma]:
    return [Pragma(f"player{number}", f"{seat.nick} {seat.name}") for number, seat in enumerate(seats, 1)]


def rules_as_text(rules: Rules) -> str:
    """A preset's name, or else a whole rule file."""
    return rules.name if is_preset(rules) else rules.to_toml()


def rules_from_text(text: str) -> Rules:
    if preset_named(text):
        return Rules.load(text)
    if "=" not in text:
        raise FormatError(f"{text[:60]!r} is not a preset ({', '.join(Rules.presets())})")
    return Rules.from_toml(text)


def rule_pragmas(rules: Rules) -> list[Pragma]:
    """Pragmas that give `rules` back: those that other programs know, where they are enough."""
    if is_preset(rules) and rules.name == "classic":
        return []
    if is_preset(rules) and rules.name in LANGUAGES:
        is_enough = cgp.named_rules({"ld": rules.name}, 0) == rules
        return [
            Pragma("tile-distribution", rules.name),
            *([] if is_enough else [Pragma(OWN_RULES, rules.name)]),
        ]
    if is_preset(rules) and rules.name == "super":
        names = ("classic_super", "SuperCrosswordGame", "english_super")
        return [Pragma(key, name) for key, name in zip(RULE_KEYS[1:], names, strict=True)]
    text = rules_as_text(rules)
    return [Pragma(OWN_RULES, text if is_preset(rules) else json.dumps(text))]


def named_rules(lines: Sequence[Line], warnings: list[str]) -> Rules | None:
    """The rules that the pragmas name, outright or by the language of the lexicon."""
    if own := pragma_named(lines, OWN_RULES):
        try:
            return rules_from_text(json.loads(own.text) if own.text.startswith('"') else own.text)
        except ValueError as error:
            raise FormatError(f"line {own.line}: cannot read the rules: {error}") from None
    opcodes = {"bdn": "standard21"} if text_of(lines, "game-type").lower().endswith("_super") else {}
    for opcode, key in ("ld", "tile-distribution"), ("bdn", "board-layout"):
        if pragma := pragma_named(lines, key):
            try:
                cgp.named_rules({opcode: pragma.text}, 0)
                opcodes[opcode] = pragma.text
            except FormatError:
                warnings.append(f"line {pragma.line}: #{key} {pragma.text[:60]} is unknown and is ignored")
    rules = cgp.named_rules({**opcodes, "lex": text_of(lines, "lexicon")}, 0)
    return rules if opcodes or rules.name != "classic" else None


def as_challenged(rules: Rules, lines: Sequence[Line]) -> Rules:
    """No pragma of other programs names the challenge rule, but a challenger's penalty shows it."""
    lost = {line.score for line in lines if isinstance(line, Entry) and line.kind == "challenge_penalty"}
    rule = next((rule for rule, points in CHALLENGE_PENALTIES.items() if lost == {-points}), None)
    return replace(rules, challenge=rule) if rule and not pragma_named(lines, OWN_RULES) else rules


def judges_words(lines: Sequence[Line], warnings: list[str]) -> bool:
    """Whether the game is one in which a word must be in the lexicon as it stands."""
    pragma = pragma_named(lines, "game-type")
    if pragma is None or pragma.text.lower() in ("classic", "classic_super"):
        return True
    is_known = pragma.text.lower().startswith("wordsmog")
    cause = (
        "this is a game of anagrams"
        if is_known
        else f"line {pragma.line}: #game-type {pragma.text[:60]} is unknown"
    )
    warnings.append(f"{cause}: no word is called a phony, and analysis is classic")
    return False


def installed_name(name: str) -> str | None:
    """The installed lexicon that `name` stands for. CSW19 and CSW2019 are the same."""
    spellings = [name]
    if dated := re.fullmatch(r"([A-Za-z]+)[ _-]?(?:20)?([0-9]{2})", name):
        spellings += [f"{dated[1]}{century}{dated[2]}" for century in ("", "20")]
    return next(filter(stored.find, spellings), None)


def is_english(rules: Rules) -> bool:
    """Whether the tiles are English, or have its letters and are of no other language."""
    language = language_of(rules.tiles)
    return language == ENGLISH or (language is None and rules.tiles.letters == Rules.load().tiles.letters)


def tiles_of_lexicon(lines: Sequence[Line]) -> TileSet | None:
    """Those of the list that the record names, if it is installed."""
    with contextlib.suppress(FormatError):
        if name := installed_name(text_of(lines, "lexicon")):
            return own_tiles(name)
    return None


def choose_lexicon(
    lines: Sequence[Line], rules: Rules, defaults: Defaults, warnings: list[str]
) -> tuple[Lexicon, bool]:
    """The lexicon to use, and whether it can be taken for the one that the game was played with."""
    named = text_of(lines, "lexicon")
    problem = "is not installed"
    if name := installed_name(named):
        try:
            lexicon = spelled_for(name, rules.tiles)
        except TilewrightError as error:
            problem = f"cannot be used ({error})"
        else:
            warnings += notices_of(lexicon, name)
            return lexicon, True
    lexicon = spelled_for(list_for(rules.tiles, defaults), rules.tiles)
    if not named and is_english(rules):
        return lexicon, True
    cause = f"the lexicon {named[:60]} {problem}" if named else f"this {rules.name} game names no lexicon"
    warnings.append(f"{cause}, so {lexicon.name} is used instead, and no word is called a phony")
    return lexicon, False
