import json
import random
import threading
from pathlib import Path
from string import ascii_uppercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import scavenge_baseline as baseline
from tests.scavenge.oracle import check_play, highs_score, odd_game, tile_set
from tilewright.errors import FormatError, LimitError, TilewrightError
from tilewright.rules.ruleset import Rules
from tilewright.scavenge import SOLVERS, deal, solve, take_word, valid_words
from tilewright.scavenge.hand import Hand
from tilewright.scavenge.simple import plain_best
from tilewright.words.lexicon import Lexicon

CASES = list(
    map(json.loads, (Path(__file__).parents[1] / "fixtures/scavenge.jsonl").read_text().splitlines())
)


def proven(hand, lexicon):
    lexicon = Lexicon.load(lexicon)
    solution = solve(hand, lexicon=lexicon, seconds=60)
    check_play(solution, hand, lexicon)
    assert solution.optimal
    return solution.score


def of_length(*lengths):
    return Lexicon.from_words(word for word in Lexicon.load("english-d1") if len(word) in lengths)


def test_closefloor():
    greedy = solve("closefloor", "greedy", lexicon="english-d2")
    assert (greedy.words, greedy.score, greedy.unused, greedy.optimal) == (("FORCE", "SO"), 12, "LLO", False)
    assert solve("CLOSEFLOOR", "sBrute", lexicon="english-d2").words == ("CLOSE", "FLOOR")
    assert solve("CLOSEFLOOR", "nBrute", lexicon="english-d4").words == ("CLOSE", "FLOOR")
    assert proven("CLOSEFLOOR", "english-d2") == 15


def test_the_brute_forces_miss_a_repeated_word():
    scores = {solver: solve("OFOFOF", solver, lexicon="english-d4").score for solver in SOLVERS}
    assert scores == {"greedy": 15, "nBrute": 5, "sBrute": 5, "best": 15}
    assert not solve("OFOFOF", "sBrute", lexicon="english-d4").optimal


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['lexicon']}-{len(case['hand'])}")
def test_known_answers(case):
    assert proven(case["hand"], case["lexicon"]) == case["best"]


@settings(max_examples=150)
@given(
    st.text("ABCDE?", min_size=1, max_size=9),
    st.lists(st.text("ABCDE", min_size=1, max_size=4), min_size=1, max_size=7),
    st.lists(st.integers(0, 5), min_size=5, max_size=5),
)
def test_the_solvers_on_small_games(text, words, values):
    lexicon = Lexicon.from_words(words, tile_set(values))
    results = {solver: solve(text, solver, lexicon=lexicon) for solver in SOLVERS}
    hand = Hand.read(text, lexicon.tiles)
    best = hand.spend_all(plain_best(hand, lexicon)).score
    assert (results["best"].score, results["best"].optimal) == (best, True)
    assert results["nBrute"].words == results["sBrute"].words
    for solution in results.values():
        check_play(solution, text, lexicon)
        assert solution.score <= best <= solution.bound


@pytest.mark.parametrize("seed", range(16))
def test_best_equals_the_plain_search_on_deals(seed):
    lexicon = Lexicon.load("english-d2")
    text = deal(7 + seed % 4, seed=seed)
    hand = Hand.read(text, lexicon.tiles)
    assert proven(text, lexicon) == hand.spend_all(plain_best(hand, lexicon)).score


@pytest.mark.parametrize("seed", range(8))
def test_greedy_always_takes_a_top_word(seed):
    lexicon = Lexicon.load("english-d2")
    text = deal(14, seed=seed) + "?" * (seed % 3)
    for word in (*solve(text, "greedy", lexicon=lexicon).words, ""):
        hand = Hand.read(text, lexicon.tiles)
        scores = [
            hand.spend(lexicon.tiles.encode(other)).score for other in valid_words(text, lexicon=lexicon)
        ]
        assert hand.spend(lexicon.tiles.encode(word)).score == max(scores, default=0)
        text = take_word(text, word)


@pytest.mark.parametrize("seed", range(6))
def test_best_equals_the_baseline(seed):
    hand = "".join(random.Random(seed).choices(ascii_uppercase, k=20 + 5 * seed))
    expected = baseline.best_score(baseline.anagram_classes("english-d2"), np.array(baseline.counts(hand)))
    assert proven(hand, "english-d2") == expected


@pytest.mark.parametrize("size", [15, 25, 60, 300, 10_000])
@pytest.mark.parametrize("blanks", [1, 2, 12])
def test_best_equals_highs_with_blanks(size, blanks):
    lexicon = Lexicon.load("english-d3")
    hand = "".join(random.Random(size + blanks).choices(ascii_uppercase, k=size - blanks)) + "?" * blanks
    assert proven(hand, lexicon) == highs_score(hand, lexicon)


@pytest.mark.parametrize("seed", range(40))
def test_best_equals_highs_on_odd_games(seed):
    chance = random.Random(seed)
    size, kinds = chance.choice([20, 101, 1003, 10_000]), chance.choice([1, 3, 8, 26, 63])
    hand, lexicon = odd_game(chance, size=size, words=chance.choice([3, 12, 40]), kinds=kinds)
    assert proven(hand, lexicon) == highs_score(hand, lexicon)


@pytest.mark.parametrize(("size", "blanks", "lost"), [(1003, 0, 3), (9999, 0, 4), (1001, 2, 1)])
def test_a_list_of_five_letter_words_leaves_a_remainder(size, blanks, lost):
    """Whole words cannot use every tile; the cheapest to leave are blanks, and then tiles worth 1."""
    lexicon = of_length(5)
    hand = "".join(random.Random(size).choices(list(lexicon), k=size))[:size] + "?" * blanks
    assert proven(hand, lexicon) == Hand.read(hand, lexicon.tiles).value - lost


@pytest.mark.parametrize(
    ("hand", "score"),
    [("?", 0), ("Q", 0), ("?" * 10_000, 0), ("Z" * 10_000, 0), ("Q" * 2000 + "?" * 8000, 20_000)],
)
def test_extreme_hands(hand, score):
    assert proven(hand, "english-d2") == score


def test_the_longest_words_and_highest_values():
    lexicon = Lexicon.from_words(["A" * 64, "A" * 63 + "B"], tile_set([100, 100]))
    assert proven("A" * 9990 + "B" * 9 + "?", lexicon) == 10_000 // 64 * 6400


def test_tiles_of_several_characters():
    lexicon = Lexicon.from_words(["chal", "cal", "llama", "ha"], Rules.load("spanish").tiles)
    solution = solve("[ch][ll]aaal?", lexicon=lexicon)
    assert (solution.words, solution.score, solution.unused) == (("[LL]AmA", "[CH]AL"), 17, "")


def test_the_same_hand_gets_the_same_words():
    hand = deal(200, seed=5)
    assert solve(hand) == solve(hand[::-1].lower())


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_stopped_solver_claims_nothing(solver):
    stop = threading.Event()
    stop.set()
    for limit in ({"stop": stop}, {"seconds": 0}):
        solution = solve("CLOSEFLOOR", solver, lexicon="english-d4", **limit)
        assert (solution.words, solution.bound, solution.optimal) == ((), 15, False)


def test_out_of_time_gives_the_best_so_far_and_a_bound():
    hand, lexicon = odd_game(random.Random(0), size=10_000, words=1, kinds=63)
    chance = random.Random(1)
    words = ["".join(chance.choices(lexicon.tiles.letters[1:], k=chance.randint(20, 30))) for _ in range(400)]
    lexicon = Lexicon.from_words(words, lexicon.tiles)
    solution = solve(hand, lexicon=lexicon, seconds=1)
    check_play(solution, hand, lexicon)
    assert 0 < solution.score < solution.bound


@pytest.mark.parametrize(
    ("solver", "hand", "lexicon"),
    [
        ("nBrute", "SO", "english-d3"),
        ("sBrute", deal(30, seed=1), "english-d0"),
        ("sBrute", deal(500, seed=1), "english-d3"),
    ],
)
def test_a_brute_force_refuses_to_run_for_ages(solver, hand, lexicon):
    with pytest.raises(LimitError, match="use best, or a smaller list"):
        solve(hand, solver, lexicon=lexicon)


@pytest.mark.parametrize(
    ("hand", "options", "error", "message"),
    [
        (" ", {}, FormatError, "empty"),
        ("AB3", {}, FormatError, "no tile '3'"),
        ("A" * 10_001, {}, LimitError, "limit of 10,000"),
        ("AB", {"solver": "magic"}, FormatError, "greedy, nBrute, sBrute, best"),
        ("AB", {"seconds": float("nan")}, TilewrightError, "seconds"),
    ],
)
def test_bad_input(hand, options, error, message):
    with pytest.raises(error, match=message):
        solve(hand, lexicon="english-d4", **options)
