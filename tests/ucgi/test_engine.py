"""Our engine, as an interface sees it."""

import re
from dataclasses import replace
from queue import SimpleQueue
from random import Random

import pytest

import tilewright as tw
from tests.game.inventions import invented_lexicon, random_rules
from tilewright.game.position import position_of, state_of
from tilewright.players import ucgi_moves
from tilewright.ucgi.engine import Engine, Settings
from tilewright.ucgi.positions import read_position
from tilewright.ucgi.searches import Go

HADJI = "position startpos moves h4.HADJI rack.AEIRSTX"
ENDGAME = (
    "position cgp P6F7/LEAVED1U7/A1N1LO1G5H1/N1T1OR1I5E1/T1B1IT1OU4R1/1MI1nY2V4N1/1OR1E3A4I1/BOD1DEKES4AL/"
    "EN3RIP5LA/1G2M1DITZ4E/4I2G6T/4C2E6A/4EWHOW5R/5O1U4AXE/5F1SENaRIUS CIJNSTY/AAOQ 426/357 0"
)


def answers(*lines, **settings):
    said = []
    Engine(Settings(threads=1, **settings), said.append).serve(lines)
    return said


def test_a_letter_first_is_across_and_rows_are_letters():
    after = tw.Position(rack="ADHIJ").play("8D HADJI")
    assert ucgi_moves.write(after.last_move) == "h4.HADJI"
    assert ucgi_moves.write(after.with_rack("AEIRST?").parse_move("H1 SExTARI(I)")) == "8a.SExTARII"
    assert ucgi_moves.read("3M.CHTHoNIC.CCHIN?T.5.1") == ("C13 CHTHoNIC", "CCHIN?T", 5, True)
    assert ucgi_moves.read("ex.AB.ABC") == ("exchange AB", "ABC", 0, False)


@pytest.mark.parametrize("seed", range(12))
def test_a_game_sent_as_moves_or_as_cgp_arrives_as_its_player_sees_it(seed):
    random = Random(seed)
    rules = replace(random_rules(random, random.randint(2, 7)), last_turns=seed % 3 == 0)
    rules = tw.Rules.load("spanish") if seed == 1 else rules
    lexicon = invented_lexicon(rules.tiles, random, 100)
    game, tokens = tw.Game(rules, lexicon, seed=seed), []
    while not game.is_over and len(tokens) < 30:
        position = game.position
        for words in (
            ["startpos", "moves", *tokens, f"rack.{position.rack}"],
            ["cgp", *position.to_cgp(last_move=True).split()],
        ):
            state = read_position(words, rules, lexicon)[0]
            assert position_of(state) == position
        assert state.last_move == position.last_move
        move = random.choice(position.moves()[:40])
        tokens.append(ucgi_moves.write(move))
        assert ucgi_moves.move_in(state_of(position), tokens[-1]) == game.play(move)


def test_racks_phonies_and_challenges_in_the_moves():
    words = ["startpos", "moves", "h4.HADJZ.ADHJZQ.5.1", "ex.3", "rack.ABC"]
    state, turns, _ = read_position(words, None, None)
    assert (position_of(state).racks, state.scores, turns) == (("ABC", ""), (0, 63), 3)
    state = read_position([*ENDGAME.split()[1:], "moves", "pass"], None, None)[0]
    assert position_of(state).racks == ("AAOQ", "CIJNSTY")


def test_the_handshake_and_the_options():
    said = answers(
        "", "joho  ucgi\r\n", "stop", "setoption name multiPV value 3", "isready", HADJI, "go depth 1"
    )
    assert said[0].startswith("id name Tilewright") and said[1].startswith("id author")
    assert "option name Threads type spin default 1 min 1 max 256" in said
    assert said.index("ucgiok") + 1 == said.index("readyok")
    assert [line.split()[2] for line in said if line.startswith("info multipv")] == ["1", "2", "3"]
    assert said[-1] == "bestmove 8a.SEXTARII"


def test_an_endless_search_answers_isready_and_waits_for_stop():
    said = SimpleQueue()
    engine = Engine(Settings(threads=1), said.put)

    def lines():
        for position in HADJI, ENDGAME:
            yield from (position, "go infinite")
            assert re.fullmatch(r"info .*score wp \S+ eq \S+ time \d+ .*pv .+", said.get(timeout=60))
            yield "isready"
            assert not any(line.startswith("bestmove") for line in iter(said.get, "readyok"))
            yield "stop"
            assert "." in next(line for line in iter(said.get, None) if line.startswith("bestmove"))
        yield from (HADJI, "go movetime 10000000", "quit", "isready")

    engine.serve(lines())
    assert list(iter(lambda: None if said.empty() else said.get(), None))[-1].startswith("bestmove 8")


def test_an_endgame_gives_its_line_and_searchmoves_restricts():
    best = tw.solve_endgame(tw.Position.from_cgp(ENDGAME.removeprefix("position cgp ")))
    *_, info, move = answers("setoption name EndgameHash value 32", ENDGAME, "go movetime 100000")
    assert (
        f"score wp 100.00 eq {best.value:.2f}" in info and info.split(" pv ")[1].split()[0] == move.split()[1]
    )
    assert answers(HADJI, "go searchmoves ex.AEIRST ex.X depth 1")[-1] == "bestmove ex.X"
    first, second, move = answers(HADJI, "go searchmoves ex.AEIRST 8b.SEXTARII")[-3:]
    assert (
        first.endswith("pv 8b.SEXTARII")
        and second.endswith("pv ex.AEIRST")
        and move == "bestmove 8b.SEXTARII"
    )
    said = answers(HADJI, "go alsosearchmoves ex.X depth 1")
    assert said[-2].endswith("pv ex.X") and said[-1] == "bestmove 8a.SEXTARII"


@pytest.mark.parametrize(
    ("words", "turns", "least", "most"),
    [
        ("movetime 250", 0, 0.25, 0.25),
        ("1time 60000 2time 10", 0, 2, 10),
        ("1time 60000 2time 10", 1, 0, 0),
        ("2time 1000 2inc 5000", 1, 0.3, 0.5),
        ("1time -5 movetime 100", 0, 0, 0),
    ],
)
def test_a_clock_is_shared_out_and_never_overdrawn(words, turns, least, most):
    assert least <= Go.read(words.split()).seconds(state_of(tw.Position(rack="AEIRSTX")), turns) <= most


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("position fen x", "startpos or cgp"),
        ("position cgp 15/15", "lacks its racks"),
        ("position startpos moves 8D-HADJI", "is not a move"),
        ("position startpos moves a1.HADJI", "in GCG, 1A HADJI"),
        ("position startpos moves h4.HADJI.EEEEEEE", "cannot be made with the rack"),
        ("position startpos moves rack.ZZ", "Z"),
        ("position startpos moves" + " pass" * 7, "the game is over"),
        ("position startpos", "rack.TILES"),
    ],
)
def test_a_bad_position_is_reported_and_no_earlier_one_is_searched(line, said):
    first, *_, last = answers(HADJI, line, "go depth 1")
    assert first.startswith("info string error: ") and said in first and last == "bestmove (none)"


@pytest.mark.parametrize(
    "line",
    [
        "setoption",
        "setoption name Threads value many",
        "setoption name Rules value nothing",
        "setoption name Leaves value nothing",
        "setoption name Player value json:dumps",
        "setoption name Player value ucgi:command=echo",
        "go movetime soon",
        "go movetime ²",
        "go threads 0",
    ],
)
def test_after_a_bad_command_the_engine_goes_on(line):
    said = answers(HADJI, line, "go depth 1")
    assert said[0].startswith("info string error: ") and "Error(" not in said[0]
    assert said[-1] == "bestmove 8a.SEXTARII"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["position startpos h4.HADJI moves rack.AEIRSTX", "go depth 1"], "not by 'h4.HADJI'"),
        ([HADJI, "go depth 1 searchmoves h4HADJIS"], "'h4HADJIS' is not a move"),
        ([HADJI, "go searchmoves depth 1"], "searchmoves names no move"),
        (["position startpos moves z99.AB", "go"], "'z99.AB' is off the board"),
    ],
)
def test_a_mistyped_move_is_never_passed_over(lines, said):
    first, *_, last = answers(*lines)
    assert said in first and last == "bestmove (none)"


def test_other_rules_apply_to_the_position_already_set():
    def equity(*lines):
        return re.search(r"eq (\S+)", " ".join(answers(*lines, "go depth 1")))[1]

    option = "setoption name Rules value wwf"
    assert equity(HADJI, option) == equity(option, HADJI) != equity(HADJI)
