"""`WordFinder.search`, against plain definitions of its conditions."""

import pickle
import re
import zipfile
from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilewright as tw
from tilewright import testing
from tilewright.words import meanings, wordnet
from tilewright.words.tile_patterns import matcher, read_pattern

word_lists = st.lists(testing.words(max_length=5).filter(bool), max_size=25)
places = st.sampled_from(["a", "b", "c", "?", "[ab]", "[bc]", "[^b]"])


@pytest.fixture(scope="module")
def common():
    return tw.WordFinder("english-d1")


def lower(found):
    return [each.word.lower() for each in found]


def fills(rack, letters):
    """Whether each letter can have a place of the rack to itself, by trying every way."""
    return any(
        all(
            re.fullmatch(place.replace("?", "."), letter)
            for place, letter in zip(order, letters, strict=True)
        )
        for order in permutations(rack, len(letters))
    )


@settings(max_examples=60)
@given(word_lists, st.lists(places, min_size=1, max_size=4))
def test_sets_and_stars_in_a_rack(words, rack):
    finder, text, words = tw.WordFinder(tw.Lexicon.from_words(words)), "".join(rack), sorted(set(words))
    assert lower(finder.within(text)) == [word for word in words if fills(rack, word)]
    assert lower(finder.anagrams(text)) == [w for w in words if len(w) == len(rack) and fills(rack, w)]
    assert lower(finder.anagrams(f"{text}*")) == [
        word for word in words if any(fills(rack, part) for part in combinations(word, len(rack)))
    ]
    assert list(finder.within(f"{text}*")) == list(finder.within(f"{text}?"))


@settings(max_examples=60)
@given(word_lists, st.lists(places | st.just("*"), min_size=1, max_size=5))
def test_the_matcher_of_single_words_agrees_with_the_graph(words, pattern):
    lexicon, text = tw.Lexicon.from_words(words), "".join(pattern)
    fits = matcher(read_pattern(text, lexicon.tiles))
    expected = [found.word for found in tw.WordFinder(lexicon).matching(text)]
    assert [word for word in lexicon if fits(lexicon.tiles.encode_word(word))] == expected


@settings(max_examples=40)
@given(word_lists, st.tuples(st.integers(0, 3), *[st.integers(1, 3)] * 3), st.integers(0, 2))
def test_probability_order_against_every_draw(words, counts, blanks):
    tiles = tw.TileSet("small", tuple("?ABC"), counts, (0, 1, 2, 3), (False, True, False, False))
    bag = "".join(tile * count for tile, count in zip("?abc", counts, strict=True))
    words = [word for word in set(words) if len(word) == 3]

    def draws(word):
        return sum(
            (Counter(word) - Counter(draw)).total() == draw.count("?") <= blanks
            for draw in combinations(bag, 3)
        )

    ranked = sorted(words, key=lambda word: (-draws(word), sorted(word), word))
    finder = tw.WordFinder(tw.Lexicon.from_words([*words, "ab"], tiles))
    options = {"length": 3, "blanks": blanks, "order": "probability"}
    assert [finder.probability_order(word, blanks=blanks) for word in ranked] == list(
        range(1, len(words) + 1)
    )
    assert lower(finder.search(probability="2-3", **options)) == ranked[1:3]
    tied = {draws(word) for word in ranked[1:3]}
    assert lower(finder.search(probability=(2, 3), ties=True, **options)) == [
        w for w in ranked if draws(w) in tied
    ]


POINTS = dict(zip("abcdefghijklmnopqrstuvwxyz", tw.Rules.load().tiles.values[1:], strict=True))
CONDITIONS = [
    ({"length": "12+"}, lambda word, _: len(word) >= 12),
    ({"length": "-2"}, lambda word, _: len(word) <= 2),
    ({"includes": "zz"}, lambda word, _: word.count("z") >= 2),
    ({"excludes": "AEIOU"}, lambda word, _: not re.search("[aeiou]", word)),
    ({"vowels": (6, None)}, lambda word, _: len(re.findall("[aeiou]", word)) >= 6),
    ({"distinct": 2}, lambda word, _: len(set(word)) == 2),
    ({"points": "26 to 27"}, lambda word, _: sum(map(POINTS.get, word)) in (26, 27)),
    ({"takes_prefix": "un-"}, lambda word, words: f"un{word}" in words),
    ({"takes_suffix": "ness"}, lambda word, words: f"{word}ness" in words),
    ({"in_list": ["cat", "xyzzy"]}, lambda word, _: word == "cat"),
    ({"within": "CAT?", "not_in_list": ["cat"], "pattern": "CA?"}, lambda w, _: re.fullmatch("ca[^t]", w)),
]


@pytest.mark.parametrize(("conditions", "holds"), CONDITIONS, ids=lambda each: str(each)[:20])
def test_each_condition(common, conditions, holds):
    words = dict.fromkeys(word.lower() for word in common.lexicon)
    expected = [word for word in words if holds(word, words)]
    assert expected and lower(common.search(**conditions)) == expected


def test_counting_and_grouping_anagrams(common):
    sizes = Counter("".join(sorted(word)) for word in common.lexicon)
    found = common.search(anagram_count="4-")
    groups = found.by_alphagram()
    assert {key: len(group) for key, group in groups.items()} == {k: n for k, n in sizes.items() if n >= 4}
    assert {"post", "spot", "stop"} < set(lower(groups["OPST"]))
    assert list(found.grouped()) == [word for group in groups.values() for word in group] != list(found)
    assert [each.alphagram for each in common.anagrams("ca?", order="alphagram")][:3] == ["ACE", "ACM", "ACN"]


def test_a_blank_counts_as_its_letter_in_conditions():
    assert [each.tiles for each in tw.WordFinder().search(anagram="OO?", points=12)] == ["zOO"]


def test_inner_hooks(common):
    hooks = [common.hooks(word) for word in ("scat", "cats", "a")]
    assert [(each.inner_front, each.inner_back) for each in hooks] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    long = "AB" * 13
    assert tw.WordFinder(tw.Lexicon.from_words([long, long[1:]])).hooks(long[1:]).front == ("A",)


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"length": "seven"}, "the length is a number or a range"),
        ({"vowels": "3-2"}, "smaller number first"),
        ({"points": 2.5}, "the points is a number or a range"),
        ({"probability": (True, 5)}, "whole number"),
        ({"blanks": 3}, "limit of 2"),
        ({"includes": "Q?"}, "no blank"),
        ({"anagram": "AB[C"}, r"a \[ has no partner"),
        ({"anagram": "A", "within": "A"}, "one rack"),
        ({"not_in_list": "nowhere"}, "no word list or file"),
    ],
)
def test_mistakes_are_named(common, conditions, message):
    with pytest.raises(tw.TilewrightError, match=message):
        common.search(**conditions)


def test_meanings_of_words_and_their_forms(common):
    english = tw.Lexicon.load()
    starts = {
        "amputate": "v. remove surgically",
        "geese": "plural of GOOSE: web-footed",
        "hoping": "-ing form of HOPE: expect",
        "hopped": "past of HOP: jump",
        "beefier": "comparative of BEEFY: muscular",
        "saw": "v. cut with a saw / past of SEE: perceive",
        "mars": "-s form of MAR: ",
    }
    assert {word: english.definition(word)[: len(start)] for word, start in starts.items()} == starts
    assert [english.definition(word) for word in ("za", "mm", "initialer", "xyzzy", "")] == [None] * 5
    assert "SEE:" not in english.definition("seed")
    assert "cat" in lower(common.search(meaning="FELINE", length=3))
    assert common.hooks("amputate").definition is None, "it is not in that list"
    assert tw.Lexicon.from_words(["bad", "barn"], "swedish").definition("bad") is None


def test_every_meaning_can_be_read_and_the_file_is_small():
    with zipfile.ZipFile(meanings.PATH) as archive:
        assert archive.comment == meanings.FORMAT
        words = [
            line.partition("\t")[0]
            for name in ("CA", "SE", "ZO")
            for line in archive.read(name).decode().splitlines()
        ]
    assert len(words) > 3000 and all(map(meanings.meaning_of, words))
    assert meanings.PATH.stat().st_size < 4_000_000


def test_the_file_is_made_from_a_wordnet_folder(tmp_path):
    content = {
        "data.noun": '00000001 05 n 01 Mars 0 000 | a planet\n00000002 05 n 01 goose 0 000 | a bird; "honk"\n'
        "00000003 18 n 01 goose 0 001 ;u 06717170 n 0000 | an insult\n",
        "index.noun": "  1 licence\nmars n 1 0 1 0 00000001\ngoose n 2 0 2 0 00000003 00000002\n",
        "noun.exc": "geese goose\n",
    }
    for name in (
        "cntlist.rev",
        *(
            f"{kind}"
            for part in ("noun", "verb", "adj", "adv")
            for kind in (f"data.{part}", f"index.{part}", f"{part}.exc")
        ),
    ):
        (tmp_path / name).write_text(content.get(name, ""))
    assert wordnet.entries(tmp_path, {"mars", "geese"}) == {
        "geese": ["n.=GOOSE plural"],
        "goose": ["n. a bird"],
    }


POSITION = "15/15/15/15/15/15/15/3ZERDA7/15/15/15/15/15/15/15 ?CENOT/ 0/50 0"


def covers(move, row, column):
    along, start = (column, move.column) if move.across else (row, move.row)
    is_in_lane = move.row == row if move.across else move.column == column
    return move.kind == "play" and is_in_lane and start <= along < start + len(move.words[0])


def spells(move, pattern):
    return any(re.fullmatch(pattern, word.upper()) for word in move.words[: 1 + (len(move.tiles) == 1)])


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        ({"word": "*T[^E]?"}, lambda move: spells(move, ".*T[^E].")),
        ({"word": "(z)o"}, lambda move: spells(move, "ZO")),
        ({"square": "d8"}, lambda move: covers(move, 7, 3)),
        ({"square": "9I, 9J"}, lambda move: covers(move, 8, 8) and covers(move, 8, 9)),
        ({"uses": "c?"}, lambda move: {"C", "?"} <= set(move.tiles)),
        ({"keeps": "ET", "blank": False}, lambda move: not set("ET?") & set(move.tiles)),
        ({"blank": True, "bingo": False}, lambda move: "?" in move.tiles),
    ],
)
def test_filtering_moves(conditions, holds):
    position, wanted = tw.Position.from_cgp(POSITION), tw.MoveFilter(**conditions)
    moves = position.moves()
    expected, found = list(filter(holds, moves)), pickle.loads(pickle.dumps(moves.where(wanted)))
    assert expected and list(found) == expected
    assert (found.scores(), found.texts()) == ([move.score for move in expected], list(map(str, expected)))
    assert expected[0] in found and next(move for move in moves if not holds(move)) not in found
    best = [each for each in tw.rank_moves(position)[:300] if holds(each.move)][:3]
    assert tw.rank_moves(position, where=wanted, top=len(best)) == best


def test_a_filter_finds_bingos_and_names_its_faults():
    moves = tw.Position(rack="AEINRST").moves()
    assert list(moves.where(tw.MoveFilter(bingo=True))) == [move for move in moves if move.is_bingo]
    assert repr(moves.where(tw.MoveFilter(uses="Q"))) == "<MoveList of 0>"
    for square in "P1", "A16", "A0", "", "middle":
        with pytest.raises(tw.FormatError, match="not a square of the board"):
            moves.where(tw.MoveFilter(square=square))
