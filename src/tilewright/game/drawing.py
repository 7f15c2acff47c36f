"""Positions drawn as text and as SVG. A tile set has only letters, so no text here needs escaping."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tilewright.game import board, notation
from tilewright.game.move import Move, codes_of
from tilewright.game.state import State
from tilewright.kernel.constants import BLANK_BIT
from tilewright.rules.layout import Layout, column_name
from tilewright.rules.tiles import TileSet, spell


class _Look(NamedTuple):
    mark: str  # Never a letter, so that a printed board reads back.
    ansi: str
    fill: str
    label: str


LOOKS = {
    ".": _Look(".", "2", "#ece7da", ""),
    "d": _Look("'", "36", "#c3e0ee", "2L"),
    "t": _Look('"', "34", "#7db4dc", "3L"),
    "q": _Look("^", "32", "#86c5a2", "4L"),
    "D": _Look("-", "35", "#f3c6bd", "2W"),
    "T": _Look("=", "31", "#e58a7b", "3W"),
    "Q": _Look("~", "33", "#c39bd3", "4W"),
    "#": _Look("#", "2", "#4a4740", ""),
}
_SIDE = 32
_MARGIN = 22
_TILE, _NEW_TILE = "#f5d58a", "#b9e4a0"
_INK, _SOFT_INK, _BLANK_INK = "#1d1b17", "#3f3b33", "#a3261b"
_JOINED_SCRIPTS = "\u0590"
"""From here on, the letters of one text may be joined or turned round."""

_Label = tuple[int, int, str]


class _Tile(NamedTuple):
    x: int
    y: int
    code: int
    fill: str

    @property
    def is_blank(self) -> bool:
        return self.code == 0 or self.code >= BLANK_BIT


def _shown(state: State, move: Move | None) -> tuple[bytes, set[int]]:
    """The squares with `move` on them, and the indexes of its tiles."""
    if move is None:
        return state.squares, set()
    return _with_move(state.squares, move if move is state.last_move else notation.admit(state, move))


def _with_move(squares: bytes, move: Move) -> tuple[bytes, set[int]]:
    codes = codes_of(move)
    new = {index for index, code in zip(codes.span, codes.strip, strict=True) if code}
    return board.with_strip(squares, codes.span, codes.strip), new


def text(state: State, move: Move | None = None, colour: bool = False) -> str:
    """The board, rack and scores. With `colour`, for a terminal, the tiles of `move` stand out."""
    layout, tiles = state.rules.layout, state.rules.tiles
    squares, new = _shown(state, move)
    size = max(len(spell(tiles, [code])) for code in set(squares))
    lines = ["   " + " ".join(column_name(column).ljust(size) for column in range(layout.width))]
    for row, symbols in enumerate(layout.rows):
        cells = []
        for index, symbol in enumerate(symbols, row * layout.width):
            cell, ansi = LOOKS[symbol][:2]
            if squares[index]:
                cell, ansi = tiles.decode([squares[index]]).strip("[]"), "1;7" if index in new else "1"
            elif divmod(index, layout.width) == layout.start:
                cell = "*"
            cells.append(f"\x1b[{ansi}m{cell:{size}}\x1b[0m" if colour else cell.ljust(size))
        lines.append(f"{row + 1:2} {' '.join(cells)}")
    if state.rack:
        lines.append(f"Rack: {tiles.decode(state.rack)}")
    if any(state.racks[1:]):
        lines.append(f"Their tiles: {'/'.join(map(tiles.decode, state.racks[1:]))}")
    lines.append(f"Scores: {'/'.join(map(str, state.scores))}")
    return "\n".join(line.rstrip() for line in lines)


def svg(state: State, move: Move | None = None) -> str:
    """The board and the rack, with the tiles' values. It needs no style sheet."""
    layout, tiles, rack = state.rules.layout, state.rules.tiles, state.rack
    squares, new = _shown(state, move)
    placed = _on_board(layout, squares, new, _NEW_TILE)
    left, y = max(0, layout.width - len(rack)) * _SIDE // 2, layout.height * _SIDE + 8
    placed += [_Tile(left + slot * _SIDE, y, code, _TILE) for slot, code in enumerate(rack)]
    width = _MARGIN + max(layout.width, len(rack)) * _SIDE + 4
    height = _MARGIN + layout.height * _SIDE + 4 + (_SIDE + 10 if rack else 0)
    title = "Board" + (f" with {move}" if move else "") + (f", rack {tiles.decode(rack)}" if rack else "")
    values = [
        (tile.x + 26, tile.y + 29, str(tiles.values[tile.code])) for tile in placed if not tile.is_blank
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {_frame(width, height)} '
        f'font-family="sans-serif"><title>{title}</title>'
        f'<rect x="-{_MARGIN}" y="-{_MARGIN}" width="{width}" height="{height}" rx="6" fill="#fbf9f3"/>'
        f"{empty_board(layout)}{_tiles(tiles, placed)}{_labels(values, 7, _SOFT_INK)}</svg>"
    )


def thumbnail(move: Move, board_id: str, colour: str) -> str:
    """The board on which `move` was made, with its tiles in `colour`, for a page that shows many.

    The page holds `empty_board` once, in a group with the id `board_id`.
    """
    codes = codes_of(move)
    layout = codes.rules.layout
    placed = _on_board(layout, *_with_move(codes.before, move), colour)
    return (
        f"<svg {_frame(_MARGIN + layout.width * _SIDE, _MARGIN + layout.height * _SIDE)} "
        f'aria-label="The board with {move}">'
        f'<use href="#{board_id}"/>{_tiles(codes.rules.tiles, placed)}</svg>'
    )


def empty_board(layout: Layout) -> str:
    """The squares, their premiums and the coordinates, as elements of SVG."""
    corners, premiums = defaultdict(list), []
    for row, symbols in enumerate(layout.rows):
        for column, symbol in enumerate(symbols):
            x, y = column * _SIDE, row * _SIDE
            corners[LOOKS[symbol].fill].append((x, y))
            if label := "★" if (row, column) == layout.start else LOOKS[symbol].label:
                premiums.append((x + 16, y + 20, label))
    edges = [(column * _SIDE + 16, -7, column_name(column)) for column in range(layout.width)]
    edges += [(-11, row * _SIDE + 21, str(row + 1)) for row in range(layout.height)]
    return _squares(corners) + _labels(premiums, 11, _SOFT_INK) + _labels(edges, 13, "#857e70")


def _frame(width: int, height: int) -> str:
    return f'viewBox="-{_MARGIN} -{_MARGIN} {width} {height}" role="img" text-anchor="middle"'


def _on_board(layout: Layout, squares: bytes, new: set[int], colour: str) -> list[_Tile]:
    return [
        _Tile(
            index % layout.width * _SIDE,
            index // layout.width * _SIDE,
            code,
            colour if index in new else _TILE,
        )
        for index, code in enumerate(squares)
        if code
    ]


def _tiles(tiles: TileSet, placed: Sequence[_Tile]) -> str:
    """Letters of one look share an element, which keeps a page of hundreds of boards small."""
    corners, faces = defaultdict(list), []
    for tile in placed:
        corners[tile.fill].append((tile.x, tile.y))
        letter = tiles.decode([tile.code]).strip("[]")
        look = 18 if len(letter) == 1 else 12, _BLANK_INK if tile.is_blank else _INK
        faces.append((look, (tile.x + 16, tile.y + 22, letter)))
    parts = [_squares(corners)]
    for (size, ink), run in groupby(faces, itemgetter(0)):
        style = f'font-size="{size}" font-weight="600" fill="{ink}"'
        parts += [f"<text {style} {text}</text>" for text in _texts([label for _, label in run])]
    return "".join(parts)


def _squares(corners: Mapping[str, Sequence[tuple[int, int]]]) -> str:
    """A path for each colour. A square is a stroke as wide as it is long."""
    paths = []
    for colour, places in corners.items():
        strokes = "".join(f"M{x + 1} {y + 16}h{_SIDE - 2}" for x, y in places)
        paths.append(f'<path stroke="{colour}" stroke-width="{_SIDE - 2}" d="{strokes}"/>')
    return "".join(paths)


def _labels(labels: Sequence[_Label], size: int, ink: str) -> str:
    texts = "".join(f"<text {text}</text>" for text in _texts(labels))
    return f'<g font-size="{size}" fill="{ink}">{texts}</g>'


def _texts(labels: Sequence[_Label]) -> Iterator[str]:
    """The coordinates and content of `text` elements. One element can place a run of single characters."""
    for is_single, group in groupby(labels, lambda label: len(label[2]) == 1 and label[2] < _JOINED_SCRIPTS):
        for run in [list(group)] if is_single else [[label] for label in group]:
            xs, ys, texts = zip(*run, strict=True)
            yield f'x="{" ".join(map(str, xs))}" y="{" ".join(map(str, ys))}">{"".join(texts)}'
