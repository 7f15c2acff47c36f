import threading
from collections import Counter
from itertools import permutations

import pytest

from tests.search.exhaustive import Exhaustive, share
from tests.search.samples import ONE_IN_THE_BAG, THREE_IN_THE_BAG
from tests.search.small_games import ENDINGS, small_game, small_rules
from tests.states import changed
from tilewright import Game, LimitError, Position, PositionError, TilewrightError, analyse, solve_preendgame
from tilewright.control import Control
from tilewright.game.ending import Countdown
from tilewright.game.game import steps_of
from tilewright.game.position import state_of
from tilewright.search.preendgame.root_moves import possible_bags
from tilewright.search.preendgame.scenarios import Finisher
from tilewright.search.preendgame.solver import preendgame_under

STALLING = (
    "7W3BAGH/7E1Q1I3/6SATIATES1/7V3T3/2IRID1E2MEWL1/5ZORI1I1OU1/4FOH3O1XIS/7PONCY1TO/2J3KAF1E3U/"
    "1BUTyrIN1ON3T/2M4A1EE3I/2P4C6E/2Y3REGLUED1S/7A7/7N7 AEEGLRV/{} 383/377 5"
)
CLOSE = (
    "11B2Y/1O9E2U/1UPHAND4T2G/1T2c6O1YA/1P2E5JIBER/1E2Q4ZOL1XI/1E2UNCUTE4E/1R2I2MIAOW3/"
    "1s1DA4LOERIE/2WIS6I3/2HO7R3/2OR7D3/2MI2VAGARIES1/3T7E3/3E2KAVALS3 FGLNNNS/ 427/412 0"
)
TWO_BLANKS_UNSEEN = (
    "5ATTAINED2/LODGED5X3/10ZEK2/7PICArOON/7I3G3/7V3Y3/6PO7/3INWIT7/6L4C3/6SH2WOO2/5ONERIER3/VERDURES3BOMA/"
    "6R4E3/1TALAQS1JUMART1/BELIE6U3 AEFNSST/ 393/402 0 "
    "ld crossplay; bdn crossplay; bb 40; cr void; etl 1; mcnz 0;"
)


@pytest.mark.parametrize("free_letters", [False, True])
@pytest.mark.parametrize("ending", ENDINGS)
def test_one_in_the_bag_equals_an_exhaustive_search(ending, free_letters):
    setting = small_rules(ending, rack_size=2, free_letters=free_letters, blanks=int(not free_letters))
    for seed in range(2):
        position = changed(small_game(setting, seed, bag_size=1).position, scores=(seed * 3, 0))
        plain = Exhaustive()
        result = solve_preendgame(position, threads=1 + seed)
        assert (result.proven, result.note) == (True, "")
        assert {each.move for each in result.candidates} == set(position.moves())
        for each in result.candidates:
            margins = plain.margins(position, each.move)
            win, margin = plain.merit(position, margins)
            assert each.proven
            assert (each.win, each.spread) == pytest.approx((win, margin - seed * 3))
            found = {draw.tiles + draw.left: draw.spread + seed * 3 for draw in each.draws}
            assert found == {position.rules.tiles.decode(tile): value for tile, value in margins.items()}
        figures = [(each.win, each.spread) for each in result.candidates]
        assert figures == sorted(figures, reverse=True)

        few = solve_preendgame(position, candidates=2, threads=1)
        assert few.proven
        assert [(each.win, each.spread) for each in few.candidates] == figures[:2]


@pytest.mark.parametrize("ending", ["both limits", "one strike", "last turns with leftovers"])
def test_two_in_the_bag_equals_an_exhaustive_search(ending):
    seed = len(ending)
    game = small_game(small_rules(ending, rack_size=2, blanks=0), seed, bag_size=2)
    position, plain = changed(game.position, scores=(0, seed % 4)), Exhaustive()
    result = solve_preendgame(position, threads=1 + seed % 2)
    assert (result.proven, result.note) == (True, "")
    assert {each.move for each in result.candidates} == set(position.moves())
    assert any(len(each.move.tiles) == 1 for each in result.candidates)
    for each in result.candidates:
        win, margin = plain.merit(position, plain.margins(position, each.move))
        assert (each.proven, each.win, each.spread) == (
            True,
            pytest.approx(win),
            pytest.approx(margin + seed % 4),
        )


def test_where_tiles_may_be_exchanged_only_what_is_exact_is_proven():
    position = small_game(
        small_rules("box", rack_size=2, blanks=0, exchange_minimum=1), 3, bag_size=2
    ).position
    result, plain = solve_preendgame(position, candidates=100, threads=1), Exhaustive()
    for each in result.candidates:
        assert not each.sampled
        assert sum(draw.chance for draw in each.draws) == pytest.approx(1)
        if each.move.kind == "play" and len(each.move.tiles) == 2:
            assert each.proven
            for draw in each.draws:
                margin = plain.margin(position, each.move, position.rules.tiles.encode(draw.tiles))
                assert (draw.win, draw.spread) == (share(margin), margin - state_of(position).lead)
        else:
            assert not each.proven or position.scoreless_turns == 2
    assert "leaves tiles in the bag" in result.note


@pytest.mark.parametrize("other", ["", "AADDLNN"])
def test_a_pass_that_ends_the_game_is_settled_at_once(other):
    position = Position.from_cgp(STALLING.format(other))
    at_once, searched = analyse(position, seconds=0), analyse(position, effort="quick")
    for result in at_once, searched:
        assert (result.best.win, result.best.proven, result.proven) == (1, True, True)
    assert at_once.best.move.kind == "pass"
    # Only a play that is proven to win by more may displace it, and that takes knowing the other rack.
    assert searched.best.move.kind == ("play" if other else "pass")
    assert (searched.best.spread > at_once.best.spread) == bool(other)


def test_no_move_is_listed_below_a_lower_chance():
    for nodes in 500, 12_000:
        state = state_of(Position.from_cgp(THREE_IN_THE_BAG))
        wins = [each.win for each in preendgame_under(state, Control(), candidates=8, nodes=nodes).candidates]
        assert len(wins) == 8 and wins == sorted(wins, reverse=True)


def test_the_limit_on_work_holds_from_the_first_step_with_two_blanks_unseen(monkeypatch):
    solvers, start = [], Finisher.__init__
    monkeypatch.setattr(
        Finisher, "__init__", lambda self, *given: solvers.append(given[1]) or start(self, *given)
    )
    state = state_of(Position.from_cgp(TWO_BLANKS_UNSEEN))
    result = preendgame_under(state, Control(), candidates=3, nodes=1000)
    assert 1000 <= solvers[0].work < 10_000 and not result.proven


@pytest.mark.parametrize("seed", range(4))
def test_tiles_known_to_be_on_the_other_rack_are_not_drawn(seed):
    game = small_game(small_rules("box", rack_size=2), seed, bag_size=1)
    blind, table = solve_preendgame(game.position), steps_of(game)[-1].table
    by_tile = {(each.move, draw.tiles): draw for each in blind.candidates for draw in each.draws}
    for known in table.racks[1], table.racks[1][:1]:
        position = changed(game.position, racks=(table.rack, known))
        loose = position.rules.tiles.decode(state_of(position).loose)
        for each in solve_preendgame(position).candidates:
            assert {draw.tiles + draw.left for draw in each.draws} == set(loose)
            if each.move.kind == "play":
                spreads = [by_tile[each.move, tile].spread for tile in loose]
                assert (each.proven, each.spread) == (True, pytest.approx(sum(spreads) / len(spreads)))


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_each_bag_is_listed_once_and_the_first_few_are_fair(size):
    unseen = bytes(range(7 + size))
    bags = possible_bags(unseen, size)
    assert sorted(bags) == sorted(map(bytes, permutations(unseen, size)))
    assert Counter(b"".join(bags[: len(unseen)])) == dict.fromkeys(unseen, size)


def test_with_no_time_the_answer_is_static_and_says_so():
    result = solve_preendgame(Position.from_cgp(THREE_IN_THE_BAG), seconds=0, include=["pass"])
    assert [each.move.kind for each in result.candidates] == ["play", "pass"]
    assert all(0 < each.win < 1 and not each.proven and not each.draws for each in result.candidates)
    assert not result.proven
    assert "static equity" in result.note


def test_progress_is_reported_and_can_stop_the_search():
    stop = threading.Event()

    def progress(so_far):
        if len(so_far.candidates) == 4 and all(each.draws for each in so_far.candidates):
            stop.set()

    position = Position.from_cgp(ONE_IN_THE_BAG)
    result = solve_preendgame(position, candidates=3, include=["pass"], progress=progress, stop=stop)
    for each in result.candidates:
        assert sorted(draw.tiles + draw.left for draw in each.draws) == sorted(set(position.unseen))
        assert not (each.move.kind == "pass" and each.proven)


def test_positions_that_are_no_preendgames_are_refused():
    position = Position.from_cgp(ONE_IN_THE_BAG)
    for other, words in [
        (Position(rack="AEINRST"), "not 86"),
        (Game(players=3, seed=1).position, "two players"),
        (position.with_rack(position.rack[:5]), "a rack holds 7"),
        (changed(position, countdown=Countdown(6)), "game is over"),
        (small_game(small_rules("box"), 0).position, "bag is empty"),
    ]:
        with pytest.raises(PositionError, match=words):
            solve_preendgame(other)
    with pytest.raises(TilewrightError, match="candidates"):
        solve_preendgame(position, candidates=0)
    with pytest.raises(LimitError, match="memory"):
        solve_preendgame(position, memory_mb=10**9)


def test_a_real_position_is_proven_without_valuing_every_move():
    control = Control()
    result = preendgame_under(
        state_of(Position.from_cgp(CLOSE)),
        control,
        candidates=2,
        nodes=1_000_000,
        progress=lambda so_far: so_far.proven and control.finish(),
    )
    assert (result.proven, result.candidates[0].win) == (True, 5 / 16)
    assert result.note.startswith("Spreads were compared for")
