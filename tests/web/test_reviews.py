"""Kept reviews, and entering games."""

import pytest

from tests.web.coach_samples import ENTERED
from tests.web.serving import lines, ok
from tilewright.reviews import judging
from tilewright.reviews.verdict import BUDGETS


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


def test_an_amended_game_keeps_its_number_and_its_earlier_verdicts(api):
    game = ok(api.post("entries", json=ENTERED | {"players": ["Hal", "Ivy"]}))["game"]
    before = lines(api.post(f"reviews/{game}"))[-1]["turns"]
    entered = ok(api.get(f"entries/{game}"))["entered"]
    entered["turns"][1] |= {"move": "K8 CRAZY", "challenge": None, "rack": "AEERSYZ"}
    assert ok(api.post("entries", json=entered)) == {"game": game}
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
