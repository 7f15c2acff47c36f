"""Whether a move is legal, and if not, why. Each refusal names the word, square or tile at fault."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from tilewright.errors import FormatError, IllegalMoveError, TilewrightError
from tilewright.game import board, scoring
from tilewright.game.ending import REASONS
from tilewright.game.move import Move, codes_of, play_on
from tilewright.game.state import State
from tilewright.kernel.constants import BLANK_BIT
from tilewright.rules.alphabet import LETTER_MASK
from tilewright.rules.layout import square_name
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet, spell
from tilewright.words.lexicon import Lexicon, graph_of


def is_word(lexicon: Lexicon, codes: bytes) -> bool:
    return graph_of(lexicon).has(bytes(code & LETTER_MASK for code in codes))


def invalid_runs(state: State) -> list[tuple[range, bytes]]:
    """The squares and the codes of each word on the board that is not in the lexicon."""
    squares = state.squares
    runs = (
        (run, squares[run.start : run.stop : run.step]) for run in board.words_on(state.rules.layout, squares)
    )
    return [(run, word) for run, word in runs if not is_word(state.lexicon, word)]


def invalid_words(state: State) -> tuple[str, ...]:
    return tuple(state.rules.tiles.decode(word) for _, word in invalid_runs(state))


def lacks_rack(state: State) -> bool:
    """Whether the mover's rack is empty only for being unknown. On a last turn they may be out of tiles."""
    return not state.rack and (state.countdown.last_turns_left is None or state.bag_size > 0)


def check_not_over(state: State, error: type[TilewrightError] = IllegalMoveError) -> None:
    if state.ending:
        raise error(f"the game is over: {REASONS[state.ending]}")


def check_on_board(state: State, row: int, column: int) -> None:
    layout = state.rules.layout
    if not (0 <= row < layout.height and 0 <= column < layout.width):
        name = square_name(row, column) if 0 <= column < 26 else f"row {row + 1}, column {column + 1}"
        last = square_name(layout.height - 1, layout.width - 1)
        raise IllegalMoveError(f"{name} is off the board, which runs from A1 to {last}")


def lay(state: State, row: int, column: int, across: bool, strip: bytes) -> Move:
    """The scored play of a strip that lies on the board, if its shape is legal. Checks no rack or word."""
    rules, layout, before = state.rules, state.rules.layout, state.squares
    main = board.span(layout, row, column, across, len(strip))
    new = [index for index, code in zip(main, strip, strict=True) if code]
    if not new:
        raise IllegalMoveError("the play puts no new tile on the board")
    for index in new:
        if not layout.word_multipliers[index]:
            raise IllegalMoveError(f"{board.name_of(layout, index)} is blocked")
    if board.run_through(layout, board.with_strip(before, main, strip), new[0], across) != main:
        whole = _along(state, {index: code for index, code in zip(main, strip, strict=True) if code}, across)
        raise IllegalMoveError(f"the word runs into other tiles, which are part of it: {whole}")
    words = scoring.word_spans(rules, before, main, across)
    if not any(before):
        if all(divmod(index, layout.width) != layout.start for index in new):
            raise IllegalMoveError(f"the first play must cover the start square {square_name(*layout.start)}")
        if len(new) < 2:
            raise IllegalMoveError("the first play needs at least two tiles")
    elif len(new) == len(main) and len(words) == 1:
        raise IllegalMoveError(f"the play at {square_name(row, column)} touches no tile on the board")
    if len(main) == 1:
        return _along(state, {new[0]: strip[0]}, not across)
    return play_on(state, row, column, across, strip, scoring.score_play(rules, before, main, across, strip))


def _along(state: State, tiles: dict[int, int], across: bool) -> Move:
    """The play whose main word runs through the first of `tiles`, a code by index. It stops at a gap."""
    rules, before = state.rules, state.squares
    after = bytes(tiles.get(index, code) for index, code in enumerate(before))
    main = board.run_through(rules.layout, after, min(tiles), across)
    strip = bytes(tiles.get(index, 0) for index in main)
    row, column = divmod(main[0], rules.layout.width)
    return play_on(state, row, column, across, strip, scoring.score_play(rules, before, main, across, strip))


def read_tile(rules: Rules, row: int, column: int, text: str) -> int:
    """The code of the one tile that `text` puts on a square. Its brackets may be left out."""
    codes = rules.tiles.encode(f"[{text.strip('[]')}]")
    if len(codes) != 1 or not codes[0]:
        raise FormatError(f"{square_name(row, column)} needs one letter, in lower case for a blank")
    return codes[0]


def place(state: State, placements: Iterable[tuple[int, int, str]]) -> Move:
    """As `lay`, for tiles put down one by one as (row, column, tile), in any order."""
    layout, tiles = state.rules.layout, {}
    for row, column, text in placements:
        check_on_board(state, row, column)
        index = row * layout.width + column
        code = read_tile(state.rules, row, column, text)
        if state.squares[index] or index in tiles:
            raise IllegalMoveError(f"{square_name(row, column)} already holds a tile")
        tiles[index] = code
    if not tiles:
        raise IllegalMoveError("the play puts no new tile on the board")
    across = len({index // layout.width for index in tiles}) == 1
    if not across and len({index % layout.width for index in tiles}) > 1:
        raise IllegalMoveError("the tiles must lie in one row or one column")
    move = _along(state, tiles, across)
    codes = codes_of(move)
    if len(codes.tiles) < len(tiles):
        raise IllegalMoveError(
            f"the play has a gap at {board.name_of(layout, codes.span[-1] + codes.span.step)}"
        )
    return lay(state, move.row, move.column, across, codes.strip)


def check(state: State, move: Move, *, allow_phony: bool) -> Move:
    """`move`, made on this board, if the rack, the bag and (unless `allow_phony`) the lexicon allow it."""
    count = codes_of(move).tile_count
    if count > state.rules.rack_size:
        raise IllegalMoveError(f"the move uses {count} tiles, but a rack holds {state.rules.rack_size}")
    if max(map(len, state.rules.tiles.letters)) > 1:
        _check_spelling(state, move)
    _check_rack(state, move)
    if move.kind == "exchange":
        _check_exchange(state, count)
    if not allow_phony and (invalid := phonies(state.lexicon, move)):
        verb = "is" if len(invalid) == 1 else "are"
        raise IllegalMoveError(f"{' and '.join(invalid)} {verb} not in the lexicon {state.lexicon.name}")
    return move


def phonies(lexicon: Lexicon, move: Move) -> list[str]:
    """Each invalid word that `move` makes, with its place: `HANDZ (8G)`."""
    rules, found = codes_of(move).rules, []
    for word, codes in words_of(move):
        if not is_word(lexicon, codes):
            row, column = divmod(word[0], rules.layout.width)
            name = square_name(row, column)
            found.append(f"{spell(rules.tiles, codes)} ({name[1:] + name[0] if word.step == 1 else name})")
    return found


def words_of(move: Move) -> list[tuple[range, bytes]]:
    """The squares and the codes of each word that `move` makes, the main word first."""
    if move.kind != "play":
        return []
    codes = codes_of(move)
    after = board.with_strip(codes.before, codes.span, codes.strip)
    spans = scoring.word_spans(codes.rules, codes.before, codes.span, move.across)
    return [(word, bytes(after[index] for index in word)) for word in spans]


def _check_spelling(state: State, move: Move) -> None:
    """Refuse two tiles that stand in for one, as C and H for CH, unless the lexicon spells the word so."""
    tiles, layout = state.rules.tiles, state.rules.layout
    for word, codes in words_of(move):
        for (index, following), pair in zip(pairwise(word), pairwise(codes), strict=True):
            joined = spell(tiles, pair)
            is_new = not (state.squares[index] and state.squares[following])
            if is_new and joined in tiles.letters and not is_word(state.lexicon, codes):
                raise IllegalMoveError(
                    f"{spell(tiles, pair[:1])} on {board.name_of(layout, index)} and "
                    f"{spell(tiles, pair[1:])} on {board.name_of(layout, following)} "
                    f"cannot stand for {joined}, which is one tile, written [{joined}]"
                )


def _check_rack(state: State, move: Move) -> None:
    """An empty rack is an unknown one: it may hold any tile that is not known to be elsewhere."""
    rack, tiles = state.rack, state.rules.tiles
    held = rack or state.loose
    for code, needed in Counter(codes_of(move).tiles).items():
        if needed <= held.count(code):
            continue
        name = tiles.decode([code]) if code else "blank"
        amount = f"only {held.count(code)} {name} of the {needed} needed" if code in held else f"no {name}"
        holder = f"the rack {tiles.decode(rack)} has" if rack else "the unseen tiles have"
        raise IllegalMoveError(f"{holder} {amount}{_rack_hint(tiles, held, move, code)}")


def _rack_hint(tiles: TileSet, held: bytes, move: Move, missing: int) -> str:
    if move.kind != "play":
        return ""
    if missing == 0:
        letters = tiles.decode(code for code in codes_of(move).strip if code & BLANK_BIT)
        return f" for {letters}: lower case is a blank, and tiles are written in upper case"
    if held.count(0) > codes_of(move).tiles.count(0):
        return f"; to play a blank for it, write {tiles.decode([missing | BLANK_BIT])} in lower case"
    return ""


def _check_exchange(state: State, count: int) -> None:
    needed = max(state.rules.exchange_minimum, count)
    if state.bag_size < needed:
        raise IllegalMoveError(
            f"this exchange needs at least {needed} in the bag, which holds {state.bag_size}"
        )
