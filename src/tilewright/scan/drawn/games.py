"""Whole screenshots of games in progress, with the right answers, for testing the reader."""

import math
from dataclasses import replace
from random import Random
from typing import NamedTuple

from PIL import Image

from tilewright.game.game import Game
from tilewright.game.position import Position, state_of
from tilewright.game.state import State
from tilewright.kernel.constants import BLANK_BIT
from tilewright.rules.layout import Layout
from tilewright.rules.ruleset import Rules
from tilewright.scan.crops import Box
from tilewright.scan.drawn.board import Scene, Tile
from tilewright.scan.drawn.fonts import Families
from tilewright.scan.drawn.screen import SHAPES, Screen, draw_screen, worn
from tilewright.scan.drawn.style import Style
from tilewright.words.lexicon import Lexicon

_MADE_UP_WORDS = 4000


class Example(NamedTuple):
    picture: Image.Image
    screen: Screen
    """As it was drawn, before it was resized."""
    style: Style

    @property
    def board(self) -> Box:
        return self.screen.board.scaled(self.picture.width / self.screen.picture.width)


def any_position(rules: Rules, random: Random) -> Position:
    """Some turns into a game. Where English is not the language, its words are random runs of its tiles."""
    tiles, lexicon = rules.tiles, Lexicon.load()
    if tiles.letters != lexicon.tiles.letters:
        words = (
            random.choices(tiles.letters[1:], tiles.counts[1:], k=random.randint(2, 6))
            for _ in range(_MADE_UP_WORDS)
        )
        lexicon = Lexicon.from_words(("".join(word) for word in words), tiles)
    game = Game(rules=rules, lexicon=lexicon, seed=random.getrandbits(32))
    position = game.position
    for _ in range(random.randint(0, sum(tiles.counts) // 4)):
        game.play(position.moves()[0])
        if game.is_over:
            break
        position = game.position
    return position


def shuffled(rules: Rules, random: Random) -> Rules:
    """With the premiums moved about, and a plain square to start on."""
    layout, symbols = rules.layout, list("".join(rules.layout.rows))
    symbols.remove(".")
    random.shuffle(symbols)
    symbols.insert(layout.start[0] * layout.width + layout.start[1], ".")
    rows = ["".join(symbols[first : first + layout.width]) for first in range(0, len(symbols), layout.width)]
    return replace(rules, layout=Layout.from_rows(rows))


def scene_of(state: State, random: Random) -> Scene:
    tiles, layout = state.rules.tiles, state.rules.layout
    last = (
        {(placed.row, placed.column) for placed in state.last_move.placements} if state.last_move else set()
    )

    def tile(code: int, is_last: bool = False) -> Tile:
        letter = code & ~BLANK_BIT
        return Tile(tiles.letters[letter], tiles.values[letter], not 0 < code < BLANK_BIT, is_last)

    squares = {divmod(index, layout.width): code for index, code in enumerate(state.squares) if code}
    on_board = {square: tile(code, square in last) for square, code in squares.items()}
    rack = [tile(code) for code in random.sample(state.rack, len(state.rack))]
    return Scene(layout.rows, layout.start, on_board, rack, (state.scores[0], state.scores[1]))


def example(
    seed: int, families: Families, position: Position, *, shape: str | None = None, is_labelled: bool = False
) -> Example:
    """A square has 24 to 72 pixels, and half of the pictures are compressed at a quality of 50 to 95.

    A board that is no preset's can be read only if it `is_labelled`.
    """
    random, letters = Random(f"example {seed}"), position.rules.tiles.letters[1:]
    style = Style(random, families, letters, is_unseen=True)
    while is_labelled and not style.squares.labels:
        style = Style(random, families, letters, is_unseen=True)
    side = math.exp(random.uniform(math.log(24), math.log(72)))
    drawn_side, scene = max(48, math.ceil(side)), scene_of(state_of(position), random)
    screen = draw_screen(scene, style, random, drawn_side, shape or random.choice(SHAPES))
    picture = worn(screen.picture, side / drawn_side, random.choice([None, random.randint(50, 95)]), random)
    return Example(picture, screen, style)
