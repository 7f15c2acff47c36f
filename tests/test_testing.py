"""The strategies give what they promise, and reach the cases that they are for."""

import importlib
import re
import sys

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from tilewright import Lexicon, Rules, Trie, testing
from tilewright.game.position import state_of

FEW_WORDS = ["at", "ate", "eat", "tea", "teas", "sat", "seat", "east", "as", "ta", "state"]


def reaches(strategy, condition):
    return find(strategy, condition, settings=settings(phases=[Phase.generate])) is not None


@given(testing.tries("xy", max_length=3), testing.tries(minimal=False), testing.tries(well_formed=False))
def test_tries_keep_what_is_not_turned_off(sound, unpruned, unsorted):
    assert sound.well_formed() and sound.minimal() and unpruned.well_formed() and unsorted.minimal()
    assert all(re.fullmatch("[xy]{0,3}", word) for word in sound)


def test_awkward_cases_are_reached():
    assert reaches(testing.tries(well_formed=False), lambda trie: not trie.well_formed())
    assert reaches(testing.tries(minimal=False), lambda trie: not trie.minimal())
    assert reaches(testing.patterns(), lambda pattern: None in pattern and any(pattern))
    assert reaches(testing.racks(), lambda rack: "?" in rack)
    assert reaches(testing.rows(), lambda row: any(column.above and column.below for column in row))


@settings(max_examples=20)
@given(testing.boards(FEW_WORDS, max_turns=8))
def test_boards_hold_only_the_given_words(position):
    assert not position.invalid_words and position.rack
    assert set(position.lexicon) == {word.upper() for word in FEW_WORDS}


@pytest.mark.parametrize("rule", ["", "last_turns = true"])
@settings(max_examples=5)
@given(st.data())
def test_boards_stop_growing_before_the_game_ends(rule, data):
    rules = Rules.from_toml(f'rack_size = 3\ntiles.set = "A 4/1, E 2/1, S 2/1, T 4/1"\n{rule}')
    position = data.draw(testing.boards(FEW_WORDS, rules).filter(lambda each: any(state_of(each).squares)))
    assert position.moves() and not position.is_over


def test_boards_grow_even_from_a_few_words():
    assert reaches(
        testing.boards(Trie.from_words(FEW_WORDS)), lambda p: sum(map(bool, state_of(p).squares)) > 15
    )
    assert reaches(testing.realistic_rows(FEW_WORDS), lambda row: any(c.above and c.below for c in row))
    assert reaches(testing.boards([]), lambda position: not any(state_of(position).squares))


@settings(max_examples=20)
@given(testing.realistic_rows(FEW_WORDS, "wwf", max_turns=8))
def test_the_cross_words_of_realistic_rows_are_words(row):
    assert 1 <= len(row) <= 15
    for column in row:
        runs = [column.above + column.on + column.below] if column.on else [column.above, column.below]
        assert all(len(run) < 2 or run in FEW_WORDS for run in runs)


def test_a_lexicons_view_is_a_word_list_too():
    tiles = Rules.load("spanish").tiles
    view = Lexicon.from_words(["ocho", "chorro"], tiles).trie
    assert reaches(testing.realistic_rows(view, "spanish"), lambda row: tiles.to_view("ch") in str(row))


def test_a_clear_message_without_hypothesis(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    monkeypatch.delitem(sys.modules, "tilewright.testing")
    with pytest.raises(ImportError, match="needs Hypothesis: install it with"):
        importlib.import_module("tilewright.testing")
