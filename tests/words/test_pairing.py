"""Which tiles go with which list."""

import gzip
import shutil
import warnings

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES, cgp
from tests.words.languages import CATALAN, DUTCH, FRENCH, SWEDISH, as_file
from tilewright.words import stored
from tilewright.words.installed import add_list, doubts_of
from tilewright.words.lexicon import report_of
from tilewright.words.pairing import Defaults, pair
from tilewright.words.resemblance import plain, resemblance

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    add_list(as_file(DUTCH), "nl.txt", tiles="dutch")
    add_list(as_file(SWEDISH), "sv.txt", tiles="wordfeud-swedish")
    add_list(b"cat\ndog\n", "pets.txt", tiles="wwf")


def names(rules, lexicon, *defaults):
    found = pair(rules, lexicon, Defaults(*defaults))
    return found.rules.name, found.lexicon.name, [notice.kind for notice in found.notices]


@pytest.mark.parametrize(
    ("rules", "lexicon", "paired"),
    [
        (None, "nl", "dutch"),
        ("classic", "nl", "dutch"),
        ("Wordfeud", "nl", "wordfeud-dutch"),
        (None, "sv", "wordfeud-swedish"),
        ("classic", "sv", "swedish"),
        (None, "pets", "classic"),
        ("wordfeud", "pets", "wordfeud"),
        ("wwf-11", "english-d4", "wwf-11"),
    ],
)
def test_a_list_brings_its_language_to_every_way_in(rules, lexicon, paired):
    expected, grid = tw.Rules.load(paired), str(tw.Position(paired, []))
    board = tw.Position(paired, []).to_cgp().split()[0] + " / 0/0 0"
    found = [
        tw.Position(rules, lexicon),
        tw.Draft(rules, lexicon),
        tw.Game(rules, lexicon),
        tw.Game.replay([], rules, lexicon, seed=1),
        tw.Position.from_grid(grid, rules=rules, lexicon=lexicon),
        tw.Position.from_cgp(board, rules=rules, lexicon=lexicon),
        tw.Position.from_cgp(f"{board} lex {lexicon};", rules=rules),
        tw.Record.from_gcg("#player1 a A\n", rules=rules, lexicon=lexicon),
        tw.Record.from_gcg(f"#player1 a A\n#lexicon {lexicon}\n", rules=rules),
        tw.Leaves.default(rules, lexicon),
    ]
    assert [each.rules for each in found] == [expected] * len(found)
    assert (
        tw.Lexicon.load(lexicon, rules or "classic").tiles
        == tw.Position(rules or "classic", lexicon).rules.tiles
    )


def test_a_match_and_a_training_take_the_lists_tiles():
    shared = {"lexicon": "nl", "games": 2, "seed": 1, "threads": 1}
    with warnings.catch_warnings(action="ignore"):
        own, dutch, english = (
            tw.selfplay("greedy", rules=rules, **shared) for rules in (None, "dutch", "english")
        )
    assert own == dutch != english
    assert tw.train(lexicon="nl", seconds=0).leaves.rules.name == "dutch"


@pytest.mark.parametrize(
    ("rules", "lexicon", "said"),
    [
        ("wwf", "nl", "is Dutch, but the tiles are English.* the rules dutch or wordfeud-dutch$"),
        ("english", "nl", "the rules dutch$"),
        (tw.Rules.load("wordfeud"), "nl", "the rules wordfeud-dutch$"),
        ("wordfeud-french", "nl", "tiles are French.* the rules wordfeud-dutch$"),
        ("french", "english-d4", "is English, but the tiles are French: use a list in French"),
    ],
)
def test_a_pairing_that_does_not_fit_names_the_rules_that_would(rules, lexicon, said):
    with pytest.warns(UserWarning, match=said):
        position = tw.Position(rules, lexicon)
    assert position.rules == tw.Rules.load(rules)
    with warnings.catch_warnings(action="ignore"):
        assert tw.Position.from_cgp(position.to_cgp()) == position
        record = tw.Record.from_game(tw.Game(position.rules, position.lexicon))
        assert tw.Record.from_gcg(record.to_gcg()).rules == position.rules


def test_tiles_that_lack_a_lists_letters_are_refused():
    with pytest.raises(tw.FormatError, match="no Å, Ä, Ö: use the rules swedish or wordfeud-swedish"):
        tw.Position("wwf", "sv")


def test_a_list_with_tiles_of_its_own_brings_them():
    tiles = tw.Rules.from_toml('name = "runes"\ntiles.set = "Þ 30/2, A 30/1"').tiles
    add_list("þa\n".encode(), "old.txt", tiles=tiles)
    assert tw.Position(lexicon="old").rules.tiles == tiles
    with pytest.raises(tw.FormatError, match="no Þ"):
        tw.Position("classic", "old")


@pytest.mark.parametrize(
    ("rules", "lexicon", "defaults", "paired"),
    [
        (None, None, ("nl", "wordfeud"), ("wordfeud-dutch", "nl")),
        (None, None, (None, "wordfeud-swedish"), ("wordfeud-swedish", "sv")),
        (None, "pets", ("nl", "wordfeud-dutch"), ("wordfeud", "pets")),
        (None, "nl", ("pets", "wwf"), ("dutch", "nl")),
        ("wwf", None, ("nl", None), ("wwf", "english")),
        ("wwf", None, ("pets", None), ("wwf", "pets")),
        ("classic", None, ("nl", "wordfeud"), ("dutch", "nl")),
        ("swedish", None, ("nl", None), ("swedish", "sv")),
    ],
)
def test_a_default_gives_way_to_a_choice_that_it_does_not_fit(rules, lexicon, defaults, paired):
    assert names(rules, lexicon, *defaults) == (*paired, [])


def test_a_cgp_that_names_another_language_gets_the_users_list_for_it():
    with pytest.warns(UserWarning, match="'DSW25' is not installed, so nl is used"):
        assert (
            tw.Position.from_cgp(cgp({}, "/ 0/0 0 lex DSW25;"), rules="wordfeud").rules.name
            == "wordfeud-dutch"
        )


@pytest.mark.parametrize(
    ("filename", "words", "tiles"),
    [
        ("ODS8.txt", FRENCH, "french"),
        ("mots français.txt.gz", FRENCH, "french"),
        ("nederlands", DUTCH, "dutch"),
        ("polish-club.txt", ["quiz", "vex"], "english"),
        ("french-german.txt", ["blorp"], "english"),
    ],
)
def test_a_files_name_gives_its_language_unless_its_words_deny_it(tmp_path, filename, words, tiles):
    (tmp_path / filename).write_bytes(as_file(words))
    assert tw.Position(lexicon=tmp_path / filename).rules.tiles.name == tiles
    added = add_list(as_file(words), filename)
    assert (added.tiles.name, len(added), doubts_of(added)) == (tiles, len(words), [])


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        (FRENCH, "french"),
        ([plain(word).upper() for word in FRENCH], "french"),
        (DUTCH, "dutch"),
        (SWEDISH, "swedish"),
    ],
)
def test_a_list_that_does_not_look_english_says_so_until_that_is_settled(tmp_path, words, rules):
    (tmp_path / "list.txt").write_bytes(as_file(words))
    add_list(as_file(words), "list.txt")
    for source in tmp_path / "list.txt", "list":
        with pytest.warns(UserWarning, match=f"does not look English.* wordfeud-{rules} would fit"):
            tw.Position("wordfeud", source)
        assert list(tw.Lexicon.load(source, rules)) == list(tw.Lexicon.from_words(words, rules))
    assert doubts_of(add_list(as_file(words), "list.txt", language="English")) == []
    assert tw.Position(lexicon="list").rules.name == "classic"


def test_english_lists_for_study_are_not_doubted():
    english = list(tw.Lexicon.load())
    kinds = [
        lambda word: len(word) == 2,
        lambda word: "Q" in word and "QU" not in word,
        lambda word: word.endswith("EAUX"),
        lambda word: "IJ" in word or "ZZ" in word,
        lambda word: not set(word) & set("AEIOU"),
    ]
    for words in [
        *(list(filter(kind, english)) for kind in kinds),
        ["café", "naïve", "résumé", "cat", "dog"],
    ]:
        assert "english" not in resemblance(words)[1], words[:5]


def test_a_list_keeps_the_words_that_its_own_tiles_cannot_spell():
    added = add_list("łza\tkropla\nkot\nsęk\n".encode(), "words.txt")
    assert list(added) == ["KOT", "SEK"]
    polish = tw.Lexicon.load("words", "polish")
    assert (list(polish), polish.definition("łza")) == (["KOT", "ŁZA", "SĘK"], "kropla")


def test_a_version_1_list_says_that_it_has_lost_its_accents():
    first = gzip.decompress(stored.find("pets").read_bytes()).partition(b"\n")[0]
    stored.find("pets").write_bytes(
        gzip.compress(first.replace(b"lexicon 2", b"lexicon 1").replace(b"as_spelled", b"x") + b"\nBAT\n")
    )
    assert names("wordfeud-swedish", "pets")[2] == ["list_folded"]
    shutil.copy(FIXTURES / "v1/club.lexicon", stored.path_for("club"))
    assert names("wordfeud", "club") == ("wordfeud-spanish", "Club", [])


def test_a_language_and_rules_that_disagree_are_refused():
    with pytest.raises(tw.FormatError, match="french tiles are not Dutch"):
        add_list(b"ei\n", "a.txt", tiles="french", language="dutch")
    with pytest.raises(tw.FormatError, match="no language 'klingon'"):
        add_list(b"ei\n", "a.txt", language="klingon")


@pytest.mark.parametrize(("words", "rules"), [(CATALAN, "catalan"), (SWEDISH, "swedish")])
def test_a_kwg_gets_its_tiles_from_its_name_or_is_refused(tmp_path, words, rules):
    lexicon, path = tw.Lexicon.from_words(words, rules), tmp_path / "words.kwg"
    lexicon.save(path)
    for name in [f"{rules}.kwg", *["DISC2.kwg"] * (rules == "catalan")]:
        assert add_list(path.read_bytes(), name).digest == lexicon.digest
    assert tw.Lexicon.load(path, rules).digest == lexicon.digest
    for attempt in lambda: add_list(path.read_bytes(), "words.kwg"), lambda: tw.Position(lexicon=path):
        with pytest.raises(tw.FormatError, match=f"the rules {rules}"):
            attempt()


def test_a_kwg_in_the_english_order_needs_no_name(tmp_path):
    for words in tw.Lexicon.load("english-d3"), ["blorp", "zib", "qxj"]:
        tw.Lexicon.load(words).save(tmp_path / "words.kwg")
        assert list(tw.Lexicon.load(tmp_path / "words.kwg")) == list(tw.Lexicon.load(words))


@pytest.mark.parametrize(
    ("rules", "text", "words"),
    [
        ("dutch", "Amsterdam\nal\nAl\nBTW\nkm\nau pair\nhuis\niPad\nzee\nei\nui\n", "AL EI HUIS UI ZEE"),
        ("german", "Haus\nBMW\nGmbH\nkg\nlaufen\n", "HAUS LAUFEN"),
        ("slovene", "vrt\nkm\nBled\nčaj\n", "ČAJ VRT"),
        ("english", "cat a pet\nParis a city\ndog a pet\n", "CAT DOG"),
    ],
)
def test_names_and_abbreviations_can_be_left_out(rules, text, words):
    added = add_list(text.encode(), "a.txt", tiles=rules, skip_names=True, skip_lines=0)
    assert " ".join(added) == " ".join(tw.Lexicon.load("a")) == words
    assert [notice.kind for notice in report_of(added).notices] == ["list_nouns"] * (rules == "german")
