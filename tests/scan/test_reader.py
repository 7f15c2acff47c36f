import io
import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image

import tilewright as tw
from tests.scan.pictures import (
    POSITION,
    TILES,
    box_of,
    families,
    kinds,
    plain_style,
    position_for,
    saved,
    screen_of,
    smudged,
)
from tilewright.game.position import state_of
from tilewright.scan.drawn.board import Tile
from tilewright.scan.drawn.games import any_position, example, scene_of, shuffled


def read(screen, **options):
    return tw.read_picture(saved(screen.picture), **options)


@pytest.mark.parametrize(
    ("rules", "shape"),
    [
        ("classic", "desktop"),
        ("super", "crop"),
        ("wwf-11", "phone"),
        ("crossplay", "phone"),
        ("wordfeud-swedish", "phone"),
    ],
)
def test_a_game_in_a_random_style_is_read_and_recognised(rules, shape):
    position = position_for(rules, seed=5)
    reading = tw.read_picture(saved(example(len(rules), families(), position, shape=shape).picture))
    wrong = {tuple(at) for at in np.argwhere(np.array(reading.draft.board) != np.array(position.board))}
    assert wrong <= set(reading.doubtful)
    assert (reading.rules, reading.draft.rack) == (position.rules, position.rack)
    assert len(wrong) <= 2
    assert len(reading.doubts) <= 8
    assert reading.scores in (None, position.scores)


@pytest.mark.parametrize("rules", ["catalan", "spanish", "polish", "turkish", "slovene"])
def test_every_letter_of_a_language_is_read(rules):
    tiles = tw.Rules.load(rules).tiles
    draft = tw.Draft(rules, [])
    for index, letter in enumerate(
        letter for letter, count in zip(tiles.letters, tiles.counts, strict=True) if count
    ):
        if index:
            draft = draft.with_tile(6 + index // 15, index % 15, tiles.decode([tiles.letters.index(letter)]))
    reading = read(screen_of(draft.to_position()), lexicon=[])
    assert (reading.rules.name, reading.draft.board) == (rules, draft.board)


def test_the_json_has_its_fixed_keys_and_a_cgp_that_reads_back():
    screen = screen_of()
    reading = read(screen)
    answer = json.loads(json.dumps(reading.as_dict()))
    assert answer["board"][5] == ".F..F..s......."
    assert answer["premiums"][0] == "=.?'...?...'..="
    assert (sorted(answer["rack"]), answer["rules"], answer["doubtful"]) == (sorted("?BCEITV"), "classic", [])
    assert tw.Position.from_cgp(answer["cgp"]).board == POSITION.board
    assert (answer["rule_file"], answer["scores"], answer["size"]) == (None, None, list(screen.picture.size))
    assert answer["box"] == pytest.approx(screen.board, abs=2)
    assert list(reading.rack) == [tile.letter for tile in scene_of(state_of(POSITION), Random(0)).rack]
    assert kinds(reading) == {"picture_scores"}


@pytest.mark.parametrize(
    "look",
    [
        {"blank_mark": "", "blank_is_zero": True},
        {"blank_mark": ""},
        {"blank_mark": "disc"},
        {"shows_values": False},
    ],
)
def test_each_way_of_showing_a_blank(look):
    reading = read(screen_of(style=plain_style(**look)))
    assert (reading.draft.board, reading.draft.rack) == (POSITION.board, POSITION.rack)
    assert ("picture_no_values" in kinds(reading)) == ("shows_values" in look)


def test_a_random_board_keeps_its_own_squares():
    position = any_position(shuffled(tw.Rules.load("wordfeud-swedish"), Random(1)), Random(5))
    screen = screen_of(position)
    for reading in read(screen), read(screen, rules="wordfeud-swedish"):
        assert (reading.rules.tiles, reading.rules.bingo_bonus) == (position.rules.tiles, 40)
        assert reading.draft.board == position.board
        shown = zip(sum(position.board, ()), "".join(position.rules.layout.rows), strict=True)
        assert "".join(reading.rules.layout.rows) == "".join(
            "." if tile else symbol for tile, symbol in shown
        )
        assert "picture_own_squares" in kinds(reading)
        assert tw.Rules.from_toml(reading.as_dict()["rule_file"]) == reading.rules


def test_the_name_of_a_game_leaves_its_language_to_the_tiles_or_the_list():
    screen = screen_of(position_for("wordfeud-swedish", seed=5))
    assert read(screen, rules="wordfeud").rules.name == "wordfeud-swedish"
    forced = read(screen, rules="wordfeud", lexicon=[])
    assert (forced.rules.name, "picture_values" in kinds(forced)) == ("wordfeud", True)


def test_unlabelled_squares_of_no_preset_need_their_rules():
    rules = replace(shuffled(POSITION.rules, Random(2)), name="ours")
    style = plain_style()
    style.squares.labels = {}
    screen = screen_of(style=style, premiums=rules.layout.rows)
    with pytest.raises(tw.PictureError, match="no labels"):
        read(screen)
    assert read(screen, rules=rules).rules == rules
    assert "picture_other_squares" in kinds(read(screen, rules="classic"))


def test_an_empty_board_has_no_tile_on_its_logo():
    style = plain_style()
    style.squares.start = "blocks"
    reading = read(screen_of(tw.Position("crossplay", rack="AEQRST?"), style=style, seed=1))
    assert reading.draft.to_position() == tw.Position("crossplay", rack="AEQRST?")
    assert reading.scores == (0, 0)


def test_a_smudged_tile_is_in_doubt_with_its_box_in_the_upright_picture():
    screen = smudged()
    box = box_of(screen, 9, 1)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    reading = tw.read_picture(saved(screen.picture.rotate(90, expand=True), "JPEG", quality=90, exif=exif))
    (doubt,) = reading.doubts
    assert (doubt.kind, doubt.place, reading.doubtful) == ("tile", "B10", ((9, 1),))
    assert doubt.box == pytest.approx(box, abs=2)
    assert Image.open(io.BytesIO(doubt.crop)).size == (96, 96)
    assert doubt.choices[0] == reading.draft.board[9][1]
    assert len(doubt.choices) > 1
    assert reading.draft.with_tile(9, 1, "Q").board == POSITION.board


def test_what_is_clear_is_kept_and_what_cannot_be_is_in_doubt():
    changes = {(7, 2): Tile("U", 1), (0, 2): Tile("P", 8), (0, 13): Tile("A", 1)}
    reading = read(screen_of(tiles={**TILES, **changes}), rules="classic")
    assert [reading.draft.board[row][column] for row, column in changes] == ["U", "P", "A"]
    assert "BLUZONED" in reading.draft.invalid_words
    reasons = {doubt.place: doubt.reason for doubt in reading.doubts}
    assert reasons == {"C1": "it shows another value", "N1": "the tiles do not join up"}


@pytest.mark.parametrize("rack", ["", "?", "VI"])
def test_a_short_rack_is_said(rack):
    reading = read(screen_of(tw.Position(rack=rack), tiles=TILES))
    assert sorted(reading.rack) == sorted(rack)
    assert "picture_rack" in kinds(reading)


@pytest.mark.parametrize("names_us", [True, False])
def test_scores_are_given_only_if_it_is_clear_whose_they_are(names_us):
    screen = next(
        screen for seed in range(20) if (screen := screen_of(shape="phone", seed=seed)).names_us == names_us
    )
    reading = read(screen)
    assert sorted(reading.shown_scores) == [276, 321]
    assert (reading.scores, reading.draft.scores) == (((276, 321),) * 2 if names_us else (None, (0, 0)))
    assert ("picture_scores" in kinds(reading)) != names_us


def test_misread_labels_in_a_presets_places_leave_it_the_presets_layout():
    rows = list(POSITION.rules.layout.rows)
    for index in 0, 2, 3, 6, 14:
        rows[index] = rows[index].replace("d", "q")
    rows[0] = rows[0].replace("T", "Q", 1)
    reading = read(screen_of(premiums=rows))
    pairs = zip("".join(rows), "".join(POSITION.rules.layout.rows), strict=True)
    changed = {divmod(index, 15) for index, (drawn, usual) in enumerate(pairs) if drawn != usual} - set(TILES)
    assert len(changed) > 7
    assert (reading.rules, kinds(reading)) == (POSITION.rules, {"picture_scores"})
    assert changed <= set(reading.doubtful)


def test_all_of_too_many_blanks_are_in_doubt():
    reading = read(screen_of(tiles={**TILES, (7, 2): TILES[5, 7]._replace(letter="A")}))
    blanks = {"H6", "C8", f"rack tile {reading.rack.index('?') + 1}"}
    assert blanks <= {doubt.place for doubt in reading.doubts}


def test_a_blank_in_a_short_rack_is_in_doubt():
    reading = read(screen_of(tw.Position(rack="?VIC"), tiles=TILES))
    assert [(doubt.kind, doubt.choices[0]) for doubt in reading.doubts] == [("rack", "?")]


def test_wrong_rules_are_answered_with_the_game_that_shows():
    notices = read(screen_of(), rules="wwf").notices
    assert any(notice.endswith("looks like a game of classic") for notice in notices)


def test_a_start_that_looks_like_a_letter_does_not_tell_the_language():
    reading = read(screen_of(tw.Position(rack="AEINRST"), tiles={(7, 7): Tile("Å", 4)}))
    assert (reading.rules.name, reading.doubtful) == ("classic", ((7, 7),))


def test_a_blank_beside_something_that_covers_the_board_is_in_doubt():
    screen = screen_of()
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8))
    screen.picture.paste(noise.resize((48, 48)), tuple(map(round, box_of(screen, 5, 8)[:2])))
    reasons = {doubt.place: doubt.reason for doubt in read(screen).doubts}
    assert reasons["H6"] == "something may cover its value"


def test_a_rare_blank_is_in_doubt_only_in_a_word_that_the_list_lacks():
    tiles = TILES | {(5, 7): Tile("Q", 10, is_blank=True), (7, 3): Tile("Z", 10, is_blank=True)}
    reading = read(screen_of(tw.Position(rack="ABCEITV"), tiles=tiles))
    assert [doubt.place for doubt in reading.doubts if "rare" in doubt.reason] == ["H6"]
    assert (7, 3) not in reading.doubtful
