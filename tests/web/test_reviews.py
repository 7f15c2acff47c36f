"""Kept reviews, and entering games."""

import pytest

from tests.web.coach_samples import ENTERED
from tests.web.serving import GCG, client_for, lines, ok, serving
from tilewright.records.record import Record
from tilewright.reviews import judging
from tilewright.reviews.verdict import BUDGETS
from tilewright.study.games import MyGames
from tilewright.web import late_database
from tilewright.web.app import create_app


def test_a_review_is_stored_and_resumed(api, monkeypatch):
    game = ok(api.post("reviews", content="Di vs Ed\nAEINRST 8G AT 4\nEILOUVX 9G OX 22"))["game"]
    assert [turn["skipped"] for turn in ok(api.get(f"reviews/{game}"))["review"]["turns"]] == ["stopped"] * 2
    monkeypatch.setitem(BUDGETS, "deep", BUDGETS["quick"])
    *_, deep = lines(api.post(f"reviews/{game}", params={"deep": True}))
    assert (deep["deep"], deep["is_complete"], deep["turns"][0]["grade"]) == (True, True, "large")
    monkeypatch.setattr(judging, "judge", None)
    assert (
        lines(api.post(f"reviews/{game}"))[-1]
        == deep
        == ok(api.get(f"reviews/{game}"))["review"] | {"done": True}
    )


def test_the_events_add_up_to_the_scores(api):
    sheet = "Fay vs Gus\nLexicon: english\n8H QUICK 50 +5\nK8 CRAZI 32 off"
    sheet += "\npass\nK8 CRAZY 38\nlost challenge\nGus: time -10"
    record = ok(api.post("record", content=sheet))
    told = [(each["turn"], each["kind"], each["challenger"], each["invalid"]) for each in record["events"]]
    assert told == [
        *[(1, "play", None, []), (1, "challenge_bonus", 1, []), (2, "play", None, [])],
        *[(2, "withdrawn", 0, ["CRAZI"]), (3, "pass", None, []), (4, "play", None, [])],
        *[(5, "pass", 0, []), (5, "time_penalty", None, [])],
    ]
    sums = [sum(each["score"] for each in record["events"] if each["seat"] == seat) for seat in (0, 1)]
    assert sums == record["scores"] == [55, 28]


def test_a_total_that_does_not_add_up_has_its_correction(api):
    record = ok(api.post("record", content=GCG.replace("+12 28", "+12 30")))
    assert [each["correction"] for each in record["events"]] == [0, 0, 2, 0]
    assert (record["start_scores"], record["scores"], record["resigned"]) == ([0, 0], [30, 7], None)


def test_a_read_only_database_is_reviewed_in_a_copy(tmp_path, monkeypatch):
    path = tmp_path / "games.sqlite"
    old = MyGames(path).add(Record.from_sheet("Al vs Bo\nAEINRST 8G AT 4")).game.id
    before, app = path.read_bytes(), create_app(database=path)
    monkeypatch.setattr(late_database, "_is_writable", lambda _: False)  # Root can write anywhere.
    with serving(app) as link, client_for(link) as api:
        assert lines(api.post(f"reviews/{old}"))[-1]["is_complete"]
        new = ok(api.post("reviews", content="Al vs Bo\n8G OX 18"))["game"]
        monkeypatch.undo()
        assert [ok(api.get(f"reviews/{game}"))["is_kept"] for game in (old, new)] == [True, False]
    app.state.database.close()
    assert path.read_bytes() == before and new > late_database.FIRST_UNKEPT


def test_an_amended_game_keeps_its_number_and_its_earlier_verdicts(api):
    game = ok(api.post("entries", json=ENTERED | {"players": ["Hal", "Ivy"]}))["game"]
    before = lines(api.post(f"reviews/{game}"))[-1]["turns"]
    entered = ok(api.get(f"entries/{game}"))["entered"]
    entered["turns"][1] |= {"move": "K8 CRAZY", "challenge": None, "rack": "AEERSYZ"}
    assert ok(api.post("entries", json=entered)) == {"game": game, "warnings": []}
    after = ok(api.get(f"reviews/{game}"))
    assert (after["review"]["turns"][0], after["review"]["turns"][1]["skipped"]) == (before[0], "stopped")
    assert after["record"]["scores"] == [40, 38]


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ({"turns": [{"move": "1A QUICK"}]}, 422, "turn 1 does not fit: the first play must cover"),
        ({"turns": []}, 422, "no turn"),
        ({"players": ["Ann", " "]}, 422, "a player's name"),
        ({"challenge": "never"}, 422, "challenge must be"),
        ({"game": 10**30}, 404, "no game"),
    ],
)
def test_a_game_that_cannot_be_kept_is_refused(api, change, status, message):
    answer = api.post("entries", json=ENTERED | change)
    assert (answer.status_code, message in answer.json()["detail"]) == (status, True)
