import random
import struct

import pytest

from tests.words.samples import SPANISH_DAWG, quackle, splits
from tilewright.errors import FormatError, LimitError, TilewrightError
from tilewright.rules.ruleset import Rules
from tilewright.words.graph import Graph
from tilewright.words.graph_files import read_kwg, read_quackle_dawg, to_kwg
from tilewright.words.lexicon import Lexicon, graph_of

LETTERS = Rules.load().tiles.letters
LAST, WORD = 0x400000, 0x800000


def kwg(*nodes):
    """Nodes as (tile, flags, first child), after a root that points to node 1."""
    return b"".join(
        struct.pack("<I", tile << 24 | flags | child) for tile, flags, child in [(0, LAST, 1), *nodes]
    )


def kwg_paths(nodes, place, start=b""):
    while place:
        path = start + bytes([nodes[place] >> 24])
        if nodes[place] & WORD:
            yield path
        yield from kwg_paths(nodes, nodes[place] & 0x3FFFFF, path)
        place = 0 if nodes[place] & LAST else place + 1


def ladder(height, flags, tiles=(1, 2)):
    """Few nodes, and a number of paths that multiplies at each level."""
    return kwg(
        *(
            (
                tile,
                flags * (level == height) | LAST * (tile == tiles[-1]),
                (1 + len(tiles) * level) * (level < height),
            )
            for level in range(1, height + 1)
            for tile in tiles
        )
    )


def test_a_written_kwg_has_the_dawg_and_the_gaddag(tmp_path):
    lexicon = Lexicon.load("english-d2")
    lexicon.save(tmp_path / "out.kwg")
    nodes = [node for (node,) in struct.iter_unpack("<I", (tmp_path / "out.kwg").read_bytes())]
    words = graph_of(lexicon).words().split(b"\0")[:-1]
    assert nodes[0] >> 22 == nodes[1] >> 22 == 1
    assert list(kwg_paths(nodes, nodes[0] - LAST)) == words
    assert list(kwg_paths(nodes, nodes[1] - LAST)) == sorted(path for word in words for path in splits(word))


@pytest.mark.parametrize("filename", ["a.txt", "a.txt.gz", "a.KWG", "a.kwg.gz", "a.lexicon"])
def test_round_trips(tmp_path, filename):
    tiles = Rules.load("spanish").tiles
    (tmp_path / "in.txt").write_text("chorro a jet\nllama\naño a year, #1\na\n" + "z" * 64, "utf-8")
    lexicon = Lexicon.load(tmp_path / "in.txt", tiles)
    lexicon.save(tmp_path / filename)
    copy = Lexicon.load(tmp_path / filename, tiles)
    assert (list(copy), copy.skipped) == (["A", "AÑO", "CHORRO", "LLAMA", "Z" * 64], {})
    assert copy.definition("año") == (None if "kwg" in filename.lower() else "a year, #1")


def test_a_dawg_only_kwg_whose_lists_share_a_tail():
    data = kwg((1, 0, 3), (2, LAST, 4), (1, WORD, 0), (5, WORD | LAST, 0))
    assert read_kwg(data, LETTERS, "f") == (b"AA\nAE\nBE\n", [])


def test_quackle_dawgs(tmp_path):
    (tmp_path / "new.dawg").write_bytes(SPANISH_DAWG)
    assert list(Lexicon.load(tmp_path / "new.dawg", Rules.load("spanish").tiles)) == ["AÑA", "AÑO", "OCHO"]
    (tmp_path / "old.dawg").write_bytes(quackle(b"", (2, 0x40, 9), (0, 0x20, 0), (0, 0xE0 | 23, 0)))
    assert list(Lexicon.load(tmp_path / "old.dawg")) == ["AA", "AX"]


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (b"", FormatError, "not a KWG"),
        (b"cat\ndog\n", FormatError, "not a KWG"),
        (kwg((1, WORD | LAST, 0))[:-1], FormatError, "not a KWG"),
        (kwg((1, WORD | LAST, 2)), FormatError, "node 1 leads past the end"),
        (kwg((1, WORD, 0), (2, WORD, 0)), FormatError, "node 2 leads past the end"),
        (kwg((1, LAST, 2), (2, WORD | LAST, 1)), FormatError, "node 2 leads back"),
        (kwg((1, WORD, 0), (1, WORD | LAST, 0)), FormatError, "node 2 .* sibling"),
        (kwg((0, WORD | LAST, 0)), FormatError, "node 1 has no letter"),
        (kwg((27, WORD | LAST, 0)), FormatError, "tile number 27"),
        (ladder(65, WORD, tiles=(1,)), LimitError, "64 tiles"),
        (ladder(23, WORD), LimitError, "5,000,000 words"),
        (ladder(64, WORD, tiles=range(1, 27)), LimitError, "5,000,000 words"),
    ],
    ids=range(12),
)
def test_a_bad_kwg_is_refused(data, error, cause):
    with pytest.raises(error, match=cause):
        read_kwg(data, LETTERS, "f")


def test_depth_is_counted_through_lists_that_were_seen_before():
    chain = [(1, LAST, place + 1) for place in range(3, 66)] + [(1, WORD | LAST, 0)]
    assert len(read_kwg(kwg((1, 0, 5), (2, LAST, 4), *chain), LETTERS, "f")[0]) == 64 + 65
    with pytest.raises(LimitError, match="64 tiles"):
        read_kwg(kwg((1, 0, 4), (2, LAST, 3), *chain), LETTERS, "f")


def test_paths_without_words_are_not_walked():
    assert read_kwg(ladder(64, 0), LETTERS, "f") == (b"", [])


def test_a_list_too_large_for_a_kwg():
    cells = memoryview(bytes(8) + (struct.pack("<Q", (1 << 64) - 1) + b"\1\0\0\0" * 64) * (1 << 16))
    with pytest.raises(LimitError, match=r"4,194,306 nodes, past .* 4,194,304"):
        to_kwg(Graph(cells.cast("I"), 2, 2, 0), "big")


@pytest.mark.parametrize("read", [read_kwg, read_quackle_dawg])
def test_damaged_graphs_give_words_or_our_own_error(read):
    whole = to_kwg(graph_of(Lexicon.load("english-d4")), "d4") if read is read_kwg else SPANISH_DAWG
    dice, refused = random.Random(2), 0
    for _ in range(2000):
        data = bytearray(whole[: dice.choice([None, None, dice.randrange(len(whole))])])
        for _ in range(dice.randint(1, 3) if data else 0):
            data[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
        try:
            assert (
                b"\0\0"
                not in graph_of(
                    Lexicon.from_words(read(bytes(data), LETTERS, "f")[0].decode().split())
                ).words()
            )
        except TilewrightError:
            refused += 1
    assert 200 < refused < 1900
