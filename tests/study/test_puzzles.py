import io
import json
import sys
from datetime import UTC, datetime, timedelta

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES
from tests.study.samples import ENDGAME, MISSED_BINGO, SIX_TILES
from tilewright.cli.main import main
from tilewright.storage.errors import MissingError
from tilewright.study import Mistakes, fresh, fresh_puzzle

NOW = datetime(2026, 3, 14, tzinfo=UTC)
read = tw.Record.from_gcg


def test_a_retry_passes_any_move_that_is_nearly_as_good(mine, database):
    mine.review(mine.add(read(MISSED_BINGO.replace("GIJMNPU 8G UP +8 8", "AEINRST 8G AT +4 4"))).game.id)
    puzzle = Mistakes("dee", database).next()
    assert (puzzle.game, puzzle.turn, str(puzzle.played), puzzle.players) == (1, 1, "8G AT", ("Dee", "Eli"))
    bingos = puzzle.position.moves().where(tw.MoveFilter(bingo=True))
    unweighed = next(move for move in bingos if move not in puzzle.solutions)
    assert puzzle.attempt(str(puzzle.best)) and puzzle.attempt(unweighed)
    failures = [puzzle.attempt(move) for move in ("8G AT", "8D STAIR", "8D TSAINER", "exchange S")]
    assert not any(failures)
    assert [each.comment.split()[2] for each in failures] == ["the", "up", "english:", "up"]
    for move in "1A RETAINS", "exchange 3", "8D QUIZ":
        with pytest.raises(tw.IllegalMoveError):
            puzzle.attempt(move)


def test_mistakes_come_back_by_how_they_went(mine, database):
    for date, rival in ("2026-01-02", "Eli"), ("2026-01-01", "Flo"):
        mine.review(mine.add(read(MISSED_BINGO.replace("Eli", rival)), date=date).game.id)
    own, nobody = Mistakes(database=database), Mistakes([], database)
    assert (nobody.next(), nobody.counts().total, mine.trends([]).games) == (None, 0, 0)
    latest = own.next(now=NOW)
    assert latest.game == 1 and own.answer(latest, False, now=NOW) == NOW + timedelta(days=1)
    assert own.counts(now=NOW).as_dict() == {"total": 2, "due": 0, "new": 1}
    assert own.next(now=NOW + timedelta(days=1)).game == 1, "one that is due comes before an untried one"
    assert own.answer(own.next(now=NOW), True, now=NOW) >= NOW + timedelta(days=5)
    assert own.next(now=NOW) is None is Mistakes("Eli", database).next()

    mine.amend(1, read(MISSED_BINGO.replace("8G UP +8 8", "8G UM +8 8")))
    assert own.counts(now=NOW + timedelta(days=99)).as_dict() == {"total": 1, "due": 1, "new": 0}
    for gone in lambda: own.answer(latest, True), lambda: own.puzzle(2, 2), lambda: own.puzzle(2, 10**30):
        with pytest.raises(MissingError):
            gone()


def test_mistakes_follow_a_player_who_is_renamed_and_a_challenge_is_no_puzzle(mine, database):
    mine.review(game := mine.add(read(MISSED_BINGO)).game.id)
    mine.amend(game, read(MISSED_BINGO.replace("dee Dee", "dee Di")))
    assert [Mistakes(name, database).counts().total for name in ("Dee", "Di")] == [0, 1]
    assert mine.trends("Di").words_missed == {"JUMPING": 1}
    record = tw.Record.load(FIXTURES / "faults/games/missed-challenge.gcg", lexicon="english")
    done = mine.review(game := mine.add(record).game.id)
    (turn,) = (each.turn for each in done.turns if each.cause == "challenge")
    with pytest.raises(MissingError):
        Mistakes(database=database).puzzle(game, turn.number)


def test_a_verdict_for_another_word_list_is_not_asked(mine, database, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    mine.review(mine.add(read(MISSED_BINGO.replace("#lexicon english", "#lexicon club"))).game.id)
    (tmp_path / "data/lexicons").mkdir(parents=True)
    tw.Lexicon.from_words(["up", "si", "us", "pi"], name="club").save(tmp_path / "data/lexicons/club.lexicon")
    assert Mistakes("Dee", database).next() is None and mine.to_review() == [1]


@pytest.mark.parametrize("seed", range(3))
def test_the_only_bingo(seed):
    puzzle = fresh_puzzle("bingo", seed=seed, lexicon="english-d0")
    moves = puzzle.position.moves()
    bingos = moves.where(tw.MoveFilter(bingo=True))
    assert len({move.words[0].upper() for move in bingos}) == 1 and puzzle.best == bingos[0]
    assert puzzle.attempt(bingos[-1]) and not puzzle.attempt(moves.where(tw.MoveFilter(bingo=False))[0])
    assert fresh_puzzle("bingo", seed=seed, lexicon="english-d0") == puzzle


def test_the_best_move():
    puzzle = fresh_puzzle("best", seed=3)
    first, *others = tw.rank_moves(puzzle.position, top=30)
    rival = next(each for each in others if each.move.words[:1] != first.move.words[:1])
    assert puzzle.best == first.move and not first.move.is_bingo and first.equity - rival.equity >= 10
    assert puzzle.attempt(puzzle.best) and not puzzle.attempt("pass")


def test_the_winning_endgame():
    puzzle = fresh_puzzle("endgame", seed=4)
    greedy = puzzle.position.moves()[0]
    solved = tw.solve_endgame(puzzle.position, top=2, include=[greedy], threads=1)
    wins = {each.move: solved.lead + each.value > 0 for each in solved.moves}
    assert wins[puzzle.best] and not wins[greedy]
    assert {move: puzzle.attempt(move).passed for move in wins} == wins
    assert f"wins by {solved.final_spread}" in puzzle.attempt(puzzle.best).comment


def test_a_game_with_no_such_puzzle_says_so(monkeypatch):
    monkeypatch.setattr(fresh, "_MOST_GAMES", 2)
    with pytest.raises(tw.LimitError, match="held no such puzzle"):
        fresh_puzzle("best", rules=SIX_TILES)
    with pytest.raises(tw.FormatError, match="one of bingo, best, endgame"):
        fresh_puzzle("mistake")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def run(command, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


def test_games_from_the_command_line(run, tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in ("a.gcg", MISSED_BINGO), ("b.gcg", MISSED_BINGO), ("c.gcg", "#player1\n"):
        (tmp_path / "in" / name).write_text(text)
    (tmp_path / "six.toml").write_text(SIX_TILES.to_toml())
    assert "No games" in run("games") and "like 2026-03-14" in run("games add in --date 1/2/26", status=2)
    said = run("games add in --date 2026-01-02", status=2)
    assert "b.gcg: already there as game 1" in said and "c.gcg: line 1" in said
    assert "added as game 2" in run("games add - --rules six.toml", ENDGAME.replace(">bob", ">Dee"))
    assert "games review 1` completes" in run("games show 1")
    assert "Game 1, Dee 8, Eli 7 (unfinished): mistake index 1.0, -" in run("games review")
    assert run("games review") == "Every game has a review.\n"
    listed = json.loads(run("games --json"))
    assert [(game["id"], game["review"]) for game in listed["games"]] == [(2, "quick"), (1, "quick")]
    said = run("games trends --html plots.html")
    assert said.startswith("Dee: 2 games; won 0, lost 1\n") and "Words missed: JUMPING" in said
    assert "<polyline" in (tmp_path / "plots.html").read_text()
    assert "no game has a player called Dea" in run("games me Dea")
    assert "review: none" in run("games amend 1 --lexicon english-d0 --date 2025-01-01")
    assert run("games export out 1") == "Wrote 1 game to out.\n"
    assert "there is no game 9" in run("games remove 1 9", status=2) and "Removed game 1" in run(
        "games remove 1"
    )


def test_puzzles_in_the_terminal_and_a_game_that_ends_there(run):
    run("games add - --review", MISSED_BINGO)
    assert "tilewright games me NAME" in run("study mistakes", status=2)
    said = run(
        "study mistakes --player dee", "nonsense\n/play\n8H JUMP\n8d jumping\n/play\ncheck QI\n/quit\n"
    )
    assert "You> check QI" in said and said.count("/show gives") == 2 and "/QUIT" not in said
    assert "No. That gives up" in said and "Right. That is the best" in said and "back in 1 day" in said
    assert "0 due and 0 untried, of 1" in said
    best = json.loads(run("study puzzles --seed 1 --json"))["puzzle"]["solutions"][0]["move"]
    assert "first attempt: 1 of 2" in run("study puzzles --seed 1 --limit 2", f"{best}\n\n/show\n\n")
    assert "It is game 2 of" in run("play human:Ann human:Bob --seed 1", "pass\n\n" * 6)
