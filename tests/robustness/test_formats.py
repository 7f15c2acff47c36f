"""Every stored format: each version opens whole, and a later one is refused and left as it is.

The files in tests/fixtures/v1, v2 and v3 are never regenerated. Every release must open them.
"""

import gzip
import shutil

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES
from tests.search.small_games import small_rules
from tilewright.cli.table.sitting import Sitting
from tilewright.evaluation.leaves import contents_of
from tilewright.evaluation.values import installed
from tilewright.records.saved import load_game
from tilewright.storage import defaults, games
from tilewright.storage.database import Database
from tilewright.words import cache
from tilewright.words.installed import remove_list

V1 = FIXTURES / "v1"
NETWORKS = ("first.network", "network.checkpoint")  # opened in tests/evaluation and tests/training
SMALL = small_rules("tournament", rack_size=4)


def swap(old, new):
    return lambda data: data.replace(old, new, 1)


LATER_GAME = swap(b'"version": 1', b'"version": 4')


def word_list(path):
    lexicon = tw.Lexicon.load(path)
    return (
        lexicon.name,
        lexicon.tiles.name,
        {word: lexicon.definition(word) for word in lexicon}["AÑO"],
        len(lexicon),
    )


def rules(path):
    read = tw.Rules.load(path)
    return read.name, read.rack_size, read.layout.rows[1], read.layout.start, read.tiles.letters[-1]


def record(path):
    read = tw.Record.load(path)
    return read.rules.name, len(read.turns), read.scores


def terminal_game(path):
    sitting = Sitting.resume(str(path), [], None)
    return sitting.specs, sitting.game.actions, sitting.game.scores


def app_games(path):
    database = Database(path)
    return [
        (stored.level, stored.duel.game.players, stored.revision)
        for stored in (games.load(database, each["id"]) for each in games.summaries(database))
    ]


def leaves(path):
    read = tw.Leaves.load(path, SMALL[0])
    return [read.value(leave) for leave in ("?", "Q", "AST")]


def checkpoint(path):
    training = tw.train(*SMALL, racks=20_000, checkpoint=path, seconds=0)
    return training.racks > 0, training.finished


def user_defaults(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(defaults, "path", lambda: path)
        return vars(defaults.load())


# How to open each, what it holds, and how to give it a version that no release has written.
FORMATS = {
    "club.lexicon": (
        word_list,
        ("Club", "spanish", "a year", 3),
        lambda data: gzip.compress(gzip.decompress(data).replace(b"lexicon 1", b"lexicon 3")),
    ),
    "rules.toml": (rules, ("pocket", 5, ".t.#...", (2, 1), "TH"), swap(b"format = 1", b"format = 2")),
    "own-rules.gcg": (record, ("tiny", 3, (41, 3)), swap(b"format = 1", b"format = 2")),
    "game.json": (record, ("classic", 5, (32, 56)), LATER_GAME),
    "seed-true.json": (record, ("classic", 1, (28, 0)), LATER_GAME),
    "zero-play-ended.json": (record, ("classic", 6, (-10, -16)), LATER_GAME),
    "zero-play-unfinished.json": (record, ("classic", 5, (0, 0)), LATER_GAME),
    "terminal-game.json": (
        terminal_game,
        (["human", "greedy"], ("8H AXIAL", "9G QAID"), (26, 40)),
        LATER_GAME,
    ),
    "games.sqlite": (
        app_games,
        [("greedy", ("Ann", "Greedy"), 4)],
        lambda data: data[:63] + b"\3" + data[64:],
    ),
    "defaults.json": (user_defaults, {"lexicon": "Club", "rules": "wordfeud"}, LATER_GAME),
    "small.leaves": (leaves, [1.27, 0.37, 6.16], swap(b"leaves 1", b"leaves 2")),
    "small.checkpoint": (checkpoint, (True, False), swap(b"training 1", b"training 2")),
}


def saved_game(path):
    game = load_game(path.read_text())
    return game.scores, game.is_over, game.rack(0), game.rack(1)


VERSION_2 = {
    "from-position.json": (saved_game, ((154, 11), False, "AAAEINS", "LMRRTUV")),
    "zero-play-ended.json": (saved_game, ((-10, -16), True, "AINORSV", "ILQTTUU")),
    "club.lexicon": (word_list, ("Club", "spanish", "a year", 3)),
}


@pytest.mark.parametrize("name", VERSION_2)
def test_version_2_opens(name):
    read, content = VERSION_2[name]
    assert read(FIXTURES / "v2" / name) == content


def test_a_database_of_version_2_has_its_games_reviews_retries_and_cards(tmp_path):
    path = shutil.copy(FIXTURES / "v2/games.sqlite", tmp_path)
    mine, mistakes, cards = (
        tw.study.MyGames(path),
        tw.study.Mistakes(None, path),
        tw.study.Cards("english", path),
    )
    (game,), first = mine.games(), mine.saved_review(1).turns[0]
    assert (mine.me, game.date, game.review, game.mistake_index) == (
        ("Dee",),
        "2026-03-14",
        "quick",
        (1, None),
    )
    assert (first.grade, first.cause, str(first.best.move)) == ("large", "vision", "8D JUMPING")
    assert (mistakes.counts().due, mistakes.next().turn) == (1, 1)
    missed, new = cards.cards()
    assert (missed.alphagram, missed.due.isoformat(), new.due) == (
        "GIJMNPU",
        "2026-03-14T00:10:00+00:00",
        None,
    )
    assert cards.undo(missed).misses == 0
    assert mine.add(mine.record(1)).outcome == "known"


def test_a_list_of_version_2_has_its_entries_as_they_were_spelled():
    own = tw.Rules.from_toml('base = "spanish"\ntiles.change = "Ó 30/1, K 30/1"')
    assert list(tw.Lexicon.load(FIXTURES / "v2/club.lexicon", own)) == ["AÑO", "CANCIÓN", "SOL", "KILO"]


def test_a_game_of_version_2_opens_with_its_list_of_version_1_even_once_that_is_removed(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    (tmp_path / "data/lexicons").mkdir(parents=True)
    shutil.copy(V1 / "club.lexicon", tmp_path / "data/lexicons")
    assert saved_game(FIXTURES / "v2/own-list.json")[:3] == ((6, 10), False, "?DEEHJO")
    remove_list("Club")
    assert saved_game(FIXTURES / "v2/own-list.json")[:3] == ((6, 10), False, "?DEEHJO")


def test_a_game_of_version_3_opens_with_the_words_that_were_kept_for_it(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    shutil.copytree(FIXTURES / "v3/kept", tmp_path / "data/lexicons/kept")
    game = load_game((FIXTURES / "v3/game.json").read_text("utf-8"))
    assert (game.actions, game.scores, list(game.lexicon)) == (
        ("8G SOL", "challenge"),
        (6, -10),
        ["AÑO", "CANCION", "SOL"],
    )


def test_every_fixture_is_covered():
    assert {path.name for path in (FIXTURES / "v3").iterdir()} == {"game.json", "kept"}
    assert {path.name for path in (FIXTURES / "v2").iterdir()} == {
        *VERSION_2,
        *NETWORKS,
        "own-list.json",
        "games.sqlite",
    }
    assert {path.name for path in V1.iterdir()} == {*FORMATS, "words.graph", "small.table"}


@pytest.mark.parametrize("name", FORMATS)
def test_version_1_opens(name, tmp_path):
    read, content, _ = FORMATS[name]
    shutil.copy(V1 / name, tmp_path)
    assert read(tmp_path / name) == content


@pytest.mark.parametrize("name", FORMATS)
def test_a_later_version_is_refused_and_left_untouched(name, tmp_path):
    read, _, raise_version = FORMATS[name]
    path, later = tmp_path / name, raise_version((V1 / name).read_bytes())
    path.write_bytes(later)
    with pytest.raises(tw.FormatError, match=r"(version|format) [234]|another version") as refusal:
        read(path)
    assert name in str(refusal.value)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == later


def test_a_compiled_list_of_version_1_opens_and_a_later_one_is_passed_over():
    """This is only a cache, so a release that raises its version may replace the fixture."""
    image = (V1 / "words.graph").read_bytes()
    lexicon = tw.Lexicon("cached", tw.Rules.load().tiles, cache.unpack(memoryview(image)))
    assert (list(lexicon), lexicon.definition("cat"), lexicon.skipped) == (
        ["AT", "CAT"],
        "a pet",
        {"duplicate": 1},
    )
    assert str(tw.Position(lexicon=lexicon, rack="TAC").moves()[0]).endswith(" CAT")
    assert cache.unpack(memoryview(image[:8] + b"\2" + image[9:])) is None


def test_a_built_table_of_version_1_opens_and_a_later_one_is_left_alone(tmp_path, monkeypatch):
    """A cache too. Its version is in its name."""
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    folder = tmp_path / "cache/leaves"
    folder.mkdir(parents=True)
    (folder / "small.v2.table").write_bytes(b"later")
    shutil.copy(V1 / "small.table", folder / "small.v1.table")
    assert (
        installed.read(V1 / "small.leaves").built
        == contents_of(tw.Leaves.load(V1 / "small.leaves", SMALL[0])).table
    )
    assert (folder / "small.v2.table").read_bytes() == b"later"
