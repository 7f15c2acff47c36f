"""As `samples`, for the routes of cards, puzzles and a player's own games."""

from tests.web.serving import ok


def studying(api):
    lexicon = {"lexicon": "english-d2"}

    def get(path, **query):
        return ok(api.get(path, params=lexicon | query))

    def post(path, **body):
        return ok(api.post(path, json=lexicon | body))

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
