"""CGP, a position on one line: `BOARD RACKS SCORES ZEROS [opcode operand;]...`."""

import contextlib
import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, groupby

from tilewright.errors import FormatError, TilewrightError
from tilewright.game import board, notation, referee
from tilewright.game.ending import REASONS, Countdown, Ending
from tilewright.game.move import Move, pass_on
from tilewright.game.problems import checked, problems_of
from tilewright.game.state import State
from tilewright.notices import Notice
from tilewright.rules.languages import ENGLISH, language_of, language_of_official, names_a_game, rules_for
from tilewright.rules.layout import Layout
from tilewright.rules.ruleset import Rules
from tilewright.words import stored
from tilewright.words.lexicon import Lexicon, Words, own_tiles
from tilewright.words.pairing import NO_DEFAULTS, Defaults, RulesLike, pair

_MAX_LENGTH = 20_000
_SETTINGS = {"bb": "bingo_bonus", "cr": "challenge", "etl": "exchange_minimum", "mcnz": "scoreless_limit"}
_TILE_SETS = {"english": "classic", "english_super": "super"}
_BOARDS = {
    "crosswordgame": "classic",
    "standard15": "classic",
    "supercrosswordgame": "super",
    "standard21": "super",
}
_BY_HEIGHT = {11: "wwf-11", 21: "super"}

Opcodes = dict[str, str]


def read(
    text: str, rules: RulesLike = None, lexicon: Words | None = None, defaults: Defaults = NO_DEFAULTS
) -> tuple[State, list[str]]:
    """What a CGP line holds, unchecked, and warnings about what could not be followed. It opens no file."""
    if len(text) > _MAX_LENGTH:
        raise FormatError(f"the CGP is longer than the limit of {_MAX_LENGTH:,} characters")
    text = unicodedata.normalize("NFC", text).strip("\ufeff \t\r\n").removeprefix("cgp ")
    parts = text.replace("[[", "[").replace("]]", "]").split(None, 4)  # Woogles brackets a [CH] again.
    if len(parts) < 4:
        missing = ("board", "racks", "scores", "count of scoreless turns")[len(parts)]
        raise FormatError(
            f"the CGP lacks its {missing}: the fields are BOARD RACKS SCORES ZEROS, as in ... AEINRST/ 0/0 0"
        )
    opcodes, notes = _read_opcodes(" ".join(parts[4:])), list[str]()
    if opcodes.get("var", "classic").lower() not in ("classic", "classic_super"):
        raise FormatError(f"the variant {opcodes['var']!r} is not supported")
    rows = parts[0].split("/")
    rules, lexicon = _game(opcodes, len(rows), rules, lexicon, defaults, notes)
    squares = read_board(rows, rules)
    racks = [rules.tiles.encode_rack(rack) for rack in parts[1].split("/")]
    if "oru" in opcodes:
        racks[1:] = [b""] * (len(racks) - 1)
    scores = tuple(_number(score, "each score") for score in parts[2].split("/"))
    zeros = _number(parts[3].removesuffix(";"), "the count of scoreless turns", signed=False)
    state = State(rules, lexicon, squares, tuple(racks), scores, Countdown(zeros))
    state = replace(state, countdown=_read_countdown(state, opcodes), known_ending=_read_ending(opcodes))
    if "lm" in opcodes and not problems_of(state):
        state = replace(state, last_move=_read_lm(checked(state), opcodes["lm"], notes))
    return state, notes


def _number(text: str, what: str, signed: bool = True) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,18}" if signed else "[0-9]{1,18}", text):
        raise FormatError(
            f"in a CGP, {what} must be a whole number{'' if signed else ' from 0'}, not {text[:40]!r}"
        )
    return int(text)


def _read_opcodes(text: str) -> Opcodes:
    """Operations such as `lex NWL23;`, or flags such as `-lex NWL23`."""
    operations = [operation.split() for operation in re.split(r";|(?:^|\s)-(?=[a-z]+\s)", text)]
    return {words[0].lower(): " ".join(words[1:]) for words in operations if words}


def read_board(rows: list[str], rules: Rules) -> bytes:
    layout, squares = rules.layout, bytearray()
    if len(rows) != layout.height:
        raise FormatError(
            f"the CGP's board has {len(rows)} rows, but the {rules.name} board has {layout.height}"
        )
    for number, row in enumerate(rows, 1):
        if "?" in row:
            raise FormatError(
                f"row {number} of the CGP has a ?: on the board, a blank is a lower-case letter"
            )
        try:
            runs = re.findall(r"([0-9]{1,3})|([^0-9]+)", row)
            line = b"".join([bytes(int(gap)) if gap else rules.tiles.encode(word) for gap, word in runs])
        except FormatError as error:
            raise FormatError(f"row {number} of the CGP: {error}") from None
        if len(line) != layout.width:
            raise FormatError(
                f"row {number} of the CGP ({row[:60]}) has {len(line)} squares, not {layout.width}"
            )
        squares += line
    return bytes(squares)


def _preset_for(opcode: str, name: str, aliases: dict[str, str]) -> Rules:
    preset = aliases.get(name.lower(), name.lower())
    if preset not in Rules.presets():
        raise FormatError(
            f"the CGP has `{opcode} {name[:40]}`, which is not a preset: give its rule file as the rules"
        )
    return Rules.load(preset)


def named_rules(opcodes: Opcodes, height: int) -> Rules:
    """The preset that the opcodes point to, on the board that they name."""
    if "rules" in opcodes:
        return _preset_for("rules", opcodes["rules"], {})
    on_board = _preset_for("bdn", opcodes["bdn"], _BOARDS) if "bdn" in opcodes else None
    if on_board is None and height in _BY_HEIGHT:
        on_board = Rules.load(_BY_HEIGHT[height])
    # Other programs leave out `ld` when the name of the lexicon tells the language.
    language = language_of_official(opcodes.get("lex", ""))
    tile_set = opcodes.get("ld") or (None if language == ENGLISH else language)
    if tile_set is None:
        return on_board or Rules.load("classic")
    rules = _preset_for("ld", tile_set, _TILE_SETS)
    if rules.name == "spanish" and opcodes.get("mcnz") != str(rules.scoreless_limit):
        # Woogles and Macondo stall a game alike in every language. We write the preset's limit outright.
        classic = Rules.load()
        rules = replace(rules, scoreless_limit=classic.scoreless_limit, pass_limit=classic.pass_limit)
    return (
        rules
        if on_board is None or on_board.layout == rules.layout
        else replace(rules, layout=on_board.layout)
    )


def _apply_settings(rules: Rules, opcodes: Opcodes) -> Rules:
    for opcode in _SETTINGS.keys() & opcodes.keys():
        text = opcodes[opcode]
        value = text.lower() if opcode == "cr" else _number(text, f"the operand of {opcode}")
        if value != getattr(rules, _SETTINGS[opcode]):
            rules = replace(rules, **{_SETTINGS[opcode]: value})  # type: ignore[arg-type]
    return with_premiums(rules, opcodes["premiums"].split("/")) if "premiums" in opcodes else rules


def with_premiums(rules: Rules, rows: list[str]) -> Rules:
    """A board of the same size keeps its start square."""
    layout, old = Layout.from_rows(rows), rules.layout
    if (layout.width, layout.height) == (old.width, old.height):
        layout = replace(layout, start=old.start)
    return replace(rules, layout=layout)


def _game(
    opcodes: Opcodes,
    height: int,
    rules: RulesLike,
    lexicon: Words | None,
    defaults: Defaults,
    notes: list[str],
) -> tuple[Rules, Lexicon]:
    """Those that are given, and else those that the line names. Default rules need a line with no opcodes."""
    name, is_open = opcodes.get("lex", ""), rules is None
    if lexicon is None and name and stored.find(name):
        lexicon = name
    is_missing = lexicon is None and bool(name)
    if opcodes.keys() & {"rules", "ld", "bdn"} or height in _BY_HEIGHT or language_of_official(name):
        if rules is None:
            rules, is_open = named_rules(opcodes, height), False
        elif lexicon is None and names_a_game(rules):
            with contextlib.suppress(FormatError):
                rules = rules_for(rules, named_rules(opcodes, height).tiles)
    if is_open and opcodes:
        defaults = replace(defaults, rules=None)
    found = pair(rules, lexicon, defaults)
    if is_missing:
        notes.append(f"the CGP's lexicon {name[:60]!r} is not installed, so {found.lexicon.name} is used")
    if is_open and defaults != NO_DEFAULTS and found.rules != pair(None, lexicon).rules:
        text = f"the CGP names no rules, so {found.rules.name} is taken from your defaults"
        notes.append(Notice("default_rules", text))
    notes += found.notices
    return _apply_settings(found.rules, opcodes), found.lexicon


def _usual_passes(state: State) -> int:
    """Scoreless turns are taken for passes when the bag is too low to exchange, short of ending the game."""
    if state.bag_size >= max(1, state.rules.exchange_minimum):
        return 0
    return min(
        state.countdown.scoreless_turns, (state.rules.pass_limit or state.countdown.scoreless_turns + 1) - 1
    )


def _read_countdown(state: State, opcodes: Opcodes) -> Countdown:
    passes = _number(opcodes["passes"], "passes") if "passes" in opcodes else _usual_passes(state)
    left = _number(opcodes["ltl"], "ltl") if "ltl" in opcodes and state.rules.last_turns else None
    return state.countdown._replace(passes=passes, last_turns_left=left)


def _read_ending(opcodes: Opcodes) -> Ending | None:
    if "over" not in opcodes:
        return None
    for ending in REASONS:
        if ending == opcodes["over"]:
            return ending
    raise FormatError(f"in a CGP, over takes one of {', '.join(REASONS)}, not {opcodes['over'][:40]!r}")


def _read_lm(state: State, operand: str, notes: list[str]) -> Move | None:
    text, _, score = operand.partition(" ")
    try:
        return read_last_move(state, text, _number(score, "the score of lm") if score else None)
    except TilewrightError as error:
        notes.append(f"the CGP's last move is ignored: {error}")
        return None


def read_last_move(state: State, text: str, score: int | None = None) -> Move:
    """The move that led to `state`, whose board already shows it."""
    if text.lower().startswith("phony."):
        return pass_on(state)
    if re.match("pass$|ex|-", text.strip(), re.IGNORECASE):
        move = notation.parse(state, text)
        before = replace(state, last_move=move).before_last_move() or state
        return referee.check(before, move, allow_phony=True)
    return _last_play(state, text, score)


def _last_play(state: State, text: str, score: int | None) -> Move:
    """The play `text`, which the board already shows. Old tiles that it leaves unmarked are worked out."""
    layout, squares = state.rules.layout, state.squares
    row, column, across, written = notation.read_play(state.rules.tiles, text)
    referee.check_on_board(state, row, column)
    main = board.span(layout, row, column, across, len(written))
    if board.run_through(layout, squares, main[0], across) != main or not all(
        squares[index] and (is_old or code == squares[index])
        for index, (code, is_old) in zip(main, written, strict=True)
    ):
        raise FormatError(f"the board does not show {text}")
    marked = [index for index, (_, is_old) in zip(main, written, strict=True) if is_old]
    crossed = [index for index in main if len(board.run_through(layout, squares, index, not across)) > 1]
    for count in range(1 if marked else 3):
        moves = []
        for old in combinations(crossed, count):
            with contextlib.suppress(TilewrightError):
                moves.append(_taken_back(state, main, across, {*marked, *old}))
        moves = [move for move in moves if marked or score in (None, move.score)]
        if len(moves) == 1:
            return moves[0]
    raise FormatError(f"cannot tell which tiles {text} placed; put the older ones in parentheses")


def _taken_back(state: State, main: range, across: bool, old: set[int]) -> Move:
    layout, squares = state.rules.layout, state.squares
    strip = bytes(0 if index in old else squares[index] for index in main)
    earlier = bytes(0 if index in main and index not in old else code for index, code in enumerate(squares))
    before = checked(replace(state, squares=earlier, racks=(b"",) * state.players))
    return referee.check(
        before, referee.lay(before, *divmod(main[0], layout.width), across, strip), allow_phony=True
    )


def write(state: State, last_move: bool) -> str:
    return _written(state, last_move, state.rules)


def _written(state: State, last_move: bool, named: Rules) -> str:
    rules, width, squares = state.rules, state.rules.layout.width, state.squares
    rows = [
        "".join(
            rules.tiles.decode(run) if is_tile else str(len(list(run)))
            for is_tile, run in groupby(squares[first : first + width], bool)
        )
        for first in range(0, len(squares), width)
    ]
    is_usual = state.lexicon.name == stored.DEFAULT and language_of(rules.tiles) in (None, ENGLISH)
    opcodes = {} if is_usual else {"lex": _operand(state.lexicon.name)}
    opcodes |= _rule_opcodes(named)
    if not opcodes.keys() & {"ld", "rules"} and "lex" in opcodes and brings_other_tiles(state.lexicon):
        opcodes["ld"] = rules.tiles.name
    if rules.pass_limit and state.countdown.passes != _usual_passes(state):
        opcodes["passes"] = str(state.countdown.passes)
    if state.countdown.last_turns_left is not None:
        opcodes["ltl"] = str(state.countdown.last_turns_left)
    if state.known_ending and state.ending != replace(state, known_ending=None).ending:
        opcodes["over"] = state.known_ending
    if last_move and (move := state.last_move):
        text = str(move).replace("exchange ", "ex ").replace(" ", ".")
        opcodes["lm"] = f"{text} {move.score}" if move.kind == "play" else text
    parts = ["/".join(rows), "/".join(map(rules.tiles.decode, state.racks)), "/".join(map(str, state.scores))]
    return " ".join(
        [*parts, str(state.countdown.scoreless_turns), *(f"{key} {value};" for key, value in opcodes.items())]
    )


def write_whole(state: State) -> str:
    """As `write`, but a preset on a board of its own is named, and `premiums` gives the squares."""
    rules = state.rules
    if not can_name(rules) and rules.name in Rules.presets():
        usual = replace(rules, layout=Rules.load(rules.name).layout)
        if can_name(usual) and with_premiums(usual, list(rules.layout.rows)) == rules:
            return f"{_written(state, False, usual)} premiums {'/'.join(rules.layout.rows)};"
    return write(state, last_move=False)


def arguments_for(state: State) -> str:
    """Python for the arguments with which `from_cgp` rebuilds `state`."""
    return repr(write(state, last_move=False)) + ("" if can_name(state.rules) else f", rules={state.rules!r}")


@lru_cache(maxsize=8)
def brings_other_tiles(lexicon: Lexicon) -> bool:
    """Whether a reader would take its name for tiles other than English ones."""
    with contextlib.suppress(FormatError):
        if stored.find(lexicon.name) and language_of(own_tiles(lexicon.name)) != ENGLISH:
            return True
    return language_of_official(lexicon.name) not in (None, ENGLISH)


def _operand(name: str) -> str:
    return re.sub(r"[\s;]+|^-", "_", name)


def can_name(rules: Rules) -> bool:
    """Whether a CGP's opcodes are enough to rebuild `rules`."""
    return "rules" not in _rule_opcodes(rules)


def _board_name(layout: Layout) -> str:
    preset = next((name for name in Rules.presets() if Rules.load(name).layout == layout), "custom")
    return {"classic": "CrosswordGame", "super": "SuperCrosswordGame"}.get(preset, preset)


@lru_cache(maxsize=32)
def _rule_opcodes(rules: Rules) -> Opcodes:
    """Opcodes that rebuild `rules`. Where none can, `rules NAME` stops a reader from guessing."""
    classic, opcodes = Rules.load("classic"), {}
    if rules.tiles != classic.tiles or rules.layout != classic.layout:
        opcodes["ld"] = rules.tiles.name
        if rules.layout != classic.layout or rules.name in ("super", "wwf", "wordfeud", "crossplay"):
            opcodes["bdn"] = _board_name(rules.layout)
    with contextlib.suppress(FormatError):
        named = named_rules(opcodes, rules.layout.height)
        for opcode, setting in _SETTINGS.items():
            if not getattr(rules, setting) == getattr(named, setting) == getattr(classic, setting):
                opcodes[opcode] = str(getattr(rules, setting))
        if _apply_settings(named_rules(opcodes, rules.layout.height), opcodes) == rules:
            return opcodes
    return {"rules": "custom" if rules.name.lower() in Rules.presets() else _operand(rules.name)}
