"""Positions and moves as arrays, files of them, and a programmer's own evaluator and leave values."""

import json
import math
import pickle
import threading
import zipfile
from pathlib import Path
from random import Random

import numpy as np
import pytest

import tilewright as tw
from tests.arena.small import SMALL, WORDS
from tests.arrays.plain import invented_game, plain_position, plain_row, row_of, same
from tilewright import arrays
from tilewright.cli.main import main
from tilewright.jobs.workers import job_seed

GAME = {"rules": SMALL, "lexicon": WORDS, "seed": 1}


@pytest.mark.parametrize("seed", range(9))
def test_arrays_say_what_the_objects_do(seed):
    (options, players), random = invented_game(seed), Random(seed)
    game = tw.Game(**options, players=players, seed=seed)
    for _ in range(8):
        position = game.position
        assert row_of(arrays.of_position(position), ...) == plain_position(position)
        ranked, rows, top = tw.rank_moves(position), arrays.rows(position), arrays.of_moves(position, top=5)
        assert len(rows["score"]) == len(ranked)
        assert same(top, {name: rows[name][:5] for name in top})
        if game.is_over:
            break
        for at in {0, len(ranked) - 1, *random.choices(range(len(ranked)), k=5)}:
            assert row_of(rows, at) == plain_row(position, ranked[at])
        game.play(random.choice(ranked[:9]).move)


@pytest.mark.parametrize("seed", range(6))
def test_a_file_has_a_row_for_each_turn_of_the_very_games(seed, tmp_path):
    (options, players), path = invented_game(seed), tmp_path / "rows.npz"
    options |= {"games": 2, "seats": players, "seed": seed}
    assert tw.selfplay(**options, positions=path) == tw.selfplay(**options)
    written, expected = dict(np.load(path)), []
    for number in range(2):
        game = tw.Game(options["rules"], options["lexicon"], players=players, seed=job_seed(seed, number))
        turns = []
        while not game.is_over:
            (best,) = tw.rank_moves(game.position, top=1)
            turns.append(plain_row(game.position, best) | {"turn": len(turns), "seat": game.on_turn})
            game.play(best.move)
        for turn in turns:
            seat, scores = turn["seat"], list(game.scores)
            outcome = 1 if game.winner == seat else 0.5 * (scores[seat] == max(scores))
            expected.append(
                turn | {"game": number, "final_scores": scores[seat:] + scores[:seat], "outcome": outcome}
            )
    assert [row_of(written, at) for at in range(len(written["turn"]))] == expected
    tw.selfplay(tw.player("static").choose, **options, positions=path)
    assert same(arrays.load(path), written)


def test_shards_hold_whole_games_and_do_not_depend_on_the_threads(tmp_path):
    tw.selfplay(games=60, positions=tmp_path / "whole.npz", **GAME)
    whole, sizes = arrays.load(tmp_path / "whole.npz"), []
    for threads in 1, 3:
        path = tmp_path / f"on{threads}.npz"
        tw.selfplay(games=60, positions=path, shard_turns=100, threads=threads, **GAME)
        assert same(arrays.load(path), whole)
        parts = list(arrays.shards(path, ["turn"]))
        assert all(part["turn"][0] == 0 for part in parts)
        sizes.append([len(part["turn"]) for part in parts])
    assert sizes[0] == sizes[1] and len(sizes[0]) > 3 and all(100 <= size < 130 for size in sizes[0][:-1])
    assert len(arrays.load(tmp_path / "on1-00002.npz")["turn"]) == sizes[0][1]
    assert arrays.about(path)["version"] == 1 and arrays.about(path)["letters"] == list("?AEQST")

    with pytest.raises(tw.TilewrightError, match=r"00002\.npz would be mixed up"):
        tw.selfplay(games=1, positions=path)
    (tmp_path / "on3-00003.npz").unlink()
    with pytest.warns(UserWarning, match=r"00003\.npz is missing"):
        assert len(arrays.load(path)["turn"]) == sum(sizes[0][:2])
    (tmp_path / "whole.npz").rename(tmp_path / "on3-00003.npz")
    with pytest.raises(tw.FormatError, match="not from the same run"):
        arrays.load(path)


def test_a_run_that_is_stopped_or_fails_keeps_its_games(tmp_path):
    path, stop, calls = tmp_path / "rows.npz", threading.Event(), iter(range(100))
    result = tw.selfplay(games=10**12, positions=path, stop=stop, progress=lambda _: stop.set(), **GAME)
    assert arrays.load(path, ["game"])["game"][-1] == result.games - 1
    with pytest.raises(tw.TilewrightError, match="StopIteration"):
        tw.selfplay(lambda position: (next(calls), position.moves()[0])[1], positions=path, threads=1, **GAME)
    assert 0 < arrays.about(path)["turns"] <= 100
    tw.selfplay(seconds=0, positions=path)
    assert arrays.load(path)["board"].shape == (0, 15, 15)


def test_a_file_of_version_1_opens_and_has_todays_arrays(tmp_path):
    tw.selfplay("greedy", games=1, seed=1, positions=tmp_path / "rows.npz")
    kept, fresh = map(
        arrays.load, [Path(__file__).parents[1] / "fixtures/positions-1.npz", tmp_path / "rows.npz"]
    )
    assert all(kept[name].dtype == fresh[name].dtype for name in kept)
    for name in "equity", "leave_value":  # These follow the shipped leave values.
        assert kept.pop(name).shape == fresh.pop(name).shape
    assert same(kept, fresh)


def test_files_that_cannot_be_read_are_explained(tmp_path):
    path = tmp_path / "rows.npz"
    with pytest.raises(tw.FormatError, match="cannot read"):
        arrays.load(path)
    tw.selfplay(games=9, positions=path, **GAME)
    good, about = path.read_bytes(), arrays.about(path)
    with pytest.raises(tw.FormatError, match="has no array 'bored'"):
        arrays.load(path, ["bored"])
    for data in good[: len(good) // 2], good[:100] + bytes(40) + good[140:], b"":
        path.write_bytes(data)
        with pytest.raises(tw.FormatError, match="damaged"):
            arrays.load(path)
    path.write_bytes(good)
    with zipfile.ZipFile(path, "a") as archive:
        archive.comment = json.dumps(about | {"version": 2}).encode()
    with pytest.raises(tw.FormatError, match="has version 2"):
        arrays.load(path)


def test_the_command_writes_positions(tmp_path, capsys):
    path = str(tmp_path / "rows.npz")
    assert main(["selfplay", "--games", "3", "--positions", path, "--shard-turns", "1", "--json"]) == 0
    assert f"Wrote {len(arrays.load(path)['outcome'])} positions to 3 shards" in capsys.readouterr().err
    for arguments in ["--positions", "rows.csv"], ["--positions", f"{path}/x.npz"], ["--shard-turns", "9"]:
        assert main(["selfplay", *arguments]) == 2


def test_an_evaluator_gets_the_rows_that_are_exported(tmp_path):
    chosen = []

    def by_equity(rows):
        chosen.append(row_of(rows, 0))
        return rows["equity"][:, None]

    result = tw.selfplay(
        tw.Evaluator(by_equity, candidates=3), games=1, positions=tmp_path / "rows.npz", seed=1
    )
    written = arrays.load(tmp_path / "rows.npz", list(chosen[0]))
    assert chosen == [row_of(written, at) for at in range(len(written["score"]))]
    assert (result.player, result.mean_score) == ("by_equity", tw.selfplay(games=1, seed=1).mean_score)


def test_an_evaluator_chooses_among_its_candidates():
    position = tw.Position(rack="AEQRSTU")

    def lowest(rows):
        return (-rows["equity"]).tolist()

    assert tw.Evaluator(lowest, candidates=1).choose(position) == tw.best_move(position)
    assert str(tw.Evaluator(lowest, candidates=None).choose(position)) == "pass"


def test_analyse_ranks_by_an_evaluator():
    position, sizes = tw.Position(rack="AEQRSTU"), []

    def lowest(rows):
        sizes.append(len(rows["equity"]))
        return -rows["equity"]

    ranked = tw.rank_moves(position)
    analysis = tw.analyse(position, evaluator=lowest, top=2, include=["pass", ranked[0].move, "H8 QUA"])
    assert sizes == [22] and analysis.method == "static"
    assert [str(each.move) for each in analysis.moves] == ["pass", "H8 QUA", str(ranked[0].move)]
    assert all(each.value == pytest.approx(-each.equity) and each.win is None for each in analysis.moves)
    assert analysis.as_dict()["moves"][0]["value"] == analysis.best.value
    few = tw.Evaluator(lowest, candidates=2)
    assert tw.analyse(position, evaluator=few).best.move == few.choose(position)
    with pytest.raises(tw.TilewrightError, match="no search"):
        tw.analyse(position, evaluator=lowest, method="simulation")


@pytest.mark.parametrize(
    ("answer", "said"),
    [(None, "gave None for 2 rows"), ([1], r"shape \(1,\)"), ([0, math.nan], "gave nan"), ("ab", "gave str")],
)
def test_an_evaluators_bad_answer_is_explained(answer, said):
    with pytest.raises(tw.TilewrightError, match=said):
        tw.match(tw.Evaluator(lambda rows: answer, candidates=2), "greedy", pairs=1)


def test_leave_values_from_a_dict(tmp_path):
    values = {"s": 8, "?": np.float32(25.5), "SE": -1, "": 0}
    plain, summed = (tw.Leaves.from_dict(values, SMALL, additive=additive) for additive in (False, True))
    assert [plain.value(leave) for leave in ("S", "ES", "?S", "Q")] == [
        8,
        -1,
        0,
        0,
    ] and "count as 0" in plain.note
    assert [summed.value(leave) for leave in ("S", "ES", "?S", "SS")] == [8, -1, 33.5, 16] and not summed.note
    summed.save(tmp_path / "values.klv2")
    assert tw.Leaves.load(tmp_path / "values.klv2", SMALL).value("?S") == pickle.loads(
        pickle.dumps(summed)
    ).value("?S")
    position = tw.Position(SMALL, WORDS, "QST")
    assert tw.rank_moves(position, tw.Leaves.from_dict({"Q": 99}, SMALL))[0].leave == "Q"
    assert tw.Leaves.from_dict({}, SMALL).value("S") == 0


@pytest.mark.parametrize(
    "values",
    [
        {"S": "8"},
        {"S": math.nan},
        {"S": 301},
        {"S": None},
        {"AES": 1},
        {"X": 1},
        {"ES": 1, "se": 1},
        {"": 1},
        {1: 1},
    ],
)
def test_a_bad_entry_of_a_dict_is_named(values):
    with pytest.raises(tw.FormatError, match=f"the leave {[*values][-1]!r}: "):
        tw.Leaves.from_dict(values, SMALL)


def test_a_sum_past_the_limit_is_refused_and_not_cut():
    with pytest.raises(tw.FormatError, match="adds up to 400, not within ±300"):
        tw.Leaves.from_dict({"S": 200, "E": 200}, SMALL, additive=True)


def test_minus_infinity_puts_a_move_last():
    position = tw.Position(rack="AEINRST")
    top = tw.rank_moves(position)[0].move
    moves = tw.analyse(position, evaluator=lambda rows: [-np.inf, *rows["equity"][1:]], top=20).moves
    assert (moves[-1].move, moves[-1].value) == (top, -np.inf)
