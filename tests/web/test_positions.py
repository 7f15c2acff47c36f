from dataclasses import replace

import pytest

from tests.web.serving import ENDGAME, GCG, MARKUP, MIDDLE, THREE_PLAYERS, lines, ok, refused, with_bag_of
from tilewright.evaluation.equity import rank_moves
from tilewright.evaluation.prospects import assess_moves
from tilewright.game.position import Position, state_of
from tilewright.intervals import margin95
from tilewright.records.record import Record
from tilewright.rules.layout import Layout
from tilewright.rules.ruleset import Rules
from tilewright.web.questions import AboutPosition
from tilewright.web.views import position_view


def on_row_8(row, rack=""):
    return "/".join(["15"] * 7 + [row] + ["15"] * 7) + f" {rack}/ 0/0 0"


def with_a_short_rack(cgp):
    position = Position.from_cgp(cgp)
    return position.with_rack(position.rack[:-1]).to_cgp()


@pytest.mark.parametrize(
    ("tail", "scores", "warnings"),
    [("QZ/ 0/0 5", [0, 0], 1), ("AEINRST/AEINRSQ 0/0 5", [-16, -7], 0), ("QZ/ 0/0 4", [0, 0], 0)],
)
def test_a_stall_says_when_its_leftovers_are_unknown(api, tail, scores, warnings):
    cgp = f"{on_row_8('7AT6').split()[0]} {tail}"
    after = ok(api.post("check", json={"cgp": cgp, "move": "pass"}))["after"]
    assert (after["scores"], len(after["warnings"])) == (scores, warnings)
    assert all("the scores leave them out" in warning for warning in after["warnings"])


def test_a_position_is_described_square_by_square(api):
    view = ok(api.post("position", json={"cgp": on_row_8("6DoGX5", "ea?")}))
    assert view["board"][7][5:11] == ["", "D", "o", "G", "X", ""]
    assert view["rack"] == ["?", "A", "E"]
    assert (view["unseen"]["O"], view["unseen"]["D"], "?" in view["unseen"]) == (8, 3, False)
    squares = [{"row": 7, "column": column} for column in range(6, 10)]
    assert view["invalid_words"] == [{"word": "DOGX", "squares": squares}]
    assert (view["problem"], view["problems"], view["ending"]) == (None, [], None)


@pytest.mark.parametrize(
    ("row", "cause"),
    [("DOG12", "none on the start square"), ("6JAZZ5", "too many Z"), ("A5DOG6", "not connected")],
)
def test_a_half_typed_board_is_described_but_never_analysed(api, row, cause):
    question = {"cgp": on_row_8(row, "AT")}
    assert cause in ok(api.post("position", json=question))["problem"]
    assert cause in ok(api.post("check", json=question | {"move": "pass"}))["problem"]
    assert cause in refused(api.post("moves", json=question))
    assert cause in refused(api.post("analysis", json=question))


def test_every_problem_of_a_board_comes_with_its_squares(api):
    view = ok(api.post("position", json={"cgp": on_row_8("AT4JAZZ4E", "ABCDEFGH") + " lex absent;"}))
    found = [(each["kind"], [square["column"] for square in each["squares"]]) for each in view["problems"]]
    assert found == [("unconnected", [0, 1]), ("unconnected", [14]), ("rack", []), ("too_many", [8, 9])]
    assert all(each["message"] in view["problem"] for each in view["problems"])
    assert "not installed" in view["warnings"][0]


def test_playing_out_a_proven_line_ends_the_game_at_its_value(api):
    cgp = ENDGAME["cgp"]
    ours, theirs = Position.from_cgp(cgp).scores
    *_, last = lines(api.post("analysis", json={"cgp": cgp, "candidates": 1, "seconds": 60}))
    line = last["candidates"][0]["line"]
    for move in line:
        after = ok(api.post("check", json={"cgp": cgp, "move": move}))["after"]
        cgp = after["cgp"]
    gain = (-1) ** len(line) * (after["scores"][0] - after["scores"][1]) - (ours - theirs)
    assert (gain, after["ending"], after["ending_reason"]) == (
        ENDGAME["value"],
        "out",
        "a player has gone out",
    )
    assert ok(api.post("position", json={"cgp": cgp})) == after
    assert ok(api.post("moves", json={"cgp": cgp})) == {"count": 0, "note": "", "ending": "out"} | {
        key: [] for key in ("moves", "included", "warnings")
    }
    assert "the game is over" in ok(api.post("check", json={"cgp": cgp, "move": "pass"}))["problem"]
    assert "the game is over" in refused(api.post("analysis", json={"cgp": cgp}))


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.load, Rules.presets()),
        replace(Rules.load(), challenge="void"),
        replace(Rules.load("wordfeud"), layout=Layout.from_rows(["D" * 15] * 15)),
        replace(Rules.load(), layout=Layout.from_rows(["t" * 15] * 15), bingo_bonus=3),
        replace(Rules.load(), name="short", rack_size=5),
    ],
    ids=lambda rules: rules.name,
)
def test_what_a_view_says_of_its_rules_is_enough_to_get_them_back(rules):
    view = position_view(state_of(Position(rules, "english-d4")))
    layout = view["rules"]["layout"] if view["rules"]["custom_layout"] else None
    assert (
        AboutPosition(cgp=view["cgp"], rules=view["rules"]["source"], layout=layout).position().rules == rules
    )


def test_moves_are_the_librarys(api):
    position = Position.from_cgp(MIDDLE)
    answer = ok(api.post("moves", json={"cgp": MIDDLE, "top": 5}))
    assert answer["moves"] == [
        each.as_dict() | {"win": None, "spread": None, "invalid": []} for each in rank_moves(position)[:5]
    ]
    assert answer["count"] == len(position.moves())
    by_score = ok(api.post("moves", json={"cgp": MIDDLE, "top": 50, "sort": "score"}))["moves"]
    assert [move["score"] for move in by_score] == position.moves().scores()[:50]
    by_win = ok(api.post("moves", json={"cgp": MIDDLE, "top": 5, "sort": "win"}))
    assert by_win["moves"] == [each.as_dict() | {"invalid": []} for each in assess_moves(position, top=5)]
    refused = api.post("moves", json={"cgp": THREE_PLAYERS, "sort": "win"})
    assert refused.is_client_error and "for two players" in refused.json()["detail"]


def test_edited_premiums_change_the_score(api):
    question = {"cgp": on_row_8("15", "DOG"), "move": "8G DOG"}
    assert ok(api.post("check", json=question))["move"]["score"] == 10
    assert ok(api.post("check", json=question | {"layout": ["t" * 15] * 15}))["move"]["score"] == 15


def test_tiles_dropped_on_the_board_make_a_move(api):
    def check(*columns_and_tiles):
        move = [{"row": 7, "column": column, "tile": tile} for column, tile in columns_and_tiles]
        return ok(api.post("check", json={"cgp": on_row_8("6DOG6", "EDS?"), "move": move}))

    good = check((11, "D"), (9, "g"), (10, "E"))
    assert (good["move"]["move"], good["move"]["leave"], good["phonies"]) == ("8G (DOG)gED", "S", [])
    assert good["after"]["scores"] == [0, good["move"]["score"]]
    assert check((9, "D"))["phonies"] == ["DOGD (8G)"]
    assert "gap at K8" in check((9, "S"), (11, "D"))["problem"]
    assert "has no Q" in check((9, "Q"))["problem"]


def test_a_simulation_ends_with_error_bars(api):
    *_, last = lines(api.post("analysis", json={"cgp": MIDDLE, "seconds": 0.3, "candidates": 3}))
    assert (last["method"], last["done"], last["proven"], len(last["candidates"])) == (
        "simulation",
        True,
        False,
        3,
    )
    assert all(
        0 <= move["win"] <= 1 and move["win_error"] >= 0 and move["placements"] for move in last["candidates"]
    )
    best = last["candidates"][0]
    assert (best["win_margin"], best["equity"]) == (margin95(best["win_error"]), best["spread"])
    assert best["static_equity"] in [ranked.equity for ranked in rank_moves(Position.from_cgp(MIDDLE))]


def test_an_endgame_is_proven(api):
    *_, last = lines(api.post("analysis", json={"cgp": ENDGAME["cgp"], "candidates": 1, "seconds": 60}))
    (best,) = last["candidates"]
    assert (last["method"], last["proven"], best["value"]) == ("endgame", True, ENDGAME["value"])
    assert best["line"][0] == best["move"]


def test_one_tile_in_the_bag_is_a_preendgame(api):
    *_, last = lines(api.post("analysis", json={"cgp": with_bag_of(1), "candidates": 2, "seconds": 0.3}))
    assert last["method"] == "preendgame"
    assert (
        all(0 <= move["win"] <= 1 and "spread" in move for move in last["candidates"]) and last["candidates"]
    )


@pytest.mark.parametrize(
    ("question", "method", "why"),
    [
        (lambda: {"cgp": THREE_PLAYERS}, "static", "for two players"),
        (lambda: {"cgp": with_a_short_rack(with_bag_of(1))}, "simulation", "needs a full rack"),
        (lambda: {"cgp": MIDDLE, "method": "endgame"}, "simulation", "needs an empty bag"),
    ],
)
def test_an_analysis_that_falls_back_says_why(api, question, method, why):
    *_, last = lines(api.post("analysis", json=question() | {"seconds": 0.2}))
    assert last["method"] == method == ok(api.post("position", json={"cgp": question()["cgp"]}))["method"]
    assert last["candidates"] and why in last["note"] and any(why in note for note in last["notes"])


def test_a_record_has_a_position_for_each_turn(api):
    record = ok(api.post("record", content=GCG.encode("utf-16")))
    assert (record["players"], record["scores"]) == ([MARKUP, "Bob"], [28, 7])
    assert record["turns"][2]["position"]["board"][7][6:11] == ["H", "A", "N", "D", ""]
    assert record["turns"][2]["played"]["placements"] == [{"row": 7, "column": 10, "tile": "Y"}]
    assert Record.from_gcg(record["gcg"]).position().to_cgp() == record["final"]["cgp"]


def test_a_review_finds_the_missed_bingo(api):
    *_, last = lines(api.post("review", content=GCG))
    assert last["done"] and len(last["turns"]) == 4
    assert last["turns"][2]["is_mistake"] and last["turns"][2]["best"]["bonus"] == 50


def test_a_review_stops_at_its_time_limit(api):
    *_, last = lines(api.post("review", content=GCG, params={"deep": True, "seconds": 0.001}))
    assert last["turns"][-1]["skipped"] == "stopped"


def test_words(api):
    def find(search, text, **more):
        return ok(api.get("words", params={"search": search, "text": text, **more}))

    assert [found["word"] for found in find("anagrams", "odg")["words"]] == ["DOG", "GOD"]
    within = find("within", "quartz", order="score", top=1)
    assert [found["word"] for found in within["words"]] == ["QUARTZ"] and within["count"] > 10
    assert "JAZZ" in [found["word"] for found in find("pattern", "?[AE]ZZ")["words"]]
    assert "S" in find("hooks", "late")["front"]
    assert find("judge", "dog dgo")["invalid"] == ["DGO"]


def test_scavenge(api):
    assert len(ok(api.post("scavenge", json={"size": 25}))["unused"]) == 25
    play = ok(api.post("scavenge", json={"hand": "qizdog?", "words": ["quiz", "dgo"], "solve": True}))
    assert (play["words"], play["unused"]) == ([{"word": "QuIZ", "score": 21}], ["D", "G", "O"])
    assert play["problem"].startswith("DGO is not in")
    assert play["best"]["optimal"] and play["best"]["score"] == 26 >= play["greedy"]["score"]
    assert "needs 1 more T" in ok(api.post("scavenge", json={"hand": "ca", "words": ["cat"]}))["problem"]


def test_a_list_of_ones_own_is_added_used_and_removed(api, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    added = ok(api.put("lexicons/Pets", content=b"dgo\r\ncat\r\nx-ray\r\n"))
    assert (added["name"], added["words"]) == ("Pets", 2) and "1" in added["skipped"]
    assert ok(api.get("options"))["lexicons"][-1]["name"] == "Pets"
    moves = ok(api.post("moves", json={"cgp": on_row_8("15", "DOG"), "lexicon": "pets", "sort": "score"}))[
        "moves"
    ]
    assert moves[0]["words"] == ["DGO"]
    assert api.delete("lexicons/pets").status_code == 204
    assert "no word list" in refused(api.delete("lexicons/pets"), 404)
    assert "bundled" in refused(api.delete("lexicons/english"))


def test_a_list_that_can_be_read_in_two_ways_says_so(api, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    assert ok(api.put("lexicons/plain", content=b"cat\ndog\n"))["warnings"] == []
    (warning,) = ok(api.put("lexicons/rows", content=b"cat dog\nact god\n"))["warnings"]
    assert "After each word" in warning and "definitions=" not in warning
    settled = ok(api.put("lexicons/rows?definitions=false", content=b"cat dog\nact god\n"))
    assert (settled["words"], settled["warnings"]) == (4, [])


def test_a_word_search_says_when_it_folds_another_languages_letter(api):
    (warning,) = ok(api.get("words", params={"search": "judge", "text": "BÅT"}))["warnings"]
    assert "spell Å as A" in warning
