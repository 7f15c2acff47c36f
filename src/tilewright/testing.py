"""Hypothesis strategies, for testing code that is built on Tilewright or that should agree with it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from itertools import takewhile
from random import Random

from tilewright.errors import check_number
from tilewright.files import StrPath
from tilewright.game.position import Position, state_of
from tilewright.row import Column, Row
from tilewright.rules.alphabet import LETTER_MASK
from tilewright.rules.ruleset import Rules
from tilewright.rules.tiles import TileSet, alphabet_of
from tilewright.words.lexicon import Lexicon, graph_of
from tilewright.words.pairing import rules_of
from tilewright.words.patterns import BLANK, Constraint
from tilewright.words.trie import Trie

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    if error.name != "hypothesis":
        raise
    raise ModuleNotFoundError(
        "tilewright.testing needs Hypothesis: install it with `pip install hypothesis`", name=error.name
    ) from None

__all__ = ["boards", "patterns", "racks", "realistic_rows", "rows", "tries", "words"]

_Words = Lexicon | StrPath | Iterable[str]
_ALPHABET = "abc"  # So few letters that random words, racks and rows often meet.
_TRIES_PER_TURN = 8


def words(alphabet: str = _ALPHABET, *, max_length: int = 5) -> st.SearchStrategy[str]:
    """Strings of the alphabet's characters, the empty one included."""
    return st.text(st.sampled_from(alphabet), max_size=max_length)


def tries(
    alphabet: str = _ALPHABET, *, max_length: int = 5, well_formed: bool = True, minimal: bool = True
) -> st.SearchStrategy[Trie]:
    """Tries of words up to `max_length`. Turn off `well_formed` or `minimal` to get some that are not."""
    sound = st.lists(words(alphabet, max_length=max_length), max_size=30).map(Trie.from_words)
    if well_formed and minimal:
        return sound
    return _built_tries(alphabet, max_length, well_formed, minimal) | sound


@st.composite
def _built_tries(draw: st.DrawFn, alphabet: str, max_length: int, well_formed: bool, minimal: bool) -> Trie:
    """Each level is built on nodes of those below, which it often shares."""
    nodes = [Trie(True)] if minimal else [Trie(True), Trie(False)]
    for _ in range(draw(st.integers(0, max_length))):
        pair = st.tuples(st.sampled_from(alphabet), st.sampled_from(nodes))
        for pairs in draw(st.lists(st.lists(pair, min_size=1, max_size=4), min_size=1, max_size=3)):
            nodes = [Trie(draw(st.booleans()), sorted(dict(pairs).items()) if well_formed else pairs), *nodes]
    return nodes[0]


def patterns(alphabet: str = _ALPHABET, *, max_length: int = 5) -> st.SearchStrategy[list[Constraint]]:
    """Patterns for `Trie.filter_pattern`: lists of None, a wildcard, and sets of characters."""
    return st.lists(st.none() | st.frozensets(st.sampled_from(alphabet)), max_size=max_length)


def racks(alphabet: str = _ALPHABET, *, max_size: int = 7, blanks: bool = True) -> st.SearchStrategy[str]:
    """Racks as strings, in which `?` is a blank."""
    return words(alphabet + BLANK * blanks, max_length=max_size)


def rows(alphabet: str = _ALPHABET, *, max_length: int = 8) -> st.SearchStrategy[Row]:
    """Rows with any letters on, above and below them, whether or not they make words."""
    beside = st.just("") | words(alphabet, max_length=2)
    column = st.builds(Column, above=beside, on=st.none() | st.sampled_from(alphabet), below=beside)
    return st.lists(st.just(Column()) | column, max_size=max_length).map(Row)


def boards(
    words: _Words = "english", rules: Rules | StrPath | None = None, *, max_turns: int = 20
) -> st.SearchStrategy[Position]:
    """Positions grown by up to `max_turns` legal plays, with a rack from the tiles that are left.

    `words` is a lexicon, the name or path of one, or a collection of words such as a Trie. The racks are
    often chosen to make a word, so that a board grows even from a short list.
    """
    check_number("max_turns", max_turns, 0)
    loaded = rules_of(rules, words)
    start = Position(rules=loaded, lexicon=_lexicon(words, loaded.tiles))
    short_words = graph_of(start.lexicon).words(loaded.rack_size + 1).split(b"\0")

    def grow(turns: int, seed: int) -> Position:
        random = Random(seed)
        position = start
        for _ in range(turns):
            position = _after_a_play(position, short_words, random)
        return _with_random_rack(position, short_words, random)

    # With the same seed, fewer turns give an earlier board of the same game, which makes for good shrinking.
    return st.builds(grow, st.sampled_from(range(max_turns + 1)), st.integers(0, 2**32))


@st.composite
def realistic_rows(
    draw: st.DrawFn, words: _Words = "english", rules: Rules | StrPath | None = None, *, max_turns: int = 20
) -> Row:
    """Rows of the positions that `boards` gives, across or down, spelled as the lexicon's Trie spells."""
    position = draw(boards(words, rules, max_turns=max_turns))
    grid = _grid(position, across=draw(st.booleans()))
    candidates = [_row_from(grid, line, first) for line, first in _starts(grid)]
    touching = [row for row in candidates if any(column != Column() for column in row)]
    return draw(st.sampled_from(touching or candidates))


def _lexicon(words: _Words, tiles: TileSet) -> Lexicon:
    if isinstance(words, Lexicon | str | os.PathLike):
        return Lexicon.load(words, tiles)
    stand_ins = str.maketrans(dict(zip(alphabet_of(tiles).view_letters, tiles.letters, strict=True)))
    return Lexicon.from_words((word.translate(stand_ins) for word in words), tiles)


def _with_random_rack(position: Position, short_words: Sequence[bytes], random: Random) -> Position:
    rules = position.rules
    left = list(state_of(position).unseen + state_of(position).rack)
    random.shuffle(left)
    wanted = random.choice([b"", random.choice(short_words)]) + bytes(random.choice([0, 0, 0, 0, 1, 2]))
    for tile in wanted:  # a word's letters, and blanks, come to the front
        if tile in left:
            left.remove(tile)
            left.insert(0, tile)
    size = rules.rack_size if random.random() < 0.8 else random.randint(1, rules.rack_size)
    return position.with_rack(rules.tiles.decode(left[:size]))


def _after_a_play(position: Position, short_words: Sequence[bytes], random: Random) -> Position:
    """The position after a play from some rack, with no rack left over; or the same if none is found."""
    for _ in range(_TRIES_PER_TURN):
        moves = _with_random_rack(position, short_words, random).moves()
        for bias in (4, 100) if moves else ():  # towards the high scores, away from the exchanges at the end
            move = moves[int(len(moves) * random.random() ** bias)]
            # With no rack, since a rack of just the move's tiles would go out once the bag looks empty.
            if move.kind == "play" and _has_tiles_to_spare(after := position.with_rack("").play(move)):
                return after
    return position


def _has_tiles_to_spare(position: Position) -> bool:
    """Whether the game goes on, whatever rack is dealt next."""
    return not position.is_over and len(state_of(position).unseen) > position.rules.rack_size


_Grid = Sequence[Sequence[str | None]]


def _grid(position: Position, *, across: bool) -> _Grid:
    """The board's rows, or else its columns: a view letter for a tile, "" if empty and None if blocked."""
    layout, letters = position.rules.layout, alphabet_of(position.rules.tiles).view_letters
    squares = [
        None if not multiplier else letters[code & LETTER_MASK] if code else ""
        for code, multiplier in zip(state_of(position).squares, layout.word_multipliers, strict=True)
    ]
    lines = [squares[first : first + layout.width] for first in range(0, len(squares), layout.width)]
    return lines if across else list(zip(*lines, strict=True))


def _starts(grid: _Grid) -> list[tuple[int, int]]:
    """The squares where a word can begin: not blocked, and not just after a tile."""
    return [
        (line, place)
        for line, squares in enumerate(grid)
        for place, square in enumerate(squares)
        if square is not None and not (place and squares[place - 1])
    ]


def _row_from(grid: _Grid, line: int, first: int) -> Row:
    """The row from a square to the edge, or to a blocked square."""

    def run(lines: Iterable[Sequence[str | None]], place: int) -> str:
        return "".join(takewhile(bool, (squares[place] or "" for squares in lines)))

    places = takewhile(lambda place: grid[line][place] is not None, range(first, len(grid[line])))
    return Row(
        Column(
            above=run(reversed(grid[:line]), place)[::-1],
            on=grid[line][place],
            below=run(grid[line + 1 :], place),
        )
        for place in places
    )
