import gzip
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilewright as tw
from tests.records.samples import BOARD, GAME, HEADER, OPENING, PLAYED_OUT, TINY, random_game
from tilewright.game.position import position_of, state_of
from tilewright.records.turn import move_label
from tilewright.words.installed import add_list, remove_list

read = tw.Record.from_gcg


def moves_of(record):
    return [(turn.seat, turn.position.rack, str(turn.move), turn.total) for turn in record.turns]


def test_a_game_is_replayed():
    record = read(GAME)
    assert (record.players, record.scores) == (("Ann Example", "Bob Example"), (38, 0))
    assert (record.warnings, record.is_over) == ((), False)
    assert record.position().to_cgp() == f"{BOARD} AEILMOO/ 0/38 0"
    phony, upheld = record.turns[3:]
    assert (phony.withdrawn, phony.phonies, phony.score, phony.total) == (True, ("MAOL",), 6, 0)
    assert (upheld.challenge_bonus, upheld.total, upheld.notes) == (5, 38, ("The W is a blank.",))
    assert upheld.position.scoreless_turns == 1


def test_a_position_shows_only_what_its_player_saw():
    record = read(GAME)
    assert record.position(3).racks == ("?EERSTY", "")
    assert str(record.position(3).last_move) == "exchange 3"
    after_hand = record.position(2)
    assert str(after_hand.last_move) == "8G HAND"
    assert (
        position_of(state_of(after_hand).before_last_move()).to_cgp()
        == f"{'/'.join(['15'] * 15)} /EILOQUV 0/0 0"
    )
    assert record.position(6) is record.position()
    assert record.position(np.int64(2)) is after_hand and record.position(np.uint8(6)) is record.position()
    with pytest.raises(tw.FormatError, match="whole number"):
        record.position(1.5)
    for turn in 0, 7, -1:
        with pytest.raises(tw.FormatError, match="from 1 to 6"):
            record.position(turn)


SAME_GAME = {
    "windows": GAME.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": ("#character-encoding UTF-8\n" + GAME).encode("utf-16"),
    "old mac": GAME.replace("\n", "\r"),
    "packed": gzip.compress(GAME.encode()),
    "padded": "".join(f"  {line.replace(' ', '   ')} \n\n" for line in GAME.splitlines()),
    "tabs": GAME.replace(" ", "\t"),
    "title": "Club night, round 3\n\n" + GAME,
    "lower case": GAME.lower(),
    "upper case": GAME.upper(),
    "spelled out": GAME.replace("....Y", "HANDY").replace("M.OL", "MAOL").replace("K8 .Ew", "k8 YEw"),
    "parentheses": GAME.replace("....Y", "(HAND)Y"),
    "no totals": re.sub(r"(?m)([+-]\d+) \d+$", r"\1", GAME),
    "cross-words": GAME.replace("+12 28", "+12 28 also HANDY"),
    "loss only in the total": GAME.replace("-- -6 0", "--  +0 0"),
    "doubled sign": GAME.replace("-- -6", "-- +-6"),
    "typeset dashes": GAME.replace("-- -6", "— −6"),
    "unknown rack on a challenge": GAME.replace("AEERSTW (", "UNKNOWN ("),
    "no rack on a challenge": GAME.replace("AEERSTW (", " ("),
    "racks in draw order": GAME.replace("ADEHNRT", "THRANDE"),
    "no player lines": GAME.removeprefix(HEADER),
    "full names": GAME.replace(">ann:", ">Ann Example:"),
    "numeric nicks": GAME.replace("ann", "1").replace("bob", "2"),
    "incomplete": GAME.replace("#rack2", "#incomplete"),
    "opening racks": GAME.replace(HEADER, HEADER + "#rack1 ADEHNRT\n#rack2 EILOQUV\n"),
}


@pytest.mark.parametrize("form", SAME_GAME)
def test_every_form_gives_the_same_game(form):
    record, clean = read(SAME_GAME[form]), read(GAME)
    assert (moves_of(record), record.position()) == (moves_of(clean), clean.position())
    expected = ["line 8: the blank in K8 (Y)EW is not marked; it is read as K8 (Y)Ew"]
    assert list(record.warnings) == (expected if form == "upper case" else [])
    assert read(record.to_gcg()).turns == record.turns


@pytest.mark.parametrize(
    ("pragma", "codec", "name"),
    [
        ("", "latin-1", "Zoé"),
        ("", "utf-8", "Zoé"),
        ("#character-encoding utf8\n", "utf-8", "Łucja"),
        ("#character-encoding UTF-8\n", "cp1252", "Zoé"),
        ("#character-encoding ISO-8859-2\n", "iso8859-2", "Łucja"),
        ("#character-encoding ISO-8859-6\n", "utf-8", "Zoé"),
    ],
)
def test_encodings(pragma, codec, name):
    assert read((pragma + OPENING.replace("Ann Example", name)).encode(codec)).players[0] == name


def test_notes_run_over_lines():
    record = read(OPENING + "#note one\ntwo\n\n> three, quoted\n#note four\n>bob: - +0 0\n")
    assert [turn.notes for turn in record.turns] == [("one\ntwo\n\n> three, quoted", "four"), ()]
    assert read(record.to_gcg()).turns == record.turns


def test_a_recorded_score_or_total_stands_with_a_warning():
    record = read(HEADER + ">ann: ADEHNRT 8G HAND +18 18\n>bob: S 8G ....S +9 19\n")
    assert record.scores == (18, 19)
    assert record.position().scores == (18, 19)
    assert record.warnings == (
        "line 3: 8G HAND is recorded as 18, but scores 16; the record stands",
        "line 4: the total is recorded as 19, but the scores add up to 9; it stands",
    )


@pytest.mark.parametrize(
    ("line", "rack", "warning"),
    [
        ("8G ....S +9 9", "S", None),
        ("ES 8G ....S +9 9", "ES", None),
        ("ES_____ 8G ....S +9 9", "ES", None),
        (" - +0 0", "", None),
        ("-3 +0 0", "", None),
        ("AEIOUSTR 8G ....S +9 9", "S", "has 8 tiles"),
        ("AEIOURT 8G ....S +9 9", "S", "lacks S"),
        ("AEIOQQS 8G ....S +9 9", "S", "has Q, of which there are no more"),
        ("EEEEEEE -E +0 0", "E", "placeholder"),
    ],
)
def test_racks_that_are_not_whole(line, rack, warning):
    record = read(OPENING + f">bob: {line}\n")
    assert (record.turns[1].position.rack, record.turns[1].rack_known) == (rack, False)
    assert [warning in text for text in record.warnings] == ([True] if warning else [])


def test_a_rack_is_completed_only_when_it_is_certain():
    record = read(OPENING + ">bob: EILOQUS - +0 0\n>ann: Y 8G ....Y +12 28\n>bob:  - +0 0\n")
    assert [(turn.position.rack, turn.rack_known) for turn in record.turns[2:]] == [
        ("Y", False),
        ("EILOQSU", True),
    ]


def test_the_score_decides_which_tile_was_the_blank():
    text = HEADER + ">ann: ?AZELTU 8D ZAZ{} +{} {}\n"
    assert str(read(text.format("EL", 46, 46)).turns[0].move) == "8D ZAzEL"
    assert str(read(text.format("EL", 26, 26)).turns[0].move) == "8D zAZEL"


@pytest.mark.parametrize(
    ("ending", "scores"),
    [
        (">ann:  (AZ) +22 41\n", (41, 3)),
        (">ann: (AZ) +11 30\n>bob: AZ (AZ) -11 -8\n", (30, -8)),
        (">bob: AZ - +0 3\n>ann: (AZ) +22 41\n", (41, 3)),
        (">ann:  (challenge) +5 24\n>ann: (AZ) +22 46\n>bob: AZ (time) -10 -7\n", (46, -7)),
    ],
)
def test_endings(ending, scores):
    record = read(PLAYED_OUT + ending, rules=TINY)
    assert (record.scores, record.is_over, record.warnings) == (scores, True, ())
    assert [turn.forfeited for turn in record.turns[3:]] == [True] * ending.count(" - ")
    assert record.to_gcg().split()[-len(ending.split()) - 1 :] == ["19", *ending.split()]


def test_a_withdrawal_reopens_the_game():
    record = read(PLAYED_OUT + ">ann: EOS -- -9 10\n", rules=TINY)
    assert (record.is_over, record.position().racks) == (False, ("AZ", "EOS"))


def test_a_stalled_game_with_one_penalty_line():
    record = read(HEADER + ">ann: AEIOUTM - +0 0\n>bob: EIMT -  +0 0\n" * 3 + ">bob: EIMT (TIME) +-6 -6\n")
    assert (record.scores, record.is_over) == ((-9, -6), True)
    assert record.to_gcg().endswith(">bob: EIMT (TIME) -6 -6\n>ann: AEIMOTU (AEIMOTU) -9 -9\n")


PASSES = ">ann: ??EHNRT - +0 0\n>bob: AEIOSTY - +0 0\n"


def test_a_play_for_no_points_is_not_a_scoreless_turn():
    record = read(HEADER + PASSES * 2 + ">ann: ??EHNRT 8G at +0 0\n>bob: AEIOSTY - +0 0\n")
    assert (record.is_over, record.position().scoreless_turns, record.warnings) == (False, 1, ())


@pytest.mark.parametrize("rules", ["classic", "spanish", "wordfeud", "crossplay"])
def test_turns_past_a_stall_have_moves(rules):
    record = read(HEADER + PASSES * 7, rules=rules, lexicon="english-d1")
    assert record.position().is_over and not record.position().moves()
    for turn in record.turns:
        assert len(turn.position.moves()) > 100
        assert tw.Position.from_cgp(turn.position.to_cgp()) == turn.position
    assert record.turns[-1].position.play("pass").is_over


@pytest.mark.parametrize("rules", [TINY, replace(TINY, last_turns=True)])
@pytest.mark.parametrize("line", ["AZ 10H A. +2 5", "AZ - +0 3"])
def test_a_turn_after_the_last_play_has_moves(rules, line):
    turn = read(f"{PLAYED_OUT}>bob: {line}\n", rules=rules).turns[-1]
    assert turn.position.rules == rules
    assert not turn.position.is_over and turn.position.moves()
    assert turn.position.play(turn.move).is_over


@pytest.mark.parametrize(
    ("lines", "ending"),
    [(">ann: (QI) +22 38\n>bob: QI (QI) -11 -11\n", "out"), (">bob: QI (QI) -11 -11\n", "scoreless_turns")],
)
def test_counted_leftovers_end_a_game(lines, ending):
    assert read(OPENING + lines).position().ending == ending


def test_a_time_penalty_may_be_the_only_event():
    assert read(HEADER + ">bob:  (time) -10 -10\n").scores == (0, -10)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (">cyd: S 8G ....S +9 9", "'cyd' is not one of the players"),
        (">bob S 8G ....S +9 9", "nick and a colon"),
        ("bob: S 8G ....S +9 9", "does not begin with >"),
        (">bob: S", "no move"),
        (">bob: S 8G +9 9", "has no word"),
        (">bob: S GG ....S +9 9", "'GG' is not a square"),
        (">bob: S 8G ....S nine", "a score such as"),
        (">bob: S 8G ....S +9 99999999999", "limit"),
        (">bob: S 9G ....S +9 9", "G9 is empty"),
        (">bob: S 8G BANDS +9 9", "G8 holds H"),
        (">bob: AT 1A AT +9 9", "touches no tile"),
        (">bob: AT 99A AT +9 9", "off the board"),
        (">bob: ZZ 9I ZZ +9 9", "one Z more than the english set has"),
        (">bob: 8G ....1 +9 9", "no tile '1'"),
        (">bob: -8 +0 0", "8 tiles"),
        (">bob: S -- -9 0", "must follow a play by bob"),
        (">bob: (AB +8 8", "closing parenthesis"),
        ("#player1 cyd", "one game"),
        ("#player5 cyd", "players 1 to 4"),
        ("#tilewright-rules nothing", "not a preset"),
        ("#tilewright-start", "one #tilewright-start"),
        ("#tilewright-start 15/15 / 0/0 0", "has 2 rows"),
        (f"#tilewright-start {BOARD} // 0/0/0 0", "has 3 players"),
        (f"#tilewright-start {BOARD} / 0/0 6", "over"),
    ],
)
def test_a_broken_file_gets_its_line_and_the_cause(line, message):
    with pytest.raises(tw.TilewrightError, match=f"^line 4: .*{message}"):
        read(OPENING + line + "\n")


def test_files_that_are_no_record():
    for content, message in [
        (b"", "not a GCG"),
        (b"\x89PNG\0\0", "not text"),
        (b"#note " + b"x" * (5 << 20), "5 MB"),
        (b">ann: - +0 0\n" * 10_001, "more events than the limit"),
        (b"#character-encoding rot13\n#player1 \xe9", "line 1: the encoding rot13"),
    ]:
        with pytest.raises(tw.TilewrightError, match=message):
            read(content)


def test_a_lexicon_that_is_not_installed_makes_no_phonies():
    record = read("#lexicon XYZ99\n" + GAME)
    assert record.lexicon.name == "english"
    assert re.search("XYZ99 is not installed, so english is used", record.warnings[0])
    assert not any(turn.phonies for turn in record.turns)
    assert "#lexicon XYZ99\n" in record.to_gcg()


def test_an_installed_lexicon_is_used_in_either_spelling():
    add_list(b"HAND\nMAOL\n", "list.txt", name="CLUB19")
    try:
        record = read("#lexicon club2019\n" + GAME)
    finally:
        remove_list("CLUB19")
    assert (record.lexicon.name, record.warnings) == ("CLUB19", ())
    # YEW survived a challenge, so it was a word that day.
    assert [turn.phonies for turn in record.turns] == [(), (), ("HANDY",), (), ()]


def test_a_record_cannot_name_a_file(tmp_path):
    words, rules = tmp_path / "words.txt", tmp_path / "rules.toml"
    words.write_text("HAND\n")
    rules.write_text("bingo_bonus = 1\n")
    record = read(f"#lexicon {words}\n#tile-distribution {rules}\n#board-layout {rules}\n" + OPENING)
    assert (record.lexicon.name, record.rules, len(record.warnings)) == ("english", tw.Rules.load(), 3)
    for named in rules, f"\"[board]\\nfile = '{rules}'\"":
        with pytest.raises(tw.FormatError, match=r"not a preset|cannot name a file"):
            read(f"#tilewright-rules {named}\n" + OPENING)


def test_rules_that_go_unnamed_are_told_from_tiles_and_scores():
    words = tw.Lexicon.from_words(["ŁĄKA"], tw.Rules.load("polish").tiles)
    assert read(HEADER + ">ann: AĄKŁ 8G ŁĄKA +22 22\n", lexicon=words).rules.name == "polish"
    assert read("#lexicon OSPS49\n" + HEADER, lexicon=words).rules.name == "polish"
    game = random_game("wwf", turns=8)
    record = read(tw.Record.from_game(game).to_gcg(portable=True))
    assert (record.rules.name, record.scores) == ("wwf", game.scores)
    assert "fit wwf" in record.warnings[0]


def test_double_letters_without_brackets():
    rules = tw.Rules.load("spanish")
    words = tw.Lexicon.from_words(["CHARRO"], rules.tiles)
    record = read(
        HEADER + ">ann: ACHLLORR 8G CHARRO +30 30\n", rules=replace(rules, rack_size=6), lexicon=words
    )
    assert (record.turns[0].position.rack, str(record.turns[0].move)) == ("A[CH]LLO[RR]", "8G [CH]A[RR]O")
    assert record.warnings == ()


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, len(GAME)), st.sampled_from("\n >#:-+.()?09Aaz[_é")), max_size=4))
def test_a_damaged_record_is_refused_or_survives_a_round_trip(edits):
    text = GAME
    for place, char in edits:
        text = text[:place] + char + text[place + 1 :]
    try:
        record = read(text)
    except tw.TilewrightError as error:
        assert re.match(r"line \d+: ", str(error))
    else:
        again = read(record.to_gcg())
        assert (moves_of(again), again.scores) == (moves_of(record), record.scores)
        assert read(record.to_gcg(portable=True)).position().board == record.position().board


NEW_WORD = OPENING + ">bob: EW 9J EW +12 12\n"


def test_with_no_lexicon_named_a_word_that_stood_is_no_phony():
    turn = read(NEW_WORD).turns[1]
    assert (turn.phonies, turn.unlisted, move_label(turn)) == ((), ("EW",), "9J EW 12")
    for record in read("#lexicon english\n" + NEW_WORD), read(NEW_WORD, lexicon="english"):
        assert (record.turns[1].phonies, record.turns[1].unlisted) == (("EW",), ())
        assert read(record.to_gcg()).turns[1].phonies == ("EW",)


def test_with_no_lexicon_named_a_withdrawal_convicts_only_a_sole_suspect():
    turn = read(OPENING + ">bob: EW 9I EW +20 20\n>bob: EW -- -20 0\n").turns[1]
    assert (turn.phonies, turn.unlisted) == ((), ("EW", "DW"))
    assert read(NEW_WORD + ">bob: EW -- -12 0\n").turns[1].phonies == ("EW",)


def test_a_note_may_go_on_with_a_numbered_line():
    record = read(OPENING + "#note Two choices:\n#2 was safer\nby far\n#clock 1:00\n")
    assert (record.turns[0].notes, record.warnings) == (("Two choices:\n#2 was safer\nby far",), ())


def test_a_contradicted_rack_names_the_missing_tiles():
    record = read(OPENING + ">bob: - +0 0\n>ann: AEIORSU - +0 16\n")
    assert record.warnings == (
        "line 5: the rack AEIORSU lacks T, which earlier lines leave on it; it stands",
    )


@pytest.mark.parametrize(("line", "count"), [("#a", 40_000), ("text", 40_000), ("#note\nx\nx", 100_000)])
def test_endless_lines_are_refused(line, count):
    with pytest.raises(tw.LimitError, match="more lines"):
        read(OPENING + f"{line}\n" * count)
