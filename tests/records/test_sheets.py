import io
import pickle
from dataclasses import replace
from functools import cache

import pytest

import tilewright as tw
from benchmarks.sheets import read_back, sheet_of
from tests.records.samples import TINY, random_game
from tilewright.cli.records import load_record

MOVES = ["8H QUICK", "K8 (C)RAZY", "11I ME(Z)ES", "exchange 3", "M11 (S)WAMP"]
PLAIN = "QUICK 50\nCRAZY 38\nMEZES 16\nexchange 3\nSWAMP 24\n"


def moves_of(text, **options):
    return [str(turn.move) for turn in tw.Record.from_gcg(text, **options).turns]


def test_squares_come_from_the_words_the_scores_and_the_later_plays():
    record = tw.Record.from_sheet(PLAIN)
    assert [str(turn.move) for turn in record.turns] == MOVES
    assert (record.players, record.scores) == (("Player 1", "Player 2"), (90, 38))
    assert record.warnings == (
        "the sheet has no squares, so the first word is taken to go across, and not down",
    )
    assert tw.Record.from_gcg(record.to_gcg()).turns == record.turns


SPELLINGS = {
    "numbers and totals": "1. QUICK 50 50\n2. CRAZY 38 38\n3) MEZES 16 66\n4 exch 3 0 38\n5 SWAMP +24 90",
    "small letters": "quick 50\ncrazy 38\nmezes 16\nswap 3\nswamp 24",
    "a phone's capitals": "Quick 50\nCrazy 38\nMezes 16\nExchanged 3 tiles\nSwamp 24 points",
    "squares anywhere": "8h QUICK 50\nCRAZY k8 38\n11I ME(Z)ES\n-3 +0\n.WAMP (24)",
    "names": "Ann: QUICK 50\nBob: CRAZY 38\nAnn MEZES 16\nBob exchange 3\nann.: SWAMP 24",
    "a heading": "Spring Open 2024\nRound 3\nAnn vs Bob\nLexicon: english\n\n" + PLAIN + "Final: 90-38",
    "two columns": "Ann | Bob\n--- | ---\nQUICK 50 50 | CRAZY 38 38\nMEZES 16 66 | -3 0\nSWAMP 24 90 |",
    "starting on the right": "Bob\tAnn\n\tQUICK 50\nCRAZY 38\tMEZES 16\nexchange 3\tSWAMP 24",
    "a spreadsheet": 'Turn;Score;Word;Notes\r\n1;50;QUICK;"good;\r\nfast"\r\n2;38,0;CRAZY;\r\n;;;\r\n'
    "3;16;MEZES\r\n4;0;exchange 3;\r\n5;24;SWAMP;",
    "two players' columns": "Ann,,,Bob,,\nWord,Score,Total,Word,Score,Total\nQUICK,50,50,CRAZY,38,38\n"
    "MEZES,16,66,exchange 3,0,38\nSWAMP,24,90,,,",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_sheet_as_people_write_it(name):
    record = tw.Record.from_gcg(SPELLINGS[name].encode("utf-16"))
    assert ([str(turn.move) for turn in record.turns], record.scores) == (MOVES, (90, 38))
    assert record.players == (("Ann", "Bob") if "Ann" in SPELLINGS[name] else ("Player 1", "Player 2"))
    assert len(record.warnings) <= 1


def test_racks_notes_and_challenges():
    record = tw.Record.from_sheet(
        "Ann vs Bob\nLexicon: english\nCIKQUST QUICK 50 +5 55 # not QUICKS\nK8 CRAZI* 32 challenged off\n"
        "pass\nCRAZY 38\nlost challenge\nAEIOUUV exchange UUV\nAnn: time -10"
    )
    first, phony, passed, crazy, lost, swap = record.turns
    assert (first.position.rack, first.challenge_bonus, first.notes) == ("CIKQSTU", 5, ("not QUICKS",))
    assert (phony.withdrawn, phony.phonies, phony.total) == (True, ("CRAZI",), 0)
    assert (passed.move.kind, passed.forfeited, lost.forfeited) == ("pass", False, True)
    assert (crazy.seat, str(swap.move), swap.rack_known, record.scores) == (1, "exchange UUV", True, (45, 38))


@pytest.mark.parametrize(
    "word", ["PASS", "SWAP", "OFF", "TIME", "OUT", "LEFT", "LOST", "TURN", "GAME", "BOB"]
)
def test_a_keyword_with_a_score_is_a_play(word):
    score = tw.Position().parse_move(f"8H {word}").score
    with pytest.raises(tw.AmbiguousSheetError) as question:
        tw.Record.from_sheet(f"Ann vs Bob\n{word} {score}")
    assert f"8H {word}" in map(str, question.value.choices)


def test_several_squares_are_asked_about_and_an_answer_settles_it():
    with pytest.raises(
        tw.AmbiguousSheetError, match="line 2: WINDY 32 could be 8D WINDY, 8H WINDY"
    ) as raised:
        tw.Record.from_gcg("Ann vs Bob\nWINDY 32")
    question = pickle.loads(pickle.dumps(raised.value))
    assert (question.turn, question.line, question.written) == (1, 2, "WINDY 32")
    for answer in question.choices[1], "8H":
        assert str(tw.Record.from_sheet("WINDY 32", answers={1: answer}).turns[0].move) == "8H WINDY"
    with pytest.raises(tw.FormatError, match="no play of this sheet"):
        tw.Record.from_sheet("WINDY 32", answers={2: "8H"})


def test_a_bad_first_row_is_not_taken_for_a_title():
    with pytest.raises(tw.FormatError, match=r"line 2: .* is not a turn"):
        tw.Record.from_gcg("Rack,Word,Score\n<b>,quick,50\n,crazy,38")
    assert (
        "game for 3: Ann, Bob, Anm" in tw.Record.from_sheet("Ann: 8H QUICK\nBob: pass\nAnm: pass").warnings[0]
    )


def test_a_later_square_gives_the_direction():
    assert moves_of("QUICK 50\n11H CRAZY 38") == ["H8 QUICK", "11H (C)RAZY"]


def test_a_blank_is_found_by_the_score_or_the_rack():
    record = tw.Record.from_sheet("8H QUICK 50\nCRAZY 18")
    assert str(record.turns[1].move) == "K8 (C)RAzY"
    assert record.warnings == ("line 2: the blank in CRAZY 18 is not marked; it is read as K8 (C)RAzY",)
    assert (
        moves_of("8H QUICK 50\nCRA(Z)Y 18") == moves_of("8H QUICK 50\nCRAzY 18") == moves_of(record.to_gcg())
    )
    with pytest.raises(tw.AmbiguousSheetError, match=r"\(C\)RaZY, K8 \(C\)rAZY"):
        moves_of("8H QUICK 50\nCRAZY 36")
    assert moves_of("8H QUICK 50\n?EEAZYT CRAZY 36")[1] == "K8 (C)rAZY"


def test_a_wrong_score_stands_with_a_warning():
    record = tw.Record.from_sheet(PLAIN.replace("CRAZY 38", "CRAZY 39"))
    assert [str(turn.move) for turn in record.turns] == MOVES
    assert "line 2: K8 (C)RAZY is recorded as 39, but scores 38; the record stands" in record.warnings


@pytest.mark.parametrize("ending", ["", "\n(AZ) 22", "\n+22", "\nleftovers AZ +22", " +22 41"])
def test_the_leftovers_are_counted_once(ending):
    record = tw.Record.from_sheet(f"8G CAT 10\nH8 AD 3\nI8 TOES 9{ending}", rules=TINY)
    assert (record.is_over, record.scores, record.turns[-1].challenge_bonus) == (True, (41, 3), None)


def test_tiles_of_two_letters_and_accents():
    words = ["CHURRO", "AÑO"]
    assert moves_of(
        "8H CHURRO 30\naño 10",
        rules="spanish",
        lexicon=tw.Lexicon.from_words(words, tw.Rules.load("spanish").tiles),
    ) == [
        "8H [CH]U[RR]O",
        "K6 AÑ(O)",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("QUICK 50\nZZZZZZZZZ 9", "line 2: ZZZZZZZZZ 9 fits nowhere"),
        ("8H QUICK 50\n1A CRAZY 38", "line 2: the play at A1 touches no tile"),
        ("QUICK 50\nCRAZY", "line 2: 'CRAZY' needs its score"),
        ("QUICK 50 challenged", "line 1: say how the challenge ended"),
        ("QUICK 50\npass\nchallenged off", "line 3: only a play can be challenged off"),
        ("QUICK 50\ntime -10", "line 2: say whose"),
        ("Ann vs Bob\nCy: QUICK 50", "line 2: 'Cy' is not one of the players"),
        ("QUICK 50\nCRAZY 38 " + "!" * 600, "line 2: the line is longer"),
        ("8H QUICK 50\nCRAZY 139\nMEZES 133\nSWAMP 199", "line 2: CRAZY 139 and 2 later plays fit nowhere"),
        ("Ann vs Bob", "no turn"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_line(text, message):
    with pytest.raises(tw.TilewrightError, match=message):
        tw.Record.from_sheet(text)


@cache
def whole_game(seed):
    rules = replace(tw.Rules.load(), challenge="5pt" if seed % 2 else "double")
    return tw.Record.from_game(random_game(rules, seed=seed))


@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_game_with_phonies_comes_back(seed):
    record = whole_game(seed)
    assert read_back(record, sheet_of(record, racks=seed == 1, blanks=True)).result == "recovered"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_command_asks_at_a_terminal(tmp_path, monkeypatch):
    (tmp_path / "game.txt").write_text("WINDY 32")
    path, screen = str(tmp_path / "game.txt"), Terminal()
    with pytest.raises(tw.AmbiguousSheetError, match=r"game\.txt: line 1"):
        load_record(path, None, None)
    monkeypatch.setattr("sys.stdin", Terminal("what\n2\n"))
    monkeypatch.setattr("sys.stderr", screen)
    assert str(load_record(path, None, None).turns[0].move) == "8H WINDY"
    assert "where was WINDY 32?\n  1. 8D WINDY 32\n  2. 8H WINDY 32" in screen.getvalue()
