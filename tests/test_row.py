from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import FormatError, Lexicon, Position, Trie, pick, testing
from tilewright.row import Column, Row, all_moves, moves

RACK = "aeinstr"
OPEN = [Column()] * 8
CROSSED = [*OPEN[:5], Column(above="d", below="cent"), Column(above="o"), Column(above="g")]
FILLED = [*OPEN[:2], Column(on="a"), Column(on="t", below="alk"), *CROSSED[4:]]


def is_legal(words, word, n, rack, row):
    """The rules of a move, checked square by square."""
    if not 2 <= len(word) <= len(row) or (len(word) < len(row) and row[len(word)].on):
        return False
    placed = 0
    for letter, column in zip(word, row, strict=False):
        if column.on:
            if letter != column.on:
                return False
            continue
        placed += 1
        found, rack = pick(rack, letter if letter in rack else "?")
        if not found or (
            (column.above or column.below) and column.above + letter + column.below not in words
        ):
            return False
    return placed == n > 0


def brute_force(words, n, rack, row):
    return Trie.from_words(word for word in words if is_legal(words, word, n, rack, row))


SHORT_WORDS = ["".join(letters) for length in range(6) for letters in product("ab", repeat=length)]
dense_lists = st.sets(st.sampled_from(SHORT_WORDS)).map(lambda gaps: Trie.from_words(set(SHORT_WORDS) - gaps))


@settings(max_examples=100)
@given(
    dense_lists | testing.tries("ab", well_formed=False, minimal=False),
    testing.racks("ab"),
    testing.rows("ab"),
)
def test_moves_against_brute_force(words, rack, row):
    expected = [set(brute_force(set(words), n, rack, row)) for n in range(-1, 10)]
    results = [moves(words, n, rack, row) for n in range(-1, 10)]
    assert list(map(set, results)) == expected
    assert all(result.well_formed() and result.minimal() for result in results)
    assert set(all_moves(moves, words, rack, row)) == set().union(*expected)


@settings(max_examples=10)
@given(testing.realistic_rows("english-d0", max_turns=10), testing.racks("aeinstr"))
def test_moves_on_realistic_rows(row, rack):
    words = Lexicon.load("english-d0").trie
    candidates = list(words.filter_playables(rack + "".join(column.on or "" for column in row)))
    legal = {word for word in candidates for n in range(8) if is_legal(words, word, n, rack, row)}
    assert set(all_moves(moves, words, rack, row)) == legal


def test_an_empty_row_gives_the_anagrams():
    english = Lexicon.load("english")
    found = list(moves(english.trie, 7, RACK, OPEN))
    assert len(found) == 11 and "nastier" in found
    assert all(sorted(word) == sorted(RACK) for word in found)
    assert Position(rack=RACK).parse_move("8H NASTIER").score == 66


@pytest.mark.parametrize("others", [[], ["decent"], ["or"], ["decent", "or"]])
def test_new_tiles_must_make_cross_words(others):
    found = moves(Trie.from_words(["nastier", *others]), 7, RACK, CROSSED)
    assert list(found) == ["nastier"] * (len(others) == 2)


@pytest.mark.parametrize("others", [[], ["talk"]])
def test_old_words_are_not_checked(others):
    words = Trie.from_words(["state", *others])
    assert [n for n in range(8) if "state" in moves(words, n, RACK, FILLED)] == [3]


def test_where_a_word_ends():
    words = Trie.from_words(["a", "at", "ate", "s", "st", "sta", "stat"])
    assert list(moves(words, 2, RACK, FILLED)) == ["stat"]
    assert list(moves(words, 2, RACK, OPEN[:2])) == ["at", "st"]
    assert not moves(words, 3, RACK, OPEN[:2])
    assert not moves(words, 1, RACK, OPEN)
    assert not moves(words, 0, RACK, FILLED[2:])
    assert not moves(words, 1, RACK, [])


def test_tiles_on_the_row_are_not_on_the_rack():
    words, row = Trie.single("aa"), [Column(on="a"), Column()]
    assert [rack for rack in ("", "a", "b", "?") if moves(words, 1, rack, row)] == ["a", "?"]


def test_all_moves_takes_any_generator():
    assert list(all_moves(brute_force, {"at", "state", "zoo"}, iter(RACK), OPEN)) == ["at"]
    assert list(all_moves(lambda words, n, rack, row: Trie.single(str(n)), None, "ab?", [])) == [
        "1",
        "2",
        "3",
    ]


def test_a_row_draws_itself():
    assert str(Row(FILLED)).split("\n") == [
        "           d o g",
        "|. . a t . . . .|",
        "       a   c",
        "       l   e",
        "       k   n",
        "           t",
    ]
    assert str(Row()) == "||"


def test_a_column_holds_one_letter():
    assert Column(on="") == Column()
    for tile in ("ab", "?"):
        with pytest.raises(FormatError):
            Column(on=tile)


def test_words_that_are_no_trie_are_refused_with_the_remedy():
    with pytest.raises(TypeError, match=r"not Lexicon: see Lexicon\.trie"):
        moves(Lexicon.load("english-d4"), 2, RACK, OPEN)
