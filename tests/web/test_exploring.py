"""Saved positions, games from a position, the clock, and answers that are asked for twice."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from sqlite3 import connect
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from tests.web.serving import ENDGAME, MIDDLE, act, advance, client_for, ok, refused, serving, start
from tilewright.cli.commands import serve
from tilewright.errors import TilewrightError
from tilewright.game.position import Position
from tilewright.players.duel import Clock
from tilewright.records.record import Record
from tilewright.web import server
from tilewright.web.app import create_app


def test_a_saved_position_is_never_replaced_unseen(api, app):
    position = {"name": " a/../b ", "cgp": MIDDLE, "address": "cgp=..."}
    assert ok(api.post("saved", json=position))["name"] == "a/../b"
    assert "already a position" in refused(api.post("saved", json=position), 409)
    assert ok(api.post("saved", json=position | {"revision": 1, "address": "later"}))["revision"] == 2
    assert "has changed" in refused(api.post("saved", json=position | {"revision": 1}), 409)
    assert "1 to 100" in refused(api.post("saved", json=position | {"name": "  "}))
    assert ok(api.get("saved"))["positions"][0]["address"] == "later"
    with closing(connect(app.state.database.open().path)) as database, database:
        database.execute(
            "UPDATE positions SET position = ? WHERE name = 'a/../b'", [json.dumps({"version": 2})]
        )
    assert "newer Tilewright" in refused(api.get("saved"))
    assert [api.delete("saved", params={"name": "a/../b"}).status_code for _ in "12"] == [204, 404]


def test_a_drawn_board_has_a_cgp_that_reads_back(api):
    layout = ["Q" + "." * 14] * 15
    line = ok(api.post("line", json={"cgp": f"{MIDDLE} bb 20;", "rules": "wordfeud", "layout": layout}))
    rules = Position.from_cgp(line["whole_cgp"]).rules
    assert (list(rules.layout.rows), rules.name, rules.bingo_bonus) == (layout, "wordfeud", 20)


def test_a_request_with_a_key_is_acted_on_once_even_when_it_comes_twice_at_once(api, link):
    def begin(key, name="Keyed"):
        with client_for(link) as own:
            return own.post("games", json={"name": name}, headers={"Idempotency-Key": key})

    refused(begin("one", " "))
    with ThreadPoolExecutor(3) as tabs:
        first, again, other = (ok(answer)["id"] for answer in tabs.map(begin, ["one", "one", "two"]))
    assert first == again != other
    assert sum("Keyed" in game["players"] for game in ok(api.get("games"))["games"]) == 2
    assert (
        ok(api.get("games", params={"offset": 1, "limit": 1}))["games"] == ok(api.get("games"))["games"][1:2]
    )


@pytest.mark.parametrize(("used", "penalty"), [(60.9, 0), (61, 10), (120.9, 10), (121, 20)])
def test_each_minute_that_the_clock_shows_as_begun_costs_ten(used, penalty):
    assert Clock(60, used).penalty == penalty


def test_a_time_penalty_can_lose_a_game_and_is_in_its_record(api):
    game = start(api, cgp=ENDGAME["cgp"], minutes=1)
    game = ok(act(api, game, "move", move="pass", seconds=3660))
    while not game["over"]:
        game = advance(api, game)
    last = game["history"][-1]
    assert (last["kind"], last["score"], last["total"]) == ("time_penalty", -600, game["scores"][0])
    assert game["winner"] == 1 and game["scores"][0] + 600 > game["scores"][1]
    record = Record.from_gcg(api.get(f"games/{game['id']}/gcg").content)
    assert (list(record.scores), record.warnings) == (game["scores"], ())


@pytest.mark.parametrize("rule", ["single", "double", "triple", "10pt-penalty"])
def test_a_failed_challenge_names_its_challenger_under_every_rule(api, rule):
    game = ok(act(api, advance(api, start(api, first="engine", challenge=rule)), "challenge"))
    assert [event["challenger"] for event in game["history"]] == [None] * (len(game["history"]) - 1) + [1]
    assert game["ending"] == ("forfeit" if rule == "triple" else None)


@pytest.mark.parametrize(("zeros", "ends", "lets"), [(3, False, False), (4, False, True), (5, True, True)])
def test_a_game_says_which_moves_would_end_it(api, zeros, ends, lets):
    game = start(api, cgp=f"{MIDDLE[:-1]}{zeros}")
    assert ("pass" in game["ends_game"], "exchange" in game["lets_game_end"]) == (ends, lets)
    assert "play" not in game["ends_game"]


@pytest.mark.parametrize("obstacle", ["a file", "read-only"])
def test_analysis_needs_no_data_folder(tmp_path, monkeypatch, obstacle):
    home = tmp_path / "home"
    monkeypatch.setenv("TILEWRIGHT_HOME", str(home))
    if obstacle == "a file":
        home.write_text("")
    else:
        # The tests may run as root, which can write anywhere.
        (home / "data/games.sqlite").mkdir(parents=True)
        monkeypatch.setattr("tilewright.web.late_database._is_writable", lambda _: False)
    with serving(create_app()) as link, client_for(link) as api:
        assert ok(api.get("options")) and ok(api.post("moves", json={"cgp": MIDDLE, "lexicon": "english-d4"}))
        assert "cannot use its data folder" in refused(api.get("games"), 503)
        home.unlink() if obstacle == "a file" else (home / "data/games.sqlite").rmdir()
        assert ok(api.get("games"))["games"] == []


def test_a_phone_is_given_a_home_networks_address_and_a_token_that_can_last(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    found = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.7")]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=found)])
    link, token = server.access_to("0.0.0.0", 80, keep_token=True)
    assert link == f"http://192.168.1.7:80/?token={token}" == server.access_to("0.0.0.0", 80, True)[0]
    assert token != server.access_to("0.0.0.0", 80)[1]
    path = tmp_path / "data/token"
    assert path.stat().st_mode & 0o077 == 0
    path.write_text("short")
    with pytest.raises(TilewrightError, match="holds no token"):
        server.access_to("0.0.0.0", 80, keep_token=True)


def test_serve_draws_a_link_with_a_token_as_a_qr_code(monkeypatch):
    import segno

    link = "http://192.0.2.1:8715/?token=secret"
    monkeypatch.setattr(server, "serve", lambda _host, _port, announce, _keep: announce(link))
    result = CliRunner().invoke(serve.app, ["--no-open"])
    lines = [line for line in result.stderr.splitlines() if "█" in line or "▀" in line]
    dark = [[char not in f"█{half}" for char in line] for line in lines for half in "▀▄"]
    code = [list(map(bool, row)) for row in segno.make_qr(link).matrix]
    assert result.stdout == f"{link}\n" and [row[2:-2] for row in dark[2 : 2 + len(code)]] == code
