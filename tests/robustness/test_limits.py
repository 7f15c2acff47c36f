"""Each limit is met exactly, and work below it grows in proportion. Times are in benchmarks/limits.py."""

import cProfile
import sys
import tracemalloc

import pytest

import tilewright as tw
from benchmarks import limits
from tests.web.serving import client_for, refused, serving
from tilewright import files
from tilewright.web.app import create_app


@pytest.mark.skipif(sys.platform != "linux", reason="the caps and measures are Linux's")
@pytest.mark.parametrize("name", limits.EXCESSES)
def test_just_past_a_limit_is_refused_by_name_under_a_memory_cap(name, tmp_path):
    _, megabytes = limits.EXCESSES[name].refusal(tmp_path)
    assert megabytes < 200


def test_all_the_limits_of_a_game_can_be_reached_at_once():
    rules = tw.Rules.from_toml(f"rack_size = 9\n{limits.board_file(25, 25)}\n{limits.tile_file(63)}")
    last = limits.LETTERS[54:63]
    lexicon = tw.Lexicon.from_words([last, "A" * 64], rules.tiles)
    best = tw.best_move(tw.Position(rules, lexicon, last))
    assert (best.words, best.score) == ((last,), 9 + 50) and "A" * 64 in lexicon


@pytest.mark.parametrize("pack", [lambda size: b"\n" * size, limits.gzipped])
def test_a_file_may_be_exactly_as_large_as_its_limit(pack, tmp_path):
    (tmp_path / "whole").write_bytes(pack(files.SMALL_FILE_LIMIT))
    assert files.read_bytes(tmp_path / "whole") == b"\n" * files.SMALL_FILE_LIMIT


def test_a_web_request_past_the_limit_is_refused_without_being_kept(tmp_path):
    piece = b" " * (files.MEGABYTE // 16)
    with serving(create_app(database=tmp_path / "games.sqlite")) as link, client_for(link) as api:
        assert "limit of 5 MB" in refused(api.post("record", content=iter([piece] * 80 + [b" "])), 413)
        tracemalloc.start()
        try:
            assert "limit of 5 MB" in refused(api.post("record", content=iter([piece] * 800)), 413)
            assert tracemalloc.get_traced_memory()[1] < 15 * files.MEGABYTE
        finally:
            tracemalloc.stop()


def calls_and_peak(work):
    """Measures that the load on the machine cannot change."""
    tracemalloc.start()
    try:
        with cProfile.Profile() as profile:
            work()
        return sum(entry.callcount for entry in profile.getstats()), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("prepare", "size"),
    [
        (limits.compile_words, 3000),
        (limits.solve_hand, 1000),
        (limits.read_record, 60),
        (limits.read_notes, 20),
        (limits.resume_game, 150),
    ],
)
def test_ten_times_the_input_takes_about_ten_times_the_calls_and_memory(prepare, size):
    (calls, peak), (more_calls, higher_peak) = (calls_and_peak(prepare(size * times)) for times in (1, 10))
    assert more_calls < 13 * calls and higher_peak < 13 * peak
