"""What the game knows may break a tie, and never overrules what is clear."""

import pytest

from tests.scan.pictures import POSITION
from tilewright.game.position import state_of
from tilewright.scan.settling import settle
from tilewright.words.lexicon import Lexicon

TILES = POSITION.rules.tiles


def settled(square, chances, lexicon=POSITION.lexicon):
    """The tile chosen for a square that was seen with these chances, when all the others are clear."""
    state, index = state_of(POSITION), square[0] * 15 + square[1]
    seen = [{code: 1.0} for code in state.squares + state.rack]
    seen[index] = {TILES.encode(tile)[0] if tile else 0: chance for tile, chance in chances.items()}
    code = next(iter(settle(POSITION.rules, lexicon, seen)[index]))
    return TILES.decode([code]) if code else ""


@pytest.mark.parametrize(("chance", "expected"), [(0.55, "A"), (0.8, "A"), (0.92, "U"), (0.999, "U")])
def test_the_word_list_only_breaks_a_tie(chance, expected):
    assert settled((7, 2), {"U": chance, "A": 1 - chance}) == expected


def test_two_words_weigh_no_more_than_one():
    assert settled((7, 4), {"U": 0.92, "O": 0.08}) == "U"


def test_a_list_that_lacks_the_boards_words_is_not_asked():
    assert settled((7, 2), {"U": 0.55, "A": 0.45}, Lexicon.from_words(["blazoned"])) == "U"


def test_a_second_q_gives_way():
    assert settled((7, 4), {"Q": 0.95, "O": 0.05}) == "O"


def test_tiles_connect():
    assert settled((0, 13), {"I": 0.9, "": 0.1}) == ""
    assert settled((8, 11), {"": 0.9, "O": 0.1}) == "O"
