import csv
import io
import json
import re
import threading
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from itertools import combinations, count
from statistics import mean
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import tilewright as tw
from tests.records.samples import GAME, HEADER, TINY, random_game, unusual_game
from tilewright.game.position import state_of
from tilewright.jobs.workers import Workers
from tilewright.reviews import racks, verdict, wording
from tilewright.reviews.batch import review_all
from tilewright.reviews.findings import Findings, TurnReview, totals_across
from tilewright.reviews.grading import Loss
from tilewright.reviews.review import Plan
from tilewright.rules.tiles import face_value

MISSED = HEADER + ">ann: AEINRST 8G AT +4 4\n>bob: OX 9G OX +22 22\n"


@cache
def reviewed(text, **options):
    return tw.review(tw.Record.from_gcg(text), **options)


def test_a_missed_bingo_is_priced():
    review = reviewed(MISSED)
    turn = review.turns[0]
    assert (turn.method, turn.proven, turn.best.move.is_bingo) == ("simulation", False, True)
    assert (turn.grade, turn.cause, turn.stage, turn.graded_by) == ("large", "vision", "early", "win")
    assert turn.equity_loss == pytest.approx(turn.best.equity - turn.played.equity, abs=0.02)
    assert turn.win_loss == pytest.approx(turn.best.win - turn.played.win, abs=2e-4)
    assert turn.equity_loss > 20 and 0 < turn.win_loss_error < turn.win_loss / 4
    assert 0.02 < turn.win_loss < 0.4
    words = {move.words[0] for move in turn.missed_bingos}
    assert words == {word for word in tw.Lexicon.load() if sorted(word) == sorted("AEINRST")}
    ann = review.players[0]
    assert (ann.missed_bingos, ann.mistakes, ann.equity_loss) == (1, (turn,), turn.equity_loss)
    assert ann.words_missed and set(dict(ann.words_missed)) <= words


def test_an_unknown_rack_is_marked_and_not_guessed():
    review = reviewed(MISSED)
    shown = review.as_dict()["turns"][1]
    assert (shown["skipped"], shown["rack_known"], shown["rack"]) == ("unknown rack", False, "OX")
    assert [shown[key] for key in ("best", "equity_loss", "win_loss", "luck", "method")] == [None] * 5
    assert (review.players[1].judged, review.players[1].mean_loss) == (0, None)
    assert shown["chance"] < review.turns[0].chance


def test_a_withdrawn_phony_costs_the_turn():
    review = reviewed(GAME)
    phony = review.turns[3]
    assert (phony.played.move.kind, review.players[1].phonies) == ("pass", 1)
    assert 5 < phony.equity_loss < 80
    assert reviewed("#lexicon XYZ99\n" + GAME).as_dict()["turns"][3]["phonies"] == []


def test_a_review_is_the_same_on_any_threads_and_at_any_speed(monkeypatch):
    game = tw.Game.from_position(late_turn(lambda bag: bag < 12).position, seed=1)
    while not game.is_over:
        game.play(game.position.moves()[0])
    record = tw.Record.from_game(game)
    review = tw.review(record, threads=1)
    assert {turn.method for turn in review.turns} == {"simulation", "preendgame", "endgame"}
    assert review.turns[-1].chance == {0: 1, 1: 0, None: 0.5}[game.winner]
    assert json.loads(json.dumps(review.as_dict()))["scores"] == list(game.scores)
    # As on a machine under a crushing load, a minute goes by whenever the clock is read.
    monkeypatch.setattr("tilewright.control.time", SimpleNamespace(monotonic=count(0, 60).__next__))
    assert tw.review(record, threads=3).as_dict() == review.as_dict()


def test_seconds_limit_each_turn_and_not_the_review():
    review = tw.review(tw.Record.from_game(greedy_game()), seconds=0, threads=1)
    assert all(turn.best and turn.played for turn in review.turns)
    assert not next(turn for turn in review.turns if turn.method == "endgame").proven
    with pytest.raises(tw.TilewrightError, match="seconds"):
        tw.review(tw.Record.from_gcg(HEADER), seconds=-1)


@pytest.mark.parametrize(
    ("place", "found"),
    [
        ("search.sampling.to_kernel", ("static", None, True, True)),
        ("reviews.judging.judge", (None, "past a limit", False, False)),
        ("reviews.racks.best_by", ("simulation", None, False, True)),
        ("reviews.racks.bingos", ("simulation", None, True, False)),
    ],
)
def test_a_limit_in_one_turn_does_not_end_a_review(monkeypatch, place, found):
    def refuse(*_, **__):
        raise tw.LimitError("too many moves")

    monkeypatch.setattr(f"tilewright.{place}", refuse)
    record = tw.Record.from_gcg(MISSED.replace("OX 9G", "EILOUVX 9G"))
    first, second = tw.review(record, progress=lambda _: monkeypatch.undo()).turns
    assert (first.method, first.skipped, first.luck is not None, bool(first.missed_bingos)) == found
    assert second.method == "simulation"


def test_turns_past_the_end_and_a_forbidden_exchange_are_analysed():
    stalled = reviewed(HEADER + ">ann: AEINRST - +0 0\n>bob: IIUUVVW - +0 0\n" * 4)
    assert [turn.played.move.kind for turn in stalled.turns] == ["pass"] * 8
    record = tw.Record.from_gcg(HEADER + ">ann: ACT -C +0 0\n", rules=TINY, lexicon="english")
    (turn,) = tw.review(record).turns
    assert (turn.best.move.kind, turn.played, turn.equity_loss) == ("play", None, None)


def by_exhaustion(position, move):
    """The mover's gain in spread when every line after `move` is tried."""
    after = position.play(move)
    own, other = (face_value(position.rules.tiles, rack) for rack in state_of(after).racks[::-1])
    if not after.racks[1]:
        return move.score + 2 * other
    if after.passes == 2:
        return other - own
    return move.score - max(by_exhaustion(after, reply) for reply in after.moves())


def tiny_record():
    text = HEADER + ">ann: ACT 8G CAT +10 10\n>bob: ADZ H8 .D +3 3\n>ann: EOS 8G ...S +6 16\n"
    return tw.Record.from_gcg(text, rules=replace(TINY, pass_limit=2), lexicon="english")


def test_endgame_losses_are_exact():
    for turn in tw.review(tiny_record()).turns[1:]:
        position = turn.turn.position
        values = {move: by_exhaustion(position, move) for move in position.moves()}
        assert (turn.method, turn.proven) == ("endgame", True)
        assert turn.equity_loss == max(values.values()) - values[turn.turn.move] > 0


def test_a_deep_review_simulates_and_solves(monkeypatch):
    monkeypatch.setitem(verdict.BUDGETS, "deep", verdict.BUDGETS["quick"]._replace(nodes=(1_000_000,)))
    opening = tw.review(tw.Record.from_gcg(MISSED), deep=True, threads=1).turns[0]
    assert (opening.method, opening.grade, opening.as_dict()["deep"]) == ("simulation", "large", True)
    rules = replace(TINY, tiles=replace(TINY.tiles, counts=(0, 1, *TINY.tiles.counts[2:])))
    record = tw.Record.from_gcg(HEADER + ">ann: ACT 8G AT +4 4\n", rules=rules, lexicon="english")
    late = tw.review(record, deep=True, threads=1).turns[0]
    solved = tw.solve_preendgame(record.position(1), threads=1)
    wins = {candidate.move: candidate.win for candidate in solved.candidates}
    assert (late.method, late.proven) == ("preendgame", solved.proven)
    assert late.win_loss == pytest.approx(solved.candidates[0].win - wins[late.turn.move], abs=1e-4)


def test_luck_is_measured_against_every_other_draw():
    turn = tiny_record().turns[0]
    position, leaves = turn.position, tw.Leaves.default(TINY, turn.position.lexicon)

    def worth(rack):
        best = tw.rank_moves(position.with_rack(rack))[0]
        return 0 if best.move.kind == "pass" else best.equity

    exact = worth(position.rack) - mean(worth("".join(rack)) for rack in combinations("AACDEOSTZ", 3))
    assert racks.luck(turn, [], leaves, 2000, 0) == pytest.approx(exact, abs=0.7)


def test_there_is_no_luck_without_a_draw():
    review = reviewed(HEADER + ">ann: ??EINST - +0 0\n>bob: IIUUVVW -3 +0 0\n" * 2)
    assert review.turns[0].luck > 20 > -10 > review.turns[1].luck
    assert [turn.luck for turn in review.turns[2:]] == [None, None]
    assert (review.turns[1].equity_loss, review.turns[1].method) == (None, "simulation")


def test_more_than_two_players_get_static_equity():
    review = tw.review(tw.Record.from_game(random_game(players=3, seed=3)))
    assert {(turn.method, turn.chance) for turn in review.turns if not turn.skipped} == {("static", None)}
    assert "Winning chances" not in review.to_html()
    (turn,) = reviewed(HEADER + "#player3 cy\n>ann: AEINRST - +0 0\n").turns
    assert 20 < turn.equity_loss < 80


def test_a_stopped_review_marks_the_rest():
    stop = threading.Event()
    review = tw.review(tw.Record.from_gcg(GAME), progress=lambda so_far: stop.set(), stop=stop)
    assert [turn.skipped for turn in review.turns] == [None] + ["stopped"] * 4


def test_jobs_give_the_same_reviews_and_add_up():
    alone = [reviewed(text) for text in (GAME, MISSED, MISSED.replace("Ann Ex", "ANN Ex"))]
    with Workers(threads=2) as workers:
        together = list(review_all(workers, [(review.record, None) for review in alone], Plan()))
    assert [review.as_dict() for review in together] == [review.as_dict() for review in alone]
    ann = totals_across(together)[0]
    assert (ann.name, ann.games, ann.words_missed[0][1]) == ("Ann Example", 3, 2)
    assert ann.equity_loss == pytest.approx(sum(review.players[0].equity_loss for review in alone))


HOSTILE = '=1+1 <img src=x onerror="a()"> </title></svg><script>&amp;'


def hostile_review():
    return reviewed(
        f"#title {HOSTILE}\n" + MISSED.replace("Ann Example", HOSTILE) + f"#note @{HOSTILE}\x1b\n"
    )


def test_names_and_notes_stay_text_in_a_spreadsheet():
    rows = list(csv.DictReader(io.StringIO(hostile_review().to_csv())))
    assert (rows[0]["player"], rows[1]["notes"]) == (f"'{HOSTILE}", f"'@{HOSTILE}\ufffd")
    assert (rows[0]["score"], rows[1]["skipped"], rows[1]["best"]) == ("4", "unknown rack", "")


def test_the_page_is_self_contained_and_names_stay_text():
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(hostile_review().to_html())
    assert not {tag for tag, _ in tags} & {"script", "img", "link"}
    targets = {f"#{attributes.get('id')}" for _, attributes in tags}
    assert {attributes["href"] for _, attributes in tags if "href" in attributes} <= targets
    classes = [attributes.get("class") for _, attributes in tags]
    assert ([tag for tag, _ in tags].count("use"), classes.count("graph")) == (3, 1)
    assert HOSTILE in texts


def test_a_game_from_a_position_is_reviewed_and_drawn():
    game = unusual_game("a board")
    for _ in range(3):
        game.play(game.position.moves()[0])
    review = tw.review(tw.Record.from_game(game))
    assert [(turn.skipped, turn.luck is None) for turn in review.turns] == [(None, True)] * 2 + [
        (None, False)
    ]
    board = ElementTree.fromstring(re.search("<figure>(<svg.*?</svg>)", review.to_html())[1])
    drawn = {
        (int(y) // 32, int(x) // 32): letter
        for text in board.iter("text")
        for x, y, letter in zip(text.get("x").split(), text.get("y").split(), text.text, strict=True)
    }
    rows = enumerate(review.record.position(2).board)
    assert drawn == {(row, column): tile for row, tiles in rows for column, tile in enumerate(tiles) if tile}


def test_paths_stand_for_a_record_and_leave_values(tmp_path):
    game, leaves = tmp_path / "game.gcg", tmp_path / "values.klv2"
    game.write_text(MISSED)
    (tmp_path / "values.csv").write_text("EINRS,200\n")
    tw.Leaves.load(tmp_path / "values.csv", tw.Rules.load()).save(leaves)
    assert tw.review(str(game)).as_dict() == reviewed(MISSED).as_dict()
    assert tw.review(game, leaves=str(leaves)).turns[0].best.move.tiles == "AT"


def test_a_word_that_english_lacks_is_not_counted_as_a_phony():
    review = reviewed(HEADER + ">ann: EW 8G EW +10 10\n")
    assert (review.players[0].phonies, review.players[0].luck) == (0, None)
    page = review.to_html()
    assert "Phony" not in page and "Not in english, but perhaps" in page and "names no lexicon" in page
    (row,) = csv.DictReader(io.StringIO(review.to_csv()))
    assert (row["phonies"], row["unlisted"]) == ("", "EW")


def test_a_game_in_another_language_is_not_judged_by_english():
    review = reviewed("#tile-distribution french\n" + HEADER + ">ann: AEINRST 8G ET +4 4\n")
    assert (review.turns[0].skipped, review.players[0].words_missed) == ("no word list", ())
    assert (review.warnings[-1].kind, review.warnings[-1].fields) == ("no_word_list", {"rules": "french"})
    with Workers(threads=1) as workers:
        (batched,) = review_all(workers, [(review.record, None)], Plan())
    assert batched.as_dict() == review.as_dict()


def late_turn(has_bag):
    return next(turn for turn in tw.Record.from_game(greedy_game()).turns if has_bag(turn.position.bag_size))


@cache
def greedy_game():
    game = tw.Game(seed=1)
    while not game.is_over:
        game.play(game.position.moves()[0])
    return game


@pytest.mark.parametrize(
    ("method", "proven", "ending"),
    [
        ("simulation", False, "points, if the opponent does not block)"),
        ("preendgame", False, "points, not proven)"),
        ("preendgame", True, "points)"),
    ],
)
def test_a_late_mistake_says_how_sure_it_is(method, proven, ending):
    turn = late_turn(lambda bag: 0 < bag <= 4)
    best, played = verdict.Choice(turn.position.moves()[1], 40), verdict.Choice(turn.move, 10)
    judged = TurnReview(turn, Findings(verdict.Verdict(method, (best,), played, proven), loss=Loss(30)), None)
    assert wording.mistake(judged).endswith(ending)
