"""What makes up for a look that the network never saw: centring, a rack's colour, and the other tiles."""

import numpy as np
import pytest

import tilewright as tw
from tests.scan.pictures import POSITION, SIDE, TILES, box_of, plain_style, saved, screen_of
from tilewright.scan import network
from tilewright.scan.blanks import against_the_rest
from tilewright.scan.centring import Nudge, best_nudge, clarity
from tilewright.scan.classes import NO_VALUE
from tilewright.scan.drawn.board import Tile
from tilewright.scan.sight import look
from tilewright.scan.tiles import Reader

NETWORKS = network.load()


def tiles_seen(screen, down=0.0):
    return look(screen.picture, NETWORKS.squares, [box_of(screen, *at).moved(0, down * SIDE) for at in TILES])


def test_boxes_that_are_off_their_tiles_are_moved_back():
    screen = screen_of()
    assert best_nudge(screen.picture, NETWORKS.squares, tiles_seen(screen), Nudge._fields) is None
    off = tiles_seen(screen, -0.18)
    nudge = best_nudge(screen.picture, NETWORKS.squares, off, ("down", "across"))
    assert nudge.down > 0
    assert clarity(look(screen.picture, NETWORKS.squares, [nudge.of(sight.box) for sight in off])) > 0.95


def test_one_outlined_tile_is_enough_to_find_the_rack(monkeypatch):
    monkeypatch.setattr("tilewright.scan.rack._Outlines.row_of", lambda _, box: [box])
    assert sorted(tw.read_picture(saved(screen_of(shape="phone").picture)).rack) == sorted(POSITION.rack)


def test_tall_letters_do_not_change_the_colour_of_their_tiles():
    sights = tiles_seen(screen_of(style=plain_style(height=0.68, shift=(0, 0), shows_values=False)))
    assert np.mean([sight.has_colour_of(sights[:1]) for sight in sights]) > 0.9


@pytest.mark.parametrize(
    ("own", "others", "expected"), [(0.8, 1e-6, "e"), (0.4, 1e-6, "E"), (0.97, 0.5, "E"), (0.9999, 0.5, "e")]
)
def test_a_missing_value_is_weighed_against_the_other_tiles(own, others, expected):
    (sight,) = look((screen := screen_of()).picture, NETWORKS.squares, [box_of(screen, 7, 6)])

    def lacking(chance):
        return sight._replace(value=np.float32([0, 1 - chance, *[0] * (NO_VALUE - 2), chance]))

    weighed = against_the_rest([lacking(own), *[lacking(others)] * 20])[0]
    tiles = POSITION.rules.tiles
    assert tiles.decode([next(iter(Reader(tiles, NETWORKS.letters, True).on_board(weighed)))]) == expected


def test_the_word_list_tells_a_small_l_from_an_i():
    upright = Tile("I", 1, is_blank=True)
    screen = screen_of(
        style=plain_style(blank_mark=""), tiles={**TILES, (7, 1): upright, (5, 7): Tile("S", 1)}
    )
    reading = tw.read_picture(saved(screen.picture))
    assert (reading.draft.board[7][1], (7, 1) in reading.doubtful) == ("l", True)
