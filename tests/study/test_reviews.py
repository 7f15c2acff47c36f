"""Reviews that are kept, and what they add up to."""

import csv
import io
import threading
import zipfile

import pytest

import tilewright as tw
from tests.records.samples import GAME, PLAYED_OUT, TINY
from tests.study.samples import ENDGAME, MISSED_BINGO, SIX_TILES
from tilewright.reviews import review as reviewing
from tilewright.storage.errors import StaleError
from tilewright.study.cards import Cards
from tilewright.study.games import MyGames

read = tw.Record.from_gcg


@pytest.fixture
def judged(monkeypatch):
    """The turns that get a search."""
    turns, real = [], reviewing.findings_at
    monkeypatch.setattr(
        reviewing,
        "findings_at",
        lambda record, turn, *rest: (turns.append(turn.number), real(record, turn, *rest))[1],
    )
    return turns


def test_a_review_that_is_stopped_goes_on_where_it_was(mine, database, judged):
    record, stop = read(ENDGAME, rules=SIX_TILES), threading.Event()
    game = mine.add(record).game.id
    mine.review(game, deep=True, stop=stop, progress=lambda so_far: stop.set())
    assert (mine.game(game).review, mine.to_review(), judged) == ("partial", [game], [1])
    assert mine.game(game).mistake_index == (None, None)
    again = MyGames(database.path)
    again.review(game)
    assert (again.game(game).review, again.to_review(), again.to_review(deep=True)) == ("quick", [], [game])
    deep = again.review(game, deep=True)
    again.review(game)
    assert (again.game(game).review, judged) == ("deep", [1, 2, 3, 2, 3])
    assert again.saved_review(game).as_dict() == deep.as_dict() == tw.review(record, deep=True).as_dict()
    assert again.game(game).mistake_index == tuple(player.mistake_index for player in deep.players)


def test_amending_keeps_the_verdicts_that_hold_and_undoing_it_brings_back_the_deep_ones(mine, judged):
    record = read(ENDGAME, rules=SIX_TILES)
    game = mine.add(record).game.id
    deep = mine.review(game, deep=True)
    assert (
        mine.amend(
            game, read(ENDGAME.replace("8F C.. +5 9\n>ann: (Z) +20 29", "- +0 4"), rules=SIX_TILES)
        ).review
        == "partial"
    )
    mine.review(game)
    assert mine.amend(game, record).review == "deep" and judged == [1, 2, 3, 3]
    assert mine.saved_review(game).as_dict() == deep.as_dict()


def test_adding_a_game_again_never_costs_a_deep_review(mine):
    mine.review(mine.add(read(ENDGAME, rules=SIX_TILES)).game.id, deep=True)
    fuller = read("#title Final\n" + ENDGAME, rules=SIX_TILES, lexicon="english-d0")
    again = mine.add(fuller)
    assert (again.outcome, again.game.review) == ("known", "deep") and "deep review" in again.warnings[0]
    again = mine.add(read("#title Final\n" + ENDGAME, rules=SIX_TILES))
    assert (again.outcome, again.game.review, again.game.title) == ("updated", "deep", "Final")


def test_a_review_does_not_write_over_an_amendment(mine):
    game = mine.add(read(ENDGAME, rules=SIX_TILES)).game.id
    with pytest.raises(StaleError, match="amended during its review"):
        mine.review(game, progress=lambda _: mine.amend(game, read(GAME)))
    assert mine.game(game).review == "none"


def test_trends_and_missed_words(mine, database):
    later = MISSED_BINGO.replace("dee Dee", "dee dee_D").replace("Eli", "<b>Flo</b>")
    for text, date in (later, "2026-02-01"), (MISSED_BINGO, "2026-01-01"):
        mine.review(mine.add(read(text), date=date).game.id)
    with pytest.raises(tw.TilewrightError, match="not known which player you are"):
        mine.trends()
    finished = mine.add(read(PLAYED_OUT.replace("Bob Example", "Dee"), rules=TINY), date="2026-03-01").game
    mine.me = "Dee", "Dee D"
    trends, turn = mine.trends(), mine.saved_review(1).turns[0]
    assert (trends.games, trends.wins, trends.losses, trends.mean_score) == (3, 0, 1, finished.scores[1])
    assert trends.reviewed == ((2, "2026-01-01", 1, 1, 1, 1), (1, "2026-02-01", 1, 1, 1, 1))
    assert trends.by_stage["early"] == trends.by_cause["vision"] == trends.by_grade["large"]
    assert trends.by_stage["early"].as_dict() == pytest.approx(
        {
            "mistakes": 2,
            "mistake_index": 2,
            "win_loss": 2 * turn.win_loss,
            "equity_loss": 2 * turn.equity_loss,
        }
    )
    assert (trends.by_cause["leave"].mistakes, trends.words_missed) == (0, {"JUMPING": 2})
    assert mine.trends(since="2026-01-02").words_missed == {"JUMPING": 1}
    assert mine.trends("Eli").reviewed == (), "no turn of his was judged"
    assert "JUMPING <small>×2" in trends.to_html() and "<b>Flo" not in mine.trends("<b>Flo</b>").to_html()

    box = Cards("english", database)
    box.add("cat jumping")
    assert (box.missed_words(), Cards("english-d0", database).missed_words()) == (["JUMPING"], [])
    assert (box.add_missed().known, box.missed_words(), box.next().alphagram) == (1, [], "GIJMNPU")
    mine.remove(1)
    assert (mine.trends().words_missed, box.counts().total) == ({"JUMPING": 1}, 2)


def test_a_game_with_few_racks_known_has_no_index_and_is_no_part_of_the_trend(mine, tmp_path):
    more = ">dee: - +0 8\n>eli: - +0 7\n"
    for text in MISSED_BINGO, MISSED_BINGO + more:
        mine.review(mine.add(read(text)).game.id)
    game, trends = mine.game(2), mine.trends("Dee")
    assert (game.mistake_index, game.judged, game.own_turns) == ((None, None), (1, 0), (2, 2))
    assert (trends.games, trends.too_few_racks, [point.game for point in trends.reviewed]) == (2, 1, [1])
    assert (trends.by_grade["large"].mistakes, trends.words_missed) == (1, {"JUMPING": 2})
    assert "too few racks known: 1" in trends.to_html()
    mine.save(tmp_path / "table.csv", [2])
    row = next(csv.DictReader(io.StringIO((tmp_path / "table.csv").read_text("utf-8-sig"))))
    assert (row["mistake_index"], row["judged"], row["turns"]) == ("", "1", "2")


def test_everything_exports_and_comes_in_again(mine, tmp_path):
    mine.add(read(PLAYED_OUT.replace("Bob Example", "=1+1/../x"), rules=TINY), date="2025-05-06")
    mine.review(mine.add(read(MISSED_BINGO), date="2026-01-01").game.id)
    assert mine.save(tmp_path / "out") == mine.save(tmp_path / "all.zip") == 2
    names = ["2025-05-06-Ann-Example-v-1-1-x-1.gcg", "2026-01-01-Dee-v-Eli-2.gcg"]
    assert sorted(zipfile.ZipFile(tmp_path / "all.zip").namelist()) == names
    other = MyGames(tmp_path / "other.sqlite")
    for number, name in enumerate(names, 1):
        assert other.add(tmp_path / "out" / name).game.date == mine.game(number).date
        assert other.record(number).turns == mine.record(number).turns
    with pytest.raises(tw.FormatError, match="a zip archive or a workbook: unpack its games"):
        other.add(tmp_path / "all.zip")

    def table(*games, **options):
        mine.save(tmp_path / "table.csv", games, **options)
        return list(csv.DictReader(io.StringIO((tmp_path / "table.csv").read_text("utf-8-sig"))))

    assert [(row["player"], row["result"], row["mistake_index"]) for row in table(1, 2)] == [
        ("Ann Example", "win", ""),
        ("'=1+1/../x", "loss", ""),
        ("Dee", "", "1.0"),
        ("Eli", "", ""),
    ]
    assert [(row["game"], row["grade"]) for row in table(2, turns=True)] == [("2", "large"), ("2", "")]
    for name, message in ("two.gcg", "holds one game"), ("games.xlsx", "written as .gcg"):
        with pytest.raises(tw.FormatError, match=message):
            mine.save(tmp_path / name)
