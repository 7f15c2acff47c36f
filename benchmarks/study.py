"""How long lists and the next card take with 5,000 reviewed games and 100,000 cards.

Ten games of `casual` against `club` are reviewed, and their rows copied with other dates, opponents and
missed words. Half of the cards have been answered three times. Each request goes 21 times to a
`tilewright serve` on loopback. CPU is the server's mean; the other times are by the clock. Then the server
is killed ten times while cards are being answered.
"""

import contextlib
import random
import sqlite3
import statistics
import tempfile
import threading
import time
from datetime import date, timedelta
from pathlib import Path

import httpx
import psutil

import tilewright as tw
from benchmarks.harness import options
from tests.web.serving import command
from tilewright.storage.database import Database

GAMES, CARDS, REAL_GAMES, REPEATS = 5000, 100_000, 10, 21
KILLS = 10
DAY = 86_400


def fill(database: Database) -> None:
    mine, chance = tw.study.MyGames(database), random.Random(1)
    for seed in range(REAL_GAMES):
        game, players = tw.Game(players=["Ann", "Bob"], seed=seed), [tw.player("casual"), tw.player("club")]
        while not game.is_over:
            game.play(players[game.on_turn].choose(game.position))
        mine.review(mine.add(tw.Record.from_game(game)).game.id, threads=1)
    mine.me = "Ann"
    found = tw.WordFinder().search(length="7-10", order="probability")
    words = [each.word for each in found[:40_000]]
    tw.study.Cards("english", database).add(list(found.by_alphagram())[:CARDS], deck="likely")
    with database.writing() as connection:
        for number in range(REAL_GAMES + 1, GAMES + 1):
            copy_game(connection, 1 + number % REAL_GAMES, number, chance, words)
        values = {"now": time.time(), "half": CARDS // 2}
        connection.execute(
            "UPDATE cards SET answers = 3, state = 2, stability = 20, difficulty = 5,"
            " seen = :now - 30 * 86400, due = :now + (id * 7919 % 1000 - 100) * 8640 WHERE id <= :half",
            values,
        )
        for number in 1, 2, 3:
            query = (
                "INSERT INTO answers SELECT id, ?, seen - (id % 300) * ?, 3, '{}' FROM cards WHERE answers"
            )
            connection.execute(query, (number, DAY))


def copy_game(
    connection: sqlite3.Connection, old: int, new: int, chance: random.Random, words: list[str]
) -> None:
    opponent = f"player {chance.randrange(500)}"

    def copy(table: str, key: str, **changes: object) -> None:
        for row in connection.execute(f"SELECT * FROM {table} WHERE {key} = ?", (old,)).fetchall():
            values = dict(row) | {key: new} | changes
            if values.get("seat"):
                values |= {name: opponent for name in ("name", "player") if name in values}
            if table == "missed_words":
                values["word"] = chance.choice(words)
            connection.execute(
                f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(values))})", [*values.values()]
            )

    copy(
        "records", "id", fingerprint=str(new), date=str(date.today() - timedelta(days=chance.randrange(3650)))
    )
    for table in "texts", "seats", "verdicts", "missed_words":
        copy(table, "game")


def measure(home: Path) -> None:
    with command(home) as (process, api):
        server = psutil.Process(process.pid)

        def rate() -> float:
            card = api.get("cards/next").json()["card"]
            body, start = {"rating": "good", "answers": card["answers"]}, time.perf_counter()
            api.post(f"cards/{card['id']}/answers", json=body).raise_for_status()
            return time.perf_counter() - start

        def get(path: str) -> float:
            start = time.perf_counter()
            api.get(path).raise_for_status()
            return time.perf_counter() - start

        get("words?search=judge&text=qi")  # Loads the word list.
        paths = "my-games my-games?player=Ann&offset=4900 cards/next cards cards?deck=likely&offset=99000"
        jobs = {
            path: lambda path=path: get(path)
            for path in [*paths.split(), "puzzles/mistake", "my-games/trends"]
        }
        print(f"{'milliseconds':36}{'first':>8}{'median':>8}{'slowest':>8}{'CPU':>8}")
        for name, job in (jobs | {"an answer, onto the disk": rate}).items():
            before = sum(server.cpu_times()[:2])
            first, *others = (1000 * job() for _ in range(REPEATS))
            cpu = 1000 * (sum(server.cpu_times()[:2]) - before) / REPEATS
            print(f"{name:36}{first:8.0f}{statistics.median(others):8.0f}{max(others):8.0f}{cpu:8.0f}")


def kill_while_answering(home: Path, database: Database) -> None:
    chance, acknowledged = random.Random(1), list[tuple[int, int]]()
    for _ in range(KILLS):
        with command(home) as (process, api), contextlib.suppress(httpx.TransportError):
            api.get("cards/next").raise_for_status()
            threading.Timer(chance.uniform(0.5, 1.5), process.kill).start()
            while True:
                card = api.get("cards/next").json()["card"]
                body = {"rating": "good", "answers": card["answers"]}
                answer = api.post(f"cards/{card['id']}/answers", json=body).raise_for_status()
                acknowledged.append((card["id"], answer.json()["answers"]))
    with database.reading() as connection:
        query = (
            "SELECT 1 FROM answers JOIN cards ON id = card WHERE id = ? AND number = ? AND answers >= number"
        )
        lost = sum(not connection.execute(query, key).fetchone() for key in acknowledged)
    print(f"{KILLS} kills: {len(acknowledged):,} answers were acknowledged, and {lost} lost")


def main() -> None:
    options(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as home:
        fill(database := Database(Path(home, "data/games.sqlite")))
        counts = tw.study.MyGames(database).count(), tw.study.Cards("english", database).counts().total
        print("{:,} games and {:,} cards".format(*counts), f"in {database.path.stat().st_size / 1e6:.0f} MB")
        measure(Path(home))
        kill_while_answering(Path(home), database)


if __name__ == "__main__":
    main()
