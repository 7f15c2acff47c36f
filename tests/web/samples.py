"""A real answer of each shape from each route that answers in JSON."""

from tests.web.serving import ENDGAME, GCG, MIDDLE, advance, lines, ok, start, with_bag_of

# The members of these objects are data, not keys.
_MAPS = ("unseen", "words_missed", "skipped_examples", "respelled_examples")
_CHALLENGED = GCG + ">ann: AEERSTU 9J USER +9 37\n>ann: AEERSTU -- -9 28\n>bob: -3 +0 7\n"


def answers(api):
    """Each is (route, what was asked, the answer or one line of it). This adds the word list `pets`."""

    def post(path, case="", **body):
        return f"POST /{path}", case, ok(api.post(path, json=body))

    yield "PUT /lexicons/{name}", "", ok(api.put("lexicons/pets", content=b"cat\ta pet\nact\nx-ray\n"))
    yield "GET /options", "", ok(api.get("options"))
    for search in "anagrams", "within", "pattern", "hooks", "judge":
        question = {"search": search, "text": "cat", "lexicon": "pets"}
        yield "GET /words", search, ok(api.get("words", params=question))
    yield (
        "GET /words",
        "hooked",
        ok(api.get("words", params={"search": "all", "lexicon": "pets", "hooks": True})),
    )
    yield post("scavenge", hand="quizdog", words=["dog", "zuq"])
    yield post("scavenge", "solve", hand="quizdog", solve=True)
    yield post("position", cgp=MIDDLE)
    yield post("position", "impossible", cgp=MIDDLE.replace("15/", "ZZ13/", 1))
    yield "POST /import", "", ok(api.post("import", content=MIDDLE))
    yield post("moves", cgp=MIDDLE, top=1000)
    yield post("check", cgp=MIDDLE, move="8D ZERDAS")
    yield post("moves", "own", cgp=MIDDLE, top=1, sort="win", include=["8D ZERDAL"], where={"bingo": False})
    yield post("line", cgp=MIDDLE, steps=[{"move": "8D ZERDAS", "scores": [1, 2]}, {"move": "1A LOG"}])
    yield post("replies", cgp=MIDDLE, move="8D ZERDAS", racks=5)
    yield post("saved", name="sample", cgp=MIDDLE, address="")
    yield "GET /saved", "", ok(api.get("saved"))
    yield "GET /access", "", ok(api.get("access"))
    yield post("explain", cgp=MIDDLE, move="8D ZERDAS", rival="pass")
    yield post("check", "illegal", cgp=MIDDLE, move="1A LOG")
    for method, cgp in ("simulation", MIDDLE), ("preendgame", with_bag_of(1)), ("endgame", ENDGAME["cgp"]):
        for line in lines(api.post("analysis", json={"cgp": cgp, "seconds": 0.6, "candidates": 2})):
            yield "POST /analysis", method, line
    yield "POST /record", "", ok(api.post("record", content=_CHALLENGED))
    for line in lines(api.post("review", content=_CHALLENGED)):
        yield "POST /review", "", line

    game = start(api, minutes=25)
    yield "POST /games", "", game
    while not game["over"]:
        game = advance(api, game)
        yield "POST /games/{game}/actions", "", game
    yield "GET /games/{game}", "", ok(api.get(f"games/{game['id']}"))
    yield "GET /games", "", ok(api.get("games"))
    record = api.get(f"games/{game['id']}/gcg").content
    yield "POST /record", "finished", ok(api.post("record", content=record))
    for line in lines(api.post("review", content=record)):
        yield "POST /review", "finished", line


def choosing(api):
    """As `answers`, for the routes that fit out a game. The list `pets` must be there."""
    game = {"rules": "rack_size = 3", "lexicon": "pets"}
    yield "PATCH /lexicons/{name}", "", ok(api.patch("lexicons/pets", json={"add": ["at"]}))
    yield "GET /pairing", "", ok(api.get("pairing", params=game))
    yield "PUT /defaults", "", ok(api.put("defaults", json={"lexicon": "pets"}))
    for line in lines(api.post("leaves", json=game)):
        yield "POST /leaves", "", line
    values = api.put(
        "lexicons/pets/leaves", params={"filename": "a.csv", "rules": game["rules"]}, content=b"S,8"
    )
    yield "PUT /lexicons/{name}/leaves", "", ok(values)


def keys_of(value, path=""):
    """The path to each key at any depth, such as `.moves.placements.row`."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    if not isinstance(value, dict) or path.endswith(_MAPS):
        return set()
    return {
        key for name, item in value.items() for key in (f"{path}.{name}", *keys_of(item, f"{path}.{name}"))
    }


def keys_by_case(samples):
    found = {}
    for route, case, answer in samples:
        found.setdefault(f"{route} {case}".strip(), set()).update(keys_of(answer))
    return found
