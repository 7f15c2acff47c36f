"""The bounded search for the best move against the full list, and the terms of equity."""

import os
from array import array
from dataclasses import replace
from itertools import chain, islice
from random import Random
from statistics import mean

import pytest

import tilewright as tw
from tests.evaluation.positions import (
    MID_GAME,
    invented_games,
    lexicon_for,
    positions_of_game,
    question_of,
    random_valuation,
)
from tests.game.samples import VARIED_PRESETS
from tilewright.evaluation.equity import Ranking, appraise
from tilewright.evaluation.leaves import valuation_of
from tilewright.evaluation.searchers import own_searcher, score_only
from tilewright.game.bridge import compiled_rules
from tilewright.game.move_list import all_plays
from tilewright.game.position import state_of
from tilewright.kernel.constants import ADJUSTMENT_ROWS, DRAW_ROW, EXCHANGE, MAX_KINDS, PLACE
from tilewright.kernel.evaluation.equity import Valuation

POSITIONS = int(os.environ.get("TILEWRIGHT_TEST_POSITIONS", "2000"))


def check_best(position, valuation):
    squares, *situation = question = question_of(position)
    plays = all_plays(state_of(position))
    equities = valuation.equities(plays, *situation, not any(squares), True)
    searcher, count = own_searcher(position.rules, position.lexicon), (1, 2, 3, 20, 20, 150)[len(plays) % 6]
    assert searcher.best(valuation, *question) == (plays[0], max(equities)), position
    assert searcher.top(valuation, *question, count) == list(islice(zip(plays, equities, strict=True), count))


@pytest.mark.parametrize("preset", VARIED_PRESETS)
def test_the_fast_best_moves_are_the_first_of_the_full_list(preset):
    rules, random = tw.Rules.load(preset), Random(preset)
    lexicon, count = lexicon_for(rules), 0
    valuations = [score_only(rules, lexicon), valuation_of(tw.Leaves.default(rules, lexicon), rules, lexicon)]
    valuations += [random_valuation(rules, lexicon, random) for _ in range(4)]
    while count < POSITIONS:
        valuation = random.choice(valuations)
        for position in positions_of_game(rules, lexicon, valuation, count):
            check_best(position, valuation)
            count += 1


@pytest.mark.parametrize("rack_size", range(1, 10))
def test_random_layouts_tile_sets_and_partial_racks(rack_size):
    for position, valuation in invented_games(rack_size, 25):
        check_best(position, valuation)


@pytest.mark.parametrize("rack_size", [1, 3, 7, 9])
def test_the_best_short_play_and_exchange_are_the_first_of_their_kinds(rack_size):
    for position, valuation in invented_games(rack_size, 4):
        squares, *situation = question = question_of(position)
        plays = all_plays(state_of(position))
        equities = valuation.equities(plays, *situation, not any(squares), True)
        most_tiles, firsts = len(plays) % 4, {}
        for play, equity in zip(plays, equities, strict=True):
            if play[0] != PLACE or len(play[4]) <= most_tiles:
                firsts.setdefault(play[0], (play, equity))
        found = own_searcher(position.rules, position.lexicon).best_of_kinds(valuation, *question, most_tiles)
        for (play, equity), first in zip(found, sorted(firsts.values()), strict=True):
            # The list has an order of its own for the moves that tie for first place.
            assert equity == first[1] and (play == first[0] or equity == equities[0]), position


@pytest.mark.parametrize("rack_size", [8, 9])
def test_long_racks_with_real_words(rack_size):
    rules = replace(tw.Rules.load(), rack_size=rack_size)
    lexicon = lexicon_for(rules)
    for seed in range(4):
        valuation = random_valuation(rules, lexicon, Random(seed))
        for position in positions_of_game(rules, lexicon, valuation, seed):
            check_best(position, valuation)


@pytest.mark.parametrize("squares", ["q", "Q", "qQ", "qqqqqqqQ"])
def test_scores_too_large_for_the_bounds(squares):
    """On the largest board, with a premium on every square and the highest value on every tile."""
    random, english = Random(squares), tw.Rules.load().tiles
    layout = tw.Layout.from_rows(["".join(random.choices(squares, k=25)) for _ in range(25)], (12, 12))
    rules = tw.Rules("large", layout, replace(english, values=(0, *[100] * 26)), bingo_bonus=1000)
    lexicon = lexicon_for(rules)
    valuation = random_valuation(rules, lexicon, random, scale=40)
    for position in positions_of_game(rules, lexicon, valuation, 1):
        check_best(position, valuation)


@pytest.mark.parametrize("rack", ["??AEINT", "??QVVWU", "?", "", "SSSSEEE"])
def test_awkward_racks_on_the_full_list(rack):
    for position in tw.Position(rack=rack), tw.Position.from_cgp(MID_GAME).with_rack(rack):
        assert tw.best_move(position) == tw.rank_moves(position)[0].move
        for top in 0, 1, 50, 1000, 1001:
            assert tw.rank_moves(position, top=top) == tw.rank_moves(position)[:top]


def test_a_bad_number_of_top_moves_is_refused():
    with pytest.raises(tw.TilewrightError, match="top"):
        tw.rank_moves(tw.Position(rack="AT"), top=-1)


def test_the_ranking_is_in_order_and_ends_with_the_pass():
    position = tw.Position.from_cgp(MID_GAME)
    ranking = list(tw.rank_moves(position))
    assert [entry.equity for entry in ranking] == sorted((entry.equity for entry in ranking), reverse=True)
    assert {entry.move for entry in ranking} == set(position.moves())
    assert ranking[-1].move.kind == "pass"
    for entry in ranking[::37]:
        assert entry.equity == pytest.approx(entry.move.score + entry.leave_value)
        assert sorted(entry.leave + entry.move.tiles) == sorted(position.rack)
        assert appraise(state_of(position), entry.move) == entry


@pytest.mark.parametrize("preset", ["classic", "catalan"])
def test_summaries_agree_with_the_moves(preset):
    rules = tw.Rules.load(preset)
    lexicon = lexicon_for(rules)
    for position in list(positions_of_game(rules, lexicon, score_only(rules, lexicon), 3))[::6]:
        ranking = Ranking(state_of(position), None, by_equity=False)
        assert ranking.summaries() == [
            {"move": str(entry.move), "score": entry.move.score, "leave": entry.leave, "equity": entry.equity}
            for entry in ranking
        ]


def test_a_vowel_beside_a_double_letter_costs_an_opening_a_little():
    position = tw.Position(rack="ABDERST")
    exposed, safe = (appraise(state_of(position), position.parse_move(text)) for text in ("8H BAD", "8G BAD"))
    assert safe.equity - exposed.equity == pytest.approx(0.7)


@pytest.mark.parametrize("bag", [1, 3, 40])
def test_the_adjustment_for_unseen_tiles_follows_its_formula(bag):
    rules, random = tw.Rules.load(), Random(bag)
    rows = [[random.randint(-300, 300) for _ in range(MAX_KINDS)] for _ in range(ADJUSTMENT_ROWS)]
    compiled = compiled_rules(rules, lexicon_for(rules))
    valuation = Valuation(compiled, adjustment=array("h", chain(*rows)))
    rack, unseen = rules.tiles.encode_rack("?AAEQST"), bytes(random.choices(range(27), k=64))
    for count in range(1, 8):
        means = [int(mean(rows[row][tile] for tile in unseen)) for row in (DRAW_ROW, *rack[count:])]
        exchange = EXCHANGE, 0, 0, 7 - count, rack[:count], 0
        assert valuation.equity(exchange, rack, unseen, bag, False) == min(count, bag) * sum(means)


ENDGAME = (
    "THRO3C6M/3SAZ1O2B2TE/4I2W1DELVER/3GRUMPHIE2WE/4F5Y2ED/4O4JA2D1/4I4OR4/4LAVS2DIKEY/7E2S4/R6l7/"
    "A3BLUEFIN4/P6NA6/I5TAXIING2/SARCONET7/T6EQUATION GL/?AENOOU 396/489 0"
)


def test_with_an_empty_bag_kept_tiles_count_against_and_going_out_gains():
    position = tw.Position.from_cgp(ENDGAME)
    worth = {entry.leave: entry.leave_value for entry in tw.rank_moves(position) if entry.move.kind == "play"}
    assert worth == {"": 2 * 6, "G": -2 * 2 - 10, "L": -2 * 1 - 10}
