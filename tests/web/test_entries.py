from tests.web.coach_samples import ENTERED
from tests.web.serving import ok


def test_a_game_that_is_entered_twice_is_kept_once_and_that_is_said(api):
    entered = ENTERED | {"players": ["Twice", "Over"]}
    first, second = (ok(api.post("entries", json=entered)) for _ in range(2))
    assert second == {
        "game": first["game"],
        "warnings": ["this game was among yours already, and is kept once"],
    }
