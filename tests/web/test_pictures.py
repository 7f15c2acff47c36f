import base64
from random import Random

import tilewright as tw
from tests.scan.pictures import POSITION, plain_style, saved, screen_of, smudged
from tests.web.serving import ok
from tilewright.files import SMALL_FILE_LIMIT
from tilewright.scan.drawn.games import shuffled
from tilewright.scan.limits import MAX_BYTES


def test_a_picture_may_be_larger_than_other_requests_and_its_doubts_have_crops(api):
    answer = ok(api.post("picture", content=saved(smudged().picture) + bytes(SMALL_FILE_LIMIT)))
    (doubt,) = answer["doubts"]
    assert (doubt["place"], doubt["row"], doubt["column"]) == ("B10", 9, 1)
    assert base64.b64decode(doubt["crop"]).startswith(b"\x89PNG")
    assert (answer["position"]["racks"][0], answer["scores"]) == (POSITION.rack, None)


def test_a_random_board_is_its_preset_with_a_layout(api):
    rules = shuffled(tw.Rules.load("wordfeud"), Random(1))
    picture = saved(screen_of(tw.Position(rules, rack="AEINQST")).picture)
    found = ok(api.post("picture", content=picture, params={"usual_rules": "classic"}))["position"]["rules"]
    assert (found["source"], found["custom_layout"]) == ("wordfeud", True)
    assert found["layout"] == list(rules.layout.rows)


def test_the_usual_rules_stand_in_for_squares_that_cannot_be_told(api):
    style = plain_style()
    style.squares.labels = {}
    picture = saved(screen_of(style=style, premiums=shuffled(POSITION.rules, Random(2)).layout.rows).picture)
    assert "no labels" in api.post("picture", content=picture).json()["detail"]
    answer = ok(api.post("picture", content=picture, params={"usual_rules": "classic"}))
    assert "paint the right ones under Premiums" in answer["warnings"][0]


def test_refusals(api):
    for content, query, status, cause in (
        (b"15/15", {}, 422, "the picture is not a PNG, JPEG or WebP"),
        (b"", {"lexicon": "words.txt"}, 422, "there is no word list"),
        (b"", {"usual_lexicon": "words.txt"}, 422, "there is no word list"),
        (bytes(MAX_BYTES + 1), {}, 413, "the picture is larger than the limit of 25 MB"),
    ):
        answer = api.post("picture", content=content, params=query)
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True)
