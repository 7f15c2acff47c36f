"""Small, sound inputs of every format, for the fuzzer to start from."""

import gzip
import tempfile
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest import mock

import tilewright as tw
from tests.game.samples import FIXTURES, POCKET
from tests.records.samples import GAME, PLAYED_OUT, random_game
from tests.words.samples import SPANISH_DAWG, quackle
from tilewright.records.saved import dump_game
from tilewright.words import cache as graph_cache
from tilewright.words.lexicon import compiled_of

WORDS = (
    "AA AD AS AT ES ET OD OE OS TA TO CAT COD DOT EAT OAT SAT SEA SET TEA DOES EATS HAND SEAT HANDY TOASTED"
)
LEXICON = tw.Lexicon.from_words(WORDS.split())
SPANISH = tw.Rules.load("spanish")
SMALL = tw.Rules.from_toml(
    'name = "small"\nrack_size = 3\nexchange_minimum = 1\n'
    '[board]\nrows = ["T.d..", ".#...", "..D.t", "q...."]\n'
    'start = "C3"\n[tiles]\nset = "? 1/0, A 4/1, C 1/3, D 2/2, E 3/1, O 2/1, S 3/1, T 4/1"'
)
EXTREME = """rack_size = 9
bingo_bonus = 1000
last_turns = true
[board]
start = "E1"
rows = ["QQQQQQQQQQQ", "qqqqQ#qqqqq", "QQQQQQQQQQQ"]
[tiles]
set = "? 2/0, A 100/100, E 100/100, S 100/100, T 100/100, DO 9/100"
"""
BOARD = "15/15/15/15/15/15/15/6HANDY4/7S2E4/10s4/15/15/15/15/15"


def saved(thing, filename):
    with tempfile.TemporaryDirectory() as folder:
        thing.save(Path(folder, filename))
        return Path(folder, filename).read_bytes()


def encoded(*texts):
    return [text.encode() for text in texts]


@cache
def games():
    varied = [SMALL, replace(SMALL, challenge="5pt", last_turns=True), replace(POCKET, challenge="triple")]
    return [
        random_game(rules, LEXICON, players=2 + seed % 2, seed=seed, turns=7)
        for seed, rules in enumerate(varied)
    ] + [random_game(rules, LEXICON, seed=1, turns=4) for rules in ("classic", "crossplay", "catalan")]


def word_lists():
    lines = "\n".join(WORDS.lower().split()[::2]) + "\n"
    table = 'Word,Definition\r\n"cat","a pet, ""felis"""\r\nat,by\r\naño;year\r\nchat#\r\n'
    titled = "My club's list\n\n# note\n1. SEAT\nEAT\tto dine [v]\nEAT\tto erode\n[CH]E: a letter\nTEA+\n"
    packed = gzip.compress(lines.encode(), mtime=0)
    return [*encoded(lines, table, titled), table.encode("utf-16"), table.encode("cp1252"), packed]


def kwgs():
    return [
        saved(tw.Lexicon.from_words(words), "a.kwg") for words in (["AT", "CAT", "ATE"], WORDS.split()[9:16])
    ]


def dawgs():
    return [SPANISH_DAWG, quackle(b"", (3, 0, 0), (4, 0x44, 0), (0, 0x20, 0), (0, 0xE0 | 19, 0))]


def stored_lists():
    spanish = tw.Lexicon.from_words(["AÑO", "OCHO", "AS"], SPANISH.tiles)
    return [
        gzip.decompress(data)
        for data in ((FIXTURES / "v1/club.lexicon").read_bytes(), saved(spanish, "a.lexicon"))
    ]


def cached_graphs():
    return [bytes(graph_cache.pack(compiled_of(LEXICON)))]


def leave_tables():
    return encoded(
        "leave,value\n?,25.5\nA,1\nAE,-0.25\nST,8.125\n?S,31\nTT,-4\n",
        '# mine\r\nValue;Leave\r\n1,5;"s"\r\n(2);AA\r\n−3;do\r\n',
        "E\t1e1\nOS\t+.5\n",
    )


@cache
def some_leaves():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.csv").write_bytes(leave_tables()[0])
        return tw.Leaves.load(Path(folder, "a.csv"), SMALL)


def klvs():
    return [saved(some_leaves(), filename) for filename in ("a.klv", "a.klv2")]


def unpacked(data, lines):
    """A file of so many lines and then a zlib stream, with the stream inflated."""
    *head, stream = data.split(b"\n", lines)
    return b"\n".join([*head, zlib.decompress(stream)])


def packed(data, lines):
    *head, body = data.split(b"\n", lines)
    return b"\n".join([*head, zlib.compress(body, 1)])


def own_leaves():
    return [
        unpacked(saved(leaves, "a.leaves"), 1)
        for leaves in (some_leaves(), tw.Leaves.default(SMALL, LEXICON))
    ]


def small_network(checkpoint=None):
    with mock.patch("tilewright.training.network._GAMES_A_JOB", 3):
        return tw.train_network(SMALL, LEXICON, games=1, checkpoint=checkpoint, threads=1).network


def networks():
    return [unpacked(saved(small_network(), "a.network"), 1)]


def lessons():
    """The entries of one job, which `journal` packs."""
    return [zlib.decompress(_journal()[2][4:])]


def journal(entries):
    stream = zlib.compress(entries, 1)
    return b"\n".join([*_journal()[:2], len(stream).to_bytes(4, "little") + stream])


@cache
def _journal():
    with tempfile.TemporaryDirectory() as folder:
        small_network(Path(folder, "run"))
        return Path(folder, "run").read_bytes().split(b"\n", 2)


def cached_tables():
    return [(FIXTURES / "v1/small.table").read_bytes()]


def checkpoints():
    """Of runs that have few jobs left."""
    with tempfile.TemporaryDirectory() as folder:
        tw.train(SMALL, LEXICON, racks=1000, checkpoint=Path(folder, "run"), seconds=0, threads=1)
        start = unpacked(Path(folder, "run").read_bytes(), 2)
    return [start.replace(b'"jobs": 0', b'"jobs": %d' % jobs) for jobs in (8, 10)]


def cgps():
    return encoded(
        f"{BOARD} AEST?DO/OE 28/-6 1 lex english; bb 35; cr 5pt; etl 1; mcnz 4;",
        f"{BOARD} ST//AT 1/2/3 2 rules crossplay; ltl 2; passes 1; oru; lm -3;",
        "15/15/15/15/15/15/15/7[CH]A[ll]5/15/15/15/15/15/15/15 [RR]AÑS/ 0/9 0 ld spanish; bdn standard15;",
        "/".join(["21"] * 21) + " ??AT/ 0/0 0 var classic_super; lm -;",
        *(game.position.to_cgp(last_move=True) for game in games()[3:]),
    )


def records():
    ending = ">ann: (DZ) +24 43\n>bob: AZ (AZ) -11 -8\n>bob: AZ (time) -10 -18\n"
    pragmas = (
        "#character-encoding ISO-8859-1\n#title Año\n#tile-distribution english\n#board-layout standard15\n"
    )
    texts = [tw.Record.from_game(game).to_gcg() for game in games()[::2]]
    return [*encoded(GAME, PLAYED_OUT + ending, *texts), (pragmas + GAME).encode("latin-1")]


def sheets():
    return encoded(
        "Ann vs Bob\n1. ADEHNRT 8G HAND 16 16 +5 # quick\nexch 3\nHANDY 12\nH7 MAOL* 6 off\nlost challenge\n",
        "Word,Score,Total,Word,Score,Total\n8G HAND,16,16,pass,0,0\n(HAND)y,8,24,-QUV,,\nBob: time -10,,,\n",
    )


def saved_games():
    return encoded(*map(dump_game, games()[:5]))


def moves():
    return encoded(
        *("8G (HANDY)S", "8G .....S", "G7 A.", "10H EAT.", "h8 (AS)Ed", "11E TOAStED", "10j a(s)"),
        *("exchange ST?", "-AE", "-3", "pass", "-", "exch 2", "I7 [CH]A", "8g .....s", "O15 AT"),
    )


def boards():
    position = tw.Position.from_cgp(f"{BOARD} AEST?DO/ 28/6 0", lexicon=LEXICON)
    bare = ["." * 15] * 7 + ["......HANDY....", ".......S..e...."] + ["." * 15] * 6
    return encoded(str(position), "\n".join(bare), "\r\n".join(map(",".join, bare)).replace(".", ""))


def small_boards():
    drawn = (
        "   A B C D E\n  +---------+\n1 |= . ' . .|\n2 |. # . . .|\n3 |. . A t .|\n4 |. . S . .|\nRack: EO?\n"
    )
    return encoded(str(games()[0].position), ".....\n.#...\n..At.\n..S..\n", drawn)


def rule_files():
    spelled = 'base = "german"\n[tiles]\nchange = "CH 2/5"\nvowels = "A Ä"\n[tiles.spellings]\n"ß" = "SS"\n'
    return [(FIXTURES / "v1/rules.toml").read_bytes(), *encoded(SMALL.to_toml(), EXTREME, spelled)]


def short_games():
    nine = EXTREME.replace("A 100/100, E 100/100, S 100/100, T 100/100", "A 18/100, T 2/100").replace(
        "DO 9", "DO 4"
    )
    return encoded(SMALL.to_toml(), EXTREME, nine, "rack_size = 1\n[tiles]\nset = 'A 4/0, T 2/9'")


def late_positions():
    late = (random_game(SMALL, LEXICON, seed=seed, turns=4 + seed // 2) for seed in range(10))
    return encoded(*(game.position.to_cgp(last_move=True) for game in late))


def layout_files():
    return encoded("1, 2\n= ' ~\n -^\" \n#   =\n")


def tile_files():
    return encoded(
        "?,?,2,0,0\nA,a,9,1,1\nT,t,6,1,0\nCH,ch,1,5,0\nS,s,4,1,0\n", "tile;count\nA;9;1;1\nT;9;2;0\n"
    )


def patterns():
    return encoded("?A*", "[AEO]?T", "*[^S]", "seat", "?eta", "aest??", "[CH]*S", "hand, cat", "T?A?")


def players():
    return encoded("static", "greedy", "champion:seconds=0.5,threads=1,inference=true", "club", "casual:")
