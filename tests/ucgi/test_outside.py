"""Other engines as players."""

import json
import shlex
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

import tilewright as tw
from tests.web.serving import client_for, serving, start
from tilewright.cli.main import main
from tilewright.players.outside import outside
from tilewright.players.specs import built_in
from tilewright.records import saved
from tilewright.web.app import create_app

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the faulty engine starts `sleep`")
OURS = shlex.join([sys.executable, "-c", "from tilewright.cli.main import main; main()", "ucgi"])


def faulty(fault, folder):
    words = [sys.executable, "-S", str(Path(__file__).with_name("faulty_engine.py")), fault, str(folder)]
    return f"ucgi:command={shlex.join(words)}"


def survivors(folder):
    """A child that was killed with its parent is not ours to wait for, so it may take a moment to go."""
    pids = [int(path.stem) for path in folder.glob("*.pid")]
    assert pids

    def runs(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 10
    while any(map(runs, pids)) and time.monotonic() < deadline:
        time.sleep(0.01)
    return list(filter(runs, pids))


def turns(folder):
    records = map(tw.Record.load, sorted(folder.iterdir()))
    return [[turn.position for turn in record.turns] for record in records]


@pytest.mark.parametrize("rules", ["classic", "crossplay"])
def test_our_engine_plays_the_games_that_its_player_does(rules, tmp_path):
    options = {"pairs": 2, "seed": 3, "rules": rules, "threads": 1, "luck_searches": 0}
    spec = f"ucgi:command={OURS},Player=static,startup=120,seconds=30"
    before = set(psutil.Process().children())
    through = tw.match(spec, "greedy", save_to=tmp_path / "through", **options)
    direct = tw.match("static", "greedy", save_to=tmp_path / "direct", **options)
    assert replace(through, players=direct.players) == direct
    assert turns(tmp_path / "through") == turns(tmp_path / "direct")
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("hangs", "gave no move within 0.2 s"),
        ("babbles", "gave no move within 0.2 s"),
        ("deaf", "gave no ucgiok within 2 s"),
        ("exits", "exited with status 3"),
        ("nonsense", "banana' is not a move"),
        ("phony", "h8.ZZ (in GCG, 8H ZZ)"),
        ("mute", "closed its output"),
        ("warns", 'after saying "no list for english;"'),
        ("empty", "gave no move;"),
    ],
)
def test_a_faulty_engine_loses_that_game_and_leaves_no_process(fault, said, tmp_path):
    limit = 0.2 if fault in ("hangs", "babbles") else None
    spec = f"{faulty(fault, tmp_path)},startup={2 if fault == 'deaf' else 60}"
    result = tw.match(spec, "greedy", pairs=1, move_seconds=limit, seed=1, luck_searches=0)
    assert (result.losses, result.forfeits) == (2, (2, 0))
    assert [said in fault and fault.isprintable() for fault in result.faults] == [True, True]
    assert survivors(tmp_path) == []


def test_an_engine_that_overstays_is_told_to_stop_and_one_that_behaves_is_kept(tmp_path):
    spec = f"{faulty('waits', tmp_path)},big table=true,startup=60"
    rules = replace(tw.Rules.load(), scoreless_limit=1)
    result = tw.match(spec, lambda _: "pass", pairs=2, move_seconds=1, rules=rules, threads=1)
    assert result.forfeits == (0, 0) and len(list(tmp_path.glob("*.pid"))) == 2
    assert survivors(tmp_path) == []


def test_a_match_that_is_stopped_ends_an_engine_that_is_thinking(tmp_path):
    stop = threading.Event()

    def watch():
        while len(list(tmp_path.iterdir())) < 2:
            time.sleep(0.02)
        stop.set()

    threading.Thread(target=watch, daemon=True).start()
    assert tw.match(f"{faulty('hangs', tmp_path)},seconds=500", "greedy", stop=stop, threads=1).games == 0
    assert survivors(tmp_path) == []


def test_a_closed_terminal_ends_an_engine_that_is_thinking(tmp_path):
    command = [*shlex.split(OURS)[:-1], "match", f"{faulty('hangs', tmp_path)},seconds=500", "greedy"]
    usual = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen([*command, "--threads", "1"], preexec_fn=usual) as match:
        while len(list(tmp_path.iterdir())) < 2 and match.poll() is None:
            time.sleep(0.02)
        match.send_signal(signal.SIGHUP)
    assert survivors(tmp_path) == []


def test_outside_a_match_a_fault_is_an_error_and_a_dropped_player_ends_its_program(tmp_path):
    with pytest.raises(tw.TilewrightError, match=r"turn 1 of the game .* exited with status 3"):
        tw.selfplay(faulty("exits", tmp_path), games=1)
    assert str(tw.player(faulty("none", tmp_path)).choose(tw.Position(rack="AB"))) == "pass"
    assert survivors(tmp_path) == []


def test_an_option_that_the_engine_lacks_or_refuses_ends_the_match(tmp_path):
    with pytest.raises(tw.FormatError, match="has no option 'Style'"):
        tw.match(f"{faulty('none', tmp_path)},Style=Risky,startup=60", "greedy", pairs=1)
    with pytest.raises(tw.FormatError, match="refused an option: there is no player 'wizard'"):
        tw.match(f"ucgi:command={OURS},Player=wizard,startup=120", "greedy", pairs=1)
    assert survivors(tmp_path) == []


def test_a_command_is_split_as_by_a_shell_but_run_by_none():
    engine = outside("""UCGI:command=echo 'a,b=c' $HOME;x,seconds=0.5,Clear Hash="x,y=z" """)
    assert (engine.command, engine.seconds) == (("echo", "a,b=c", "$HOME;x"), 0.5)
    assert engine.options == (("Clear Hash", "x,y=z"),)
    assert outside('ucgi:command="echo a,b=c"').command == ("echo", "a,b=c")


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ("ucgi", "write ucgi:command=PROGRAM"),
        ("ucgi:seconds=1", "say which program"),
        ("ucgi:command=./no-such-engine", "no program './no-such-engine'"),
        ("ucgi:command=''", "no program ''"),
        ("ucgi:command=echo 'a", "no closing quotation"),
        ("ucgi:command=echo,seconds=nan", "seconds must be a number above 0"),
        ("ucgi:command=echo,Style=a\nquit", "each option once"),
    ],
)
def test_a_bad_spec_is_explained(spec, said):
    with pytest.raises(tw.FormatError, match=said):
        tw.player(spec)


def test_no_web_request_and_no_saved_game_starts_a_program(tmp_path, capsys):
    mark = tmp_path / "mark"
    spec = f"ucgi:command=touch {mark}"
    with pytest.raises(tw.FormatError, match="there is no player"):
        built_in(spec)
    database = tmp_path / "games.sqlite"
    with serving(create_app(database=database)) as link, client_for(link) as api:
        assert api.post("games", json={"level": spec}).is_client_error
        stored = start(api, first="engine")
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("UPDATE games SET level = ?", (spec,))
        assert "there is no player" in api.get(f"games/{stored['id']}").text
    game = json.loads(saved.dump_game(tw.Game(seed=1))) | {"seats": [spec, "human"]}
    (tmp_path / "game.json").write_text(json.dumps(game))
    assert main(["play", "--resume", str(tmp_path / "game.json")]) == 2
    assert "may not start a bot's code" in capsys.readouterr().err
    assert not mark.exists()
    assert tw.match(spec, "greedy", pairs=1).forfeits == (2, 0) and mark.exists()
