import threading
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

import tilewright as tw
from tests.records.samples import TINY
from tilewright.game.position import position_of, state_of

BOARD = "15/15/15/15/15/15/15/3ZERDA7/15/15/15/15/15/15/15"


def position(racks="CELNOOT/"):
    return tw.Position.from_cgp(f"{BOARD} {racks} 0/50 0")


def reply_with(start, move, rack):
    """By whole positions, with the mover's rack unknown to the opponent."""
    after = state_of(start.play(move))
    return tw.best_move(position_of(replace(after, racks=(start.rules.tiles.encode_rack(rack), b""))))


@pytest.mark.parametrize("move", ["F4 CONTROLE", "D8 ZONE", "pass", "exchange OO"])
def test_a_known_rack_gives_its_best_move(move):
    start = position("CELNOOT/AEINRST")
    (found,), best = tw.replies(start, move), reply_with(start, move, "AEINRST")
    assert (found.racks, found.exact, found.score, found.score_error) == (1, True, best.score, 0)
    assert found.bingos == best.is_bingo
    hot = {(row, column) for row in range(15) for column in range(15) if found.heat[row][column] == 1}
    assert hot == {(row, column) for row, column, _ in best.placements}
    lane = f"row {best.row + 1}" if best.across else f"column {'ABCDEFGHIJKLMNO'[best.column]}"
    assert [(each.lane, each.points) for each in found.lanes] == [(lane, best.score)]


def test_the_rest_of_a_rack_is_drawn_evenly():
    start = position("CELNOOT/AEINRS")
    tiles = Counter(start.unseen) - Counter("AEINRS")
    by_tile = {tile: reply_with(start, "D8 ZONE", "AEINRS" + tile) for tile in tiles}
    (found,) = tw.replies(start, ["D8 ZONE"], racks=2000)
    assert not found.exact and 0 < found.score_error < 1
    exact = mean(by_tile[tile].score for tile in tiles.elements())
    assert found.score == pytest.approx(exact, abs=3 * found.score_error)
    assert found.bingos == pytest.approx(mean(by_tile[tile].is_bingo for tile in tiles.elements()), abs=0.02)
    assert sum(lane.points for lane in found.lanes) == pytest.approx(found.score, abs=0.1)


def test_every_move_faces_the_same_racks():
    passed, swapped, played = tw.replies(position(), ["pass", "exchange OO", "D8 ZONE"], racks=50, seed=3)
    assert (passed.score, passed.heat) == (swapped.score, swapped.heat)
    assert tw.replies(position(), "D8 ZONE", racks=50, seed=3) == [played]
    assert tw.replies(position(), "D8 ZONE", racks=50, seed=4) != [played]


def test_a_move_that_ends_the_game_has_no_replies():
    start = tw.Position(TINY, rack="ACT").play("8G CAT").with_rack("DOE")
    out, stays = tw.replies(start, ["I8 TOED", "I8 TO"])
    assert (out.racks, out.score, out.lanes) == (0, 0, ())
    assert (stays.racks, stays.exact, stays.score) == (1, True, tw.best_move(start.play("I8 TO")).score)
    with pytest.raises(tw.PositionError, match="over"):
        tw.replies(start.play("I8 TOED"), "pass")


def test_a_stop_leaves_figures_and_bad_input_is_named():
    stop = threading.Event()
    stop.set()
    assert [each.racks for each in tw.replies(position(), ["pass", "D8 ZONE"], stop=stop)] == [2, 2]
    with pytest.raises(tw.TilewrightError, match="racks"):
        tw.replies(position(), "pass", racks=0)
    with pytest.raises(tw.IllegalMoveError, match="no X"):
        tw.replies(position(), "H8 AX")
