"""Finding the board in a picture: which squares of a lattice belong to it, and whether all of it shows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from tilewright.errors import PictureError
from tilewright.kernel.constants import MAX_SIDE
from tilewright.rules.layout import Layout, square_name
from tilewright.rules.ruleset import Rules
from tilewright.scan import premiums
from tilewright.scan.centring import best_nudge
from tilewright.scan.classes import OTHER, PLAIN
from tilewright.scan.crops import Box, grid_crops
from tilewright.scan.lattice import MIN_PITCH, Lattice, Span, lattices, richest
from tilewright.scan.network import Network
from tilewright.scan.premiums import Match
from tilewright.scan.sight import Sight, look_at

_FEWEST_SQUARES = 20
_MOST_LOOKS = 900
_MOST_HIDDEN = 3
_FAINT, _CERTAIN = 0.01, 0.99
_CROP_IT = "if the board is a small part of a large picture, crop the rest away"


class Board(NamedTuple):
    """`match` is None if the board has none of the layouts that were looked for."""

    rows: list[list[Sight]]
    match: Match | None

    @property
    def box(self) -> Box:
        return Box(*self.rows[0][0].box[:2], *self.rows[-1][-1].box[2:])

    @property
    def pitch(self) -> float:
        return self.rows[0][0].box.width


class _Survey:
    """The squares of a lattice that the network has looked at: those with edges, and on until they end.

    Those that are `known` need no look.
    """

    def __init__(
        self, picture: Image.Image, network: Network, lattice: Lattice, known: Mapping[tuple[int, int], Sight]
    ) -> None:
        self.lattice, self.sights = lattice, dict[tuple[int, int], Sight]()
        self.chances = np.zeros((len(lattice.ys) - 1, len(lattice.xs) - 1))
        """That each square is one of a board."""
        across, down = (
            np.diff(lines.clip(0, end)) / np.diff(lines)
            for lines, end in zip(lattice[:2], picture.size, strict=True)
        )
        self.in_view = np.outer(down, across) > 0.8
        self.span = lattice.ruled
        while self.span.height and (new := list(self._unseen_round(self.span))):
            if len(self.sights) + len(new) > _MOST_LOOKS:
                break
            seen = {**known, **self._look(picture, network, [at for at in new if at not in known])}
            for square in new:
                self.sights[square], self.chances[square] = seen[square], 1 - seen[square].chance(OTHER)
            # Squares count for more than gaps, so that the span reaches round something that covers them.
            self.span = richest(self.chances - 0.3)
        self._make_out_faint_squares()

    def _look(
        self, picture: Image.Image, network: Network, squares: list[tuple[int, int]]
    ) -> dict[tuple[int, int], Sight]:
        if not squares:
            return {}
        box, first, last = self.lattice.box, np.min(squares, axis=0), np.max(squares, axis=0)
        crops = grid_crops(picture, Box(*box(*first)[:2], *box(*last)[2:]), *(last - first + 1))
        sights = look_at(crops[tuple((squares - first).T)], network, [box(*at) for at in squares])
        return dict(zip(squares, sights, strict=True))

    def _make_out_faint_squares(self) -> None:
        """Where the lines are so faint that plain squares are hardly seen, a patch of their colour is one."""
        inner = [
            self.sights.get((self.span.top + row, self.span.left + column))
            for row, column in np.ndindex(self.span[2:])
        ]
        flat = [sight for sight in inner if sight and sight.is_flat]
        if not flat:
            return
        plain = np.median([sight.colour for sight in flat], axis=0)
        patches = {
            at
            for at, sight in self.sights.items()
            if sight.is_flat and np.abs(sight.colour - plain).max() < 8
        }
        doubts = [sight.chance(OTHER) for sight in flat]
        # Something that covers a board leaves the rest of it clear.
        if np.quantile(doubts, 0.25) > _FAINT:
            for square in patches:
                self.sights[square] = self.sights[square].as_plain()
                self.chances[square] = max(self.chances[square], 0.55)

    def _unseen_round(self, span: Span) -> Iterator[tuple[int, int]]:
        for row in range(max(0, span.top - 1), min(span.top + span.height + 1, len(self.chances))):
            for column in range(
                max(0, span.left - 1), min(span.left + span.width + 1, self.chances.shape[1])
            ):
                if self.in_view[row, column] and (row, column) not in self.sights:
                    yield row, column

    @property
    def count(self) -> int:
        return int((self.chances[self.span.slices] > 0.5).sum())

    def rows(self, span: Span) -> list[list[Sight]]:
        columns = range(span.left, span.left + span.width)
        return [
            [self.sights[row, column] for column in columns]
            for row in range(span.top, span.top + span.height)
        ]

    def windows(self, height: int, width: int) -> list[Span]:
        """The few best places for a board of this size at which nearly every square shows."""
        if height > self.chances.shape[0] or width > self.chances.shape[1]:
            return []
        sums = sliding_window_view(self.chances, (height, width)).sum((2, 3))
        best = (np.unravel_index(index, sums.shape) for index in np.argsort(-sums, axis=None)[:4])
        spans = [Span(int(top), int(left), height, width) for top, left in best]
        return [span for span in spans if self.is_whole(span)]

    def is_whole(self, span: Span) -> bool:
        chances = self.chances[span.slices]
        is_seen = all(
            (span.top + row, span.left + column) in self.sights for row, column in np.ndindex(chances.shape)
        )
        return is_seen and (chances < 0.1).sum() <= _MOST_HIDDEN and (chances < 0.5).mean() < 0.06

    @property
    def is_like_a_game(self) -> bool:
        """Whether it has both empty squares and tiles or premiums, unlike a keyboard or a bare table."""
        sights = [sight for sight in self.sights.values() if sight.chance(OTHER) < 0.5]
        plain = np.array([sight.colour for sight in sights if sight.chance(PLAIN) > 0.5]).reshape(-1, 3)
        if len(plain) < 0.15 * len(sights):
            return False
        coloured = (np.linalg.norm(plain - np.median(plain, axis=0), axis=1) > 20).sum()
        return bool(len(sights) - len(plain) + coloured >= 0.08 * len(sights))


def find_board(picture: Image.Image, network: Network, layouts: Collection[Layout]) -> Board:
    """Raises `PictureError` unless the picture shows the whole of a board."""
    surveys = []
    for lattice in lattices(picture):
        survey = _Survey(picture, network, lattice, {})
        if survey.count < _FEWEST_SQUARES or not survey.is_like_a_game:
            continue
        if lattice.box(0, 0).width < MIN_PITCH:
            text = f"the board is too small to read: a square needs {MIN_PITCH} pixels"
            raise PictureError("small", f"{text}; {_CROP_IT}")
        survey = _centred(picture, network, survey)
        if board := _whole_board(survey, layouts):
            return board
        surveys.append(survey)
        if survey.count > 3 * _FEWEST_SQUARES:
            break
    if not surveys:
        text = "no board was found: it takes a screenshot, with the squares straight"
        raise PictureError("no_board", f"{text}; {_CROP_IT}")
    survey = max(surveys, key=lambda survey: survey.count)
    # The whole board of another game is no fault of the picture's.
    board = _whole_board(survey, [Rules.load(name).layout for name in Rules.presets()])
    if board and board.match:
        return Board(board.rows, None)
    raise _why_not_whole(survey, layouts)


def _centred(picture: Image.Image, network: Network, survey: _Survey) -> _Survey:
    squares = [square for square in survey.sights if survey.span.holds(*square)]
    nudge = best_nudge(picture, network, [survey.sights[square] for square in squares], ("down", "across"))
    if nudge is None:
        return survey
    lattice = survey.lattice.moved(nudge.across, nudge.down)
    known = {
        square: sight._replace(box=lattice.box(*square))
        for square, sight in survey.sights.items()
        if not sight.is_tile
        and sight.holds.max() > _CERTAIN
        and (square in squares) == (sight.chance(OTHER) < 0.5)
    }
    moved = _Survey(picture, network, lattice, known)
    return max(
        survey, moved, key=lambda each: sum(each.sights[at].clarity for at in squares if at in each.sights)
    )


def _sizes(layouts: Collection[Layout]) -> Sequence[tuple[int, int]]:
    return sorted({(layout.height, layout.width) for layout in layouts}, reverse=True)


def _whole_board(survey: _Survey, layouts: Collection[Layout]) -> Board | None:
    solid = richest(survey.chances - 0.6)
    for size in _sizes(layouts):
        if size[0] < solid.height - 2 or size[1] < solid.width - 2:
            continue
        for span in survey.windows(*size):
            if match := premiums.best_match(survey.rows(span), layouts):
                return Board(survey.rows(span), match)
    if not (survey.is_whole(solid) and 5 <= solid.height == solid.width <= MAX_SIDE):
        return None
    # A board of its own is whole if it has the usual size, or else if its premiums are symmetric.
    rows, sizes = survey.rows(solid), [(layout.height, layout.width) for layout in layouts]
    if premiums.is_middle_of(rows, layouts):
        return None
    if solid[2:] == max(sizes, key=sizes.count):
        return Board(rows, None)
    own = premiums.own_layout(rows)
    return Board(rows, None) if own and solid.width >= 9 and premiums.is_symmetric(rows, own.layout) else None


def _why_not_whole(survey: _Survey, layouts: Collection[Layout]) -> PictureError:
    span, in_view = survey.span, survey.in_view
    room = in_view.any(1).sum(), in_view.any(0).sum()
    holes = np.argwhere((survey.chances[span.slices] < 0.5) & in_view[span.slices])
    if span[2:] in _sizes(layouts) and len(holes) > _MOST_HIDDEN:
        return _covered(holes, span.height * span.width)
    usual = [(layout.height, layout.width) for layout in layouts]
    height, width = max(usual, key=usual.count)
    if room[0] >= height and room[1] >= width and _has_room_to_go_on(survey, height, width):
        if survey.count >= height * width:
            return PictureError(
                "covered", "something covers the board or its edge, so its end cannot be told"
            )
        return PictureError("covered", f"something covers the board: only {survey.count} squares show")
    # A margin of coordinates can pass for one more row or column.
    rows, columns = (
        shown - (shown == side + 1) for shown, side in zip(span[2:], (height, width), strict=True)
    )
    whole = f", and the rules have {height} and {width}" * (len(set(usual)) == 1)
    return PictureError(
        "zoomed",
        f"the board is zoomed in or cut off: only {rows} rows and {columns} columns of it show{whole}",
    )


def _covered(squares: NDArray[np.intp], area: int) -> PictureError:
    """What covers a board is in one piece, so squares that are strewn over its `area` have another cause."""
    if np.prod(np.ptp(squares, axis=0) + 1) > max(2 * len(squares), area / 2):
        text = "squares all over the board cannot be made out"
        return PictureError("unclear", f"{text}: the picture may be sideways, blurred or drawn on")
    first, last = (square_name(*map(int, corner)) for corner in (squares.min(0), squares.max(0)))
    return PictureError("covered", f"something covers the board, between {first} and {last}")


def check_uncovered(board: Board, odd: Sequence[int]) -> None:
    """Refuse a block of two squares by two that are hidden or `odd`: a plain panel can pass for squares."""
    is_strange = np.array([[sight.chance(OTHER) > 0.5 for sight in row] for row in board.rows])
    is_strange.flat[list(odd)] = True
    corners = np.argwhere(sliding_window_view(is_strange, (2, 2)).all((2, 3)))
    if len(corners):
        raise _covered(np.concatenate([corners, corners + 1]), is_strange.size)


def _has_room_to_go_on(survey: _Survey, height: int, width: int) -> bool:
    """Whether the squares stop short of a board's size inside the picture, and not at its edge."""
    span, in_view = survey.span, survey.in_view
    rows, columns = np.flatnonzero(in_view.any(1)), np.flatnonzero(in_view.any(0))
    is_cut_down = span.height < height and (span.top == rows[0] or span.top + span.height > rows[-1])
    is_cut_across = span.width < width and (span.left == columns[0] or span.left + span.width > columns[-1])
    return not (is_cut_down or is_cut_across)
