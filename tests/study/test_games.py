import datetime
import json
import re
import shutil

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES
from tests.records.samples import CLUB, GAME, OPENING, PLAYED_OUT, TINY, random_game, unusual_game
from tests.study.samples import MISSED_BINGO
from tilewright.records.record import assumes_english
from tilewright.records.saved import dump_game
from tilewright.storage import games as played
from tilewright.storage.database import Database
from tilewright.storage.errors import MissingError
from tilewright.storage.migrations import MIGRATIONS
from tilewright.study.games import MyGames
from tilewright.words.installed import remove_list

read = tw.Record.from_gcg


def without_racks(gcg, nick):
    return re.sub(rf"(?m)^(>{nick}:) \S+ (?=\d|[A-O]\d)", r"\1 ", gcg)


def test_a_game_is_listed_and_comes_back_whole(mine):
    record = read(PLAYED_OUT, rules=TINY)
    game = mine.add(record, source="entered", date="2026-03-14").game
    assert mine.games() == [game] == [mine.game(game.id)]
    assert game.as_dict() == {
        "id": 1,
        "source": "entered",
        "date": "2026-03-14",
        "title": "",
        "players": ["Ann Example", "Bob Example"],
        "scores": list(record.scores),
        "is_over": True,
        "winner": 0,
        "resigned": None,
        "rules": "tiny",
        "lexicon": "english",
        "turns": 3,
        "review": "none",
        "mistake_index": [None, None],
        "judged": [0, 0],
        "own_turns": [2, 1],
    }


@pytest.mark.parametrize(
    "make",
    [
        lambda: read(GAME),
        lambda: read(GAME, lexicon="english-d1"),
        lambda: read("#lexicon NWL2023\n" + GAME),
        lambda: tw.Record.from_game(random_game(CLUB, players=3, seed=4, turns=9)),
        lambda: tw.Record.from_game(unusual_game("an endgame")),
        lambda: tw.Record.load(FIXTURES / "faults/games/catalan-woogles.gcg"),
    ],
)
def test_a_record_keeps_its_rules_and_what_it_knows_of_its_words(mine, make):
    record = make()
    again = mine.record(mine.add(record).game.id)
    assert (again.turns, again.rules, again.lexicon) == (record.turns, record.rules, record.lexicon)
    assert (again.to_gcg(), assumes_english(again)) == (record.to_gcg(), assumes_english(record))


def test_a_game_outlives_its_word_list(mine, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    (tmp_path / "data/lexicons").mkdir(parents=True)
    tw.Lexicon.from_words(["HAND", "AX"], name="club").save(tmp_path / "data/lexicons/club.lexicon")
    game = mine.add(read("#lexicon club\n" + GAME)).game
    remove_list("club")
    assert list(mine.record(game.id).lexicon) == ["AX", "HAND"]
    assert mine.record(game.id).turns[2].phonies == ("HANDY",)


def test_adding_twice_keeps_one_and_the_fuller_record(mine):
    whole = tw.Record.from_game(random_game(seed=2, turns=10)).to_gcg()
    anns, bobs = without_racks(whole, "Player_2"), without_racks(whole, "Player_1")
    assert [mine.add(read(text)).outcome for text in (anns, anns.replace("\n", "\r\n"), bobs)] == [
        "added",
        "known",
        "known",
    ]
    assert (
        "tells more than game 1 (racks), but lacks other things (racks)" in mine.add(read(bobs)).warnings[0]
    )
    assert mine.record(1).to_gcg() == read(anns).to_gcg()
    assert mine.add(read(whole.replace("Player_1", "ann"))).outcome == "updated"
    assert (mine.add(read(anns)).outcome, mine.count()) == ("known", 1)
    assert all(turn.rack_known for turn in mine.record(1).turns)


def test_a_record_with_a_corrected_score_is_not_dropped_in_silence(mine):
    wrong, right = (read(f"#player1 a A\n#player2 b B\n>a: ACT 8G CAT +{n} {n}\n") for n in (12, 10))
    mine.add(wrong)
    assert not mine.add(wrong).warnings
    assert "has the plays of game 1, but other scores" in mine.add(right).warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "conflict"),
    [
        ("GIJMNPU", "GIJMOPU", "other racks"),
        ("english", "english-d1", "another word list"),
        (">eli:", ">dee: (challenge) +5 13\n>eli:", "other scores"),
        ("GIJMNPU", "UPGIJMN", ""),
        ("GIJMNPU", "PU", ""),
        ("#lexicon english\n", "", ""),
    ],
)
def test_no_other_correction_is_dropped_in_silence(mine, old, new, conflict):
    mine.add(read(MISSED_BINGO))
    added = mine.add(read(MISSED_BINGO.replace(old, new)))
    said = f"this record has the plays of game 1, but {conflict}, so that is left as it is"
    assert (added.outcome, list(added.warnings)) == ("known", [said] * bool(conflict))


def test_a_record_with_no_names_never_takes_the_place_of_one_that_has_them(mine):
    whole = tw.Record.from_game(random_game(seed=2, turns=16)).to_gcg()
    part = without_racks(whole, "Player_2")
    mine.add(read(part))
    assert mine.add(read(part.replace("Player 1", "Ann"))).outcome == "updated"
    assert "(racks), but lacks other things (names)" in mine.add(read(whole)).warnings[0]
    assert mine.count("Ann") == 1


SHEET = "8H QUICK 50\nK8 CRAZY 38\n11I MEZES 16\nM11 SWAMP 24\n"


@pytest.mark.parametrize(
    ("text", "difference"),
    [
        (SHEET.replace("SWAMP 24", "SWMAP 24"), "it has .WMAP 24 in place of .WAMP 24"),
        (SHEET.replace("QUICK 50", "QUACK 50"), "it has QUACK 50 in place of QUICK 50"),
        (SHEET + "15M PEA 15", "it also has .EA 15"),
        (SHEET.replace("M11 SWAMP 24", ""), "it lacks .WAMP 24"),
        ("8H QUICK 50\nK8 CRAZY 38\nH8 QAT 12\n12K YES 12", ""),
    ],
)
def test_a_near_twin_is_remarked_on(mine, text, difference):
    mine.add(read(SHEET))
    added = mine.add(read(text))
    remarks = [f"game 2 is nearly the same as game 1, but {difference}"] if difference else []
    assert (added.outcome, list(added.warnings)) == ("added", remarks)


def test_a_game_is_known_when_it_is_mirrored_or_has_lost_its_exchanges(mine):
    game = random_game(seed=2, turns=16)
    game.play(f"exchange {game.position.rack[0]}")
    whole = tw.Record.from_game(game).to_gcg()
    mirrored = re.sub(r"(?<= )(?:(\d+)([A-O])|([A-O])(\d+))(?= \S+ \+)", _mirror, whole)
    shorter = re.sub(r"(?m)^>.* -[A-Z?] .*\n", "", whole)
    assert len({whole, mirrored, shorter}) == 3
    assert [mine.add(read(text)).outcome for text in (shorter, whole, mirrored)] == [
        "added",
        "updated",
        "known",
    ]
    game.play(game.position.moves()[0])
    assert mine.add(tw.Record.from_game(game)).outcome == "added"


def _mirror(found):
    number, letter = int(found[1] or found[4]), found[2] or found[3]
    row, column = ord(letter) - 64, chr(number + 64)
    return f"{column}{row}" if found[1] else f"{row}{column}"


def test_short_games_of_other_players_are_not_taken_for_one(mine):
    texts = OPENING, OPENING.replace("Bob Example", "Cy"), OPENING.replace("Ann Example", "ANN  example")
    assert [mine.add(read(text)).outcome for text in texts] == ["added", "added", "known"]


def test_amending_keeps_the_number_and_refuses_a_twin(mine):
    first, second = mine.add(read(OPENING)).game.id, mine.add(read(GAME)).game.id
    with pytest.raises(tw.TilewrightError, match="the same as your game 2"):
        mine.amend(first, read(GAME))
    mine.remove(second)
    assert mine.amend(first, read(GAME)).turns == 5
    assert mine.add(read(OPENING)).game.id == 3
    for number in second, -1, 10**30:
        with pytest.raises(MissingError, match=f"no game {number}"):
            mine.record(number)


def test_dates_come_from_the_title_or_the_name_and_order_the_list(mine, tmp_path):
    (path := tmp_path / "club_2025_11_30_r2.gcg").write_text(GAME)
    mine.add(path)
    mine.add(read("#title Open, 2024-02-30 or 2024-03-01\n" + OPENING))
    mine.add(read("#title 01/02/2020\n" + OPENING.replace("Bob", "Cy")))
    today = datetime.date.today().isoformat()
    assert [(game.id, game.date) for game in mine.games()] == [
        (3, today),
        (1, "2025-11-30"),
        (2, "2024-03-01"),
    ]
    assert mine.set_date(3, datetime.date(2020, 2, 1)).date == "2020-02-01"
    assert [game.id for game in mine.games("bob_example", limit=1, offset=1)] == [2]
    with pytest.raises(tw.FormatError, match="like 2026-03-14"):
        mine.set_date(3, "01/02/2020")


@pytest.mark.parametrize(
    "written", ["2024/3/14", "14/03/2024", "3/14/2024", "14.3.2024", "14th March 2024", "Mar. 14, 2024"]
)
def test_a_date_is_read_as_people_write_it(mine, written):
    added = mine.add(read(f"#title Round 3, {written}\n{OPENING}"))
    assert (added.game.date, added.warnings) == ("2024-03-14", ())


def test_a_folder_dates_only_the_games_that_have_no_date_of_their_own(mine, tmp_path):
    (folder := tmp_path / "backup 2025-12-31" / "open 14 March 2024").mkdir(parents=True)
    (folder / "2023-05-06.gcg").write_text(GAME)
    (folder / "round 2.gcg").write_text(OPENING)
    assert [mine.add(path).game.date for path in sorted(folder.iterdir())] == ["2023-05-06", "2024-03-14"]


def test_a_date_for_a_game_that_is_there_already_is_not_dropped_unseen(mine):
    mine.add(read(GAME), date="2024-03-14")
    assert mine.add(read(GAME), date="2024-03-14").warnings == mine.add(read(GAME)).warnings == ()
    assert mine.add(read(GAME), date="2024-03-15").warnings == (
        "game 1 stays dated 2024-03-14, and not 2024-03-15",
    )


def test_a_date_with_two_readings_is_not_guessed(mine):
    added = mine.add(read(f"#title 01/02/2020\n{OPENING}"))
    assert added.warnings == ("its date may be 2020-01-02 or 2020-02-01, so it is dated today",)


def test_the_user_is_whoever_plays_most_until_named(mine):
    mine.add(read(OPENING))
    assert mine.me == ()
    mine.add(read(OPENING.replace("Bob", "Cy")))
    assert (mine.me, mine.players()) == (
        ("Ann Example",),
        {"Ann Example": 2, "Bob Example": 1, "Cy Example": 1},
    )
    mine.me = ["Cy Example", " You "]
    assert (mine.me, mine.count(mine.me)) == (("Cy Example", "You"), 1)


def test_games_against_the_engine_as_you_are_the_users_whatever_is_ticked(mine, database):
    mine.add(read(OPENING))
    mine.me = "Ann Example"
    assert mine.me == ("Ann Example",)
    opened = random_game(seed=2, turns=4).position
    for game in (
        tw.Game(players=["You", "Club"], seed=1),
        tw.Game.from_position(opened, players=["You", "Club"]),
    ):
        stored = played.add(database, game, "club", 0)
        game.play("pass")
        stored.duel.resign()
        played.save(database, stored)
        mine.review(mine.games("You")[0].id, threads=1)
    trends = mine.trends()
    assert (mine.me, mine.count(mine.me), tw.study.Mistakes(None, database).counts().total) == (
        ("Ann Example", "You"),
        3,
        2,
    )
    assert (trends.games, [point.game for point in trends.reviewed]) == (
        2,
        [2],
    )  # Not the played-out position.
    assert mine.trends("Ann Example").games == 1


def test_a_version_1_database_keeps_its_games_and_files_those_that_end(tmp_path):
    database = Database(shutil.copy(FIXTURES / "v1/games.sqlite", tmp_path / "old.sqlite"))
    mine = MyGames(database)
    assert mine.games() == []
    stored = played.load(database, played.summaries(database)[0]["id"])
    stored.duel.resign()
    played.save(database, stored)
    (game,) = mine.games()
    assert (game.source, game.scores, game.resigned, game.winner) == ("played", (76, 57), 0, 1)
    assert [str(turn.move) for turn in mine.record(game.id).turns] == list(stored.duel.game.actions)
    assert mine.me == ("Ann",)
    mine.remove(game.id)
    assert mine.games() == [] and len(played.summaries(database)) == 1


def test_every_game_of_version_1_is_unchanged_and_the_finished_ones_are_filed(tmp_path):
    path, games = (
        tmp_path / "old.sqlite",
        [random_game(seed=seed, turns=turns) for seed, turns in enumerate((1000, 1000, 7))],
    )
    rows = [
        (
            f"g{number}",
            9,
            "2026-01-02T12:00:00+00:00",
            "club",
            number % 2,
            0,
            json.dumps({"over": game.is_over}),
            dump_game(game),
        )
        for number, game in enumerate(games)
    ]
    lost = ("gone", *rows[0][1:-1], rows[0][-1].replace('"lexicon": "english"', '"lexicon": "gone"'))
    with Database(path, MIGRATIONS[:1]).writing() as connection:
        connection.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [*rows, lost])
    mine = MyGames(path)
    filed = {game.scores: mine.record(game.id) for game in mine.games()}
    assert {scores: record.turns for scores, record in filed.items()} == {
        game.scores: tw.Record.from_game(game).turns for game in games[:2]
    }
    with Database(path).reading() as connection:
        assert [tuple(row)[:8] for row in connection.execute("SELECT * FROM games")] == [*rows, lost]
