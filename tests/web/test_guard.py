"""Every request here goes to the tests' own server on loopback; only its headers name other hosts."""

import json
import re
import tracemalloc
from pathlib import Path

import pytest

from tests.web.serving import GCG, MIDDLE, client_for, ok, refused, serving
from tilewright.files import MEGABYTE
from tilewright.rules.ruleset import Rules
from tilewright.web import app as web_app
from tilewright.web.server import access_to

STATIC = Path(web_app.__file__).parent / "static"


@pytest.mark.parametrize("host", ["localhost:1", "LOCALHOST", "127.0.0.1:80", "[::1]:8715"])
def test_loopback_hosts_are_answered(api, host):
    assert ok(api.get("options", headers={"Host": host}))["rules"][0] == "classic"


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", "[::1", ""])
def test_other_hosts_are_refused(api, link, host):
    for path in "options", link:
        assert "Host" in refused(api.get(path, headers={"Host": host}), 400)


def test_only_its_own_origin_may_call(api, link):
    before = ok(api.get("games"))
    for origin in "http://other.test", "null", "http://127.0.0.1:1", link[:-1] + ".other.test":
        assert "Origin" in refused(api.post("games", json={}, headers={"Origin": origin}), 403)
    assert ok(api.get("games")) == before
    ok(api.post("position", json={}, headers={"Origin": link[:-1]}))
    foreign = {"Sec-Fetch-Site": "cross-site"}
    assert "other sites" in refused(api.get("options", headers=foreign), 403)
    assert api.get(link, headers=foreign).status_code == 200


def test_any_address_but_loopback_gets_a_fresh_token_in_its_link():
    assert access_to("127.0.0.1", 80) == ("http://127.0.0.1:80/", None)
    assert access_to("::1", 80) == ("http://[::1]:80/", None)
    links, tokens = zip(*(access_to(address, 80) for address in ("192.0.2.1", "0.0.0.0", "::")), strict=True)
    assert links[0] == f"http://192.0.2.1:80/?token={tokens[0]}" and "0.0.0.0" not in links[1]
    assert len(set(tokens)) == 3 and min(map(len, tokens)) >= 20


def test_a_token_is_needed_for_everything(tmp_path):
    with (
        serving(web_app.create_app(token="secret", database=tmp_path / "games")) as link,
        client_for(link) as api,
    ):
        for path in (
            "options",
            "openapi.json",
            link,
            f"{link}static/icon.svg",
            f"{link}?token=é",
            "games?token=secret",
        ):
            assert "token" in refused(api.get(path), 401)
        refused(api.get("options", headers={"Authorization": "Bearer secre"}), 401)
        ok(api.get("options", headers={"Authorization": "Bearer secret", "Host": "study.test"}))
        welcome = api.get(f"{link}?token=secret")
        assert welcome.status_code == 303 and "HttpOnly" in welcome.headers["set-cookie"]
        ok(api.get("options"))
        refused(api.post("games", json={}, headers={"Origin": "http://other.test"}), 403)


@pytest.mark.parametrize("path", ["moves", "record", "review"])
def test_an_oversized_body_is_refused_whether_or_not_it_is_declared(api, path):
    assert "5 MB" in refused(api.post(path, content=bytes(5 * MEGABYTE + 1)), 413)
    assert "5 MB" in refused(api.post(path, content=iter([bytes(MEGABYTE)] * 6)), 413)


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("moves", lambda: dict.fromkeys(map(str, range(200_000)), 0), "limit of 100,000"),
        ("moves", lambda: {"layout": [{}] * 1_000_000}, "limit of 100,000"),
        ("moves", lambda: dict.fromkeys(map(str, range(50_000)), 0), "0: Extra inputs"),
        ("check", lambda: {"move": [dict.fromkeys(map(str, range(50_000)), 0)]}, "move."),
    ],
)
def test_a_request_of_countless_parts_is_refused_cheaply(api, path, content, cause):
    body = json.dumps(content()).encode()
    tracemalloc.start()
    try:
        detail = refused(api.post(path, content=body, headers={"Content-Type": "application/json"}))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert cause in detail and peak < 12 * MEGABYTE


def test_a_word_list_has_a_limit_of_its_own(api, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    padded = b"cat\n" + (b"#" * 1023 + b"\n") * 6 * 1024
    assert ok(api.put("lexicons/big", content=padded))["words"] == 1
    monkeypatch.setattr("tilewright.web.guard.MOST_BYTES", 6 * MEGABYTE)
    assert "6 MB" in refused(api.put("lexicons/big", content=padded), 413)


def test_no_request_can_name_a_file(api, tmp_path):
    words, rules, bot = (tmp_path / name for name in ("words.txt", "rules.toml", "bot.py"))
    words.write_text("xyzzy\n")
    rules.write_text(Rules.load().to_toml())
    bot.write_text("def choose(position): return 'pass'")
    for field, path, cause in ("lexicon", words, "no word list"), ("rules", rules, "not a preset"):
        named = {field: str(path)[-100:]}
        for route in "position", "moves", "analysis", "games", "scavenge":
            assert cause in refused(api.post(route, json=named))
        for route in "record", "review":
            assert cause in refused(api.post(route, params=named, content=GCG))
        assert cause in refused(api.get("words", params=named | {"search": "judge", "text": "xyzzy"}))
    for level in f"{bot}:choose", f"static:leaves={words}":
        assert "level" in refused(api.post("games", json={"level": level}))
    assert ok(api.post("position", json={"cgp": f"{MIDDLE} lex {words};"}))["lexicon"] == "english"
    assert ok(api.post("record", content=f"#lexicon {words}\n{GCG}"))["lexicon"] == "english"
    for opcode in "ld", "bdn", "rules":
        assert "not a preset" in refused(api.post("position", json={"cgp": f"{MIDDLE} {opcode} {rules};"}))
    assert "not a preset" in refused(api.post("record", content=f"#tilewright-rules {rules}\n{GCG}"))
    assert "file" in refused(api.post("position", json={"rules": f"[board]\nfile = '{words}'"}))
    assert "cannot name" in refused(api.put("lexicons/..x", content="cat"))


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("moves", "{", "not JSON"),
        ("moves", "[]", "must be a JSON object"),
        ("moves", '{"top": 0}', "top:"),
        ("moves", '{"rack": "A"}', "rack:"),
        ("moves", '{"cgp": "15/15"}', "lacks its racks"),
        ("moves", '{"cgp": "\\ud800 / 0/0 0"}', "rows"),
        ("moves", '{"layout": ["..", ".x"]}', "'x' at B2"),
        ("check", '{"move": "nonsense"}', "nonsense"),
        ("check", '{"move": [{"row": -1, "column": 0, "tile": "A"}]}', "row"),
        ("analysis", '{"seconds": NaN}', "seconds:"),
        ("analysis", '{"seconds": 121}', "120"),
        ("analysis", "{}", "give a rack"),
        ("analysis", f'{{"cgp": "{MIDDLE}", "method": "guess"}}', "method:"),
        ("games", '{"name": "a\\u0000b"}', "name"),
        ("scavenge", '{"hand": "A1"}', "a hand is letters"),
        ("scavenge", '{"size": 10001}', "10000"),
        ("record", "hello", "GCG"),
        ("review", "", "GCG"),
        ("record", ">a: A - +0 0\n>b: B - +0 0\n" * 251, "limit of 500"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_request_is_told_the_cause(api, path, body, cause):
    assert cause in refused(api.post(path, content=body, headers={"Content-Type": "application/json"}))


def test_the_pages_need_no_other_host(api, link):
    assert "default-src 'self'" in api.get(link).headers["content-security-policy"]
    files = [path for path in STATIC.rglob("*") if path.is_file() and path.suffix != ".png"]
    addresses = {found for path in files for found in re.findall(r"https?://[\w./]+", path.read_text())}
    assert addresses == {"http://www.w3.org/2000/svg"}


def test_the_manual_lists_every_route(api):
    paths = ok(api.get("openapi.json"))["paths"]
    routes = {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]}
    manual = (Path(__file__).parents[2] / "docs/web.md").read_text()
    assert set(re.findall(r"^\| `([A-Z]+ /\S+)`", manual, re.MULTILINE)) == routes
