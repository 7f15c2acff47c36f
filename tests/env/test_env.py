"""The environments. The batch needs no extra."""

import copy
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import tilewright as tw
from tests.arena.small import SMALL, WORDS
from tests.arrays.plain import invented_game, row_of, same
from tilewright import arrays
from tilewright.env import Batch, env, gym_env
from tilewright.jobs.workers import job_seed

zoo = pytest.importorskip("pettingzoo.test")
checker = pytest.importorskip("gymnasium.utils.env_checker")


def flat(observation):
    return observation["observation"] | {"action_mask": observation["action_mask"]}


@pytest.mark.filterwarnings(
    "error", "ignore:Observation space for each agent probably", "ignore:reset has no option"
)
@pytest.mark.parametrize(
    "options", [{}, {"rules": "crossplay", "players": 3, "candidates": 5}, invented_game(4)[0]]
)
def test_the_libraries_own_checks_pass(options):
    zoo.api_test(env(**options), num_cycles=30)
    zoo.seed_test(lambda: env(**options), num_cycles=10)
    checker.check_env(gym_env("greedy", **options))


def test_an_observation_does_not_change_with_the_opponents_rack_or_the_bags_order():
    game, table, hidden, seen = tw.Game(seed=2), env(), set(), []
    for _ in range(6):
        game.play(tw.best_move(game.position))
    for seed in range(4):
        table.reset(seed, {"position": game.position})
        own = table.observe("player_0")
        rival = table.game.rack(1)
        table.step("pass")
        table.step(f"exchange {rival[: seed + 1]}")
        seen.append(
            flat(own) | {f"later {name}": part for name, part in flat(table.observe("player_0")).items()}
        )
        table.step(0)
        hidden.add((rival, table.game.rack(0)))
    assert all(same(seen[0], other) for other in seen[1:])
    assert [len(set(part)) for part in zip(*hidden, strict=True)] == [4, 4]
    waiting = table.observe("player_0")
    assert not waiting["action_mask"].any() and not waiting["observation"]["moves"].any()


@pytest.mark.parametrize("seed", range(8))
def test_a_batch_plays_as_separate_environments_do(seed):
    (options, players), random = invented_game(seed), Random(seed)
    options |= {"players": players, "candidates": random.choice([1, 6, 60])}
    batch, tables, dealt = Batch(2, **options), [env(**options), env(**options)], [0, 1]
    (observations, info), endings = batch.reset(seed), 0
    for number, table in enumerate(tables):
        table.reset(job_seed(seed, number))
    while endings < 2:
        actions, rows = [], batch.rows()
        for number, table in enumerate(tables):
            position, size = table.game.position, options["candidates"]
            assert (batch.position(number), info["seat"][number]) == (position, table.game.on_turn)
            own = {name: np.atleast_1d(part[number]) for name, part in observations.items()}
            assert same(own, flat(table.last()[0]))
            assert row_of(rows, number * size) == row_of(arrays.rows(position, top=1), 0)
            anything = random.choice(position.moves()[-50:])
            actions.append(random.choice([0, 0, random.randrange(size), anything, str(anything)]))
        observations, rewards, ended, info = batch.step(actions)
        for number, table in enumerate(tables):
            table.step(actions[number])
            assert (list(table.rewards.values()), table.game.is_over) == (
                rewards[number].tolist(),
                ended[number],
            )
            if ended[number]:
                assert tuple(info["final_scores"][number]) == table.game.scores
                dealt[number], endings = dealt[number] + 2, endings + 1
                table.reset(job_seed(seed, dealt[number]))


def test_action_zero_is_static_and_the_winner_is_rewarded():
    table, game, rewards = env(render_mode="ansi"), tw.Game(seed=5), {}
    table.reset(seed=5)
    assert table.render() == str(game.position)
    for agent in table.agent_iter():
        observation, rewards[agent], ended, _, _ = table.last()
        if not ended:
            moves = arrays.features(arrays.of_moves(game.position, top=20))
            assert np.array_equal(observation["observation"]["moves"][: len(moves)], moves)
            assert table.candidates()[0] == game.play(tw.best_move(game.position))
        table.step(None if ended else np.int64(0))
    assert rewards == {f"player_{game.winner}": 1, f"player_{1 - game.winner}": -1}


@pytest.mark.parametrize("action", [-1, 20, 0.0, True, None, "8H ZZZ", "phony"])
def test_a_bad_action_changes_nothing(action):
    table, batch = env(), Batch(2)
    table.reset(seed=job_seed(1, 1))
    before, _ = batch.reset(1)
    action = (
        table.game.position.parse_move(f"8H {table.game.rack(0).strip('?')}", allow_phony=True)
        if action == "phony"
        else action
    )
    with pytest.raises(tw.IllegalMoveError):
        table.step(action)
    with pytest.raises(tw.IllegalMoveError, match="game 1: "):
        batch.step([0, action])
    assert table.game.actions == () and np.array_equal(
        batch.step(["pass", "pass"])[0]["board"], before["board"]
    )


def test_agents_that_only_exchange_still_finish():
    options = {
        "rules": replace(SMALL, scoreless_limit=0, pass_limit=2),
        "lexicon": tw.Lexicon.from_words(["q" * 9]),
    }
    single, batch = gym_env(**options, seat=0), Batch(1, **options)
    single.reset(seed=1), batch.reset(1)
    assert [single.step(0)[2] for _ in range(51)].index(True) == 50
    assert [batch.step([0])[2][0] for _ in range(102)].index(True) == 101


def test_the_opponent_replies_in_every_other_seat():
    table = gym_env("greedy", rules=SMALL, lexicon=WORDS, players=3, render_mode="svg")
    seats = set()
    for seed in range(16):
        (_, info), ended = table.reset(seed=seed), False
        seats.add(info["seat"])
        game = tw.Game(SMALL, WORDS, players=3, seed=seed)
        while not game.is_over:
            game.play(tw.player("static" if game.on_turn == info["seat"] else "greedy").choose(game.position))
        while not ended:
            assert table.action_masks()[0]
            _, reward, ended, _, _ = table.step(0)
        assert table.game.actions == game.actions and (reward == 1) == (game.winner == info["seat"])
    assert seats == {0, 1, 2} and table.render().startswith("<svg")
    with pytest.raises(tw.TilewrightError, match="call reset"):
        table.step(0)


def test_a_copy_goes_its_own_way():
    table = env()
    table.reset(seed=1)
    table.last()
    twin = copy.deepcopy(table)
    twin.step(1)
    table.step(0)
    assert len(table.game.actions) == len(twin.game.actions) == 1 and table.game.actions != twin.game.actions


def test_bad_arguments_are_refused():
    for make in env, gym_env, Batch:
        for options in {"candidates": 0}, {"players": 5}, {"rules": "german", "leaves": tw.Leaves.default()}:
            with pytest.raises(tw.TilewrightError):
                make(**options)
        with pytest.raises(tw.TilewrightError, match="call reset"):
            make().step(0)
    with pytest.raises(tw.TilewrightError, match="other rules"):
        env().reset(options={"position": tw.Position("wwf")})
    batch = Batch(2)
    batch.reset()
    with pytest.raises(tw.IllegalMoveError, match="each of the 2 games"):
        batch.step(np.zeros(3, int))


def test_a_missing_extra_gets_its_command(monkeypatch):
    for name in [name for name in sys.modules if name.startswith(("gymnasium", "pettingzoo"))]:
        monkeypatch.setitem(sys.modules, name, None)
    for name in "turns", "single":
        monkeypatch.delitem(sys.modules, f"tilewright.env.{name}", raising=False)
    for make in env, gym_env:
        with pytest.raises(ModuleNotFoundError, match=r'pip install "\.\[env\]"'):
            make()


def test_text_that_is_no_move_is_a_bad_action_and_a_mistyped_option_is_named():
    table = env()
    with pytest.warns(UserWarning, match="no option 'positon'"):
        table.reset(options={"positon": None})
    with pytest.raises(tw.IllegalMoveError):
        table.step("junk")
