"""As `samples.answers`, for the routes that keep reviews and enter games."""

from tests.web.serving import lines, ok

ENTERED = {
    "players": ["Ann", "Bob"],
    "turns": [{"move": "8H QUICK", "rack": "CIKQSTU"}, {"move": "K8 CRAZI", "challenge": "off"}],
    "closing": [{"seat": 0, "kind": "time_penalty", "score": -10}],
}


def coaching(api):
    yield "POST /reviews", "question", ok(api.post("reviews", content="WINDY 32"))
    opened = ok(api.post("reviews", content="DINNVWY WINDY 32", params={"answers": "1=8H WINDY;"}))
    yield "POST /reviews", "", opened
    place = f"reviews/{opened['game']}"
    for line in lines(api.post(place)):
        yield "POST /reviews/{game}", "", line
    yield "GET /reviews/{game}", "", ok(api.get(place))
    yield "PUT /reviews/{game}/lexicon", "", ok(api.put(f"{place}/lexicon", json={"lexicon": "english-d0"}))
    yield "POST /entry", "", ok(api.post("entry", json=ENTERED))
    saved = ok(api.post("entries", json=ENTERED))
    yield "POST /entries", "", saved
    yield "GET /entries/{game}", "", ok(api.get(f"entries/{saved['game']}"))
