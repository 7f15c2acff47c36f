import json
import os
import socket
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from benchmarks.loopback import Loopback
from tests.arena import small
from tests.arrays.plain import same
from tilewright.arena.matches import match, selfplay
from tilewright.arena.tournaments import tournament
from tilewright.arrays import load
from tilewright.cli.main import main
from tilewright.errors import IllegalMoveError
from tilewright.evaluation.network import weights_of
from tilewright.game.game import Game
from tilewright.jobs.pool import ClusterError
from tilewright.jobs.workers import Workers
from tilewright.players.specs import player
from tilewright.records.record import Record
from tilewright.training.leaves import train
from tilewright.training.network import train_network
from tilewright.words.lexicon import Lexicon

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.filterwarnings("ignore:.*has no workers yet")

SMALL = {"lexicon": "english-d1", "seed": 4}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Loopback(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        with distributed.Client(cluster.address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            cluster.client = client
            yield cluster


def test_the_commands_give_the_local_result(cluster, capsys):
    for command in (["selfplay", "--games", "90"], ["match", "static", "greedy", "--pairs", "45"]):
        arguments = [*command, "--lexicon", "english-d1", "--seed", "1", "--json"]
        assert main(arguments) == main([*arguments, "--cluster", cluster.address]) == 0
        local, remote = map(json.loads, capsys.readouterr().out.splitlines())
        assert remote == local and local["games"] == 90


def test_workers_need_none_of_the_users_files(cluster, tmp_path):
    words, leaves, bot = (tmp_path / name for name in ("words.txt", "leaves.csv", "bot.py"))
    words.write_text("\n".join(list(Lexicon.load("english-d1"))[::2]))
    leaves.write_text("S,30\nE,10\nQ,-20\n")
    bot.write_text("def second(position):\n    return position.moves()[:2][-1]\n")
    lexicon = Lexicon.load(words)
    players = player(f"static:leaves={leaves}"), player(f"{bot}:second")
    local = match(*players, pairs=3, lexicon=lexicon, seed=1, save_to=tmp_path / "here")
    for path in (words, leaves, bot):
        path.unlink()
    options = {"cluster": cluster.address, "save_to": tmp_path / "there"}
    assert match(*players, pairs=3, lexicon=lexicon, seed=1, **options) == local
    here, there = ({f.name: f.read_text() for f in (tmp_path / side).iterdir()} for side in ("here", "there"))
    assert here == there and len(here) == 6


def test_positions_and_a_round_robin_with_an_engine_give_the_local_result(cluster, tmp_path):
    for place, address in ("here", None), ("there", cluster.address):
        selfplay(games=20, positions=tmp_path / f"{place}.npz", shard_turns=200, cluster=address, **SMALL)
    assert same(load(tmp_path / "here.npz"), load(tmp_path / "there.npz"))
    (tmp_path / "bot.py").write_text("def second(position):\n    return position.moves()[:2][-1]\n")
    players, options = (
        ["static", "greedy", f"{tmp_path}/bot.py:second"],
        {"pairs": 1, "luck_searches": 0, **SMALL},
    )
    remote = tournament(players, forfeit=True, cluster=cluster.address, **options)
    assert remote == tournament(players, **options)
    assert not any(cluster.client.run(lambda: len(psutil.Process().children())).values())


def test_a_shared_object_reaches_each_worker_once_and_is_then_removed(cluster, tmp_path):
    class LeavesAMark:
        def __reduce__(self):
            return tempfile.mkdtemp, ("", "arrived", str(tmp_path))

    def work(job, control, mark):
        time.sleep(0.01)
        return os.getpid(), mark

    shared = LeavesAMark()
    with Workers(cluster=cluster.address) as workers:
        results = {result for _ in range(2) for result in workers.map(work, range(20), shared)}
    assert len(results) == len(list(tmp_path.iterdir())) == 2
    plugins = cluster.client.run(lambda dask_worker: list(dask_worker.plugins))
    assert not [name for names in plugins.values() for name in names if name.startswith("tilewright")]


def test_a_bots_fault_on_a_worker_is_explained(cluster):
    with pytest.raises(IllegalMoveError, match="the bot <lambda> chose '1A ZZZ'"):
        match(lambda position: "1A ZZZ", "greedy", pairs=1, cluster=cluster.address, **SMALL)


@pytest.mark.parametrize("message", ["plugin-add", "plugin-remove"])
def test_a_worker_may_die_as_a_lexicon_is_sent_or_taken_back(cluster, message):
    def die_on_message(dask_worker):
        dask_worker.handlers[message] = lambda **_: os._exit(1)

    others = cluster.client.nthreads()
    doomed = cluster.add_worker()
    cluster.client.wait_for_workers(len(others) + 1, timeout=120)
    cluster.client.run(die_on_message, workers=list(cluster.client.nthreads().keys() - others))
    with Workers(cluster=cluster.address) as workers:
        for words in ["AT"], ["AT", "CAT"]:
            sizes = workers.map(
                lambda job, control, lexicon: len(lexicon), range(8), Lexicon.from_words(words)
            )
            assert list(sizes) == [len(words)] * 8
    assert doomed.wait(60) == 1


def test_a_killed_worker_changes_nothing_and_a_lost_scheduler_is_reported(tmp_path):
    held, released = tmp_path / "held", tmp_path / "released"
    calls = []

    def bot(position):
        """On its 100th move it waits, so that the worker is certain to die with a job half done."""
        calls.append(None)
        while len(calls) == 100 and not released.exists():
            held.touch()
            time.sleep(0.01)
        return position.moves()[0]

    with Loopback(tmp_path) as cluster, ThreadPoolExecutor(1) as background:
        stop = threading.Event()
        try:
            worker = cluster.add_worker()
            options = {"cluster": cluster.address, "stop": stop, **SMALL}
            run = background.submit(match, bot, "static", pairs=10, seconds=240, **options)
            while not (held.exists() or run.done()):
                time.sleep(0.02)
            worker.kill()
            released.touch()
            cluster.add_worker()
            assert run.result() == match(bot, "static", pairs=10, **SMALL)
            assert held.exists()

            reports = []

            def kill_scheduler(result):
                reports.append(result)
                if result.games:
                    cluster.scheduler.kill()

            with pytest.raises(ClusterError, match="lost the connection"):
                selfplay(seconds=240, progress=kill_scheduler, **options)
            assert reports[-1] == selfplay(games=reports[-1].games, **SMALL)
        finally:
            stop.set()


def test_an_address_with_no_scheduler_is_explained(monkeypatch):
    monkeypatch.setattr("tilewright.jobs.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(ClusterError, match="no Dask scheduler answers"):
            Workers(cluster=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "pigeon://127.0.0.1"])
def test_a_malformed_address_is_explained(address):
    with pytest.raises(ClusterError, match="address"):
        Workers(cluster=address)


def test_review_gives_the_local_result(cluster, tmp_path, capsys):
    for seed in range(3):
        game = Game(lexicon="english-d1", seed=seed)
        for _ in range(3):
            game.play(game.position.moves()[1])
        Record.from_game(game).save(tmp_path / f"{seed}.gcg")
    arguments = ["review", *sorted(map(str, tmp_path.iterdir())), "--json"]
    assert main(arguments) == main([*arguments, "--cluster", cluster.address]) == 0
    reviews = capsys.readouterr().out.splitlines()
    assert reviews[3:] == reviews[:3] and len(set(reviews)) == 3


def test_training_gives_the_local_network(cluster):
    here, there = (
        train_network(small.SMALL, small.WORDS, games=100, cluster=at) for at in (None, cluster.address)
    )
    assert weights_of(here.network) == weights_of(there.network)


def test_training_gives_the_local_values(cluster, tmp_path):
    for name, address in (("here", None), ("there", cluster.address)):
        train(racks=1000, cluster=address, **SMALL).leaves.save(tmp_path / f"{name}.klv2")
    assert (tmp_path / "here.klv2").read_bytes() == (tmp_path / "there.klv2").read_bytes()
