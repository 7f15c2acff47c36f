"""As `samples`, for the routes of cards, puzzles and a player's own games."""

from tests.study.samples import MISSED_BINGO
from tests.web.serving import lines, ok


def studying(api):
    lexicon = {"lexicon": "english-d2"}

    def get(path, **query):
        return ok(api.get(path, params=lexicon | query))

    def post(path, **body):
        return ok(api.post(path, json=lexicon | body))

    yield "POST /my-games", "", (added := ok(api.post("my-games", content=MISSED_BINGO)))
    game = added["game"]["id"]
    yield "PUT /my-games/me", "", ok(api.put("my-games/me", json={"me": ["Dee"]}))
    yield "PATCH /my-games/{game}", "", ok(api.patch(f"my-games/{game}", json={"date": "2026-01-02"}))
    for line in lines(api.post("my-games/reviews", json={"player": "Dee"})):
        yield "POST /my-games/reviews", "", line
    yield "GET /my-games", "", ok(api.get("my-games"))
    yield "GET /my-games/trends", "", ok(api.get("my-games/trends"))
    yield "GET /puzzles/mistake", "", (mistake := ok(api.get("puzzles/mistake")))
    yield "GET /puzzles/fresh", "", ok(api.get("puzzles/fresh", params={"seed": 1}))
    for move in "8G UP", None:
        body = {"puzzle": mistake["puzzle"]["address"], "move": move, "is_first": True}
        yield "POST /puzzles/attempts", "", ok(api.post("puzzles/attempts", json=body))
    yield "GET /puzzles/mistake", "none", ok(api.get("puzzles/mistake"))

    yield "POST /cards", "", post("cards", words=["cat", "zzz"], deck="pets")
    yield "POST /cards/file", "", ok(api.post("cards/file", params=lexicon, content=b"dog\n"))
    yield "GET /cards", "", get("cards")
    yield "GET /cards/next", "", (asked := get("cards/next"))
    card = f"cards/{asked['card']['id']}"
    yield "GET /cards/{card}/marking", "", get(f"{card}/marking", words="cat")
    yield "POST /cards/{card}/answers", "", post(f"{card}/answers", rating="good", answers=0)
    yield "POST /cards/{card}/undo", "", post(f"{card}/undo", answers=1)
    yield "POST /cards/removals", "", post("cards/removals", words=["cat", "dog"])
    yield "GET /cards/next", "none", get("cards/next")
    yield "PUT /cards/settings", "", ok(api.put("cards/settings", json={"retention": 0.9}))
