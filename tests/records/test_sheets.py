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
    "a row over the headings, and a total": "Details,,Values\nPlayer,Word,Score\nAnn,QUICK,50\nBob,CRAZY,38\n"
    "Ann,MEZES,16\nBob,CHANGE 3,0\nAnn,SWAMP,24\nTotal,,128",
    "punctuation": "QUICK: 50/50\nCRAZY(38)\nMEZES - 16 - 66\nx3\nSWAMP-24 (90)",
    "bullets": "- 8-H QUICK 50pts\n- CRAZY / 38\n- MEZES 16\n- (exch 3)\n- SWAMP 24",
    "sentences": "Ann plays QUICK for 50\nBob - CRAZY 38\nAnn played MEZES at 11I for 16\n"
    "Bob changed 3\nSWAMP 24",
    "ratings and initials": "Bob (1720) vs Ann (1850)\nA: QUICK 50\nB: CRAZY 38\nMEZES 16\nex 3\nSWAMP 24",
    "a printed form": "Name: Bob\nOpponent: Ann\nFirst: Ann\n" + PLAIN,
    "columns of spaces": "Bob           Ann\n              QUICK 50\nCRAZY 38      MEZES 16\n"
    "trade 3       SWAMP 24",
    "names over the words": "Turn,Ann,Score,Bob,Score\n1,QUICK,50,CRAZY,38\n2,MEZES,16,-3,0\n3,SWAMP,24,,",
    "directions": "H8 across QUICK 50\nCRAZY 8K down 38\nMEZES 16\nex. 3\nSWAMP m11 down",
    "names in the headings": "Bob's score,Bob's word,Ann's score,Ann's word\n,,50,QUICK\n38,CRAZY,16,MEZES\n"
    "0,xch 3,24,SWAMP",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_sheet_as_people_write_it(name):
    record = tw.Record.from_gcg(SPELLINGS[name].encode("utf-16"))
    assert ([str(turn.move) for turn in record.turns], record.scores) == (MOVES, (90, 38))
    assert record.players == (("Ann", "Bob") if "Ann" in SPELLINGS[name] else ("Player 1", "Player 2"))
    assert len(record.warnings) <= 1 + ("Total,," in SPELLINGS[name])


@pytest.mark.parametrize(
    "line",
    ["CIKQUST: {}", "(CIKQUST) {}", "[CIKQUST] {}", "CIKQUST -> {}", "{} (CIKQUST)", "{} 50 CIKQUST"],
)
def test_a_rack_may_be_set_off_or_come_last(line):
    (turn,) = tw.Record.from_sheet("Ann vs Bob\n" + line.format("8H QUICK 50")).turns
    assert (turn.position.rack, turn.seat, turn.score) == ("CIKQSTU", 0, 50)


@pytest.mark.parametrize(
    "text",
    [
        "* 0",
        " 0 (phony)",
        " 32 removed",
        " 32 chall. off",
        "* 32 challenged",
        " 32\nAnn challenges, comes off",
    ],
)
def test_a_phony_that_came_off_with_no_question_about_its_blanks(text):
    record = tw.Record.from_sheet(f"Ann vs Bob\n8H QUICK 50\nK8 CRAZI{text}\n7H XI*")
    assert (str(record.turns[1].move), record.turns[1].withdrawn) == ("K8 (C)RAZI", True)


def test_a_bingo_may_have_its_bonus_apart_and_its_blank_in_a_remark():
    for line in "8D JUMPING 54+50", "8D JUMPING 104 bingo!":
        record = tw.Record.from_sheet(line)
        assert (record.turns[0].score, record.turns[0].challenge_bonus, record.warnings) == (104, None, ())
    assert tw.Record.from_sheet("8D JUMPING 104+5").turns[0].challenge_bonus == 5
    assert moves_of("8H QUICK 50\nCRAZY 36 (?=R)") == ["8H QUICK", "K8 (C)rAZY"]


@pytest.mark.parametrize("remark", ["?=R", "blank R", "(blank as R)"])
def test_a_remark_on_a_blank_needs_no_parentheses(remark):
    assert moves_of(f"8H QUICK 50\nCRAZY 36 {remark}") == ["8H QUICK", "K8 (C)rAZY"]


@pytest.mark.parametrize("bonus", ["(+5)", "(ch +5)", "(challenged, +5)"])
def test_a_failed_challenge_in_parentheses_or_in_words(bonus):
    record = tw.Record.from_sheet(f"8H QUICK 50 {bonus}\nCRAZY 38\nchallenged, lost turn")
    assert (record.scores, record.turns[2].forfeited, record.warnings) == ((55, 38), True, ())


@pytest.mark.parametrize("theirs", ["Opp play,Opp score", "Opponent,Score", "Opponent's word,Their points"])
def test_only_the_opponents_columns_need_a_name(theirs):
    record = tw.Record.from_sheet(f"Rack,Play,Score,{theirs}\n,,,QUICK,50\nAEIRSYZ,CRAZY,38,MEZES,16")
    assert (record.players, [str(turn.move) for turn in record.turns]) == (("Opponent", "Me"), MOVES[:3])


def test_no_turn_is_dropped_unseen():
    with pytest.raises(tw.FormatError, match="line 4: 'Bob' has no turn after it: write both players'"):
        tw.Record.from_sheet("Ann:\nQUICK 50\nMEZES 16\nBob:\nCRAZY 38")
    with pytest.raises(tw.FormatError, match="line 3: 'Bob' has no turn after it"):
        tw.Record.from_sheet("Ann vs Bob\nQUICK 50\nBob:\nCRAZY 38")
    assert moves_of("8H QUICK 50\n—\nCRAZY 38") == ["8H QUICK", "pass", "K8 (C)RAZY"]
    assert "line 1: 'QUICK50' is taken as a title" in tw.Record.from_sheet("QUICK50\n8H CRAZY").warnings[0]
    with pytest.raises(tw.FormatError, match="line 2: 'CRAZY' needs its score"):
        tw.Record.from_sheet("50 QUICK\n38 CRAZY\n8H MEZES")


def test_the_result_below_the_turns_is_skipped():
    record = tw.Record.from_sheet(f"Ann vs Bob\n{PLAIN}Ann wins 190-138\nSpread +52\ntotal: 28")
    assert (record.scores, sum("is skipped" in each for each in record.warnings)) == ((90, 38), 3)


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


@pytest.mark.parametrize(
    ("right", "typed", "has_squares", "message"),
    [
        ("CRAZY", "CRZAY", False, "line 2: CRZAY is not in english, and the sheet fits with CRAZY: .* CRZAY"),
        ("CRAZY", "CRAXY", True, "line 2: CRAXY is not in english, and the sheet fits with CRAZY"),
        ("MEZES", "MEZESS", False, "line 3: MEZESS is not in english, and the sheet fits with MEZES"),
        ("QUICK", "QUIRK", True, "line 1: QUIRK may be mistyped, and the sheet fits with QUICK"),
    ],
)
def test_a_mistyped_word_is_blamed_and_not_the_later_play_that_shows_it(right, typed, message, has_squares):
    squares = ["8H", "K8", "11I", "M11", "15M"] if has_squares else [""] * 5
    plays = ["QUICK 50", "CRAZY 38", "MEZES 16", "SWAMP 24", "PEA 15"]
    sheet = "\n".join(map(" ".join, zip(squares, plays, strict=True)))
    assert len(moves_of(sheet)) == 5
    with pytest.raises(tw.FormatError, match=message):
        tw.Record.from_sheet(sheet.replace(right, typed))


def test_a_typo_that_fits_is_pointed_out_unless_it_is_starred():
    sheet = "8H QUICK 50\nCRAZY 38\nMEZES 16\nSWMAP 24"
    assert tw.Record.from_sheet(sheet).warnings == (
        "line 4: english lacks SWMAP (M11), which stands; check SWMAP 24 for a slip, perhaps for SWAMP",
    )
    assert tw.Record.from_sheet(sheet.replace("SWMAP", "SWMAP*")).warnings == ()
    with pytest.raises(tw.TilewrightError, match="line 3: "):
        tw.Record.from_sheet("8H QUICK 50\nK8 CRZAY* 38\n11I MEZES 16")


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "\n(AZ) 22",
        "\n+22",
        "\nleftovers AZ +22",
        " +22 41",
        "\nZA +22",
        "\n+22 AZ",
        "\n2x AZ = 22",
        " out",
    ],
)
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
        (
            "Word,Score\nQUICK,50\nCRAZY,about 38",
            "line 3: the score of CRAZY is 'about 38', which is no number",
        ),
        ("Square,Word,Score\n8H,QUICK,#REF!", "line 2: the score of QUICK is '#REF!'"),
        ("Ann vs Bob\nFirst: Cy\nQUICK 50", "line 2: 'Cy' is not one of the players"),
        ("Ann vs Abe\nA: QUICK 50", "line 2: 'A' is not one of the players"),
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
