"""Lists in other languages, and what goes with them."""

import pytest

from tests.web.serving import act, lines, ok, refused, start
from tests.words.languages import DUTCH, SWEDISH, as_file
from tilewright.evaluation.leaves import forget_defaults
from tilewright.web.routes import choices


@pytest.fixture(autouse=True)
def home(api, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    ok(api.put("lexicons/nl?language=dutch", content=as_file(DUTCH)))
    yield
    forget_defaults()


@pytest.mark.parametrize(("rules", "used"), [({}, "dutch"), ({"rules": "wordfeud"}, "wordfeud-dutch")])
def test_every_route_gives_a_list_its_tiles(api, rules, used):
    game = {"lexicon": "nl", **rules}
    views = [
        ok(api.post("position", json=game)),
        ok(api.post("scavenge", json=game)),
        start(api, **game)["position"],
    ]
    assert [view["rules"]["name"] for view in views] == [used] * 3
    assert ok(api.post("record", params=game, content=b"#player1 a A\n"))["rules"] == used
    found = ok(api.get("words", params=game | {"search": "anagrams", "text": "zee"}))
    assert found["words"][0]["score"] == (7 if rules else 6)


@pytest.mark.parametrize(
    ("rules", "lexicon", "keep", "fitted", "warnings"),
    [
        ("wordfeud-french", "nl", "lexicon", ("wordfeud-dutch", "nl"), 0),
        ("wordfeud-dutch", "english-d4", "rules", ("wordfeud-dutch", "nl"), 0),
        ("wwf", "nl", "both", ("wwf", "nl"), 1),
        ("english", "nl", "both", ("english", "nl"), 1),
    ],
)
def test_pairing(api, rules, lexicon, keep, fitted, warnings):
    found = ok(api.get("pairing", params={"rules": rules, "lexicon": lexicon, "keep": keep}))
    assert (found["rules"], found["lexicon"], len(found["warnings"])) == (*fitted, warnings)


def test_no_choice_can_name_a_file(api, tmp_path):
    (path := tmp_path / "rules.toml").write_text("rack_size = 3")
    for wish in {"rules": str(path)}, {"lexicon": str(path)}:
        refused(api.put("defaults", json=wish))
        for keep in "both", "rules", "lexicon":
            refused(api.get("pairing", params=wish | {"keep": keep}))


def test_a_list_added_before_its_rules_were_chosen_loses_nothing(api):
    (warning,) = ok(api.put("lexicons/ord", content=as_file(SWEDISH)))["warnings"]
    assert "does not look English but Swedish" in warning
    question = {"search": "pattern", "text": "b?t", "lexicon": "ord", "rules": "swedish"}
    assert [each["word"] for each in ok(api.get("words", params=question))["words"]] == ["BÅT", "BÄT"]


def test_the_reading_settings_are_taken(api):
    settings = {"encoding": "cp852", "skip_lines": 1, "skip_names": True, "rules": "polish"}
    added = ok(api.put("lexicons/pl", params=settings, content="lista\nmąka\nŁódź\n".encode("cp852")))
    assert (added["words"], added["encoding"], added["warnings"]) == (1, "cp852", [])


def test_a_game_goes_on_with_its_words_once_its_list_is_gone(api):
    game = start(api, lexicon="nl", rules="wordfeud")
    assert ok(api.patch("lexicons/nl", json={"remove": ["zee"]}))["removed"] == ["ZEE"]
    assert api.delete("lexicons/nl").status_code == 204
    game = ok(act(api, game, "move", move="pass"))
    question = {"search": "judge", "text": "zee", "lexicon": game["position"]["lexicon"]}
    assert ok(api.get("words", params=question))["valid"]
    ok(act(api, game, "resign"))
    record = ok(api.post("record", content=api.get(f"games/{game['id']}/gcg").content))
    assert (record["lexicon"], record["warnings"]) == (question["lexicon"], [])


def test_defaults_are_for_the_pages_and_leave_requests_as_they_are(api):
    expected = {"rules": "wordfeud-dutch", "lexicon": "nl", "problem": ""}
    assert ok(api.put("defaults", json={"rules": "wordfeud", "lexicon": "nl"})) == expected
    assert ok(api.get("options"))["defaults"] == expected
    assert ok(api.post("position", json={}))["lexicon"] == "english"


def test_leave_values_are_learned_once(api, monkeypatch):
    monkeypatch.setattr(choices, "QUICK_RACKS", 1000)
    game = {"rules": 'base = "dutch"\nrack_size = 3', "lexicon": "nl"}
    assert ok(api.get("pairing", params=game))["can_learn"]
    assert lines(api.post("leaves", json=game))[-1] == {"share": 1, "done": True}
    assert not ok(api.get("pairing", params=game))["can_learn"]
    assert "needs no quick training" in refused(api.post("leaves", json=game))
