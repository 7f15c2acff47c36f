"""Games small enough to search exhaustively, and the plain search that does it through `Game`."""

import random
from dataclasses import replace
from functools import cache

from tilewright import Game, Layout, Lexicon, Rules, TileSet
from tilewright.game.position import state_of

WORDS = "AT TA AA AS ST EE ET TE EAT TEA SAT SEA SET ATE EATS SEAT TEAS EAST TEE SEE QAT QATS TEASE STATE"
ENDINGS = {
    "tournament": {},
    "box": {"out_bonus": 1, "out_penalty": 1, "scoreless_limit": 3},
    "passes": {"out_bonus": 1, "out_penalty": 1, "scoreless_limit": 0, "pass_limit": 3},
    "both limits": {"scoreless_limit": 4, "pass_limit": 2, "stall_penalty": 2},
    "one strike": {"scoreless_limit": 1, "out_bonus": 0, "stall_penalty": 0},
    "last turns": {
        "last_turns": True,
        "out_bonus": 0,
        "stall_penalty": 0,
        "scoreless_limit": 0,
        "pass_limit": 4,
    },
    "last turns with leftovers": {"last_turns": True, "out_bonus": 1, "out_penalty": 1, "scoreless_limit": 2},
}


@cache
def small_rules(ending, *, rack_size=3, blanks=1, free_letters=False, **changes):
    """A lopsided 5 by 4 board. The Q is often stuck. With `free_letters`, many plays score nothing."""
    values = (0, 0, 0, 9, 2, 0) if free_letters else (0, 1, 1, 9, 2, 3)
    tiles = TileSet(
        "small", ("?", *"AEQST"), (blanks, 3, 3, 1, 2, 2), values, (False, True, True) + (False,) * 3
    )
    layout = Layout.from_rows(["T..d.", ".d..#", "...t.", "D.d.."], (1, 2))
    options = {"challenge": "void", "bingo_bonus": 0 if free_letters else 5} | ENDINGS[ending] | changes
    rules = Rules("small", layout, tiles, rack_size=rack_size, **options)
    return rules, Lexicon.from_words(WORDS.split(), tiles)


def random_rules(seed, ending, rack_size, tiles=14):
    """A random board of up to 7 by 7 and a few English tiles, with English words: many ways to build."""
    chooser, english = random.Random(seed), Rules.load().tiles
    width, height = chooser.randint(5, 7), chooser.randint(5, 7)
    rows = [chooser.choices(".dtDT#", (20, 3, 2, 3, 2, 1), k=width) for _ in range(height)]
    rows[2][2] = "."
    drawn = ["?"] * (seed % 3 == 0) + chooser.choices("AAEEEIIOOUSSTRNLDQVVCXZWGHMB", k=tiles)
    english = replace(english, counts=tuple(map(drawn.count, english.letters)))
    layout = Layout.from_rows([*map("".join, rows)], (2, 2))
    options = {"challenge": "void", "bingo_bonus": 10} | ENDINGS[ending]
    return Rules("random", layout, english, rack_size=rack_size, **options), Lexicon.load()


def small_game(setting, seed, bag_size=0):
    """A game of random moves and a few passes, stopped with so many tiles in the bag."""
    chooser = random.Random(seed)
    while True:
        game = Game(*setting, seed=chooser.getrandbits(32))
        while game.bag_size > bag_size and not game.is_over:
            plays = [move for move in game.position.moves() if move.kind == "play"]
            game.play(chooser.choice(plays) if plays else "pass")
        for _ in range(chooser.choice((0, 0, 1, 2, 5))):
            if not game.is_over:
                game.play("pass")
        if game.bag_size == bag_size and not game.is_over:
            return game


def lead(game, seat):
    return game.scores[seat] - game.scores[1 - seat]


def move_values(game, known):
    """What each move gains for the player on turn, with an empty bag and best play after it."""
    seat, position, values = game.on_turn, game.position, {}
    key = (
        state_of(position).squares,
        position.rack,
        position.scoreless_turns,
        position.passes,
        position.last_turns_left,
    )
    if key not in known:
        before = lead(game, seat)
        for move in position.moves():
            game.play(move)
            values[move] = lead(game, seat) - before
            if not game.is_over:
                values[move] -= max(move_values(game, known).values())
            game.undo()
        known[key] = values
    return known[key]
