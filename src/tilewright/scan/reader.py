"""Reading a picture, stage by stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilewright.errors import PictureError
from tilewright.files import StrPath
from tilewright.game.draft import draft_of
from tilewright.game.state import State
from tilewright.notices import Notice
from tilewright.rules.tiles import face_value
from tilewright.scan import network
from tilewright.scan.blanks import against_the_rest
from tilewright.scan.board import check_uncovered, find_board
from tilewright.scan.classes import SIGN
from tilewright.scan.crops import Box, as_png
from tilewright.scan.doubts import Place, doubts_of, is_rack_short, with_other_values
from tilewright.scan.legibility import check_legible
from tilewright.scan.network import Networks
from tilewright.scan.picture import Picture, open_picture
from tilewright.scan.rack import find_rack
from tilewright.scan.reading import PixelBox, Reading
from tilewright.scan.recognition import Games, games_for, recognise
from tilewright.scan.scores import Scores, find_scores
from tilewright.scan.settling import settle
from tilewright.scan.sight import look_again
from tilewright.scan.tiles import likeliest
from tilewright.scan.tilt import blaming_tilt
from tilewright.words.lexicon import Words
from tilewright.words.pairing import Defaults, RulesLike, pair

_SECOND_LOOKS = 16
_MANY_VALUES = 3
_ODD_BUT_EMPTY = 0.05
"""How often a square that lacks the colour of its kind is empty all the same."""
_SMUDGED = 0.01
"""The least chance of a letter on such a square, if it has the tiles' colour or something drawn on it."""


def read(source: StrPath | bytes, rules: RulesLike, lexicon: Words | None, defaults: Defaults) -> Reading:
    networks, games = network.load(), games_for(rules, lexicon, defaults)
    unknown = [letter for letter in games.usual.tiles.letters[1:] if letter not in networks.letters]
    if unknown and (games.are_given or lexicon is not None):
        raise PictureError(
            "rules", f"these letters of {games.usual.name} cannot be read: {' '.join(unknown)}"
        )
    picture = open_picture(source, "the picture" if isinstance(source, bytes) else str(source))
    with blaming_tilt(picture.pixels):
        return _read(picture, networks, games, lexicon, defaults)


def _read(
    picture: Picture, networks: Networks, games: Games, lexicon: Words | None, defaults: Defaults
) -> Reading:
    pixels, size = picture

    # 1. Find the board and the rack, and look twice at what is unclear.
    board = find_board(pixels, networks.squares, [game.layout for game in games.possible])
    squares = [sight for row in board.rows for sight in row]
    sights = [*squares, *find_rack(pixels, networks.squares, board)]
    sights = look_again(pixels, networks.squares, sights, _SECOND_LOOKS)

    # 2. Tell the game.
    tiles = [sight for sight in sights if sight.is_tile]
    check_legible(pixels, networks.squares, tiles)
    # No game has a lone tile on its board: that is the start's star or logo, which tells no language.
    if sum(sight.is_tile for sight in sights[: len(squares)]) == 1:
        tiles = tiles[1:]
    rules, reader, odd, notices = recognise(board, tiles, networks.letters, games)
    check_uncovered(board, odd)
    _, words, misfits = pair(rules, lexicon, defaults)
    if len(games.possible) > 1:
        misfits = [_blaming_the_list(notice, words.name) for notice in misfits]

    # 3. Weigh each place as a tile of that game, alone and then with the rest.
    sights = against_the_rest(sights)
    squares, rack = sights[: len(squares)], sights[len(squares) :]
    seen = [*map(reader.on_board, squares), *map(reader.on_rack, rack)]
    for index in odd:
        if (sight := squares[index]).has_colour_of(tiles) or sight.chance(SIGN) > 0.5:
            seen[index] = reader.on_board(sight._replace(lettered=max(sight.lettered, _SMUDGED)))
        seen[index] = likeliest(seen[index] | {0: seen[index].get(0, 0) * _ODD_BUT_EMPTY})
    places = list(map(Place, sights, seen, settle(rules, words, seen)))
    codes = bytes(place.code for place in places)
    on_board, on_rack = codes[: len(squares)], codes[len(squares) :]
    state = State(rules, words, on_board, (bytes(sorted(on_rack)), b""))

    # 4. Read the scores.
    shown = find_scores(pixels, networks.words, board, rack, face_value(rules.tiles, on_board))
    scores = (0, 0) if not any(on_board) else shown and shown.ours_first
    state = replace(state, scores=scores or (0, 0))

    def locate(box: Box) -> tuple[PixelBox, bytes]:
        return to_pixels(box), as_png(pixels, box)

    def to_pixels(box: Box) -> PixelBox:
        scaled = box.scaled(size[0] / pixels.width)
        left, top, right, bottom = (
            min(max(round(side), 0), end) for side, end in zip(scaled, size * 2, strict=True)
        )
        return left, top, right, bottom

    notices += _notices(
        state, with_other_values(reader, places), None if scores else shown, scores is not None
    )
    return Reading(
        draft_of(state),
        tuple(rules.tiles.decode([code]) for code in on_rack),
        scores,
        shown and shown.numbers,
        tuple(doubts_of(state, reader, places, odd, Box(0, 0, *pixels.size), locate)),
        (*notices, *misfits),
        size,
        to_pixels(board.box),
    )


def _blaming_the_list(notice: Notice, name: str) -> Notice:
    """When the language was told from the tiles, other rules are no cure for a list that does not fit."""
    if notice.kind not in ("list_misfit", "list_language") or not notice.fields.get("language"):
        return notice
    language = notice.fields["language"]
    ours = language.title()
    text = f"the tiles are {ours}, but the word list {name} does not look so: use a list in {ours}"
    return Notice("list_misfit", text, language=language)


def _notices(
    state: State, other_values: Sequence[int], shown: Scores | None, has_scores: bool
) -> Iterator[Notice]:
    rules, held = state.rules, len(state.rack)
    if len(other_values) > _MANY_VALUES:
        yield Notice(
            "picture_values", f"{len(other_values)} tiles show other values than those of {rules.name}"
        )
    if not held:
        yield Notice("picture_rack", "no rack was found")
    elif is_rack_short(state):
        yield Notice("picture_rack", f"only {held} of the rack's {rules.rack_size} tiles were found")
    if not has_scores:
        why = "it is not clear whose are {} and {}".format(*shown.numbers) if shown else "none were read"
        yield Notice("picture_scores", f"the scores are unknown ({why}), and count as level")
