import csv
import io
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import fsrs
import pytest

import tilewright as tw
from tilewright.cli.main import main
from tilewright.storage.errors import MissingError, StaleError
from tilewright.study.cards import Cards

NOW = datetime(2026, 3, 14, 12, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture
def box(database):
    return Cards("english", database)


def alphagrams(box, **options):
    return [card.alphagram for card in box.cards(**options)]


def cardbox(path, rows, journal="DELETE"):
    """As Zyzzyva writes it."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"PRAGMA page_size = {1024 if journal == 'DELETE' else 4096}")
        connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute(
            "CREATE TABLE questions (question varchar(16), correct integer, incorrect integer,"
            " streak integer, last_correct integer, difficulty integer, cardbox integer,"
            " next_scheduled integer)"
        )
        connection.execute("CREATE UNIQUE INDEX question_index ON questions (question)")
        connection.executemany("INSERT INTO questions VALUES (?, ?, ?, -1, ?, 50, ?, ?)", rows)
    return path


def test_one_card_for_each_alphagram_in_the_order_of_adding(box):
    added = box.add(["zoo", "Cat", "ACT", "tac", "xxz", "c?t", "ZO#", "dog1"])
    assert (added.added, added.known, added.skipped, added.skipped_examples) == (
        3,
        0,
        3,
        ("xxz", "c?t", "dog1"),
    )
    assert box.add(tw.WordFinder().anagrams("OO[ZT]"), deck="more").as_dict()["known"] == 1
    assert (alphagrams(box), box.decks()) == (["OOZ", "ACT", "OZ", "OOT"], {"": 3, "more": 1})
    assert box.next(deck="more").alphagram == "OOT"
    act, cat = box.cards()[1].words
    assert (act.word, act.front, cat.definition[:9]) == ("ACT", ("F", "P", "T"), "n. feline")
    assert (box.remove("cat nothing"), box.remove_deck("more"), alphagrams(box)) == (1, 1, ["OOZ", "OZ"])


def test_marking(box):
    box.add("opst")
    card = box.next()
    marking = card.mark("stop, POTS post tsop stop")
    assert (marking.found, marking.wrong, marking.rating) == (("STOP", "POTS", "POST"), ("TSOP",), "again")
    assert card.mark([*marking.found, *marking.missed]).rating == "good" != card.mark(marking.found).rating


def test_the_schedule_is_that_of_fsrs(box):
    box.add("cat")
    steps = [timedelta(minutes=10)]
    scheduler = fsrs.Scheduler(learning_steps=steps, relearning_steps=steps, enable_fuzzing=False)
    card, model, now = box.next(), fsrs.Card(0), NOW
    for rating in "again", "good", "good", "hard", "easy", "again", "good":
        model, _ = scheduler.review_card(model, fsrs.Rating[rating.title()], now)
        assert box.waits(card, now=now)[rating] == model.due - now
        card = box.answer(card, rating, now=now)
        assert abs(card.due - model.due) <= 2.5 * DAY + (model.due - now) * 0.2
        now = card.due
    assert (card.answers, card.misses) == (7, 2)
    before = box.waits(card, now=now)["good"]
    box.retention = 0.7
    assert box.waits(card, now=now)["good"] > 2 * before


def test_due_cards_come_before_new_ones_and_a_missed_one_comes_back(box):
    box.add("cat dog emu")

    def take(rating, now):
        return box.answer(box.next(now=now), rating, now=now).alphagram

    assert [take(rating, NOW) for rating in ("good", "again")] == ["ACT", "DGO"]
    assert take("again", NOW + timedelta(minutes=11)) == "DGO"
    assert [take("easy", NOW + timedelta(minutes=12)) for _ in range(2)] == ["EMU", "DGO"]
    assert box.next(now=NOW + timedelta(hours=1)) is None
    counts = box.counts(now=NOW + timedelta(minutes=13))
    assert (counts.total, counts.due, counts.new, counts.answered_today, counts.right_today) == (
        3,
        0,
        0,
        5,
        3,
    )
    assert box.next(now=counts.next_due + timedelta(seconds=1)).due == counts.next_due
    assert box.counts(now=NOW + 60 * DAY).due == 3


def test_an_answer_counts_once_and_can_be_taken_back(box, database):
    box.add("cat")
    new = box.next()
    rated = box.answer(new, "easy")
    for stale in lambda: box.answer(new, "good"), lambda: box.undo(new):
        with pytest.raises(StaleError, match="answered since"):
            stale()
    assert box.undo(rated) == new and box.counts().answered_today == 0
    with pytest.raises(StaleError, match="no answer"):
        box.undo(new)
    with pytest.raises(MissingError):
        Cards("english-d1", database).answer(new, "good")
    with pytest.raises(tw.FormatError, match="again, hard, good, easy"):
        box.answer(new, 3)


def test_tiles_of_several_letters(database, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    (tmp_path / "data/lexicons").mkdir(parents=True)
    tw.Lexicon.from_words(["ocho", "año"], "spanish", name="Es").save(tmp_path / "data/lexicons/es.lexicon")
    box = Cards("ES", database)
    assert box.add(["ocho", "[CH]OO", "oña"]).added == 2
    assert alphagrams(box) == ["[CH]OO", "AÑO"] and box.next().mark("O[CH]O").rating == "good"
    with pytest.raises(tw.FormatError, match="must be installed"):
        Cards(tw.Lexicon.from_words(["cat"]), database)


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_zyzzyva_cardbox_keeps_its_due_dates(box, tmp_path, journal):
    time, day = int(NOW.timestamp()), 86_400
    rows = [
        ("AEINRST", 6, 1, time - 20 * day, 5, time + 10 * day),
        ("ACT", 0, 2, 0, 0, time - day),
        ("DGO", 0, 0, 0, 0, time),
        ("EMU", 1, 0, time, None, None),
        ("QQQ", 1, 0, time, 1, time),
    ]
    path = cardbox(tmp_path / "Anagrams.db", rows, journal)
    with pytest.warns(UserWarning, match="left out 1 quizzed"):
        added = box.add_file(path)
    assert (added.added, added.skipped_examples) == (3, ("QQQ",))
    assert [(card.alphagram, card.due - NOW, card.misses) for card in box.cards()] == [
        ("ACT", -DAY, 2),
        ("DGO", 0 * DAY, 0),
        ("AEINRST", 10 * DAY, 1),
    ]
    box.save(tmp_path / "cards.csv")
    table = list(csv.DictReader(io.StringIO((tmp_path / "cards.csv").read_text("utf-8-sig"))))
    assert [(row["stability"], row["difficulty"]) for row in table] == [
        ("0.2", "7.0"),
        ("", ""),
        ("30.0", "3.0"),
    ]
    with pytest.warns(UserWarning) as warned:
        assert box.add_file(tmp_path / "cards.csv").known == 3
    assert any("schedules and decks are not read" in str(each.message) for each in warned)
    rated = [box.answer(card, "good", now=NOW + 10 * DAY) for card in box.cards()]
    assert rated[2].due > NOW + 40 * DAY > rated[0].due
    with pytest.warns(UserWarning):
        assert box.add_file(path).known == 3
    assert sorted(box.cards(), key=lambda card: card.id) == sorted(rated, key=lambda card: card.id)


def test_a_file_that_is_no_sound_cardbox_adds_nothing(box, database, tmp_path):
    sound = cardbox(tmp_path / "sound.db", [("ACT", 1, 0, 5, 1, 9)]).read_bytes()
    (tmp_path / "cut.db").write_bytes(sound[:1500])
    with closing(sqlite3.connect(tmp_path / "early.db")) as early:
        early.execute(
            "CREATE TABLE questions (question, correct, incorrect, streak, last_correct, difficulty)"
        )
    for path, message in (
        (database.path, "no table of questions"),
        (tmp_path / "early.db", "had no cardbox yet"),
        (tmp_path / "cut.db", "cannot read the cardbox"),
        (
            cardbox(tmp_path / "odd.db", [("DGO", 1, 0, 5, 1, 9), ("ACT", 1, 0, 5, 1, "soon")]),
            "'ACT' is damaged",
        ),
    ):
        with pytest.raises(tw.FormatError, match=message):
            box.add_file(path)
    assert box.counts().total == 0


@pytest.mark.parametrize(
    "content",
    [b"ZOO\r\nACT\r\n", "zoo\ta park\nact\ta deed\n".encode("utf-16"), b"word,meaning\nOOZ,x\nCAT,y\n"],
)
@pytest.mark.filterwarnings("ignore")
def test_a_text_file_keeps_its_order(box, tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    assert (box.add_file(tmp_path / "list").skipped, alphagrams(box)) == (0, ["OOZ", "ACT"])


def test_the_package_for_anki(box, tmp_path):
    box.add("cat", deck="<pets>")
    box.add("zoo")
    assert box.save(tmp_path / "cards.apkg") == 2
    with zipfile.ZipFile(tmp_path / "cards.apkg") as package, closing(sqlite3.connect(":memory:")) as anki:
        anki.deserialize(package.read("collection.anki2"))
        notes = dict(fields.split("\x1f") for (fields,) in anki.execute("SELECT flds FROM notes"))
        decks = json.loads(anki.execute("SELECT decks FROM col").fetchone()[0])
    assert "<small>fpt</small> <b>ACT</b>" in notes["ACT"] and "cat-o&#x27;-nine" in notes["ACT"]
    assert {"Tilewright english", "Tilewright english::<pets>"} < {deck["name"] for deck in decks.values()}
    with pytest.raises(tw.FormatError, match=r"\.apkg"):
        box.save(tmp_path / "cards.txt")


@pytest.fixture
def study(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))

    def run(command, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert main(["study", *command.split(), "--lexicon", "english-d1"]) == status
        return "".join(capsys.readouterr())

    return run


def test_cards_in_the_terminal(study):
    assert "no cards yet" in study("cards")
    assert "give one of these" in study("add cat --length 3", status=2)
    assert "no word of english-d1: qqq" in study("add cat, dog,zero qqq --deck pets")
    assert json.loads(study("add --anagram OPST --json"))["added"] == 1
    said = study("cards --deck pets", "/help\nact cat\n\nmaybe\n4\n/undo\ngod ogd\n/quit\n")
    assert "Right.\nSaved; due in 2 days." in said and "DGO comes again." in said
    assert "Missed: DOG. Wrong: OGD.\nSaved; due in 10 minutes." in said
    assert json.loads(study("status --deck pets --json"))["right_today"] == 1
    assert study("list --top 1").splitlines()[1].split()[0] == "DGO"
    assert "english-d1 has no deck 'pet'; its decks are pets" in study("cards --deck pet")
    assert study("remove --deck pets") == "Removed 3 cards.\n"


@pytest.mark.parametrize(
    "table",
    [
        'Probability,Definition,Word\n12,"leaping, as frogs do",JUMPING\n5,pet,CAT\n',
        "Definition,Word,Rank\nleaping up,JUMPING,1\na pet,CAT,2\na deed,ACT,3\n",
        "Front\tWord\tBack\r\n\tJUMPING\ts\r\ns\tCAT\tes\r\n",
        "My list\nRank;Alphagram;Words\n1;GIJMNPU;JUMPING\n2;ACT;ACT CAT\n",
    ],
)
def test_a_table_gives_the_words_under_their_heading(tmp_path, table):
    (tmp_path / "list.csv").write_bytes(table.encode())
    box = Cards("english", tmp_path / "games.sqlite")
    assert box.add_file(tmp_path / "list.csv").skipped == 0
    assert alphagrams(box) == ["GIJMNPU", "ACT"]


@pytest.mark.parametrize("text", ["\n", "Rank,Word,Definition\n"])
def test_a_file_with_no_words_is_pointed_out(box, tmp_path, text):
    (tmp_path / "list.txt").write_text(text)
    with pytest.warns(UserWarning, match="has no words"):
        assert box.add_file(tmp_path / "list.txt").added == 0


def test_every_acknowledged_answer_outlives_a_kill(tmp_path):
    box = Cards("english-d1", tmp_path / "data/games.sqlite")
    box.add(tw.WordFinder("english-d1").search(length=4))
    start = (
        "import sys; from tilewright.cli.main import main; main('study cards --lexicon english-d1'.split())"
    )
    environment, acknowledged = os.environ | {"TILEWRIGHT_HOME": str(tmp_path)}, 0
    for wanted in 3, 8:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", start], env=environment, **pipes) as process:
            process.stdin.write("\n3\n" * 500)
            process.stdin.flush()
            saved = (line for line in process.stdout if line.startswith("Saved"))
            acknowledged += len([next(saved) for _ in range(wanted)])
            process.kill()
            acknowledged += len(list(saved))
        counts = box.counts()
        assert acknowledged <= counts.total - counts.new <= acknowledged + 1
        acknowledged = counts.total - counts.new
    with closing(sqlite3.connect(tmp_path / "data/games.sqlite")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert connection.execute("SELECT count(*) FROM answers").fetchone() == (acknowledged,)
