import pytest

from tilewright.errors import FormatError
from tilewright.game import cgp
from tilewright.game.game import Game
from tilewright.game.position import Position, state_of
from tilewright.game.variation import Step, follow

MIDDLE = state_of(Position.from_cgp("15/15/15/15/15/15/15/3ZERDA7/15/15/15/15/15/15/15 CELNOOT/ 0/50 0"))


@pytest.mark.parametrize(
    ("rules", "players"), [("classic", 2), ("wordfeud", 2), ("crossplay", 2), ("wwf", 3)]
)
@pytest.mark.parametrize("gives_racks", [True, False])
def test_a_line_has_the_sheet_and_the_bags_of_the_game_that_it_follows(rules, players, gives_racks):
    game = Game(rules, players=players, seed=4)
    start, steps, bags, held = state_of(game.position), [], [], []
    while not game.is_over:
        move = game.play(game.position.moves()[0])
        racks = [game.rack((game.on_turn + place) % players) for place in range(players)]
        steps.append(Step(str(move), racks if gives_racks else None))
        bags.append(game.bag_size)
        held.append(tuple(map(len, racks)))
    line = follow(start, steps)
    assert line.problem is None and line.stops[-1].state.ending == game.ending
    assert [(stop.bag, stop.held) for stop in line.stops[1:]] == list(zip(bags, held, strict=True))
    events = [event for event in game.history if event.move or not line.stops[-1].is_left_uncounted]
    assert sorted((row.seat, row.kind, row.score, row.total) for row in line.rows) == sorted(
        (event.seat, event.kind, event.score, event.total) for event in events
    )
    assert not (gives_racks and line.stops[-1].is_left_uncounted)


def test_a_score_that_is_typed_in_has_a_row_and_a_board_is_read():
    board = "15/15/15/15/15/15/15/3ZERDAS6/15/15/15/15/15/15/15"
    line = follow(MIDDLE, [Step("pass", scores=[55, 0], board=board)])
    assert [(row.seat, row.kind, row.score, row.total) for row in line.rows[1:]] == [(1, "correction", 5, 55)]
    assert cgp.write(line.stops[1].state, False) == f"{board} /CELNOOT 55/0 0"
    with pytest.raises(FormatError, match="for each of 2 players"):
        follow(MIDDLE, [Step("pass", scores=[1])])


def test_a_leave_may_be_joined_by_only_as_many_tiles_as_were_drawn():
    steps = [Step("F7 O(R)E"), Step("pass")]
    assert follow(MIDDLE, [*steps, Step("8D (ZERDA)SI")]).problem is None
    line = follow(MIDDLE, [*steps, Step("8D (ZERDA)SIX"), Step("pass")])
    assert len(line.stops) == 3 and "the rack CLNOT has no" in str(line.problem)


def test_an_exchange_by_count_is_followed_and_forgets_the_rack():
    line = follow(MIDDLE, [Step("exchange 4")])
    assert line.problem is None and line.stops[1].state.racks == (b"", b"")
    assert follow(MIDDLE, [Step("exchange 8")]).problem
