from dataclasses import replace

import pytest

import tilewright as tw
from tests.game.samples import FIXTURES
from tests.records.samples import GAME, PLAYED_OUT, TINY, random_game, unusual_game
from tilewright.records.entered import LOST_TURN, Closing, EnteredGame, EnteredTurn

QUICK, CRAZY, MEZES = EnteredTurn("8H QUICK", "CIKQSTU"), EnteredTurn("K8 CRAZY"), EnteredTurn("11I MEZES")


def entered(*turns, challenge="double", knows_list=True, **more):
    rules = replace(tw.Rules.load(), challenge=challenge)
    return EnteredGame(rules, tw.Lexicon.load(), knows_list, ("Ann", "Bob"), turns=turns, **more).tidied()


def test_turns_with_unknown_racks_make_a_record():
    game = entered(QUICK, CRAZY, EnteredTurn("exchange 3"), closing=(Closing(1, "time_penalty", "", -10),))
    record, misfit, warnings = game.played()
    assert (record.scores, misfit, warnings, record.warnings) == ((50, 28), None, (), ())
    assert [turn.rack_known for turn in record.turns] == [True, False, False]


@pytest.mark.parametrize(
    ("rule", "scores", "turns"),
    [("double", (50, 0), 2), ("5pt", (55, 0), 1), ("10pt-penalty", (50, -10), 1), ("single", (50, 0), 1)],
)
def test_a_failed_challenge_follows_the_rule_and_can_be_taken_back(rule, scores, turns):
    game = entered(replace(QUICK, challenge="valid"), challenge=rule)
    record = game.played().record
    assert (record.scores, len(record.turns), record.turns[-1].forfeited) == (scores, turns, turns == 2)
    assert replace(game, turns=(QUICK, *game.turns[1:])).tidied().turns == (QUICK,)


def test_a_phony_stands_or_comes_off():
    phony = EnteredTurn("K8 CRAZI")
    assert entered(QUICK, phony).played().record.turns[1].phonies == ("CRAZI",)
    assert entered(QUICK, phony, knows_list=False).played().record.turns[1].unlisted == ("CRAZI",)
    record = entered(QUICK, replace(phony, challenge="off"), CRAZY).played().record
    assert (record.scores, record.turns[1].withdrawn) == ((88, 0), True)
    assert entered(QUICK, replace(phony, challenge="off"), challenge="triple").played().record.is_over


def test_an_amended_turn_rescores_the_later_ones_and_stops_at_one_that_no_longer_fits():
    assert entered(QUICK, replace(CRAZY, move="K8 CRAzY"), MEZES).played().record.scores == (56, 18)
    record, misfit, _ = entered(QUICK, EnteredTurn("K8 CRANE"), MEZES, EnteredTurn("pass")).played()
    assert len(record.turns) == 2 and "K11" in misfit and "line" not in misfit
    warned = entered(QUICK, replace(CRAZY, score=39)).played()
    assert warned.warnings == ("turn 2: K8 (C)RAZY is recorded as 39, but scores 38; the record stands",)


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        (EnteredTurn("QUICK"), "is not a move"),
        (EnteredTurn(""), "is not a move"),
        (EnteredTurn("pass", challenge="off"), "only a play"),
        (EnteredTurn("pass", "A1"), "no tile '1'"),
    ],
)
def test_a_bad_turn_is_named(turn, message):
    assert message in entered(turn).played().misfit


def test_a_note_stays_a_note():
    note = "Hm.\n>Bob: A 8A AA +99 99\n#player3 cy\nBob: AB 8A AB +9 9"
    record = entered(replace(QUICK, note=note), title="x\n#player3 cy").played().record
    again = tw.Record.from_gcg(record.to_gcg())
    assert (again.scores, again.turns[0].notes[0].split()) == ((50, 0), note.split())


def samples():
    yield "notes and a last rack", lambda: tw.Record.from_gcg("#id site 7\n#title Final\n" + GAME)
    yield (
        "by the box",
        lambda: tw.Record.from_gcg(PLAYED_OUT + ">ann: (AZ) +11 30\n>bob: AZ (AZ) -11 -8\n", rules=TINY),
    )
    yield "out of turn", lambda: tw.Record.from_gcg("#player1 a\n#player2 b\n>b: 8H QUICK +50\n>b: - +0\n")
    yield "a position", lambda: tw.Record.from_game(unusual_game("a board"))
    for rule in "double", "5pt", "triple":
        yield (
            rule,
            lambda rule=rule: tw.Record.from_game(
                random_game(replace(tw.Rules.load(), challenge=rule), seed=2)
            ),
        )
    for name in "challenge-penalty", "exchange-by-count", "stall-one-penalty":
        yield name, lambda name=name: tw.Record.load(FIXTURES / f"faults/games/{name}.gcg")


@pytest.mark.parametrize("name", dict(samples()))
def test_a_record_is_the_same_after_it_is_opened_to_be_amended(name):
    record = dict(samples())[name]()
    game = EnteredGame.from_record(record)
    again, misfit, _ = game.tidied().played()
    assert (misfit, again.turns, again.position()) == (None, record.turns, record.position())
    assert (again.players, again.title, again.scores) == (record.players, record.title, record.scores)
    assert ("#id site 7" in again.to_gcg()) == ("#id" in record.to_gcg())
    assert sum(turn.move == LOST_TURN for turn in game.turns) == sum(turn.forfeited for turn in record.turns)
