"""Lessons, the fit, and whole runs that learn a network."""

import json
import shutil
import threading
import zlib
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import tilewright as tw
from tests.arena.small import SMALL, WORDS
from tests.game.inventions import invented_lexicon, random_rules
from tests.game.samples import FIXTURES
from tilewright.cli.main import main
from tilewright.evaluation.leaves import LEAD_LIMIT, win_table
from tilewright.evaluation.network import compiled_network, forget_default_networks, weights_of
from tilewright.evaluation.networks.calibration import calibrated, phase_of
from tilewright.evaluation.networks.weights import Weights
from tilewright.evaluation.prospects import Judge
from tilewright.evaluation.searchers import new_searcher
from tilewright.game.bridge import from_kernel
from tilewright.game.position import state_of
from tilewright.kernel.constants import LESSON_MOVES
from tilewright.kernel.flag import StopFlag
from tilewright.kernel.network.evaluator import input_width
from tilewright.kernel.network.lessons import FIGURES, count_turns, make_lessons, read_lessons
from tilewright.players.levels import Learned
from tilewright.training import network as training
from tilewright.training.fitting import Examples, Fitter, calibration, weighed_errors

ENTRY = np.dtype(
    [
        ("score", "i4"),
        ("place", "u1", 4),
        ("count", "u1"),
        ("tiles", "u1", 11),
        ("is_made", "i4"),
        ("labels", "f4", 2),
    ]
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(training, "_GAMES_A_JOB", 5)
    monkeypatch.setattr(training, "_FIRST_GENERATION", 2)
    yield
    forget_default_networks()


def train(**options):
    return tw.train_network(SMALL, WORDS, **{"games": 30, "threads": 1} | options)


def lessons_of(network, rules, lexicon, games):
    leaves = tw.Leaves.default(rules, lexicon)
    evaluator, searcher = compiled_network(network, leaves, rules, lexicon), new_searcher(rules, lexicon)
    lessons = make_lessons(searcher, evaluator, win_table(leaves), LEAD_LIMIT, 2, range(games), StopFlag())
    shape = count_turns(lessons), LESSON_MOVES
    inputs = np.zeros((*shape, input_width(len(rules.tiles.letters))), np.uint8)
    figures = np.zeros((*shape, len(FIGURES)), np.float32)
    assert read_lessons(evaluator, 0, lessons, inputs, figures) == len(inputs)
    return lessons, Examples(inputs, figures)


@pytest.fixture(scope="module")
def classic():
    return lessons_of(tw.Network.default(), tw.Rules.load(), tw.Lexicon.load(), 3)


def test_lessons_are_real_games_and_the_fit_sees_what_the_player_sees(classic):
    lessons, examples = classic
    fitted = Fitter(examples, weights_of(tw.Network.default()).arrays, 0).run(examples)
    rows = np.stack([fitted.win, fitted.spread], axis=1).reshape(-1, LESSON_MOVES, 2)
    seed, turn, same, labelled = 0, 0, 0, []
    seats, bags, results, game = [], [], [], tw.Game(seed=seed)
    for entry in np.frombuffer(lessons, ENTRY).tolist():
        score, place, count, tiles, is_made, _ = entry
        found, state = (*place.tolist(), bytes(tiles[:count]), score), state_of(game.position)
        move = from_kernel(state, found)
        assert game.position.parse_move(str(move)).score == score
        if not is_made:
            labelled.append(found)
            continue
        if labelled and state.bag_size:
            assert len(set(labelled)) == len(labelled)
            same += np.allclose(Judge(state, None, None).prospects(labelled), rows[turn], atol=2e-3)
        seats += [game.on_turn] * bool(labelled)
        bags += [state.bag_size] * bool(labelled)
        turn, labelled = turn + bool(labelled), []
        game.play(move)
        if game.is_over:
            results += [0.5 if game.winner is None else game.winner == seat for seat in seats[len(results) :]]
            game = tw.Game(seed=(seed := seed + 1))
    assert (seed, turn) == (3, len(rows))
    assert examples.figures[:, 0, 6:].T.tolist() == [bags, results]
    assert same > 0.3 * turn  # In half of the turns, the lesson shows more or less of the last move.
    assert abs(np.mean(fitted.win.reshape(turn, -1) - examples.figures[:, :, 0])) < 0.03


def test_the_gradients_are_those_of_the_loss(classic):
    _, examples = classic
    fitter, random = Fitter(examples, weights_of(tw.Network.default()).arrays, 0), np.random.default_rng(0)
    fitter.layers = type(fitter.layers)(*(part.astype(float) for part in fitter.layers))
    for part, gradient in zip(fitter.layers, fitter.gradients(examples), strict=True):
        nudge, losses = 1e-6 * random.normal(size=part.shape), []
        for sign in 1, -2:
            part += sign * nudge
            losses.append((weighed_errors(fitter.run(examples), examples) ** 2).sum() / 2)
        part += nudge
        assert (losses[0] - losses[1]) / 2 == pytest.approx((gradient * nudge).sum(), rel=0.02)


def test_calibration_finds_the_chances_by_which_games_were_won():
    random, arrays = np.random.default_rng(0), Weights.blank(tw.Rules.load()).arrays
    figures = np.zeros((40_000, 1, len(FIGURES)), np.float32)
    odds, bags = random.normal(0, 1.5, len(figures)), random.choice([0, 7, 8], len(figures))
    wanted = [0.5, -0.4, 0, 0, -0.3, 0.2, 0, 0, 0, 0]
    rough = 1 / (1 + np.exp(-odds))
    true = [calibrated(win, wanted, phase_of(bag, 7)) for win, bag in zip(rough, bags, strict=True)]
    figures[:, 0, [3, 6, 7]] = np.stack([odds, bags, random.random(len(odds)) < true], axis=1)
    examples = Examples(np.zeros((len(odds), 1, input_width(27)), np.uint8), figures)
    assert list(calibration(examples, arrays, 7)) == pytest.approx(wanted, abs=0.07)
    assert [calibrated(sure, wanted, 0) for sure in (0, 0.5, 1)] == [0, 0.5, 1]


def test_neither_threads_nor_stops_nor_a_shorter_run_first_change_the_network(tmp_path, monkeypatch):
    wanted, path = weights_of(train().network), tmp_path / "run"
    assert weights_of(train(threads=3).network) == wanted != weights_of(train(seed=1).network)
    monkeypatch.setattr("tilewright.control._REPORT_SECONDS", 0)
    assert train(games=15, checkpoint=path).network.games == 15
    stop = threading.Event()
    stopped = train(checkpoint=path, stop=stop, progress=lambda so_far: so_far.games < 25 or stop.set())
    assert (stopped.finished, stopped.games, stopped.network.games) == (False, 25, 20)
    path.write_bytes(path.read_bytes()[:-7])  # as a crash would leave it
    assert weights_of(train(checkpoint=path).network) == wanted
    assert train(games=10, checkpoint=path).network.games == 10


def test_a_short_run_learns_enough_to_beat_static(monkeypatch):
    monkeypatch.setattr(training, "_FIRST_GENERATION", 400)
    learned = Learned("learned", network=train(games=300).network)
    result = tw.match(
        learned, "static", rules=SMALL, lexicon=WORDS, pairs=600, seed=1, threads=1, luck_searches=0
    )
    assert result.ci95[0] > 0.5


def test_a_run_goes_on_from_another_network():
    first = train(games=10).network
    second = train(games=5, start=first).network
    before, after = (np.array(weights_of(each).arrays["second"]) for each in (first, second))
    assert second.games == 15 and 0 < abs(after - before).max() < 0.01
    with pytest.raises(tw.TilewrightError, match="is for the rules classic"):
        train(start=tw.Network.default())


@pytest.mark.parametrize("seed", range(4))
def test_odd_games_train(seed):
    random = Random(seed)
    rules = replace(random_rules(random, random.choice([1, 2, 8, 9])), last_turns=seed % 2 == 1)
    lexicon = invented_lexicon(rules.tiles, random, 60)
    network = tw.train_network(rules, lexicon, games=5, threads=1).network
    assert 0 < tw.assess_moves(tw.Game(rules, lexicon, seed=1).position, top=1, network=network)[0].win < 1


def test_a_checkpoint_of_version_1_goes_on(tmp_path):
    path = shutil.copy(FIXTURES / "v2/network.checkpoint", tmp_path)
    assert train(checkpoint=path, seconds=0).games == 15
    assert train(checkpoint=path).network.games == 30


def test_a_bad_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "run"
    train(games=5, checkpoint=path)
    good = path.read_bytes()
    *head, record = good.split(b"\n", 2)

    def with_entry(field, value):
        entries = np.frombuffer(zlib.decompress(record[4:]), ENTRY).copy()
        entries[field] = value
        stream = zlib.compress(entries.tobytes())
        return b"\n".join([*head, len(stream).to_bytes(4, "little") + stream])

    for content, words in [
        (b"tilewright training 1\n", "not the checkpoint of a network"),
        (good.replace(b"lessons 1", b"lessons 2"), "another version"),
        (good.replace(b'"seed": 0', b'"seed": 5'), "another run, with seed 5"),
        (good[:-3] + b"bad", "damaged"),
        (with_entry("place", (0, 49, 0, 2)), "cannot be made"),
        (with_entry("tiles", 77), "cannot be made"),
        (with_entry("labels", np.nan), "not numbers"),
    ]:
        path.write_bytes(content)
        with pytest.raises(tw.TilewrightError, match=words):
            train(games=5, checkpoint=path)
        assert path.read_bytes() == content


def test_the_command_stops_resumes_and_installs(tmp_path, capsys):
    game = ["--lexicon", "english-d2"]
    command = ["train", "--network", "--games", "5", "--start", "classic", "--threads", "1", *game]
    assert main([*command, "--seconds", "0"]) == 0
    assert "Stopped at 0%" in capsys.readouterr().err
    assert main([*command, "--json"]) == 0
    said = capsys.readouterr()
    assert "Resuming" in said.err and json.loads(said.out)["file"].endswith(".network")
    assert [path.suffix for path in (tmp_path / "home/data/networks").iterdir()] == [".network"]
    assert main(["moves", "--sort", "win", "--rack", "AEINRST", "--json", *game]) == 0
    assert "your own" in json.loads(capsys.readouterr().out)["network"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--games", "5"], "are for --network"),
        (["--network", "--racks", "5000"], "--racks is for leave values"),
        (["--network", "-o", "x.leaves"], "written as .network"),
        (["--network", "--games", "0"], "number of games"),
        (["--network", "--start", "nowhere"], "cannot read nowhere"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, words, capsys):
    assert main(["train", *arguments]) == 2
    assert words in capsys.readouterr().err
