"""The proofs of who wins with one tile in the bag, against the plain search for every margin."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.search.samples import ONE_IN_THE_BAG
from tests.search.small_games import ENDINGS, small_game, small_rules
from tilewright import Position
from tilewright.evaluation.equity import leaves_for
from tilewright.game.bridge import compiled_rules, from_kernel
from tilewright.game.move_list import legal_moves
from tilewright.game.position import state_of
from tilewright.kernel.endgame.solver import REFUTED, quick_solver
from tilewright.kernel.flag import StopFlag
from tilewright.search.preendgame.last_tile import Contest
from tilewright.search.preendgame.replies import ALL_WORK, Look, Replies
from tilewright.search.preendgame.scenarios import Finisher, Outcome, Scenario


def set_up(state):
    finisher = Finisher(state, quick_solver(compiled_rules(state.rules, state.lexicon)), StopFlag())
    seen = Scenario(state.squares, state.rack, state.unseen, b"", state.countdown, state.lead)
    return finisher, Replies(state, leaves_for(state, None), finisher), seen


def halves(margin):
    return Outcome.exactly(margin).halves.least


def small_cases(ending):
    """Each with its moves' exact margins by tile, at a lead that makes the game close."""
    for seed in range(5):
        state = state_of(small_game(small_rules(ending, rack_size=2), seed, bag_size=1).position)
        for _ in range(2):
            _, replies, seen = set_up(state)
            tiles = [bytes([tile]) for tile in state.unseen]
            margins = {
                move: [
                    replies.outcome(seen.with_bag(tile), move, Look(ALL_WORK, 0, 0), None).margin
                    for tile in tiles
                ]
                for move in legal_moves(state)
            }
            yield state, tiles, margins
            middle = sorted(max(margins.values(), key=sum))[1]
            state = replace(state, scores=(state.lead - middle + seed % 2, 0))


def merit(margins):
    return sum(map(halves, margins)), sum(margins)


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_is_proven_of_the_best_play_and_the_best_move_is_true(ending):
    decided = Counter()
    for number, (state, tiles, margins) in enumerate(small_cases(ending)):
        finisher, replies, seen = set_up(state)
        finisher.can_sift = number % 3 != 0
        if plays := [each for move, each in margins.items() if move.kind == "play"]:
            contest, best = Contest(finisher, seen, state.unseen, finisher.plays(seen)), max(plays, key=merit)
            assert not contest.beats(merit(best)[0]) and contest.beats(merit(best)[0] - 1)
            assert [*map(contest.result_of_best, tiles)] == [*map(halves, best)]
        for depth in 0, 1, 3:
            for tile, margin in zip(tiles, max(margins.values(), key=merit), strict=True):
                found = replies.last_tile.result(seen.with_bag(tile), depth)
                assert found.least <= halves(margin) <= found.most
                decided[depth] += found.is_decided
    assert 0 < decided[0] < decided[1] <= decided[3]


def test_a_contest_that_is_cut_short_again_and_again_refutes_only_plays_that_lose():
    state = state_of(Position.from_cgp(ONE_IN_THE_BAG))
    (finisher, _, seen), plain = set_up(state), set_up(state)[0]
    plays = finisher.plays(seen)[::6]
    contest, cuts = Contest(finisher, seen, state.unseen, plays), 0
    while contest.best < contest.ceiling:
        cuts += 1
        with finisher.allowing(60 * cuts):
            contest.beats(contest.best)
    assert cuts > 3
    for play in plays:
        for tile, known in contest.known_of(play).items():
            after = seen.with_bag(tile).after(from_kernel(state, play), state.rules)
            assert known.within(truth := plain.winner(after).flipped().halves) == truth


def test_sifting_refutes_most_plays_that_lose_and_no_others():
    state = state_of(Position.from_cgp(ONE_IN_THE_BAG))
    (finisher, _, seen), plain = set_up(state), set_up(state)[0]
    scenario, plays = seen.with_bag(state.unseen[:1]), finisher.plays(seen)
    refuted = [verdict == REFUTED for verdict in finisher.sift(scenario, plays, 1000)]
    afters = (scenario.after(from_kernel(state, play), state.rules) for play in plays)
    lost = [plain.winner(after).lower > 0 for after in afters]
    assert all(loses for loses, is_refuted in zip(lost, refuted, strict=True) if is_refuted)
    assert sum(refuted) > 0.8 * sum(lost) > 10
